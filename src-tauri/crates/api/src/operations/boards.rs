use macro_rules_attribute::apply;

use crate::{Created, User};

#[apply(wire)]
pub struct Board {
    pub id: String,
    pub title: String,
    /// Left to right.
    pub lists: Vec<List>,
    pub labels: Vec<Label>,
    pub members: Vec<User>,
    /// Yours.
    pub role: BoardRole,
    pub defaults: BoardDefaults,
}

/// What a board's jobs start with.
#[apply(wire)]
#[derive(Default)]
#[serde(default, deny_unknown_fields)]
pub struct BoardDefaults {
    pub agent: Option<String>,
    /// Used with that agent only.
    pub model: Option<String>,
    /// Told to the agent of every job.
    pub instructions: String,
    /// On GitHub, as owner/name or its address. Jobs can then run its workflows.
    pub repository: Option<String>,
}

/// Replaces what a board's jobs start with.
#[apply(operation)]
#[declare(Board::set_board_defaults -> BoardResult, Changes, for Owner)]
pub struct SetBoardDefaults {
    pub board_id: String,
    pub defaults: BoardDefaults,
}

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum BoardRole {
    Owner,
}

#[apply(wire)]
pub struct Label {
    pub id: String,
    pub title: String,
    pub color: Color,
}

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum Color {
    Gray,
    Red,
    Orange,
    Yellow,
    Green,
    Teal,
    Blue,
    Purple,
    Pink,
}

#[apply(wire)]
pub struct List {
    pub id: String,
    pub title: String,
    /// What it means for a card to be here, whatever the list is called.
    pub stage: Option<Stage>,
}

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum Stage {
    Backlog,
    InProgress,
    Review,
    Done,
}

/// The boards you are a member of, with their lists.
#[apply(operation)]
#[declare(Board::list_boards -> Boards, Reads, for Owner | Device | Assistant)]
pub struct ListBoards {}

#[apply(wire)]
pub struct Boards {
    pub boards: Vec<Board>,
}

/// One board with its lists, labels and members, and your role.
#[apply(operation)]
#[declare(Board::get_board -> BoardResult, Reads, for Owner | Device | Assistant | Intake | Question)]
pub struct GetBoard {
    pub board_id: String,
}

#[apply(wire)]
pub struct BoardResult {
    pub board: Board,
}

/// Makes a board with the lists Backlog, In progress, Review and Done.
#[apply(operation)]
#[declare(Board::create_board -> BoardCreated, Adds, for Owner | Device | Assistant)]
pub struct CreateBoard {
    pub title: String,
}

#[apply(wire)]
pub struct BoardCreated {
    pub board: Board,
    #[serde(flatten)]
    pub created: Created,
}

/// Renames a board.
#[apply(operation)]
#[declare(Board::update_board -> BoardResult, Changes, for Owner | Device)]
pub struct UpdateBoard {
    pub board_id: String,
    pub title: String,
}

/// Removes a board for good, with its cards, canvases and trash.
#[apply(operation)]
#[declare(Board::delete_board -> Boards, Changes, for Owner)]
pub struct DeleteBoard {
    pub board_id: String,
}

/// The lists of a board, left to right.
#[apply(operation)]
#[declare(Board::list_lists -> Lists, Reads, for Owner | Device | Assistant | Intake | Question)]
pub struct ListLists {
    pub board_id: String,
}

#[apply(wire)]
pub struct Lists {
    pub lists: Vec<List>,
}

/// Adds a list at the right of a board.
#[apply(operation)]
#[declare(Board::create_list -> ListCreated, Adds, for Owner | Device | Assistant)]
pub struct CreateList {
    pub board_id: String,
    pub title: String,
}

#[apply(wire)]
pub struct ListCreated {
    pub list: List,
    #[serde(flatten)]
    pub created: Created,
}

/// Renames a list or moves it.
#[apply(operation)]
#[declare(Board::update_list -> BoardResult, Changes, for Owner | Device)]
pub struct UpdateList {
    pub list_id: String,
    pub title: Option<String>,
    /// Its new place, counted from 0 at the left.
    pub index: Option<u32>,
}

/// Removes a list that has no cards.
#[apply(operation)]
#[declare(Board::delete_list -> BoardResult, Changes, for Owner | Device)]
pub struct DeleteList {
    pub list_id: String,
}

/// Adds a label to a board, or returns the one that has this title already.
#[apply(operation)]
#[declare(Board::create_label -> LabelCreated, Adds, for Owner | Device | Assistant)]
pub struct CreateLabel {
    pub board_id: String,
    pub title: String,
    /// gray, red, orange, yellow, green, teal, blue, purple or pink.
    pub color: Option<String>,
}

#[apply(wire)]
pub struct LabelCreated {
    pub label: Label,
    #[serde(flatten)]
    pub created: Created,
}

/// Renames or recolours a label.
#[apply(operation)]
#[declare(Board::update_label -> BoardResult, Changes, for Owner | Device)]
pub struct UpdateLabel {
    pub label_id: String,
    pub title: Option<String>,
    pub color: Option<Color>,
}

/// Removes a label from a board and its cards.
#[apply(operation)]
#[declare(Board::delete_label -> BoardResult, Changes, for Owner | Device)]
pub struct DeleteLabel {
    pub label_id: String,
}
