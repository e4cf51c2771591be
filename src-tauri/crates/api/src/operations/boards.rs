use macro_rules_attribute::apply;

use crate::Created;

#[apply(wire)]
pub struct Board {
    pub id: String,
    pub title: String,
    /// Left to right.
    pub lists: Vec<List>,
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
#[declare(Board::list_boards -> Boards, Reads, for Owner | Assistant)]
pub struct ListBoards {}

#[apply(wire)]
pub struct Boards {
    pub boards: Vec<Board>,
}

/// One board with its lists.
#[apply(operation)]
#[declare(Board::get_board -> BoardResult, Reads, for Owner | Assistant)]
pub struct GetBoard {
    pub board_id: String,
}

#[apply(wire)]
pub struct BoardResult {
    pub board: Board,
}

/// Makes a board with the lists Backlog, In progress, Review and Done.
#[apply(operation)]
#[declare(Board::create_board -> BoardCreated, Adds, for Owner | Assistant)]
pub struct CreateBoard {
    pub title: String,
}

#[apply(wire)]
pub struct BoardCreated {
    pub board: Board,
    #[serde(flatten)]
    pub created: Created,
}
