//! Turns ACP's session updates into transcript entries.

use agent_client_protocol::v1::schema::{
    ContentBlock, ContentChunk, PlanEntryStatus, SessionUpdate, ToolCallContent, ToolCallStatus, ToolCallUpdate,
    ToolKind,
};
use nudge_api::{FileEdit, PlanStep, Progress, ToolAction, ToolUse, limits};
use serde_json::Value;

use crate::{Recorder, recorder::Voice};

const TITLE_BYTES: usize = 2_000;

/// Updates of a kind that we do not know are skipped.
pub fn record(recorder: &Recorder, update: Value) {
    match serde_json::from_value(update) {
        Ok(SessionUpdate::AgentMessageChunk(chunk)) => text(recorder, Voice::Message, chunk),
        Ok(SessionUpdate::AgentThoughtChunk(chunk)) => text(recorder, Voice::Thought, chunk),
        Ok(SessionUpdate::ToolCall(call)) => tool(recorder, call.into()),
        Ok(SessionUpdate::ToolCallUpdate(update)) => tool(recorder, update),
        Ok(SessionUpdate::Plan(plan)) => {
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

pub fn tool(recorder: &Recorder, update: ToolCallUpdate) {
    let fields = update.fields;
    recorder.tool(&update.tool_call_id.to_string(), |tool| {
        if let Some(title) = fields.title {
            tool.title = limits::cut_middle(&title, TITLE_BYTES);
        }
        tool.action = fields.kind.map_or(tool.action, action);
        tool.status = fields.status.map_or(tool.status, progress);
        if let Some(content) = fields.content {
            replace_content(tool, content);
        }
        if let (true, Some(Value::String(output))) = (tool.output.is_empty(), fields.raw_output) {
            tool.output = output;
        }
    });
}

fn replace_content(tool: &mut ToolUse, content: Vec<ToolCallContent>) {
    let (mut texts, mut edits) = (Vec::new(), Vec::new());
    for part in content {
        match part {
            ToolCallContent::Content(content) => texts.push(as_text(content.content)),
            ToolCallContent::Diff(diff) => {
                edits.push(FileEdit {
                    path: diff.path.display().to_string(),
                    before: diff.old_text,
                    after: diff.new_text,
                });
            }
            _ => {}
        }
    }
    if !texts.is_empty() {
        tool.output = texts.join("\n");
    }
    // A closing "file written" should not wipe out what was written.
    if !edits.is_empty() {
        tool.edits = edits;
    }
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
