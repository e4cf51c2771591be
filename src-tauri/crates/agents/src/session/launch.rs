//! Decides how an agent's process is started: program, variables and confinement.

use std::path::{Path, PathBuf};

use nudge_api::Problem;

use super::SessionSetup;
use crate::{
    catalog::AgentSpec,
    confinement::{self, Confinement},
    environment, problems,
    process::Launch,
    roster::Surroundings,
};

pub fn plan(spec: &AgentSpec, setup: &SessionSetup, around: &Surroundings) -> Result<Launch, Problem> {
    let program = around.find(spec).ok_or_else(|| problems::not_installed(&spec.name))?;
    let folder = existing_folder(setup.folder.as_deref())?;
    // From here on the folder is the keeper's to remove.
    let temporary = tempfile::Builder::new().prefix("nudge-").rand_bytes(8).tempdir().map_err(problems::ours)?.keep();
    #[cfg(unix)]
    std::fs::set_permissions(&temporary, std::os::unix::fs::PermissionsExt::from_mode(0o700))
        .map_err(problems::ours)?;

    let arguments = &spec.command[1..];
    let confinement = around.mechanism.clone().map(|mechanism| {
        let files = arguments.iter().map(PathBuf::from).chain([program.clone()]).chain(std::env::current_exe());
        let needed: Vec<_> = files.filter(|file| file.is_absolute()).flat_map(|file| folders_of(&file)).collect();
        let rules = confinement::rules(spec, setup.reach, folder, &temporary, &around.home, &needed, &around.variables);
        Confinement { mechanism, rules }
    });

    let mut variables = environment::for_agent(&around.variables, spec, confinement.is_some());
    for name in ["TMPDIR", "TMP", "TEMP"].into_iter().chain(spec.temporary_variable.as_deref()) {
        variables.insert(name.into(), temporary.clone().into());
    }
    variables.insert("PWD".into(), folder.into());
    if let Some(tools) = &setup.tools {
        // For `nudge-mcp call`, the way to the board for an agent that loads no tools.
        variables.insert("NUDGE_TURN_URL".into(), tools.url.clone().into());
        variables.insert("NUDGE_TURN_TOKEN".into(), tools.token.clone().into());
    }
    Ok(Launch {
        program: program.into(),
        arguments: arguments.iter().map(Into::into).collect(),
        variables: variables.into_iter().collect(),
        folder: folder.to_owned(),
        confinement,
        temporary: Some(temporary),
    })
}

pub fn existing_folder(folder: Option<&Path>) -> Result<&Path, Problem> {
    let folder = folder.ok_or_else(problems::no_folder)?;
    if folder.is_absolute() && folder.is_dir() { Ok(folder) } else { Err(problems::folder_missing(folder)) }
}

/// Where a file is, and where it really is if it is a link. A shared temporary folder is never opened up whole.
fn folders_of(file: &Path) -> Vec<PathBuf> {
    let places = [file.to_owned()].into_iter().chain(file.canonicalize());
    places.map(|file| file.parent().filter(|folder| *folder != Path::new("/tmp")).unwrap_or(&file).to_owned()).collect()
}
