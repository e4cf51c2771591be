//! Boards as plain data: Nudge's JSON export. Ids mean something only inside the file.

use nudge_api::{BoardDefaults, Color, ImportedBoard, ImportedList, NodeKind, Priority, Stage, Time};
use serde::{Deserialize, Serialize};

pub const FORMAT: &str = "nudge.export/v1";
/// Stands for whoever exported the file, and then for whoever imports it.
pub const ME: &str = "me";

#[derive(Serialize, Deserialize)]
pub struct Document {
    pub format: String,
    pub boards: Vec<Board>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Board {
    pub title: String,
    pub defaults: BoardDefaults,
    pub labels: Vec<Label>,
    pub lists: Vec<List>,
    pub canvases: Vec<Canvas>,
}

#[derive(Serialize, Deserialize)]
pub struct Label {
    pub id: String,
    pub title: String,
    pub color: Color,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct List {
    pub title: String,
    pub stage: Option<Stage>,
    pub cards: Vec<Card>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Card {
    pub id: Option<String>,
    pub parent_id: Option<String>,
    pub title: String,
    pub description: String,
    pub completed: bool,
    pub icon: Option<String>,
    pub due_date: Option<String>,
    pub priority: Option<Priority>,
    pub label_ids: Vec<String>,
    /// Names, usernames or addresses.
    pub assignees: Vec<String>,
    pub created_at: Option<Time>,
    pub comments: Vec<Line>,
    pub activity: Vec<Line>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Line {
    pub author: String,
    pub agent: Option<String>,
    pub created_at: Time,
    pub body: String,
}

#[derive(Serialize, Deserialize)]
pub struct Canvas {
    pub title: String,
    pub nodes: Vec<Node>,
}

#[derive(Serialize, Deserialize)]
pub struct Node {
    pub kind: NodeKind,
    pub title: String,
    pub content: String,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Document {
    pub fn of(boards: Vec<Board>) -> Self {
        Self { format: FORMAT.into(), boards }
    }
}

impl Board {
    pub fn cards(&self) -> impl Iterator<Item = &Card> {
        self.lists.iter().flat_map(|list| &list.cards)
    }

    pub fn summary(&self) -> ImportedBoard {
        let list = |list: &List| ImportedList {
            title: list.title.clone(),
            cards: list.cards.len() as i64,
            first_titles: list.cards.iter().take(3).map(|card| card.title.clone()).collect(),
        };
        ImportedBoard {
            id: None,
            title: self.title.clone(),
            lists: self.lists.iter().map(list).collect(),
            labels: self.labels.len() as i64,
            comments: self.cards().map(|card| card.comments.len() as i64).sum(),
            canvases: self.canvases.len() as i64,
        }
    }
}

impl List {
    pub fn called(title: &str) -> Self {
        Self { title: title.into(), stage: crate::lists::stage_of(title), cards: Vec::new() }
    }
}
