//! Merging a job's changes in, taking them out, and putting them back.

use std::{collections::HashSet, io, path::Path};

use nudge_api::{FileAction, FileConflict, FileStep, FolderResult, limits};

use crate::{
    capture::Scan,
    copy::move_over,
    job::{History, Job, record_name},
    plan::{Clash, Decision, Plan, Wishes},
    store::new_number,
    swap::Journal,
    tree::{Item, Name, Step, Tree, is_implied},
};

const NAMED_AT_MOST: usize = limits::LARGEST_PAGE as usize;

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Keep,
    Undo,
    Redo,
}

/// As in the operations.
#[derive(Default)]
pub struct Choice {
    pub paths: Option<HashSet<String>>,
    pub include: HashSet<String>,
    pub replace: HashSet<String>,
    pub keep: HashSet<String>,
    pub preview: bool,
}

impl Job {
    /// With a conflict that is not decided, nothing changes.
    pub fn apply(&mut self, direction: Direction, choice: &Choice) -> io::Result<FolderResult> {
        self.end_turn()?;
        let (wishes, left_alone) = self.wishes(direction, choice)?;
        let now =
            if wishes.is_empty() { Tree::new() } else { self.store.snapshot(&self.record.exclude, &|_, _| true)?.0 };
        let decide = |name: &Name, _| match name.to_string() {
            path if choice.keep.contains(&path) => Some(Decision::Keep),
            path => choice.replace.contains(&path).then_some(Decision::Replace),
        };
        let plan = self.store.plan(&now, &wishes, decide)?;
        let result =
            FolderResult { applied: !choice.preview && plan.conflicts.is_empty(), left_alone, ..describe(&plan) };
        if result.applied {
            self.carry_out(direction, &wishes, plan, choice.paths.is_none())?;
        } else if direction == Direction::Keep && !choice.preview {
            self.record.has_clashed = true;
            self.save()?;
        }
        Ok(result)
    }

    pub fn discard(&mut self) -> io::Result<()> {
        if self.record.in_place == Some(false) {
            (self.record.held, self.record.movable) = Default::default();
            (self.record.base, self.record.is_open, self.record.has_clashed) = (None, false, false);
            self.save()?;
            self.remove_copy();
        }
        Ok(())
    }

    /// Makes the job's changes to another version of the folder, such as the last commit. Files that this version
    /// lacks are passed over. Returns the paths that clash, in which case nothing is changed.
    pub fn replay_onto(&self, other: &Path) -> io::Result<Vec<String>> {
        let theirs = self.store.scan(&Scan {
            folder: other,
            previous: &Tree::new(),
            exclude: &[],
            keeps_all: true,
            progress: &|_, _| true,
        })?;
        let is_its = |(name, it): &(&Name, &History)| {
            it.undone.is_none() && !it.possibly_users && !name.is_litter() && it.steps.iter().all(Step::is_covered)
        };
        let mut wishes: Wishes =
            self.record.files.iter().filter(is_its).map(|(name, it)| (name.clone(), it.steps.clone())).collect();
        // That version knows only whether a file can be run, so other differences of mode are no clash.
        for (name, steps) in &mut wishes {
            if let (Some(Item::File { mode, .. }), Some(Item::File { mode: known, .. })) =
                (&mut steps[0].from, theirs.get(name).map(|it| &it.item))
                && (*mode ^ known) & 0o100 == 0
            {
                *mode = *known;
            }
        }
        let plan = self.store.plan(&theirs, &wishes, |_, clash| (clash == Clash::Removed).then_some(Decision::Keep))?;
        if plan.conflicts.is_empty() {
            self.store.perform(other, &plan.steps)?;
        }
        Ok(plan.conflicts.keys().map(Name::to_string).collect())
    }

