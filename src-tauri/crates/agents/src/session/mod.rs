//! One conversation with one agent process. Chats and jobs both go through this.

mod attachments;
mod blocks;
mod configure;
mod connection;
mod failures;
mod files;
mod isolation;
mod keyring_proxy;
mod launch;
mod listener;
mod opening;
mod options;
mod permissions;
mod terminals;
mod turn;
mod updates;

use std::{path::PathBuf, sync::Arc};

use nudge_api::{Problem, SlashCommand, limits};
use serde_json::Value;

use crate::{
    Reach,
    catalog::AgentSpec,
    probe::Observations,
    problems,
    process::{Process, Tail},
};
use connection::{Connection, Failure};
pub use isolation::job_settings_folders;
pub(crate) use launch::{Purpose, plan};
pub use launch::{check_may_be_changed, existing_folder};
use listener::Listener;
pub(crate) use options::{Call, Options, Setting};

#[derive(Clone)]
pub struct SessionSetup {
    pub agent: String,
    pub folder: Option<PathBuf>,
    pub reach: Reach,
    /// Asked for by a device or a teammate: it reads nothing in the home folder but its workspace and toolchains.
    pub for_guest: bool,
    pub tools: Option<ToolServer>,
    /// An earlier conversation to go on with.
    pub resume: Option<String>,
    pub model: Option<String>,
    pub effort: Option<String>,
    /// Where no model or effort is named, take the agent's strongest instead of its default.
    pub strongest: bool,
    pub job: Option<JobSetup>,
}

/// What a job's agent gets that a chat's does not.
#[derive(Clone, Default)]
pub struct JobSetup {
    /// Names its own settings folder, the same for the life of the conversation.
    pub name: String,
    /// The user's folder, of which the one that it works in may be a copy.
    pub real_folder: Option<PathBuf>,
    pub writable: Vec<PathBuf>,
    pub variables: nudge_system::Environment,
}

/// The Nudge that started the agent, and this conversation's token for it.
#[derive(Clone)]
pub struct ToolServer {
    pub url: String,
    pub token: String,
}

/// The agent ends when this is closed or dropped.
pub struct Session {
    connection: Connection,
    keyring: Option<Process>,
    listener: Arc<Listener>,
    /// The agent's answer to `initialize`.
    abilities: Value,
    id: String,
    resumed: bool,
}

impl SessionSetup {
    /// The folder that the owner's settings are for.
    pub(crate) fn real_folder(&self) -> Option<&PathBuf> {
        self.job.as_ref().and_then(|job| job.real_folder.as_ref()).or(self.folder.as_ref())
    }

    pub fn new(agent: &str, folder: Option<PathBuf>, reach: Reach) -> Self {
        Self {
            agent: agent.into(),
            folder,
            reach,
            for_guest: false,
            tools: None,
            resume: None,
            model: None,
            effort: None,
            strongest: false,
            job: None,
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

    /// Agents announce these at any time.
    pub fn commands(&self) -> tokio::sync::watch::Receiver<Vec<SlashCommand>> {
        self.listener.commands.subscribe()
    }

    pub fn is_alive(&self) -> bool {
        !self.connection.process.has_exited()
    }

    /// Returns once the agent and everything it started are gone.
    pub async fn close(self) {
        self.connection.process.stop().await;
        if let Some(keyring) = self.keyring {
            keyring.stop().await;
        }
    }

    pub(crate) fn version(&self) -> Option<String> {
        self.abilities["agentInfo"]["version"].as_str().map(|version| limits::excerpt(version, 40))
    }

    pub(crate) fn options(&self) -> Options {
        self.listener.options.lock().clone()
    }

    pub(crate) fn abilities(&self) -> &Value {
        &self.abilities
    }

    pub(crate) fn observations(&self) -> Observations {
        self.listener.observations.lock().clone()
    }

    pub(crate) fn last_words(&self) -> &Tail {
        self.connection.process.last_words()
    }

    /// Runs a shell script as the agent could, and gives what it printed.
    pub(crate) async fn output_of(&self, script: &str) -> String {
        let Ok((_process, pipes)) = Process::start(&self.listener.plan.launch.script(script, &[])) else {
            return String::new();
        };
        let output = Tail::new(limits::TOOL_OUTPUT_BYTES);
        output.clone().fill_from(pipes.output).await;
        output.text()
    }

    fn spec(&self) -> &AgentSpec {
        &self.listener.spec
    }

    fn failed(&self, what: &str) -> Problem {
        problems::failed(&self.spec().name, what, &self.last_words().text())
    }

    fn explain(&self, failure: Failure) -> Problem {
        match failure {
            Failure::Ended(status) => self.failed(&format!("stopped unexpectedly ({status})")),
            Failure::Refused(error) => failures::of_error(self.spec(), &error),
        }
    }
}
