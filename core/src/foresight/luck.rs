//! How much better or worse one roll came out than it would on average.

use std::collections::BTreeMap;

use super::walk::Path;
use crate::play::{Refusal, Sandbox};

/// In hundredths of the units of `Note::effect`, for the first seat. Over all the faces of a roll
/// it averages nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Luck {
    /// Above the roll's average; negative where it favoured the second seat.
    pub gain: i64,
    /// The mean square of `gain` over all the faces.
    pub variance: i64,
}

fn mean(weighted: impl Iterator<Item = (u32, i64)>) -> i64 {
    let add = |(sum, total): (i128, i128), (weight, value): (u32, i64)| {
        (
            sum + i128::from(weight) * i128::from(value),
            total + i128::from(weight),
        )
    };
    let (sum, total) = weighted.fold((0, 0), add);
    i64::try_from(sum / total.max(1)).unwrap_or(i64::MAX)
}

/// The luck of the pending roll of a combat, had it shown `faces`. A roll with no results of its
/// own, which only leads to a test, is worth what that test gives on average.
pub fn luck(sandbox: Sandbox, faces: &[u8]) -> Result<Luck, Refusal> {
    let start = Path::new(sandbox);
    let branches = start.branches()?;
    let has_results = branches.iter().any(|(_, path)| path.worth() != 0);
    let mut tests = BTreeMap::new();
    let mut value = |path: &Path| -> Result<i64, Refusal> {
        if has_results || path.is_finished() {
            return Ok(100 * path.worth());
        }
        let key = path.key();
        if !tests.contains_key(&key) {
            let results = path.branches()?.into_iter();
            tests.insert(
                key.clone(),
                mean(results.map(|(weight, result)| (weight, 100 * result.worth()))),
            );
        }
        Ok(tests[&key])
    };
    let values: Result<Vec<(u32, i64)>, Refusal> = branches
        .iter()
        .map(|(weight, path)| Ok((*weight, value(path)?)))
        .collect();
    let values = values?;
    let expected = mean(values.iter().copied());
    Ok(Luck {
        gain: value(&start.after(faces)?)? - expected,
        variance: mean(
            values
                .iter()
                .map(|(weight, value)| (*weight, (value - expected).saturating_pow(2))),
        ),
    })
}