    /// Also the paths that are left alone.
    fn wishes(&self, direction: Direction, choice: &Choice) -> io::Result<(Wishes, Vec<String>)> {
        let files = self.record.files.iter();
        let mut all: Wishes = match direction {
            Direction::Keep => self.record.held.iter().map(|(name, step)| (name.clone(), vec![step.clone()])).collect(),
            Direction::Redo => {
                files.filter_map(|(name, it)| Some((name.clone(), vec![it.undone.as_ref()?.reversed()]))).collect()
            }
            Direction::Undo => files
                .filter(|(_, it)| it.undone.is_none())
                .map(|(name, it)| (name.clone(), it.steps.iter().rev().map(Step::reversed).collect()))
                .collect(),
        };
        let listed = self.list()?;
        let mut named = choice.paths.clone().unwrap_or_else(|| choice.include.clone());
        if let Some(unknown) = named
            .iter()
            .find(|path| listed.iter().all(|file| file.path != **path && file.renamed_from.as_ref() != Some(path)))
        {
            let message = format!("The job did not change {}. List its changes again.", limits::excerpt(unknown, 200));
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
        // Both ends of a rename go together.
        let renames = listed.iter().filter_map(|file| Some([file.path.clone(), file.renamed_from.clone()?]));
        named.extend(renames.filter(|ends| ends.iter().any(|end| named.contains(end))).flatten().collect::<Vec<_>>());
        let doubtful: HashSet<_> = listed
            .iter()
            .filter(|file| file.possibly_yours)
            .flat_map(|file| file.renamed_from.iter().chain([&file.path]))
            .collect();
        let shown: HashSet<_> = listed.iter().flat_map(|file| file.renamed_from.iter().chain([&file.path])).collect();

        let (mut wishes, mut left_alone) = (Wishes::new(), Vec::new());
        for name in all.keys().cloned().collect::<Vec<_>>() {
            let path = name.to_string();
            let is_unlisted_doubt =
                !shown.contains(&path) && self.record.files.get(&name).is_some_and(|it| it.possibly_users);
            let is_doubtful = direction == Direction::Undo && (doubtful.contains(&path) || is_unlisted_doubt);
            let is_chosen = named.contains(&path) || choice.paths.is_none() && !is_doubtful;
            if is_chosen && all.get(&name).is_some_and(|steps| steps.iter().all(Step::is_covered)) {
                // A file takes along the folders that were made or removed for it.
                let along: Vec<_> =
                    name.ancestors().chain([name.clone()]).filter_map(|name| all.remove_entry(&name)).collect();
                wishes.extend(along.into_iter().filter(|(_, steps)| steps.iter().all(Step::is_covered)));
            } else if (is_chosen || choice.paths.is_none()) && shown.contains(&path) && left_alone.len() < NAMED_AT_MOST
            {
                left_alone.push(path);
            }
        }
        Ok((wishes, left_alone))
    }

    fn carry_out(&mut self, direction: Direction, wishes: &Wishes, plan: Plan, is_whole: bool) -> io::Result<()> {
        let (record, unchanged) = (&mut self.record, Step { from: None, to: None });
        for name in wishes.keys().filter(|name| plan.settled.contains_key(name) || direction == Direction::Keep) {
            let done = plan.steps.get(name).cloned();
            match (direction, done) {
                (Direction::Undo, done) => {
                    record.files.entry(name.clone()).or_default().undone = done.or(Some(unchanged.clone()))
                }
                (Direction::Redo, None) => record.files.entry(name.clone()).or_default().undone = None,
                (_, done) => done.into_iter().for_each(|step| record.add(name.clone(), step, false)),
            }
            if direction == Direction::Keep {
                record.held.remove(name);
            }
        }
        let is_spent = direction == Direction::Keep && record.in_place == Some(false) && record.held.is_empty();
        if direction == Direction::Keep && !is_spent {
            // The copy no longer fits the folder, so the next turn gets a fresh one with what is still held.
            record.has_clashed |= !is_whole;
        }
        record.swap = new_number();
        let journal = Journal { record: record_name(&self.name), number: record.swap, steps: plan.steps };
        let swapped = if journal.steps.is_empty() { self.save() } else { self.store.swap(&journal, || self.save()) };
        if swapped.is_err() {
            self.record = self.store.read(&journal.record)?.unwrap_or_default();
            return swapped;
        }
        if is_spent {
            self.record
                .movable
                .iter()
                .try_for_each(|name| move_over(name, &self.copy_path(), &self.store.place.folder))?;
            self.discard()?;
        }
        Ok(())
    }
}

fn describe(plan: &Plan) -> FolderResult {
    let shown = plan.steps.iter().filter(|(name, step)| !name.is_litter() && !is_implied(name, step, &plan.steps));
    let step = |(name, step): (&Name, &Step)| FileStep {
        path: name.to_string(),
        action: match (&step.from, &step.to) {
            (None, _) => FileAction::Create,
            (_, None) => FileAction::Remove,
            _ if plan.settled.get(name) == Some(&true) => FileAction::Merge,
            _ => FileAction::Replace,
        },
    };
    let conflict = |(name, clash): (&Name, &Clash)| FileConflict {
        path: name.to_string(),
        can_replace: *clash != Clash::Blocked,
        reason: match clash {
            Clash::Edited => "It has been edited since, and the two cannot be merged.",
            Clash::Removed => "It has been removed or moved since.",
            Clash::Added => "Another file has taken its name since.",
            Clash::Blocked => "Something is in its way that cannot be replaced safely.",
        }
        .into(),
    };
    FolderResult {
        step_count: shown.clone().count() as i64,
        steps: shown.take(NAMED_AT_MOST).map(step).collect(),
        conflicts: plan.conflicts.iter().map(conflict).collect(),
        ..FolderResult::default()
    }
}
