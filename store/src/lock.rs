//! One process at a time in a home. sled's own lock refuses a second one; this one waits.

use std::fs::File;
use std::path::Path;

use crate::error::{Result, failed};

/// The system releases the lock however the process ends. The file is one byte long while the
/// database may be half written, which tells the next holder that a mess is not damage.
pub struct Lock {
    file: File,
}

impl Lock {
    pub fn take(home: &Path) -> Result<Self> {
        let path = home.join("lock");
        let mut options = File::options();
        let file = options.write(true).create(true).truncate(false).open(&path);
        let file = file.map_err(failed("open", &path))?;
        file.lock().map_err(failed("lock", &path))?;
        Ok(Self { file })
    }

    pub fn is_busy(&self) -> bool {
        self.file.metadata().is_ok_and(|file| file.len() > 0)
    }

    /// Without the mark, the worst outcome is a needless request to run `repair`.
    pub fn set_busy(&self, busy: bool) {
        let _ = self.file.set_len(u64::from(busy));
    }
}
