//! Hears what an agent sends of its own accord.

use std::sync::Arc;

use agent_client_protocol::{
    Error,
    v1::schema::{
        PermissionOptionKind, RequestPermissionOutcome, RequestPermissionRequest, RequestPermissionResponse,
        SelectedPermissionOutcome,
    },
};
use parking_lot::Mutex;
use serde_json::Value;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::{options::Options, updates};
use crate::Recorder;

pub struct Listener {
    /// Outside a turn nothing is recorded, which is what drops the history that an agent replays.
    pub turn: Mutex<Option<Turn>>,
    pub options: Mutex<Options>,
    /// Absent until the agent says.
    pub signed_in: watch::Sender<Option<bool>>,
    /// Whether the agent may do what it asks, since the system limits it anyway.
    pub confined: bool,
}

#[derive(Clone)]
pub struct Turn {
    pub recorder: Recorder,
    pub stop: CancellationToken,
}

impl Listener {
    pub fn new(confined: bool) -> Arc<Self> {
        Arc::new(Self {
            turn: Mutex::default(),
            options: Mutex::default(),
            signed_in: watch::Sender::new(None),
            confined,
        })
    }

    pub fn notification(&self, method: &str, mut parameters: Value) {
        match method {
            "session/update" => {
                let update = parameters.get_mut("update").map(Value::take).unwrap_or_default();
                if update["sessionUpdate"] == "config_option_update" {
                    self.options.lock().absorb(&update);
                } else if let Some(turn) = &*self.turn.lock() {
                    updates::record(&turn.recorder, update);
                }
            }
            "auth/status_update" => _ = self.signed_in.send_replace(Some(parameters["state"] != "unauthenticated")),
            _ => {}
        }
    }

    pub async fn request(self: Arc<Self>, method: String, parameters: Value) -> Result<Value, Error> {
        match method.as_str() {
            "session/request_permission" => {
                Ok(serde_json::to_value(self.permission(serde_json::from_value(parameters)?))?)
            }
            _ => Err(Error::method_not_found()),
        }
    }

    fn permission(&self, request: RequestPermissionRequest) -> RequestPermissionResponse {
        use PermissionOptionKind::{AllowAlways, AllowOnce, RejectAlways, RejectOnce};
        let running = self.turn.lock().as_ref().is_some_and(|turn| !turn.stop.is_cancelled());
        // Ids and order differ between agents; kinds do not. "Always" is last, as it outlasts the turn.
        let kinds = if self.confined { [AllowOnce, AllowAlways] } else { [RejectOnce, RejectAlways] };
        let option = kinds.iter().find_map(|kind| request.options.iter().find(|option| option.kind == *kind));
        RequestPermissionResponse::new(match option.filter(|_| running) {
            Some(option) => {
                RequestPermissionOutcome::Selected(SelectedPermissionOutcome::new(option.option_id.clone()))
            }
            None => RequestPermissionOutcome::Cancelled,
        })
    }
}
