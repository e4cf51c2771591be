//! The agent's part of an attempt: who works where, one turn, and what it leaves behind.

use std::{path::PathBuf, sync::OnceLock, time::Duration};

use nudge_agents::{JobSetup, Reach, Recorder, Session, SessionSetup, ToolServer};
use nudge_api::{
    Assignment, Attempt, EntryBody, Error, GetJob, JobKind, JobState, Outcome, Problem, ProblemKind, ReportJobSetup,
};
use nudge_system::Config;
use tokio_util::sync::CancellationToken;

use crate::{
    Runner,
    attempt::{plain, unsaved},
    limits,
    outputs::Outputs,
    prompt,
    workplace::{Workplace, folder_name},
};

pub struct Turn<'a> {
    pub runner: &'a Runner,
    pub assignment: &'a Assignment,
    pub attempt: &'a Attempt,
    pub recorder: &'a Recorder,
    pub stop: &'a CancellationToken,
    pub config: Config,
    /// Set once a writing turn has its snapshot.
    pub workplace: &'a OnceLock<Workplace>,
}

/// The user's folder, and the one that the agent works in: the same, or a private copy.
pub struct Site {
    pub real: PathBuf,
    pub working: PathBuf,
    /// The files whose earlier changes clashed with the user's.
    pub to_redo: Vec<String>,
}

impl Site {
    fn at(folder: PathBuf) -> Self {
        Self { real: folder.clone(), working: folder, to_redo: Vec::new() }
    }
}

