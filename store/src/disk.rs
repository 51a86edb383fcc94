//! Where systems and disks differ: what makes a write durable, and which refusals pass.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::thread;
use std::time::Duration;

/// The pauses between tries double from 1 ms, and come to about four seconds.
const PAUSES: u32 = 12;

/// Returns once the file is on the disk, or as near to it as its file system can be asked for.
pub fn sync_file(file: &File) -> io::Result<()> {
    match file.sync_all() {
        // On a Mac that was `F_FULLFSYNC`, which a share may refuse though it takes `fsync`.
        #[cfg(unix)]
        Err(error) if is_unsupported(&error) => match rustix::fs::fsync(file) {
            Err(error) if !is_unsupported(&error.into()) => Err(error.into()),
            _ => Ok(()),
        },
        #[cfg(not(unix))]
        Err(error) if is_unsupported(&error) => Ok(()),
        synced => synced,
    }
}

/// Any other failure may mean lost data, which a second try would hide.
#[cfg(unix)]
fn is_unsupported(error: &io::Error) -> bool {
    use rustix::io::Errno as E;
    let refusals = [E::NOTSUP, E::OPNOTSUPP, E::INVAL, E::NOTTY, E::NOSYS];
    E::from_io_error(error).is_some_and(|code| refusals.contains(&code))
}

#[cfg(not(unix))]
fn is_unsupported(error: &io::Error) -> bool {
    const INVALID_FUNCTION: i32 = 1;
    const NOT_SUPPORTED: i32 = 50;
    matches!(error.raw_os_error(), Some(INVALID_FUNCTION | NOT_SUPPORTED))
}

/// Makes a folder's entries durable where that can be asked for: some file systems refuse.
pub(crate) fn sync_dir(dir: &Path) {
    let mut options = File::options();
    options.read(true);
    #[cfg(windows)]
    {
        use std::os::windows::fs::OpenOptionsExt;
        // Windows opens a folder only with this flag, and flushes only what is open for writing.
        const BACKUP_SEMANTICS: u32 = 0x0200_0000;
        options.write(true).custom_flags(BACKUP_SEMANTICS);
    }
    let _ = options.open(dir).and_then(|dir| sync_file(&dir));
}

/// On Windows a virus scanner, an indexer or a backup holds each file for a moment, and until it
/// lets go the file cannot be written, replaced or removed.
pub(crate) fn patiently<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for pause in 0..PAUSES {
        match attempt() {
            Err(error) if may_pass(&error) => thread::sleep(Duration::from_millis(1 << pause)),
            done => return done,
        }
    }
    attempt()
}

fn may_pass(error: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    const USER_MAPPED_FILE: i32 = 1224;
    let is_held = matches!(
        error.raw_os_error(),
        Some(SHARING_VIOLATION | LOCK_VIOLATION | USER_MAPPED_FILE)
    );
    // A file that is held, or is on its way out, also gives these two.
    let may_be_held = matches!(
        error.kind(),
        ErrorKind::PermissionDenied | ErrorKind::DirectoryNotEmpty
    );
    cfg!(windows) && (is_held || may_be_held)
}
