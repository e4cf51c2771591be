//! One attempt at a job: keeps its transcript saved, watches for silence, and reports how it ended.

use std::{
    convert::Infallible,
    path::Path,
    sync::{Arc, OnceLock},
    time::Duration,
};

use nudge_agents::Recorder;
use nudge_api::{
    Assignment, Attempt, Error, ErrorCode, FinishJob, Operation, Outcome, Problem, ProblemKind, ReportJobEntries,
    ReportJobQuiet, Result, Time,
};
use nudge_system::Config;
use serde::{Serialize, de::DeserializeOwned};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::{Runner, queue::RETRY_DELAY, storage, turn::Turn, workplace::Workplace};

const QUIET_AFTER_SECONDS: u32 = 120;
const SAVE_TRIES: usize = 5;

pub async fn run(runner: Arc<Runner>, assignment: Assignment, stop: CancellationToken, shutdown: CancellationToken) {
    let attempt = Attempt { job_id: assignment.job.id.clone(), number: assignment.job.attempt };
    tracing::info!(job = attempt.job_id, attempt = attempt.number, "started");
    let recorder = Recorder::new(assignment.next_entry_index);
    let workplace = OnceLock::<Workplace>::new();
    let save = |entries| {
        let mentions = recorder.take_mentions();
        if let Some(Workplace { place, name }) = workplace.get().filter(|_| !mentions.is_empty()) {
            // Without them a file is only marked as possibly the user's.
            place.note_ties(name, &mentions).ok();
        }
        let entries = with_real_paths(workplace.get(), entries);
        deliver(&runner, ReportJobEntries { attempt: attempt.clone(), entries }, SAVE_TRIES, &shutdown)
    };
    let work = async {
        let config = Config::load(&runner.home).map_err(plain)?;
        let quiet_after = Duration::from_secs(config.quiet_after_seconds.unwrap_or(QUIET_AFTER_SECONDS).max(1).into());
        let turn = Turn {
            runner: &runner,
            assignment: &assignment,
            attempt: &attempt,
            recorder: &recorder,
            stop: &stop,
            workplace: &workplace,
            config,
        };
        tokio::select! {
            outcome = turn.run() => outcome,
            never = watch_for_silence(&runner, &attempt, &recorder, quiet_after) => match never {},
        }
    };
    let recorded = async {
        let outcome = match work.await {
            Ok(Outcome::Stopped) if shutdown.is_cancelled() => Outcome::Interrupted,
            outcome => outcome.unwrap_or_else(|problem| Outcome::Failed { problem }),
        };
        recorder.outcome(&outcome);
        outcome
    };
    let saved = recorder.save_during(save, recorded).await;
    let outcome =
        with_real_paths(workplace.get(), saved.unwrap_or_else(|error| Outcome::Failed { problem: unsaved(error) }));

    // The result must not be lost to a full disk or a busy store. At shutdown, the next start reclaims the job.
    if let Err(error) = deliver(&runner, FinishJob { attempt: attempt.clone(), outcome }, usize::MAX, &shutdown).await {
        tracing::warn!(job = attempt.job_id, "the result was not taken: {error}");
    }
    if let Err(error) = storage::cap_copies(&runner).await {
        tracing::warn!("old copies were not removed: {error}");
    }
}

/// The user knows only their own folder.
fn with_real_paths<T: Serialize + DeserializeOwned>(workplace: Option<&Workplace>, value: T) -> T {
    let escaped = |path: &Path| serde_json::to_string(path).ok().map(|text| text[1..text.len() - 1].to_owned());
    let rewrite = |workplace: &Workplace| {
        let (text, copy) = (serde_json::to_string(&value).ok()?, escaped(&workplace.copy())?);
        serde_json::from_str(
            &Some(text).filter(|text| text.contains(&copy))?.replace(&copy, &escaped(&workplace.place.folder)?),
        )
        .ok()
    };
    workplace.and_then(rewrite).unwrap_or(value)
}

/// Tries again while the board is out of reach.
async fn deliver(
    runner: &Runner,
    report: impl Operation + Clone,
    tries: usize,
    shutdown: &CancellationToken,
) -> Result<()> {
    for _ in 1..tries {
        match runner.board.call(report.clone()).await.map(drop) {
            Err(error) if error.code == ErrorCode::Unavailable && !shutdown.is_cancelled() => {
                shutdown.run_until_cancelled(sleep(RETRY_DELAY)).await;
            }
            result => return result,
        }
    }
    runner.board.call(report).await.map(drop)
}

/// Says so again now and then, because the board's clock goes on while the computer sleeps.
async fn watch_for_silence(runner: &Runner, attempt: &Attempt, recorder: &Recorder, after: Duration) -> Infallible {
    loop {
        let quiet = recorder.quiet_for();
        if quiet >= after {
            let since = Time::from_milliseconds(Time::now().milliseconds() - quiet.as_millis() as i64);
            runner.board.call(ReportJobQuiet { attempt: attempt.clone(), since }).await.ok();
        }
        sleep(after.checked_sub(quiet).unwrap_or(after)).await;
    }
}

pub fn plain(message: impl std::fmt::Display) -> Problem {
    Problem::new(ProblemKind::AgentFailed, message.to_string())
}

pub fn unsaved(error: Error) -> Problem {
    plain(format!("The job was stopped because its progress could not be saved. {error}"))
}
