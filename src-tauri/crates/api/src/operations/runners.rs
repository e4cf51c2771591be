use macro_rules_attribute::apply;

use crate::{Done, Entry, Job, MachineReport, Problem, Time};

/// Announces a runner that has just started. The jobs it held before go back to the queue.
#[apply(operation)]
#[declare(Board::register_runner -> Done, Changes, for Runner)]
#[derive(Default)]
pub struct RegisterRunner {
    pub runner_id: String,
    pub report: MachineReport,
}

/// Renews the leases of a runner's jobs, and frees the jobs that waited for one of its ready agents.
#[apply(operation)]
#[declare(Board::runner_heartbeat -> Done, Changes, for Runner)]
#[derive(Default)]
pub struct RunnerHeartbeat {
    pub runner_id: String,
    pub report: MachineReport,
    /// It is shutting down.
    pub leaving: bool,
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
    /// Without one: when a job that waits for its time is next due.
    pub next_due_at: Option<Time>,
}

#[apply(wire)]
pub struct Assignment {
    pub job: Job,
    /// The card's description.
    pub description: String,
    /// The board's standing instructions.
    pub instructions: String,
    pub has_repository: bool,
    /// All that people have said to the job since it began, oldest first.
    pub follow_ups: Vec<FollowUp>,
    /// How many of them the agent has been told.
    pub told: usize,
    /// A person pressed Try again, so a known usage limit is put to the test.
    pub insists: bool,
    /// For the agent. It reaches this card only, and dies with the attempt.
    pub token: String,
    /// The agent's conversation from an earlier attempt.
    pub conversation_id: Option<String>,
    /// A phone asked for it.
    pub for_guest: bool,
    pub next_entry_index: i64,
}

#[apply(wire)]
pub struct FollowUp {
    /// What the agent had asked, if this is the answer.
    pub question: Option<String>,
    pub text: String,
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
    /// How many follow-ups the agent has been told, counting the turn that now begins.
    pub told: usize,
}

/// Says that an agent has gone quiet. Its next entries end that.
#[apply(operation)]
#[declare(Board::report_job_quiet -> Done, Changes, for Runner)]
pub struct ReportJobQuiet {
    pub attempt: Attempt,
    pub since: Time,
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
    /// A usage limit holds the job until then.
    Parked {
        problem: Problem,
        until: Time,
        /// The agent was asked, and refused.
        tried: bool,
    },
    /// The runner is shutting down; the job goes back to the queue.
    Interrupted,
}
