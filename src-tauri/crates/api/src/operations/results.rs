use macro_rules_attribute::apply;

/// The result of an operation that has nothing to report.
#[apply(wire)]
pub struct Done {}

/// What a create operation made, in the form that any client can show as a link.
#[apply(wire)]
pub struct Created {
    pub schema: String,
    pub entities: Vec<Entity>,
}

#[apply(wire)]
pub struct Entity {
    pub kind: EntityKind,
    pub id: String,
    pub title: String,
    pub board_id: String,
    /// Relative to the address of the page.
    pub url: String,
}

#[apply(wire)]
#[derive(Copy, Eq)]
pub enum EntityKind {
    Board,
    List,
    Label,
    Card,
    Canvas,
}

impl Created {
    pub fn one(kind: EntityKind, id: &str, title: &str, board_id: &str) -> Self {
        let url = match kind {
            EntityKind::Board | EntityKind::List | EntityKind::Label => format!("/boards/{board_id}"),
            EntityKind::Canvas => format!("/boards/{board_id}/canvases/{id}"),
            EntityKind::Card => format!("/boards/{board_id}/cards/{id}"),
        };
        let entity = Entity { kind, id: id.into(), title: title.into(), board_id: board_id.into(), url };
        Self { schema: "nudge.tool-result/v1".into(), entities: vec![entity] }
    }
}
