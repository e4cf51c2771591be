use std::time::Duration;

use nudge_api::{
    Assignment, Attempt, Claim, ClaimJob, Done, Error, FinishJob, Job, JobState, Outcome, ProblemKind, RegisterRunner,
    ReportJobEntries, ReportJobSetup, Result, RunnerHeartbeat,
};
use nudge_store::{Value, transcripts, with};

use super::{load, tokens, transitions};
use crate::{cards, events::Subject, work::Work};

/// Three missed heartbeats.
const LEASE: Duration = Duration::from_secs(190);

pub fn register_runner(work: &mut Work, RegisterRunner { runner_id }: RegisterRunner) -> Result<Done> {
    while let Some(job) = next_job(work, "state = 'running' AND runner_id = ?2", with![&runner_id])? {
        transitions::interrupt(work, &job, transitions::Cause::Crash)?;
    }
    Ok(Done {})
}

pub fn runner_heartbeat(work: &mut Work, input: RunnerHeartbeat) -> Result<Done> {
    for agent in &input.now_ready {
        while let Some(job) = next_job(work, "state = 'queued' AND problem = 'signedOut' AND agent = ?2", with![agent])?
        {
            transitions::release(work, &job)?;
        }
    }
    let renew = "UPDATE jobs SET lease_ends_at = ?2 WHERE state = 'running' AND runner_id = ?1";
    work.sql.execute(renew, with![&input.runner_id, work.now.after(LEASE)])?;
    Ok(Done {})
}

pub fn claim_job(work: &mut Work, ClaimJob { runner_id }: ClaimJob) -> Result<Claim> {
    // A runner's own leases are spared: after a sleep they look expired, yet it is plainly still here.
    let abandoned = "state = 'running' AND runner_id <> ?2 AND lease_ends_at < ?3";
    while let Some(job) = next_job(work, abandoned, with![&runner_id, work.now])? {
        transitions::interrupt(work, &job, transitions::Cause::Crash)?;
    }
    let Some(job) = next_job(work, "state = 'queued' AND problem IS NULL", &[])? else {
        return Ok(Claim { assignment: None });
    };
    transitions::run(work, &job, &runner_id, work.now.after(LEASE))?;
    let assignment = Assignment {
        description: cards::description(work.sql, &job.card_id)?,
        token: tokens::mint(work.sql, &job.id)?,
        conversation_id: work.sql.value("SELECT conversation_id FROM jobs WHERE id = ?1", with![&job.id])?,
        for_guest: work.sql.value("SELECT for_guest FROM jobs WHERE id = ?1", with![&job.id])?,
        next_entry_index: transcripts::next_index(work.sql, &job.id)?,
        job: load(work.sql, &job.id)?,
    };
    Ok(Claim { assignment: Some(assignment) })
}

pub fn report_job_setup(work: &mut Work, setup: ReportJobSetup) -> Result<Done> {
    let job = enter_attempt(work, &setup.attempt)?;
    work.sql.execute(
        "UPDATE jobs SET agent = ?2, agent_name = ?3, folder = ?4, model = ?5, effort = ?6, conversation_id = ?7 WHERE id = ?1",
        with![&job.id, setup.agent, setup.agent_name, setup.folder, setup.model, setup.effort, setup.conversation_id],
    )?;
    transitions::record_change(work, &job)?;
    Ok(Done {})
}

pub fn report_job_entries(work: &mut Work, report: ReportJobEntries) -> Result<Done> {
    let job = enter_attempt(work, &report.attempt)?;
    transcripts::save(work.sql, &job.id, &report.entries)?;
    work.record(&job.board_id, Subject::JobTranscript, &job.id)?;
    Ok(Done {})
}

pub fn finish_job(work: &mut Work, FinishJob { attempt, outcome }: FinishJob) -> Result<Done> {
    let job = enter_attempt(work, &attempt)?;
    match outcome {
        // Finished work counts, even if Stop was pressed in the same moment.
        Outcome::Succeeded { answer } => transitions::succeed(work, &job, &answer),
        Outcome::Stopped => transitions::cancel(work, &job),
        _ if job.stopping => transitions::cancel(work, &job),
        Outcome::Failed { problem } if problem.kind == ProblemKind::SignedOut => {
            transitions::hold(work, &job, &problem)
        }
        Outcome::Failed { problem } => transitions::fail(work, &job, &problem),
        Outcome::Interrupted => transitions::interrupt(work, &job, transitions::Cause::Shutdown),
    }?;
    Ok(Done {})
}

fn enter_attempt(work: &mut Work, attempt: &Attempt) -> Result<Job> {
    let job = work.enter_job(&attempt.job_id)?;
    if job.state != JobState::Running || job.attempt != attempt.number {
        return Err(Error::conflict("This attempt at the job is over. Stop working on it."));
    }
    Ok(job)
}

/// The oldest of the caller's jobs that meets a condition, with its board locked. Parameters start at `?2`.
fn next_job(work: &mut Work, condition: &str, parameters: &[Value]) -> Result<Option<Job>> {
    let query = format!(
        "SELECT id FROM jobs WHERE {condition} AND board_id IN (SELECT board_id FROM members WHERE user_id = ?1)
         ORDER BY id LIMIT 1"
    );
    let parameters = [with![&work.caller.user_id], parameters].concat();
    let mut entered: Option<Job> = None;
    // Until the lock is ours, another runner may take the job; so look again after getting it.
    while let Some(id) = work.sql.find::<String>(&query, &parameters)? {
        if entered.as_ref().is_some_and(|job| job.id == id) {
            return Ok(entered);
        }
        entered = Some(work.enter_job(&id)?);
    }
    Ok(None)
}
