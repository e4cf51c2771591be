//! The agents of this computer: which there are, and starting one.

use std::{collections::HashMap, sync::Arc};

use nudge_api::{AgentStatus, Problem, Readiness};
use nudge_system::{Config, Home, Keychain};
use parking_lot::Mutex;
use tokio::sync::watch;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::{
    Approvals, Session, SessionSetup,
    catalog::{self, AgentSpec},
    folder_access, problems, readiness, session, sign_in,
    surroundings::Surroundings,
};

pub struct Agents {
    pub approvals: Approvals,
    pub keychain: Keychain,
    pub(crate) home: Home,
    /// Asking the login shell takes a while, so it happens on first need and again when the user checks.
    pub(crate) surroundings: tokio::sync::Mutex<Option<Arc<Surroundings>>>,
    pub(crate) statuses: watch::Sender<Vec<AgentStatus>>,
    /// The latest check of each agent; an earlier one that is still running no longer counts.
    pub(crate) checks: Mutex<HashMap<String, CancellationToken>>,
    pub(crate) installs: Mutex<HashMap<String, CancellationToken>>,
    pub(crate) sign_ins: Mutex<HashMap<String, sign_in::Handle>>,
    pub(crate) tasks: TaskTracker,
    pub(crate) closing: CancellationToken,
}

impl Agents {
    /// Starts nothing: an agent is first run when someone looks at it or needs it.
    pub fn new(home: Home) -> Result<Arc<Self>, Problem> {
        let agents = Self {
            approvals: Approvals::default(),
            keychain: Keychain::of(&home),
            home,
            surroundings: Default::default(),
            statuses: Default::default(),
            checks: Default::default(),
            installs: Default::default(),
            sign_ins: Default::default(),
            tasks: TaskTracker::new(),
            closing: CancellationToken::new(),
        };
        agents.specs()?;
        Ok(Arc::new(agents))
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
        let opened = async { self.start(&spec, setup).await?.begin(setup).await }.await;
        opened.inspect_err(|problem| self.note_turn(&spec.id, Some(problem)))
    }

    /// Returns once every check, install and sign-in has ended.
    pub async fn shut_down(&self) {
        self.closing.cancel();
        self.tasks.close();
        self.tasks.wait().await;
    }

    pub(crate) async fn start(self: &Arc<Self>, spec: &AgentSpec, setup: &SessionSetup) -> Result<Session, Problem> {
        let around = self.surroundings().await;
        let key = self.api_key(spec).await?;
        let config = self.config()?;
        let access = setup.real_folder().map(|folder| folder_access(&config, folder)).unwrap_or_default();
        let plan = session::plan(spec, setup, &around, session::Purpose::Conversation(access), key.as_deref())?;
        let session = Session::start(self.clone(), spec.clone(), plan, &around).await?;
        self.update(&spec.id, |status| {
            status.version = session.version();
            status.sign_in_methods =
                sign_in::methods(spec, session.abilities()).into_iter().map(|it| it.choice).collect();
        });
        Ok(session)
    }

    pub(crate) fn update(&self, id: &str, change: impl FnOnce(&mut AgentStatus)) {
        self.statuses.send_if_modified(|statuses| {
            let Some(status) = statuses.iter_mut().find(|status| status.id == id) else { return false };
            let before = status.clone();
            change(status);
            *status != before
        });
    }

    pub(crate) fn spec(&self, name: &str) -> Result<AgentSpec, Problem> {
        let specs = self.specs()?;
        let unknown = || problems::unknown_agent(name, &specs.iter().map(|spec| spec.id.as_str()).collect::<Vec<_>>());
        let by_id = specs.iter().find(|spec| spec.id == name);
        by_id.or_else(|| specs.iter().find(|spec| spec.answers_to(name))).cloned().ok_or_else(unknown)
    }

    /// Read afresh each time, so that an agent added to the settings needs no restart.
    pub(crate) fn specs(&self) -> Result<Vec<AgentSpec>, Problem> {
        let specs = catalog::all(&self.config()?, &self.home);
        self.statuses.send_if_modified(|statuses| {
            let known = |spec: &AgentSpec| statuses.iter().find(|it| it.id == spec.id).cloned().unwrap_or_default();
            let mut listed: Vec<_> = specs.iter().map(|spec| readiness::describe(spec, known(spec))).collect();
            // An agent from the registry has a status from the start of its install, and a spec only after it.
            let arriving = statuses.iter().filter(|it| it.installing.is_some() || it.install_error.is_some());
            listed.extend(arriving.filter(|it| specs.iter().all(|spec| spec.id != it.id)).cloned());
            std::mem::replace(statuses, listed) != *statuses
        });
        Ok(specs)
    }

    pub(crate) fn config(&self) -> Result<Config, Problem> {
        Config::load(&self.home).map_err(problems::plain)
    }

    pub(crate) async fn surroundings(&self) -> Arc<Surroundings> {
        let mut known = self.surroundings.lock().await;
        match &*known {
            Some(known) => known.clone(),
            None => known.insert(Arc::new(Surroundings::explore(&self.home).await)).clone(),
        }
    }
}
