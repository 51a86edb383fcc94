//! One file with the keys and every game, and restoring it beside what a home has.
//!
//! It is a zip archive: see docs/formats.md. The mail account is not in it.

use std::fs::{self, File};
use std::io::{self, Cursor, Read, Write};
use std::path::Path;

use adjutant_core::record::{Hash, Variation};
use adjutant_store::{Change, Home, write_privately};
use serde::Serialize;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::files::Input;
use super::found::Found;
use super::post::Office;
use super::receive::{self, Receiving};
use super::session::Line;
use super::settings::Settings;
use super::{App, Session, dressing, held, keys, shelf, variations};
use crate::error::{CliError, Result};
use crate::hint::{Hint, Phrase, phrase};

/// Of the file, and of all that it holds.
pub const BACKUP_BYTES: usize = 512 << 20;
const MOST_ENTRIES: usize = 20_000;
/// The first entry. Its name says what the file is, and its text is the keys.
const MARK: &str = "adjutant-backup-1.txt";
const GAMES: &str = "games";
/// The home's folders that go into a backup as they are.
const FOLDERS: [&str; 4] = [shelf::DELETED, "scans", "scenarios", dressing::FOLDER];

#[derive(Serialize)]
pub struct Restored {
    pub fingerprint: String,
    pub games: Vec<RestoredGame>,
    pub notices: Vec<Phrase>,
}

#[derive(Serialize)]
pub struct RestoredGame {
    pub game: String,
    /// "added", "merged" or "same".
    pub outcome: &'static str,
    pub notices: Vec<Phrase>,
}

/// A zip archive has the name of its first entry at byte 30.
pub fn is_backup(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK")
        && bytes
            .get(30..)
            .is_some_and(|name| name.starts_with(b"adjutant-backup-"))
}

pub fn is_at(path: &Path) -> bool {
    let mut start = [0; 64];
    File::open(path)
        .and_then(|mut file| file.read_exact(&mut start))
        .is_ok()
        && is_backup(&start)
}

fn collect(home: &Path, name: String, entries: &mut Vec<(String, Vec<u8>)>) -> io::Result<()> {
    let path = home.join(&name);
    if path.is_file() {
        entries.push((name, fs::read(path)?));
    } else if path.is_dir() && !path.is_symlink() {
        for entry in fs::read_dir(path)? {
            collect(
                home,
                format!("{name}/{}", entry?.file_name().to_string_lossy()),
                entries,
            )?;
        }
    }
    Ok(())
}

/// Returns the file, and how many games are in it.
pub fn make(app: &App) -> Result<(Vec<u8>, usize)> {
    let home = app.home()?;
    let mut entries = vec![(MARK.to_owned(), keys::write(&home)?.text.into_bytes())];
    let games = home.games()?;
    for (id, _) in &games {
        entries.push((
            format!("{GAMES}/{}", Hash(*id)),
            Change::pack(&home.contents(*id)?),
        ));
    }
    for folder in FOLDERS {
        collect(home.dir(), folder.into(), &mut entries)
            .map_err(|cause| CliError::unreadable(&home.dir().join(folder), &cause))?;
    }
    if entries.len() > MOST_ENTRIES
        || entries.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() > BACKUP_BYTES
    {
        return Err(past_limit("this home")
            .hint("delete old games or scans, or copy the home's folder instead"));
    }
    let zip = || {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in entries {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(&bytes)?;
        }
        zip.finish()
    };
    Ok((
        zip().expect("a Vec takes any write").into_inner(),
        games.len(),
    ))
}

fn past_limit(what: &str) -> CliError {
    CliError::refused(format!(
        "{what} is past the limit for a backup, of {} MB in {MOST_ENTRIES} files",
        BACKUP_BYTES >> 20
    ))
}

/// Every entry, each of which has passed its checksum.
fn unpack(input: &Input) -> Result<Vec<(String, Vec<u8>)>> {
    let mut zip = ZipArchive::new(Cursor::new(&input.bytes)).map_err(|_| damaged(input))?;
    let (mut entries, mut room) = (Vec::new(), BACKUP_BYTES as u64);
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(|_| damaged(input))?;
        let (name, size) = (
            String::from_utf8_lossy(entry.name_raw()).into_owned(),
            entry.size(),
        );
        room = room
            .checked_sub(size)
            .filter(|_| index < MOST_ENTRIES)
            .ok_or_else(|| past_limit(&input.label))?;
        let mut bytes = Vec::new();
        let read = entry.take(size + 1).read_to_end(&mut bytes);
        let stays_inside = name
            .split('/')
            .all(|part| !matches!(part, "" | "." | "..") && !part.contains(['\\', ':']));
        if read.ok() != Some(size as usize) || !stays_inside {
            return Err(damaged(input));
        }
        entries.push((name, bytes));
    }
    Ok(entries)
}

fn damaged(input: &Input) -> CliError {
    CliError::failed(format!("{} is damaged, or cut short", input.label)).hint(Hint::GiveBackup)
}

