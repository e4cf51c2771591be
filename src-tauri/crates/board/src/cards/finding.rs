use nudge_api::{
    Card, CardDetails, Cards, GetCard, ListCards, MyCards, Result, SearchCards, limits,
    paging::{bad_cursor, end_numbered_page, end_page, number_in, pair_in},
};
use nudge_store::{Named, Value, with};

use super::{COLUMNS, TABLES, description, read, select};
use crate::{labels, lists, people, typed, work::Work};

const NO_CARDS: Cards = Cards { cards: Vec::new(), next_cursor: None };

pub fn get_card(work: &mut Work, GetCard { card_id }: GetCard) -> Result<CardDetails> {
    let card = work.enter_card(card_id.as_deref())?;
    let subtasks = "c.parent_id = ?1 AND c.deleted_at IS NULL ORDER BY c.position, c.id";
    Ok(CardDetails {
        subtasks: select(work.sql, subtasks, with![&card.id])?,
        card: Card { description: Some(description(work.sql, &card.id)?), ..card },
    })
}

pub fn list_cards(work: &mut Work, input: ListCards) -> Result<Cards> {
    work.enter_board(&input.board_id)?;
    let limit = limits::page(input.limit)?;
    let mut lists = match &input.list_id {
        Some(list_id) => vec![lists::pick(work.sql, &input.board_id, Some(list_id))?],
        None => lists::of_board(work.sql, &input.board_id)?,
    };
    let mut after = None;
    if let Some(cursor) = &input.cursor {
        let (list_id, rest) = cursor.split_once(':').ok_or_else(bad_cursor)?;
        lists.drain(..lists.iter().position(|list| list.id == list_id).ok_or_else(bad_cursor)?);
        after = pair_in::<f64>(Some(rest))?;
    }
    let Some((filter, values)) = filter(work, &input)? else { return Ok(NO_CARDS) };

    let [list, position, id, count] = [1, 2, 3, 4].map(|number| values.len() + number);
    let query = format!(
        "{filter} AND c.list_id = ?{list} AND (c.position, c.id) > (?{position}, ?{id}) ORDER BY c.position, c.id LIMIT ?{count}"
    );
    let mut cards = Vec::new();
    for list in &lists {
        let (wanted, (position, id)) = ((limit + 1 - cards.len()) as i64, after.take().unwrap_or((f64::MIN, "")));
        if wanted > 0 {
            cards.extend(select(work.sql, &query, &[&values[..], with![&list.id, position, id, wanted]].concat())?);
        }
    }
    let next_cursor = end_page(&mut cards, limit, |card| format!("{}:{}:{}", card.list_id, card.position, card.id));
    Ok(Cards { cards, next_cursor })
}

/// A condition with its parameters; absent if nothing can match.
fn filter(work: &mut Work, input: &ListCards) -> Result<Option<(String, Vec<Value<'static>>)>> {
    let (mut filter, mut values) = ("c.deleted_at IS NULL".to_owned(), Vec::new());
    if input.include_subtasks != Some(true) {
        filter += " AND c.parent_id IS NULL";
    }
    if let Some(query) = input.query.as_ref().filter(|query| !query.trim().is_empty()) {
        let Some(matches) = work.sql.matches(&limits::title("query", query)?) else { return Ok(None) };
        // The concatenation keeps the planner walking the list in order.
        filter += &format!(" AND c.id || '' IN (SELECT id FROM ({}) m)", matches.subquery);
        values.push(matches.query.into());
    }
    let mut require = |condition: &str, value: Value<'static>| {
        values.push(value);
        filter += &format!(" AND {}", condition.replace('?', &format!("?{}", values.len())));
    };
    for id in labels::identify(work.sql, &input.board_id, input.label_id.as_slice())? {
        require("c.label_ids LIKE ?", format!("%{id}%").into());
    }
    for id in people::identify(work, &input.board_id, input.assignee_id.as_slice())? {
        require("c.assignee_ids LIKE ?", format!("%{id}%").into());
    }
    if let Some(priority) = &input.priority {
        let priority = typed::unless_none(priority, typed::priority)?;
        require("COALESCE(c.priority, '') = COALESCE(?, '')", priority.map(Named).into());
    }
    if let Some(day) = &input.due_by {
        require("NOT c.completed AND c.due_date <= ?", typed::date(day)?.into());
    }
    Ok(Some((filter, values)))
}

pub fn my_cards(work: &mut Work, input: MyCards) -> Result<Cards> {
    const UNDATED: &str = "9999-99-99";
    let limit = limits::page(input.limit)?;
    let (day, id) = pair_in::<String>(input.cursor.as_deref())?.unwrap_or_default();
    let open = if input.include_completed == Some(false) { "AND NOT c.completed" } else { "" };
    let query = format!(
        "c.id IN (SELECT card_id FROM assignments WHERE user_id = ?1) AND c.deleted_at IS NULL {open}
         AND c.board_id IN (SELECT board_id FROM members WHERE user_id = ?1)
         AND (COALESCE(c.due_date, '{UNDATED}'), c.id) > (?2, ?3) ORDER BY COALESCE(c.due_date, '{UNDATED}'), c.id LIMIT ?4"
    );
    let mut cards = select(work.sql, &query, with![&work.caller.user_id, day, id, limit as i64 + 1])?;
    let next_cursor =
        end_page(&mut cards, limit, |it| format!("{}:{}", it.due_date.as_deref().unwrap_or(UNDATED), it.id));
    Ok(Cards { cards, next_cursor })
}

pub fn search_cards(work: &mut Work, mut input: SearchCards) -> Result<Cards> {
    input.board_id = input.board_id.or(work.caller.job.as_ref().map(|scope| scope.board_id.clone()));
    if let Some(board_id) = &input.board_id {
        work.enter_board(board_id)?;
    }
    let (limit, before) = (limits::page(input.limit)?, number_in(input.cursor, i64::MAX)?);
    let Some(matches) = work.sql.matches(&limits::title("query", &input.query)?) else { return Ok(NO_CARDS) };
    // A cross join makes SQLite start from the matches, newest first, and stop when the page is full.
    let query = format!(
        "SELECT m.number, {COLUMNS} FROM ({}) m CROSS JOIN {TABLES}
         WHERE c.id = m.id AND m.number < ?2 AND c.deleted_at IS NULL
           AND c.board_id IN (SELECT board_id FROM members WHERE user_id = ?3 AND (board_id = ?4 OR ?4 IS NULL))
         ORDER BY m.number DESC LIMIT ?5",
        matches.subquery
    );
    let parameters = with![matches.query, before, &work.caller.user_id, input.board_id, limit as i64 + 1];
    let (cards, next_cursor) =
        end_numbered_page(work.sql.all(&query, parameters, |row| Ok((row.take()?, read(row)?)))?, limit);
    Ok(Cards { cards, next_cursor })
}
