//! GitHub's API through `gh api`, which has the user's sign-in and is the same in every version of gh.

use std::{process::Stdio, sync::Arc, time::Duration};

use nudge_agents::Agents;
use nudge_api::{Error, PipelineRun, PipelineState, Workflow, limits};
use serde_json::{Map, Value, json};
use tokio::{
    io::AsyncWriteExt,
    time::{sleep, timeout},
};

const PATIENCE: Duration = Duration::from_secs(60);
const LOOKS_FOR_A_NEW_RUN: u32 = 12;
const SIGN_IN_NEEDED: i32 = 4;

pub struct GitHub {
    pub agents: Arc<Agents>,
    pub repository: String,
}

pub enum Failure {
    /// Nothing happened at GitHub.
    Refused(Error),
    Unclear(Error),
}

impl From<Failure> for Error {
    fn from((Failure::Refused(error) | Failure::Unclear(error)): Failure) -> Self {
        error
    }
}

impl GitHub {
    pub async fn workflows(&self) -> Result<Vec<Workflow>, Error> {
        let mut workflows = Vec::new();
        for page in 1..=10 {
            let mut answer = self.call(&format!("/actions/workflows?per_page=100&page={page}"), None).await?;
            workflows.extend(serde_json::from_value::<Vec<Workflow>>(answer["workflows"].take())?);
            if workflows.len() < page * 100 {
                break;
            }
        }
        Ok(workflows)
    }

    pub async fn default_branch(&self) -> Result<String, Error> {
        Ok(serde_json::from_value(self.call("", None).await?["default_branch"].take())?)
    }

    pub async fn run(&self, id: i64) -> Result<PipelineRun, Failure> {
        Ok(PipelineRun { run_id: Some(id), ..describe(&self.call(&format!("/actions/runs/{id}"), None).await?) })
    }

    pub async fn dispatch(
        &self,
        workflow: i64,
        branch: &str,
        inputs: Map<String, Value>,
    ) -> Result<PipelineRun, Failure> {
        let before = self.dispatched_runs(workflow).await.map_err(|failure| Failure::Refused(failure.into()))?;
        let (path, mut body) =
            (format!("/actions/workflows/{workflow}/dispatches"), json!({ "ref": branch, "inputs": inputs }));
        let plain = body.clone();
        body["return_run_details"] = true.into();
        let answer = match self.call(&path, Some(body)).await {
            // An older server refuses the whole request for that field.
            Err(Failure::Refused(error)) if error.message.contains("return_run_details") => {
                self.call(&path, Some(plain)).await
            }
            answer => answer,
        }?;
        if let Some(id) = answer["workflow_run_id"].as_i64() {
            return Ok(PipelineRun { state: PipelineState::Queued, run_id: Some(id), ..describe(&answer) });
        }
        let is_ours = |run: &Value| {
            before.iter().all(|old| old["id"] != run["id"])
                && run["head_branch"].as_str().is_none_or(|name| branch.ends_with(name))
        };
        for look in 1..=LOOKS_FOR_A_NEW_RUN {
            sleep(Duration::from_millis(300) * look).await;
            let runs = self.dispatched_runs(workflow).await.unwrap_or_default();
            match runs.iter().filter(|run| is_ours(run)).collect::<Vec<_>>()[..] {
                [] => {}
                [run] => return Ok(describe(run)),
                _ => {
                    return Err(Failure::Unclear(Error::conflict(
                        "Several runs began at once, and Nudge cannot tell which is this one.",
                    )));
                }
            }
        }
        Err(Failure::Unclear(Error::unavailable("GitHub took the dispatch but shows no run for it.")))
    }

    async fn dispatched_runs(&self, workflow: i64) -> Result<Vec<Value>, Failure> {
        let answer =
            self.call(&format!("/actions/workflows/{workflow}/runs?event=workflow_dispatch&per_page=50"), None).await?;
        Ok(answer["workflow_runs"].as_array().cloned().unwrap_or_default())
    }

    /// A body makes it a POST. It goes in on standard input, so no value is on a command line.
    async fn call(&self, path: &str, body: Option<Value>) -> Result<Value, Failure> {
        let refused = |message: String| Failure::Refused(Error::unavailable(message));
        let missing = || {
            refused("GitHub's command line, gh, is not on this computer. Install it, then run: gh auth login".into())
        };
        let mut command = self.agents.users_program("gh").await.ok_or_else(missing)?;
        command.arg("api").arg(format!("repos/{}{path}", self.repository)).env_remove("GH_DEBUG").env_remove("DEBUG");
        command.args(body.iter().flat_map(|_| ["--method", "POST", "--input", "-"]));
        command.env("NO_COLOR", "1").env_remove("CLICOLOR_FORCE").env_remove("GH_FORCE_TTY");
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = spawned.map_err(|error| refused(format!("gh could not be started: {error}.")))?;
        let talk = async {
            if let (Some(mut input), Some(body)) = (child.stdin.take(), body) {
                // If gh has ended already, its status says why.
                input.write_all(body.to_string().as_bytes()).await.ok();
            }
            child.wait_with_output().await
        };
        let Ok(Ok(output)) = timeout(PATIENCE, talk).await else {
            return Err(Failure::Unclear(Error::unavailable("GitHub did not answer.")));
        };
        let words = limits::excerpt(&String::from_utf8_lossy(&output.stderr), 500);
        match output.status.code() {
            Some(0) => Ok(serde_json::from_slice(&output.stdout).unwrap_or_default()),
            code if code == Some(SIGN_IN_NEEDED) || words.contains("(HTTP 401") => {
                Err(refused("gh is signed out on this computer. Its owner must run: gh auth login".into()))
            }
            _ if words.contains("HTTP 4") => Err(refused(format!("GitHub refused: {words}"))),
            _ => Err(Failure::Unclear(Error::unavailable(format!("GitHub could not be reached: {words}.")))),
        }
    }
}

fn describe(run: &Value) -> PipelineRun {
    let text = |field: &str| run[field].as_str().map(|text| limits::excerpt(text, 500));
    let state = match run["status"].as_str() {
        Some("completed") => PipelineState::Completed,
        Some("requested" | "queued" | "waiting" | "pending") => PipelineState::Queued,
        _ => PipelineState::Running,
    };
    PipelineRun { state, conclusion: text("conclusion"), run_id: run["id"].as_i64(), url: text("html_url") }
}
