//! The borders of the area of play, and where a scenario lets a unit cross them.

use crate::kit::hex::Hex;
use crate::rules::shiloh::prelude::*;

/// Whether a unit can leave from a hex in this way. `fits` says which steps out of the area would
/// do, by their index in `Hex::STEPS` and where they lead. Any step does at the north edge.
pub fn has_exit(setup: &Setup, spot: HexId, exit: Exit, fits: impl Fn(usize, Hex) -> bool) -> bool {
    let cell = &setup[spot];
    let north = setup.special.north_exit && cell.north_edge;
    let leads_out = |(step, hex): (usize, Hex)| {
        cell.next[step].is_none() && !(north && hex.line() < cell.hex.line()) && fits(step, hex)
    };
    match exit {
        Exit::North => north,
        Exit::Out => {
            let mut steps = cell.hex.neighbours().into_iter().enumerate();
            setup.special.leaving_breaks && steps.any(leads_out)
        }
    }
}

pub fn refuse_exit(field: Field<'_>, unit: UnitId) -> Ruled {
    let special = &field.setup.special;
    let hint = match (special.north_exit, special.leaving_breaks) {
        (true, true) => "write `off` from the north edge, or `out` from another border",
        (true, false) => "only the north edge may be crossed, with `off`",
        (false, true) => "write `out`, from a hex on the border",
        (false, false) => "no unit leaves in this scenario, so name a hex",
    };
    let reason = format!("{} cannot leave the map there", field.id(unit));
    Err(Refusal::by_rule("Area of play", reason).with_hint(hint))
}
