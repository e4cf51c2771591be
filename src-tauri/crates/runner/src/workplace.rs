//! Where a writing turn happens, and the snapshots around it.

use std::{
    io,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use nudge_agents::Recorder;
use nudge_api::{Error, Problem, ProblemKind, limits};
use nudge_snapshot::{Begun, Choice, Direction, Job, Place, Wanted};
use nudge_system::{Home, expand_tilde, files};
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use crate::{Runner, attempt::plain, git};

const QUIET_START: Duration = Duration::from_millis(300);
const BETWEEN_LOOKS_AT_THE_SEAT: Duration = Duration::from_millis(100);

/// One job's record in one folder's store.
#[derive(Clone)]
pub struct Workplace {
    pub place: Place,
    pub name: String,
}

impl Workplace {
    pub fn of(home: &Home, job_id: &str, folder: &Path) -> io::Result<Self> {
        let (snapshots, copies) = stores(home)?;
        // A folder that is gone can still have its changes looked at.
        let folder = dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
        Ok(Self { place: Place { folder, snapshots, copies }, name: folder_name(job_id) })
    }

    /// Runs with the folder locked, off the async threads.
    pub async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Job) -> io::Result<T> + Send + 'static,
    ) -> io::Result<T> {
        let Self { place, name } = self.clone();
        tokio::task::spawn_blocking(move || work(&mut Job::open(place, &name)?)).await.map_err(io::Error::other)?
    }

    /// Absent if it was stopped first.
    pub async fn begin(
        &self,
        runner: &Runner,
        exclude: Vec<String>,
        recorder: &Recorder,
        stop: &CancellationToken,
    ) -> Result<Option<Begun>, Problem> {
        git::note_commits(runner, self).await?;
        let repository = repository_of(&self.place.folder);
        // A copy of part of a repository, or of a linked checkout, would not be one.
        let in_place = repository
            .is_some_and(|top| runner.concurrency == 1 || top != self.place.folder || !top.join(".git").is_dir());
        loop {
            let (exclude, progress) = (exclude.clone(), show_progress(recorder.clone(), stop.clone()));
            match self
                .with(move |job| job.begin_turn(&Wanted { in_place, exclude: &exclude, progress: &progress }))
                .await
            {
                Ok(Some(begun)) => {
                    if !begun.too_large.is_empty() {
                        let names = limits::some_of(begun.too_large.iter().map(String::as_str));
                        recorder.notice(format!("Undo does not cover files over 100 MiB: {names}."));
                    }
                    git::note_tips(runner, self, &begun.working_folder).await?;
                    return Ok(Some(begun));
                }
                Ok(None) => recorder.notice("Another job is working in this folder. This one starts after it."),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(None),
                Err(error) => return Err(explain(error)),
            }
            while self.place.take_seat().map_err(explain)?.is_none() {
                recorder.keep_lively();
                if stop.run_until_cancelled(tokio::time::sleep(BETWEEN_LOOKS_AT_THE_SEAT)).await.is_none() {
                    return Ok(None);
                }
            }
        }
    }

    /// Finds the turn's changes and commits.
    pub async fn end(&self, runner: &Runner) -> Result<(), Problem> {
        self.with(Job::end_turn).await.map_err(explain)?;
        git::note_commits(runner, self).await
    }

    /// A copy's changes reach the folder whole or not at all.
    pub async fn merge(&self) -> Result<(), Problem> {
        let merge = |job: &mut Job| {
            let busy = |result: &io::Result<_>| {
                result.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::ResourceBusy)
            };
            let first = job.apply(Direction::Keep, &Choice::default());
            if busy(&first) { job.apply(Direction::Keep, &Choice::default()) } else { first }
        };
        let result = self
            .with(merge)
            .await
            .map_err(|error| plain(format!("The changes could not be put in your folder, and are kept. {error}")))?;
        if result.applied {
            return Ok(());
        }
        let names = limits::some_of(result.conflicts.iter().map(|conflict| conflict.path.as_str()));
        Err(Problem::new(
            ProblemKind::Conflict,
            format!(
                "Your folder is untouched, because these were also changed meanwhile: {names}. Have the agent redo its work on top, or choose what to keep."
            ),
        ))
    }

    pub async fn drop_copy_if_empty(&self) -> Result<(), Problem> {
        self.with(|job| if job.has_held_changes() { Ok(()) } else { job.discard() }).await.map_err(explain)
    }

    /// The private copy's path, whether or not there is one.
    pub fn copy(&self) -> PathBuf {
        self.place.copy_of(&self.name)
    }
}

/// Where snapshots and where private copies are kept.
pub fn stores(home: &Home) -> io::Result<(PathBuf, PathBuf)> {
    let copies = home.agent_home("copies");
    files::create_private_folder(&copies)?;
    Ok((home.private().join("snapshots"), dunce::canonicalize(copies)?))
}

/// A job's id as a folder's name. The board may be another's, so the id is not trusted to be one.
pub fn folder_name(job_id: &str) -> String {
    job_id.chars().filter(|it| it.is_ascii_alphanumeric() || *it == '_').take(80).collect()
}

/// The top of the repository that a folder is in. One for the whole home folder does not count.
pub fn repository_of(folder: &Path) -> Option<&Path> {
    folder
        .ancestors()
        .take_while(|folder| !expand_tilde("~").starts_with(folder))
        .find(|folder| folder.join(".git").exists())
}

pub fn refusal(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::InvalidInput => Error::invalid(error),
        io::ErrorKind::NotFound => Error::not_found(error),
        io::ErrorKind::ResourceBusy => Error::conflict(error),
        _ => Error::unavailable(explain(error).message),
    }
}

fn explain(error: io::Error) -> Problem {
    let too_large = "This folder is past the limit of 500,000 files for undo. Choose a smaller one, leave some of its folders out, or work without undo.";
    match error.kind() {
        io::ErrorKind::FileTooLarge => Problem::new(ProblemKind::FolderTooLarge, too_large),
        _ => plain(error),
    }
}

/// Says nothing of work that is over at once.
fn show_progress(recorder: Recorder, stop: CancellationToken) -> impl Fn(usize, usize) -> bool + Send + Sync {
    let (started, shown) = (Instant::now(), Mutex::new(None));
    move |done, total| {
        if (done % 200 == 0 || done + 1 == total) && started.elapsed() > QUIET_START {
            let mut index = shown.lock();
            *index = Some(
                recorder.progress(*index, format!("Getting the folder ready for undo: {} of {total} files.", done + 1)),
            );
        }
        !stop.is_cancelled()
    }
}
