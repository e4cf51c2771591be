/// Each browser also claims to be those after it.
#[rustfmt::skip]
const BROWSERS: &[(&str, &str)] = &[
    ("Edg", "Edge"), ("SamsungBrowser", "Samsung Internet"), ("OPR/", "Opera"), ("Firefox", "Firefox"), ("FxiOS", "Firefox"),
    ("CriOS", "Chrome"), ("Chrome", "Chrome"), ("Safari", "Safari"),
];
#[rustfmt::skip]
const SYSTEMS: &[(&str, &str)] = &[
    ("iPhone", "iPhone"), ("iPad", "iPad"), ("Android", "Android"), ("CrOS", "Chromebook"), ("Macintosh", "Mac"),
    ("Windows", "Windows"), ("Linux", "Linux"),
];

/// Such as "Safari on iPhone".
pub fn of_browser(user_agent: &str) -> String {
    let find = |names: &[(&str, &'static str)]| {
        names.iter().find(|(mark, _)| user_agent.contains(mark)).map(|(_, name)| *name)
    };
    match (find(BROWSERS), find(SYSTEMS)) {
        (Some(browser), Some(system)) => format!("{browser} on {system}"),
        (browser, system) => browser.or(system).unwrap_or("A program").into(),
    }
}
