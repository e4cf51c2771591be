use nudge_api::Result;
use nudge_system::{Home, files, secret};
use serde_json::{Value, json};

/// The id under which this computer's runner is known, made once and kept.
pub fn id(home: &Home) -> Result<String> {
    let path = home.root().join("machine.json");
    let saved: Option<Value> = files::read_if_present(&path)?.and_then(|text| serde_json::from_str(&text).ok());
    if let Some(id) = saved.as_ref().and_then(|saved| saved["machineId"].as_str()) {
        return Ok(id.to_owned());
    }
    let id = secret::new_id("machine");
    files::replace(&path, json!({ "machineId": id }).to_string().as_bytes())?;
    Ok(id)
}
