//! The tools with which a job runs its repository's GitHub workflows.

mod github;

use std::{io::Write, sync::Arc, time::Duration};

use nudge_api::{
    Attempt, BeginPipeline, Caller, Error, JobScope, ListCiWorkflows, Pipeline, PipelineResult, PipelineRun,
    PipelineState, ReportPipeline, Result, RunCiWorkflow, Workflow, Workflows, limits,
};
use nudge_system::{Home, files, secret};
use serde_json::{Map, Value, json};
use tokio::time::{Instant, sleep};

use crate::Runner;
use github::{Failure, GitHub};

/// GitHub ends a job after six hours, and it may queue first.
const LONGEST_WATCH: Duration = Duration::from_secs(12 * 60 * 60);
const LONGEST_PAUSE: Duration = Duration::from_secs(10);
const FAILED_LOOKS: u32 = 30;

pub async fn list_workflows(runner: &Arc<Runner>, caller: &Caller, _: ListCiWorkflows) -> Result<Workflows> {
    Ok(Workflows { workflows: connect(runner, caller)?.0.workflows().await? })
}

pub async fn run_workflow(runner: &Arc<Runner>, caller: &Caller, input: RunCiWorkflow) -> Result<PipelineResult> {
    let (github, scope) = connect(runner, caller)?;
    let workflow = pick(github.workflows().await?, &input.workflow)?;
    let branch = match &input.r#ref {
        Some(branch) => limits::title("ref", branch)?,
        None => github.default_branch().await?,
    };
    let mut inputs: Map<_, _> = input.inputs.into_iter().flatten().map(|it| (it.name, Value::from(it.value))).collect();
    inputs.sort_keys();
    let begin = BeginPipeline {
        attempt: Attempt { job_id: scope.job_id.clone(), number: scope.attempt },
        key: secret::fingerprint(
            json!([salt(&runner.home)?, scope.repository, workflow.id, branch, inputs]).to_string(),
        ),
        input_names: inputs.keys().map(|name| limits::excerpt(name, 100)).take(100).collect(),
        workflow: workflow.name,
        branch,
        again: input.again == Some(true),
    };
    // Tasks of their own: a client that gives up waiting must cut short neither the dispatch nor the card's rail.
    let (runner, job_id) = (runner.clone(), scope.job_id.clone());
    let starting = tokio::spawn(async move {
        // An equal call at the same moment must find the first one's run.
        static ONE_DISPATCH: tokio::sync::Mutex<()> = tokio::sync::Mutex::const_new(());
        let _turn = ONE_DISPATCH.lock().await;
        let begun = runner.board.call(begin).await?;
        let mut watch = Watch { runner, github, job_id, pipeline: begun.pipeline };
        if begun.is_new {
            watch.dispatch(workflow.id, inputs).await?;
        }
        Ok::<_, Error>((watch.pipeline.clone(), tokio::spawn(watch.until_completed())))
    });
    let (pipeline, watching) = starting.await.map_err(Error::internal)??;
    let waits = input.wait != Some(false) || pipeline.run.run_id.is_none();
    Ok(PipelineResult { pipeline: if waits { watching.await.map_err(Error::internal)?? } else { pipeline } })
}

struct Watch {
    runner: Arc<Runner>,
    github: GitHub,
    job_id: String,
    pipeline: Pipeline,
}

impl Watch {
    async fn dispatch(&mut self, workflow_id: i64, inputs: Map<String, Value>) -> Result<()> {
        let values: Vec<_> =
            inputs.values().filter_map(Value::as_str).filter(|it| !it.is_empty()).map(str::to_owned).collect();
        // GitHub's refusals quote the value, and errors are logged and shown.
        let hide = |error: Error| values.iter().fold(error.message, |text, value| text.replace(value, "…"));
        match self.github.dispatch(workflow_id, &self.pipeline.branch, inputs).await {
            Ok(run) => self.report(run).await,
            Err(Failure::Refused(error)) => {
                self.report_state(PipelineState::Refused).await.and(Err(Error::invalid(hide(error))))
            }
            Err(Failure::Unclear(error)) => {
                self.report_state(PipelineState::Unknown).await.and(Err(unclear(&hide(error))))
            }
        }
    }

    async fn until_completed(mut self) -> Result<Pipeline> {
        let run_id = self.pipeline.run.run_id.ok_or_else(|| unclear("An equal dispatch was sent already."))?;
        let (deadline, mut pause, mut failures) = (Instant::now() + LONGEST_WATCH, Duration::from_millis(200), 0);
        while self.pipeline.run.state != PipelineState::Completed {
            sleep(pause).await;
            pause = (pause * 3 / 2).min(LONGEST_PAUSE);
            match self.github.run(run_id).await {
                Ok(run) if Instant::now() < deadline => {
                    failures = 0;
                    self.report(run).await?;
                }
                Err(_) if failures < FAILED_LOOKS => failures += 1,
                _ => {
                    self.report_state(PipelineState::Unknown).await?;
                    return Err(Error::unavailable(
                        "Nudge lost sight of the run. Make the same call again to look for it.",
                    ));
                }
            }
        }
        Ok(self.pipeline)
    }

    async fn report_state(&mut self, state: PipelineState) -> Result<()> {
        self.report(PipelineRun { state, ..self.pipeline.run.clone() }).await
    }

    async fn report(&mut self, run: PipelineRun) -> Result<()> {
        if std::mem::replace(&mut self.pipeline.run, run.clone()) != run {
            self.runner
                .board
                .call(ReportPipeline { job_id: self.job_id.clone(), pipeline_id: self.pipeline.id.clone(), run })
                .await?;
        }
        Ok(())
    }
}

fn connect<'a>(runner: &Runner, caller: &'a Caller) -> Result<(GitHub, &'a JobScope)> {
    let linked = caller.job.as_ref().and_then(|scope| Some((scope.repository.clone()?, scope)));
    let (repository, scope) =
        linked.ok_or_else(|| Error::forbidden("This board has no linked repository. Its owner can set one."))?;
    Ok((GitHub { agents: runner.agents.clone(), repository }, scope))
}

fn pick(workflows: Vec<Workflow>, wanted: &str) -> Result<Workflow> {
    let is_wanted = |it: &&Workflow| {
        let file = it.path.rsplit('/').next().unwrap_or_default();
        [&it.id.to_string(), &it.name, &it.path, file].iter().any(|name| name.eq_ignore_ascii_case(wanted.trim()))
    };
    match workflows.iter().filter(is_wanted).collect::<Vec<_>>()[..] {
        [only] => Ok(only.clone()),
        _ => {
            let paths: Vec<_> = workflows.iter().map(|it| it.path.as_str()).collect();
            let wanted = limits::excerpt(wanted, 80);
            Err(Error::invalid(format!(
                "\"{wanted}\" is not one workflow of the repository. Use one of: {}.",
                paths.join(", ")
            )))
        }
    }
}

fn unclear(reason: &str) -> Error {
    Error::unavailable(format!(
        "{reason} The workflow may have started, so it is not dispatched again. Tell the person to look at the repository's Actions page."
    ))
}

/// Without it, short input values could be guessed from a dispatch's key.
fn salt(home: &Home) -> Result<String> {
    let path = home.private().join("ci-salt");
    if let Ok(mut file) = files::private_options().create_new(true).open(&path) {
        file.write_all(secret::new_token("").as_bytes()).and_then(|()| file.sync_all())?;
    }
    Ok(std::fs::read_to_string(path)?)
}
