//! From a document to the store.

use std::collections::{BTreeSet, HashMap, HashSet};

use nudge_api::{CreateCanvas, CreateCanvasNode, Error, NodeKind, Result, SetBoardDefaults, Tally, User, limits};
use nudge_system::secret::new_id;

use super::{
    Reading,
    document::{Board, Card, Line, List, ME},
    some_of,
};
use crate::{
    boards, canvases,
    cards::{self, Fields, NewCard},
    events::Subject,
    history::{self, Table},
    labels, lists, people, typed,
    work::Work,
};

/// Holds a document to the board's rules, so that a preview refuses what the import would.
pub fn check(Reading { document, left_out }: &mut Reading, me: &User) -> Result<()> {
    let mut strangers = BTreeSet::new();
    for board in &mut document.boards {
        board.title = limits::title("board's name", &board.title)?;
        if board.lists.is_empty() {
            board.lists.extend(lists::FIRST.map(List::called));
        }
        for label in &mut board.labels {
            label.title = limits::title("name of a label", &label.title)?;
        }
        for list in &mut board.lists {
            list.title = limits::title("name of a list", &list.title)?;
            for card in &mut list.cards {
                let title = limits::excerpt(&card.title, 60);
                check_card(card).map_err(|error| Error::invalid(format!("The card \"{title}\": {error}")))?;
                let is_me =
                    |name: &String| typed::same(name, ME) || people::find(std::slice::from_ref(me), name).is_some();
                strangers.extend(card.assignees.extract_if(.., |name| !is_me(name)));
            }
        }
        check_parents(board)?;
    }
    if !strangers.is_empty() {
        let names = some_of(strangers.iter().map(String::as_str));
        left_out.push(format!("Cards are not assigned to people who are not in Nudge: {names}."));
    }
    Ok(())
}

fn check_card(card: &mut Card) -> Result<()> {
    card.title = limits::title("title", &card.title)?;
    card.icon = card.icon.as_deref().map(typed::icon).transpose()?;
    if let Some(day) = card.due_date.as_mut().filter(|day| day.len() != 10 || day.parse::<jiff::civil::Date>().is_err())
    {
        *day = typed::date(day)?;
    }
    limits::text("description", &card.description)?;
    card.comments.iter().chain(&card.activity).try_for_each(|line| limits::text("comment", &line.body))
}

/// Every subtask must lead up to a card of the board, or it would never be seen.
fn check_parents(board: &Board) -> Result<()> {
    let mut children: HashMap<Option<&str>, Vec<&Card>> = HashMap::new();
    let mut ids = HashSet::new();
    for card in board.cards() {
        if let Some(id) = card.id.as_ref().filter(|id| !ids.insert(*id)) {
            return Err(Error::invalid(format!(
                "Two cards have the id {}. Give each its own.",
                limits::excerpt(id, 60)
            )));
        }
        children.entry(card.parent_id.as_deref()).or_default().push(card);
    }
    let mut reached = children.remove(&None).unwrap_or_default();
    while let Some(card) = reached.pop() {
        reached.extend(children.remove(&card.id.as_deref()).unwrap_or_default());
    }
    match children.into_values().flatten().next() {
        Some(card) => Err(Error::invalid(format!(
            "The parent of \"{}\" is not in the file, or is its own subtask. Correct or clear it.",
            limits::excerpt(&card.title, 60)
        ))),
        None => Ok(()),
    }
}

/// Returns the new board's id. Followers hear of the board alone, and read its cards when they open it.
pub fn save(work: &mut Work, board: Board) -> Result<String> {
    let board_id = boards::insert(work, &board.title)?;
    boards::set_board_defaults(
        work,
        SetBoardDefaults { board_id: board_id.clone(), defaults: board.defaults.clone() },
    )?;
    let revision = work.record(&board_id, Subject::Board, &board_id)?;
    let mut label_ids = HashMap::new();
    for label in &board.labels {
        label_ids.insert(label.id.clone(), labels::insert(work, &board_id, &label.title, label.color)?.id);
    }
    let card_ids: HashMap<_, _> = board.cards().filter_map(|card| Some((card.id.clone()?, new_id("card")))).collect();
    let mut subtasks: HashMap<String, Tally> = HashMap::new();
    for (parent_id, card) in board.cards().filter_map(|card| Some((card.parent_id.clone()?, card))) {
        let tally = subtasks.entry(parent_id).or_default();
        *tally = Tally { done: tally.done + i64::from(card.completed), total: tally.total + 1 };
    }

    for list in board.lists {
        let list_id = lists::insert(work, &board_id, &list.title, list.stage)?.id;
        for (position, card) in (1..).zip(list.cards) {
            let id = card.id.as_ref().map_or_else(|| new_id("card"), |id| card_ids[id].clone());
            let new = NewCard {
                id: &id,
                board_id: &board_id,
                list_id: &list_id,
                parent_id: card.parent_id.as_ref().map(|id| &*card_ids[id]),
                position: f64::from(position),
                completed: card.completed,
                subtasks: card.id.and_then(|id| subtasks.remove(&id)).unwrap_or_default(),
                comment_count: card.comments.len() as i64,
                created_at: card.created_at.unwrap_or(work.now),
                revision,
            };
            let fields = Fields {
                title: card.title,
                description: card.description,
                icon: card.icon,
                due_date: card.due_date,
                priority: card.priority,
                label_ids: card.label_ids.iter().filter_map(|id| label_ids.get(id).cloned()).collect(),
                assignee_ids: card.assignees.first().map(|_| work.caller.user_id.clone()).into_iter().collect(),
            };
            cards::insert(work, new, &fields)?;
            save_lines(work, Table::Comments, &id, &card.comments)?;
            save_lines(work, Table::Activity, &id, &card.activity)?;
        }
    }

    for canvas in board.canvases {
        let canvas_id =
            canvases::create_canvas(work, CreateCanvas { board_id: board_id.clone(), title: canvas.title })?.canvas.id;
        for node in canvas.nodes {
            // A card that was in the trash is not in the file.
            let content =
                if node.kind == NodeKind::Card { card_ids.get(&node.content).cloned() } else { Some(node.content) };
            let Some(content) = content else { continue };
            let [x, y, width, height] = [node.x, node.y, node.width, node.height].map(Some);
            let (canvas_id, kind, title) = (canvas_id.clone(), node.kind, Some(node.title));
            canvases::create_canvas_node(
                work,
                CreateCanvasNode { canvas_id, kind, content, title, x, y, width, height },
            )?;
        }
    }
    Ok(board_id)
}

fn save_lines(work: &mut Work, table: Table, card_id: &str, lines: &[Line]) -> Result<()> {
    lines.iter().try_for_each(|Line { author, agent, created_at, body }| {
        let author_name = Some(author.as_str()).filter(|name| *name != ME);
        table
            .append(
                work,
                card_id,
                history::Line { author_name, agent: agent.as_deref(), created_at: *created_at, body },
            )
            .map(drop)
    })
}
