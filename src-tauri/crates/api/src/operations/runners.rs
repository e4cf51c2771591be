use macro_rules_attribute::apply;

use crate::{Done, Entry, Job, Problem};

/// Announces a runner that has just started. The jobs it held before go back to the queue.
#[apply(operation)]
#[declare(Board::register_runner -> Done, Changes, for Runner)]
pub struct RegisterRunner {
    pub runner_id: String,
}

/// Renews the leases of a runner's jobs, and frees the jobs that waited for one of its ready agents.
#[apply(operation)]
#[declare(Board::runner_heartbeat -> Done, Changes, for Runner)]
pub struct RunnerHeartbeat {
    pub runner_id: String,
    /// Agents that have become ready since the last heartbeat.
    pub now_ready: Vec<String>,
}

/// Takes the job that has waited longest, if there is one.
#[apply(operation)]
#[declare(Board::claim_job -> Claim, Adds, for Runner)]
pub struct ClaimJob {
    pub runner_id: String,
}

#[apply(wire)]
pub struct Claim {
    pub assignment: Option<Assignment>,
}

#[apply(wire)]
pub struct Assignment {
    pub job: Job,
    /// The card's description.
    pub description: String,
    /// For the agent. It reaches this card only, and dies with the attempt.
    pub token: String,
    /// The agent's conversation from an earlier attempt.
    pub conversation_id: Option<String>,
    /// A phone asked for it.
    pub for_guest: bool,
    pub next_entry_index: i64,
}

/// Names one attempt of a job. Reports from any but the current attempt are refused.
#[apply(wire)]
pub struct Attempt {
    pub job_id: String,
    pub number: i64,
}

/// Records who works a job, where, and in which conversation.
#[apply(operation)]
#[declare(Board::report_job_setup -> Done, Changes, for Runner)]
pub struct ReportJobSetup {
    pub attempt: Attempt,
    pub agent: String,
    pub agent_name: String,
    pub folder: Option<String>,
    pub model: Option<String>,
    pub effort: Option<String>,
    pub conversation_id: Option<String>,
}

/// Stores new and changed entries of a job's transcript.
#[apply(operation)]
#[declare(Board::report_job_entries -> Done, Changes, for Runner)]
pub struct ReportJobEntries {
    pub attempt: Attempt,
    pub entries: Vec<Entry>,
}

/// Ends an attempt.
#[apply(operation)]
#[declare(Board::finish_job -> Done, Changes, for Runner)]
pub struct FinishJob {
    pub attempt: Attempt,
    pub outcome: Outcome,
}

#[apply(wire)]
#[serde(tag = "kind")]
pub enum Outcome {
    Succeeded {
        answer: String,
    },
    Failed {
        problem: Problem,
    },
    Stopped,
    /// The runner is shutting down; the job goes back to the queue.
    Interrupted,
}
