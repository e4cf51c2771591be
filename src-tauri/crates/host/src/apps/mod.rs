//! Adds Nudge to the settings of other apps, as an MCP server.

mod editing;

use std::{env, fs, path::PathBuf, sync::Arc};

use nudge_api::{Caller, ConnectApp, Error, ListApps, McpApp, McpApps, Result};
use nudge_system::{expand_tilde, files};

use crate::Host;
use editing::{Entry, Format};

struct App {
    id: &'static str,
    name: &'static str,
    file: PathBuf,
    format: Format,
}

pub async fn list_apps(_: &Arc<Host>, _: &Caller, _: ListApps) -> Result<McpApps> {
    Ok(McpApps { apps: apps().iter().map(App::describe).collect() })
}

pub async fn connect_app(host: &Arc<Host>, caller: &Caller, ConnectApp { app }: ConnectApp) -> Result<McpApps> {
    connect(&app)?;
    list_apps(host, caller, ListApps {}).await
}

pub fn connect(name: &str) -> Result<McpApp> {
    let plain = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
    let apps = apps();
    let app = apps.iter().find(|app| [app.id, app.name].map(plain).contains(&plain(name))).ok_or_else(|| {
        let ids: Vec<_> = apps.iter().map(|app| app.id).collect();
        Error::invalid(format!("Nudge cannot connect \"{name}\". Choose one of: {}.", ids.join(", ")))
    })?;
    let before = files::read_if_present(&app.file)?.unwrap_or_default();
    let after = app.format.with_entry(&before, &entry()?).map_err(|mistake| {
        Error::invalid(format!(
            "{} has a mistake, so it was left as it is. Correct it, then try again.\n{mistake}",
            app.file.display()
        ))
    })?;
    if after != before {
        app.file.parent().map(files::create_private_folder).transpose()?;
        files::replace(&app.file, after.as_bytes())?;
    }
    Ok(app.describe())
}

fn entry() -> Result<Entry> {
    let program = nudge_system::command_line_program()
        .ok_or_else(|| Error::unavailable("nudge-mcp is missing from Nudge's folder. Install Nudge again."))?;
    let home = env::var_os("NUDGE_HOME").filter(|home| !home.is_empty()).map(std::path::absolute).transpose()?;
    Ok(Entry { command: program.display().to_string(), home: home.map(|home| home.display().to_string()) })
}

impl App {
    fn describe(&self) -> McpApp {
        let text = fs::read_to_string(&self.file).unwrap_or_default();
        let own_folder = self.file.parent().filter(|folder| *folder != expand_tilde("~"));
        McpApp {
            id: self.id.into(),
            name: self.name.into(),
            found: own_folder.unwrap_or(&self.file).exists(),
            connected: entry()
                .is_ok_and(|entry| self.format.with_entry(&text, &entry).is_ok_and(|after| after == text)),
            file: self.file.display().to_string(),
        }
    }
}

fn apps() -> [App; 6] {
    let folder = |variable, default| {
        env::var_os(variable).filter(|it| !it.is_empty()).map_or_else(|| expand_tilde(default), PathBuf::from)
    };
    let settings = match env::consts::OS {
        "macos" => expand_tilde("~/Library/Application Support"),
        "windows" => folder("APPDATA", "~/AppData/Roaming"),
        _ => folder("XDG_CONFIG_HOME", "~/.config"),
    };
    let claude_desktop = "Claude/claude_desktop_config.json";
    // From the Microsoft Store, Claude Desktop reads a private copy and ignores the usual file.
    let packages =
        fs::read_dir(folder("LOCALAPPDATA", "~/AppData/Local").join("Packages")).into_iter().flatten().flatten();
    let packaged = packages
        .filter(|package| package.file_name().to_string_lossy().starts_with("Claude_"))
        .map(|package| package.path().join("LocalCache/Roaming").join(claude_desktop))
        .find(|file| file.exists());
    let json = Format::Json { key: "mcpServers", typed: false };
    [
        ("claude-desktop", "Claude Desktop", packaged.unwrap_or(settings.join(claude_desktop)), json),
        ("claude-code", "Claude Code", folder("CLAUDE_CONFIG_DIR", "~").join(".claude.json"), json),
        ("cursor", "Cursor", expand_tilde("~/.cursor/mcp.json"), json),
        ("codex", "Codex", folder("CODEX_HOME", "~/.codex").join("config.toml"), Format::Toml),
        ("vscode", "VS Code", settings.join("Code/User/mcp.json"), Format::Json { key: "servers", typed: true }),
        ("gemini", "Gemini CLI", folder("GEMINI_CLI_HOME", "~").join(".gemini/settings.json"), json),
    ]
    .map(|(id, name, file, format)| App { id, name, file, format })
}
