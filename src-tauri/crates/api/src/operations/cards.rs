use macro_rules_attribute::apply;

use crate::{Created, JobState, ProblemKind, Time};

#[apply(wire)]
pub struct Card {
    pub id: String,
    pub board_id: String,
    pub list_id: String,
    pub title: String,
    /// The start of the description, as one line.
    pub preview: String,
    /// Markdown. Only `get_card` returns it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub description: Option<String>,
    pub completed: bool,
    /// Cards in a list are ordered by this, then by id.
    pub position: f64,
    pub comment_count: i64,
    /// The latest job.
    pub job: Option<CardJob>,
    pub created_at: Time,
    pub updated_at: Time,
    /// Of two copies of a card, the one with the higher revision is newer.
    pub revision: i64,
}

#[apply(wire)]
pub struct CardJob {
    pub id: String,
    pub state: JobState,
    pub agent_name: Option<String>,
    pub stopping: bool,
    pub problem: Option<ProblemKind>,
}

#[apply(wire)]
pub struct CardResult {
    pub card: Card,
}

/// The cards of a board, list by list, top to bottom.
#[apply(operation)]
#[declare(Board::list_cards -> Cards, Reads, for Owner | Assistant)]
#[derive(Default)]
pub struct ListCards {
    pub board_id: String,
    /// Only this list.
    pub list_id: Option<String>,
    /// The nextCursor of the page before.
    pub cursor: Option<String>,
    /// 100 by default, 1000 at most.
    pub limit: Option<u32>,
}

#[apply(wire)]
pub struct Cards {
    pub cards: Vec<Card>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub next_cursor: Option<String>,
}

/// One card with its description.
#[apply(operation)]
#[declare(Board::get_card -> CardResult, Reads, for Owner | Assistant | Job)]
#[derive(Default)]
pub struct GetCard {
    /// An agent working on a card may leave this out to mean that card.
    pub card_id: Option<String>,
}

/// Adds a card to the bottom of a list.
#[apply(operation)]
#[declare(Board::create_card -> CardCreated, Adds, for Owner | Assistant)]
#[derive(Default)]
pub struct CreateCard {
    pub title: String,
    /// May be left out if listId is given or there is only one board.
    pub board_id: Option<String>,
    /// The board's first list by default.
    pub list_id: Option<String>,
    /// Markdown.
    pub description: Option<String>,
}

#[apply(wire)]
pub struct CardCreated {
    pub card: Card,
    #[serde(flatten)]
    pub created: Created,
}

/// Changes the given fields of a card and leaves the others.
#[apply(operation)]
#[declare(Board::update_card -> CardResult, Changes, for Owner | Assistant | Job)]
#[derive(Default)]
pub struct UpdateCard {
    /// An agent working on a card may leave this out to mean that card.
    pub card_id: Option<String>,
    pub title: Option<String>,
    /// Markdown; replaces the whole description.
    pub description: Option<String>,
}

/// Moves a card to a list. Landing in a Done list completes it; leaving one reopens it.
#[apply(operation)]
#[declare(Board::move_card -> CardResult, Changes, for Owner | Assistant)]
pub struct MoveCard {
    pub card_id: String,
    pub list_id: String,
    /// The card to land above; the bottom of the list by default.
    pub before_card_id: Option<String>,
}
