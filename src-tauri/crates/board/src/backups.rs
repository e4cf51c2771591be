//! Backups of the local board. They need no open board, so a damaged one can be replaced.

use std::{
    fs,
    path::{Path, PathBuf},
};

use jiff::{Timestamp, ZonedDateTime};
use nudge_api::{Backup, BackupReason, Error, Result, Time};
use nudge_store::{Store, backup, with};
use nudge_system::secret::new_id;

use crate::{BoardService, FILE, SCHEMA, doorbell::Doorbell};

const DAILY_KEPT: usize = 7;
const LABELS: [(BackupReason, &str); 4] = [
    (BackupReason::Daily, "daily"),
    (BackupReason::Asked, "asked"),
    (BackupReason::BeforeRestore, "before-restore"),
    (BackupReason::BeforeUpdate, "before-update"),
];

/// Newest first.
pub fn list(folder: &Path) -> Vec<Backup> {
    let files = fs::read_dir(backup::folder(&folder.join(FILE))).into_iter().flatten().flatten();
    let one = |file: fs::DirEntry| {
        let name = file.file_name().into_string().ok().filter(|name| name.ends_with(".db"))?;
        let (reason, _) = LABELS.iter().find(|(_, label)| name.starts_with(&format!("board.{label}.")))?;
        describe(&file.path(), *reason).ok()
    };
    let mut backups: Vec<_> = files.filter_map(one).collect();
    backups.sort_by_key(|backup| std::cmp::Reverse(backup.created_at));
    backups
}

pub fn create(folder: &Path, path: Option<PathBuf>) -> Result<Backup> {
    BoardService::open_local(folder)?;
    let path = path.map_or_else(|| place_for_now(folder, "asked"), Ok)?;
    backup::save(&folder.join(FILE), &path)?;
    describe(&path, BackupReason::Asked)
}

impl BoardService {
    /// Makes today's backup if there is none and there is something to keep, and empties the old trash after it.
    pub fn keep_up(&self, folder: &Path) -> Result<()> {
        let store = folder.join(FILE);
        let today = backup::place(&store, &format!("daily.{}", ZonedDateTime::now().date()))?;
        let anything = "SELECT 1 WHERE EXISTS (SELECT 1 FROM cards) OR EXISTS (SELECT 1 FROM nodes)";
        if today.exists() || self.store.read(|sql| sql.find::<i64>(anything, &[]))?.is_none() {
            return Ok(());
        }
        backup::save(&store, &today)?;
        for old in list(folder).iter().filter(|backup| backup.reason == BackupReason::Daily).skip(DAILY_KEPT) {
            fs::remove_file(&old.path)?;
        }
        self.empty_old_trash()?;
        self.remove_expired_files()
    }
}

pub fn restore(folder: &Path, from: &Path) -> Result<()> {
    let store = folder.join(FILE);
    let checked = backup::check(from, &store, &SCHEMA, "boards")?;
    let working = "SELECT 1 FROM jobs WHERE state = 'running' AND lease_ends_at > ?1";
    let live = Store::open_sqlite(&store, &SCHEMA);
    if let Ok(Some(_)) = live.and_then(|live| live.read(|sql| sql.find::<i64>(working, with![Time::now()]))) {
        return Err(Error::conflict("An agent is working on a card. Wait for it or stop it, then restore."));
    }
    checked.change(|sql| {
        sql.execute("UPDATE installation SET epoch = ?1", with![new_id("epoch")])?;
        // Times that have passed since the backup may have had their run.
        let hold = "UPDATE cards SET starts_at = NULL, auto_start = json_set(auto_start, '$.needsConfirming', json('true')) WHERE starts_at <= ?1";
        sql.execute(hold, with![Time::now()])?;
        // They may have run since the backup was made, so only a person starts them again.
        let halt =
            "UPDATE jobs SET state = 'failed', problem = 'agentFailed', error = ?1, finished_at = ?2, stopping = FALSE,
                                    restarting = FALSE, needs_you = TRUE, resumes_at = NULL, quiet_since = NULL,
                                    lease_ends_at = NULL, token_fingerprint = NULL
                    WHERE state IN ('queued', 'running')";
        let reason = "This job was under way when the backup was made. Press Try again if it is still needed.";
        sql.execute(halt, with![reason, Time::now()]).map(drop)
    })?;
    checked.restore_over(&store, &place_for_now(folder, "before-restore")?)?;
    Doorbell::new(folder)?.ring();
    Ok(())
}

fn place_for_now(folder: &Path, label: &str) -> Result<PathBuf> {
    backup::place(&folder.join(FILE), &format!("{label}.{}", ZonedDateTime::now().strftime("%Y-%m-%d-%H%M%S-%3f")))
}

fn describe(path: &Path, reason: BackupReason) -> Result<Backup> {
    let file = path.metadata()?;
    let created_at = Time(Timestamp::try_from(file.modified()?).map_err(Error::internal)?);
    Ok(Backup { path: path.display().to_string(), reason, created_at, bytes: file.len() as i64 })
}
