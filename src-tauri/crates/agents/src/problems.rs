//! What the user reads when an agent cannot work. The first line stands alone in a notification.

use std::path::Path;

use nudge_api::{Problem, ProblemKind, Time};

pub fn no_agent() -> Problem {
    Problem::new(ProblemKind::AgentMissing, "No agent is installed on this computer. Install one, then try again.")
}

pub fn unknown_agent(name: &str, known: &[&str]) -> Problem {
    let message = format!("There is no agent called \"{name}\" on this computer. Choose one of: {}.", known.join(", "));
    Problem::new(ProblemKind::AgentMissing, message)
}

pub fn not_installed(agent: &str) -> Problem {
    Problem::new(
        ProblemKind::AgentMissing,
        format!("{agent} is not installed on this computer. Install it, then try again."),
    )
}

pub fn signed_out(agent: &str, reason: &str) -> Problem {
    let reason = if reason.eq_ignore_ascii_case("Authentication required") { "" } else { reason };
    Problem::new(ProblemKind::SignedOut, quoting(format!("{agent} is signed out. Press Sign in to go on."), reason))
}

pub fn out_of_usage(agent: &str, resets_at: Option<Time>, words: &str) -> Problem {
    let local = |time: Time| {
        time.0.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime(" until %H:%M on %-d %B").to_string()
    };
    let message = format!(
        "{agent} is out of usage{}. Try again later, or use another agent.",
        resets_at.map(local).unwrap_or_default()
    );
    Problem { resets_at, ..Problem::new(ProblemKind::OutOfUsage, quoting(message, words)) }
}

pub fn needs_trust(agent: &str) -> Problem {
    let message = format!(
        "Nothing on this computer can stop {agent} from changing any of your files. Allow it anyway, or use another agent."
    );
    Problem::new(ProblemKind::NeedsTrust, message)
}

/// For a message that says it all already.
pub fn plain(message: impl std::fmt::Display) -> Problem {
    Problem::new(ProblemKind::AgentFailed, message.to_string())
}

pub fn no_folder() -> Problem {
    Problem::new(ProblemKind::FolderMissing, "No folder is chosen. Choose the folder to work in, then try again.")
}

pub fn folder_missing(folder: &Path) -> Problem {
    let message = format!(
        "The folder {} cannot be found. Put it back or connect its drive, or choose another folder, then try again.",
        folder.display()
    );
    Problem::new(ProblemKind::FolderMissing, message)
}

pub fn folder_too_wide(folder: &Path) -> Problem {
    let message = format!(
        "Agents may not change {}, because it holds your settings. Choose a folder of documents or a project.",
        folder.display()
    );
    Problem::new(ProblemKind::FolderMissing, message)
}

/// `what` follows the agent's name, as in "stopped unexpectedly".
pub fn failed(agent: &str, what: &str, last_words: &str) -> Problem {
    let message = format!("{agent} {what}. Try again, or use another agent.");
    Problem::new(ProblemKind::AgentFailed, quoting(message, last_words))
}

pub fn ours(error: impl std::fmt::Display) -> Problem {
    Problem::new(ProblemKind::AgentFailed, format!("Nudge could not start the agent.\n{error}"))
}

fn quoting(message: String, words: &str) -> String {
    match words.trim() {
        "" => message,
        words => format!("{message}\n\nIts last words:\n{words}"),
    }
}
