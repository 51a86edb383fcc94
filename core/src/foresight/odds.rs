//! The exact chances of each result of a combat, by trying every roll on the real rules.

use std::collections::BTreeMap;

use super::graph::{Graph, Limits};
use super::walk::{Path, too_long};
use crate::play::{Refusal, Sandbox, SealId, Strictness};

/// Some seconds' work.
const LIMITS: Limits = Limits {
    work: 4_000_000,
    outcomes: 400_000,
};

/// A chance, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fraction {
    /// The numerator.
    pub above: u128,
    /// The denominator.
    pub below: u128,
}

pub(super) fn gcd(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl Fraction {
    /// Reduces to lowest terms. A `below` of 0 is not refused.
    pub fn new(above: u128, below: u128) -> Fraction {
        let common = gcd(above, below).max(1);
        Fraction {
            above: above / common,
            below: below / common,
        }
    }

    /// `None` if the product overflows.
    pub fn times(self, other: Fraction) -> Option<Fraction> {
        Some(Fraction::new(
            self.above.checked_mul(other.above)?,
            self.below.checked_mul(other.below)?,
        ))
    }

    /// `None` if the sum overflows. Neither denominator may be 0.
    pub fn plus(self, other: Fraction) -> Option<Fraction> {
        let below = (self.below / gcd(self.below, other.below)).checked_mul(other.below)?;
        let scaled = |each: Fraction| each.above.checked_mul(below / each.below);
        Some(Fraction::new(
            scaled(self)?.checked_add(scaled(other)?)?,
            below,
        ))
    }
}

/// Every way in which one combat can end, as [`odds`] finds them.
#[derive(Clone, Debug, Default)]
pub struct Odds {
    /// The chance of each list of effects, with their worth to the first seat. They sum to one.
    pub outcomes: BTreeMap<Vec<(String, i32)>, Fraction>,
    /// Whether a stand-in figure or rule bears on some outcome.
    pub stand_in: bool,
    /// Whether a bot had to take a decision within the combat, such as a retreat's path.
    pub assumed: bool,
    /// The seals that some outcome opens.
    pub opened: Vec<SealId>,
}

impl Odds {
    /// Adds to the chance of these effects. Fails if the sum overflows.
    pub fn add(&mut self, effects: Vec<(String, i32)>, chance: Fraction) -> Result<(), Refusal> {
        let sum = self.outcomes.entry(effects).or_insert(Fraction::new(0, 1));
        *sum = sum.plus(chance).ok_or_else(too_long)?;
        Ok(())
    }
}

/// The start of the combat that `order` starts or, with none, of what is left of the one under way.
pub(super) fn start(sandbox: Sandbox, order: Option<&str>) -> Result<Path, Refusal> {
    let mut start = Path::new(sandbox);
    if let Some(order) = order {
        start.sandbox.order(order, Strictness::Full)?;
    }
    if start.is_finished()
        && start
            .clone()
            .notes()
            .iter()
            .all(|note| note.effect.is_none())
    {
        return Err(Refusal::new(
            "that is no shot or assault, so it has no odds",
        ));
    }
    Ok(start)
}

/// Walks to its end the combat that `order` starts or, with none, the one under way. Fails if it has
/// too many outcomes, where [`forecast`](super::forecast) would sample them.
pub fn odds(sandbox: Sandbox, order: Option<&str>) -> Result<Odds, Refusal> {
    Graph::walk(start(sandbox, order)?, LIMITS)?.odds(LIMITS)
}
