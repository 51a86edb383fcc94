//! What goes into a move file, and how one that arrives fits the game that is here.

use std::collections::BTreeSet;

use bincode::{Decode, Encode};

use super::{Game, Reader};
use crate::record::{
    Defect, Event, Flaw, Hash, Letter, Message, MoveFile, Record, Rival, Stands, Trust, Wire, armor,
};
use crate::{PerSeat, Seat, limits};

/// Why a file is not taken. Nothing of it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rejection {
    /// It goes on from events that are not here.
    Early {
        from: usize,
        have: usize,
    },
    /// It goes on from a line that is not here.
    OtherLine,
    /// Somebody else has joined already.
    SeatTaken {
        name: String,
        fingerprint: String,
    },
    /// It is of a line that a ruling on a fork has dropped.
    Dropped,
    /// The lines part at this event, and the reader cannot choose between them.
    Parts(usize),
    Flaw(Flaw),
    /// The readable lines do not say what the events say.
    Summary,
}

impl From<Flaw> for Rejection {
    fn from(flaw: Flaw) -> Self {
        Rejection::Flaw(flaw)
    }
}

/// The opponent's key has signed a second continuation. Play stops until the reader picks a line.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Fork {
    /// The first event that the two lines do not share.
    pub from: u32,
    /// The line of the file that showed the fork, from there on, with that file's notes.
    pub events: Vec<Vec<u8>>,
    pub letters: Vec<Letter>,
    /// Set where the other line is known only by a request that the witness answered.
    pub request: Option<Rival>,
}

/// A game with a file's events and notes in it.
pub struct Merged {
    pub game: Game,
    /// How many events it shares with the game that was here.
    pub shared: usize,
    /// How many of its notes were here before.
    pub old_letters: usize,
}

pub enum Arrival {
    /// Everything in the file was here already.
    Old,
    New(Box<Merged>),
    /// With the game as the file has it.
    Fork(Box<Merged>),
}

fn settles_fork(events: &[Event]) -> Option<Seat> {
    events.iter().find_map(|event| match event {
        Event::Stands(stands) => Some(stands.seat),
        _ => None,
    })
}

