use nudge_api::{
    Board, BoardCreated, BoardResult, Boards, CreateBoard, Created, EntityKind, GetBoard, List, ListBoards, Result,
    Stage, limits,
};
use nudge_store::{Named, Sql, with};
use nudge_system::secret::new_id;

use crate::{events::Subject, work::Work};

const FIRST_LISTS: [(&str, Stage); 4] =
    [("Backlog", Stage::Backlog), ("In progress", Stage::InProgress), ("Review", Stage::Review), ("Done", Stage::Done)];

pub fn list_boards(work: &mut Work, _: ListBoards) -> Result<Boards> {
    Ok(Boards { boards: ids_of_caller(work)?.iter().map(|id| load(work.sql, id)).collect::<Result<_>>()? })
}

pub fn get_board(work: &mut Work, GetBoard { board_id }: GetBoard) -> Result<BoardResult> {
    work.enter_board(&board_id)?;
    Ok(BoardResult { board: load(work.sql, &board_id)? })
}

pub fn create_board(work: &mut Work, CreateBoard { title }: CreateBoard) -> Result<BoardCreated> {
    let (id, title) = (new_id("board"), limits::title("title", &title)?);
    work.sql.execute("INSERT INTO boards (id, title) VALUES (?1, ?2)", with![&id, &title])?;
    work.sql.execute("INSERT INTO members VALUES (?1, ?2)", with![&work.caller.user_id, &id])?;
    for (position, (title, stage)) in (1..).zip(FIRST_LISTS) {
        let list = with![new_id("list"), &id, title, Named(stage), f64::from(position)];
        work.sql.execute("INSERT INTO lists VALUES (?1, ?2, ?3, ?4, ?5)", list)?;
    }
    work.record(&id, Subject::Board, &id)?;
    Ok(BoardCreated { board: load(work.sql, &id)?, created: Created::one(EntityKind::Board, &id, &title, &id) })
}

pub fn ids_of_caller(work: &mut Work) -> Result<Vec<String>> {
    work.sql.column("SELECT board_id FROM members WHERE user_id = ?1 ORDER BY board_id", with![&work.caller.user_id])
}

pub fn load(sql: &mut Sql, id: &str) -> Result<Board> {
    Ok(Board {
        id: id.into(),
        title: sql.value("SELECT title FROM boards WHERE id = ?1", with![id])?,
        lists: lists(sql, id)?,
    })
}

pub fn lists(sql: &mut Sql, board_id: &str) -> Result<Vec<List>> {
    sql.all("SELECT id, title, stage FROM lists WHERE board_id = ?1 ORDER BY position, id", with![board_id], |row| {
        Ok(List { id: row.take()?, title: row.take()?, stage: row.named()? })
    })
}
