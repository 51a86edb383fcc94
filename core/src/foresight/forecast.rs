//! The odds of any combat for a bounded amount of work: exact where they can be, and else sampled.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::graph::{Graph, Limits};
use super::odds::{self, Fraction, Odds};
use super::walk::{self, Effect, Path, too_long};
use crate::Stream;
use crate::play::{Known, Position, Refusal, Sandbox, SealId};

/// Work is counted in rolls and not by a clock, so that every machine gives the same answer.
const EXACT: Limits = Limits {
    work: 50_000,
    outcomes: 10_000,
};
const SAMPLING_WORK: u64 = 70_000;
/// A combat that takes more than this to fight once is taken to have no end.
const SAMPLE_WORK: u64 = 10_000;
/// A guess at the secrets takes about as long as this many rolls.
const GUESS: u64 = 30;
/// A walk that opens no secret is made again under this many other guesses, if it is a short one.
const OTHER_GUESSES: u64 = 8;
const MOST_SAMPLES: u32 = 4_000;
/// Samples between two looks at the work done.
const BATCH: u32 = 100;

/// What [`forecast`] finds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Forecast {
    /// Where they are sampled, each chance is its share of the samples.
    pub odds: Odds,
    /// How many times the combat was fought; `None` if the odds are exact.
    pub samples: Option<u32>,
    /// Whether it turns on secrets that the viewer lacks, so that the samples had to guess them.
    pub guessed: bool,
}

/// Why odds cannot be exact.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Obstacle {
    Size,
    Secrets,
}

/// A combat as one viewer sees it.
struct Combat<'a> {
    start: Path,
    /// Before the order, where `known` holds every seal.
    before: Box<dyn Position>,
    known: Known<'a>,
    hidden: BTreeSet<SealId>,
    seed: u64,
}

impl Combat<'_> {
    fn guessed(&self, stream: &mut Stream) -> Path {
        let mut path = self.start.clone();
        for (seal, secret) in self.before.guess(self.known, stream) {
            path.sandbox.seals.suppose(seal, secret);
        }
        path
    }

    fn is_hidden(&self, opened: &[SealId]) -> bool {
        opened.iter().any(|seal| self.hidden.contains(seal))
    }

    fn exact(&self) -> Result<Odds, Obstacle> {
        let walk = |start: Path| {
            let mut graph = Graph::walk(start, EXACT).map_err(|_| Obstacle::Size)?;
            let odds = graph.odds(EXACT).map_err(|_| Obstacle::Size)?;
            match self.is_hidden(&odds.opened) {
                true => Err(Obstacle::Secrets),
                false => Ok((odds, graph.work)),
            }
        };
        let (odds, work) = walk(self.start.clone())?;
        // A bot may keep a secret shut under one guess, and play it under another.
        let others = match odds.assumed && !self.hidden.is_empty() {
            true => OTHER_GUESSES.min(EXACT.work / 8 / work.max(1)),
            false => 0,
        };
        let agrees = |lane| {
            let other = walk(self.guessed(&mut Stream::what_if(self.seed, lane)));
            other.is_ok_and(|(other, _)| other.outcomes == odds.outcomes)
        };
        let all_agree = (0..others).all(agrees);
        all_agree.then_some(odds).ok_or(Obstacle::Secrets)
    }

    /// Fights the combat once, and gives its end and the work that it took.
    fn sample(&self, number: u32, guessing: bool) -> Result<(Path, u64), Refusal> {
        let stream = &mut Stream::what_if(self.seed, number.into());
        let (mut path, mut work) = match guessing {
            true => (self.guessed(stream), GUESS),
            false => (self.start.clone(), 1),
        };
        while work < SAMPLE_WORK {
            work += path.run_on()? + 1;
            if path.is_finished() {
                return Ok((path, work));
            }
            path.sandbox.chance(stream);
        }
        Err(too_long())
    }

    fn sampled(&self, obstacle: Obstacle) -> Result<Forecast, Refusal> {
        let mut counts = BTreeMap::<Vec<Effect>, u128>::new();
        let (mut odds, mut opened) = (Odds::default(), BTreeSet::new());
        let (mut samples, mut work, mut guessed) = (0, 0, obstacle == Obstacle::Secrets);
        while samples < MOST_SAMPLES && work < SAMPLING_WORK {
            // Guessing is slow, so it stops if the first batch has no use for it.
            let guessing = guessed || samples == 0 && !self.hidden.is_empty();
            let batch = (samples..samples + BATCH).into_par_iter();
            let batch: Vec<_> = batch.map(|number| self.sample(number, guessing)).collect();
            for sample in batch {
                let (mut path, took) = sample?;
                let notes = path.notes();
                work += took;
                guessed |= self.is_hidden(&path.opened);
                odds.stand_in |= notes.iter().any(|note| note.stand_in);
                odds.assumed |= path.assumed;
                opened.extend(path.opened);
                *counts.entry(walk::effects(notes).collect()).or_default() += 1;
            }
            samples += BATCH;
        }
        let share = |(effects, count)| (effects, Fraction::new(count, samples.into()));
        odds.outcomes = counts.into_iter().map(share).collect();
        odds.opened = opened.into_iter().collect();
        Ok(Forecast {
            odds,
            samples: Some(samples),
            guessed,
        })
    }
}

/// As [`odds`](super::odds()), but where a combat has too many outcomes, or turns on secrets that
/// are not in `known`, it is fought many times over with dice and guesses from `seed`.
///
/// `sandbox` is the position as `known` sees it, from [`Sandbox::guessed`].
pub fn forecast(
    sandbox: Sandbox,
    known: Known<'_>,
    order: Option<&str>,
    seed: u64,
) -> Result<Forecast, Refusal> {
    let seals = sandbox.seals.ids();
    let combat = Combat {
        hidden: seals.filter(|seal| known.get(*seal).is_none()).collect(),
        before: sandbox.position.clone(),
        start: odds::start(sandbox, order)?,
        known,
        seed,
    };
    let exact = |odds| {
        Ok(Forecast {
            odds,
            samples: None,
            guessed: false,
        })
    };
    combat
        .exact()
        .map_or_else(|obstacle| combat.sampled(obstacle), exact)
}
