use std::collections::{BTreeSet, HashMap};

use csv::StringRecord;
use jiff::civil::Date;
use nudge_api::{DateOrder, Error, Result, Stage};

use super::{
    columns::{self, Column, Header},
    looks_like_formula,
};
use crate::{
    labels,
    transfer::{
        Reading,
        document::{Board, Card, Document, Label, List},
        some_of,
    },
    typed::{self, Unreadable, read_date},
};

struct Sheet<'a> {
    header: Header,
    name: &'a str,
    today: Date,
    order: Option<DateOrder>,
    boards: Vec<Board>,
    /// The places of boards, and of each board's lists and labels, by their names in lower case.
    known: HashMap<(Column, usize, String), usize>,
}

pub fn read(text: &str, name: &str, order: Option<DateOrder>) -> Result<Reading> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // As copied from a chat with a model.
    let text = if text.trim_start().starts_with("```") { text.trim_end().trim_end_matches('`') } else { &text };
    let header = columns::find_header(text)?;
    let name = if name.trim().is_empty() { "Imported cards" } else { name };
    let mut sheet = Sheet { header, name, today: typed::today(), order, boards: Vec::new(), known: HashMap::new() };
    sheet.order = order.or_else(|| sheet.order_shown(rows(text, &sheet.header)));

    let (mut untitled, mut unused) = (Vec::new(), BTreeSet::new());
    let mut last = None;
    for row in rows(text, &sheet.header) {
        let (line, start) = row.position().map_or((0, 0), |position| (position.line(), position.byte() as usize));
        let on_line = |error| Error::invalid(format!("Line {line}: {error}"));
        let filled = row.iter().enumerate().filter(|(_, cell)| !cell.trim().is_empty()).map(|(place, _)| place);
        if filled.clone().any(|place| place >= sheet.header.names.len()) {
            return Err(on_line(Error::invalid(
                "it has more cells than the header. Put quotes around text that holds the separator.",
            )));
        }
        unused.extend(filled.filter(|place| sheet.header.places.values().all(|used| used != place)));
        if sheet.cell(&row, Column::Title).is_empty() {
            untitled.push(line.to_string());
        } else {
            sheet.add(&row).map_err(on_line)?;
        }
        last = Some((line, start, row));
    }
    // A quote that is never closed takes all the lines after it into one cell.
    if let Some((line, start, row)) = last
        && text[start..].matches('"').count() % 2 == 1
        && row.iter().any(|cell| cell.contains('\n'))
    {
        return Err(Error::invalid(format!("Line {line}: a quotation mark is never closed. Close or remove it.")));
    }
    if sheet.boards.is_empty() {
        return Err(Error::invalid("It has no cards: no row below the header has a title."));
    }

    let mut left_out = Vec::new();
    if !unused.is_empty() {
        let names = unused.iter().map(|place| {
            Some(sheet.header.names[*place].trim()).filter(|it| !it.is_empty()).unwrap_or("one without a name")
        });
        left_out.push(format!("These columns have no place on a card: {}.", some_of(names)));
    }
    if !untitled.is_empty() {
        left_out.push(format!("These lines have no title: {}.", some_of(untitled.iter().map(String::as_str))));
    }
    Ok(Reading { document: Document::of(sheet.boards), left_out })
}

/// Those below the header, without empty ones and repeats of it.
fn rows<'a>(text: &'a str, header: &Header) -> impl Iterator<Item = StringRecord> + use<'a> {
    let names = header.names.clone();
    let below = columns::reader(text, header.separator).into_records().map_while(Result::ok).skip(header.rows);
    below.filter(move |row| row.iter().any(|cell| !cell.trim().is_empty()) && (*row != names || names.len() == 1))
}

