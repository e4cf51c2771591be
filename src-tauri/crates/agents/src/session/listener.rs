//! Hears what an agent sends of its own accord.

use std::sync::Arc;

use agent_client_protocol::{Error, ErrorCode};
use nudge_api::SlashCommand;
use parking_lot::Mutex;
use serde_json::Value;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::{launch::Plan, options::Options, terminals::Terminals, updates};
use crate::{Agents, Recorder, catalog::AgentSpec, probe::Observations};

pub struct Listener {
    pub agents: Arc<Agents>,
    pub spec: AgentSpec,
    pub plan: Plan,
    /// Outside a turn nothing is recorded, which is what drops the history that an agent replays.
    pub turn: Mutex<Option<Arc<Turn>>>,
    pub options: Mutex<Options>,
    /// Absent until the agent says.
    pub account: watch::Sender<Option<Account>>,
    /// Told of every update, so that a replay can be waited out.
    pub heard: watch::Sender<()>,
    pub commands: watch::Sender<Vec<SlashCommand>>,
    pub observations: Mutex<Observations>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Account {
    SignedOut,
    SignedIn,
    ApiKey,
}

pub struct Turn {
    pub recorder: Recorder,
    /// Cancelled when the turn is stopped or over.
    pub ended: CancellationToken,
    pub terminals: Terminals,
    /// Commands that the user has just allowed, so that running one through us does not ask again.
    pub allowed_commands: Mutex<Vec<String>>,
    /// The first thing that confinement seems to have stopped.
    pub blocked: Mutex<Option<String>>,
}

impl Listener {
    pub fn new(agents: Arc<Agents>, spec: AgentSpec, plan: Plan) -> Arc<Self> {
        Arc::new(Self {
            agents,
            spec,
            plan,
            turn: Mutex::default(),
            options: Mutex::default(),
            account: watch::Sender::default(),
            heard: watch::Sender::default(),
            commands: watch::Sender::default(),
            observations: Mutex::default(),
        })
    }

    pub fn notification(&self, method: &str, mut parameters: Value) {
        match method {
            "session/update" => {
                let update = parameters.get_mut("update").map(Value::take).unwrap_or_default();
                self.observations.lock().update(&update);
                if update["sessionUpdate"] == "config_option_update" {
                    self.options.lock().absorb(&update);
                } else if update["sessionUpdate"] == "available_commands_update" {
                    self.commands.send_replace(updates::commands(&update));
                } else if let Some(turn) = &*self.turn.lock() {
                    if updates::record(turn, &self.plan.launch.folder, update).is_err() {
                        self.observations.lock().unreadable += 1;
                    }
                } else {
                    self.heard.send_replace(());
                }
            }
            "auth/status_update" => {
                let mut active =
                    parameters["accounts"].as_array().into_iter().flatten().filter(|it| it["active"] == true);
                let by_key =
                    active.any(|it| it["label"].as_str().is_some_and(|label| label.to_lowercase().contains("api key")));
                self.account.send_replace(Some(match parameters["state"].as_str() {
                    Some("unauthenticated") => Account::SignedOut,
                    _ if by_key => Account::ApiKey,
                    _ => Account::SignedIn,
                }));
            }
            _ => {}
        }
    }

    pub async fn request(self: Arc<Self>, method: String, parameters: Value) -> Result<Value, Error> {
        self.observations.lock().request(&method, &parameters);
        let turn = self.turn.lock().clone().filter(|turn| !turn.ended.is_cancelled());
        match (method.as_str(), turn) {
            ("session/request_permission", turn) => self.permission(turn.as_deref(), parameters).await,
            ("fs/read_text_file", _) => self.read_file(serde_json::from_value(parameters)?).await,
            ("fs/write_text_file", Some(turn)) => {
                turn.recorder.mention(parameters["path"].as_str().map(str::to_owned));
                self.write_file(serde_json::from_value(parameters)?).await
            }
            ("terminal/create", Some(turn)) => self.create_terminal(&turn, serde_json::from_value(parameters)?).await,
            (method, Some(turn)) if method.starts_with("terminal/") => turn.terminal_request(method, &parameters).await,
            (method, None) if method.starts_with("terminal/") || method == "fs/write_text_file" => {
                Err(refusal("The turn is over."))
            }
            _ => Err(Error::method_not_found()),
        }
    }
}

pub fn refusal(message: impl ToString) -> Error {
    Error::new(ErrorCode::INTERNAL_ERROR, message.to_string())
}
