//! A day, however it is written. A time beside it is ignored, so that it is the same day in every time zone.

use std::sync::LazyLock;

use jiff::{Span, ZonedDateTime, civil::Date};
use nudge_api::DateOrder;
use regex_lite::Regex;

use super::pattern;

const LONGEST: usize = 100;
#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november", "december",
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const FILLERS: &[&str] = &["st", "nd", "rd", "th", "of", "the", "on", "by", "at", "t", "年", "月", "日"];

static TIME: LazyLock<Regex> = LazyLock::new(|| pattern(r"\d{1,2}:\d\d.*|\b\d{1,2} ?[ap]m\b.*"));
static PART: LazyLock<Regex> = LazyLock::new(|| pattern(r"\d+|[^\d\s,./'\-\u{a0}]+"));

pub enum Unreadable {
    /// With the day first, and with the month first.
    Ambiguous(Date, Date),
    NoSuchDay,
}

impl Unreadable {
    pub fn advice(&self) -> String {
        match self {
            Self::Ambiguous(one, other) => format!("could be {one} or {other}. Write it as YYYY-MM-DD."),
            Self::NoSuchDay => "is not a day of the calendar. Write it as YYYY-MM-DD.".into(),
        }
    }
}

pub fn today() -> Date {
    ZonedDateTime::now().date()
}

pub fn read_date(text: &str, today: Date, order: Option<DateOrder>) -> Result<Date, Unreadable> {
    if text.len() > LONGEST {
        return Err(Unreadable::NoSuchDay);
    }
    let text = text.to_lowercase();
    let text = TIME.replace(&text, "");
    let mut parts: Vec<_> =
        PART.find_iter(&text).map(|part| part.as_str()).filter(|it| !FILLERS.contains(it)).collect();
    if let Some(date) = relative(&parts, today) {
        return Ok(date);
    }
    let weekday = parts.iter().find_map(|part| named(&WEEKDAYS, part));
    parts.retain(|part| named(&WEEKDAYS, part).is_none());
    // Only places that put the day first write dates with dots.
    let order = if text.matches('.').count() >= 2 { Some(DateOrder::DayFirst) } else { order };
    let on_weekday = |date: &Date| weekday.is_none_or(|number| date.weekday().to_monday_one_offset() == number);
    let [day_first, month_first] = readings(&parts, today).map(|date| date.filter(on_weekday));
    match (day_first, month_first, order) {
        (Some(one), Some(other), None) if one != other => Err(Unreadable::Ambiguous(one, other)),
        (_, date, Some(DateOrder::MonthFirst)) | (date, _, Some(DateOrder::DayFirst)) => {
            date.ok_or(Unreadable::NoSuchDay)
        }
        (one, other, None) => one.or(other).ok_or(Unreadable::NoSuchDay),
    }
}

/// With the day first, and with the month first.
fn readings(parts: &[&str], today: Date) -> [Option<Date>; 2] {
    let day = |year: Option<&str>, month: &str, day: &str| {
        let (month, day) = (named(&MONTHS, month).or_else(|| month.parse().ok())?, day.parse().ok()?);
        match year {
            Some(year) if year.len() == 2 => Date::new(2000 + year.parse::<i16>().ok()?, month, day).ok(),
            Some(year) => Date::new(year.parse().ok().filter(|_| year.len() == 4)?, month, day).ok(),
            None => {
                (0..=8).filter_map(|ahead| Date::new(today.year() + ahead, month, day).ok()).find(|it| *it >= today)
            }
        }
    };
    let is_month = |part| named(&MONTHS, part).is_some();
    match *parts {
        [digits] if digits.len() == 8 && digits.is_ascii() => [day(Some(&digits[..4]), &digits[4..6], &digits[6..]); 2],
        [year, month, last] if year.len() == 4 && !is_month(year) => [day(Some(year), month, last); 2],
        [first, second] | [first, second, _] => {
            let year = parts.get(2).copied();
            match (day(year, second, first), day(year, first, second)) {
                (one, other) if is_month(first) || is_month(second) => [one.or(other); 2],
                (one, other) => [one, other],
            }
        }
        _ => [None; 2],
    }
}

fn relative(parts: &[&str], today: Date) -> Option<Date> {
    let until = |name| Some(i64::from(named(&WEEKDAYS, name)? - today.weekday().to_monday_one_offset()));
    let (count, unit) = match *parts {
        ["today" | "tonight"] => (0, "day"),
        ["tomorrow"] => (1, "day"),
        ["yesterday"] => (-1, "day"),
        ["in", "a", unit] | ["next", unit @ ("week" | "month" | "year")] => (1, unit),
        ["in", count, unit] => (count.parse().ok().filter(|count| *count <= 5_000)?, unit),
        ["next", name] => ((until(name)? + 6).rem_euclid(7) + 1, "day"),
        ["this", name] | [name] => (until(name)?.rem_euclid(7), "day"),
        _ => return None,
    };
    let span = match unit.trim_end_matches('s') {
        "day" => Span::new().days(count),
        "week" => Span::new().weeks(count),
        "month" => Span::new().months(count),
        "year" => Span::new().years(count),
        _ => return None,
    };
    today.checked_add(span).ok()
}

/// Counted from 1. Three letters are enough.
fn named(names: &[&str], part: &str) -> Option<i8> {
    (1..).zip(names).find(|(_, name)| part.len() >= 3 && name.starts_with(part)).map(|(number, _)| number)
}
