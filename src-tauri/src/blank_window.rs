//! On some Linux graphics drivers, WebKit's DMABUF renderer leaves the window blank.

use std::{sync::Arc, time::Duration};

use nudge_host::Host;
use tauri::{AppHandle, Manager};
use tauri_plugin_dialog::{DialogExt, MessageDialogButtons};
use tokio::sync::Notify;

use crate::report;

#[cfg(target_os = "linux")]
const RENDERER_SWITCH: &str = "WEBKIT_DISABLE_DMABUF_RENDERER";
const LOAD_DEADLINE: Duration = Duration::from_secs(20);

/// Unless the result is notified in time, starts again without that renderer, and after that offers the browser.
pub fn watch(app: &AppHandle, label: &'static str) -> Arc<Notify> {
    let loaded = Arc::new(Notify::new());
    let (app, signal) = (app.clone(), loaded.clone());
    tauri::async_runtime::spawn(async move {
        if tokio::time::timeout(LOAD_DEADLINE, signal.notified()).await.is_ok()
            || app.get_webview_window(label).is_none()
        {
            return;
        }
        let host = app.state::<Arc<Host>>().inner().clone();
        #[cfg(target_os = "linux")]
        if std::env::var_os(RENDERER_SWITCH).is_none() {
            use std::os::unix::process::CommandExt;
            tracing::warn!("the window stayed blank; starting again with the plain renderer");
            host.shut_down().await;
            let error =
                std::process::Command::new("/proc/self/exe").arg0("nudge-desktop").env(RENDERER_SWITCH, "1").exec();
            tracing::error!("could not start again: {error}");
            return app.exit(1);
        }
        let buttons = MessageDialogButtons::OkCancelCustom("Open in browser".into(), "Not now".into());
        let text = "Nudge's window did not load on this computer. Nudge works just as well in your browser.";
        app.dialog().message(text).title("Open Nudge in your browser?").buttons(buttons).show(move |accepted| {
            if accepted {
                report(&app, host.open_browser());
            }
        });
    });
    loaded
}
