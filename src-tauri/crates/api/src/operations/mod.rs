//! Every operation with the data it takes and gives, one file a subject.

mod agents;
mod boards;
mod cards;
mod changes;
mod chats;
mod comments;
mod computer;
mod jobs;
mod people;
mod results;
mod runners;
mod sign_in;

pub use agents::*;
pub use boards::*;
pub use cards::*;
pub use changes::*;
pub use chats::*;
pub use comments::*;
pub use computer::*;
pub use jobs::*;
pub use people::*;
pub use results::*;
pub use runners::*;
pub use sign_in::*;
