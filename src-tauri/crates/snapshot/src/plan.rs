//! Works out how to bring changes into a folder that others have edited too. It changes no file.

use std::{collections::BTreeMap, io};

use crate::{
    store::Store,
    tree::{Blob, Item, Name, Step, Steps, Tree, is_folder, same},
};

/// Merging takes time by the square of the lines that differ.
const LARGEST_MERGED: u64 = 4 << 20;
const MOST_LINES_MERGED: usize = 50_000;

/// For each path, the steps that are wanted, in order.
pub type Wishes = BTreeMap<Name, Vec<Step>>;

#[derive(Default)]
pub struct Plan {
    pub steps: Steps,
    /// Paths that end as wished, with or without a step; true if someone's edits were merged in.
    pub settled: BTreeMap<Name, bool>,
    pub conflicts: BTreeMap<Name, Clash>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Clash {
    Edited,
    Removed,
    Added,
    /// What is there now could not be saved, or is a folder of other things.
    Blocked,
}

#[derive(Clone, Copy)]
pub enum Decision {
    Replace,
    Keep,
}

impl Store {
    pub fn plan(
        &self,
        now: &Tree,
        wishes: &Wishes,
        decide: impl Fn(&Name, Clash) -> Option<Decision>,
    ) -> io::Result<Plan> {
        let mut plan = Plan::default();
        for (name, wished) in wishes {
            let current = now.get(name).map(|entry| entry.item.clone());
            let last = wished.last().and_then(|step| step.to.clone());
            let mut target = Some(current.clone());
            for step in wished {
                target = target.map(|item| self.carry(item, step)).transpose()?.flatten();
            }
            let clash = match (&current, wished.first().and_then(|step| step.from.as_ref())) {
                (Some(Item::Uncovered { .. }), _) => Clash::Blocked,
                (None, _) => Clash::Removed,
                (_, None) => Clash::Added,
                _ => Clash::Edited,
            };
            let replaced = || {
                (matches!(decide(name, clash), Some(Decision::Replace)) && clash != Clash::Blocked)
                    .then(|| last.clone())
            };
            let Some(target) = target.or_else(replaced) else {
                plan.conflicts.insert(name.clone(), clash);
                continue;
            };
            plan.settled.insert(name.clone(), !same(target.as_ref(), last.as_ref()));
            if !same(target.as_ref(), current.as_ref()) {
                plan.steps.insert(name.clone(), Step { from: current, to: target });
            }
        }
        plan.drop_what_cannot_stand(now);
        plan.conflicts.retain(|name, clash| !name.is_litter() && !matches!(decide(name, *clash), Some(Decision::Keep)));
        Ok(plan)
    }

    /// What a step makes of an item that may have changed since. Absent if the two clash.
    pub fn carry(&self, current: Option<Item>, Step { from, to }: &Step) -> io::Result<Option<Option<Item>>> {
        Ok(match (&current, from, to) {
            _ if same(current.as_ref(), from.as_ref()) => Some(to.clone()),
            _ if same(current.as_ref(), to.as_ref()) || same(from.as_ref(), to.as_ref()) => Some(current),
            (Some(Item::Folder { .. }), Some(Item::Folder { .. }), _) if !is_folder(to) => Some(to.clone()),
            (Some(Item::Folder { .. }), _, Some(Item::Folder { .. }))
            | (None, Some(Item::Folder { .. }), Some(Item::Folder { .. })) => Some(current),
            (
                Some(Item::File { mode, modified, blob }),
                Some(Item::File { mode: old_mode, blob: old, .. }),
                Some(Item::File { mode: new_mode, blob: new, .. }),
            ) => {
                let mode = if mode == old_mode { *new_mode } else { *mode };
                self.merge_text(old, blob, new)?.map(|blob| Some(Item::File { mode, modified: *modified, blob }))
            }
            _ => None,
        })
    }

    fn merge_text(&self, old: &Blob, ours: &Blob, theirs: &Blob) -> io::Result<Option<Blob>> {
        if ours.hash == old.hash {
            return Ok(Some(*theirs));
        } else if theirs.hash == old.hash || theirs.hash == ours.hash {
            return Ok(Some(*ours));
        } else if [old, ours, theirs].iter().any(|blob| blob.size > LARGEST_MERGED) {
            return Ok(None);
        }
        let (old, ours, theirs) = (self.bytes(old)?, self.bytes(ours)?, self.bytes(theirs)?);
        let is_text = |bytes: &&Vec<u8>| {
            !bytes.contains(&0)
                && !bytes.starts_with(b"%PDF")
                && bytes.iter().filter(|byte| **byte == b'\n').count() <= MOST_LINES_MERGED
        };
        // An unclean merge holds conflict markers, and is thrown away.
        let merged = [&old, &ours, &theirs].iter().all(is_text).then(|| diffy::merge_bytes(&old, &ours, &theirs).ok());
        merged.flatten().map(|bytes| self.add_bytes(&bytes)).transpose()
    }
}

impl Plan {
    /// A file needs folders above it, and a folder cannot go while something stays in it.
    fn drop_what_cannot_stand(&mut self, now: &Tree) {
        loop {
            let at_end = |name: &Name| {
                self.steps.get(name).map_or(now.get(name).map(|entry| &entry.item), |step| step.to.as_ref())
            };
            let cannot_stand = |(name, step): &(&Name, &Step)| {
                let in_the_way =
                    |parent: Name| at_end(&parent).is_some_and(|item| !matches!(item, Item::Folder { .. }));
                let mut inside = now
                    .range(name.below())
                    .map(|(name, _)| name)
                    .chain(self.steps.range(name.below()).map(|(name, _)| name));
                step.to.is_some() && name.ancestors().any(in_the_way)
                    || is_folder(&step.from) && !is_folder(&step.to) && inside.any(|name| at_end(name).is_some())
            };
            let dropped: Vec<_> = self.steps.iter().filter(cannot_stand).map(|(name, _)| name.clone()).collect();
            if dropped.is_empty() {
                return;
            }
            for name in dropped {
                self.settled.remove(&name);
                // A folder that only stays because it is not empty is no conflict.
                if self.steps.remove(&name).is_some_and(|step| step.to.is_some()) {
                    self.conflicts.insert(name, Clash::Blocked);
                }
            }
        }
    }
}
