use macro_rules_attribute::apply;

use crate::{CardResult, Time};

/// When a card goes to an agent by itself: at its time, once all that it waits for is done.
#[apply(wire)]
#[derive(Default)]
pub struct AutoStart {
    /// As Nudge understood it, such as "Every Monday at 09:00".
    pub when: Option<String>,
    pub time_zone: String,
    pub next_at: Option<Time>,
    pub repeats: bool,
    /// Cards' ids.
    pub waits_for: Vec<String>,
    pub agent: Option<String>,
    /// An agent edited the card, so it does not start until a person calls `confirm_auto_start`.
    pub needs_confirming: bool,
}

/// Reads a time in plain words, such as "tomorrow at 9" or "every weekday at 8:30", and gives the next times.
#[apply(operation)]
#[declare(Board::preview_schedule -> SchedulePreview, Reads, for Owner | Device)]
pub struct PreviewSchedule {
    pub when: String,
    /// Such as Europe/Berlin; the board's computer's by default.
    pub time_zone: Option<String>,
}

#[apply(wire)]
pub struct SchedulePreview {
    pub when: String,
    /// Up to five.
    pub times: Vec<Time>,
}

/// Has a card start by itself, in place of what was set. With neither `when` nor `waitsFor`, it no longer does.
#[apply(operation)]
#[declare(Board::set_auto_start -> CardResult, Changes, for Owner | Device)]
#[derive(Default)]
pub struct SetAutoStart {
    pub card_id: String,
    /// As for `preview_schedule`. What that or the card returns is read the same.
    pub when: Option<String>,
    pub time_zone: Option<String>,
    /// Up to 50 cards of the same board.
    pub waits_for: Option<Vec<String>>,
    pub agent: Option<String>,
}

/// Lets a card that an agent has edited start by itself again.
#[apply(operation)]
#[declare(Board::confirm_auto_start -> CardResult, Changes, for Owner | Device)]
pub struct ConfirmAutoStart {
    pub card_id: String,
}
