//! Choosing a folder on this computer.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use nudge_api::{Caller, Error, Folder, Folders, ListFolders, PickFolder, PickedFolder, Result};
use nudge_system::expand_tilde;

use crate::{Host, computer};

const FOLDERS_LISTED: usize = 1_000;

pub async fn pick_folder(host: &Arc<Host>, _: &Caller, PickFolder { file }: PickFolder) -> Result<PickedFolder> {
    let picking = computer::desktop(host)?.pick(file == Some(true));
    Ok(PickedFolder { path: picking.await.map(|path| path.display().to_string()) })
}

pub async fn list_folders(_: &Arc<Host>, _: &Caller, ListFolders { path }: ListFolders) -> Result<Folders> {
    let list = move || {
        let folder = checked(&expand_tilde(path.as_deref().unwrap_or("~").trim()))?;
        let entries = fs::read_dir(&folder).map_err(explain(&folder))?.flatten();
        let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        let is_folder = |entry: &fs::DirEntry| {
            entry.file_type().is_ok_and(|it| it.is_dir() || it.is_symlink() && entry.path().is_dir())
        };
        let mut folders: Vec<_> = visible.filter(is_folder).map(|entry| describe(&entry.path())).collect();
        folders.sort_by_cached_key(|folder| folder.name.to_lowercase());
        let more = folders.len() > FOLDERS_LISTED;
        folders.truncate(FOLDERS_LISTED);
        let mut trail: Vec<_> = folder.ancestors().map(describe).collect();
        trail.reverse();
        Ok(Folders { trail, folders, more })
    };
    // A network drive can take its time.
    tokio::task::spawn_blocking(list).await.map_err(Error::internal)?
}

/// The full path of a folder that can be read.
pub fn checked(path: &Path) -> Result<PathBuf> {
    fs::read_dir(path).map_err(explain(path))?;
    dunce::canonicalize(path).map_err(explain(path))
}

pub fn describe(path: &Path) -> Folder {
    let name = path.file_name().unwrap_or(path.as_os_str());
    Folder { name: name.to_string_lossy().into_owned(), path: path.display().to_string() }
}

fn explain(path: &Path) -> impl Fn(io::Error) -> Error + '_ {
    move |error| {
        let path = path.display();
        Error::invalid(match error.kind() {
            io::ErrorKind::NotFound => format!("There is no folder at {path}. Check the spelling, or choose another."),
            io::ErrorKind::NotADirectory => format!("{path} is a file. Choose the folder that it is in."),
            io::ErrorKind::PermissionDenied => format!("You are not allowed to open {path}. Choose another folder."),
            _ => format!("The folder {path} cannot be opened ({error}). Choose another."),
        })
    }
}
