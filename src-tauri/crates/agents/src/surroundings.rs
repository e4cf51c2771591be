//! What this computer offers an agent: the user's variables, and a way to confine it.

use std::{ffi::OsString, path::Path};

use nudge_api::FolderAccess;
use nudge_system::{Config, Environment, Home, expand_tilde, user_environment};

use crate::{catalog::AgentSpec, confinement::Mechanism, environment};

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
    let real = dunce::canonicalize(folder).ok();
    // A saved path is compared as written. Following links in it would let a job redirect another folder's access.
    match config.folders.iter().find(|(path, _)| Some(expand_tilde(path)) == real) {
        Some((_, settings)) if settings.full_access => FolderAccess::Full,
        Some((_, settings)) if settings.allow_push => FolderAccess::Push,
        _ => FolderAccess::Standard,
    }
}
