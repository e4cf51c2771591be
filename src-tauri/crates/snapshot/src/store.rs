//! Where one folder's snapshots are kept: packs of bytes, lists of trees, and the records of its jobs.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
};

use nudge_system::{files, secret};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::tree::{self, Blob, Entry, Name, Tree};

/// Opens every file but a pack. A change of any stored type needs a new one, and a reader for the old.
const FORMAT: &[u8] = b"nudge-snapshot 1\n";

/// A folder, and where Nudge keeps what it knows of folders.
#[derive(Clone)]
pub struct Place {
    pub folder: PathBuf,
    pub snapshots: PathBuf,
    /// Holds a folder for each job that has a private copy.
    pub copies: PathBuf,
}

pub struct Store {
    pub place: Place,
    pub path: PathBuf,
    _lock: File,
}

/// A tree on disk: a whole list, which many snapshots share, and what differs from that.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Saved {
    pub list: Option<u64>,
    pub amendments: BTreeMap<Name, Option<Entry>>,
}

impl Place {
    /// It has the folder's own name, which tools take for the project's.
    pub fn copy_of(&self, job: &str) -> PathBuf {
        self.copies.join(job).join(self.folder.file_name().unwrap_or("folder".as_ref()))
    }

    pub(crate) fn store_path(&self) -> PathBuf {
        self.snapshots.join(&blake3::hash(self.folder.as_os_str().as_encoded_bytes()).to_hex()[..20])
    }
}

impl Store {
    /// Waits for the folder's lock, then takes back whatever a crash left half done.
    pub fn open(place: Place) -> io::Result<Self> {
        let path = place.store_path();
        files::create_private_folder(&path)?;
        let lock = files::open_private(&path.join("lock"))?;
        lock.lock()?;
        let store = Self { place, path, _lock: lock };
        store.recover()?;
        Ok(store)
    }

    pub fn read<T: DeserializeOwned>(&self, name: &str) -> io::Result<Option<T>> {
        read(&self.path.join(name))
    }

    /// Once this returns, the file and every pack before it survive a power cut.
    pub fn write(&self, name: &str, value: &impl Serialize) -> io::Result<()> {
        files::replace(&self.path.join(name), &encode(value)?)
    }

    /// For what only saves time: a cut-off file does not parse, and is then done without.
    pub fn write_cache(&self, name: &str, value: &impl Serialize) -> io::Result<()> {
        let path = self.path.join(name);
        let write =
            |bytes: Vec<u8>| files::private_options().create(true).truncate(true).open(&path)?.write_all(&bytes);
        let mut bytes = encode(value)?;
        bytes.extend(blake3::hash(&bytes).as_bytes());
        write(bytes).map_err(files::naming(&path))
    }

    pub fn read_cache<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        let bytes = fs::read(self.path.join(name)).ok()?;
        let (body, hash) = bytes.split_last_chunk::<32>()?;
        postcard::from_bytes(body.strip_prefix(FORMAT).filter(|_| blake3::hash(body) == *hash)?).ok()
    }

    pub fn load(&self, saved: &Saved) -> io::Result<Tree> {
        let gone = || io::Error::other("A snapshot is missing from Nudge's folder.");
        let list: Vec<(Name, Entry)> =
            saved.list.map_or(Ok(Vec::new()), |id| self.read(&list_name(id))?.ok_or_else(gone))?;
        let mut tree = Tree::from_iter(list);
        for (name, entry) in &saved.amendments {
            match entry {
                Some(entry) => tree.insert(name.clone(), entry.clone()),
                None => tree.remove(name),
            };
        }
        Ok(tree)
    }

    /// `saved` is how `previous` is stored.
    pub fn save(&self, tree: &Tree, previous: &Tree, mut saved: Saved) -> io::Result<Saved> {
        let differences = tree::differences(previous, tree);
        if saved.amendments.len() + differences.len() <= 500 + tree.len() / 32 {
            saved.amendments.extend(differences.into_iter().map(|(name, _, entry)| (name.clone(), entry.cloned())));
            return Ok(saved);
        }
        let id = new_number();
        self.write(&list_name(id), tree)?;
        Ok(Saved { list: Some(id), amendments: BTreeMap::new() })
    }

    pub fn pack_path(&self, pack: u64) -> PathBuf {
        self.path.join(pack_name(pack))
    }

    pub fn reader(&self, blob: &Blob, offset: u64) -> io::Result<io::Take<File>> {
        let path = self.pack_path(blob.pack);
        let mut pack = File::open(&path).map_err(files::naming(&path))?;
        pack.seek(io::SeekFrom::Start(blob.offset + offset))?;
        Ok(pack.take(blob.size.saturating_sub(offset)))
    }

    pub fn bytes(&self, blob: &Blob) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(blob.size as usize);
        self.reader(blob, 0)?.read_to_end(&mut bytes)?;
        if blake3::hash(&bytes) == blob.hash { Ok(bytes) } else { Err(damaged()) }
    }

    pub fn add_bytes(&self, bytes: &[u8]) -> io::Result<Blob> {
        let blob = Blob { hash: blake3::hash(bytes).into(), size: bytes.len() as u64, pack: new_number(), offset: 0 };
        files::replace(&self.pack_path(blob.pack), bytes).map(|()| blob)
    }
}

pub fn read<T: DeserializeOwned>(path: &Path) -> io::Result<Option<T>> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        result => result.map_err(files::naming(path))?,
    };
    let newer =
        || io::Error::other("These snapshots were saved by a newer version and were left as they are. Update Nudge.");
    postcard::from_bytes(bytes.strip_prefix(FORMAT).ok_or_else(newer)?).map(Some).map_err(|_| damaged())
}

fn encode(value: &impl Serialize) -> io::Result<Vec<u8>> {
    postcard::to_extend(value, FORMAT.to_vec()).map_err(io::Error::other)
}

pub fn damaged() -> io::Error {
    io::Error::other("A snapshot in Nudge's folder is damaged, so nothing was changed. Check the disk.")
}

pub fn list_name(id: u64) -> String {
    format!("{id:016x}.list")
}

pub fn pack_name(id: u64) -> String {
    format!("{id:016x}.pack")
}

pub fn new_number() -> u64 {
    u64::from_le_bytes(secret::random())
}
