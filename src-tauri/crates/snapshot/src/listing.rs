//! A job's changes as a person sees them.

use std::{
    collections::{BTreeMap, HashMap},
    io::{self, Read},
};

use nudge_api::{ChangeState, ChangedFile, FileChange, FileDiff, FileKind, Version, limits};

use crate::{
    diff,
    job::{History, Job},
    tree::{Item, Name, Step, Why, is_implied, same},
};

struct Shown {
    step: Step,
    state: ChangeState,
    possibly_users: bool,
}

impl Job {
    pub fn list(&self) -> io::Result<Vec<ChangedFile>> {
        Ok(files_of(&self.shown()?))
    }

    pub fn not_covered(&self) -> Vec<String> {
        let mut groups: BTreeMap<Why, Vec<String>> = BTreeMap::new();
        self.record.uncovered.iter().for_each(|(name, why)| groups.entry(*why).or_default().push(name.to_string()));
        let sentence = |(why, names): (Why, Vec<String>)| {
            let what = match why {
                Why::Rebuildable => "Dependency and build folders, which can be made again",
                Why::GitHistory => "Git's own history",
                Why::Excluded => "Folders that you left out",
                Why::CloudOnly => "Files that are only in the cloud",
                Why::TooLarge => "Files over 100 MiB",
                Why::Unreadable => "Files that could not be read",
            };
            format!("{what}: {}.", limits::some_of(names.iter().map(String::as_str)))
        };
        groups.into_iter().map(sentence).collect()
    }

    pub fn diff(&self, path: &str) -> io::Result<FileDiff> {
        let step = self.versions(path)?;
        let text = |item: &Option<Item>| match item {
            Some(Item::File { blob, .. }) if blob.size <= diff::LARGEST_FILE => {
                self.store.bytes(blob).map(|bytes| crate::documents::text_of(&bytes))
            }
            Some(Item::Link { target }) => Ok(Some(format!("A link to {}\n", String::from_utf8_lossy(target)))),
            None | Some(Item::Folder { .. }) => Ok(Some(String::new())),
            Some(Item::File { .. } | Item::Uncovered { .. }) => Ok(None),
        };
        Ok(diff::between(text(&step.from)?.zip(text(&step.to)?)))
    }

    /// Also says whether more follows.
    pub fn read_version(&self, path: &str, version: Version, offset: u64, length: u64) -> io::Result<(Vec<u8>, bool)> {
        let Step { from, to } = self.versions(path)?;
        let item = if version == Version::Before { from } else { to };
        let blob = item.as_ref().and_then(Item::blob).ok_or_else(not_kept)?;
        let mut bytes = Vec::new();
        self.store.reader(blob, offset)?.take(length).read_to_end(&mut bytes)?;
        Ok((bytes, offset + length < blob.size))
    }

    fn versions(&self, path: &str) -> io::Result<Step> {
        let all = self.shown()?;
        let file = files_of(&all).into_iter().find(|file| file.path == path).ok_or_else(not_kept)?;
        let step = |path: &str| {
            all.iter().find(|(name, _)| name.to_string() == path).map(|(_, shown)| &shown.step).ok_or_else(not_kept)
        };
        Ok(Step { from: step(file.renamed_from.as_deref().unwrap_or(path))?.from.clone(), to: step(path)?.to.clone() })
    }

    fn shown(&self) -> io::Result<BTreeMap<Name, Shown>> {
        let mut all = BTreeMap::new();
        for (name, history) in &self.record.files {
            let state = if history.undone.is_some() { ChangeState::Undone } else { ChangeState::Applied };
            all.insert(
                name.clone(),
                Shown { step: self.in_one_step(history)?, state, possibly_users: history.possibly_users },
            );
        }
        let held = |(name, step): (&Name, &Step)| {
            (name.clone(), Shown { step: step.clone(), state: ChangeState::Held, possibly_users: false })
        };
        all.extend(self.record.held.iter().map(held));
        all.retain(|name, shown| !name.is_litter() && !same(shown.step.from.as_ref(), shown.step.to.as_ref()));
        Ok(all)
    }

    /// Without what others did between the job's turns, as far as that can be told apart.
    fn in_one_step(&self, history: &History) -> io::Result<Step> {
        let mut whole = history.steps.first().cloned().unwrap_or(Step { from: None, to: None });
        for step in history.steps.iter().skip(1) {
            whole.to = self.store.carry(whole.to, step)?.unwrap_or_else(|| step.to.clone());
        }
        Ok(whole)
    }
}

fn files_of(all: &BTreeMap<Name, Shown>) -> Vec<ChangedFile> {
    let content = |item: &Option<Item>, state: ChangeState| {
        item.as_ref()?.blob().filter(|blob| blob.size > 0).map(|blob| (blob.hash, state as u8))
    };
    let mut removed: HashMap<_, Vec<&Name>> = HashMap::new();
    for (name, shown) in all.iter().rev().filter(|(_, shown)| shown.step.to.is_none()) {
        content(&shown.step.from, shown.state).into_iter().for_each(|key| removed.entry(key).or_default().push(name));
    }
    let added = all.iter().filter(|(_, shown)| shown.step.from.is_none());
    let renamed: BTreeMap<_, _> = added
        .filter_map(|(name, it)| Some((name, removed.get_mut(&content(&it.step.to, it.state)?)?.pop()?)))
        .collect();
    let origins: std::collections::BTreeSet<_> = renamed.values().collect();

    let is_listed = |(name, shown): &(&Name, &Shown)| !origins.contains(name) && !is_implied(name, &shown.step, all);
    let describe = |(name, Shown { step, state, possibly_users }): (&Name, &Shown)| {
        let origin = renamed.get(name).map(|origin| (origin, &all[*origin]));
        let size = |item: &Option<Item>| Some(item.as_ref()?.blob()?.size as i64);
        ChangedFile {
            path: name.to_string(),
            change: if origin.is_some() { FileChange::Renamed } else { change_of(step) },
            renamed_from: origin.map(|(name, _)| name.to_string()),
            kind: match step.items().last() {
                Some(Item::Folder { .. }) => FileKind::Folder,
                Some(Item::Link { .. }) => FileKind::Link,
                _ => FileKind::File,
            },
            state: *state,
            bytes_before: size(origin.map_or(&step.from, |(_, origin)| &origin.step.from)),
            bytes_after: size(&step.to),
            possibly_yours: *possibly_users && origin.is_none_or(|(_, origin)| origin.possibly_users),
            can_undo: step.is_covered(),
        }
    };
    all.iter().filter(is_listed).map(describe).collect()
}

fn change_of(step: &Step) -> FileChange {
    match (&step.from, &step.to) {
        (None, _) => FileChange::Added,
        (_, None) => FileChange::Removed,
        (Some(Item::Folder { .. }), Some(Item::Folder { .. })) => FileChange::Permissions,
        (Some(Item::File { blob: old, .. }), Some(Item::File { blob, .. })) if old.hash == blob.hash => {
            FileChange::Permissions
        }
        _ => FileChange::Changed,
    }
}

fn not_kept() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "That version of the file is not among the job's changes. List them again.")
}
