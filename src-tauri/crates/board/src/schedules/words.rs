//! Reads a rule from plain words. A word that is not understood is refused, never passed over.

use std::sync::LazyLock;

use jiff::{Span, ZonedDateTime, civil::Time};
use nudge_api::Result;
use regex_lite::Regex;

use super::rule::{Rule, WEEKDAYS};
use crate::typed::{self, Unreadable, pattern, read_date};

const ADVICE: &str =
    "is not a time that Nudge can read. Try \"tomorrow at 9\", \"in 2 hours\" or \"every weekday at 8:30\".";
const SHORTEST_REPEAT: i64 = 5;
const FILLERS: &[&str] = &["every", "each", "on", "the", "and", "of", "at", "in", "st", "nd", "rd", "th", "&"];

static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:\bat\s*(\d{1,2})(?:[:.](\d\d))?|(?:\b|t)(\d{1,2}):(\d\d)(?::00)?|\b(\d{1,2})(?:\.(\d\d))?\s*([ap])\.?m\b\.?)(?:\s*([ap])\.?m\b\.?|\s*o'clock)?",
    )
});
static WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"\d+|[^\d\s,]+"));
static PART_OF_DAY: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:\bin the )?\b(morning|noon|midday|afternoon|evening|tonight|night|midnight)s?\b"));

pub fn read(typed: &str, now: &ZonedDateTime) -> Result<Rule> {
    let refuse = |advice: &str| typed::refusal("when", typed, advice);
    let (rest, time) = Some(typed)
        .filter(|typed| typed.len() <= 200)
        .and_then(|typed| split_time(&typed.to_lowercase()))
        .ok_or_else(|| refuse(ADVICE))?;
    let words: Vec<_> = WORD.find_iter(&rest).map(|word| word.as_str()).collect();
    let is_repeat = |word: &&str| {
        ["every", "each", "daily", "weekly", "monthly", "hourly", "weekdays", "weekends"].contains(word)
            || word.ends_with("days") && weekday(word).is_some()
    };
    let rule = match words.iter().any(is_repeat) {
        true => repeat(&words, time, now).ok_or_else(|| refuse(ADVICE))?,
        false => once(&rest, &words, time, now).map_err(|why| refuse(&why))?,
    };
    match rule {
        Rule::Minutes(minutes) if !(SHORTEST_REPEAT..=12 * 60).contains(&minutes) => {
            Err(refuse("must be between every 5 minutes and every 12 hours, or name days."))
        }
        _ if rule.next_after(now).is_none() => Err(refuse("has passed. Choose a later time.")),
        _ => Ok(rule),
    }
}

/// Absent if the time is impossible.
fn split_time(text: &str) -> Option<(String, Option<Time>)> {
    let part = PART_OF_DAY.captures(text).map(|found| found[1].to_owned());
    let rest = PART_OF_DAY.replace(&CLOCK.replace(text, " "), " ").into_owned();
    let usual_hour = part.as_deref().map(|part| match part {
        "morning" => 9,
        "noon" | "midday" => 12,
        "afternoon" => 15,
        "evening" => 18,
        "midnight" => 0,
        _ => 21,
    });
    let Some(found) = CLOCK.captures(text) else {
        return Some((rest, usual_hour.map(|hour| jiff::civil::time(hour, 0, 0, 0))));
    };
    let first = |groups: &[usize]| groups.iter().find_map(|group| found.get(*group)).map(|it| it.as_str());
    let (hour, minute): (i8, i8) =
        (first(&[1, 3, 5])?.parse().ok()?, first(&[2, 4, 6]).map_or(Some(0), |it| it.parse().ok())?);
    let hour = match first(&[7, 8]) {
        Some(half) => Some(hour).filter(|hour| (1..=12).contains(hour))? % 12 + if half == "p" { 12 } else { 0 },
        None if usual_hour > Some(12) && (3..12).contains(&hour) => hour + 12,
        None => hour,
    };
    Some((rest, Some(Time::new(hour, minute, 0, 0).ok()?)))
}

fn once(rest: &str, words: &[&str], time: Option<Time>, now: &ZonedDateTime) -> Result<Rule, String> {
    if let (["in", count, unit], None) = (words, time)
        && let Some(minutes) = minutes(count, unit)
    {
        // Up to the next whole minute, which is how it is shown.
        let later = now.checked_add(Span::new().minutes(minutes).seconds(59)).map_err(|_| ADVICE)?;
        return Ok(Rule::Once(later.date().at(later.hour(), later.minute(), 0, 0)));
    }
    let today = now.date();
    let has_no_day = words.iter().all(|word| FILLERS.contains(word) || *word == "this");
    let time = time.or(Some(jiff::civil::time(9, 0, 0, 0)).filter(|_| !has_no_day)).ok_or(ADVICE)?;
    let day = match read_date(rest, today, None) {
        _ if has_no_day => today,
        Ok(day) => day,
        Err(why @ Unreadable::Ambiguous(..)) => return Err(why.advice()),
        Err(Unreadable::NoSuchDay) => return Err(ADVICE.into()),
    };
    // "At 9" or "Friday at 9" means the next one.
    let names_weekday = words.iter().all(|word| FILLERS.contains(word) || weekday(word).is_some());
    let ahead = if day.to_datetime(time) > now.datetime() {
        0
    } else if has_no_day {
        1
    } else if names_weekday {
        7
    } else {
        0
    };
    Ok(Rule::Once(day.checked_add(Span::new().days(ahead)).map_err(|_| ADVICE)?.to_datetime(time)))
}

