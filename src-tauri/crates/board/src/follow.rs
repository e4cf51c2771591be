//! Following the event log from a cursor.

use std::{sync::Arc, time::Duration};

use nudge_api::{Caller, CallerKind, Change, Changes, FollowBoards, Result};
use nudge_store::{Sql, blocking, with};
use tokio::time::{Instant, timeout_at};

use crate::{BoardService, boards, cards, events::Subject, jobs, machines, notifications};

/// Under the idle limit of most proxies. The next call also catches up on a ring that went unheard.
const LONGEST_WAIT: Duration = Duration::from_secs(50);
const EVENTS_PER_BOARD: i64 = 500;

pub async fn wait_for_changes(board: &Arc<BoardService>, follow: FollowBoards, caller: Caller) -> Result<Changes> {
    let deadline = Instant::now() + if follow.wait == Some(false) { Duration::ZERO } else { LONGEST_WAIT };
    let mut rings = board.doorbell.listen();
    let mut cursor = follow.cursor;
    loop {
        let caller = caller.clone();
        let (found, behind) = blocking(board, move |board| board.store.read(|sql| read(sql, &caller, cursor))).await?;
        if found.reset || !found.changes.is_empty() || (!behind && timeout_at(deadline, rings.changed()).await.is_err())
        {
            return Ok(found);
        }
        cursor = Some(found.cursor);
    }
}

/// Also says whether more events are waiting. A cursor is `epoch,board:revision,board:revision…`.
fn read(sql: &mut Sql, caller: &Caller, cursor: Option<String>) -> Result<(Changes, bool)> {
    let epoch: String = sql.value("SELECT epoch FROM installation", &[])?;
    let cursor = cursor.unwrap_or_default();
    let mut parts = cursor.split(',');
    let is_foreign = parts.next() != Some(&epoch);
    let seen: Vec<_> = parts.filter_map(|part| part.split_once(':')).collect();

    let boards: Vec<(String, i64)> = sql.all(
        "SELECT id, revision FROM boards JOIN members ON board_id = id WHERE user_id = ?1",
        with![&caller.user_id],
        |row| Ok((row.take()?, row.take()?)),
    )?;
    let reset = is_foreign || seen.iter().any(|(gone, _)| boards.iter().all(|(id, _)| id != gone));
    let mut found = Changes { cursor: epoch, reset, changes: Vec::new() };
    let mut behind = false;
    for (board_id, latest) in boards {
        let seen = seen.iter().find(|(id, _)| *id == board_id).and_then(|(_, revision)| revision.parse().ok());
        let mut reached = if reset { latest } else { seen.unwrap_or(0) };
        if reached < latest {
            let events: Vec<(Subject, String, i64)> = sql.all(
                "SELECT subject, subject_id, revision FROM events WHERE board_id = ?1 AND revision > ?2
                 ORDER BY revision LIMIT ?3",
                with![&board_id, reached, EVENTS_PER_BOARD],
                |row| Ok((row.named()?, row.take()?, row.take()?)),
            )?;
            let full = events.len() as i64 == EVENTS_PER_BOARD;
            reached = events.last().filter(|_| full).map_or(latest, |(_, _, revision)| *revision);
            behind |= full;
            for (subject, id, _) in events {
                found.changes.extend(describe(sql, caller, &board_id, subject, id)?);
            }
        }
        found.cursor += &format!(",{board_id}:{reached}");
    }
    Ok((found, behind))
}

fn describe(sql: &mut Sql, caller: &Caller, board_id: &str, subject: Subject, id: String) -> Result<Option<Change>> {
    if caller.kind == CallerKind::Runner && ![Subject::Job, Subject::Machine, Subject::Schedule].contains(&subject) {
        return Ok(None);
    }
    Ok(Some(match subject {
        Subject::Board => Change::Board { board: boards::load(sql, &id)? },
        Subject::Card => Change::Card { card: cards::load(sql, &id)? },
        Subject::Canvas => Change::Canvas { board_id: board_id.into(), canvas_id: id },
        Subject::Comments => Change::Comments { card_id: id },
        Subject::Job => Change::Job { job: jobs::load(sql, &id)? },
        Subject::JobTranscript => Change::JobTranscript { job_id: id },
        Subject::Schedule if caller.kind == CallerKind::Runner => Change::Schedule,
        Subject::Schedule => return Ok(None),
        Subject::Machine => match machines::find(sql, &caller.user_id, &id)? {
            Some(machine) => Change::Machine { machine },
            None => return Ok(None),
        },
        Subject::Notification => match notifications::find(sql, &id, &caller.user_id)? {
            Some(notification) => Change::Notification { notification },
            None => return Ok(None),
        },
    }))
}
