//! What the runner tells the board about itself.

use nudge_api::{AgentStatus, MachineReport, Readiness};

use crate::Runner;

pub fn of(runner: &Runner) -> MachineReport {
    let preferences = runner.preferences.borrow().clone();
    let command = |words: &Vec<String>| words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ");
    let mut agents = runner.agents.statuses().borrow().clone();
    agents.retain(|agent| agent.checking || ![Readiness::NotInstalled, Readiness::Unknown].contains(&agent.readiness));
    MachineReport {
        name: gethostname::gethostname().to_string_lossy().into_owned(),
        instance: runner.instance.clone(),
        system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
        version: env!("CARGO_PKG_VERSION").into(),
        folder: preferences.workspace.map(|folder| folder.display().to_string()),
        concurrency: runner.concurrency,
        paused: preferences.paused,
        kept_alive_by: runner.kept_alive_by,
        recovery_command: runner.started_with.as_ref().map(command),
        agents: agents.into_iter().map(|agent| AgentStatus { installing: None, ..agent }).collect(),
    }
}

fn quoted(word: &str) -> String {
    match word.chars().all(|it| it.is_ascii_alphanumeric() || "-_./".contains(it)) {
        true => word.into(),
        // PowerShell doubles a quote; the other shells close the string around it.
        false => format!("'{}'", word.replace('\'', if cfg!(windows) { "''" } else { r"'\''" })),
    }
}
