//! What a combat holds for each piece, on average.
//!
//! Results lapse for a piece that has left the board, so their plain sum can make a unit that breaks
//! at once look better off than one that is shaken twice and runs. Losing a piece therefore counts as
//! the worst that the roll can do to it.

use std::collections::BTreeMap;

/// Chances are counted in these parts, and worths in as many of a unit.
const CERTAIN: i128 = 1 << 32;

/// One result of combat.
pub struct Blow {
    /// Numbered within one attack.
    pub piece: usize,
    /// To the first seat.
    pub worth: i32,
    /// Whether it takes the piece off the board.
    pub removes: bool,
}

#[derive(Clone, Copy, Default)]
struct Fate {
    /// The chance that the piece leaves the board.
    removed: i128,
    /// The mean worth of its results, counting nothing where it is removed.
    surviving: i128,
    /// The most that its results can come to, of either sign.
    worst: i128,
}

/// By piece. One that is not listed is untouched.
#[derive(Clone, Default)]
pub struct Prospect(BTreeMap<usize, Fate>);

impl Prospect {
    pub fn preceded_by(mut self, blows: &[Blow]) -> Prospect {
        for blow in blows.iter().rev() {
            let fate = self.0.entry(blow.piece).or_default();
            let worth = i128::from(blow.worth);
            if blow.removes {
                (fate.removed, fate.surviving) = (CERTAIN, 0);
            }
            fate.surviving += (CERTAIN - fate.removed) * worth;
            fate.worst += worth;
        }
        self
    }

    pub fn mean(weighted: &[(u32, Prospect)]) -> Prospect {
        let (mut fates, mut total) = (BTreeMap::<usize, Fate>::new(), 0);
        for (weight, prospect) in weighted {
            let weight = i128::from(*weight);
            total += weight;
            for (piece, fate) in &prospect.0 {
                let sum = fates.entry(*piece).or_default();
                sum.removed += weight * fate.removed;
                sum.surviving += weight * fate.surviving;
                sum.worst = std::cmp::max_by_key(sum.worst, fate.worst, |worth| worth.abs());
            }
        }
        for sum in fates.values_mut() {
            sum.removed /= total.max(1);
            sum.surviving /= total.max(1);
        }
        Prospect(fates)
    }

    /// To the nearest hundredth, where `all` is the mean of this prospect and its alternatives.
    pub fn worth_among(&self, all: &Prospect) -> i64 {
        let worth = |(piece, fate): (&usize, &Fate)| {
            fate.surviving + fate.removed * all.0.get(piece).unwrap_or(fate).worst
        };
        let sum: i128 = self.0.iter().map(worth).sum();
        let hundredths = (100 * sum + CERTAIN / 2).div_euclid(CERTAIN);
        hundredths.clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }
}
