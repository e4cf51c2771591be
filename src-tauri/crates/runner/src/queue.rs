//! Keeps the runner's slots filled. It sleeps until the board, an agent or the owner changes something.

use std::{collections::HashMap, sync::Arc, time::Duration};

use nudge_api::{
    AgentStatus, Change, ClaimJob, FollowBoards, Job, JobState, Link, Readiness, RegisterRunner, Result,
    RunnerHeartbeat,
};
use tokio::{
    sync::mpsc,
    task::{Id, JoinSet},
    time::{Instant, MissedTickBehavior, interval_at, sleep},
};
use tokio_util::sync::CancellationToken;

use crate::{Runner, attempt};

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
    registered: bool,
    now_ready: Vec<String>,
}

/// Returns after `shutdown`, once the running jobs are stopped and back in the queue.
pub async fn work_jobs(runner: Runner, shutdown: CancellationToken) {
    let (mut preferences, mut agents) = (runner.preferences.clone(), runner.agents.statuses());
    let (changed, mut changes) = mpsc::channel(1);
    tokio::spawn(shutdown.clone().run_until_cancelled_owned(follow(runner.board.clone(), changed)));
    let mut heartbeat = interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
    heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut queue = Queue {
        runner: Arc::new(runner),
        shutdown: shutdown.clone(),
        attempts: JoinSet::new(),
        slots: HashMap::new(),
        registered: false,
        now_ready: Vec::new(),
    };

    let (mut ready, mut failed) = (Vec::new(), false);
    loop {
        let mut beat = false;
        tokio::select! {
            biased;
            () = shutdown.cancelled() => break,
            Some(jobs) = changes.recv() => queue.stop_those_taken_back(&jobs),
            Some(ended) = queue.attempts.join_next_with_id() => {
                queue.slots.remove(&ended.map_or_else(|panic| panic.id(), |(id, ())| id));
            }
            Ok(()) = preferences.changed() => {}
            Ok(()) = agents.changed() => {
                let before = std::mem::replace(&mut ready, ready_agents(&agents.borrow_and_update()));
                queue.now_ready.extend(ready.iter().filter(|id| !before.contains(id)).cloned());
            }
            _ = heartbeat.tick() => beat = !queue.slots.is_empty(),
            () = sleep(RETRY_DELAY), if failed => beat = true,
        }
        failed = queue
            .fill_slots(beat)
            .await
            .inspect_err(|error| tracing::warn!("the board gave no work: {error}"))
            .is_err();
    }
    while queue.attempts.join_next().await.is_some() {}
}

impl Queue {
    async fn fill_slots(&mut self, beat: bool) -> Result<()> {
        let Runner { id, board, concurrency, preferences, .. } = &*self.runner;
        if !self.registered {
            board.call(RegisterRunner { runner_id: id.clone() }).await?;
            self.registered = true;
        }
        if beat || !self.now_ready.is_empty() {
            board.call(RunnerHeartbeat { runner_id: id.clone(), now_ready: self.now_ready.clone() }).await?;
            self.now_ready.clear();
        }
        while self.slots.len() < *concurrency && !preferences.borrow().paused {
            let Some(assignment) = board.call(ClaimJob { runner_id: id.clone() }).await?.assignment else { break };
            let slot = Slot { job: assignment.job.clone(), stop: self.shutdown.child_token() };
            let work = attempt::run(self.runner.clone(), assignment, slot.stop.clone(), self.shutdown.clone());
            self.slots.insert(self.attempts.spawn(work).id(), slot);
        }
        Ok(())
    }

    fn stop_those_taken_back(&self, changed: &[Job]) {
        for Slot { job: ours, stop } in self.slots.values() {
            let mut news = changed.iter().filter(|job| job.id == ours.id && job.revision > ours.revision);
            if news.any(|job| job.stopping || job.state != JobState::Running || job.attempt != ours.attempt) {
                stop.cancel();
            }
        }
    }
}

fn ready_agents(statuses: &[AgentStatus]) -> Vec<String> {
    statuses.iter().filter(|it| it.readiness == Readiness::Ready && !it.checking).map(|it| it.id.clone()).collect()
}

/// Sends the jobs that changed. The first message comes at once, and an empty one at least once a minute.
async fn follow(board: Link, changed: mpsc::Sender<Vec<Job>>) {
    let mut cursor = None;
    loop {
        match board.call(FollowBoards { cursor: cursor.clone(), wait: None }).await {
            Ok(found) => {
                cursor = Some(found.cursor);
                let jobs = found.changes.into_iter().filter_map(|change| match change {
                    Change::Job { job } => Some(job),
                    _ => None,
                });
                if changed.send(jobs.collect()).await.is_err() {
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
