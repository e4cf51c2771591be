use std::collections::HashMap;

use nudge_api::{Error, Result};
use postgres::{
    Client, NoTls, Statement,
    types::{IsNull, ToSql, Type, private::BytesMut, to_sql_checked},
};

use crate::{
    Row, Value,
    connection::{Connection, Mode},
    search::Dialect,
    with,
};

const SEARCH: Dialect = Dialect {
    create: "CREATE TABLE search_keys (number BIGSERIAL PRIMARY KEY, id TEXT NOT NULL UNIQUE, words TSVECTOR NOT NULL);
             CREATE INDEX search_index ON search_keys USING GIN (words)",
    index: &["INSERT INTO search_keys (id, words) VALUES (?1, array_to_tsvector(string_to_array(?2, ' ')))
              ON CONFLICT (id) DO UPDATE SET words = excluded.words"],
    forget: &["DELETE FROM search_keys WHERE id = ?1"],
    matching: "SELECT number, id FROM search_keys WHERE words @@ ?1::TEXT::TSQUERY",
    query: |finished, last| {
        finished.iter().map(|word| format!("'{word}' & ")).collect::<String>() + &format!("'{last}':*")
    },
};

struct Postgres {
    client: Client,
    statements: HashMap<String, Statement>,
}

pub fn connect(url: &str) -> Result<Box<dyn Connection>> {
    Ok(Box::new(Postgres { client: Client::connect(url, NoTls).map_err(explain)?, statements: HashMap::new() }))
}

impl Postgres {
    fn prepare(&mut self, text: &str) -> Result<Statement> {
        if let Some(statement) = self.statements.get(text) {
            return Ok(statement.clone());
        }
        let statement = self.client.prepare(&text.replace('?', "$")).map_err(explain)?;
        self.statements.insert(text.to_owned(), statement.clone());
        Ok(statement)
    }
}

impl Connection for Postgres {
    fn begin(&mut self, mode: Mode) -> Result<()> {
        self.batch(match mode {
            Mode::Read => "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
            Mode::Write => "BEGIN",
            Mode::Migrate => "BEGIN; SELECT pg_advisory_xact_lock(hashtext('nudge migration'))",
        })
    }

    fn batch(&mut self, statements: &str) -> Result<()> {
        self.client.batch_execute(statements).map_err(explain)
    }

    fn execute(&mut self, statement: &str, parameters: &[Value]) -> Result<u64> {
        let statement = self.prepare(statement)?;
        self.client.execute(&statement, &erased(parameters)).map_err(explain)
    }

    fn query(&mut self, statement: &str, parameters: &[Value]) -> Result<Vec<Row>> {
        let statement = self.prepare(statement)?;
        let rows = self.client.query(&statement, &erased(parameters)).map_err(explain)?;
        rows.iter().map(owned).collect::<Result<_, _>>().map_err(explain)
    }

    fn has_table(&mut self, name: &str) -> Result<bool> {
        let query = "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename::TEXT = ?1";
        Ok(!self.query(query, with![name])?.is_empty())
    }

    fn row_lock(&self) -> &'static str {
        // Unlike FOR UPDATE, this does not hold up foreign keys that point at the row.
        "FOR NO KEY UPDATE"
    }

    fn search(&self) -> &'static Dialect {
        &SEARCH
    }

    fn check(&mut self) -> Result<()> {
        Ok(())
    }

    fn back_up_before_migrating(&mut self, _version: i64) -> Result<()> {
        // A database server is backed up by whoever runs it.
        Ok(())
    }
}

impl ToSql for Value<'_> {
    fn to_sql(&self, kind: &Type, out: &mut BytesMut) -> Result<IsNull, Box<dyn std::error::Error + Sync + Send>> {
        match self {
            Self::Null => Ok(IsNull::Yes),
            Self::Integer(integer) if *kind == Type::BOOL => (*integer != 0).to_sql(kind, out),
            Self::Integer(integer) if *kind == Type::INT4 => i32::try_from(*integer)?.to_sql(kind, out),
            Self::Integer(integer) => integer.to_sql_checked(kind, out),
            Self::Real(real) => real.to_sql_checked(kind, out),
            // PostgreSQL cannot hold NUL. Typed text is refused before this; an agent's output is not.
            Self::Text(text) => text.replace('\0', "\u{fffd}").to_sql_checked(kind, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

fn erased<'a>(parameters: &'a [Value]) -> Vec<&'a (dyn ToSql + Sync)> {
    parameters.iter().map(|parameter| parameter as _).collect()
}

fn owned(row: &postgres::Row) -> Result<Row, postgres::Error> {
    let values = row.columns().iter().enumerate().map(|(index, column)| {
        Ok(match *column.type_() {
            Type::BOOL => row.try_get::<_, Option<bool>>(index)?.into(),
            Type::INT4 => row.try_get::<_, Option<i32>>(index)?.map(i64::from).into(),
            Type::INT8 => row.try_get::<_, Option<i64>>(index)?.into(),
            Type::FLOAT8 => row.try_get::<_, Option<f64>>(index)?.into(),
            _ => row.try_get::<_, Option<String>>(index)?.into(),
        })
    });
    Ok(Row(values.collect::<Result<Vec<_>, _>>()?.into_iter()))
}

fn explain(error: postgres::Error) -> Error {
    match error.as_db_error() {
        Some(refusal) => Error::internal(refusal.message()),
        None => Error::unavailable(format!("The database did not answer ({error:?}). Try again in a moment.")),
    }
}
