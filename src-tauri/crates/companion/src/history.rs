//! The store of chats.

use std::path::Path;

use nudge_api::{Chat, Entry, EntryBody, Error, Message, Result, Speaker, TranscriptRange, limits};
use nudge_store::{Migration, Row, Schema, Sql, Store, transcripts, with};

const CREATE_CHATS: &str = "
    CREATE TABLE chats (
        id TEXT PRIMARY KEY,
        title TEXT NOT NULL,
        agent TEXT NOT NULL,
        agent_name TEXT NOT NULL,
        model TEXT,
        effort TEXT,
        workspace TEXT NOT NULL,
        state TEXT NOT NULL,
        stopping BOOLEAN NOT NULL,
        updated_at BIGINT NOT NULL,
        conversation_id TEXT
    );
    CREATE INDEX chats_by_time ON chats (updated_at, id);
    CREATE INDEX busy_chats ON chats (state) WHERE state <> 'idle';";

const SCHEMA: Schema =
    Schema { migrations: &[Migration { statements: &[CREATE_CHATS, transcripts::CREATE_TABLE], oldest_writer: 1 }] };

pub const SELECT: &str =
    "SELECT id, title, agent, agent_name, model, effort, workspace, state, stopping, updated_at FROM chats";

/// Also ends the replies that a crash cut off.
pub fn open(folder: &Path) -> Result<Store> {
    let store = Store::open_sqlite(&folder.join("chats.db"), &SCHEMA)?;
    for id in store.read(|sql| sql.column::<String>("SELECT id FROM chats WHERE state <> 'idle'", &[]))? {
        store.write(|sql| {
            let text = "This reply was cut off when Nudge stopped. Send a message to go on.".into();
            append(sql, &id, EntryBody::Notice { text, problem: None })?;
            set_idle(sql, &id)
        })?;
    }
    Ok(store)
}

pub fn load(sql: &mut Sql, id: &str) -> Result<Chat> {
    let chat = sql.first(&format!("{SELECT} WHERE id = ?1"), with![id], read)?;
    chat.ok_or_else(|| Error::not_found("There is no such chat. Start a new one."))
}

/// Returns the index for the entry after it.
pub fn append(sql: &mut Sql, id: &str, body: EntryBody) -> Result<i64> {
    let index = transcripts::next_index(sql, id)?;
    transcripts::save(sql, id, &[Entry { index, body }])?;
    Ok(index + 1)
}

pub fn set_idle(sql: &mut Sql, id: &str) -> Result<Chat> {
    sql.execute("UPDATE chats SET state = 'idle', stopping = FALSE WHERE id = ?1", with![id])?;
    load(sql, id)
}

/// The latest page of the transcript, as plain messages.
pub fn messages(sql: &mut Sql, id: &str) -> Result<Vec<Message>> {
    let range = TranscriptRange { limit: Some(limits::LARGEST_PAGE), ..TranscriptRange::default() };
    let mut messages: Vec<Message> = Vec::new();
    for entry in transcripts::read(sql, id, &range)?.entries {
        match (entry.body, messages.last_mut()) {
            (EntryBody::Agent { text, continues: true }, Some(last)) => last.text += &text,
            (EntryBody::Agent { text, .. }, _) => messages.push(Message { role: Speaker::Assistant, text }),
            (EntryBody::User { text, .. }, _) => messages.push(Message { role: Speaker::User, text }),
            (EntryBody::Notice { text, .. }, _) => messages.push(Message { role: Speaker::System, text }),
            _ => {}
        }
    }
    Ok(messages)
}

pub fn read(row: &mut Row) -> Result<Chat> {
    Ok(Chat {
        id: row.take()?,
        title: row.take()?,
        agent: row.take()?,
        agent_name: row.take()?,
        model: row.take()?,
        effort: row.take()?,
        workspace: row.take()?,
        state: row.named()?,
        stopping: row.take()?,
        updated_at: row.take()?,
        messages: None,
    })
}
