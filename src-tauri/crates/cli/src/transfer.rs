//! `import` and `export`.

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
};

use base64::{Engine, engine::general_purpose::STANDARD};
use nudge_api::{
    DateOrder, Error, ExportBoards, ExportFormat, ImportFile, Imported, Operation, Result, encode, limits,
};
use nudge_host::link_for_command;
use nudge_system::files;

#[derive(clap::Args)]
pub struct Import {
    /// Trello's JSON export, a CSV file, or Nudge's JSON export
    file: PathBuf,
    /// Only show what would be imported
    #[arg(long)]
    preview: bool,
    /// Read 03/04/2027 as 3 April
    #[arg(long, conflicts_with = "month_first")]
    day_first: bool,
    /// Read 03/04/2027 as 4 March
    #[arg(long)]
    month_first: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct Export {
    /// The id of one board [default: all]
    #[arg(long, value_name = "ID")]
    board: Option<String>,
    /// JSON imports back whole; CSV holds the cards [default: by the file's name, else json]
    #[arg(long, value_parser = ["json", "csv"], ignore_case = true)]
    format: Option<String>,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Import {
    pub async fn run(self) -> Result<()> {
        if fs::metadata(&self.file).map_err(files::naming(&self.file))?.len() > limits::IMPORT_BYTES as u64 {
            return Err(Error::invalid(limits::IMPORT_TOO_LARGE));
        }
        let request = ImportFile {
            file_name: self.file.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            data: STANDARD.encode(fs::read(&self.file).map_err(files::naming(&self.file))?),
            date_order: self
                .day_first
                .then_some(DateOrder::DayFirst)
                .or(self.month_first.then_some(DateOrder::MonthFirst)),
            preview: Some(self.preview),
        };
        let imported = link_for_command(&ImportFile::SPEC)?.call(request).await.map_err(|mut error| {
            if error.message.ends_with("the month first.") {
                error.message += " Add --day-first or --month-first.";
            }
            error
        })?;
        let text = if self.json { format!("{:#}\n", encode(imported)?) } else { describe(&imported, self.preview) };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}

fn describe(imported: &Imported, preview: bool) -> String {
    let mut text = String::new();
    for board in &imported.boards {
        text += &format!("{} the board \"{}\":\n", if preview { "This would make" } else { "Made" }, board.title);
        text.extend(board.lists.iter().map(|list| format!("  {:>6}  {}\n", list.cards, list.title)));
    }
    text + &imported.left_out.iter().map(|sentence| format!("{sentence}\n")).collect::<String>()
}

impl Export {
    pub async fn run(self) -> Result<()> {
        let by_name = self.output.as_ref().and_then(|file| file.extension()?.to_str());
        let is_csv = self.format.as_deref().or(by_name).is_some_and(|format| format.eq_ignore_ascii_case("csv"));
        let request =
            ExportBoards { board_id: self.board, format: if is_csv { ExportFormat::Csv } else { ExportFormat::Json } };
        let content = link_for_command(&ExportBoards::SPEC)?.call(request).await?.content;
        match self.output {
            Some(file) => Ok(files::replace(&std::path::absolute(file)?, content.as_bytes())?),
            None => Ok(io::stdout().write_all(content.as_bytes())?),
        }
    }
}
