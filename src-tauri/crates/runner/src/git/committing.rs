//! Commits are built in an index and a checkout of our own, so that nothing of the user's is staged or changed.

use std::path::{Path, PathBuf};

use nudge_api::{Commit, Error, Result, limits};
use nudge_system::files;
use tempfile::TempDir;

use super::Git;
use crate::{
    Runner,
    workplace::{Workplace, refusal, repository_of},
};

struct Draft<'a> {
    /// On the user's own index.
    real: Git<'a>,
    ours: Git<'a>,
    parent: String,
    scratch: TempDir,
}

pub async fn commit(runner: &Runner, workplace: &Workplace, message: &str) -> Result<()> {
    let draft = Draft::on(runner, workplace, &["HEAD"]).await?;
    let id = draft.with_changes_of(workplace).await?.seal(message).await?;
    draft.advance_branch(&id).await?;
    remember(workplace, id, message, None).await
}

pub async fn open_pull_request(
    runner: &Runner,
    workplace: &Workplace,
    message: &str,
    body: &str,
    repository: Option<String>,
) -> Result<()> {
    if workplace.notes().await?.pull_request_url.is_some() {
        return Err(Error::conflict("This job has a pull request already. Open that one."));
    }
    let missing = || {
        Error::unavailable("GitHub's command line, gh, is not on this computer. Install it, then run: gh auth login")
    };
    let mut gh = runner.agents.users_program("gh").await.ok_or_else(missing)?;
    // From what GitHub has, so that the user's unpushed commits stay out of it.
    let draft = Draft::on(runner, workplace, &["@{upstream}", "origin/HEAD", "HEAD"]).await?;
    let no_origin = |_| Error::conflict("This repository has no origin to push to. Publish it on GitHub first.");
    let origin = draft.real.run(&["config", "--get", "remote.origin.url"]).await.map_err(no_origin)?;
    let id = draft.with_changes_of(workplace).await?.seal(message).await?;
    let branch = format!("nudge/{}-{id:.8}", workplace.name);
    draft.real.run(&["push", "--quiet", "origin", &format!("{id}:refs/heads/{branch}")]).await?;

    // An address may hold a token, which must not reach a command line.
    let address =
        origin.split_once("://").and_then(|(scheme, rest)| Some(format!("{scheme}://{}", rest.split_once('@')?.1)));
    let title = limits::excerpt(message.lines().next().unwrap_or_default(), 200);
    gh.args([
        "pr",
        "create",
        &format!("--repo={}", repository.or(address).unwrap_or(origin)),
        &format!("--head={branch}"),
    ]);
    gh.args([format!("--title={title}"), format!("--body={}", limits::cut_middle(body, 20_000))]);
    let upstream = draft.real.run(&["rev-parse", "--abbrev-ref", "@{upstream}"]).await.unwrap_or_default();
    gh.args(upstream.strip_prefix("origin/").map(|base| format!("--base={base}")));
    let output = tokio::time::timeout(std::time::Duration::from_secs(120), gh.output()).await.map_err(|_| {
        Error::unavailable("GitHub did not answer. Look for the pull request there before you try again.")
    })??;
    if !output.status.success() {
        let words = limits::excerpt(&String::from_utf8_lossy(&output.stderr), 500);
        return Err(Error::unavailable(format!(
            "The branch {branch} was pushed, but gh opened no pull request. Open it on GitHub.\n{words}"
        )));
    }
    let url = String::from_utf8_lossy(&output.stdout).split_whitespace().last().unwrap_or_default().to_owned();
    remember(workplace, id, message, Some(url)).await
}

/// `undo` takes the changes out of the files. It runs once the commit is known to be possible.
pub async fn revert(
    runner: &Runner,
    workplace: &Workplace,
    title: &str,
    undo: impl Future<Output = Result<()>>,
) -> Result<()> {
    let (draft, mut notes) = (Draft::on(runner, workplace, &["HEAD"]).await?, workplace.notes().await?);
    let (patch, mut reverted) = (draft.scratch.path().join("patch").display().to_string(), Vec::new());
    for commit in notes.commits.iter_mut().rev().filter(|commit| !commit.reverted) {
        if draft.real.run(&["merge-base", "--is-ancestor", &commit.id, "HEAD"]).await.is_ok() {
            draft
                .real
                .run(&[
                    "diff-tree",
                    "-p",
                    "--binary",
                    "--root",
                    "--no-commit-id",
                    &format!("--output={patch}"),
                    &commit.id,
                ])
                .await?;
            if std::fs::metadata(&patch)?.len() > 0 {
                draft.ours.run(&["apply", "--cached", "--3way", "--reverse", &patch]).await?;
            }
            commit.reverted = true;
            reverted.push(format!("This reverts commit {}.", commit.id));
        }
    }
    if reverted.is_empty() {
        return Err(Error::conflict(
            "None of this job's commits is on the current branch, so there is nothing to revert.",
        ));
    }
    let id = draft.seal(&format!("Revert \"{title}\"\n\n{}", reverted.join("\n"))).await?;
    undo.await?;
    draft.advance_branch(&id).await?;
    Ok(workplace.save_notes(&notes).await?)
}