impl Turn<'_> {
    pub async fn run(&self) -> Result<Outcome, Problem> {
        let Some(plan) = self.stop.run_until_cancelled(self.plan()).await else { return Ok(Outcome::Stopped) };
        let mut plan = plan?;
        let limit = limits::in_force(self.runner).remove(&plan.agent).filter(|_| !self.assignment.insists);
        let other = limit.and_then(|_| limits::fallback(self.runner, &self.config, &plan.agent));
        if let Some((agent, agent_name)) = other.clone() {
            self.recorder.notice(format!("{} is out of usage, so {agent_name} takes over.", plan.agent_name));
            plan = ReportJobSetup { agent, agent_name, model: None, effort: None, conversation_id: None, ..plan };
        }
        self.runner.board.call(plan.clone()).await.map_err(unsaved)?;
        if let (Some(until), None) = (limit, other) {
            return Ok(limits::wait(
                &self.config,
                nudge_agents::out_of_usage(&plan.agent_name, Some(until), ""),
                until,
                false,
            ));
        }

        let agent = plan.agent.clone();
        Ok(match self.work(plan).await.unwrap_or_else(|problem| Outcome::Failed { problem }) {
            Outcome::Failed { problem } if problem.kind == ProblemKind::OutOfUsage => {
                limits::meet(self.runner, &self.config, &agent, problem)
            }
            outcome @ Outcome::Succeeded { .. } if self.assignment.insists => {
                limits::save(self.runner, &agent, None);
                outcome
            }
            outcome => outcome,
        })
    }

    async fn plan(&self) -> Result<ReportJobSetup, Problem> {
        let (runner, Assignment { job, conversation_id, .. }) = (self.runner, self.assignment);
        let (agent, agent_name) = runner.agents.choose(job.agent.as_deref()).await?;
        // Agents file their history by folder, so a conversation can go on only where it began.
        let earlier = job.folder.as_ref().filter(|_| conversation_id.is_some()).map(PathBuf::from);
        let assigned = runner.home.folder_for(&self.config, &job.board_id, job.card_id.as_deref()).map_err(plain)?;
        let folder = earlier.or(assigned).or_else(|| runner.preferences.borrow().workspace.clone());
        if self.assignment.for_guest && !folder.as_ref().is_some_and(|folder| self.config.shares(folder)) {
            return Err(plain(Error::not_shared()));
        }
        Ok(ReportJobSetup {
            attempt: self.attempt.clone(),
            agent,
            agent_name,
            // With its folder gone the job fails and forgets the conversation, so only a person's retry moves it.
            conversation_id: conversation_id.clone().filter(|_| folder.as_ref().is_some_and(|folder| folder.is_dir())),
            folder: folder.map(|folder| folder.display().to_string()),
            model: job.model.clone(),
            effort: job.effort.clone(),
            told: self.assignment.told,
        })
    }

    async fn work(&self, plan: ReportJobSetup) -> Result<Outcome, Problem> {
        let folder = nudge_agents::existing_folder(plan.folder.as_deref().map(AsRef::as_ref))?.to_owned();
        if self.assignment.job.kind != JobKind::Work {
            return self.converse(plan, &Site::at(folder), None).await;
        }
        nudge_agents::check_may_be_changed(&folder, &self.runner.home)?;
        let (workplace, settings) = (
            Workplace::of(&self.runner.home, &self.attempt.job_id, &folder).map_err(plain)?,
            self.config.settings_of(&folder),
        );
        // Someone may be undoing its last turn just now.
        let _turn = loop {
            if let Some(turn) = workplace.place.take_turn(&workplace.name).map_err(plain)? {
                break turn;
            } else if self.stop.run_until_cancelled(tokio::time::sleep(Duration::from_millis(50))).await.is_none() {
                return Ok(Outcome::Stopped);
            }
        };
        if settings.undo == Some(false)
            && workplace.with(|job| Ok(job.is_in_place())).await.map_err(plain)? != Some(false)
        {
            return self.write(plan, &Site::at(folder)).await;
        }
        let Some(begun) = workplace.begin(self.runner, settings.exclude, self.recorder, self.stop).await? else {
            return Ok(Outcome::Stopped);
        };
        self.workplace.set(workplace.clone()).ok();
        let site = Site {
            real: workplace.place.folder.clone(),
            working: begun.working_folder.clone(),
            to_redo: begun.to_redo.clone(),
        };
        let outcome = self.write(plan, &site).await;
        workplace.place.note_ties(&workplace.name, &self.recorder.take_mentions()).map_err(plain)?;
        workplace.end(self.runner).await?;
        if site.working == site.real {
            return outcome;
        }
        let outcome = match outcome {
            Ok(Outcome::Succeeded { answer }) => self.land(&workplace, answer).await,
            outcome => outcome,
        };
        workplace.drop_copy_if_empty().await?;
        outcome
    }

    /// Work that has only paused, for a question or for a message, is half done and stays in the copy.
    async fn land(&self, workplace: &Workplace, answer: String) -> Result<Outcome, Problem> {
        let job = self.runner.board.call(GetJob { job_id: self.attempt.job_id.clone() }).await.map_err(unsaved)?.job;
        if job.restarting || job.attempt != self.attempt.number || job.state != JobState::Running {
            return Ok(Outcome::Stopped);
        }
        if job.question.is_none() {
            workplace.merge().await?;
        }
        Ok(Outcome::Succeeded { answer })
    }

    async fn write(&self, plan: ReportJobSetup, site: &Site) -> Result<Outcome, Problem> {
        let outputs = Outputs::prepare(&self.runner.home, &folder_name(&self.attempt.job_id)).map_err(plain)?;
        let outcome = self.converse(plan, site, Some(&outputs)).await?;
        if outcome == Outcome::Stopped {
            return Ok(outcome);
        }
        match (outputs.upload(&self.runner.board, self.attempt, site).await, outcome) {
            (Err(error), Outcome::Succeeded { .. }) => {
                Err(plain(format!("An output file could not be kept. {error} Tell the agent, or press Try again.")))
            }
            (_, outcome) => Ok(outcome),
        }
    }

    /// Only a turn with outputs may write.
    async fn converse(&self, plan: ReportJobSetup, site: &Site, outputs: Option<&Outputs>) -> Result<Outcome, Problem> {
        let manifest = outputs.map(Outputs::manifest);
        let reach = if outputs.is_some() { Reach::Workspace } else { Reach::ReadOnly };
        let setup = SessionSetup {
            tools: Some(ToolServer { url: self.runner.tools_url.clone(), token: self.assignment.token.clone() }),
            resume: plan.conversation_id.clone(),
            model: plan.model.clone(),
            effort: plan.effort.clone(),
            strongest: true,
            for_guest: self.assignment.for_guest,
            job: Some(JobSetup {
                name: folder_name(&self.attempt.job_id),
                real_folder: Some(site.real.clone()),
                writable: outputs.map(|outputs| outputs.folder.clone()).into_iter().collect(),
                variables: manifest.iter().map(|path| ("NUDGE_RUNNER_ARTIFACT_MANIFEST".into(), path.into())).collect(),
            }),
            ..SessionSetup::new(&plan.agent, Some(site.working.clone()), reach)
        };
        let Some(session) = self.stop.run_until_cancelled(self.runner.agents.open(&setup)).await else {
            return Ok(Outcome::Stopped);
        };
        let session = session?;
        let outcome = match self.begin(&session, plan).await {
            Ok(()) => {
                let prompt =
                    prompt::compose(self.assignment, session.resumed(), manifest.as_deref()) + &prompt::about(site);
                Ok(session.turn(&prompt, &[], self.recorder, self.stop).await)
            }
            Err(problem) => Err(problem),
        };
        // Before the job counts as over, nothing of it may still be writing to the folder.
        session.close().await;
        outcome
    }

    async fn begin(&self, session: &Session, plan: ReportJobSetup) -> Result<(), Problem> {
        let Assignment { follow_ups, told, conversation_id: earlier, .. } = self.assignment;
        let conversation_id = Some(session.conversation_id().to_owned());
        let report = ReportJobSetup {
            model: session.model(),
            effort: session.effort(),
            conversation_id,
            told: follow_ups.len(),
            ..plan
        };
        self.runner.board.call(report).await.map_err(unsaved)?;

        let say = |text: String| self.recorder.add(EntryBody::User { text, attachments: Vec::new() });
        if earlier.is_none() {
            say(prompt::task(self.assignment));
        } else if !session.resumed() {
            self.recorder.notice("The agent starts a new conversation, and is told the task again.");
        } else if *told == follow_ups.len() {
            self.recorder.notice("The agent picks up where it left off.");
        }
        follow_ups.iter().skip(*told).for_each(|follow_up| say(follow_up.text.clone()));
        Ok(())
    }
}
