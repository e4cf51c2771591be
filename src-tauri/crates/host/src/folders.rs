//! Choosing a folder on this computer.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use nudge_api::{Caller, CreateFolder, Error, Folder, Folders, ListFolders, PickFolder, PickedFolder, Result, limits};
use nudge_system::expand_tilde;

use crate::{Host, computer, guests};

const FOLDERS_LISTED: usize = 1_000;

pub async fn pick_folder(host: &Arc<Host>, _: &Caller, PickFolder { file }: PickFolder) -> Result<PickedFolder> {
    let picking = computer::desktop(host)?.pick(file == Some(true));
    Ok(PickedFolder { path: picking.await.map(|path| path.display().to_string()) })
}

pub async fn list_folders(
    host: &Arc<Host>,
    caller: &Caller,
    ListFolders { path, query }: ListFolders,
) -> Result<Folders> {
    let (host, limits) = (host.clone(), guests::limits(host, caller)?);
    let list = move || {
        let may_use = |folder: &Path| limits.as_ref().is_none_or(|config| config.shares(folder));
        let recent = host.companion.recent_folders()?.into_iter().map(PathBuf::from);
        let recent =
            recent.filter(|folder| folder.is_dir() && may_use(folder)).map(|folder| describe(&folder)).collect();
        if let (Some(config), None) = (&limits, &path) {
            let folders = config.shared_folders().map(|folder| describe(&folder)).collect();
            return Ok(Folders { trail: Vec::new(), folders, recent, more: false });
        }
        let asked = expand_tilde(path.as_deref().unwrap_or("~").trim());
        // Before anything else, so that a phone does not learn what exists elsewhere.
        if !may_use(&asked) {
            return Err(Error::not_shared());
        }
        let folder = checked(&asked)?;
        let mut folders = inside(&folder, &query.unwrap_or_default().trim().to_lowercase())?;
        let more = folders.len() > FOLDERS_LISTED;
        folders.truncate(FOLDERS_LISTED);
        folders.retain(|folder| may_use(folder.path.as_ref()));
        let mut trail: Vec<_> = folder.ancestors().filter(|folder| may_use(folder)).map(describe).collect();
        trail.reverse();
        Ok(Folders { trail, folders, recent, more })
    };
    // A network drive can take its time.
    tokio::task::spawn_blocking(list).await.map_err(Error::internal)?
}

pub async fn create_folder(
    host: &Arc<Host>,
    caller: &Caller,
    CreateFolder { path, name }: CreateFolder,
) -> Result<Folders> {
    let parent = expand_tilde(path.trim());
    if guests::limits(host, caller)?.is_some_and(|config| !config.shares(&parent)) {
        return Err(Error::not_shared());
    }
    let name = limits::title("name", &name)?;
    if name.starts_with('.') || name.contains(['/', '\\', ':']) {
        return Err(Error::invalid("A folder's name cannot start with a dot or hold / \\ or :. Choose another."));
    }
    let folder = checked(&parent)?.join(&name);
    fs::create_dir(&folder).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => Error::conflict(format!("\"{name}\" exists already. Choose another name.")),
        _ => Error::invalid(format!("The folder could not be made ({error}). Choose another name or place.")),
    })?;
    list_folders(host, caller, ListFolders { path: Some(folder.display().to_string()), query: None }).await
}

/// By name, without hidden ones.
fn inside(folder: &Path, query: &str) -> Result<Vec<Folder>> {
    let is_wanted = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_folder = || entry.file_type().is_ok_and(|it| it.is_dir() || it.is_symlink() && entry.path().is_dir());
        !name.starts_with('.') && name.contains(query) && is_folder()
    };
    let entries = fs::read_dir(folder).map_err(explain(folder))?.flatten();
    let mut folders: Vec<_> = entries.filter(is_wanted).map(|entry| describe(&entry.path())).collect();
    folders.sort_by_cached_key(|folder| folder.name.to_lowercase());
    Ok(folders)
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
