//! The operations behind the panel.

use std::{path::Path, sync::Arc};

use nudge_api::{
    BoardFolder, Caller, Change, Computer, ComputerResult, Done, Error, Folder, FolderAccess, GetBoard, GetComputer,
    Link, OpenWindow, Result, SetBoardFolder, SetFolderAccess, SetFolderShared, SetLimitPlan, SetPaused, SetWorkspace,
    Workspace,
};
use nudge_system::{BoardSettings, Config, expand_tilde};

use crate::{Desktop, Host, folders, guests};

pub async fn get_computer(
    host: &Arc<Host>,
    caller: &Caller,
    GetComputer { check }: GetComputer,
) -> Result<ComputerResult> {
    if check != Some(false) {
        host.agents.check_unchecked();
    }
    let mut result = current(host);
    guests::limits(host, caller)?.iter().for_each(|config| guests::narrow_computer(config, &mut result.computer));
    Ok(result)
}

pub async fn set_folder_shared(host: &Arc<Host>, _: &Caller, input: SetFolderShared) -> Result<ComputerResult> {
    let mut folder = expand_tilde(input.path.trim());
    // One that is gone can still be taken back.
    if input.shared || !Config::load(&host.home)?.folders.contains_key(&folder) {
        folder = folders::checked(&folder)?;
        nudge_agents::check_may_be_changed(&folder, &host.home)?;
    }
    Config::save(&host.home, &["folders", &folder.display().to_string(), "shared"], input.shared)?;
    host.preferences.send_modify(|_| {});
    Ok(current(host))
}

pub async fn set_folder_access(host: &Arc<Host>, _: &Caller, input: SetFolderAccess) -> Result<ComputerResult> {
    let folder = folders::checked(&expand_tilde(input.path.trim()))?.display().to_string();
    Config::save(&host.home, &["folders", &folder, "full_access"], input.access == FolderAccess::Full)?;
    Config::save(&host.home, &["folders", &folder, "allow_push"], input.access == FolderAccess::Push)?;
    host.preferences.send_modify(|_| {});
    Ok(current(host))
}

pub async fn set_workspace(
    host: &Arc<Host>,
    _: &Caller,
    SetWorkspace { path }: SetWorkspace,
) -> Result<ComputerResult> {
    let folder = folders::checked(&expand_tilde(path.trim()))?;
    nudge_agents::check_may_be_changed(&folder, &host.home)?;
    Config::save(&host.home, &["workspace"], folder.display().to_string())?;
    host.preferences.send_modify(|preferences| preferences.workspace = Some(folder));
    Ok(current(host))
}

pub async fn set_board_folder(host: &Arc<Host>, caller: &Caller, input: SetBoardFolder) -> Result<ComputerResult> {
    let board =
        Link::local(host.board.clone(), caller.clone()).call(GetBoard { board_id: input.board_id }).await?.board;
    let folder = input.path.map(|path| folders::checked(&expand_tilde(path.trim()))).transpose()?;
    folder.iter().try_for_each(|folder| nudge_agents::check_may_be_changed(folder, &host.home))?;
    Config::save_or_remove(
        &host.home,
        &["boards", &board.id, "folder"],
        folder.map(|folder| folder.display().to_string()),
    )?;
    host.preferences.send_modify(|_| {});
    Ok(current(host))
}

pub async fn set_limit_plan(host: &Arc<Host>, _: &Caller, input: SetLimitPlan) -> Result<ComputerResult> {
    let agent = input.fallback_agent.map(|name| host.agents.identify(&name)).transpose()?.map(|(id, _)| id);
    Config::save_or_remove(&host.home, &["fallback_agent"], agent.clone())?;
    Config::save(&host.home, &["resume_after_limit"], input.resume_after_limit)?;
    host.preferences.send_modify(|preferences| preferences.fallback_agent = agent);
    Ok(current(host))
}

pub async fn set_paused(host: &Arc<Host>, _: &Caller, SetPaused { paused }: SetPaused) -> Result<ComputerResult> {
    Config::save(&host.home, &["paused"], paused)?;
    host.preferences.send_modify(|preferences| preferences.paused = paused);
    Ok(current(host))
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
    let mut approvals = host.agents.approvals.open();
    loop {
        tokio::select! {
            Ok(()) = agents.changed() => {}
            Ok(()) = approvals.changed() => {}
            Ok(()) = preferences.changed() => {}
        }
        host.feed.publish(Change::Computer { computer: current(&host).computer });
    }
}

pub fn current(host: &Host) -> ComputerResult {
    let preferences = host.preferences.borrow().clone();
    let config = Config::load(&host.home).unwrap_or_default();
    let board_folder = |(id, settings): (&String, &BoardSettings)| {
        Some(BoardFolder {
            board_id: id.clone(),
            workspace: workspace(&config, &expand_tilde(settings.folder.as_ref()?)),
        })
    };
    let computer = Computer {
        version: env!("CARGO_PKG_VERSION").into(),
        agents: host.agents.statuses().borrow().clone(),
        name: gethostname::gethostname().to_string_lossy().into_owned(),
        is_owner: true,
        machine_id: host.machine_id(),
        board_folders: config.boards.iter().filter_map(board_folder).collect(),
        fallback_agent: config.fallback_agent.clone(),
        resume_after_limit: config.resume_after_limit != Some(false),
        preferred_agent: host.preferred_agent.clone(),
        shared_folders: config.shared_folders().map(|folder| folders::describe(&folder)).collect(),
        workspace: preferences.workspace.map(|path| workspace(&config, &path)),
        paused: preferences.paused,
        desktop: host.desktop.is_some(),
        confined: host.agents.is_confined().unwrap_or(cfg!(unix)),
        approvals: host.agents.approvals.open().borrow().clone(),
    };
    ComputerResult { computer }
}

pub fn workspace(config: &Config, path: &Path) -> Workspace {
    let (Folder { name, path: shown }, settings) = (folders::describe(path), config.settings_of(path));
    let advice = "This is a whole drive. A smaller folder is quicker to start in, and easier to review and undo.";
    Workspace {
        path: shown,
        name,
        exists: path.is_dir(),
        access: nudge_agents::folder_access(config, path),
        undo: settings.undo != Some(false),
        exclude: settings.exclude,
        advice: is_drive(path).then(|| advice.into()),
    }
}

fn is_drive(path: &Path) -> bool {
    let is_among = |drives: &str, depth| path.starts_with(drives) && path.components().count() <= depth;
    path.parent().is_none()
        || is_among("/Volumes", 3)
        || is_among("/mnt", 3)
        || is_among("/media", 4)
        || is_among("/run/media", 5)
}
