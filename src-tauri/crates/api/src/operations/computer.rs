use macro_rules_attribute::apply;

use crate::{Done, Time};

#[apply(wire)]
pub struct Computer {
    pub version: String,
    pub agents: Vec<AgentStatus>,
    /// Where jobs and new chats work; absent until one is chosen.
    pub workspace: Option<Workspace>,
    /// No new job starts while this is set.
    pub paused: bool,
    /// The tray app is running, so `pick_folder` and `open_window` work.
    pub desktop: bool,
}

#[apply(wire)]
pub struct Workspace {
    pub path: String,
    pub name: String,
    pub exists: bool,
}

#[apply(wire)]
pub struct AgentStatus {
    pub id: String,
    pub name: String,
    pub readiness: Readiness,
    /// A check is under way; `readiness` is the result of the one before.
    pub checking: bool,
    /// What is wrong and what to do, unless the agent is ready.
    pub advice: Option<String>,
    pub version: Option<String>,
    pub models: Vec<Choice>,
    pub efforts: Vec<Choice>,
}

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum Readiness {
    /// Installed, and not checked yet.
    Unknown,
    Ready,
    NotInstalled,
    SignedOut,
    Broken,
}

#[apply(wire)]
pub struct Choice {
    pub id: String,
    pub name: String,
}

#[apply(wire)]
pub struct ComputerResult {
    pub computer: Computer,
}

/// This computer's agents and folder. Agents that were never checked are checked now, in the background.
#[apply(operation)]
#[declare(Host::get_computer -> ComputerResult, Reads, for Owner)]
pub struct GetComputer {
    /// False starts no check.
    pub check: Option<bool>,
}

/// Looks for agents again and checks them in the background.
#[apply(operation)]
#[declare(Host::check_agents -> ComputerResult, Changes, for Owner)]
#[derive(Default)]
pub struct CheckAgents {
    /// All of them by default.
    pub agent: Option<String>,
}

/// Sets the folder in which jobs and new chats work.
#[apply(operation)]
#[declare(Host::set_workspace -> ComputerResult, Changes, for Owner)]
pub struct SetWorkspace {
    pub path: String,
}

/// Pauses or resumes the queue. Running jobs go on.
#[apply(operation)]
#[declare(Host::set_paused -> ComputerResult, Changes, for Owner)]
pub struct SetPaused {
    pub paused: bool,
}

/// Shows the system's folder dialog and waits for the choice. Needs the tray app.
#[apply(operation)]
#[declare(Host::pick_folder -> PickedFolder, Reads, for Owner)]
pub struct PickFolder {}

#[apply(wire)]
pub struct PickedFolder {
    /// Absent if the dialog was cancelled.
    pub path: Option<String>,
}

/// The folders inside a folder on this computer.
#[apply(operation)]
#[declare(Host::list_folders -> Folders, Reads, for Owner)]
#[derive(Default)]
pub struct ListFolders {
    /// The home folder by default.
    pub path: Option<String>,
}

#[apply(wire)]
pub struct Folders {
    /// From the top down to the listed folder, which is last.
    pub trail: Vec<Folder>,
    pub folders: Vec<Folder>,
    /// There were more than 1,000; the rest are left out.
    pub more: bool,
}

#[apply(wire)]
pub struct Folder {
    pub name: String,
    pub path: String,
}

/// Makes a link that pairs one browser on this computer. It works once, for 10 minutes.
#[apply(operation)]
#[declare(Host::create_pairing -> Pairing, Adds, for Owner)]
pub struct CreatePairing {}

#[apply(wire)]
pub struct Pairing {
    pub url: String,
    pub expires_at: Time,
}

/// Opens or raises one of the tray app's windows.
#[apply(operation)]
#[declare(Host::open_window -> Done, Changes, for Owner)]
pub struct OpenWindow {
    pub window: Window,
    /// One of the page's own addresses, such as a card's.
    pub path: Option<String>,
}

#[apply(wire)]
#[derive(Copy, Eq)]
#[cfg_attr(test, ts(rename = "AppWindow"))]
pub enum Window {
    Panel,
    Board,
}
