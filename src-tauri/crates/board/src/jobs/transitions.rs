//! Every change of a job's state, with what it does to the card and who hears of it.

use nudge_api::{
    AddComment, Caller, CallerKind, Job, JobKind, JobResult, JobState, List, NotificationKind, Outcome, Problem,
    ProblemKind, Result, Stage, Time, limits,
};
use nudge_store::{Named, with};

use super::{dealt_with, load};
use crate::{cards, events::Subject, history, lists, notifications, work::Work};

/// A job that keeps bringing its runner down must not do so for ever.
const RESUMES_AFTER_A_CRASH: i64 = 2;
const WAITS_FOR_A_LIMIT: i64 = 4;

/// A person has the job start or go on, whatever its state.
pub fn queue(work: &mut Work, job: &Job) -> Result<JobResult> {
    work.sql.execute(
        "UPDATE jobs SET interruptions = 0, limit_waits = 0, question = NULL, for_guest = for_guest OR ?2 WHERE id = ?1",
        with![&job.id, work.caller.kind == CallerKind::Device],
    )?;
    if job.state == JobState::Running {
        let restart = "UPDATE jobs SET restarting = TRUE, stopping = FALSE, token_fingerprint = NULL WHERE id = ?1";
        work.sql.execute(restart, with![&job.id])?;
        tell_runner(work, job)?;
    } else {
        if let Some(card_id) = work_card(job).filter(|_| job.attempt == 0 || !job.state.is_open()) {
            hand_over(work, job, card_id)?;
        }
        release(work, job)?;
    }
    Ok(JobResult { job: load(work.sql, &job.id)? })
}

fn hand_over(work: &mut Work, job: &Job, card_id: &str) -> Result<()> {
    dealt_with(work, card_id)?;
    let take = "UPDATE cards SET job_id = ?2, proposed_by = NULL WHERE id = ?1 RETURNING list_id";
    let origin: String = work.sql.value(take, with![card_id, &job.id])?;
    if move_card(work, job, |_| true, |list| list.stage == Some(Stage::InProgress))? {
        work.sql.execute("UPDATE jobs SET origin_list_id = ?2 WHERE id = ?1", with![&job.id, origin])?;
    }
    history::note(work, card_id, "gave it to an agent")
}

/// Lets a runner take the job.
pub fn release(work: &mut Work, job: &Job) -> Result<()> {
    settle(work, job, JobState::Queued, None, false)
}

pub fn run(work: &mut Work, job: &Job, runner_id: &str, lease_ends_at: Time) -> Result<()> {
    work.sql.execute(
        "UPDATE jobs SET state = 'running', attempt = attempt + 1, runner_id = ?2, lease_ends_at = ?3, started_at = ?4,
                         problem = NULL, error = NULL, resumes_at = NULL, insists = FALSE
         WHERE id = ?1",
        with![&job.id, runner_id, lease_ends_at, work.now],
    )?;
    record_change(work, job)
}

pub fn ask_to_stop(work: &mut Work, job: &Job) -> Result<()> {
    let stop = "UPDATE jobs SET stopping = TRUE, restarting = FALSE, token_fingerprint = NULL WHERE id = ?1";
    work.sql.execute(stop, with![&job.id])?;
    tell_runner(work, job)
}

/// A runner that has died will never answer, so its attempt ends here.
fn tell_runner(work: &mut Work, job: &Job) -> Result<()> {
    if work.sql.value("SELECT lease_ends_at < ?2 FROM jobs WHERE id = ?1", with![&job.id, work.now])? {
        let job = load(work.sql, &job.id)?;
        return finish(work, &job, None);
    }
    record_change(work, job)
}

