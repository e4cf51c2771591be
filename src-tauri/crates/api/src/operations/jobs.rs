use macro_rules_attribute::apply;

use crate::{Artifact, CardResult, CreateCard, Done, Pipeline, ProblemKind, Time, Transcript, TranscriptRange, Usage};

#[apply(wire)]
pub struct Job {
    pub id: String,
    pub board_id: String,
    pub kind: JobKind,
    /// Absent until an intake has made its card.
    pub card_id: Option<String>,
    /// The list that an intake's card goes to, or that a stopped job's card goes back to.
    pub list_id: Option<String>,
    /// Without a card, the start of the request.
    pub card_title: String,
    /// The person's own words, for an intake or a question.
    pub request: Option<String>,
    pub state: JobState,
    /// Someone pressed Stop and the agent has not ended yet.
    pub stopping: bool,
    /// It was steered or retried while running, and the agent has not taken that up yet.
    pub restarting: bool,
    /// It asks a question, failed, needs a sign-in or waits for review, and nobody has dealt with that.
    pub needs_you: bool,
    /// What the agent asks; see `answer_job`.
    pub question: Option<String>,
    /// When a job that met a usage limit goes on.
    pub resumes_at: Option<Time>,
    /// Set while a running agent has done nothing for some minutes. Sleep and waits for approval do not count.
    pub quiet_since: Option<Time>,
    /// The agent's working time and tokens, over all finished turns.
    pub milliseconds: i64,
    pub usage: Option<Usage>,
    pub artifacts: Vec<Artifact>,
    /// The CI runs that it started, oldest first.
    pub pipelines: Vec<Pipeline>,
    /// The machine that has it or had it last.
    pub runner_id: Option<String>,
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

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum JobKind {
    /// Does what a card says, and may change the folder.
    Work,
    /// Writes one card from a request. It only reads the folder.
    Intake,
    /// Answers a comment. It only reads the folder.
    Question,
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
    /// By default the board's, else the first that is ready.
    pub agent: Option<String>,
    pub model: Option<String>,
    pub effort: Option<String>,
}

/// One job: its state, and its answer or error.
#[apply(operation)]
#[declare(Board::get_job -> JobResult, Reads, for Runner | Owner | Device | Assistant)]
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

/// Has a job go on, whatever its state; a running agent is restarted. The agent picks up its conversation.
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

/// Has an agent look at the folder and write one good card from a request. No card exists until it has.
#[apply(operation)]
#[declare(Board::start_intake -> JobResult, Adds, for Owner | Device)]
#[derive(Default)]
pub struct StartIntake {
    /// Its title and description are the request; a leading @agent is dropped. The card gets the other fields as they are.
    pub card: CreateCard,
    pub agent: Option<String>,
    pub model: Option<String>,
    pub effort: Option<String>,
}

/// Asks the person something that you cannot go on without. End your turn after it; their answer starts the next.
#[apply(operation)]
#[declare(Board::ask_human -> Done, Changes, for Job | Intake)]
pub struct AskHuman {
    pub question: String,
}

/// Answers a job's question. The agent goes on in the same conversation.
#[apply(operation)]
#[declare(Board::answer_job -> JobResult, Adds, for Owner | Device)]
pub struct AnswerJob {
    pub job_id: String,
    pub text: String,
}

/// Tells a job's agent something more, in the same conversation. A running turn is cut short; an ended job starts again.
#[apply(operation)]
#[declare(Board::steer_job -> JobResult, Adds, for Owner | Device)]
pub struct SteerJob {
    pub job_id: String,
    pub text: String,
}

/// Your jobs that have `needsYou`, newest first.
#[apply(operation)]
#[declare(Board::list_needs_you -> Jobs, Reads, for Owner | Device)]
#[derive(Default)]
pub struct ListNeedsYou {
    pub cursor: Option<String>,
    pub limit: Option<u32>,
}

/// Takes an ended job off "Needs you". So does moving, ticking off or deleting its card.
#[apply(operation)]
#[declare(Board::dismiss_job -> JobResult, Changes, for Owner | Device)]
pub struct DismissJob {
    pub job_id: String,
}
