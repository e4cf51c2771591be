//! Finding things by their words. Words are cut and folded here, so both databases find the same.

use std::collections::BTreeSet;

use nudge_api::Result;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::{Sql, with};

/// PostgreSQL holds under 1 MiB of words a row.
const INDEXED_BYTES: usize = 900_000;
const WORD_BYTES: usize = 64;

/// Stands in a migration for the tables that each database needs.
pub const CREATE_INDEX: &str = "CREATE SEARCH INDEX";

/// How one database keeps and finds words.
pub struct Dialect {
    pub create: &'static str,
    /// Each takes the id and the words.
    pub index: &'static [&'static str],
    pub forget: &'static [&'static str],
    /// Gives `number` and `id` for the query in `?1`.
    pub matching: &'static str,
    pub query: fn(finished: &[String], last: &str) -> String,
}

/// Rows of `id` and `number`, which is higher for newer things.
pub struct Matches {
    pub subquery: &'static str,
    /// To be passed as `?1`.
    pub query: String,
}

impl Sql<'_> {
    pub fn index_words(&mut self, id: &str, texts: &[&str]) -> Result<()> {
        let unique: BTreeSet<_> = texts.iter().flat_map(|text| words(text)).collect();
        let mut joined = unique.into_iter().collect::<Vec<_>>().join(" ");
        joined.truncate(joined.floor_char_boundary(INDEXED_BYTES));
        self.0.search().index.iter().try_for_each(|it| self.execute(it, with![id, joined.trim_end()]).map(drop))
    }

    pub fn forget_words(&mut self, id: &str) -> Result<()> {
        self.0.search().forget.iter().try_for_each(|statement| self.execute(statement, with![id]).map(drop))
    }

    /// All words must be there, and the last may be unfinished. Absent if the text has no word.
    pub fn matches(&self, text: &str) -> Option<Matches> {
        let (dialect, mut words) = (self.0.search(), words(text));
        let last = words.pop()?;
        Some(Matches { subquery: dialect.matching, query: (dialect.query)(&words, &last) })
    }
}

/// Lower case, without accents. Chinese and Japanese have no spaces, so each of their characters is a word.
fn words(text: &str) -> Vec<String> {
    let mut spaced = String::with_capacity(text.len());
    for character in text.nfkd().flat_map(char::to_lowercase).filter(|it| !is_combining_mark(*it)) {
        match character {
            _ if !character.is_alphanumeric() => spaced.push(' '),
            '\u{2e80}'..='\u{9fff}' => spaced.extend([' ', character, ' ']),
            'ß' => spaced.push_str("ss"),
            'ı' => spaced.push('i'),
            'ς' => spaced.push('σ'),
            _ => spaced.push(character),
        }
    }
    spaced.split_whitespace().map(|word| word[..word.floor_char_boundary(WORD_BYTES)].to_owned()).collect()
}
