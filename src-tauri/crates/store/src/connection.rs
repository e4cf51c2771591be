use nudge_api::Result;

use crate::{Row, Value, search::Dialect};

#[derive(Clone, Copy)]
pub enum Mode {
    Read,
    Write,
    /// A write that shuts out every other migration.
    Migrate,
}

/// All that differs between the databases.
pub trait Connection: Send {
    fn begin(&mut self, mode: Mode) -> Result<()>;
    fn batch(&mut self, statements: &str) -> Result<()>;
    fn execute(&mut self, statement: &str, parameters: &[Value]) -> Result<u64>;
    fn query(&mut self, statement: &str, parameters: &[Value]) -> Result<Vec<Row>>;
    fn has_table(&mut self, name: &str) -> Result<bool>;
    /// What a SELECT ends with to hold its rows until the transaction ends.
    fn row_lock(&self) -> &'static str;
    fn search(&self) -> &'static Dialect;
    /// Fails if the store is damaged, where that is ours to find out.
    fn check(&mut self) -> Result<()>;
    /// Saves a copy of the store, where that is ours to do.
    fn back_up_before_migrating(&mut self, version: i64) -> Result<()>;
}
