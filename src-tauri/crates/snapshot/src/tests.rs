//! Random trees, edits by an agent and by the user, and crashes at any step of a swap.

#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

use std::{
    cell::Cell,
    collections::BTreeMap,
    fs,
    os::unix::fs::{PermissionsExt, symlink},
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    path::{Path, PathBuf},
};

use fastrand::Rng;
use nudge_api::FolderResult;

use crate::{Choice, Direction, Job, Place, Wanted};

const SEEDS: u64 = 60;
const NAMES: [&str; 6] = ["a", "b", "notes.txt", "Ünï code", ".hidden", "-dash"];

thread_local!(static STEPS_TO_A_CRASH: Cell<Option<u32>> = const { Cell::new(None) });

/// Unwinding runs none of the swap's own clean-up, as a kill would not.
pub fn maybe_crash() {
    STEPS_TO_A_CRASH.set(
        STEPS_TO_A_CRASH.get().map(|left| left.checked_sub(1).unwrap_or_else(|| resume_unwind(Box::new("killed")))),
    );
}

/// Each path's mode and content, read without any of this crate.
type Picture = BTreeMap<PathBuf, (u32, Vec<u8>)>;

fn picture(root: &Path) -> Picture {
    let (mut found, mut folders) = (Picture::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let metadata = path.symlink_metadata().unwrap();
            let content =
                fs::read_link(&path).map(|it| it.into_os_string().into_encoded_bytes()).or_else(|_| fs::read(&path));
            found.insert(
                path.strip_prefix(root).unwrap().into(),
                (metadata.permissions().mode(), content.unwrap_or_default()),
            );
            folders.extend(metadata.is_dir().then_some(path));
        }
    }
    found
}

/// Returns the paths that it touched.
fn edit(random: &mut Rng, root: &Path) -> Vec<PathBuf> {
    let existing: Vec<_> = picture(root).into_keys().map(|path| root.join(path)).collect();
    let folders: Vec<_> =
        existing.iter().filter(|path| !path.is_symlink() && path.is_dir()).cloned().chain([root.into()]).collect();
    let new = random.choice(&folders).unwrap().join(random.choice(NAMES).unwrap());
    let old = random.choice(&existing).cloned().unwrap_or(new.clone());
    let clear = |path: &Path| _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
    let act = random.u8(0..10);
    if act < 6 {
        clear(&new);
    }
    match act {
        0..=1 => fs::write(&new, (0..random.usize(0..4)).map(|_| format!("{}\n", random.u32(..))).collect::<String>())
            .unwrap(),
        2 => fs::write(&new, vec![random.u8(..); random.choice([9, 9, 9, (1 << 20) + 1]).unwrap()]).unwrap(),
        3..=4 => fs::create_dir(&new).unwrap(),
        5 => symlink(random.choice(["a", "a/../b", "/nowhere"]).unwrap(), &new).unwrap(),
        6 => clear(&old),
        7 => _ = fs::rename(&old, &new),
        _ if old.is_symlink() || !old.exists() => {}
        8 => fs::set_permissions(&old, fs::Permissions::from_mode(random.choice([0o700, 0o755, 0o750]).unwrap()))
            .unwrap(),
        _ => _ = fs::write(&old, format!("{}\n", random.u32(..))),
    }
    vec![old, new]
}

struct World {
    random: Rng,
    place: Place,
    _scratch: tempfile::TempDir,
}

