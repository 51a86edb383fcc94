//! Playing on from an order, in such a way that two playouts with one seed differ by little else.
//!
//! Each roll, draw and bot's choice takes its numbers from the seed and from what it is for, and not
//! from one running stream. So a shot that is fired in both playouts has the same dice in both,
//! whatever came before it, and most of the luck cancels out of their difference.

use std::collections::BTreeMap;

use crate::play::{Bot, Draft, Known, Pending, Position, Refusal, Sandbox};
use crate::{PerSeat, Seat, Stream};

/// About how far a playout looks, in steps.
const STEPS: usize = 250;
/// What winning adds, in the units of `advantage`. The margin says more, and with less noise.
const WIN: i64 = 200;

/// How far a game has come, in terms that do not depend on how many orders and rolls it took.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stage {
    turn: u32,
    /// In this turn.
    draws: u32,
    /// How often the move has changed sides since the last draw.
    changes: u32,
}

struct Playout {
    sandbox: Sandbox,
    seed: u64,
    stage: Stage,
    mover: Option<Seat>,
    /// How often each purpose has had numbers in this turn.
    uses: BTreeMap<String, u32>,
}

impl Playout {
    fn stream(&mut self, purpose: String) -> Stream {
        let mut hasher = blake3::Hasher::new_derive_key("adjutant 1 playout");
        hasher.update(purpose.as_bytes());
        let uses = self.uses.entry(purpose).or_default();
        *uses += 1;
        for number in [self.seed, self.stage.turn.into(), (*uses).into()] {
            hasher.update(&number.to_le_bytes());
        }
        Stream::new(hasher.finalize().into())
    }

    /// Takes one step, unless the game is over. Returns whether there was one.
    fn step(&mut self) -> Result<bool, Refusal> {
        let (position, stage) = (&self.sandbox.position, &mut self.stage);
        if position.turn() != stage.turn {
            *stage = Stage::default();
            (stage.turn, self.mover) = (position.turn(), None);
            self.uses.clear();
        }
        let purpose = match position.pending() {
            Pending::Over(_) => return Ok(false),
            Pending::Roll(..) => position.purpose(),
            Pending::Draw => {
                (stage.draws, stage.changes, self.mover) = (stage.draws + 1, 0, None);
                "a draw".into()
            }
            Pending::Decide(seat) if position.settled() => {
                stage.changes += u32::from(self.mover.replace(seat) == Some(seat.other()));
                format!("an order after {} and {}", stage.draws, stage.changes)
            }
            _ => "an answer".into(),
        };
        let stream = &mut self.stream(purpose);
        let bots = PerSeat([Bot::Objectives; 2]);
        self.sandbox.play_out(bots, stream, 1).map(|_| true)
    }
}

/// A decision whose orders are to be tried.
#[derive(Clone, Copy)]
pub struct Decision<'a> {
    pub position: &'a dyn Position,
    pub seat: Seat,
    pub known: Known<'a>,
}

impl Decision<'_> {
    fn after(self, draft: &Draft, seed: u64) -> Result<Playout, Refusal> {
        let guesses = &mut Stream::what_if(seed, 0);
        let mut sandbox = Sandbox::guessed(self.position, self.known, guesses);
        sandbox.give(draft.clone())?;
        let turn = self.position.turn();
        Ok(Playout {
            sandbox,
            seed,
            stage: Stage {
                turn,
                ..Stage::default()
            },
            mover: Some(self.seat),
            uses: BTreeMap::new(),
        })
    }

    /// The stage at which all the playouts are to be compared; `None` for the end of the game.
    pub fn horizon(self, draft: &Draft, seed: u64) -> Result<Option<Stage>, Refusal> {
        let mut playout = self.after(draft, seed)?;
        for _ in 0..STEPS {
            if !playout.step()? {
                return Ok(None);
            }
        }
        Ok(Some(playout.stage))
    }

    /// How well the deciding seat stands at the horizon, after this order and the default bot's.
    pub fn try_out(self, draft: &Draft, horizon: Option<Stage>, seed: u64) -> Result<i64, Refusal> {
        let mut playout = self.after(draft, seed)?;
        for steps in 0..2 * STEPS {
            // A stage may be a long one, and have begun only just after the decision.
            let is_there =
                horizon.is_some_and(|stage| playout.stage >= stage) && steps >= STEPS / 2;
            if is_there && playout.sandbox.position.settled() || !playout.step()? {
                break;
            }
        }
        let position = playout.sandbox.position;
        let winner = match position.pending() {
            Pending::Over(outcome) => outcome.winner,
            _ => None,
        };
        let win = winner.map_or(0, |winner| if winner == self.seat { WIN } else { -WIN });
        Ok(i64::from(position.advantage(self.seat)) + win)
    }
}
