//! What a phone sees of this computer: only what is in the folders that the owner shared.

use std::path::{Path, PathBuf};

use nudge_api::*;
use nudge_system::Config;
use serde_json::Value;

use crate::{Host, computer};

/// Absent for the owner.
pub fn limits(host: &Host, caller: &Caller) -> Result<Option<Config>> {
    Ok((caller.kind == CallerKind::Device).then(|| Config::load(&host.home)).transpose()?)
}

pub fn narrow_computer(config: &Config, computer: &mut Computer) {
    let folder = config.folder_for_guest(computer.workspace.take().map(|workspace| workspace.path.into()));
    computer.workspace = folder.map(|folder| computer::workspace(config, &folder));
    computer.is_owner = false;
    computer.board_folders.retain(|it| config.shares(Path::new(&it.workspace.path)));
    computer.approvals.retain(|approval| config.shares(Path::new(&approval.folder)));
}

pub fn narrow_changes(config: &Config, changes: &mut Vec<Change>) {
    changes.retain_mut(|change| match change {
        Change::Chat { chat } => config.shares(Path::new(&chat.workspace)),
        Change::Devices => false,
        Change::Computer { computer } => {
            narrow_computer(config, computer);
            true
        }
        _ => true,
    });
}

/// Says no at once to a job that the runner would refuse.
pub async fn check_job(host: &Host, caller: &Caller, operation: &str, input: &Value) -> Result<()> {
    let of_job = [AnswerJob::SPEC.name, SteerJob::SPEC.name, RetryJob::SPEC.name].contains(&operation);
    let of_card = [StartJob::SPEC.name, SetAutoStart::SPEC.name, ConfirmAutoStart::SPEC.name].contains(&operation);
    if !(of_job || of_card || operation == StartIntake::SPEC.name) {
        return Ok(());
    }
    // What names nothing is refused by the operation itself.
    let names_something = ["jobId", "cardId", "card"].iter().any(|field| !input[field].is_null());
    let Some(config) = limits(host, caller)?.filter(|_| names_something) else { return Ok(()) };
    let (board, text) =
        (Link::local(host.board.clone(), caller.clone()), |value: &Value| value.as_str().map(str::to_owned));
    let (earlier, board_id, card_id) = if of_job {
        let job = board.call(GetJob { job_id: text(&input["jobId"]).unwrap_or_default() }).await?.job;
        (job.folder.map(PathBuf::from), job.board_id, job.card_id)
    } else if of_card {
        let card = board.call(GetCard { card_id: text(&input["cardId"]) }).await?.card;
        (None, card.board_id, Some(card.id))
    } else {
        let is_meant = |it: &Board| {
            input["card"]["boardId"] == *it.id || it.lists.iter().any(|list| input["card"]["listId"] == *list.id)
        };
        let boards = board.call(ListBoards {}).await?.boards;
        (
            None,
            boards.iter().find(|it| is_meant(it)).or(boards.first()).map(|it| it.id.clone()).unwrap_or_default(),
            None,
        )
    };
    let folder = earlier.or(host.home.folder_for(&config, &board_id, card_id.as_deref())?).or(host
        .preferences
        .borrow()
        .workspace
        .clone());
    folder.filter(|folder| config.shares(folder)).map(drop).ok_or_else(Error::not_shared)
}
