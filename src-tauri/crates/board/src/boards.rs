use nudge_api::{
    Board, BoardCreated, BoardDefaults, BoardResult, BoardRole, Boards, CreateBoard, Created, DeleteBoard, EntityKind,
    Error, GetBoard, ListBoards, Result, SetBoardDefaults, UpdateBoard, limits,
};
use nudge_store::{Sql, with};
use nudge_system::secret::new_id;

use crate::{cards, events::Subject, jobs, labels, lists, people, typed, work::Work};

pub fn list_boards(work: &mut Work, _: ListBoards) -> Result<Boards> {
    Ok(Boards { boards: ids_of_caller(work)?.iter().map(|id| load(work.sql, id)).collect::<Result<_>>()? })
}

pub fn get_board(work: &mut Work, GetBoard { board_id }: GetBoard) -> Result<BoardResult> {
    work.enter_board(&board_id)?;
    Ok(BoardResult { board: load(work.sql, &board_id)? })
}

pub fn create_board(work: &mut Work, CreateBoard { title }: CreateBoard) -> Result<BoardCreated> {
    let id = insert(work, &limits::title("title", &title)?)?;
    for title in lists::FIRST {
        lists::insert(work, &id, title, lists::stage_of(title))?;
    }
    let BoardResult { board } = changed(work, &id)?;
    Ok(BoardCreated { created: Created::one(EntityKind::Board, &id, &board.title, &id), board })
}

pub fn update_board(work: &mut Work, UpdateBoard { board_id, title }: UpdateBoard) -> Result<BoardResult> {
    work.enter_board(&board_id)?;
    work.sql
        .execute("UPDATE boards SET title = ?2 WHERE id = ?1", with![&board_id, limits::title("title", &title)?])?;
    changed(work, &board_id)
}

pub fn set_board_defaults(
    work: &mut Work,
    SetBoardDefaults { board_id, defaults }: SetBoardDefaults,
) -> Result<BoardResult> {
    work.enter_board(&board_id)?;
    limits::text("text of the instructions", &defaults.instructions)?;
    let defaults = BoardDefaults {
        agent: typed::optional_name("agent", defaults.agent)?,
        model: typed::optional_name("model", defaults.model)?,
        repository: typed::unless_none(&defaults.repository.unwrap_or_default(), typed::repository)?,
        ..defaults
    };
    work.sql.execute(
        "UPDATE boards SET defaults = ?2 WHERE id = ?1",
        with![&board_id, serde_json::to_string(&defaults)?],
    )?;
    changed(work, &board_id)
}

pub fn delete_board(work: &mut Work, DeleteBoard { board_id }: DeleteBoard) -> Result<Boards> {
    work.enter_board(&board_id)?;
    if ids_of_caller(work)?.len() == 1 {
        return Err(Error::conflict("This is your only board. Make another first."));
    }
    if work.sql.find::<i64>("SELECT 1 FROM jobs WHERE state = 'running' AND board_id = ?1", with![&board_id])?.is_some()
    {
        return Err(Error::conflict("An agent is working on this board. Wait for it, or stop it first."));
    }
    for card_id in work.sql.column::<String>("SELECT id FROM cards WHERE board_id = ?1", with![&board_id])? {
        cards::erase(work.sql, &card_id)?;
    }
    for job_id in work.sql.column::<String>("SELECT id FROM jobs WHERE board_id = ?1", with![&board_id])? {
        jobs::erase(work.sql, &job_id)?;
    }
    work.sql.execute(
        "DELETE FROM nodes WHERE canvas_id IN (SELECT id FROM canvases WHERE board_id = ?1)",
        with![&board_id],
    )?;
    for table in ["canvases", "labels", "lists", "events", "members"] {
        work.sql.execute(&format!("DELETE FROM {table} WHERE board_id = ?1"), with![&board_id])?;
    }
    work.sql.execute("DELETE FROM boards WHERE id = ?1", with![&board_id])?;
    // Followers find a board of their cursor gone, and read afresh.
    work.has_events = true;
    list_boards(work, ListBoards {})
}

/// Makes an empty board of the caller's, and returns its id.
pub fn insert(work: &mut Work, title: &str) -> Result<String> {
    let id = new_id("board");
    work.sql.execute("INSERT INTO boards (id, title) VALUES (?1, ?2)", with![&id, title])?;
    work.sql.execute("INSERT INTO members VALUES (?1, ?2)", with![&work.caller.user_id, &id])?;
    Ok(id)
}

pub fn changed(work: &mut Work, id: &str) -> Result<BoardResult> {
    work.record(id, Subject::Board, id)?;
    Ok(BoardResult { board: load(work.sql, id)? })
}

pub fn ids_of_caller(work: &mut Work) -> Result<Vec<String>> {
    work.sql.column("SELECT board_id FROM members WHERE user_id = ?1 ORDER BY board_id", with![&work.caller.user_id])
}

/// Enters the named board, or the caller's only one.
pub fn enter_named_or_only(work: &mut Work, board_id: Option<String>) -> Result<String> {
    let board_id = match board_id {
        Some(board_id) => board_id,
        None => match <[String; 1]>::try_from(ids_of_caller(work)?) {
            Ok([only]) => only,
            Err(_) => return Err(Error::invalid("Say which board: pass boardId. list_boards shows them.")),
        },
    };
    work.enter_board(&board_id)?;
    Ok(board_id)
}

pub fn load(sql: &mut Sql, id: &str) -> Result<Board> {
    Ok(Board {
        id: id.into(),
        title: sql.value("SELECT title FROM boards WHERE id = ?1", with![id])?,
        lists: lists::of_board(sql, id)?,
        labels: labels::of_board(sql, id)?,
        members: people::members(sql, id)?,
        role: BoardRole::Owner,
        defaults: defaults(sql, id)?,
    })
}

pub fn defaults(sql: &mut Sql, id: &str) -> Result<BoardDefaults> {
    Ok(serde_json::from_str(&sql.value::<String>("SELECT defaults FROM boards WHERE id = ?1", with![id])?)?)
}
