//! Keeps the runner's slots filled. It sleeps until the board, an agent or the owner changes something.

use std::{collections::HashMap, sync::Arc, time::Duration};

use nudge_api::{
    AgentStatus, Change, ClaimJob, FollowBoards, Job, JobState, Link, MachineReport, Readiness, RegisterRunner, Result,
    RunnerHeartbeat, Time,
};
use tokio::{
    sync::{mpsc, oneshot},
    task::{Id, JoinSet},
    time::{Instant, MissedTickBehavior, interval_at, sleep},
};
use tokio_util::sync::CancellationToken;

use crate::{Runner, attempt, awake::Awake, limits, report};

const HEARTBEAT: Duration = Duration::from_secs(60);
pub(crate) const RETRY_DELAY: Duration = Duration::from_secs(2);

struct Slot {
    /// As it was when claimed.
    job: Job,
    stop: CancellationToken,
}

struct Queue {
    runner: Arc<Runner>,
    shutdown: CancellationToken,
    attempts: JoinSet<()>,
    slots: HashMap<Id, Slot>,
    awake: Option<Awake>,
    /// Absent until the runner has registered.
    reported: Option<MachineReport>,
    /// Agents whose held jobs are worth another look.
    now_ready: Vec<String>,
    reloads: i64,
    next_due_at: Option<Time>,
}

/// Returns after `shutdown`, once the running jobs are stopped and back in the queue.
pub async fn work_jobs(runner: Arc<Runner>, shutdown: CancellationToken, registered: oneshot::Sender<()>) {
    let (mut preferences, mut agents) = (runner.preferences.clone(), runner.agents.statuses());
    let (changed, mut changes) = mpsc::channel(1);
    tokio::spawn(shutdown.clone().run_until_cancelled_owned(follow(runner.board.clone(), changed)));
    let mut heartbeat = interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
    heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut queue = Queue {
        runner,
        shutdown: shutdown.clone(),
        attempts: JoinSet::new(),
        slots: HashMap::new(),
        awake: None,
        reported: None,
        now_ready: Vec::new(),
        reloads: 0,
        next_due_at: None,
    };

    let (mut ready, mut failed, mut registered) = (Vec::new(), false, Some(registered));
    let mut limited = limits::in_force(&queue.runner);
    let mut fallback = preferences.borrow().fallback_agent.clone();
    loop {
        let mut beat = false;
        tokio::select! {
            biased;
            () = shutdown.cancelled() => break,
            _ = heartbeat.tick() => beat = true,
            Some(ended) = queue.attempts.join_next_with_id() => {
                queue.slots.remove(&ended.map_or_else(|panic| panic.id(), |(id, ())| id));
                let before = std::mem::replace(&mut limited, limits::in_force(&queue.runner));
                queue.now_ready.extend(before.into_keys().filter(|agent| !limited.contains_key(agent)));
            }
            Some(changes) = changes.recv() => queue.take_in(changes),
            Ok(()) = preferences.changed() => {
                if std::mem::replace(&mut fallback, preferences.borrow().fallback_agent.clone()) != fallback {
                    queue.now_ready.extend(limits::in_force(&queue.runner).into_keys());
                }
            }
            Ok(()) = agents.changed() => {
                let before = std::mem::replace(&mut ready, ready_agents(&agents.borrow_and_update()));
                queue.now_ready.extend(ready.iter().filter(|id| !before.contains(id)).cloned());
            }
            () = sleep(queue.next_due_at.map(Time::remaining).unwrap_or_default()), if queue.next_due_at.is_some() => {}
            () = sleep(RETRY_DELAY), if failed => beat = true,
        }
        failed = queue
            .fill_slots(beat)
            .await
            .inspect_err(|error| tracing::warn!("the board gave no work: {error}"))
            .is_err();
        registered.take().map(|registered| registered.send(()));
    }
    while queue.attempts.join_next().await.is_some() {}
    if let Err(error) = queue.beat(true).await {
        tracing::warn!("the board was not told that this runner has stopped: {error}");
    }
}

impl Queue {
    async fn fill_slots(&mut self, beat: bool) -> Result<()> {
        self.next_due_at = None;
        let (runner, report) = (self.runner.clone(), report::of(&self.runner));
        match &self.reported {
            None => {
                runner.board.call(RegisterRunner { runner_id: runner.id.clone(), report: report.clone() }).await?;
                self.reported = Some(report);
            }
            Some(known) if beat || *known != report || !self.now_ready.is_empty() => self.beat(false).await?,
            Some(_) => {}
        }
        while self.slots.len() < runner.concurrency.into() && !runner.preferences.borrow().paused {
            let claim = runner.board.call(ClaimJob { runner_id: runner.id.clone() }).await?;
            self.next_due_at = claim.next_due_at;
            let Some(assignment) = claim.assignment else { break };
            let slot = Slot { job: assignment.job.clone(), stop: self.shutdown.child_token() };
            let work = attempt::run(runner.clone(), assignment, slot.stop.clone(), self.shutdown.clone());
            self.slots.insert(self.attempts.spawn(work).id(), slot);
        }
        self.awake = (!self.slots.is_empty()).then(|| self.awake.take().unwrap_or_else(Awake::hold));
        Ok(())
    }

    async fn beat(&mut self, leaving: bool) -> Result<()> {
        let (runner_id, report, now_ready) = (self.runner.id.clone(), report::of(&self.runner), self.now_ready.clone());
        self.runner.board.call(RunnerHeartbeat { runner_id, report: report.clone(), leaving, now_ready }).await?;
        self.reported = Some(report);
        self.now_ready.clear();
        Ok(())
    }

    fn take_in(&mut self, changes: Vec<Change>) {
        for change in changes {
            match change {
                Change::Job { job } => self.stop_if_taken_back(&job),
                Change::Machine { machine } if machine.id == self.runner.id => {
                    let seen = std::mem::replace(&mut self.reloads, machine.reloads);
                    if seen < machine.reloads {
                        let agents = self.runner.agents.clone();
                        tokio::spawn(async move { agents.check_again(None).await });
                    }
                }
                _ => {}
            }
        }
    }

    fn stop_if_taken_back(&self, job: &Job) {
        for Slot { job: ours, stop } in self.slots.values().filter(|slot| slot.job.id == job.id) {
            let is_ours =
                !job.stopping && !job.restarting && job.state == JobState::Running && job.attempt == ours.attempt;
            if job.revision > ours.revision && !is_ours {
                stop.cancel();
            }
        }
    }
}

fn ready_agents(statuses: &[AgentStatus]) -> Vec<String> {
    statuses.iter().filter(|it| it.readiness == Readiness::Ready && !it.checking).map(|it| it.id.clone()).collect()
}

/// The first message comes at once, and an empty one at least once a minute.
async fn follow(board: Link, changed: mpsc::Sender<Vec<Change>>) {
    let mut cursor = None;
    loop {
        match board.call(FollowBoards { cursor: cursor.clone(), wait: None }).await {
            Ok(found) => {
                cursor = Some(found.cursor);
                if changed.send(found.changes).await.is_err() {
                    return;
                }
            }
            Err(error) => {
                tracing::warn!("lost sight of the board: {error}");
                sleep(RETRY_DELAY).await;
            }
        }
    }
}
