//! The witness's store: its key, and every request that it has answered, in a file that only grows.

use std::collections::BTreeMap;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use adjutant_core::record::witness::{Petition, Slot};
use adjutant_core::record::{Hash, PrivateKey, Wire};
use adjutant_store::sync_file;

use crate::error::{CliError, Result};
use crate::system::{random_bytes, write_private};

/// Entries are of one size: a length, a petition, padding and a checksum.
const ENTRY: usize = 256;
const CHECKSUM: usize = 16;
const HEADER: &[u8] = b"adjutant witness 1\n";
/// About 2.5 GB of disk and 1 GB of memory.
const MOST_ENTRIES: u64 = 10_000_000;

pub enum Entered {
    /// Now or earlier.
    Stored,
    /// The slot holds this other request.
    Taken(Box<Petition>),
    Full,
}

pub struct Ledger {
    pub key: PrivateKey,
    pages: Mutex<Pages>,
    /// The same file, so that waiting for the disk holds nobody else up.
    disk: File,
}

struct Pages {
    file: File,
    /// Each slot's entry number.
    index: BTreeMap<(Hash, u32), u64>,
}

/// A slot without its count, and the count.
fn place(slot: &Slot) -> (Hash, u32) {
    (
        Hash::ROOT.then(&Slot { count: 0, ..*slot }.to_bytes()),
        slot.count,
    )
}

fn offset(entry: u64) -> u64 {
    HEADER.len() as u64 + entry * ENTRY as u64
}

fn encode(petition: &Petition) -> Vec<u8> {
    let bytes = petition.to_bytes();
    let mut entry = [&[bytes.len() as u8][..], &bytes].concat();
    entry.resize(ENTRY - CHECKSUM, 0);
    entry.extend(&Hash::ROOT.then(&entry).0[..CHECKSUM]);
    entry
}

fn read_entry(from: &mut impl Read) -> io::Result<Petition> {
    let mut entry = [0; ENTRY];
    from.read_exact(&mut entry)?;
    let petition = entry[1..]
        .get(..usize::from(entry[0]))
        .and_then(|bytes| Petition::from_bytes(bytes).ok());
    petition
        .filter(|petition| encode(petition) == entry)
        .ok_or_else(|| io::Error::other("an entry is damaged"))
}

impl Pages {
    fn read(&mut self, entry: u64) -> io::Result<Petition> {
        self.file.seek(SeekFrom::Start(offset(entry)))?;
        read_entry(&mut self.file)
    }

    /// An entry cut short by a kill was never answered, and the next one overwrites it.
    fn load(mut file: File) -> io::Result<Pages> {
        let entries = file.metadata()?.len().saturating_sub(offset(0)) / ENTRY as u64;
        let mut header = [0; HEADER.len()];
        file.read_exact(&mut header)?;
        if header != HEADER {
            return Err(io::Error::other(
                "it is not a witness's store of this version",
            ));
        }
        let mut reader = BufReader::new(&file);
        let index = (0..entries).map(|entry| Ok((place(&read_entry(&mut reader)?.slot), entry)));
        Ok(Pages {
            index: index.collect::<io::Result<_>>()?,
            file,
        })
    }
}

impl Ledger {
    pub fn open(dir: &Path) -> Result<Ledger> {
        let (key_path, path) = (dir.join("key"), dir.join("requests"));
        let cannot = |cause: io::Error| {
            CliError::failed(format!("cannot open the witness's store {}: {cause}", path.display()))
                .hint("without all of its requests a witness could answer twice: start a new one in another --home")
        };
        fs::create_dir_all(dir).map_err(cannot)?;
        // The key comes last, so that a key without its requests is never mistaken for a new store.
        let is_new = !key_path.exists();
        let mut file = OpenOptions::new()
            .read(true)
            .write(true)
            .create(is_new)
            .open(&path)
            .map_err(cannot)?;
        file.try_lock().map_err(|_| {
            CliError::refused(format!("another witness is using {}", dir.display()))
                .hint("stop it, or give this one another --home")
        })?;
        if !key_path.exists() {
            let start = |file: &mut File| {
                file.set_len(0)
                    .and(file.write_all(HEADER))
                    .and(sync_file(file))
                    .and(file.rewind())
            };
            start(&mut file).map_err(cannot)?;
            write_private(&key_path, &random_bytes()?)?;
        }
        let key = fs::read(&key_path).and_then(|bytes| {
            bytes
                .try_into()
                .map_err(|_| io::Error::other("its key is damaged"))
        });
        Ok(Ledger {
            key: PrivateKey::from_bytes(&key.map_err(cannot)?),
            disk: file.try_clone().map_err(cannot)?,
            pages: Mutex::new(Pages::load(file).map_err(cannot)?),
        })
    }

    fn pages(&self) -> MutexGuard<'_, Pages> {
        self.pages.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns once the slot's one request is on the disk.
    pub fn enter(&self, petition: &Petition) -> io::Result<Entered> {
        let mut pages = self.pages();
        let (place, next) = (place(&petition.slot), pages.index.len() as u64);
        match pages.index.get(&place).copied() {
            Some(entry) => {
                let earlier = pages.read(entry)?;
                if earlier != *petition {
                    return Ok(Entered::Taken(Box::new(earlier)));
                }
            }
            None if next >= MOST_ENTRIES => return Ok(Entered::Full),
            None => {
                pages.file.seek(SeekFrom::Start(offset(next)))?;
                pages.file.write_all(&encode(petition))?;
                pages.index.insert(place, next);
            }
        }
        drop(pages);
        // Also for a repeat, which may overtake the first request's own wait.
        sync_file(&self.disk)?;
        Ok(Entered::Stored)
    }

    /// The first and the last request from this slot on.
    pub fn asked(&self, from: &Slot) -> io::Result<Vec<Petition>> {
        let mut pages = self.pages();
        let (chain, count) = place(from);
        let mut later = pages
            .index
            .range((chain, count)..=(chain, u32::MAX))
            .map(|(_, entry)| *entry);
        let ends = [later.next(), later.next_back()];
        ends.into_iter()
            .flatten()
            .map(|entry| pages.read(entry))
            .collect()
    }
}
