//! How each kind of job begins. Only a person starts one.

use nudge_api::{
    Card, CardCreated, CardResult, CreateCard, DismissProposal, Error, Job, JobKind, JobResult, NotificationKind,
    ProposeJob, Result, StartIntake, StartJob, limits,
};
use nudge_store::{Named, with};
use nudge_system::secret::new_id;

use super::{load, transitions};
use crate::{boards, cards, labels, lists, notifications, people, typed, work::Work};

#[derive(Default)]
struct Choice {
    agent: Option<String>,
    model: Option<String>,
    effort: Option<String>,
}

pub fn start_job(work: &mut Work, StartJob { card_id, agent, model, effort }: StartJob) -> Result<JobResult> {
    let card = work.enter_card(Some(&card_id))?;
    check_no_other_job(&card, "")?;
    let job = insert(work, &card.board_id, JobKind::Work, Some(&card_id), None, Choice { agent, model, effort })?;
    transitions::queue(work, &job)
}

pub fn start_question(work: &mut Work, card: &Card, comment: &str) -> Result<()> {
    let job = insert(work, &card.board_id, JobKind::Question, Some(&card.id), Some(comment), Choice::default())?;
    transitions::queue(work, &job).map(drop)
}

pub fn start_intake(work: &mut Work, StartIntake { mut card, agent, model, effort }: StartIntake) -> Result<JobResult> {
    let typed = format!("{}\n\n{}", card.title.trim(), card.description.take().unwrap_or_default());
    let request = match typed.split_once([' ', ',', ':', '\n']) {
        Some((first, rest)) if typed::same(first, "@agent") => rest.trim(),
        _ => typed.trim(),
    };
    limits::required_text("request", request)?;
    // Read now, so that "tomorrow" and "me" mean what they meant when they were typed.
    let (parent, board_id, list, fields) = cards::prepare(work, CreateCard { title: "Card".into(), ..card })?;
    let frozen = CreateCard {
        list_id: Some(list.id),
        parent_card_id: parent.map(|parent| parent.id),
        icon: fields.icon,
        due_date: fields.due_date,
        priority: fields.priority.map(|priority| format!("{priority:?}")),
        assignee_ids: Some(fields.assignee_ids),
        label_ids: Some(fields.label_ids),
        ..CreateCard::default()
    };
    let job = insert(work, &board_id, JobKind::Intake, None, Some(request), Choice { agent, model, effort })?;
    work.sql.execute(
        "UPDATE jobs SET frozen = ?2, origin_list_id = ?3 WHERE id = ?1",
        with![&job.id, serde_json::to_string(&frozen)?, &frozen.list_id],
    )?;
    transitions::queue(work, &job)
}

/// The agent gives the words; all else is as the person set it, less what has left the board since.
pub fn create_intake_card(
    work: &mut Work,
    CreateCard { title, description, icon, .. }: CreateCard,
) -> Result<CardCreated> {
    let job = work.enter_job(work.caller.job.as_ref().map_or("", |scope| &scope.job_id))?;
    if job.card_id.is_some() {
        return Err(Error::conflict("You have made the card already, and may make only one. End your turn."));
    }
    let frozen: String = work.sql.value("SELECT frozen FROM jobs WHERE id = ?1", with![&job.id])?;
    let mut card: CreateCard = serde_json::from_str(&frozen)?;
    let (lists, labels) = (lists::of_board(work.sql, &job.board_id)?, labels::of_board(work.sql, &job.board_id)?);
    let members = people::members(work.sql, &job.board_id)?;
    card.list_id.take_if(|id| lists.iter().all(|list| list.id != *id));
    card.parent_card_id.take_if(|id| !cards::load(work.sql, id).is_ok_and(|parent| parent.deleted_at.is_none()));
    card.label_ids.iter_mut().for_each(|ids| ids.retain(|id| labels.iter().any(|label| label.id == *id)));
    card.assignee_ids.iter_mut().for_each(|ids| ids.retain(|id| members.iter().any(|member| member.id == *id)));

    let description = description.filter(|text| !text.trim().is_empty()).or(job.request.clone());
    let card =
        CreateCard { title, description, icon: card.icon.or(icon), board_id: Some(job.board_id.clone()), ..card };
    let created = cards::create(work, card)?;
    work.sql.execute("UPDATE jobs SET card_id = ?2 WHERE id = ?1", with![&job.id, &created.card.id])?;
    transitions::record_change(work, &job)?;
    Ok(created)
}

pub fn propose_job(work: &mut Work, ProposeJob { card_id }: ProposeJob) -> Result<CardResult> {
    let card = work.enter_card(Some(&card_id))?;
    check_no_other_job(&card, "")?;
    if card.proposed_by.is_none() {
        work.sql.execute("UPDATE cards SET proposed_by = ?2 WHERE id = ?1", with![&card_id, &work.caller.agent])?;
        let (person, deed) = ([work.caller.user_id.clone()], "suggests giving this card to an agent.");
        notifications::tell(work, &card, &person, NotificationKind::JobProposed, deed)?;
    }
    cards::changed(work, &card)
}

pub fn dismiss_proposal(work: &mut Work, DismissProposal { card_id }: DismissProposal) -> Result<CardResult> {
    let card = work.enter_card(Some(&card_id))?;
    work.sql.execute("UPDATE cards SET proposed_by = NULL WHERE id = ?1", with![&card_id])?;
    cards::changed(work, &card)
}

pub fn check_no_other_job(card: &Card, job_id: &str) -> Result<()> {
    match &card.job {
        Some(job) if job.id != job_id && job.state.is_open() => {
            Err(Error::conflict("An agent has this card already. Wait for it to finish, or stop it."))
        }
        _ => Ok(()),
    }
}

fn insert(
    work: &mut Work,
    board_id: &str,
    kind: JobKind,
    card_id: Option<&str>,
    request: Option<&str>,
    choice: Choice,
) -> Result<Job> {
    let defaults = boards::defaults(work.sql, board_id)?;
    let agent = typed::optional_name("agent", choice.agent)?.or(defaults.agent.clone());
    let model = typed::optional_name("model", choice.model)?
        .or(defaults.model.filter(|_| agent.is_some() && agent == defaults.agent));
    let (id, title) = (new_id("job"), limits::excerpt(request.unwrap_or_default(), 120));
    let effort = typed::optional_name("effort", choice.effort)?;
    work.sql.execute(
        "INSERT INTO jobs (id, board_id, kind, card_id, title, request, requester_id, state, agent, model, effort, created_at)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, 'queued', ?8, ?9, ?10, ?11)",
        with![&id, board_id, Named(kind), card_id, title, request, &work.caller.user_id, agent, model, effort, work.now],
    )?;
    load(work.sql, &id)
}
