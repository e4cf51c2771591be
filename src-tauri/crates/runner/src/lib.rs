//! The runner role: takes jobs from a board and has this computer's agents work them.
//!
//! It reaches the board only through a link, so it cannot tell a local board from a remote one.

mod attempt;
mod prompt;
mod queue;

use std::{path::PathBuf, sync::Arc};

use nudge_agents::Agents;
use nudge_api::Link;
use tokio::sync::watch;

pub use queue::work_jobs;

pub struct Runner {
    pub id: String,
    pub home: nudge_system::Home,
    pub board: Link,
    pub agents: Arc<Agents>,
    pub concurrency: usize,
    /// The Nudge that agents call for their tools.
    pub tools_url: String,
    pub preferences: watch::Receiver<Preferences>,
}

/// What the computer's owner may change while the runner works.
#[derive(Clone, PartialEq)]
pub struct Preferences {
    pub workspace: Option<PathBuf>,
    pub paused: bool,
}
