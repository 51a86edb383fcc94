//! The folder that holds one player's games, open for one operation at a time.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::database::Database;
use crate::error::{Result, StoreError, failed};
use crate::game::Game;
use crate::journal::{Journal, Mark, Rest};
use crate::lock::Lock;
use crate::tables::Tables;
use crate::{Branch, Change, GameId, LineId, Name, StoredLine, files, repair};

/// The newest version of everything in a home but the archived move files, which carry their own.
/// A home keeps format 1 until it has an aside, or a name with punctuation, which older programs take for damage.
const FORMAT: u32 = 2;
const FORMAT_FILE: &str = "format";
const FORMAT_PREFIX: &str = "adjutant home ";
const CURRENT_FILE: &str = "current";

/// An open home. Other processes wait until it is dropped, and so would a second `open` in this one.
pub struct Home {
    dir: PathBuf,
    pub(crate) tables: RefCell<Tables>,
    pub(crate) lock: Lock,
}

impl Home {
    /// Whether a folder holds a home. Creates nothing, and does not wait for the lock.
    pub fn exists(dir: &Path) -> bool {
        dir.join(FORMAT_FILE).exists() || Journal::games(dir).is_ok_and(|games| !games.is_empty())
    }

    /// A number that every commit changes, read without waiting for the lock.
    pub fn stamp(dir: &Path) -> u64 {
        Journal::size_of_all(dir)
    }

    /// Creates the home if it is missing, waits for its turn, and finishes what a crash left undone.
    /// A home that cannot be written is read from its journals, and refuses every change.
    pub fn open(dir: &Path) -> Result<Self> {
        let lock = Self::enter(dir)?;
        let interrupted = lock.is_busy();
        if lock.is_read_only {
            let tables = repair::from_journals(dir, interrupted)?;
            return Ok(Self::new(dir, tables, lock));
        }
        lock.set_busy(true);
        let tables = match catch_up(dir) {
            Ok(tables) => Ok(tables),
            Err(Fault::Database(error)) if interrupted || !error.is_damage() => {
                repair::recover(dir, error)
            }
            Err(Fault::Database(error) | Fault::Journal(error)) => Err(error),
        };
        match tables {
            Ok(tables) => Ok(Self::new(dir, tables, lock)),
            Err(error) => {
                lock.set_busy(!error.is_damage());
                Err(error)
            }
        }
    }

    pub(crate) fn new(dir: &Path, tables: Tables, lock: Lock) -> Self {
        let (dir, tables) = (dir.to_owned(), RefCell::new(tables));
        Self { dir, tables, lock }
    }

    /// Takes the lock of a home whose format we know.
    pub(crate) fn enter(dir: &Path) -> Result<Lock> {
        files::create_private_dir(dir)?;
        let lock = Lock::take(dir)?;
        let path = dir.join(FORMAT_FILE);
        let text = files::read_if_present(&path)?.unwrap_or_default();
        let text = String::from_utf8_lossy(&text);
        match text.trim().strip_prefix(FORMAT_PREFIX).map(str::parse) {
            Some(Ok(1..=FORMAT)) => {}
            Some(Ok(found)) if found > FORMAT => {
                return Err(StoreError::TooNew {
                    found,
                    known: FORMAT,
                });
            }
            _ if lock.is_read_only => {}
            _ => set_format(dir, 1)?,
        }
        Ok(lock)
    }

