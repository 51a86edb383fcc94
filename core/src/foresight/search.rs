//! The bots that a player can choose, and the one among them that looks ahead.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::candidates::{Candidate, candidates};
use super::playout::Decision;
use crate::play::{Bot, Draft, Known, Position, Refusal};
use crate::{Seat, Stream};

/// An order is worth trying only if the budget has this many playouts for it.
const PLAYOUTS_A_RIVAL: u32 = 24;
const MOST_RIVALS: u32 = 24;
/// One playout to find the horizon, and two each for the usual order and one rival.
const LEAST_BUDGET: u32 = 5;

/// Who decides for a side that no person plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Automaton {
    /// One of the rule set's own.
    Plain(Bot),
    /// Holds other orders against the default bot's, in at most this many playouts for each decision.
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
            Automaton::Search { budget } => search(
                Decision {
                    position,
                    seat,
                    known,
                },
                budget,
                stream,
            ),
        }
    }
}

/// An order that might be better than the usual one.
struct Rival {
    candidate: Candidate,
    /// In each playout so far, by how much it beat the usual order under the same seed.
    gains: Vec<i64>,
}

impl Rival {
    /// Its mean gain and that mean's standard error, both in hundredths.
    fn estimate(&self) -> (i128, i128) {
        let gains = self.gains.iter().map(|gain| 100 * i128::from(*gain));
        let count = self.gains.len() as i128;
        let mean = gains.clone().sum::<i128>() / count.max(1);
        let squares: i128 = gains.map(|gain| (gain - mean).pow(2)).sum();
        (mean, (squares / (count * (count - 1)).max(1)).isqrt())
    }

    /// Most of a menu is worse than what the bot thinks of, so it needs more evidence.
    fn merit(&self) -> i128 {
        let (mean, error) = self.estimate();
        mean - error / if self.candidate.suggested { 3 } else { 1 }
    }

    /// Not if it is clearly worse, or has made no difference at all.
    fn has_hope(&self) -> bool {
        let (mean, error) = self.estimate();
        mean + error > 0
    }
}

/// Successive halving: each round drops the worse half of the rivals, so most playouts go to the
/// best of them, and none once all are hopeless.
fn search(decision: Decision<'_>, budget: u32, stream: &mut Stream) -> Result<Draft, Refusal> {
    let most = (budget / PLAYOUTS_A_RIVAL).clamp(1, MOST_RIVALS);
    let (usual, others) = candidates(decision, most as usize, stream)?;
    if others.is_empty() || budget < LEAST_BUDGET {
        return Ok(usual);
    }
    let rival = |candidate| Rival {
        candidate,
        gains: Vec::new(),
    };
    let mut rivals: Vec<Rival> = others.into_iter().map(rival).collect();
    let mut seed = || u64::from(stream.below(u32::MAX));
    let horizon = decision.horizon(&usual, seed())?;
    let (mut left, mut rounds) = (budget - 1, rivals.len().ilog2() + 2);
    while rounds > 0 && !rivals.is_empty() {
        let orders = rivals.len() as u32 + 1;
        let each = (left / rounds / orders).max(2);
        if each * orders > left {
            break;
        }
        let gains = |seed: &u64| -> Result<Vec<i64>, Refusal> {
            let try_out = |draft| decision.try_out(draft, horizon, *seed);
            let par = try_out(&usual)?;
            let gain = |rival| Ok(try_out(rival)? - par);
            let drafts = rivals.iter().map(|rival| &rival.candidate.draft);
            drafts.map(gain).collect()
        };
        let seeds: Vec<u64> = (0..each).map(|_| seed()).collect();
        for gains in seeds.par_iter().map(gains).collect::<Vec<_>>() {
            for (rival, gain) in rivals.iter_mut().zip(gains?) {
                rival.gains.push(gain);
            }
        }
        (left, rounds) = (left - each * orders, rounds - 1);
        let half = rivals.len().div_ceil(2);
        rivals.retain(Rival::has_hope);
        rivals.sort_by_cached_key(|rival| Reverse(rival.merit()));
        rivals.truncate(half);
    }
    let best = rivals.into_iter().find(|rival| rival.merit() > 0);
    Ok(best.map_or(usual, |rival| rival.candidate.draft))
}
