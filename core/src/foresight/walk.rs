//! One step of walking a combat: every outcome of a roll, each taken on to the next roll.

use crate::Stream;
use crate::play::{Bot, Dice, Draft, Notes, Pending, Refusal, Sandbox, SealId};

/// More outcomes than this for one roll are not walked.
const MOST_FACES: u32 = 1_296;
/// Decisions in a row within one combat.
const MOST_DECISIONS: usize = 500;

/// One way that a combat can have gone so far.
#[derive(Clone)]
pub struct Path {
    pub sandbox: Sandbox,
    /// The results so far, with their worth to the first seat.
    pub effects: Vec<(String, i32)>,
    pub stand_in: bool,
    pub opened: Vec<SealId>,
    /// Whether a bot has taken a decision on the way.
    pub assumed: bool,
}

pub fn too_long() -> Refusal {
    Refusal::new("this combat has too many outcomes to count")
        .with_hint("ask for one attack at a time, or use `odds --games N`")
}

fn every_roll(dice: Dice) -> Result<impl Iterator<Item = Vec<u8>>, Refusal> {
    let sides = u32::from(dice.sides);
    let count = sides
        .checked_pow(dice.count.into())
        .filter(|count| *count <= MOST_FACES);
    let face = move |number: u32, die: u8| (number / sides.pow(die.into()) % sides) as u8 + 1;
    Ok((0..count.ok_or_else(too_long)?)
        .map(move |number| (0..dice.count).rev().map(|die| face(number, die)).collect()))
}

impl Path {
    pub fn new(mut sandbox: Sandbox) -> Path {
        sandbox.notes = Notes::kept();
        Path {
            sandbox,
            effects: Vec::new(),
            stand_in: false,
            opened: Vec::new(),
            assumed: false,
        }
    }

    pub fn worth(&self) -> i64 {
        self.effects
            .iter()
            .map(|(_, worth)| i64::from(*worth))
            .sum()
    }

    pub fn is_finished(&self) -> bool {
        let position = &self.sandbox.position;
        position.settled() || matches!(position.pending(), Pending::Over(_))
    }

    /// Goes on to the next roll or draw, or to the end of the combat.
    pub fn run_on(&mut self) -> Result<(), Refusal> {
        for _ in 0..MOST_DECISIONS {
            for note in self.sandbox.notes.take() {
                self.stand_in |= note.stand_in;
                self.effects
                    .extend(note.effect.map(|worth| (note.text, worth)));
            }
            let pending = self.sandbox.position.pending();
            if self.is_finished() || pending.is_chance() {
                return Ok(());
            }
            if let Pending::Open(_, seal) = pending {
                self.opened.push(seal);
            }
            if let (false, Pending::Decide(seat)) = (self.sandbox.step()?, pending) {
                let position = &self.sandbox.position;
                let draft = match position.proceed() {
                    Some(text) => Draft::plain(text),
                    None => {
                        self.assumed = true;
                        // The same stream each time makes the choice depend on the position alone.
                        position.suggest(
                            self.sandbox.known(seat),
                            Bot::Objectives,
                            &mut Stream::what_if(0, 0),
                        )?
                    }
                };
                self.sandbox.give(draft)?;
            }
        }
        Err(too_long())
    }

    /// Goes on after the pending roll has shown these faces.
    pub fn after(&self, faces: &[u8]) -> Result<Path, Refusal> {
        let mut path = self.clone();
        path.sandbox.roll(faces)?;
        path.run_on().map(|()| path)
    }

    /// Each outcome of the pending roll or draw, with its weight.
    pub fn branches(&self) -> Result<Vec<(u32, Path)>, Refusal> {
        if let Pending::Roll(_, dice) = self.sandbox.position.pending() {
            return every_roll(dice)?
                .map(|faces| Ok((1, self.after(&faces)?)))
                .collect();
        }
        let lots = self.sandbox.position.lots().into_iter().enumerate();
        lots.map(|(at, lot)| {
            let mut path = self.clone();
            path.sandbox.position.draw(at, &mut path.sandbox.notes);
            path.run_on().map(|()| (lot.weight, path))
        })
        .collect()
    }

    /// Paths with the same key go on alike.
    pub fn key(&self) -> ([u8; 32], Vec<(String, i32)>) {
        let state = if self.is_finished() {
            [0; 32]
        } else {
            self.sandbox.position.digest()
        };
        (state, self.effects.clone())
    }
}
