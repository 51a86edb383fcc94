//! The bots that a player can choose, and the one among them that looks ahead.

use rayon::prelude::*;

use crate::play::{Bot, Draft, Known, Pending, Position, Refusal, Sandbox};
use crate::{PerSeat, Seat, Stream};

/// How many orders are asked of the rule set's own bot, to choose among.
const SUGGESTIONS: usize = 12;
const MOST_CANDIDATES: usize = 4;
/// How far a playout looks, in steps.
const HORIZON: usize = 120;
/// What each suggestion of an order is worth, in the units of `advantage`, against one playout.
/// It settles the choice where the playouts say little.
const HABIT: i64 = 10;

/// Who decides for a side that no person plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Automaton {
    /// One of the rule set's own.
    Plain(Bot),
    /// Tries the default bot's ideas in at most this many short playouts for each decision.
    Search {
        /// Playouts for one decision, shared among the candidate orders.
        budget: u32,
    },
}

impl Automaton {
    /// The `budget` of a search for which the player names none.
    pub const USUAL_BUDGET: u32 = 320;

    /// An order for `seat`, which has the pending decision and sees `known`.
    pub fn choose(
        self,
        position: &dyn Position,
        seat: Seat,
        known: Known<'_>,
        stream: &mut Stream,
    ) -> Result<Draft, Refusal> {
        match self {
            Automaton::Plain(bot) => position.suggest(known, bot, stream),
            Automaton::Search { budget } => search(position, seat, known, budget, stream),
        }
    }
}

struct Candidate {
    draft: Draft,
    suggested: i64,
    /// Summed over its playouts.
    advantage: i64,
}

/// The orders that the rule set's own bot suggests most often.
fn candidates(
    position: &dyn Position,
    known: Known<'_>,
    stream: &mut Stream,
) -> Result<Vec<Candidate>, Refusal> {
    let mut candidates: Vec<Candidate> = Vec::new();
    for _ in 0..SUGGESTIONS {
        let draft = position.suggest(known, Bot::Objectives, stream)?;
        match candidates.iter_mut().find(|other| other.draft == draft) {
            Some(same) => same.suggested += 1,
            None => candidates.push(Candidate {
                draft,
                suggested: 1,
                advantage: 0,
            }),
        }
    }
    candidates.sort_by_key(|candidate| -candidate.suggested);
    candidates.truncate(MOST_CANDIDATES);
    Ok(candidates)
}

/// Draws, rolls and the bots' whims each have a stream, so that two playouts with one seed keep
/// the same chits and dice after they have parted, and most of their luck cancels out.
fn play_on(sandbox: &mut Sandbox, seed: u64) -> Result<(), Refusal> {
    let [mut draws, mut rolls, mut whims] = [1, 2, 3].map(|lane| Stream::what_if(seed, lane));
    for _ in 0..HORIZON {
        let stream = match sandbox.position.pending() {
            Pending::Over(_) => break,
            Pending::Draw => &mut draws,
            Pending::Roll(..) => &mut rolls,
            _ => &mut whims,
        };
        sandbox.play_out(PerSeat([Bot::Objectives; 2]), stream, 1)?;
    }
    Ok(())
}

/// Successive halving: each round drops the worse half, so most playouts go to the close rivals.
fn search(
    position: &dyn Position,
    seat: Seat,
    known: Known<'_>,
    budget: u32,
    stream: &mut Stream,
) -> Result<Draft, Refusal> {
    let mut candidates = candidates(position, known, stream)?;
    let rounds = candidates.len().next_power_of_two().ilog2();
    let mut playouts: i64 = 0;
    while candidates.len() > 1 {
        let each = budget / rounds / candidates.len() as u32;
        let seeds: Vec<u64> = (0..each).map(|_| stream.below(u32::MAX).into()).collect();
        for candidate in &mut candidates {
            let try_out = |seed: &u64| -> Result<i64, Refusal> {
                let mut sandbox = Sandbox::guessed(position, known, &mut Stream::what_if(*seed, 0));
                sandbox.give(candidate.draft.clone())?;
                play_on(&mut sandbox, *seed)?;
                Ok(sandbox.position.advantage(seat).into())
            };
            let gains: Vec<_> = seeds.par_iter().map(try_out).collect();
            candidate.advantage += gains.into_iter().sum::<Result<i64, _>>()?;
        }
        playouts += i64::from(each);
        // The noise in a sum grows as the root of its playouts, and so does the weight of habit.
        let habit = HABIT * playouts.isqrt().max(1);
        candidates.sort_by_key(|candidate| -(candidate.advantage + habit * candidate.suggested));
        candidates.truncate(candidates.len().div_ceil(2));
    }
    Ok(candidates.remove(0).draft)
}
