//! The move files in a shared folder, each read again only when it changes.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use adjutant_core::record::Hash;

use crate::app::files::Input;
use crate::app::found::{self, Found};
use crate::error::{CliError, Result};

/// FAT and some sync programs keep times to two seconds, so a file this fresh may change unseen.
const COARSEST_CLOCK: Duration = Duration::from_secs(3);
/// A file that cannot be read is taken for half written until it has lain still this long.
const SYNC_TIME: Duration = Duration::from_secs(15);

pub struct Folder {
    pub dir: PathBuf,
    files: BTreeMap<PathBuf, Seen>,
    unreachable: Option<CliError>,
}

struct Seen {
    /// Length and time of the last change.
    stamp: (u64, Option<SystemTime>),
    since: Instant,
    /// Whether it was read long enough after it got this stamp.
    is_settled: bool,
    /// `None` if it could not be opened.
    hash: Option<blake3::Hash>,
    moves: Vec<Found>,
    errors: Vec<CliError>,
}

impl Folder {
    pub fn new(dir: PathBuf) -> Result<Self> {
        fs::read_dir(&dir).map_err(|cause| {
            CliError::unreadable(&dir, &cause)
                .hint("name a folder that exists, and that you share with your opponent")
        })?;
        Ok(Self {
            dir,
            files: BTreeMap::new(),
            unreachable: None,
        })
    }

    /// Returns whether any file has come, gone or changed.
    pub fn scan(&mut self) -> bool {
        let entries = fs::read_dir(&self.dir);
        self.unreachable = entries
            .as_ref()
            .err()
            .map(|cause| CliError::unreadable(&self.dir, cause));
        let mut old = std::mem::take(&mut self.files);
        let mut changed = false;
        let paths = entries
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        for path in paths.filter(|path| may_hold_move(path)) {
            let Some(file) = fs::metadata(&path).ok().filter(fs::Metadata::is_file) else {
                continue;
            };
            let stamp = (file.len(), file.modified().ok());
            let known = old.remove(&path).filter(|seen| seen.stamp == stamp);
            let mut seen = known.unwrap_or_else(|| Seen {
                stamp,
                since: Instant::now(),
                is_settled: false,
                hash: None,
                moves: Vec::new(),
                errors: Vec::new(),
            });
            changed |= !seen.is_settled && seen.read(&path);
            self.files.insert(path, seen);
        }
        changed || !old.is_empty()
    }

    /// Each game's moves, in the order in which they fit together.
    pub fn moves(&self) -> BTreeMap<Hash, Vec<Found>> {
        found::by_game(self.files.values().flat_map(|seen| &seen.moves).cloned())
    }

    pub fn troubles(&self) -> impl Iterator<Item = CliError> {
        let still = self
            .files
            .values()
            .filter(|seen| seen.since.elapsed() > SYNC_TIME);
        still
            .flat_map(|seen| &seen.errors)
            .chain(&self.unreachable)
            .cloned()
    }
}

impl Seen {
    /// Returns whether the contents are new.
    fn read(&mut self, path: &Path) -> bool {
        let is_old = self.since.elapsed() > COARSEST_CLOCK;
        let input = match Input::read(path) {
            Ok(input) => input,
            // On Windows the sync program may still have it open.
            Err(error) => {
                self.errors = vec![error];
                return false;
            }
        };
        self.is_settled = is_old;
        let hash = Some(blake3::hash(&input.bytes));
        if hash == self.hash {
            return false;
        }
        (self.hash, self.errors) = (hash, Vec::new());
        self.moves = found::moves_in(&input, &mut self.errors);
        true
    }
}

/// Conflict copies keep the ending; files still on their way are hidden or end otherwise.
fn may_hold_move(path: &Path) -> bool {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    !name.starts_with(['.', '~']) && (name.ends_with(".adj") || name.ends_with(".eml"))
}
