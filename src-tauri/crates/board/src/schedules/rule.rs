//! When something happens. Times are those on the wall: one that daylight saving skips comes right after the gap, and
//! one that it repeats comes once.

use std::fmt;

use jiff::{
    Span, ZonedDateTime,
    civil::{Date, DateTime, Time},
};

pub const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

#[derive(Debug, PartialEq)]
pub enum Rule {
    Once(DateTime),
    /// Counted from midnight.
    Minutes(i64),
    /// Monday first.
    Weekly([bool; 7], Time),
    /// In a month that is too short, on its last day.
    Monthly(i8, Time),
}

impl Rule {
    pub fn repeats(&self) -> bool {
        !matches!(self, Self::Once(_))
    }

    pub fn next_after(&self, now: &ZonedDateTime) -> Option<ZonedDateTime> {
        let in_zone = |time: DateTime| time.to_zoned_datetime(now.time_zone().clone()).ok().filter(|time| time > now);
        let on_days = |is_day: &dyn Fn(&Date) -> bool, time: Time| {
            now.date()
                .series(Span::new().days(1))
                .take(64)
                .filter(is_day)
                .find_map(|day| in_zone(day.to_datetime(time)))
        };
        match *self {
            Self::Once(time) => in_zone(time),
            Self::Weekly(days, time) => on_days(&|day| days[day.weekday().to_monday_zero_offset() as usize], time),
            Self::Monthly(number, time) => on_days(&|day| day.day() == number.min(day.days_in_month()), time),
            Self::Minutes(minutes) => {
                // In real time, so that "every hour" goes on through an hour that the clock shows twice.
                let midnight = now.start_of_day().ok()?;
                let passed = midnight.duration_until(now).as_mins();
                let next = midnight.checked_add(Span::new().minutes((passed / minutes + 1) * minutes)).ok()?;
                Some(next.min(midnight.tomorrow().and_then(|day| day.start_of_day()).ok()?))
            }
        }
    }
}

/// In words that read back as the same rule.
impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (days, time) = match *self {
            Self::Once(time) => return write!(formatter, "{}", time.strftime("%A %-d %B %Y at %H:%M")),
            Self::Minutes(60) => return write!(formatter, "Every hour"),
            Self::Minutes(minutes) if minutes % 60 == 0 => return write!(formatter, "Every {} hours", minutes / 60),
            Self::Minutes(minutes) => return write!(formatter, "Every {minutes} minutes"),
            Self::Monthly(31, time) => ("month on the last day".into(), time),
            Self::Monthly(day, time) => (format!("month on day {day}"), time),
            Self::Weekly([true, true, true, true, true, true, true], time) => ("day".into(), time),
            Self::Weekly([true, true, true, true, true, false, false], time) => ("weekday".into(), time),
            Self::Weekly(days, time) => (
                WEEKDAYS
                    .iter()
                    .zip(days)
                    .filter(|(_, on)| *on)
                    .map(|(name, _)| *name)
                    .collect::<Vec<_>>()
                    .join(" and "),
                time,
            ),
        };
        write!(formatter, "Every {days} at {}", time.strftime("%H:%M"))
    }
}
