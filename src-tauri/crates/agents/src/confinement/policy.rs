//! Which paths an agent may write, and which it may not even read.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

use nudge_system::{Environment, Home, files};

use super::{Access, Rules};
use crate::{catalog::AgentSpec, environment::expand};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Writes only its own state and a temporary folder.
    ReadOnly,
    /// Also writes the folder it works in, and package caches.
    Workspace,
}

#[rustfmt::skip]
const SECRETS: &[&str] = &[
    // Keys and git credentials.
    "~/.ssh", "~/.gnupg", "~/.git-credentials", "~/.config/git/credentials", "~/.netrc", "~/.config/gh", "~/.config/glab-cli",
    "~/.cargo/credentials", "~/.cargo/credentials.toml", "~/.pypirc", "~/.gem/credentials", "~/.pgpass",
    // Clouds.
    "~/.aws", "~/.azure", "~/.config/gcloud", "~/.kube", "~/.docker", "~/.oci", "~/.config/doctl", "~/.config/rclone",
    "~/.terraform.d/credentials.tfrc.json", "~/.vault-token",
    // Password stores.
    "~/.local/share/keyrings", "~/.local/share/kwalletd", "~/.password-store", "~/.config/1Password", "~/.config/op",
    "~/.config/Bitwarden", "~/.pki",
    // Browsers and mail.
    "~/.mozilla", "~/.config/mozilla", "~/.thunderbird", "~/.config/google-chrome", "~/.config/chromium",
    "~/.config/BraveSoftware", "~/.config/microsoft-edge", "~/.config/vivaldi", "~/.config/opera", "~/.var/app",
    "~/snap/firefox", "~/snap/chromium", "~/Library/Safari", "~/Library/Cookies", "~/Library/Mail", "~/Library/Messages",
    "~/Library/Containers/com.apple.Safari", "~/Library/Application Support/Google/Chrome",
    "~/Library/Application Support/Firefox", "~/Library/Application Support/BraveSoftware",
    "~/Library/Application Support/Microsoft Edge", "~/Library/Application Support/Arc",
    // Shell history holds whatever was once pasted.
    "~/.bash_history", "~/.zsh_history", "~/.local/share/fish/fish_history",
    // The desktop session, and services that would run anything for the agent.
    "~/.Xauthority", "$XDG_RUNTIME_DIR", "/run/user", "/run/dbus", "/run/systemd/private", "/run/docker.sock",
    "/run/containerd", "/run/podman", "/run/libvirt", "/run/snapd.socket", "/var/snap/lxd/common/lxd/unix.socket",
];

/// Caches and downloads only: never a folder that is on the PATH.
#[rustfmt::skip]
const PACKAGE_CACHES: &[&str] = &[
    "~/.npm/", "$npm_config_cache", "~/.cache/node", "~/.cache/node-gyp", "~/.cache/yarn", "~/.yarn/berry", "~/.cache/pnpm",
    "~/.local/share/pnpm/store", "~/.bun/install/cache", "~/.cache/deno", "~/.cache/pip/", "~/.cache/uv/", "~/.cache/pypoetry",
    "~/.cache/go-build", "~/go/pkg", "~/.m2/repository", "~/.gradle/caches", "~/.nuget/packages", "~/.cache/composer",
    "$CARGO_HOME/registry/", "$CARGO_HOME/git/", "~/Library/Caches/pip", "~/Library/Caches/Yarn", "~/Library/Caches/go-build",
    "~/Library/pnpm/store",
];

pub fn rules(
    spec: &AgentSpec,
    reach: Reach,
    folder: &Path,
    temporary: &Path,
    home: &Home,
    needed: &[PathBuf],
    user: &Environment,
) -> Rules {
    let mut variables = user.clone();
    if let Some(cargo) = expand("~/.cargo", user).filter(|cargo| cargo.is_dir()) {
        variables.entry("CARGO_HOME".into()).or_insert(cargo.into());
    }
    let locate = |path: &str| {
        let located = expand(path, &variables)?;
        // A rule needs something to hold on to. If this fails, the path is left out below.
        if path.ends_with('/') {
            files::create_private_folder(&located).ok();
        }
        Some(located)
    };

    let mut paths: Vec<(PathBuf, Access)> = Vec::new();
    let mut add = |access, more: &mut dyn Iterator<Item = PathBuf>| {
        paths.extend(more.filter_map(|path| path.canonicalize().ok()).map(|path| (path, access)));
    };
    add(Access::Hidden, &mut SECRETS.iter().copied().filter_map(locate).chain([home.root().to_owned()]));
    let programs = std::env::split_paths(user.get(OsStr::new("PATH")).map_or(OsStr::new(""), |path| path));
    let visible = [folder.to_owned(), home.agents()].into_iter().chain(expand("~", user));
    add(Access::Read, &mut visible.chain(programs).chain(needed.iter().cloned()));
    add(Access::Write, &mut spec.writable.iter().filter_map(|path| locate(path)).chain([temporary.to_owned()]));
    if reach == Reach::Workspace {
        add(Access::Write, &mut PACKAGE_CACHES.iter().copied().filter_map(locate).chain([folder.to_owned()]));
    }
    add(Access::Hidden, &mut [home.private(), home.logs()].into_iter());

    let writable: Vec<_> = paths.iter().filter(|(_, access)| *access == Access::Write).cloned().collect();
    // A PATH entry such as node_modules/.bin must not turn part of the workspace read-only.
    paths
        .retain(|(path, access)| *access != Access::Read || !writable.iter().any(|(above, _)| path.starts_with(above)));
    // Of two rules for one path the stricter is last, and wins.
    paths.sort_by(|(a, a_access), (b, b_access)| {
        (a.components().count(), a, a_access).cmp(&(b.components().count(), b, b_access))
    });
    paths.dedup();
    Rules { paths, temporary: temporary.to_owned() }
}
