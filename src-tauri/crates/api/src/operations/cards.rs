use macro_rules_attribute::apply;

use crate::{AutoStart, Created, JobState, ProblemKind, Time};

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
    /// Goes up with each change of the description; see `update_card`.
    pub description_revision: i64,
    pub completed: bool,
    pub icon: Option<String>,
    /// A day, YYYY-MM-DD, the same in every time zone.
    pub due_date: Option<String>,
    pub priority: Option<Priority>,
    pub assignee_ids: Vec<String>,
    pub label_ids: Vec<String>,
    pub parent_card_id: Option<String>,
    pub subtasks: Tally,
    /// The tick boxes in the description.
    pub checklist: Tally,
    /// The agent or app that suggests giving this card to an agent.
    pub proposed_by: Option<String>,
    pub auto_start: Option<AutoStart>,
    /// Set while it is in the trash.
    pub deleted_at: Option<Time>,
    /// Cards in a list are ordered by this, then by id.
    pub position: f64,
    pub comment_count: i64,
    /// The latest job that works on it.
    pub job: Option<CardJob>,
    pub created_at: Time,
    pub updated_at: Time,
    /// Of two copies of a card, the one with the higher revision is newer.
    pub revision: i64,
}

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum Priority {
    Low,
    Medium,
    High,
    Urgent,
}

#[apply(wire)]
#[derive(Copy, Default)]
pub struct Tally {
    pub done: i64,
    pub total: i64,
}

#[apply(wire)]
pub struct CardJob {
    pub id: String,
    pub state: JobState,
    pub agent_name: Option<String>,
    pub stopping: bool,
    pub problem: Option<ProblemKind>,
    pub quiet_since: Option<Time>,
    pub resumes_at: Option<Time>,
}

#[apply(wire)]
pub struct CardResult {
    pub card: Card,
}

/// The cards of a board, list by list, top to bottom. Subtasks are left out unless asked for.
#[apply(operation)]
#[declare(Board::list_cards -> Cards, Reads, for Owner | Device | Assistant | Intake | Question)]
#[derive(Default)]
pub struct ListCards {
    pub board_id: String,
    /// Only this list.
    pub list_id: Option<String>,
    pub include_subtasks: Option<bool>,
    /// Only cards that hold all of these words.
    pub query: Option<String>,
    pub label_id: Option<String>,
    pub assignee_id: Option<String>,
    pub priority: Option<String>,
    /// Only open cards due on or before this day.
    pub due_by: Option<String>,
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

/// One card with its description and its subtasks.
#[apply(operation)]
#[declare(Board::get_card -> CardDetails, Reads, for Owner | Device | Assistant | Job | Intake | Question)]
#[derive(Default)]
pub struct GetCard {
    /// An agent working on a card may leave this out to mean that card.
    pub card_id: Option<String>,
}

/// Adds a card to the bottom of a list.
#[apply(operation)]
#[declare(Board::create_card -> CardCreated, Adds, for Owner | Device | Assistant | Intake)]
#[derive(Default)]
pub struct CreateCard {
    pub title: String,
    /// May be left out if listId is given or there is only one board.
    pub board_id: Option<String>,
    /// The board's first list by default.
    pub list_id: Option<String>,
    /// Markdown.
    pub description: Option<String>,
    /// Makes it a subtask of that card.
    pub parent_card_id: Option<String>,
    /// One emoji.
    pub icon: Option<String>,
    /// YYYY-MM-DD.
    pub due_date: Option<String>,
    /// low, medium, high or urgent.
    pub priority: Option<String>,
    /// Members' ids, emails or usernames, or "me".
    pub assignee_ids: Option<Vec<String>>,
    /// Labels' ids or titles.
    pub label_ids: Option<Vec<String>>,
}

#[apply(wire)]
pub struct CardCreated {
    pub card: Card,
    #[serde(flatten)]
    pub created: Created,
}

/// Changes the given fields of a card and leaves the others.
#[apply(operation)]
#[declare(Board::update_card -> CardResult, Changes, for Owner | Device | Assistant | Job)]
#[derive(Default)]
pub struct UpdateCard {
    /// An agent working on a card may leave this out to mean that card.
    pub card_id: Option<String>,
    pub title: Option<String>,
    /// Markdown; replaces the whole description.
    pub description: Option<String>,
    /// The descriptionRevision that your text is based on. If it has changed since, nothing is saved.
    pub description_revision: Option<i64>,
    /// Moves it to the bottom of this list.
    pub list_id: Option<String>,
    /// One emoji; "none" clears it.
    pub icon: Option<String>,
    /// YYYY-MM-DD; "none" clears it.
    pub due_date: Option<String>,
    /// low, medium, high or urgent; "none" clears it.
    pub priority: Option<String>,
    /// Members' ids, emails or usernames, or "me"; replaces all.
    pub assignee_ids: Option<Vec<String>>,
    /// Labels' ids or titles; replaces all.
    pub label_ids: Option<Vec<String>>,
}

/// Moves a card to a list. Landing in a Done list completes it; leaving one reopens it.
#[apply(operation)]
#[declare(Board::move_card -> CardResult, Changes, for Owner | Device | Assistant)]
pub struct MoveCard {
    pub card_id: String,
    pub list_id: String,
    /// The card to land above; the bottom of the list by default.
    pub before_card_id: Option<String>,
}

#[apply(wire)]
pub struct CardDetails {
    pub card: Card,
    pub subtasks: Vec<Card>,
}

/// Ticks a card or subtask off, or reopens it. It stays in its list.
#[apply(operation)]
#[declare(Board::set_card_completed -> CardResult, Changes, for Owner | Device | Assistant | Job)]
pub struct SetCardCompleted {
    pub card_id: String,
    pub completed: bool,
}

/// The cards assigned to you on all boards, soonest due first.
#[apply(operation)]
#[declare(Board::my_cards -> Cards, Reads, for Owner | Device | Assistant)]
#[derive(Default)]
pub struct MyCards {
    /// False leaves out completed cards.
    pub include_completed: Option<bool>,
    /// The nextCursor of the page before.
    pub cursor: Option<String>,
    /// 100 by default, 1000 at most.
    pub limit: Option<u32>,
}

/// Finds cards by the words in their title and description, newest first.
#[apply(operation)]
#[declare(Board::search_cards -> Cards, Reads, for Owner | Device | Assistant | Intake | Question)]
#[derive(Default)]
pub struct SearchCards {
    /// All words must be there; the last may be unfinished.
    pub query: String,
    pub board_id: Option<String>,
    /// The nextCursor of the page before.
    pub cursor: Option<String>,
    /// 100 by default, 1000 at most.
    pub limit: Option<u32>,
}

/// Moves a card to the trash with its subtasks, comments, activity and notifications. It can be restored for 30 days.
#[apply(operation)]
#[declare(Board::delete_card -> CardResult, Changes, for Owner | Device | Assistant)]
pub struct DeleteCard {
    pub card_id: String,
}

/// Brings a deleted card back, with all that went with it.
#[apply(operation)]
#[declare(Board::restore_card -> CardResult, Changes, for Owner | Device | Assistant)]
pub struct RestoreCard {
    pub card_id: String,
}

/// The deleted cards of a board that can still be restored, latest first.
#[apply(operation)]
#[declare(Board::list_trash -> Cards, Reads, for Owner | Device | Assistant)]
#[derive(Default)]
pub struct ListTrash {
    pub board_id: String,
    /// The nextCursor of the page before.
    pub cursor: Option<String>,
    /// 100 by default, 1000 at most.
    pub limit: Option<u32>,
}
