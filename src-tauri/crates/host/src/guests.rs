//! What a phone sees of this computer: only what is in the folders that the owner shared.

use std::path::Path;

use nudge_api::{Caller, CallerKind, Change, Computer, Error, GetCard, Link, Operation, Result, StartJob};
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
    if operation != StartJob::SPEC.name {
        return Ok(());
    }
    let Some(config) = limits(host, caller)? else { return Ok(()) };
    let card_id = input["cardId"].as_str().map(str::to_owned);
    let card = Link::local(host.board.clone(), caller.clone()).call(GetCard { card_id }).await?.card;
    let folder =
        host.home.folder_for(&config, &card.board_id, Some(&card.id))?.or(host.preferences.borrow().workspace.clone());
    folder.filter(|folder| config.shares(folder)).map(drop).ok_or_else(Error::not_shared)
}
