//! Decides how an agent's process is started: program, variables and confinement.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use nudge_api::{FolderAccess, Problem};
use nudge_system::{Environment, Home, expand_tilde, files};

use super::{SessionSetup, isolation};
use crate::{
    Reach,
    catalog::AgentSpec,
    confinement::{Confinement, Policy, Rules},
    environment, problems,
    process::Launch,
    surroundings::Surroundings,
};

/// What holds an agent back.
#[derive(Clone, Copy, PartialEq)]
pub enum Restraint {
    /// The system does, so the agent need not ask.
    Confined,
    /// The agent asks, and Nudge or the user answers.
    Asking,
    /// Nothing, by the owner's choice.
    None,
}

#[derive(Clone, Copy)]
pub enum Purpose {
    /// With the owner's setting for its folder.
    Conversation(FolderAccess),
    SignIn,
}

pub struct Plan {
    pub launch: Launch,
    pub restraint: Restraint,
    pub reach: Reach,
    pub rules: Rules,
    pub real_folder: PathBuf,
}

/// The plan's temporary folder is the keeper's to remove.
pub fn plan(
    spec: &AgentSpec,
    setup: &SessionSetup,
    around: &Surroundings,
    purpose: Purpose,
    key: Option<&str>,
) -> Result<Plan, Problem> {
    let program = around.find(spec).ok_or_else(|| problems::not_installed(&spec.name))?;
    let folder = existing_folder(setup.folder.as_deref())?;
    let real_folder = setup.real_folder().cloned().unwrap_or_default();
    if setup.reach == Reach::Workspace {
        check_may_be_changed(&real_folder, &around.home)?;
    }
    let access = match purpose {
        Purpose::SignIn => FolderAccess::Full,
        Purpose::Conversation(access) if setup.reach == Reach::Workspace && !setup.for_guest => access,
        Purpose::Conversation(_) => FolderAccess::Standard,
    };
    let restraint = match (access, &around.mechanism) {
        (FolderAccess::Full, _) => Restraint::None,
        (_, Some(_)) => Restraint::Confined,
        (_, None) if spec.asking.is_some() || spec.trusted => Restraint::Asking,
        (_, None) => return Err(problems::needs_trust(&spec.name)),
    };

    let mut variables = environment::for_agent(&around.variables, spec);
    let mut state = spec.writable.clone();
    if restraint == Restraint::Confined {
        environment::withhold_session(&mut variables, access == FolderAccess::Push);
    } else if let (Restraint::Asking, Some(asking)) = (restraint, &spec.asking) {
        variables.extend(asking.environment.iter().map(|(name, value)| (name.into(), value.into())));
    }
    if let Some(key) = key {
        state.extend(hand_over_key(spec, key, around, &mut variables).map_err(problems::ours)?);
    }
    if let Some(job) = &setup.job {
        if let Some(how) = &spec.isolation {
            let own = isolation::prepare(how, &job.name, &around.home, &mut variables).map_err(problems::plain)?;
            state.extend(own.map(|folder| folder.display().to_string()));
        }
        state.extend(job.writable.iter().map(|folder| folder.display().to_string()));
        variables.extend(job.variables.clone());
    }
    let temporary = files::create_temporary_folder().map_err(problems::ours)?;
    for name in ["TMPDIR", "TMP", "TEMP"].into_iter().chain(spec.temporary_variable.as_deref()) {
        variables.insert(name.into(), temporary.clone().into());
    }
    variables.insert("PWD".into(), folder.into());
    if let Some(tools) = &setup.tools {
        // For `nudge-mcp call`, the way to the board for an agent that loads no tools.
        variables.insert("NUDGE_TURN_URL".into(), tools.url.clone().into());
        variables.insert("NUDGE_TURN_TOKEN".into(), tools.token.clone().into());
    }

    let command: Vec<OsString> = program.into_iter().chain(spec.arguments().iter().map(Into::into)).collect();
    let own_files = command.iter().map(PathBuf::from).chain(std::env::current_exe()).filter(|file| file.is_absolute());
    let policy = Policy {
        reach: setup.reach,
        allow_push: access == FolderAccess::Push,
        for_guest: setup.for_guest,
        folder,
        temporary: &temporary,
        state: &state,
        program: &own_files.flat_map(|file| folders_of(&file)).collect::<Vec<_>>(),
        home: &around.home,
        variables: &around.variables,
    };
    let rules = policy.rules();
    let mechanism = around.mechanism.clone().filter(|_| restraint == Restraint::Confined);
    let launch = Launch {
        confinement: mechanism.map(|mechanism| Confinement { mechanism, rules: rules.clone() }),
        temporary: Some(temporary),
        ..Launch::new(command, variables, folder)
    };
    Ok(Plan { launch, restraint, reach: setup.reach, rules, real_folder })
}

pub fn existing_folder(folder: Option<&Path>) -> Result<&Path, Problem> {
    let folder = folder.ok_or_else(problems::no_folder)?;
    if folder.is_absolute() && folder.is_dir() { Ok(folder) } else { Err(problems::folder_missing(folder)) }
}

/// The home folder holds start-up files that run unconfined, and Nudge's folder holds its settings.
pub fn check_may_be_changed(folder: &Path, home: &Home) -> Result<(), Problem> {
    let real = |path: &Path| dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = real(folder);
    if real(&expand_tilde("~")).starts_with(&folder) || folder.starts_with(real(home.root())) {
        return Err(problems::folder_too_wide(&folder));
    }
    Ok(())
}

/// Returns the separate state folder that goes with the key, if the agent needs one.
fn hand_over_key(
    spec: &AgentSpec,
    key: &str,
    around: &Surroundings,
    variables: &mut Environment,
) -> std::io::Result<Option<String>> {
    let Some(how) = &spec.key else { return Ok(None) };
    variables.retain(|name, _| !spec.keeps.iter().any(|kept| name == kept.as_str()));
    variables.insert(how.variable.clone().into(), key.into());
    let Some(variable) = &how.home_variable else { return Ok(None) };
    let state = around.home.agent_home(&format!("{}-with-key", spec.id));
    files::create_private_folder(&state)?;
    for (name, content) in &how.files {
        // The agent can write here, so a link that it left must not be followed.
        std::fs::remove_file(state.join(name)).ok();
        std::io::Write::write_all(
            &mut files::private_options().create_new(true).open(state.join(name))?,
            content.as_bytes(),
        )?;
    }
    variables.insert(variable.into(), state.clone().into());
    Ok(Some(state.display().to_string()))
}

/// Where a program is, and where it really is if it is a link. A shared temporary folder is never opened up whole.
fn folders_of(file: &Path) -> Vec<PathBuf> {
    let around = |file: PathBuf| {
        let packages = file.ancestors().filter(|folder| folder.ends_with("node_modules")).last();
        packages.or(file.parent()).filter(|folder| *folder != Path::new("/tmp")).unwrap_or(&file).to_owned()
    };
    [file.to_owned()].into_iter().chain(file.canonicalize()).map(around).collect()
}