fn repeat(words: &[&str], time: Option<Time>, now: &ZonedDateTime) -> Option<Rule> {
    let mut words: Vec<_> = words.iter().copied().filter(|word| !FILLERS.contains(word)).collect();
    let at = time.unwrap_or(jiff::civil::time(9, 0, 0, 0));
    if words.extract_if(.., |word| ["month", "monthly"].contains(word)).count() > 0 {
        words.retain(|word| *word != "day");
        let day = match words[..] {
            [] | ["first"] => 1,
            ["last"] => 31,
            [number] => number.parse().ok().filter(|day| (1..=31).contains(day))?,
            _ => return None,
        };
        return Some(Rule::Monthly(day, at));
    }
    let days = |on: &dyn Fn(usize) -> bool| Some(Rule::Weekly(std::array::from_fn(on), at));
    match (&words[..], time) {
        (["hour" | "hourly"], None) => Some(Rule::Minutes(60)),
        ([count, unit], None) if minutes(count, unit).is_some() => minutes(count, unit).map(Rule::Minutes),
        (["day" | "daily"], _) | ([], Some(_)) => days(&|_| true),
        (["weekday" | "weekdays" | "workday"], _) => days(&|day| day < 5),
        (["weekend" | "weekends"], _) => days(&|day| day >= 5),
        (["week" | "weekly"], _) => days(&|day| day == now.weekday().to_monday_zero_offset() as usize),
        (names, _) => {
            let named: Vec<_> = names
                .iter()
                .filter(|name| !["week", "weekly"].contains(name))
                .map(|name| weekday(name))
                .collect::<Option<_>>()?;
            days(&|day| named.contains(&day)).filter(|_| !named.is_empty())
        }
    }
}

fn minutes(count: &str, unit: &str) -> Option<i64> {
    let count = if ["a", "an", "one"].contains(&count) {
        1
    } else {
        count.parse().ok().filter(|count| (1..100_000).contains(count))?
    };
    match unit.trim_end_matches('s') {
        "minute" | "min" | "m" => Some(count),
        "hour" | "hr" | "h" => Some(count * 60),
        _ => None,
    }
}

fn weekday(word: &str) -> Option<usize> {
    WEEKDAYS.iter().position(|name| word.len() >= 3 && format!("{}s", name.to_lowercase()).starts_with(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn times(words: &str, now: &str) -> Vec<String> {
        let now: ZonedDateTime = now.parse().unwrap();
        let rule = read(words, &now).unwrap();
        std::iter::successors(rule.next_after(&now), |time| rule.next_after(time))
            .take(3)
            .map(|time| time.strftime("%d %H:%M%z").to_string())
            .collect()
    }

    #[test]
    fn words_are_read_and_written_back_as_the_same_rule() {
        let now: ZonedDateTime = "2031-03-05T10:20:30[Europe/Berlin]".parse().unwrap();
        for (typed, meant) in [
            ("in 10 minutes", "Wednesday 5 March 2031 at 10:31"),
            ("Tomorrow at 9", "Thursday 6 March 2031 at 09:00"),
            ("at 8:15", "Thursday 6 March 2031 at 08:15"),
            ("tonight at 8", "Wednesday 5 March 2031 at 20:00"),
            ("friday 5pm", "Friday 7 March 2031 at 17:00"),
            ("wednesday at 9am", "Wednesday 12 March 2031 at 09:00"),
            ("2031-05-06 14:30", "Tuesday 6 May 2031 at 14:30"),
            ("every 15 min", "Every 15 minutes"),
            ("hourly", "Every hour"),
            ("every morning", "Every day at 09:00"),
            ("daily at 12 a.m.", "Every day at 00:00"),
            ("weekdays 8.30am", "Every weekday at 08:30"),
            ("every Mon, Thu at 17:00", "Every Monday and Thursday at 17:00"),
            ("Sundays at noon", "Every Sunday at 12:00"),
            ("every month on the 1st at 9", "Every month on day 1 at 09:00"),
            ("last day of every month", "Every month on the last day at 09:00"),
        ] {
            let rule = read(typed, &now).unwrap();
            assert_eq!(rule.to_string(), meant);
            assert_eq!(read(meant, &now).unwrap(), rule);
        }
        for typed in [
            "soon",
            "every other monday",
            "every 2 days",
            "every minute",
            "at 25",
            "yesterday",
            "03/04/2031",
            "every day at 9 and 17",
        ] {
            assert!(read(typed, &now).is_err(), "{typed}");
        }
    }

    #[test]
    fn daylight_saving_neither_skips_nor_doubles_a_run() {
        assert_eq!(
            times("every day at 2:30", "2031-03-29T00:00[Europe/Berlin]"),
            ["29 02:30+0100", "30 03:30+0200", "31 02:30+0200"]
        );
        assert_eq!(
            times("every day at 2:30", "2031-10-25T00:00[Europe/Berlin]"),
            ["25 02:30+0200", "26 02:30+0200", "27 02:30+0100"]
        );
        assert_eq!(
            times("every hour", "2031-10-26T01:30[Europe/Berlin]"),
            ["26 02:00+0200", "26 02:00+0100", "26 03:00+0100"]
        );
    }
}
