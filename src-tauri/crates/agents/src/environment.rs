//! The variables that an agent gets: the user's own settings, without their secrets or ours.

use std::{ffi::OsStr, path::PathBuf};

use nudge_system::{Environment, expand_tilde};

use crate::catalog::AgentSpec;

/// A name that holds one of these is taken for a credential.
const SECRET_WORDS: &[&str] =
    &["API_KEY", "APIKEY", "ACCESS_KEY", "PRIVATE_KEY", "SECRET", "PASSWORD", "PASSWD", "CREDENTIALS"];
/// Set by the shell that we asked, or by the agent that started Nudge.
const STALE: &[&str] = &["PWD", "OLDPWD", "SHLVL", "_", "CLAUDECODE"];
/// Ways to the user's desktop, which a confined agent cannot use.
const SESSION: &[&str] =
    &["DBUS_SESSION_BUS_ADDRESS", "DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "SSH_AGENT_PID", "TMUX"];

pub fn for_agent(user: &Environment, spec: &AgentSpec) -> Environment {
    let passes = |name: &str| {
        let secret = SECRET_WORDS.iter().any(|word| name.contains(word)) || name.split('_').any(|word| word == "TOKEN");
        let withheld = secret || name.starts_with("NUDGE_") || STALE.contains(&name);
        !withheld || spec.keeps.iter().any(|kept| kept == name)
    };
    let mut variables = user.clone();
    variables.retain(|name, _| passes(&name.to_string_lossy().to_ascii_uppercase()));
    variables.extend(spec.environment.iter().map(|(name, value)| (name.into(), value.into())));
    spare_loopback_from_proxies(&mut variables);
    variables
}

/// For a confined agent.
pub fn withhold_session(variables: &mut Environment, allow_push: bool) {
    variables.retain(|name, _| !SESSION.iter().any(|withheld| name == withheld));
    if allow_push {
        return;
    }
    variables.remove(OsStr::new("SSH_AUTH_SOCK"));
    // The signing keys are out of reach, and a commit should not fail for that.
    let count =
        variables.get(OsStr::new("GIT_CONFIG_COUNT")).and_then(|count| count.to_str()?.parse().ok()).unwrap_or(0_u16);
    variables.insert(format!("GIT_CONFIG_KEY_{count}").into(), "commit.gpgsign".into());
    variables.insert(format!("GIT_CONFIG_VALUE_{count}").into(), "false".into());
    variables.insert("GIT_CONFIG_COUNT".into(), (u32::from(count) + 1).to_string().into());
}

/// Our tools are on loopback, and their token must not go through the user's proxy.
fn spare_loopback_from_proxies(variables: &mut Environment) {
    if !variables.keys().any(|name| name.to_string_lossy().to_ascii_uppercase().ends_with("_PROXY")) {
        return;
    }
    let names = ["no_proxy", "NO_PROXY"];
    let own = names.iter().find_map(|name| variables.get(OsStr::new(name)).filter(|hosts| !hosts.is_empty()));
    let hosts = match own.map(|hosts| hosts.to_string_lossy()) {
        Some(hosts) if hosts == "*" => return,
        Some(hosts) => format!("{hosts},127.0.0.1,localhost"),
        None => "127.0.0.1,localhost".into(),
    };
    variables.extend(names.map(|name| (name.into(), hosts.clone().into())));
}

/// Expands a leading `~` or `$VARIABLE`. There is no path if the variable is not set.
pub fn expand(path: &str, variables: &Environment) -> Option<PathBuf> {
    let Some(rest) = path.strip_prefix('$') else { return Some(expand_tilde(path)) };
    let (name, rest) = rest.split_once('/').unwrap_or((rest, ""));
    let base = PathBuf::from(variables.get(OsStr::new(name)).filter(|value| !value.is_empty())?);
    Some(base.join(rest).components().collect())
}

/// The agent's program, as the user's shell would find it.
pub fn find_program(program: &str, variables: &Environment) -> Option<PathBuf> {
    which::which_in(expand_tilde(program), variables.get(OsStr::new("PATH")), expand_tilde("~")).ok()
}

/// A helper that runs unconfined must be the system's own: the PATH may hold a folder that an agent can write.
pub fn find_system_program(name: &str) -> Option<PathBuf> {
    which::which_in(name, Some("/usr/bin:/bin:/usr/local/bin:/run/current-system/sw/bin"), "/").ok()
}

/// For a prompt: the way to the board for an agent that loads no MCP server.
pub fn command_line_hint() -> String {
    let quoted = |program: PathBuf| program.display().to_string().replace('\'', r"'\''");
    let hint =
        |program| format!("If those tools are missing, run this instead: '{}' call OPERATION 'JSON'", quoted(program));
    nudge_system::command_line_program().map(hint).unwrap_or_default()
}
