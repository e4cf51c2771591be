//! Installs agents in Nudge's own folder. Each version gets a new folder, and counts only once it has started.

mod download;
mod npm;
mod record;
mod registry;

use std::{fs, path::Path, sync::Arc};

use nudge_api::{AgentStatus, Error, InstallProgress, ProblemKind, Readiness, RegistryAgent, Result};
use nudge_system::files;

use crate::{
    Agents,
    catalog::{self, AgentSpec},
};
pub use npm::pinned_version;
pub use record::{Installed, installed};

enum Source {
    Pinned(Box<AgentSpec>),
    Registry(Box<registry::Entry>),
}

/// One install under way.
struct Installer<'a> {
    agents: &'a Arc<Agents>,
    id: &'a str,
}

impl Agents {
    pub async fn registry_agents(&self) -> Result<Vec<RegistryAgent>> {
        let entries = registry::fetch(&self.config()?).await?;
        Ok(entries.into_iter().map(|entry| entry.about).collect())
    }

    /// Returns once the install has begun.
    pub async fn install(self: &Arc<Self>, agent: &str) -> Result<()> {
        let (id, name, source) = match self.spec(agent) {
            Ok(spec) if pinned_version(&spec).is_some() => {
                (spec.id.clone(), spec.name.clone(), Source::Pinned(spec.into()))
            }
            Ok(spec) if spec.own_program || spec.installed.is_none() => {
                let advice = spec.website.map(|website| format!(" Get it from {website}.")).unwrap_or_default();
                return Err(Error::invalid(format!("Nudge cannot install {} on this computer.{advice}", spec.name)));
            }
            _ => {
                let entry = registry::fetch(&self.config()?).await?.into_iter().find(|entry| entry.about.id == agent);
                let entry = entry
                    .ok_or_else(|| Error::not_found("No such agent can be installed. Choose one from the list."))?;
                (entry.about.id.clone(), entry.about.name.clone(), Source::Registry(entry.into()))
            }
        };
        let cancel = self.closing.child_token();
        match self.installs.lock().entry(id.clone()) {
            std::collections::hash_map::Entry::Vacant(free) => free.insert(cancel.clone()),
            _ => return Ok(()),
        };
        self.statuses.send_modify(|statuses| {
            if statuses.iter().all(|status| status.id != id) {
                statuses.push(AgentStatus {
                    id: id.clone(),
                    name,
                    readiness: Readiness::NotInstalled,
                    ..AgentStatus::default()
                });
            }
            for status in statuses.iter_mut().filter(|status| status.id == id) {
                (status.installing, status.install_error) = (Some(progress("Getting ready", 0, None)), None);
            }
        });

        let agents = self.clone();
        self.tasks.spawn(async move {
            let result = cancel.run_until_cancelled(Installer { agents: &agents, id: &id }.run(source)).await;
            let (home, leftovers_of) = (agents.home.clone(), id.clone());
            tokio::task::spawn_blocking(move || record::remove_leftovers(&home, &leftovers_of)).await.ok();
            if let Some(Ok(())) = result {
                agents.check_again(Some(&id)).await.ok();
            }
            agents.installs.lock().remove(&id);
            agents.update(&id, |status| {
                (status.installing, status.install_error) =
                    (None, result.and_then(Result::err).map(|error| error.message));
            });
            agents.specs().ok();
        });
        Ok(())
    }

    /// Also dismisses the error of one that failed.
    pub fn cancel_install(&self, agent: &str) {
        let id = self.spec(agent).map_or_else(|_| agent.to_owned(), |spec| spec.id);
        self.installs.lock().get(&id).inspect(|install| install.cancel());
        self.update(&id, |status| status.install_error = None);
        self.specs().ok();
    }
}

impl Installer<'_> {
    async fn run(&self, source: Source) -> Result<()> {
        let home = &self.agents.home;
        let folder = record::new_folder(home, self.id)?;
        let (installed, spec) = match source {
            Source::Pinned(spec) => {
                let installed = self.pinned(&spec, &folder).await?;
                (installed.clone(), AgentSpec { installed: Some(installed), own_program: false, ..*spec })
            }
            Source::Registry(entry) => {
                let installed = self.registered(&entry, &folder).await?;
                (installed.clone(), AgentSpec::from_registry(installed, home))
            }
        };
        self.report("Checking that it starts", 0, None);
        match self.agents.try_out(&AgentSpec { trusted: true, uses_key: false, ..spec }).await {
            Err(problem) if !matches!(problem.kind, ProblemKind::SignedOut | ProblemKind::OutOfUsage) => {
                Err(Error::unavailable(format!(
                    "The new version did not start, so nothing was changed.\n{}",
                    problem.message
                )))
            }
            _ => record::activate(home, &installed, &folder),
        }
    }

    async fn registered(&self, entry: &registry::Entry, folder: &Path) -> Result<Installed> {
        let RegistryAgent { id, name, version, .. } = &entry.about;
        let program = match &entry.source {
            registry::Distribution::Package(package) => self.package(name, package, folder).await?,
            registry::Distribution::Archive { url, sha256, command } => {
                let program = download::inside(folder, command)?;
                self.download(name, url, sha256.as_deref(), folder, &program).await?;
                // A link in the archive must not make us start, or change the mode of, something outside it.
                if !program
                    .canonicalize()
                    .is_ok_and(|real| folder.canonicalize().is_ok_and(|folder| real.starts_with(folder)))
                {
                    return Err(Error::unavailable(format!(
                        "The download does not hold {command}. Tell the agent's makers."
                    )));
                }
                make_executable(&program)?;
                vec![program]
            }
        };
        let installed = Installed::new(&self.agents.home, id, name, version, &program);
        Ok(Installed { arguments: entry.arguments.clone(), environment: entry.environment.clone(), ..installed })
    }

    fn report(&self, step: &str, done: u64, total: Option<u64>) {
        self.agents.update(self.id, |status| status.installing = Some(progress(step, done, total)));
    }
}

fn progress(step: &str, done: u64, total: Option<u64>) -> InstallProgress {
    InstallProgress { step: step.into(), done: done.cast_signed(), total: total.map(u64::cast_signed) }
}

/// As the registry and our pins name it, such as `darwin-aarch64`.
fn platform() -> String {
    format!("{}-{}", std::env::consts::OS.replace("macos", "darwin"), std::env::consts::ARCH)
}

fn is_built_in(id: &str) -> bool {
    catalog::built_in().iter().any(|spec| spec.answers_to(id))
}

fn make_executable(program: &Path) -> std::io::Result<()> {
    #[cfg_attr(windows, expect(unused_mut))]
    let mut permissions = fs::metadata(program).map_err(files::naming(program))?.permissions();
    #[cfg(unix)]
    std::os::unix::fs::PermissionsExt::set_mode(&mut permissions, 0o700);
    fs::set_permissions(program, permissions)
}
