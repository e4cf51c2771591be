//! What a folder holds at one moment.

use std::{
    collections::BTreeMap,
    ffi::{OsStr, OsString},
    fmt,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

/// A path inside the folder, with `/` between its parts. A folder sorts before all that is in it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Name(#[serde(with = "bytes")] Vec<u8>);

pub type Tree = BTreeMap<Name, Entry>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub item: Item,
    /// Of the file's size, times and inode. While it is the same the file is not read again; 0 is never the same.
    pub stamp: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Item {
    Folder {
        mode: u32,
    },
    Link {
        target: Vec<u8>,
    },
    /// `modified` is in nanoseconds since 1970.
    File {
        mode: u32,
        modified: i64,
        blob: Blob,
    },
    /// Its content was not kept; the stamp tells whether a file has changed.
    Uncovered {
        why: Why,
        stamp: u64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Why {
    Rebuildable,
    GitHistory,
    Excluded,
    CloudOnly,
    TooLarge,
    Unreadable,
}

/// Some bytes, and where in the store they are.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blob {
    pub hash: [u8; 32],
    pub size: u64,
    pub pack: u64,
    pub offset: u64,
}

/// One path going from one state to another; absent means that nothing is there.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    pub from: Option<Item>,
    pub to: Option<Item>,
}

pub type Steps = BTreeMap<Name, Step>;

impl Name {
    pub fn child(&self, part: &OsStr) -> Self {
        let separator: &[u8] = if self.0.is_empty() { b"" } else { b"/" };
        Self([&self.0, separator, part.as_encoded_bytes()].concat())
    }

    pub fn inside(&self, folder: &Path) -> PathBuf {
        self.0.split(|byte| *byte == b'/').fold(folder.to_owned(), |path, part| path.join(os_string(part)))
    }

    pub fn last_part(&self) -> &[u8] {
        self.0.rsplit(|byte| *byte == b'/').next().unwrap_or_default()
    }

    /// Outermost first.
    pub fn ancestors(&self) -> impl DoubleEndedIterator<Item = Self> {
        self.0.iter().enumerate().filter(|(_, byte)| **byte == b'/').map(|(end, _)| Self(self.0[..end].to_vec()))
    }

    /// The keys of all that is inside this folder.
    pub fn below(&self) -> std::ops::Range<Self> {
        Self([&self.0[..], b"/"].concat())..Self([&self.0[..], b"0"].concat())
    }

    /// What systems and editors leave beside the user's files.
    pub fn is_litter(&self) -> bool {
        let name = self.last_part();
        [&b".DS_Store"[..], b"Thumbs.db", b"desktop.ini", b".directory"]
            .iter()
            .any(|known| name.eq_ignore_ascii_case(known))
            || [&b"~$"[..], b".~lock.", b".#", b"._"].iter().any(|start| name.starts_with(start))
            || name.starts_with(b".") && (name.ends_with(b".swp") || name.ends_with(b".swo"))
    }
}

impl From<&str> for Name {
    fn from(path: &str) -> Self {
        Self(path.into())
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&String::from_utf8_lossy(&self.0))
    }
}

impl Item {
    pub fn blob(&self) -> Option<&Blob> {
        if let Self::File { blob, .. } = self { Some(blob) } else { None }
    }

    pub fn why_uncovered(&self) -> Option<Why> {
        if let Self::Uncovered { why, .. } = self { Some(*why) } else { None }
    }
}

impl Why {
    /// These are whole folders, which change all the time and are not looked into.
    pub fn is_passed_over(self) -> bool {
        matches!(self, Self::Rebuildable | Self::GitHistory | Self::Excluded)
    }
}

impl Step {
    pub fn reversed(&self) -> Self {
        Self { from: self.to.clone(), to: self.from.clone() }
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.from.iter().chain(&self.to)
    }

    pub fn is_covered(&self) -> bool {
        self.items().all(|item| item.why_uncovered().is_none())
    }
}

pub fn is_folder(item: &Option<Item>) -> bool {
    matches!(item, Some(Item::Folder { .. }))
}

/// A folder's own step goes without saying when `all` has something inside it.
pub fn is_implied<T>(name: &Name, step: &Step, all: &BTreeMap<Name, T>) -> bool {
    step.items().all(|item| matches!(item, Item::Folder { .. })) && all.range(name.below()).next().is_some()
}

pub fn uncovered(tree: &Tree) -> impl Iterator<Item = (Name, Why)> {
    tree.iter().filter_map(|(name, entry)| entry.item.why_uncovered().map(|why| (name.clone(), why)))
}

/// Whatever their times, and wherever their bytes are kept.
pub fn same(a: Option<&Item>, b: Option<&Item>) -> bool {
    match (a, b) {
        (Some(Item::File { mode, blob, .. }), Some(Item::File { mode: other_mode, blob: other, .. })) => {
            mode == other_mode && blob.hash == other.hash
        }
        _ => a == b,
    }
}

/// The entries that differ in any way, by name.
pub fn differences<'a>(before: &'a Tree, after: &'a Tree) -> Vec<(&'a Name, Option<&'a Entry>, Option<&'a Entry>)> {
    let (mut before, mut after, mut found) = (before.iter().peekable(), after.iter().peekable(), Vec::new());
    while let Some(name) = before.peek().into_iter().chain(after.peek()).map(|(name, _)| *name).min() {
        let [old, new] =
            [&mut before, &mut after].map(|side| side.next_if(|(next, _)| *next == name).map(|(_, entry)| entry));
        if old != new {
            found.push((name, old, new));
        }
    }
    found
}

/// What cannot be seen in one of the trees has not changed for that.
pub fn changes(before: &Tree, after: &Tree) -> Steps {
    let is_unseen = |name: &Name| {
        name.ancestors().any(|folder| {
            [before, after].iter().any(|tree| tree.get(&folder).is_some_and(|it| it.item.why_uncovered().is_some()))
        })
    };
    let step = |(name, old, new): (&Name, Option<&Entry>, Option<&Entry>)| {
        let (from, to) = (old.map(|entry| &entry.item), new.map(|entry| &entry.item));
        let is_passed_over = from.into_iter().chain(to).filter_map(Item::why_uncovered).any(Why::is_passed_over);
        (!same(from, to) && !is_passed_over && !is_unseen(name))
            .then(|| (name.clone(), Step { from: from.cloned(), to: to.cloned() }))
    };
    differences(before, after).into_iter().filter_map(step).collect()
}

pub fn os_string(bytes: &[u8]) -> OsString {
    #[cfg(unix)]
    return <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).to_owned();
    #[cfg(not(unix))]
    String::from_utf8_lossy(bytes).into_owned().into()
}

/// As one run of bytes, which is read much faster than a list of them.
mod bytes {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(bytes: &[u8], target: S) -> Result<S::Ok, S::Error> {
        target.serialize_bytes(bytes)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<u8>, D::Error> {
        <&[u8]>::deserialize(source).map(<[u8]>::to_vec)
    }
}
