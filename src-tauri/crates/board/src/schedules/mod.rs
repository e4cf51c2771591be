//! Cards that start by themselves: at a time, on repeat, or when others are done.

mod rule;
mod words;

use jiff::{ZonedDateTime, tz::TimeZone};
use nudge_api::{
    AutoStart, Caller, CallerKind, Card, CardResult, ConfirmAutoStart, Error, NotificationKind, PreviewSchedule,
    Result, SchedulePreview, SetAutoStart, StartJob, Time, limits,
};
use nudge_store::with;

use crate::{cards, events::Subject, history, jobs, notifications, typed, work::Work};
use rule::Rule;

const AWAITED_AT_MOST: usize = 50;
const LATE_MILLISECONDS: i64 = 5 * 60 * 1_000;

pub fn preview_schedule(
    work: &mut Work,
    PreviewSchedule { when, time_zone }: PreviewSchedule,
) -> Result<SchedulePreview> {
    let now = work.now.0.to_zoned_datetime(zone(time_zone.as_deref())?);
    let rule = words::read(&when, &now)?;
    let times = std::iter::successors(rule.next_after(&now), |time| rule.next_after(time));
    Ok(SchedulePreview { when: rule.to_string(), times: times.take(5).map(|time| Time(time.timestamp())).collect() })
}

pub fn set_auto_start(work: &mut Work, input: SetAutoStart) -> Result<CardResult> {
    let card = work.enter_card(Some(&input.card_id))?;
    let zone = zone(input.time_zone.as_deref())?;
    let now = work.now.0.to_zoned_datetime(zone.clone());
    let rule = typed::unless_none(&input.when.unwrap_or_default(), |when| words::read(when, &now))?;
    let start = AutoStart {
        when: rule.as_ref().map(Rule::to_string),
        time_zone: zone.iana_name().unwrap_or("UTC").into(),
        next_at: rule.as_ref().and_then(|rule| next(rule, &now)),
        repeats: rule.as_ref().is_some_and(Rule::repeats),
        waits_for: typed::each_once(&input.waits_for.unwrap_or_default(), |id| Ok(id.into()))?,
        agent: typed::optional_name("agent", input.agent)?,
        needs_confirming: false,
    };
    check_awaited(work, &card, &start.waits_for)?;
    let start = Some(start).filter(|start| start.when.is_some() || !start.waits_for.is_empty());
    history::note(
        work,
        &card.id,
        if start.is_some() { "set it to start by itself" } else { "stopped it from starting by itself" },
    )?;
    take_charge(work, &card, start)
}

pub fn confirm_auto_start(work: &mut Work, ConfirmAutoStart { card_id }: ConfirmAutoStart) -> Result<CardResult> {
    let card = work.enter_card(Some(&card_id))?;
    let start = card.auto_start.clone().ok_or_else(|| Error::conflict("That card is not set to start by itself."))?;
    history::note(work, &card.id, "confirmed that it starts by itself")?;
    take_charge(work, &card, Some(AutoStart { needs_confirming: false, ..start }))
}

/// An agent's words must not become a job without a person, nor a phone's with the rights of the owner who set it.
pub fn hold_after_agent(work: &mut Work, card: &Card) -> Result<()> {
    let Some(start) = card.auto_start.clone().filter(|start| !start.needs_confirming) else { return Ok(()) };
    let is_guests: bool = work.sql.value("SELECT starter_is_guest FROM cards WHERE id = ?1", with![&card.id])?;
    if work.caller.agent.is_none() && (work.caller.kind != CallerKind::Device || is_guests) {
        return Ok(());
    }
    save(work, card, Some(AutoStart { needs_confirming: true, ..start }))?;
    let starter: String = work.sql.value("SELECT starter_id FROM cards WHERE id = ?1", with![&card.id])?;
    notifications::tell(
        work,
        card,
        &[starter],
        NotificationKind::JobProposed,
        "edited a card that starts by itself. Confirm it to let it start.",
    )
}

pub fn wake_runners(work: &mut Work, board_id: &str) -> Result<()> {
    work.record(board_id, Subject::Schedule, board_id).map(drop)
}

pub fn start_what_is_due(work: &mut Work) -> Result<()> {
    const DUE: &str = "
        SELECT c.id FROM cards c WHERE c.starts_at <= ?1 AND c.deleted_at IS NULL
          AND c.board_id || '' IN (SELECT board_id FROM members WHERE user_id = ?2)
          AND NOT EXISTS (SELECT 1 FROM waits w LEFT JOIN cards a ON a.id = w.awaited_id LEFT JOIN jobs j ON j.id = a.job_id
                          WHERE w.card_id = c.id AND (a.id IS NULL OR NOT a.completed OR j.state IN ('queued', 'running', 'waiting')
                                                      OR j.state = 'failed' AND j.needs_you))
        ORDER BY c.starts_at";
    for id in work.sql.column::<String>(DUE, with![work.now, &work.caller.user_id])? {
        let card = work.enter_card(Some(&id))?;
        // Read again under the board's lock: another runner may have got here first.
        let query = "SELECT starter_id, starter_is_guest, starts_at FROM cards WHERE id = ?1 AND starts_at <= ?2";
        let due =
            work.sql.first(query, with![&id, work.now], |row| Ok((row.take::<String>()?, row.take()?, row.take()?)))?;
        if let (Some((starter, is_guest, due_at)), Some(start)) = (due, card.auto_start.clone()) {
            let starter = Caller::new(if is_guest { CallerKind::Device } else { CallerKind::Owner }, starter);
            fire(&mut Work::new(work.sql, &starter, work.files, true), &card, start, due_at)?;
            work.has_events = true;
        }
    }
    Ok(())
}

