//! Randomness, the clock, private files and notifications, from the operating system.

use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use crate::error::{CliError, Result};

pub fn random_bytes() -> Result<[u8; 32]> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(|cause| {
        CliError::refused(format!("this machine gives no random numbers: {cause}"))
    })?;
    Ok(bytes)
}

/// The libraries for dates, certificates, HTTP and workbooks all panic outside these years.
pub fn check_clock() -> Result<()> {
    const YEAR_10000: u64 = 253_402_300_800;
    let wrong = match SystemTime::now().duration_since(UNIX_EPOCH) {
        Ok(time) if time.as_secs() < YEAR_10000 => return Ok(()),
        Ok(_) => "after the year 9999",
        Err(_) => "before 1970",
    };
    Err(
        CliError::refused(format!("this computer's clock is set {wrong}"))
            .hint("set its date and time, then try again"),
    )
}

/// Writes a new file that only its owner can read, all at once.
pub fn write_private(path: &Path, bytes: &[u8]) -> Result<()> {
    adjutant_store::write_new(path, bytes)
        .map_err(|error| CliError::from(error).hint("name a new file, in a folder that exists"))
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
