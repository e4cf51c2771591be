//! Copies of a SQLite store. Both ways go through SQLite, so other processes can keep the store open.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    time::Duration,
};

use nudge_api::{Error, Result};
use nudge_system::files;
use rusqlite::{
    Connection, OpenFlags,
    backup::{Backup, StepResult},
    config::DbConfig,
};
use tempfile::{NamedTempFile, TempDir};

use crate::{Schema, Sql, Store, sqlite::explain};

/// A backup that was found whole, in a scratch copy of this version's format.
pub struct Checked {
    store: Store,
    path: PathBuf,
    _scratch: TempDir,
}

pub fn folder(store: &Path) -> PathBuf {
    store.with_file_name("backups")
}

/// Such as `backups/board.LABEL.db`.
pub fn place(store: &Path, label: &str) -> Result<PathBuf> {
    files::create_private_folder(&folder(store))?;
    Ok(folder(store).join(store.file_name().unwrap_or_default()).with_extension(format!("{label}.db")))
}

/// The file appears whole or not at all, and never in place of another.
pub fn save(store: &Path, to: &Path) -> Result<()> {
    let taken = || Error::invalid(format!("{} exists already. Choose a new name for the backup.", to.display()));
    if to.exists() {
        return Err(taken());
    }
    copy(&open(store)?, to)?.persist_noclobber(to).map_err(|failure| files::naming(to)(failure.error))?;
    Ok(())
}

pub(crate) fn copy(connection: &Connection, beside: &Path) -> Result<NamedTempFile> {
    let file = NamedTempFile::new_in(beside.parent().unwrap_or(Path::new("."))).map_err(files::naming(beside))?;
    let source = Path::new(connection.path().unwrap_or_default());
    connection.execute("VACUUM INTO ?1", [file.path().to_string_lossy()]).map_err(explain(source))?;
    file.as_file().sync_all().map_err(files::naming(beside))?;
    Ok(file)
}

/// `table` tells this kind of store from Nudge's others.
pub fn check(backup: &Path, store: &Path, schema: &'static Schema, table: &str) -> Result<Checked> {
    let foreign = || Error::invalid(format!("{} is not a Nudge backup. Choose another file.", backup.display()));
    let mut source = File::open(backup).map_err(|error| Error::invalid(files::naming(backup)(error)))?;
    let mut header = [0; 16];
    if source.read_exact(&mut header).is_err() || &header != b"SQLite format 3\0" {
        return Err(foreign());
    }
    let scratch = tempfile::tempdir_in(store.parent().unwrap_or(Path::new("."))).map_err(files::naming(store))?;
    let path = scratch.path().join("backup.db");
    io::copy(&mut header.chain(source), &mut files::open_private(&path)?).map_err(files::naming(&path))?;

    let inspect = || {
        let copy = Connection::open(&path)?;
        let is_whole = copy.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))? == "ok";
        let count = "SELECT COUNT(*) = 2 FROM sqlite_schema WHERE name IN ('store_format', ?1)";
        rusqlite::Result::<_>::Ok((is_whole, copy.query_row(count, [table], |row| row.get(0))?))
    };
    match inspect() {
        Ok((true, true)) => Ok(Checked { store: Store::open_sqlite(&path, schema)?, path, _scratch: scratch }),
        Ok((true, false)) => Err(foreign()),
        _ => Err(Error::invalid(format!("The backup {} is damaged. Choose another.", backup.display()))),
    }
}

impl Checked {
    pub fn change(&self, work: impl FnOnce(&mut Sql) -> Result<()>) -> Result<()> {
        self.store.write(work)
    }

    /// What is replaced is saved as `replaced`; if it is damaged, byte for byte.
    pub fn restore_over(self, store: &Path, replaced: &Path) -> Result<()> {
        let schema = self.store.schema;
        let is_sound = |store: Store| store.read(|sql| sql.0.check());
        let mut live = match Store::open_sqlite(store, schema).and_then(is_sound) {
            Ok(()) => save(store, replaced).and_then(|()| open(store))?,
            Err(error) if error.message.contains("is damaged") => set_aside_damaged(store, replaced)?,
            Err(error) => return Err(error),
        };
        let source = open(&self.path)?;
        match Backup::new(&source, &mut live).and_then(|backup| backup.step(-1)).map_err(explain(store))? {
            StepResult::Done => Ok(()),
            _ => Err(Error::unavailable("Another program is holding Nudge's data. Close it and try again.")),
        }
    }
}

fn set_aside_damaged(store: &Path, replaced: &Path) -> Result<Connection> {
    fs::copy(store, replaced.with_extension("damaged")).map_err(files::naming(store))?;
    let live = open(store)?;
    let reset = |on| live.set_db_config(DbConfig::SQLITE_DBCONFIG_RESET_DATABASE, on).map(drop);
    reset(true).and_then(|()| live.execute_batch("VACUUM")).and_then(|()| reset(false)).map_err(explain(store))?;
    Ok(live)
}

fn open(path: &Path) -> Result<Connection> {
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE).map_err(explain(path))?;
    connection.busy_timeout(Duration::from_secs(60)).map_err(explain(path))?;
    Ok(connection)
}
