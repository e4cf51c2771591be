//! Finds the separator and the header, and what each column holds.

use std::collections::HashMap;

use csv::{Reader, ReaderBuilder, StringRecord};
use nudge_api::{Error, Result};

use crate::typed;

/// A title, notes and empty rows may come first.
const ROWS_ABOVE_HEADER: usize = 50;
const HEAD_BYTES: usize = 256 << 10;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Column {
    Title,
    Description,
    Board,
    List,
    Due,
    Priority,
    Labels,
    Assignees,
    Completed,
    Icon,
    Id,
    Parent,
}

/// The best name first.
const NAMES: &[(Column, &[&str])] = &[
    (
        Column::Title,
        &[
            "title",
            "cardname",
            "cardtitle",
            "taskname",
            "tasktitle",
            "summary",
            "task",
            "name",
            "card",
            "subject",
            "todo",
            "item",
        ],
    ),
    (Column::Description, &["description", "carddescription", "desc", "notes", "note", "details", "body"]),
    (Column::Board, &["board", "boardname"]),
    (Column::List, &["list", "listname", "column", "section", "sectioncolumn", "bucketname", "stage", "status"]),
    (Column::Due, &["duedate", "due", "deadline", "dueon", "dueby"]),
    (Column::Priority, &["priority"]),
    (Column::Labels, &["labels", "label", "tags", "tag", "category", "categories"]),
    (Column::Assignees, &["assignees", "assignee", "assignedto", "members", "owner"]),
    (Column::Completed, &["completed", "complete", "done", "duecomplete"]),
    (Column::Icon, &["icon", "emoji"]),
    (Column::Id, &["cardid"]),
    (Column::Parent, &["parentcardid"]),
];

pub struct Header {
    pub separator: u8,
    /// How many rows there are up to and with the header.
    pub rows: usize,
    pub names: StringRecord,
    pub places: HashMap<Column, usize>,
}

pub fn reader(text: &str, separator: u8) -> Reader<&[u8]> {
    ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes())
}

/// The row, under any separator, that names the most columns.
pub fn find_header(text: &str) -> Result<Header> {
    let head = &text[..text.floor_char_boundary(HEAD_BYTES)];
    let candidates = [b',', b';', b'\t', b'|'].into_iter().flat_map(|separator| {
        let rows = reader(head, separator).into_records().map_while(Result::ok).take(ROWS_ABOVE_HEADER);
        (1..).zip(rows).map(move |(rows, names)| Header { separator, rows, places: places(&names), names })
    });
    let best = candidates.filter(|header| header.places.contains_key(&Column::Title) || header.places.len() > 1);
    let width = |header: &Header| header.names.iter().filter(|name| !name.trim().is_empty()).count();
    // Below the first, a row counts only if it has far more names: a card may be called "Task" and be in "Done".
    let better = |first: Header, later: Header| {
        let margin = usize::from(later.rows > first.rows && width(&first) > 1);
        if later.places.len() > first.places.len() + margin { later } else { first }
    };
    best.reduce(better).filter(|header| header.places.contains_key(&Column::Title)).ok_or_else(|| {
        Error::invalid(if text.trim().is_empty() {
            "The file is empty."
        } else {
            "No column holds the cards' titles. Put the word Title at the top of that column."
        })
    })
}

fn places(names: &StringRecord) -> HashMap<Column, usize> {
    // Such as "Due date (dd/mm/yyyy)".
    let keys: Vec<_> = names.iter().map(|name| typed::key(name.split(['(', '[']).next().unwrap_or(name))).collect();
    let place = |known: &[&str]| known.iter().find_map(|name| keys.iter().position(|key| key == name));
    NAMES.iter().filter_map(|(column, known)| Some((*column, place(known)?))).collect()
}
