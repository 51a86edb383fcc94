//! Files that are whole or absent, whenever the power fails.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::error::{Result, failed};

/// Replaces `path` in one step, and returns once the bytes are on the disk.
pub fn write_durably(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes, 0o666).map_err(failed("write", path))
}

/// As [`write_durably`], for the owner's eyes alone.
/// Its folder is made if it is missing.
pub fn write_privately(path: &Path, bytes: &[u8]) -> Result<()> {
    path.parent().map_or(Ok(()), create_private_dir)?;
    replace(path, bytes, 0o600).map_err(failed("write", path))
}

fn replace(path: &Path, bytes: &[u8], mode: u32) -> io::Result<()> {
    // A rename would put a plain file in the place of a pipe, a device or a link.
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return fs::write(path, bytes);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let dir = path.parent().ok_or(ErrorKind::InvalidInput)?;
    let mut file = tempfile::Builder::new()
        .prefix(".adjutant-")
        .suffix(".tmp")
        .make_in(dir, |temporary| create_new(temporary, mode))?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    sync_dir(dir);
    Ok(())
}

#[cfg(unix)]
fn create_new(path: &Path, mode: u32) -> io::Result<fs::File> {
    use std::os::unix::fs::OpenOptionsExt;
    let mut options = fs::File::options();
    options.write(true).create_new(true).mode(mode).open(path)
}

/// On Windows a file takes its access rights from its folder.
#[cfg(not(unix))]
fn create_new(path: &Path, _mode: u32) -> io::Result<fs::File> {
    fs::File::create_new(path)
}

/// Makes a new directory entry durable where that can be asked for: Windows and some network
/// file systems refuse.
pub(crate) fn sync_dir(dir: &Path) {
    let _ = fs::File::open(dir).and_then(|dir| dir.sync_all());
}

pub(crate) fn create_private_dir(dir: &Path) -> Result<()> {
    if dir.is_dir() {
        return Ok(());
    }
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let created = builder.recursive(true).create(dir);
    created.map_err(failed("create", dir))?;
    sync_dir(&dir.join(".."));
    Ok(())
}

pub(crate) fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(failed("read", path)),
    }
}

/// The entries of a folder, sorted; none if it is missing.
pub(crate) fn list(dir: &Path) -> Result<Vec<PathBuf>> {
    let mut paths: Vec<PathBuf> = match fs::read_dir(dir) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        entries => entries.and_then(|all| all.map(|entry| Ok(entry?.path())).collect()),
    }
    .map_err(failed("list", dir))?;
    paths.sort();
    Ok(paths)
}

/// The bytes in the files of one folder, as far as they can be seen.
pub(crate) fn size(dir: &Path) -> u64 {
    let entries = fs::read_dir(dir).into_iter().flatten().flatten();
    entries
        .filter_map(|entry| Some(entry.metadata().ok()?.len()))
        .sum()
}

/// The 32 bytes that a text spells in hexadecimal.
pub(crate) fn from_hex(text: &[u8]) -> Option<[u8; 32]> {
    let mut bytes = [0; 32];
    hex::decode_to_slice(text.trim_ascii(), &mut bytes).ok()?;
    Some(bytes)
}
