//! Wakes followers, in this process and in others, after a write.
//!
//! Other processes are rung by writing to a file that they watch. Unlike a socket, that needs no list of
//! listeners, has no limit on the length of its path, and is the same on every system.

use std::{
    io::Write,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use nudge_api::Result;
use nudge_system::files;
use tokio::sync::watch;

pub struct Doorbell {
    file: PathBuf,
    rings: watch::Sender<()>,
    /// Started by the first follower, so that a process that only writes has no watcher thread.
    watcher: OnceLock<Option<RecommendedWatcher>>,
}

impl Doorbell {
    pub fn new(folder: &Path) -> Result<Self> {
        let file = folder.join("doorbell");
        files::open_private(&file)?;
        Ok(Self { file, rings: watch::Sender::new(()), watcher: OnceLock::new() })
    }

    pub fn ring(&self) {
        self.rings.send_replace(());
        if let Err(error) = files::open_private(&self.file).and_then(|mut file| file.write_all(b"!")) {
            tracing::warn!("other processes were not told of a change: {error}");
        }
    }

    pub fn listen(&self) -> watch::Receiver<()> {
        self.watcher.get_or_init(|| {
            let watched = self.watch_file();
            watched.inspect_err(|error| tracing::warn!("changes by other processes will show late: {error}")).ok()
        });
        self.rings.subscribe()
    }

    fn watch_file(&self) -> notify::Result<RecommendedWatcher> {
        let rings = self.rings.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                rings.send_replace(());
            }
        })?;
        watcher.watch(&self.file, RecursiveMode::NonRecursive)?;
        Ok(watcher)
    }
}
