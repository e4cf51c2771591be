//! A folder's before and after. It needs no git, adds nothing to the folder, and knows nothing of agents or boards.
//!
//! Everything here blocks. A `Store` holds its folder's lock for as long as it lives.

mod capture;
mod copy;
mod diff;
mod documents;
mod job;
mod listing;
mod plan;
mod review;
mod store;
mod swap;
#[cfg(all(test, unix))]
mod tests;
mod ties;
mod tree;
mod turn;
mod upkeep;
mod walk;

pub use capture::Progress;
pub use job::Job;
pub use review::{Choice, Direction};
pub use store::Place;
pub use turn::{Begun, Wanted};
pub use upkeep::{Kept, kept_jobs, size_of};
