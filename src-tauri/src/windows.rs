//! The panel and the board. Each exists only while it is open, so a closed Nudge holds no web view.

use std::sync::Arc;

use nudge_api::Window;
use nudge_host::Host;
use nudge_system::Home;
use tauri::{
    AppHandle, Manager, Url, WebviewUrl, WebviewWindowBuilder, WindowEvent,
    webview::{NewWindowResponse, PageLoadEvent},
};

use crate::{blank_window, quit, report, tray};

/// Opens the window or raises it, at one of the page's own addresses if given.
pub fn open(app: &AppHandle, window: Window, path: Option<String>) {
    let app = app.clone();
    // On Windows, making a window inside an event handler deadlocks.
    tauri::async_runtime::spawn_blocking(move || report(&app, show(&app, window, path)));
}

fn show(app: &AppHandle, window: Window, path: Option<String>) -> Result<(), Box<dyn std::error::Error>> {
    static ONE_AT_A_TIME: parking_lot::Mutex<()> = parking_lot::Mutex::new(());
    let _opening = ONE_AT_A_TIME.lock();
    let (Some(host), Some(home)) = (app.try_state::<Arc<Host>>(), app.try_state::<Home>()) else { return Ok(()) };
    let (label, title, start, (width, height)) = match window {
        Window::Panel => ("panel", "Nudge panel", "/panel", (400.0, 620.0)),
        Window::Board => ("board", "Nudge", "/", (1280.0, 800.0)),
    };
    let address = |path: &str| Url::parse(&host.window_url(path));
    if let Some(open) = app.get_webview_window(label) {
        if let Some(path) = path {
            open.navigate(address(&path)?)?;
        }
        open.unminimize()?;
        return Ok(open.set_focus()?);
    }

    let url = address(path.as_deref().unwrap_or(start))?;
    let origin = url.origin();
    let loaded = blank_window::watch(app, label);
    #[cfg(target_os = "macos")]
    app.set_activation_policy(tauri::ActivationPolicy::Regular)?;
    WebviewWindowBuilder::new(app, label, WebviewUrl::External(url))
        .title(title)
        .inner_size(width, height)
        .min_inner_size(360.0, 480.0)
        .center()
        .prevent_overflow()
        .data_directory(home.private().join("window"))
        .disable_drag_drop_handler()
        .initialization_script(format!("window.nudgeWindow = '{label}';"))
        .on_navigation(move |url| url.origin() == origin || open_in_browser(url))
        .on_new_window(|url, _| {
            open_in_browser(&url);
            NewWindowResponse::Deny
        })
        .on_page_load(move |_, page| {
            if page.event() == PageLoadEvent::Finished {
                loaded.notify_one();
            }
        })
        .build()?
        .set_focus()?;
    Ok(())
}

/// Links in agents' text may point anywhere; only those that a browser or mail app would take are followed.
/// Always false: the window itself stays on our page.
fn open_in_browser(url: &Url) -> bool {
    if matches!(url.scheme(), "http" | "https" | "mailto")
        && let Err(error) = open::that_detached(url.as_str())
    {
        tracing::warn!("a link could not be opened: {error}");
    }
    false
}

pub fn on_event(window: &tauri::Window, event: &WindowEvent) {
    let app = window.app_handle();
    let WindowEvent::CloseRequested { api, .. } = event else { return };
    if app.webview_windows().len() > 1 {
        return;
    }
    if !tray::is_reachable(app) {
        // With no tray to come back from, closing the last window is quitting.
        api.prevent_close();
        quit::ask(app);
    } else {
        #[cfg(target_os = "macos")]
        report(app, app.set_activation_policy(tauri::ActivationPolicy::Accessory));
    }
}
