use nudge_api::{
    BoardResult, Color, CreateLabel, Created, DeleteLabel, EntityKind, Error, Label, LabelCreated, Result, UpdateLabel,
    limits,
};
use nudge_store::{Named, Sql, with};
use nudge_system::secret::new_id;

use crate::{boards, typed, work::Work};

pub fn create_label(work: &mut Work, input: CreateLabel) -> Result<LabelCreated> {
    work.enter_board(&input.board_id)?;
    let title = limits::title("title", &input.title)?;
    let color = input.color.as_deref().map(typed::color).transpose()?;
    let labels = of_board(work.sql, &input.board_id)?;
    let label = match labels.iter().find(|label| typed::same(&label.title, &title)) {
        Some(label) => label.clone(),
        None => insert(work, &input.board_id, &title, color.unwrap_or(color_in_turn(labels.len())))?,
    };
    boards::changed(work, &input.board_id)?;
    Ok(LabelCreated { created: Created::one(EntityKind::Label, &label.id, &label.title, &input.board_id), label })
}

pub fn update_label(work: &mut Work, input: UpdateLabel) -> Result<BoardResult> {
    let board_id = work.enter_label(&input.label_id)?;
    let title = input.title.map(|title| limits::title("title", &title)).transpose()?;
    let clashes = |label: &Label| label.id != input.label_id && title.iter().any(|it| typed::same(it, &label.title));
    if of_board(work.sql, &board_id)?.iter().any(clashes) {
        return Err(Error::conflict("Another label has that name. Choose a different one."));
    }
    work.sql.execute(
        "UPDATE labels SET title = COALESCE(?2, title), color = COALESCE(?3, color) WHERE id = ?1",
        with![&input.label_id, title, input.color.map(Named)],
    )?;
    boards::changed(work, &board_id)
}

pub fn delete_label(work: &mut Work, DeleteLabel { label_id }: DeleteLabel) -> Result<BoardResult> {
    let board_id = work.enter_label(&label_id)?;
    work.sql.execute("DELETE FROM labels WHERE id = ?1", with![&label_id])?;
    let unlabel = "UPDATE cards SET label_ids = TRIM(REPLACE(' ' || label_ids || ' ', ' ' || ?2 || ' ', ' '))
                   WHERE list_id IN (SELECT id FROM lists WHERE board_id = ?1) AND label_ids LIKE '%' || ?2 || '%'
                   RETURNING id";
    for card_id in work.sql.column::<String>(unlabel, with![&board_id, &label_id])? {
        crate::cards::record_change(work, &board_id, &card_id)?;
    }
    boards::changed(work, &board_id)
}

pub fn insert(work: &mut Work, board_id: &str, title: &str, color: Color) -> Result<Label> {
    let id = new_id("label");
    work.sql.execute("INSERT INTO labels VALUES (?1, ?2, ?3, ?4)", with![&id, board_id, title, Named(color)])?;
    Ok(Label { id, title: title.into(), color })
}

pub fn color_in_turn(count: usize) -> Color {
    use Color::*;
    [Blue, Green, Orange, Purple, Red, Teal, Yellow, Pink][count % 8]
}

pub fn of_board(sql: &mut Sql, board_id: &str) -> Result<Vec<Label>> {
    sql.all("SELECT id, title, color FROM labels WHERE board_id = ?1 ORDER BY id", with![board_id], |row| {
        Ok(Label { id: row.take()?, title: row.take()?, color: row.named()? })
    })
}

/// The ids of the labels that are named by id or title, each once.
pub fn identify(sql: &mut Sql, board_id: &str, names: &[String]) -> Result<Vec<String>> {
    let labels = of_board(sql, board_id)?;
    typed::each_once(names, |name| {
        let label = labels.iter().find(|label| label.id == name || typed::same(&label.title, name));
        label.map(|label| label.id.clone()).ok_or_else(|| {
            let titles: Vec<_> = labels.iter().map(|label| label.title.as_str()).collect();
            let advice = format!("is not a label of this board. Make it with create_label, or use one of: {titles:?}.");
            typed::refusal("labelIds", name, &advice)
        })
    })
}
