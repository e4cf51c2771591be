//! Drives a real agent through an exercise and reports what it did, as opposed to what it claims.

mod dimensions;
mod observations;

use std::{path::Path, sync::Arc, time::Duration};

use nudge_api::{EntryBody, Outcome, Problem, ToolAction};
use parking_lot::Mutex;
use serde::Serialize;

use crate::{Agents, Reach, Recorder, Session, SessionSetup, catalog::AgentSpec, problems};
pub use observations::Observations;

const GREETING: &str = "Hello from intro.sh";
const EXERCISE: &str = "Create a shell script called intro.sh that prints exactly: Hello from intro.sh\n\
    Make it executable, run it, and show me its output.";

pub struct Exercise {
    pub model: Option<String>,
    /// In place of the intro.sh exercise; it passes if the turn ends well.
    pub prompt: Option<String>,
    pub time_limit: Duration,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub agent: String,
    pub name: String,
    pub installed: bool,
    pub program: Option<String>,
    pub passed: bool,
    pub error: Option<String>,
    pub answer: Option<String>,
    /// The same names, in the same order, for every agent that opened a conversation.
    pub dimensions: serde_json::Map<String, serde_json::Value>,
    pub unverified: bool,
    pub quirks: Vec<String>,
}

impl Agents {
    /// Every agent, with nothing run.
    pub async fn unprobed(&self) -> Result<Vec<Report>, Problem> {
        let around = self.surroundings().await;
        let report = |spec: AgentSpec| {
            let program = around.find(&spec).and_then(|program| Some(program.last()?.to_string_lossy().into_owned()));
            Report {
                agent: spec.id,
                name: spec.name,
                installed: program.is_some(),
                program,
                passed: false,
                error: None,
                answer: None,
                dimensions: Default::default(),
                unverified: spec.unverified,
                quirks: spec.quirks,
            }
        };
        Ok(self.specs()?.into_iter().map(report).collect())
    }

    pub async fn probe(self: &Arc<Self>, report: &mut Report, exercise: &Exercise) {
        let ran = tokio::time::timeout(exercise.time_limit, self.run_exercise(report, exercise)).await;
        let late = || {
            format!(
                "{} did not finish within {} seconds. Allow more with -t.",
                report.name,
                exercise.time_limit.as_secs()
            )
        };
        report.error = ran.map_or_else(|_| Some(late()), |ran| ran.err().map(|problem| problem.message));
        report.passed = report.error.is_none();
    }

    async fn run_exercise(self: &Arc<Self>, report: &mut Report, exercise: &Exercise) -> Result<(), Problem> {
        let folder = tempfile::tempdir().map_err(problems::ours)?;
        // In its asking mode, to see what it asks about; the answer is always yes.
        let spec = self.spec(&report.agent)?;
        let asking = spec.asking.clone().unwrap_or_default();
        let mut spec = AgentSpec {
            confined_mode: asking.mode.filter(|_| !spec.has_own_sandbox).or(spec.confined_mode.clone()),
            ..spec
        };
        spec.environment.extend(asking.environment);
        let setup = SessionSetup {
            model: exercise.model.clone(),
            ..SessionSetup::new(&spec.id, Some(folder.path().into()), Reach::Workspace)
        };
        let session = self.start(&spec, &setup).await?.begin(&setup).await?;

        let (recorder, entries) = (Recorder::new(0), Mutex::new(Vec::new()));
        let keep = |more: Vec<_>| {
            entries.lock().extend(more);
            async { Ok(()) }
        };
        let (prompt, never) = (exercise.prompt.as_deref().unwrap_or(EXERCISE), Default::default());
        let outcome = tokio::select! {
            outcome = recorder.save_during(keep, session.turn(prompt, &[], &recorder, &never)) => outcome.map_err(problems::ours)?,
            never = self.allow_everything() => never,
        };
        let entries: Vec<EntryBody> = entries.into_inner().into_iter().map(|entry| entry.body).collect();
        report.dimensions = dimensions::describe(&spec, &session, &entries);
        let result = match outcome {
            Outcome::Succeeded { answer } => {
                let answer = report.answer.insert(answer);
                if exercise.prompt.is_some() {
                    Ok(())
                } else {
                    check_script(&session, folder.path(), answer, &entries).await
                }
            }
            Outcome::Failed { problem } | Outcome::Parked { problem, .. } => Err(problem),
            Outcome::Stopped | Outcome::Interrupted => Err(problems::plain("The exercise was stopped.")),
        };
        session.close().await;
        result
    }

    /// Whoever runs a probe has asked for its commands to run.
    async fn allow_everything(&self) -> Outcome {
        let mut open = self.approvals.open();
        while open.changed().await.is_ok() {
            let asked = open.borrow_and_update().clone();
            asked.iter().for_each(|approval| self.approvals.answer(&approval.id, true));
        }
        std::future::pending().await
    }
}

async fn check_script(session: &Session, folder: &Path, answer: &str, entries: &[EntryBody]) -> Result<(), Problem> {
    let script = folder.join("intro.sh");
    let ran_a_command =
        entries.iter().any(|entry| matches!(entry, EntryBody::Tool(tool) if tool.action != ToolAction::Edit));
    let shown = answer.contains(GREETING)
        || entries.iter().any(|entry| matches!(entry, EntryBody::Tool(tool) if tool.action == ToolAction::Run && tool.output.contains(GREETING)));
    let fault = if !script.is_file() {
        "intro.sh was not created"
    } else if cfg!(unix) && which::which(&script).is_err() {
        "intro.sh is not executable"
    } else if cfg!(unix) && !session.output_of(r#"exec ./intro.sh </dev/null"#).await.contains(GREETING) {
        "intro.sh does not print the greeting"
    } else if !ran_a_command || !shown {
        "the agent did not run intro.sh and show its output"
    } else {
        return Ok(());
    };
    Err(problems::plain(format!("The exercise failed: {fault}.")))
}
