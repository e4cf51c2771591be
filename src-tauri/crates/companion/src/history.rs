//! The store of chats.

use std::path::Path;

use nudge_api::{
    Chat, ChatState, Entry, EntryBody, Error, Message, QueuedMessage, Result, SendMessage, Speaker, Time,
    TranscriptRange, limits,
};
use nudge_store::{Migration, Row, Schema, Sql, Store, Value, search, transcripts, with};

use crate::messages;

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
        conversation_id TEXT,
        commands TEXT NOT NULL
    );
    CREATE TABLE queued (
        id TEXT PRIMARY KEY,
        chat_id TEXT NOT NULL,
        for_guest BOOLEAN NOT NULL,
        text TEXT NOT NULL,
        attachment_names TEXT NOT NULL,
        message TEXT NOT NULL
    );
    CREATE INDEX chats_by_time ON chats (updated_at, id);
    CREATE INDEX busy_chats ON chats (state) WHERE state <> 'idle';";

const SCHEMA: Schema = Schema {
    migrations: &[Migration {
        statements: &[CREATE_CHATS, transcripts::CREATE_TABLE, search::CREATE_INDEX],
        oldest_writer: 1,
    }],
};

/// Words are kept under `chat:entry`.
pub const CHAT_OF_WORDS: &str = "substr(id, 1, instr(id, ':') - 1)";
const EMPTY_CHAT_MILLISECONDS: i64 = 24 * 60 * 60 * 1_000;

/// Also ends the replies that a crash cut off, and drops chats that never got a message.
pub fn open(folder: &Path) -> Result<Store> {
    let store = Store::open_sqlite(&folder.join("chats.db"), &SCHEMA)?;
    let (busy, waiting, empty) = store.read(|sql| {
        let old = Time::now().milliseconds() - EMPTY_CHAT_MILLISECONDS;
        Ok((
            sql.column::<String>("SELECT id FROM chats WHERE state <> 'idle'", &[])?,
            sql.column::<String>("SELECT DISTINCT chat_id FROM queued", &[])?,
            sql.column::<String>("SELECT id FROM chats WHERE title = '' AND updated_at < ?1", with![old])?,
        ))
    })?;
    let close = |sql: &mut Sql, id: &str, text: &str| {
        append(sql, id, EntryBody::Notice { text: text.into(), problem: None })?;
        set_state(sql, id, "idle")
    };
    for id in busy {
        store.write(|sql| close(sql, &id, "This reply was cut off when Nudge stopped. Send a message to go on."))?;
    }
    for id in waiting {
        store.write(|sql| {
            while let Some((message, _)) = take_queued(sql, &id)? {
                messages::begin_turn(sql, &message)?;
            }
            close(sql, &id, "Nudge stopped before this was sent. Send it again if it is still needed.")
        })?;
    }
    empty.iter().try_for_each(|id| store.write(|sql| erase(sql, id)))?;
    Ok(store)
}

pub fn load(sql: &mut Sql, id: &str) -> Result<Chat> {
    select(sql, "id = ?1", with![id])?.pop().ok_or_else(|| Error::not_found("There is no such chat. Start a new one."))
}

pub fn select(sql: &mut Sql, condition: &str, parameters: &[Value]) -> Result<Vec<Chat>> {
    let columns = "id, title, agent, agent_name, model, effort, workspace, state, stopping, updated_at, commands";
    let mut chats = sql.all(&format!("SELECT {columns} FROM chats WHERE {condition}"), parameters, read)?;
    for chat in chats.iter_mut().filter(|chat| chat.state != ChatState::Idle) {
        let query = "SELECT id, text, attachment_names FROM queued WHERE chat_id = ?1 ORDER BY id";
        chat.queued = sql.all(query, with![&chat.id], |row| {
            Ok(QueuedMessage { id: row.take()?, text: row.take()?, attachments: row.json()? })
        })?;
    }
    Ok(chats)
}

/// Returns the index for the entry after it.
pub fn append(sql: &mut Sql, id: &str, body: EntryBody) -> Result<i64> {
    let index = transcripts::next_index(sql, id)?;
    save(sql, id, &[Entry { index, body }])?;
    Ok(index + 1)
}

/// Fails if the chat has been deleted.
pub fn save(sql: &mut Sql, id: &str, entries: &[Entry]) -> Result<()> {
    sql.find::<i64>("SELECT 1 FROM chats WHERE id = ?1", with![id])?
        .ok_or_else(|| Error::not_found("The chat is gone."))?;
    for Entry { index, body } in entries {
        if let EntryBody::User { text, .. } | EntryBody::Agent { text, .. } = body {
            sql.index_words(&format!("{id}:{index}"), &[text])?;
        }
    }
    transcripts::save(sql, id, entries)
}

pub fn set_state(sql: &mut Sql, id: &str, state: &str) -> Result<()> {
    let update = "UPDATE chats SET state = ?2, stopping = stopping AND ?2 <> 'idle' WHERE id = ?1";
    sql.execute(update, with![id, state]).map(drop)
}

/// The oldest queued message, and whether a phone sent it.
pub fn take_queued(sql: &mut Sql, id: &str) -> Result<Option<(SendMessage, bool)>> {
    let take =
        "DELETE FROM queued WHERE id = (SELECT MIN(id) FROM queued WHERE chat_id = ?1) RETURNING message, for_guest";
    sql.first(take, with![id], |row| Ok((row.json()?, row.take()?)))
}

pub fn erase(sql: &mut Sql, id: &str) -> Result<()> {
    for key in sql.column::<String>("SELECT id FROM search_keys WHERE id > ?1 || ':' AND id < ?1 || ';'", with![id])? {
        sql.forget_words(&key)?;
    }
    sql.execute("DELETE FROM transcript_entries WHERE owner_id = ?1", with![id])?;
    sql.execute("DELETE FROM queued WHERE chat_id = ?1", with![id])?;
    sql.execute("DELETE FROM chats WHERE id = ?1", with![id]).map(drop)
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

fn read(row: &mut Row) -> Result<Chat> {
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
        commands: row.json()?,
        queued: Vec::new(),
        messages: None,
    })
}
