//! Usage limits. An agent that has met one is not started again until it lifts, across restarts too.

use std::{collections::BTreeMap, time::Duration};

use nudge_api::{AgentStatus, Outcome, Problem, Readiness, Time};
use nudge_system::{Config, files};

use crate::Runner;

const WAIT_IF_UNTOLD: Duration = Duration::from_secs(30 * 60);
const SHORTEST_WAIT: Duration = Duration::from_secs(1);

/// By agent id.
pub fn in_force(runner: &Runner) -> BTreeMap<String, Time> {
    let text = files::read_if_present(&file(runner)).ok().flatten().unwrap_or_default();
    let mut limits: BTreeMap<_, Time> = serde_json::from_str(&text).unwrap_or_default();
    limits.retain(|_, until| *until > Time::now());
    limits
}

/// The id and name of the owner's other choice, unless that cannot work either.
pub fn fallback(runner: &Runner, config: &Config, agent: &str) -> Option<(String, String)> {
    let other = runner.agents.identify(config.fallback_agent.as_ref()?).ok()?;
    let can_work = |it: &AgentStatus| it.id != other.0 || matches!(it.readiness, Readiness::Ready | Readiness::Unknown);
    (runner.agents.statuses().borrow().iter().all(can_work)
        && other.0 != agent
        && !in_force(runner).contains_key(&other.0))
    .then_some(other)
}

/// What becomes of a job whose agent has just refused.
pub fn meet(runner: &Runner, config: &Config, agent: &str, problem: Problem) -> Outcome {
    let until = problem.resets_at.unwrap_or(Time::now().after(WAIT_IF_UNTOLD)).max(Time::now().after(SHORTEST_WAIT));
    save(runner, agent, Some(until));
    match fallback(runner, config, agent) {
        Some(_) => Outcome::Parked { problem, until: Time::now(), tried: true },
        None => wait(config, problem, until, true),
    }
}

pub fn wait(config: &Config, problem: Problem, until: Time, tried: bool) -> Outcome {
    if config.resume_after_limit == Some(false) {
        Outcome::Failed { problem }
    } else {
        Outcome::Parked { problem, until, tried }
    }
}

/// Without a time, the limit has lifted.
pub fn save(runner: &Runner, agent: &str, until: Option<Time>) {
    let mut limits = in_force(runner);
    if limits.remove(agent) == until {
        return;
    }
    limits.extend(until.map(|until| (agent.to_owned(), until)));
    if let Err(error) = files::replace(&file(runner), &serde_json::to_vec(&limits).unwrap_or_default()) {
        tracing::warn!("a usage limit was not saved: {error}");
    }
}

fn file(runner: &Runner) -> std::path::PathBuf {
    runner.home.private().join("limits.json")
}
