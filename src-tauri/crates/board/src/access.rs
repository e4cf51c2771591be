//! What the caller may reach. Every handler enters through here.
//!
//! A write also takes its board's lock here, before it reads anything, so that writers of one board take turns.

use nudge_api::{CallerKind, Card, Error, Job, Result, limits};
use nudge_store::with;

use crate::{cards, jobs, work::Work};

impl Work<'_, '_> {
    pub fn enter_board(&mut self, board_id: &str) -> Result<()> {
        self.enter("board", "SELECT id FROM boards WHERE id = ?1", board_id).map(drop)
    }

    /// Returns the id of the list's board.
    pub fn enter_list(&mut self, list_id: &str) -> Result<String> {
        self.enter("list", "SELECT board_id FROM lists WHERE id = ?1", list_id)
    }

    /// Returns the id of the label's board.
    pub fn enter_label(&mut self, label_id: &str) -> Result<String> {
        self.enter("label", "SELECT board_id FROM labels WHERE id = ?1", label_id)
    }

    /// Returns the id of the canvas's board.
    pub fn enter_canvas(&mut self, canvas_id: &str) -> Result<String> {
        self.enter("canvas", "SELECT board_id FROM canvases WHERE id = ?1", canvas_id)
    }

    /// Returns the id of the node's board.
    pub fn enter_node(&mut self, node_id: &str) -> Result<String> {
        let board_of = "SELECT c.board_id FROM nodes n JOIN canvases c ON c.id = n.canvas_id WHERE n.id = ?1";
        self.enter("node", board_of, node_id)
    }

    /// A card in the trash can be read but not changed.
    pub fn enter_card(&mut self, card_id: Option<&str>) -> Result<Card> {
        let card = self.enter_card_anywhere(card_id)?;
        if self.writes && card.deleted_at.is_some() {
            return Err(Error::conflict("That card is in the trash. Restore it first."));
        }
        Ok(card)
    }

    /// A working agent reaches only its own card and that card's direct subtasks, and may leave out the id.
    pub fn enter_card_anywhere(&mut self, card_id: Option<&str>) -> Result<Card> {
        let scope = self.caller.job.as_ref();
        let card_id = card_id.or(scope.and_then(|scope| scope.card_id.as_deref()));
        let card_id = card_id.ok_or_else(|| Error::invalid("cardId is missing. Use list_cards to find it."))?;
        if let Some(scope) = scope.filter(|_| self.caller.kind == CallerKind::Job) {
            let query = "SELECT 1 FROM cards WHERE id = ?1 AND (id = ?2 OR parent_id = ?2)";
            self.sql.find::<i64>(query, with![card_id, &scope.card_id])?.ok_or_else(|| {
                Error::not_found(
                    "You can reach only the card you are working on, and its subtasks. Leave out cardId to use it.",
                )
            })?;
        }
        self.enter("card", "SELECT board_id FROM cards WHERE id = ?1", card_id)?;
        cards::load(self.sql, card_id)
    }

    pub fn enter_job(&mut self, job_id: &str) -> Result<Job> {
        self.enter("job", "SELECT board_id FROM jobs WHERE id = ?1", job_id)?;
        jobs::load(self.sql, job_id)
    }

    /// What is not the caller's to see reads the same as what does not exist.
    fn enter(&mut self, kind: &str, board_of: &str, id: &str) -> Result<String> {
        let query = format!("SELECT board_id FROM members WHERE user_id = ?2 AND board_id = ({board_of})");
        let (found, scope) =
            (self.sql.find::<String>(&query, with![id, &self.caller.user_id])?, self.caller.job.as_ref());
        let Some(board_id) = found.filter(|board_id| scope.is_none_or(|scope| scope.board_id == *board_id)) else {
            let id = limits::excerpt(id, 60);
            return Err(Error::not_found(format!("There is no {kind} with the id \"{id}\". List them to find it.")));
        };
        if self.writes {
            self.sql.lock("boards", &board_id)?;
        }
        if let Some(scope) = scope {
            jobs::check_token_lives(self.sql, scope)?;
        }
        Ok(board_id)
    }
}
