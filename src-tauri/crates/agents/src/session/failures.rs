//! Tells a signed-out agent and a spent allowance from other errors. Agents agree on neither codes nor words.

use std::sync::LazyLock;

use agent_client_protocol::Error;
use jiff::{SignedDuration, Timestamp, ZonedDateTime, civil, tz::TimeZone};
use nudge_api::{Problem, Time, limits};
use regex_lite::Regex;

use crate::{catalog::AgentSpec, problems};

const AUTH_REQUIRED: i32 = -32000;
const LIMIT_REACHED: i32 = -32003;
/// A real answer about limits is longer than a notice of one.
const NOTICE_BYTES: usize = 400;

macro_rules! patterns {
    ($($name:ident = $pattern:literal;)*) => {
        $(static $name: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).expect("the pattern is valid"));)*
    };
}

patterns! {
    UNAUTHORIZED = r"(?i)\b401\b|authentication_error|invalid.api.key";
    LIMITED = r"(?i)\b429\b|rate.?limit|usage limit|insufficient_quota|quota exceeded";
    LIMIT_NOTICE = r"(?i)^(you.ve|you have) (hit|reached) your [\w -]{0,20}limit\b|^(claude (ai )?)?(usage|5-hour|weekly) limit reached";
    EXACT_TIME = r"\|(\d{10})\b|(\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d))";
    DELAY = r"(?i)(?:again|retry|resets?) (?:in|after) ((?:\d+(?:\.\d+)? ?[dhms][a-z]*,? ?(?:and )?)+)";
    DELAY_PART = r"(?i)(\d+(?:\.\d+)?) ?(ms|[dhms])";
    CLOCK_TIME = r"(?i)(?:again|resets?)(?: at| on)? (?:([a-z]{3})[a-z]* (\d{1,2})[a-z]*,? (?:\d{4},? )?(?:at )?)?(\d{1,2})(?::(\d\d))? ?([ap]m)?(?: \(([\w/+-]+)\))?";
}

pub fn of_error(spec: &AgentSpec, error: &Error) -> Problem {
    let (code, data) = (i32::from(error.code), error.data.clone().unwrap_or_default());
    let details = [&data, &data["details"], &data["message"]].into_iter().find_map(|details| details.as_str());
    let words = limits::cut_middle(format!("{}\n{}", error.message, details.unwrap_or_default()).trim(), 2_000);
    if matches!(code, AUTH_REQUIRED | 401) {
        problems::signed_out(&spec.name, &words)
    } else if matches!(code, LIMIT_REACHED | 429) || data["errorKind"] == "rate_limit" {
        problems::out_of_usage(&spec.name, reset_time(&words, &ZonedDateTime::now()), &words)
    } else {
        of_words(spec, &words)
    }
}

/// Some agents end a turn normally and give the error as their reply.
pub fn of_reply(spec: &AgentSpec, reply: &str) -> Option<Problem> {
    if reply.len() <= NOTICE_BYTES && LIMIT_NOTICE.is_match(reply) {
        return Some(problems::out_of_usage(&spec.name, reset_time(reply, &ZonedDateTime::now()), reply));
    }
    spec.failure_openings
        .iter()
        .any(|opening| reply.starts_with(opening))
        .then(|| of_words(spec, &limits::cut_middle(reply, 2_000)))
}

fn of_words(spec: &AgentSpec, words: &str) -> Problem {
    if UNAUTHORIZED.is_match(words) || spec.sign_in.error.as_ref().is_some_and(|error| words.contains(error)) {
        problems::signed_out(&spec.name, words)
    } else if LIMITED.is_match(words) {
        problems::out_of_usage(&spec.name, reset_time(words, &ZonedDateTime::now()), words)
    } else {
        problems::failed(&spec.name, "ran into an error", words)
    }
}

fn reset_time(words: &str, now: &ZonedDateTime) -> Option<Time> {
    exact_time(words).or_else(|| after_delay(words, now)).or_else(|| next_clock_time(words, now)).map(Time)
}

fn exact_time(words: &str) -> Option<Timestamp> {
    let found = EXACT_TIME.captures(words)?;
    match found.get(1) {
        Some(seconds) => Timestamp::from_second(seconds.as_str().parse().ok()?).ok(),
        None => found[2].parse().ok(),
    }
}

