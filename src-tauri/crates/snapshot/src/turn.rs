//! The snapshots before and after a writing turn.

use std::{
    fs::{File, TryLockError},
    io,
    path::PathBuf,
    time::Instant,
};

use nudge_system::files;

use crate::{
    capture::{Progress, Scan},
    job::{Job, record_name},
    plan::{Decision, Wishes},
    store::Place,
    ties::Ties,
    tree::{self, Entry, Item, Name, Tree, Why},
};

pub struct Wanted<'a> {
    /// Otherwise it gets a private copy, unless that is too costly.
    pub in_place: bool,
    pub exclude: &'a [String],
    pub progress: Progress<'a>,
}

#[derive(Default)]
pub struct Begun {
    pub working_folder: PathBuf,
    /// Keeps other jobs from working in place, until it is dropped.
    pub seat: Option<File>,
    /// The files whose changes clashed and were taken out of the copy.
    pub to_redo: Vec<String>,
    /// The files that were too large to keep.
    pub too_large: Vec<String>,
}

impl Place {
    /// Absent while another job works in the folder itself.
    pub fn take_seat(&self) -> io::Result<Option<File>> {
        self.try_lock("seat")
    }

    /// Held through a job's turn and through each act of review. Absent while another holds it.
    pub fn take_turn(&self, job: &str) -> io::Result<Option<File>> {
        self.try_lock(&format!("{job}.turn"))
    }

    fn try_lock(&self, name: &str) -> io::Result<Option<File>> {
        files::create_private_folder(&self.store_path())?;
        let file = files::open_private(&self.store_path().join(name))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }
}

impl Job {
    /// Absent if it must wait for the seat.
    pub fn begin_turn(&mut self, wanted: &Wanted) -> io::Result<Option<Begun>> {
        self.end_turn()?;
        let mut begun = Begun::default();
        if self.record.in_place == Some(false) && self.record.base.is_some() && !self.record.has_clashed {
            self.reopen_copy(wanted.progress)?;
        } else {
            let started = Instant::now();
            let (now, saved) = self.store.snapshot(wanted.exclude, wanted.progress)?;
            tracing::info!(milliseconds = started.elapsed().as_millis(), "snapshot taken");
            self.record.exclude = wanted.exclude.to_vec();
            self.record.uncovered = tree::uncovered(&now).collect();
            if *self.record.in_place.get_or_insert_with(|| wanted.in_place || !self.store.is_worth_copying(&now)) {
                let Some(seat) = self.store.place.take_seat()? else { return Ok(None) };
                self.end_turn_of_earlier_sitter(&now)?;
                (self.record.base, begun.seat) = (Some(saved), Some(seat));
            } else {
                begun.to_redo = self.carry_held_onto(&now)?;
                self.make_copy(now, wanted.progress)?;
            }
        }
        self.record.is_open = true;
        self.save()?;
        let too_large = self.record.uncovered.iter().filter(|(_, why)| **why == Why::TooLarge);
        Ok(Some(Begun {
            working_folder: self.working_folder(),
            too_large: too_large.map(|(name, _)| name.to_string()).collect(),
            ..begun
        }))
    }

    /// Looks for the changes of the latest turn, unless that has been done. Call it only once the agent is gone.
    pub fn end_turn(&mut self) -> io::Result<()> {
        let Some(saved) = self.record.base.clone().filter(|_| self.record.is_open) else { return Ok(()) };
        let before = self.store.load(&saved)?;
        if self.record.in_place == Some(true) {
            let (after, _) = self.store.snapshot_after(&before, saved, &self.record.exclude, &|_, _| true)?;
            self.record.end_in_place(&before, &after, Ties::read(&self.store.place, &self.name));
        } else if self.copy_path().is_dir() {
            self.hold_changes(&before)?;
        }
        self.record.is_open = false;
        self.save()?;
        std::fs::remove_file(self.store.place.ties_path(&self.name)).ok();
        Ok(())
    }

