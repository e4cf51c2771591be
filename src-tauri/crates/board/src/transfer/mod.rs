//! Import and export. Every kind of file is read into a `Document`, and only that is saved.

mod document;
mod loading;
mod saving;
mod sheet;
mod trello;

use base64::{Engine, engine::general_purpose::STANDARD};
use nudge_api::{
    Error, ExportBoards, ExportFormat, Exported, ImportFile, Imported, Result,
    limits::{self, some_of},
};
use serde::{Deserialize, de::IgnoredAny};

use crate::{boards, people, typed, work::Work};
use document::{Document, FORMAT};

/// What a file gives, and one sentence for each thing that has no place here.
struct Reading {
    document: Document,
    left_out: Vec<String>,
}

pub fn import_file(work: &mut Work, input: ImportFile) -> Result<Imported> {
    if input.data.trim_end_matches('=').len() * 3 / 4 > limits::IMPORT_BYTES {
        return Err(Error::invalid(limits::IMPORT_TOO_LARGE));
    }
    let bytes =
        STANDARD.decode(input.data).map_err(|_| Error::invalid("data is not Base64. Choose the file again."))?;
    let name = std::path::Path::new(&input.file_name).file_stem().unwrap_or_default().to_string_lossy();
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
    let reading = if is_garbled || text.contains('\0') {
        Err(Error::invalid("It is not UTF-8 text. In your spreadsheet, save it as \"CSV UTF-8\"."))
    } else if text.trim_start().starts_with('{') || input.file_name.to_lowercase().ends_with(".json") {
        read_json(&text)
    } else {
        sheet::read(&text, &name, input.date_order)
    };
    let me = people::load(work.sql, &work.caller.user_id)?;
    let checked = reading.and_then(|mut reading| saving::check(&mut reading, &me).map(|()| reading));
    let refusal = |error| {
        Error::invalid(format!("Nothing was imported from {}. {error}", limits::excerpt(&input.file_name, 100)))
    };
    let Reading { document, left_out } = checked.map_err(refusal)?;

    let mut boards = Vec::new();
    for board in document.boards {
        let mut summary = board.summary();
        if input.preview != Some(true) {
            summary.id = Some(saving::save(work, board)?);
        }
        boards.push(summary);
    }
    Ok(Imported { boards, left_out })
}

fn read_json(text: &str) -> Result<Reading> {
    #[derive(Deserialize)]
    struct Kind {
        format: Option<String>,
        lists: Option<IgnoredAny>,
        cards: Option<IgnoredAny>,
    }
    let broken = |error| Error::invalid(format!("Its JSON cannot be read: {error}. Export it again."));
    match serde_json::from_str(text).map_err(broken)? {
        Kind { format: Some(format), .. } if format == FORMAT => {
            Ok(Reading { document: serde_json::from_str(text).map_err(broken)?, left_out: Vec::new() })
        }
        Kind { format: Some(format), .. } if format.starts_with("nudge.") => {
            Err(Error::invalid("It was exported by a newer version. Update Nudge, then try again."))
        }
        Kind { lists: Some(_), cards: Some(_), .. } => Ok(trello::read(serde_json::from_str(text).map_err(broken)?)),
        _ => Err(Error::invalid(
            "It is neither a Trello board nor a Nudge export. In Trello, choose \"Export as JSON\".",
        )),
    }
}

pub fn export_boards(work: &mut Work, ExportBoards { board_id, format }: ExportBoards) -> Result<Exported> {
    let ids = match board_id {
        Some(id) => work.enter_board(&id).map(|()| vec![id])?,
        None => boards::ids_of_caller(work)?,
    };
    let boards =
        ids.iter().map(|id| loading::load(work, id, format == ExportFormat::Json)).collect::<Result<Vec<_>>>()?;
    let name = match &boards[..] {
        [only] => limits::excerpt(&only.title, 60).replace(|it: char| !it.is_alphanumeric() && it != ' ', "-"),
        _ => "Nudge boards".into(),
    };
    let (extension, content) = match format {
        ExportFormat::Json => ("json", serde_json::to_string_pretty(&Document::of(boards))? + "\n"),
        ExportFormat::Csv => ("csv", sheet::write(&boards)?),
    };
    Ok(Exported { file_name: format!("{name} {}.{extension}", typed::today()), content })
}
