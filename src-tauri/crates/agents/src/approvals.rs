//! The questions that agents are waiting on.

use std::collections::HashMap;

use nudge_api::Approval;
use parking_lot::Mutex;
use tokio::sync::{oneshot, watch};

#[derive(Default)]
pub struct Approvals {
    open: watch::Sender<Vec<Approval>>,
    askers: Mutex<HashMap<String, oneshot::Sender<bool>>>,
}

/// Takes the question down however the wait ends.
struct Asking<'a>(&'a Approvals, String);

impl Approvals {
    pub fn open(&self) -> watch::Receiver<Vec<Approval>> {
        self.open.subscribe()
    }

    /// A late or second answer does nothing.
    pub fn answer(&self, id: &str, allow: bool) {
        if let Some(asker) = self.askers.lock().remove(id) {
            asker.send(allow).ok();
        }
        self.open.send_if_modified(|open| open.extract_if(.., |approval| approval.id == id).count() > 0);
    }

    pub(crate) async fn ask(&self, approval: Approval) -> bool {
        let (asker, answer) = oneshot::channel();
        let _asking = Asking(self, approval.id.clone());
        self.askers.lock().insert(approval.id.clone(), asker);
        self.open.send_modify(|open| open.push(approval));
        answer.await.unwrap_or(false)
    }
}

impl Drop for Asking<'_> {
    fn drop(&mut self) {
        self.0.answer(&self.1, false);
    }
}
