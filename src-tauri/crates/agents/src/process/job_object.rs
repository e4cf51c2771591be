//! On Windows a job object does the keeper's work: the system ends its processes when Nudge lets go of it.

use std::{
    io,
    path::PathBuf,
    process::{ExitStatus, Stdio},
    time::Duration,
};

use process_wrap::tokio::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};
use tokio::process::{ChildStderr, ChildStdin, ChildStdout};

use super::Launch;

/// For the agent to save its conversation after its input has closed.
const GRACE: Duration = Duration::from_secs(1);
const CREATE_NO_WINDOW: u32 = 0x0800_0000;

pub struct Child {
    process: Box<dyn ChildWrapper>,
    temporary: Option<PathBuf>,
}

impl Child {
    pub fn spawn(
        launch: &Launch,
        _input: &tokio::sync::mpsc::UnboundedSender<Vec<u8>>,
    ) -> io::Result<(Self, ChildStdin, ChildStdout, ChildStderr)> {
        let mut command = CommandWrap::with_new(&launch.command[0], |command| {
            command.args(&launch.command[1..]).env_clear().envs(launch.variables.clone()).current_dir(&launch.folder);
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        let mut flags = CreationFlags(Default::default());
        flags.0.0 = CREATE_NO_WINDOW;
        command.wrap(flags).wrap(KillOnDrop);
        if !launch.spares_descendants {
            command.wrap(JobObject);
        }
        let mut process = command.spawn()?;
        match (process.stdin().take(), process.stdout().take(), process.stderr().take()) {
            (Some(stdin), Some(stdout), Some(stderr)) => {
                Ok((Self { process, temporary: launch.temporary.clone() }, stdin, stdout, stderr))
            }
            _ => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }

    /// For the program itself; the wrapper would wait for all that it started too.
    pub async fn wait(&mut self) -> io::Result<ExitStatus> {
        self.process.inner_mut().wait().await
    }

    pub async fn end(mut self) -> io::Result<ExitStatus> {
        tokio::time::timeout(GRACE, self.wait()).await.ok();
        self.process.start_kill().ok();
        let status = self.process.wait().await;
        if let Some(temporary) = &self.temporary {
            tokio::fs::remove_dir_all(temporary).await.ok();
        }
        status
    }
}

/// Windows needs no helper process.
pub fn run_helper_if_asked() {}
