use nudge_api::{Card, CardResult, Error, List, MoveCard, NotificationKind, Result, SetCardCompleted, Stage};
use nudge_store::with;

use super::{changed, count_on_parent, positions, record_change};
use crate::{history, jobs, lists, notifications, schedules, work::Work};

pub fn move_card(work: &mut Work, input: MoveCard) -> Result<CardResult> {
    let card = work.enter_card(Some(&input.card_id))?;
    let list = lists::pick(work.sql, &card.board_id, Some(&input.list_id))?;
    move_to(work, &card, &list, input.before_card_id.as_deref())?;
    Ok(CardResult { card: super::load(work.sql, &card.id)? })
}

pub fn set_card_completed(work: &mut Work, input: SetCardCompleted) -> Result<CardResult> {
    let card = work.enter_card(Some(&input.card_id))?;
    if card.completed != input.completed {
        check_not_own_review(work, &card)?;
        complete(work, &card, input.completed)?;
        jobs::dealt_with(work, &card.id)?;
        let deed = if input.completed { "ticked it off" } else { "reopened it" };
        history::note(work, &card.id, deed)?;
        notifications::tell(work, &card, &card.assignee_ids, NotificationKind::Updated, &format!("{deed}."))?;
    }
    changed(work, &card)
}

/// A move that the caller asked for.
pub fn move_to(work: &mut Work, card: &Card, list: &List, before_card_id: Option<&str>) -> Result<()> {
    if list.stage == Some(Stage::Done) {
        check_not_own_review(work, card)?;
    }
    place(work, card, list, before_card_id)?;
    if list.id == card.list_id {
        return Ok(());
    }
    jobs::dealt_with(work, &card.id)?;
    let deed = format!("moved it to {}", list.title);
    history::note(work, &card.id, &deed)?;
    notifications::tell(work, card, &card.assignee_ids, NotificationKind::Moved, &format!("{deed}."))
}

pub fn place(work: &mut Work, card: &Card, list: &List, before_card_id: Option<&str>) -> Result<()> {
    let position = match before_card_id {
        Some(next) => positions::above(work, &card.board_id, &list.id, next)?,
        None => positions::at_bottom(work, &list.id)?,
    };
    work.sql
        .execute("UPDATE cards SET list_id = ?2, position = ?3 WHERE id = ?1", with![&card.id, &list.id, position])?;
    let was_in_done = lists::pick(work.sql, &card.board_id, Some(&card.list_id))?.stage == Some(Stage::Done);
    let lands_in_done = list.stage == Some(Stage::Done);
    if list.id != card.list_id && (was_in_done || lands_in_done) {
        complete(work, card, lands_in_done)?;
    }
    record_change(work, &card.board_id, &card.id)
}

fn complete(work: &mut Work, card: &Card, completed: bool) -> Result<()> {
    let tick = "UPDATE cards SET completed = ?2 WHERE id = ?1 AND completed <> ?2";
    if work.sql.execute(tick, with![&card.id, completed])? > 0 && card.deleted_at.is_none() {
        count_on_parent(work, card, if completed { 1 } else { -1 }, 0)?;
        if work.sql.find::<i64>("SELECT 1 FROM waits WHERE awaited_id = ?1", with![&card.id])?.is_some() {
            schedules::wake_runners(work, &card.board_id)?;
        }
    }
    Ok(())
}

fn check_not_own_review(work: &Work, card: &Card) -> Result<()> {
    if work.caller.job.as_ref().is_some_and(|scope| scope.card_id.as_ref() == Some(&card.id)) {
        return Err(Error::forbidden("A person decides when this card is done. End your turn, and it goes to Review."));
    }
    Ok(())
}
