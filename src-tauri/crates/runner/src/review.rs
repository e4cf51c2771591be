//! What a person does with a job's changes. They are on this computer, so it answers, not the board.

use std::path::Path;

use base64::{Engine, engine::general_purpose::STANDARD};
use nudge_api::*;
use nudge_snapshot::{Choice, Direction};
use nudge_system::Config;

use crate::{
    Runner, git,
    workplace::{Workplace, refusal, repository_of},
};

const PIECE_BYTES: u64 = 8 << 20;

/// A job that the caller may see, with its place on this computer.
pub struct Review<'a> {
    runner: &'a Runner,
    /// With the caller's own rights.
    board: Link,
    job: Job,
    workplace: Option<Workplace>,
}

impl<'a> Review<'a> {
    pub async fn enter(runner: &'a Runner, board: Link, caller: &Caller, job_id: String) -> Result<Self> {
        let job = board.call(GetJob { job_id }).await?.job;
        let folder = job.folder.as_deref().map(Path::new).filter(|_| job.kind == JobKind::Work);
        if caller.kind == CallerKind::Device
            && folder.is_some_and(|folder| !Config::load(&runner.home).is_ok_and(|it| it.shares(folder)))
        {
            return Err(Error::not_shared());
        }
        let workplace = folder.map(|folder| Workplace::of(&runner.home, &job.id, folder)).transpose()?;
        let review = Self { runner, board, job, workplace };
        // What is known can still be looked at and discarded, which may be just what frees the room.
        if let Err(error) = review.catch_up().await {
            tracing::warn!("the changes of a turn that was cut off could not be found: {error}");
        }
        Ok(review)
    }

    /// A turn that a crash cut off has not had its changes looked for.
    async fn catch_up(&self) -> Result<()> {
        let Some(workplace) =
            self.workplace.as_ref().filter(|it| self.job.state != JobState::Running && it.place.folder.is_dir())
        else {
            return Ok(());
        };
        if workplace.is_behind().await?
            && let Some(_idle) = workplace.place.take_turn(&workplace.name)?
        {
            workplace.end(self.runner).await?;
        }
        Ok(())
    }

    pub async fn changes(&self, cursor: Option<String>, limit: Option<u32>) -> Result<JobChanges> {
        let (limit, start) = (limits::page(limit)?, paging::number_in(cursor, 0)?.max(0) as usize);
        let Some(workplace) = &self.workplace else { return Ok(JobChanges::default()) };
        let read = |job: &mut nudge_snapshot::Job| Ok((job.is_in_place(), job.list()?, job.not_covered()));
        let ((in_place, files, not_covered), notes) =
            (workplace.with(read).await.map_err(refusal)?, workplace.notes().await?);
        let count = |state| files.iter().filter(|file| file.state == state).count() as i64;
        Ok(JobChanges {
            available: in_place.is_some(),
            held: count(ChangeState::Held),
            applied: count(ChangeState::Applied),
            undone: count(ChangeState::Undone),
            next_cursor: (files.len() > start + limit).then(|| (start + limit).to_string()),
            files: files.into_iter().skip(start).take(limit).collect(),
            in_place: in_place != Some(false),
            not_covered,
            is_repository: repository_of(&workplace.place.folder).is_some(),
            commits: notes.commits,
            branch: notes.branch,
            pull_request_url: notes.pull_request_url,
        })
    }

    pub async fn diff(&self, path: String) -> Result<FileDiff> {
        self.workplace()?.with(move |job| job.diff(&path)).await.map_err(refusal)
    }

    pub async fn version(&self, path: String, version: Version, offset: u32) -> Result<FileContent> {
        let read = self.workplace()?.with(move |job| job.read_version(&path, version, offset.into(), PIECE_BYTES));
        read.await.map(|(bytes, truncated)| FileContent { data: STANDARD.encode(bytes), truncated }).map_err(refusal)
    }

