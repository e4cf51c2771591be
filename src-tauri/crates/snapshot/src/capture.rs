//! Takes a snapshot. Only files whose stamp has changed are read, and only bytes that the store lacks are written.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::{self, BufWriter, Read, Write},
    path::Path,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use nudge_system::files;
use parking_lot::Mutex;
use rayon::prelude::*;

use crate::{
    store::{Saved, Store, new_number},
    tree::{Blob, Entry, Item, Name, Tree, Why},
    walk::{self, Found, Kind, Walk},
};

const FILES_AT_MOST: usize = 500_000;
const LARGEST_COPIED: u64 = 100 << 20;
/// A larger file is a pack of its own, which can be cloned and removed alone.
pub const LARGEST_PACKED: u64 = 1 << 20;
/// Left free for the job and for the rest of the computer.
const SPARE_BYTES: u64 = 2 << 20;

/// Told how many files are done, and of how many. False calls the work off.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) -> bool + Sync);

pub struct Scan<'a> {
    pub folder: &'a Path,
    pub previous: &'a Tree,
    pub exclude: &'a [String],
    /// A private copy is about to go, so nothing in it is too large to keep.
    pub keeps_all: bool,
    pub progress: Progress<'a>,
}

struct Capture<'a> {
    store: &'a Store,
    scan: &'a Scan<'a>,
    pack: u64,
    writer: Mutex<Writer>,
}

#[derive(Default)]
struct Writer {
    file: Option<BufWriter<File>>,
    length: u64,
    known: HashMap<[u8; 32], Blob>,
}

impl Store {
    /// The folder as it is now.
    pub fn snapshot(&self, exclude: &[String], progress: Progress) -> io::Result<(Tree, Saved)> {
        let latest = self.read_cache("latest").and_then(|saved| Some((self.load(&saved).ok()?, saved)));
        let (previous, saved) = latest.unwrap_or_default();
        self.snapshot_after(&previous, saved, exclude, progress)
    }

    pub fn snapshot_after(
        &self,
        previous: &Tree,
        saved: Saved,
        exclude: &[String],
        progress: Progress,
    ) -> io::Result<(Tree, Saved)> {
        let tree = self.scan(&Scan { folder: &self.place.folder, previous, exclude, keeps_all: false, progress })?;
        let saved = self.save(&tree, previous, saved)?;
        self.write_cache("latest", &saved)?;
        Ok((tree, saved))
    }

    pub fn scan(&self, scan: &Scan) -> io::Result<Tree> {
        in_parallel(|| {
            let excluded: Vec<Name> = scan.exclude.iter().map(|path| path.as_str().into()).collect();
            // A folder that was covered stays so: a stray marker file must not take it out of undo.
            let passes_over = |name: &Name, why: Option<Why>| match why {
                _ if excluded.contains(name) => Some(Why::Excluded),
                Some(Why::Rebuildable) if scan.previous.range(name.below()).next().is_some() => None,
                why => why,
            };
            let found = Walk::run(scan.folder, FILES_AT_MOST, &passes_over)?;
            let known = |found: Found| match scan.previous.get(&found.name) {
                Some(entry) if entry.stamp != 0 && entry.stamp == found.stamp => Ok((found.name, entry.clone())),
                _ if found.kind == Kind::Folder => {
                    Ok((found.name, Entry { item: Item::Folder { mode: found.mode }, stamp: 0 }))
                }
                _ => Err(found),
            };
            let (mut entries, unread): (Vec<_>, Vec<_>) = found
                .into_par_iter()
                .partition_map(|found| known(found).map_or_else(rayon::iter::Either::Right, rayon::iter::Either::Left));
            entries.extend(Capture::run(self, scan, unread)?);
            Ok(entries.into_iter().collect())
        })
    }
}

impl<'a> Capture<'a> {
    fn run(store: &'a Store, scan: &'a Scan, unread: Vec<Found>) -> io::Result<Vec<(Name, Entry)>> {
        let sizes: std::collections::HashSet<_> =
            unread.iter().filter(|it| it.kind == Kind::File).map(|it| it.size).collect();
        let blobs =
            scan.previous.values().filter_map(|entry| entry.item.blob()).filter(|blob| sizes.contains(&blob.size));
        let writer = Writer { known: blobs.map(|blob| (blob.hash, *blob)).collect(), ..Writer::default() };
        let is_new = |it: &&Found| it.kind == Kind::File && (scan.keeps_all || it.size <= LARGEST_COPIED);
        let needed: u64 = unread.iter().filter(is_new).map(|found| found.size).sum();
        if needed > 0
            && fs4::available_space(&store.path)?
                < needed.saturating_sub(writer.known.values().map(|blob| blob.size).sum()) + SPARE_BYTES
        {
            return Err(no_room(needed));
        }

        let capture = Self { store, scan, pack: new_number(), writer: Mutex::new(writer) };
        let (total, done) = (unread.len(), AtomicUsize::new(0));
        let one = |found: Found| {
            if !(scan.progress)(done.fetch_add(1, Relaxed), total) {
                return Some(Err(io::ErrorKind::Interrupted.into()));
            }
            capture.entry(&found).transpose().map(|entry| Ok((found.name, entry?)))
        };
        let entries = unread.into_par_iter().filter_map(one).collect::<io::Result<Vec<_>>>();
        let file = capture.writer.into_inner().file;
        let synced =
            entries.and_then(|entries| file.map(|file| file.into_inner()?.sync_all()).transpose().map(|_| entries));
        synced.inspect_err(|_| _ = fs::remove_file(store.pack_path(capture.pack))).map_err(|error| match error.kind() {
            io::ErrorKind::StorageFull => no_room(needed),
            _ => error,
        })
    }

