//! The job queue. `requests` is what people ask, `leases` what runners do, `transitions` what follows from both.

mod leases;
mod requests;
mod tokens;
mod transitions;

use nudge_api::{Error, Job, Result};
use nudge_store::{Row, Sql, with};

pub use leases::*;
pub use requests::*;
pub use tokens::{caller_for_token, check_token_lives};

const SELECT: &str = "
    SELECT j.id, j.board_id, j.card_id, c.title, j.state, j.stopping, j.agent, j.agent_name, j.model, j.effort, j.folder,
           j.attempt, j.answer, j.error, j.problem, j.created_at, j.started_at, j.finished_at, j.revision
    FROM jobs j JOIN cards c ON c.id = j.card_id";

pub fn load(sql: &mut Sql, id: &str) -> Result<Job> {
    sql.first(&format!("{SELECT} WHERE j.id = ?1"), with![id], read)?
        .ok_or_else(|| Error::not_found("That job is gone."))
}

fn read(row: &mut Row) -> Result<Job> {
    Ok(Job {
        id: row.take()?,
        board_id: row.take()?,
        card_id: row.take()?,
        card_title: row.take()?,
        state: row.named()?,
        stopping: row.take()?,
        agent: row.take()?,
        agent_name: row.take()?,
        model: row.take()?,
        effort: row.take()?,
        folder: row.take()?,
        attempt: row.take()?,
        answer: row.take()?,
        error: row.take()?,
        problem: row.named()?,
        created_at: row.take()?,
        started_at: row.take()?,
        finished_at: row.take()?,
        revision: row.take()?,
    })
}
