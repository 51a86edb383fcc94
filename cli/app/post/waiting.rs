//! Mails that are fetched and not yet dealt with: invitations, and moves that came before their turn.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use adjutant_core::record::Hash;
use adjutant_store::write_privately;

use super::Office;
use crate::app::files::Input;
use crate::app::found::{self, Found};
use crate::error::{CliError, Result};
use crate::mail::{Envelope, Kind};

const FOLDER: &str = "waiting";
/// Anyone can send a mail, so beyond these the oldest of those that still wait are let go.
const MOST_MAILS: usize = 100;
const MOST_BYTES: u64 = 100 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Inbox,
    Spam,
    /// The player's own mail, perhaps from another computer.
    Sent,
    /// An invitation that was dropped on the board.
    Hand,
}

impl Origin {
    const ALL: [Origin; 4] = [Origin::Inbox, Origin::Spam, Origin::Sent, Origin::Hand];

    fn ending(self) -> &'static str {
        match self {
            Origin::Inbox => "inbox",
            Origin::Spam => "spam",
            Origin::Sent => "sent",
            Origin::Hand => "hand",
        }
    }
}

pub struct Waiting {
    path: PathBuf,
    pub origin: Origin,
    pub envelope: Envelope,
    pub moves: Vec<Found>,
    /// Why a move in it cannot be read.
    pub errors: Vec<CliError>,
}

/// A mail is known by its bytes.
pub fn name(mail: &[u8]) -> String {
    blake3::hash(mail).to_hex()[..20].to_owned()
}

pub fn keep(office: &Office, mail: &[u8], origin: Origin) -> Result<()> {
    let file = format!("{}.{}", name(mail), origin.ending());
    Ok(write_privately(&office.dir.join(FOLDER).join(file), mail)?)
}

/// Oldest first, each with its size.
fn paths(office: &Office) -> Vec<(PathBuf, u64)> {
    let entries = fs::read_dir(office.dir.join(FOLDER))
        .into_iter()
        .flatten()
        .flatten();
    let mut files: Vec<_> = entries
        .filter_map(|entry| Some((entry.path(), entry.metadata().ok()?)))
        .collect();
    files.sort_by_key(|(_, file)| file.modified().unwrap_or(SystemTime::UNIX_EPOCH));
    files
        .into_iter()
        .map(|(path, file)| (path, file.len()))
        .collect()
}

/// Oldest first.
pub fn all(office: &Office) -> Vec<Waiting> {
    let read = |(path, _): (PathBuf, u64)| {
        let origin = Origin::ALL
            .into_iter()
            .find(|origin| path.extension().is_some_and(|end| end == origin.ending()))?;
        let bytes = fs::read(&path).ok()?;
        let (envelope, mut errors) = (Envelope::of(&bytes), Vec::new());
        let label = envelope
            .from
            .as_ref()
            .map_or("the file".into(), |from| format!("the mail from {from}"));
        let input = Input { label, bytes };
        // An opponent may write of Adjutant without sending a move.
        let has_moves =
            matches!(envelope.kind, Kind::Other | Kind::Report) && !input.is_plain_text();
        let moves = if has_moves {
            found::moves_in(&input, &mut errors)
        } else {
            Vec::new()
        };
        Some(Waiting {
            path,
            origin,
            envelope,
            moves,
            errors,
        })
    };
    paths(office).into_iter().filter_map(read).collect()
}

/// The mails that hold moves of each game.
pub fn by_game(mails: &[Waiting]) -> BTreeMap<Hash, Vec<&Waiting>> {
    let mut games = BTreeMap::<Hash, Vec<&Waiting>>::new();
    for mail in mails {
        let ids: BTreeSet<Hash> = mail.moves.iter().map(|found| found.file.game).collect();
        for id in ids {
            games.entry(id).or_default().push(mail);
        }
    }
    games
}

/// One game's moves, in the order in which they fit together.
pub fn moves_of(id: Hash, mails: &[&Waiting]) -> Vec<Found> {
    let moves = mails
        .iter()
        .flat_map(|mail| &mail.moves)
        .filter(|found| found.file.game == id);
    found::by_game(moves.cloned())
        .remove(&id)
        .unwrap_or_default()
}

pub fn trim(office: &Office) {
    let mut bytes = 0;
    for (count, (path, size)) in paths(office).into_iter().rev().enumerate() {
        bytes += size;
        if count >= MOST_MAILS || bytes > MOST_BYTES {
            let _ = fs::remove_file(path);
        }
    }
}

impl Waiting {
    pub fn is_own(&self) -> bool {
        self.origin == Origin::Sent
    }

    /// Whether it comes from any of these addresses.
    pub fn is_from<'a>(&self, addresses: impl IntoIterator<Item = &'a String>) -> bool {
        addresses.into_iter().any(|it| self.envelope.is_from(it))
    }

    pub fn is_captains_report(&self) -> bool {
        self.envelope.kind == Kind::Report && !self.is_own()
    }

    pub fn bytes(&self) -> Vec<u8> {
        fs::read(&self.path).unwrap_or_default()
    }

    /// Only this copy goes: the mail itself stays in the mailbox.
    pub fn discard(&self) {
        let _ = fs::remove_file(&self.path);
    }
}
