use macro_rules_attribute::apply;

use crate::{CardResult, ProblemKind, Time, Transcript, TranscriptRange};

#[apply(wire)]
pub struct Job {
    pub id: String,
    pub board_id: String,
    pub card_id: String,
    pub card_title: String,
    pub state: JobState,
    /// Someone pressed Stop and the agent has not ended yet.
    pub stopping: bool,
    /// Absent until a computer has chosen, unless one was asked for.
    pub agent: Option<String>,
    pub agent_name: Option<String>,
    pub model: Option<String>,
    pub effort: Option<String>,
    pub folder: Option<String>,
    pub attempt: i64,
    /// The agent's last message, as Markdown.
    pub answer: Option<String>,
    /// Why the job failed, or why a queued job cannot start, with what to do.
    pub error: Option<String>,
    pub problem: Option<ProblemKind>,
    pub created_at: Time,
    pub started_at: Option<Time>,
    pub finished_at: Option<Time>,
    /// Of two copies of a job, the one with the higher revision is newer.
    pub revision: i64,
}

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum JobState {
    Queued,
    Running,
    Waiting,
    Succeeded,
    Failed,
    Cancelled,
}

impl JobState {
    pub fn is_open(self) -> bool {
        matches!(self, Self::Queued | Self::Running | Self::Waiting)
    }
}

#[apply(wire)]
pub struct JobResult {
    pub job: Job,
}

/// Gives a card to an agent. The card moves to In progress, and to Review when the work is done.
#[apply(operation)]
#[declare(Board::start_job -> JobResult, Adds, for Owner | Device)]
#[derive(Default)]
pub struct StartJob {
    pub card_id: String,
    /// The first agent that is ready, by default.
    pub agent: Option<String>,
    pub model: Option<String>,
    pub effort: Option<String>,
}

/// One job: its state, and its answer or error.
#[apply(operation)]
#[declare(Board::get_job -> JobResult, Reads, for Owner | Device | Assistant)]
pub struct GetJob {
    pub job_id: String,
}

/// The jobs of a card, or without cardId all jobs that have not ended. Newest first.
#[apply(operation)]
#[declare(Board::list_jobs -> Jobs, Reads, for Owner | Device | Assistant)]
#[derive(Default)]
pub struct ListJobs {
    pub card_id: Option<String>,
    /// The nextCursor of the page before.
    pub cursor: Option<String>,
    /// 100 by default, 1000 at most.
    pub limit: Option<u32>,
}

#[apply(wire)]
pub struct Jobs {
    pub jobs: Vec<Job>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub next_cursor: Option<String>,
}

/// Stops a job. One that has ended already stays as it is.
#[apply(operation)]
#[declare(Board::cancel_job -> JobResult, Changes, for Owner | Device)]
pub struct CancelJob {
    pub job_id: String,
}

/// Queues a failed, stopped or held job again. The agent picks up its conversation.
#[apply(operation)]
#[declare(Board::retry_job -> JobResult, Changes, for Owner | Device)]
pub struct RetryJob {
    pub job_id: String,
}

/// What the agent said and did in a job.
#[apply(operation)]
#[declare(Board::get_job_transcript -> Transcript, Reads, for Owner | Device)]
pub struct GetJobTranscript {
    pub job_id: String,
    pub range: Option<TranscriptRange>,
}

/// Suggests giving a card to an agent. The person is notified and decides; nothing starts.
#[apply(operation)]
#[declare(Board::propose_job -> CardResult, Changes, for Assistant)]
pub struct ProposeJob {
    pub card_id: String,
}

/// Turns down the suggestion to give a card to an agent.
#[apply(operation)]
#[declare(Board::dismiss_proposal -> CardResult, Changes, for Owner | Device)]
pub struct DismissProposal {
    pub card_id: String,
}
