//! Files that are whole or absent, whenever the power fails.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::disk::{patiently, sync_dir, sync_file};
use crate::error::{Result, failed};

const ANYONE: u32 = 0o666;
const OWNER: u32 = 0o600;

/// Replaces `path` in one step, and returns once the bytes are on the disk.
pub fn write_durably(path: &Path, bytes: &[u8]) -> Result<()> {
    write_streamed(path, |file| file.write_all(bytes))
}

/// As [`write_durably`], for contents that `fill` writes bit by bit.
pub fn write_streamed(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
    replace(path, ANYONE, fill).map_err(failed("write", path))
}

/// As [`write_durably`], for the owner's eyes alone.
/// Its folder is made if it is missing.
pub fn write_privately(path: &Path, bytes: &[u8]) -> Result<()> {
    path.parent().map_or(Ok(()), create_private_dir)?;
    replace(path, OWNER, |file| file.write_all(bytes)).map_err(failed("write", path))
}

/// Writes a file for the owner's eyes alone, durably, and never in the place of another.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let path = std::path::absolute(path)?;
        let draft = draft(&path, OWNER, |file| file.write_all(bytes))?;
        match draft.persist_noclobber(&path) {
            Ok(file) => settle(&file, &path),
            // exFAT and some shares have neither an exclusive rename nor hard links. An empty file
            // takes the name instead, which fails too if the name was the trouble.
            Err(refused) => {
                create_new(&path, OWNER)?;
                rename(refused.file, &path).inspect_err(|_| drop(fs::remove_file(&path)))?;
            }
        }
        Ok(())
    };
    write().map_err(failed("write", path))
}

fn replace(
    path: &Path,
    mode: u32,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    // A rename would put a plain file in the place of a pipe, a device or a link.
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return fill(&mut File::create(path)?);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    rename(draft(&path, mode, fill)?, &path)
}

/// A whole file beside `path`, which is removed unless it is renamed.
fn draft(
    path: &Path,
    mode: u32,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<NamedTempFile> {
    let dir = path.parent().ok_or(ErrorKind::InvalidInput)?;
    let mut draft = tempfile::Builder::new()
        .prefix(".adjutant-")
        .suffix(".tmp")
        .make_in(dir, |temporary| create_new(temporary, mode))?;
    fill(draft.as_file_mut())?;
    sync_file(draft.as_file())?;
    Ok(draft)
}

/// On Windows this, unlike `persist`, takes long paths and replaces a file that is being read.
fn rename(mut draft: NamedTempFile, path: &Path) -> io::Result<()> {
    patiently(|| fs::rename(draft.path(), path))?;
    draft.disable_cleanup(true);
    settle(draft.as_file(), path);
    Ok(())
}

/// Makes a file's new name durable. The file is in place by now, so a failure is no refusal.
fn settle(file: &File, path: &Path) {
    // NTFS writes a rename through when the renamed file is flushed.
    if cfg!(windows) {
        let _ = sync_file(file);
    }
    if let Some(dir) = path.parent() {
        sync_dir(dir);
    }
}

#[cfg(unix)]
fn create_new(path: &Path, mode: u32) -> io::Result<File> {
    use std::os::unix::fs::OpenOptionsExt;
    let mut options = File::options();
    options.write(true).create_new(true).mode(mode).open(path)
}

/// On Windows a file takes its access rights from its folder.
#[cfg(not(unix))]
fn create_new(path: &Path, _mode: u32) -> io::Result<File> {
    File::create_new(path)
}

/// Makes a folder for the owner alone, and any above it, unless it is there.
pub fn create_private_dir(dir: &Path) -> Result<()> {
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
