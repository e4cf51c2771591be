use macro_rules_attribute::apply;

use crate::{Created, Done};

#[apply(wire)]
pub struct Canvas {
    pub id: String,
    pub board_id: String,
    pub title: String,
}

#[apply(wire)]
pub struct CanvasNode {
    pub id: String,
    pub canvas_id: String,
    pub kind: NodeKind,
    pub title: String,
    /// A note's Markdown, a card's id, a page's HTML or a Canva embed address. `get_canvas` leaves out HTML.
    pub content: Option<String>,
    /// Why stored HTML cannot be shown.
    pub unsupported: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    /// Goes up with each change of the content.
    pub content_revision: i64,
}

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum NodeKind {
    Note,
    Card,
    Html,
    Canva,
}

/// The canvases of a board.
#[apply(operation)]
#[declare(Board::list_canvases -> Canvases, Reads, for Owner | Device | Assistant)]
pub struct ListCanvases {
    pub board_id: String,
}

#[apply(wire)]
pub struct Canvases {
    pub canvases: Vec<Canvas>,
}

/// Adds an empty canvas to a board.
#[apply(operation)]
#[declare(Board::create_canvas -> CanvasCreated, Adds, for Owner | Device | Assistant)]
pub struct CreateCanvas {
    pub board_id: String,
    pub title: String,
}

#[apply(wire)]
pub struct CanvasCreated {
    pub canvas: Canvas,
    #[serde(flatten)]
    pub created: Created,
}

/// One canvas with its notes, cards and HTML nodes. Read a node's HTML with get_canvas_node.
#[apply(operation)]
#[declare(Board::get_canvas -> CanvasDetails, Reads, for Owner | Device | Assistant)]
#[derive(Default)]
pub struct GetCanvas {
    pub canvas_id: String,
    /// The nextCursor of the page before.
    pub cursor: Option<String>,
    /// 100 by default, 1000 at most.
    pub limit: Option<u32>,
}

#[apply(wire)]
pub struct CanvasDetails {
    pub canvas: Canvas,
    pub nodes: Vec<CanvasNode>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub next_cursor: Option<String>,
}

/// Renames a canvas.
#[apply(operation)]
#[declare(Board::update_canvas -> Done, Changes, for Owner | Device)]
pub struct UpdateCanvas {
    pub canvas_id: String,
    pub title: String,
}

/// Removes a canvas and its nodes for good. Cards shown on it stay on the board.
#[apply(operation)]
#[declare(Board::delete_canvas -> Done, Changes, for Owner | Device)]
pub struct DeleteCanvas {
    pub canvas_id: String,
}

/// One node of a canvas with all its content.
#[apply(operation)]
#[declare(Board::get_canvas_node -> NodeResult, Reads, for Owner | Device | Assistant)]
pub struct GetCanvasNode {
    pub node_id: String,
}

#[apply(wire)]
pub struct NodeResult {
    pub node: CanvasNode,
}

#[apply(wire)]
pub struct NodeCreated {
    pub node: CanvasNode,
    #[serde(flatten)]
    pub created: Created,
}

/// Puts a self-contained HTML page on a canvas: inline scripts, styles and data only, 900 KB at most. It gets no network, so embeds and CDNs cannot work. Success means saved, not that it runs.
#[apply(operation)]
#[declare(Board::create_html_node -> NodeCreated, Adds, for Owner | Device | Assistant)]
#[derive(Default)]
pub struct CreateHtmlNode {
    pub html: String,
    pub canvas_id: Option<String>,
    /// Without canvasId: this board's first canvas, which is made if there is none.
    pub board_id: Option<String>,
    pub title: Option<String>,
    pub x: Option<f64>,
    pub y: Option<f64>,
    pub width: Option<f64>,
    pub height: Option<f64>,
}

/// Replaces the HTML or title of an HTML node, under the rules of create_html_node. If refused, the old HTML stays.
#[apply(operation)]
#[declare(Board::update_html_node -> NodeResult, Changes, for Owner | Device | Assistant)]
pub struct UpdateHtmlNode {
    pub node_id: String,
    pub html: Option<String>,
    pub title: Option<String>,
}

/// Puts a note, a card, an HTML page or a Canva design on a canvas.
#[apply(operation)]
#[declare(Board::create_canvas_node -> NodeCreated, Adds, for Owner | Device)]
pub struct CreateCanvasNode {
    pub canvas_id: String,
    pub kind: NodeKind,
    /// Markdown, a card's id, HTML or a Canva link.
    pub content: String,
    pub title: Option<String>,
    pub x: Option<f64>,
    pub y: Option<f64>,
    pub width: Option<f64>,
    pub height: Option<f64>,
}

/// Moves, resizes or edits a node.
#[apply(operation)]
#[declare(Board::update_canvas_node -> NodeResult, Changes, for Owner | Device)]
#[derive(Default)]
pub struct UpdateCanvasNode {
    pub node_id: String,
    pub content: Option<String>,
    /// The contentRevision that the new content is based on. If it has changed since, nothing is saved.
    pub content_revision: Option<i64>,
    pub title: Option<String>,
    pub x: Option<f64>,
    pub y: Option<f64>,
    pub width: Option<f64>,
    pub height: Option<f64>,
}

/// Removes a node, and returns it with its content so that it can be put back.
#[apply(operation)]
#[declare(Board::delete_canvas_node -> NodeResult, Changes, for Owner | Device)]
pub struct DeleteCanvasNode {
    pub node_id: String,
}
