//! From the store to a document. The trash and jobs stay behind; a backup has those.

use nudge_api::{Card, Comment, ListCanvases, NodeKind, Result, User};
use nudge_store::with;

use super::document::{self, ME};
use crate::{boards, canvases, cards, history::Table, work::Work};

const ALL: usize = i32::MAX as usize;

/// Without `whole`, only what a spreadsheet holds.
pub fn load(work: &mut Work, board_id: &str, whole: bool) -> Result<document::Board> {
    let board = boards::load(work.sql, board_id)?;
    let label = |it: nudge_api::Label| document::Label { id: it.id, title: it.title, color: it.color };
    let mut loaded = document::Board {
        title: board.title,
        defaults: board.defaults,
        labels: board.labels.into_iter().map(label).collect(),
        ..Default::default()
    };
    for list in board.lists {
        let cards = cards::select(
            work.sql,
            "c.list_id = ?1 AND c.deleted_at IS NULL ORDER BY c.position, c.id",
            with![&list.id],
        )?;
        let cards =
            cards.into_iter().map(|card| load_card(work, card, &board.members, whole)).collect::<Result<_>>()?;
        loaded.lists.push(document::List { title: list.title, stage: list.stage, cards });
    }
    for canvas in canvases::list_canvases(work, ListCanvases { board_id: board_id.into() })?.canvases {
        let mut nodes = Vec::new();
        for (_, node) in canvases::outline(work.sql, &canvas.id, 0, if whole { ALL } else { 0 })? {
            let node = if node.kind == NodeKind::Html { canvases::load_node(work.sql, &node.id)? } else { node };
            let nudge_api::CanvasNode { kind, title, content, x, y, width, height, .. } = node;
            nodes.push(document::Node { kind, title, content: content.unwrap_or_default(), x, y, width, height });
        }
        loaded.canvases.push(document::Canvas { title: canvas.title, nodes });
    }
    Ok(loaded)
}

fn load_card(work: &mut Work, card: Card, members: &[User], whole: bool) -> Result<document::Card> {
    let me = members.iter().find(|member| member.id == work.caller.user_id);
    let line = |(_, it): (i64, Comment)| {
        let is_mine = me.is_some_and(|me| me.id == it.author.user_id && me.display_name == it.author.name);
        let author = if is_mine { ME.into() } else { it.author.name };
        document::Line { author, agent: it.author.agent, created_at: it.created_at, body: it.body }
    };
    let (mut comments, mut activity) = (Vec::new(), Vec::new());
    if whole {
        comments.extend(Table::Comments.read(work.sql, &card.id, 0, ALL)?.into_iter().map(line));
        activity.extend(Table::Activity.read(work.sql, &card.id, i64::MAX, ALL)?.into_iter().rev().map(line));
    }
    let assigned = members.iter().filter(|member| card.assignee_ids.contains(&member.id));
    let name = |member: &User| if whole && Some(member) == me { ME.into() } else { member.username.clone() };
    Ok(document::Card {
        description: cards::description(work.sql, &card.id)?,
        assignees: assigned.map(name).collect(),
        id: Some(card.id),
        parent_id: card.parent_card_id,
        title: card.title,
        completed: card.completed,
        icon: card.icon,
        due_date: card.due_date,
        priority: card.priority,
        label_ids: card.label_ids,
        created_at: Some(card.created_at),
        comments,
        activity,
    })
}
