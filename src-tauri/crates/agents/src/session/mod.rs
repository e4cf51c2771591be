//! One conversation with one agent process. Chats and jobs both go through this.

mod connection;
mod launch;
mod listener;
mod opening;
mod options;
mod turn;
mod updates;

use std::{path::PathBuf, sync::Arc};

use agent_client_protocol::v1::schema::ErrorCode;
use nudge_api::{Problem, limits};

use crate::{Agents, Reach, catalog::AgentSpec, problems};
use connection::{Connection, Failure};
pub use launch::existing_folder;
use listener::Listener;
pub(crate) use options::Options;

#[derive(Clone)]
pub struct SessionSetup {
    pub agent: String,
    pub folder: Option<PathBuf>,
    pub reach: Reach,
    pub tools: Option<ToolServer>,
    /// An earlier conversation to go on with.
    pub resume: Option<String>,
    pub model: Option<String>,
    pub effort: Option<String>,
    /// Where no model or effort is named, take the agent's strongest instead of its default.
    pub strongest: bool,
}

/// The Nudge that started the agent, and this conversation's token for it.
#[derive(Clone)]
pub struct ToolServer {
    pub url: String,
    pub token: String,
}

/// The agent ends when this is closed or dropped.
pub struct Session {
    agents: Arc<Agents>,
    spec: AgentSpec,
    connection: Connection,
    listener: Arc<Listener>,
    /// The agent's answer to `initialize`.
    abilities: serde_json::Value,
    id: String,
    resumed: bool,
}

impl SessionSetup {
    pub fn new(agent: &str, folder: Option<PathBuf>, reach: Reach) -> Self {
        Self {
            agent: agent.into(),
            folder,
            reach,
            tools: None,
            resume: None,
            model: None,
            effort: None,
            strongest: false,
        }
    }
}

impl Session {
    /// What to pass as `resume` to go on with this conversation in another process.
    pub fn conversation_id(&self) -> &str {
        &self.id
    }

    /// Whether the agent remembers the conversation that it was asked to resume.
    pub fn resumed(&self) -> bool {
        self.resumed
    }

    pub fn model(&self) -> Option<String> {
        self.listener.options.lock().model.current.clone()
    }

    pub fn effort(&self) -> Option<String> {
        self.listener.options.lock().effort.current.clone()
    }

    pub fn is_alive(&self) -> bool {
        !self.connection.process.has_exited()
    }

    /// Returns once the agent and everything it started are gone.
    pub async fn close(self) {
        self.connection.process.stop().await;
    }

    pub(crate) fn version(&self) -> Option<String> {
        self.abilities["agentInfo"]["version"].as_str().map(|version| limits::excerpt(version, 40))
    }

    pub(crate) fn options(&self) -> Options {
        self.listener.options.lock().clone()
    }

    fn failed(&self, what: &str) -> Problem {
        problems::failed(&self.spec.name, what, &self.connection.process.last_words().text())
    }

    fn explain(&self, failure: Failure) -> Problem {
        let error = match failure {
            Failure::Ended(status) => return self.failed(&format!("stopped unexpectedly ({status})")),
            Failure::Refused(error) => error,
        };
        let details = error.data.as_ref().map(|data| data.as_str().map_or_else(|| data.to_string(), str::to_owned));
        let words = limits::cut_middle(&format!("{}\n{}", error.message, details.unwrap_or_default()), 2_000);
        if i32::from(error.code) == i32::from(ErrorCode::AuthRequired) {
            problems::signed_out(&self.spec.name, &words)
        } else {
            problems::failed(&self.spec.name, "ran into an error", &words)
        }
    }
}