impl World {
    fn new(seed: u64) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let [folder, snapshots, copies] = ["folder", "snapshots", "copies"].map(|name| scratch.path().join(name));
        fs::create_dir(&folder).unwrap();
        Self { random: Rng::with_seed(seed), place: Place { folder, snapshots, copies }, _scratch: scratch }
    }

    fn job(&self) -> Job {
        Job::open(self.place.clone(), "job").unwrap()
    }

    fn begin(&self, in_place: bool) -> PathBuf {
        self.job()
            .begin_turn(&Wanted { in_place, exclude: &[], progress: &|_, _| true })
            .unwrap()
            .unwrap()
            .working_folder
    }

    /// Is killed part of the way first, which must leave the folder as it was.
    fn apply(&mut self, direction: Direction) -> FolderResult {
        let before = picture(&self.place.folder);
        STEPS_TO_A_CRASH.set(Some(self.random.u32(0..12)));
        let tried = catch_unwind(AssertUnwindSafe(|| self.job().apply(direction, &Choice::default()).unwrap()));
        STEPS_TO_A_CRASH.set(None);
        tried.unwrap_or_else(|cause| {
            assert_eq!(cause.downcast_ref(), Some(&"killed"));
            drop(self.job());
            assert!(picture(&self.place.folder) == before, "a crash changed the folder");
            self.job().apply(direction, &Choice::default()).unwrap()
        })
    }

    /// The user writes files whose names the agent never uses, wherever there is a folder for them.
    fn user_writes(&mut self, written: &mut Picture) {
        let root = self.place.folder.clone();
        let folders =
            picture(&root).into_iter().filter(|(_, (mode, _))| mode & 0o170_000 == 0o040_000).map(|(path, _)| path);
        let folders: Vec<_> = folders.chain([PathBuf::new()]).collect();
        let path = self.random.choice(folders).unwrap().join(format!("mine-{}", written.len()));
        fs::write(root.join(&path), path.as_os_str().as_encoded_bytes()).unwrap();
        written.insert(path.clone(), picture(&root)[&path].clone());
    }
}

#[test]
fn undo_restores_exactly_and_can_itself_be_undone() {
    for seed in 0..SEEDS {
        let (mut world, in_place) = (World::new(seed), seed % 2 == 0);
        let folder = world.place.folder.clone();
        (0..14).for_each(|_| _ = edit(&mut world.random, &folder));
        let (before, mut after) = (picture(&folder), Picture::new());
        for _turn in 0..world.random.u8(1..4) {
            let working = world.begin(in_place);
            for _ in 0..5 {
                let touched = edit(&mut world.random, &working);
                world
                    .place
                    .note_ties("job", &[format!("mv '{}' '{}'", touched[0].display(), touched[1].display())])
                    .unwrap();
            }
            after = picture(&working);
            // Otherwise the turn was cut off, and its changes are found later.
            if world.random.bool() {
                world.job().end_turn().unwrap();
                world.job().remove_copy();
            }
        }
        if !in_place {
            assert!(picture(&folder) == before && world.apply(Direction::Keep).applied, "seed {seed}");
        }
        for (direction, expected) in [(Direction::Undo, &before), (Direction::Redo, &after), (Direction::Undo, &before)]
        {
            world.job().store.collect_garbage().unwrap();
            assert!(world.apply(direction).applied, "seed {seed}");
            assert!(
                picture(&folder) == *expected,
                "seed {seed}: {:?}, not {:?}",
                picture(&folder).keys(),
                expected.keys()
            );
        }
    }
}

#[test]
fn no_edit_of_the_user_is_lost() {
    let mut undone = 0;
    for seed in 0..SEEDS {
        let (mut world, mut written) = (World::new(seed), Picture::new());
        let folder = world.place.folder.clone();
        (0..14).for_each(|_| _ = edit(&mut world.random, &folder));
        let lines = |top: &str, bottom: &str| format!("{top}\n1\n2\n3\n4\n{bottom}\n");
        fs::write(folder.join("shared"), lines("top", "bottom")).unwrap();
        let (before, copy) = (picture(&folder), world.begin(false));
        (0..6).for_each(|_| _ = edit(&mut world.random, &copy));
        fs::remove_file(copy.join("shared")).ok();
        fs::write(copy.join("shared"), lines("agent", "bottom")).unwrap();
        fs::write(folder.join("shared"), lines("top", "user")).unwrap();

        let mut applied = true;
        for (direction, top) in [(Direction::Keep, "agent"), (Direction::Undo, "top")] {
            world.user_writes(&mut written);
            let untouched = picture(&folder);
            applied = applied && world.apply(direction).applied;
            let now = picture(&folder);
            assert!(written.iter().all(|(path, file)| now.get(path) == Some(file)), "seed {seed}");
            assert!(
                if applied { now[Path::new("shared")].1 == lines(top, "user").as_bytes() } else { now == untouched },
                "seed {seed}"
            );
        }
        if applied {
            let now = picture(&folder);
            assert!(before.iter().all(|(path, file)| path == "shared" || now.get(path) == Some(file)), "seed {seed}");
            undone += 1;
        }
    }
    assert!(undone > SEEDS / 2);
}