/// An attempt has ended. Without an outcome its runner died.
pub fn finish(work: &mut Work, job: &Job, outcome: Option<Outcome>) -> Result<()> {
    let unheard = "SELECT told < (SELECT COUNT(*) FROM follow_ups WHERE job_id = ?1) FROM jobs WHERE id = ?1";
    let has_unheard: bool = work.sql.value(unheard, with![&job.id])?;
    match outcome {
        // The card is all that an intake is for.
        _ if job.kind == JobKind::Intake && job.card_id.is_some() => succeed(work, job, "The card is written."),
        // Finished work counts, even if Stop was pressed in the same moment.
        Some(Outcome::Succeeded { answer }) if job.question.is_none() && (!has_unheard || job.stopping) => {
            match job.kind {
                JobKind::Intake => {
                    give_up(work, job, "The agent ended without writing the card. Your text is kept; press Try again.")
                }
                JobKind::Question if answer.trim().is_empty() => {
                    give_up(work, job, "The agent gave no answer. Press Try again.")
                }
                _ => succeed(work, job, &answer),
            }
        }
        _ if job.stopping => cancel(work, job),
        _ if job.restarting => release(work, job),
        _ if job.question.is_some() => wait(work, job),
        Some(Outcome::Succeeded { .. } | Outcome::Interrupted) => release(work, job),
        Some(Outcome::Stopped) => cancel(work, job),
        Some(Outcome::Failed { problem }) if problem.kind == ProblemKind::SignedOut => {
            trouble(work, job, JobState::Queued, &problem)
        }
        Some(Outcome::Failed { problem }) => trouble(work, job, JobState::Failed, &problem),
        Some(Outcome::Parked { problem, until, tried }) => park(work, job, &problem, until, tried),
        None if count(work, job, "interruptions")? > RESUMES_AFTER_A_CRASH => give_up(
            work,
            job,
            "This job was cut off three times, so it was not started again. Press Try again to go on with it.",
        ),
        None => release(work, job),
    }
}

pub fn cancel(work: &mut Work, job: &Job) -> Result<()> {
    move_card(work, job, |list| list.stage == Some(Stage::InProgress), |list| Some(&list.id) == job.list_id.as_ref())?;
    settle(work, job, JobState::Cancelled, None, false)
}

pub fn dismiss(work: &mut Work, job: &Job) -> Result<()> {
    work.sql.execute("UPDATE jobs SET needs_you = FALSE WHERE id = ?1", with![&job.id])?;
    record_change(work, job)
}

/// A work job shows on its card, so both count as changed.
pub fn record_change(work: &mut Work, job: &Job) -> Result<()> {
    let revision = work.record(&job.board_id, Subject::Job, &job.id)?;
    work.sql.execute("UPDATE jobs SET revision = ?2 WHERE id = ?1", with![&job.id, revision])?;
    work_card(job).map_or(Ok(()), |card_id| cards::record_change(work, &job.board_id, card_id))
}

fn succeed(work: &mut Work, job: &Job, answer: &str) -> Result<()> {
    work.sql.execute("UPDATE jobs SET answer = ?2 WHERE id = ?1", with![&job.id, answer])?;
    let card = cards::load(work.sql, job.card_id.as_deref().unwrap_or_default())?;
    // A card that someone has marked done meanwhile stays done.
    move_card(work, job, |list| list.stage != Some(Stage::Done), |list| list.stage == Some(Stage::Review))?;
    settle(work, job, JobState::Succeeded, None, job.kind == JobKind::Work && !card.completed)?;
    if card.deleted_at.is_some() {
        return Ok(());
    }
    let deed = match job.kind {
        JobKind::Work => as_agent_of(work, job, |work| history::note(work, &card.id, "finished working on it"))
            .map(|()| "finished. The card is ready for review.")?,
        JobKind::Intake => "wrote the card.",
        JobKind::Question => {
            let body = limits::cut_middle(&answer.replace('\0', ""), limits::TEXT_BYTES - 100);
            as_agent_of(work, job, |work| {
                history::add_comment(work, AddComment { card_id: job.card_id.clone(), body })
            })?;
            "answered your question."
        }
    };
    notifications::tell_requester(work, job, NotificationKind::JobSucceeded, &format!("{} {deed}", agent_name(job)))
}

fn wait(work: &mut Work, job: &Job) -> Result<()> {
    settle(work, job, JobState::Waiting, None, true)?;
    let text =
        format!("{} asks: {}", agent_name(job), limits::excerpt(job.question.as_deref().unwrap_or_default(), 200));
    notifications::tell_requester(work, job, NotificationKind::JobNeedsYou, &text)
}

