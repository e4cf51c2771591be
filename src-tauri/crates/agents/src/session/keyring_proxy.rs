//! Lets an agent whose sign-in is in the desktop's keyring reach that, and nothing else on the session bus.

use std::{ffi::OsStr, time::Duration};

use tokio::io::AsyncReadExt;

use crate::{
    environment::find_system_program,
    process::{Launch, Process},
    surroundings::Surroundings,
};

const BUS: &str = "DBUS_SESSION_BUS_ADDRESS";

/// Points the launch at a filter that lives as long as the result. Without the filter's program there is no bus.
pub async fn start(launch: &mut Launch, around: &Surroundings) -> Option<Process> {
    let address = around.variables.get(OsStr::new(BUS))?;
    let socket = launch.confinement.as_ref()?.rules.temporary.join("bus");
    let program = find_system_program("xdg-dbus-proxy")?;
    let filter = ["--filter".into(), "--talk=org.freedesktop.secrets".into()];
    let command = [program.into(), "--fd=1".into(), address.clone(), socket.clone().into()].into_iter().chain(filter);
    let (proxy, mut pipes) =
        Process::start(&Launch::new(command.collect(), around.variables.clone(), &launch.folder)).ok()?;
    // It writes one byte when it is ready, and ends when that pipe closes.
    tokio::time::timeout(Duration::from_secs(5), pipes.output.read_u8()).await.ok()?.ok()?;
    tokio::spawn(async move { pipes.output.read_u8().await });
    launch.variables.push((BUS.into(), format!("unix:path={}", socket.display()).into()));
    Some(proxy)
}
