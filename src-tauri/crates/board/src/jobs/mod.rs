//! The job queue. `starting` and `requests` are what people ask, `leases` what runners do, and `transitions` what
//! follows from both.

mod artifacts;
mod leases;
mod pipelines;
mod requests;
mod starting;
mod tokens;
mod transitions;

use nudge_api::{Error, Job, Result, Usage};
use nudge_store::{Row, Sql, Value, with};

pub use artifacts::*;
pub use leases::*;
pub use pipelines::*;
pub use requests::*;
pub use starting::*;
pub use tokens::{caller_for_token, check_token_lives};

const SELECT: &str = "
    SELECT j.id, j.board_id, j.kind, j.card_id, j.origin_list_id, COALESCE(c.title, j.title), j.request, j.state, j.stopping, j.restarting,
           j.needs_you, j.question, j.resumes_at, j.quiet_since, j.milliseconds, j.input_tokens, j.output_tokens,
           j.runner_id, j.agent, j.agent_name, j.model, j.effort, j.folder, j.attempt, j.answer, j.error, j.problem,
           j.created_at, j.started_at, j.finished_at, j.revision
    FROM jobs j LEFT JOIN cards c ON c.id = j.card_id";

pub fn load(sql: &mut Sql, id: &str) -> Result<Job> {
    select(sql, "j.id = ?1", with![id])?.pop().ok_or_else(|| Error::not_found("That job is gone."))
}

fn select(sql: &mut Sql, condition: &str, parameters: &[Value]) -> Result<Vec<Job>> {
    let mut jobs = sql.all(&format!("{SELECT} WHERE {condition}"), parameters, read)?;
    for job in jobs.iter_mut().filter(|job| job.attempt > 0) {
        (job.artifacts, job.pipelines) = (artifacts::of_job(sql, &job.id)?, pipelines::of_job(sql, &job.id)?);
    }
    Ok(jobs)
}

pub fn erase(sql: &mut Sql, id: &str) -> Result<()> {
    [
        "DELETE FROM events WHERE subject IN ('job', 'jobTranscript') AND subject_id = ?1",
        "DELETE FROM events WHERE subject = 'notification' AND subject_id IN (SELECT id FROM notifications WHERE job_id = ?1)",
        "DELETE FROM notifications WHERE job_id = ?1",
        "DELETE FROM transcript_entries WHERE owner_id = ?1",
        "DELETE FROM follow_ups WHERE job_id = ?1",
        "DELETE FROM pipelines WHERE job_id = ?1",
        "UPDATE artifacts SET job_id = NULL, expires_at = 0 WHERE job_id = ?1",
        "DELETE FROM jobs WHERE id = ?1",
    ]
    .iter()
    .try_for_each(|statement| sql.execute(statement, with![id]).map(drop))
}

fn read(row: &mut Row) -> Result<Job> {
    Ok(Job {
        id: row.take()?,
        board_id: row.take()?,
        kind: row.named()?,
        card_id: row.take()?,
        list_id: row.take()?,
        card_title: row.take()?,
        request: row.take()?,
        state: row.named()?,
        stopping: row.take()?,
        restarting: row.take()?,
        needs_you: row.take()?,
        question: row.take()?,
        resumes_at: row.take()?,
        quiet_since: row.take()?,
        milliseconds: row.take()?,
        usage: Some(Usage { input_tokens: row.take()?, output_tokens: row.take()? })
            .filter(|it| *it != Usage::default()),
        runner_id: row.take()?,
        agent: row.take()?,
        agent_name: row.take()?,
        model: row.take()?,
        effort: row.take()?,
        folder: row.take()?,
        attempt: row.take()?,
        answer: row.take()?,
        error: row.take()?,
        problem: row.named()?,
        created_at: row.take()?,
        started_at: row.take()?,
        finished_at: row.take()?,
        revision: row.take()?,
        artifacts: Vec::new(),
        pipelines: Vec::new(),
    })
}
