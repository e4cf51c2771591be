use macro_rules_attribute::apply;

use crate::{Actor, Done, Time};

#[apply(wire)]
pub struct Notification {
    pub id: String,
    pub kind: NotificationKind,
    pub board_id: String,
    /// Absent if it is about an intake that has made no card.
    pub card_id: Option<String>,
    pub card_title: String,
    /// One sentence, such as "Claude finished. The card is ready for review."
    pub text: String,
    /// Absent if it is about a job.
    pub actor: Option<Actor>,
    pub read: bool,
    pub created_at: Time,
}

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum NotificationKind {
    Assigned,
    Mentioned,
    Commented,
    Moved,
    Updated,
    JobProposed,
    JobSucceeded,
    JobNeedsYou,
}

/// Your notifications, newest first.
#[apply(operation)]
#[declare(Board::my_notifications -> Notifications, Reads, for Owner | Device | Assistant)]
#[derive(Default)]
pub struct MyNotifications {
    pub unread_only: Option<bool>,
    /// The nextCursor of the page before.
    pub cursor: Option<String>,
    /// 100 by default, 1000 at most.
    pub limit: Option<u32>,
}

#[apply(wire)]
pub struct Notifications {
    pub notifications: Vec<Notification>,
    pub unread_count: i64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub next_cursor: Option<String>,
}

/// Marks one notification as read, or all of them.
#[apply(operation)]
#[declare(Board::mark_notifications_read -> Done, Changes, for Owner | Device)]
pub struct MarkNotificationsRead {
    pub notification_id: Option<String>,
}

#[apply(wire)]
pub struct Activity {
    pub id: String,
    pub actor: Actor,
    /// What they did, such as "moved it to Review".
    pub text: String,
    pub created_at: Time,
}

/// What has happened to a card, newest first.
#[apply(operation)]
#[declare(Board::list_activity -> Activities, Reads, for Owner | Device | Assistant)]
#[derive(Default)]
pub struct ListActivity {
    pub card_id: String,
    /// The nextCursor of the page before.
    pub cursor: Option<String>,
    /// 100 by default, 1000 at most.
    pub limit: Option<u32>,
}

#[apply(wire)]
pub struct Activities {
    pub activities: Vec<Activity>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub next_cursor: Option<String>,
}
