use nudge_api::{
    BoardResult, CreateList, Created, DeleteList, EntityKind, Error, List, ListCreated, ListLists, Lists, Result,
    Stage, UpdateList, limits,
};
use nudge_store::{Named, Sql, with};
use nudge_system::secret::new_id;

use crate::{boards, cards, typed, work::Work};

pub const FIRST: [&str; 4] = ["Backlog", "In progress", "Review", "Done"];

pub fn list_lists(work: &mut Work, ListLists { board_id }: ListLists) -> Result<Lists> {
    work.enter_board(&board_id)?;
    Ok(Lists { lists: of_board(work.sql, &board_id)? })
}

pub fn create_list(work: &mut Work, CreateList { board_id, title }: CreateList) -> Result<ListCreated> {
    work.enter_board(&board_id)?;
    let title = limits::title("title", &title)?;
    let list = insert(work, &board_id, &title, stage_of(&title))?;
    boards::changed(work, &board_id)?;
    Ok(ListCreated { created: Created::one(EntityKind::List, &list.id, &title, &board_id), list })
}

pub fn update_list(work: &mut Work, UpdateList { list_id, title, index }: UpdateList) -> Result<BoardResult> {
    let board_id = work.enter_list(&list_id)?;
    if let Some(title) = title {
        let title = limits::title("title", &title)?;
        let rename = "UPDATE lists SET title = ?2, stage = COALESCE(stage, ?3) WHERE id = ?1";
        work.sql.execute(rename, with![&list_id, &title, stage_of(&title).map(Named)])?;
    }
    if let Some(index) = index {
        let mut ids: Vec<_> = of_board(work.sql, &board_id)?.into_iter().map(|list| list.id).collect();
        ids.retain(|id| *id != list_id);
        ids.insert(ids.len().min(index as usize), list_id);
        for (position, id) in (1..).zip(ids) {
            work.sql.execute("UPDATE lists SET position = ?2 WHERE id = ?1", with![id, f64::from(position)])?;
        }
    }
    boards::changed(work, &board_id)
}

pub fn delete_list(work: &mut Work, DeleteList { list_id }: DeleteList) -> Result<BoardResult> {
    let board_id = work.enter_list(&list_id)?;
    let shown = "SELECT 1 FROM cards WHERE list_id = ?1 AND parent_id IS NULL AND deleted_at IS NULL LIMIT 1";
    if work.sql.find::<i64>(shown, with![&list_id])?.is_some() {
        return Err(Error::conflict("This list still has cards. Move or delete them first."));
    }
    let other = of_board(work.sql, &board_id)?.into_iter().find(|list| list.id != list_id);
    let other = other.ok_or_else(|| Error::conflict("A board needs one list. Add another first."))?;
    // Subtasks and the trash are out of sight, and must not go with it.
    let rehouse = "UPDATE cards SET list_id = ?2 WHERE list_id = ?1 RETURNING id";
    for card_id in work.sql.column::<String>(rehouse, with![&list_id, &other.id])? {
        cards::record_change(work, &board_id, &card_id)?;
    }
    work.sql.execute("DELETE FROM lists WHERE id = ?1", with![&list_id])?;
    boards::changed(work, &board_id)
}

pub fn insert(work: &mut Work, board_id: &str, title: &str, stage: Option<Stage>) -> Result<List> {
    let id = new_id("list");
    work.sql.execute(
        "INSERT INTO lists SELECT ?1, ?2, ?3, ?4, COALESCE(MAX(position), 0) + 1 FROM lists WHERE board_id = ?2",
        with![&id, board_id, title, stage.map(Named)],
    )?;
    Ok(List { id, title: title.into(), stage })
}

/// What a list of this name is usually for.
pub fn stage_of(title: &str) -> Option<Stage> {
    match typed::key(title).as_str() {
        "backlog" | "todo" => Some(Stage::Backlog),
        "inprogress" | "doing" => Some(Stage::InProgress),
        "review" | "inreview" => Some(Stage::Review),
        "done" | "complete" | "completed" | "finished" => Some(Stage::Done),
        _ => None,
    }
}

pub fn of_board(sql: &mut Sql, board_id: &str) -> Result<Vec<List>> {
    sql.all("SELECT id, title, stage FROM lists WHERE board_id = ?1 ORDER BY position, id", with![board_id], |row| {
        Ok(List { id: row.take()?, title: row.take()?, stage: row.named()? })
    })
}

/// The list with this id or, if only one has it, this title; by default the first that is not for finished cards.
pub fn pick(sql: &mut Sql, board_id: &str, wanted: Option<&str>) -> Result<List> {
    let lists = of_board(sql, board_id)?;
    let by_id = match wanted {
        Some(id) => lists.iter().find(|list| list.id == id),
        None => lists.iter().min_by_key(|list| list.stage == Some(Stage::Done)),
    };
    let by_title = || typed::only(lists.iter().filter(|list| wanted.is_some_and(|it| typed::same(it, &list.title))));
    by_id.or_else(by_title).cloned().ok_or_else(|| {
        let choices: Vec<_> = lists.iter().map(|list| format!("{} ({})", list.id, list.title)).collect();
        Error::not_found(format!("listId is not a list of this board. Use one of: {}.", choices.join(", ")))
    })
}
