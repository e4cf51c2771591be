//! The environment that the user's own terminal would give a program.
//!
//! An app started from the desktop or at login has a bare PATH and none of the user's proxy or toolchain settings.

use std::{
    collections::BTreeMap,
    env,
    ffi::{OsStr, OsString},
    fs,
    path::{Path, PathBuf},
    process::Stdio,
    time::Duration,
};

use tokio::io::{AsyncBufReadExt, BufReader};

use crate::expand_tilde;

pub type Environment = BTreeMap<OsString, OsString>;

const SHELL_DEADLINE: Duration = Duration::from_secs(3);
const MARKER: &str = "NUDGE_ENVIRONMENT_MARKER";

/// Where installers put programs, for when the shell does not say.
const USUAL_FOLDERS: &[&str] = &[
    "~/.local/bin",
    "~/bin",
    "~/.npm-global/bin",
    "~/.bun/bin",
    "~/.volta/bin",
    "~/.cargo/bin",
    "~/.opencode/bin",
    "~/.grok/bin",
    "~/.asdf/shims",
    "~/.local/share/mise/shims",
    "~/.local/share/pnpm",
    "~/.local/share/fnm/aliases/default/bin",
    "~/AppData/Roaming/npm",
];
/// A shell that answers has these on its PATH if they matter.
const SHARED_FOLDERS: &[&str] = &["/opt/homebrew/bin", "/home/linuxbrew/.linuxbrew/bin", "/usr/local/bin"];

/// Nudge's own variables, completed by those of the login shell. It may hold secrets: filter before passing it on.
pub async fn user_environment() -> Environment {
    let mut own: Environment = env::vars_os().collect();
    remove_bundle_entries(&mut own);
    let mut merged =
        tokio::time::timeout(SHELL_DEADLINE, ask_login_shell(&own)).await.ok().flatten().unwrap_or_default();

    let path_of = |variables: &Environment| {
        let path = variables.iter().find(|(name, _)| name.eq_ignore_ascii_case("PATH"));
        path.map(|(_, path)| env::split_paths(path).collect::<Vec<_>>()).unwrap_or_default()
    };
    let (own_path, shell_path) = (path_of(&own), path_of(&merged));
    // A login shell may reset PATH. Folders that only our starter named were put there on purpose, so they lead.
    let deliberate = own_path.iter().filter(|folder| !shell_path.contains(folder));
    let shared = SHARED_FOLDERS.iter().filter(|_| shell_path.is_empty());
    let usual =
        USUAL_FOLDERS.iter().chain(shared).map(expand_tilde).chain(newest_nvm_node()).filter(|folder| folder.is_dir());
    let mut folders = Vec::new();
    for folder in deliberate.chain(&shell_path).cloned().chain(usual) {
        // Version managers put links in the session's folder, which confined agents cannot see.
        let folder = if folder.starts_with("/run/user") { folder.canonicalize().unwrap_or(folder) } else { folder };
        if folder.is_absolute() && !folders.contains(&folder) {
            folders.push(folder);
        }
    }
    merged.extend(own);
    merged.retain(|name, _| !name.eq_ignore_ascii_case("PATH"));
    merged.insert("PATH".into(), env::join_paths(folders).unwrap_or_default());
    merged
}

async fn ask_login_shell(own: &Environment) -> Option<Environment> {
    let shell = own.get(OsStr::new("SHELL")).filter(|_| cfg!(unix))?;
    let mut command = tokio::process::Command::new(shell);
    let script = format!("printf '\\0{MARKER}\\0'; /usr/bin/env -0; printf '{MARKER}\\0'");
    command.args(["-i", "-l", "-c", &script]).env_clear().envs(own).current_dir(expand_tilde("~"));
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut shell = Session::start(command)?;

    // Profiles print greetings and start daemons that keep the pipe open, so read between the markers only.
    let mut records = BufReader::new(shell.0.stdout.take()?).split(0);
    while records.next_segment().await.ok()?? != MARKER.as_bytes() {}
    let mut variables = Environment::new();
    loop {
        let record = records.next_segment().await.ok()??;
        match String::from_utf8_lossy(&record).split_once('=') {
            Some((name, value)) => variables.insert(name.into(), value.into()),
            None => break,
        };
    }
    shell.0.wait().await.ok();
    Some(variables)
}

/// A shell without our terminal, which it would otherwise take over. One that hangs ends with all it started.
struct Session(tokio::process::Child);

impl Session {
    fn start(mut command: tokio::process::Command) -> Option<Self> {
        #[cfg(unix)]
        #[expect(unsafe_code, reason = "setsid is async-signal-safe, and std has no stable way to call it")]
        unsafe {
            command.pre_exec(|| Ok(nix::unistd::setsid().map(drop)?));
        }
        command.kill_on_drop(true).spawn().ok().map(Self)
    }
}

#[cfg(unix)]
impl Drop for Session {
    fn drop(&mut self) {
        if let Some(id) = self.0.id() {
            nix::sys::signal::killpg(nix::unistd::Pid::from_raw(id.cast_signed()), nix::sys::signal::SIGKILL).ok();
        }
    }
}

fn newest_nvm_node() -> Option<PathBuf> {
    let version = |folder: &PathBuf| -> Vec<u32> {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        name.trim_start_matches('v').split('.').filter_map(|part| part.parse().ok()).collect()
    };
    let installs = fs::read_dir(expand_tilde("~/.nvm/versions/node")).ok()?;
    Some(installs.flatten().map(|entry| entry.path()).max_by_key(version)?.join("bin"))
}

/// An AppImage points loaders at its own libraries, which break other programs.
fn remove_bundle_entries(variables: &mut Environment) {
    let Some(bundle) = variables.get(OsStr::new("APPDIR")).map(PathBuf::from) else { return };
    if bundle.parent().is_none() {
        return;
    }
    variables.retain(|_, value| {
        let inside = |entry: &Path| entry.starts_with(&bundle);
        if env::split_paths(value).any(|entry| inside(&entry)) {
            let kept = env::split_paths(value).filter(|entry| !inside(entry) && !entry.as_os_str().is_empty());
            *value = env::join_paths(kept).unwrap_or_default();
            return !value.is_empty();
        }
        true
    });
}
