//! A job's private copy of its folder.

use std::{
    fs, io,
    path::{Component, Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use nudge_system::files;
use rayon::prelude::*;

use crate::{
    capture::{Progress, in_parallel},
    job::Job,
    store::{Saved, Store},
    swap::{is_reachable, link, set_mode},
    tree::{Item, Name, Tree, Why, os_string, uncovered},
    walk::{self, Found, Kind, Walk},
};

const MOST_BYTES: u64 = 2 << 30;
/// The commits of each must be looked for after every turn.
const MOST_REPOSITORIES: usize = 20;
const MOST_FILES: usize = 100_000;

impl Store {
    /// A copy must have all that the folder has, its dependencies too, and leave room for the job.
    pub fn is_worth_copying(&self, tree: &Tree) -> bool {
        let (mut bytes, mut count) =
            (tree.values().filter_map(|entry| entry.item.blob()).map(|blob| blob.size).sum::<u64>(), tree.len());
        for (name, why) in uncovered(tree) {
            let inside = || everything_in(&name.inside(&self.place.folder), MOST_FILES.saturating_sub(count)).ok();
            let Some(inside) = is_copied(why).then(inside).flatten() else { return false };
            (bytes, count) = (bytes + inside.iter().map(|found| found.size).sum::<u64>(), count + inside.len());
        }
        let repositories = tree.values().filter(|entry| entry.item.why_uncovered() == Some(Why::GitHistory)).count();
        repositories <= MOST_REPOSITORIES
            && !tree.iter().any(|(name, entry)| breaks_when_moved(name, &entry.item, &self.place.folder))
            && bytes <= MOST_BYTES
            && count <= MOST_FILES
            && fs4::available_space(&self.path).is_ok_and(|free| free > 2 * bytes)
    }
}

impl Job {
    /// From the snapshot, not from the folder, so that an edit by the user meanwhile is not taken for the job's.
    pub(crate) fn make_copy(&mut self, mut base: Tree, progress: Progress) -> io::Result<()> {
        let (copy, aside) = (self.copy_path(), self.copy_path().with_file_name(".earlier"));
        // Until the new one is whole there is none, so a crash cannot make missing files look removed.
        let unfinished = copy.with_file_name(".unfinished");
        remove(&unfinished);
        files::create_private_folder(&unfinished)?;
        base.retain(|_, entry| entry.item.why_uncovered().is_none_or(is_copied));
        self.fill(&unfinished, &mut base, progress).inspect_err(|_| remove(&unfinished))?;
        self.store.perform(&unfinished, &self.record.held)?;
        for name in &self.record.movable {
            move_over(name, &copy, &unfinished)?;
        }
        remove(&aside);
        fs::rename(&copy, &aside).ok();
        self.record.base = Some(self.store.save(&base, &Tree::new(), Saved::default())?);
        self.save()?;
        fs::rename(&unfinished, &copy)?;
        remove(&aside);
        Ok(())
    }

    pub(crate) fn reopen_copy(&mut self, progress: Progress) -> io::Result<()> {
        match &self.record.base {
            Some(base) if !self.copy_path().is_dir() => self.make_copy(self.store.load(base)?, progress),
            _ => Ok(()),
        }
    }

    /// Its held changes are in the store, and come back with the next turn.
    pub fn remove_copy(&self) {
        // Renamed first, so that half a copy is never taken for a whole one.
        let holder = self.store.place.copies.join(&self.name);
        let going = holder.with_extension("going");
        remove(&going);
        if fs::rename(holder, &going).is_ok() {
            remove(&going);
        }
    }

    /// Gives `base` the stamps of the files that it wrote.
    fn fill(&self, copy: &Path, base: &mut Tree, progress: Progress) -> io::Result<()> {
        let folders: Vec<_> = base
            .iter()
            .filter_map(
                |(name, it)| if let Item::Folder { mode } = it.item { Some((name.inside(copy), mode)) } else { None },
            )
            .collect();
        folders.iter().try_for_each(|(path, _)| fs::create_dir(path))?;
        let (total, done, store) = (base.len(), AtomicUsize::new(0), &self.store);
        in_parallel(|| {
            base.par_iter_mut().try_for_each(|(name, entry)| {
                if !progress(done.fetch_add(1, Relaxed), total) {
                    return Err(io::ErrorKind::Interrupted.into());
                }
                let path = name.inside(copy);
                entry.stamp = match &entry.item {
                    Item::Folder { .. } => 0,
                    Item::Uncovered { .. } => copy_folder(&name.inside(&store.place.folder), &path).map(|()| 0)?,
                    // It has its old date, so any write shows, however soon.
                    item => store
                        .create(&path, item, true)?
                        .map(|file| file.metadata())
                        .transpose()?
                        .map_or(0, |it| walk::describe(Name::default(), &it, 0).stamp),
                };
                io::Result::Ok(())
            })
        })?;
        folders.iter().rev().try_for_each(|(path, mode)| set_mode(path, *mode))
    }
}

/// Does nothing if something has that name there already.
pub fn move_over(name: &Name, from: &Path, to: &Path) -> io::Result<()> {
    let (source, target) = (name.inside(from), name.inside(to));
    let is_there = is_reachable(from, name) && source.symlink_metadata().is_ok_and(|it| it.is_dir());
    if !is_there || !is_reachable(to, name) || target.symlink_metadata().is_ok() {
        return Ok(());
    }
    fs::rename(&source, &target)
        .or_else(|_| in_parallel(|| copy_folder(&source, &target)).inspect_err(|_| remove(&target)))
}

/// A relative link that leaves the folder would dangle in a copy, and an absolute one into it would miss the copy.
fn breaks_when_moved(name: &Name, item: &Item, folder: &Path) -> bool {
    let Item::Link { target } = item else { return false };
    let target = PathBuf::from(os_string(target));
    let descend = |depth: usize, part| match part {
        Component::ParentDir => depth.checked_sub(1),
        Component::Normal(_) => Some(depth + 1),
        _ => Some(depth),
    };
    target.starts_with(folder) || target.components().try_fold(name.ancestors().count(), descend).is_none()
}

fn is_copied(why: Why) -> bool {
    matches!(why, Why::Rebuildable | Why::GitHistory)
}

pub fn everything_in(folder: &Path, limit: usize) -> io::Result<Vec<Found>> {
    in_parallel(|| Walk::run(folder, limit, &|_, _| None))
}

/// With its dates, which build tools go by. What vanishes meanwhile is passed over.
fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    let unless_gone = |result: io::Result<()>| {
        result.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
    };
    if !from.symlink_metadata().is_ok_and(|it| it.is_dir()) {
        return Ok(());
    }
    let found = Walk::run(from, usize::MAX, &|_, _| None)?;
    fs::create_dir(to)?;
    found.iter().filter(|it| it.kind == Kind::Folder).try_for_each(|folder| fs::create_dir(folder.name.inside(to)))?;
    found.par_iter().try_for_each(|found| {
        let (source, target) = (found.name.inside(from), found.name.inside(to));
        unless_gone(match found.kind {
            Kind::Link => fs::read_link(source).and_then(|to| link(&to, &target)),
            Kind::File => reflink_copy::reflink_or_copy(&source, &target).and_then(|_| {
                let date = source.metadata()?.modified()?;
                // Where it cannot be set, the worst is a rebuild.
                fs::File::open(target).and_then(|file| file.set_modified(date)).or(Ok(()))
            }),
            Kind::Folder | Kind::Uncovered(_) => Ok(()),
        })
    })
}

/// Also what is in read-only folders.
pub fn remove(folder: &Path) {
    if fs::remove_dir_all(folder).is_err() && folder.symlink_metadata().is_ok_and(|it| it.is_dir()) {
        set_mode(folder, 0o700).ok();
        fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .filter(|it| it.file_type().is_ok_and(|it| it.is_dir()))
            .for_each(|it| remove(&it.path()));
        fs::remove_dir_all(folder).ok();
    }
}
