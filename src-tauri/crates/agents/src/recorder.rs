//! Gathers a turn's steps into transcript entries, and has them saved in batches.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    pin::pin,
    sync::Arc,
    time::{Duration, Instant},
};

use futures::future::{Either, select};
use nudge_api::{Approval, ApprovalState, Entry, EntryBody, Outcome, PlanStep, Progress, Result, ToolUse, limits};
use parking_lot::Mutex;
use tokio::sync::Notify;

/// A growing entry is saved whole each time, so a long message is split to keep that cheap.
const PART_BYTES: usize = 16 << 10;
pub(crate) const CI_TITLE: &str = "Run a CI workflow";
const BETWEEN_SAVES: Duration = Duration::from_millis(40);

#[derive(Clone)]
pub struct Recorder(Arc<Shared>);

struct Shared {
    state: Mutex<State>,
    changed: Notify,
}

#[derive(Default)]
struct State {
    next_index: i64,
    /// Entries that may still change or are not saved yet. The rest are forgotten, which bounds memory.
    held: BTreeMap<i64, EntryBody>,
    unsaved: BTreeSet<i64>,
    /// The entry that the next chunk of text goes on, and the message it belongs to.
    open_text: Option<(i64, Option<String>)>,
    tools: HashMap<String, i64>,
    plan: Option<i64>,
    answer: String,
    used_a_tool: bool,
    /// The paths and command lines by which the agent may have changed files.
    mentions: Vec<String>,
    changed_at: Option<Instant>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Voice {
    Message,
    Thought,
}

impl Recorder {
    pub fn new(next_index: i64) -> Self {
        Self(Arc::new(Shared { state: Mutex::new(State { next_index, ..State::default() }), changed: Notify::new() }))
    }

    /// Runs `work` while saving what it records. All is saved before this returns; if saving fails, `work` is dropped.
    pub async fn save_during<T, Saved: Future<Output = Result<()>>>(
        &self,
        save: impl Fn(Vec<Entry>) -> Saved,
        work: impl Future<Output = T>,
    ) -> Result<T> {
        let finished = tokio_util::sync::CancellationToken::new();
        let saving = pin!(async {
            loop {
                let last_round = finished.is_cancelled();
                let entries = self.take_unsaved();
                if !entries.is_empty() {
                    save(entries).await?;
                    finished.run_until_cancelled(tokio::time::sleep(BETWEEN_SAVES)).await;
                }
                if last_round {
                    return Ok(());
                }
                finished.run_until_cancelled(self.0.changed.notified()).await;
            }
        });
        match select(pin!(work), saving).await {
            Either::Left((output, saving)) => {
                finished.cancel();
                saving.await.map(|()| output)
            }
            Either::Right((saved, work)) => {
                saved?;
                Ok(work.await)
            }
        }
    }

    pub fn add(&self, body: EntryBody) {
        self.change(|state| state.add(body));
    }

    pub fn notice(&self, text: impl Into<String>) {
        self.add(EntryBody::Notice { text: text.into(), problem: None });
    }

    /// A notice that is rewritten as work goes on. Pass what it returned the time before.
    pub fn progress(&self, index: Option<i64>, text: String) -> i64 {
        let body = EntryBody::Notice { text, problem: None };
        self.change(|state| match index {
            Some(index) => {
                state.put(index, body);
                index
            }
            None => state.add(body),
        })
    }

    /// For a wait that is Nudge's own, and not the agent's silence.
    pub fn keep_lively(&self) {
        self.change(|_| {});
    }

    pub fn take_mentions(&self) -> Vec<String> {
        std::mem::take(&mut self.0.state.lock().mentions)
    }

    pub(crate) fn mention(&self, texts: impl IntoIterator<Item = String>) {
        self.0.state.lock().mentions.extend(texts.into_iter().map(|text| limits::cut_middle(&text, PART_BYTES)));
    }

    /// Says why a turn ended, unless it ended well.
    pub fn outcome(&self, outcome: &Outcome) {
        match outcome {
            Outcome::Succeeded { .. } => {}
            Outcome::Stopped => self.notice("Stopped."),
            Outcome::Interrupted => self.notice("Interrupted, because Nudge was closed."),
            Outcome::Parked { tried: false, .. } => {}
            Outcome::Failed { problem } | Outcome::Parked { problem, .. } => {
                self.add(EntryBody::Notice { text: problem.message.clone(), problem: Some(problem.kind) });
            }
        }
    }

    /// How long nothing has happened. Waiting for a person or for CI does not count, and the clock skips sleep.
    pub fn quiet_for(&self) -> Duration {
        let state = self.0.state.lock();
        let is_waiting = state.held.values().any(|body| match body {
            EntryBody::Approval(approval) => approval.state == ApprovalState::Open,
            EntryBody::Tool(tool) => {
                tool.title == CI_TITLE && matches!(tool.status, Progress::Pending | Progress::Running)
            }
            _ => false,
        });
        state.changed_at.filter(|_| !is_waiting).map(|moment| moment.elapsed()).unwrap_or_default()
    }