/// However many times were missed, it runs once, and the next is counted from now.
fn fire(work: &mut Work, card: &Card, start: AutoStart, due_at: Time) -> Result<()> {
    let now = work.now.0.to_zoned_datetime(zone(Some(&start.time_zone)).unwrap_or(TimeZone::UTC));
    let rule = start.when.as_ref().filter(|_| start.repeats).and_then(|when| words::read(when, &now).ok());
    let again = rule.map(|rule| AutoStart { next_at: next(&rule, &now), waits_for: Vec::new(), ..start.clone() });
    save(work, card, again)?;
    let is_late = start.waits_for.is_empty() && work.now.milliseconds() - due_at.milliseconds() > LATE_MILLISECONDS;
    let (starts, deed) = match &card.job {
        Some(job) if job.state.is_open() => (false, "had it set to start by itself, but an agent still had it"),
        _ if card.completed && !start.repeats => (false, "had it set to start by itself, but it was done already"),
        _ if is_late => (true, "had it set to start earlier; that was missed, so it runs once now"),
        _ => (true, "had it set to start by itself"),
    };
    history::note(work, &card.id, deed)?;
    if starts {
        jobs::start_job(work, StartJob { card_id: card.id.clone(), agent: start.agent, ..StartJob::default() })?;
    }
    cards::record_change(work, &card.board_id, &card.id)
}

fn take_charge(work: &mut Work, card: &Card, start: Option<AutoStart>) -> Result<CardResult> {
    let charge = "UPDATE cards SET starter_id = ?2, starter_is_guest = ?3 WHERE id = ?1";
    work.sql.execute(charge, with![&card.id, &work.caller.user_id, work.caller.kind == CallerKind::Device])?;
    save(work, card, start)?;
    wake_runners(work, &card.board_id)?;
    cards::changed(work, card)
}

fn save(work: &mut Work, card: &Card, start: Option<AutoStart>) -> Result<()> {
    let starts_at =
        start.as_ref().filter(|start| !start.needs_confirming).map(|start| start.next_at.unwrap_or(work.now));
    let text = start.as_ref().map(serde_json::to_string).transpose()?;
    work.sql
        .execute("UPDATE cards SET auto_start = ?2, starts_at = ?3 WHERE id = ?1", with![&card.id, text, starts_at])?;
    work.sql.execute("DELETE FROM waits WHERE card_id = ?1", with![&card.id])?;
    let mut awaited = start.iter().flat_map(|start| &start.waits_for);
    awaited.try_for_each(|id| work.sql.execute("INSERT INTO waits VALUES (?1, ?2)", with![&card.id, id]).map(drop))
}

fn check_awaited(work: &mut Work, card: &Card, ids: &[String]) -> Result<()> {
    const LEADS_BACK: &str = "
        WITH RECURSIVE awaited (id) AS (
            SELECT id FROM cards WHERE id = ?1 UNION SELECT w.awaited_id FROM waits w JOIN awaited a ON w.card_id = a.id)
        SELECT 1 FROM awaited WHERE id = ?2";
    if ids.len() > AWAITED_AT_MOST {
        return Err(Error::invalid("A card can wait for 50 others at most. Choose fewer."));
    }
    for id in ids {
        let other = work.enter_card(Some(id))?;
        if other.board_id != card.board_id {
            return Err(Error::invalid("A card can wait only for cards of its own board."));
        } else if work.sql.find::<i64>(LEADS_BACK, with![id, &card.id])?.is_some() {
            let title = limits::excerpt(&other.title, 60);
            return Err(Error::invalid(format!(
                "This card and \"{title}\" would wait for each other for ever. Leave one out."
            )));
        }
    }
    Ok(())
}

fn next(rule: &Rule, now: &ZonedDateTime) -> Option<Time> {
    rule.next_after(now).map(|time| Time(time.timestamp()))
}

fn zone(name: Option<&str>) -> Result<TimeZone> {
    let named = |name| {
        TimeZone::get(name)
            .map_err(|_| typed::refusal("timeZone", name, "is not a time zone. Write it like Europe/Berlin."))
    };
    name.map_or_else(|| Ok(TimeZone::system()), named)
}
