use nudge_api::{
    Assignment, Attempt, Claim, ClaimJob, Done, EntryBody, Error, FinishJob, FollowUp, Health, Job, JobState,
    RegisterRunner, ReportJobEntries, ReportJobQuiet, ReportJobSetup, ReportReview, Result, RunnerHeartbeat,
};
use nudge_store::{Value, transcripts, with};

use super::{load, pipelines, tokens, transitions};
use crate::{
    boards, cards,
    events::Subject,
    history,
    machines::{self, SILENCE},
    schedules,
    work::Work,
};

pub fn register_runner(work: &mut Work, RegisterRunner { runner_id, report }: RegisterRunner) -> Result<Done> {
    while let Some(job) = next_job(work, "state = 'running' AND runner_id = ?2", with![&runner_id])? {
        transitions::finish(work, &job, None)?;
    }
    pipelines::lose_sight(work, &runner_id)?;
    work.sql.execute("UPDATE machines SET reloads = 0 WHERE id = ?1", with![&runner_id])?;
    machines::hear_from(work, &runner_id, &report, false).map(|()| Done {})
}

pub fn runner_heartbeat(work: &mut Work, input: RunnerHeartbeat) -> Result<Done> {
    allow_for_sleep(work, &input.runner_id)?;
    for agent in &input.now_ready {
        while let Some(job) = next_job(work, "state = 'queued' AND problem IS NOT NULL AND agent = ?2", with![agent])? {
            transitions::release(work, &job)?;
        }
    }
    let renew = "UPDATE jobs SET lease_ends_at = ?2 WHERE state = 'running' AND runner_id = ?1";
    work.sql.execute(renew, with![&input.runner_id, work.now.after(SILENCE)])?;
    machines::hear_from(work, &input.runner_id, &input.report, input.leaving).map(|()| Done {})
}

pub fn claim_job(work: &mut Work, ClaimJob { runner_id }: ClaimJob) -> Result<Claim> {
    allow_for_sleep(work, &runner_id)?;
    // A runner's own leases are spared: after a sleep they look expired, yet it is plainly still here.
    let abandoned = "state = 'running' AND runner_id <> ?2 AND lease_ends_at < ?3";
    while let Some(job) = next_job(work, abandoned, with![&runner_id, work.now])? {
        transitions::finish(work, &job, None)?;
    }
    schedules::start_what_is_due(work)?;
    // A conversation is on the machine that began it, so another takes the job only if that one is away.
    let due = "state = 'queued' AND (problem IS NULL OR resumes_at <= ?3) AND (conversation_id IS NULL OR NOT EXISTS (
                   SELECT 1 FROM machines m WHERE m.id = runner_id AND m.id <> ?2 AND NOT has_left AND last_seen_at > ?4))";
    let lately = work.now.milliseconds() - SILENCE.as_millis() as i64;
    let Some(job) = next_job(work, due, with![&runner_id, work.now, lately])? else {
        let next =
            "SELECT MIN(due) FROM (SELECT MIN(resumes_at) AS due FROM jobs WHERE state = 'queued' AND resumes_at > ?1
                    UNION ALL SELECT MIN(starts_at) FROM cards WHERE starts_at > ?1) times";
        return Ok(Claim { assignment: None, next_due_at: work.sql.value(next, with![work.now])? });
    };
    Ok(Claim { assignment: Some(assign(work, &job, &runner_id)?), next_due_at: None })
}

/// A runner that is back after a long silence may have slept beside the others, so they get time to be heard too.
fn allow_for_sleep(work: &mut Work, runner_id: &str) -> Result<()> {
    let Some(machine) =
        machines::find(work.sql, &work.caller.user_id, runner_id)?.filter(|it| it.health == Health::Offline)
    else {
        return Ok(());
    };
    let renew = "UPDATE jobs SET lease_ends_at = ?2 WHERE state = 'running' AND board_id IN (SELECT board_id FROM members WHERE user_id = ?1)";
    work.sql.execute(renew, with![&work.caller.user_id, work.now.after(SILENCE)])?;
    machines::hear_from(work, runner_id, &machine.report, false)
}

