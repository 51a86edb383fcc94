//! Renaming a game, putting it away, and deleting it.
//!
//! A deleted game in which the player had a seat leaves its main line behind, in `deleted/`. If the
//! game comes back it goes on from there, so nothing is signed or answered a second time.

use std::fs;
use std::path::{Path, PathBuf};

use adjutant_core::record::Hash;
use adjutant_store::{Change, Home, LineId, Name, write_privately};

use super::session::free_variant;
use super::{Session, listing, send};
use crate::error::{CliError, Result};
use crate::hint::Hint;
use crate::wording::counted;

pub(super) const DELETED: &str = "deleted";

/// What the home calls a game, if it has it.
pub(super) fn name_in(home: &Home, id: Hash) -> Result<Option<Name>> {
    let known = home.games()?.into_iter().find(|(known, _)| *known == id.0);
    Ok(known.map(|(_, name)| name))
}

pub(super) fn is_here(home: &Home, id: Hash) -> Result<bool> {
    Ok(name_in(home, id)?.is_some())
}

pub fn rename(session: &mut Session, name: Name) -> Result<()> {
    let games = session.home.games()?;
    if games
        .iter()
        .any(|(id, taken)| *taken == name && *id != session.id())
    {
        return Err(
            CliError::refused(format!("another game is called `{name}`"))
                .hint("choose another name"),
        );
    }
    session.rewrite(|change| {
        if let Change::Create(old) = change {
            *old = name.clone();
        }
        true
    })?;
    session.name = name;
    Ok(())
}

pub fn put_away(session: &mut Session, archived: bool) -> Result<()> {
    session.settings.archived = archived;
    session.save()
}

/// What deleting the game would cost.
pub fn losses(session: &Session) -> Result<Vec<String>> {
    let (game, record) = (&session.game, session.game.record());
    let mut losses = vec![format!("its record of {}", counted(record.len(), "event"))];
    let branches = session.home.branches(session.id())?.len();
    losses.extend((branches > 0).then(|| counted(branches, "branch")));
    let annotations = session.notebook()?.all().count();
    losses.extend((annotations > 0).then(|| counted(annotations, "annotation")));
    let files = session.home.archived(session.id())?.len();
    losses.extend((files > 0).then(|| format!("the copies of {}", counted(files, "move file"))));
    if let Some(seat) = game
        .seat()
        .filter(|_| record.is_joined() && !game.is_over())
    {
        let has_orders = send::holds_choice(game, record.signed());
        losses.extend(has_orders.then(|| "orders that you have not sent".into()));
        losses.push(format!(
            "the rest of the game: {} is not told, and gets no more answers. Resign first, to end it properly",
            game.who(seat.other())
        ));
    }
    Ok(losses)
}

pub fn delete(session: Session, is_sure: bool) -> Result<String> {
    let (name, losses) = (&session.name, losses(&session)?.join("; "));
    if !is_sure {
        return Err(
            CliError::refused(format!("deleting `{name}` loses {losses}")).hint(Hint::Delete),
        );
    }
    let (home, id) = (&session.home, session.id());
    if !session.game.record().is_solo() {
        let mut kept = home.contents(id)?;
        kept.retain(|change| match change {
            // Of a game that was only followed, an empty file is enough to keep its mails out.
            _ if session.game.seat().is_none() => false,
            Change::Events { line, .. } => *line == LineId::MAIN,
            other => matches!(
                other,
                Change::Create(_) | Change::Letter(_) | Change::Desk(_)
            ),
        });
        write_privately(&remains(home.dir(), Hash(id)), &Change::pack(&kept))?;
    }
    home.replace(id, &[])?;
    listing::forget(home.dir(), id);
    Ok(format!("Deleted `{name}`, and with it {losses}."))
}

fn remains(home: &Path, id: Hash) -> PathBuf {
    home.join(DELETED).join(id.to_string())
}

pub fn is_deleted(home: &Path, id: Hash) -> bool {
    remains(home, id).exists()
}

/// Stores a game that is not here, under its own name or one like it.
pub(super) fn put_back(home: &Home, id: Hash, mut changes: Vec<Change>) -> Result<Option<Name>> {
    let games = home.games()?;
    let Some(Change::Create(name)) = changes.first_mut() else {
        return Ok(None);
    };
    *name = free_variant(name.clone(), games.iter().map(|(_, name)| name));
    let name = name.clone();
    home.commit(id.0, &changes)?;
    Ok(Some(name))
}

/// Returns the game's name, if anything of it was kept.
pub(super) fn bring_back(home: &Home, id: Hash) -> Result<Option<Name>> {
    let path = remains(home.dir(), id);
    let bytes = fs::read(&path).map_err(|cause| CliError::unreadable(&path, &cause))?;
    let changes = Change::unpack(&bytes).ok_or_else(|| {
        CliError::failed(format!("{} is damaged", path.display()))
            .hint("remove that file, and take in all the game's files, your own too")
    })?;
    let name = put_back(home, id, changes)?;
    // While the game is here, the file is not looked at.
    let _ = fs::remove_file(path);
    Ok(name)
}
