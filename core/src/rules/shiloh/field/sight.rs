//! Line of sight, as far as the Example of Play shows it.

use crate::rules::shiloh::prelude::*;

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
    Clear,
    OverUnit,
    /// Blocked by woods in this hex.
    Woods(HexId),
    /// Blocked by higher ground in this hex.
    Hill(HexId),
}

/// Woods below the firer never block (Gage), and along a hexside the firer takes the better hex
/// (Munch). Stand-in: ground blocks where it is higher than both ends.
pub fn trace(field: Field<'_>, from: HexId, to: HexId) -> Sight {
    let setup = field.setup;
    let (firer, target) = (&setup[from], &setup[to]);
    let across = |hex| match setup.map.at(hex) {
        Some(spot) if setup[spot].level > firer.level.max(target.level) => Sight::Hill(spot),
        Some(spot) if setup[spot].terrain == Terrain::Woods && setup[spot].level >= firer.level => {
            Sight::Woods(spot)
        }
        Some(spot) if field.state.stack(spot).next().is_some() => Sight::OverUnit,
        _ => Sight::Clear,
    };
    let mut worst = Sight::Clear;
    for [left, right] in firer.hex.between(target.hex) {
        worst = worst.max(across(left).min(across(right)));
        if worst > Sight::OverUnit {
            break;
        }
    }
    worst
}
