//! Starts a program so that nothing it starts can outlive it, or outlive Nudge.

#[cfg(unix)]
mod descendants;
#[cfg(windows)]
mod job_object;
#[cfg(unix)]
mod keeper;
mod tail;

use std::{
    ffi::{OsStr, OsString},
    io,
    path::{Path, PathBuf},
    process::ExitStatus,
    time::Duration,
};

use nudge_system::Environment;
use serde::{Deserialize, Serialize};
use tokio::{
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
pub use tail::Tail;

const LAST_WORDS_BYTES: usize = 2_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Launch {
    /// The program, then its arguments.
    pub command: Vec<OsString>,
    pub variables: Vec<(OsString, OsString)>,
    pub folder: PathBuf,
    pub confinement: Option<Confinement>,
    /// Removed when the program has ended.
    pub temporary: Option<PathBuf>,
    /// For a sign-in, which may start the user's browser: only the program itself is ended.
    pub spares_descendants: bool,
}

impl Launch {
    pub fn new(command: Vec<OsString>, variables: Environment, folder: &Path) -> Self {
        let variables = variables.into_iter().collect();
        Self {
            command,
            variables,
            folder: folder.into(),
            confinement: None,
            temporary: None,
            spares_descendants: false,
        }
    }

    /// A shell script with the same variables, folder and confinement. Its arguments stay text.
    pub fn script(&self, script: &str, arguments: &[&OsStr]) -> Self {
        let command = ["/bin/sh", "-c", script, "sh"].map(OsStr::new).into_iter().chain(arguments.iter().copied());
        Self { command: command.map(Into::into).collect(), temporary: None, ..self.clone() }
    }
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
