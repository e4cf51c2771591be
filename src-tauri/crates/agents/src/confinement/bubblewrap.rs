//! A view of the file system in which only what the rules allow is writable, and no other process exists.

use std::{
    ffi::OsString,
    io,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use nudge_system::files;

use super::{Access, Rules};
use crate::environment::find_system_program;

#[rustfmt::skip]
const BASE: &[&str] = &[
    "--die-with-parent", "--new-session", "--unshare-pid", "--unshare-ipc", "--cap-drop", "ALL",
    "--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc",
];

/// Some distributions and containers forbid the namespaces that it needs, so it is tried once.
pub async fn find_working() -> Option<PathBuf> {
    let program = find_system_program("bwrap")?;
    let mut trial = tokio::process::Command::new(&program);
    trial.args(BASE).args(["/bin/sh", "-c", ":"]).stdin(Stdio::null()).stderr(Stdio::null());
    trial.status().await.ok()?.success().then_some(program)
}

pub fn command(bubblewrap: &Path, rules: &Rules, program: &OsString) -> io::Result<Command> {
    let mut command = Command::new(bubblewrap);
    command.args(BASE);
    // The real /tmp holds the sockets of X11, ssh-agent and the like. Programs that insist on /tmp get their own.
    let own_tmp = rules.temporary.join("tmp");
    files::create_private_folder(&own_tmp)?;
    command.arg("--bind").arg(own_tmp).arg("/tmp");

    let mut covered = vec![Path::new("/tmp")];
    let mut read_only_at_the_end = Vec::new();
    for (path, access) in &rules.paths {
        let under_cover = covered.iter().any(|cover| path.starts_with(cover));
        match access {
            Access::Read if !under_cover => {}
            Access::Read => _ = command.arg("--ro-bind").args([path, path]),
            Access::Write => _ = command.arg("--bind").args([path, path]),
            Access::Hidden if path.is_dir() => {
                command.arg("--tmpfs").arg(path);
                covered.push(path);
                read_only_at_the_end.push(path);
            }
            Access::Hidden => _ = command.args(["--ro-bind", "/dev/null"]).arg(path),
        }
    }
    // Otherwise a write there would seem to work and then vanish.
    for path in read_only_at_the_end {
        command.arg("--remount-ro").arg(path);
    }
    command.arg("--").arg(program);
    Ok(command)
}
