use nudge_api::{
    CallerKind, Card, CardCreated, CardResult, CreateCard, Created, EntityKind, Error, List, NotificationKind,
    Priority, Result, Stage, Tally, Time, UpdateCard, limits,
};
use nudge_store::{Named, with};
use nudge_system::secret::new_id;

use super::{changed, count_on_parent, description, load, move_to, positions};
use crate::{
    boards, events::Subject, history, jobs, labels, lists, markdown, notifications, people, schedules, typed,
    work::Work,
};

/// What a person writes on a card, checked.
#[derive(Clone, Default, PartialEq)]
pub struct Fields {
    pub title: String,
    pub description: String,
    pub icon: Option<String>,
    pub due_date: Option<String>,
    pub priority: Option<Priority>,
    pub label_ids: Vec<String>,
    pub assignee_ids: Vec<String>,
}

/// Where a new card goes, and what it starts with.
pub struct NewCard<'a> {
    pub id: &'a str,
    pub board_id: &'a str,
    pub list_id: &'a str,
    pub parent_id: Option<&'a str>,
    pub position: f64,
    pub completed: bool,
    pub subtasks: Tally,
    pub comment_count: i64,
    pub created_at: Time,
    pub revision: i64,
}

pub fn create_card(work: &mut Work, input: CreateCard) -> Result<CardCreated> {
    if work.caller.kind == CallerKind::Intake { jobs::create_intake_card(work, input) } else { create(work, input) }
}

/// Checks all that a new card is to have, and finds its parent, board and list.
pub fn prepare(work: &mut Work, input: CreateCard) -> Result<(Option<Card>, String, List, Fields)> {
    let parent = input.parent_card_id.as_deref().map(|id| work.enter_card(Some(id))).transpose()?;
    let board_id = match (&parent, input.board_id, &input.list_id) {
        (Some(parent), Some(board_id), _) if parent.board_id != board_id => {
            return Err(Error::invalid("parentCardId is a card of another board. Leave out boardId."));
        }
        (Some(parent), ..) => parent.board_id.clone(),
        (None, None, Some(list_id)) if list_id.starts_with("list_") => work.enter_list(list_id)?,
        (None, board_id, _) => boards::enter_named_or_only(work, board_id)?,
    };
    let list = lists::pick(work.sql, &board_id, input.list_id.as_deref().or(parent.as_ref().map(|it| &*it.list_id)))?;
    let CreateCard { title, description, icon, due_date, priority, assignee_ids, label_ids, .. } = input;
    let patch = UpdateCard {
        title: Some(title),
        description,
        icon,
        due_date,
        priority,
        assignee_ids,
        label_ids,
        ..UpdateCard::default()
    };
    let fields = Fields::default().patched(work, &board_id, patch)?;

    Ok((parent, board_id, list, fields))
}

pub fn create(work: &mut Work, input: CreateCard) -> Result<CardCreated> {
    let (parent, board_id, list, fields) = prepare(work, input)?;
    let id = new_id("card");
    let new = NewCard {
        id: &id,
        board_id: &board_id,
        list_id: &list.id,
        parent_id: parent.as_ref().map(|parent| &*parent.id),
        position: positions::at_bottom(work, &list.id)?,
        completed: parent.is_none() && list.stage == Some(Stage::Done),
        subtasks: Tally::default(),
        comment_count: 0,
        created_at: work.now,
        revision: work.record(&board_id, Subject::Card, &id)?,
    };
    insert(work, new, &fields)?;
    let card = load(work.sql, &id)?;
    count_on_parent(work, &card, 0, 1)?;
    history::note(work, &id, "created it")?;
    notifications::tell(work, &card, &card.assignee_ids, NotificationKind::Assigned, "assigned you.")?;
    notifications::tell_mentioned(work, &card, &fields.description, "")?;
    Ok(CardCreated { created: Created::one(EntityKind::Card, &id, &card.title, &board_id), card })
}

pub fn insert(work: &mut Work, card: NewCard, fields: &Fields) -> Result<()> {
    let checklist = markdown::checklist(&fields.description);
    #[rustfmt::skip]
    work.sql.execute(
        "INSERT INTO cards (id, board_id, list_id, parent_id, position, completed, subtasks_done, subtasks_total,
                            comment_count, creator_id, created_at, updated_at, revision, description_revision,
                            title, icon, due_date, priority, label_ids, assignee_ids,
                            description, preview, checklist_done, checklist_total)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?11, ?12, 0, ?13, ?14, ?15, ?16, ?17, ?18, ?19, ?20, ?21, ?22)",
        with![
            card.id, card.board_id, card.list_id, card.parent_id, card.position, card.completed, card.subtasks.done,
            card.subtasks.total, card.comment_count, &work.caller.user_id, card.created_at, card.revision,
            &fields.title, &fields.icon, &fields.due_date, fields.priority.map(Named), fields.label_ids.join(" "),
            fields.assignee_ids.join(" "), &fields.description, markdown::preview(&fields.description),
            checklist.done, checklist.total,
        ],
    )?;
    assign(work, card.id, &fields.assignee_ids)?;
    work.sql.index_words(card.id, &[&fields.title, &fields.description])
}

