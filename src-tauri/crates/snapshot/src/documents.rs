//! The text in a file, for comparing: plain text, or that of a Word, Excel, PowerPoint or PDF file.

use std::io::{Cursor, Read};

use quick_xml::{Reader, escape::resolve_predefined_entity, events::Event};
use zip::ZipArchive;

/// A small file can unpack to any size.
const UNPACKED_BYTES: usize = 64 << 20;

struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    room: usize,
}

enum Part<'a> {
    Open(&'a str, &'a dyn Fn(&str) -> String),
    Text(&'a str),
    Close(&'a str),
}

pub fn text_of(bytes: &[u8]) -> Option<String> {
    if bytes.starts_with(b"%PDF") {
        pdf(bytes)
    } else if bytes.starts_with(b"PK\x03\x04") {
        Package { archive: ZipArchive::new(Cursor::new(bytes)).ok()?, room: UNPACKED_BYTES }.text()
    } else {
        (!bytes.contains(&0)).then(|| String::from_utf8_lossy(bytes).into_owned())
    }
}

fn pdf(bytes: &[u8]) -> Option<String> {
    let options = lopdf::LoadOptions { max_decompressed_size: Some(UNPACKED_BYTES), ..Default::default() };
    let document = lopdf::Document::load_mem_with_options(bytes, options).ok()?;
    let mut text = String::new();
    for page in document.get_pages().into_keys() {
        if text.len() < UNPACKED_BYTES {
            text.extend(document.extract_text_chunks_with_limit(&[page], UNPACKED_BYTES).into_iter().flatten());
        }
    }
    // A scan has no text, and is no more the same for that.
    Some(text).filter(|text| !text.trim().is_empty())
}

impl Package<'_> {
    fn text(mut self) -> Option<String> {
        if self.archive.index_for_name("xl/workbook.xml").is_some() {
            return self.sheets();
        }
        let parts = [
            self.numbered("word/document"),
            self.numbered("word/header"),
            self.numbered("word/foot"),
            self.numbered("ppt/slides/slide"),
        ]
        .concat();
        let text: Option<String> =
            parts.iter().map(|name| self.paragraphs(name, "p").map(|lines| lines.join("\n") + "\n")).collect();
        text.filter(|_| !parts.is_empty())
    }

    /// One line for each cell that holds something.
    fn sheets(&mut self) -> Option<String> {
        let strings = self.paragraphs("xl/sharedStrings.xml", "si").unwrap_or_default();
        let mut titles = Vec::new();
        self.read("xl/workbook.xml", |part| {
            if let Part::Open("sheet", attribute) = part {
                titles.push(attribute("name"));
            }
        })?;
        let mut text = String::new();
        for (number, name) in self.numbered("xl/worksheets/sheet").iter().enumerate() {
            let title = titles.get(number).unwrap_or(name);
            let (mut place, mut is_shared, mut is_formula, mut value, mut formula) =
                (String::new(), false, false, String::new(), String::new());
            self.read(name, |part| match part {
                Part::Open("c", attribute) => {
                    (place, is_shared, value, formula) =
                        (attribute("r"), attribute("t") == "s", String::new(), String::new())
                }
                Part::Open(tag, _) => is_formula = tag == "f",
                Part::Text(more) => *(if is_formula { &mut formula } else { &mut value }) += more,
                Part::Close("c") if !(value.is_empty() && formula.is_empty()) && text.len() < UNPACKED_BYTES => {
                    let shared =
                        value.trim().parse().ok().filter(|_| is_shared).and_then(|index: usize| strings.get(index));
                    let formula = if formula.is_empty() { String::new() } else { format!(" (={})", formula.trim()) };
                    text +=
                        &format!("{title} {place}: {}{formula}\n", shared.unwrap_or(&value).trim().replace('\n', " "));
                }
                Part::Close(_) => {}
            })?;
        }
        Some(text)
    }

    /// The text of each element of this name.
    fn paragraphs(&mut self, name: &str, paragraph: &str) -> Option<Vec<String>> {
        let (mut paragraphs, mut current, mut is_text) = (Vec::new(), String::new(), false);
        self.read(name, |part| match part {
            Part::Open("tab" | "br", _) if !current.is_empty() => current.push(' '),
            Part::Open(tag, _) => is_text = tag == "t",
            Part::Text(more) if is_text => current += more,
            Part::Close(tag) if tag == paragraph => paragraphs.push(std::mem::take(&mut current)),
            Part::Text(_) | Part::Close(_) => is_text = false,
        })?;
        Some(paragraphs)
    }

    /// The parts whose names start so, with 2 before 10.
    fn numbered(&self, start: &str) -> Vec<String> {
        let names =
            (0..self.archive.len()).filter_map(|index| Some(self.archive.name_for_index(index)?.ok()?.to_string()));
        let mut names: Vec<_> = names.filter(|name| name.starts_with(start) && name.ends_with(".xml")).collect();
        names.sort_by_key(|name| (name.len(), name.clone()));
        names
    }

    fn read(&mut self, name: &str, mut hear: impl FnMut(Part)) -> Option<()> {
        let mut xml = String::new();
        self.room -= self.archive.by_name(name).ok()?.take(self.room as u64).read_to_string(&mut xml).ok()?;
        let mut reader = Reader::from_str(&xml);
        reader.config_mut().expand_empty_elements = true;
        loop {
            match reader.read_event().ok()? {
                Event::Start(tag) => {
                    let attribute = |name: &str| {
                        tag.try_get_attribute(name)
                            .ok()
                            .flatten()
                            .map(|it| it.value.replace("&amp;", "&"))
                            .unwrap_or_default()
                    };
                    hear(Part::Open(tag.local_name().as_ref(), &attribute));
                }
                Event::Text(text) => hear(Part::Text(&text)),
                Event::GeneralRef(name) => match name.resolve_char_ref().ok()? {
                    Some(character) => hear(Part::Text(character.encode_utf8(&mut [0; 4]))),
                    None => hear(Part::Text(resolve_predefined_entity(&name).unwrap_or_default())),
                },
                Event::End(tag) => hear(Part::Close(tag.local_name().as_ref())),
                Event::Eof => return Some(()),
                _ => {}
            }
        }
    }
}
