//! Turns ACP's session updates into transcript entries.

use std::path::{MAIN_SEPARATOR, Path};

use agent_client_protocol::v1::schema::{
    ContentBlock, ContentChunk, PlanEntryStatus, SessionUpdate, ToolCallContent, ToolCallStatus, ToolCallUpdate,
    ToolKind,
};
use nudge_api::{FileEdit, PlanStep, Progress, SlashCommand, ToolAction, ToolUse, limits};
use serde_json::Value;

use super::listener::Turn;
use crate::{
    Recorder,
    recorder::{CI_TITLE, Voice},
};

const COMMANDS_KEPT: usize = 300;
const TITLE_BYTES: usize = 2_000;

/// Fails for an update that does not fit the schema, which is then skipped.
pub fn record(turn: &Turn, folder: &Path, update: Value) -> serde_json::Result<()> {
    let recorder = &turn.recorder;
    match serde_json::from_value(update)? {
        SessionUpdate::AgentMessageChunk(chunk) => text(recorder, Voice::Message, chunk),
        SessionUpdate::AgentThoughtChunk(chunk) => text(recorder, Voice::Thought, chunk),
        SessionUpdate::ToolCall(call) => tool(turn, folder, call.into()),
        SessionUpdate::ToolCallUpdate(update) => tool(turn, folder, update),
        SessionUpdate::Plan(plan) => {
            let steps = plan.entries.into_iter().map(|entry| PlanStep {
                text: entry.content,
                status: match entry.status {
                    PlanEntryStatus::Completed => Progress::Done,
                    PlanEntryStatus::InProgress => Progress::Running,
                    _ => Progress::Pending,
                },
            });
            recorder.plan(steps.collect());
        }
        _ => {}
    }
    Ok(())
}

pub fn commands(update: &Value) -> Vec<SlashCommand> {
    let short = |text: &Value| text.as_str().map(|text| limits::excerpt(text, 200));
    let command = |it: &Value| {
        let name = short(&it["name"])?.trim_start_matches('/').to_owned();
        Some(SlashCommand {
            name,
            description: short(&it["description"]).unwrap_or_default(),
            hint: short(&it["input"]["hint"]),
        })
    };
    update["availableCommands"].as_array().into_iter().flatten().filter_map(command).take(COMMANDS_KEPT).collect()
}

fn text(recorder: &Recorder, voice: Voice, chunk: ContentChunk) {
    recorder.text(voice, chunk.message_id.map(|id| id.to_string()), &as_text(chunk.content));
}

fn as_text(block: ContentBlock) -> String {
    match block {
        ContentBlock::Text(content) => content.text,
        ContentBlock::ResourceLink(link) => link.uri,
        ContentBlock::Image(_) => "(a picture)".into(),
        _ => String::new(),
    }
}

fn tool(turn: &Turn, folder: &Path, update: ToolCallUpdate) {
    let (id, fields, meta) = (update.tool_call_id.to_string(), update.fields, Value::from(update.meta));
    let relative = |text: &str| text.replace(&format!("{}{MAIN_SEPARATOR}", folder.display()), "");
    let (mut texts, mut edits) = (Vec::new(), Vec::new());
    for part in fields.content.into_iter().flatten() {
        match part {
            ToolCallContent::Content(content) => texts.push(as_text(content.content)),
            ToolCallContent::Diff(diff) => {
                edits.push(FileEdit {
                    path: relative(&diff.path.to_string_lossy()),
                    before: diff.old_text,
                    after: diff.new_text,
                });
            }
            ToolCallContent::Terminal(terminal) => {
                _ = turn.terminals.shown_in.lock().insert(terminal.terminal_id.to_string(), id.clone())
            }
            _ => {}
        }
    }
    let names_ci = |text: &str| text.to_lowercase().replace(['_', ' '], "").contains("runciworkflow");
    let is_ci = fields.title.as_deref().is_some_and(names_ci)
        || edits.is_empty()
            && fields.raw_input.as_ref().is_some_and(|input| input.to_string().contains("run_ci_workflow"));
    let mut named = fields.raw_input.as_ref().map(paths_and_commands).unwrap_or_default();
    named.extend(fields.locations.into_iter().flatten().map(|location| location.path.display().to_string()));
    named.extend(fields.title.clone().filter(|_| named.is_empty() && fields.kind == Some(ToolKind::Execute)));
    named.extend(edits.iter().map(|edit| edit.path.clone()));
    let has_command = fields.raw_input.as_ref().is_some_and(|input| !input["command"].is_null());
    let mut may_write = false;
    turn.recorder.tool(&id, |tool| {
        // Agents repeat a call's arguments in its title and output, and a workflow's inputs are never stored.
        if is_ci || tool.title == CI_TITLE {
            *tool = ToolUse {
                title: CI_TITLE.into(),
                status: fields.status.map_or(tool.status, progress),
                ..ToolUse::default()
            };
            return;
        }
        if let Some(title) = fields.title {
            tool.title = limits::cut_middle(&relative(&title), TITLE_BYTES);
        }
        tool.action = fields.kind.map_or(tool.action, action);
        tool.status = fields.status.map_or(tool.status, progress);
        may_write = !edits.is_empty()
            || matches!(tool.action, ToolAction::Edit | ToolAction::Delete | ToolAction::Move | ToolAction::Run)
            || tool.action == ToolAction::Other && has_command;
        // A closing "file written" should not wipe out what was written.
        if !edits.is_empty() {
            tool.edits = edits;
        }
        match (meta["terminal_output"]["data"].as_str(), fields.raw_output) {
            (Some(more), _) => tool.output += more,
            _ if !texts.is_empty() => tool.output = texts.join("\n"),
            (_, Some(Value::String(output))) if tool.output.is_empty() => tool.output = output,
            _ => {}
        }
        // What was read without trouble is a file's text, whatever it says.
        if tool.status == Progress::Failed
            || !matches!(tool.action, ToolAction::Read | ToolAction::Search | ToolAction::Fetch)
        {
            turn.look_for_block(&tool.output);
        }
    });
    turn.recorder.mention(named.into_iter().filter(|_| may_write));
}

/// Each agent names its tools' arguments differently.
fn paths_and_commands(input: &Value) -> Vec<String> {
    let is_wanted = |key: &str| {
        ["path", "file", "command", "cmd"].iter().any(|word| key.to_lowercase().contains(word)) && !key.contains("text")
    };
    let values = input.as_object().into_iter().flatten().filter(|(key, _)| is_wanted(key)).map(|(_, value)| value);
    values
        .flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice))
        .filter_map(Value::as_str)
        .map(str::to_owned)
        .collect()
}

fn action(kind: ToolKind) -> ToolAction {
    match kind {
        ToolKind::Read => ToolAction::Read,
        ToolKind::Edit => ToolAction::Edit,
        ToolKind::Delete => ToolAction::Delete,
        ToolKind::Move => ToolAction::Move,
        ToolKind::Search => ToolAction::Search,
        ToolKind::Execute => ToolAction::Run,
        ToolKind::Think => ToolAction::Think,
        ToolKind::Fetch => ToolAction::Fetch,
        _ => ToolAction::Other,
    }
}

fn progress(status: ToolCallStatus) -> Progress {
    match status {
        ToolCallStatus::InProgress => Progress::Running,
        ToolCallStatus::Completed => Progress::Done,
        ToolCallStatus::Failed => Progress::Failed,
        _ => Progress::Pending,
    }
}
