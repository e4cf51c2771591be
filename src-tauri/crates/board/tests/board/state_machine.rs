//! People, agents and two runners act on jobs in a random order, and what must always hold is checked after each act.

use std::collections::HashMap;

use fastrand::Rng;
use nudge_api::*;
use serde_json::{Value, json};

use crate::fixture::Fixture;

const SEEDS: [u64; 3] = [1, 2, 3];
const STEPS: usize = 130;

struct World<'a> {
    board: &'a Fixture,
    random: Rng,
    jobs: Vec<String>,
    /// Every attempt that was handed out, stale ones too.
    attempts: Vec<Assignment>,
    /// What people have said to each job.
    said: HashMap<String, Vec<String>>,
}

on_both! {
    async fn no_order_of_acts_loses_a_job_a_message_or_the_lease(board) {
        for seed in SEEDS {
            let mut world = World { board, random: Rng::with_seed(seed), jobs: Vec::new(), attempts: Vec::new(), said: HashMap::new() };
            for step in 0..STEPS {
                if step % 35 == 0 {
                    world.start(step / 35).await;
                }
                world.act(step).await;
                world.check(&format!("seed {seed}, step {step}")).await;
            }
            world.drain().await;
        }
    }
}

impl World<'_> {
    async fn start(&mut self, number: usize) {
        let card_id = self.board.add("Card").await.id;
        let (operation, input) = match number {
            1 => ("start_intake", json!({ "card": { "title": "@agent plan it" } })),
            2 => ("add_comment", json!({ "cardId": card_id, "body": "@agent why?" })),
            _ => ("start_job", json!({ "cardId": card_id })),
        };
        self.board.owner.call_json(operation, input).await.unwrap();
        self.jobs.push(self.board.owner.call(ListJobs::default()).await.unwrap().jobs.remove(0).id);
    }

    async fn act(&mut self, step: usize) {
        let (job_id, runner) =
            (self.random.choice(&self.jobs).unwrap().clone(), self.random.choice(["a", "b"]).unwrap());
        let recent = self.attempts.len().checked_sub(self.random.usize(1..4)).map(|index| self.attempts[index].clone());
        match (self.random.u8(0..16), recent) {
            (0..=3, _) => _ = self.claim(runner).await,
            (4, _) => _ = self.ask("cancel_job", json!({ "jobId": job_id })).await,
            (5, _) => _ = self.ask("retry_job", json!({ "jobId": job_id })).await,
            (act @ (6 | 7), _) => {
                let (operation, text) = (if act == 6 { "steer_job" } else { "answer_job" }, format!("Message {step}"));
                if self.ask(operation, json!({ "jobId": job_id, "text": text })).await {
                    self.said.entry(job_id).or_default().push(text);
                }
            }
            (8, _) => {
                _ = self
                    .board
                    .runner
                    .call(RegisterRunner { runner_id: runner.into(), ..RegisterRunner::default() })
                    .await
                    .unwrap()
            }
            (9, _) => self.board.execute("UPDATE jobs SET lease_ends_at = 0 WHERE state = 'running'"),
            (10, Some(held)) => self.as_agent(&held, "ask_human", json!({ "question": "Which?" })).await,
            (11, Some(held)) => self.as_agent(&held, "create_card", json!({ "title": held.job.id })).await,
            (_, Some(held)) => {
                let problem = |kind| Problem::new(kind, "Trouble.");
                let outcome = match self.random.u8(0..8) {
                    0 => Outcome::Stopped,
                    1 => Outcome::Interrupted,
                    2 => Outcome::Failed { problem: problem(ProblemKind::AgentFailed) },
                    3 => Outcome::Failed { problem: problem(ProblemKind::SignedOut) },
                    4 => Outcome::Parked { problem: problem(ProblemKind::OutOfUsage), until: Time::now(), tried: true },
                    _ => Outcome::Succeeded { answer: "Done.".into() },
                };
                self.finish(&held, outcome).await;
            }
            (_, None) => {}
        }
    }

    async fn claim(&mut self, runner: &str) -> Option<Assignment> {
        let held = self.board.runner.call(ClaimJob { runner_id: runner.into() }).await.unwrap().assignment?;
        assert!(
            self.attempts.iter().all(|earlier| earlier.job.id != held.job.id || earlier.job.attempt < held.job.attempt)
        );
        let texts: Vec<_> = held.follow_ups.iter().map(|it| it.text.clone()).collect();
        assert_eq!(texts, self.said.get(&held.job.id).cloned().unwrap_or_default());
        let setup = json!({ "attempt": attempt(&held), "agent": "mock", "agentName": "Mock", "told": texts.len() });
        self.board.runner.call_json("report_job_setup", setup).await.unwrap();
        self.attempts.push(held.clone());
        Some(held)
    }

    async fn finish(&self, held: &Assignment, outcome: Outcome) {
        let before = self.job(&held.job.id).await;
        let taken = self.board.runner.call(FinishJob { attempt: attempt(held), outcome }).await.is_ok();
        assert_eq!(taken, before.state == JobState::Running && before.attempt == held.job.attempt);
        let after = self.job(&held.job.id).await;
        assert!(if taken { after.state != JobState::Running } else { after == before });
        let unheard = self.said.get(&held.job.id).map_or(0, Vec::len) > held.follow_ups.len();
        assert!(
            !(taken && unheard && !before.stopping && after.kind != JobKind::Intake) || after.state == JobState::Queued
        );
        assert!(!(taken && before.stopping && after.state.is_open()));
    }

    /// A person may be refused, but only with a reason that is theirs to act on.
    async fn ask(&self, operation: &'static str, input: Value) -> bool {
        self.board
            .owner
            .call_json(operation, input)
            .await
            .inspect_err(|error| assert_eq!(error.code, ErrorCode::Conflict))
            .is_ok()
    }

    async fn as_agent(&self, held: &Assignment, operation: &'static str, input: Value) {
        let (job, caller) = (self.job(&held.job.id).await, self.board.service.authenticate(&held.token).await.unwrap());
        let is_current =
            job.state == JobState::Running && job.attempt == held.job.attempt && !job.stopping && !job.restarting;
        assert_eq!(caller.is_some(), is_current);
        if let Some(caller) = caller
            && let Err(error) = Link::local(self.board.service.clone(), caller).call_json(operation, input).await
        {
            assert!([ErrorCode::Conflict, ErrorCode::Forbidden].contains(&error.code), "{error}");
        }
    }

    async fn check(&self, when: &str) {
        for id in &self.jobs {
            let job = self.job(id).await;
            let holds = job.state.is_open() == job.finished_at.is_none()
                && (job.state == JobState::Running || !job.stopping && !job.restarting)
                && (job.state == JobState::Waiting) == (job.question.is_some() && job.state != JobState::Running)
                && (job.state != JobState::Failed || job.error.is_some() && job.needs_you)
                && (job.state != JobState::Succeeded || job.card_id.is_some());
            assert!(holds, "{when}: {job:?}");
            if let (JobKind::Work, Some(card_id)) = (job.kind, &job.card_id) {
                let stage = self.board.stage(card_id).await.unwrap();
                let fits = match job.state {
                    JobState::Succeeded => stage == Stage::Review,
                    JobState::Cancelled => stage != Stage::InProgress,
                    _ => stage == Stage::InProgress,
                };
                assert!(fits, "{when}: the card is in {stage:?}: {job:?}");
            }
        }
    }

    /// With a person who answers and a runner that works, every job ends.
    async fn drain(&mut self) {
        for runner in ["a", "b"] {
            self.board
                .runner
                .call(RegisterRunner { runner_id: runner.into(), ..RegisterRunner::default() })
                .await
                .unwrap();
        }
        for id in self.jobs.clone() {
            self.ask("retry_job", json!({ "jobId": id })).await;
        }
        while let Some(held) = self.claim("a").await {
            self.as_agent(&held, "create_card", json!({ "title": held.job.id })).await;
            self.finish(&held, Outcome::Succeeded { answer: "Done.".into() }).await;
        }
        let cards = self.board.all_cards(1000).await;
        for id in &self.jobs {
            let job = self.job(id).await;
            assert_eq!(job.state, JobState::Succeeded);
            assert_eq!(cards.iter().filter(|card| card.title == *id).count(), usize::from(job.kind == JobKind::Intake));
        }
    }

    async fn job(&self, id: &str) -> Job {
        self.board.owner.call(GetJob { job_id: id.into() }).await.unwrap().job
    }
}

fn attempt(held: &Assignment) -> Attempt {
    Attempt { job_id: held.job.id.clone(), number: held.job.attempt }
}
