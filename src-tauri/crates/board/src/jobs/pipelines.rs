//! The CI runs of a job. A dispatch is recorded before it is sent, which is what keeps it from being sent twice.

use nudge_api::{
    BeginPipeline, Done, Error, Pipeline, PipelineBegun, PipelineRun, PipelineState, ReportPipeline, Result,
};
use nudge_store::{Row, Sql, with};
use nudge_system::secret::new_id;

use super::{leases::enter_attempt, transitions};
use crate::work::Work;

const RUNS_A_JOB: usize = 50;

pub fn begin_pipeline(work: &mut Work, input: BeginPipeline) -> Result<PipelineBegun> {
    let BeginPipeline { attempt, workflow, branch, input_names, key, again } = input;
    let job = enter_attempt(work, &attempt)?;
    let latest = "SELECT pipeline FROM pipelines WHERE job_id = ?1 AND dispatch_key = ?2 ORDER BY id DESC LIMIT 1";
    let stands = |earlier: &Pipeline| match earlier.run.state {
        PipelineState::Refused => false,
        PipelineState::Completed => !again,
        // A person has had the job go on since, knowing of it.
        PipelineState::Unknown if earlier.run.run_id.is_none() => !(again && Some(earlier.created_at) < job.started_at),
        _ => true,
    };
    if let Some(pipeline) = work.sql.first(latest, with![&job.id, &key], Row::json)?.filter(stands) {
        return Ok(PipelineBegun { pipeline, is_new: false });
    }
    if job.pipelines.len() >= RUNS_A_JOB {
        return Err(Error::invalid("A job has a limit of 50 CI runs. End your turn and say how things stand."));
    }
    let pipeline = Pipeline {
        id: new_id("run"),
        workflow,
        branch,
        input_names,
        created_at: work.now,
        run: PipelineRun::default(),
    };
    let row = with![&pipeline.id, &job.id, key, serde_json::to_string(&pipeline)?];
    work.sql.execute("INSERT INTO pipelines VALUES (?1, ?2, ?3, TRUE, ?4)", row)?;
    transitions::record_change(work, &job)?;
    Ok(PipelineBegun { pipeline, is_new: true })
}

pub fn report_pipeline(work: &mut Work, ReportPipeline { job_id, pipeline_id, run }: ReportPipeline) -> Result<Done> {
    let job = work.enter_job(&job_id)?;
    let known = job.pipelines.iter().find(|pipeline| pipeline.id == pipeline_id).cloned();
    let pipeline = Pipeline { run, ..known.ok_or_else(|| Error::not_found("The job has no such run."))? };
    let is_watched =
        matches!(pipeline.run.state, PipelineState::Starting | PipelineState::Queued | PipelineState::Running);
    let update = "UPDATE pipelines SET pipeline = ?2, is_watched = ?3 WHERE id = ?1";
    work.sql.execute(update, with![pipeline_id, serde_json::to_string(&pipeline)?, is_watched])?;
    transitions::record_change(work, &job).map(|()| Done {})
}

/// The runs that a runner was watching when it ended. An equal call by the job's agent takes one up again.
pub(super) fn lose_sight(work: &mut Work, runner_id: &str) -> Result<()> {
    let query = "SELECT j.id, p.pipeline FROM pipelines p JOIN jobs j ON j.id = p.job_id WHERE p.is_watched AND j.runner_id = ?1";
    for (job_id, pipeline) in work.sql.all(query, with![runner_id], |row| Ok((row.take()?, row.json::<Pipeline>()?)))? {
        let run = PipelineRun { state: PipelineState::Unknown, ..pipeline.run };
        report_pipeline(work, ReportPipeline { job_id, pipeline_id: pipeline.id, run })?;
    }
    Ok(())
}

pub(super) fn of_job(sql: &mut Sql, job_id: &str) -> Result<Vec<Pipeline>> {
    sql.all("SELECT pipeline FROM pipelines WHERE job_id = ?1 ORDER BY id", with![job_id], Row::json)
}
