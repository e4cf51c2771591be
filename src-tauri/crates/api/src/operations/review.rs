use macro_rules_attribute::apply;

use crate::{ComputerResult, Done, FileContent, JobResult};

/// What a job added, changed, removed and renamed. It is kept on the computer that did the work.
#[apply(operation)]
#[declare(Host::get_job_changes -> JobChanges, Reads, for Owner | Device)]
#[derive(Default)]
pub struct GetJobChanges {
    pub job_id: String,
    pub cursor: Option<String>,
    pub limit: Option<u32>,
}

#[apply(wire)]
#[derive(Default)]
pub struct JobChanges {
    /// False if the job has had no writing turn here, ran without undo, or its snapshots were cleaned up.
    pub available: bool,
    /// By path, up to the end of the latest turn.
    pub files: Vec<ChangedFile>,
    /// How many files there are in each state, on all pages.
    pub held: i64,
    pub applied: i64,
    pub undone: i64,
    /// It worked in the folder itself, not in a private copy.
    pub in_place: bool,
    /// What undo does not reach, one sentence each.
    pub not_covered: Vec<String>,
    pub is_repository: bool,
    /// Made by the agent or by `commit_job`, oldest first. Undo leaves them; see `revert_commits`.
    pub commits: Vec<Commit>,
    /// Holds the commits that the agent made in a private copy.
    pub branch: Option<String>,
    pub pull_request_url: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub next_cursor: Option<String>,
}

#[apply(wire)]
pub struct ChangedFile {
    /// Inside the job's folder, with forward slashes.
    pub path: String,
    pub change: FileChange,
    pub renamed_from: Option<String>,
    pub kind: FileKind,
    pub state: ChangeState,
    pub bytes_before: Option<i64>,
    pub bytes_after: Option<i64>,
    /// Nothing ties it to the agent, so undo leaves it unless it is named.
    pub possibly_yours: bool,
    /// False if a version was too large to keep.
    pub can_undo: bool,
}

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum FileChange {
    Added,
    Changed,
    /// Only who may read or run it.
    Permissions,
    Removed,
    Renamed,
}

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum FileKind {
    File,
    Link,
    /// Listed only if nothing inside it is.
    Folder,
}

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum ChangeState {
    /// Still in the private copy; see `keep_changes` and `discard_changes`.
    Held,
    Applied,
    Undone,
}

#[apply(wire)]
pub struct Commit {
    pub id: String,
    pub subject: String,
    pub pushed: bool,
    pub reverted: bool,
}

/// The lines that differ between a file's two versions; for Word, Excel and PDF files, in their text.
#[apply(operation)]
#[declare(Host::get_file_diff -> FileDiff, Reads, for Owner | Device)]
pub struct GetFileDiff {
    pub job_id: String,
    pub path: String,
}

#[apply(wire)]
pub struct FileDiff {
    /// False if no text could be read from it, as from a picture.
    pub is_text: bool,
    /// Each is a run of changed lines with a few around them.
    pub hunks: Vec<Vec<DiffLine>>,
    /// There were more than 2,000 lines, or a line was cut.
    pub truncated: bool,
}

#[apply(wire)]
pub struct DiffLine {
    /// Its number before and after; one is absent for a line that was added or removed.
    pub before: Option<i64>,
    pub after: Option<i64>,
    pub text: String,
}

/// Up to 8 MiB of a changed file as it was before or after. `truncated` says that more follows.
#[apply(operation)]
#[declare(Host::get_file_version -> FileContent, Reads, for Owner | Device)]
pub struct GetFileVersion {
    pub job_id: String,
    pub path: String,
    pub version: Version,
    pub offset: Option<u32>,
}

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum Version {
    Before,
    After,
}

