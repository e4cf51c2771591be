use nudge_api::{
    CanvasNode, CreateCanvas, CreateCanvasNode, CreateHtmlNode, DeleteCanvasNode, Error, GetCanvasNode, ListCanvases,
    NodeCreated, NodeKind, NodeResult, Result, UpdateCanvasNode, UpdateHtmlNode, limits,
};
use nudge_store::{Named, Row, Sql, with};
use nudge_system::secret::new_id;

use super::{canva, create_canvas, html, link_to, list_canvases};
use crate::{boards, events::Subject, work::Work};

const COLUMNS: &str = "id, canvas_id, kind, title, x, y, width, height, content_revision";
const GAP: f64 = 40.0;

pub fn get_canvas_node(work: &mut Work, GetCanvasNode { node_id }: GetCanvasNode) -> Result<NodeResult> {
    work.enter_node(&node_id)?;
    let mut node = load_node(work.sql, &node_id)?;
    if let (NodeKind::Html, Some(page)) = (node.kind, &node.content) {
        node.unsupported = html::check(page).err().map(|error| error.message);
    }
    Ok(NodeResult { node })
}

pub fn create_html_node(work: &mut Work, input: CreateHtmlNode) -> Result<NodeCreated> {
    let CreateHtmlNode { html: content, canvas_id, board_id, title, x, y, width, height } = input;
    let canvas_id = match canvas_id {
        Some(canvas_id) => canvas_id,
        None => {
            let board_id = boards::enter_named_or_only(work, board_id)?;
            match list_canvases(work, ListCanvases { board_id: board_id.clone() })?.canvases.into_iter().next() {
                Some(first) => first.id,
                None => create_canvas(work, CreateCanvas { board_id, title: "Canvas".into() })?.canvas.id,
            }
        }
    };
    create_canvas_node(work, CreateCanvasNode { canvas_id, kind: NodeKind::Html, content, title, x, y, width, height })
}

pub fn update_html_node(
    work: &mut Work,
    UpdateHtmlNode { node_id, html, title }: UpdateHtmlNode,
) -> Result<NodeResult> {
    work.enter_node(&node_id)?;
    if load_node(work.sql, &node_id)?.kind != NodeKind::Html {
        return Err(Error::invalid("That is not an HTML node. Make one with create_html_node."));
    }
    update_canvas_node(work, UpdateCanvasNode { node_id, content: html, title, ..UpdateCanvasNode::default() })
}

pub fn create_canvas_node(work: &mut Work, input: CreateCanvasNode) -> Result<NodeCreated> {
    let board_id = work.enter_canvas(&input.canvas_id)?;
    let query = "SELECT MAX(x + width), MAX(position) FROM nodes WHERE canvas_id = ?1";
    let last = work
        .sql
        .first(query, with![&input.canvas_id], |row| Ok((row.take::<Option<f64>>()?, row.take::<Option<i64>>()?)))?;
    let (right_edge, position) = last.unwrap_or_default();
    let (width, height) = match input.kind {
        NodeKind::Note | NodeKind::Card => (240.0, 160.0),
        NodeKind::Html | NodeKind::Canva => (640.0, 480.0),
    };
    let node = CanvasNode {
        id: new_id("node"),
        content: Some(checked_content(work, &board_id, input.kind, input.content)?),
        canvas_id: input.canvas_id,
        kind: input.kind,
        title: input.title.unwrap_or_default(),
        unsupported: None,
        x: input.x.or(right_edge.map(|edge| edge + GAP)).unwrap_or(0.0),
        y: input.y.unwrap_or(0.0),
        width: input.width.unwrap_or(width),
        height: input.height.unwrap_or(height),
        content_revision: 0,
    };
    let node = save(work, &board_id, node, position.unwrap_or(0) + 1)?;
    Ok(NodeCreated { created: link_to(&super::load(work.sql, &node.canvas_id)?), node })
}

