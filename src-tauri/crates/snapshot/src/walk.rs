//! Lists a folder without reading a file or following a link.

use std::{
    fs::{self, DirEntry, Metadata},
    io,
    path::Path,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::{SystemTime, UNIX_EPOCH},
};

use nudge_system::files;
use rayon::prelude::*;

use crate::tree::{Name, Why};

/// Only what is never a result. `dist` and `build` may be just what the user asked for.
const REBUILDABLE: &[&str] =
    &["node_modules", "__pycache__", ".next", ".nuxt", ".turbo", ".parcel-cache", ".svelte-kit", ".gradle", ".tox"];
/// All that Python puts in an environment. People keep their own work beside these.
const OF_PYTHON: &[&str] = &[
    "bin",
    "Scripts",
    "lib",
    "lib64",
    "Lib",
    "include",
    "Include",
    "share",
    "etc",
    "pyvenv.cfg",
    "CACHEDIR.TAG",
    ".gitignore",
    ".lock",
];

pub struct Found {
    pub name: Name,
    pub kind: Kind,
    pub mode: u32,
    pub size: u64,
    pub modified: i64,
    pub stamp: u64,
    /// It changed so lately that another change could leave its times as they are.
    pub is_fresh: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Folder,
    Link,
    File,
    Uncovered(Why),
}

pub struct Walk<'a> {
    /// Given a folder and the reason for which it would be passed over, gives the reason for which it is.
    passes_over: &'a (dyn Fn(&Name, Option<Why>) -> Option<Why> + Sync),
    files_left: AtomicUsize,
    started: i64,
}

impl<'a> Walk<'a> {
    /// Fails with `FileTooLarge` past the limit. Sockets, pipes and devices are left out.
    pub fn run(
        folder: &Path,
        limit: usize,
        passes_over: &'a (dyn Fn(&Name, Option<Why>) -> Option<Why> + Sync),
    ) -> io::Result<Vec<Found>> {
        let walk = Self { passes_over, files_left: limit.into(), started: nanoseconds(SystemTime::now()) };
        walk.inside(&Name::default(), entries(folder).map_err(files::naming(folder))?)
    }

    fn inside(&self, parent: &Name, entries: Vec<DirEntry>) -> io::Result<Vec<Found>> {
        let in_python = !parent.last_part().is_empty() && holds(&entries, "pyvenv.cfg");
        let add = |mut all: Vec<Found>, entry: DirEntry| self.visit(parent, &entry, in_python, &mut all).map(|()| all);
        entries.into_par_iter().try_fold(Vec::new, add).try_reduce(Vec::new, |mut all, mut more| {
            all.append(&mut more);
            Ok(all)
        })
    }

    fn visit(&self, parent: &Name, entry: &DirEntry, in_python: bool, all: &mut Vec<Found>) -> io::Result<()> {
        let name = parent.child(&entry.file_name());
        let mut found = match entry.metadata() {
            Ok(metadata) if metadata.is_file() || metadata.is_dir() || metadata.is_symlink() => {
                describe(name, &metadata, self.started)
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => Found {
                name,
                kind: Kind::Uncovered(Why::Unreadable),
                mode: 0,
                size: 0,
                modified: 0,
                stamp: 0,
                is_fresh: false,
            },
            _ => return Ok(()),
        };
        let mut children = Vec::new();
        if found.kind == Kind::Folder {
            let by_name = match found.name.last_part() {
                b".git" => Some(Why::GitHistory),
                _ if in_python && is_of_python(entry) => Some(Why::Rebuildable),
                name => REBUILDABLE.iter().any(|known| known.as_bytes() == name).then_some(Why::Rebuildable),
            };
            let listed = match (self.passes_over)(&found.name, by_name) {
                Some(why) => Err(why),
                None => entries(&entry.path()).map_err(|_| Why::Unreadable),
            };
            let is_marked = |children: &[DirEntry]| match holds(children, "pyvenv.cfg") {
                // Under another name it may be a project that has no files yet.
                true => matches!(found.name.last_part(), b".venv" | b"venv") && children.iter().all(is_of_python),
                false => holds(children, "CACHEDIR.TAG"),
            };
            match listed {
                Ok(listed)
                    if is_marked(&listed) && (self.passes_over)(&found.name, Some(Why::Rebuildable)).is_some() =>
                {
                    found.kind = Kind::Uncovered(Why::Rebuildable)
                }
                Ok(listed) => children = listed,
                Err(why) => found.kind = Kind::Uncovered(why),
            }
            found.stamp = 0;
        } else if self.files_left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_err() {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let mut below = if children.is_empty() { Vec::new() } else { self.inside(&found.name, children)? };
        all.push(found);
        all.append(&mut below);
        Ok(())
    }
}

fn holds(entries: &[DirEntry], name: &str) -> bool {
    entries.binary_search_by(|entry| entry.file_name().as_os_str().cmp(name.as_ref())).is_ok()
}

fn is_of_python(entry: &DirEntry) -> bool {
    OF_PYTHON.iter().any(|name| entry.file_name() == *name)
}

/// In order, so that the whole is nearly sorted already.
fn entries(folder: &Path) -> io::Result<Vec<DirEntry>> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_cached_key(DirEntry::file_name);
    Ok(entries)
}

pub fn describe(name: Name, metadata: &Metadata, now: i64) -> Found {
    let modified = metadata.modified().map_or(0, nanoseconds);
    let (mode, changed, inode) = system_fields(metadata, modified);
    let mix = |stamp: u64, field: u64| (stamp.rotate_left(29) ^ field).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    // Clocks of file systems tick every few milliseconds, and those of the oldest every two seconds.
    let tick = if changed % 1_000_000_000 == 0 { 2_500_000_000 } else { 20_000_000 };
    let kind = match () {
        () if is_cloud_only(metadata) => Kind::Uncovered(Why::CloudOnly),
        () if metadata.is_symlink() => Kind::Link,
        () if metadata.is_dir() => Kind::Folder,
        () => Kind::File,
    };
    let stamp = [metadata.len(), modified as u64, changed as u64, inode, mode.into()].into_iter().fold(1, mix);
    Found { name, kind, mode, size: metadata.len(), modified, stamp, is_fresh: changed > now.saturating_sub(tick) }
}

fn nanoseconds(time: SystemTime) -> i64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_nanos() as i64)
}

/// The mode, the time of the last change of any kind, and the inode.
#[cfg(unix)]
pub fn system_fields(metadata: &Metadata, _modified: i64) -> (u32, i64, u64) {
    use std::os::unix::fs::MetadataExt;
    (
        metadata.mode() & 0o7777,
        metadata.ctime().saturating_mul(1_000_000_000).saturating_add(metadata.ctime_nsec()),
        metadata.ino(),
    )
}

#[cfg(not(unix))]
pub fn system_fields(metadata: &Metadata, modified: i64) -> (u32, i64, u64) {
    (if metadata.permissions().readonly() && metadata.is_file() { 0o444 } else { 0o755 }, modified, 0)
}

/// Reading such a file, or listing such a folder, would download it.
#[cfg_attr(target_os = "linux", expect(unused_variables))]
fn is_cloud_only(metadata: &Metadata) -> bool {
    #[cfg(target_os = "macos")]
    return std::os::macos::fs::MetadataExt::st_flags(metadata) & /* SF_DATALESS */ 0x4000_0000 != 0;
    #[cfg(windows)]
    return std::os::windows::fs::MetadataExt::file_attributes(metadata) & /* OFFLINE, RECALL_ON_* */ 0x0044_1000 != 0;
    #[cfg(target_os = "linux")]
    false
}
