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

/// A firer who is above his target ignores woods (Gage), and along a hexside he takes the better
/// hex (Munch). Stand-in: woods below the firer never block, and ground higher than both ends does.
pub fn trace(field: Field<'_>, from: HexId, to: HexId) -> Sight {
    let setup = field.setup;
    let (firer, target) = (&setup[from], &setup[to]);
    // Revision 1 let woods at the firer's own level block even a shot downhill.
    let overlooks = setup.revision >= 2 && firer.level > target.level;
    let across = |hex| match setup.map.at(hex) {
        Some(spot) if setup[spot].level > firer.level.max(target.level) => Sight::Hill(spot),
        Some(spot)
            if setup[spot].terrain == Terrain::Woods
                && setup[spot].level >= firer.level
                && !overlooks =>
        {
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
