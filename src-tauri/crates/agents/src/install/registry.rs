//! The public index of ACP agents.

use std::collections::BTreeMap;

use nudge_api::{RegistryAgent, Result, limits};
use nudge_system::Config;
use serde_json::Value;

use super::{download, is_built_in, platform};
use crate::catalog;

const INDEX: &str = "https://cdn.agentclientprotocol.com/registry/v1/latest/registry.json";

pub struct Entry {
    pub about: RegistryAgent,
    pub source: Distribution,
    pub arguments: Vec<String>,
    pub environment: BTreeMap<String, String>,
}

pub enum Distribution {
    Archive { url: String, sha256: Option<String>, command: String },
    Package(String),
}

/// The entries that parse, suit this computer and are not built in.
pub async fn fetch(config: &Config) -> Result<Vec<Entry>> {
    let response = download::get(config.downloads.registry.as_deref().unwrap_or(INDEX)).await?;
    let index: Value = response.json().await.map_err(download::unreachable)?;
    let entries = index["agents"].as_array().into_iter().flatten().filter_map(read);
    let is_ours =
        |id: &str| is_built_in(id) || catalog::built_in().iter().any(|spec| spec.registry_id.as_deref() == Some(id));
    Ok(entries.filter(|entry| !is_ours(&entry.about.id)).collect())
}

fn read(entry: &Value) -> Option<Entry> {
    let text = |value: &Value| value.as_str().map(str::to_owned);
    // The id becomes the name of a folder.
    let is_plain = |id: &String| {
        (1..=64).contains(&id.len()) && id.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_".contains(&it))
    };
    let about = RegistryAgent {
        id: text(&entry["id"]).filter(is_plain)?,
        name: limits::excerpt(entry["name"].as_str()?, 60),
        version: limits::excerpt(entry["version"].as_str()?, 40),
        description: limits::excerpt(entry["description"].as_str().unwrap_or_default(), 300),
    };
    let (binary, package) = (&entry["distribution"]["binary"][platform()], &entry["distribution"]["npx"]);
    let (source, details) = match text(&binary["archive"]).zip(text(&binary["cmd"])) {
        Some((url, command)) => (Distribution::Archive { url, sha256: text(&binary["sha256"]), command }, binary),
        None => (Distribution::Package(text(&package["package"])?), package),
    };
    let arguments = serde_json::from_value(details["args"].clone()).unwrap_or_default();
    Some(Entry {
        about,
        source,
        arguments,
        environment: serde_json::from_value(details["env"].clone()).unwrap_or_default(),
    })
}
