//! A game: its record, the fold of that record through the rules, and the notes beside it.

mod act;
pub mod audit;
mod fold;
mod letters;
mod mail;
pub mod narrative;
pub mod notation;
mod reference;
mod rerun;
mod script;
mod summary;
mod what_if;

pub use act::{Halt, Opponent};
pub use letters::{Answered, Ending, Proposal, Verdict};
pub use mail::{Arrival, Fork, Merged, Rejection};
pub use rerun::{BreakOff, Rerun};

use self::fold::Fold;
use crate::Seat;
use crate::play::{Eyes, Known, Note, Pending, Policy, Position, Seals};
use crate::record::{Defect, Event, Flaw, Letter, PrivateKey, Record, Trust};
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
}

impl Reader {
    pub const fn new(key: Option<PrivateKey>) -> Self {
        Reader {
            key,
            narrate_from: usize::MAX,
            only: None,
        }
    }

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
    letters: Vec<Letter>,
    /// The fold's seals, and those opened after the result.
    final_seals: Option<Seals>,
}

impl Game {
    pub fn new(first: Event, reader: Reader) -> Result<Game, Flaw> {
        let record = Record::new(first)?;
        let fold = Fold::start(&record).map_err(|defect| Flaw { event: 0, defect })?;
        Ok(Game {
            record,
            fold,
            reader,
            letters: Vec::new(),
            final_seals: None,
        })
    }

    /// Folds a line from its first event.
    pub fn replay(events: Vec<Event>, reader: Reader, trust: Trust) -> Result<Game, Flaw> {
        let trusted = if trust == Trust::Nothing {
            0
        } else {
            events.len()
        };
        Game::replay_trusting(events, reader, trusted)
    }

    /// As `replay`, where the signatures of the first `trusted` events were checked before.
    fn replay_trusting(events: Vec<Event>, reader: Reader, trusted: usize) -> Result<Game, Flaw> {
        let targets: Vec<usize> = events.iter().filter_map(Event::takes_back_to).collect();
        let mut events = events.into_iter();
        let missing = Flaw {
            event: 0,
            defect: Defect::Malformed,
        };
        let mut game = Game::new(events.next().ok_or(missing)?, reader)?;
        game.fold.expect_take_backs(targets);
        for event in events {
            let trust = if game.record.len() < trusted {
                Trust::Signatures
            } else {
                Trust::Nothing
            };
            game.push_with(event, trust)?;
        }
        Ok(game)
    }

    /// The same game just after one of its events, without the notes beside it.
    pub fn at(&self, event: usize) -> Result<Game, Flaw> {
        let events = self.record.events().iter().take(event.saturating_add(1));
        Game::replay(
            events.cloned().collect(),
            self.reader.clone(),
            Trust::Signatures,
        )
    }

    /// Folds this line again for another reader, and shows it the game just after each event.
    pub fn retrace(&self, reader: Reader, mut visit: impl FnMut(&Game)) -> Result<(), Flaw> {
        let events = self.record.events();
        let mut game = Game::new(events[0].clone(), reader)?;
        game.fold
            .expect_take_backs(events.iter().filter_map(Event::takes_back_to).collect());
        visit(&game);
        for event in &events[1..] {
            game.push_with(event.clone(), Trust::Signatures)?;
            visit(&game);
        }
        Ok(())
    }

    pub fn push(&mut self, event: Event) -> Result<(), Flaw> {
        self.push_with(event, Trust::Nothing)
    }

    fn push_with(&mut self, event: Event, trust: Trust) -> Result<(), Flaw> {
        let at = self.record.len();
        if let Some(to) = event
            .takes_back_to()
            .filter(|to| *to < at && !self.fold.has_kept(*to))
        {
            self.fold.keep(to, self.at(to)?.fold.position);
        }
        let seeded = self.record.seed().is_some();
        self.record.push(event, trust)?;
        let folded = self.fold.step(&self.record, seeded, &self.reader);
        folded.map_err(|defect| Flaw { event: at, defect })
    }

    /// For a reader who had no key until now, and so no seals.
    pub fn use_key(&mut self, key: PrivateKey) {
        self.reader.key = Some(key);
    }

    /// Keeps the rules' notes for events that are folded from now on, from this number.
    pub fn narrate_from(&mut self, event: usize) {
        self.reader.narrate_from = event;
    }

    pub fn show_only(&mut self, seat: Option<Seat>) {
        self.reader.only = seat;
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// With any corrections that the players have agreed on.
    pub fn scenario(&self) -> &Scenario {
        &self.fold.scenario
    }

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

    pub fn position(&self) -> &dyn Position {
        &*self.fold.position
    }

    /// What the chain waits for. A resignation is beside the chain: see `verdict`.
    pub fn pending(&self) -> Pending {
        self.fold.pending()
    }

    pub fn policy(&self, seat: Seat) -> &Policy {
        &self.fold.policies[seat]
    }

    /// The reader's seat in the real game.
    pub fn seat(&self) -> Option<Seat> {
        self.record.seat_of(self.reader.key.as_ref()?.public())
    }

    pub fn eyes(&self) -> Eyes {
        if self.record.is_one_player() {
            return self.reader.only.map_or(Eyes::Both, Eyes::Seat);
        }
        self.seat().map_or(Eyes::Public, Eyes::Seat)
    }

    pub fn seals(&self) -> &Seals {
        self.final_seals.as_ref().unwrap_or(&self.fold.seals)
    }

    /// The secrets that the reader may see.
    pub fn known(&self) -> Known<'_> {
        self.seals().seen_by(self.eyes())
    }

    /// The secrets that a file for anyone's eyes may show.
    pub fn public(&self) -> Known<'_> {
        let eyes = if self.record.is_one_player() {
            Eyes::Both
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
