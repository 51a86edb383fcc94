//! One process at a time in a home. sled's own lock refuses a second one; this one waits.

use std::fs::File;
use std::io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem};
use std::path::Path;

use crate::disk::patiently;
use crate::error::{Result, failed};

/// The system releases the lock however the process ends. The file is one byte long while the
/// database may be half written, which tells the next holder that a mess is not damage.
pub struct Lock {
    /// A read-only copy of a home may lack it.
    file: Option<File>,
    pub is_read_only: bool,
}

impl Lock {
    pub fn take(home: &Path) -> Result<Self> {
        let path = home.join("lock");
        let mut options = File::options();
        options.write(true).create(true).truncate(false);
        let opened = match options.open(&path) {
            Err(error) if matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem) => {
                return Ok(Self::to_read(&path));
            }
            opened => opened.or_else(|_| patiently(|| options.open(&path))),
        };
        let file = opened.map_err(failed("open", &path))?;
        file.lock().map_err(failed("lock", &path))?;
        Ok(Self {
            file: Some(file),
            is_read_only: false,
        })
    }

    /// Somebody else may still be able to write here, so this waits for them, where it can.
    fn to_read(path: &Path) -> Self {
        let file = File::open(path).ok();
        let _ = file.as_ref().map(File::lock_shared);
        Self {
            file,
            is_read_only: true,
        }
    }

    pub fn is_busy(&self) -> bool {
        let is_marked = |file: &File| file.metadata().is_ok_and(|file| file.len() > 0);
        self.file.as_ref().is_some_and(is_marked)
    }

    /// Without the mark, the worst outcome is a needless request to run `repair`.
    pub fn set_busy(&self, busy: bool) {
        let _ = self.file.as_ref().map(|file| file.set_len(busy.into()));
    }
}
