//! An agent's models, efforts and modes, and the call by which each is set.

use agent_client_protocol::UntypedMessage;
use nudge_api::Choice;
use serde_json::{Value, json};

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub model: Setting,
    pub effort: Setting,
    pub mode: Setting,
}

#[derive(Clone, Debug, Default)]
pub struct Setting {
    pub choices: Vec<Choice>,
    pub current: Option<String>,
    pub call: Option<Call>,
}

#[derive(Clone, Debug)]
pub enum Call {
    /// `session/set_config_option`, with the option's id.
    ConfigOption(String),
    /// A method of its own from before config options, and the name of its parameter.
    Dedicated(&'static str, &'static str),
}

impl Options {
    /// Takes in whatever an answer or update says about the settings.
    pub fn absorb(&mut self, message: &Value) {
        if let Some(options) = message["configOptions"].as_array() {
            // The list is always whole: effort comes and goes with the model.
            self.effort = Setting::default();
            for (setting, category) in
                [(&mut self.model, "model"), (&mut self.effort, "thought_level"), (&mut self.mode, "mode")]
            {
                // Ids differ between agents, and one files its provider under "model" too.
                let candidates = options.iter().filter(|option| option["category"] == category);
                if let Some(option) = candidates.min_by_key(|option| option["id"] != category) {
                    let call = text(&option["id"]).map(Call::ConfigOption);
                    *setting = Setting {
                        choices: choices(&option["options"], "value"),
                        current: text(&option["currentValue"]),
                        call,
                    };
                }
            }
        }
        for (setting, state, [available, id, current], call) in [
            (
                &mut self.model,
                "models",
                ["availableModels", "modelId", "currentModelId"],
                Call::Dedicated("session/set_model", "modelId"),
            ),
            (
                &mut self.mode,
                "modes",
                ["availableModes", "id", "currentModeId"],
                Call::Dedicated("session/set_mode", "modeId"),
            ),
        ] {
            let state = &message[state];
            if state.is_object() && !matches!(setting.call, Some(Call::ConfigOption(_))) {
                *setting = Setting {
                    choices: choices(&state[available], id),
                    current: text(&state[current]),
                    call: Some(call),
                };
            }
        }
    }
}

impl Setting {
    /// By id, or as people type it: the name or id in any letter case.
    pub fn find(&self, wanted: &str) -> Option<&Choice> {
        let loosely =
            |choice: &&Choice| [&choice.id, &choice.name].iter().any(|it| it.eq_ignore_ascii_case(wanted.trim()));
        self.choices.iter().find(|choice| choice.id == wanted).or_else(|| self.choices.iter().find(loosely))
    }

    /// Agents list the newest of a family first.
    pub fn first_of(&self, families: &[String]) -> Option<&Choice> {
        families.iter().find_map(|family| self.choices.iter().find(|choice| choice.id.to_lowercase().contains(family)))
    }

    pub fn request(&self, session_id: &str, value: &str) -> Option<UntypedMessage> {
        let (method, params) = match self.call.as_ref()? {
            Call::ConfigOption(id) => {
                ("session/set_config_option", json!({ "sessionId": session_id, "configId": id, "value": value }))
            }
            Call::Dedicated(method, parameter) => (*method, json!({ "sessionId": session_id, *parameter: value })),
        };
        Some(UntypedMessage { method: method.into(), params })
    }
}

fn text(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned)
}

/// Choices may come in groups.
fn choices(list: &Value, id: &str) -> Vec<Choice> {
    let one = |item: &Value| match text(&item[id]) {
        Some(id) => vec![Choice { name: text(&item["name"]).unwrap_or_else(|| id.clone()), id }],
        None => choices(&item["options"], id),
    };
    list.as_array().into_iter().flatten().flat_map(one).collect()
}
