use macro_rules_attribute::apply;
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use crate::{Attempt, Done, Time};

/// One run of a GitHub Actions workflow.
#[apply(wire)]
pub struct Pipeline {
    pub id: String,
    pub workflow: String,
    pub branch: String,
    /// Their values are never stored.
    pub input_names: Vec<String>,
    pub created_at: Time,
    #[serde(flatten)]
    pub run: PipelineRun,
}

#[apply(wire)]
#[derive(Default)]
pub struct PipelineRun {
    pub state: PipelineState,
    /// GitHub's word once completed, such as success, failure or cancelled.
    pub conclusion: Option<String>,
    pub run_id: Option<i64>,
    pub url: Option<String>,
}

#[apply(wire)]
#[derive(Copy, Default, Eq)]
pub enum PipelineState {
    #[default]
    Starting,
    Queued,
    Running,
    Completed,
    /// GitHub did not start it.
    Refused,
    /// It may have started, and Nudge could not find it or lost sight of it.
    Unknown,
}

/// The GitHub Actions workflows of the board's repository.
#[apply(operation)]
#[declare(Host::list_ci_workflows -> Workflows, Reads, for Job)]
pub struct ListCiWorkflows {}

#[apply(wire)]
pub struct Workflows {
    pub workflows: Vec<Workflow>,
}

#[apply(wire)]
pub struct Workflow {
    pub id: i64,
    pub name: String,
    pub path: String,
    pub state: String,
}

/// Dispatches a workflow of the board's repository and waits for its result. The same call again never starts a second run: it waits for the first.
#[apply(operation)]
#[declare(Host::run_ci_workflow -> PipelineResult, Adds, for Job)]
pub struct RunCiWorkflow {
    /// Its name, file name or id.
    pub workflow: String,
    /// A branch or tag; the default branch by default.
    pub r#ref: Option<String>,
    /// Its workflow_dispatch inputs.
    #[serde(default, deserialize_with = "inputs_as_list_or_object")]
    pub inputs: Option<Vec<WorkflowInput>>,
    /// False returns once it has started.
    pub wait: Option<bool>,
    /// True starts a new run after an equal one has completed.
    pub again: Option<bool>,
}

#[apply(wire)]
pub struct WorkflowInput {
    pub name: String,
    pub value: String,
}

/// The schema shows a list, which every client accepts, but models write GitHub's object as well.
fn inputs_as_list_or_object<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Vec<WorkflowInput>>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "a list of {name, value}")]
    enum Inputs {
        List(Vec<WorkflowInput>),
        Object(Map<String, Value>),
    }
    let input = |(name, value): (_, Value)| WorkflowInput {
        name,
        value: value.as_str().map_or_else(|| value.to_string(), str::to_owned),
    };
    Ok(Option::deserialize(source)?.map(|inputs| match inputs {
        Inputs::List(list) => list,
        Inputs::Object(object) => object.into_iter().map(input).collect(),
    }))
}

#[apply(wire)]
pub struct PipelineResult {
    pub pipeline: Pipeline,
}

/// Records a dispatch before it is sent, or finds the equal one that the job has.
#[apply(operation)]
#[declare(Board::begin_pipeline -> PipelineBegun, Adds, for Runner)]
pub struct BeginPipeline {
    pub attempt: Attempt,
    pub workflow: String,
    pub branch: String,
    pub input_names: Vec<String>,
    /// The same for equal dispatches. It tells nothing of the values.
    pub key: String,
    pub again: bool,
}

#[apply(wire)]
pub struct PipelineBegun {
    pub pipeline: Pipeline,
    /// Only then may it be dispatched.
    pub is_new: bool,
}

/// Records how a run stands, also after its job has ended.
#[apply(operation)]
#[declare(Board::report_pipeline -> Done, Changes, for Runner)]
pub struct ReportPipeline {
    pub job_id: String,
    pub pipeline_id: String,
    pub run: PipelineRun,
}
