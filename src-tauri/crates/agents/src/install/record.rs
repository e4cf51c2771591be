//! Which version of an agent is in use: `installed/<id>/current.json`, replaced in one step.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

use nudge_api::Result;
use nudge_system::{Home, files, secret::new_id};
use serde::{Deserialize, Serialize};

const RECORD: &str = "current.json";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Installed {
    pub id: String,
    pub name: String,
    pub version: String,
    /// A program, or Node and a script; relative to the folder of all installs.
    pub program: Vec<PathBuf>,
    pub arguments: Vec<String>,
    pub environment: BTreeMap<String, String>,
    /// This version's folder, then the one before, which a running turn may still be using.
    pub folders: Vec<String>,
}

impl Installed {
    pub fn new(home: &Home, id: &str, name: &str, version: &str, program: &[PathBuf]) -> Self {
        let program =
            program.iter().map(|file| file.strip_prefix(home.installs()).unwrap_or(file).to_owned()).collect();
        Self { id: id.into(), name: name.into(), version: version.into(), program, ..Self::default() }
    }

    pub fn program(&self, home: &Home) -> Vec<OsString> {
        self.program.iter().map(|file| home.installs().join(file).into()).collect()
    }
}

pub fn installed(home: &Home) -> Vec<Installed> {
    let mut all: Vec<_> =
        fs::read_dir(home.installs()).into_iter().flatten().flatten().filter_map(|it| read(&it.path())).collect();
    all.sort_by(|a, b| a.id.cmp(&b.id));
    all
}

pub fn new_folder(home: &Home, id: &str) -> Result<PathBuf> {
    let folder = home.installs().join(id).join(new_id("version"));
    files::create_private_folder(&folder)?;
    Ok(folder)
}

pub fn activate(home: &Home, installed: &Installed, folder: &Path) -> Result<()> {
    let agent = home.installs().join(&installed.id);
    let before = read(&agent).and_then(|before| before.folders.into_iter().next());
    let folders =
        folder.file_name().map(|name| name.to_string_lossy().into_owned()).into_iter().chain(before).collect();
    Ok(files::replace(&agent.join(RECORD), &serde_json::to_vec(&Installed { folders, ..installed.clone() })?)?)
}

/// Removes older versions, and whatever a failed, cancelled or killed install left.
pub fn remove_leftovers(home: &Home, id: &str) {
    let agent = home.installs().join(id);
    let kept = read(&agent).map(|installed| installed.folders).unwrap_or_default();
    let folders = fs::read_dir(&agent).into_iter().flatten().flatten().filter(|entry| entry.path().is_dir());
    for entry in folders.filter(|entry| !kept.iter().any(|name| entry.file_name() == name.as_str())) {
        // A cancelled step may need a moment to stop writing there.
        let mut tries = (0..20).map(|attempt| {
            std::thread::sleep(std::time::Duration::from_millis(20 * attempt));
            fs::remove_dir_all(entry.path())
        });
        if !tries.any(|removed| removed.is_ok()) {
            tracing::warn!("{} could not be removed", entry.path().display());
        }
    }
    // Succeeds only if nothing is installed.
    fs::remove_dir(agent).ok();
}

fn read(agent: &Path) -> Option<Installed> {
    serde_json::from_slice(&fs::read(agent.join(RECORD)).ok()?).ok()
}
