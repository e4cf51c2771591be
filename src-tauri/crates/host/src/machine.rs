//! This computer as a runner: its lasting id, and the lock that gives each instance to one process.

use std::{
    fs::{self, File, TryLockError},
    path::PathBuf,
};

use nudge_api::{Error, Result};
use nudge_system::{Home, files, secret};
use serde_json::{Value, json};

/// Held for as long as the process lives; the system lets go of it even after a crash.
pub struct Seat {
    _lock: File,
}

/// An instance is a machine of its own on the board.
pub fn id(home: &Home, instance: Option<&str>) -> Result<String> {
    let making = files::open_private(&home.private().join("machine.lock"))?;
    making.lock()?;
    let path = home.root().join("machine.json");
    let saved: Option<Value> = files::read_if_present(&path)?.and_then(|text| serde_json::from_str(&text).ok());
    let id = match saved.as_ref().and_then(|saved| saved["machineId"].as_str()) {
        Some(id) => id.to_owned(),
        None => {
            let id = secret::new_id("machine");
            files::replace(&path, json!({ "machineId": id }).to_string().as_bytes())?;
            id
        }
    };
    Ok(instance.map_or(id.clone(), |instance| format!("{id}_{instance}")))
}

pub fn folder(home: &Home, instance: Option<&str>) -> Result<PathBuf> {
    let folder = home.private().join("runners").join(instance.unwrap_or("default"));
    files::create_private_folder(&folder)?;
    Ok(folder)
}

/// Fails with a conflict that names the holder.
pub fn take_seat(home: &Home, instance: Option<&str>, taker: &str) -> Result<Seat> {
    let folder = folder(home, instance)?;
    let lock = files::open_private(&folder.join("lock"))?;
    match lock.try_lock() {
        Ok(()) => {
            files::private_options().create(true).truncate(true).open(folder.join("holder"))?;
            fs::write(folder.join("holder"), format!("{taker} (process {})", std::process::id()))?;
            Ok(Seat { _lock: lock })
        }
        Err(TryLockError::Error(error)) => Err(error.into()),
        Err(TryLockError::WouldBlock) => Err(Error::conflict(format!(
            "This computer's jobs are worked by {} already. Use that one, stop it, or start another with --instance NAME.",
            fs::read_to_string(folder.join("holder")).unwrap_or("another Nudge".into())
        ))),
    }
}
