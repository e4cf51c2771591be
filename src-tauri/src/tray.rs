//! The tray icon and its menu.

use std::sync::Arc;

use nudge_api::{Job, SetPaused, Window, limits};
use nudge_host::Host;
use tauri::{
    AppHandle, Manager, Wry, async_runtime, include_image,
    menu::{CheckMenuItem, Menu, MenuEvent, MenuItem, PredefinedMenuItem},
    tray::{MouseButton, MouseButtonState, TrayIcon, TrayIconBuilder, TrayIconEvent},
};

use crate::{overview::Overview, quit, report, tray_host, windows};

/// The items that never change: above the jobs, and below them.
const ITEMS_ABOVE: usize = 3;
const ITEMS_BELOW: usize = 3;

/// On Linux a tray's menu can be edited but not replaced.
struct Tray {
    icon: TrayIcon,
    menu: Menu<Wry>,
    pause: CheckMenuItem<Wry>,
}

/// Without a tray, Nudge goes on as an ordinary window.
pub fn create(app: &AppHandle) {
    match tray_host::has_library().then(|| build(app)) {
        Some(Ok(tray)) => _ = app.manage(tray),
        Some(Err(error)) => tracing::warn!("there is no tray icon: {error}"),
        None => tracing::warn!("there is no tray icon, because no appindicator library is installed"),
    }
}

/// Whether the user could get back to Nudge with no window open.
pub fn is_reachable(app: &AppHandle) -> bool {
    app.try_state::<Tray>().is_some() && tray_host::is_present()
}

pub fn show(app: &AppHandle, overview: Overview) {
    let handle = app.clone();
    let update = move || {
        if let Some(Err(error)) = handle.try_state::<Tray>().map(|tray| tray.show(&handle, &overview)) {
            tracing::warn!("the tray was not updated: {error}");
        }
    };
    // This fails only while the app is closing.
    app.run_on_main_thread(update).ok();
}

fn build(app: &AppHandle) -> tauri::Result<Tray> {
    let item = |id, text| MenuItem::with_id(app, id, text, true, None::<&str>);
    let separator = || PredefinedMenuItem::separator(app);
    let pause = CheckMenuItem::with_id(app, "pause", "Pause", true, false, None::<&str>)?;
    let (panel, board, quit) = (item("panel", "Open Nudge")?, item("board", "Open board")?, item("quit", "Quit")?);
    let menu = Menu::with_items(app, &[&panel, &board, &separator()?, &separator()?, &pause, &quit])?;
    let icon = TrayIconBuilder::new()
        .icon(include_image!("../icons/tray-idle.png"))
        .menu(&menu)
        .show_menu_on_left_click(false)
        .on_menu_event(on_menu)
        .on_tray_icon_event(|icon, event| {
            if let TrayIconEvent::Click { button: MouseButton::Left, button_state: MouseButtonState::Up, .. } = event {
                windows::open(icon.app_handle(), Window::Panel, None);
            }
        })
        .build(app)?;
    Ok(Tray { icon, menu, pause })
}

impl Tray {
    fn show(&self, app: &AppHandle, overview: &Overview) -> tauri::Result<()> {
        let (icon, status) = match (overview.needing_you(), overview.running().count()) {
            (1, _) => (include_image!("../icons/tray-needs-you.png"), "1 card needs you".to_owned()),
            (count @ 2.., _) => (include_image!("../icons/tray-needs-you.png"), format!("{count} cards need you")),
            (_, 1..) => (include_image!("../icons/tray-working.png"), "Working".to_owned()),
            _ if overview.paused => (include_image!("../icons/tray-idle.png"), "Paused: no new jobs start".to_owned()),
            _ => (include_image!("../icons/tray-idle.png"), "No jobs running".to_owned()),
        };
        self.icon.set_icon(Some(icon))?;
        self.icon.set_tooltip(Some(format!("Nudge: {status}")))?;
        self.pause.set_checked(overview.paused)?;

        while self.menu.items()?.len() > ITEMS_ABOVE + ITEMS_BELOW {
            self.menu.remove_at(ITEMS_ABOVE)?;
        }
        let mut lines: Vec<_> = overview.running().map(|job| job_item(app, job)).collect();
        if lines.is_empty() || overview.needing_you() > 0 {
            lines.push(MenuItem::with_id(app, "/", status, overview.needing_you() > 0, None::<&str>));
        }
        lines.into_iter().rev().try_for_each(|line| self.menu.insert(&line?, ITEMS_ABOVE))
    }
}

/// Its id is the address of its card.
fn job_item(app: &AppHandle, job: &Job) -> tauri::Result<MenuItem<Wry>> {
    let text = format!("{}: {}", job.agent_name.as_deref().unwrap_or("Starting"), limits::excerpt(&job.card_title, 40));
    // A single & would mark a shortcut key.
    MenuItem::with_id(
        app,
        format!(
            "/boards/{}{}",
            job.board_id,
            job.card_id.as_ref().map(|id| format!("/cards/{id}")).unwrap_or_default()
        ),
        text.replace('&', "&&"),
        true,
        None::<&str>,
    )
}

fn on_menu(app: &AppHandle, event: MenuEvent) {
    match event.id().as_ref() {
        "panel" => windows::open(app, Window::Panel, None),
        "board" => windows::open(app, Window::Board, None),
        "quit" => quit::ask(app),
        "pause" => {
            let paused = app.state::<Tray>().pause.is_checked().unwrap_or_default();
            let (app, link) = (app.clone(), app.state::<Arc<Host>>().owner_link());
            async_runtime::spawn(async move { report(&app, link.call(SetPaused { paused }).await.map(drop)) });
        }
        path if path.starts_with('/') => windows::open(app, Window::Board, Some(path.to_owned())),
        _ => {}
    }
}
