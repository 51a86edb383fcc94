//! A game: its record, the fold of that record through the rules, and the notes beside it.

mod advance;
mod agreed;
pub mod audit;
mod dealer;
mod evidence;
mod fold;
mod fragments;
#[cfg(not(feature = "search"))]
mod guard;
#[cfg(feature = "search")]
#[doc(hidden)]
pub mod guard;
mod incident;
mod input;
mod inquest;
mod intake;
mod lapse;
mod letters;
mod lines;
mod mail;
pub mod narrative;
pub mod notation;
mod public;
mod reference;
mod replay;
mod rerun;
mod ruling;
mod script;
mod seating;
mod side_line;
mod summary;
mod what_if;

pub use advance::Halt;
pub use fragments::partings;
pub use incident::Incident;
pub use inquest::Ask;
pub use intake::{Admitted, Held, Intake, Outcome};
pub use letters::{Answered, Ending, Proposal, Verdict};
pub use lines::Objection;
pub use mail::{Arrival, Fork, Merged, Rejection};
pub use public::Public;
pub use rerun::{BreakOff, Rerun};
pub use seating::Opponent;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::fold::Fold;
use self::replay::Milestone;
use crate::Seat;
use crate::play::{Eyes, Known, Note, Pending, Policy, Position, Seals};
use crate::record::{Hash, Letter, PrivateKey, Record};
use crate::scenario::Scenario;

/// Who folds a game, and how closely.
#[derive(Clone)]
pub struct Reader {
    /// Opens the seals of its own seat, and acts for that seat.
    pub key: Option<PrivateKey>,
    /// The rules' notes are kept for this event and later ones.
    pub narrate_from: usize,
    /// In solitaire: the one side whose secrets are shown, though the reader holds both.
    pub only: Option<Seat>,
    /// Told now and then how many of a line's events have been folded, and how many there are.
    pub progress: fn(usize, usize),
}

impl Reader {
    /// Keeps none of the rules' notes. Without a key it reads no hidden seal, and has no seat.
    pub const fn new(key: Option<PrivateKey>) -> Self {
        Reader {
            key,
            narrate_from: usize::MAX,
            only: None,
            progress: |_, _| {},
        }
    }

    /// The reader's key, if it is that of this seat.
    fn key_of(&self, record: &Record, seat: Seat) -> Option<&PrivateKey> {
        let key = self.key.as_ref()?;
        (record.seat_of(key.public()) == Some(seat)).then_some(key)
    }

    /// Whether the two have the same key, or neither has one.
    fn has_same_key(&self, other: &Reader) -> bool {
        self.key.as_ref().map(PrivateKey::public) == other.key.as_ref().map(PrivateKey::public)
    }

    /// Keeps the rules' notes from this event on, for [`Game::notes`].
    pub fn narrating(self, narrate_from: usize) -> Self {
        Reader {
            narrate_from,
            ..self
        }
    }
}

/// A method that adds events leaves the game spoilt if it fails with a `Flaw`. One that fails with
/// a `Refusal` changes nothing.
#[derive(Clone)]
pub struct Game {
    record: Record,
    fold: Fold,
    reader: Reader,
    /// The game just after some earlier events, the first among them.
    milestones: Vec<Arc<Milestone>>,
    letters: Vec<Letter>,
    /// Where each proposal is among the notes, by the id that a reply names.
    proposed: BTreeMap<Hash, usize>,
    /// The fold's seals, and those opened after the result.
    final_seals: Option<Seals>,
}

impl Game {
    /// For a reader who had no key until now, and so no seals.
    pub fn use_key(&mut self, key: PrivateKey) {
        self.reader.key = Some(key);
    }

    /// Keeps the rules' notes for events that are folded from now on, from this number.
    pub fn narrate_from(&mut self, event: usize) {
        self.reader.narrate_from = event;
    }

    /// Where one player moves both sides, shows this side's secrets alone; `None` shows both.
    pub fn show_only(&mut self, seat: Option<Seat>) {
        self.reader.only = seat;
    }

    /// The checked events, without the rules or the notes beside them.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// With any corrections that the players have agreed on.
    pub fn scenario(&self) -> &Scenario {
        &self.fold.scenario
    }

    /// The scenario's name for a seat, such as "union".
    pub fn side(&self, seat: Seat) -> &str {
        self.scenario().header.side(seat)
    }

    /// Such as "Alice (union)".
    pub fn who(&self, seat: Seat) -> String {
        match self.record.player(seat) {
            Some(player) => format!("{} ({})", player.name, self.side(seat)),
            None => self.side(seat).to_owned(),
        }
    }

    /// As the last event left it. Only [`Game::verdict`] knows of every way to end.
    pub fn position(&self) -> &dyn Position {
        &*self.fold.position
    }

    /// What the chain waits for. A resignation is beside the chain: see `verdict`.
    pub fn pending(&self) -> Pending {
        self.fold.pending()
    }

    /// The standing orders that a seat has in force.
    pub fn policy(&self, seat: Seat) -> &Policy {
        &self.fold.policies[seat]
    }

    /// The reader's seat in the real game.
    pub fn seat(&self) -> Option<Seat> {
        self.record.seat_of(self.reader.key.as_ref()?.public())
    }

    /// Whose secrets the reader may see: a player's own, none for a stranger, both in solitaire.
    pub fn eyes(&self) -> Eyes {
        if self.record.is_one_player() {
            return self.reader.only.map_or(Eyes::Both, Eyes::Seat);
        }
        self.seat().map_or(Eyes::Public, Eyes::Seat)
    }

    /// With every secret that this machine has, unfiltered: show only [`Game::known`].
    pub fn seals(&self) -> &Seals {
        self.final_seals.as_ref().unwrap_or(&self.fold.seals)
    }

    /// The secrets that the reader may see.
    pub fn known(&self) -> Known<'_> {
        self.seals().seen_by(self.eyes())
    }

    /// The secrets that a file for anyone's eyes may show: where one player moves both sides,
    /// those that the player sees.
    pub fn public(&self) -> Known<'_> {
        let eyes = if self.record.is_one_player() {
            self.eyes()
        } else {
            Eyes::Public
        };
        self.seals().seen_by(eyes)
    }

    /// The seat that may add events.
    pub fn pen(&self) -> Seat {
        self.fold.pen
    }

    /// The seat without which the game cannot go on.
    pub fn due(&self) -> Seat {
        self.fold.due(&self.record)
    }

    /// What the rules said of an event, if the reader asked for it.
    pub fn notes(&self, event: usize) -> &[Note] {
        self.fold.story.get(&event).map_or(&[], Vec::as_slice)
    }

    /// Each turn's label, with the event after which it began.
    pub fn turns(&self) -> &[(usize, String)] {
        &self.fold.turns
    }
}
