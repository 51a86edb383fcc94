//! The exact chances of each result of a combat, by trying every roll on the real rules.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::walk::{Path, too_long};
use crate::play::{Refusal, Sandbox, SealId, Strictness};

/// A few seconds' work.
const MOST_PATHS: usize = 400_000;

/// A chance, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fraction {
    /// The numerator.
    pub above: u128,
    /// The denominator.
    pub below: u128,
}

fn gcd(a: u128, b: u128) -> u128 {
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

/// Walks to its end the combat that `order` starts or, with none, the one under way.
pub fn odds(sandbox: Sandbox, order: Option<&str>) -> Result<Odds, Refusal> {
    let mut start = Path::new(sandbox);
    if let Some(order) = order {
        start.sandbox.order(order, Strictness::Full)?;
    }
    let starts_combat = !start.is_finished();
    start.run_on()?;
    if !starts_combat && start.effects.is_empty() {
        return Err(Refusal::new(
            "that is no shot or assault, so it has no odds",
        ));
    }
    let (mut odds, mut tried) = (Odds::default(), 0);
    let mut paths = vec![(Fraction::new(1, 1), start)];
    while !paths.is_empty() {
        let mut next = BTreeMap::new();
        for (chance, path) in paths {
            if path.is_finished() {
                odds.add(path.effects, chance)?;
                odds.stand_in |= path.stand_in;
                odds.assumed |= path.assumed;
                odds.opened.extend(path.opened);
                continue;
            }
            let branches = path.branches()?;
            tried += branches.len();
            if tried > MOST_PATHS {
                return Err(too_long());
            }
            let total: u128 = branches.iter().map(|(weight, _)| u128::from(*weight)).sum();
            for (weight, branch) in branches {
                let share = chance
                    .times(Fraction::new(weight.into(), total))
                    .ok_or_else(too_long)?;
                match next.entry(branch.key()) {
                    Entry::Vacant(entry) => _ = entry.insert((share, branch)),
                    Entry::Occupied(entry) => {
                        let (sum, path) = entry.into_mut();
                        *sum = sum.plus(share).ok_or_else(too_long)?;
                        path.stand_in |= branch.stand_in;
                    }
                }
            }
        }
        paths = next.into_values().collect();
    }
    Ok(odds)
}
