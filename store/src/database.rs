//! sled, kept at arm's length.
//!
//! On damaged files sled may panic, wait for ever or return old data. So each call runs on a
//! thread that can be abandoned, and each value carries a checksum of its key and contents.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Once, mpsc};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};
use std::{panic, thread};

use crate::disk::{patiently, sync_file};
use crate::error::{Result, StoreError, failed};
use crate::files;

const DIR: &str = "db";
const SUM: usize = 8;
/// The step in which sled's file grows; it holds a node full of runs. Part of the home's format.
const SEGMENT: usize = 128 << 10;
/// How long one call may take before it counts as stuck.
const PATIENCE: Duration = Duration::from_secs(30);
const THREAD: &str = "sled-call";

/// New values by key; `None` removes one.
pub type Writes = BTreeMap<Vec<u8>, Option<Vec<u8>>>;

pub struct Database {
    /// `None` only while being dropped.
    db: Option<sled::Db>,
    dir: PathBuf,
}

impl Database {
    pub fn open(home: &Path) -> Result<Self> {
        silence_sled_panics();
        let dir = home.join(DIR);
        // sled would panic.
        if SystemTime::now() < UNIX_EPOCH {
            let cause = io::Error::other("the clock is set before 1970");
            return Err(failed("use the database in", &dir)(cause));
        }
        // sled takes the half-written snapshot of a killed process for a whole one.
        for path in files::list(&dir)? {
            if path.extension().is_some_and(|end| end == "generating") {
                patiently(|| fs::remove_file(&path)).map_err(failed("remove", &path))?;
            }
        }
        let config = sled::Config::new()
            .path(&dir)
            .cache_capacity(8 << 20)
            .segment_size(SEGMENT)
            .flush_every_ms(None);
        let db = guarded(&dir, move || open_when_free(&config))?;
        Ok(Self { db: Some(db), dir })
    }

    pub fn destroy(home: &Path) -> Result<()> {
        let dir = home.join(DIR);
        match fs::symlink_metadata(&dir) {
            Ok(found) if found.is_dir() => patiently(|| fs::remove_dir_all(&dir)),
            Ok(_) => fs::remove_file(&dir),
            Err(_) => Ok(()),
        }
        .map_err(failed("remove", &dir))
    }

    pub fn size(&self) -> u64 {
        files::size(&self.dir) + files::size(&self.dir.join("blobs"))
    }

    /// The values whose keys start with `prefix`.
    pub fn scan(&self, prefix: &[u8]) -> Result<BTreeMap<Vec<u8>, Vec<u8>>> {
        let prefix = prefix.to_vec();
        self.call(move |db| {
            let checked = |(key, value): (sled::IVec, sled::IVec)| {
                let (value, sum) = value.split_last_chunk()?;
                (checksum(&key, value) == *sum).then(|| (key.to_vec(), value.to_vec()))
            };
            db.scan_prefix(prefix)
                .map(|pair| pair.map(checked))
                .collect::<sled::Result<Option<_>>>()
        })?
        .ok_or_else(|| StoreError::damaged("a value in the database fails its checksum"))
    }

    /// Stores all of `writes` or none, durably.
    pub fn write(&self, writes: &Writes) -> Result<()> {
        let mut batch = sled::Batch::default();
        for (key, value) in writes {
            match value {
                Some(value) => batch.insert(&key[..], [value, &checksum(key, value)[..]].concat()),
                None => batch.remove(&key[..]),
            }
        }
        let log = self.dir.join("db");
        self.call(move |db| {
            db.apply_batch(batch)?;
            db.flush()?;
            // sled's flush leaves the file's length and the drive's cache unsynced.
            Ok(sync_file(&File::options().write(true).open(log)?)?)
        })
    }

    fn call<T: Send + 'static>(
        &self,
        work: impl FnOnce(&sled::Db) -> sled::Result<T> + Send + 'static,
    ) -> Result<T> {
        let db = self.db.clone().expect("open until dropped");
        guarded(&self.dir, move || work(&db))
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        let db = self.db.take();
        let _ = guarded(&self.dir, move || {
            drop(db);
            Ok(())
        });
    }
}

fn checksum(key: &[u8], value: &[u8]) -> [u8; SUM] {
    let mut sum = [0; SUM];
    blake3::Hasher::new()
        .update(key)
        .update(value)
        .finalize_xof()
        .fill(&mut sum);
    sum
}

/// sled's threads keep its file locked for a moment after the last holder has closed it.
fn open_when_free(config: &sled::Config) -> sled::Result<sled::Db> {
    let start = Instant::now();
    loop {
        match config.open() {
            Err(sled::Error::Io(error))
                if error.to_string().contains("could not acquire lock")
                    && start.elapsed() < PATIENCE / 2 =>
            {
                thread::sleep(Duration::from_millis(1));
            }
            opened => return opened,
        }
    }
}

fn guarded<T: Send + 'static>(
    dir: &Path,
    work: impl FnOnce() -> sled::Result<T> + Send + 'static,
) -> Result<T> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new()
        .name(THREAD.to_owned())
        .spawn(move || drop(sender.send(work())))
        .map_err(failed("start a thread for", dir))?;
    match receiver.recv_timeout(PATIENCE) {
        Ok(Ok(value)) => Ok(value),
        Ok(Err(sled::Error::Io(error))) if !means_damage(error.kind()) || refuses_flush(dir) => {
            Err(failed("use the database in", dir)(error))
        }
        _ => Err(StoreError::damaged("the database cannot be read")),
    }
}

/// Some shares answer sled's flush with "invalid input", which would otherwise pass for damage.
fn refuses_flush(dir: &Path) -> bool {
    let log = File::options().write(true).open(dir.join("db"));
    log.is_ok_and(|log| log.sync_all().is_err())
}

fn means_damage(kind: ErrorKind) -> bool {
    use ErrorKind::*;
    matches!(
        kind,
        UnexpectedEof | InvalidData | InvalidInput | NotFound | NotADirectory | IsADirectory
    )
}

/// The caller reports such a panic as damage; its own words would only alarm a player.
fn silence_sled_panics() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            // sled names its own threads `sled-io-N`.
            if !thread::current()
                .name()
                .is_some_and(|name| name.starts_with("sled-"))
            {
                usual(info);
            }
        }));
    });
}
