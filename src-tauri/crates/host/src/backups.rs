//! The operations on backups, and the daily one.

use std::{path::PathBuf, sync::Arc, time::Duration};

use nudge_api::{BackupResult, Backups, Caller, CreateBackup, Done, Error, ListBackups, RestoreBackup, Result};
use nudge_board::backups;
use nudge_system::expand_tilde;
use tokio::task::spawn_blocking;

use crate::Host;

/// A timer stands still while the computer sleeps, so one of a whole day would miss days.
const BETWEEN_LOOKS: Duration = Duration::from_secs(3_600);

pub async fn list_backups(host: &Arc<Host>, _: &Caller, _: ListBackups) -> Result<Backups> {
    Ok(Backups { backups: backups::list(&host.home.private()) })
}

pub async fn create_backup(host: &Arc<Host>, _: &Caller, CreateBackup { path }: CreateBackup) -> Result<BackupResult> {
    let (folder, path) = (host.home.private(), path.as_deref().map(full_path).transpose()?);
    Ok(BackupResult { backup: spawn_blocking(move || backups::create(&folder, path)).await.map_err(Error::internal)?? })
}

pub async fn restore_backup(host: &Arc<Host>, _: &Caller, RestoreBackup { path }: RestoreBackup) -> Result<Done> {
    let (folder, path) = (host.home.private(), full_path(&path)?);
    spawn_blocking(move || backups::restore(&folder, &path)).await.map_err(Error::internal)?.map(|()| Done {})
}

pub async fn keep_up(host: Arc<Host>) {
    loop {
        let keeper = host.clone();
        if let Ok(Err(error)) = spawn_blocking(move || keeper.board.keep_up(&keeper.home.private())).await {
            tracing::error!("the daily backup failed: {error}");
        }
        if host.home.private().join("snapshots").exists()
            && let Err(error) = crate::review::prune(&host, false).await
        {
            tracing::warn!("old snapshots were not removed: {error}");
        }
        tokio::time::sleep(BETWEEN_LOOKS).await;
    }
}

fn full_path(typed: &str) -> Result<PathBuf> {
    Some(expand_tilde(typed.trim()))
        .filter(|path| path.is_absolute())
        .ok_or_else(|| Error::invalid("Give the backup's whole path, with the folders that lead to it."))
}
