use macro_rules_attribute::apply;

use crate::{Time, Transcript, TranscriptRange};

#[apply(wire)]
pub struct Chat {
    pub id: String,
    /// The start of the first message; empty before that.
    pub title: String,
    pub agent: String,
    pub agent_name: String,
    pub model: Option<String>,
    pub effort: Option<String>,
    pub workspace: String,
    pub state: ChatState,
    /// Someone pressed Stop and the agent has not ended yet.
    pub stopping: bool,
    pub updated_at: Time,
    /// The latest messages, oldest first. Only `get_chat` returns them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub messages: Option<Vec<Message>>,
}

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum ChatState {
    Idle,
    Running,
    Waiting,
}

#[apply(wire)]
pub struct Message {
    pub role: Speaker,
    pub text: String,
}

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum Speaker {
    User,
    Assistant,
    /// Nudge itself, such as why a turn failed.
    System,
}

#[apply(wire)]
pub struct ChatResult {
    pub chat: Chat,
}

/// Opens a chat and starts its agent, which may read the folder but not change it.
#[apply(operation)]
#[declare(Companion::create_chat -> ChatResult, Adds, for Owner)]
#[derive(Default)]
pub struct CreateChat {
    pub agent: String,
    pub model: Option<String>,
    pub effort: Option<String>,
    /// The computer's current folder by default.
    pub workspace: Option<String>,
}

/// The chats on this computer that have a message, most recent first.
#[apply(operation)]
#[declare(Companion::list_chats -> Chats, Reads, for Owner)]
#[derive(Default)]
pub struct ListChats {
    pub cursor: Option<String>,
    pub limit: Option<u32>,
}

#[apply(wire)]
pub struct Chats {
    pub chats: Vec<Chat>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub next_cursor: Option<String>,
}

/// One chat with its latest messages.
#[apply(operation)]
#[declare(Companion::get_chat -> ChatResult, Reads, for Owner)]
pub struct GetChat {
    pub chat_id: String,
}

/// What was said and done in a chat.
#[apply(operation)]
#[declare(Companion::get_chat_transcript -> Transcript, Reads, for Owner)]
pub struct GetChatTranscript {
    pub chat_id: String,
    pub range: Option<TranscriptRange>,
}

/// Sends a message and returns at once, with the chat running.
#[apply(operation)]
#[declare(Companion::send_message -> ChatResult, Adds, for Owner)]
#[derive(Default)]
pub struct SendMessage {
    pub chat_id: String,
    pub text: String,
    /// The board that the user is looking at.
    pub board_id: Option<String>,
    /// 20 MiB in all.
    pub attachments: Option<Vec<Attachment>>,
}

#[apply(wire)]
pub struct Attachment {
    pub name: String,
    /// Such as image/png.
    pub media_type: String,
    /// Base64.
    pub data: String,
}

/// Stops the agent's reply. The chat can go on afterwards.
#[apply(operation)]
#[declare(Companion::stop_chat -> ChatResult, Changes, for Owner)]
pub struct StopChat {
    pub chat_id: String,
}
