use std::fmt::{self, Display};

use macro_rules_attribute::apply;

use crate::Time;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A refused or failed operation. The message names the cause and the next step.
#[apply(wire)]
#[cfg_attr(test, ts(rename = "ApiError"))]
pub struct Error {
    pub code: ErrorCode,
    pub message: String,
}

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum ErrorCode {
    Invalid,
    Unauthenticated,
    Forbidden,
    NotFound,
    Conflict,
    TooManyRequests,
    Unavailable,
    Internal,
}

/// Why an agent could not do its work. The kind picks the button that the page puts beside the message.
#[apply(wire)]
pub struct Problem {
    pub kind: ProblemKind,
    pub message: String,
    pub resets_at: Option<Time>,
}

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum ProblemKind {
    AgentMissing,
    SignedOut,
    OutOfUsage,
    NeedsTrust,
    FolderMissing,
    /// Confinement stopped something that the agent tried.
    Blocked,
    /// Its changes clash with edits made meanwhile. `retry_job` has the agent redo them on top.
    Conflict,
    /// The folder is past the limit of undo; see `set_folder_undo`.
    FolderTooLarge,
    AgentFailed,
}

macro_rules! constructors {
    ($($function:ident => $code:ident),*) => {
        impl Error {
            $(pub fn $function(message: impl Display) -> Self {
                Self { code: ErrorCode::$code, message: message.to_string() }
            })*
        }
    };
}

constructors! {
    invalid => Invalid, unauthenticated => Unauthenticated, forbidden => Forbidden, not_found => NotFound,
    conflict => Conflict, too_many_requests => TooManyRequests, unavailable => Unavailable, internal => Internal
}

impl ErrorCode {
    pub fn http_status(self) -> u16 {
        match self {
            Self::Invalid => 400,
            Self::Unauthenticated => 401,
            Self::Forbidden => 403,
            Self::NotFound => 404,
            Self::Conflict => 409,
            Self::TooManyRequests => 429,
            Self::Internal => 500,
            Self::Unavailable => 503,
        }
    }
}

impl Error {
    pub fn not_shared() -> Self {
        Self::forbidden("That folder is not shared with phones. On the computer, share it under \"Use on my phone\".")
    }
}

impl Problem {
    pub fn new(kind: ProblemKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), resets_at: None }
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::unavailable(error)
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::internal(error)
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::invalid(problem.message)
    }
}
