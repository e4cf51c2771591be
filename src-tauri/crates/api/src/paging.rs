//! Lists come in pages. A cursor is opaque to the caller.

use crate::Error;

/// Cuts rows that were read with `limit + 1` down to a page, and gives the cursor if there are more.
pub fn end_page<T>(rows: &mut Vec<T>, limit: usize, cursor_of: impl FnOnce(&T) -> String) -> Option<String> {
    let more = rows.len() > limit;
    rows.truncate(limit);
    rows.last().filter(|_| more).map(cursor_of)
}

/// For pages in the order of one number, which the cursor then holds.
pub fn end_numbered_page<T>(mut rows: Vec<(i64, T)>, limit: usize) -> (Vec<T>, Option<String>) {
    let cursor = end_page(&mut rows, limit, |(number, _)| number.to_string());
    (rows.into_iter().map(|(_, row)| row).collect(), cursor)
}

pub fn number_in(cursor: Option<String>, start: i64) -> Result<i64, Error> {
    cursor.map_or(Ok(start), |cursor| cursor.parse()).map_err(|_| bad_cursor())
}

/// For pages in the order of a value and then an id.
pub fn pair_in<T: std::str::FromStr>(cursor: Option<&str>) -> Result<Option<(T, &str)>, Error> {
    let split = |cursor| str::split_once(cursor, ':').and_then(|(value, id)| Some((value.parse().ok()?, id)));
    cursor.map(|cursor| split(cursor).ok_or_else(bad_cursor)).transpose()
}

pub fn bad_cursor() -> Error {
    Error::invalid("That cursor is not one of ours. Pass nextCursor unchanged, or leave it out to start over.")
}
