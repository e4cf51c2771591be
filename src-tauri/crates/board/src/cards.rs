use nudge_api::{
    Card, CardCreated, CardJob, CardResult, Cards, CreateCard, Created, EntityKind, Error, GetCard, List, ListCards,
    MoveCard, Result, Stage, UpdateCard, limits,
    paging::{bad_cursor, end_page},
};
use nudge_store::{Row, Sql, with};
use nudge_system::secret::new_id;

use crate::{boards, events::Subject, positions, work::Work};

const PREVIEW_CHARACTERS: usize = 140;

const SELECT: &str = "
    SELECT c.id, c.board_id, c.list_id, c.title, c.preview, c.completed, c.position, c.comment_count,
           c.created_at, c.updated_at, c.revision, j.id, j.state, j.agent_name, j.stopping, j.problem
    FROM cards c LEFT JOIN jobs j ON j.id = c.job_id";

pub fn list_cards(work: &mut Work, input: ListCards) -> Result<Cards> {
    work.enter_board(&input.board_id)?;
    let limit = limits::page(input.limit)?;
    let mut lists = boards::lists(work.sql, &input.board_id)?;
    if let Some(list_id) = &input.list_id {
        lists = vec![pick_list(lists, Some(list_id))?];
    }
    let mut after = (f64::MIN, "");
    if let Some(cursor) = &input.cursor {
        let [list_id, position, card_id] = cursor.split(':').collect::<Vec<_>>()[..] else { return Err(bad_cursor()) };
        lists.drain(..lists.iter().position(|list| list.id == list_id).ok_or_else(bad_cursor)?);
        after = (position.parse().map_err(|_| bad_cursor())?, card_id);
    }

    let query =
        format!("{SELECT} WHERE c.list_id = ?1 AND (c.position, c.id) > (?2, ?3) ORDER BY c.position, c.id LIMIT ?4");
    let mut cards = Vec::new();
    for list in lists {
        let wanted = (limit + 1 - cards.len()) as i64;
        if wanted > 0 {
            cards.extend(work.sql.all(&query, with![&list.id, after.0, after.1, wanted], read)?);
        }
        after = (f64::MIN, "");
    }
    let next_cursor = end_page(&mut cards, limit, |card| format!("{}:{}:{}", card.list_id, card.position, card.id));
    Ok(Cards { cards, next_cursor })
}

pub fn get_card(work: &mut Work, GetCard { card_id }: GetCard) -> Result<CardResult> {
    let card = work.enter_card(card_id.as_deref())?;
    Ok(CardResult { card: Card { description: Some(description(work.sql, &card.id)?), ..card } })
}

pub fn create_card(work: &mut Work, input: CreateCard) -> Result<CardCreated> {
    let title = limits::title("title", &input.title)?;
    let description = input.description.unwrap_or_default();
    limits::text("description", &description)?;
    let board_id = match (input.board_id, &input.list_id) {
        (Some(board_id), _) => board_id,
        (None, Some(list_id)) => work.enter_list(list_id)?,
        (None, None) => match <[String; 1]>::try_from(boards::ids_of_caller(work)?) {
            Ok([only]) => only,
            Err(_) => return Err(Error::invalid("Say which board: pass boardId or listId. list_boards shows both.")),
        },
    };
    work.enter_board(&board_id)?;
    let list = pick_list(boards::lists(work.sql, &board_id)?, input.list_id.as_deref())?;

    let id = new_id("card");
    let position = positions::at_bottom(work, &list.id)?;
    let revision = work.record(&board_id, Subject::Card, &id)?;
    let (preview, completed) = (limits::excerpt(&description, PREVIEW_CHARACTERS), list.stage == Some(Stage::Done));
    work.sql.execute(
        "INSERT INTO cards (id, board_id, list_id, position, title, preview, completed, created_at, updated_at, revision, description)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?8, ?9, ?10)",
        with![&id, &board_id, &list.id, position, &title, preview, completed, work.now, revision, description],
    )?;
    Ok(CardCreated { card: load(work.sql, &id)?, created: Created::one(EntityKind::Card, &id, &title, &board_id) })
}

