use nudge_api::{Job, Notification, NotificationKind, Result};
use nudge_store::{Named, Sql, with};
use nudge_system::secret::new_id;

use crate::{events::Subject, work::Work};

pub fn tell_requester(work: &mut Work, job: &Job, kind: NotificationKind, text: &str) -> Result<()> {
    let id = new_id("notification");
    work.sql.execute(
        "INSERT INTO notifications VALUES (?1, (SELECT requester_id FROM jobs WHERE id = ?2), ?3, ?4, ?5, ?6)",
        with![&id, &job.id, &job.card_id, Named(kind), text, work.now],
    )?;
    work.record(&job.board_id, Subject::Notification, &id).map(drop)
}

/// The notification, if it is for this person.
pub fn find(sql: &mut Sql, id: &str, user_id: &str) -> Result<Option<Notification>> {
    let query = "SELECT n.id, n.kind, c.board_id, c.id, c.title, n.text, n.created_at
                 FROM notifications n JOIN cards c ON c.id = n.card_id WHERE n.id = ?1 AND n.user_id = ?2";
    sql.first(query, with![id, user_id], |row| {
        Ok(Notification {
            id: row.take()?,
            kind: row.named()?,
            board_id: row.take()?,
            card_id: row.take()?,
            card_title: row.take()?,
            text: row.take()?,
            created_at: row.take()?,
        })
    })
}
