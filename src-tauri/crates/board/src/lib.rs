//! The board role: boards, cards and the job queue, with the rules for who may do what.
//!
//! It knows nothing of agents, transports or this computer.

mod access;
pub mod backups;
mod boards;
mod canvases;
mod cards;
mod doorbell;
mod events;
mod follow;
mod history;
mod jobs;
mod labels;
mod lists;
mod machines;
mod markdown;
mod notifications;
mod people;
mod routes;
mod schedules;
mod transfer;
mod typed;
mod work;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use futures::{FutureExt, future::BoxFuture};
use nudge_api::{Caller, FollowBoards, Operation, Result, Service, decode, encode};
use nudge_store::{Migration, Schema, Store, blocking, search, transcripts};
use serde_json::Value;

use doorbell::Doorbell;

pub const SCHEMA: Schema = Schema {
    migrations: &[Migration {
        statements: &[include_str!("migrations/001_board.sql"), transcripts::CREATE_TABLE, search::CREATE_INDEX],
        oldest_writer: 1,
    }],
};

/// The one person of a board without accounts. It is the same everywhere, so that a backup fits any computer.
pub const OWNER_ID: &str = "user_owner";
const FILE: &str = "board.db";

pub struct BoardService {
    store: Store,
    doorbell: Doorbell,
    /// Where output files are kept.
    files: PathBuf,
}

impl BoardService {
    /// Opens the board kept in a folder. Any number of processes may do so at once.
    pub fn open_local(folder: &Path) -> Result<Arc<Self>> {
        Self::open(Store::open_sqlite(&folder.join(FILE), &SCHEMA)?, folder)
    }

    /// The first opening makes the owner and their first board.
    pub fn open(store: Store, folder: &Path) -> Result<Arc<Self>> {
        let files = folder.join("artifacts");
        people::create_owner_if_new(&store, &files)?;
        Ok(Arc::new(Self { store, doorbell: Doorbell::new(folder)?, files }))
    }

    /// Removes for good what has been in the trash for 30 days.
    pub fn empty_old_trash(&self) -> Result<()> {
        cards::empty_old_trash(&self.store)
    }

    pub fn remove_expired_files(&self) -> Result<()> {
        self.store.write(|sql| jobs::remove_expired_artifacts(sql, &self.files))
    }

    pub fn check_store(&self) -> Result<()> {
        self.store.check()
    }

    /// Who a token that this board issued stands for.
    pub async fn authenticate(self: &Arc<Self>, token: &str) -> Result<Option<Caller>> {
        let token = token.to_owned();
        blocking(self, move |board| board.store.read(|sql| jobs::caller_for_token(sql, &token))).await
    }
}

impl Service for BoardService {
    fn serve(self: Arc<Self>, caller: Caller, name: &'static str, input: Value) -> BoxFuture<'static, Result<Value>> {
        async move {
            if name == FollowBoards::SPEC.name {
                return encode(follow::wait_for_changes(&self, decode(&caller, input)?, caller).await?);
            }
            blocking(&self, move |board| routes::route(board, &caller, name, input)).await
        }
        .boxed()
    }
}
