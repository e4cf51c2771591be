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

/// Git says this after a push that worked, when it cannot save the credential again.
const HARMLESS: &str = "credential storage lock";

impl Turn {
    pub fn look_for_block(&self, output: &str) {
        let mut blocked = self.blocked.lock();
        // An error comes last; far above that, the same words are only text that was printed.
        let tail = &output[output.ceil_char_boundary(output.len().saturating_sub(2_000))..];
        let lines: Vec<_> = tail.lines().filter(|line| !line.contains(HARMLESS)).collect();
        // An agent's terminal may have wrapped the line in the middle of the words.
        let candidates = || lines.iter().map(|line| line.to_string()).chain(lines.windows(2).map(<[_]>::concat));
        let find = |errors: &[&str]| candidates().find(|line| errors.iter().any(|error| line.contains(error)));
        // A refused push also complains about files, and its remedy is the smaller one.
        let line = find(PUSH_ERRORS).or_else(|| find(FILE_ERRORS));
        if blocked.is_none() {
            *blocked = line.map(|line| limits::excerpt(&line, 300));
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
