//! Folding a line: from its first event, up to an earlier point, or one event further.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::agreed::Kept;
use super::fold::Fold;
use super::{Game, Reader};
use crate::record::{Chain, Event, Flaw, Hash, Record, Scrutiny, Trust};
use crate::registry::Registry;

/// A replay keeps this many copies of its fold, in memory only, so that `at` starts near its goal.
const MILESTONES: usize = 16;
const SHORTEST_STRETCH: usize = 500;
/// A game that grows event by event is looked back on more often, so it keeps more of them.
const GROWING_STRETCH: usize = 100;
/// Events that are decoded at a time.
const PART: usize = 4_096;

/// A game just after one of its events, without the events themselves or the rules' notes.
#[derive(Clone)]
pub(super) struct Milestone {
    record: Record,
    pub fold: Fold,
}

impl Milestone {
    pub fn at(&self) -> usize {
        self.record.len() - 1
    }
}

impl Game {
    /// A game of one event, which must be an [`Event::Start`] under built-in rules.
    pub fn new(first: Event, reader: Reader) -> Result<Game, Flaw> {
        Game::replay(vec![first], reader, Trust::Nothing)
    }

    /// Folds a line from its first event.
    pub fn replay(events: impl Into<Chain>, reader: Reader, trust: Trust) -> Result<Game, Flaw> {
        Game::replay_under(Registry::BUILT_IN, events, reader, trust)
    }

    /// As [`Game::replay`], with rule sets of a program's own.
    pub fn replay_under(
        registry: Registry,
        events: impl Into<Chain>,
        reader: Reader,
        trust: Trust,
    ) -> Result<Game, Flaw> {
        let mut game = Game::begin(registry, events.into(), reader)?;
        game.fold_the_rest(trust)?;
        Ok(game)
    }

    /// Folds a line that was checked when it was stored. Each part of a long one is decoded while
    /// the part before it is folded.
    pub fn restore(encoded: &[&[u8]], reader: Reader) -> Result<Game, Flaw> {
        let (first, rest) = encoded.split_at(PART.min(encoded.len()));
        let mut chain = Chain::read_part(first, 0, Hash::ROOT)?;
        // With some to spare, so that the next order does not move a long game in memory.
        chain.reserve(rest.len() + 256);
        let mut head = chain.head();
        let mut game = Game::begin(Registry::BUILT_IN, chain, reader)?;
        for (number, part) in (1..).zip(rest.chunks(PART)) {
            let mut folded = Ok(());
            let part = rayon::in_place_scope(|scope| {
                scope.spawn(|_| folded = game.fold_ahead(&mut Scrutiny::Never, encoded.len()));
                Chain::read_part(part, number * PART, head)
            });
            let part = folded.and(part)?;
            head = part.head();
            game.record.line_up_part(part);
            game.fold.expect_take_backs(&game.record);
        }
        game.fold_the_rest(Trust::Signatures)?;
        Ok(game)
    }

    /// The game just after the chain's first event.
    fn begin(registry: Registry, chain: Chain, reader: Reader) -> Result<Game, Flaw> {
        let record = Record::begin(chain)?;
        let fold = Fold::start(registry, &record).map_err(|defect| Flaw { event: 0, defect })?;
        let mut game = Game::of(record, fold, reader);
        game.keep_milestone();
        Ok(game)
    }

    /// This game's first `shared` events and then others, without the notes beside it. A reader
    /// who wants any of the rules' notes gets those of all the new events.
    pub(super) fn continued(
        &self,
        shared: usize,
        part: Chain,
        reader: Reader,
    ) -> Result<Game, Flaw> {
        let narrate_from = match reader.narrate_from {
            usize::MAX => usize::MAX,
            from => from.min(shared),
        };
        let serves = shared == self.record.len()
            && self.reader.has_same_key(&reader)
            && self.reader.narrate_from.min(shared) <= narrate_from;
        let reader = reader.narrating(narrate_from);
        let mut game = match serves {
            true => self.handed_to(reader),
            false => Game::replay_under(
                self.fold.registry,
                self.record.first(shared),
                reader,
                Trust::Signatures,
            )?,
        };
        game.record.line_up_part(part);
        game.fold.expect_take_backs(&game.record);
        game.fold_the_rest(Trust::Nothing)?;
        Ok(game)
    }

    fn fold_the_rest(&mut self, trust: Trust) -> Result<(), Flaw> {
        let len = self.record.len() + self.record.ahead().len();
        let folded = match trust {
            Trust::Nothing => Scrutiny::after(|scrutiny| self.fold_ahead(scrutiny, len)),
            Trust::Signatures => self.fold_ahead(&mut Scrutiny::Never, len),
        };
        (self.reader.progress)(len, len);
        folded
    }

    /// Folds all that the record's chain has so far, of a line of `len` events.
    fn fold_ahead(&mut self, scrutiny: &mut Scrutiny, len: usize) -> Result<(), Flaw> {
        let stretch = SHORTEST_STRETCH.max(len / MILESTONES);
        let mut milestone = self.record.len().next_multiple_of(stretch);
        while !self.record.ahead().is_empty() {
            self.step(scrutiny)?;
            if self.record.len() > milestone {
                self.keep_milestone();
                (self.reader.progress)(milestone, len);
                milestone += stretch;
            }
        }
        Ok(())
    }

