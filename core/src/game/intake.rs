//! Taking in files as a player: what joins the game, what is held back, and what is kept as proof.

use super::guard::Guard;
use super::inquest::Ask;
use super::lines::{Choice, has_signed};
use super::{Fork, Game, Objection, Reader, Rejection};
use crate::record::{Exhibit, HashedFile, Message, MoveFile};

/// A file that waits for the player's ruling.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Held {
    /// What to tell the player before the ruling.
    pub objection: Objection,
    /// For `Game::rule`.
    pub fork: Fork,
}

/// What became of one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Admitted {
    /// Everything in it was here already.
    Old,
    /// Its events and notes are in the game, unless [`Intake::finish`] goes back on them.
    New,
    /// It waits for a ruling: see [`Intake::held`].
    Held,
}

/// One or more files on their way into a game.
pub struct Intake {
    /// The game before any file was taken, to go back to if the witness contradicts them.
    before: Option<Game>,
    game: Game,
    /// How many events of the game before are still in the game.
    shared: usize,
    /// The lines that were met, and whether the reader lets each go.
    exhibits: Vec<(Exhibit, bool)>,
    held: Option<Held>,
}

/// A game after an intake or a ruling.
#[non_exhaustive]
pub struct Outcome {
    /// Its notes begin with those of the game before.
    pub game: Game,
    /// How many events it shares with the game before.
    pub shared: usize,
    /// The last file that was held back.
    pub held: Option<Held>,
    /// Whether the witness made the game go back to what it was before the files.
    pub is_undone: bool,
}

impl Intake {
    /// Follow with [`Intake::add`] for each file, and then [`Intake::finish`].
    pub fn new(game: Game) -> Intake {
        Intake {
            before: None,
            shared: game.record.len(),
            game,
            exhibits: Vec::new(),
            held: None,
        }
    }

    /// For a restored game, whose files were taken without the witness: an intake of all that the
    /// opponent has signed since the reader last did, which `finish` examines.
    pub fn again(game: Game) -> Intake {
        let record = &game.record;
        let moved = game
            .seat()
            .and_then(|seat| record.signature_before(record.len(), seat));
        let shared = match moved {
            Some(at) if record.signed() == record.len() => at + 1,
            _ => record.len(),
        };
        let mut before = game.first(shared);
        before.read_letters(game.letters.iter().cloned());
        Intake {
            before: Some(before),
            shared,
            ..Intake::new(game)
        }
    }

    /// The game with the files so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The last file that was held back so far, if any was.
    pub fn held(&self) -> Option<&Held> {
        self.held.as_ref()
    }

    /// Checks one more file. A rejected one leaves the game as it is.
    pub fn add(
        &mut self,
        file: &MoveFile,
        summary: Option<&str>,
        reader: Reader,
    ) -> Result<Admitted, Rejection> {
        self.add_hashed(&file.clone().into(), summary, reader)
    }

    /// As [`Intake::add`], and hashes no event again.
    pub fn add_hashed(
        &mut self,
        file: &HashedFile,
        summary: Option<&str>,
        reader: Reader,
    ) -> Result<Admitted, Rejection> {
        let Some(merged) = Game::graft_hashed(Some(&self.game), file, summary, reader)? else {
            return Ok(Admitted::Old);
        };
        let (here, there, at) = (&self.game.record, &merged.game.record, merged.shared);
        let choice = self.game.choose(&merged.game, at);
        let opponent = merged.game.seat().map(crate::Seat::other);
        let kept = match choice {
            Choice::Take => Exhibit::of_line(here, at).map(|line| (line, true)),
            Choice::Dropped | Choice::SeatTaken => None,
            // The reader's own stray move proves nothing against anyone else.
            _ if opponent.is_none_or(|seat| !has_signed(there, at, seat)) => None,
            _ => Exhibit::of_line(there, at).map(|line| (line, false)),
        };
        self.exhibits.extend(kept);
        if let Some(objection) = choice.objection(&merged)? {
            let fork = merged.game.as_fork(at, merged.old_letters, None);
            self.held = Some(Held { objection, fork });
            return Ok(Admitted::Held);
        }
        self.shared = self.shared.min(at);
        let earlier = std::mem::replace(&mut self.game, merged.game);
        self.before.get_or_insert(earlier);
        Ok(Admitted::New)
    }

    /// Asks the witness about what was taken, and signs a note of each proof.
    pub fn finish(mut self, ask: Ask<'_>, time: i64) -> Outcome {
        let mut is_undone = false;
        if let Some(before) = self.before.take() {
            let inquest = self.game.inquire(self.shared, ask);
            let letters = &self.game.letters[before.letters.len()..];
            let bargains = Guard::AskWitness.is_on()
                && letters.iter().any(|letter| {
                    use Message::{Accept, Close, Propose};
                    matches!(letter.message, Propose(_) | Accept(_) | Close)
                });
            let late = self.game.late_consent(self.shared);
            let late = late.map(|event| (Objection::LateConsent(event as u32), None));
            if let Some((objection, request)) = self.game.objection_of(&inquest).or(late) {
                let fork = self
                    .game
                    .as_fork(self.shared, before.letters.len(), request);
                self.exhibits.retain(|(_, waived)| !waived);
                if objection != Objection::Unheard {
                    let line = Exhibit::of_line(&self.game.record, self.shared);
                    self.exhibits.extend(line.map(|line| (line, false)));
                }
                self.held = Some(Held { objection, fork });
                (self.shared, self.game, is_undone) = (before.record.len(), before, true);
            }
            self.game
                .keep_requests(&inquest, bargains || is_undone, time);
        }
        // The last is that of the file which is held, and so goes first.
        for (exhibit, waived) in self.exhibits.into_iter().rev() {
            match waived {
                true => self.game.keep(exhibit, true, time),
                false => self.game.object(exhibit, time),
            }
        }
        self.game.withdraw_objections(time);
        Outcome {
            game: self.game,
            shared: self.shared,
            held: self.held,
            is_undone,
        }
    }
}
