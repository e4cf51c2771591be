//! The token of a job's agent: minted for one attempt, dead as soon as that is stopped or over.

use nudge_api::{BoardDefaults, Caller, CallerKind, Error, JobKind, JobScope, Result};
use nudge_store::{Sql, with};
use nudge_system::secret;

const PREFIX: &str = "njob_";

pub fn mint(sql: &mut Sql, job_id: &str) -> Result<String> {
    let token = secret::new_token(PREFIX);
    sql.execute("UPDATE jobs SET token_fingerprint = ?2 WHERE id = ?1", with![job_id, secret::fingerprint(&token)])?;
    Ok(token)
}

pub fn caller_for_token(sql: &mut Sql, token: &str) -> Result<Option<Caller>> {
    let query = "SELECT kind, requester_id, agent_name, j.id, attempt, board_id, card_id, defaults
                 FROM jobs j JOIN boards b ON b.id = j.board_id WHERE token_fingerprint = ?1";
    sql.first(query, with![secret::fingerprint(token)], |row| {
        let kind = match row.named()? {
            JobKind::Work => CallerKind::Job,
            JobKind::Intake => CallerKind::Intake,
            JobKind::Question => CallerKind::Question,
        };
        let (person, agent) = (Caller::new(kind, row.take::<String>()?), row.take()?);
        let (job_id, attempt, board_id, card_id) = (row.take()?, row.take()?, row.take()?, row.take()?);
        let scope =
            JobScope { job_id, attempt, board_id, card_id, repository: row.json::<BoardDefaults>()?.repository };
        Ok(Caller { agent, job: Some(scope), ..person })
    })
}

/// The attempt may have ended between the check of the token and the operation's own transaction.
pub fn check_token_lives(sql: &mut Sql, scope: &JobScope) -> Result<()> {
    let query = "SELECT 1 FROM jobs WHERE id = ?1 AND attempt = ?2 AND token_fingerprint IS NOT NULL";
    let alive = sql.find::<i64>(query, with![&scope.job_id, scope.attempt])?;
    alive.map(drop).ok_or_else(|| Error::unauthenticated("This job has ended. Stop working on it."))
}
