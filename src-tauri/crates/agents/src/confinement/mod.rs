//! What an agent may touch, enforced by the operating system.

#[cfg(target_os = "linux")]
mod bubblewrap;
#[cfg(target_os = "linux")]
mod landlock;
mod places;
mod policy;
#[cfg(any(target_os = "macos", test))]
mod seatbelt;

use std::{ffi::OsString, io, path::PathBuf, process::Command};

use nudge_api::{Check, Verdict};
use serde::{Deserialize, Serialize};

pub use policy::{Policy, Reach};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Mechanism {
    #[cfg(target_os = "linux")]
    Bubblewrap(PathBuf),
    #[cfg(target_os = "linux")]
    Landlock,
    #[cfg(target_os = "macos")]
    Seatbelt,
}

/// Everything is readable unless a rule says otherwise; of two rules, the one for the deeper path wins.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rules {
    /// Existing paths with links resolved, shallowest first.
    pub paths: Vec<(PathBuf, Access)>,
    /// The agent's own temporary folder; also among `paths`.
    pub temporary: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Access {
    Read,
    Write,
    Hidden,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Confinement {
    pub mechanism: Mechanism,
    pub rules: Rules,
}

impl Mechanism {
    /// The best that works on this computer.
    pub async fn detect() -> Option<Self> {
        let wanted = std::env::var("NUDGE_CONFINEMENT").unwrap_or_default();
        if wanted == "none" {
            return None;
        }
        #[cfg(target_os = "linux")]
        return match bubblewrap::find_working().await {
            Some(program) if wanted != "landlock" => Some(Self::Bubblewrap(program)),
            _ => landlock::is_usable().then_some(Self::Landlock),
        };
        #[cfg(target_os = "macos")]
        return std::path::Path::new(seatbelt::PROGRAM).exists().then_some(Self::Seatbelt);
        #[cfg(not(any(target_os = "linux", target_os = "macos")))]
        None
    }

    pub fn check(mechanism: Option<&Self>) -> Check {
        let (verdict, detail) = match mechanism {
            #[cfg(target_os = "linux")]
            Some(Self::Bubblewrap(_)) if !landlock::can_scope() => (
                Verdict::Limited,
                "Agents' files are fenced in (bubblewrap), but they may reach your screen. Update to Linux 6.12 or newer.",
            ),
            #[cfg(target_os = "linux")]
            Some(Self::Bubblewrap(_)) => (Verdict::Good, "Agents are fenced in by the system (bubblewrap)."),
            #[cfg(target_os = "linux")]
            Some(Self::Landlock) => (Verdict::Good, "Agents are fenced in by the system (Landlock)."),
            #[cfg(target_os = "macos")]
            Some(Self::Seatbelt) => (Verdict::Good, "Agents are fenced in by the system (Seatbelt)."),
            _ if cfg!(target_os = "linux") => (
                Verdict::Limited,
                "Agents cannot be fenced in here, so they ask before each command. Install bubblewrap, and allow it to make user namespaces.",
            ),
            _ => (
                Verdict::Limited,
                "This system cannot fence agents in, so they ask before each command. Read what they ask.",
            ),
        };
        Check { name: "Confinement".into(), verdict, detail: detail.into() }
    }
}

impl Confinement {
    /// A command that runs `program` confined. Call it on a thread of its own, which it may confine too.
    #[cfg_attr(windows, expect(unused_variables, dead_code))]
    pub fn command(&self, program: &OsString) -> io::Result<Command> {
        match self.mechanism {
            #[cfg(target_os = "linux")]
            Mechanism::Bubblewrap(ref bubblewrap) => {
                let command = bubblewrap::command(bubblewrap, &self.rules, program)?;
                landlock::scope_this_thread().map_err(io::Error::other)?;
                Ok(command)
            }
            #[cfg(target_os = "linux")]
            Mechanism::Landlock => {
                landlock::confine_this_thread(&self.rules).map_err(io::Error::other)?;
                Ok(Command::new(program))
            }
            #[cfg(target_os = "macos")]
            Mechanism::Seatbelt => Ok(seatbelt::command(&self.rules, program)),
        }
    }

    /// The process that `command` starts is a wrapper that takes everything with it when it ends.
    #[cfg(unix)]
    pub fn has_wrapper(&self) -> bool {
        #[cfg(target_os = "linux")]
        return matches!(self.mechanism, Mechanism::Bubblewrap(_));
        #[cfg(not(target_os = "linux"))]
        false
    }
}