/// Also takes a file with keys alone.
pub fn restore(app: &App, input: &Input) -> Result<Restored> {
    let mut restored = Restored {
        fingerprint: String::new(),
        games: Vec::new(),
        notices: Vec::new(),
    };
    if !is_backup(&input.bytes) {
        restored.fingerprint =
            keys::import(app, input).map_err(|error| error.hint(Hint::GiveBackup))?;
        restored.notices.push(phrase!(
            "that file has no games in it. For each game, take in all its files, your own too, or ",
            Hint::AskForWholeGame
        ));
        return Ok(restored);
    }
    let mut entries = unpack(input)?.into_iter();
    let Some((_, bytes)) = entries.next().filter(|(name, _)| name == MARK) else {
        return Err(
            CliError::refused(format!("{} is a backup of a newer kind", input.label))
                .hint("install a newer Adjutant"),
        );
    };
    let label = input.label.clone();
    let secrets = keys::read(&Input { label, bytes })?;
    let (games, files): (Vec<_>, Vec<_>) = entries.partition(|(name, _)| name.starts_with(GAMES));

    // Each game is first opened in a home without a key, so that a bad backup changes nothing.
    let scratch = tempfile::tempdir()
        .map_err(|cause| CliError::refused(format!("cannot unpack the backup: {cause}")))?;
    let scratch = App::new(Some(scratch.path().into()), None)?;
    let mut ids = Vec::new();
    for (name, bytes) in &games {
        let id = name
            .split_once('/')
            .and_then(|(_, id)| hex::FromHex::from_hex(id).ok());
        let (id, changes) = id
            .map(Hash)
            .zip(Change::unpack(bytes))
            .ok_or_else(|| damaged(input))?;
        scratch
            .home()?
            .commit(id.0, &changes)
            .map_err(|_| damaged(input))?;
        scratch
            .open_unattended(id)
            .map_err(|error| error.within(&input.label).hint(Hint::GiveBackup))?;
        ids.push(id);
    }

    restored.fingerprint = keys::adopt(&app.home()?, &secrets)?;
    for id in ids {
        restored
            .games
            .push(restore_game(app, scratch.open_unattended(id)?)?);
    }
    for (name, bytes) in files {
        let is_ours = name
            .split_once('/')
            .is_some_and(|(folder, _)| FOLDERS.contains(&folder));
        if is_ours && !app.dir.join(&name).exists() {
            write_privately(&app.dir.join(name), &bytes)?;
        }
    }
    Office::of(&app.dir).read_again()?;
    restored
        .notices
        .push("the mail account is not in a backup; set it up on each computer".into());
    Ok(restored)
}

fn restore_game(app: &App, saved: Session) -> Result<RestoredGame> {
    let (home, id) = (app.home()?, Hash(saved.id()));
    let is_new = !shelf::is_here(&home, id)?;
    let is_back =
        is_new && shelf::is_deleted(home.dir(), id) && shelf::bring_back(&home, id)?.is_some();
    let before = Home::stamp(home.dir());
    let mut session = if is_new && !is_back {
        let seated = keys::seated(saved.game.record().events());
        let has_seat = keys::has_seat(&keys::all(&home)?, &seated);
        let mut settings = Settings {
            restored: has_seat && !saved.game.is_over(),
            is_shared: has_seat,
            computer: None,
            ..saved.settings.clone()
        };
        settings.post.outbox = None;
        let mut changes = saved.home.contents(id.0)?;
        changes.push(Change::Desk(settings.to_bytes()));
        let name = shelf::put_back(&home, id, changes)?.unwrap_or(saved.name);
        Session::open_in(home, id.0, name, Line::Main, None)?
    } else {
        drop(home);
        merge(app, &saved)?
    };
    session
        .notices
        .extend(held::hold(&session).map(CliError::into_phrase));
    Ok(RestoredGame {
        game: session.name.to_string(),
        outcome: match (is_new, Home::stamp(&app.dir) == before) {
            (true, _) => "added",
            (false, false) => "merged",
            (false, true) => "same",
        },
        notices: session.notices,
    })
}

/// Takes the backup's signed moves as any file's. What else it has of the game becomes branches.
fn merge(app: &App, saved: &Session) -> Result<Session> {
    let (id, record) = (Hash(saved.id()), saved.game.record());
    let found = Found::whole(&saved.game, "the backup");
    if !found.file.events.is_empty() {
        // The player approved this game's witness in the home that made the backup.
        let approve = |url: &str, _: &str| {
            saved
                .settings
                .approved
                .iter()
                .any(|approved| approved == url)
        };
        receive::receive_unattended(
            app,
            id,
            &[found],
            &Receiving::moves(&approve),
            &mut Vec::new(),
        );
    }
    let mut session = app.open_unattended(id)?;
    let shared = session.game.record().shared_with(record);
    let mut lines = variations::variations(saved, shared)?;
    if shared < record.len() {
        let line = saved.game.what_if(record.len(), 0)?;
        lines.push(Variation {
            name: "backup".into(),
            note: "what the backup had, and the game here has not".into(),
            parent: None,
            base: shared as u32,
            events: line.record().events()[shared..].to_vec(),
        });
        session.notify(format!("from event {shared} on the backup differs from the game here; its line is kept as a branch"));
    }
    variations::import_variations(&mut session, &lines)?;
    session.pin_new(saved.notebook()?.all().map(|(_, it)| it.clone()).collect())?;
    session.save()?;
    Ok(session)
}
