//! Puts one entry in a settings file, and keeps every other byte.

use jsonc_parser::{
    ParseOptions,
    cst::{CstInputValue, CstRootNode},
};
use serde_json::{Value, json};
use toml_edit::{DocumentMut, InlineTable, Item, Table, value};

const NAME: &str = "nudge";

pub struct Entry {
    pub command: String,
    /// `NUDGE_HOME`, if it is set.
    pub home: Option<String>,
}

#[derive(Clone, Copy)]
pub enum Format {
    Json { key: &'static str, typed: bool },
    Toml,
}

impl Format {
    /// The same text if the entry is there already. An error says what is wrong with the file.
    pub fn with_entry(self, text: &str, entry: &Entry) -> Result<String, String> {
        let (mark, text) = text.split_at(if text.starts_with('\u{feff}') { 3 } else { 0 });
        let edited = match self {
            Self::Json { key, typed } => in_json(text, key, typed, entry),
            Self::Toml => in_toml(text, entry),
        }?;
        Ok(format!("{mark}{edited}"))
    }
}

fn in_json(text: &str, key: &str, typed: bool, entry: &Entry) -> Result<String, String> {
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    let root = CstRootNode::parse(text, &options).map_err(|error| error.to_string())?;
    let servers = root.object_value_or_create().and_then(|settings| settings.object_value_or_create(key));
    let servers = servers.ok_or(format!("{key} must be an object inside an object."))?;

    let mut fields = vec![("command".into(), CstInputValue::String(entry.command.clone()))];
    fields.extend(typed.then(|| ("type".into(), CstInputValue::String("stdio".into()))));
    let variables =
        |home: &String| CstInputValue::Object(vec![("NUDGE_HOME".into(), CstInputValue::String(home.clone()))]);
    fields.extend(entry.home.as_ref().map(|home| ("env".into(), variables(home))));
    let is_current = |old: Value| {
        old["command"] == entry.command && old["env"]["NUDGE_HOME"] == json!(entry.home) && old["args"][0].is_null()
    };
    match servers.get(NAME) {
        Some(old) if old.to_serde_value().is_some_and(is_current) => {}
        Some(old) => old.set_value(CstInputValue::Object(fields)),
        None => _ = servers.append(NAME, CstInputValue::Object(fields)),
    }
    Ok(root.to_string())
}

fn in_toml(text: &str, entry: &Entry) -> Result<String, String> {
    let mut document: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| error.to_string())?;
    let old = |keys: &[&str]| keys.iter().try_fold(document.get("mcp_servers")?.get(NAME)?, |item, key| item.get(key));
    let string = |keys| old(keys).and_then(Item::as_str);
    if string(&["command"]) == Some(&entry.command)
        && string(&["env", "NUDGE_HOME"]) == entry.home.as_deref()
        && old(&["args"]).and_then(|arguments| arguments.get(0)).is_none()
    {
        return Ok(text.into());
    }
    let mut server = Table::from_iter([("command", value(&entry.command))]);
    server.extend(entry.home.iter().map(|home| ("env", InlineTable::from_iter([("NUDGE_HOME", home)]))));
    let mut servers = Table::new();
    servers.set_implicit(true);
    let servers = document.entry("mcp_servers").or_insert(servers.into());
    servers.as_table_like_mut().ok_or("mcp_servers must be a table.")?.insert(NAME, server.into());
    let edited = document.to_string();
    Ok(if text.contains("\r\n") { edited.replace("\r\n", "\n").replace('\n', "\r\n") } else { edited })
}
