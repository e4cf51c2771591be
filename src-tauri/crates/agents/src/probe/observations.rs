use std::collections::BTreeSet;

use serde_json::Value;

/// A misbehaving agent must not be able to grow these without end.
const KEPT: usize = 40;

/// What an agent has been seen to do.
#[derive(Clone, Default)]
pub struct Observations {
    pub requests: BTreeSet<String>,
    pub update_kinds: BTreeSet<String>,
    pub updates: usize,
    /// Updates that the protocol's schema does not allow.
    pub unreadable: usize,
    /// The method that it had to be told to sign in with.
    pub authenticated_with: Option<String>,
    /// The kinds of tool that it asked about.
    pub asked_for: BTreeSet<String>,
    pub allow_option_ids: BTreeSet<String>,
}

impl Observations {
    pub fn update(&mut self, update: &Value) {
        self.updates += 1;
        note(&mut self.update_kinds, update["sessionUpdate"].as_str().unwrap_or("none"));
    }

    pub fn request(&mut self, method: &str, parameters: &Value) {
        note(&mut self.requests, method);
        if let Some(options) = parameters["options"].as_array() {
            note(&mut self.asked_for, parameters["toolCall"]["kind"].as_str().unwrap_or("none"));
            let allowing = options.iter().filter(|option| option["kind"] == "allow_once");
            allowing
                .filter_map(|option| option["optionId"].as_str())
                .for_each(|id| note(&mut self.allow_option_ids, id));
        }
    }
}

fn note(seen: &mut BTreeSet<String>, name: &str) {
    if seen.len() < KEPT && !seen.contains(name) {
        seen.insert(nudge_api::limits::excerpt(name, 60));
    }
}
