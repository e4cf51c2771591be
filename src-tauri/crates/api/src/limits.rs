//! The limits that users are promised, and the checks that name them.

use crate::{Error, Result};

pub const MEBIBYTE: usize = 1 << 20;
pub const TITLE_CHARACTERS: usize = 1_000;
pub const TEXT_BYTES: usize = MEBIBYTE;
pub const DEFAULT_PAGE: u32 = 100;
pub const LARGEST_PAGE: u32 = 1_000;
pub const AGENT_MESSAGE_BYTES: usize = 64 * MEBIBYTE;
pub const TOOL_OUTPUT_BYTES: usize = MEBIBYTE;
pub const JOBS_AT_ONCE: u8 = 8;
pub const ATTACHMENT_BYTES: usize = 20 * MEBIBYTE;
pub const OUTPUT_FILES: usize = 20;
pub const OUTPUT_FILE_BYTES: usize = 10 * MEBIBYTE;
pub const OUTPUT_NAME_CHARACTERS: usize = 255;
pub const MANIFEST_BYTES: usize = 64 << 10;
pub const PREVIEW_BYTES: usize = 256 << 10;
pub const HTML_BYTES: usize = 900_000;
pub const IMPORT_BYTES: usize = 200 * MEBIBYTE;
pub const IMPORT_TOO_LARGE: &str =
    "The file is larger than the limit of 200 MiB. Split it, or export one board at a time.";
/// The largest import as Base64.
pub const IMPORT_REQUEST_BYTES: usize = 268 * MEBIBYTE;
/// Room for the longest text with every character escaped.
pub const REQUEST_BYTES: usize = 8 * MEBIBYTE;
/// The same, and its attachments as Base64.
pub const MESSAGE_REQUEST_BYTES: usize = REQUEST_BYTES + 28 * MEBIBYTE;

/// A one-line name, trimmed.
pub fn title(field: &str, value: &str) -> Result<String> {
    let value = value.trim();
    if value.chars().nth(TITLE_CHARACTERS).is_some() {
        return Err(Error::invalid(format!("The {field} is longer than the limit of 1,000 characters. Shorten it.")));
    }
    required_text(field, value)?;
    Ok(value.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" "))
}

pub fn required_text(field: &str, value: &str) -> Result<()> {
    if value.trim().is_empty() {
        return Err(Error::invalid(format!("The {field} is empty. Write something first.")));
    }
    text(field, value)
}

pub fn text(field: &str, value: &str) -> Result<()> {
    if value.len() > TEXT_BYTES {
        return Err(Error::invalid(format!("The {field} is larger than the limit of 1 MiB. Shorten it.")));
    }
    if value.contains('\0') {
        return Err(Error::invalid(format!("The {field} holds a NUL character, which is not text. Remove it.")));
    }
    Ok(())
}

pub const TOO_MANY_OUTPUT_FILES: &str = "A job has a limit of 20 output files, over all its attempts.";

pub fn output_file(name: &str, content_type: &str, bytes: u64) -> Result<()> {
    let is_plain =
        |text: &str| (1..=OUTPUT_NAME_CHARACTERS).contains(&text.chars().count()) && !text.contains(char::is_control);
    if !is_plain(name) || !is_plain(content_type) {
        return Err(Error::invalid("An output file's name and type must each be one line of 1 to 255 characters."));
    }
    if bytes > OUTPUT_FILE_BYTES as u64 {
        return Err(Error::invalid(format!("{name} is larger than the limit of 10 MiB for an output file.")));
    }
    Ok(())
}

pub fn page(limit: Option<u32>) -> Result<usize> {
    match limit.unwrap_or(DEFAULT_PAGE) {
        limit @ 1..=LARGEST_PAGE => Ok(limit as usize),
        _ => Err(Error::invalid("limit must be between 1 and 1,000. Use nextCursor to get the rest.")),
    }
}

/// Keeps the head and the tail of a long text and says so.
pub fn cut_middle(text: &str, bytes: usize) -> String {
    if text.len() <= bytes {
        return text.to_owned();
    }
    let (head, tail) = (text.floor_char_boundary(bytes / 2), text.ceil_char_boundary(text.len() - bytes / 2));
    format!("{}\n… some lines were cut here …\n{}", &text[..head], &text[tail..])
}

/// The start of a text as one line, for a title or a notification.
pub fn excerpt(text: &str, characters: usize) -> String {
    let start = &text[..text.floor_char_boundary(characters * 8)];
    let line = start.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", line[..end].trim_end()),
        None => line,
    }
}

/// The first few names, and how many more there are.
pub fn some_of<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names = names.into_iter();
    let first: Vec<_> = names.by_ref().take(10).map(|name| excerpt(name, 60)).collect();
    match names.count() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}
