//! Writes docs/tools.md from the tools, and fails when the committed file is out of date.

use std::{fmt::Write, fs, path::Path};

use nudge_api::{
    CallerKind::{Assistant, Intake, Job, Question},
    Effect,
};

use crate::{schema, server::offered};

const OPENING: &str = "# Tools

<!-- Generated from the operations by scripts/generate. Do not edit. -->

The same tools are served on stdio and at `/mcp`. Each is also an operation of the [HTTP API](usage.md#http-api), whose
OpenAPI document describes the results. [Board](board.md#typed-values) says how dates, people and labels may be written.
";

#[test]
fn the_committed_reference_matches_the_tools() {
    let mut text = OPENING.to_owned();
    let only_for_jobs = offered(Job).filter(|spec| !spec.admits(Assistant));
    for spec in offered(Assistant).chain(only_for_jobs) {
        let effect = match spec.effect {
            Effect::Reads => "Only reads.",
            Effect::Adds => "Adds.",
            Effect::Changes => "Changes.",
        };
        let callers = [("clients and chats", Assistant), ("work", Job), ("intake", Intake), ("questions", Question)];
        let callers: Vec<_> = callers.iter().filter(|(_, kind)| spec.admits(*kind)).map(|(name, _)| *name).collect();
        let jobs = format!(" For: {}.", callers.join(", "));
        writeln!(text, "\n## `{}`\n\n{} *{effect}{jobs}*", spec.name, spec.description()).unwrap();
        let input = serde_json::Value::from(schema::for_tool(spec));
        for (number, (name, field)) in input["properties"].as_object().unwrap().iter().enumerate() {
            if number == 0 {
                text += "\n| Input | Type | Meaning |\n|---|---|---|\n";
            }
            let is_required = input["required"].as_array().is_some_and(|names| names.iter().any(|it| it == name));
            let (kind, meaning) = (field["type"].as_str().unwrap(), field["description"].as_str().unwrap_or_default());
            writeln!(text, "| `{name}` | {kind}{} | {meaning} |", if is_required { ", required" } else { "" }).unwrap();
        }
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../docs/tools.md");
    if std::env::var_os("NUDGE_GENERATE").is_some() {
        fs::write(&path, &text).unwrap();
    }
    assert!(fs::read_to_string(&path).unwrap() == text, "docs/tools.md is out of date: run scripts/generate");
}
