//! What was said and done in a job or a chat. Both use the same entries and the same paging.

use macro_rules_attribute::apply;

use crate::{Approval, Entity, ProblemKind, Result, Time, limits};

/// How much of a tool's output or of a changed file a page of entries carries.
const PREVIEW_BYTES: usize = 8 << 10;

/// One step of a conversation. An entry can change while its turn runs; the index stays.
#[apply(wire)]
pub struct Entry {
    pub index: i64,
    #[serde(flatten)]
    pub body: EntryBody,
}

#[apply(wire)]
#[serde(tag = "kind")]
pub enum EntryBody {
    User {
        text: String,
        /// The names of the pictures and files sent with it.
        attachments: Vec<String>,
    },
    /// Markdown. A long message is several entries; `continues` joins one to the entry before it.
    Agent {
        text: String,
        continues: bool,
    },
    Thought {
        text: String,
        continues: bool,
    },
    Tool(ToolUse),
    /// It can be answered while it is among the computer's `approvals`.
    Approval(Approval),
    Plan {
        steps: Vec<PlanStep>,
    },
    /// Something that the chat made, as Nudge's own tools recorded it.
    Created {
        entity: Entity,
        /// The agent suggests giving this card to an agent; see `make_task`.
        proposed: bool,
    },
    /// Nudge's own words, such as why a turn ended early.
    Notice {
        text: String,
        problem: Option<ProblemKind>,
    },
    TurnEnd {
        at: Time,
        milliseconds: i64,
        usage: Option<Usage>,
        billing: Billing,
    },
}

#[apply(wire)]
#[derive(Default)]
pub struct ToolUse {
    pub title: String,
    pub action: ToolAction,
    pub status: Progress,
    pub output: String,
    pub edits: Vec<FileEdit>,
    /// More is stored than is shown here; ask for this entry `whole`.
    pub shortened: bool,
}

#[apply(wire)]
#[derive(Copy, Default, Eq)]
pub enum ToolAction {
    Read,
    Edit,
    Delete,
    Move,
    Search,
    Run,
    Think,
    Fetch,
    #[default]
    Other,
}

#[apply(wire)]
#[derive(Copy, Default, Eq)]
pub enum Progress {
    #[default]
    Pending,
    Running,
    Done,
    Failed,
}

#[apply(wire)]
pub struct FileEdit {
    pub path: String,
    /// Absent for a new file.
    pub before: Option<String>,
    pub after: String,
}

#[apply(wire)]
pub struct PlanStep {
    pub text: String,
    pub status: Progress,
}

#[apply(wire)]
#[derive(Copy, Default)]
pub struct Usage {
    pub input_tokens: i64,
    pub output_tokens: i64,
}

/// How a turn is paid for.
#[apply(wire)]
#[derive(Copy, Eq)]
pub enum Billing {
    /// Whatever the agent itself is signed in to, usually a subscription.
    SignIn,
    /// By use: with the key given to Nudge, or one that the agent says it was set up with.
    ApiKey,
}

/// Which entries to read. The newest that match are returned.
#[apply(wire)]
#[derive(Default)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, ts(optional_fields))]
pub struct TranscriptRange {
    /// Only entries added or changed after this `revision`.
    pub since: Option<i64>,
    /// Only entries with a lower index.
    pub before: Option<i64>,
    pub limit: Option<u32>,
    /// The one newest entry, with nothing shortened.
    pub whole: Option<bool>,
}

#[apply(wire)]
pub struct Transcript {
    /// Oldest first.
    pub entries: Vec<Entry>,
    /// Pass as `since` to get what changes from here on.
    pub revision: i64,
    /// Earlier entries match too; read them with `before`.
    pub more: bool,
}

impl TranscriptRange {
    /// Builds a page from a store's `read(since, before, count)`, which gives entries as JSON, newest first.
    pub fn read(&self, revision: i64, read: impl FnOnce(i64, i64, i64) -> Result<Vec<String>>) -> Result<Transcript> {
        let whole = self.whole == Some(true);
        let limit = if whole { 1 } else { limits::page(self.limit)? };
        let rows = read(self.since.unwrap_or(-1), self.before.unwrap_or(i64::MAX), limit as i64 + 1)?;
        let mut entries = Vec::new();
        for row in rows.iter().take(limit).rev() {
            let mut entry: Entry = serde_json::from_str(row)?;
            if let (EntryBody::Tool(tool), false) = (&mut entry.body, whole) {
                tool.shortened = tool.cut_to(PREVIEW_BYTES);
            }
            entries.push(entry);
        }
        Ok(Transcript { entries, revision, more: rows.len() > limit })
    }
}

impl ToolUse {
    /// Shares `bytes` among the output and the edits, and says whether anything had to go.
    pub fn cut_to(&mut self, bytes: usize) -> bool {
        let edits = self.edits.iter_mut().flat_map(|edit| edit.before.iter_mut().chain([&mut edit.after]));
        let texts: Vec<_> = edits.chain([&mut self.output]).collect();
        if texts.iter().map(|text| text.len()).sum::<usize>() <= bytes {
            return false;
        }
        let share = bytes / texts.len();
        for text in texts {
            *text = limits::cut_middle(text, share);
        }
        true
    }
}
