//! The home's `mail` folder: how far the mailbox has been read, and what the last round found.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use adjutant_store::write_privately;
use serde::{Deserialize, Serialize};

use crate::app::kept;
use crate::error::{CliError, Result};
use crate::hint::Phrase;
use crate::post::{Cursor, Fault};
use crate::system::random_bytes;

const PROGRESS: &str = "read.json";
const BULLETIN: &str = "news.json";
const BELL: &str = "bell";
/// While it is there, the next round starts from the first mail.
const AGAIN: &str = "again";

#[derive(Clone)]
pub struct Office {
    pub(super) dir: PathBuf,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Reading {
    pub folders: BTreeMap<String, Cursor>,
    /// The mails that have been fetched or sent, by `waiting::name`.
    pub seen: BTreeSet<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Bulletin {
    pub fault: Option<Fault>,
    /// When the mailbox was last read to its end.
    pub checked: Option<i64>,
    /// Counts the rounds that brought news, so that a page can tell.
    pub issue: u64,
    /// The last of them that wanted something of the player, and what.
    pub called: u64,
    pub calls: Vec<String>,
}

impl Bulletin {
    /// Why mail does not come or go.
    pub fn trouble(&self) -> Option<Phrase> {
        Some(CliError::from(self.fault.clone()?).into_phrase())
    }
}

impl Office {
    pub fn of(home: &Path) -> Office {
        Office {
            dir: home.join("mail"),
        }
    }

    /// Waits for any other round in this home to end. The next may begin when the file is dropped.
    pub(super) fn lock(&self) -> Result<File> {
        let path = self.dir.join("lock");
        let mut options = File::options();
        // Windows does not lock a file that is open only for appending.
        let file = options.read(true).append(true).create(true).open(&path);
        file.and_then(|file| file.lock().map(|()| file))
            .map_err(|cause| CliError::unreadable(&path, &cause))
    }

    pub(super) fn reading(&self) -> Result<Reading> {
        if self.dir.join(AGAIN).exists() {
            self.keep(&Reading::default())?;
            let _ = fs::remove_file(self.dir.join(AGAIN));
        }
        Ok(kept::read(&self.dir.join(PROGRESS)))
    }

    pub(super) fn keep(&self, reading: &Reading) -> Result<()> {
        kept::write(&self.dir.join(PROGRESS), reading)
    }

    /// For a home that has gained keys or games, to which old mails may be news.
    pub fn read_again(&self) -> Result<()> {
        if self.dir.exists() {
            write_privately(&self.dir.join(AGAIN), b"")?;
        }
        self.ring()
    }

    pub fn bulletin(&self) -> Bulletin {
        kept::read(&self.dir.join(BULLETIN))
    }

    pub(super) fn post_up(&self, bulletin: &Bulletin) -> Result<()> {
        kept::write(&self.dir.join(BULLETIN), bulletin)
    }

    /// Has whichever process waits for mail in this home start a round now.
    pub fn ring(&self) -> Result<()> {
        if self.dir.exists() {
            write_privately(&self.dir.join(BELL), &random_bytes()?)?;
        }
        Ok(())
    }

    /// Changes at each `ring`.
    pub(super) fn bell(&self) -> Vec<u8> {
        fs::read(self.dir.join(BELL)).unwrap_or_default()
    }
}
