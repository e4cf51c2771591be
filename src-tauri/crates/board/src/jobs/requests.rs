use nudge_api::{
    CancelJob, Card, CardResult, DismissProposal, Error, GetJob, GetJobTranscript, JobResult, JobState, Jobs, ListJobs,
    NotificationKind, ProposeJob, Result, RetryJob, StartJob, Transcript, limits, paging::end_page,
};
use nudge_store::{transcripts, with};
use nudge_system::secret::new_id;

use super::{SELECT, load, read, transitions};
use crate::{cards, notifications, work::Work};

pub fn start_job(work: &mut Work, input: StartJob) -> Result<JobResult> {
    let card = work.enter_card(Some(&input.card_id))?;
    check_no_other_job(&card, "")?;
    let name = |field, value: Option<String>| value.map(|value| limits::title(field, &value)).transpose();
    let (agent, model, effort) =
        (name("agent", input.agent)?, name("model", input.model)?, name("effort", input.effort)?);
    let id = new_id("job");
    work.sql.execute(
        "INSERT INTO jobs (id, board_id, card_id, requester_id, origin_list_id, state, agent, model, effort, created_at)
         VALUES (?1, ?2, ?3, ?4, ?5, 'queued', ?6, ?7, ?8, ?9)",
        with![&id, &card.board_id, &card.id, &work.caller.user_id, &card.list_id, agent, model, effort, work.now],
    )?;
    transitions::queue(work, &card, &id)?;
    Ok(JobResult { job: load(work.sql, &id)? })
}

pub fn propose_job(work: &mut Work, ProposeJob { card_id }: ProposeJob) -> Result<CardResult> {
    let card = work.enter_card(Some(&card_id))?;
    check_no_other_job(&card, "")?;
    if card.proposed_by.is_none() {
        work.sql.execute("UPDATE cards SET proposed_by = ?2 WHERE id = ?1", with![&card_id, &work.caller.agent])?;
        let (person, deed) = ([work.caller.user_id.clone()], "suggests giving this card to an agent.");
        notifications::tell(work, &card, &person, NotificationKind::JobProposed, deed)?;
    }
    cards::changed(work, &card)
}

pub fn dismiss_proposal(work: &mut Work, DismissProposal { card_id }: DismissProposal) -> Result<CardResult> {
    let card = work.enter_card(Some(&card_id))?;
    work.sql.execute("UPDATE cards SET proposed_by = NULL WHERE id = ?1", with![&card_id])?;
    cards::changed(work, &card)
}

pub fn get_job(work: &mut Work, GetJob { job_id }: GetJob) -> Result<JobResult> {
    Ok(JobResult { job: work.enter_job(&job_id)? })
}

pub fn list_jobs(work: &mut Work, input: ListJobs) -> Result<Jobs> {
    let limit = limits::page(input.limit)?;
    let (filter, key) = match input.card_id {
        Some(card_id) => ("j.card_id = ?1", work.enter_card(Some(&card_id))?.id),
        None => (
            "j.state IN ('queued', 'running', 'waiting') AND j.board_id IN (SELECT board_id FROM members WHERE user_id = ?1)",
            work.caller.user_id.clone(),
        ),
    };
    let query = format!("{SELECT} WHERE {filter} AND (j.id < ?2 OR ?2 IS NULL) ORDER BY j.id DESC LIMIT ?3");
    let mut jobs = work.sql.all(&query, with![key, input.cursor, limit as i64 + 1], read)?;
    let next_cursor = end_page(&mut jobs, limit, |job| job.id.clone());
    Ok(Jobs { jobs, next_cursor })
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
    let job = work.enter_job(&job_id)?;
    let card = work.enter_card(Some(&job.card_id))?;
    check_no_other_job(&card, &job.id)?;
    match job.state {
        JobState::Running => return Err(Error::conflict("That job is still running. Stop it first.")),
        JobState::Succeeded => return Err(Error::conflict("That job is done. Give the card to an agent again.")),
        JobState::Queued | JobState::Waiting | JobState::Failed | JobState::Cancelled => {}
    }
    transitions::queue(work, &card, &job.id)?;
    Ok(JobResult { job: load(work.sql, &job_id)? })
}

pub fn get_job_transcript(work: &mut Work, input: GetJobTranscript) -> Result<Transcript> {
    work.enter_job(&input.job_id)?;
    transcripts::read(work.sql, &input.job_id, &input.range.unwrap_or_default())
}

fn check_no_other_job(card: &Card, job_id: &str) -> Result<()> {
    match &card.job {
        Some(job) if job.id != job_id && job.state.is_open() => {
            Err(Error::conflict("An agent has this card already. Wait for it to finish, or stop it."))
        }
        _ => Ok(()),
    }
}
