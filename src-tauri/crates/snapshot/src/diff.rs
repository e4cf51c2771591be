use std::time::Duration;

use nudge_api::{DiffLine, FileDiff};
use similar::TextDiff;

pub const LARGEST_FILE: u64 = 32 << 20;
const LINES_SHOWN: usize = 2_000;
const LINE_BYTES: usize = 2_000;
const LINES_AROUND: usize = 3;

/// Without texts, the file is not one that can be compared.
pub fn between(texts: Option<(String, String)>) -> FileDiff {
    let mut found = FileDiff { is_text: texts.is_some(), hunks: Vec::new(), truncated: false };
    let (before, after) = texts.unwrap_or_default();
    let diff = TextDiff::configure().timeout(Duration::from_secs(2)).diff_lines(&before, &after);
    let mut room = LINES_SHOWN;
    for group in diff.grouped_ops(LINES_AROUND) {
        let mut changes = group.iter().flat_map(|run| diff.iter_changes(run));
        let mut hunk = Vec::new();
        for change in changes.by_ref().take(room) {
            let (text, number) = (change.value().trim_end_matches(['\n', '\r']), |index: usize| index as i64 + 1);
            found.truncated |= text.len() > LINE_BYTES;
            let text = text[..text.floor_char_boundary(LINE_BYTES)].to_owned();
            hunk.push(DiffLine { before: change.old_index().map(number), after: change.new_index().map(number), text });
        }
        room -= hunk.len();
        found.truncated |= changes.next().is_some();
        found.hunks.extend(Some(hunk).filter(|hunk| !hunk.is_empty()));
    }
    found
}
