use macro_rules_attribute::apply;

use crate::{Board, Card, Chat, Computer, Job, Machine, Notification};

/// Waits until something changes after the cursor, for under a minute, and returns what did.
#[apply(operation)]
#[declare(Host::follow -> Changes, Reads, for Owner | Device)]
#[derive(Default)]
pub struct Follow {
    /// Without one the answer comes at once, with the cursor to follow from.
    pub cursor: Option<String>,
}

/// Like `follow`, for boards alone.
#[apply(operation)]
#[declare(Board::follow_boards -> Changes, Reads, for Owner | Device | Runner)]
#[derive(Default)]
pub struct FollowBoards {
    pub cursor: Option<String>,
    /// False answers at once even if nothing has changed.
    pub wait: Option<bool>,
}

#[apply(wire)]
pub struct Changes {
    pub cursor: String,
    /// The cursor was absent or from another life of the store: read everything afresh, then follow.
    pub reset: bool,
    pub changes: Vec<Change>,
}

/// Something that changed, as it is now. Several changes to one thing arrive as one.
#[apply(wire)]
#[serde(tag = "kind")]
pub enum Change {
    Board {
        board: Board,
    },
    Card {
        card: Card,
    },
    /// The canvas or its nodes changed, or it was made or removed.
    Canvas {
        board_id: String,
        canvas_id: String,
    },
    Comments {
        card_id: String,
    },
    Job {
        job: Job,
    },
    Machine {
        machine: Machine,
    },
    /// For runners: a card may now be due to start by itself.
    Schedule,
    JobTranscript {
        job_id: String,
    },
    Notification {
        notification: Notification,
    },
    Chat {
        chat: Chat,
    },
    ChatDeleted {
        chat_id: String,
    },
    /// Read `list_devices` again.
    Devices,
    ChatTranscript {
        chat_id: String,
    },
    Computer {
        computer: Computer,
    },
}
