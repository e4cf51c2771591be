use macro_rules_attribute::apply;

use crate::Time;

#[apply(wire)]
pub struct User {
    pub id: String,
    pub email: Option<String>,
    pub display_name: String,
}

/// Who did something: a person, and the agent that acted for them if there was one.
#[apply(wire)]
pub struct Actor {
    pub user_id: String,
    pub name: String,
    pub agent: Option<String>,
}

#[apply(wire)]
pub struct Notification {
    pub id: String,
    pub kind: NotificationKind,
    pub board_id: String,
    pub card_id: String,
    pub card_title: String,
    /// One sentence, such as "Claude finished. The card is ready for review."
    pub text: String,
    pub created_at: Time,
}

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum NotificationKind {
    JobSucceeded,
    JobNeedsYou,
}

/// The person you act for.
#[apply(operation)]
#[declare(Board::whoami -> UserResult, Reads, for Owner | Assistant)]
pub struct Whoami {}

#[apply(wire)]
pub struct UserResult {
    pub user: User,
}
