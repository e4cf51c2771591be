//! What Nudge needs from the operating system. Nothing here knows about boards or agents.

mod config;
pub mod files;
mod home;
mod keychain;
mod logs;
pub mod secret;
mod shell_environment;
mod signals;
mod workplaces;

pub use config::{AgentSettings, BoardSettings, Config, Download, FolderSettings};
pub use home::{Home, command_line_program, expand_tilde};
pub use keychain::Keychain;
pub use logs::start_logging;
pub use shell_environment::{Environment, user_environment};
pub use signals::asked_to_quit;
