//! Which folder work happens in, and which folders phones may use. Only the computer's owner decides these.

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::{Config, FolderSettings, Home, expand_tilde, files, secret};

impl Config {
    /// The owner's settings for exactly this folder. A saved path is compared as written: following links in it would
    /// let a job redirect another folder's settings.
    pub fn settings_of(&self, folder: &Path) -> FolderSettings {
        let real = dunce::canonicalize(folder).ok();
        self.folders
            .iter()
            .find(|(path, _)| Some(expand_tilde(path)) == real)
            .map(|(_, settings)| settings.clone())
            .unwrap_or_default()
    }

    pub fn shared_folders(&self) -> impl Iterator<Item = PathBuf> {
        self.folders.iter().filter(|(_, settings)| settings.shared).map(|(path, _)| expand_tilde(path))
    }

    /// Links in `folder` are followed, and those in a saved path are not, so a job cannot widen what is shared.
    pub fn shares(&self, folder: &Path) -> bool {
        dunce::canonicalize(folder).is_ok_and(|real| self.shared_folders().any(|shared| real.starts_with(shared)))
    }

    /// The usual folder if a phone may use it, else the first that it may.
    pub fn folder_for_guest(&self, usual: Option<PathBuf>) -> Option<PathBuf> {
        usual.filter(|folder| self.shares(folder)).or_else(|| self.shared_folders().next())
    }
}

impl Home {
    /// Ties a card to the folder of the chat that it came from.
    pub fn set_card_folder(&self, card_id: &str, folder: &str) -> io::Result<()> {
        let file = self.card_folder_file(card_id);
        file.parent().map(files::create_private_folder).transpose()?;
        files::replace(&file, folder.as_bytes())
    }

    /// The folder of the chat that the card came from, else the board's own.
    pub fn folder_for(&self, config: &Config, board_id: &str, card_id: Option<&str>) -> io::Result<Option<PathBuf>> {
        let of_card = card_id.map(|id| files::read_if_present(&self.card_folder_file(id))).transpose()?.flatten();
        let of_board = || config.boards.get(board_id)?.folder.as_ref().map(expand_tilde);
        Ok(of_card.map(PathBuf::from).or_else(of_board))
    }

    fn card_folder_file(&self, card_id: &str) -> PathBuf {
        self.private().join("card-folders").join(secret::fingerprint(card_id))
    }
}