impl Sheet<'_> {
    fn raw<'r>(&self, row: &'r StringRecord, column: Column) -> &'r str {
        let cell = self.header.places.get(&column).and_then(|place| row.get(*place)).unwrap_or_default();
        cell.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(cell)
    }

    fn cell<'r>(&self, row: &'r StringRecord, column: Column) -> &'r str {
        self.raw(row, column).trim()
    }

    /// One date such as 23/04/2031 tells how to read all the others.
    fn order_shown(&self, rows: impl Iterator<Item = StringRecord>) -> Option<DateOrder> {
        let shown_by = |row: StringRecord| {
            let cell =
                Some(self.cell(&row, Column::Due)).filter(|cell| !cell.is_empty() && plain_date(cell).is_none())?;
            typed::only(
                [DateOrder::DayFirst, DateOrder::MonthFirst]
                    .into_iter()
                    .filter(|it| read_date(cell, self.today, Some(*it)).is_ok()),
            )
        };
        let mut shown = rows.filter_map(shown_by);
        shown.next().filter(|first| shown.all(|order| order == *first))
    }

    fn add(&mut self, row: &StringRecord) -> Result<()> {
        let named = |column, default| Some(self.cell(row, column)).filter(|name| !name.is_empty()).unwrap_or(default);
        let (board_name, list_name) = (named(Column::Board, self.name), named(Column::List, "Backlog"));
        let optional = |column| Some(self.cell(row, column).to_owned()).filter(|cell| !cell.is_empty());
        let several =
            |column| self.cell(row, column).split([',', ';', '\n']).map(str::trim).filter(|it| !typed::is_none(it));
        let label_names: Vec<_> = several(Column::Labels).collect();
        let completed = yes_or_no(self.cell(row, Column::Completed))?;
        let mut card = Card {
            id: optional(Column::Id),
            parent_id: optional(Column::Parent),
            title: self.cell(row, Column::Title).into(),
            description: if self.raw(row, Column::Description).contains('\n') {
                self.raw(row, Column::Description)
            } else {
                self.cell(row, Column::Description)
            }
            .into(),
            icon: optional(Column::Icon),
            due_date: typed::unless_none(self.cell(row, Column::Due), |cell| self.date(cell))?,
            priority: typed::unless_none(self.cell(row, Column::Priority), typed::priority)?,
            assignees: several(Column::Assignees).map(str::to_owned).collect(),
            ..Card::default()
        };

        let mut place =
            |column, board, name: &str, count| *self.known.entry((column, board, name.to_lowercase())).or_insert(count);
        let number = place(Column::Board, 0, board_name, self.boards.len());
        if number == self.boards.len() {
            self.boards.push(Board { title: board_name.into(), ..Board::default() });
        }
        let board = &mut self.boards[number];
        for name in label_names {
            let index = place(Column::Labels, number, name, board.labels.len());
            if index == board.labels.len() {
                board.labels.push(Label {
                    id: index.to_string(),
                    title: name.into(),
                    color: labels::color_in_turn(index),
                });
            }
            card.label_ids.push(index.to_string());
        }
        card.label_ids.dedup();
        let index = place(Column::List, number, list_name, board.lists.len());
        if index == board.lists.len() {
            board.lists.push(List::called(list_name));
        }
        card.completed = completed.unwrap_or(board.lists[index].stage == Some(Stage::Done));
        board.lists[index].cards.push(card);
        Ok(())
    }

    fn date(&self, cell: &str) -> Result<String> {
        match plain_date(cell).map_or_else(|| read_date(cell, self.today, self.order), Ok) {
            Ok(date) => Ok(date.to_string()),
            Err(Unreadable::Ambiguous(one, other)) => Err(typed::refusal(
                "due date",
                cell,
                &format!("could be {one} or {other}. Say whether dates have the day first or the month first."),
            )),
            Err(why) => Err(typed::refusal("due date", cell, &why.advice())),
        }
    }
}

/// YYYY-MM-DD, or the count of days that a spreadsheet shows for a date without a format.
fn plain_date(cell: &str) -> Option<Date> {
    match cell.parse::<i64>() {
        Ok(days @ 30_000..=80_000) => jiff::civil::date(1899, 12, 30).checked_add(jiff::Span::new().days(days)).ok(),
        _ => cell.parse().ok().filter(|_| cell.len() == 10),
    }
}

fn yes_or_no(cell: &str) -> Result<Option<bool>> {
    match cell.to_lowercase().as_str() {
        "yes" | "y" | "true" | "t" | "1" | "x" | "✓" | "✔" | "✅" | "done" | "complete" | "completed" => {
            Ok(Some(true))
        }
        "no" | "n" | "false" | "f" | "0" | "open" | "incomplete" => Ok(Some(false)),
        _ if typed::is_none(cell) => Ok(None),
        _ => Err(typed::refusal("completed", cell, "is neither yes nor no. Write one of those.")),
    }
}
