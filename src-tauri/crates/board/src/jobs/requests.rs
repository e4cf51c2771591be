//! What people and agents ask of a job that exists.

use nudge_api::{
    AnswerJob, AskHuman, CancelJob, Card, DismissJob, Done, Error, GetJob, GetJobTranscript, Job, JobKind, JobResult,
    JobState, Jobs, ListJobs, ListNeedsYou, Result, RetryJob, SteerJob, Transcript, limits, paging::end_page,
};
use nudge_store::{transcripts, with};

use super::{check_no_other_job, load, select, transitions};
use crate::work::Work;

const ON_MY_BOARDS: &str = "j.board_id IN (SELECT board_id FROM members WHERE user_id = ?1)";

pub fn get_job(work: &mut Work, GetJob { job_id }: GetJob) -> Result<JobResult> {
    Ok(JobResult { job: work.enter_job(&job_id)? })
}

pub fn get_job_transcript(work: &mut Work, input: GetJobTranscript) -> Result<Transcript> {
    work.enter_job(&input.job_id)?;
    transcripts::read(work.sql, &input.job_id, &input.range.unwrap_or_default())
}

pub fn list_jobs(work: &mut Work, input: ListJobs) -> Result<Jobs> {
    let (filter, key) = match input.card_id {
        Some(card_id) => ("j.card_id = ?1".into(), work.enter_card(Some(&card_id))?.id),
        None => {
            (format!("j.state IN ('queued', 'running', 'waiting') AND {ON_MY_BOARDS}"), work.caller.user_id.clone())
        }
    };
    page(work, &filter, &key, input.cursor, input.limit)
}

pub fn list_needs_you(work: &mut Work, input: ListNeedsYou) -> Result<Jobs> {
    let filter = format!("j.needs_you AND j.requester_id = ?1 AND {ON_MY_BOARDS}");
    page(work, &filter, &work.caller.user_id, input.cursor, input.limit)
}

fn page(work: &mut Work, filter: &str, key: &str, cursor: Option<String>, limit: Option<u32>) -> Result<Jobs> {
    let limit = limits::page(limit)?;
    let query = format!("{filter} AND (j.id < ?2 OR ?2 IS NULL) ORDER BY j.id DESC LIMIT ?3");
    let mut jobs = select(work.sql, &query, with![key, cursor, limit as i64 + 1])?;
    Ok(Jobs { next_cursor: end_page(&mut jobs, limit, |job| job.id.clone()), jobs })
}

pub fn cancel_job(work: &mut Work, CancelJob { job_id }: CancelJob) -> Result<JobResult> {
    let job = work.enter_job(&job_id)?;
    match job.state {
        JobState::Running => transitions::ask_to_stop(work, &job)?,
        JobState::Queued | JobState::Waiting => transitions::cancel(work, &job)?,
        JobState::Succeeded | JobState::Failed | JobState::Cancelled => {}
    }
    Ok(JobResult { job: load(work.sql, &job_id)? })
}

pub fn retry_job(work: &mut Work, RetryJob { job_id }: RetryJob) -> Result<JobResult> {
    let job = enter_to_go_on(work, &job_id)?;
    work.sql.execute("UPDATE jobs SET insists = TRUE WHERE id = ?1", with![&job_id])?;
    transitions::queue(work, &job)
}

pub fn answer_job(work: &mut Work, AnswerJob { job_id, text }: AnswerJob) -> Result<JobResult> {
    if work.enter_job(&job_id)?.question.is_none() {
        return Err(Error::conflict(
            "That question is no longer open. Send your text as a message to the agent instead.",
        ));
    }
    steer_job(work, SteerJob { job_id, text })
}

pub fn steer_job(work: &mut Work, SteerJob { job_id, text }: SteerJob) -> Result<JobResult> {
    limits::required_text("message", &text)?;
    let job = enter_to_go_on(work, &job_id)?;
    let append = "INSERT INTO follow_ups SELECT ?1, COUNT(*), ?2, ?3 FROM follow_ups WHERE job_id = ?1";
    work.sql.execute(append, with![&job_id, &job.question, text])?;
    transitions::queue(work, &job)
}

fn enter_to_go_on(work: &mut Work, job_id: &str) -> Result<Job> {
    let job = work.enter_job(job_id)?;
    match (job.kind, &job.card_id) {
        (_, None) => {}
        (JobKind::Intake, Some(_)) => {
            return Err(Error::conflict("The card is written. Edit it, or give it to an agent."));
        }
        (JobKind::Work, Some(card_id)) => check_no_other_job(&work.enter_card(Some(card_id))?, job_id)?,
        (JobKind::Question, Some(card_id)) => _ = work.enter_card(Some(card_id))?,
    }
    Ok(job)
}

pub fn ask_human(work: &mut Work, AskHuman { question }: AskHuman) -> Result<Done> {
    limits::required_text("question", &question)?;
    let job = work.enter_job(work.caller.job.as_ref().map_or("", |scope| &scope.job_id))?;
    if job.kind == JobKind::Intake && job.card_id.is_some() {
        return Err(Error::conflict("The card is made, so it is too late to ask. End your turn."));
    }
    let all = match &job.question {
        Some(earlier) if earlier.contains(&question) => earlier.clone(),
        Some(earlier) => format!("{earlier}\n\n{question}"),
        None => question,
    };
    limits::text("question", &all)?;
    work.sql.execute("UPDATE jobs SET question = ?2 WHERE id = ?1", with![&job.id, all])?;
    transitions::record_change(work, &job).map(|()| Done {})
}

pub fn dismiss_job(work: &mut Work, DismissJob { job_id }: DismissJob) -> Result<JobResult> {
    let job = work.enter_job(&job_id)?;
    if job.state.is_open() {
        return Err(Error::conflict("That job has not ended. Answer it, or stop it."));
    }
    transitions::dismiss(work, &job)?;
    Ok(JobResult { job: load(work.sql, &job_id)? })
}

/// Someone has acted on the card, so its ended jobs no longer ask for attention.
pub fn dealt_with(work: &mut Work, card_id: &str) -> Result<()> {
    let ended = select(work.sql, "j.card_id = ?1 AND j.needs_you AND j.finished_at IS NOT NULL", with![card_id])?;
    ended.iter().try_for_each(|job| transitions::dismiss(work, job))
}

/// For a card on its way to the trash.
pub fn stop_all_of(work: &mut Work, card: &Card) -> Result<()> {
    for job in select(work.sql, "j.card_id = ?1 AND j.finished_at IS NULL", with![&card.id])? {
        if work.caller.agent.is_some() {
            return Err(Error::conflict(format!(
                "An agent is working on \"{}\". Only a person can stop that.",
                card.title
            )));
        }
        cancel_job(work, CancelJob { job_id: job.id })?;
    }
    dealt_with(work, &card.id)
}