async fn remember(workplace: &Workplace, id: String, message: &str, pull_request_url: Option<String>) -> Result<()> {
    let mut notes = workplace.notes().await?;
    let subject = limits::excerpt(message.lines().next().unwrap_or_default(), 200);
    notes.commits.push(Commit { id, subject, pushed: pull_request_url.is_some(), reverted: false });
    notes.pull_request_url = pull_request_url.or(notes.pull_request_url);
    Ok(workplace.save_notes(&notes).await?)
}

impl<'a> Draft<'a> {
    /// On the first of the parents that exists.
    async fn on(runner: &'a Runner, workplace: &Workplace, parents: &[&str]) -> Result<Self> {
        let top = repository_of(&workplace.place.folder)
            .ok_or_else(|| Error::conflict("This folder is not a git repository."))?;
        let holder = runner.home.agent_home("commits");
        files::create_private_folder(&holder)?;
        let scratch = tempfile::tempdir_in(dunce::canonicalize(holder)?)?;
        let mut writable: Vec<PathBuf> = vec![scratch.path().into()];
        writable.push(top.join(Git::at(runner, top).run(&["rev-parse", "--git-common-dir"]).await?));
        let real = Git { writable: writable.clone(), ..Git::at(runner, top) };
        let mut ours = Git { writable, ..Git::at(runner, top) };
        ours.variables.push(("GIT_INDEX_FILE".into(), scratch.path().join("index").into()));

        let mut parent = None;
        for name in parents {
            if parent.is_none() {
                parent = real.run(&["rev-parse", "--verify", "--quiet", name]).await.ok();
            }
        }
        let parent =
            parent.ok_or_else(|| Error::conflict("This repository has no commit yet. Make its first one yourself."))?;
        ours.run(&["read-tree", &parent]).await?;
        Ok(Self { real, ours, parent, scratch })
    }

    async fn with_changes_of(&self, workplace: &Workplace) -> Result<&Self> {
        let checkout = self.scratch.path().join("checkout");
        self.ours.run(&["checkout-index", "--all", &format!("--prefix={}/", checkout.display())]).await?;
        let folder = checkout.join(workplace.place.folder.strip_prefix(&self.real.folder).unwrap_or(Path::new("")));
        let existing = folder.ancestors().find_map(|folder| dunce::canonicalize(folder).ok());
        if !existing.is_some_and(|real| real.starts_with(self.scratch.path())) {
            return Err(Error::conflict("In the last commit this folder is a link. Commit the changes yourself."));
        }
        std::fs::create_dir_all(&folder)?;
        let clashes = workplace.with(move |job| job.replay_onto(&folder)).await.map_err(refusal)?;
        if !clashes.is_empty() {
            let names = limits::some_of(clashes.iter().map(String::as_str));
            return Err(Error::conflict(format!(
                "The job's changes cannot be told apart from other edits in: {names}. Commit those files yourself."
            )));
        }
        self.ours.run(&[&format!("--work-tree={}", checkout.display()), "add", "--all"]).await.map(|_| self)
    }

    async fn seal(&self, message: &str) -> Result<String> {
        let tree = self.ours.run(&["write-tree"]).await?;
        if tree == self.real.run(&["rev-parse", &format!("{}^{{tree}}", self.parent)]).await? {
            return Err(Error::conflict(
                "There is nothing to commit: the job's changes are committed already, undone or ignored.",
            ));
        }
        let file = self.scratch.path().join(nudge_system::secret::new_id("message"));
        std::fs::write(&file, format!("{}\n", message.trim()))?;
        self.real.run(&["commit-tree", &tree, "-p", &self.parent, "-F", &file.display().to_string()]).await
    }

    /// Whatever else the user has staged stays staged.
    async fn advance_branch(&self, id: &str) -> Result<()> {
        self.real.run(&["read-tree", "-m", "-i", &self.parent, id]).await?;
        self.real.run(&["update-ref", "-m", "Nudge", "HEAD", id, &self.parent]).await?;
        // It fails for files that differ, which is no fault.
        self.real.run(&["update-index", "-q", "--refresh"]).await.ok();
        Ok(())
    }
}
