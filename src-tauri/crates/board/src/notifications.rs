use nudge_api::{
    Actor, Card, Done, Job, MarkNotificationsRead, MyNotifications, Notification, NotificationKind, Notifications,
    Result, limits,
    paging::{bad_cursor, end_page},
};
use nudge_store::{Named, Row, Sql, with};
use nudge_system::secret::new_id;

use crate::{events::Subject, markdown, people, work::Work};

const COLUMNS: &str = "n.id, n.kind, COALESCE(c.board_id, j.board_id), c.id, COALESCE(c.title, j.title),
     n.text, n.seen, n.created_at, u.id, u.display_name, n.agent";
/// Those of the person in `?1` whose card they can still see.
const VISIBLE: &str = "
    FROM notifications n LEFT JOIN cards c ON c.id = n.card_id LEFT JOIN jobs j ON j.id = n.job_id
    LEFT JOIN users u ON u.id = n.actor_id
    WHERE n.user_id = ?1 AND c.deleted_at IS NULL
      AND COALESCE(c.board_id, j.board_id) IN (SELECT board_id FROM members WHERE user_id = ?1)";

pub fn my_notifications(work: &mut Work, input: MyNotifications) -> Result<Notifications> {
    let (limit, me) = (limits::page(input.limit)?, &work.caller.user_id);
    if input.cursor.as_ref().is_some_and(|cursor| !cursor.starts_with("notification_")) {
        return Err(bad_cursor());
    }
    let unread = if input.unread_only == Some(true) { "AND NOT n.seen" } else { "" };
    let query = format!("SELECT {COLUMNS} {VISIBLE} {unread} AND n.id < ?2 ORDER BY n.id DESC LIMIT ?3");
    let mut notifications =
        work.sql.all(&query, with![me, input.cursor.as_deref().unwrap_or("o"), limit as i64 + 1], read)?;
    Ok(Notifications {
        next_cursor: end_page(&mut notifications, limit, |last| last.id.clone()),
        unread_count: work.sql.value(&format!("SELECT COUNT(*) {VISIBLE} AND NOT n.seen"), with![me])?,
        notifications,
    })
}

pub fn mark_notifications_read(work: &mut Work, input: MarkNotificationsRead) -> Result<Done> {
    let mark =
        "UPDATE notifications SET seen = TRUE WHERE user_id = ?1 AND NOT seen AND (id = ?2 OR ?2 IS NULL) RETURNING id";
    let marked = work.sql.column::<String>(mark, with![&work.caller.user_id, input.notification_id])?;
    // One event is enough for the person's other pages to count again.
    for id in marked.iter().rev() {
        if let Some(notification) = find(work.sql, id, &work.caller.user_id)? {
            work.record(&notification.board_id, Subject::Notification, id)?;
            break;
        }
    }
    Ok(Done {})
}

pub fn tell_requester(work: &mut Work, job: &Job, kind: NotificationKind, text: &str) -> Result<()> {
    let id = new_id("notification");
    work.sql.execute(
        "INSERT INTO notifications VALUES (?1, (SELECT requester_id FROM jobs WHERE id = ?2), ?3, ?4, ?5, NULL, NULL, FALSE, ?6, ?2)",
        with![&id, &job.id, &job.card_id, Named(kind), text, work.now],
    )?;
    work.record(&job.board_id, Subject::Notification, &id).map(drop)
}

/// Tells people what the caller did. Nobody hears of their own acts, but they do of their agents'.
pub fn tell(work: &mut Work, card: &Card, people: &[String], kind: NotificationKind, deed: &str) -> Result<()> {
    let caller = work.caller;
    for user_id in people.iter().filter(|id| **id != caller.user_id || caller.agent.is_some()) {
        let name = people::load(work.sql, &caller.user_id)?.display_name;
        let who = match &caller.agent {
            Some(agent) if *user_id == caller.user_id => agent.clone(),
            Some(agent) => format!("{agent}, for {name},"),
            None => name,
        };
        let id = new_id("notification");
        work.sql.execute(
            "INSERT INTO notifications VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, FALSE, ?8, NULL)",
            with![
                &id,
                user_id,
                &card.id,
                Named(kind),
                format!("{who} {deed}"),
                &caller.user_id,
                &caller.agent,
                work.now
            ],
        )?;
        work.record(&card.board_id, Subject::Notification, &id)?;
    }
    Ok(())
}

/// Tells the members whom a text mentions and its earlier form did not, and returns them.
pub fn tell_mentioned(work: &mut Work, card: &Card, text: &str, earlier: &str) -> Result<Vec<String>> {
    let names = markdown::mentions(text);
    if names.is_empty() {
        return Ok(Vec::new());
    }
    let members = people::members(work.sql, &card.board_id)?;
    let among = |names: Vec<String>| -> std::collections::BTreeSet<_> {
        names.iter().filter_map(|name| people::find(&members, name)).map(|member| member.id.clone()).collect()
    };
    let mentioned: Vec<_> = among(names).difference(&among(markdown::mentions(earlier))).cloned().collect();
    tell(work, card, &mentioned, NotificationKind::Mentioned, &format!("mentioned you: {}", markdown::preview(text)))?;
    Ok(mentioned)
}

/// The notification, if it is for this person.
pub fn find(sql: &mut Sql, id: &str, user_id: &str) -> Result<Option<Notification>> {
    sql.first(&format!("SELECT {COLUMNS} {VISIBLE} AND n.id = ?2"), with![user_id, id], read)
}

fn read(row: &mut Row) -> Result<Notification> {
    Ok(Notification {
        id: row.take()?,
        kind: row.named()?,
        board_id: row.take()?,
        card_id: row.take()?,
        card_title: row.take()?,
        text: row.take()?,
        read: row.take()?,
        created_at: row.take()?,
        actor: match row.take()? {
            Some(user_id) => Some(Actor { user_id, name: row.take()?, agent: row.take()? }),
            None => None,
        },
    })
}
