//! The board's rules, each tried on SQLite and on PostgreSQL.

#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

/// Declares a test that runs once on each database.
macro_rules! on_both {
    ($(async fn $name:ident($board:ident) $body:block)*) => {$(
        mod $name {
            use super::*;

            async fn run($board: &Fixture) $body

            #[test]
            fn sqlite() {
                Fixture::sqlite().run(run);
            }

            #[test]
            fn postgres() {
                Fixture::postgres().run(run);
            }
        }
    )*};
}

mod cards;
mod content;
mod fixture;
mod following;
mod jobs;
mod state_machine;
