//! Who is offered each kind of order, alike in the menu and on the board.

use crate::rules::fire_and_fury::prelude::*;

/// What an umpire is asked about a charge. A fence does nothing in one.
pub const OF_A_CHARGE: &[Condition] = {
    use Condition::*;
    &[Wall, Breastwork, Woods, Slope, Stream, Flank]
};

pub fn maneuvers(field: Field<'_>, unit: UnitId) -> bool {
    field.check_free_to_maneuver(unit).is_ok()
}

pub fn moves(field: Field<'_>, unit: UnitId) -> bool {
    maneuvers(field, unit)
        && field.allowance(unit, Ground::Open, 0) > 0
        && !field.is_off_table(unit)
}

/// Whether it may also withdraw, wheel and charge.
pub fn marches(field: Field<'_>, unit: UnitId) -> bool {
    moves(field, unit) && !field.setup[unit].is_battery && field.state[unit].activated
}

pub fn refuses_flanks(field: Field<'_>, unit: UnitId) -> bool {
    field.setup.revision >= 2 && !field.setup[unit].is_battery
}

pub fn turns(field: Field<'_>, unit: UnitId) -> bool {
    maneuvers(field, unit) && (field.state[unit].activated || !refuses_flanks(field, unit))
}

pub fn pivots(field: Field<'_>, unit: UnitId) -> bool {
    field.state.phase == Phase::Bombardment && field.cannot_fire(unit).is_none()
}

pub fn rides(field: Field<'_>, leader: LeaderId) -> bool {
    field.check_ride(leader, field.leader_at(leader)).is_ok()
}
