//! Tells the user when confinement has stopped something. The system does not report that, so we read the errors.

use nudge_api::{EntryBody, ProblemKind, limits};

use super::listener::Turn;
use crate::Reach;

const FILE_ERRORS: &[&str] = &[
    "Read-only file system",
    "read-only file system",
    "EROFS",
    "Permission denied",
    "EACCES",
    "Operation not permitted",
];
const PUSH_ERRORS: &[&str] = &[
    "Permission denied (publickey",
    "Host key verification failed",
    "could not read Username",
    "failed to sign the data",
];

impl Turn {
    pub fn look_for_block(&self, output: &str) {
        let mut blocked = self.blocked.lock();
        // An error comes last; far above that, the same words are only text that was printed.
        let tail = &output[output.ceil_char_boundary(output.len().saturating_sub(2_000))..];
        let line = tail.lines().find(|line| FILE_ERRORS.iter().chain(PUSH_ERRORS).any(|error| line.contains(error)));
        if blocked.is_none() {
            *blocked = line.map(|line| limits::excerpt(line, 300));
        }
    }

    pub fn report_block(&self, agent: &str, reach: Reach) {
        let Some(line) = self.blocked.lock().take() else { return };
        let (cause, remedy) = match reach {
            Reach::ReadOnly => ("Here agents can only read", "To change files, write a card and give it to an agent."),
            _ if PUSH_ERRORS.iter().any(|error| line.contains(error)) => (
                "Nudge keeps your git credentials and keys from agents",
                "To let it push, turn on \"Allow push\" for this folder.",
            ),
            _ => (
                "Nudge lets a job change only its own folder",
                "If the job needs more, turn on full access for this folder.",
            ),
        };
        let text = format!("{cause}, which is probably why {agent} got this error:\n{line}\n\n{remedy}");
        self.recorder
            .add(EntryBody::Notice { text, problem: (reach == Reach::Workspace).then_some(ProblemKind::Blocked) });
    }
}
