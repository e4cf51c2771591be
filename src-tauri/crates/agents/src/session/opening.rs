//! From a started process to a conversation that is ready for a prompt.

use std::{sync::Arc, time::Duration};

use agent_client_protocol::{
    JsonRpcMessage,
    schema::ProtocolVersion,
    v1::schema::{
        AuthCapabilities, AuthenticateRequest, ClientCapabilities, FileSystemCapabilities, HttpHeader, Implementation,
        InitializeRequest, LoadSessionRequest, McpServer, McpServerHttp, NewSessionRequest, ResumeSessionRequest,
    },
};
use nudge_api::{Problem, ProblemKind};
use nudge_system::expand_tilde;
use serde_json::{Value, json};
use tokio::time::timeout;

use super::{Connection, Listener, Session, SessionSetup, keyring_proxy, launch::Plan, listener::Account};
use crate::{Agents, catalog::AgentSpec, problems, surroundings::Surroundings};

/// Real agents take seconds, and several times that while others start beside them.
const START_DEADLINE: Duration = Duration::from_secs(60);
const SIGN_IN_DEADLINE: Duration = Duration::from_secs(10);
/// Some agents replay a conversation after they have answered the request to load it.
const REPLAY_SILENCE: Duration = Duration::from_millis(250);

impl Session {
    /// Starts the agent and greets it, with no conversation yet.
    pub(crate) async fn start(
        agents: Arc<Agents>,
        spec: AgentSpec,
        mut plan: Plan,
        around: &Surroundings,
    ) -> Result<Self, Problem> {
        let keyring = if spec.uses_keyring { keyring_proxy::start(&mut plan.launch, around).await } else { None };
        let listener = Listener::new(agents, spec, plan);
        let connection = Connection::open(listener.clone()).await.map_err(problems::ours)?;
        let session = Self { connection, keyring, listener, abilities: Value::Null, id: String::new(), resumed: false };
        session.within_deadline(Self::greet).await
    }

    pub(crate) async fn begin(self, setup: &SessionSetup) -> Result<Self, Problem> {
        self.within_deadline(async |session| session.open_conversation(setup).await).await
    }

    /// Returns when the agent's own flow is over, which takes as long as the user does.
    pub(crate) async fn authenticate(&self, method: &str) -> Result<(), Problem> {
        self.request(AuthenticateRequest::new(method.to_owned())).await.map(drop)
    }

    /// Some agents open a conversation while signed out, and say so a moment later.
    pub(crate) async fn check_sign_in(&self) -> Result<(), Problem> {
        let mut account = self.listener.account.subscribe();
        if self.abilities["agentCapabilities"]["auth"]["status"].is_object() {
            timeout(SIGN_IN_DEADLINE, account.wait_for(Option::is_some)).await.ok();
        }
        if *account.borrow() == Some(Account::SignedOut) {
            Err(problems::signed_out(&self.spec().name, ""))
        } else {
            Ok(())
        }
    }

    pub(super) async fn request(&self, request: impl JsonRpcMessage) -> Result<Value, Problem> {
        self.connection.request(request).await.map_err(|failure| self.explain(failure))
    }

    async fn within_deadline(
        mut self,
        step: impl AsyncFnOnce(&mut Self) -> Result<(), Problem>,
    ) -> Result<Self, Problem> {
        let result = timeout(START_DEADLINE, step(&mut self)).await.unwrap_or_else(|_| {
            let version = self.version().map(|version| format!("(version {version}) ")).unwrap_or_default();
            Err(self.failed(&format!("{version}did not start within a minute")))
        });
        if let Err(problem) = result {
            self.close().await;
            return Err(problem);
        }
        Ok(self)
    }

