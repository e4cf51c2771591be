//! What the parts of Nudge say to each other: operations, their data, changes and errors.
//!
//! No rule about cards or jobs lives here, and nothing here touches a store.

#[macro_use]
mod declare;

mod caller;
mod catalog;
mod error;
mod http_link;
pub mod limits;
mod link;
mod openapi;
mod operations;
pub mod paging;
mod time;
mod transcript;
#[cfg(test)]
mod typescript;

pub use caller::{Caller, CallerKind, JobScope};
pub use catalog::{OPERATIONS, find_operation};
pub use declare::{Effect, Operation, Role, Spec, decode, encode};
pub use error::{Error, ErrorCode, Problem, ProblemKind, Result};
pub use http_link::{HttpLink, cryptography, http_client};
pub use link::{Link, Service};
pub use openapi::openapi;
pub use operations::*;
pub use time::Time;
pub use transcript::*;
