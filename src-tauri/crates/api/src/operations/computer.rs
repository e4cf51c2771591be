use macro_rules_attribute::apply;

use crate::{AgentStatus, Approval, Done};

#[apply(wire)]
pub struct Computer {
    pub version: String,
    /// What the computer is called.
    pub name: String,
    /// False for a phone, which has no settings, installs, approvals or pairings.
    pub is_owner: bool,
    pub agents: Vec<AgentStatus>,
    /// The agent that new chats start with, if `--provider` named one.
    pub preferred_agent: Option<String>,
    /// The folders that phones may use, with all that is inside them.
    pub shared_folders: Vec<Folder>,
    /// Where jobs and new chats work; absent until one is chosen.
    pub workspace: Option<Workspace>,
    /// The boards whose jobs work elsewhere than in `workspace`.
    pub board_folders: Vec<BoardFolder>,
    /// This Nudge among the `list_machines`; absent if it works no jobs.
    pub machine_id: Option<String>,
    /// Takes over the jobs of an agent that is out of usage.
    pub fallback_agent: Option<String>,
    /// Jobs that met a usage limit go on by themselves when it lifts.
    pub resume_after_limit: bool,
    /// No new job starts while this is set.
    pub paused: bool,
    /// The tray app is running, so `pick_folder` and `open_window` work.
    pub desktop: bool,
    /// The system limits what agents can touch. Where it cannot, they ask before each command.
    pub confined: bool,
    /// What agents are waiting to be allowed, oldest first.
    pub approvals: Vec<Approval>,
}

#[apply(wire)]
pub struct Workspace {
    pub path: String,
    pub name: String,
    pub exists: bool,
    pub access: FolderAccess,
    /// See `set_folder_undo`.
    pub undo: bool,
    pub exclude: Vec<String>,
    /// Why a smaller folder would be better.
    pub advice: Option<String>,
}

#[apply(wire)]
pub struct BoardFolder {
    pub board_id: String,
    pub workspace: Workspace,
}

/// Gives a board a folder of its own on this computer.
#[apply(operation)]
#[declare(Host::set_board_folder -> ComputerResult, Changes, for Owner)]
pub struct SetBoardFolder {
    pub board_id: String,
    /// Leave it out to go back to the computer's folder.
    pub path: Option<String>,
}

/// Says what becomes of jobs whose agent is out of usage.
#[apply(operation)]
#[declare(Host::set_limit_plan -> ComputerResult, Changes, for Owner)]
pub struct SetLimitPlan {
    pub fallback_agent: Option<String>,
    pub resume_after_limit: bool,
}

/// How far a job in a folder reaches. Chats only ever read.
#[apply(wire)]
#[derive(Copy, Default, Eq)]
pub enum FolderAccess {
    /// Changes this folder and package caches only.
    #[default]
    Standard,
    /// Also uses the user's SSH agent, commit signing and git credentials.
    Push,
    /// Anything the user can do.
    Full,
}

#[apply(wire)]
pub struct ComputerResult {
    pub computer: Computer,
}

/// This computer's agents and folder. Agents that were never checked are checked now, in the background.
#[apply(operation)]
#[declare(Host::get_computer -> ComputerResult, Reads, for Owner | Device)]
pub struct GetComputer {
    /// False starts no check.
    pub check: Option<bool>,
}

/// Sets the folder in which jobs and new chats work.
#[apply(operation)]
#[declare(Host::set_workspace -> ComputerResult, Changes, for Owner)]
pub struct SetWorkspace {
    pub path: String,
}

/// Sets how far jobs in a folder reach.
#[apply(operation)]
#[declare(Host::set_folder_access -> ComputerResult, Changes, for Owner)]
pub struct SetFolderAccess {
    pub path: String,
    pub access: FolderAccess,
}

/// Lets phones chat and start jobs in a folder, or stops that.
#[apply(operation)]
#[declare(Host::set_folder_shared -> ComputerResult, Changes, for Owner)]
pub struct SetFolderShared {
    pub path: String,
    pub shared: bool,
}

/// Checks agents, keychain, confinement, port and store. It starts the agents, so it takes some seconds.
#[apply(operation)]
#[declare(Host::run_checks -> Checks, Reads, for Owner)]
pub struct RunChecks {}

#[apply(wire)]
pub struct Checks {
    pub checks: Vec<Check>,
}

#[apply(wire)]
pub struct Check {
    pub name: String,
    pub verdict: Verdict,
    /// What was found and, unless all is well, what to do.
    pub detail: String,
}

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum Verdict {
    Good,
    /// Nudge works, with something missing.
    Limited,
    Failed,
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
pub struct PickFolder {
    /// Picks a file instead.
    pub file: Option<bool>,
}

#[apply(wire)]
pub struct PickedFolder {
    /// Absent if the dialog was cancelled.
    pub path: Option<String>,
}

/// The folders inside a folder on this computer.
#[apply(operation)]
#[declare(Host::list_folders -> Folders, Reads, for Owner | Device)]
#[derive(Default)]
pub struct ListFolders {
    /// By default the home folder; for a phone, the list of shared folders, with an empty trail.
    pub path: Option<String>,
    /// Only folders whose name holds this.
    pub query: Option<String>,
}

/// Makes a folder inside another, and lists the new one.
#[apply(operation)]
#[declare(Host::create_folder -> Folders, Adds, for Owner | Device)]
pub struct CreateFolder {
    pub path: String,
    pub name: String,
}

#[apply(wire)]
pub struct Folders {
    /// From the top down to the listed folder, which is last.
    pub trail: Vec<Folder>,
    pub folders: Vec<Folder>,
    /// Where the latest chats were.
    pub recent: Vec<Folder>,
    /// There were more than 1,000; narrow them with `query`.
    pub more: bool,
}

#[apply(wire)]
pub struct Folder {
    pub name: String,
    pub path: String,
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