    async fn greet(&mut self) -> Result<(), Problem> {
        let capabilities = ClientCapabilities::new()
            .fs(FileSystemCapabilities::new().read_text_file(true).write_text_file(true))
            .terminal(true)
            .auth(AuthCapabilities::new().terminal(true))
            // Agents that run commands themselves send the output only to a client that asks.
            .meta(json!({ "terminal_output": true }).as_object().cloned());
        let client = Implementation::new("nudge", env!("CARGO_PKG_VERSION"));
        let hello = InitializeRequest::new(ProtocolVersion::V1).client_capabilities(capabilities).client_info(client);
        self.abilities = self.request(hello).await?;
        if self.abilities["protocolVersion"] == 1 {
            Ok(())
        } else {
            Err(self.failed("is of a version that this Nudge cannot talk to"))
        }
    }

    async fn open_conversation(&mut self, setup: &SessionSetup) -> Result<(), Problem> {
        let mut opened = self.resume_or_create(setup).await;
        let saved_sign_in =
            self.spec().key_in_use().and_then(|key| key.method.as_ref()).or(self.spec().sign_in.quiet.as_ref());
        let offered = self.abilities["authMethods"].as_array().cloned().unwrap_or_default();
        let saved_sign_in = saved_sign_in.filter(|id| offered.iter().any(|method| method["id"] == **id));
        if let (Err(Problem { kind: ProblemKind::SignedOut, .. }), Some(method)) = (&opened, saved_sign_in)
            && let Ok(Ok(())) = timeout(SIGN_IN_DEADLINE, self.authenticate(method)).await
        {
            self.listener.observations.lock().authenticated_with = Some(method.clone());
            opened = self.resume_or_create(setup).await;
        }
        let answer;
        (self.id, answer, self.resumed) = opened?;
        self.listener.options.lock().absorb(&answer);
        if let Some(absent) = &self.spec().sign_in.absent
            && self.options().model.choices.iter().all(|model| model.id.starts_with(&absent.models_start_with))
            && !expand_tilde(&absent.file).exists()
        {
            return Err(problems::signed_out(&self.spec().name, ""));
        }
        // Also after a resume: some agents forget these.
        self.configure(setup).await
    }

    /// The conversation's id, the agent's answer, and whether it is the earlier conversation.
    async fn resume_or_create(&self, setup: &SessionSetup) -> Result<(String, Value, bool), Problem> {
        let server = setup.tools.iter().map(|tools| {
            let authorization = HttpHeader::new("Authorization", format!("Bearer {}", tools.token));
            McpServer::Http(McpServerHttp::new("nudge", format!("{}/mcp", tools.url)).headers(vec![authorization]))
        });
        let servers: Vec<_> = server.collect();
        if let Some(id) = &setup.resume {
            match self.resume(id, servers.clone()).await {
                Some(Ok(answer)) => return Ok((id.clone(), answer, true)),
                Some(Err(problem)) if problem.kind != ProblemKind::AgentFailed || !self.is_alive() => {
                    return Err(problem);
                }
                // It cannot resume, or no longer has the conversation.
                _ => {}
            }
        }
        let answer =
            self.request(NewSessionRequest::new(&self.listener.plan.launch.folder).mcp_servers(servers)).await?;
        let id = answer["sessionId"].as_str().ok_or_else(|| self.failed("did not open a conversation"))?;
        Ok((id.to_owned(), answer, false))
    }

    async fn resume(&self, id: &str, servers: Vec<McpServer>) -> Option<Result<Value, Problem>> {
        let (abilities, folder) = (&self.abilities["agentCapabilities"], &self.listener.plan.launch.folder);
        if abilities["sessionCapabilities"]["resume"].is_object() {
            return Some(self.request(ResumeSessionRequest::new(id.to_owned(), folder).mcp_servers(servers)).await);
        }
        if abilities["loadSession"] != true {
            return None;
        }
        let answer = self.request(LoadSessionRequest::new(id.to_owned(), folder).mcp_servers(servers)).await;
        let mut heard = self.listener.heard.subscribe();
        while timeout(REPLAY_SILENCE, heard.changed()).await.is_ok() {}
        Some(answer)
    }
}
