//! Building the database again from the journals, and a journal again from the database.

use std::collections::BTreeSet;
use std::path::Path;

use crate::database::Database;
use crate::error::{Result, StoreError};
use crate::game::Game;
use crate::home::{broken_journal, read_only};
use crate::journal::{Journal, Mark, Reading, Rest};
use crate::tables::{Table, Tables, decode};
use crate::{Change, GameId, Home, LineId, Name};

/// What became of one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repaired {
    /// Known even of a game that is lost.
    pub id: GameId,
    /// Unknown only if nothing of the game could be read.
    pub name: Option<Name>,
    /// Tell the player of `Partial` and `Lost`.
    pub outcome: Outcome,
}

/// How much of a game a repair brought back, and from which copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Whole, from its journal.
    FromJournal,
    /// Whole, from the database; its journal was damaged and has been written anew.
    FromDatabase,
    /// Both were damaged. The game is back as it stood before the journal's first bad entry.
    Partial,
    /// Neither holds anything of it.
    Lost,
}

impl Home {
    /// Opens a home whatever the state of its database, and builds that afresh. Safe to run on a
    /// sound home, and to interrupt.
    pub fn repair(dir: &Path) -> Result<(Self, Vec<Repaired>)> {
        let lock = Self::enter(dir)?;
        if lock.is_read_only {
            return Err(read_only(dir));
        }
        lock.set_busy(true);
        let old = Tables {
            database: Database::open(dir).ok(),
            ..Tables::default()
        };
        let known = old.games().unwrap_or_default();
        let mut ids: BTreeSet<GameId> = Journal::games(dir)?.into_iter().collect();
        ids.extend(known.iter().map(|game| game.id));
        let mut tables = Tables::default();
        let mut report = Vec::new();
        for id in ids {
            let journal = Journal::of(dir, id);
            let game = known.iter().find(|game| game.id == id);
            let outcome = mend_journal(&journal, &old, game)?;
            replay(&mut tables, id, &journal.read()?)?;
            let name = tables.game(id)?.map(|game| game.name);
            let name = name.or(game.map(|game| game.name.clone()));
            report.push(Repaired { id, name, outcome });
        }
        drop(old);
        store_afresh(dir, &mut tables)?;
        Ok((Self::new(dir, tables, lock), report))
    }
}

/// After a crash or on a full disk, the journals stand in for a database that failed with `error`.
/// Anything that might be a loss is left to [`Home::repair`], which reports it.
pub(crate) fn recover(dir: &Path, error: StoreError) -> Result<Tables> {
    let mut tables = Tables::default();
    for id in Journal::games(dir)? {
        let reading = Journal::of(dir, id).read()?;
        if reading.rest != Rest::Nothing {
            return Err(if error.is_damage() {
                broken_journal(None)
            } else {
                error
            });
        }
        replay(&mut tables, id, &reading)?;
    }
    if error.is_damage() {
        // If this fails too, the tables serve from memory, and the next `open` tries again.
        let _ = store_afresh(dir, &mut tables);
    }
    Ok(tables)
}

/// Every game in memory, for a home in which sled cannot be opened since that writes. Without the
/// database, only an interruption tells a torn last entry from a damaged one.
pub(crate) fn from_journals(dir: &Path, interrupted: bool) -> Result<Tables> {
    let mut tables = Tables::default();
    for id in Journal::games(dir)? {
        let reading = Journal::of(dir, id).read()?;
        replay(&mut tables, id, &reading)?;
        if reading.rest == Rest::Damaged || (reading.rest == Rest::Torn && !interrupted) {
            return Err(broken_journal(tables.game(id)?.as_ref()));
        }
    }
    Ok(tables)
}

