//! How ready each agent is. "Ready" means that a conversation was really opened.

use std::sync::Arc;

use nudge_api::{AgentStatus, Check, InstallOffer, Problem, ProblemKind, Readiness, Time};

use crate::{
    Agents, Reach, SessionSetup, catalog::AgentSpec, confinement::Mechanism, install, problems, session::Options,
};

impl Agents {
    pub fn check_unchecked(self: &Arc<Self>) {
        self.check_where(|status| status.readiness == Readiness::Unknown && !status.checking);
    }

    /// Reads the settings and the user's PATH again, then checks one agent or all, side by side.
    pub async fn check_again(self: &Arc<Self>, agent: Option<&str>) -> Result<(), Problem> {
        let only = agent.map(|agent| self.spec(agent)).transpose()?;
        self.specs()?;
        *self.surroundings.lock().await = None;
        self.keychain.forget_refusals().await;
        self.check_where(|status| only.as_ref().is_none_or(|spec| spec.id == status.id));
        Ok(())
    }

    /// Like `check_again`, and waits for the results.
    pub async fn checked(self: &Arc<Self>, agent: Option<&str>) -> Result<Vec<AgentStatus>, Problem> {
        self.check_again(agent).await?;
        let wanted = |status: &&AgentStatus| agent.is_none_or(|id| status.id == id);
        let mut statuses = self.statuses();
        statuses.wait_for(|statuses| statuses.iter().filter(wanted).all(|status| !status.checking)).await.ok();
        Ok(statuses.borrow().iter().filter(wanted).cloned().collect())
    }

    /// Absent until an agent has been looked for.
    pub fn is_confined(&self) -> Option<bool> {
        Some(self.surroundings.try_lock().ok()?.as_ref()?.mechanism.is_some())
    }

    pub async fn check_confinement(&self) -> Check {
        Mechanism::check(self.surroundings().await.mechanism.as_ref())
    }

    /// What a turn finds out about an agent counts as a check.
    pub(crate) fn note_turn(self: &Arc<Self>, id: &str, problem: Option<&Problem>) {
        self.update(id, |status| match problem {
            Some(problem) if readiness_of(problem) != Readiness::Broken => set_problem(status, problem),
            None if matches!(status.readiness, Readiness::OutOfUsage | Readiness::SignedOut) => set_ready(status),
            _ => {}
        });
        if let Some(resets_at) = problem.and_then(|problem| problem.resets_at) {
            let (agents, id) = (self.clone(), id.to_owned());
            self.tasks.spawn(self.closing.clone().run_until_cancelled_owned(async move {
                tokio::time::sleep(resets_at.remaining()).await;
                agents.update(&id, |status| {
                    if status.resets_at == Some(resets_at) {
                        set_ready(status)
                    }
                });
            }));
        }
    }

    /// Opens a conversation in an empty folder and closes it again.
    pub(crate) async fn try_out(self: &Arc<Self>, spec: &AgentSpec) -> Result<Options, Problem> {
        let setup = self.trial_setup(spec)?;
        let session = self.start(spec, &setup).await?.begin(&setup).await?;
        let found = session.check_sign_in().await.map(|()| session.options());
        session.close().await;
        found
    }

    pub(crate) fn trial_setup(&self, spec: &AgentSpec) -> Result<SessionSetup, Problem> {
        let folder = self.home.agent_home("empty");
        nudge_system::files::create_private_folder(&folder).map_err(problems::ours)?;
        Ok(SessionSetup::new(&spec.id, Some(folder), Reach::ReadOnly))
    }

    fn check_where(self: &Arc<Self>, wanted: impl Fn(&AgentStatus) -> bool) {
        self.statuses.send_if_modified(|statuses| {
            let started = statuses.iter_mut().filter(|status| wanted(status)).map(|status| {
                status.checking = true;
                let current = self.closing.child_token();
                if let Some(earlier) = self.checks.lock().insert(status.id.clone(), current.clone()) {
                    earlier.cancel();
                }
                self.tasks.spawn(current.run_until_cancelled_owned(self.clone().check(status.id.clone())));
            });
            started.count() > 0
        });
    }

    async fn check(self: Arc<Self>, id: String) {
        let found = async { self.try_out(&self.spec(&id)?).await }.await;
        self.update(&id, |status| {
            status.checking = false;
            match found {
                Ok(options) => {
                    (status.models, status.efforts) = (options.model.choices, options.effort.choices);
                    // Only a turn can show that a limit has lifted before its time.
                    if status.resets_at.is_none_or(|resets_at| resets_at <= Time::now()) {
                        set_ready(status);
                    }
                }
                Err(problem) => set_problem(status, &problem),
            }
        });
        self.specs().ok();
    }
}

/// Brings the parts of a status up to date that follow from the catalog and the settings.
pub fn describe(spec: &AgentSpec, known: AgentStatus) -> AgentStatus {
    let pinned = install::pinned_version(spec).filter(|_| !spec.own_program);
    let offer = match (&spec.installed, pinned) {
        (_, None) => None,
        (Some(installed), Some(pinned)) => {
            (installed.version != pinned || known.readiness == Readiness::Broken).then_some(InstallOffer::Update)
        }
        (None, Some(_)) => {
            matches!(known.readiness, Readiness::NotInstalled | Readiness::Broken).then_some(InstallOffer::Install)
        }
    };
    AgentStatus {
        id: spec.id.clone(),
        name: spec.name.clone(),
        offer,
        website: spec.website.clone(),
        takes_api_key: spec.key.is_some(),
        uses_api_key: spec.uses_key,
        trusted: spec.trusted,
        unverified: spec.unverified,
        ..known
    }
}

fn set_ready(status: &mut AgentStatus) {
    (status.readiness, status.advice, status.resets_at) = (Readiness::Ready, None, None);
}

fn set_problem(status: &mut AgentStatus, problem: &Problem) {
    (status.readiness, status.advice, status.resets_at) =
        (readiness_of(problem), Some(problem.message.clone()), problem.resets_at);
}

fn readiness_of(problem: &Problem) -> Readiness {
    match problem.kind {
        ProblemKind::AgentMissing => Readiness::NotInstalled,
        ProblemKind::SignedOut => Readiness::SignedOut,
        ProblemKind::OutOfUsage => Readiness::OutOfUsage,
        ProblemKind::NeedsTrust => Readiness::NeedsTrust,
        _ => Readiness::Broken,
    }
}
