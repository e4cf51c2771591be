use std::{collections::BTreeMap, io, path::PathBuf, sync::Mutex};

use serde::Deserialize;
use toml_edit::{DocumentMut, Item};

use crate::{Home, files};

/// `config.toml`. People edit it by hand, so Nudge changes single values and keeps the rest as written.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Config {
    pub workspace: Option<PathBuf>,
    pub paused: bool,
    pub concurrency: Option<u8>,
    pub fallback_agent: Option<String>,
    pub resume_after_limit: Option<bool>,
    pub quiet_after_seconds: Option<u32>,
    pub boards: BTreeMap<String, BoardSettings>,
    pub runners: BTreeMap<String, RunnerSettings>,
    pub agents: BTreeMap<String, AgentSettings>,
    pub folders: BTreeMap<PathBuf, FolderSettings>,
    pub downloads: Downloads,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AgentSettings {
    pub command: Option<Vec<String>>,
    pub name: Option<String>,
    pub writable: Vec<String>,
    pub asking_mode: Option<String>,
    pub key_variable: Option<String>,
    /// Whether to use one; the key itself is in the keychain.
    pub api_key: bool,
    pub trusted: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FolderSettings {
    pub allow_push: bool,
    pub full_access: bool,
    /// Phones may use it, and the folders inside it.
    pub shared: bool,
    /// False runs its jobs in place, without snapshots.
    pub undo: Option<bool>,
    /// Folders inside it that snapshots leave out.
    pub exclude: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BoardSettings {
    pub folder: Option<PathBuf>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RunnerSettings {
    pub cwd: Option<PathBuf>,
    pub concurrency: Option<u8>,
}

/// Mirrors, for networks that do not reach the usual places.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Downloads {
    pub registry: Option<String>,
    pub node: Option<Download>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Download {
    pub url: String,
    pub sha256: String,
}

impl Config {
    pub fn load(home: &Home) -> io::Result<Self> {
        let text = files::read_if_present(&home.config())?.unwrap_or_default();
        toml_edit::de::from_str(&text).map_err(|error| mistake(home, error))
    }

    /// Sets the value under a path of keys, such as `["agents", "mine", "name"]`.
    pub fn save(home: &Home, keys: &[&str], value: impl Into<toml_edit::Value>) -> io::Result<()> {
        Self::save_or_remove(home, keys, Some(value))
    }

    pub fn save_or_remove(home: &Home, keys: &[&str], value: Option<impl Into<toml_edit::Value>>) -> io::Result<()> {
        static SAVING: Mutex<()> = Mutex::new(());
        let _one_at_a_time = SAVING.lock();
        let text = files::read_if_present(&home.config())?.unwrap_or_default();
        let mut document: DocumentMut = text.parse().map_err(|error| mistake(home, error))?;
        let mut item = document.as_item_mut();
        for key in keys {
            if item.is_none() {
                let mut table = toml_edit::Table::new();
                table.set_implicit(true);
                *item = table.into();
            }
            item = item.get_mut(key).ok_or_else(|| mistake(home, format!("{key} must be inside a table")))?;
        }
        let mut value = value.map(Into::into);
        if let (Some(new), Some(old)) = (&mut value, item.as_value()) {
            *new.decor_mut() = old.decor().clone();
        }
        *item = value.map_or(Item::None, Item::Value);
        files::replace(&home.config(), document.to_string().as_bytes())
    }
}

fn mistake(home: &Home, error: impl std::fmt::Display) -> io::Error {
    let path = home.config();
    io::Error::other(format!("{} has a mistake. Correct it and try again.\n{error}", path.display()))
}
