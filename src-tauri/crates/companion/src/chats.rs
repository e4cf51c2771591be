//! The chat operations.

use std::sync::Arc;

use base64::{Engine, engine::general_purpose::STANDARD};
use nudge_api::{
    Attachment, Caller, Change, Chat, ChatResult, ChatState, Chats, CreateChat, EntryBody, Error, GetChat,
    GetChatTranscript, ListChats, Operation, Result, SendMessage, StopChat, Time, Transcript, decode, encode, limits,
    paging::{bad_cursor, end_page},
};
use nudge_store::{transcripts, with};
use nudge_system::{expand_tilde, secret::new_id};
use serde_json::Value;

use crate::{Companion, conversation, history};

const TITLE_CHARACTERS: usize = 60;

pub async fn route(companion: Arc<Companion>, caller: Caller, name: &'static str, input: Value) -> Result<Value> {
    async fn run<O: Operation>(
        companion: Arc<Companion>,
        caller: Caller,
        input: Value,
        handler: fn(&Arc<Companion>, &Caller, O) -> Result<O::Output>,
    ) -> Result<Value> {
        let work = move || encode(handler(&companion, &caller, decode(&caller, input)?)?);
        tokio::task::spawn_blocking(work).await.map_err(Error::internal)?
    }
    match name {
        _ if name == CreateChat::SPEC.name => run(companion, caller, input, create_chat).await,
        _ if name == ListChats::SPEC.name => run(companion, caller, input, list_chats).await,
        _ if name == GetChat::SPEC.name => run(companion, caller, input, get_chat).await,
        _ if name == GetChatTranscript::SPEC.name => run(companion, caller, input, get_chat_transcript).await,
        _ if name == SendMessage::SPEC.name => run(companion, caller, input, send_message).await,
        _ if name == StopChat::SPEC.name => run(companion, caller, input, stop_chat).await,
        _ => Err(Error::not_found(format!("The companion does not answer {name}."))),
    }
}

fn create_chat(companion: &Arc<Companion>, caller: &Caller, input: CreateChat) -> Result<ChatResult> {
    let (agent, agent_name) = companion.agents.identify(&input.agent)?;
    let workspace = input.workspace.map(expand_tilde).or_else(&companion.default_workspace);
    let workspace = nudge_agents::existing_folder(workspace.as_deref())?;
    let id = new_id("chat");
    let chat = companion.store.write(|sql| {
        sql.execute(
            "INSERT INTO chats VALUES (?1, '', ?2, ?3, ?4, ?5, ?6, 'idle', FALSE, ?7, NULL)",
            with![&id, agent, agent_name, input.model, input.effort, workspace.display().to_string(), Time::now()],
        )?;
        history::load(sql, &id)
    })?;
    companion.conversations.lock().insert(id, conversation::start(companion, &chat, caller));
    Ok(ChatResult { chat })
}

fn list_chats(companion: &Arc<Companion>, _: &Caller, input: ListChats) -> Result<Chats> {
    let limit = limits::page(input.limit)?;
    let (time, id) = match &input.cursor {
        Some(cursor) => {
            cursor.split_once(':').and_then(|(time, id)| Some((time.parse().ok()?, id))).ok_or_else(bad_cursor)?
        }
        None => (i64::MAX, ""),
    };
    let filter = "WHERE title <> '' AND (updated_at, id) < (?1, ?2) ORDER BY updated_at DESC, id DESC LIMIT ?3";
    let query = format!("{} {filter}", history::SELECT);
    let mut chats = companion.store.read(|sql| sql.all(&query, with![time, id, limit as i64 + 1], history::read))?;
    let next_cursor = end_page(&mut chats, limit, |chat| format!("{}:{}", chat.updated_at.milliseconds(), chat.id));
    Ok(Chats { chats, next_cursor })
}

fn get_chat(companion: &Arc<Companion>, _: &Caller, GetChat { chat_id }: GetChat) -> Result<ChatResult> {
    companion.store.read(|sql| {
        Ok(ChatResult {
            chat: Chat { messages: Some(history::messages(sql, &chat_id)?), ..history::load(sql, &chat_id)? },
        })
    })
}

fn get_chat_transcript(companion: &Arc<Companion>, _: &Caller, input: GetChatTranscript) -> Result<Transcript> {
    companion.store.read(|sql| {
        history::load(sql, &input.chat_id)?;
        transcripts::read(sql, &input.chat_id, &input.range.unwrap_or_default())
    })
}

fn send_message(companion: &Arc<Companion>, caller: &Caller, input: SendMessage) -> Result<ChatResult> {
    limits::required_text("message", &input.text)?;
    let attachments = check_attachments(input.attachments.as_deref().unwrap_or_default())?;
    let id = &input.chat_id;
    let mut conversations = companion.conversations.lock();
    let (chat, next_index) = companion.store.write(|sql| {
        history::load(sql, id)?;
        if conversations.get(id).is_some_and(|handle| handle.stop.is_some()) {
            return Err(Error::conflict("The agent is still replying. Wait for it, or press Stop."));
        }
        let next_index = history::append(sql, id, EntryBody::User { text: input.text.clone(), attachments })?;
        sql.execute(
            "UPDATE chats SET state = 'running', updated_at = ?2, title = CASE title WHEN '' THEN ?3 ELSE title END WHERE id = ?1",
            with![id, Time::now(), limits::excerpt(input.text.trim(), TITLE_CHARACTERS)],
        )?;
        Ok((history::load(sql, id)?, next_index))
    })?;
    companion.feed.publish(Change::Chat { chat: chat.clone() });
    companion.feed.publish(Change::ChatTranscript { chat_id: id.clone() });
    let handle = conversations.entry(id.clone()).or_insert_with(|| conversation::start(companion, &chat, caller));
    handle.ask(input, next_index, companion.shutdown.child_token());
    Ok(ChatResult { chat })
}

fn stop_chat(companion: &Arc<Companion>, _: &Caller, StopChat { chat_id }: StopChat) -> Result<ChatResult> {
    let conversations = companion.conversations.lock();
    if let Some(stop) = conversations.get(&chat_id).and_then(|handle| handle.stop.as_ref()) {
        stop.cancel();
    }
    let chat = companion.store.write(|sql| {
        sql.execute("UPDATE chats SET stopping = TRUE WHERE id = ?1 AND state <> 'idle'", with![&chat_id])?;
        history::load(sql, &chat_id)
    })?;
    if chat.state != ChatState::Idle {
        companion.feed.publish(Change::Chat { chat: chat.clone() });
    }
    Ok(ChatResult { chat })
}

/// Returns their names.
fn check_attachments(attachments: &[Attachment]) -> Result<Vec<String>> {
    let bytes: usize = attachments.iter().map(|attachment| attachment.data.trim_end_matches('=').len() * 3 / 4).sum();
    if bytes > limits::ATTACHMENT_BYTES {
        return Err(Error::invalid(
            "The attachments are larger than the limit of 20 MiB in all. Send fewer or smaller ones.",
        ));
    }
    let check = |attachment: &Attachment| {
        let name = limits::title("name of an attachment", &attachment.name)?;
        STANDARD
            .decode(&attachment.data)
            .map_err(|_| Error::invalid(format!("The data of {name} is not Base64. Attach it again.")))?;
        Ok(name)
    };
    attachments.iter().map(check).collect()
}
