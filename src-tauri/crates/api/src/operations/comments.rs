use macro_rules_attribute::apply;

use crate::{Actor, Time};

#[apply(wire)]
pub struct Comment {
    pub id: String,
    pub card_id: String,
    pub author: Actor,
    /// Markdown.
    pub body: String,
    pub created_at: Time,
}

/// The comments on a card, oldest first.
#[apply(operation)]
#[declare(Board::list_comments -> Comments, Reads, for Owner | Device | Assistant | Job | Intake | Question)]
#[derive(Default)]
pub struct ListComments {
    /// An agent working on a card may leave this out to mean that card.
    pub card_id: Option<String>,
    /// The nextCursor of the page before.
    pub cursor: Option<String>,
    /// 100 by default, 1000 at most.
    pub limit: Option<u32>,
}

#[apply(wire)]
pub struct Comments {
    pub comments: Vec<Comment>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub next_cursor: Option<String>,
}

/// Adds a comment to a card. @username notifies that member. From a person, @agent gets an answer from an agent.
#[apply(operation)]
#[declare(Board::add_comment -> CommentResult, Adds, for Owner | Device | Assistant | Job)]
pub struct AddComment {
    /// An agent working on a card may leave this out to mean that card.
    pub card_id: Option<String>,
    /// Markdown.
    pub body: String,
}

#[apply(wire)]
pub struct CommentResult {
    pub comment: Comment,
}
