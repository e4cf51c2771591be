use macro_rules_attribute::apply;

use crate::{Done, JobResult, Time, Transcript, TranscriptRange};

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
    /// Sent while the agent was replying. Each is sent on when the reply before it ends or is stopped.
    pub queued: Vec<QueuedMessage>,
    /// What the agent offers after a slash; known once it has started.
    pub commands: Vec<SlashCommand>,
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
pub struct QueuedMessage {
    pub id: String,
    pub text: String,
    /// Their names.
    pub attachments: Vec<String>,
}

#[apply(wire)]
pub struct SlashCommand {
    /// Without the slash.
    pub name: String,
    pub description: String,
    /// What may follow it.
    pub hint: Option<String>,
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
#[declare(Companion::create_chat -> ChatResult, Adds, for Owner | Device)]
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
#[declare(Companion::list_chats -> Chats, Reads, for Owner | Device)]
#[derive(Default)]
pub struct ListChats {
    /// Only chats whose title or one of whose messages holds all of these words.
    pub query: Option<String>,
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
#[declare(Companion::get_chat -> ChatResult, Reads, for Owner | Device)]
pub struct GetChat {
    pub chat_id: String,
}

/// What was said and done in a chat.
#[apply(operation)]
#[declare(Companion::get_chat_transcript -> Transcript, Reads, for Owner | Device)]
pub struct GetChatTranscript {
    pub chat_id: String,
    pub range: Option<TranscriptRange>,
}

/// Sends a message and returns at once, with the chat running. During a reply, the message is queued.
#[apply(operation)]
#[declare(Companion::send_message -> ChatResult, Adds, for Owner | Device)]
#[derive(Default)]
pub struct SendMessage {
    pub chat_id: String,
    pub text: String,
    /// The board that the user is looking at.
    pub board_id: Option<String>,
    /// The canvas or the card of that board that is open.
    pub canvas_id: Option<String>,
    pub card_id: Option<String>,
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
#[declare(Companion::stop_chat -> ChatResult, Changes, for Owner | Device)]
pub struct StopChat {
    pub chat_id: String,
}

/// Starts a chat's agent ahead of the next message, such as while the user types.
#[apply(operation)]
#[declare(Companion::wake_chat -> Done, Changes, for Owner | Device)]
pub struct WakeChat {
    pub chat_id: String,
}

/// Takes a queued message back. One that has been sent on stays.
#[apply(operation)]
#[declare(Companion::unqueue_message -> ChatResult, Changes, for Owner | Device)]
pub struct UnqueueMessage {
    pub chat_id: String,
    pub message_id: String,
}

/// Renames a chat.
#[apply(operation)]
#[declare(Companion::rename_chat -> ChatResult, Changes, for Owner | Device)]
pub struct RenameChat {
    pub chat_id: String,
    pub title: String,
}

/// Stops a chat's agent and removes the chat for good.
#[apply(operation)]
#[declare(Companion::delete_chat -> Done, Changes, for Owner | Device)]
pub struct DeleteChat {
    pub chat_id: String,
}

/// Turns a chat into a card and gives it to the chat's agent, to work in the chat's folder.
#[apply(operation)]
#[declare(Companion::make_task -> JobResult, Adds, for Owner | Device)]
#[derive(Default)]
pub struct MakeTask {
    pub chat_id: String,
    /// The board for the new card; may be left out if there is only one.
    pub board_id: Option<String>,
    /// A card that the agent proposed, in place of a new one.
    pub card_id: Option<String>,
}
