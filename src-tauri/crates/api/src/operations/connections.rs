use macro_rules_attribute::apply;

/// An app that can use the board's tools.
#[apply(wire)]
pub struct McpApp {
    pub id: String,
    pub name: String,
    /// Its settings were found on this computer.
    pub found: bool,
    pub connected: bool,
    /// The settings file that connecting changes.
    pub file: String,
}

/// The apps that Nudge can add itself to.
#[apply(operation)]
#[declare(Host::list_apps -> McpApps, Reads, for Owner)]
pub struct ListApps {}

#[apply(wire)]
pub struct McpApps {
    pub apps: Vec<McpApp>,
}

/// Adds Nudge to an app's settings, with no secret, and leaves the rest of the file as it is. The app needs a restart.
#[apply(operation)]
#[declare(Host::connect_app -> McpApps, Changes, for Owner)]
pub struct ConnectApp {
    pub app: String,
}
