//! Changes the user's files: all the steps or none. A journal lets the next opening take back what a crash cut short.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    time::{Duration, UNIX_EPOCH},
};

use nudge_system::files;
use serde::{Deserialize, Serialize};

use crate::{
    capture::{LARGEST_PACKED, hash_of},
    job::Record,
    store::{Store, damaged},
    tree::{Blob, Item, Name, Step, Steps, is_folder, os_string},
    walk::system_fields,
};

/// A disk syncs many files at once about as fast as one.
const SYNCS_AT_ONCE: usize = 32;

#[derive(Serialize, Deserialize)]
pub struct Journal {
    /// The swap counts once this job's record has this number.
    pub record: String,
    pub number: u64,
    pub steps: Steps,
}

impl Store {
    /// Fails with `ResourceBusy`, having changed nothing, if a file is no longer as the steps expect.
    pub fn swap(&self, journal: &Journal, commit: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        self.write("journal", journal)?;
        let done = self.perform(&self.place.folder, &journal.steps).and_then(|()| commit());
        self.recover().and(done)
    }

    pub fn recover(&self) -> io::Result<()> {
        let Some(journal) = self.read::<Journal>("journal")? else { return Ok(()) };
        if self.read::<Record>(&journal.record)?.is_none_or(|record| record.swap != journal.number) {
            self.take_back(&journal.steps)?;
        }
        fs::remove_file(self.path.join("journal"))
    }

    /// Whatever someone has changed since stays.
    fn take_back(&self, steps: &Steps) -> io::Result<()> {
        let (folder, mut back) = (&self.place.folder, Steps::new());
        // With its drive unplugged, every file would seem to be gone.
        folder.metadata().map_err(files::naming(folder))?;
        for (name, step) in steps.iter().filter(|(name, _)| is_reachable(folder, name)) {
            let path = name.inside(folder);
            in_open_folder(&path, || fs::remove_file(scratch_for(&path))).ok();
            if step.to.is_some() && is_at(folder, name, &step.to)? {
                back.insert(name.clone(), step.reversed());
            }
        }
        self.perform_what_fits(back)?;
        // Only now: where case does not count, "Notes" seems to be there for as long as "notes" is.
        let mut removed = Steps::new();
        for (name, step) in steps.iter().filter(|(_, step)| must_clear_first(step)) {
            if is_at(folder, name, &None)? {
                removed.insert(name.clone(), Step { from: None, to: step.from.clone() });
            }
        }
        self.perform_what_fits(removed)
    }

    fn perform_what_fits(&self, steps: Steps) -> io::Result<()> {
        match self.perform(&self.place.folder, &steps) {
            Err(error) if error.kind() == io::ErrorKind::ResourceBusy => {
                steps.into_iter().for_each(|one| _ = self.perform(&self.place.folder, &[one].into()));
                Ok(())
            }
            result => result,
        }
    }

    pub fn perform(&self, folder: &Path, steps: &Steps) -> io::Result<()> {
        let busy = |name: &Name| {
            io::Error::new(
                io::ErrorKind::ResourceBusy,
                format!("{name} changed just now, so nothing was done. Try again."),
            )
        };
        let expect =
            |name: &Name, item: &Option<Item>| if is_at(folder, name, item)? { Ok(()) } else { Err(busy(name)) };

        for (name, step) in steps.iter().rev().filter(|(_, step)| must_clear_first(step)) {
            let path = name.inside(folder);
            if !is_reachable(folder, name) {
                return Err(busy(name));
            } else if !is_folder(&step.from) {
                expect(name, &step.from)?;
                in_open_folder(&path, || fs::remove_file(&path))?;
            } else if in_open_folder(&path, || fs::remove_dir(&path)).is_err() && step.to.is_some() {
                return Err(busy(name));
            }
            crash_point();
        }
        let (mut written, mut unsynced) = (Vec::new(), Vec::new());
        for (name, step) in steps {
            let (Some(item), path) = (&step.to, name.inside(folder)) else { continue };
            let now = if must_clear_first(step) { &None } else { &step.from };
            for parent in name.ancestors().chain(is_folder(&step.to).then(|| name.clone())) {
                match parent.inside(folder) {
                    path if path.symlink_metadata().is_ok_and(|it| it.is_dir()) => {}
                    path if path.symlink_metadata().is_ok() => return Err(busy(&parent)),
                    path => in_open_folder(&path, || fs::create_dir(&path))?,
                }
            }
            match (now, item) {
                (_, Item::Folder { .. }) => {}
                (Some(Item::File { blob: old, .. }), Item::File { blob, mode, .. }) if old.hash == blob.hash => {
                    expect(name, now).and_then(|()| set_mode(&path, *mode))?
                }
                _ => {
                    let scratch = scratch_for(&path);
                    fs::remove_file(&scratch).ok();
                    // A file that comes back keeps its date; one that is changed must look changed to other programs.
                    unsynced.extend(in_open_folder(&path, || self.create(&scratch, item, now.is_none()))?);
                    written.push((name, now, scratch, path));
                }
            }
            if unsynced.len() == SYNCS_AT_ONCE {
                sync_all(std::mem::take(&mut unsynced))?;
            }
            crash_point();
        }
        sync_all(unsynced)?;
        for (name, now, scratch, path) in written {
            expect(name, now)?;
            in_open_folder(&path, || fs::rename(&scratch, &path))?;
            crash_point();
        }
        for (name, step) in steps.iter().rev() {
            if let Some(Item::Folder { mode }) = step.to {
                set_mode(&name.inside(folder), mode)?;
            }
        }
        let parents: std::collections::BTreeSet<PathBuf> =
            steps.keys().filter_map(|name| Some(name.inside(folder).parent()?.into())).collect();
        // Not every system can sync a folder, and some of these are gone.
        parents.iter().for_each(|parent| _ = File::open(parent).and_then(|parent| parent.sync_all()));
        Ok(())
    }