pub fn update_canvas_node(work: &mut Work, input: UpdateCanvasNode) -> Result<NodeResult> {
    let board_id = work.enter_node(&input.node_id)?;
    let mut node = load_node(work.sql, &input.node_id)?;
    if let Some(content) = input.content.filter(|content| Some(content) != node.content.as_ref()) {
        if input.content_revision.is_some_and(|revision| revision != node.content_revision) {
            return Err(Error::conflict(
                "Someone changed this meanwhile, so nothing was saved. Read it again, then edit.",
            ));
        }
        node.content = Some(checked_content(work, &board_id, node.kind, content)?);
        node.content_revision += 1;
    }
    node.title = input.title.unwrap_or(node.title);
    (node.x, node.y) = (input.x.unwrap_or(node.x), input.y.unwrap_or(node.y));
    (node.width, node.height) = (input.width.unwrap_or(node.width), input.height.unwrap_or(node.height));
    Ok(NodeResult { node: save(work, &board_id, node, 0)? })
}

pub fn delete_canvas_node(work: &mut Work, DeleteCanvasNode { node_id }: DeleteCanvasNode) -> Result<NodeResult> {
    let board_id = work.enter_node(&node_id)?;
    let node = load_node(work.sql, &node_id)?;
    work.sql.execute("DELETE FROM nodes WHERE id = ?1", with![&node_id])?;
    work.record(&board_id, Subject::Canvas, &node.canvas_id)?;
    Ok(NodeResult { node })
}

fn checked_content(work: &mut Work, board_id: &str, kind: NodeKind, content: String) -> Result<String> {
    match kind {
        NodeKind::Note => limits::text("note", &content)?,
        NodeKind::Html => html::check(&content)?,
        NodeKind::Canva => return canva::embed_address(&content),
        NodeKind::Card if work.enter_card(Some(&content))?.board_id == board_id => {}
        NodeKind::Card => return Err(Error::invalid("That card is on another board. Choose one of this board's.")),
    }
    Ok(content)
}

/// Only a new node takes the position. What is returned leaves out HTML, which the caller has just sent.
fn save(work: &mut Work, board_id: &str, mut node: CanvasNode, position: i64) -> Result<CanvasNode> {
    node.title = if node.title.trim().is_empty() { String::new() } else { limits::title("title", &node.title)? };
    let is_near = [node.x, node.y].iter().all(|value| value.abs() <= 1e7);
    if !is_near || [node.width, node.height].iter().any(|value| !(20.0..=20_000.0).contains(value)) {
        return Err(Error::invalid(
            "x and y must be within 10,000,000 of zero, width and height between 20 and 20,000.",
        ));
    }
    #[rustfmt::skip]
    work.sql.execute(
        "INSERT INTO nodes VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11) ON CONFLICT (id) DO UPDATE
         SET title = ?5, x = ?6, y = ?7, width = ?8, height = ?9, content_revision = ?10, content = ?11",
        with![
            &node.id, &node.canvas_id, position, Named(node.kind), &node.title, node.x, node.y, node.width, node.height,
            node.content_revision, &node.content,
        ],
    )?;
    work.record(board_id, Subject::Canvas, &node.canvas_id)?;
    node.content.take_if(|_| node.kind == NodeKind::Html);
    Ok(node)
}

/// Nodes in the order in which they were made, without HTML.
pub fn outline(sql: &mut Sql, canvas_id: &str, after: i64, count: usize) -> Result<Vec<(i64, CanvasNode)>> {
    let query = format!(
        "SELECT position, {COLUMNS}, CASE WHEN kind <> 'html' THEN content END FROM nodes
         WHERE canvas_id = ?1 AND position > ?2 ORDER BY position LIMIT ?3"
    );
    sql.all(&query, with![canvas_id, after, count as i64], |row| Ok((row.take()?, read(row)?)))
}

pub fn load_node(sql: &mut Sql, id: &str) -> Result<CanvasNode> {
    let node = sql.first(&format!("SELECT {COLUMNS}, content FROM nodes WHERE id = ?1"), with![id], read)?;
    node.ok_or_else(|| Error::not_found("That node is gone."))
}

fn read(row: &mut Row) -> Result<CanvasNode> {
    Ok(CanvasNode {
        id: row.take()?,
        canvas_id: row.take()?,
        kind: row.named()?,
        title: row.take()?,
        x: row.take()?,
        y: row.take()?,
        width: row.take()?,
        height: row.take()?,
        content_revision: row.take()?,
        content: row.take()?,
        unsupported: None,
    })
}
