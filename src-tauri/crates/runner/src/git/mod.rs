//! The commits around a job: those that its agent makes, and those that a person makes of its changes.

mod committing;

use std::{
    collections::BTreeMap,
    ffi::{OsStr, OsString},
    io,
    path::{Path, PathBuf},
};

use nudge_agents::Errand;
use nudge_api::{Commit, Error, Problem, Result, Time, limits};
use serde::{Deserialize, Serialize};

use crate::{
    Runner,
    attempt::plain,
    workplace::{Workplace, repository_of},
};
pub use committing::{commit, open_pull_request, revert};

const COMMITS_NAMED: usize = 100;

/// Kept with the job's snapshots.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    /// While a turn's commits have not been looked for: the commits that each repository's refs were at.
    tips: BTreeMap<PathBuf, Vec<String>>,
    since: i64,
    pub commits: Vec<Commit>,
    pub branch: Option<String>,
    pub pull_request_url: Option<String>,
}

pub struct Git<'a> {
    runner: &'a Runner,
    folder: PathBuf,
    writable: Vec<PathBuf>,
    variables: Vec<(OsString, OsString)>,
}

impl<'a> Git<'a> {
    /// It only reads, until told what it may write.
    fn at(runner: &'a Runner, folder: &Path) -> Self {
        let variables = [("GIT_TERMINAL_PROMPT", "0"), ("GIT_OPTIONAL_LOCKS", "0"), ("GIT_NO_LAZY_FETCH", "1")];
        Self {
            runner,
            folder: folder.into(),
            writable: Vec::new(),
            variables: variables.map(|(name, value)| (name.into(), value.into())).into(),
        }
    }

    async fn run(&self, arguments: &[impl AsRef<OsStr>]) -> Result<String> {
        let safely = [
            "-c",
            "core.hooksPath=/dev/null",
            "-c",
            "core.fsmonitor=false",
            "-c",
            "log.showSignature=false",
            "-c",
            "gc.auto=0",
        ];
        let errand = Errand {
            program: "git",
            arguments: safely.map(OsString::from).into_iter().chain(arguments.iter().map(Into::into)).collect(),
            folder: &self.folder,
            writable: &self.writable,
            variables: &self.variables,
            pushes: arguments.first().is_some_and(|first| first.as_ref() == "push"),
        };
        self.runner.agents.run_errand(errand).await.map_err(|words| {
            Error::conflict(format!("Git could not do that. Put this right, then try again:\n{words}"))
        })
    }

    /// HEAD first.
    async fn tips(&self, refs: &[&str]) -> Result<Vec<String>> {
        let tips = self.run(&[&["rev-list", "--no-walk=unsorted", "--ignore-missing", "HEAD"], refs].concat()).await?;
        Ok(tips.lines().map(str::to_owned).collect())
    }
}

impl Workplace {
    pub async fn notes(&self) -> io::Result<Notes> {
        self.with(|job| Ok(serde_json::from_str(job.notes()).unwrap_or_default())).await
    }

    /// Whether a turn's changes or commits have not been looked for.
    pub async fn is_behind(&self) -> io::Result<bool> {
        Ok(self.with(|job| Ok(job.has_open_turn())).await? || !self.notes().await?.tips.is_empty())
    }

    async fn save_notes(&self, notes: &Notes) -> io::Result<()> {
        let text = serde_json::to_string(notes)?;
        self.with(|job| job.set_notes(text)).await
    }
}

pub async fn note_tips(runner: &Runner, workplace: &Workplace, working: &Path) -> Result<(), Problem> {
    let mut repositories = workplace.with(|job| Ok(job.repositories())).await.map_err(plain)?;
    if working == workplace.place.folder {
        // Only in a copy could the commits of a repository further in be lost.
        repositories = repository_of(working).map(|_| PathBuf::new()).into_iter().collect();
    }
    if repositories.is_empty() {
        return Ok(());
    }
    let mut notes = Notes { since: Time::now().milliseconds() / 1_000, ..workplace.notes().await.map_err(plain)? };
    for repository in repositories {
        // Without git, or where .git is no repository, no commit can be made either.
        if let Ok(tips) = Git::at(runner, &working.join(&repository)).tips(&["--all"]).await {
            notes.tips.insert(repository, tips);
        }
    }
    workplace.save_notes(&notes).await.map_err(plain)
}