    fn of(record: Record, mut fold: Fold, reader: Reader) -> Game {
        fold.expect_take_backs(&record);
        Game {
            record,
            fold,
            reader,
            milestones: Vec::new(),
            letters: Vec::new(),
            proposed: BTreeMap::new(),
            final_seals: None,
        }
    }

    /// The same fold for another reader, without the notes beside it.
    fn handed_to(&self, reader: Reader) -> Game {
        Game {
            milestones: self.milestones.clone(),
            ..Game::of(self.record.clone(), self.fold.clone(), reader)
        }
    }

    fn keep_milestone(&mut self) {
        // Notes would make it too large to copy.
        let story = std::mem::take(&mut self.fold.story);
        let (record, fold) = (self.record.without_chain(), self.fold.clone());
        self.milestones.push(Arc::new(Milestone { record, fold }));
        self.fold.story = story;
    }

    fn since_milestone(&self) -> usize {
        self.record.len() - self.milestones.last().map_or(0, |last| last.at())
    }

    /// The same game just after one of its events, without the notes beside it.
    pub fn at(&self, event: usize) -> Result<Game, Flaw> {
        self.at_for(event, self.reader.clone())
    }

    /// For a take-back to this event.
    pub(super) fn kept_at(&self, event: usize) -> Result<Kept, Flaw> {
        let reader = self.reader.clone().narrating(usize::MAX);
        Ok(self.at_for(event, reader)?.fold.to_kept())
    }

    fn at_for(&self, event: usize, reader: Reader) -> Result<Game, Flaw> {
        let event = event.min(self.record.len() - 1);
        let latest = event.min(reader.narrate_from.saturating_sub(1));
        let passed = self.milestones.partition_point(|it| it.at() <= latest);
        let milestones = &self.milestones[..passed];
        let start = milestones.last().expect("the first event is a milestone");
        let record = start.record.on_chain_of(&self.record);
        let mut game = Game::of(record, start.fold.clone(), reader);
        game.milestones = milestones.to_vec();
        // A milestone may not have known of later take-backs. Folding again for each would call
        // this function from itself, without bound where one leads to another.
        let ahead = &self.record.events()[start.at()..=event];
        for to in ahead.iter().filter_map(Event::takes_back_to) {
            if let Some(kept) = self.fold.kept(to) {
                game.fold.keep(to, kept.clone());
            }
        }
        while game.record.len() <= event {
            game.step(&mut Scrutiny::Never)?;
        }
        Ok(game)
    }

    /// Folds this line again for another reader, and shows it the game just after each event.
    pub fn retrace(&self, reader: Reader, mut visit: impl FnMut(&Game)) -> Result<(), Flaw> {
        let mut game = Game {
            reader,
            ..self.at(0)?
        };
        visit(&game);
        while game.record.len() < self.record.len() {
            game.step(&mut Scrutiny::Never)?;
            visit(&game);
        }
        Ok(())
    }

    /// Folds some of this line's events again, and shows the game just after each, with its notes.
    pub fn retrace_part(
        &self,
        events: Range<usize>,
        mut visit: impl FnMut(&Game),
    ) -> Result<(), Flaw> {
        let mut game = self.at(events.start.saturating_sub(1))?;
        game.narrate_from(events.start);
        if events.contains(&0) {
            visit(&game);
        }
        while game.record.len() < events.end.min(self.record.len()) {
            // Only the last event's notes are wanted, and a long game's are many.
            game.fold.story.clear();
            game.step(&mut Scrutiny::Never)?;
            visit(&game);
        }
        Ok(())
    }

    /// What [`Game::restore`] would make of this line's events, without folding them again.
    /// `None` for a reader who has another key, or who wants any of the rules' notes.
    pub fn reopened(&self, reader: Reader) -> Option<Game> {
        if !self.reader.has_same_key(&reader) || reader.narrate_from < self.record.len() {
            return None;
        }
        let mut game = self.handed_to(reader);
        game.fold.story.clear();
        if game.since_milestone() > GROWING_STRETCH {
            game.keep_milestone();
        }
        Some(game)
    }

    /// Checks and folds one more event, signatures included.
    pub fn push(&mut self, event: Event) -> Result<(), Flaw> {
        self.push_with(event, Trust::Nothing)
    }

    pub(super) fn push_with(&mut self, event: Event, trust: Trust) -> Result<(), Flaw> {
        self.record.line_up(event)?;
        self.step(&mut trust.into())?;
        // So that a take-back need not fold the game from its start.
        if self.since_milestone() > GROWING_STRETCH.max(self.record.len() / MILESTONES) {
            self.keep_milestone();
        }
        Ok(())
    }

    /// Checks and folds the event that is next in the record's chain.
    fn step(&mut self, scrutiny: &mut Scrutiny) -> Result<(), Flaw> {
        let at = self.record.len();
        let taken_back = self.record.ahead().first().and_then(Event::takes_back_to);
        if let Some(to) = taken_back.filter(|to| *to < at && self.fold.kept(*to).is_none()) {
            self.fold.keep(to, self.kept_at(to)?);
        }
        let seeded = self.record.seed().is_some();
        self.record.step(scrutiny)?;
        let folded = self.fold.step(&self.record, seeded, &self.reader);
        folded.map_err(|defect| Flaw { event: at, defect })
    }
}
