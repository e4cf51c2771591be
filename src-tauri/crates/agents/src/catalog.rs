use std::{collections::BTreeMap, sync::LazyLock};

use nudge_system::Config;
use serde::Deserialize;

/// All that Nudge knows about one agent.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AgentSpec {
    pub id: String,
    pub name: String,
    /// Other ids that mean this agent.
    pub aliases: Vec<String>,
    pub command: Vec<String>,
    pub environment: BTreeMap<String, String>,
    /// Its own state. A path may start with `~` or be a `$VARIABLE`; one that ends in `/` is made if missing.
    pub writable: Vec<String>,
    /// Variables that look like secrets but are its subscription's sign-in.
    pub keeps: Vec<String>,
    /// Where it takes its temporary folder from, if not from TMPDIR.
    pub temporary_variable: Option<String>,
    /// Its mode when the system confines it.
    pub confined_mode: Option<String>,
    /// The mode in which it asks before it writes or runs anything.
    pub asking_mode: Option<String>,
    /// Model families for jobs, best first. Names go stale, so these are matched against what it lists.
    pub strongest: Vec<String>,
}

#[derive(Deserialize)]
struct Catalog {
    agents: Vec<AgentSpec>,
}

static BUILT_IN: LazyLock<Catalog> =
    LazyLock::new(|| toml_edit::de::from_str(include_str!("catalog.toml")).expect("the catalog is valid"));

/// The user's own agents first. One with a built-in id changes how that agent is started.
pub fn all(config: &Config) -> Vec<AgentSpec> {
    let mut built_in = BUILT_IN.agents.clone();
    let mut specs = Vec::new();
    for (id, custom) in &config.agents {
        let mut spec = match built_in.iter().position(|spec| spec.answers_to(id)) {
            Some(index) => built_in.remove(index),
            None => AgentSpec { id: id.clone(), name: id.clone(), ..AgentSpec::default() },
        };
        spec.name = custom.name.clone().unwrap_or(spec.name);
        spec.command = custom.command.clone();
        spec.writable.extend(custom.writable.iter().cloned());
        specs.push(spec);
    }
    specs.extend(built_in);
    specs
}

impl AgentSpec {
    pub fn answers_to(&self, name: &str) -> bool {
        [&self.id, &self.name].into_iter().chain(&self.aliases).any(|known| known.eq_ignore_ascii_case(name.trim()))
    }
}
