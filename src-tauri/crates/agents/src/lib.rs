//! Finds, confines, starts and drives agents. ACP stays inside this crate.
//!
//! What differs between agents is data in `catalog.toml`; no code here asks which agent it is talking to.

mod catalog;
mod confinement;
mod environment;
mod problems;
mod process;
mod recorder;
mod roster;
mod session;

pub use confinement::Reach;
pub use process::run_helper_if_asked;
pub use recorder::Recorder;
pub use roster::Agents;
pub use session::{Session, SessionSetup, ToolServer, existing_folder};
