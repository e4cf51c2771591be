//! The agents of this computer and how ready each is.

use std::{path::PathBuf, sync::Arc};

use nudge_api::{AgentStatus, Problem, ProblemKind, Readiness};
use nudge_system::{Config, Environment, Home, user_environment};
use tokio::sync::{Mutex, watch};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::{
    Reach, Session, SessionSetup,
    catalog::{self, AgentSpec},
    confinement::Mechanism,
    environment, problems,
};

pub struct Agents {
    home: Home,
    /// Asking the login shell takes a while, so it happens on first need and again when the user checks.
    surroundings: Mutex<Option<Arc<Surroundings>>>,
    statuses: watch::Sender<Vec<AgentStatus>>,
    checks: TaskTracker,
    closing: CancellationToken,
}

pub(crate) struct Surroundings {
    pub home: Home,
    pub variables: Environment,
    pub mechanism: Option<Mechanism>,
}

impl Surroundings {
    pub fn find(&self, spec: &AgentSpec) -> Option<PathBuf> {
        environment::find_program(spec.command.first()?, &self.variables)
    }
}

impl Agents {
    /// Starts nothing: an agent is first run when someone looks at it or needs it.
    pub fn new(home: Home, config: &Config) -> Arc<Self> {
        let statuses = watch::Sender::new(catalog::all(config).iter().map(unchecked).collect());
        Arc::new(Self {
            home,
            surroundings: Mutex::default(),
            statuses,
            checks: TaskTracker::new(),
            closing: CancellationToken::new(),
        })
    }

    pub fn statuses(&self) -> watch::Receiver<Vec<AgentStatus>> {
        self.statuses.subscribe()
    }

    /// The id and name of the agent that a person means.
    pub fn identify(&self, wanted: &str) -> Result<(String, String), Problem> {
        self.spec(wanted).map(|spec| (spec.id, spec.name))
    }

    /// Like `identify`; if none is named, the first agent that is ready.
    pub async fn choose(self: &Arc<Self>, wanted: Option<&str>) -> Result<(String, String), Problem> {
        if let Some(wanted) = wanted {
            return self.identify(wanted);
        }
        let around = self.surroundings().await;
        let installed: Vec<_> = self.specs()?.into_iter().filter(|spec| around.find(spec).is_some()).collect();
        let ready = |statuses: &[AgentStatus]| {
            installed.iter().find(|spec| statuses.iter().any(|it| it.id == spec.id && it.readiness == Readiness::Ready))
        };
        let mut statuses = self.statuses();
        if installed.len() > 1 && ready(&statuses.borrow()).is_none() {
            self.check_unchecked();
            statuses
                .wait_for(|statuses| ready(statuses).is_some() || statuses.iter().all(|it| !it.checking))
                .await
                .ok();
        }
        let chosen = ready(&statuses.borrow()).or(installed.first()).ok_or_else(problems::no_agent)?;
        Ok((chosen.id.clone(), chosen.name.clone()))
    }

    pub async fn open(self: &Arc<Self>, setup: &SessionSetup) -> Result<Session, Problem> {
        let spec = self.spec(&setup.agent)?;
        let id = spec.id.clone();
        let opened = Session::open(self.clone(), spec, setup, &*self.surroundings().await).await;
        opened.inspect_err(|problem| self.note_problem(&id, problem))
    }

    pub fn check_unchecked(self: &Arc<Self>) {
        self.check_where(|status| status.readiness == Readiness::Unknown);
    }

    /// Reads the settings and the user's PATH again, then checks one agent or all, side by side.
    pub async fn check_again(self: &Arc<Self>, agent: Option<&str>) -> Result<(), Problem> {
        let only = agent.map(|agent| self.spec(agent)).transpose()?;
        self.specs()?;
        *self.surroundings.lock().await = None;
        self.check_where(|status| only.as_ref().is_none_or(|spec| spec.id == status.id));
        Ok(())
    }

    pub async fn shut_down(&self) {
        self.closing.cancel();
        self.checks.close();
        self.checks.wait().await;
    }