fn park(work: &mut Work, job: &Job, problem: &Problem, until: Time, tried: bool) -> Result<()> {
    if tried && count(work, job, "limit_waits")? > WAITS_FOR_A_LIMIT {
        return trouble(work, job, JobState::Failed, problem);
    }
    settle(work, job, JobState::Queued, Some(problem), false)?;
    work.sql.execute("UPDATE jobs SET resumes_at = ?2 WHERE id = ?1", with![&job.id, until])?;
    if tried && until > work.now { tell_of(work, job, problem) } else { Ok(()) }
}

fn give_up(work: &mut Work, job: &Job, message: &str) -> Result<()> {
    trouble(work, job, JobState::Failed, &Problem::new(ProblemKind::AgentFailed, message))
}

/// A queued job with a problem is passed over until that is put right.
fn trouble(work: &mut Work, job: &Job, state: JobState, problem: &Problem) -> Result<()> {
    settle(work, job, state, Some(problem), true)?;
    tell_of(work, job, problem)
}

fn tell_of(work: &mut Work, job: &Job, problem: &Problem) -> Result<()> {
    let first_line = problem.message.lines().next().unwrap_or_default();
    notifications::tell_requester(work, job, NotificationKind::JobNeedsYou, &limits::excerpt(first_line, 200))
}

/// Puts the job in a state in which no runner holds it.
fn settle(work: &mut Work, job: &Job, state: JobState, problem: Option<&Problem>, needs_you: bool) -> Result<()> {
    #[rustfmt::skip]
    work.sql.execute(
        "UPDATE jobs SET state = ?2, finished_at = ?3, problem = ?4, error = ?5, question = ?6,
                         needs_you = ?7 AND NOT EXISTS (SELECT 1 FROM cards WHERE id = card_id AND deleted_at IS NOT NULL),
                         stopping = FALSE, restarting = FALSE, resumes_at = NULL, quiet_since = NULL,
                         lease_ends_at = NULL, token_fingerprint = NULL
         WHERE id = ?1",
        with![
            &job.id, Named(state), (!state.is_open()).then_some(work.now), problem.map(|it| Named(it.kind)),
            problem.map(|it| &it.message), job.question.as_ref().filter(|_| state == JobState::Waiting), needs_you,
        ],
    )?;
    record_change(work, job)
}

fn count(work: &mut Work, job: &Job, column: &'static str) -> Result<i64> {
    work.sql.value(&format!("UPDATE jobs SET {column} = {column} + 1 WHERE id = ?1 RETURNING {column}"), with![&job.id])
}

/// Acts in the name of the job's agent, for the person who started it.
fn as_agent_of<T>(work: &mut Work, job: &Job, act: impl FnOnce(&mut Work) -> Result<T>) -> Result<T> {
    let requester: String = work.sql.value("SELECT requester_id FROM jobs WHERE id = ?1", with![&job.id])?;
    let agent = Caller::new(CallerKind::Owner, requester).as_agent(Some(agent_name(job).into()));
    act(&mut Work::new(work.sql, &agent, work.files, true))
}

fn agent_name(job: &Job) -> &str {
    job.agent_name.as_deref().unwrap_or("The agent")
}

fn work_card(job: &Job) -> Option<&str> {
    job.card_id.as_deref().filter(|_| job.kind == JobKind::Work)
}

/// Says whether it moved.
fn move_card(work: &mut Work, job: &Job, from: impl Fn(&List) -> bool, to: impl Fn(&List) -> bool) -> Result<bool> {
    let Some(card_id) = work_card(job) else { return Ok(false) };
    let (card, lists) = (cards::load(work.sql, card_id)?, lists::of_board(work.sql, &job.board_id)?);
    match (lists.iter().find(|list| list.id == card.list_id), lists.iter().find(|list| to(list))) {
        (Some(current), Some(target)) if from(current) && !to(current) => {
            cards::place(work, &card, target, None).map(|()| true)
        }
        _ => Ok(false),
    }
}
