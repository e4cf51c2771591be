use nudge_api::{
    Card, CardResult, Cards, DeleteCard, Error, ListTrash, RestoreCard, Result, Time, limits,
    paging::{end_page, pair_in},
};
use nudge_store::{Sql, Store, with};

use super::{count_on_parent, load, record_change, select};
use crate::{history, jobs, schedules, work::Work};

const KEPT_MILLISECONDS: i64 = 30 * 24 * 60 * 60 * 1_000;

pub fn delete_card(work: &mut Work, DeleteCard { card_id }: DeleteCard) -> Result<CardResult> {
    let card = work.enter_card_anywhere(Some(&card_id))?;
    if card.deleted_at.is_some() {
        return Ok(CardResult { card });
    }
    count_on_parent(work, &card, -i64::from(card.completed), -1)?;
    history::note(work, &card.id, "deleted it")?;
    let mut family = vec![card];
    while let Some(card) = family.pop() {
        jobs::stop_all_of(work, &card)?;
        let delete = "UPDATE cards SET deleted_at = ?2, deleted_with = ?3 WHERE id = ?1";
        work.sql.execute(delete, with![&card.id, work.now, &card_id])?;
        record_change(work, &card.board_id, &card.id)?;
        family.extend(select(work.sql, "c.parent_id = ?1 AND c.deleted_at IS NULL", with![&card.id])?);
    }
    Ok(CardResult { card: load(work.sql, &card_id)? })
}

pub fn restore_card(work: &mut Work, RestoreCard { card_id }: RestoreCard) -> Result<CardResult> {
    let card = work.enter_card_anywhere(Some(&card_id))?;
    if card.deleted_at.is_none() {
        return Ok(CardResult { card });
    }
    let parent = card.parent_card_id.as_deref().map(|id| load(work.sql, id)).transpose()?;
    if let Some(Card { id, title, deleted_at: Some(_), .. }) = parent {
        return Err(Error::conflict(format!(
            "This is a subtask of \"{title}\" ({id}), which is in the trash. Restore that first."
        )));
    }
    let restore = "UPDATE cards SET deleted_at = NULL, deleted_with = NULL
                   WHERE board_id = ?1 AND deleted_at = ?2 AND deleted_with = ?3 RETURNING id";
    for id in work.sql.column::<String>(restore, with![&card.board_id, card.deleted_at, &card_id])? {
        record_change(work, &card.board_id, &id)?;
    }
    count_on_parent(work, &card, i64::from(card.completed), 1)?;
    history::note(work, &card_id, "restored it")?;
    schedules::hold_after_agent(work, &card)?;
    schedules::wake_runners(work, &card.board_id)?;
    Ok(CardResult { card: load(work.sql, &card_id)? })
}

pub fn list_trash(work: &mut Work, input: ListTrash) -> Result<Cards> {
    work.enter_board(&input.board_id)?;
    let limit = limits::page(input.limit)?;
    let (time, id) = pair_in(input.cursor.as_deref())?.unwrap_or((i64::MAX, ""));
    let query =
        "c.board_id = ?1 AND c.deleted_at IS NOT NULL AND c.deleted_with = c.id AND (c.deleted_at, c.id) < (?2, ?3)
                 ORDER BY c.deleted_at DESC, c.id DESC LIMIT ?4";
    let mut cards = select(work.sql, query, with![&input.board_id, time, id, limit as i64 + 1])?;
    let next_cursor =
        end_page(&mut cards, limit, |it| format!("{}:{}", it.deleted_at.map_or(0, Time::milliseconds), it.id));
    Ok(Cards { cards, next_cursor })
}

pub fn empty_old_trash(store: &Store) -> Result<()> {
    let oldest = Time::now().milliseconds() - KEPT_MILLISECONDS;
    let expired = |sql: &mut Sql| sql.column::<String>("SELECT id FROM cards WHERE deleted_at < ?1", with![oldest]);
    if store.read(expired)?.is_empty() {
        return Ok(());
    }
    store.write(|sql| expired(sql)?.iter().try_for_each(|id| erase(sql, id)))
}

pub fn erase(sql: &mut Sql, card_id: &str) -> Result<()> {
    for job_id in sql.column::<String>("SELECT id FROM jobs WHERE card_id = ?1", with![card_id])? {
        jobs::erase(sql, &job_id)?;
    }
    for statement in [
        "DELETE FROM events WHERE subject = 'notification' AND subject_id IN (SELECT id FROM notifications WHERE card_id = ?1)",
        "DELETE FROM events WHERE subject IN ('card', 'comments') AND subject_id = ?1",
        "DELETE FROM notifications WHERE card_id = ?1",
        "DELETE FROM comments WHERE card_id = ?1",
        "DELETE FROM activity WHERE card_id = ?1",
        "DELETE FROM waits WHERE card_id = ?1",
        "DELETE FROM assignments WHERE card_id = ?1",
        "DELETE FROM cards WHERE id = ?1",
    ] {
        sql.execute(statement, with![card_id])?;
    }
    sql.forget_words(card_id)
}
