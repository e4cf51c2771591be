//! Cards. `finding` reads them, `editing` makes and changes them, `moving` places them and `trash` removes them.

mod editing;
mod finding;
mod moving;
mod positions;
mod trash;

use nudge_api::{Card, CardJob, CardResult, Error, Result, Tally};
use nudge_store::{Row, Sql, with};

pub use editing::*;
pub use finding::*;
pub use moving::*;
pub use trash::*;

use crate::{events::Subject, work::Work};

const COLUMNS: &str = "
    c.id, c.board_id, c.list_id, c.parent_id, c.title, c.preview, c.completed, c.icon, c.due_date, c.priority,
    c.label_ids, c.assignee_ids, c.checklist_done, c.checklist_total, c.subtasks_done, c.subtasks_total, c.position,
    c.comment_count, c.proposed_by, c.auto_start, c.created_at, c.updated_at, c.deleted_at, c.revision, c.description_revision,
    j.id, j.state, j.agent_name, j.stopping, j.problem, j.quiet_since, j.resumes_at";
const TABLES: &str = "cards c LEFT JOIN jobs j ON j.id = c.job_id";

pub fn record_change(work: &mut Work, board_id: &str, card_id: &str) -> Result<()> {
    let revision = work.record(board_id, Subject::Card, card_id)?;
    work.sql
        .execute("UPDATE cards SET revision = ?2, updated_at = ?3 WHERE id = ?1", with![card_id, revision, work.now])?;
    Ok(())
}

/// Records the change, and gives the card as it is now.
pub fn changed(work: &mut Work, card: &Card) -> Result<CardResult> {
    record_change(work, &card.board_id, &card.id)?;
    Ok(CardResult { card: load(work.sql, &card.id)? })
}

/// Adds to the counts on a subtask's parent. Subtasks in the trash are not counted.
fn count_on_parent(work: &mut Work, card: &Card, done: i64, total: i64) -> Result<()> {
    let Some(parent_id) = &card.parent_card_id else { return Ok(()) };
    let count =
        "UPDATE cards SET subtasks_done = subtasks_done + ?2, subtasks_total = subtasks_total + ?3 WHERE id = ?1";
    work.sql.execute(count, with![parent_id, done, total])?;
    record_change(work, &card.board_id, parent_id)
}

pub fn load(sql: &mut Sql, id: &str) -> Result<Card> {
    select(sql, "c.id = ?1", with![id])?.pop().ok_or_else(|| Error::not_found("That card is gone."))
}

pub fn select(sql: &mut Sql, condition: &str, parameters: &[nudge_store::Value]) -> Result<Vec<Card>> {
    sql.all(&format!("SELECT {COLUMNS} FROM {TABLES} WHERE {condition}"), parameters, read)
}

pub fn description(sql: &mut Sql, id: &str) -> Result<String> {
    sql.value("SELECT description FROM cards WHERE id = ?1", with![id])
}

fn read(row: &mut Row) -> Result<Card> {
    let ids = |joined: String| joined.split_whitespace().map(str::to_owned).collect();
    Ok(Card {
        id: row.take()?,
        board_id: row.take()?,
        list_id: row.take()?,
        parent_card_id: row.take()?,
        title: row.take()?,
        preview: row.take()?,
        description: None,
        completed: row.take()?,
        icon: row.take()?,
        due_date: row.take()?,
        priority: row.named()?,
        label_ids: ids(row.take()?),
        assignee_ids: ids(row.take()?),
        checklist: Tally { done: row.take()?, total: row.take()? },
        subtasks: Tally { done: row.take()?, total: row.take()? },
        position: row.take()?,
        comment_count: row.take()?,
        proposed_by: row.take()?,
        auto_start: row.json()?,
        created_at: row.take()?,
        updated_at: row.take()?,
        deleted_at: row.take()?,
        revision: row.take()?,
        description_revision: row.take()?,
        job: match row.take()? {
            Some(id) => Some(CardJob {
                id,
                state: row.named()?,
                agent_name: row.take()?,
                stopping: row.take()?,
                problem: row.named()?,
                quiet_since: row.take()?,
                resumes_at: row.take()?,
            }),
            None => None,
        },
    })
}
