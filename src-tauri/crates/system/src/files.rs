//! Owner-only files and folders. On Windows they take the access rules of the user's profile.

use std::{
    fs::{DirBuilder, File, OpenOptions},
    io::{self, Write},
    path::{Path, PathBuf},
};

pub const DISK_FULL: &str = "The disk is full, so nothing was saved. Free some space and try again.";

/// Adds the path to an error, since the system's own messages leave it out.
pub fn naming(path: &Path) -> impl Fn(io::Error) -> io::Error + '_ {
    move |error| match error.kind() {
        kind @ io::ErrorKind::StorageFull => io::Error::new(kind, DISK_FULL),
        kind => io::Error::new(kind, format!("{}: {error}", path.display())),
    }
}

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path).map_err(naming(path))
}

/// A new folder among the system's temporary files. Removing it is up to the caller.
pub fn create_temporary_folder() -> io::Result<PathBuf> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    Ok(builder.prefix("nudge-").tempdir()?.keep())
}

/// Options that make a file for its owner alone, if they make one.
pub fn private_options() -> OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}

pub fn open_private(path: &Path) -> io::Result<File> {
    private_options().create(true).open(path).map_err(naming(path))
}

/// Replaces a file so that a crash leaves either the old content or the new.
pub fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    // Replacing a link would cut the file off from, say, the user's dotfiles.
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().unwrap_or(Path::new("."));
    let swap = || {
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(content)?;
        if let Ok(old) = path.metadata() {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
        file.persist(path)?;
        if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
    };
    swap().map_err(naming(path))
}

/// Marks a folder as used now, for those that are removed when they have long lain unused.
pub fn touch(folder: &Path) {
    // Making and removing a file works on every system; a failure only makes the folder look older.
    tempfile::NamedTempFile::new_in(folder).ok();
}

/// A link, or a file that others can read, is not one that Nudge wrote: it is removed and counts as absent.
pub fn read_if_private(path: &Path) -> io::Result<Option<String>> {
    let Ok(file) = path.symlink_metadata() else { return Ok(None) };
    #[cfg(unix)]
    let is_open = std::os::unix::fs::MetadataExt::mode(&file) & 0o077 != 0;
    #[cfg(not(unix))]
    let is_open = false;
    if is_open || !file.is_file() {
        std::fs::remove_file(path).map_err(naming(path))?;
    }
    read_if_present(path)
}

pub fn read_if_present(path: &Path) -> io::Result<Option<String>> {
    match std::fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some).map_err(naming(path)),
    }
}
