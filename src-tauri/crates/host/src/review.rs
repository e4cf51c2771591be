//! The operations on a job's changes.

use std::sync::Arc;

use nudge_api::*;
use nudge_runner::{review::Review, storage};
use nudge_snapshot::{Choice, Direction};
use nudge_system::{Config, expand_tilde};

use crate::{Host, computer, folders};

async fn enter<'a>(host: &'a Arc<Host>, caller: &Caller, job_id: String) -> Result<Review<'a>> {
    Review::enter(&host.runner, Link::local(host.board.clone(), caller.clone()), caller, job_id).await
}

macro_rules! folder_operations {
    ($($name:ident: $input:ident => $direction:ident),*) => {$(
        pub async fn $name(host: &Arc<Host>, caller: &Caller, input: $input) -> Result<FolderResult> {
            let set = |paths: Option<Vec<String>>| paths.into_iter().flatten().collect();
            let choice = Choice {
                paths: input.paths.map(|paths| paths.into_iter().collect()),
                include: set(input.include),
                replace: set(input.replace),
                keep: set(input.keep),
                preview: input.preview == Some(true),
            };
            enter(host, caller, input.job_id).await?.apply(Direction::$direction, choice).await
        }
    )*};
}

folder_operations!(undo_job: UndoJob => Undo, redo_job: RedoJob => Redo, keep_changes: KeepChanges => Keep);

pub async fn get_job_changes(host: &Arc<Host>, caller: &Caller, input: GetJobChanges) -> Result<JobChanges> {
    enter(host, caller, input.job_id).await?.changes(input.cursor, input.limit).await
}

pub async fn get_file_diff(host: &Arc<Host>, caller: &Caller, input: GetFileDiff) -> Result<FileDiff> {
    enter(host, caller, input.job_id).await?.diff(input.path).await
}

pub async fn get_file_version(host: &Arc<Host>, caller: &Caller, input: GetFileVersion) -> Result<FileContent> {
    enter(host, caller, input.job_id).await?.version(input.path, input.version, input.offset.unwrap_or(0)).await
}

pub async fn discard_changes(host: &Arc<Host>, caller: &Caller, input: DiscardChanges) -> Result<Done> {
    enter(host, caller, input.job_id).await?.discard().await
}

pub async fn accept_job(host: &Arc<Host>, caller: &Caller, input: AcceptJob) -> Result<JobResult> {
    enter(host, caller, input.job_id).await?.accept().await
}

pub async fn commit_job(host: &Arc<Host>, caller: &Caller, input: CommitJob) -> Result<JobChanges> {
    enter(host, caller, input.job_id).await?.commit(input.message, input.pull_request == Some(true)).await
}

pub async fn revert_commits(host: &Arc<Host>, caller: &Caller, input: RevertCommits) -> Result<JobChanges> {
    enter(host, caller, input.job_id).await?.revert().await
}

pub async fn get_storage(host: &Arc<Host>, _: &Caller, _: GetStorage) -> Result<Storage> {
    storage::measure(&host.runner).await
}

pub async fn clean_up_storage(host: &Arc<Host>, _: &Caller, _: CleanUpStorage) -> Result<Storage> {
    prune(host, true).await?;
    storage::measure(&host.runner).await
}

pub async fn prune(host: &Host, all: bool) -> Result<()> {
    storage::prune(&host.runner, &Link::local(host.board.clone(), host.owner()), all).await
}

pub async fn set_folder_undo(host: &Arc<Host>, _: &Caller, input: SetFolderUndo) -> Result<ComputerResult> {
    let folder = folders::checked(&expand_tilde(input.path.trim()))?;
    let inside = |typed: &String| {
        let outside = || {
            Error::invalid(format!(
                "\"{}\" is not a folder inside this one. Check the spelling.",
                limits::excerpt(typed, 200)
            ))
        };
        let real = folders::checked(&folder.join(typed.trim())).map_err(|_| outside())?;
        let parts: Vec<_> =
            real.strip_prefix(&folder).map_err(|_| outside())?.iter().map(|part| part.to_string_lossy()).collect();
        Some(parts.join("/")).filter(|path| !path.is_empty()).ok_or_else(outside)
    };
    let exclude = input
        .exclude
        .iter()
        .filter(|path| !path.trim().is_empty())
        .map(inside)
        .collect::<Result<toml_edit::Array>>()?;
    let folder = folder.display().to_string();
    Config::save(&host.home, &["folders", &folder, "exclude"], exclude)?;
    Config::save(&host.home, &["folders", &folder, "undo"], input.enabled)?;
    host.preferences.send_modify(|_| {});
    Ok(computer::current(host))
}
