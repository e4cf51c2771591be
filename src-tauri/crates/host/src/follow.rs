//! One stream of changes for a page, since browsers allow few connections to one address.

use std::sync::Arc;

use nudge_api::{Caller, Changes, Follow, FollowBoards, Link, Result};

use crate::{Host, guests};

/// The cursor is the computer's and the boards', joined by a slash.
pub async fn follow(host: &Arc<Host>, caller: &Caller, Follow { cursor }: Follow) -> Result<Changes> {
    let cursor = cursor.unwrap_or_default();
    let (computer_cursor, boards_cursor) = cursor.split_once('/').unwrap_or_default();
    let board = Link::local(host.board.clone(), caller.clone());
    let follow_boards = |cursor: &str, wait| board.call(FollowBoards { cursor: Some(cursor.into()), wait: Some(wait) });
    let boards = tokio::select! {
        boards = follow_boards(boards_cursor, true) => boards?,
        // Asked again, so that a busy chat cannot keep the boards' changes waiting.
        () = host.feed.moves_past(computer_cursor) => follow_boards(boards_cursor, false).await?,
    };
    let mut computer = host.feed.read(computer_cursor);
    if let Some(config) = guests::limits(host, caller)? {
        guests::narrow_changes(&config, &mut computer.changes);
    }
    Ok(Changes {
        cursor: format!("{}/{}", computer.cursor, boards.cursor),
        reset: computer.reset || boards.reset,
        changes: [boards.changes, computer.changes].concat(),
    })
}
