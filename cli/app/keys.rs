//! Backing up the key, and restoring from it.

use std::path::{Path, PathBuf};

use adjutant_core::game::Intake;
use adjutant_core::kit::names;
use adjutant_core::record::{Event, PrivateKey};
use adjutant_store::LineId;

use super::files::Input;
use super::held;
use super::play;
use super::play::Progress;
use super::{App, Session, fresh_dice, session, start};
use crate::error::{CliError, Result};
use crate::hint::Hint;

const BEGIN: &str = "BEGIN ADJUTANT KEY";
const END: &str = "END ADJUTANT KEY";

pub struct Backup {
    pub text: String,
    pub fingerprint: String,
}

fn fingerprint(key: &[u8; 32]) -> String {
    PrivateKey::from_bytes(key).public().fingerprint()
}

/// The fingerprint doubles as the checksum.
pub fn export(app: &App) -> Result<Backup> {
    let home = app.home()?;
    start::key_of(&home)?;
    let key = home.key()?.expect("the key was just made");
    let (secret, fingerprint) = (hex::encode(key), fingerprint(&key));
    let text = format!(
        "Whoever has this key can play as you and read your secrets. Never send it to an opponent.\n\
         To restore it: adjutant key import FILE\n-----{BEGIN}-----\n{secret}\n{fingerprint}\n-----{END}-----\n"
    );
    Ok(Backup { text, fingerprint })
}

/// Other files that a player names may be replaced, but a key may have no other copy.
pub fn keep_from_overwriting(app: &App, path: &Path) -> Result<()> {
    const LONGEST_BACKUP: usize = 64 << 10;
    let is_in_use = |path: PathBuf| {
        app.dir
            .join("key")
            .canonicalize()
            .is_ok_and(|key| key == path)
    };
    let is_backup = |input: Input| read(&input).is_ok();
    let is_key = path.is_file()
        && (path.canonicalize().is_ok_and(is_in_use)
            || Input::read_at_most(path, LONGEST_BACKUP).is_ok_and(is_backup));
    if is_key {
        let reason = format!(
            "{} holds a private key, which would be lost",
            path.display()
        );
        return Err(CliError::refused(reason).hint("name another file"));
    }
    Ok(())
}

fn read(input: &Input) -> Result<[u8; 32]> {
    let text = names::loose(&input.text());
    let inside = text
        .split_once(&names::loose(BEGIN))
        .and_then(|(_, rest)| rest.split_once(&names::loose(END)));
    let (inside, _) = inside.ok_or_else(|| {
        CliError::refused(format!("{} is not a key file", input.label)).hint(Hint::GiveKeyBackup)
    })?;
    let key = inside.split_at_checked(64).and_then(|(secret, check)| {
        let key: [u8; 32] = hex::decode(secret).ok()?.try_into().ok()?;
        (names::loose(&fingerprint(&key)) == check).then_some(key)
    });
    key.ok_or_else(|| {
        CliError::failed(format!("the key in {} is damaged", input.label))
            .hint("try another copy of the backup")
    })
}

/// Returns the key's fingerprint.
pub fn import(app: &App, input: &Input) -> Result<String> {
    let key = read(input)?;
    let home = app.home()?;
    let old = home.key().ok().flatten();
    if old == Some(key) {
        return Ok(fingerprint(&key));
    }
    let mut restored = Vec::new();
    for (id, name) in home.games()? {
        let line = session::read_line(&home, id, LineId::MAIN)?;
        let seats = |key: &[u8; 32]| {
            let key = PrivateKey::from_bytes(key).public();
            line.events().iter().any(|event| match event {
                Event::Start(start) => start
                    .player
                    .as_ref()
                    .is_some_and(|player| player.key == key),
                Event::Join(player) => player.key == key,
                _ => false,
            })
        };
        if old.as_ref().is_some_and(seats) {
            return Err(CliError::refused(format!(
                "this home has another key, with which you play `{name}`"
            ))
            .hint(Hint::RestoreElsewhere));
        }
        restored.extend(seats(&key).then_some(id));
    }
    for id in restored {
        session::mark_restored(&home, id)?;
    }
    home.put_key(&key)?;
    Ok(fingerprint(&key))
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
