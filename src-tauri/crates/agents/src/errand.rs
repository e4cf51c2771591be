//! Runs git on what an agent has been able to write. A repository's settings can run anything, so it is fenced in too.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    time::Duration,
};

use nudge_api::limits;
use nudge_system::files;

use crate::{
    Agents, Reach,
    catalog::AgentSpec,
    confinement::{Confinement, Policy},
    environment,
    process::{Launch, Process, Tail},
};

const PATIENCE: Duration = Duration::from_secs(300);

pub struct Errand<'a> {
    pub program: &'a str,
    pub arguments: Vec<OsString>,
    pub folder: &'a Path,
    pub writable: &'a [PathBuf],
    pub variables: &'a [(OsString, OsString)],
    /// It gets what "Allow push" gives a job.
    pub pushes: bool,
}

impl Agents {
    /// Gives what it printed, or its last words.
    pub async fn run_errand(&self, errand: Errand<'_>) -> Result<String, String> {
        let around = self.surroundings().await;
        let program =
            self.find_users_program(errand.program).await.ok_or(format!("{} is not installed.", errand.program))?.0;
        let mut variables = environment::for_agent(&around.variables, &AgentSpec::default());
        let temporary = files::create_temporary_folder().map_err(|error| error.to_string())?;
        let state: Vec<_> = errand.writable.iter().map(|folder| folder.display().to_string()).collect();
        let policy = Policy {
            reach: Reach::ReadOnly,
            allow_push: errand.pushes,
            for_guest: false,
            folder: errand.folder,
            temporary: &temporary,
            state: &state,
            program: &[],
            home: &self.home,
            variables: &around.variables,
        };
        let confinement = around.mechanism.clone().map(|mechanism| Confinement { mechanism, rules: policy.rules() });
        if confinement.is_some() {
            environment::withhold_session(&mut variables, errand.pushes);
        }
        variables.extend(errand.variables.iter().cloned().chain([("TMPDIR".into(), temporary.clone().into())]));
        let command = [program.into()].into_iter().chain(errand.arguments).collect();
        let launch =
            Launch { confinement, temporary: Some(temporary), ..Launch::new(command, variables, errand.folder) };

        let (process, pipes) = Process::start(&launch).map_err(|error| error.to_string())?;
        let output = Tail::new(8 * limits::MEBIBYTE);
        let run = async {
            output.clone().fill_from(pipes.output).await;
            process.exited().await
        };
        match tokio::time::timeout(PATIENCE, run).await {
            Ok(status) if status.success() => Ok(output.text().trim_end().to_owned()),
            Ok(_) => Err(process.last_words().text().trim().to_owned()),
            Err(_) => Err("It did not finish in five minutes.".into()),
        }
    }
}
