//! The attacker's plan: each brigade goes in abreast, on its own stretch of the key position.

use super::{ENGAGED, RESERVE_LINE, Wish, centre, is_last_turn, is_spent, is_threatened};
use crate::Stream;
use crate::rules::fire_and_fury::prelude::*;

/// Within this of the key position, each regiment makes straight for it.
const LAST_RUSH: i32 = 800;
/// The losses, in per cent of the army, up to which an attack goes on whatever the score.
const BEARABLE: u32 = 25;

/// Where a regiment comes in if the army's first front is narrowed to the key position's, while
/// its brigade keeps its own.
fn lane(field: Field<'_>, unit: UnitId) -> Spot {
    let (setup, spec) = (field.setup, &field.setup[unit]);
    let Segment(from, to) = setup.special.key.line;
    let way = from.bearing_to(to);
    let along = |spot| from.offset_of(way, spot).ahead;
    let troops = (setup.forces.units.iter()).filter(|one| one.side == spec.side && !one.is_battery);
    let first_wave = troops
        .clone()
        .filter(|one| one.start.status == Status::Deployed);
    let first_wave = first_wave.map(|one| along(one.start.at));
    let (low, high) = first_wave.fold((FARTHEST, -FARTHEST), |(low, high), at| {
        (low.min(at), high.max(at))
    });
    let brigade = troops.filter(|one| one.leader == spec.leader);
    let middle = along(Spot::mean(brigade.map(|one| one.start.at)).unwrap_or(spec.start.at));
    let width = (high - low).max(1);
    let guide = along(from.toward(to, (middle - low).clamp(0, width), width));
    let place = guide + along(spec.start.at) - middle;
    from.step(way, place.clamp(0, from.distance(to)))
}

/// Whether the regiments of a unit's brigade have lost half their stands.
fn is_wrecked(field: Field<'_>, unit: UnitId) -> bool {
    let units = field.setup.forces.units.iter().zip(&field.state.units);
    let brigade = units.filter(|(spec, _)| spec.leader == field.setup[unit].leader);
    let surplus = brigade.map(|(spec, now)| 2 * i32::from(now.stands) - i32::from(spec.stands));
    !field.setup[unit].is_battery && surplus.sum::<i32>() <= 0
}

/// Whether the attack has cost too much, and not even the key position would now save the day.
fn is_called_off(field: Field<'_>, side: Seat) -> bool {
    let army = (field.setup.forces.units.iter()).filter(|spec| spec.side == side);
    let stands: u32 = army.map(|spec| u32::from(spec.stands)).sum();
    100 * field.army_losses(side) >= BEARABLE * stands
        && field.key_holder() != side
        && field.conditions(side).len() + 2 < field.conditions(side.other()).len()
}

/// A regiment that is spent, or whose brigade is wrecked, would only add to its army's losses. So
/// would any that is short of the last rush when the attack is called off.
pub fn is_beaten(field: Field<'_>, unit: UnitId) -> bool {
    let near = field.setup.special.key.line.distance(centre(field, unit)) <= LAST_RUSH;
    let finished = is_spent(field, unit) || is_wrecked(field, unit);
    match near {
        true => finished && !is_last_turn(field),
        false => finished || is_called_off(field, field.setup[unit].side),
    }
}

pub fn wish(field: Field<'_>, unit: UnitId) -> Wish {
    let (spec, special) = (&field.setup[unit], &field.setup.special);
    let (line, at) = (special.key.line, centre(field, unit));
    let in_position = spec.is_battery && unlimbers(field, unit);
    if in_position || field.is_behind_key_position(at) {
        return Wish::Stand;
    }
    if is_beaten(field, unit) {
        return Wish::Go(spec.start.at);
    }
    let abreast = match line.distance(at) <= LAST_RUSH {
        // Inside the ends of the line, so that the whole of a regiment fits behind it.
        true => line.nearest(at).toward(line.0.toward(line.1, 1, 2), 1, 8),
        false => lane(field, unit),
    };
    Wish::Go(abreast.step(special.homeward[special.key.holder], RESERVE_LINE))
}

/// Guns that go forward stop as soon as they can reach the enemy's troops.
pub fn unlimbers(field: Field<'_>, battery: UnitId) -> bool {
    is_threatened(
        field,
        battery,
        field.longest_range(battery).min(2 * ENGAGED),
    )
}

/// The worst difference in modifiers at which a regiment will charge, if it will at all.
pub fn daring(field: Field<'_>, unit: UnitId, stream: &mut Stream) -> Option<i32> {
    let holds_the_prize = field.is_behind_key_position(centre(field, unit));
    if is_beaten(field, unit) {
        None
    } else if holds_the_prize {
        Some(2)
    } else if is_last_turn(field) {
        Some(-9)
    } else {
        Some(-4 - stream.below(4) as i32)
    }
}
