//! A job's own settings folder, for the agents whose catalog entry asks for one.

use std::{
    ffi::OsStr,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use nudge_system::{Environment, Home, expand_tilde, files};
use toml_edit::{DocumentMut, Item, Table};

use crate::catalog::{self, Isolation};

/// The folders that hold a folder for each job.
pub fn job_settings_folders(home: &Home) -> Vec<PathBuf> {
    catalog::built_in().iter().filter_map(|spec| Some(home.root().join(&spec.isolation.as_ref()?.folder))).collect()
}

/// Returns the folder, unless the agent would be signed out there. It can write there, so nothing that it left is followed.
pub fn prepare(how: &Isolation, job: &str, home: &Home, variables: &mut Environment) -> io::Result<Option<PathBuf>> {
    let given = variables.get(OsStr::new(&how.variable)).filter(|value| !value.is_empty());
    let usual = given.map_or_else(|| expand_tilde(&how.usual), PathBuf::from);
    let mut settings = how.settings.as_ref().map(|name| read(&usual.join(name))).transpose()?.unwrap_or_default();
    let is_tied = |(key, values): (&String, &Vec<String>)| {
        values.iter().any(|value| settings.get(key).and_then(Item::as_str) == Some(value))
    };
    if how.tied_sign_in.iter().any(is_tied) && !how.links.iter().any(|name| usual.join(name).exists()) {
        return Ok(None);
    }
    let folder = home.root().join(&how.folder).join(job);
    files::create_private_folder(&folder)?;
    files::touch(&folder);
    variables.insert(how.variable.clone().into(), folder.clone().into());
    for name in &how.links {
        fs::remove_file(folder.join(name)).ok();
        if usual.join(name).exists() {
            #[cfg(unix)]
            std::os::unix::fs::symlink(usual.join(name), folder.join(name))?;
            #[cfg(windows)]
            fs::hard_link(usual.join(name), folder.join(name))?;
        }
    }
    if let Some(name) = &how.settings {
        settings.retain(|key, _| how.keeps.iter().any(|kept| kept == key));
        overlay(&mut settings, read(&home.root().join(&how.overrides))?.into_table());
        fs::remove_file(folder.join(name)).ok();
        files::private_options()
            .create_new(true)
            .open(folder.join(name))?
            .write_all(settings.to_string().as_bytes())?;
    }
    Ok(Some(folder))
}

fn overlay(settings: &mut Table, overrides: Table) {
    for (key, item) in overrides {
        match (settings.get_mut(&key), item) {
            (Some(Item::Table(known)), Item::Table(more)) => overlay(known, more),
            (_, item) => _ = settings.insert(&key, item),
        }
    }
}

/// An error names the line but does not quote it: it may hold a secret, and the board shows the error.
fn read(path: &Path) -> io::Result<DocumentMut> {
    let text = files::read_if_present(path)?.unwrap_or_default();
    text.parse().map_err(|error: toml_edit::TomlError| {
        let line = text[..error.span().map_or(0, |span| span.start)].matches('\n').count() + 1;
        io::Error::other(format!(
            "{} has a mistake in line {line}: {}. Correct it, then try again.",
            path.display(),
            error.message()
        ))
    })
}
