//! What the owner decides about an agent: its program, its key, and whether to trust it.

use std::sync::Arc;

use nudge_api::{Error, Problem, Result};
use nudge_system::{Config, expand_tilde};

use crate::{Agents, catalog::AgentSpec, problems};

impl Agents {
    pub async fn set_program(self: &Arc<Self>, agent: &str, path: &str) -> Result<()> {
        let (spec, program) = (self.spec(agent)?, expand_tilde(path.trim()));
        if !program.is_absolute() || which::which(&program).is_err() {
            return Err(Error::invalid(format!(
                "{} is not a program. Choose the file that starts {}.",
                program.display(),
                spec.name
            )));
        }
        let command: toml_edit::Array =
            [program.display().to_string()].into_iter().chain(spec.arguments().to_vec()).collect();
        self.save(&spec, "command", command).await
    }

    pub async fn set_trusted(self: &Arc<Self>, agent: &str, trusted: bool) -> Result<()> {
        self.save(&self.spec(agent)?, "trusted", trusted).await
    }

    pub async fn set_api_key(self: &Arc<Self>, agent: &str, key: Option<String>) -> Result<()> {
        let (spec, key) = (self.spec(agent)?, key.map(|key| key.trim().to_owned()));
        if spec.key.is_none() {
            return Err(Error::invalid(format!("{} takes no key from Nudge. Use its own sign-in.", spec.name)));
        }
        let Some(key) = key else {
            // First, so that billing stops even if the keychain refuses.
            self.save(&spec, "api_key", false).await?;
            return Ok(self.keychain.write(&entry_name(&spec), None).await?);
        };
        if !(1..=1_000).contains(&key.len()) || !key.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(Error::invalid("That does not look like an API key. Paste the key alone, with no spaces."));
        }
        self.keychain.write(&entry_name(&spec), Some(key)).await?;
        self.save(&spec, "api_key", true).await
    }

    /// A key that cannot be read stops the turn: it is never billed another way instead.
    pub(crate) async fn api_key(&self, spec: &AgentSpec) -> Result<Option<String>, Problem> {
        if !spec.uses_key {
            return Ok(None);
        }
        let missing = || {
            problems::plain(format!(
                "{}'s API key is no longer in the keychain. Enter it again, or stop using a key.",
                spec.name
            ))
        };
        self.keychain.read(&entry_name(spec)).await.map_err(problems::plain)?.ok_or_else(missing).map(Some)
    }

    async fn save(self: &Arc<Self>, spec: &AgentSpec, key: &str, value: impl Into<toml_edit::Value>) -> Result<()> {
        let config = self.config()?;
        let table = spec.aliases.iter().find(|alias| config.agents.contains_key(*alias)).unwrap_or(&spec.id);
        Config::save(&self.home, &["agents", table, key], value)?;
        self.update(&spec.id, |status| status.resets_at = None);
        Ok(self.check_again(Some(&spec.id)).await?)
    }
}

fn entry_name(spec: &AgentSpec) -> String {
    format!("API key for {}", spec.id)
}
