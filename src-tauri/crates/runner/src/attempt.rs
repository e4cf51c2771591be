//! One attempt at a job: start the agent, run one turn, report how it ended.

use std::{path::PathBuf, sync::Arc};

use nudge_agents::{Reach, Recorder, Session, SessionSetup, ToolServer};
use nudge_api::{
    Assignment, Attempt, EntryBody, Error, ErrorCode, FinishJob, Outcome, Problem, ProblemKind, ReportJobEntries,
    ReportJobSetup,
};
use tokio_util::sync::CancellationToken;

use crate::{Runner, prompt, queue::RETRY_DELAY};

pub async fn run(runner: Arc<Runner>, assignment: Assignment, stop: CancellationToken, shutdown: CancellationToken) {
    let attempt = Attempt { job_id: assignment.job.id.clone(), number: assignment.job.attempt };
    tracing::info!(job = attempt.job_id, attempt = attempt.number, "started");
    let recorder = Recorder::new(assignment.next_entry_index);
    let save =
        async |entries| runner.board.call(ReportJobEntries { attempt: attempt.clone(), entries }).await.map(drop);
    let work = async {
        let outcome = match work(&runner, &assignment, &attempt, &recorder, &stop).await {
            Ok(Outcome::Stopped) if shutdown.is_cancelled() => Outcome::Interrupted,
            Ok(outcome) => outcome,
            Err(problem) => Outcome::Failed { problem },
        };
        recorder.outcome(&outcome);
        outcome
    };
    let saved = recorder.save_during(save, work).await;
    let outcome = saved.unwrap_or_else(|error| Outcome::Failed { problem: unsaved(error) });

    // The result must not be lost to a full disk or a busy store. At shutdown, the next start reclaims the job.
    let finish = FinishJob { attempt, outcome };
    while let Err(error) = runner.board.call(finish.clone()).await {
        tracing::warn!(job = finish.attempt.job_id, "the result was not taken: {error}");
        let delay = shutdown.run_until_cancelled(tokio::time::sleep(RETRY_DELAY));
        if error.code != ErrorCode::Unavailable || delay.await.is_none() {
            break;
        }
    }
}

async fn work(
    runner: &Runner,
    assignment: &Assignment,
    attempt: &Attempt,
    recorder: &Recorder,
    stop: &CancellationToken,
) -> Result<Outcome, Problem> {
    let Some(session) = stop.run_until_cancelled(open(runner, assignment, attempt)).await else {
        return Ok(Outcome::Stopped);
    };
    let session = session?;
    let task = prompt::task(assignment);
    if session.resumed() {
        recorder.notice("The agent picks up where it left off.");
    } else {
        recorder.add(EntryBody::User { text: task.clone(), attachments: Vec::new() });
    }
    let outcome = session.turn(&prompt::work(assignment, &task, session.resumed()), &[], recorder, stop).await;
    // Before the job counts as over, nothing of it may still be writing to the folder.
    session.close().await;
    Ok(outcome)
}

async fn open(runner: &Runner, assignment: &Assignment, attempt: &Attempt) -> Result<Session, Problem> {
    let job = &assignment.job;
    let (agent, agent_name) = runner.agents.choose(job.agent.as_deref()).await?;
    // Agents file their history by folder, so a conversation can go on only where it began.
    let earlier_folder = job.folder.as_ref().filter(|_| assignment.conversation_id.is_some()).map(PathBuf::from);
    let usual = || runner.preferences.borrow().workspace.clone();
    let folder =
        earlier_folder.or(runner.home.card_folder(&job.card_id).map_err(|error| unsaved(error.into()))?).or_else(usual);
    let is_shared =
        |folder: &PathBuf| nudge_system::Config::load(&runner.home).is_ok_and(|config| config.shares(folder));
    if assignment.for_guest && !folder.as_ref().is_some_and(is_shared) {
        return Err(Problem::new(ProblemKind::AgentFailed, Error::not_shared().message));
    }
    // With its folder gone the job fails and forgets the conversation, so only a person's retry moves it elsewhere.
    let resume = assignment.conversation_id.clone().filter(|_| folder.as_ref().is_some_and(|folder| folder.is_dir()));

    let mut report = ReportJobSetup {
        attempt: attempt.clone(),
        agent: agent.clone(),
        agent_name,
        folder: folder.as_ref().map(|folder| folder.display().to_string()),
        model: job.model.clone(),
        effort: job.effort.clone(),
        conversation_id: resume.clone(),
    };
    runner.board.call(report.clone()).await.map_err(unsaved)?;
    let setup = SessionSetup {
        tools: Some(ToolServer { url: runner.tools_url.clone(), token: assignment.token.clone() }),
        resume,
        model: job.model.clone(),
        effort: job.effort.clone(),
        strongest: true,
        for_guest: assignment.for_guest,
        ..SessionSetup::new(&agent, folder, Reach::Workspace)
    };
    let session = runner.agents.open(&setup).await?;
    (report.model, report.effort) = (session.model(), session.effort());
    report.conversation_id = Some(session.conversation_id().to_owned());
    runner.board.call(report).await.map_err(unsaved)?;
    Ok(session)
}

fn unsaved(error: Error) -> Problem {
    Problem::new(
        ProblemKind::AgentFailed,
        format!("The job was stopped because its progress could not be saved. {error}"),
    )
}