/// Declares an operation that changes the user's files: all of them, or none while a decision is missing.
macro_rules! folder_operation {
    ($(#[doc = $documentation:literal])+ $name:ident, $input:ident) => {
        operation! {
            $(#[doc = $documentation])+
            #[declare(Host::$name -> FolderResult, Changes, for Owner | Device)]
            #[derive(Default)]
            pub struct $input {
                pub job_id: String,
                /// Only these files, even if they are possibly yours.
                pub paths: Option<Vec<String>>,
                /// Without `paths`: files that are possibly yours, to take in as well.
                pub include: Option<Vec<String>>,
                /// Of the conflicts, those to overwrite. What is overwritten is saved first.
                pub replace: Option<Vec<String>>,
                /// Of the conflicts, those to leave as they are now.
                pub keep: Option<Vec<String>>,
                /// Only say what would happen.
                pub preview: Option<bool>,
            }
        }
    };
}

folder_operation! {
    /// Takes a job's changes out of its folder and keeps everyone else's. If that needs a decision, nothing changes.
    undo_job, UndoJob
}

folder_operation! {
    /// Puts back what `undo_job` took out.
    redo_job, RedoJob
}

folder_operation! {
    /// Brings the held changes of a stopped or failed job into its folder.
    keep_changes, KeepChanges
}

#[apply(wire)]
#[derive(Default)]
pub struct FolderResult {
    /// False for a preview, and while there are conflicts.
    pub applied: bool,
    /// What happens to each file; the first 1,000.
    pub steps: Vec<FileStep>,
    pub step_count: i64,
    /// Each needs a place in `replace` or `keep`.
    pub conflicts: Vec<FileConflict>,
    /// Possibly yours, or too large to have been kept; the first 1,000.
    pub left_alone: Vec<String>,
}

#[apply(wire)]
pub struct FileStep {
    pub path: String,
    pub action: FileAction,
}

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum FileAction {
    Create,
    Replace,
    /// Someone else's edits to it stay.
    Merge,
    Remove,
}

#[apply(wire)]
pub struct FileConflict {
    pub path: String,
    /// One sentence.
    pub reason: String,
    /// False if it can only be kept.
    pub can_replace: bool,
}

/// Throws away the held changes of a job that is not running, for good.
#[apply(operation)]
#[declare(Host::discard_changes -> Done, Changes, for Owner | Device)]
pub struct DiscardChanges {
    pub job_id: String,
}

/// Moves a job's card to Done. Its changes can still be undone, until they are cleaned up.
#[apply(operation)]
#[declare(Host::accept_job -> JobResult, Changes, for Owner | Device)]
pub struct AcceptJob {
    pub job_id: String,
}

/// Commits a job's changes, and none of yours, to the current branch; or to a new one with a pull request.
#[apply(operation)]
#[declare(Host::commit_job -> JobChanges, Adds, for Owner)]
#[derive(Default)]
pub struct CommitJob {
    pub job_id: String,
    /// The card's title by default.
    pub message: Option<String>,
    /// Pushes a new branch to origin and opens a pull request with gh.
    pub pull_request: Option<bool>,
}

/// Adds a commit that takes back those of the job's commits that are on the current branch. It pushes nothing.
#[apply(operation)]
#[declare(Host::revert_commits -> JobChanges, Adds, for Owner)]
pub struct RevertCommits {
    pub job_id: String,
}

/// How much room snapshots and private copies take.
#[apply(operation)]
#[declare(Host::get_storage -> Storage, Reads, for Owner)]
pub struct GetStorage {}

/// Removes the snapshots of all reviewed jobs, which can then no longer be undone.
#[apply(operation)]
#[declare(Host::clean_up_storage -> Storage, Changes, for Owner)]
pub struct CleanUpStorage {}

#[apply(wire)]
pub struct Storage {
    pub snapshot_bytes: i64,
    pub copy_bytes: i64,
    pub copies: i64,
}

/// For a folder past the limit of undo: leaves out some of its folders, or turns undo off there.
#[apply(operation)]
#[declare(Host::set_folder_undo -> ComputerResult, Changes, for Owner)]
pub struct SetFolderUndo {
    pub path: String,
    pub enabled: bool,
    /// Folders inside it, such as "Videos/raw".
    pub exclude: Vec<String>,
}

/// Notes on a job's card what a person did with its changes.
#[apply(operation)]
#[declare(Board::report_review -> Done, Adds, for Runner)]
pub struct ReportReview {
    pub job_id: String,
    /// Such as "undid its changes".
    pub deed: String,
}
