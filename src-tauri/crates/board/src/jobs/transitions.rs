//! Every change of a job's state, with what it does to the card and who hears of it.

use nudge_api::{Card, Job, JobState, List, NotificationKind, Problem, ProblemKind, Result, Stage, Time, limits};
use nudge_store::{Named, with};

use crate::{cards, events::Subject, history, lists, notifications, work::Work};

/// A job that keeps bringing its runner down must not do so for ever.
const RESUMES_AFTER_A_CRASH: i64 = 2;

#[derive(PartialEq)]
pub enum Cause {
    Shutdown,
    Crash,
}

pub fn queue(work: &mut Work, card: &Card, job_id: &str) -> Result<()> {
    work.sql.execute(
        "UPDATE jobs SET interruptions = 0, for_guest = for_guest OR ?2 WHERE id = ?1",
        with![job_id, work.caller.kind == nudge_api::CallerKind::Device],
    )?;
    work.sql.execute("UPDATE cards SET job_id = ?2, proposed_by = NULL WHERE id = ?1", with![&card.id, job_id])?;
    history::note(work, &card.id, "gave it to an agent")?;
    let job = super::load(work.sql, job_id)?;
    move_card(work, &job, |_| true, |list| list.stage == Some(Stage::InProgress))?;
    release(work, &job)
}

/// Lets a runner take the job.
pub fn release(work: &mut Work, job: &Job) -> Result<()> {
    settle(work, job, JobState::Queued, None)
}

pub fn run(work: &mut Work, job: &Job, runner_id: &str, lease_ends_at: Time) -> Result<()> {
    work.sql.execute(
        "UPDATE jobs SET state = 'running', attempt = attempt + 1, runner_id = ?2, lease_ends_at = ?3, started_at = ?4
         WHERE id = ?1",
        with![&job.id, runner_id, lease_ends_at, work.now],
    )?;
    record_change(work, job)
}

pub fn ask_to_stop(work: &mut Work, job: &Job) -> Result<()> {
    work.sql.execute("UPDATE jobs SET stopping = TRUE, token_fingerprint = NULL WHERE id = ?1", with![&job.id])?;
    record_change(work, job)
}

pub fn cancel(work: &mut Work, job: &Job) -> Result<()> {
    let origin: String = work.sql.value("SELECT origin_list_id FROM jobs WHERE id = ?1", with![&job.id])?;
    move_card(work, job, |list| list.stage == Some(Stage::InProgress), |list| list.id == origin)?;
    settle(work, job, JobState::Cancelled, None)
}

pub fn succeed(work: &mut Work, job: &Job, answer: &str) -> Result<()> {
    work.sql.execute("UPDATE jobs SET answer = ?2 WHERE id = ?1", with![&job.id, answer])?;
    // A card that someone has marked done meanwhile stays done.
    move_card(work, job, |list| list.stage != Some(Stage::Done), |list| list.stage == Some(Stage::Review))?;
    settle(work, job, JobState::Succeeded, None)?;
    history::note_as(work, &job.card_id, job.agent_name.as_deref(), "finished working on it")?;
    let text = format!("{} finished. The card is ready for review.", job.agent_name.as_deref().unwrap_or("The agent"));
    notifications::tell_requester(work, job, NotificationKind::JobSucceeded, &text)
}

pub fn fail(work: &mut Work, job: &Job, problem: &Problem) -> Result<()> {
    settle(work, job, JobState::Failed, Some(problem))
}

/// Keeps the job in the queue, passed over until its problem is put right.
pub fn hold(work: &mut Work, job: &Job, problem: &Problem) -> Result<()> {
    settle(work, job, JobState::Queued, Some(problem))
}

pub fn interrupt(work: &mut Work, job: &Job, cause: Cause) -> Result<()> {
    if job.stopping {
        return cancel(work, job);
    }
    let count = "UPDATE jobs SET interruptions = interruptions + 1 WHERE id = ?1 RETURNING interruptions";
    if cause == Cause::Crash && work.sql.value::<i64>(count, with![&job.id])? > RESUMES_AFTER_A_CRASH {
        let message =
            "This job was cut off three times, so it was not started again. Press Try again to go on with it.";
        return fail(work, job, &Problem::new(ProblemKind::AgentFailed, message));
    }
    release(work, job)
}

/// A job shows on its card, so both count as changed.
pub fn record_change(work: &mut Work, job: &Job) -> Result<()> {
    let revision = work.record(&job.board_id, Subject::Job, &job.id)?;
    work.sql.execute("UPDATE jobs SET revision = ?2 WHERE id = ?1", with![&job.id, revision])?;
    cards::record_change(work, &job.board_id, &job.card_id)
}

/// Puts the job in a state in which no runner holds it.
fn settle(work: &mut Work, job: &Job, state: JobState, problem: Option<&Problem>) -> Result<()> {
    let finished_at = (!state.is_open()).then_some(work.now);
    work.sql.execute(
        "UPDATE jobs SET state = ?2, finished_at = ?3, problem = ?4, error = ?5,
                         stopping = FALSE, runner_id = NULL, lease_ends_at = NULL, token_fingerprint = NULL
         WHERE id = ?1",
        with![&job.id, Named(state), finished_at, problem.map(|it| Named(it.kind)), problem.map(|it| &it.message)],
    )?;
    record_change(work, job)?;
    let Some(problem) = problem else { return Ok(()) };
    let first_line = problem.message.lines().next().unwrap_or_default();
    notifications::tell_requester(work, job, NotificationKind::JobNeedsYou, &limits::excerpt(first_line, 200))
}

fn move_card(work: &mut Work, job: &Job, from: impl Fn(&List) -> bool, to: impl Fn(&List) -> bool) -> Result<()> {
    let card = cards::load(work.sql, &job.card_id)?;
    let lists = lists::of_board(work.sql, &job.board_id)?;
    match (lists.iter().find(|list| list.id == card.list_id), lists.iter().find(|list| to(list))) {
        (Some(current), Some(target)) if from(current) && !to(current) => cards::place(work, &card, target, None),
        _ => Ok(()),
    }
}
