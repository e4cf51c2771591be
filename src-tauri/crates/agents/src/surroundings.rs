//! What this computer offers an agent: the user's variables, and a way to confine it.

use std::{
    env,
    ffi::{OsStr, OsString},
    path::{Path, PathBuf},
    process::Stdio,
};

use nudge_api::FolderAccess;
use nudge_system::{Config, Environment, Home, user_environment};

use tokio::process::Command;

use crate::{Agents, catalog::AgentSpec, confinement::Mechanism, environment};

pub struct Surroundings {
    pub home: Home,
    pub variables: Environment,
    pub mechanism: Option<Mechanism>,
}

impl Surroundings {
    pub async fn explore(home: &Home) -> Self {
        let (variables, mechanism) = tokio::join!(user_environment(), Mechanism::detect());
        Self { home: home.clone(), variables, mechanism }
    }

    /// What starts the agent, without its arguments: the user's choice, else our install, else the one on the PATH.
    pub fn find(&self, spec: &AgentSpec) -> Option<Vec<OsString>> {
        match spec.installed.as_ref().filter(|_| !spec.own_program) {
            Some(installed) => Some(installed.program(&self.home)),
            None => Some(vec![environment::find_program(spec.command.first()?, &self.variables)?.into()]),
        }
    }
}

/// The owner's setting for exactly this folder.
pub fn folder_access(config: &Config, folder: &Path) -> FolderAccess {
    match config.settings_of(folder) {
        settings if settings.full_access => FolderAccess::Full,
        settings if settings.allow_push => FolderAccess::Push,
        _ => FolderAccess::Standard,
    }
}

impl Agents {
    /// One of the user's own programs, such as gh, with their variables. It runs unconfined, so it is not looked for
    /// in folders that an agent can write.
    pub async fn users_program(&self, name: &str) -> Option<Command> {
        let (program, path) = self.find_users_program(name).await?;
        let mut command = Command::new(program);
        command
            .env_clear()
            .envs(&self.surroundings().await.variables)
            .env("PATH", path)
            .current_dir(self.home.private());
        command.stdin(Stdio::null()).kill_on_drop(true);
        Some(command)
    }

    /// Also the PATH that it was found on.
    pub(crate) async fn find_users_program(&self, name: &str) -> Option<(PathBuf, OsString)> {
        let variables = &self.surroundings().await.variables;
        let state = self.specs().ok()?.into_iter().flat_map(|spec| spec.writable);
        let state: Vec<_> = state.filter_map(|path| environment::expand(&path, variables)).collect();
        let is_safe = |folder: &PathBuf| folder.is_absolute() && !state.iter().any(|state| folder.starts_with(state));
        let path = env::join_paths(env::split_paths(variables.get(OsStr::new("PATH"))?).filter(is_safe)).ok()?;
        Some((which::which_in(name, Some(&path), "/").ok()?, path))
    }
}
