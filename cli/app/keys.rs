//! Backing up the key, and restoring from it.

use std::borrow::Borrow;
use std::path::{Path, PathBuf};

use adjutant_core::game::Intake;
use adjutant_core::kit::names;
use adjutant_core::record::{Event, PrivateKey, PublicKey};
use adjutant_store::{Home, LineId};

use super::files::Input;
use super::held;
use super::play;
use super::play::Progress;
use super::post::Office;
use super::preferences::Preferences;
use super::{App, Session, backup, fresh_dice, now, session, start};
use crate::error::{CliError, Result};
use crate::hint::{Hint, phrase};

/// Of keys alone.
const LONGEST_BACKUP: usize = 64 << 10;
const BEGIN: &str = "BEGIN ADJUTANT KEY";
const END: &str = "END ADJUTANT KEY";
const MOST_KEYS: usize = 100;

pub struct Backup {
    pub text: String,
    pub fingerprint: String,
}

fn fingerprint(key: &[u8; 32]) -> String {
    PrivateKey::from_bytes(key).public().fingerprint()
}

/// The home's keys, the newest first. A restore puts one beside those that were there.
fn secrets(home: &Home) -> Result<Vec<[u8; 32]>> {
    let newest = home.key()?;
    let earlier = home
        .earlier_keys()?
        .into_iter()
        .filter(|key| Some(*key) != newest);
    Ok(newest.into_iter().chain(earlier).collect())
}

pub(super) fn all(home: &Home) -> Result<Vec<PrivateKey>> {
    Ok(secrets(home)?.iter().map(PrivateKey::from_bytes).collect())
}

/// The keys that take a seat among these events.
pub(super) fn seated(events: impl IntoIterator<Item = impl Borrow<Event>>) -> Vec<PublicKey> {
    let key = |event: &Event| match event {
        Event::Start(start) => start.player.as_ref().map(|player| player.key),
        Event::Join(player) => Some(player.key),
        _ => None,
    };
    events
        .into_iter()
        .filter_map(|event| key(event.borrow()))
        .take(2)
        .collect()
}

pub(super) fn has_seat(keys: &[PrivateKey], seated: &[PublicKey]) -> bool {
    keys.iter().any(|key| seated.contains(&key.public()))
}

pub fn export(app: &App) -> Result<Backup> {
    write(&app.home()?)
}

/// Each key's fingerprint doubles as its checksum.
pub(super) fn write(home: &Home) -> Result<Backup> {
    start::key_of(home)?;
    let keys = secrets(home)?;
    let mut text = "Whoever has this key can play as you and read your secrets. Never send it to an opponent.\n\
                    To restore it: adjutant key import FILE\n"
        .to_owned();
    for key in &keys {
        text += &format!(
            "-----{BEGIN}-----\n{}\n{}\n-----{END}-----\n",
            hex::encode(key),
            fingerprint(key)
        );
    }
    Preferences::update(home.dir(), |it| it.key_copied = Some(now()));
    let fingerprint = fingerprint(&keys[0]);
    Ok(Backup { text, fingerprint })
}

/// Other files that a player names may be replaced, but a key may have no other copy.
pub fn keep_from_overwriting(app: &App, path: &Path) -> Result<()> {
    let is_in_use = |path: PathBuf| {
        app.dir
            .join("key")
            .canonicalize()
            .is_ok_and(|key| key == path)
    };
    let is_key = path.is_file()
        && (path.canonicalize().is_ok_and(is_in_use)
            // A whole home's backup may be too large to read for this.
            || backup::is_at(path)
            || Input::read_at_most(path, LONGEST_BACKUP).is_ok_and(|input| holds_key(&input)));
    if is_key {
        let reason = format!(
            "{} holds a private key, which would be lost",
            path.display()
        );
        return Err(CliError::refused(reason).hint("name another file"));
    }
    Ok(())
}

/// For a file that was given as a game or a move, and is none: a better error, if it holds a key.
pub(super) fn mistaken_backup(input: &Input) -> Option<CliError> {
    let cause = format!(
        "{} is a backup, and no game's file. Whoever has it can play as its owner, so send it to nobody",
        input.label
    );
    holds_key(input)
        .then(|| CliError::refused(cause).hint(phrase!("if it is yours, ", Hint::RestoreKey)))
}

fn holds_key(input: &Input) -> bool {
    backup::is_backup(&input.bytes) || (input.bytes.len() <= LONGEST_BACKUP && read(input).is_ok())
}

/// At least one key, the newest first.
pub(super) fn read(input: &Input) -> Result<Vec<[u8; 32]>> {
    let (text, [begin, end]) = (names::loose(&input.text()), [BEGIN, END].map(names::loose));
    let blocks = text
        .split(&begin)
        .skip(1)
        .filter_map(|rest| rest.split_once(&end));
    let key = |(inside, _): (&str, &str)| {
        let (secret, check) = inside.split_at_checked(64)?;
        let key: [u8; 32] = hex::decode(secret).ok()?.try_into().ok()?;
        (names::loose(&fingerprint(&key)) == check).then_some(key)
    };
    match blocks.take(MOST_KEYS).map(key).collect::<Option<Vec<_>>>() {
        Some(keys) if keys.is_empty() => Err(CliError::refused(format!(
            "{} is not a key file",
            input.label
        ))
        .hint(Hint::GiveKeyBackup)),
        Some(keys) => Ok(keys),
        None => Err(
            CliError::failed(format!("the key in {} is damaged", input.label))
                .hint("try another copy of the backup"),
        ),
    }
}

/// Returns the newest key's fingerprint.
pub fn import(app: &App, input: &Input) -> Result<String> {
    let keys = read(input)?;
    adopt(&app.home()?, &keys)
}

/// Each game goes on with the key that has its seat. New games get the first of these.
pub(super) fn adopt(home: &Home, keys: &[[u8; 32]]) -> Result<String> {
    // A damaged key is what this mends.
    let old = secrets(home).unwrap_or_default();
    let new: Vec<_> = keys.iter().filter(|key| !old.contains(key)).collect();
    let old_keys: Vec<_> = old.iter().map(PrivateKey::from_bytes).collect();
    let new_keys: Vec<_> = new.iter().copied().map(PrivateKey::from_bytes).collect();
    let mut restored = Vec::new();
    for (id, name) in home.games()? {
        let seated = seated(session::read_line(home, id, LineId::MAIN)?.events());
        if has_seat(&new_keys, &seated) && has_seat(&old_keys, &seated) {
            return Err(CliError::refused(format!(
                "this is the key of your opponent in `{name}`, and one home cannot have both seats"
            ))
            .hint(Hint::RestoreElsewhere));
        }
        restored.extend(has_seat(&new_keys, &seated).then_some(id));
    }
    for id in restored {
        session::mark_restored(home, id)?;
    }
    for key in new.into_iter().rev() {
        home.put_key(key)?;
    }
    Office::of(home.dir()).read_again()?;
    Preferences::update(home.dir(), |it| it.key_copied = Some(now()));
    Ok(fingerprint(&keys[0]))
}

/// The player's word that no file of theirs is newer than what is here.
pub fn confirm(session: &mut Session) -> Result<Progress> {
    session.seat()?;
    play::change(session, |session| {
        session.settings.restored = false;
        if let (_, Some(objection)) = held::conclude(session, Intake::again(session.game.clone()))?
        {
            session.save()?;
            return Err(objection);
        }
        play::advance(session, &mut fresh_dice()?)
    })
}
