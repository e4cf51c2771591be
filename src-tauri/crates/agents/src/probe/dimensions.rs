//! The rows of the compatibility matrix.

use std::collections::BTreeSet;

use nudge_api::EntryBody;
use serde_json::{Map, Value};

use crate::{
    Session,
    catalog::AgentSpec,
    session::{Call, Setting},
};

pub fn describe(spec: &AgentSpec, session: &Session, entries: &[EntryBody]) -> Map<String, Value> {
    let (seen, options, hello) = (session.observations(), session.options(), session.abilities());
    let can = &hello["agentCapabilities"];
    let delegates = |prefix: &str| seen.requests.iter().any(|method| method.starts_with(prefix));
    let execution = match (delegates("fs/"), delegates("terminal/")) {
        (true, true) => "delegated",
        (false, false) if seen.asked_for.is_empty() => "local",
        (false, false) => "local, asking",
        _ => "partly delegated",
    };
    let gated = |kind: &str| {
        if seen.asked_for.contains(kind) {
            "asks"
        } else if seen.asked_for.iter().any(|it| it == "other" || it == "none") {
            "asks, without a kind"
        } else {
            "does not ask"
        }
    };
    let methods = hello["authMethods"].as_array().into_iter().flatten().filter_map(|method| method["id"].as_str());
    let model = options.model.current.clone().unwrap_or_default();
    let has_usage = entries.iter().any(|entry| matches!(entry, EntryBody::TurnEnd { usage: Some(_), .. }));
    let failed_tools = entries
        .iter()
        .any(|entry| matches!(entry, EntryBody::Tool(tool) if tool.status == nudge_api::Progress::Failed));
    let uuid = session.conversation_id().split('-').map(str::len).eq([8, 4, 4, 4, 12]);

    let rows: [(&str, String); _] = [
        ("Command", spec.command.join(" ")),
        ("Version", session.version().unwrap_or("not given".into())),
        ("Transport", "stdio".into()),
        ("Protocol version", hello["protocolVersion"].to_string()),
        ("agentInfo", yes(hello["agentInfo"].is_object())),
        ("Execution", execution.into()),
        ("fs delegation", yes(delegates("fs/"))),
        ("terminal delegation", yes(delegates("terminal/"))),
        ("Auth methods", list(&methods.map(str::to_owned).collect())),
        ("authenticate needed", seen.authenticated_with.clone().unwrap_or("no".into())),
        ("Credential source", if spec.uses_key { "key from the keychain" } else { "its own" }.into()),
        ("Needs secrets from the environment", yes(spec.uses_key)),
        ("Mode probed", options.mode.current.clone().unwrap_or("none".into())),
        ("Permission: edit", gated("edit").into()),
        ("Permission: execute", gated("execute").into()),
        ("Permission option id", list(&seen.allow_option_ids)),
        ("Permission kind field", list(&seen.asked_for)),
        ("Models", options.model.choices.len().to_string()),
        (
            "Model id format",
            if model.contains('[') {
                "model[options]"
            } else if model.contains(['/', ':']) {
                "provider/model"
            } else {
                "flat"
            }
            .into(),
        ),
        ("Model probed", model),
        ("Model set by", call(&options.model)),
        ("Effort set by", call(&options.effort)),
        ("Mode set by", call(&options.mode)),
        ("Session id", if uuid { "UUID" } else { "other" }.into()),
        ("Session updates", seen.updates.to_string()),
        ("Update kinds", list(&seen.update_kinds)),
        ("Updates outside the schema", seen.unreadable.to_string()),
        ("Tool errors", yes(failed_tools)),
        ("Token usage", yes(has_usage)),
        ("embeddedContext", yes(can["promptCapabilities"]["embeddedContext"] == true)),
        ("image", yes(can["promptCapabilities"]["image"] == true)),
        ("audio", yes(can["promptCapabilities"]["audio"] == true)),
        ("loadSession", yes(can["loadSession"] == true)),
        ("session/resume", yes(can["sessionCapabilities"]["resume"].is_object())),
    ];
    rows.into_iter().map(|(name, value)| (name.to_owned(), value.into())).collect()
}

fn yes(value: bool) -> String {
    if value { "yes" } else { "no" }.into()
}

fn list(names: &BTreeSet<String>) -> String {
    if names.is_empty() { "none".into() } else { names.iter().cloned().collect::<Vec<_>>().join(", ") }
}

fn call(setting: &Setting) -> String {
    match &setting.call {
        Some(Call::ConfigOption(_)) => "set_config_option".into(),
        Some(Call::Dedicated(method, _)) => method.trim_start_matches("session/").into(),
        None => "none".into(),
    }
}
