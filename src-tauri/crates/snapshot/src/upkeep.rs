//! What the stores hold, and removing what no job needs.

use std::{
    collections::HashSet,
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use crate::{
    copy,
    job::Record,
    store::{self, Place, Saved, Store, list_name, pack_name},
    tree::{Item, is_folder},
    walk::Kind,
};

/// A job that has a record.
pub struct Kept {
    pub place: Place,
    pub name: String,
    pub used_at: SystemTime,
    /// It holds changes that are nowhere else, or has not been looked at since a crash.
    pub is_unsaved: bool,
    /// A crash cut an undo or a merge in its folder short. Opening any job there takes that back.
    pub is_half_swapped: bool,
    /// Some of its changes are in the folder.
    pub has_changes: bool,
    /// It has a copy that can be made again from the store.
    pub has_spare_copy: bool,
}

/// Oldest first. It takes no lock, so look again before acting.
pub fn kept_jobs(snapshots: &Path, copies: &Path) -> Vec<Kept> {
    let one = |file: PathBuf| {
        let name = file.file_name()?.to_str()?.strip_suffix(".job")?.to_owned();
        let record: Record = store::read(&file).ok()??;
        Some(Kept {
            used_at: file.metadata().ok()?.modified().ok()?,
            is_unsaved: record.is_open || !record.held.is_empty() || !record.movable.is_empty(),
            is_half_swapped: file.with_file_name("journal").exists(),
            has_changes: record
                .files
                .values()
                .any(|it| it.undone.is_none() && it.steps.iter().any(|step| !is_folder(&step.to))),
            has_spare_copy: copies.join(&name).exists() && !record.is_open && record.movable.is_empty(),
            place: Place { folder: record.folder, snapshots: snapshots.into(), copies: copies.into() },
            name,
        })
    };
    let mut jobs: Vec<_> = paths_in(snapshots).flat_map(|store| paths_in(&store)).filter_map(one).collect();
    jobs.sort_by_key(|job| job.used_at);
    jobs
}

pub fn size_of(folder: &Path) -> u64 {
    copy::everything_in(folder, usize::MAX)
        .unwrap_or_default()
        .iter()
        .filter(|it| it.kind == Kind::File)
        .map(|it| it.size)
        .sum()
}

impl Store {
    /// Removes the packs and lists that nothing refers to. With the folder's last job, its latest snapshot goes too.
    pub fn collect_garbage(&self) -> io::Result<()> {
        let records = paths_in(&self.path).filter(|path| path.extension().is_some_and(|it| it == "job"));
        let records: Vec<Record> =
            records.filter_map(|path| store::read(&path).transpose()).collect::<io::Result<_>>()?;
        if records.is_empty() {
            fs::remove_file(self.path.join("latest")).ok();
        }
        let mut needed = HashSet::new();
        let mut need = |item: &Item| needed.extend(item.blob().map(|blob| blob.pack));
        let latest: Option<Saved> = self.read_cache("latest");
        let trees: Vec<_> = records.iter().filter_map(|record| record.base.as_ref()).chain(&latest).collect();
        for saved in &trees {
            self.load(saved)?.values().for_each(|entry| need(&entry.item));
        }
        for record in &records {
            let landed = record.files.values().flat_map(|history| history.steps.iter().chain(&history.undone));
            landed.chain(record.held.values()).flat_map(|step| step.items()).for_each(&mut need);
        }
        let needed: HashSet<_> = needed
            .into_iter()
            .map(pack_name)
            .chain(trees.iter().filter_map(|saved| saved.list.map(list_name)))
            .collect();
        for path in paths_in(&self.path) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if (name.ends_with(".pack") || name.ends_with(".list") || name.starts_with(".tmp"))
                && !needed.contains(&*name)
            {
                fs::remove_file(&path)?;
            }
        }
        Ok(())
    }
}

fn paths_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
