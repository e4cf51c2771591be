//! What is written under a card: comments by people and agents, and activity by Nudge. Both are stored alike.

use nudge_api::{
    Activities, Activity, Actor, AddComment, CallerKind, Comment, CommentResult, Comments, ListActivity, ListComments,
    NotificationKind, Result, Time, limits,
    paging::{end_numbered_page, number_in},
};
use nudge_store::{Sql, with};
use nudge_system::secret::new_id;

use crate::{cards, events::Subject, jobs, markdown, notifications, people, typed, work::Work};

#[derive(Clone, Copy)]
pub enum Table {
    Comments,
    Activity,
}

pub struct Line<'a> {
    /// For an imported line by someone who is not here.
    pub author_name: Option<&'a str>,
    pub agent: Option<&'a str>,
    pub created_at: Time,
    pub body: &'a str,
}

pub fn list_comments(work: &mut Work, input: ListComments) -> Result<Comments> {
    let card = work.enter_card(input.card_id.as_deref())?;
    let (limit, after) = (limits::page(input.limit)?, number_in(input.cursor, 0)?);
    let (comments, next_cursor) = end_numbered_page(Table::Comments.read(work.sql, &card.id, after, limit + 1)?, limit);
    Ok(Comments { comments, next_cursor })
}

pub fn list_activity(work: &mut Work, input: ListActivity) -> Result<Activities> {
    let card = work.enter_card(Some(&input.card_id))?;
    let (limit, before) = (limits::page(input.limit)?, number_in(input.cursor, i64::MAX)?);
    let (lines, next_cursor) = end_numbered_page(Table::Activity.read(work.sql, &card.id, before, limit + 1)?, limit);
    let activity = |it: Comment| Activity { id: it.id, actor: it.author, text: it.body, created_at: it.created_at };
    Ok(Activities { activities: lines.into_iter().map(activity).collect(), next_cursor })
}

pub fn add_comment(work: &mut Work, AddComment { card_id, body }: AddComment) -> Result<CommentResult> {
    limits::required_text("comment", &body)?;
    let (card, caller) = (work.enter_card(card_id.as_deref())?, work.caller);
    let line = Line { author_name: None, agent: caller.agent.as_deref(), created_at: work.now, body: &body };
    let id = Table::Comments.append(work, &card.id, line)?;
    let count = "UPDATE cards SET comment_count = comment_count + 1 WHERE id = ?1 RETURNING creator_id";
    let creator: String = work.sql.value(count, with![&card.id])?;
    work.record(&card.board_id, Subject::Comments, &card.id)?;
    cards::record_change(work, &card.board_id, &card.id)?;

    let mentioned = notifications::tell_mentioned(work, &card, &body, "")?;
    let mut followers = card.assignee_ids.clone();
    if creator != caller.user_id && !followers.contains(&creator) {
        followers.push(creator);
    }
    followers.retain(|id| !mentioned.contains(id));
    let deed = format!("commented: {}", markdown::preview(&body));
    notifications::tell(work, &card, &followers, NotificationKind::Commented, &deed)?;

    if matches!(caller.kind, CallerKind::Owner | CallerKind::Device)
        && markdown::mentions(&body).iter().any(|name| typed::same(name, "agent"))
    {
        jobs::start_question(work, &card, &body)?;
    }

    let name = people::load(work.sql, &caller.user_id)?.display_name;
    let author = Actor { user_id: caller.user_id.clone(), name, agent: caller.agent.clone() };
    Ok(CommentResult { comment: Comment { id, card_id: card.id, author, body, created_at: work.now } })
}

/// Notes what the caller did to a card, such as "moved it to Review".
pub fn note(work: &mut Work, card_id: &str, deed: &str) -> Result<()> {
    let line = Line { author_name: None, agent: work.caller.agent.as_deref(), created_at: work.now, body: deed };
    Table::Activity.append(work, card_id, line).map(drop)
}

impl Table {
    /// Returns the line's id.
    pub fn append(self, work: &mut Work, card_id: &str, line: Line) -> Result<String> {
        let (table, id) = match self {
            Self::Comments => ("comments", new_id("comment")),
            Self::Activity => ("activity", new_id("activity")),
        };
        let next = format!("SELECT COALESCE(MAX(position), 0) + 1 FROM {table} WHERE card_id = ?1");
        let position: i64 = work.sql.value(&next, with![card_id])?;
        work.sql.execute(
            &format!("INSERT INTO {table} VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)"),
            with![
                &id,
                card_id,
                position,
                &work.caller.user_id,
                line.author_name,
                line.agent,
                line.created_at,
                line.body
            ],
        )?;
        Ok(id)
    }

    /// Comments forwards from a position, activity backwards.
    pub fn read(self, sql: &mut Sql, card_id: &str, from: i64, count: usize) -> Result<Vec<(i64, Comment)>> {
        let (table, beyond, order) = match self {
            Self::Comments => ("comments", ">", "ASC"),
            Self::Activity => ("activity", "<", "DESC"),
        };
        let query = format!(
            "SELECT l.position, l.id, u.id, COALESCE(l.author_name, u.display_name), l.agent, l.body, l.created_at
             FROM {table} l JOIN users u ON u.id = l.author_id
             WHERE l.card_id = ?1 AND l.position {beyond} ?2 ORDER BY l.position {order} LIMIT ?3"
        );
        sql.all(&query, with![card_id, from, count as i64], |row| {
            let (position, id) = (row.take()?, row.take()?);
            let author = Actor { user_id: row.take()?, name: row.take()?, agent: row.take()? };
            Ok((position, Comment { id, card_id: card_id.into(), author, body: row.take()?, created_at: row.take()? }))
        })
    }
}