    fn hold_changes(&mut self, before: &Tree) -> io::Result<()> {
        let (copy, folder) = (self.copy_path(), &self.store.place.folder);
        // What was held before need not be stored again.
        let mut known = before.clone();
        known.extend(
            self.record
                .held
                .iter()
                .filter_map(|(name, step)| Some((name.clone(), Entry { item: step.to.clone()?, stamp: 0 }))),
        );
        let after = self.store.scan(&Scan {
            folder: &copy,
            previous: &known,
            exclude: &[],
            keeps_all: true,
            progress: &|_, _| true,
        })?;
        let mut held = tree::changes(before, &after);
        for (name, step) in held.extract_if(.., |_, step| is_lost_to_a_power_cut(step.from.as_ref(), step.to.as_ref()))
        {
            std::fs::remove_file(name.inside(&copy))?;
            step.from.map(|item| self.store.create(&name.inside(&copy), &item, true)).transpose()?;
        }
        for step in held.values_mut() {
            if let Some(Item::Link { target }) = &mut step.to
                && let Ok(inside) = PathBuf::from(tree::os_string(target)).strip_prefix(&copy)
            {
                *target = folder.join(inside).into_os_string().into_encoded_bytes();
            }
        }
        let new: Vec<_> = tree::uncovered(&after).filter(|(name, _)| !before.contains_key(name)).collect();
        let is_movable = |name: &&Name| [&b".git"[..], b"node_modules"].contains(&name.last_part());
        self.record.movable = new.iter().map(|(name, _)| name).filter(is_movable).cloned().collect();
        self.record.uncovered.extend(new);
        self.record.held = held;
        Ok(())
    }

    /// After a clash, keeps the held changes that still fit, and returns the paths of the others.
    fn carry_held_onto(&mut self, now: &Tree) -> io::Result<Vec<String>> {
        let held = std::mem::take(&mut self.record.held).into_iter().filter(|(_, step)| step.is_covered());
        let wishes: Wishes = held.map(|(name, step)| (name, vec![step])).collect();
        let plan = self.store.plan(now, &wishes, |_, _| None::<Decision>)?;
        (self.record.held, self.record.has_clashed) = (plan.steps, false);
        Ok(plan.conflicts.keys().map(Name::to_string).collect())
    }

    /// A job that a crash cut off must not be charged with this one's changes.
    fn end_turn_of_earlier_sitter(&self, now: &Tree) -> io::Result<()> {
        if let Some(other) = self.store.read_cache::<String>("sitter").filter(|other| *other != self.name)
            && let Some(mut record) = self.store.read::<crate::job::Record>(&record_name(&other))?
            && let Some(base) = record.base.clone().filter(|_| record.is_open)
        {
            record.end_in_place(&self.store.load(&base)?, now, Ties::read(&self.store.place, &other));
            self.store.write(&record_name(&other), &record)?;
        }
        self.store.write_cache("sitter", &self.name)
    }
}

impl crate::job::Record {
    fn end_in_place(&mut self, before: &Tree, after: &Tree, ties: Ties) {
        // A new file may be one of these under another name, and then undo would remove the only copy.
        let is_irreplaceable = |entry: &Entry| {
            entry.item.why_uncovered().is_some_and(|why| !matches!(why, Why::Rebuildable | Why::GitHistory))
        };
        let has_lost_sight = before.iter().any(|(name, entry)| is_irreplaceable(entry) && !after.contains_key(name));
        self.may_have_committed = ties.may_commit;
        for (name, step) in tree::changes(before, after) {
            let possibly_users = !ties.reach(&name) || has_lost_sight && step.from.is_none();
            self.add(name, step, possibly_users);
        }
        self.uncovered.extend(tree::uncovered(after));
        (self.base, self.is_open) = (None, false);
    }
}

/// A copy is not synced. A file that is empty yet still has its old date was never written, and no agent emptied it.
fn is_lost_to_a_power_cut(before: Option<&Item>, after: Option<&Item>) -> bool {
    matches!((before, after), (Some(Item::File { modified: old, blob: whole, .. }), Some(Item::File { modified, blob, .. }))
        if blob.size == 0 && whole.size > 0 && modified == old)
}
