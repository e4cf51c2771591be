//! Transactions and migrations, the same on SQLite and PostgreSQL. The tables belong to the crates above.
//!
//! Queries number their parameters `?1`, `?2`, and use BIGINT, DOUBLE PRECISION, BOOLEAN and TEXT.

pub mod backup;
mod connection;
mod migrate;
#[cfg(feature = "postgres")]
mod postgres;
pub mod search;
mod sql;
mod sqlite;
pub mod transcripts;
mod value;

use std::{path::Path, sync::Arc};

use nudge_api::{Error, Result};
use parking_lot::Mutex;

use connection::{Connection, Mode};
pub use migrate::{Migration, Schema};
pub use sql::Sql;
pub use value::{FromValue, Named, Row, Value};

/// Each idle SQLite connection keeps a page cache, so few are kept.
const IDLE_CONNECTIONS: usize = 3;

type Connect = dyn Fn() -> Result<Box<dyn Connection>> + Send + Sync;

pub struct Store {
    schema: &'static Schema,
    connect: Box<Connect>,
    idle: Mutex<Vec<Box<dyn Connection>>>,
    /// SQLite has one writer. Queueing for it here is fair, where its own busy handler sleeps and retries.
    write_turn: Option<Mutex<()>>,
}

impl Store {
    pub fn open_sqlite(path: &Path, schema: &'static Schema) -> Result<Self> {
        let file = path.to_owned();
        let _opening = sqlite::prepare_file(path)?;
        Self::open(schema, Box::new(move || sqlite::connect(&file)), Some(Mutex::new(())))
    }

    #[cfg(feature = "postgres")]
    pub fn open_postgres(url: &str, schema: &'static Schema) -> Result<Self> {
        let url = url.to_owned();
        Self::open(schema, Box::new(move || postgres::connect(&url)), None)
    }

    fn open(schema: &'static Schema, connect: Box<Connect>, write_turn: Option<Mutex<()>>) -> Result<Self> {
        let store = Self { schema, connect, idle: Mutex::default(), write_turn };
        migrate::bring_up_to_date(&store)?;
        Ok(store)
    }

    /// Runs queries against one consistent view of the store.
    pub fn read<T>(&self, work: impl FnOnce(&mut Sql) -> Result<T>) -> Result<T> {
        self.transaction(Mode::Read, work)
    }

    /// All or nothing. Once this returns, the change survives a power cut.
    pub fn write<T>(&self, work: impl FnOnce(&mut Sql) -> Result<T>) -> Result<T> {
        let _turn = self.write_turn.as_ref().map(Mutex::lock);
        self.transaction(Mode::Write, |sql| {
            // A newer Nudge may have migrated the store since this process opened it.
            migrate::check_may_write(sql, self.schema)?;
            work(sql)
        })
    }

    /// Fails if the store is damaged or cannot be written to.
    pub fn check(&self) -> Result<()> {
        self.read(|sql| sql.0.check())?;
        self.write(|sql| sql.execute("UPDATE store_format SET version = version", &[]).map(drop))
    }

    fn transaction<T>(&self, mode: Mode, work: impl FnOnce(&mut Sql) -> Result<T>) -> Result<T> {
        self.with_connection(|connection| {
            connection.begin(mode)?;
            let result = work(&mut Sql(connection))?;
            connection.batch("COMMIT")?;
            Ok(result)
        })
    }

    fn with_connection<T>(&self, work: impl FnOnce(&mut (dyn Connection + 'static)) -> Result<T>) -> Result<T> {
        let idle = self.idle.lock().pop();
        let mut connection = idle.map_or_else(&self.connect, Ok)?;
        let result = work(&mut *connection);
        // A connection that cannot roll back is dropped, which also ends its transaction.
        if result.is_ok() || connection.batch("ROLLBACK").is_ok() {
            let mut idle = self.idle.lock();
            if idle.len() < IDLE_CONNECTIONS {
                idle.push(connection);
            }
        }
        result
    }
}

/// Runs store work off the async threads. A panic costs that one call.
pub async fn blocking<S: Send + Sync + 'static, T: Send + 'static>(
    owner: &Arc<S>,
    work: impl FnOnce(&S) -> Result<T> + Send + 'static,
) -> Result<T> {
    let owner = owner.clone();
    tokio::task::spawn_blocking(move || work(&owner)).await.map_err(Error::internal)?
}