    /// Makes a file or link where nothing is. Returns the file, not yet synced.
    pub fn create(&self, path: &Path, item: &Item, keeps_date: bool) -> io::Result<Option<File>> {
        match item {
            Item::File { mode, modified, blob } => {
                let file = self.write_out(path, blob)?;
                if keeps_date {
                    file.set_modified(UNIX_EPOCH + Duration::from_nanos(modified.unsigned_abs()))?;
                }
                set_mode(path, *mode).map(|()| Some(file))
            }
            Item::Link { target } => link(os_string(target).as_ref(), path).map(|()| None),
            Item::Folder { .. } | Item::Uncovered { .. } => Err(io::ErrorKind::InvalidInput.into()),
        }
    }

    fn write_out(&self, path: &Path, blob: &Blob) -> io::Result<File> {
        let new = || files::private_options().read(true).create_new(true).open(path);
        if blob.size <= LARGEST_PACKED {
            let mut file = new()?;
            return file.write_all(&self.bytes(blob)?).map(|()| file);
        }
        if blob.offset != 0 || reflink_copy::reflink(self.pack_path(blob.pack), path).is_err() {
            io::copy(&mut self.reader(blob, 0)?, &mut new()?)?;
        }
        let file = File::options().read(true).write(true).open(path)?;
        if hash_of(&file)? == blob.hash { Ok(file) } else { Err(damaged()) }
    }
}

/// Each file is written beside its place, and then renamed over it.
fn scratch_for(path: &Path) -> PathBuf {
    let name = blake3::hash(path.file_name().unwrap_or_default().as_encoded_bytes());
    path.with_file_name(format!(".nudge-{}", &name.to_hex()[..16]))
}

fn sync_all(files: Vec<File>) -> io::Result<()> {
    std::thread::scope(|scope| {
        let syncs: Vec<_> = files.iter().map(|file| scope.spawn(|| file.sync_all())).collect();
        syncs.into_iter().try_for_each(|sync| sync.join().unwrap_or(Err(io::ErrorKind::Other.into())))
    })
}

/// A rename cannot put a folder in a file's place, nor the other way round.
fn must_clear_first(step: &Step) -> bool {
    step.from.is_some() && (step.to.is_none() || is_folder(&step.from) != is_folder(&step.to))
}

/// Through real folders only: a link on the way could lead anywhere.
pub fn is_reachable(folder: &Path, name: &Name) -> bool {
    name.ancestors().all(|parent| parent.inside(folder).symlink_metadata().is_ok_and(|it| it.is_dir()))
}

fn is_at(folder: &Path, name: &Name, item: &Option<Item>) -> io::Result<bool> {
    let path = name.inside(folder);
    Ok(match (path.symlink_metadata().ok().filter(|_| is_reachable(folder, name)), item) {
        (None, None) => true,
        (Some(now), Some(Item::Folder { .. })) => now.is_dir(),
        (Some(now), Some(Item::Link { target })) => {
            now.is_symlink() && fs::read_link(&path)?.as_os_str().as_encoded_bytes() == target
        }
        (Some(now), Some(Item::File { blob, mode, .. })) => {
            let stamp =
                |metadata: &fs::Metadata| (metadata.len(), metadata.modified().ok(), system_fields(metadata, 0));
            now.is_file()
                && (now.len(), system_fields(&now, 0).0) == (blob.size, *mode)
                && hash_of(File::open(&path)?)? == blob.hash
                // A large file takes long enough to read for a save to land meanwhile.
                && stamp(&path.symlink_metadata()?) == stamp(&now)
        }
        _ => false,
    })
}

/// Lifts a read-only folder's mode for the moment.
fn in_open_folder<T>(path: &Path, act: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let parent = path.parent().unwrap_or(path);
    let closed = parent.metadata().ok().map(|it| system_fields(&it, 0).0).filter(|mode| mode & 0o200 == 0);
    closed.map(|mode| set_mode(parent, mode | 0o200)).transpose()?;
    let result = act().map_err(|error| if error.raw_os_error().is_some() { files::naming(path)(error) } else { error });
    closed.map(|mode| set_mode(parent, mode)).transpose()?;
    result
}

pub fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    #[cfg(unix)]
    let permissions = std::os::unix::fs::PermissionsExt::from_mode(mode);
    #[cfg(not(unix))]
    let permissions = path.metadata().map(|metadata| {
        let mut permissions = metadata.permissions();
        permissions.set_readonly(mode & 0o200 == 0);
        permissions
    })?;
    match fs::set_permissions(path, permissions) {
        // Memory sticks and network drives have no modes.
        Err(error) if matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::PermissionDenied) => Ok(()),
        result => result,
    }
}

pub fn link(target: &Path, path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, path);
    #[cfg(windows)]
    match path.with_file_name("").join(target).is_dir() {
        true => std::os::windows::fs::symlink_dir(target, path),
        false => std::os::windows::fs::symlink_file(target, path),
    }
}

fn crash_point() {
    #[cfg(all(test, unix))]
    crate::tests::maybe_crash();
}
