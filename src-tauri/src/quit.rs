use std::sync::Arc;

use nudge_api::{JobState, ListJobs, limits};
use nudge_host::Host;
use tauri::{AppHandle, Manager, async_runtime};
use tauri_plugin_dialog::{DialogExt, MessageDialogButtons, MessageDialogKind};

/// Quits, after asking if that would stop work.
pub fn ask(app: &AppHandle) {
    let app = app.clone();
    async_runtime::spawn(async move {
        let host = app.state::<Arc<Host>>().inner().clone();
        let open = host.owner_link().call(ListJobs { limit: Some(limits::LARGEST_PAGE), ..ListJobs::default() }).await;
        let running = open.map_or(0, |open| open.jobs.iter().filter(|job| job.state == JobState::Running).count());
        let text = match (running, host.replies_under_way()) {
            (0, 0) => return app.exit(0),
            (0, _) => "An agent is still replying in a chat. Quitting cuts the reply short.".to_owned(),
            (1, _) => "An agent is working on a card. It stops now, and goes on when you open Nudge again.".to_owned(),
            _ => format!("Agents are working on {running} cards. They stop now, and go on when you open Nudge again."),
        };
        let buttons = MessageDialogButtons::OkCancelCustom("Stop and quit".into(), "Keep working".into());
        let dialog = app.dialog().message(text).title("Quit Nudge?").kind(MessageDialogKind::Warning).buttons(buttons);
        dialog.show(move |confirmed| {
            if confirmed {
                app.exit(0);
            }
        });
    });
}

/// However the app ends, its agents end first.
pub fn shut_down(app: &AppHandle) {
    if let Some(host) = app.try_state::<Arc<Host>>() {
        async_runtime::block_on(host.shut_down());
    }
}
