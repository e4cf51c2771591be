use std::{
    env, io,
    path::{Path, PathBuf},
};

use crate::files;

/// Nudge's own folder: `NUDGE_HOME`, or `~/.nudge`.
#[derive(Clone, Debug)]
pub struct Home {
    root: PathBuf,
}

impl Home {
    pub fn from_environment() -> io::Result<Self> {
        let root = match env::var_os("NUDGE_HOME").filter(|value| !value.is_empty()) {
            Some(root) => PathBuf::from(root),
            None => env::home_dir()
                .ok_or_else(|| io::Error::other("You have no home folder. Set NUDGE_HOME."))?
                .join(".nudge"),
        };
        Self::at(&root)
    }

    pub fn at(root: &Path) -> io::Result<Self> {
        let home = Self { root: std::path::absolute(root)? };
        files::create_private_folder(&home.private())?;
        Ok(home)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn config(&self) -> PathBuf {
        self.root.join("config.toml")
    }

    /// Stores, pairings and everything else that no agent may see.
    pub fn private(&self) -> PathBuf {
        self.root.join("private")
    }

    pub fn logs(&self) -> PathBuf {
        self.root.join("logs")
    }

    /// Agents that Nudge installed. Every agent may read this, and none may write it.
    pub fn installs(&self) -> PathBuf {
        self.root.join("agents").join("installed")
    }

    /// A state folder for one agent alone.
    pub fn agent_home(&self, name: &str) -> PathBuf {
        self.root.join("agents").join("homes").join(name)
    }
}

/// Reads a leading `~` as the user's home folder.
pub fn expand_tilde(path: impl AsRef<Path>) -> PathBuf {
    match (path.as_ref().strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest).components().collect(),
        _ => path.as_ref().to_owned(),
    }
}

/// `nudge-mcp`, which is this program or is installed beside it.
pub fn command_line_program() -> Option<PathBuf> {
    let program = env::current_exe().ok()?.with_file_name(format!("nudge-mcp{}", env::consts::EXE_SUFFIX));
    program.is_file().then_some(program)
}
