//! Keeps snapshots and private copies from filling the disk. Work that nobody has reviewed is never removed.

use std::time::Duration;

use nudge_api::{Error, ErrorCode, GetCard, GetJob, JobState, Link, Result, Storage};
use nudge_snapshot::{Job, Kept, kept_jobs, size_of};
use tokio::task::spawn_blocking;

use crate::{
    Runner,
    workplace::{Workplace, stores},
};

const REVIEWED_LIFE: Duration = Duration::from_secs(30 * 24 * 60 * 60);
const MOST_BYTES: u64 = 5 << 30;
const IDLE_COPIES: usize = 5;

pub async fn measure(runner: &Runner) -> Result<Storage> {
    let (snapshots, copies) = stores(&runner.home)?;
    let measure = move || Storage {
        snapshot_bytes: size_of(&snapshots) as i64,
        copy_bytes: size_of(&copies) as i64,
        copies: std::fs::read_dir(&copies).map_or(0, Iterator::count) as i64,
    };
    spawn_blocking(measure).await.map_err(Error::internal)
}

/// By age and size, or with `all` whatever has been reviewed. `board` has the owner's rights.
pub async fn prune(runner: &Runner, board: &Link, all: bool) -> Result<()> {
    let home = runner.home.clone();
    spawn_blocking(move || crate::outputs::prune(&home)).await.map_err(Error::internal)?;
    let snapshots = stores(&runner.home)?.0;
    let is_full = async || {
        let folder = snapshots.clone();
        spawn_blocking(move || size_of(&folder) > MOST_BYTES).await.unwrap_or_default()
    };
    for Kept { place, name, .. } in list(runner).await?.into_iter().filter(|kept| kept.is_half_swapped) {
        Workplace { place, name }.with(|_| Ok(())).await.ok();
    }
    let mut full = is_full().await;
    for kept in list(runner).await?.into_iter().filter(|kept| !kept.is_unsaved) {
        let is_due = all || full || kept.used_at.elapsed().is_ok_and(|age| age > REVIEWED_LIFE);
        if is_due && is_reviewed(board, &kept).await? {
            while_idle(kept, |job| if job.has_held_changes() { Ok(()) } else { job.forget() }).await?;
            full = full && is_full().await;
        }
    }
    Ok(())
}

/// What they hold is in the snapshots, from which they are made again.
pub async fn cap_copies(runner: &Runner) -> Result<()> {
    if std::fs::read_dir(stores(&runner.home)?.1)?.count() <= IDLE_COPIES {
        return Ok(());
    }
    for kept in list(runner).await?.into_iter().rev().filter(|kept| kept.has_spare_copy).skip(IDLE_COPIES) {
        let workplace = Workplace { place: kept.place.clone(), name: kept.name.clone() };
        if !workplace.is_behind().await? {
            while_idle(kept, |job| {
                job.remove_copy();
                Ok(())
            })
            .await?;
        }
    }
    Ok(())
}

async fn list(runner: &Runner) -> Result<Vec<Kept>> {
    let (snapshots, copies) = stores(&runner.home)?;
    spawn_blocking(move || kept_jobs(&snapshots, &copies)).await.map_err(Error::internal)
}

/// A stopped job, or one that a later job followed, left "Needs you" unseen: it counts only once its card is done or gone.
async fn is_reviewed(board: &Link, kept: &Kept) -> Result<bool> {
    let job = match board.call(GetJob { job_id: kept.name.clone() }).await {
        Err(error) if error.code == ErrorCode::NotFound => return Ok(true),
        result => result?.job,
    };
    if job.state.is_open() || job.needs_you {
        return Ok(false);
    }
    let card = board.call(GetCard { card_id: job.card_id }).await?.card;
    let was_seen = job.state != JobState::Cancelled && card.job.is_some_and(|latest| latest.id == job.id);
    Ok(was_seen || card.completed || card.deleted_at.is_some() || !kept.has_changes)
}

async fn while_idle(Kept { place, name, .. }: Kept, work: fn(&mut Job) -> std::io::Result<()>) -> Result<()> {
    if let Some(_idle) = place.take_turn(&name)? {
        Workplace { place, name }.with(move |job| if job.has_open_turn() { Ok(()) } else { work(job) }).await?;
    }
    Ok(())
}
