//! A copy of every move file sent or received, as plain files that `receive` can read.

use std::fs;
use std::path::PathBuf;

use crate::disk::patiently;
use crate::error::{Result, failed};
use crate::{GameId, Home, files};

const DIR: &str = "archive";

impl Home {
    /// Keeps a move file. Keeping it again changes nothing.
    pub fn archive(&self, id: GameId, text: &str) -> Result<()> {
        let dir = self.archive_dir(id);
        let suffix = format!("-{}.adj", &blake3::hash(text.as_bytes()).to_hex()[..16]);
        let kept = self.archived(id)?;
        let same = |path: &&PathBuf| path.to_string_lossy().ends_with(&suffix);
        let path = match kept.iter().find(same) {
            Some(path) => path.clone(),
            None => dir.join(format!("{:06}{suffix}", kept.len() + 1)),
        };
        if files::read_if_present(&path)?.as_deref() == Some(text.as_bytes()) {
            return Ok(());
        }
        self.check_writable()?;
        files::create_private_dir(&dir)?;
        files::write_durably(&path, text.as_bytes())
    }

    /// The move files of a game, oldest first.
    pub fn archived(&self, id: GameId) -> Result<Vec<PathBuf>> {
        let mut paths = files::list(&self.archive_dir(id))?;
        paths.retain(|path| path.extension().is_some_and(|end| end == "adj"));
        Ok(paths)
    }

    /// Every game that has a folder in the archive, whether or not the database knows it.
    pub fn archived_games(&self) -> Result<Vec<GameId>> {
        let dirs = files::list(&self.dir().join(DIR))?;
        let id = |dir: &PathBuf| files::from_hex(dir.file_name()?.as_encoded_bytes());
        Ok(dirs.iter().filter_map(id).collect())
    }

    pub(crate) fn remove_archive(&self, id: GameId) -> Result<()> {
        let dir = self.archive_dir(id);
        match dir.exists() {
            true => patiently(|| fs::remove_dir_all(&dir)).map_err(failed("remove", &dir)),
            false => Ok(()),
        }
    }

    fn archive_dir(&self, id: GameId) -> PathBuf {
        self.dir().join(DIR).join(hex::encode(id))
    }
}