impl Game {
    /// What the opponent has not confirmed yet or, if `whole`, everything. Sign first.
    pub fn move_file(&self, sender: Seat, whole: bool) -> MoveFile {
        let record = &self.record;
        if whole {
            return MoveFile {
                sender: Some(sender),
                ..self.export()
            };
        }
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
            !matches!(letter.message, Message::Openings(_))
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

    /// Checks a file against the game that is here, if any.
    pub fn merge(
        here: Option<&Game>,
        file: &MoveFile,
        summary: Option<&str>,
        reader: Reader,
    ) -> Result<Arrival, Rejection> {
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
            .zip(&hashes[file.from..])
            .take_while(|(a, b)| a == *b)
            .count();
        let (parts_at, new_events) = (file.from + same, &file.events[same..]);
        let mut ids: BTreeSet<Hash> = letters.iter().map(|letter| letter.id(file.game)).collect();
        let new_letters: Vec<Letter> = file
            .letters
            .iter()
            .filter(|letter| ids.insert(letter.id(file.game)))
            .cloned()
            .collect();
        if let (Some(Event::Join(ours)), Some(Event::Join(theirs))) =
            (events.get(parts_at), new_events.first())
            && ours.key != theirs.key
        {
            let (name, fingerprint) = (theirs.name.clone(), theirs.key.fingerprint());
            return Err(Rejection::SeatTaken { name, fingerprint });
        }

        if new_events.is_empty() && new_letters.is_empty() {
            return Ok(Arrival::Old);
        }

        let shared = if new_events.is_empty() {
            events.len()
        } else {
            parts_at
        };
        let mut game = match here {
            Some(game) if shared > 0 => game.continued(shared, new_events, reader)?,
            _ => Game::replay(new_events.to_vec(), reader, Trust::Nothing)?,
        };
        let flaw = |event: usize, defect| Rejection::Flaw(Flaw { event, defect });
        let record = &game.record;
        if let Some(at) = record.what_if().filter(|_| !record.is_solo()) {
            return Err(flaw(at, Defect::WhatIf));
        }
        if !new_events.is_empty() && !record.is_solo() && record.signed() < record.len() {
            return Err(flaw(record.signed(), Defect::Unsigned));
        }
        if ids.len() > limits::LETTERS {
            return Err(flaw(
                record.len(),
                Defect::TooMany(limits::LETTERS, "notes"),
            ));
        }
        for letter in &new_letters {
            record
                .check_letter(letter)
                .map_err(|defect| flaw(record.len() - 1, defect))?;
        }
        if summary.is_some_and(|summary| !armor::same_summary(summary, &game.summary(file))) {
            return Err(Rejection::Summary);
        }
        game.read_letters(letters.iter().cloned().chain(new_letters));
        let merged = Box::new(Merged {
            game,
            shared,
            old_letters: letters.len(),
        });
        match here {
            Some(game) if shared < game.record.len() => choose(&game.record, merged),
            _ => Ok(Arrival::New(merged)),
        }
    }

    /// This game's side of a fork, after `shared` events and `old_letters` notes.
    pub fn as_fork(&self, shared: usize, old_letters: usize, request: Option<Rival>) -> Fork {
        Fork {
            from: shared as u32,
            events: self.record.events()[shared..]
                .iter()
                .map(Wire::to_bytes)
                .collect(),
            letters: self.letters[old_letters..].to_vec(),
            request,
        }
    }

    /// Settles a fork for the line that was here first, or for the file's. Returns the game on the
    /// line that stands, with the ruling in it and ready to sign. Sign this game first.
    pub fn settle(&self, seat: Seat, fork: &Fork, first_stands: bool) -> Result<Game, Flaw> {
        let from = fork.from as usize;
        let malformed = Flaw {
            event: from,
            defect: Defect::Malformed,
        };
        if from > self.record.len() {
            return Err(malformed);
        }
        let mut events = self.record.first(from);
        for bytes in &fork.events {
            events.push(Event::from_bytes(bytes).map_err(|_| malformed.clone())?)?;
        }
        let second = Game::replay(events, self.reader.clone(), Trust::Signatures)?;
        let mut counts =
            PerSeat::from_fn(|seat| self.record.count(seat).max(second.record.count(seat)));
        let (mut game, rival) = match &fork.request {
            Some(rival) => (second, Some(rival.clone())),
            None if first_stands => (
                self.at(self.record.len())?,
                Rival::of_line(&second.record, from),
            ),
            None => (second, Rival::of_line(&self.record, from)),
        };
        let rival = rival.ok_or(malformed)?;
        if let Rival::Request(petition) = &rival {
            let used = &mut counts[petition.slot.seat];
            *used = (*used).max(petition.slot.count.saturating_add(1));
        }
        let commitment = game.commitment(seat.other(), counts[seat.other()]);
        game.add(Event::Stands(Box::new(Stands {
            seat,
            rival,
            counts,
            commitment,
        })))?;
        game.read_letters(self.letters.iter().cloned());
        if !first_stands {
            game.read_letters(
                fork.letters
                    .iter()
                    .filter(|letter| !self.letters.contains(letter))
                    .cloned(),
            );
        }
        Ok(game)
    }
}

/// The file's line parts from the one that is here: which is the game?
fn choose(here: &Record, merged: Box<Merged>) -> Result<Arrival, Rejection> {
    let (there, at) = (&merged.game.record, merged.shared);
    if here.is_solo() {
        return Err(Rejection::Parts(at));
    }
    // What was never signed gives way to what was, and a ruling on a fork outweighs both.
    let unsigned = at >= here.signed();
    match (
        settles_fork(&here.events()[at..]),
        settles_fork(&there.events()[at..]),
    ) {
        (None, Some(_)) => return Ok(Arrival::New(merged)),
        (Some(_), None) if !unsigned => return Err(Rejection::Dropped),
        _ if unsigned => return Ok(Arrival::New(merged)),
        _ => {}
    }
    let forker = Rival::of_line(there, at).and_then(|rival| rival.against(here));
    let (Some((forker, _)), Some(reader)) = (forker, merged.game.seat()) else {
        return Err(Rejection::Parts(at));
    };
    if forker != reader {
        return Ok(Arrival::Fork(merged));
    }
    // The reader's own key signed both, in two homes. The line that the opponent took up is the game.
    let taken_up = |line: &Record| {
        line.signatures_from(at)
            .iter()
            .any(|(_, seat)| *seat != reader)
    };
    if taken_up(there) && !taken_up(here) {
        Ok(Arrival::New(merged))
    } else {
        Err(Rejection::Parts(at))
    }
}
