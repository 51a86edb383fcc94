//! Whether a run of faces looks like a fair die, and how far a count of wins can be trusted.

use serde::Serialize;
use statrs::distribution::{ChiSquared, ContinuousCDF};

/// Below this many expected of each face, the chi-square test is not to be relied on.
const LEAST_EXPECTED: u64 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finding {
    TooFew,
    Ordinary,
    /// p is under 0.01. With three tallies an audit, fair dice do this in up to 3 games in 100.
    Unusual,
    /// p is under 0.001.
    Suspicious,
}

#[derive(Clone, Debug, Serialize)]
pub struct Tally {
    /// How often each face came up, from 1.
    pub counts: Vec<u64>,
    pub total: u64,
    pub mean: Option<f64>,
    pub chi2: f64,
    /// How often a fair die is at least this uneven.
    pub p: f64,
    pub finding: Finding,
    pub verdict: String,
}

impl Tally {
    pub fn of(counts: Vec<u64>) -> Tally {
        let (total, sides) = (counts.iter().sum::<u64>(), counts.len() as u64);
        let expected = total as f64 / sides as f64;
        let deviation = |count: &u64| (*count as f64 - expected).powi(2) / expected;
        let chi2 = if total == 0 {
            0.0
        } else {
            counts.iter().map(deviation).sum()
        };
        let p = ChiSquared::new(sides as f64 - 1.0).map_or(1.0, |fair| fair.sf(chi2));
        let pips: u64 = counts
            .iter()
            .zip(1..)
            .map(|(count, face)| count * face)
            .sum();
        let enough = LEAST_EXPECTED * sides;
        let (finding, verdict) = match p {
            _ if total < enough => (Finding::TooFew, format!("too few to judge: {total} dice, and the test needs {enough}")),
            ..0.000_001 => (Finding::Suspicious, "suspicious: a fair die is this uneven less than once in a million games, so this one may be loaded".into()),
            ..0.001 => (Finding::Suspicious, format!("suspicious: a fair die is this uneven about once in {:.0} games, so this one may be loaded", 1.0 / p)),
            ..0.01 => (Finding::Unusual, format!("unusual, though no proof of anything: a fair die is this uneven about once in {:.0} games", 1.0 / p)),
            _ => (Finding::Ordinary, format!("nothing unusual: a fair die is at least this uneven in {:.0} games of 100", p * 100.0)),
        };
        let mean = (total > 0).then(|| pips as f64 / total as f64);
        Tally {
            counts,
            total,
            mean,
            chi2,
            p,
            finding,
            verdict,
        }
    }
}

/// A proportion, with its 95% interval.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Share {
    pub p: f64,
    pub low: f64,
    pub high: f64,
}

impl Share {
    /// Wilson's interval, which stays honest near none and all.
    pub fn of(successes: u64, trials: u64) -> Share {
        const Z: f64 = 1.959_964;
        let (p, n) = (successes as f64 / trials as f64, trials as f64);
        let centre = p + Z * Z / (2.0 * n);
        let spread = Z * (p * (1.0 - p) / n + Z * Z / (4.0 * n * n)).sqrt();
        let [low, high] =
            [centre - spread, centre + spread].map(|end| (end / (1.0 + Z * Z / n)).clamp(0.0, 1.0));
        Share { p, low, high }
    }
}

/// `b` less `a`, with Newcombe's interval.
pub fn difference(a: &Share, b: &Share) -> Share {
    let p = b.p - a.p;
    Share {
        p,
        low: p - (b.p - b.low).hypot(a.high - a.p),
        high: p + (b.high - b.p).hypot(a.p - a.low),
    }
}
