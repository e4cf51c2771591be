//! The companion role: chats between a person and this computer's agents, kept on this computer.

mod chats;
mod conversation;
mod feed;
mod history;

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use futures::{FutureExt, future::BoxFuture};
use nudge_agents::Agents;
use nudge_api::{Caller, Result, Service};
use nudge_store::Store;
use nudge_system::secret;
use parking_lot::Mutex;
use serde_json::Value;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

pub use feed::Feed;

pub struct Companion {
    store: Store,
    feed: Arc<Feed>,
    agents: Arc<Agents>,
    /// The Nudge that agents call for their tools.
    tools_url: String,
    default_workspace: Box<dyn Fn() -> Option<PathBuf> + Send + Sync>,
    /// The chats whose agent is running. Held across a change of a chat's state, so both stay in step.
    conversations: Mutex<HashMap<String, conversation::Handle>>,
    /// By the fingerprint of the token that each running agent was given.
    callers: Mutex<HashMap<String, Caller>>,
    tasks: TaskTracker,
    shutdown: CancellationToken,
}

impl Companion {
    pub fn open(
        folder: &Path,
        feed: Arc<Feed>,
        agents: Arc<Agents>,
        tools_url: String,
        default_workspace: impl Fn() -> Option<PathBuf> + Send + Sync + 'static,
    ) -> Result<Arc<Self>> {
        Ok(Arc::new(Self {
            store: history::open(folder)?,
            feed,
            agents,
            tools_url,
            default_workspace: Box::new(default_workspace),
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
        self.conversations.lock().values().filter(|handle| handle.stop.is_some()).count()
    }

    /// Returns once every chat's agent is gone.
    pub async fn shut_down(&self) {
        self.shutdown.cancel();
        self.tasks.close();
        self.tasks.wait().await;
    }
}

impl Service for Companion {
    fn serve(self: Arc<Self>, caller: Caller, name: &'static str, input: Value) -> BoxFuture<'static, Result<Value>> {
        chats::route(self, caller, name, input).boxed()
    }
}
