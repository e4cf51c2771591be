//! Finds, installs, confines, starts and drives agents. ACP stays inside this crate.
//!
//! What differs between agents is data in `catalog.toml`; no code here asks which agent it is talking to.

mod approvals;
mod catalog;
mod confinement;
mod environment;
mod errand;
mod install;
mod probe;
mod problems;
mod process;
mod readiness;
mod recorder;
mod roster;
mod session;
mod settings;
mod sign_in;
mod surroundings;

pub use approvals::Approvals;
pub use confinement::Reach;
pub use environment::command_line_hint;
pub use errand::Errand;
pub use probe::{Exercise, Report};
pub use problems::out_of_usage;
pub use process::run_helper_if_asked;
pub use recorder::Recorder;
pub use roster::Agents;
pub use session::{
    JobSetup, Session, SessionSetup, ToolServer, check_may_be_changed, existing_folder, job_settings_folders,
};
pub use surroundings::folder_access;
