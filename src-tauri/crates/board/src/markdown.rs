//! What the board reads out of Markdown.

use nudge_api::{Tally, limits};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, TextMergeStream};

const PREVIEW_CHARACTERS: usize = 140;
const PREVIEW_SOURCE_BYTES: usize = 4 << 10;

fn events(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TASKLISTS | Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH)
}

/// The first words, without their marks.
pub fn preview(markdown: &str) -> String {
    let mut text = String::new();
    for event in events(&markdown[..markdown.floor_char_boundary(PREVIEW_SOURCE_BYTES)]) {
        match event {
            Event::Text(part) | Event::Code(part) | Event::Html(part) | Event::InlineHtml(part) => text += &part,
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link) => {}
            Event::Start(Tag::Item) if !text.is_empty() => text += " · ",
            Event::End(_) | Event::SoftBreak | Event::HardBreak => text.push(' '),
            _ => {}
        }
    }
    limits::excerpt(&text, PREVIEW_CHARACTERS)
}

pub fn checklist(markdown: &str) -> Tally {
    events(markdown).fold(Tally::default(), |tally, event| match event {
        Event::TaskListMarker(done) => Tally { done: tally.done + i64::from(done), total: tally.total + 1 },
        _ => tally,
    })
}

/// The names after an @, but not in code, a link's address or an email address.
pub fn mentions(markdown: &str) -> Vec<String> {
    let is_in_name = |character: char| character.is_alphanumeric() || "_.-+@".contains(character);
    let (mut names, mut in_code) = (Vec::new(), false);
    for event in TextMergeStream::new(events(markdown)) {
        match event {
            Event::Start(Tag::CodeBlock(_)) => in_code = true,
            Event::End(TagEnd::CodeBlock) => in_code = false,
            Event::Text(text) if !in_code => {
                let prose = text.split_whitespace().filter(|word| !word.contains("://"));
                let words = prose.flat_map(|word| word.split(|character| !is_in_name(character)));
                names.extend(
                    words.filter_map(|word| Some(word.strip_prefix('@')?.trim_end_matches(['.', '-']).to_owned())),
                );
            }
            _ => {}
        }
    }
    names.sort_unstable();
    names.dedup();
    names
}
