//! Randomness, private files and notifications, from the operating system.

use std::io::Write;
use std::path::Path;
use std::time::UNIX_EPOCH;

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

/// Tells this home from a copy of it, here or on another computer: a copied file is a new file.
pub fn computer(home: &Path) -> String {
    let lock = home.join("lock").metadata().ok();
    let created = lock.as_ref().and_then(|lock| lock.created().ok());
    let created = created.and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    let facts = created.unwrap_or_default().as_nanos().to_string();
    #[cfg(unix)]
    let facts = format!(
        "{facts} {}",
        lock.as_ref().map_or(0, std::os::unix::fs::MetadataExt::ino)
    );
    blake3::hash(facts.as_bytes()).to_hex()[..16].to_owned()
}

/// Shows a notification on the desktop, where there is one.
pub fn notify(text: &str) {
    // Some desktops read markup in it.
    let text = text.replace(['<', '>', '&'], " ");
    std::thread::spawn(move || {
        let _ = notify_rust::Notification::new()
            .summary("Adjutant")
            .body(&text)
            .show();
    });
}
