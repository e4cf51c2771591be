//! The operations behind the panel.

use std::sync::Arc;

use nudge_api::{
    Caller, Change, CheckAgents, Computer, ComputerResult, Done, Error, GetComputer, OpenWindow, Result, SetPaused,
    SetWorkspace, Workspace,
};
use nudge_system::{Config, expand_tilde};

use crate::{Desktop, Host, folders};

pub async fn get_computer(host: &Arc<Host>, _: &Caller, GetComputer { check }: GetComputer) -> Result<ComputerResult> {
    if check != Some(false) {
        host.agents.check_unchecked();
    }
    Ok(ComputerResult { computer: describe(host) })
}

pub async fn check_agents(host: &Arc<Host>, _: &Caller, CheckAgents { agent }: CheckAgents) -> Result<ComputerResult> {
    host.agents.check_again(agent.as_deref()).await.map_err(|problem| Error::invalid(problem.message))?;
    Ok(ComputerResult { computer: describe(host) })
}

pub async fn set_workspace(
    host: &Arc<Host>,
    _: &Caller,
    SetWorkspace { path }: SetWorkspace,
) -> Result<ComputerResult> {
    let folder = folders::checked(&expand_tilde(path.trim()))?;
    Config::save(&host.home, &["workspace"], folder.display().to_string())?;
    host.preferences.send_modify(|preferences| preferences.workspace = Some(folder));
    Ok(ComputerResult { computer: describe(host) })
}

pub async fn set_paused(host: &Arc<Host>, _: &Caller, SetPaused { paused }: SetPaused) -> Result<ComputerResult> {
    Config::save(&host.home, &["paused"], paused)?;
    host.preferences.send_modify(|preferences| preferences.paused = paused);
    Ok(ComputerResult { computer: describe(host) })
}

pub async fn open_window(host: &Arc<Host>, _: &Caller, OpenWindow { window, path }: OpenWindow) -> Result<Done> {
    if path.as_ref().is_some_and(|path| !path.starts_with('/') || path.contains('#')) {
        return Err(Error::invalid("path must start with / and have no #."));
    }
    desktop(host)?.open_window(window, path);
    Ok(Done {})
}

pub fn desktop(host: &Host) -> Result<&dyn Desktop> {
    host.desktop
        .as_deref()
        .ok_or_else(|| Error::invalid("That needs the tray app, and this Nudge runs without a window."))
}

pub async fn publish_changes(host: Arc<Host>) {
    let (mut agents, mut preferences) = (host.agents.statuses(), host.preferences.subscribe());
    loop {
        tokio::select! {
            Ok(()) = agents.changed() => {}
            Ok(()) = preferences.changed() => {}
        }
        host.feed.publish(Change::Computer { computer: describe(&host) });
    }
}

fn describe(host: &Host) -> Computer {
    let preferences = host.preferences.borrow().clone();
    Computer {
        version: env!("CARGO_PKG_VERSION").into(),
        agents: host.agents.statuses().borrow().clone(),
        workspace: preferences.workspace.map(|path| {
            let folder = folders::describe(&path);
            Workspace { path: folder.path, name: folder.name, exists: path.is_dir() }
        }),
        paused: preferences.paused,
        desktop: host.desktop.is_some(),
    }
}
