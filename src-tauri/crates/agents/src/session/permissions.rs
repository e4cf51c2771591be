//! Answers an agent that asks whether it may do something.

use agent_client_protocol::{
    Error,
    v1::schema::{
        PermissionOption, PermissionOptionKind, RequestPermissionOutcome, RequestPermissionResponse,
        SelectedPermissionOutcome,
    },
};
use nudge_api::{Approval, ApprovalState, limits};
use nudge_system::secret::new_id;
use serde_json::Value;

use super::{
    launch::Restraint,
    listener::{Listener, Turn},
};
use crate::{Reach, confinement::Access};

impl Listener {
    pub async fn permission(&self, turn: Option<&Turn>, request: Value) -> Result<Value, Error> {
        use PermissionOptionKind::{AllowAlways, AllowOnce, RejectAlways, RejectOnce};
        let call = &request["toolCall"];
        let state = match (turn, self.decide(call)) {
            (None, _) => ApprovalState::Closed,
            (Some(_), Some(true)) => ApprovalState::Allowed,
            (Some(_), Some(false)) => ApprovalState::Refused,
            (Some(turn), None) => {
                let (command, input) = (call["rawInput"]["command"].as_str(), &call["rawInput"]);
                let detail = command
                    .map_or_else(|| if input.is_null() { String::new() } else { format!("{input:#}") }, str::to_owned);
                let state = self.ask_user(turn, call["title"].as_str().unwrap_or("Use a tool"), &detail).await;
                if state == ApprovalState::Allowed {
                    turn.allowed_commands.lock().extend(command.map(str::to_owned));
                }
                state
            }
        };
        // Ids and order differ between agents; kinds do not. A person's one yes never becomes "always".
        let kinds: &[_] = match state {
            ApprovalState::Allowed if self.plan.restraint == Restraint::Asking => &[AllowOnce],
            ApprovalState::Allowed => &[AllowOnce, AllowAlways],
            ApprovalState::Refused => &[RejectOnce, RejectAlways],
            ApprovalState::Open | ApprovalState::Closed => &[],
        };
        let offered = request["options"].as_array().into_iter().flatten().cloned();
        let options: Vec<PermissionOption> = offered.filter_map(|option| serde_json::from_value(option).ok()).collect();
        let outcome = match kinds.iter().find_map(|kind| options.iter().find(|option| option.kind == *kind)) {
            Some(option) => {
                RequestPermissionOutcome::Selected(SelectedPermissionOutcome::new(option.option_id.clone()))
            }
            None => RequestPermissionOutcome::Cancelled,
        };
        Ok(serde_json::to_value(RequestPermissionResponse::new(outcome))?)
    }

    /// Nothing means that a person must decide.
    fn decide(&self, call: &Value) -> Option<bool> {
        if self.plan.restraint != Restraint::Asking || is_board_tool(call) {
            return Some(true);
        }
        let parts = ["locations", "content"].iter().filter_map(|list| call[list].as_array()).flatten();
        let accesses: Vec<_> = parts
            .filter_map(|part| part["path"].as_str())
            .map(|path| self.plan.rules.access_to(path.as_ref()))
            .collect();
        let has_diff = call["content"].as_array().is_some_and(|parts| parts.iter().any(|part| part["type"] == "diff"));
        match call["kind"].as_str() {
            _ if accesses.contains(&Access::Hidden) => Some(false),
            Some("think") => Some(true),
            Some("read" | "search") if !accesses.is_empty() => Some(true),
            Some("edit" | "delete" | "move") if self.plan.reach == Reach::ReadOnly => Some(false),
            Some("edit" | "delete" | "move")
                if !accesses.is_empty() && accesses.iter().all(|it| *it == Access::Write) =>
            {
                Some(true)
            }
            _ if has_diff && self.plan.reach == Reach::ReadOnly => Some(false),
            _ => None,
        }
    }

    pub async fn ask_user(&self, turn: &Turn, title: &str, detail: &str) -> ApprovalState {
        let approval = Approval {
            id: new_id("approval"),
            agent_name: self.spec.name.clone(),
            folder: self.plan.real_folder.display().to_string(),
            title: limits::excerpt(title, 300),
            detail: limits::cut_middle(detail, 64 << 10),
            state: ApprovalState::Open,
        };
        let index = turn.recorder.open_approval(approval.clone());
        let state = match turn.ended.run_until_cancelled(self.agents.approvals.ask(approval)).await {
            Some(true) => ApprovalState::Allowed,
            Some(false) => ApprovalState::Refused,
            None => ApprovalState::Closed,
        };
        turn.recorder.settle_approval(index, state);
        state
    }
}

/// Our own server checks each call itself. A title can be a command line, so it counts only as a whole, and not for one.
fn is_board_tool(call: &Value) -> bool {
    let is_ours = |name: &str| {
        let tool =
            name.trim_start_matches("mcp__").strip_prefix("nudge").map(|rest| rest.trim_start_matches(['_', ':', ' ']));
        tool.is_some_and(|tool| nudge_api::find_operation(tool).is_ok())
    };
    let mut names = [&call["name"], &call["title"]].into_iter().filter_map(Value::as_str);
    call["kind"] == "other" && call["rawInput"]["command"].is_null() && names.any(is_ours)
}