    pub(crate) fn text(&self, voice: Voice, message_id: Option<String>, chunk: &str) {
        self.change(|state| state.text(voice, message_id, chunk));
    }

    pub(crate) fn tool(&self, id: &str, update: impl FnOnce(&mut ToolUse)) {
        self.change(|state| {
            state.used_a_tool = true;
            let index = state.tools.get(id).copied().unwrap_or_else(|| state.add(EntryBody::Tool(ToolUse::default())));
            state.tools.insert(id.to_owned(), index);
            if let Some(EntryBody::Tool(tool)) = state.held.get_mut(&index) {
                update(tool);
                tool.cut_to(limits::TOOL_OUTPUT_BYTES);
                state.unsaved.insert(index);
            }
        });
    }

    pub(crate) fn open_approval(&self, approval: Approval) -> i64 {
        self.change(|state| state.add(EntryBody::Approval(approval)))
    }

    pub(crate) fn settle_approval(&self, index: i64, settled: ApprovalState) {
        self.change(|state| {
            if let Some(EntryBody::Approval(approval)) = state.held.get_mut(&index) {
                approval.state = settled;
                state.unsaved.insert(index);
            }
        });
    }

    pub(crate) fn plan(&self, steps: Vec<PlanStep>) {
        self.change(|state| match state.plan {
            Some(index) => state.put(index, EntryBody::Plan { steps }),
            None => state.plan = Some(state.add(EntryBody::Plan { steps })),
        });
    }

    /// Closes the turn. Returns the agent's last message, and whether it used any tool.
    pub(crate) fn end_turn(&self, completed: bool) -> (String, bool) {
        self.change(|state| {
            for (index, body) in &mut state.held {
                match body {
                    EntryBody::Tool(tool @ ToolUse { status: Progress::Pending | Progress::Running, .. }) => {
                        tool.status = if completed { Progress::Done } else { Progress::Failed };
                    }
                    EntryBody::Approval(it @ Approval { state: ApprovalState::Open, .. }) => {
                        it.state = ApprovalState::Closed
                    }
                    _ => continue,
                }
                state.unsaved.insert(*index);
            }
            (state.open_text, state.plan) = (None, None);
            state.tools.clear();
            (std::mem::take(&mut state.answer).trim().to_owned(), std::mem::take(&mut state.used_a_tool))
        })
    }

    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let state = &mut *self.0.state.lock();
        state.changed_at = Some(Instant::now());
        self.0.changed.notify_one();
        change(state)
    }

    fn take_unsaved(&self) -> Vec<Entry> {
        let state = &mut *self.0.state.lock();
        let unsaved = std::mem::take(&mut state.unsaved).into_iter();
        let entries =
            unsaved.filter_map(|index| Some(Entry { index, body: state.held.get(&index)?.clone() })).collect();
        let open_text = state.open_text.as_ref().map(|(index, _)| *index);
        // Some agents add to a tool call just after calling it done, so the latest few stay.
        let recent = state.next_index - 8;
        state.held.retain(|index, body| match body {
            EntryBody::Tool(tool) => matches!(tool.status, Progress::Pending | Progress::Running) || *index >= recent,
            EntryBody::Approval(approval) => approval.state == ApprovalState::Open,
            _ => Some(*index) == open_text,
        });
        entries
    }
}

impl State {
    fn add(&mut self, body: EntryBody) -> i64 {
        self.open_text = None;
        self.next_index += 1;
        self.put(self.next_index - 1, body);
        self.next_index - 1
    }

    fn put(&mut self, index: i64, body: EntryBody) {
        self.held.insert(index, body);
        self.unsaved.insert(index);
    }

    fn text(&mut self, voice: Voice, message_id: Option<String>, mut chunk: &str) {
        while !chunk.is_empty() {
            let open = self.open_text.as_ref().filter(|(_, id)| *id == message_id).map(|(index, _)| *index);
            let text = open.and_then(|index| match (self.held.get_mut(&index)?, voice) {
                (EntryBody::Agent { text, .. }, Voice::Message) | (EntryBody::Thought { text, .. }, Voice::Thought) => {
                    Some(text)
                }
                _ => None,
            });
            let continues = text.is_some();
            match text.filter(|text| text.len() < PART_BYTES) {
                Some(text) => {
                    let (part, rest) = chunk.split_at(chunk.floor_char_boundary(PART_BYTES));
                    text.push_str(part);
                    if voice == Voice::Message && self.answer.len() + part.len() <= limits::TEXT_BYTES {
                        self.answer.push_str(part);
                    }
                    self.unsaved.extend(open);
                    chunk = rest;
                }
                None if !continues && chunk.trim().is_empty() => return,
                None => {
                    let index = self.add(match voice {
                        Voice::Message => EntryBody::Agent { text: String::new(), continues },
                        Voice::Thought => EntryBody::Thought { text: String::new(), continues },
                    });
                    if voice == Voice::Message && !continues {
                        self.answer.clear();
                    }
                    self.open_text = Some((index, message_id.clone()));
                }
            }
        }
    }
}
