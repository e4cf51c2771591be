use macro_rules_attribute::apply;

use crate::{Attempt, Done};

/// An output file of a job.
#[apply(wire)]
pub struct Artifact {
    pub id: String,
    pub name: String,
    /// As the agent gave it; never trust it to be safe to show.
    pub content_type: String,
    pub size: i64,
}

/// The bytes of an output file.
#[apply(operation)]
#[declare(Board::get_artifact -> FileContent, Reads, for Owner | Device)]
pub struct GetArtifact {
    pub artifact_id: String,
    /// Only the first 256 KiB.
    pub preview: Option<bool>,
}

#[apply(wire)]
pub struct FileContent {
    /// Base64.
    pub data: String,
    pub truncated: bool,
}

/// Makes room for one output file, for 15 minutes.
#[apply(operation)]
#[declare(Board::reserve_artifact -> Reservation, Adds, for Runner)]
pub struct ReserveArtifact {
    pub attempt: Attempt,
    pub name: String,
    pub content_type: String,
    pub size: i64,
    /// Of the bytes: SHA-256, as URL-safe Base64.
    pub fingerprint: String,
}

#[apply(wire)]
pub struct Reservation {
    /// Absent if the job has this very file already.
    pub upload_id: Option<String>,
}

/// Sends the bytes for a reservation.
#[apply(operation)]
#[declare(Board::upload_artifact -> Done, Changes, for Runner)]
pub struct UploadArtifact {
    pub attempt: Attempt,
    pub upload_id: String,
    /// Base64.
    pub data: String,
}

/// Checks an upload against its reservation, and adds it to the job.
#[apply(operation)]
#[declare(Board::confirm_artifact -> Done, Changes, for Runner)]
pub struct ConfirmArtifact {
    pub attempt: Attempt,
    pub upload_id: String,
}
