//! Every operation with the data it takes and gives, one file a subject.

mod agents;
mod boards;
mod canvases;
mod cards;
mod changes;
mod chats;
mod comments;
mod computer;
mod connections;
mod data;
mod devices;
mod jobs;
mod notifications;
mod people;
mod results;
mod runners;
mod sign_in;

pub use agents::*;
pub use boards::*;
pub use canvases::*;
pub use cards::*;
pub use changes::*;
pub use chats::*;
pub use comments::*;
pub use computer::*;
pub use connections::*;
pub use data::*;
pub use devices::*;
pub use jobs::*;
pub use notifications::*;
pub use people::*;
pub use results::*;
pub use runners::*;
pub use sign_in::*;
