//! Changes to chats and to the computer, for pages to follow. A restart makes followers read afresh.

use std::{collections::VecDeque, sync::Arc};

use nudge_api::{Change, Changes};
use nudge_system::secret::new_id;
use tokio::sync::watch;

const THINGS_KEPT: usize = 500;

pub struct Feed {
    epoch: String,
    log: watch::Sender<Log>,
}

/// Like the board's event log, it keeps only the latest change of each thing.
#[derive(Default)]
struct Log {
    latest: u64,
    forgotten_up_to: u64,
    changes: VecDeque<(u64, Change)>,
}

impl Feed {
    pub fn new() -> Arc<Self> {
        Arc::new(Self { epoch: new_id("run"), log: watch::Sender::default() })
    }

    pub fn publish(&self, change: Change) {
        self.log.send_modify(|log| {
            log.changes.retain(|(_, older)| !same_thing(older, &change));
            log.latest += 1;
            log.changes.push_back((log.latest, change));
            if log.changes.len() > THINGS_KEPT {
                log.forgotten_up_to = log.changes.pop_front().map_or(0, |(number, _)| number);
            }
        });
    }

    pub fn read(&self, cursor: &str) -> Changes {
        let log = self.log.borrow();
        let seen = cursor.strip_prefix(&self.epoch).and_then(|rest| rest.strip_prefix(':')?.parse().ok());
        let seen = seen.filter(|seen| (log.forgotten_up_to..=log.latest).contains(seen));
        let unseen = log.changes.iter().filter(|(number, _)| seen.is_some_and(|seen| *number > seen));
        Changes {
            cursor: format!("{}:{}", self.epoch, log.latest),
            reset: seen.is_none(),
            changes: unseen.map(|(_, change)| change.clone()).collect(),
        }
    }

    /// Returns once `read` has something new to say.
    pub async fn moves_past(&self, cursor: &str) {
        self.log.subscribe().wait_for(|log| cursor != format!("{}:{}", self.epoch, log.latest)).await.ok();
    }
}

fn same_thing(a: &Change, b: &Change) -> bool {
    match (a, b) {
        (Change::Chat { chat: a }, Change::Chat { chat: b }) => a.id == b.id,
        (Change::Chat { chat }, Change::ChatDeleted { chat_id }) => chat.id == *chat_id,
        (Change::Computer { .. }, Change::Computer { .. }) => true,
        _ => a == b,
    }
}
