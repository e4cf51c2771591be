use macro_rules_attribute::apply;

use crate::{ComputerResult, Done, Time};

#[apply(wire)]
#[derive(Default)]
pub struct AgentStatus {
    pub id: String,
    pub name: String,
    pub readiness: Readiness,
    /// A check is under way; `readiness` is the result of the one before.
    pub checking: bool,
    /// What is wrong and what to do, unless the agent is ready.
    pub advice: Option<String>,
    /// When an agent that is out of usage can work again, if it said.
    pub resets_at: Option<Time>,
    pub version: Option<String>,
    pub models: Vec<Choice>,
    pub efforts: Vec<Choice>,
    /// What `install_agent` would do; absent if it has nothing to offer.
    pub offer: Option<InstallOffer>,
    pub installing: Option<InstallProgress>,
    /// Why the last install or update failed.
    pub install_error: Option<String>,
    /// Where to get an agent that Nudge cannot install.
    pub website: Option<String>,
    /// Known after a check.
    pub sign_in_methods: Vec<Choice>,
    /// Whether `set_api_key` works for this agent.
    pub takes_api_key: bool,
    /// The user chose to pay by use, with a key that is in the keychain.
    pub uses_api_key: bool,
    /// The owner lets it work even where nothing can hold it back.
    pub trusted: bool,
    /// Nudge has never been tried with the real agent.
    pub unverified: bool,
}

#[apply(wire)]
#[derive(Copy, Default, Eq)]
pub enum Readiness {
    /// Not checked yet.
    #[default]
    Unknown,
    Ready,
    NotInstalled,
    SignedOut,
    OutOfUsage,
    /// It cannot be held back on this computer; see `trust_agent`.
    NeedsTrust,
    Broken,
}

#[apply(wire)]
pub struct Choice {
    pub id: String,
    pub name: String,
}

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum InstallOffer {
    Install,
    Update,
}

#[apply(wire)]
pub struct InstallProgress {
    /// Such as "Downloading Claude".
    pub step: String,
    /// Bytes so far in this step.
    pub done: i64,
    pub total: Option<i64>,
}

/// Looks for agents again and checks them in the background.
#[apply(operation)]
#[declare(Host::check_agents -> ComputerResult, Changes, for Owner)]
#[derive(Default)]
pub struct CheckAgents {
    /// All of them by default.
    pub agent: Option<String>,
}

/// Starts to install or update an agent in Nudge's own folder. Its status shows the progress.
#[apply(operation)]
#[declare(Host::install_agent -> ComputerResult, Changes, for Owner)]
pub struct InstallAgent {
    /// One of this computer's agents, or an id from `list_registry_agents`.
    pub agent: String,
}

/// Stops an install. What was installed before stays.
#[apply(operation)]
#[declare(Host::cancel_install -> ComputerResult, Changes, for Owner)]
pub struct CancelInstall {
    pub agent: String,
}

/// Other agents from the public ACP registry that can be installed on this computer.
#[apply(operation)]
#[declare(Host::list_registry_agents -> RegistryAgents, Reads, for Owner)]
pub struct ListRegistryAgents {}

#[apply(wire)]
pub struct RegistryAgents {
    pub agents: Vec<RegistryAgent>,
}

#[apply(wire)]
pub struct RegistryAgent {
    pub id: String,
    pub name: String,
    pub version: String,
    pub description: String,
}

/// Says where an agent's program is, when Nudge does not find it.
#[apply(operation)]
#[declare(Host::set_agent_program -> ComputerResult, Changes, for Owner)]
pub struct SetAgentProgram {
    pub agent: String,
    pub path: String,
}

/// Has an agent pay by use with an API key, which is kept in the keychain.
#[apply(operation)]
#[declare(Host::set_api_key -> ComputerResult, Changes, for Owner)]
pub struct SetApiKey {
    pub agent: String,
    /// Leave it out to remove the key and go back to the agent's own sign-in.
    pub key: Option<String>,
}

/// Lets an agent work although neither the system nor its own modes can hold it back.
#[apply(operation)]
#[declare(Host::trust_agent -> ComputerResult, Changes, for Owner)]
pub struct TrustAgent {
    pub agent: String,
    pub trusted: bool,
}

/// Something that an agent wants to do, on a computer whose system cannot confine it.
#[apply(wire)]
pub struct Approval {
    pub id: String,
    pub agent_name: String,
    pub folder: String,
    pub title: String,
    /// The exact command or input, if the agent gave it.
    pub detail: String,
    pub state: ApprovalState,
}

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum ApprovalState {
    Open,
    Allowed,
    Refused,
    /// The turn ended before anyone answered.
    Closed,
}

/// Allows or refuses what an agent asked to do. The first answer counts; later ones change nothing.
#[apply(operation)]
#[declare(Host::answer_approval -> Done, Changes, for Owner)]
pub struct AnswerApproval {
    pub approval_id: String,
    pub allow: bool,
}