    /// The folder, as it was given when the home was opened.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub(crate) fn check_writable(&self) -> Result<()> {
        match self.lock.is_read_only {
            true => Err(read_only(&self.dir)),
            false => Ok(()),
        }
    }

    /// Every game, by name.
    pub fn games(&self) -> Result<Vec<(GameId, Name)>> {
        let mut games = self.tables.borrow().games()?;
        games.sort_by_cached_key(|game| game.name.as_str().to_lowercase());
        Ok(games.into_iter().map(|game| (game.id, game.name)).collect())
    }

    /// For each game, bytes that every commit to it changes. No event is read.
    pub fn stamps(&self) -> Result<BTreeMap<GameId, Vec<u8>>> {
        let games = self.tables.borrow().games()?.into_iter();
        Ok(games.map(|game| (game.id, game.mark.sum.into())).collect())
    }

    /// One game's item of [`Home::stamps`].
    pub fn stamp_of(&self, id: GameId) -> Result<Vec<u8>> {
        self.read(id, |_, game| Ok(game.mark.sum.into()))
    }

    /// The game last used, if it is still here.
    pub fn current(&self) -> Result<Option<GameId>> {
        match self.noted_current()? {
            Some(id) => Ok(self.tables.borrow().game(id)?.map(|_| id)),
            None => Ok(None),
        }
    }

    /// Notes the game for [`Home::current`], without checking that it is here. A read-only home
    /// notes nothing.
    pub fn set_current(&self, id: GameId) -> Result<()> {
        if self.lock.is_read_only || self.noted_current()? == Some(id) {
            return Ok(());
        }
        files::write_durably(&self.dir.join(CURRENT_FILE), hex::encode(id).as_bytes())
    }

    fn noted_current(&self) -> Result<Option<GameId>> {
        let text = files::read_if_present(&self.dir.join(CURRENT_FILE))?;
        Ok(text.as_deref().and_then(files::from_hex))
    }

    /// Every line but the main one, by id.
    pub fn branches(&self, id: GameId) -> Result<Vec<Branch>> {
        let rows = self.read(id, Tables::branches)?;
        Ok(rows.into_iter().map(Branch::from).collect())
    }

    /// `None` also for the main line.
    pub fn branch(&self, id: GameId, line: LineId) -> Result<Option<Branch>> {
        Ok(self.tables.borrow().branch(id, line)?.map(Branch::from))
    }

    /// With the events that it borrows. Fails if there is no such game or line.
    pub fn line(&self, id: GameId, line: LineId) -> Result<StoredLine> {
        self.read(id, |tables, game| tables.line(game, line))
    }

    /// In order of arrival.
    pub fn letters(&self, id: GameId) -> Result<Vec<Vec<u8>>> {
        self.read(id, Tables::letters)
    }

    /// The game's settings from the last [`Change::Desk`]; empty if there was none.
    pub fn desk(&self, id: GameId) -> Result<Vec<u8>> {
        self.read(id, Tables::desk)
    }

    fn read<T>(&self, id: GameId, read: impl FnOnce(&Tables, &Game) -> Result<T>) -> Result<T> {
        let tables = self.tables.borrow();
        read(&tables, &tables.existing_game(id)?)
    }

    /// Makes all of `changes` or none, durably. Later changes see earlier ones.
    pub fn commit(&self, id: GameId, changes: &[Change]) -> Result<()> {
        if changes.is_empty() {
            return Ok(());
        }
        self.check_writable()?;
        let mut tables = self.tables.borrow_mut();
        let journal = Journal::of(&self.dir, id);
        let start = tables.game(id)?.map(|game| game.mark).unwrap_or_default();
        let (entry, end) = journal.entry(start, changes)?;
        let before = tables.unsaved.clone();
        let written = tables
            .apply(id, changes, end)
            .and_then(|()| tables.check_names(id, changes))
            .and_then(|()| self.raise_format(changes))
            .and_then(|()| journal.append(start, &entry));
        match written {
            // The journal has it, so it counts. If the database cannot take it, the next `open` will.
            Ok(()) => drop(
                tables
                    .save()
                    .and_then(|()| repair::compact(&self.dir, &mut tables)),
            ),
            Err(_) => tables.unsaved = before,
        }
        written
    }

    fn raise_format(&self, changes: &[Change]) -> Result<()> {
        let is_aside = |change: &Change| matches!(change, Change::Letter(it) if it.first() == Some(&Change::ASIDE));
        let mut names = changes.iter().filter_map(Change::name);
        match names.all(Name::is_plain) && !changes.iter().any(is_aside) {
            true => Ok(()),
            false => set_format(&self.dir, 2),
        }
    }

    /// One commit that makes the game as it stands: its name, main line, settings, notes and branches,
    /// in that order, and each branch after its parent.
    pub fn contents(&self, id: GameId) -> Result<Vec<Change>> {
        self.read(id, Tables::as_changes)
    }

    /// Puts one commit in the place of a game's whole history, or does nothing. With no changes, the
    /// game and its archive are removed. It builds the database afresh, so it is for rare uses.
    pub fn replace(&self, id: GameId, changes: &[Change]) -> Result<()> {
        self.check_writable()?;
        let mut tables = self.tables.borrow_mut();
        let games = tables.games()?;
        let mut fresh = repair::replayed(&self.dir, games.iter().filter(|game| game.id != id))?;
        let journal = Journal::of(&self.dir, id);
        let (entry, end) = journal.entry(Mark::default(), changes)?;
        if changes.is_empty() {
            // First, or `repair` would bring the game back from it.
            self.remove_archive(id)?;
        } else {
            fresh.apply(id, changes, end)?;
            fresh.check_names(id, changes)?;
            self.raise_format(changes)?;
        }
        // The journals stand in for a database that is missing, but not for one that disagrees.
        tables.database = None;
        let written = Database::destroy(&self.dir).and_then(|()| match changes {
            [] => journal.cut(Mark::default()),
            _ => journal.replace(&entry),
        });
        *tables = match written {
            Ok(()) => fresh,
            Err(_) => repair::replayed(&self.dir, games.iter())?,
        };
        // If the database cannot take it, the next `open` will.
        let _ = repair::store_afresh(&self.dir, &mut tables);
        written
    }

    /// Reads a game's whole journal, which ordinary commands never do, to see that it could
    /// still stand in for the database.
    pub fn check_journal(&self, id: GameId) -> Result<()> {
        let game = self.tables.borrow().existing_game(id)?;
        if Journal::of(&self.dir, id).read()?.end == game.mark {
            Ok(())
        } else {
            Err(broken_journal(Some(&game)))
        }
    }
}

