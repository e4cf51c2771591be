//! Sending, queueing and stopping.

use std::sync::Arc;

use base64::{Engine, engine::general_purpose::STANDARD};
use nudge_api::{
    Attachment, Caller, CallerKind, ChatResult, EntryBody, Error, Result, SendMessage, StopChat, Time, UnqueueMessage,
    limits,
};
use nudge_store::{Sql, with};
use nudge_system::secret::new_id;

use crate::{Companion, conversation, history};

const TITLE_CHARACTERS: usize = 60;
const QUEUED_AT_MOST: usize = 10;

pub fn send_message(companion: &Arc<Companion>, caller: &Caller, message: SendMessage) -> Result<ChatResult> {
    let names = check_attachments(message.attachments.as_deref().unwrap_or_default())?;
    if names.is_empty() {
        limits::required_text("message", &message.text)
    } else {
        limits::text("message", &message.text)
    }?;
    let mut conversations = companion.conversations.lock();
    let chat = companion.enter(caller, &message.chat_id)?;
    let for_guest = caller.kind == CallerKind::Device;

    if conversations.get(&chat.id).is_some_and(|handle| handle.reply.is_some()) {
        if chat.queued.len() >= QUEUED_AT_MOST {
            return Err(Error::conflict("10 messages are waiting already. Wait for the agent, or take one back."));
        }
        let (names, whole) = (serde_json::to_string(&names)?, serde_json::to_string(&message)?);
        return Ok(companion.announce(companion.store.write(|sql| {
            let row = with![new_id("message"), &chat.id, for_guest, &message.text, names, whole];
            sql.execute("INSERT INTO queued VALUES (?1, ?2, ?3, ?4, ?5, ?6)", row)?;
            history::load(sql, &chat.id)
        })?));
    }
    let (next_index, chat) =
        companion.store.write(|sql| Ok((begin_turn(sql, &message)?, history::load(sql, &chat.id)?)))?;
    conversation::wake(companion, &mut conversations, &chat, caller).ask(companion, message, for_guest, next_index);
    companion.announce_transcript(&chat.id);
    Ok(companion.announce(chat))
}

/// Goes on with the next queued message, if there is one.
pub fn end_turn(companion: &Companion, chat_id: &str) -> Result<()> {
    let mut conversations = companion.conversations.lock();
    // A chat that was deleted has no handle.
    let Some(handle) = conversations.get_mut(chat_id) else { return Ok(()) };
    handle.reply = None;
    let (next, chat) = companion.store.write(|sql| {
        history::set_state(sql, chat_id, "idle")?;
        let next = if companion.shutdown.is_cancelled() { None } else { history::take_queued(sql, chat_id)? };
        let next = next.map(|(message, for_guest)| begin_turn(sql, &message).map(|index| (message, for_guest, index)));
        Ok((next.transpose()?, history::load(sql, chat_id)?))
    })?;
    if let Some((message, for_guest, next_index)) = next {
        handle.ask(companion, message, for_guest, next_index);
        companion.announce_transcript(chat_id);
    }
    companion.announce(chat);
    Ok(())
}

/// Returns the index for the first entry of the reply.
pub fn begin_turn(sql: &mut Sql, message: &SendMessage) -> Result<i64> {
    let attachments: Vec<_> = message.attachments.iter().flatten().map(|it| limits::excerpt(&it.name, 200)).collect();
    let title = Some(message.text.trim()).filter(|text| !text.is_empty()).or(attachments.first().map(String::as_str));
    sql.execute(
        "UPDATE chats SET state = 'running', updated_at = ?2, title = CASE title WHEN '' THEN ?3 ELSE title END WHERE id = ?1",
        with![&message.chat_id, Time::now(), limits::excerpt(title.unwrap_or_default(), TITLE_CHARACTERS)],
    )?;
    history::append(sql, &message.chat_id, EntryBody::User { text: message.text.clone(), attachments })
}

pub fn unqueue_message(companion: &Arc<Companion>, caller: &Caller, input: UnqueueMessage) -> Result<ChatResult> {
    let _in_step = companion.conversations.lock();
    let id = companion.enter(caller, &input.chat_id)?.id;
    Ok(companion.announce(companion.store.write(|sql| {
        sql.execute("DELETE FROM queued WHERE chat_id = ?1 AND id = ?2", with![&id, input.message_id])?;
        history::load(sql, &id)
    })?))
}

pub fn stop_chat(companion: &Arc<Companion>, caller: &Caller, StopChat { chat_id }: StopChat) -> Result<ChatResult> {
    let conversations = companion.conversations.lock();
    let chat = companion.enter(caller, &chat_id)?;
    let Some(reply) = conversations.get(&chat_id).and_then(|handle| handle.reply.as_ref()) else {
        return Ok(ChatResult { chat });
    };
    reply.stop.cancel();
    Ok(companion.announce(companion.store.write(|sql| {
        sql.execute("UPDATE chats SET stopping = TRUE WHERE id = ?1", with![&chat_id])?;
        history::load(sql, &chat_id)
    })?))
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
