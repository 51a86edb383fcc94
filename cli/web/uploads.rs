//! Files that are too large for one call, and that our readers want on a disk. They come in parts,
//! and last until the page is done with them or sends others.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use adjutant_store::Name;
use serde::Deserialize;
use tempfile::TempDir;

use crate::error::{CliError, Result};
use crate::import::vassal::module::limits::MODULE_MB;

pub const PART_BYTES: usize = 16 << 20;

struct Batch {
    folder: TempDir,
    /// The name of each file, as the player knows it.
    labels: Vec<String>,
    room: usize,
}

static BATCH: Mutex<Option<Batch>> = Mutex::new(None);

fn batch() -> MutexGuard<'static, Option<Batch>> {
    BATCH.lock().unwrap_or_else(PoisonError::into_inner)
}

fn gone() -> CliError {
    CliError::refused("the board no longer has that file").hint("choose it again")
}

/// A file that has been sent, by its number, or one that is on this computer.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum File {
    Sent(usize),
    Here(PathBuf),
}

impl File {
    pub fn path(&self) -> Result<PathBuf> {
        match self {
            File::Sent(number) => batch().as_ref().ok_or_else(gone)?.path(*number),
            File::Here(path) => Ok(path.clone()),
        }
    }
}

impl Batch {
    /// A log's name goes into its game, so a file keeps as much of its name as is safe.
    fn path(&self, number: usize) -> Result<PathBuf> {
        let label = self.labels.get(number).ok_or_else(gone)?;
        let (stem, ending) = label.rsplit_once('.').unwrap_or((label, ""));
        let name = format!("{}.{}", Name::fit(stem), Name::fit(ending));
        Ok(self.folder.path().join(number.to_string()).join(name))
    }
}

/// Forgets the last files, and makes room for these.
pub fn expect(labels: Vec<String>) -> Result<()> {
    let folder = (!labels.is_empty()).then(tempfile::tempdir).transpose();
    let folder = folder.map_err(|cause| CliError::unwritable(&std::env::temp_dir(), &cause))?;
    *batch() = folder.map(|folder| Batch {
        folder,
        labels,
        room: MODULE_MB.saturating_mul(1 << 20),
    });
    Ok(())
}

pub fn append(number: &str, part: &[u8]) -> Result<()> {
    let mut batch = batch();
    let batch = batch.as_mut().ok_or_else(gone)?;
    let number = number.parse().map_err(|_| gone())?;
    let path = batch.path(number)?;
    batch.room = batch.room.checked_sub(part.len()).ok_or_else(|| {
        CliError::refused(format!("these files are past the limit of {MODULE_MB} MB"))
            .hint("check that they are the right ones")
    })?;
    let write = || {
        fs::create_dir_all(batch.folder.path().join(number.to_string()))?;
        let file = OpenOptions::new().create(true).append(true).open(&path);
        file?.write_all(part)
    };
    write().map_err(|cause| CliError::unwritable(&path, &cause))
}

/// Names each file as the player knows it.
pub fn relabel(mut error: CliError) -> CliError {
    for batch in batch().iter() {
        for (number, label) in batch.labels.iter().enumerate() {
            let path = batch.path(number).unwrap_or_default();
            error.message = error.message.replace(&path.display().to_string(), label);
        }
    }
    error
}
