//! What goes into a move file, and how one that arrives fits the game that is here.

use std::collections::BTreeSet;

use bincode::{Decode, Encode};

use super::lines::Choice;
use super::{Game, Objection, Reader};
use crate::record::{
    Chain, Defect, Event, Flaw, Hash, HashedFile, Letter, Message, MoveFile, Rival, Trust,
};
use crate::registry::Registry;
use crate::{Seat, limits};

/// Why a file is not taken. Nothing of it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rejection {
    /// It goes on from events that are not here.
    Early {
        /// The number of the file's first event.
        from: usize,
        /// How many events are here.
        have: usize,
    },
    /// It goes on from a line that is not here.
    OtherLine,
    /// Somebody else has joined already.
    SeatTaken {
        /// The name with which the file's sender tried to join.
        name: String,
        /// Of the key that joins in the file, not of the one that has the seat.
        fingerprint: String,
    },
    /// It is of a line that a ruling on a fork has dropped.
    Dropped,
    /// The lines part at this event, and the reader cannot choose between them.
    Parts(usize),
    /// An event or a note in it fails its check.
    Flaw(Flaw),
    /// The readable lines do not say what the events say.
    Summary,
}

impl From<Flaw> for Rejection {
    fn from(flaw: Flaw) -> Self {
        Rejection::Flaw(flaw)
    }
}

/// A file that is held back, as when the opponent's key has signed a second continuation. Play
/// stops until the reader picks a line.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Fork {
    /// The first event that the two lines do not share.
    pub from: u32,
    /// The line of the file that showed the fork, from there on, with that file's notes.
    pub events: Vec<Vec<u8>>,
    /// The file's notes that were not here before.
    pub letters: Vec<Letter>,
    /// Set where the other line is known only by a request that the witness answered.
    pub request: Option<Rival>,
}

/// A game with a file's events and notes in it.
pub struct Merged {
    /// On the file's line, which may part from the one that was here.
    pub game: Game,
    /// How many events it shares with the game that was here.
    pub shared: usize,
    /// How many of its notes were here before.
    pub old_letters: usize,
}

/// How a sound file stands to the game that is here.
pub enum Arrival {
    /// Everything in the file was here already.
    Old,
    /// It can be taken without a ruling.
    New(Box<Merged>),
    /// With the game as the file has it.
    Fork(Box<Merged>),
}

impl Choice {
    /// Why the file is held back or, as an error, why it is refused.
    pub(super) fn objection(self, file: &Merged) -> Result<Option<Objection>, Rejection> {
        match self {
            Choice::SeatTaken => {
                let record = &file.game.record;
                let joiner = record.player(record.start().creator.other());
                let joiner = joiner.expect("the file has a join");
                let (name, fingerprint) = (joiner.name.clone(), joiner.key.fingerprint());
                Err(Rejection::SeatTaken { name, fingerprint })
            }
            Choice::Take => Ok(None),
            Choice::Object(objection) => Ok(Some(objection)),
            Choice::Dropped => Err(Rejection::Dropped),
            Choice::Parts => Err(Rejection::Parts(file.shared)),
            Choice::Reopens(event) => Err(Rejection::Flaw(Flaw {
                event,
                defect: Defect::LinkOpened,
            })),
        }
    }
}

impl Game {
    /// What the opponent has not confirmed yet or, if `whole`, everything. Sign first.
    pub fn move_file(&self, sender: Seat, whole: bool) -> MoveFile {
        let mut file = match whole {
            true => MoveFile {
                sender: Some(sender),
                ..self.export()
            },
            false => self.unconfirmed(sender),
        };
        file.letters.retain(|letter| self.is_mailed(letter));
        file
    }

    /// The opponent in a game of format 1 may have a program that reads no other.
    fn is_mailed(&self, letter: &Letter) -> bool {
        let has_dealt = matches!(letter.message, Message::CardKey(_));
        self.record.format() > 1 || has_dealt || !letter.message.needs_format_2()
    }

    fn unconfirmed(&self, sender: Seat) -> MoveFile {
        let record = &self.record;
        let theirs = record.signature_before(record.len(), sender.other());
        let mut from = theirs.map_or(0, |at| at + 1);
        for event in &record.events()[from..] {
            if let Event::Stands(stands) = event {
                from = from.min(stands.rival.from());
            }
        }
        // Their signature confirms each file of ours that it follows, with the notes in it.
        let confirmed = theirs.and_then(|theirs| record.signature_before(theirs, sender));
        let unconfirmed = |letter: &&Letter| {
            letter.seat == sender && confirmed.is_none_or(|at| letter.at as usize > at)
        };
        MoveFile {
            game: record.id(),
            sender: Some(sender),
            from,
            parent: from
                .checked_sub(1)
                .and_then(|at| record.hash(at))
                .unwrap_or(Hash::ROOT),
            events: record.events()[from..record.signed()].to_vec(),
            letters: self.sound_letters().filter(unconfirmed).cloned().collect(),
            variations: Vec::new(),
        }
    }

    /// All but the openings for a line that a fork has dropped.
    pub fn sound_letters(&self) -> impl Iterator<Item = &Letter> {
        self.letters.iter().filter(|letter| {
            !matches!(letter.message, Message::Openings(_) | Message::CardKey(_))
                || self.record.check_letter(letter).is_ok()
        })
    }

