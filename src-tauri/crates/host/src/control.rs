//! One Nudge to a home folder, and the way for commands and a second launch to reach it.
//!
//! The running one leaves its address and a token for this run in the private folder. A socket would serve too,
//! but not every system's confinement can keep an agent from connecting to one, while all can hide a file.

use std::{
    fs::{self, File, TryLockError},
    io::Write,
    path::PathBuf,
    time::Duration,
};

use nudge_api::{Error, HttpLink, Link, Result};
use nudge_system::{Home, files};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Running {
    pub url: String,
    pub pid: u32,
    pub desktop: bool,
    token: String,
}

/// Held for as long as the process lives; the system lets go of it even after a crash.
pub struct Claim {
    _lock: File,
    report: PathBuf,
}

impl Claim {
    pub async fn take(home: &Home) -> Result<Self> {
        let lock = lock_file(home)?;
        // The holder may be only just starting, or a command that is looking for one.
        for _ in 0..150 {
            match lock.try_lock() {
                Ok(()) => {
                    let claim = Self { _lock: lock, report: report_path(home) };
                    claim.withdraw();
                    return Ok(claim);
                }
                Err(TryLockError::Error(error)) => return Err(error.into()),
                Err(TryLockError::WouldBlock) => {}
            }
            if let Some(Running { url, pid, desktop, .. }) = find_running(home)? {
                let holder = if desktop { "the tray app" } else { "nudge-mcp up" };
                return Err(Error::conflict(format!(
                    "Nudge is already running as {holder} (process {pid}) at {url}. Use that one, or quit it first."
                )));
            }
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        Err(Error::conflict("Another Nudge is starting or closing. Try again in a moment."))
    }

    pub fn announce(&self, url: &str, token: &str, desktop: bool) -> Result<()> {
        let running = Running { url: url.into(), pid: std::process::id(), desktop, token: token.into() };
        Ok(files::open_private(&self.report)?.write_all(&serde_json::to_vec(&running)?)?)
    }

    pub fn withdraw(&self) {
        // Usually there is none, and a leftover is never believed without the lock.
        fs::remove_file(&self.report).ok();
    }
}

impl Running {
    pub fn link(&self) -> Result<Link> {
        HttpLink::connect(&self.url, &self.token)
    }
}

pub fn find_running(home: &Home) -> Result<Option<Running>> {
    if lock_file(home)?.try_lock_shared().is_ok() {
        return Ok(None);
    }
    Ok(files::read_if_present(&report_path(home))?.and_then(|text| serde_json::from_str(&text).ok()))
}

fn lock_file(home: &Home) -> Result<File> {
    Ok(files::open_private(&home.private().join("running.lock"))?)
}

fn report_path(home: &Home) -> PathBuf {
    home.private().join("running.json")
}
