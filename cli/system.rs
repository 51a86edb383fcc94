//! Randomness and private files, from the operating system.

use std::io::Write;
use std::path::Path;

use crate::error::{CliError, Result};

pub fn random_bytes() -> Result<[u8; 32]> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(|cause| {
        CliError::refused(format!("this machine gives no random numbers: {cause}"))
    })?;
    Ok(bytes)
}

/// Writes a new file that only its owner can read, all at once.
pub fn write_private(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    let write = || {
        // A temporary file is made for its owner alone.
        let mut file = tempfile::NamedTempFile::new_in(folder.unwrap_or(Path::new(".")))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist_noclobber(path).map_err(|error| error.error)
    };
    let cannot = |cause| {
        CliError::refused(format!("cannot write {}: {cause}", path.display()))
            .hint("name a new file, in a folder that exists")
    };
    write().map(drop).map_err(cannot)
}
