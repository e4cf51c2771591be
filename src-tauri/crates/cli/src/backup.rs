//! `backup` and `restore`. They work whether or not Nudge is running.

use std::path::{Path, absolute};

use nudge_api::Result;
use nudge_system::Home;

pub fn create(file: Option<&Path>) -> Result<()> {
    let backup = nudge_host::create_backup(&Home::from_environment()?.private(), file.map(absolute).transpose()?)?;
    println!("Saved {}.", backup.path);
    Ok(())
}

pub fn restore(file: &Path) -> Result<()> {
    let folder = Home::from_environment()?.private();
    nudge_host::restore_backup(&folder, &absolute(file)?)?;
    println!("Restored. What it replaced is kept in {}.", folder.join("backups").display());
    Ok(())
}
