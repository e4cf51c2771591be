//! The runners that have announced themselves.

use std::time::Duration;

use nudge_api::{
    Done, Error, ForgetMachine, Health, ListMachines, Machine, MachineReport, Machines, ReloadMachine, Result, Time,
};
use nudge_store::{Row, Sql, with};

use crate::{boards, events::Subject, work::Work};

/// Three missed heartbeats. It is also how long a lease lasts.
pub const SILENCE: Duration = Duration::from_secs(190);

const SELECT: &str = "
    SELECT id, last_seen_at, has_left, (SELECT COUNT(*) FROM jobs WHERE state = 'running' AND runner_id = m.id), reloads, report
    FROM machines m WHERE user_id = ?1";

pub fn list_machines(work: &mut Work, _: ListMachines) -> Result<Machines> {
    Ok(Machines { machines: work.sql.all(&format!("{SELECT} ORDER BY id"), with![&work.caller.user_id], read)? })
}

pub fn reload_machine(work: &mut Work, ReloadMachine { machine_id }: ReloadMachine) -> Result<Done> {
    if enter(work, &machine_id)?.health != Health::Online {
        return Err(Error::conflict("That machine is not online. Start Nudge on it first."));
    }
    work.sql.execute("UPDATE machines SET reloads = reloads + 1 WHERE id = ?1", with![&machine_id])?;
    record_change(work, &machine_id).map(|()| Done {})
}

pub fn forget_machine(work: &mut Work, ForgetMachine { machine_id }: ForgetMachine) -> Result<Machines> {
    if enter(work, &machine_id)?.health == Health::Online {
        return Err(Error::conflict("That machine is online. Stop Nudge on it first."));
    }
    work.sql.execute("DELETE FROM machines WHERE id = ?1", with![&machine_id])?;
    list_machines(work, ListMachines {})
}

/// A heartbeat that brings no news wakes nobody.
pub fn hear_from(work: &mut Work, id: &str, report: &MachineReport, has_left: bool) -> Result<()> {
    let known = find(work.sql, &work.caller.user_id, id)?;
    work.sql.execute(
        "INSERT INTO machines VALUES (?1, ?2, ?3, ?4, 0, ?5)
         ON CONFLICT (id) DO UPDATE SET last_seen_at = ?3, has_left = ?4, report = ?5 WHERE machines.user_id = ?2",
        with![id, &work.caller.user_id, work.now, has_left, serde_json::to_string(report)?],
    )?;
    let is_news = has_left || known.is_none_or(|known| known.health != Health::Online || known.report != *report);
    if is_news { record_change(work, id) } else { Ok(()) }
}

pub fn find(sql: &mut Sql, user_id: &str, id: &str) -> Result<Option<Machine>> {
    sql.first(&format!("{SELECT} AND id = ?2"), with![user_id, id], read)
}

fn enter(work: &mut Work, id: &str) -> Result<Machine> {
    find(work.sql, &work.caller.user_id, id)?
        .ok_or_else(|| Error::not_found("There is no such machine. List them again."))
}

/// Followers follow all of a person's boards, so any one carries the news.
fn record_change(work: &mut Work, id: &str) -> Result<()> {
    boards::ids_of_caller(work)?
        .iter()
        .take(1)
        .try_for_each(|board_id| work.record(board_id, Subject::Machine, id).map(drop))
}

fn read(row: &mut Row) -> Result<Machine> {
    let (id, last_seen_at): (_, Time) = (row.take()?, row.take()?);
    let health = match row.take()? {
        true => Health::Stopped,
        false if last_seen_at.after(SILENCE) < Time::now() => Health::Offline,
        false => Health::Online,
    };
    Ok(Machine { id, health, last_seen_at, running_jobs: row.take()?, reloads: row.take()?, report: row.json()? })
}
