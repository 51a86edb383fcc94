//! The defender's plan: the front keeps its posts, and reserves behind the key position fill its
//! gaps and throw out whoever comes through.

use super::{ENGAGED, LEAST_MOVE, RESERVE_LINE, Wish, centre};
use super::{is_last_turn, is_spent, is_threatened};
use crate::Stream;
use crate::rules::fire_and_fury::prelude::*;

/// Posts this near the key position cover it, and are not left empty.
const FRONT_LINE: i32 = 500;
/// The farthest that a reserve goes to fill a gap.
const CALL: i32 = 2000;

fn is_reserve(field: Field<'_>, unit: UnitId) -> bool {
    let start = field.setup[unit].start;
    start.status == Status::Reinforcement || field.is_behind_key_position(start.at)
}

/// Where the units of one arm began that cover the key position.
fn front_posts(field: Field<'_>, like: UnitId) -> impl Iterator<Item = Spot> {
    let (setup, own) = (field.setup, &field.setup[like]);
    let front = setup.units().filter(move |unit| {
        let spec = &setup[*unit];
        (spec.side, spec.is_battery) == (own.side, own.is_battery)
            && setup.special.key.line.distance(spec.start.at) <= FRONT_LINE
            && !is_reserve(field, *unit)
    });
    front.map(|unit| setup[unit].start.at)
}

/// Whether no other unit stands on a post.
fn is_open(field: Field<'_>, post: Spot, unit: UnitId) -> bool {
    let mut others = field.present().filter(|(other, _)| *other != unit);
    !others.any(|(_, other)| other.place.centre.within(LEAST_MOVE, post))
}

/// Where a unit belongs: at its own post, in the nearest gap, or in reserve.
fn post(field: Field<'_>, unit: UnitId) -> Spot {
    let (spec, special, at) = (
        &field.setup[unit],
        &field.setup.special,
        centre(field, unit),
    );
    let reserve = is_reserve(field, unit);
    if !reserve && is_open(field, spec.start.at, unit) {
        return spec.start.at;
    }
    let call = if is_spent(field, unit) {
        LEAST_MOVE
    } else {
        CALL
    };
    let gaps = front_posts(field, unit).filter(|post| at.within(call, *post));
    let gaps = gaps.filter(|post| is_open(field, *post, unit));
    if let Some(gap) = gaps.min_by_key(|post| at.distance(*post)) {
        return gap;
    }
    if reserve && spec.start.status != Status::Reinforcement {
        return spec.start.at;
    }
    let abreast = special.key.line.nearest(spec.start.at);
    abreast.step(special.homeward[spec.side], RESERVE_LINE)
}

pub fn wish(field: Field<'_>, unit: UnitId) -> Wish {
    let (spec, at) = (&field.setup[unit], centre(field, unit));
    if field.setup[unit].is_battery && unlimbers(field, unit) {
        return Wish::Stand;
    }
    // Skirmishers give ground before a line, and do not take it back.
    if spec.start.formation == Formation::ExtendedLine {
        let rear = field.setup.special.homeward[spec.side];
        return match is_threatened(field, unit, ENGAGED / 2) {
            true => Wish::Go(at.step(rear, ENGAGED)),
            false => Wish::Stand,
        };
    }
    let post = post(field, unit);
    match at.within(LEAST_MOVE, post) {
        true => Wish::Stand,
        false => Wish::Go(post),
    }
}

pub fn unlimbers(field: Field<'_>, battery: UnitId) -> bool {
    let at = centre(field, battery);
    let near = |spot: Spot| at.within(2 * RESERVE_LINE, spot);
    let pressed = is_threatened(field, battery, ENGAGED);
    near(post(field, battery)) || pressed && near(field.setup.special.key.line.nearest(at))
}

/// The worst difference in modifiers at which a regiment will charge an intruder.
pub fn daring(field: Field<'_>, unit: UnitId, stream: &mut Stream) -> i32 {
    if is_last_turn(field) {
        return -9;
    }
    // The front leaves its cover only for a sure thing.
    let least = if field.aligned_behind(unit).is_some() {
        3
    } else {
        0
    };
    least - stream.below(2) as i32
}
