//! From a started process to a conversation that is ready for a prompt.

use std::{path::Path, sync::Arc, time::Duration};

use agent_client_protocol::{
    schema::ProtocolVersion,
    v1::schema::{
        HttpHeader, Implementation, InitializeRequest, LoadSessionRequest, McpServer, McpServerHttp, NewSessionRequest,
        ResumeSessionRequest,
    },
};
use nudge_api::{Problem, ProblemKind};
use serde_json::Value;
use tokio::time::timeout;

use super::{Connection, Failure, Listener, Options, Session, SessionSetup, launch, options::Setting};
use crate::{Agents, catalog::AgentSpec, problems, roster::Surroundings};

/// Real agents take seconds, and several times that while others start beside them.
const START_DEADLINE: Duration = Duration::from_secs(60);
const SIGN_IN_REPORT_DEADLINE: Duration = Duration::from_secs(10);

impl Session {
    pub(crate) async fn open(
        agents: Arc<Agents>,
        spec: AgentSpec,
        setup: &SessionSetup,
        around: &Surroundings,
    ) -> Result<Self, Problem> {
        let launch = launch::plan(&spec, setup, around)?;
        let listener = Listener::new(launch.confinement.is_some());
        let connection = Connection::open(&launch, listener.clone()).await.map_err(problems::ours)?;
        let mut session =
            Self { agents, spec, connection, listener, abilities: Value::Null, id: String::new(), resumed: false };
        let opened = timeout(START_DEADLINE, session.handshake(setup, &launch.folder)).await.unwrap_or_else(|_| {
            let version = session.version().map(|version| format!("(version {version}) ")).unwrap_or_default();
            Err(session.failed(&format!("{version}did not start within a minute")))
        });
        match opened {
            Ok(()) => Ok(session),
            Err(problem) => {
                session.close().await;
                Err(problem)
            }
        }
    }

    /// Some agents open a conversation while signed out, and say so a moment later.
    pub(crate) async fn check_sign_in(&self) -> Result<(), Problem> {
        let mut signed_in = self.listener.signed_in.subscribe();
        if self.abilities["agentCapabilities"]["auth"]["status"].is_object() {
            timeout(SIGN_IN_REPORT_DEADLINE, signed_in.wait_for(Option::is_some)).await.ok();
        }
        if *signed_in.borrow() == Some(false) { Err(problems::signed_out(&self.spec.name, "")) } else { Ok(()) }
    }

    async fn handshake(&mut self, setup: &SessionSetup, folder: &Path) -> Result<(), Problem> {
        let hello = InitializeRequest::new(ProtocolVersion::V1)
            .client_info(Implementation::new("nudge", env!("CARGO_PKG_VERSION")));
        self.abilities = self.connection.request(hello).await.map_err(|failure| self.explain(failure))?;
        if self.abilities["protocolVersion"] != 1 {
            return Err(self.failed("is of a version that this Nudge cannot talk to"));
        }

        let servers: Vec<_> = (setup.tools.iter())
            .map(|tools| {
                let authorization = HttpHeader::new("Authorization", format!("Bearer {}", tools.token));
                McpServer::Http(McpServerHttp::new("nudge", format!("{}/mcp", tools.url)).headers(vec![authorization]))
            })
            .collect();
        let mut opened = None;
        if let Some(id) = &setup.resume {
            opened = self.resume(id, folder, servers.clone()).await?.map(|answer| (id.clone(), answer));
            self.resumed = opened.is_some();
        }
        let (id, answer) = match opened {
            Some(opened) => opened,
            None => {
                let new = self.connection.request(NewSessionRequest::new(folder).mcp_servers(servers)).await;
                let answer = new.map_err(|failure| self.explain(failure))?;
                (
                    answer["sessionId"].as_str().ok_or_else(|| self.failed("did not open a conversation"))?.to_owned(),
                    answer,
                )
            }
        };
        self.id = id;
        self.listener.options.lock().absorb(&answer);
        // Also after a resume: some agents forget these.
        self.configure(setup).await
    }

    /// Gives nothing if the agent cannot resume, or no longer has the conversation.
    async fn resume(&self, id: &str, folder: &Path, servers: Vec<McpServer>) -> Result<Option<Value>, Problem> {
        let abilities = &self.abilities["agentCapabilities"];
        let answer = if abilities["sessionCapabilities"]["resume"].is_object() {
            self.connection.request(ResumeSessionRequest::new(id.to_owned(), folder).mcp_servers(servers)).await
        } else if abilities["loadSession"] == true {
            self.connection.request(LoadSessionRequest::new(id.to_owned(), folder).mcp_servers(servers)).await
        } else {
            return Ok(None);
        };
        let refused = matches!(answer, Err(Failure::Refused(_)));
        match answer.map_err(|failure| self.explain(failure)) {
            Err(problem) if refused && problem.kind == ProblemKind::AgentFailed => Ok(None),
            other => other.map(Some),
        }
    }

    async fn configure(&self, setup: &SessionSetup) -> Result<(), Problem> {
        let strongest = self.options().model.first_of(&self.spec.strongest).filter(|_| setup.strongest).cloned();
        if let Some(model) = setup.model.as_ref().or(strongest.as_ref().map(|choice| &choice.id)) {
            self.set("model", |options| &mut options.model, model).await?;
        }
        // Only now: the efforts on offer depend on the model.
        let efforts = self.options().effort;
        let high = efforts.find("high").filter(|_| setup.strongest).map(|choice| &choice.id);
        if let Some(effort) = setup.effort.as_ref().or(high).filter(|_| !efforts.choices.is_empty()) {
            self.set("effort", |options| &mut options.effort, effort).await?;
        }
        match if self.listener.confined { &self.spec.confined_mode } else { &self.spec.asking_mode } {
            Some(mode) => self.set("mode", |options| &mut options.mode, mode).await,
            None => Ok(()),
        }
    }

    async fn set(&self, what: &str, setting: fn(&mut Options) -> &mut Setting, wanted: &str) -> Result<(), Problem> {
        let before = setting(&mut self.listener.options.lock()).clone();
        if before.current.as_deref() == Some(wanted) {
            return Ok(());
        }
        let Some((choice, request)) = before.find(wanted).and_then(|it| Some((it, before.request(&self.id, &it.id)?)))
        else {
            let offered: Vec<_> = before.choices.iter().take(30).map(|choice| choice.id.as_str()).collect();
            let advice = if offered.is_empty() {
                "Leave it unset.".into()
            } else {
                format!("Choose one of: {}.", offered.join(", "))
            };
            let message = format!("{} has no {what} called \"{wanted}\". {advice}", self.spec.name);
            return Err(Problem::new(ProblemKind::AgentFailed, message));
        };
        let answer = self.connection.request(request).await.map_err(|failure| self.explain(failure))?;
        let options = &mut *self.listener.options.lock();
        setting(options).current = Some(choice.id.clone());
        options.absorb(&answer);
        Ok(())
    }
}