    /// Absent if it has vanished.
    fn entry(&self, found: &Found) -> io::Result<Option<Entry>> {
        let path = found.name.inside(self.scan.folder);
        let uncovered = |why| Item::Uncovered { why, stamp: found.stamp };
        let item = match found.kind {
            Kind::Folder => Ok(Item::Folder { mode: found.mode }),
            Kind::Uncovered(why) => Ok(uncovered(why)),
            Kind::Link => {
                fs::read_link(&path).map(|target| Item::Link { target: target.into_os_string().into_encoded_bytes() })
            }
            Kind::File => match open_unlinked(&path).and_then(|file| self.read(file, found.size)) {
                Ok(Content::Small(bytes)) => {
                    Ok(Item::File { mode: found.mode, modified: found.modified, blob: self.pack(&bytes)? })
                }
                Ok(Content::Large(file)) => Ok(match self.keep_alone(&file, found.size)? {
                    Some(blob) => Item::File { mode: found.mode, modified: found.modified, blob },
                    None => uncovered(Why::TooLarge),
                }),
                Err(error) => Err(error),
            },
        };
        Ok(match item {
            Ok(item) => Some(Entry { item, stamp: if found.is_fresh { 0 } else { found.stamp } }),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(_) => Some(Entry { item: uncovered(Why::Unreadable), stamp: 0 }),
        })
    }

    fn read(&self, file: File, size: u64) -> io::Result<Content> {
        if size > LARGEST_PACKED {
            return Ok(Content::Large(file));
        }
        let mut bytes = Vec::with_capacity(size as usize + 1);
        file.take(LARGEST_COPIED).read_to_end(&mut bytes).map(|_| Content::Small(bytes))
    }

    fn pack(&self, bytes: &[u8]) -> io::Result<Blob> {
        let hash = blake3::hash(bytes).into();
        let writer = &mut *self.writer.lock();
        if let Some(blob) = writer.known.get(&hash) {
            return Ok(*blob);
        }
        let file = match &mut writer.file {
            Some(file) => file,
            none => {
                none.insert(BufWriter::with_capacity(1 << 20, files::open_private(&self.store.pack_path(self.pack))?))
            }
        };
        file.write_all(bytes)?;
        let blob = Blob { hash, size: bytes.len() as u64, pack: self.pack, offset: writer.length };
        writer.length += blob.size;
        writer.known.insert(hash, blob);
        Ok(blob)
    }

    /// The copy is what is hashed, since the file may change meanwhile.
    fn keep_alone(&self, mut file: &File, size: u64) -> io::Result<Option<Blob>> {
        let may_copy = self.scan.keeps_all || size <= LARGEST_COPIED;
        // A file that was only moved or touched needs no copy.
        if self.writer.lock().known.values().any(|blob| blob.size == size) {
            let hash = hash_of(file)?;
            if let Some(blob) = self.writer.lock().known.get(&hash) {
                return Ok(Some(*blob));
            }
            io::Seek::rewind(&mut file)?;
        }
        let pack = new_number();
        let path = self.store.pack_path(pack);
        if reflink_copy::reflink_file_to_path(file, &path).is_err() {
            fs::remove_file(&path).ok();
            if !may_copy {
                return Ok(None);
            }
            io::copy(&mut file, &mut files::open_private(&path)?).inspect_err(|_| _ = fs::remove_file(&path))?;
        }
        crate::swap::set_mode(&path, 0o600)?;
        let copy = File::options().read(true).write(true).open(&path)?;
        copy.sync_all()?;
        let blob = Blob { hash: hash_of(&copy)?, size: copy.metadata()?.len(), pack, offset: 0 };
        Ok(Some(*self.writer.lock().known.entry(blob.hash).or_insert(blob)))
    }
}

enum Content {
    Small(Vec<u8>),
    Large(File),
}

/// A link that was swapped in since the walk must not bring what it points at into the store.
fn open_unlinked(path: &Path) -> io::Result<File> {
    let file = File::open(path)?;
    let inode = |metadata: fs::Metadata| metadata.is_file().then(|| walk::system_fields(&metadata, 0).2);
    if inode(file.metadata()?) == inode(path.symlink_metadata()?) {
        Ok(file)
    } else {
        Err(io::ErrorKind::InvalidData.into())
    }
}

pub fn hash_of(file: impl Read) -> io::Result<[u8; 32]> {
    Ok(blake3::Hasher::new().update_reader(file)?.finalize().into())
}

fn no_room(needed: u64) -> io::Error {
    let megabytes = needed.div_ceil(1_000_000);
    io::Error::new(
        io::ErrorKind::StorageFull,
        format!(
            "There is no room for a snapshot of the folder, which needs {megabytes} MB. Free some space, then try again."
        ),
    )
}

/// On threads that end with the work, so that an idle Nudge has none.
pub fn in_parallel<T: Send>(work: impl FnOnce() -> io::Result<T> + Send) -> io::Result<T> {
    let threads = std::thread::available_parallelism().map_or(2, usize::from).min(8);
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .stack_size(64 << 20)
        .build()
        .map_err(io::Error::other)?
        .install(work)
}
