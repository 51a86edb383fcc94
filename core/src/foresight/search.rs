//! The bots that a player can choose, and the one among them that looks ahead.

use crate::play::{Bot, Draft, Known, Position, Refusal, Sandbox};
use crate::{PerSeat, Seat, Stream};

/// How many orders are asked of the rule set's own bot, to choose among.
const SUGGESTIONS: usize = 12;
const MOST_CANDIDATES: usize = 6;
/// How far a playout looks, in steps.
const HORIZON: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Automaton {
    /// One of the rule set's own.
    Plain(Bot),
    /// Tries the default bot's ideas in at most this many short playouts for each decision.
    Search { budget: u32 },
}

impl Automaton {
    pub const USUAL_BUDGET: u32 = 96;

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

/// Successive halving: each round drops the worse half, so most playouts go to the close rivals.
fn search(
    position: &dyn Position,
    seat: Seat,
    known: Known<'_>,
    budget: u32,
    stream: &mut Stream,
) -> Result<Draft, Refusal> {
    let mut candidates: Vec<(i64, Draft)> = Vec::new();
    for _ in 0..SUGGESTIONS {
        let draft = position.suggest(known, Bot::Objectives, stream)?;
        if candidates.len() < MOST_CANDIDATES && candidates.iter().all(|(_, other)| *other != draft)
        {
            candidates.push((0, draft));
        }
    }
    let rounds = candidates.len().next_power_of_two().ilog2();
    while candidates.len() > 1 {
        for _ in 0..budget / rounds / candidates.len() as u32 {
            // All candidates meet the same guesses and dice, so that luck cancels out.
            let mut future = Stream::what_if(stream.below(u32::MAX).into(), 0);
            let guessed = Sandbox::guessed(position, known, &mut future);
            for (score, draft) in &mut candidates {
                let mut sandbox = guessed.clone();
                sandbox.give(draft.clone())?;
                sandbox.play_out(PerSeat([Bot::Objectives; 2]), &mut future.clone(), HORIZON)?;
                *score += i64::from(sandbox.position.advantage(seat));
            }
        }
        candidates.sort_by_key(|(score, _)| -score);
        candidates.truncate(candidates.len().div_ceil(2));
    }
    Ok(candidates.remove(0).1)
}