    pub async fn apply(&self, direction: Direction, choice: Choice) -> Result<FolderResult> {
        let (workplace, _idle) = self.at_rest().await?;
        let result = workplace.with(move |job| job.apply(direction, &choice)).await.map_err(refusal)?;
        if result.applied {
            let verb = match direction {
                Direction::Keep => "kept",
                Direction::Undo => "undid",
                Direction::Redo => "put back",
            };
            let files = if result.step_count == 1 { "1 file".into() } else { format!("{} files", result.step_count) };
            self.report(format!("{verb} the agent's changes to {files}")).await?;
        }
        Ok(result)
    }

    pub async fn discard(&self) -> Result<Done> {
        let (workplace, _idle) = self.at_rest().await?;
        workplace.with(nudge_snapshot::Job::discard).await.map_err(refusal)?;
        self.report("discarded the agent's changes".into()).await
    }

    pub async fn accept(&self) -> Result<JobResult> {
        if self.job.state.is_open() {
            return Err(Error::conflict("That job has not ended. Wait for it, or stop it."));
        }
        if self.changes(None, Some(1)).await?.held > 0 {
            return Err(Error::conflict("Its changes are not in your folder yet. Keep or discard them first."));
        }
        let card_id = self.job.card_id.clone().ok_or_else(|| Error::conflict("That job has no card to accept."))?;
        let lists = self.board.call(ListLists { board_id: self.job.board_id.clone() }).await?.lists;
        match lists.into_iter().find(|list| list.stage == Some(Stage::Done)) {
            Some(done) => {
                self.board
                    .call(UpdateCard { card_id: Some(card_id), list_id: Some(done.id), ..UpdateCard::default() })
                    .await?
            }
            None => self.board.call(SetCardCompleted { card_id, completed: true }).await?,
        };
        self.report("accepted the work".into()).await?;
        self.board.call(DismissJob { job_id: self.job.id.clone() }).await
    }

    pub async fn commit(&self, message: Option<String>, pull_request: bool) -> Result<JobChanges> {
        let (workplace, _idle) = self.at_rest().await?;
        let message = message.unwrap_or_else(|| self.job.card_title.clone());
        limits::required_text("message", &message)?;
        if pull_request {
            let repository =
                self.board.call(GetBoard { board_id: self.job.board_id.clone() }).await?.board.defaults.repository;
            let body = self.job.answer.clone().unwrap_or_default().replace('\0', "");
            git::open_pull_request(self.runner, workplace, &message, &body, repository).await?;
        } else {
            git::commit(self.runner, workplace, &message).await?;
        }
        self.report(if pull_request { "opened a pull request" } else { "committed the changes" }.into()).await?;
        self.changes(None, None).await
    }

    pub async fn revert(&self) -> Result<JobChanges> {
        let (workplace, _idle) = self.at_rest().await?;
        let undo = async {
            let result = workplace.with(|job| job.apply(Direction::Undo, &Choice::default())).await.map_err(refusal)?;
            result
                .applied
                .then_some(())
                .ok_or_else(|| Error::conflict("Some files have been edited since. Undo the job first, then revert."))
        };
        git::revert(self.runner, workplace, &self.job.card_title, undo).await?;
        self.report("reverted the job's commits".into()).await?;
        self.changes(None, None).await
    }

    fn workplace(&self) -> Result<&Workplace> {
        self.workplace.as_ref().ok_or_else(no_snapshots)
    }

    /// No turn of the job begins while the file is held.
    async fn at_rest(&self) -> Result<(&Workplace, std::fs::File)> {
        let workplace = self.workplace()?;
        let idle = workplace.place.take_turn(&workplace.name)?.filter(|_| self.job.state != JobState::Running);
        let idle = idle.ok_or_else(|| Error::conflict("That job is busy. Wait for it, or stop it first."))?;
        nudge_agents::existing_folder(Some(&workplace.place.folder))?;
        workplace.with(|job| Ok(job.is_in_place())).await.map_err(refusal)?.ok_or_else(no_snapshots)?;
        Ok((workplace, idle))
    }

    async fn report(&self, deed: String) -> Result<Done> {
        self.runner.board.call(ReportReview { job_id: self.job.id.clone(), deed }).await
    }
}

fn no_snapshots() -> Error {
    Error::not_found(
        "This computer has no snapshots of that job. It made no changes here, ran without undo, or was cleaned up.",
    )
}
