//! Orders and pads that the other side might have, given all that it has asserted.

use std::collections::{BTreeMap, BTreeSet};

use crate::play::Secret;
use crate::rules::cwb::prelude::*;
use crate::rules::cwb::steps::command::ledger::{self, PAD_DIGITS, PrivateRoll};

/// Ledgers are tied together only by conferences and by command points, so a few tries are enough.
const TRIES: usize = 200;

type Kinds = BTreeMap<SealId, Mission>;

/// What one entry may hide: the kind of its order, and its private dice.
#[derive(Clone, Copy)]
struct Reading {
    mission: Mission,
    dice: [u8; 2],
}

/// One entry on the search's trail.
struct Visit {
    before: Status,
    untried: Vec<Reading>,
}

struct Guess<'a> {
    field: Field<'a>,
    known: Known<'a>,
    stream: &'a mut Stream,
}

impl Guess<'_> {
    /// Every reading of an entry that differs in effect. The last is as chance would have it.
    fn readings(&mut self, entry: &Entry, kinds: &Kinds) -> Vec<Reading> {
        let mut missions = match entry.paper().map(|paper| kinds.get(&paper.seal)) {
            Some(None) => vec![Mission::Attack, Mission::Move, Mission::Defend],
            Some(Some(fixed)) => vec![*fixed],
            None => vec![Mission::Defend],
        };
        self.stream.shuffle(&mut missions);
        let split = |total: u8| [total.div_ceil(2), total / 2];
        let mut dice: Vec<[u8; 2]> = match entry.roll().map(|roll| (roll, self.known.get(roll.pad)))
        {
            None => vec![[0, 0]],
            Some((roll, Some(pad))) => vec![split(roll.total(pad))],
            Some((roll, None)) => {
                let mut die = || self.stream.below(6) as u8 + 1;
                match roll.dice {
                    1 => (1..=3).chain([die()]).map(|face| [face, 0]).collect(),
                    _ => (2..=12).map(split).chain([[die(), die()]]).collect(),
                }
            }
        };
        let others = dice.len() - 1;
        self.stream.shuffle(&mut dice[..others]);
        missions
            .into_iter()
            .flat_map(|mission| dice.iter().map(move |&dice| Reading { mission, dice }))
            .collect()
    }

    /// A depth-first search for readings under which every assertion of a ledger holds.
    fn solve(&mut self, ledger: &[Entry], kinds: &Kinds) -> Option<Vec<Reading>> {
        let Some(first) = ledger.first() else {
            return Some(Vec::new());
        };
        let mut seen = BTreeSet::new();
        let mut chosen: Vec<Reading> = Vec::new();
        let mut trail = vec![Visit {
            before: Status::default(),
            untried: self.readings(first, kinds),
        }];
        loop {
            let at = trail.len().checked_sub(1)?;
            let Some(reading) = trail[at].untried.pop() else {
                trail.pop();
                continue;
            };
            let (mut status, total) = (trail[at].before, reading.dice.iter().sum());
            status.take(
                &self.field.setup.tables,
                &ledger[at],
                reading.mission,
                total,
            );
            // Which letter a command holds has no bearing on what it may do.
            let kind = |held: Option<ledger::Held>| held.map(|(_, mission)| mission);
            let delayed = status.delayed.map(|((_, mission), delay)| (mission, delay));
            let key = (
                at,
                kind(status.in_force),
                kind(status.accepted),
                delayed,
                status.stopped,
                status.loose,
            );
            if matches!(ledger[at], Entry::Asserted(claim) if !status.bears_out(claim))
                || !seen.insert(key)
            {
                continue;
            }
            chosen.truncate(at);
            chosen.push(reading);
            match ledger.get(at + 1) {
                Some(next) => trail.push(Visit {
                    before: status,
                    untried: self.readings(next, kinds),
                }),
                None => return Some(chosen),
            }
        }
    }

    /// Picks the kinds of the orders that cannot be chosen ledger by ledger.
    fn tied_kinds(&mut self, side: Seat, boldly: &BTreeSet<SealId>) -> Kinds {
        let (field, tables) = (self.field, &self.field.setup.tables);
        let price = |mission| u32::from(tables.mission(mission).points);
        let letters = || {
            field
                .state
                .letters
                .iter()
                .filter(|letter| field.setup.forces[letter.to].side == side)
        };
        let known = |seal: SealId| Some((seal, ledger::mission(self.known.get(seal)?)?));
        let mut kinds: Kinds = letters().filter_map(|letter| known(letter.seal?)).collect();
        let turns: BTreeSet<u16> = letters()
            .filter(|letter| letter.method.is_some())
            .map(|letter| letter.written)
            .collect();
        for turn in turns {
            let (mut seals, points) = field.dispatches(side, turn);
            let tight = seals.len() as u32 * price(Mission::Attack) > points;
            self.stream.shuffle(&mut seals);
            for &seal in &seals {
                let shared = letters().filter(|letter| letter.seal == Some(seal)).count() > 1;
                if (tight || shared) && !kinds.contains_key(&seal) {
                    let others = seals.iter().filter(|other| **other != seal);
                    let spent: u32 = others
                        .map(|other| price(kinds.get(other).copied().unwrap_or(Mission::Move)))
                        .sum();
                    let bold = boldly.contains(&seal) && spent + price(Mission::Attack) <= points;
                    kinds.insert(seal, if bold { Mission::Attack } else { Mission::Move });
                }
            }
        }
        kinds
    }

    fn side(&mut self, side: Seat) -> Vec<(SealId, Secret)> {
        let (field, known) = (self.field, self.known);
        let hidden = |entry: &Entry| entry.read(|seal| known.get(seal)).is_none();
        let ledgers = field
            .commands(side)
            .map(|command| field.state.ledger(command));
        let ledgers: Vec<&[Entry]> = ledgers.filter(|ledger| ledger.iter().any(hidden)).collect();
        let (mut boldly, mut kinds, mut solved) = (BTreeSet::new(), Kinds::new(), Vec::new());
        for _ in 0..TRIES {
            kinds = self.tied_kinds(side, &boldly);
            solved = ledgers
                .iter()
                .map(|ledger| self.solve(ledger, &kinds))
                .collect();
            let stuck = ledgers
                .iter()
                .zip(&solved)
                .filter(|(_, readings)| readings.is_none());
            for paper in stuck.flat_map(|(ledger, _)| ledger.iter().filter_map(Entry::paper)) {
                _ = if self.stream.below(2) == 0 {
                    boldly.insert(paper.seal)
                } else {
                    boldly.remove(&paper.seal)
                };
            }
            if solved.iter().all(Option::is_some) {
                break;
            }
        }
        let mut pads: BTreeMap<SealId, Secret> = BTreeMap::new();
        let rolls = ledgers
            .iter()
            .flat_map(|ledger| ledger.iter().filter_map(Entry::roll));
        for pad in rolls
            .map(|roll| roll.pad)
            .chain(field.state.armies[side].pad)
        {
            pads.entry(pad).or_insert_with(|| new_pad(self.stream));
        }
        for (ledger, readings) in ledgers.iter().zip(solved) {
            for (entry, Reading { mission, dice }) in
                ledger.iter().zip(readings.unwrap_or_default())
            {
                kinds.extend(entry.paper().map(|paper| (paper.seal, mission)));
                if let Some((roll, pad)) = entry
                    .roll()
                    .and_then(|roll| Some((roll, pads.get_mut(&roll.pad)?)))
                {
                    write_roll(pad, roll, dice);
                }
            }
        }
        let letters = field
            .state
            .letters
            .iter()
            .filter(|letter| field.setup.forces[letter.to].side == side);
        for seal in letters.filter_map(|letter| letter.seal) {
            let any = self
                .stream
                .pick(Mission::NAMED)
                .map_or(Mission::Move, |(_, mission)| *mission);
            pads.insert(
                seal,
                format!("{}: (a guess)", kinds.get(&seal).unwrap_or(&any).name()),
            );
        }
        pads.into_iter()
            .filter(|(seal, _)| known.get(*seal).is_none())
            .collect()
    }
}

pub fn new_pad(stream: &mut Stream) -> Secret {
    (0..PAD_DIGITS)
        .map(|_| char::from(b'0' + stream.below(6) as u8))
        .collect()
}

/// Sets the digits of a pad so that a roll's public faces turn into `dice`.
fn write_roll(pad: &mut Secret, roll: &PrivateRoll, dice: [u8; 2]) {
    for (nth, (face, wanted)) in roll
        .faces
        .iter()
        .zip(dice)
        .take(roll.dice.into())
        .enumerate()
    {
        let at = usize::from(roll.at) + nth;
        pad.replace_range(at..=at, &((wanted + 6 - face) % 6).to_string());
    }
}

pub fn guess<'a>(
    field: Field<'a>,
    known: Known<'a>,
    stream: &'a mut Stream,
) -> Vec<(SealId, Secret)> {
    let mut guess = Guess {
        field,
        known,
        stream,
    };
    Seat::BOTH
        .into_iter()
        .flat_map(|side| guess.side(side))
        .collect()
}
