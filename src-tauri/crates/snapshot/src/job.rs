//! What is kept of one job in its folder's store.

use std::{collections::BTreeMap, fs, io, path::PathBuf};

use serde::{Deserialize, Serialize};

use crate::{
    store::{Place, Saved, Store},
    tree::{Name, Step, Steps, Why},
};

/// A job's record, with its folder locked.
pub struct Job {
    pub(crate) store: Store,
    pub(crate) name: String,
    pub(crate) record: Record,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    pub folder: PathBuf,
    /// Chosen at the first turn, because a conversation keeps one working path.
    pub in_place: Option<bool>,
    pub exclude: Vec<String>,
    /// What the turn in place, or the private copy, started from.
    pub base: Option<Saved>,
    /// A turn has begun and its changes have not been looked for.
    pub is_open: bool,
    /// In its latest turn in place, the agent ran git in a way that can make commits.
    pub may_have_committed: bool,
    /// Changes in the private copy.
    pub held: Steps,
    /// The held changes clashed with the folder.
    pub has_clashed: bool,
    /// New folders in the copy that are not looked into, but are worth moving over.
    pub movable: Vec<Name>,
    /// Changes that reached the folder.
    pub files: BTreeMap<Name, History>,
    pub uncovered: BTreeMap<Name, Why>,
    /// The number of the latest swap that was carried through.
    pub swap: u64,
    /// The caller's own.
    pub notes: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct History {
    /// One for each time that the job changed the path.
    pub steps: Vec<Step>,
    /// What undo did.
    pub undone: Option<Step>,
    pub possibly_users: bool,
}

impl Job {
    /// `name` must do as a file's name.
    pub fn open(place: Place, name: &str) -> io::Result<Self> {
        let store = Store::open(place)?;
        let record = store.read(&record_name(name))?;
        let record = record.unwrap_or_else(|| Record { folder: store.place.folder.clone(), ..Record::default() });
        Ok(Self { store, name: name.into(), record })
    }

    /// Absent before the first turn.
    pub fn is_in_place(&self) -> Option<bool> {
        self.record.in_place
    }

    /// Otherwise the commits made during its latest turn are someone else's.
    pub fn may_have_committed(&self) -> bool {
        self.record.in_place == Some(false) || self.record.may_have_committed
    }

    pub fn has_open_turn(&self) -> bool {
        self.record.is_open
    }

    pub fn has_held_changes(&self) -> bool {
        !self.record.held.is_empty() || !self.record.movable.is_empty()
    }

    /// The private copy if there is one, else the folder.
    pub fn working_folder(&self) -> PathBuf {
        if self.record.in_place == Some(false) { self.copy_path() } else { self.store.place.folder.clone() }
    }

    /// The folders that held a `.git` when the job last began, from the top of its folder.
    pub fn repositories(&self) -> Vec<PathBuf> {
        let histories = self
            .record
            .uncovered
            .iter()
            .filter(|(name, why)| **why == Why::GitHistory && !self.record.movable.contains(name));
        histories.filter_map(|(name, _)| Some(name.inside("".as_ref()).parent()?.to_owned())).collect()
    }

    pub fn notes(&self) -> &str {
        &self.record.notes
    }

    pub fn set_notes(&mut self, notes: String) -> io::Result<()> {
        self.record.notes = notes;
        self.save()
    }

    /// The job can no longer be reviewed or undone.
    pub fn forget(&mut self) -> io::Result<()> {
        self.remove_copy();
        fs::remove_file(self.store.place.ties_path(&self.name)).ok();
        fs::remove_file(self.store.path.join(format!("{}.turn", self.name))).ok();
        fs::remove_file(self.store.path.join(record_name(&self.name)))?;
        self.store.collect_garbage()
    }

    pub(crate) fn save(&self) -> io::Result<()> {
        self.store.write(&record_name(&self.name), &self.record)
    }

    pub(crate) fn copy_path(&self) -> PathBuf {
        self.store.place.copy_of(&self.name)
    }
}

impl Record {
    /// Adds to a path's history. What was undone is over and done with.
    pub fn add(&mut self, name: Name, step: Step, possibly_users: bool) {
        let history = self.files.entry(name).or_default();
        if history.undone.is_some() {
            *history = History::default();
        }
        history.possibly_users |= possibly_users;
        history.steps.push(step);
    }
}

pub fn record_name(job: &str) -> String {
    format!("{job}.job")
}
