//! What a job's agent is told. Tools are named, because several agents hide them until asked for one by name.

use std::path::Path;

use nudge_api::{Assignment, FollowUp, JobKind};

use crate::turn::Site;

/// The job, in the user's own words.
pub fn task(assignment: &Assignment) -> String {
    let card = || format!("{}\n\n{}", assignment.job.card_title, assignment.description).trim_end().to_owned();
    assignment.job.request.clone().unwrap_or_else(card)
}

/// An agent that remembers the conversation is told only what is new.
pub fn compose(assignment: &Assignment, resumed: bool, manifest: Option<&Path>) -> String {
    let Assignment { follow_ups, told, instructions, .. } = assignment;
    let mut parts = Vec::new();
    let unheard = follow_ups.get(*told..).unwrap_or_default();
    if resumed && !unheard.is_empty() {
        parts.extend(unheard.iter().map(follow_up));
        parts.push("Go on with that in mind, under the same rules as before.".into());
        return parts.join("\n\n");
    }
    if resumed {
        parts.push("You are asked to go on with this. Check what is done already, then finish the rest.".into());
    }
    parts.push(rules(assignment));
    parts.extend(manifest.map(|manifest| {
        format!(
            "To hand over files for download, write a JSON list such as \
             [{{\"path\": \"report.md\", \"contentType\": \"text/markdown\"}}] to {}. It is optional: \
             20 files of 10 MiB at most, inside the current folder or beside that list.",
            manifest.display()
        )
    }));
    parts.push(nudge_agents::command_line_hint());
    if !instructions.trim().is_empty() {
        parts.push(format!("The board's standing instructions:\n\n{instructions}"));
    }
    parts.push(match assignment.job.kind {
        JobKind::Work => format!("The card:\n\n{}", task(assignment)),
        JobKind::Intake => format!("The request:\n\n{}", task(assignment)),
        JobKind::Question => format!(
            "The card:\n\n{}\n\n{}\n\nThe comment:\n\n{}",
            assignment.job.card_title,
            assignment.description,
            task(assignment)
        ),
    });
    parts.extend(follow_ups.iter().map(follow_up));
    parts.join("\n\n")
}

pub fn about(Site { real, working, to_redo }: &Site) -> String {
    let mut text = String::new();
    if real != working {
        text += &format!(
            "\n\nThe current folder is your own copy of {}. Wherever that is named, use the current folder, and keep the \
             copy's path out of files. Nudge brings your changes over when you are done.",
            real.display()
        );
    }
    if !to_redo.is_empty() {
        text += &format!(
            "\n\nSomeone else changed these files while you worked, so they now hold that version and not yours. Read them \
             again and redo your changes on top, keeping theirs:\n{}",
            to_redo.join("\n")
        );
    }
    text
}

fn rules(Assignment { job, has_repository, .. }: &Assignment) -> String {
    let (board_id, card_id) = (&job.board_id, job.card_id.as_deref().unwrap_or_default());
    let ask = "If you cannot go on without them, call ask_human and end your turn.";
    let ci = "list_ci_workflows and run_ci_workflow run the repository's GitHub workflows. If a run succeeds and that \
              fulfils the card, finish; do not ask them to check it.";
    match job.kind {
        JobKind::Work => format!(
            "A person has handed you the card below from their Nudge board. Do what it asks, in the current folder. \
             They are not watching and may not be a programmer. End with a short answer in plain words that says what \
             you did and what they should look at; Nudge then moves the card to Review.\n\
             The MCP server \"nudge\" has get_card, update_card, list_comments, add_comment and set_card_completed for \
             this card (cardId {card_id}) and its subtasks. {ask} {}",
            if *has_repository { ci } else { "" }
        ),
        JobKind::Intake => format!(
            "Turn the request below into exactly one card on a Nudge board. Do not do the work; you can only read the \
             current folder, for context. Call create_card of the MCP server \"nudge\" once, with a short, clear title \
             and a Markdown description under the headings Context, Scope, Acceptance criteria (a checklist) and \
             Verification. Nudge sets the other fields. search_cards and list_cards read the board (boardId \
             {board_id}). {ask}"
        ),
        JobKind::Question => format!(
            "A person asks you something in a comment on a card of their Nudge board. You can read the current folder \
             but change nothing. Your last message is posted as the reply, so make it the whole answer, in plain words. \
             The MCP server \"nudge\" has get_card, list_comments and search_cards (cardId {card_id}, boardId {board_id})."
        ),
    }
}

fn follow_up(FollowUp { question, text }: &FollowUp) -> String {
    match question {
        Some(question) => format!("You asked:\n\n{question}\n\nThe person answers:\n\n{text}"),
        None => format!("The person adds:\n\n{text}"),
    }
}
