//! Canvases and what is on them.

mod canva;
mod html;
mod nodes;

use nudge_api::{
    Canvas, CanvasCreated, CanvasDetails, Canvases, CreateCanvas, Created, DeleteCanvas, Done, EntityKind, GetCanvas,
    ListCanvases, Result, UpdateCanvas, limits,
    paging::{end_numbered_page, number_in},
};
use nudge_store::{Row, Sql, with};
use nudge_system::secret::new_id;

pub use nodes::*;

use crate::{events::Subject, work::Work};

pub fn list_canvases(work: &mut Work, ListCanvases { board_id }: ListCanvases) -> Result<Canvases> {
    work.enter_board(&board_id)?;
    let query = "SELECT id, board_id, title FROM canvases WHERE board_id = ?1 ORDER BY id";
    Ok(Canvases { canvases: work.sql.all(query, with![&board_id], read)? })
}

pub fn create_canvas(work: &mut Work, CreateCanvas { board_id, title }: CreateCanvas) -> Result<CanvasCreated> {
    work.enter_board(&board_id)?;
    let canvas = Canvas { id: new_id("canvas"), board_id, title: limits::title("title", &title)? };
    work.sql.execute("INSERT INTO canvases VALUES (?1, ?2, ?3)", with![&canvas.id, &canvas.board_id, &canvas.title])?;
    work.record(&canvas.board_id, Subject::Canvas, &canvas.id)?;
    Ok(CanvasCreated { created: link_to(&canvas), canvas })
}

pub fn get_canvas(work: &mut Work, input: GetCanvas) -> Result<CanvasDetails> {
    work.enter_canvas(&input.canvas_id)?;
    let (limit, after) = (limits::page(input.limit)?, number_in(input.cursor, 0)?);
    let (nodes, next_cursor) = end_numbered_page(nodes::outline(work.sql, &input.canvas_id, after, limit + 1)?, limit);
    Ok(CanvasDetails { canvas: load(work.sql, &input.canvas_id)?, nodes, next_cursor })
}

pub fn update_canvas(work: &mut Work, UpdateCanvas { canvas_id, title }: UpdateCanvas) -> Result<Done> {
    let board_id = work.enter_canvas(&canvas_id)?;
    work.sql
        .execute("UPDATE canvases SET title = ?2 WHERE id = ?1", with![&canvas_id, limits::title("title", &title)?])?;
    work.record(&board_id, Subject::Canvas, &canvas_id).map(|_| Done {})
}

pub fn delete_canvas(work: &mut Work, DeleteCanvas { canvas_id }: DeleteCanvas) -> Result<Done> {
    let board_id = work.enter_canvas(&canvas_id)?;
    work.sql.execute("DELETE FROM nodes WHERE canvas_id = ?1", with![&canvas_id])?;
    work.sql.execute("DELETE FROM canvases WHERE id = ?1", with![&canvas_id])?;
    work.record(&board_id, Subject::Canvas, &canvas_id).map(|_| Done {})
}

fn link_to(canvas: &Canvas) -> Created {
    Created::one(EntityKind::Canvas, &canvas.id, &canvas.title, &canvas.board_id)
}

fn load(sql: &mut Sql, id: &str) -> Result<Canvas> {
    let canvas = sql.first("SELECT id, board_id, title FROM canvases WHERE id = ?1", with![id], read)?;
    canvas.ok_or_else(|| nudge_api::Error::not_found("That canvas is gone."))
}

fn read(row: &mut Row) -> Result<Canvas> {
    Ok(Canvas { id: row.take()?, board_id: row.take()?, title: row.take()? })
}
