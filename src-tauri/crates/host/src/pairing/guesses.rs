//! Slows the guessing of codes, for each source on its own. Tokens are not affected.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use nudge_api::{Error, Result};

const WRONG_GUESSES: u32 = 10;
const WINDOW: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Guesses(HashMap<String, (Instant, u32)>);

impl Guesses {
    pub fn admit(&mut self, source: String, is_wrong: bool) -> Result<()> {
        self.0.retain(|_, (since, _)| since.elapsed() < WINDOW);
        if self.0.get(&source).is_some_and(|(_, count)| *count >= WRONG_GUESSES) {
            return Err(Error::too_many_requests("Too many wrong links were tried. Wait a minute, then try again."));
        }
        if is_wrong {
            self.0.entry(source).or_insert((Instant::now(), 0)).1 += 1;
        }
        Ok(())
    }
}
