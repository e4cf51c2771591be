//! CSV, as spreadsheets save it.

mod columns;
mod reading;

use nudge_api::{Error, Result};

pub(super) use reading::read;

use super::document::Board;

/// A spreadsheet runs a cell that starts with one of these as a formula, unless an apostrophe comes first.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

pub fn write(boards: &[Board]) -> Result<String> {
    // The byte order mark is how Excel knows UTF-8.
    let mut sheet = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{feff}"));
    let header = [
        "Board",
        "List",
        "Title",
        "Description",
        "Due date",
        "Priority",
        "Labels",
        "Assignees",
        "Completed",
        "Icon",
        "Card id",
        "Parent card id",
    ];
    sheet.write_record(header).map_err(Error::internal)?;
    for (board, list) in boards.iter().flat_map(|board| board.lists.iter().map(move |list| (board, list))) {
        for card in &list.cards {
            let labels = card.label_ids.iter().filter_map(|id| board.labels.iter().find(|label| label.id == *id));
            let row: [&str; 12] = [
                &board.title,
                &list.title,
                &card.title,
                &card.description,
                card.due_date.as_deref().unwrap_or_default(),
                &card.priority.map(|priority| format!("{priority:?}")).unwrap_or_default(),
                &labels.map(|label| label.title.as_str()).collect::<Vec<_>>().join(", "),
                &card.assignees.join(", "),
                if card.completed { "Yes" } else { "No" },
                card.icon.as_deref().unwrap_or_default(),
                card.id.as_deref().unwrap_or_default(),
                card.parent_id.as_deref().unwrap_or_default(),
            ];
            let as_text = |cell| if looks_like_formula(cell) { format!("'{cell}") } else { cell.to_owned() };
            sheet.write_record(row.map(as_text)).map_err(Error::internal)?;
        }
    }
    String::from_utf8(sheet.into_inner().map_err(Error::internal)?).map_err(Error::internal)
}

/// Apostrophes that are there already count too, so that taking one off again is always right.
fn looks_like_formula(cell: &str) -> bool {
    cell.trim_start_matches(['\'', ' ']).starts_with(FORMULA_STARTS)
}