fn after_delay(words: &str, now: &ZonedDateTime) -> Option<Timestamp> {
    let seconds = |part: regex_lite::Captures| {
        let unit = match part[2].to_lowercase().as_str() {
            "d" => 86_400.0,
            "h" => 3_600.0,
            "m" => 60.0,
            "s" => 1.0,
            _ => 0.001,
        };
        part[1].parse().unwrap_or(0.0) * unit
    };
    let delay = DELAY_PART.captures_iter(DELAY.captures(words)?.get(1)?.as_str()).map(seconds).sum();
    now.timestamp().checked_add(SignedDuration::try_from_secs_f64(delay).ok()?).ok()
}

/// Such as "8:59 PM", "3pm (Europe/Berlin)" or "Jan 3rd, 2027 8:59 PM": the next time that the clock shows it.
fn next_clock_time(words: &str, now: &ZonedDateTime) -> Option<Timestamp> {
    let found = CLOCK_TIME.captures(words).filter(|found| found.get(4).or(found.get(5)).is_some())?;
    let part = |group| found.get(group).map(|part| part.as_str());
    let hour: i8 = found[3].parse().ok()?;
    let hour = part(5).map_or(hour, |half| hour % 12 + if half.eq_ignore_ascii_case("pm") { 12 } else { 0 });
    let time = civil::Time::new(hour, part(4).map_or(Ok(0), str::parse).ok()?, 0, 0).ok()?;
    let now =
        part(6).and_then(|zone| TimeZone::get(zone).ok()).map_or_else(|| now.clone(), |zone| now.with_time_zone(zone));
    let is_the_day = |date: &civil::Date| {
        part(1).zip(part(2)).is_none_or(|(month, day)| {
            date.strftime("%b").to_string().eq_ignore_ascii_case(month) && day.parse() == Ok(date.day())
        })
    };
    let days = now.date().series(jiff::Span::new().days(1)).take(366).filter(is_the_day);
    let mut moments = days.filter_map(|date| date.to_datetime(time).to_zoned_datetime(now.time_zone().clone()).ok());
    // Times are given to the minute, so one that has only just passed is not tomorrow's.
    moments.find(|moment| now.duration_until(moment) > SignedDuration::from_mins(-5)).map(|moment| moment.timestamp())
}

#[cfg(test)]
mod tests {
    use nudge_api::ProblemKind;

    use super::*;

    #[test]
    fn reset_times_are_read_as_agents_write_them() {
        let now: ZonedDateTime = "2027-01-02T19:59:00+00:00[UTC]".parse().unwrap();
        for (words, expected) in [
            ("or try again at 8:59 PM.", Some("2027-01-02T20:59:00Z")),
            ("try again at 12:30 AM", Some("2027-01-03T00:30:00Z")),
            ("try again at Jan 9th, 2027 8:59 PM.", Some("2027-01-09T20:59:00Z")),
            ("You've hit your limit · resets 3pm (Europe/Berlin)", Some("2027-01-03T14:00:00Z")),
            ("resets at 21:15", Some("2027-01-02T21:15:00Z")),
            ("Claude AI usage limit reached|1798930800", Some("2027-01-02T23:00:00Z")),
            ("Try again in 1 day, 2 hours and 1 minute.", Some("2027-01-03T22:00:00Z")),
            ("Your quota will reset after 1h30m.", Some("2027-01-02T21:29:00Z")),
            ("It resets at 2027-01-05T08:00:00+01:00", Some("2027-01-05T07:00:00Z")),
            ("try again 3 times", None),
            ("try again at 77:99", None),
        ] {
            assert_eq!(reset_time(words, &now), expected.map(|time| Time(time.parse().unwrap())), "{words}");
        }
    }

    #[test]
    fn a_reply_that_only_discusses_limits_is_an_answer() {
        let kind = |reply: &str| of_reply(&AgentSpec::default(), reply).map(|problem| problem.kind);
        assert_eq!(kind("You’ve hit your usage limit. Try again at 8:59 PM."), Some(ProblemKind::OutOfUsage));
        assert_eq!(kind("The API answers 429 when the usage limit is reached; try again at 8:59 PM."), None);
        assert_eq!(
            kind(&format!("You have reached your spending limit in March. {}", "Details follow. ".repeat(40))),
            None
        );
    }
}
