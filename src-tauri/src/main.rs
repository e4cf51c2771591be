//! The tray app: an icon, a menu and windows around the same core as `nudge-mcp up`. No product rules live here.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod blank_window;
mod overview;
mod quit;
mod tray;
mod tray_host;
mod windows;

use std::{path::PathBuf, sync::Arc};

use futures::{FutureExt, future::BoxFuture};
use nudge_api::{ErrorCode, OpenWindow, Result, Window};
use nudge_host::{Desktop, Host, HostOptions, find_running};
use nudge_system::{Home, asked_to_quit, start_logging};
use tauri::{AppHandle, Manager, RunEvent, async_runtime};
use tauri_plugin_dialog::{DialogExt, MessageDialogKind};

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    nudge_host::run_helper_if_asked();
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
    async_runtime::set(runtime.handle().clone());
    if runtime.block_on(raise_running_app()).unwrap_or(false) {
        return Ok(());
    }

    let app = tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_notification::init())
        .on_window_event(windows::on_event)
        .setup(|app| {
            // A tray app has no Dock icon until a window opens.
            #[cfg(target_os = "macos")]
            app.set_activation_policy(tauri::ActivationPolicy::Accessory);
            async_runtime::spawn(start_or_explain(app.handle().clone()));
            Ok(())
        })
        .build(tauri::generate_context!())?;
    app.run(|app, event| match event {
        // Without a code, this only says that the last window has closed.
        RunEvent::ExitRequested { code: None, api, .. } => api.prevent_exit(),
        RunEvent::Exit => quit::shut_down(app),
        #[cfg(target_os = "macos")]
        RunEvent::Reopen { .. } => windows::open(app, Window::Board, None),
        _ => {}
    });
    Ok(())
}

/// Says whether there was one. Asking before the toolkit loads makes a second launch quick.
async fn raise_running_app() -> Result<bool> {
    let Some(running) = find_running(&Home::from_environment()?)?.filter(|running| running.desktop) else {
        return Ok(false);
    };
    if !starts_hidden() {
        running.link()?.call(OpenWindow { window: Window::Board, path: None }).await?;
    }
    Ok(true)
}

fn starts_hidden() -> bool {
    std::env::args_os().any(|argument| argument == "--hidden")
}

async fn start_or_explain(app: AppHandle) {
    let Err(error) = start(&app).await else { return };
    if error.code == ErrorCode::Conflict && raise_running_app().await.unwrap_or(false) {
        return app.exit(0);
    }
    eprintln!("{error}");
    let dialog = app.dialog().message(error.message).title("Nudge could not start").kind(MessageDialogKind::Error);
    dialog.show(move |_| app.exit(1));
}

async fn start(app: &AppHandle) -> Result<()> {
    let quit = asked_to_quit()?;
    let home = Home::from_environment()?;
    start_logging(&home)?;
    let options = HostOptions { desktop: Some(Arc::new(Shell(app.clone()))), ..HostOptions::default() };
    let host = Host::start(home.clone(), options).await?;
    app.manage(home);
    app.manage(host.clone());

    let handle = app.clone();
    let appear = move || {
        tray::create(&handle);
        if !starts_hidden() || !tray::is_reachable(&handle) {
            windows::open(&handle, Window::Board, None);
        }
        async_runtime::spawn(overview::keep_current(handle, host.owner_link()));
    };
    app.run_on_main_thread(appear).map_err(nudge_api::Error::internal)?;
    let app = app.clone();
    async_runtime::spawn(quit.map(move |()| app.exit(0)));
    Ok(())
}

struct Shell(AppHandle);

impl Desktop for Shell {
    fn pick(&self, file: bool) -> BoxFuture<'static, Option<PathBuf>> {
        let (picked, choice) = tokio::sync::oneshot::channel();
        let (dialog, done) =
            (self.0.dialog().file().set_directory(nudge_system::expand_tilde("~")), move |path| _ = picked.send(path));
        if file {
            dialog.set_title("Choose the agent's program").pick_file(done);
        } else {
            dialog.set_title("Choose the folder to work in").pick_folder(done);
        }
        choice.map(|folder| folder.ok()??.into_path().ok()).boxed()
    }

    fn open_window(&self, window: Window, path: Option<String>) {
        windows::open(&self.0, window, path);
    }
}

/// A failed click must not go unheard.
fn report(app: &AppHandle, result: std::result::Result<(), impl std::fmt::Display>) {
    if let Err(error) = result {
        tracing::error!("{error}");
        app.dialog().message(error.to_string()).title("Nudge").kind(MessageDialogKind::Error).show(drop);
    }
}
