//! Lists come in pages. A cursor is opaque to the caller.

use crate::Error;

/// Cuts rows that were read with `limit + 1` down to a page, and gives the cursor if there are more.
pub fn end_page<T>(rows: &mut Vec<T>, limit: usize, cursor_of: impl FnOnce(&T) -> String) -> Option<String> {
    let more = rows.len() > limit;
    rows.truncate(limit);
    rows.last().filter(|_| more).map(cursor_of)
}

pub fn bad_cursor() -> Error {
    Error::invalid("That cursor is not one of ours. Pass nextCursor unchanged, or leave it out to start over.")
}
