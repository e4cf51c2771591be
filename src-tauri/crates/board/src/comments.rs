use nudge_api::{
    Actor, AddComment, Comment, CommentResult, Comments, Error, ListComments, Result, limits,
    paging::{bad_cursor, end_page},
};
use nudge_store::{Row, with};
use nudge_system::secret::new_id;

use crate::{cards, events::Subject, work::Work};

const SELECT: &str = "
    SELECT c.position, c.id, c.card_id, u.id, u.display_name, c.agent, c.body, c.created_at
    FROM comments c JOIN users u ON u.id = c.author_id";

pub fn list_comments(work: &mut Work, input: ListComments) -> Result<Comments> {
    let card = work.enter_card(input.card_id.as_deref())?;
    let limit = limits::page(input.limit)?;
    let after: i64 = input.cursor.map_or(Ok(0), |cursor| cursor.parse()).map_err(|_| bad_cursor())?;
    let query = format!("{SELECT} WHERE c.card_id = ?1 AND c.position > ?2 ORDER BY c.position LIMIT ?3");
    let mut rows = work.sql.all(&query, with![&card.id, after, limit as i64 + 1], read)?;
    let next_cursor = end_page(&mut rows, limit, |(position, _)| position.to_string());
    Ok(Comments { comments: rows.into_iter().map(|(_, comment)| comment).collect(), next_cursor })
}

pub fn add_comment(work: &mut Work, input: AddComment) -> Result<CommentResult> {
    limits::required_text("comment", &input.body)?;
    let card = work.enter_card(input.card_id.as_deref())?;
    let id = new_id("comment");
    let position = work.record(&card.board_id, Subject::Comments, &card.id)?;
    work.sql.execute(
        "INSERT INTO comments VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
        with![&id, &card.id, position, &work.caller.user_id, &work.caller.agent, work.now, &input.body],
    )?;
    work.sql.execute("UPDATE cards SET comment_count = comment_count + 1 WHERE id = ?1", with![&card.id])?;
    cards::record_change(work, &card.board_id, &card.id)?;
    let stored = work.sql.first(&format!("{SELECT} WHERE c.id = ?1"), with![&id], read)?;
    Ok(CommentResult { comment: stored.ok_or_else(|| Error::internal("The comment was not stored."))?.1 })
}

fn read(row: &mut Row) -> Result<(i64, Comment)> {
    let position = row.take()?;
    let comment = Comment {
        id: row.take()?,
        card_id: row.take()?,
        author: Actor { user_id: row.take()?, name: row.take()?, agent: row.take()? },
        body: row.take()?,
        created_at: row.take()?,
    };
    Ok((position, comment))
}
