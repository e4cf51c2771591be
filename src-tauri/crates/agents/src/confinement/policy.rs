//! Which paths an agent may write, and which it may not even read.

use std::{
    env,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};

use nudge_system::{Environment, Home, expand_tilde, files};

use super::{Access, Rules, places};
use crate::environment::expand;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Writes only its own state and a temporary folder.
    ReadOnly,
    /// Also writes the folder it works in, and package caches.
    Workspace,
}

pub struct Policy<'a> {
    pub reach: Reach,
    pub allow_push: bool,
    /// The turn was asked for by someone other than the computer's owner.
    pub for_guest: bool,
    pub folder: &'a Path,
    pub temporary: &'a Path,
    /// The agent's own state, as the catalog writes it.
    pub state: &'a [String],
    /// The folders of the agent's own program.
    pub program: &'a [PathBuf],
    pub home: &'a Home,
    pub variables: &'a Environment,
}

impl Policy<'_> {
    pub fn rules(&self) -> Rules {
        let mut variables = self.variables.clone();
        if let Some(cargo) = Some(expand_tilde("~/.cargo")).filter(|cargo| cargo.is_dir()) {
            variables.entry("CARGO_HOME".into()).or_insert(cargo.into());
        }
        let locate = |paths: &[&str]| -> Vec<PathBuf> {
            let one = |path: &&str| {
                let located = expand(path, &variables)?;
                // A rule needs something to hold on to. If this fails, the path is left out below.
                if path.ends_with('/') {
                    files::create_private_folder(&located).ok();
                }
                Some(located)
            };
            paths.iter().filter_map(one).collect()
        };
        let mut paths: Vec<(PathBuf, Access)> = Vec::new();
        let mut add = |access, more: Vec<PathBuf>| {
            paths.extend(more.iter().filter_map(|path| dunce::canonicalize(path).ok()).map(|path| (path, access)));
        };

        let mut secrets = locate(places::SECRETS);
        secrets.extend([self.home.root().to_owned(), self.home.private(), self.home.logs()]);
        add(Access::Hidden, secrets.clone());
        // An agent may have replaced one of these with a link, to have its target opened up.
        secrets.extend(locate(&[places::GIT_CREDENTIALS, places::SIGNING].concat()));
        let secrets: Vec<_> = secrets.iter().filter_map(|path| dunce::canonicalize(path).ok()).collect();
        let harmless = |path: &PathBuf| {
            dunce::canonicalize(path).is_ok_and(|real| {
                !secrets.iter().any(|secret| real.starts_with(secret))
                    && (!self.for_guest || real.file_name() == path.file_name())
            })
        };
        if self.for_guest {
            add(Access::Hidden, locate(&["~"]));
            add(Access::Read, locate(places::TOOLCHAINS));
        } else {
            add(Access::Read, locate(&["~"]));
        }
        add(Access::Read, vec![self.folder.to_owned(), self.home.installs()]);
        let on_path = variables.get(OsStr::new("PATH")).into_iter().flat_map(env::split_paths);
        add(Access::Read, on_path.chain(self.program.iter().cloned()).filter(harmless).collect());
        add(Access::Write, locate(&self.state.iter().map(String::as_str).collect::<Vec<_>>()));
        add(Access::Write, vec![self.temporary.to_owned()]);
        if self.reach == Reach::Workspace {
            add(Access::Write, locate(places::PACKAGE_CACHES));
            add(Access::Write, vec![self.folder.to_owned()]);
        }
        if self.allow_push {
            add(Access::Read, [locate(places::GIT_CREDENTIALS), public_ssh_files()].concat());
            add(Access::Write, locate(places::SIGNING));
        } else {
            add(Access::Hidden, locate(&[places::GIT_CREDENTIALS, places::SIGNING].concat()));
        }

        let writable: Vec<_> = paths.iter().filter(|(_, access)| *access == Access::Write).cloned().collect();
        // A PATH entry such as node_modules/.bin must not turn part of the workspace read-only.
        paths.retain(|(path, access)| {
            *access != Access::Read || !writable.iter().any(|(above, _)| path.starts_with(above))
        });
        // Of two rules for one path only the later stays: hiding beats writing, which beats reading.
        paths
            .sort_by_cached_key(|(path, access)| (path.components().count(), path.clone(), std::cmp::Reverse(*access)));
        paths.dedup_by(|(a, _), (b, _)| a == b);
        Rules { paths, temporary: self.temporary.to_owned() }
    }
}

/// Enough for ssh to know its hosts and pick a key from the agent; never a private key.
fn public_ssh_files() -> Vec<PathBuf> {
    let is_public = |name: &str| name.ends_with(".pub") || ["config", "known_hosts", "allowed_signers"].contains(&name);
    let entries = fs::read_dir(expand_tilde("~/.ssh")).into_iter().flatten().flatten();
    entries.filter(|entry| entry.file_name().to_str().is_some_and(is_public)).map(|entry| entry.path()).collect()
}

impl Rules {
    /// What the rules say of a path, for where the system does not enforce them. The path need not exist.
    pub fn access_to(&self, path: &Path) -> Access {
        let existing = path.ancestors().find(|ancestor| ancestor.symlink_metadata().is_ok());
        let real = existing
            .and_then(|existing| Some((dunce::canonicalize(existing).ok()?, path.strip_prefix(existing).ok()?)));
        match real {
            Some((real, rest)) if path.is_absolute() && rest.components().all(|part| part.as_os_str() != "..") => self
                .paths
                .iter()
                .rev()
                .find(|(rule, _)| real.starts_with(rule))
                .map_or(Access::Read, |(_, access)| *access),
            _ => Access::Hidden,
        }
    }
}

#[cfg(all(test, target_os = "linux"))]
#[tokio::test]
async fn a_guest_reads_nothing_in_the_home_folder_but_its_workspace() {
    use super::{Confinement, Mechanism};
    let scratch = tempfile::tempdir_in(expand_tilde("~")).unwrap();
    let [folder, temporary] = ["work", "temporary"].map(|name| scratch.path().join(name));
    let home = Home::at(&scratch.path().join("nudge")).unwrap();
    [&folder, &temporary].iter().for_each(|folder| fs::create_dir(folder).unwrap());
    fs::write(folder.join("task"), "task ").unwrap();
    fs::write(scratch.path().join("diary"), "diary").unwrap();
    let variables: Environment = env::vars_os().collect();
    let mechanism = Mechanism::detect().await.expect("this computer can confine; install bubblewrap");

    for (for_guest, expected) in [(false, "task diary"), (true, "task ")] {
        let (folder, temporary, home, variables) = (&folder, &temporary, &home, &variables);
        let policy = Policy {
            reach: Reach::Workspace,
            allow_push: false,
            for_guest,
            folder,
            temporary,
            state: &[],
            program: &[],
            home,
            variables,
        };
        let confinement = Confinement { mechanism: mechanism.clone(), rules: policy.rules() };
        let read = || confinement.command(&"/bin/cat".into())?.args(["task", "../diary"]).current_dir(folder).output();
        let output = std::thread::scope(|scope| scope.spawn(read).join()).unwrap().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout), expected);
    }
}