/// Call it once the agent is gone. The commits in a private copy become branches of the real repository.
pub async fn note_commits(runner: &Runner, workplace: &Workplace) -> Result<(), Problem> {
    let read = |job: &mut nudge_snapshot::Job| {
        job.end_turn()?;
        Ok((
            job.working_folder(),
            job.may_have_committed(),
            serde_json::from_str::<Notes>(job.notes()).unwrap_or_default(),
        ))
    };
    let (working, may_have_committed, mut notes) = workplace.with(read).await.map_err(plain)?;
    // What an agent stashes in a copy is the user's own work, which the merge then takes out of their files.
    let refs: &[&str] = if working == workplace.place.folder { &["--branches"] } else { &["--branches", "refs/stash"] };
    if notes.tips.is_empty() {
        return Ok(());
    }
    for (repository, before) in std::mem::take(&mut notes.tips).into_iter().filter(|_| may_have_committed) {
        let git = Git::at(runner, &working.join(&repository));
        let tips: Vec<_> =
            git.tips(refs).await.unwrap_or_default().into_iter().filter(|tip| !before.contains(tip)).collect();
        if tips.is_empty() {
            continue;
        }
        notes.commits.extend(new_commits(&git, &tips, &before, notes.since).await.unwrap_or_default());
        if working != workplace.place.folder {
            let branch =
                keep_as_branches(&git, &workplace.place.folder.join(&repository), &tips, &workplace.name).await;
            notes.branch = branch
                .map_err(|error| plain(format!("The agent's commits could not be kept. {error}")))?
                .or(notes.branch);
        }
    }
    workplace.save_notes(&notes).await.map_err(plain)
}

/// Oldest first. What was only pulled is older than the turn.
async fn new_commits(git: &Git<'_>, tips: &[String], before: &[String], since: i64) -> Result<Vec<Commit>> {
    let range = [tips, &["--not".to_owned()], &before[..before.len().min(500)]].concat();
    let list = async |options: &[&str], after: &[&str]| {
        let start =
            ["rev-list", "--ignore-missing", &format!("--max-age={since}"), &format!("--max-count={COMMITS_NAMED}")]
                .map(str::to_owned);
        git.run(
            &start
                .iter()
                .map(String::as_str)
                .chain(options.iter().copied())
                .chain(range.iter().map(String::as_str))
                .chain(after.iter().copied())
                .collect::<Vec<_>>(),
        )
        .await
    };
    let (all, local) = (list(&["--reverse", "--pretty=oneline"], &[]).await?, list(&[], &["--remotes"]).await?);
    let commit = |(id, subject): (&str, &str)| Commit {
        id: id.into(),
        subject: limits::excerpt(subject, 200),
        pushed: !local.contains(id),
        reverted: false,
    };
    Ok(all.lines().map(|line| line.split_once(' ').unwrap_or((line, ""))).map(commit).collect())
}

/// Returns the first branch. None that exists is moved other than forwards.
async fn keep_as_branches(copy: &Git<'_>, real: &Path, tips: &[String], job: &str) -> Result<Option<String>> {
    let git = Git { writable: vec![real.join(".git"), copy.folder.clone()], ..Git::at(copy.runner, real) };
    let fetch = async |tip: &str, branch: String| {
        let wanted = format!("{tip}:refs/heads/{branch}");
        let arguments =
            ["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules"].map(OsStr::new);
        git.run(&[&arguments[..], &[copy.folder.as_os_str(), wanted.as_ref()]].concat()).await.map(|_| branch)
    };
    let mut branches = Vec::new();
    for tip in tips {
        let first = if branches.is_empty() { fetch(tip, format!("nudge/{job}")).await.ok() } else { None };
        branches.push(match first {
            Some(branch) => branch,
            None => fetch(tip, format!("nudge/{job}-{tip:.8}")).await?,
        });
    }
    Ok(branches.into_iter().next())
}