    /// The whole real game: between two players, as far as it is signed.
    pub fn export(&self) -> MoveFile {
        let record = &self.record;
        let end = if record.is_solo() {
            record.len()
        } else {
            record.signed()
        };
        let mut letters: Vec<Letter> = self.sound_letters().cloned().collect();
        // So that both players' exports of a finished game are the same file.
        letters.sort_by_key(|letter| {
            let answers = matches!(letter.message, Message::Accept(_) | Message::Decline(_));
            (letter.at, letter.time, answers, letter.seat, letter.number)
        });
        MoveFile {
            game: record.id(),
            sender: None,
            from: 0,
            parent: Hash::ROOT,
            events: record.events()[..end].to_vec(),
            letters,
            variations: Vec::new(),
        }
    }

    /// Checks a file against the game that is here, if any. An `Intake` does so too, and also keeps
    /// the proof of whatever it turns away or drops.
    pub fn merge(
        here: Option<&Game>,
        file: &MoveFile,
        summary: Option<&str>,
        reader: Reader,
    ) -> Result<Arrival, Rejection> {
        let Some(merged) = Game::graft_hashed(here, &file.clone().into(), summary, reader)? else {
            return Ok(Arrival::Old);
        };
        let choice = here.map_or(Choice::Take, |here| {
            here.choose(&merged.game, merged.shared)
        });
        Ok(match choice.objection(&merged)? {
            Some(_) => Arrival::Fork(Box::new(merged)),
            None => Arrival::New(Box::new(merged)),
        })
    }

    /// The line that a file makes with what it needs of the game that is here, whether or not that
    /// line is the game. `None` if the file has nothing new.
    pub fn graft_hashed(
        here: Option<&Game>,
        file: &HashedFile,
        summary: Option<&str>,
        reader: Reader,
    ) -> Result<Option<Merged>, Rejection> {
        let registry = here.map_or(Registry::BUILT_IN, |here| here.fold.registry);
        Game::graft_under(registry, here, file, summary, reader)
    }

    /// Checks an invitation or an export, and gives its game.
    pub fn open_under(
        registry: Registry,
        file: &MoveFile,
        summary: Option<&str>,
        reader: Reader,
    ) -> Result<Game, Rejection> {
        let merged = Game::graft_under(registry, None, &file.clone().into(), summary, reader)?;
        let empty = Flaw {
            event: 0,
            defect: Defect::Malformed,
        };
        Ok(merged.ok_or(empty)?.game)
    }

    fn graft_under(
        registry: Registry,
        here: Option<&Game>,
        file: &HashedFile,
        summary: Option<&str>,
        reader: Reader,
    ) -> Result<Option<Merged>, Rejection> {
        let (events, hashes, letters) = match here {
            Some(game) => (game.record.events(), game.record.hashes(), game.letters()),
            None => (&[][..], &[][..], &[][..]),
        };
        if file.from > events.len() {
            return Err(Rejection::Early {
                from: file.from,
                have: events.len(),
            });
        }
        if file.from > 0 && hashes[file.from - 1] != file.parent {
            return Err(Rejection::OtherLine);
        }
        let same = file
            .hashes()
            .iter()
            .zip(&hashes[file.from..])
            .take_while(|(a, b)| a == b)
            .count();
        let (parts_at, new_events) = (file.from + same, &file.events[same..]);
        let mut ids: BTreeSet<Hash> = letters.iter().map(|letter| letter.id(file.game)).collect();
        let new_letters: Vec<Letter> = file
            .letters
            .iter()
            .filter(|letter| !matches!(letter.message, Message::Card(_)))
            .filter(|letter| ids.insert(letter.id(file.game)))
            .cloned()
            .collect();
        if new_events.is_empty() && new_letters.is_empty() {
            return Ok(None);
        }

        let shared = if new_events.is_empty() {
            events.len()
        } else {
            parts_at
        };
        let part = Chain::hashed(new_events, &file.hashes()[same..]);
        let mut game = match here {
            Some(game) if shared > 0 => game.continued(shared, part, reader)?,
            _ => Game::replay_under(registry, part, reader, Trust::Nothing)?,
        };
        if !game.record.is_solo() {
            game.check_is_real(!new_events.is_empty())?;
        }
        game.check_new_letters(letters, &new_letters, ids.len())?;
        if summary.is_some_and(|summary| !game.is_summary(summary, file)) {
            return Err(Rejection::Summary);
        }
        game.read_letters(letters.iter().cloned().chain(new_letters));
        Ok(Some(Merged {
            game,
            shared,
            old_letters: letters.len(),
        }))
    }

    /// A file of a game between two holds no what-if, and no new event that is unsigned.
    fn check_is_real(&self, has_new_events: bool) -> Result<(), Flaw> {
        let record = &self.record;
        let (event, defect) = match record.what_if() {
            Some(at) => (at, Defect::WhatIf),
            None if has_new_events && record.signed() < record.len() => {
                (record.signed(), Defect::Unsigned)
            }
            None => return Ok(()),
        };
        Err(Flaw { event, defect })
    }

    /// `distinct` is how many different notes the two lists have.
    fn check_new_letters(
        &self,
        old: &[Letter],
        new: &[Letter],
        distinct: usize,
    ) -> Result<(), Flaw> {
        let record = &self.record;
        let flaw = |event: usize, defect| Flaw { event, defect };
        let opponent = self.seat().map(Seat::other);
        let all = old.iter().chain(new);
        let theirs = all.filter(|letter| Some(letter.seat) == opponent).count();
        for (count, most) in [
            (distinct, limits::LETTERS),
            (theirs, limits::OPPONENTS_LETTERS),
        ] {
            if count > most {
                return Err(flaw(record.len(), Defect::TooMany(most, "notes")));
            }
        }
        let checked = new
            .iter()
            .try_for_each(|letter| record.check_letter(letter));
        checked.map_err(|defect| flaw(record.len() - 1, defect))
    }
}
