//! Where in a list a card goes. Positions are fractions, so a move writes one row.

use nudge_api::{Error, Result};
use nudge_store::with;

use crate::{cards, work::Work};

/// Far above what a 64-bit float can still tell apart in a list of millions.
const SMALLEST_GAP: f64 = 1e-7;

pub fn at_bottom(work: &mut Work, list_id: &str) -> Result<f64> {
    let last: Option<f64> = work.sql.value("SELECT MAX(position) FROM cards WHERE list_id = ?1", with![list_id])?;
    Ok(last.unwrap_or(0.0).floor() + 1.0)
}

pub fn above(work: &mut Work, board_id: &str, list_id: &str, card_id: &str) -> Result<f64> {
    let query = "SELECT position FROM cards WHERE id = ?1 AND list_id = ?2";
    let Some(next) = work.sql.find::<f64>(query, with![card_id, list_id])? else {
        return Err(Error::invalid("beforeCardId is not a card in that list. Leave it out to move to the bottom."));
    };
    let query = "SELECT MAX(position) FROM cards WHERE list_id = ?1 AND position < ?2";
    match work.sql.value::<Option<f64>>(query, with![list_id, next])? {
        None => Ok(next.ceil() - 1.0),
        Some(previous) if next - previous > SMALLEST_GAP => Ok(previous.midpoint(next)),
        Some(_) => make_room(work, board_id, list_id, next),
    }
}

/// Spreads out as few cards as will do, from `crowded` on, and returns the position that this frees.
fn make_room(work: &mut Work, board_id: &str, list_id: &str, crowded: f64) -> Result<f64> {
    let mut count = 8;
    loop {
        let mut moved: Vec<(String, f64)> = work.sql.all(
            "SELECT id, position FROM cards WHERE list_id = ?1 AND position >= ?2 ORDER BY position, id LIMIT ?3",
            with![list_id, crowded, count],
            |row| Ok((row.take()?, row.take()?)),
        )?;
        let fence = if moved.len() as i64 == count { moved.pop() } else { None };
        let step = fence.map_or(1.0, |(_, position)| (position - crowded) / count as f64);
        if step > 1e-2 {
            for (place, (id, _)) in (1..).zip(moved) {
                let position = crowded + step * f64::from(place);
                work.sql.execute("UPDATE cards SET position = ?2 WHERE id = ?1", with![&id, position])?;
                cards::record_change(work, board_id, &id)?;
            }
            return Ok(crowded + step / 2.0);
        }
        count *= 2;
    }
}
