//! The companion role: chats between a person and this computer's agents, kept on this computer.

mod chats;
mod conversation;
mod feed;
mod history;
mod messages;
mod prompt;
mod results;
mod routes;

use std::{collections::HashMap, path::PathBuf, sync::Arc};

use nudge_agents::Agents;
use nudge_api::{Caller, Change, Chat, ChatResult, Result, Service};
use nudge_store::Store;
use nudge_system::{Home, secret};
use parking_lot::Mutex;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

pub use feed::Feed;

/// What the companion works with.
pub struct Parts {
    pub home: Home,
    /// Where the chats are kept.
    pub folder: PathBuf,
    pub feed: Arc<Feed>,
    pub agents: Arc<Agents>,
    pub board: Arc<dyn Service>,
    /// The Nudge that agents call for their tools.
    pub tools_url: String,
    pub default_workspace: Box<dyn Fn() -> Option<PathBuf> + Send + Sync>,
}

pub struct Companion {
    parts: Parts,
    store: Store,
    /// The chats whose agent is running. Held across a change of a chat's state, so both stay in step.
    conversations: Mutex<conversation::Running>,
    /// By the fingerprint of the token that each running agent was given.
    callers: Mutex<HashMap<String, Caller>>,
    tasks: TaskTracker,
    shutdown: CancellationToken,
}

impl Companion {
    pub fn open(parts: Parts) -> Result<Arc<Self>> {
        Ok(Arc::new(Self {
            store: history::open(&parts.folder)?,
            parts,
            conversations: Mutex::default(),
            callers: Mutex::default(),
            tasks: TaskTracker::new(),
            shutdown: CancellationToken::new(),
        }))
    }

    /// Who the token of a chat's agent stands for.
    pub fn authenticate(&self, token: &str) -> Option<Caller> {
        self.callers.lock().get(&secret::fingerprint(token)).cloned()
    }

    pub fn replies_under_way(&self) -> usize {
        self.conversations.lock().values().filter(|handle| handle.reply.is_some()).count()
    }

    /// The folders of the latest chats, each once.
    pub fn recent_folders(&self) -> Result<Vec<String>> {
        let query = "SELECT workspace FROM (SELECT workspace, updated_at FROM chats ORDER BY updated_at DESC LIMIT 200)
                     GROUP BY workspace ORDER BY MAX(updated_at) DESC LIMIT 8";
        self.store.read(|sql| sql.column(query, &[]))
    }

    /// Returns once every chat's agent is gone.
    pub async fn shut_down(&self) {
        self.shutdown.cancel();
        self.tasks.close();
        self.tasks.wait().await;
    }

    fn announce(&self, chat: Chat) -> ChatResult {
        self.parts.feed.publish(Change::Chat { chat: chat.clone() });
        ChatResult { chat }
    }

    fn announce_transcript(&self, chat_id: &str) {
        self.parts.feed.publish(Change::ChatTranscript { chat_id: chat_id.into() });
    }
}
