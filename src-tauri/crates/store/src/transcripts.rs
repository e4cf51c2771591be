//! The table that holds the transcripts of jobs in one store and of chats in another.

use nudge_api::{Entry, Result, Transcript, TranscriptRange};

use crate::{Sql, with};

/// Part of released migrations: never edit, add another constant.
pub const CREATE_TABLE: &str = "
    CREATE TABLE transcript_entries (
        owner_id TEXT NOT NULL,
        position BIGINT NOT NULL,
        revision BIGINT NOT NULL,
        entry TEXT NOT NULL,
        PRIMARY KEY (owner_id, position)
    );
    CREATE INDEX transcript_entries_by_revision ON transcript_entries (owner_id, revision, position);";

/// Adds or replaces entries, all under one new revision.
pub fn save(sql: &mut Sql, owner_id: &str, entries: &[Entry]) -> Result<()> {
    let revision = revision(sql, owner_id)? + 1;
    for entry in entries {
        sql.execute(
            "INSERT INTO transcript_entries VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT (owner_id, position) DO UPDATE SET revision = excluded.revision, entry = excluded.entry",
            with![owner_id, entry.index, revision, serde_json::to_string(entry)?],
        )?;
    }
    Ok(())
}

pub fn read(sql: &mut Sql, owner_id: &str, range: &TranscriptRange) -> Result<Transcript> {
    range.read(revision(sql, owner_id)?, |since, before, count| {
        // A follower wants the few entries of the last revisions; adding 0 keeps the planner on that index.
        let position = if range.since.is_some() { "position + 0" } else { "position" };
        let revision = if range.since.is_some() { "revision" } else { "revision + 0" };
        let query = format!(
            "SELECT entry FROM transcript_entries WHERE owner_id = ?1 AND {revision} > ?2 AND {position} < ?3
             ORDER BY {position} DESC LIMIT ?4"
        );
        sql.column(&query, with![owner_id, since, before, count])
    })
}

pub fn next_index(sql: &mut Sql, owner_id: &str) -> Result<i64> {
    sql.value("SELECT COALESCE(MAX(position) + 1, 0) FROM transcript_entries WHERE owner_id = ?1", with![owner_id])
}

fn revision(sql: &mut Sql, owner_id: &str) -> Result<i64> {
    sql.value("SELECT COALESCE(MAX(revision), 0) FROM transcript_entries WHERE owner_id = ?1", with![owner_id])
}
