use macro_rules_attribute::apply;

use crate::{Done, Time};

/// Makes new boards from Trello's JSON export, a CSV file or Nudge's own JSON export: all of it or nothing.
#[apply(operation)]
#[declare(Board::import_file -> Imported, Adds, for Owner)]
pub struct ImportFile {
    /// A board from a CSV file is named after it.
    pub file_name: String,
    /// The file as Base64, 200 MiB at most.
    pub data: String,
    /// How to read 03/04/2027, if the file itself does not show.
    pub date_order: Option<DateOrder>,
    /// Only say what would be imported.
    pub preview: Option<bool>,
}

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

#[apply(wire)]
pub struct Imported {
    pub boards: Vec<ImportedBoard>,
    /// What could not be brought, one sentence each.
    pub left_out: Vec<String>,
}

#[apply(wire)]
pub struct ImportedBoard {
    /// Absent in a preview.
    pub id: Option<String>,
    pub title: String,
    pub lists: Vec<ImportedList>,
    pub labels: i64,
    pub comments: i64,
    pub canvases: i64,
}

#[apply(wire)]
pub struct ImportedList {
    pub title: String,
    /// With subtasks.
    pub cards: i64,
    /// The first few.
    pub first_titles: Vec<String>,
}

/// Writes boards as JSON that imports back whole, or their cards as CSV.
#[apply(operation)]
#[declare(Board::export_boards -> Exported, Reads, for Owner)]
pub struct ExportBoards {
    /// All your boards by default.
    pub board_id: Option<String>,
    pub format: ExportFormat,
}

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum ExportFormat {
    Json,
    Csv,
}

#[apply(wire)]
pub struct Exported {
    pub file_name: String,
    pub content: String,
}

#[apply(wire)]
pub struct Backup {
    pub path: String,
    pub reason: BackupReason,
    pub created_at: Time,
    pub bytes: i64,
}

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum BackupReason {
    Daily,
    Asked,
    BeforeRestore,
    BeforeUpdate,
}

/// The backups in Nudge's own folder, newest first.
#[apply(operation)]
#[declare(Host::list_backups -> Backups, Reads, for Owner)]
pub struct ListBackups {}

#[apply(wire)]
pub struct Backups {
    pub backups: Vec<Backup>,
}

/// Saves a copy of all boards, with their jobs, in one file.
#[apply(operation)]
#[declare(Host::create_backup -> BackupResult, Adds, for Owner)]
pub struct CreateBackup {
    /// A file that does not exist yet; in Nudge's own folder by default.
    pub path: Option<String>,
}

#[apply(wire)]
pub struct BackupResult {
    pub backup: Backup,
}

/// Replaces all boards with those of a backup. What is replaced is backed up first.
#[apply(operation)]
#[declare(Host::restore_backup -> Done, Changes, for Owner)]
pub struct RestoreBackup {
    pub path: String,
}