impl Drop for Home {
    fn drop(&mut self) {
        let tables = self.tables.take();
        let saved = tables.unsaved.is_empty();
        drop(tables);
        self.lock.set_busy(!saved);
    }
}

pub(crate) fn read_only(dir: &Path) -> StoreError {
    let cause = io::Error::new(ErrorKind::ReadOnlyFilesystem, "it is read-only");
    failed("change the home", dir)(cause)
}

fn set_format(dir: &Path, format: u32) -> Result<()> {
    let text = format!("{FORMAT_PREFIX}{format}\n");
    files::write_durably(&dir.join(FORMAT_FILE), text.as_bytes())
}

/// Which of the two copies stands in the way of opening a home.
enum Fault {
    Database(StoreError),
    Journal(StoreError),
}

/// Opens the database and checks that it stands where each journal ends. A crash can leave it
/// one commit behind; a greater gap is a roll-back.
fn catch_up(dir: &Path) -> std::result::Result<Tables, Fault> {
    let mut tables = Tables {
        database: Some(Database::open(dir).map_err(Fault::Database)?),
        ..Tables::default()
    };
    let journals = Journal::games(dir).map_err(Fault::Journal)?;
    let mut games: BTreeMap<_, _> = journals.into_iter().map(|id| (id, None)).collect();
    let known = tables.games().map_err(Fault::Database)?;
    games.extend(known.into_iter().map(|game| (game.id, Some(game))));
    for (id, game) in games {
        let journal = Journal::of(dir, id);
        let mark = game.as_ref().map_or(Mark::default(), |game| game.mark);
        let new = journal.read_after(mark).map_err(Fault::Journal)?;
        let new = new
            .filter(|new| new.rest != Rest::Damaged)
            .ok_or_else(|| Fault::Journal(broken_journal(game.as_ref())))?;
        let behind = || {
            Fault::Database(StoreError::damaged(
                "the database has lost changes that the journal holds",
            ))
        };
        match (&new.commits[..], new.rest) {
            ([], Rest::Nothing) => {}
            // A first entry is written whole or not at all, so it is never torn.
            ([], _) if game.is_some() => journal.cut(new.end).map_err(Fault::Journal)?,
            ([(changes, end)], Rest::Nothing) => {
                tables.apply(id, changes, *end).map_err(|_| behind())?
            }
            _ => return Err(behind()),
        }
    }
    // On a full disk the commit stays in hand, and the home can still be read.
    let _ = tables.save();
    Ok(tables)
}

pub(crate) fn broken_journal(game: Option<&Game>) -> StoreError {
    StoreError::damaged(match game {
        Some(game) => format!("the journal of `{}` is cut short or changed", game.name),
        None => "the journal of a game is cut short or changed".to_owned(),
    })
}
