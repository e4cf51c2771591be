//! The event log, written in the same transaction as the change it tells of.

use nudge_api::Result;
use nudge_store::{Named, with};
use serde::{Deserialize, Serialize};

use crate::work::Work;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Subject {
    Board,
    Card,
    Canvas,
    /// The comments of a card.
    Comments,
    Job,
    JobTranscript,
    Machine,
    /// Of a board.
    Schedule,
    Notification,
}

impl Work<'_, '_> {
    /// Returns the event's number.
    pub fn record(&mut self, board_id: &str, subject: Subject, subject_id: &str) -> Result<i64> {
        self.has_events = true;
        let revision: i64 = self
            .sql
            .value("UPDATE boards SET revision = revision + 1 WHERE id = ?1 RETURNING revision", with![board_id])?;
        self.sql.execute(
            "INSERT INTO events VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT (subject, subject_id) DO UPDATE SET board_id = excluded.board_id, revision = excluded.revision",
            with![Named(subject), subject_id, board_id, revision],
        )?;
        Ok(revision)
    }
}