pub fn update_card(work: &mut Work, input: UpdateCard) -> Result<CardResult> {
    let card = work.enter_card(input.card_id.as_deref())?;
    if let Some(title) = input.title {
        work.sql
            .execute("UPDATE cards SET title = ?2 WHERE id = ?1", with![&card.id, limits::title("title", &title)?])?;
    }
    if let Some(description) = input.description {
        limits::text("description", &description)?;
        let values = with![&card.id, limits::excerpt(&description, PREVIEW_CHARACTERS), &description];
        work.sql.execute("UPDATE cards SET preview = ?2, description = ?3 WHERE id = ?1", values)?;
    }
    record_change(work, &card.board_id, &card.id)?;
    Ok(CardResult { card: load(work.sql, &card.id)? })
}

pub fn move_card(work: &mut Work, input: MoveCard) -> Result<CardResult> {
    let card = work.enter_card(Some(&input.card_id))?;
    let list = pick_list(boards::lists(work.sql, &card.board_id)?, Some(&input.list_id))?;
    place(work, &card, &list, input.before_card_id.as_deref())?;
    Ok(CardResult { card: load(work.sql, &card.id)? })
}

pub fn place(work: &mut Work, card: &Card, list: &List, before_card_id: Option<&str>) -> Result<()> {
    let position = match before_card_id {
        Some(next) => positions::above(work, &card.board_id, &list.id, next)?,
        None => positions::at_bottom(work, &list.id)?,
    };
    let completed = if list.id == card.list_id { card.completed } else { list.stage == Some(Stage::Done) };
    work.sql.execute(
        "UPDATE cards SET list_id = ?2, position = ?3, completed = ?4 WHERE id = ?1",
        with![&card.id, &list.id, position, completed],
    )?;
    record_change(work, &card.board_id, &card.id)
}

pub fn record_change(work: &mut Work, board_id: &str, card_id: &str) -> Result<()> {
    let revision = work.record(board_id, Subject::Card, card_id)?;
    work.sql
        .execute("UPDATE cards SET revision = ?2, updated_at = ?3 WHERE id = ?1", with![card_id, revision, work.now])?;
    Ok(())
}

pub fn load(sql: &mut Sql, id: &str) -> Result<Card> {
    sql.first(&format!("{SELECT} WHERE c.id = ?1"), with![id], read)?
        .ok_or_else(|| Error::not_found("That card is gone."))
}

pub fn description(sql: &mut Sql, id: &str) -> Result<String> {
    sql.value("SELECT description FROM cards WHERE id = ?1", with![id])
}

/// The named list among a board's lists, or the first.
fn pick_list(lists: Vec<List>, list_id: Option<&str>) -> Result<List> {
    let choices: Vec<_> = lists.iter().map(|list| format!("{} ({})", list.id, list.title)).collect();
    let list = lists.into_iter().find(|list| list_id.is_none_or(|id| list.id == id));
    list.ok_or_else(|| {
        Error::not_found(format!("listId is not a list of this board. Use one of: {}.", choices.join(", ")))
    })
}

fn read(row: &mut Row) -> Result<Card> {
    Ok(Card {
        id: row.take()?,
        board_id: row.take()?,
        list_id: row.take()?,
        title: row.take()?,
        preview: row.take()?,
        description: None,
        completed: row.take()?,
        position: row.take()?,
        comment_count: row.take()?,
        created_at: row.take()?,
        updated_at: row.take()?,
        revision: row.take()?,
        job: match row.take()? {
            Some(id) => Some(CardJob {
                id,
                state: row.named()?,
                agent_name: row.take()?,
                stopping: row.take()?,
                problem: row.named()?,
            }),
            None => None,
        },
    })
}
