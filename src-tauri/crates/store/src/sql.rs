use nudge_api::{Error, Result};

use crate::{FromValue, Row, Value, connection::Connection};

/// An open transaction.
pub struct Sql<'a>(pub(crate) &'a mut (dyn Connection + 'static));

/// The parameters of a statement, in order.
#[macro_export]
macro_rules! with {
    ($($parameter:expr),* $(,)?) => { &[$($crate::Value::from($parameter)),*] };
}

impl Sql<'_> {
    /// Returns how many rows changed.
    pub fn execute(&mut self, statement: &str, parameters: &[Value]) -> Result<u64> {
        self.0.execute(statement, parameters)
    }

    pub fn all<T>(
        &mut self,
        query: &str,
        parameters: &[Value],
        read: impl Fn(&mut Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.0.query(query, parameters)?.iter_mut().map(read).collect()
    }

    pub fn first<T>(
        &mut self,
        query: &str,
        parameters: &[Value],
        read: impl Fn(&mut Row) -> Result<T>,
    ) -> Result<Option<T>> {
        self.0.query(query, parameters)?.first_mut().map(read).transpose()
    }

    /// The first column of every row.
    pub fn column<T: FromValue>(&mut self, query: &str, parameters: &[Value]) -> Result<Vec<T>> {
        self.all(query, parameters, Row::take)
    }

    /// The first column of the first row, if there is one.
    pub fn find<T: FromValue>(&mut self, query: &str, parameters: &[Value]) -> Result<Option<T>> {
        self.first(query, parameters, Row::take)
    }

    /// The first column of a row that must exist.
    pub fn value<T: FromValue>(&mut self, query: &str, parameters: &[Value]) -> Result<T> {
        self.find(query, parameters)?.ok_or_else(|| Error::internal(format!("No row for: {query}")))
    }

    /// Makes other writers of this row wait until the transaction ends.
    pub fn lock(&mut self, table: &'static str, id: &str) -> Result<()> {
        match self.0.row_lock() {
            "" => Ok(()),
            clause => self.0.query(&format!("SELECT id FROM {table} WHERE id = ?1 {clause}"), with![id]).map(drop),
        }
    }
}
