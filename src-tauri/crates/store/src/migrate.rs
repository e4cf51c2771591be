use nudge_api::{Error, Result};

use crate::{Sql, Store, connection::Mode, search, with};

/// A store's format: the version is the number of migrations.
pub struct Schema {
    pub migrations: &'static [Migration],
}

pub struct Migration {
    pub statements: &'static [&'static str],
    /// The oldest format version whose programs may still write after this migration. Keep it below the new
    /// version where possible, so that a running older process and a rolled-back update go on working.
    pub oldest_writer: i64,
}

impl Schema {
    fn version(&self) -> i64 {
        self.migrations.len() as i64
    }
}

pub fn bring_up_to_date(store: &Store) -> Result<()> {
    let schema = store.schema;
    match store.read(stored_version)? {
        0 => {}
        version if version >= schema.version() => return store.read(|sql| check_may_write(sql, schema)),
        version => store.with_connection(|connection| connection.back_up_before_migrating(version))?,
    }
    store.transaction(Mode::Migrate, |sql| {
        // Read again: another process may have got here first.
        let version = stored_version(sql)?;
        if version == 0 {
            sql.0.batch(
                "CREATE TABLE store_format (version BIGINT NOT NULL, oldest_writer BIGINT NOT NULL);
                 INSERT INTO store_format VALUES (0, 0)",
            )?;
        }
        for migration in schema.migrations.iter().skip(version as usize) {
            for &statements in migration.statements {
                sql.0.batch(if statements == search::CREATE_INDEX { sql.0.search().create } else { statements })?;
            }
            sql.execute(
                "UPDATE store_format SET version = version + 1, oldest_writer = ?1",
                with![migration.oldest_writer],
            )?;
        }
        Ok(())
    })
}

pub fn check_may_write(sql: &mut Sql, schema: &Schema) -> Result<()> {
    if sql.value::<i64>("SELECT oldest_writer FROM store_format", &[])? > schema.version() {
        return Err(Error::unavailable(
            "This data was saved by a newer version of Nudge and was left as it is. Update Nudge, then start it again.",
        ));
    }
    Ok(())
}

fn stored_version(sql: &mut Sql) -> Result<i64> {
    if sql.0.has_table("store_format")? { sql.value("SELECT version FROM store_format", &[]) } else { Ok(0) }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: Migration = Migration { statements: &["CREATE TABLE notes (text TEXT)"], oldest_writer: 1 };
    const OLD: Schema = Schema { migrations: &[FIRST] };
    const WIDENED: Schema = Schema {
        migrations: &[FIRST, Migration { statements: &["ALTER TABLE notes ADD COLUMN author TEXT"], oldest_writer: 1 }],
    };
    const RESHAPED: Schema = Schema {
        migrations: &[FIRST, Migration { statements: &["ALTER TABLE notes ADD COLUMN author TEXT"], oldest_writer: 2 }],
    };
    const INTERRUPTED: Schema =
        Schema { migrations: &[FIRST, Migration { statements: &["DELETE FROM notes", "NOT SQL"], oldest_writer: 2 }] };

    fn add_note(store: &Store) -> Result<u64> {
        store.write(|sql| sql.execute("INSERT INTO notes (text) VALUES ('kept')", &[]))
    }

    fn count_notes(path: &std::path::Path, schema: &'static Schema) -> i64 {
        Store::open_sqlite(path, schema).unwrap().read(|sql| sql.value("SELECT COUNT(*) FROM notes", &[])).unwrap()
    }

    fn old_store() -> (tempfile::TempDir, std::path::PathBuf, Store) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("notes.db");
        let store = Store::open_sqlite(&path, &OLD).unwrap();
        add_note(&store).unwrap();
        (folder, path, store)
    }

    #[test]
    fn a_backup_precedes_a_migration_and_the_release_before_keeps_writing() {
        let (folder, path, old) = old_store();
        assert_eq!(count_notes(&path, &WIDENED), 1);
        add_note(&old).unwrap();
        assert_eq!(count_notes(&path, &OLD), 2);
        assert_eq!(count_notes(&folder.path().join("backups/notes.before-update.1.db"), &OLD), 1);
    }

    #[test]
    fn a_store_that_only_newer_versions_may_write_is_left_alone() {
        let (_folder, path, old) = old_store();
        Store::open_sqlite(&path, &RESHAPED).unwrap();
        assert!(add_note(&old).unwrap_err().message.contains("Update Nudge"));
        assert!(Store::open_sqlite(&path, &OLD).err().unwrap().message.contains("Update Nudge"));
        assert_eq!(count_notes(&path, &RESHAPED), 1);
    }

    #[test]
    fn a_migration_that_breaks_off_changes_nothing() {
        let (_folder, path, _old) = old_store();
        assert!(Store::open_sqlite(&path, &INTERRUPTED).is_err());
        assert_eq!(count_notes(&path, &OLD), 1);
    }

    #[test]
    fn a_damaged_store_is_named_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("notes.db");
        let litter = "this is not a database ".repeat(100);
        std::fs::write(&path, &litter).unwrap();
        assert!(Store::open_sqlite(&path, &OLD).err().unwrap().message.contains("damaged"));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), litter);
    }
}
