use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use nudge_api::{Error, Result};
use nudge_system::files;
use rusqlite::{
    ErrorCode, ToSql, params_from_iter,
    types::{Assign, ValueRef},
};

use crate::{
    Row, Value, backup,
    connection::{Connection, Mode},
    search::Dialect,
    with,
};

const SEARCH: Dialect = Dialect {
    create:
        "CREATE TABLE search_keys (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE);
             CREATE VIRTUAL TABLE search_index
             USING fts5(words, content = '', contentless_delete = 1, detail = none, tokenize = 'ascii', prefix = '1 2')",
    index: &[
        "INSERT INTO search_keys (id) SELECT ?1 WHERE ?2 IS NOT NULL ON CONFLICT DO NOTHING",
        "INSERT OR REPLACE INTO search_index (rowid, words) VALUES ((SELECT number FROM search_keys WHERE id = ?1), ?2)",
    ],
    forget: &[
        "DELETE FROM search_index WHERE rowid = (SELECT number FROM search_keys WHERE id = ?1)",
        "DELETE FROM search_keys WHERE id = ?1",
    ],
    matching: "SELECT search_index.rowid AS number, k.id FROM search_index CROSS JOIN search_keys k
               WHERE search_index MATCH ?1 AND k.number = search_index.rowid",
    query: |finished, last| {
        finished.iter().map(|word| format!("\"{word}\" ")).collect::<String>() + &format!("\"{last}\"*")
    },
};

struct Sqlite {
    connection: rusqlite::Connection,
    path: PathBuf,
}

/// Makes the file owner-only, which its journal files inherit. The returned lock lets one process at a time
/// open the store, because switching a new file to WAL does not wait for others.
pub fn prepare_file(path: &Path) -> Result<File> {
    let opening = files::open_private(&path.with_extension("lock"))?;
    opening.lock()?;
    // Never open an existing store here: closing it would drop SQLite's locks in this process.
    match files::private_options().create_new(true).open(path) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(files::naming(path)(error).into()),
        _ => Ok(opening),
    }
}

pub fn connect(path: &Path) -> Result<Box<dyn Connection>> {
    let open = || {
        let connection = rusqlite::Connection::open(path)?;
        connection.busy_timeout(Duration::from_secs(60))?;
        connection.set_prepared_statement_cache_capacity(128);
        // FULL and fullfsync are what make a commit outlive a power cut.
        connection.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
             PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 8388608;",
        )?;
        Ok(connection)
    };
    Ok(Box::new(Sqlite { connection: open().map_err(explain(path))?, path: path.to_owned() }))
}

impl Connection for Sqlite {
    fn begin(&mut self, mode: Mode) -> Result<()> {
        self.batch(if let Mode::Read = mode { "BEGIN" } else { "BEGIN IMMEDIATE" })
    }

    fn batch(&mut self, statements: &str) -> Result<()> {
        self.connection.execute_batch(statements).map_err(explain(&self.path))
    }

    fn execute(&mut self, statement: &str, parameters: &[Value]) -> Result<u64> {
        let run = || self.connection.prepare_cached(statement)?.execute(params_from_iter(parameters));
        Ok(run().map_err(explain(&self.path))? as u64)
    }

    fn query(&mut self, statement: &str, parameters: &[Value]) -> Result<Vec<Row>> {
        let run = || {
            let mut statement = self.connection.prepare_cached(statement)?;
            let columns = statement.column_count();
            let read = |row: &rusqlite::Row| {
                let values = (0..columns).map(|column| row.get_ref(column).map(owned));
                Ok(Row(values.collect::<Result<Vec<_>, _>>()?.into_iter()))
            };
            statement.query_map(params_from_iter(parameters), read)?.collect::<Result<_, _>>()
        };
        run().map_err(explain(&self.path))
    }

    fn has_table(&mut self, name: &str) -> Result<bool> {
        Ok(!self.query("SELECT 1 FROM sqlite_schema WHERE name = ?1", with![name])?.is_empty())
    }

    fn row_lock(&self) -> &'static str {
        ""
    }

    fn search(&self) -> &'static Dialect {
        &SEARCH
    }

    fn check(&mut self) -> Result<()> {
        let verdict: String =
            self.connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0)).map_err(explain(&self.path))?;
        if verdict == "ok" { Ok(()) } else { Err(Error::unavailable(damaged(&self.path.display()))) }
    }

    fn back_up_before_migrating(&mut self, version: i64) -> Result<()> {
        let copy = backup::place(&self.path, &format!("before-update.{version}"))?;
        // It replaces the copy of an earlier try, which may be stale.
        backup::copy(&self.connection, &copy)?.persist(&copy).map_err(|failure| failure.error)?;
        Ok(())
    }
}

impl ToSql for Value<'_> {
    fn to_sql(&self, parameter: Assign) -> rusqlite::Result<()> {
        let value = match self {
            Self::Null => ValueRef::Null,
            Self::Integer(integer) => ValueRef::Integer(*integer),
            Self::Real(real) => ValueRef::Real(*real),
            Self::Text(text) => ValueRef::Text(text.as_bytes()),
        };
        value.to_sql(parameter)
    }
}

fn owned(value: ValueRef) -> Value<'static> {
    match value {
        ValueRef::Null => Value::Null,
        ValueRef::Integer(integer) => Value::Integer(integer),
        ValueRef::Real(real) => Value::Real(real),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => String::from_utf8_lossy(bytes).into_owned().into(),
    }
}

pub fn explain(path: &Path) -> impl Fn(rusqlite::Error) -> Error + '_ {
    move |error| {
        let path = path.display();
        Error::unavailable(match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => files::DISK_FULL.into(),
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => damaged(&path),
            Some(ErrorCode::DatabaseBusy) => "Another program is holding Nudge's data. Close it and try again.".into(),
            Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::SystemIoFailure) => {
                format!("Nudge cannot use {path} ({error}). Check that the disk has room and that the folder is yours.")
            }
            _ => return Error::internal(error),
        })
    }
}

fn damaged(path: &std::path::Display) -> String {
    format!(
        "Nudge's data in {path} is damaged and was left as it is. Restore one of the backups beside it: nudge-mcp restore FILE"
    )
}
