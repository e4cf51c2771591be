//! Whether this desktop can show a tray icon at all. Only on Linux is that in doubt.

#[cfg(not(target_os = "linux"))]
pub fn has_library() -> bool {
    true
}

#[cfg(not(target_os = "linux"))]
pub fn is_present() -> bool {
    true
}

/// The tray loads this library when it is made, and panics if it is missing.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "it loads the same library that the tray is about to load")]
pub fn has_library() -> bool {
    let names = ["libayatana-appindicator3.so.1", "libappindicator3.so.1"];
    // Kept loaded: a GObject library must not be unloaded.
    names.into_iter().any(|name| unsafe { libloading::Library::new(name) }.map(std::mem::forget).is_ok())
}

#[cfg(target_os = "linux")]
pub fn is_present() -> bool {
    has_status_notifier().unwrap_or(false) || has_x11_tray().unwrap_or(false)
}

#[cfg(target_os = "linux")]
fn has_status_notifier() -> Option<bool> {
    use gio::{BusType, Cancellable, DBusCallFlags, glib::variant::ToVariant};
    let (bus, name) = ("org.freedesktop.DBus", ("org.kde.StatusNotifierWatcher",).to_variant());
    let session = gio::bus_get_sync(BusType::Session, Cancellable::NONE).ok()?;
    let flags = DBusCallFlags::NONE;
    let answer =
        session.call_sync(Some(bus), "/", bus, "NameHasOwner", Some(&name), None, flags, 1_000, Cancellable::NONE);
    Some(answer.ok()?.get::<(bool,)>()?.0)
}

#[cfg(target_os = "linux")]
fn has_x11_tray() -> Option<bool> {
    use x11rb::protocol::xproto::ConnectionExt;
    let (x11, screen) = x11rb::connect(None).ok()?;
    let tray = x11.intern_atom(false, format!("_NET_SYSTEM_TRAY_S{screen}").as_bytes()).ok()?.reply().ok()?.atom;
    Some(x11.get_selection_owner(tray).ok()?.reply().ok()?.owner != x11rb::NONE)
}
