use std::path::Path;

use nudge_api::{Caller, Time};
use nudge_store::Sql;

/// One operation under way: its transaction and who asked for it.
pub struct Work<'a, 'connection> {
    pub sql: &'a mut Sql<'connection>,
    pub caller: &'a Caller,
    /// Where output files are kept.
    pub files: &'a Path,
    pub now: Time,
    pub writes: bool,
    pub has_events: bool,
}

impl<'a, 'connection> Work<'a, 'connection> {
    pub fn new(sql: &'a mut Sql<'connection>, caller: &'a Caller, files: &'a Path, writes: bool) -> Self {
        Self { sql, caller, files, now: Time::now(), writes, has_events: false }
    }
}
