//! What a job's agent is told.

use nudge_api::Assignment;

/// The card, in the user's own words.
pub fn task(assignment: &Assignment) -> String {
    format!("{}\n\n{}", assignment.job.card_title, assignment.description).trim_end().to_owned()
}

/// Tools are named, because several agents hide them until asked for one by name.
pub fn work(assignment: &Assignment, task: &str, resumed: bool) -> String {
    let opening = if resumed {
        "Your last turn on this card ended early. Check what is done already, then finish the rest."
    } else {
        "A person has handed you the card below from their Nudge board. Do what it asks, in the current folder."
    };
    format!(
        "{opening}\n\
         They are not watching and may not be a programmer. End with a short answer in plain words that says what \
         you did and what they should look at; Nudge then moves the card to Review.\n\
         The MCP server \"nudge\" has get_card, update_card, list_comments, add_comment and set_card_completed for this card and its subtasks \
         (cardId {card_id}). If it is missing, run this instead: '{program}' call OPERATION 'JSON'\n\n\
         The card:\n\n{task}",
        program = std::env::current_exe().unwrap_or_default().with_file_name("nudge-mcp").display(),
        card_id = assignment.job.card_id,
    )
}
