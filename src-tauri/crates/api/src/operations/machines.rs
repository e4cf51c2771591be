use macro_rules_attribute::apply;

use crate::{AgentStatus, Done, Time};

/// A runner, as the board knows it.
#[apply(wire)]
pub struct Machine {
    pub id: String,
    pub health: Health,
    pub running_jobs: i64,
    pub last_seen_at: Time,
    /// How often Reload was pressed since it started.
    pub reloads: i64,
    #[serde(flatten)]
    pub report: MachineReport,
}

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum Health {
    Online,
    /// It said goodbye.
    Stopped,
    /// Three heartbeats are missing. No change tells of this, so read again now and then.
    Offline,
}

/// What a runner says of itself.
#[apply(wire)]
#[derive(Default)]
#[serde(default)]
pub struct MachineReport {
    pub name: String,
    pub instance: Option<String>,
    pub system: String,
    pub version: String,
    pub folder: Option<String>,
    pub concurrency: u8,
    pub paused: bool,
    pub kept_alive_by: Keeper,
    /// What starts it again, typed on that machine. Absent for the app.
    pub recovery_command: Option<String>,
    pub agents: Vec<AgentStatus>,
}

#[apply(wire)]
#[derive(Copy, Default, Eq)]
pub enum Keeper {
    App,
    #[default]
    Terminal,
}

/// The machines that work your jobs.
#[apply(operation)]
#[declare(Board::list_machines -> Machines, Reads, for Owner | Device)]
pub struct ListMachines {}

#[apply(wire)]
pub struct Machines {
    pub machines: Vec<Machine>,
}

/// Has a machine that is online check its agents again.
#[apply(operation)]
#[declare(Board::reload_machine -> Done, Adds, for Owner | Device)]
pub struct ReloadMachine {
    pub machine_id: String,
}

/// Takes a machine that is not online off the list. It comes back if it starts again.
#[apply(operation)]
#[declare(Board::forget_machine -> Machines, Changes, for Owner)]
pub struct ForgetMachine {
    pub machine_id: String,
}