fn assign(work: &mut Work, job: &Job, runner_id: &str) -> Result<Assignment> {
    let query = "SELECT conversation_id, for_guest, told, insists FROM jobs WHERE id = ?1";
    let row =
        work.sql.first(query, with![&job.id], |row| Ok((row.take()?, row.take()?, row.take::<i64>()?, row.take()?)))?;
    let (conversation_id, for_guest, told, insists) = row.unwrap_or_default();
    transitions::run(work, job, runner_id, work.now.after(SILENCE))?;
    let defaults = boards::defaults(work.sql, &job.board_id)?;
    let follow_ups = "SELECT question, text FROM follow_ups WHERE job_id = ?1 ORDER BY position";
    Ok(Assignment {
        description: job.card_id.as_ref().map(|id| cards::description(work.sql, id)).transpose()?.unwrap_or_default(),
        instructions: defaults.instructions,
        has_repository: defaults.repository.is_some(),
        follow_ups: work
            .sql
            .all(follow_ups, with![&job.id], |row| Ok(FollowUp { question: row.take()?, text: row.take()? }))?,
        told: told as usize,
        insists,
        token: tokens::mint(work.sql, &job.id)?,
        conversation_id,
        for_guest,
        next_entry_index: transcripts::next_index(work.sql, &job.id)?,
        job: load(work.sql, &job.id)?,
    })
}

pub fn report_job_setup(work: &mut Work, setup: ReportJobSetup) -> Result<Done> {
    let ReportJobSetup { attempt, agent, agent_name, folder, model, effort, conversation_id, told } = setup;
    let job = enter_attempt(work, &attempt)?;
    work.sql.execute(
        "UPDATE jobs SET agent = ?2, agent_name = ?3, folder = ?4, model = ?5, effort = ?6, conversation_id = ?7, told = ?8
         WHERE id = ?1",
        with![&job.id, agent, agent_name, folder, model, effort, conversation_id, told as i64],
    )?;
    transitions::record_change(work, &job).map(|()| Done {})
}

pub fn report_job_entries(work: &mut Work, report: ReportJobEntries) -> Result<Done> {
    let job = enter_attempt(work, &report.attempt)?;
    let (first_new, mut job_changed) = (transcripts::next_index(work.sql, &job.id)?, job.quiet_since.is_some());
    for entry in report.entries.iter().filter(|entry| entry.index >= first_new) {
        if let EntryBody::TurnEnd { milliseconds, usage, .. } = entry.body {
            // The counts are the agent's word, and a sum must not overflow.
            let [read, written] =
                usage.map_or([0, 0], |it| [it.input_tokens, it.output_tokens].map(|it| it.clamp(0, 1 << 40)));
            let add = "UPDATE jobs SET milliseconds = milliseconds + ?2, input_tokens = input_tokens + ?3,
                                       output_tokens = output_tokens + ?4 WHERE id = ?1";
            work.sql.execute(add, with![&job.id, milliseconds, read, written])?;
            job_changed = true;
        }
    }
    transcripts::save(work.sql, &job.id, &report.entries)?;
    work.record(&job.board_id, Subject::JobTranscript, &job.id)?;
    if job_changed {
        work.sql.execute("UPDATE jobs SET quiet_since = NULL WHERE id = ?1", with![&job.id])?;
        transitions::record_change(work, &job)?;
    }
    Ok(Done {})
}

pub fn report_job_quiet(work: &mut Work, ReportJobQuiet { attempt, since }: ReportJobQuiet) -> Result<Done> {
    let job = enter_attempt(work, &attempt)?;
    work.sql.execute("UPDATE jobs SET quiet_since = ?2 WHERE id = ?1", with![&job.id, since])?;
    transitions::record_change(work, &job).map(|()| Done {})
}

pub fn report_review(work: &mut Work, ReportReview { job_id, deed }: ReportReview) -> Result<Done> {
    let job = work.enter_job(&job_id)?;
    job.card_id.iter().try_for_each(|card_id| history::note(work, card_id, &deed))?;
    transitions::record_change(work, &job).map(|()| Done {})
}

pub fn finish_job(work: &mut Work, FinishJob { attempt, outcome }: FinishJob) -> Result<Done> {
    let job = enter_attempt(work, &attempt)?;
    transitions::finish(work, &job, Some(outcome)).map(|()| Done {})
}

pub(super) fn enter_attempt(work: &mut Work, attempt: &Attempt) -> Result<Job> {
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
