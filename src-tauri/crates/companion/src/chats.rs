//! Opening, finding, renaming and deleting chats.

use std::{path::Path, sync::Arc};

use nudge_api::{
    Caller, CallerKind, Change, Chat, ChatResult, Chats, CreateChat, DeleteChat, Done, Error, GetChat,
    GetChatTranscript, ListChats, RenameChat, Result, Time, Transcript, WakeChat, limits,
    paging::{end_page, pair_in},
};
use nudge_store::{transcripts, with};
use nudge_system::{Config, expand_tilde, secret::new_id};

use crate::{Companion, conversation, history};

impl Companion {
    /// A chat tells what is in its folder, so a phone has only those of shared folders.
    pub(crate) fn enter(&self, caller: &Caller, chat_id: &str) -> Result<Chat> {
        let chat = self.store.read(|sql| history::load(sql, chat_id))?;
        match self.limits_of(caller)? {
            Some(config) if !config.shares(Path::new(&chat.workspace)) => Err(Error::not_shared()),
            _ => Ok(chat),
        }
    }

    fn limits_of(&self, caller: &Caller) -> Result<Option<Config>> {
        Ok((caller.kind == CallerKind::Device).then(|| Config::load(&self.parts.home)).transpose()?)
    }
}

pub fn create_chat(companion: &Arc<Companion>, caller: &Caller, input: CreateChat) -> Result<ChatResult> {
    let (agent, agent_name) = companion.parts.agents.identify(&input.agent)?;
    let (asked, usual) = (input.workspace.map(expand_tilde), (companion.parts.default_workspace)());
    let workspace = match companion.limits_of(caller)? {
        Some(config) => {
            let folder = asked.or_else(|| config.folder_for_guest(usual));
            Some(folder.filter(|folder| config.shares(folder)).ok_or_else(Error::not_shared)?)
        }
        None => asked.or(usual),
    };
    let workspace = dunce::canonicalize(nudge_agents::existing_folder(workspace.as_deref())?)?;
    let name = |field, value: Option<String>| value.map(|value| limits::title(field, &value)).transpose();
    let (id, model, effort) = (new_id("chat"), name("model", input.model)?, name("effort", input.effort)?);
    let chat = companion.store.write(|sql| {
        sql.execute(
            "INSERT INTO chats VALUES (?1, '', ?2, ?3, ?4, ?5, ?6, 'idle', FALSE, ?7, NULL, '[]')",
            with![&id, agent, agent_name, model, effort, workspace.display().to_string(), Time::now()],
        )?;
        history::load(sql, &id)
    })?;
    conversation::wake(companion, &mut companion.conversations.lock(), &chat, caller);
    Ok(ChatResult { chat })
}

pub fn wake_chat(companion: &Arc<Companion>, caller: &Caller, WakeChat { chat_id }: WakeChat) -> Result<Done> {
    let chat = companion.enter(caller, &chat_id)?;
    conversation::wake(companion, &mut companion.conversations.lock(), &chat, caller);
    Ok(Done {})
}

pub fn list_chats(companion: &Arc<Companion>, caller: &Caller, input: ListChats) -> Result<Chats> {
    let limit = limits::page(input.limit)?;
    let (time, id) = pair_in(input.cursor.as_deref())?.unwrap_or((i64::MAX, ""));
    let words = input.query.as_deref().filter(|query| !query.trim().is_empty());
    let words = words.map(|query| limits::title("query", query)).transpose()?;
    let limits = companion.limits_of(caller)?;
    let mut chats = companion.store.read(|sql| {
        let (holds_words, query) = match words.map(|words| sql.matches(&words)) {
            Some(Some(found)) => {
                (format!("id IN (SELECT {} FROM ({}))", history::CHAT_OF_WORDS, found.subquery), Some(found.query))
            }
            Some(None) => return Ok(Vec::new()),
            None => ("?1 IS NULL".into(), None),
        };
        let mut folders = None;
        if let Some(config) = limits {
            let mut used = sql.column::<String>("SELECT DISTINCT workspace FROM chats", &[])?;
            used.retain(|folder| config.shares(Path::new(folder)));
            folders = Some(serde_json::to_string(&used)?);
        }
        let condition = format!(
            "{holds_words} AND title <> '' AND (?2 IS NULL OR workspace IN (SELECT value FROM json_each(?2)))
             AND (updated_at, id) < (?3, ?4) ORDER BY updated_at DESC, id DESC LIMIT ?5"
        );
        history::select(sql, &condition, with![query, folders, time, id, limit as i64 + 1])
    })?;
    let next_cursor = end_page(&mut chats, limit, |chat| format!("{}:{}", chat.updated_at.milliseconds(), chat.id));
    Ok(Chats { chats, next_cursor })
}

pub fn get_chat(companion: &Arc<Companion>, caller: &Caller, GetChat { chat_id }: GetChat) -> Result<ChatResult> {
    companion.enter(caller, &chat_id)?;
    // Read again with the messages, so that an idle chat comes with its whole reply.
    companion.store.read(|sql| {
        Ok(ChatResult {
            chat: Chat { messages: Some(history::messages(sql, &chat_id)?), ..history::load(sql, &chat_id)? },
        })
    })
}

pub fn get_chat_transcript(
    companion: &Arc<Companion>,
    caller: &Caller,
    input: GetChatTranscript,
) -> Result<Transcript> {
    companion.enter(caller, &input.chat_id)?;
    companion.store.read(|sql| transcripts::read(sql, &input.chat_id, &input.range.unwrap_or_default()))
}

pub fn rename_chat(companion: &Arc<Companion>, caller: &Caller, input: RenameChat) -> Result<ChatResult> {
    let (id, title) = (companion.enter(caller, &input.chat_id)?.id, limits::title("title", &input.title)?);
    let _in_step = companion.conversations.lock();
    let chat = companion.store.write(|sql| {
        sql.execute("UPDATE chats SET title = ?2 WHERE id = ?1", with![&id, &title])?;
        sql.index_words(&format!("{id}:title"), &[&title])?;
        history::load(sql, &id)
    })?;
    Ok(companion.announce(chat))
}

pub fn delete_chat(companion: &Arc<Companion>, caller: &Caller, DeleteChat { chat_id }: DeleteChat) -> Result<Done> {
    companion.enter(caller, &chat_id)?;
    let mut conversations = companion.conversations.lock();
    companion.store.write(|sql| history::erase(sql, &chat_id))?;
    if let Some(reply) = conversations.remove(&chat_id).and_then(|handle| handle.reply) {
        reply.stop.cancel();
    }
    companion.parts.feed.publish(Change::ChatDeleted { chat_id });
    Ok(Done {})
}