pub fn update_card(work: &mut Work, mut input: UpdateCard) -> Result<CardResult> {
    let card = work.enter_card(input.card_id.as_deref())?;
    let (list_id, based_on) = (input.list_id.take(), input.description_revision);
    let old = Fields::of(&card, description(work.sql, &card.id)?);
    let new = old.clone().patched(work, &card.board_id, input)?;
    if new.description != old.description && based_on.is_some_and(|revision| revision != card.description_revision) {
        return Err(Error::conflict(
            "Someone changed the description meanwhile, so nothing was saved. Read it again, then edit.",
        ));
    }
    if new != old {
        save(work, &card.id, &old, &new)?;
        announce(work, &card, &old, &new)?;
        schedules::hold_after_agent(work, &card)?;
    }
    if let Some(list_id) = list_id {
        let list = lists::pick(work.sql, &card.board_id, Some(&list_id))?;
        if list.id != card.list_id {
            move_to(work, &card, &list, None)?;
        }
    }
    changed(work, &card)
}

fn save(work: &mut Work, id: &str, old: &Fields, new: &Fields) -> Result<()> {
    work.sql.execute(
        "UPDATE cards SET title = ?2, icon = ?3, due_date = ?4, priority = ?5, label_ids = ?6, assignee_ids = ?7 WHERE id = ?1",
        with![id, &new.title, &new.icon, &new.due_date, new.priority.map(Named), new.label_ids.join(" "), new.assignee_ids.join(" ")],
    )?;
    if new.description != old.description {
        let checklist = markdown::checklist(&new.description);
        work.sql.execute(
            "UPDATE cards SET description = ?2, preview = ?3, checklist_done = ?4, checklist_total = ?5,
                              description_revision = description_revision + 1 WHERE id = ?1",
            with![id, &new.description, markdown::preview(&new.description), checklist.done, checklist.total],
        )?;
    }
    if new.assignee_ids != old.assignee_ids {
        work.sql.execute("DELETE FROM assignments WHERE card_id = ?1", with![id])?;
        assign(work, id, &new.assignee_ids)?;
    }
    if (&new.title, &new.description) != (&old.title, &old.description) {
        work.sql.index_words(id, &[&new.title, &new.description])?;
    }
    Ok(())
}

fn assign(work: &mut Work, card_id: &str, user_ids: &[String]) -> Result<()> {
    user_ids
        .iter()
        .try_for_each(|id| work.sql.execute("INSERT INTO assignments VALUES (?1, ?2)", with![card_id, id]).map(drop))
}

fn announce(work: &mut Work, card: &Card, old: &Fields, new: &Fields) -> Result<()> {
    let set = |what: &str, value: Option<String>| {
        value.map_or(format!("removed the {what}"), |it| format!("set the {what} to {it}"))
    };
    let priority = new.priority.map(|priority| format!("{priority:?}").to_lowercase());
    let deeds = [
        (new.title != old.title, format!("renamed it from “{}”", limits::excerpt(&old.title, 200))),
        (new.description != old.description, "edited the description".into()),
        (new.icon != old.icon, set("icon", new.icon.clone())),
        (new.due_date != old.due_date, set("due date", new.due_date.clone())),
        (new.priority != old.priority, set("priority", priority)),
        (new.label_ids != old.label_ids, "changed the labels".into()),
        (new.assignee_ids != old.assignee_ids, "changed who it is assigned to".into()),
    ];
    let deeds: Vec<_> = deeds.into_iter().filter(|(happened, _)| *happened).map(|(_, deed)| deed).collect();
    deeds.iter().try_for_each(|deed| history::note(work, &card.id, deed))?;

    let mentioned = notifications::tell_mentioned(work, card, &new.description, &old.description)?;
    let (mut others, added): (Vec<_>, _) =
        new.assignee_ids.iter().cloned().partition(|id| old.assignee_ids.contains(id));
    others.retain(|id| !mentioned.contains(id));
    notifications::tell(work, card, &added, NotificationKind::Assigned, "assigned you.")?;
    notifications::tell(work, card, &others, NotificationKind::Updated, &format!("{}.", deeds.join(" and ")))
}

impl Fields {
    fn of(card: &Card, description: String) -> Self {
        let Card { title, icon, due_date, priority, label_ids, assignee_ids, .. } = card.clone();
        Self { title, description, icon, due_date, priority, label_ids, assignee_ids }
    }

    fn patched(self, work: &mut Work, board_id: &str, patch: UpdateCard) -> Result<Self> {
        let description = patch.description.unwrap_or(self.description);
        limits::text("description", &description)?;
        Ok(Self {
            title: patch.title.map_or(Ok(self.title), |title| limits::title("title", &title))?,
            description,
            icon: patch.icon.map_or(Ok(self.icon), |icon| typed::unless_none(&icon, typed::icon))?,
            due_date: patch.due_date.map_or(Ok(self.due_date), |day| typed::unless_none(&day, typed::date))?,
            priority: patch.priority.map_or(Ok(self.priority), |it| typed::unless_none(&it, typed::priority))?,
            label_ids: patch
                .label_ids
                .map_or(Ok(self.label_ids), |names| labels::identify(work.sql, board_id, &names))?,
            assignee_ids: patch
                .assignee_ids
                .map_or(Ok(self.assignee_ids), |names| people::identify(work, board_id, &names))?,
        })
    }
}