    /// What a turn finds out about an agent counts as a check.
    pub(crate) fn note_problem(&self, id: &str, problem: &Problem) {
        if matches!(problem.kind, ProblemKind::AgentMissing | ProblemKind::SignedOut) {
            self.update(id, |status| set_problem(status, problem));
        }
    }

    fn check_where(self: &Arc<Self>, wanted: impl Fn(&AgentStatus) -> bool) {
        self.statuses.send_if_modified(|statuses| {
            let due = statuses.iter_mut().filter(|status| !status.checking && wanted(status));
            let started = due.map(|status| {
                status.checking = true;
                let (agents, id) = (self.clone(), status.id.clone());
                self.checks.spawn(self.closing.clone().run_until_cancelled_owned(agents.check(id)));
            });
            started.count() > 0
        });
    }

    /// "Ready" means that a conversation was really opened.
    async fn check(self: Arc<Self>, id: String) {
        let found = async {
            let folder = self.home.agents().join("empty");
            nudge_system::files::create_private_folder(&folder).map_err(problems::ours)?;
            let session = self.open(&SessionSetup::new(&id, Some(folder), Reach::ReadOnly)).await?;
            let found = session.check_sign_in().await.map(|()| (session.version(), session.options()));
            session.close().await;
            found
        };
        let found = found.await;
        self.update(&id, |status| {
            status.checking = false;
            match found {
                Ok((version, options)) => {
                    (status.readiness, status.advice, status.version) = (Readiness::Ready, None, version);
                    (status.models, status.efforts) = (options.model.choices, options.effort.choices);
                }
                Err(problem) => set_problem(status, &problem),
            }
        });
    }

    fn update(&self, id: &str, change: impl FnOnce(&mut AgentStatus)) {
        self.statuses
            .send_if_modified(|statuses| statuses.iter_mut().find(|status| status.id == id).map(change).is_some());
    }

    fn spec(&self, name: &str) -> Result<AgentSpec, Problem> {
        let specs = self.specs()?;
        let unknown = || problems::unknown_agent(name, &specs.iter().map(|spec| spec.id.as_str()).collect::<Vec<_>>());
        let by_id = specs.iter().find(|spec| spec.id == name);
        by_id.or_else(|| specs.iter().find(|spec| spec.answers_to(name))).cloned().ok_or_else(unknown)
    }

    /// Read afresh each time, so that an agent added to the settings needs no restart.
    fn specs(&self) -> Result<Vec<AgentSpec>, Problem> {
        let specs = catalog::all(&Config::load(&self.home).map_err(problems::ours)?);
        self.statuses.send_if_modified(|statuses| {
            let known = |spec: &AgentSpec| statuses.iter().find(|it| it.id == spec.id && it.name == spec.name).cloned();
            let listed: Vec<_> = specs.iter().map(|spec| known(spec).unwrap_or_else(|| unchecked(spec))).collect();
            std::mem::replace(statuses, listed) != *statuses
        });
        Ok(specs)
    }

    async fn surroundings(&self) -> Arc<Surroundings> {
        let mut known = self.surroundings.lock().await;
        if let Some(known) = &*known {
            return known.clone();
        }
        let variables = user_environment().await;
        let mechanism = Mechanism::detect(&variables).await;
        known.insert(Arc::new(Surroundings { home: self.home.clone(), variables, mechanism })).clone()
    }
}

fn unchecked(spec: &AgentSpec) -> AgentStatus {
    AgentStatus {
        id: spec.id.clone(),
        name: spec.name.clone(),
        readiness: Readiness::Unknown,
        checking: false,
        advice: None,
        version: None,
        models: Vec::new(),
        efforts: Vec::new(),
    }
}

fn set_problem(status: &mut AgentStatus, problem: &Problem) {
    status.advice = Some(problem.message.clone());
    status.readiness = match problem.kind {
        ProblemKind::AgentMissing => Readiness::NotInstalled,
        ProblemKind::SignedOut => Readiness::SignedOut,
        ProblemKind::FolderMissing | ProblemKind::AgentFailed => Readiness::Broken,
    };
}
