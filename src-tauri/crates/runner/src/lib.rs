//! The runner role: takes jobs from a board and has this computer's agents work them.
//!
//! It reaches the board only through a link, so it cannot tell a local board from a remote one.

mod attempt;
mod awake;
pub mod ci;
mod git;
mod limits;
mod outputs;
mod prompt;
mod queue;
mod report;
pub mod review;
pub mod storage;
mod turn;
mod workplace;

use std::{path::PathBuf, sync::Arc};

use nudge_agents::Agents;
use nudge_api::{Keeper, Link};
use nudge_system::Home;
use tokio::sync::watch;

pub use queue::work_jobs;

pub struct Runner {
    pub id: String,
    pub instance: Option<String>,
    pub kept_alive_by: Keeper,
    /// The command and its arguments.
    pub started_with: Option<Vec<String>>,
    pub home: Home,
    pub board: Link,
    pub agents: Arc<Agents>,
    pub concurrency: u8,
    /// The Nudge that agents call for their tools.
    pub tools_url: String,
    pub preferences: watch::Receiver<Preferences>,
}

/// What the computer's owner may change while the runner works.
#[derive(Clone, PartialEq)]
pub struct Preferences {
    pub workspace: Option<PathBuf>,
    pub paused: bool,
    pub fallback_agent: Option<String>,
}
