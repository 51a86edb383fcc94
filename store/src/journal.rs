//! One append-only file a game, holding every commit.
//!
//! An entry is its length (four bytes, little-endian), the length's complement, the changes, and
//! a checksum that also covers the previous entry's, so that entries cannot be moved or dropped.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::disk::{patiently, sync_file};
use crate::error::{Result, StoreError, failed};
use crate::{Change, GameId, files};

const DIR: &str = "journal";
const HEADER: usize = 8;
const SUM: usize = 16;

/// The end of an entry. The database keeps the mark that it has reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bincode::Encode, bincode::Decode)]
pub struct Mark {
    pub offset: u64,
    pub sum: [u8; SUM],
}

/// What follows the last sound entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rest {
    Nothing,
    /// A write that was cut short, and so never acknowledged.
    Torn,
    Damaged,
}

pub struct Reading {
    pub commits: Vec<(Vec<Change>, Mark)>,
    pub end: Mark,
    pub rest: Rest,
}

pub struct Journal {
    id: GameId,
    path: PathBuf,
}

impl Journal {
    pub fn of(home: &Path, id: GameId) -> Self {
        let path = home.join(DIR).join(hex::encode(id));
        Self { id, path }
    }

    pub fn games(home: &Path) -> Result<Vec<GameId>> {
        let id = |path: &PathBuf| files::from_hex(path.file_name()?.as_encoded_bytes());
        Ok(files::list(&home.join(DIR))?
            .iter()
            .filter_map(id)
            .collect())
    }

    pub fn size_of_all(home: &Path) -> u64 {
        files::size(&home.join(DIR))
    }

    /// The entries after `mark`, or `None` if the journal does not pass through it.
    pub fn read_after(&self, mark: Mark) -> Result<Option<Reading>> {
        let known = if mark.offset == 0 { &[][..] } else { &mark.sum };
        let mut bytes = Vec::new();
        let read = File::open(&self.path).and_then(|mut file| {
            file.seek(SeekFrom::Start(mark.offset.saturating_sub(SUM as u64)))?;
            file.read_to_end(&mut bytes)
        });
        match read {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(failed("read", &self.path)(error))
            }
            _ => Ok(bytes
                .strip_prefix(known)
                .map(|new| parse(self.id, mark, new))),
        }
    }

    pub fn read(&self) -> Result<Reading> {
        let bytes = files::read_if_present(&self.path)?.unwrap_or_default();
        Ok(parse(self.id, Mark::default(), &bytes))
    }

    /// The entry that would follow `mark`, and its end.
    pub fn entry(&self, mark: Mark, changes: &[Change]) -> Result<(Vec<u8>, Mark)> {
        let body = Change::pack(changes);
        let len = u32::try_from(body.len())
            .map_err(|_| StoreError::Invalid("a commit holds at most 4 GiB"))?;
        let end = mark.after(self.id, &body);
        let entry = [
            &len.to_le_bytes()[..],
            &(!len).to_le_bytes(),
            &body,
            &end.sum,
        ];
        Ok((entry.concat(), end))
    }

    /// Writes an entry at `mark`, durably or not at all.
    pub fn append(&self, mark: Mark, entry: &[u8]) -> Result<()> {
        if mark.offset == 0 {
            return self.replace(entry);
        }
        let write = || -> io::Result<()> {
            let mut file = self.open_to_write()?;
            file.seek(SeekFrom::Start(mark.offset))?;
            file.write_all(entry)?;
            sync_file(&file)
        };
        write().map_err(|error| {
            let _ = self.cut(mark);
            failed("write", &self.path)(error)
        })
    }

    fn open_to_write(&self) -> io::Result<File> {
        patiently(|| File::options().write(true).open(&self.path))
    }

    pub fn replace(&self, entry: &[u8]) -> Result<()> {
        files::write_privately(&self.path, entry)
    }

    /// Drops all that follows `mark`.
    pub fn cut(&self, mark: Mark) -> Result<()> {
        let cut = if mark.offset == 0 {
            patiently(|| fs::remove_file(&self.path))
        } else {
            let file = self.open_to_write();
            file.and_then(|file| file.set_len(mark.offset).and_then(|()| sync_file(&file)))
        };
        cut.map_err(failed("shorten", &self.path))
    }

    /// Copies the file aside, so that a repair destroys no evidence.
    pub fn keep_copy(&self) -> Result<()> {
        let Some(bytes) = files::read_if_present(&self.path)? else {
            return Ok(());
        };
        let suffix = format!("{}.damaged", &blake3::hash(&bytes).to_hex()[..8]);
        files::write_privately(&self.path.with_extension(suffix), &bytes)
    }
}

impl Mark {
    fn after(self, id: GameId, body: &[u8]) -> Self {
        let mut sum = [0; SUM];
        let mut hasher = blake3::Hasher::new_keyed(&id);
        hasher
            .update(&self.sum)
            .update(body)
            .finalize_xof()
            .fill(&mut sum);
        let offset = self.offset + (HEADER + body.len() + SUM) as u64;
        Self { offset, sum }
    }
}

pub fn parse(id: GameId, mut end: Mark, mut bytes: &[u8]) -> Reading {
    let mut commits = Vec::new();
    let rest = loop {
        match next_entry(id, end, &mut bytes) {
            Ok((changes, mark)) => {
                end = mark;
                commits.push((changes, mark));
            }
            Err(rest) => break rest,
        }
    };
    Reading { commits, end, rest }
}

fn next_entry(
    id: GameId,
    mark: Mark,
    bytes: &mut &[u8],
) -> std::result::Result<(Vec<Change>, Mark), Rest> {
    if bytes.is_empty() {
        return Err(Rest::Nothing);
    }
    // After a power cut a file may have grown without its contents: zeros, or a wrong last entry.
    if bytes.iter().all(|&byte| byte == 0) {
        return Err(Rest::Torn);
    }
    let (len, rest) = bytes.split_first_chunk().ok_or(Rest::Torn)?;
    let (complement, rest) = rest.split_first_chunk().ok_or(Rest::Torn)?;
    let len = u32::from_le_bytes(*len);
    if !len != u32::from_le_bytes(*complement) {
        return Err(Rest::Damaged);
    }
    let (body, rest) = rest.split_at_checked(len as usize).ok_or(Rest::Torn)?;
    let (sum, rest) = rest.split_first_chunk().ok_or(Rest::Torn)?;
    let end = mark.after(id, body);
    if end.sum != *sum {
        return Err(if rest.is_empty() {
            Rest::Torn
        } else {
            Rest::Damaged
        });
    }
    *bytes = rest;
    Ok((Change::unpack(body).ok_or(Rest::Damaged)?, end))
}
