//! Values as people and models type them. What is ambiguous or impossible is refused by name.

mod date;

use nudge_api::{Color, Error, Priority, Result, limits};
use unicode_segmentation::UnicodeSegmentation;

pub use date::{Unreadable, read_date, today};

pub fn refusal(field: &str, value: &str, advice: &str) -> Error {
    Error::invalid(format!("{field}: \"{}\" {advice}", limits::excerpt(value, 80)))
}

pub fn pattern(source: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(source).expect("the pattern is valid")
}

/// A name with only its letters and digits, in lower case.
pub fn key(name: &str) -> String {
    name.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub fn same(a: &str, b: &str) -> bool {
    a.trim().chars().flat_map(char::to_lowercase).eq(b.trim().chars().flat_map(char::to_lowercase))
}

pub fn only<T>(mut candidates: impl Iterator<Item = T>) -> Option<T> {
    candidates.next().filter(|_| candidates.next().is_none())
}

pub fn each_once(names: &[String], identify: impl Fn(&str) -> Result<String>) -> Result<Vec<String>> {
    let mut ids = Vec::new();
    for name in names.iter().filter(|name| !name.trim().is_empty()) {
        match identify(name) {
            Ok(id) if ids.contains(&id) => {}
            Ok(id) => ids.push(id),
            Err(_) if is_none(name) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(ids)
}

pub fn is_none(text: &str) -> bool {
    ["", "none", "null", "n/a", "-", "–", "—"].iter().any(|word| same(word, text))
}

pub fn unless_none<T>(text: &str, read: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
    if is_none(text) { Ok(None) } else { read(text).map(Some) }
}

/// YYYY-MM-DD.
pub fn date(text: &str) -> Result<String> {
    read_date(text, today(), None).map(|day| day.to_string()).map_err(|why| refusal("dueDate", text, &why.advice()))
}

pub fn priority(text: &str) -> Result<Priority> {
    match key(text).replace("priority", "").as_str() {
        "low" | "lowest" | "minor" | "trivial" => Ok(Priority::Low),
        "medium" | "med" | "mid" | "normal" | "moderate" => Ok(Priority::Medium),
        "high" | "major" | "important" => Ok(Priority::High),
        "urgent" | "critical" | "highest" | "blocker" | "asap" => Ok(Priority::Urgent),
        // Numbers and P1 run both ways from one tool to the next.
        _ => Err(refusal("priority", text, "is not a priority. Use low, medium, high, urgent or none.")),
    }
}

pub fn color(text: &str) -> Result<Color> {
    let name = match key(text).trim_end_matches("dark").trim_end_matches("light") {
        "grey" | "black" => "gray",
        "lime" => "green",
        "sky" | "cyan" => "teal",
        "violet" => "purple",
        name => name,
    }
    .to_owned();
    let advice = "is not a colour here. Use gray, red, orange, yellow, green, teal, blue, purple or pink.";
    serde_json::from_value(name.into()).map_err(|_| refusal("color", text, advice))
}

pub fn icon(text: &str) -> Result<String> {
    let icon = text.trim();
    if icon.len() <= 64 && icon.graphemes(true).count() == 1 && !icon.contains(char::is_control) {
        return Ok(icon.into());
    }
    Err(refusal("icon", text, "is not one emoji. Use a single one, such as 📌, or none."))
}

/// Also from "Name <address>" and "mailto:address".
pub fn email(text: &str) -> Result<String> {
    let bare = text.rsplit('<').next().unwrap_or(text).trim().trim_end_matches(['>', ',', ';', '.']).to_lowercase();
    let address = bare.trim().trim_start_matches("mailto:");
    let has_parts =
        address.split_once('@').is_some_and(|(name, host)| !name.is_empty() && !host.is_empty() && !host.contains('@'));
    if has_parts && address.len() <= 254 && !address.contains(|it: char| it.is_whitespace() || it.is_control()) {
        return Ok(address.into());
    }
    Err(refusal("email", text, "is not an email address. Write it like name@example.com."))
}

pub fn username(text: &str) -> Result<String> {
    let name = text.trim().trim_start_matches('@').to_lowercase();
    let is_plain = name.chars().all(|it| it.is_alphanumeric() || "_.-".contains(it)) && !name.ends_with(['.', '-']);
    match name.as_str() {
        "agent" => Err(refusal("username", text, "is kept for asking an agent. Choose another.")),
        _ if is_plain && (1..=40).contains(&name.chars().count()) => Ok(name),
        _ => Err(refusal("username", text, "cannot be mentioned. Use up to 40 letters, digits and _, with no spaces.")),
    }
}

pub fn optional_name(field: &str, name: Option<String>) -> Result<Option<String>> {
    name.filter(|name| !name.trim().is_empty()).map(|name| limits::title(field, &name)).transpose()
}

/// As owner/name, also from the address of its page or of a clone.
pub fn repository(text: &str) -> Result<String> {
    let path = text.trim().rsplit_once("github.com").map_or(text.trim(), |(_, path)| path).trim_matches([':', '/']);
    let parts: Vec<_> = path.split('/').map(|part| part.trim_end_matches(".git")).collect();
    let is_plain = |part: &&str| {
        (1..=100).contains(&part.len())
            && !part.trim_matches('.').is_empty()
            && part.bytes().all(|it| it.is_ascii_alphanumeric() || b"_.-".contains(&it))
    };
    match parts.get(..2).filter(|names| names.iter().all(is_plain) && (parts.len() == 2 || text.contains("github.com")))
    {
        Some(names) => Ok(names.join("/")),
        None => Err(refusal("repository", text, "is not a repository on GitHub. Write it as owner/name.")),
    }
}
