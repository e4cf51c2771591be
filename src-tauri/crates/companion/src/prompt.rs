//! What a chat's agent is told besides the user's words.

use nudge_api::{GetBoard, GetCanvas, GetCard, Link, Result, SendMessage, limits};
use serde_json::{Value, json};

const BRIEFING: &str = "This is a chat in Nudge. You can read the current folder but not change it. When the person \
    wants changes, make a card with create_card and call propose_job on it; they then start it with one click. The MCP \
    server \"nudge\" is their board: list_boards, list_cards, search_cards, get_card, create_card, update_card, \
    move_card, add_comment, propose_job, get_canvas, create_html_node and more.";

pub async fn compose(board: &Link, message: &SendMessage, needs_briefing: bool) -> String {
    let mut context = Vec::new();
    if needs_briefing {
        context.push(format!("{BRIEFING} {}", nudge_agents::command_line_hint()));
    }
    // A board that is gone is no reason to hold back the message.
    if let Ok(Some(view)) = view(board, message).await {
        context.push(format!("They are looking at: {}", view.to_string().replace('<', "\\u003c")));
    }
    if context.is_empty() {
        return message.text.clone();
    }
    format!("{}\n\n<nudge-context>\n{}\n</nudge-context>", message.text, context.join("\n"))
}

async fn view(link: &Link, message: &SendMessage) -> Result<Option<Value>> {
    let Some(board_id) = message.board_id.clone() else { return Ok(None) };
    let board = link.call(GetBoard { board_id }).await?.board;
    let mut view = json!({
        "view": "board", "source": "local", "boardId": board.id, "boardTitle": board.title,
        "lists": board.lists.len(), "labels": board.labels.len(), "members": board.members.len(),
    });
    if let Some(canvas_id) = message.canvas_id.clone() {
        let found = link.call(GetCanvas { canvas_id, limit: Some(limits::LARGEST_PAGE), cursor: None }).await?;
        view["view"] = "canvas".into();
        view["canvas"] =
            json!({ "canvasId": found.canvas.id, "title": found.canvas.title, "nodes": found.nodes.len() });
    }
    if message.card_id.is_some() {
        let card = link.call(GetCard { card_id: message.card_id.clone() }).await?.card;
        view["card"] = json!({ "cardId": card.id, "title": card.title, "comments": card.comment_count });
    }
    Ok(Some(view))
}