/// sled gives back little of the space that small commits leave behind. So once the database is
/// several times the size of the journals, it is built afresh from them.
pub(crate) fn compact(dir: &Path, tables: &mut Tables) -> Result<()> {
    const SLACK: u64 = 256 << 10;
    let size = tables.database.as_ref().map_or(0, Database::size);
    if size < 3 * Journal::size_of_all(dir) + SLACK {
        return Ok(());
    }
    let fresh_size = tables.get(&Table::FreshSize.all())?;
    let fresh_size: u64 = fresh_size.as_deref().map_or(Ok(0), decode)?;
    if size < fresh_size + fresh_size / 4 {
        return Ok(());
    }
    *tables = replayed(dir, tables.games()?.iter())?;
    store_afresh(dir, tables)
}

/// These games in memory, from journals that must end where the database says.
pub(crate) fn replayed<'a>(dir: &Path, games: impl Iterator<Item = &'a Game>) -> Result<Tables> {
    let mut fresh = Tables::default();
    for game in games {
        let reading = Journal::of(dir, game.id).read()?;
        if reading.end != game.mark {
            return Err(broken_journal(Some(game)));
        }
        replay(&mut fresh, game.id, &reading)?;
    }
    Ok(fresh)
}

fn replay(tables: &mut Tables, id: GameId, reading: &Reading) -> Result<()> {
    let mut commits = reading.commits.iter();
    commits.try_for_each(|(changes, end)| tables.apply(id, changes, *end))
}

pub(crate) fn store_afresh(dir: &Path, tables: &mut Tables) -> Result<()> {
    Database::destroy(dir)?;
    let database = Database::open(dir)?;
    database.write(&tables.unsaved)?;
    tables.unsaved.clear();
    tables.put_encoded(Table::FreshSize.all(), database.size());
    tables.database = Some(database);
    tables.save()
}

/// Leaves the journal sound, and holding the most that either copy knows.
fn mend_journal(journal: &Journal, old: &Tables, game: Option<&Game>) -> Result<Outcome> {
    let Reading { end, rest, .. } = journal.read()?;
    let ahead = game.filter(|game| game.mark.offset > end.offset);
    if ahead.is_none() && rest == Rest::Nothing && end.offset > 0 {
        return Ok(Outcome::FromJournal);
    }
    journal.keep_copy()?;
    if let Some(changes) = ahead.and_then(|game| old.as_changes(game).ok()) {
        journal.replace(&journal.entry(Mark::default(), &changes)?.0)?;
        return Ok(Outcome::FromDatabase);
    }
    if rest != Rest::Nothing {
        journal.cut(end)?;
    }
    Ok(if end.offset == 0 {
        Outcome::Lost
    } else if rest == Rest::Torn && game.is_some_and(|game| game.mark == end) {
        Outcome::FromJournal
    } else {
        Outcome::Partial
    })
}

impl Tables {
    /// One commit that makes the game as it stands.
    pub(crate) fn as_changes(&self, game: &Game) -> Result<Vec<Change>> {
        let own_events = |line, from| -> Result<Change> {
            let whole = self.line(game, line)?;
            let events = whole.events().skip(from).map(<[u8]>::to_vec).collect();
            Ok(Change::Events {
                line,
                from,
                events,
                head: whole.head,
            })
        };
        let mut changes = vec![
            Change::Create(game.name.clone()),
            own_events(LineId::MAIN, 0)?,
            Change::Desk(self.desk(game)?),
        ];
        changes.extend(self.letters(game)?.into_iter().map(Change::Letter));
        let branches = self.branches(game)?;
        let mut parents = vec![LineId::MAIN];
        while let Some(parent) = parents.pop() {
            for row in branches.iter().filter(|row| row.span.parent == parent.0) {
                let (id, name, base) = (row.id, row.name.clone(), row.span.base);
                changes.push(Change::NewBranch {
                    id,
                    name,
                    parent,
                    base,
                });
                changes.push(own_events(id, base)?);
                changes.push(Change::NoteBranch(id, row.note.clone()));
                parents.push(id);
            }
        }
        Ok(changes)
    }
}
