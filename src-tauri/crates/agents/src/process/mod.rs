//! Starts a program so that nothing it starts can outlive it, or outlive Nudge.

#[cfg(unix)]
mod descendants;
#[cfg(windows)]
mod job_object;
#[cfg(unix)]
mod keeper;

use std::{collections::VecDeque, ffi::OsString, io, path::PathBuf, process::ExitStatus, sync::Arc, time::Duration};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::{
    io::{AsyncRead, AsyncReadExt},
    process::{ChildStdin, ChildStdout},
    sync::{mpsc, watch},
};
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::confinement::Confinement;
#[cfg(windows)]
use job_object as platform;
#[cfg(unix)]
use keeper as platform;
pub use platform::run_helper_if_asked;

const LAST_WORDS_BYTES: usize = 2_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Launch {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    pub variables: Vec<(OsString, OsString)>,
    pub folder: PathBuf,
    pub confinement: Option<Confinement>,
    /// Removed when the program has ended.
    pub temporary: Option<PathBuf>,
}

/// Ends, with all its descendants, when stopped or dropped.
pub struct Process {
    exit: watch::Receiver<Option<ExitStatus>>,
    last_words: Tail,
    stop: CancellationToken,
    _stop_when_dropped: DropGuard,
}

pub struct Pipes {
    pub input: mpsc::UnboundedSender<Vec<u8>>,
    pub output: ChildStdout,
}

/// The end of what a program has printed.
#[derive(Clone)]
pub struct Tail {
    bytes: Arc<Mutex<VecDeque<u8>>>,
    limit: usize,
}

impl Process {
    pub fn start(launch: &Launch) -> io::Result<(Self, Pipes)> {
        let (input, queued) = mpsc::unbounded_channel();
        let (mut child, stdin, output, stderr) = platform::Child::spawn(launch, &input)?;
        let (stop, last_words) = (CancellationToken::new(), Tail::new(LAST_WORDS_BYTES));
        let (exited, exit) = watch::channel(None);
        let reading = tokio::spawn(last_words.clone().fill_from(stderr));
        let stopped = stop.clone();
        tokio::spawn(async move {
            tokio::select! {
                _ = child.wait() => {}
                () = stopped.cancelled() => {}
                () = feed(stdin, queued) => {}
            }
            let status = child.end().await;
            // The last lines may still be in the pipe; a stray holder of it must not keep us waiting.
            tokio::time::timeout(Duration::from_millis(200), reading).await.ok();
            exited.send_replace(Some(status.unwrap_or_default()));
        });
        Ok((Self { exit, last_words, _stop_when_dropped: stop.clone().drop_guard(), stop }, Pipes { input, output }))
    }

    pub async fn exited(&self) -> ExitStatus {
        let status = self.exit.clone().wait_for(Option::is_some).await.map(|status| *status);
        status.ok().flatten().unwrap_or_default()
    }

    pub fn has_exited(&self) -> bool {
        self.exit.borrow().is_some()
    }

    /// Returns once the program and everything it started are gone.
    pub async fn stop(&self) -> ExitStatus {
        self.stop.cancel();
        self.exited().await
    }

    pub fn last_words(&self) -> &Tail {
        &self.last_words
    }
}

/// Keeps the pipe open even when nothing more will be sent: closing it is the order to stop.
async fn feed(mut stdin: ChildStdin, mut queued: mpsc::UnboundedReceiver<Vec<u8>>) {
    while let Some(bytes) = queued.recv().await {
        if tokio::io::AsyncWriteExt::write_all(&mut stdin, &bytes).await.is_err() {
            return;
        }
    }
    std::future::pending().await
}

impl Tail {
    pub fn new(limit: usize) -> Self {
        Self { bytes: Arc::default(), limit }
    }

    pub fn push(&self, more: &[u8]) {
        let mut bytes = self.bytes.lock();
        bytes.extend(&more[more.len().saturating_sub(self.limit)..]);
        let excess = bytes.len().saturating_sub(self.limit);
        bytes.drain(..excess);
    }

    pub async fn fill_from(self, mut source: impl AsyncRead + Unpin) {
        let mut buffer = vec![0; 8 << 10];
        while let Ok(count @ 1..) = source.read(&mut buffer).await {
            self.push(&buffer[..count]);
        }
    }

    /// Without colour codes.
    pub fn text(&self) -> String {
        let plain = anstream::adapter::strip_bytes(self.bytes.lock().make_contiguous()).into_vec();
        String::from_utf8_lossy(&plain).into_owned()
    }
}
