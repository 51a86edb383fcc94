//! The Maneuver Phase: turns each side's plan into legal orders, one command at a time.

use super::{ENGAGED, LEAST_MOVE, Wish, attack, centre, defence, is_spent, threats};
use crate::Stream;
use crate::rules::fire_and_fury::orders::Plan;
use crate::rules::fire_and_fury::prelude::*;

/// The most that a line goes aslant before it turns, a little inside what the rules allow.
const OBLIQUE: i32 = 40;

/// Commands act in the order of battle's order, so the last that has stirred shows whose turn it is.
pub fn next_command(field: Field<'_>, stream: &mut Stream) -> Option<Action> {
    let army: Vec<UnitId> = field.army(field.state.acting()).collect();
    let stirred = (army.iter()).filter(|unit| field.state[**unit].activity.maneuvered);
    let last = stirred.map(|unit| field.setup[*unit].leader).max();
    let mut leaders = field.setup.leaders().filter(|leader| Some(*leader) >= last);
    leaders.find_map(|leader| {
        let own = army.iter().copied();
        let own = own.filter(|unit| field.setup[*unit].leader == leader);
        orders_for(field, leader, own.collect(), stream)
    })
}

fn defends(field: Field<'_>, unit: UnitId) -> bool {
    field.setup[unit].side == field.setup.special.key.holder
}

fn forward(field: Field<'_>, unit: UnitId) -> Bearing {
    field.setup.special.homeward[field.setup[unit].side].turned(180)
}

/// First a command's charges, then its moves, then what is done on the spot.
fn orders_for(
    field: Field<'_>,
    leader: LeaderId,
    mut units: Vec<UnitId>,
    stream: &mut Stream,
) -> Option<Action> {
    if let Some(action) = lead(field, leader, &units) {
        return Some(action);
    }
    let activity = |unit: &UnitId| field.state[*unit].activity;
    let begun = units.iter().any(|unit| activity(unit).maneuvered);
    let marched =
        (units.iter().map(activity)).any(|done| done.maneuvered && done.charging.is_none());
    units.retain(|unit| {
        let own = &field.state[*unit];
        own.activated && own.activity.charging.is_none() && own.cohesion != Cohesion::Broken
    });
    // The foremost go first, to make room for the rest.
    units.sort_by_key(|unit| {
        let depth = Spot::default().offset_of(forward(field, *unit), centre(field, *unit));
        -depth.ahead
    });
    if !begun {
        let mut plan = Plan::new(field);
        let charges = (units.iter()).filter_map(|unit| charge(field, &mut plan, *unit, stream));
        let charges: Vec<_> = charges.collect();
        if !charges.is_empty() {
            return Some(Action::Charge(charges));
        }
    }
    if !marched && !units.is_empty() {
        // A whole command leans and swerves alike, which keeps its line.
        let lean = stream.below(7) as i32 - 3;
        let swerve = if stream.below(2) == 0 { 25 } else { -25 };
        let mut plan = Plan::new(field);
        let steps = units.iter().filter_map(|unit| {
            let step = match wish(field, *unit) {
                Wish::Go(goal) => march(field, &mut plan, *unit, goal, [lean, swerve]),
                Wish::Stand => None,
            };
            step.or_else(|| face(field, &mut plan, *unit))
        });
        let steps: Vec<Step> = steps.collect();
        if !steps.is_empty() {
            return Some(Action::Move(steps));
        }
    }
    (units.iter()).find_map(|unit| unlimber(field, *unit).or_else(|| bend(field, *unit)))
}

/// A leader joins the largest of his regiments that charge, and leaves one that is finished.
fn lead(field: Field<'_>, leader: LeaderId, units: &[UnitId]) -> Option<Action> {
    if let Some(unit) = field.state[leader].attached {
        let finished = is_spent(field, unit) || field.state[unit].cohesion == Cohesion::Broken;
        return (finished && field.check_leader(leader).is_ok()).then_some(Action::Detach(leader));
    }
    let charging = (units.iter().copied())
        .filter(|unit| field.state[*unit].activity.charging.is_some() && !is_spent(field, *unit));
    let unit = charging.max_by_key(|unit| field.state[*unit].stands)?;
    let may = field.check_attach(leader, unit).is_ok();
    may.then_some(Action::Attach(leader, unit))
}

fn wish(field: Field<'_>, unit: UnitId) -> Wish {
    let own = &field.state[unit];
    if own.activity.pace == 0 || own.formation == Formation::Unlimbered {
        Wish::Stand
    } else if defends(field, unit) {
        defence::wish(field, unit)
    } else {
        attack::wish(field, unit)
    }
}

fn charge(
    field: Field<'_>,
    plan: &mut Plan<'_>,
    unit: UnitId,
    stream: &mut Stream,
) -> Option<(Step, UnitId)> {
    let own = &field.state[unit];
    if own.formation != Formation::Line || own.activity.pace == 0 {
        return None;
    }
    // The defender charges only those who are through the line.
    let mut targets = plan.within_charge(unit);
    targets.retain(|target| !defends(field, unit) || field.is_on_or_behind_key_position(*target));
    targets.first()?;
    let daring = match defends(field, unit) {
        true => defence::daring(field, unit, stream),
        false => attack::daring(field, unit, stream)?,
    };
    targets.into_iter().take(3).find_map(|target| {
        let [ours, theirs] = field.prospects(unit, target);
        (ours - theirs >= daring).then_some(())?;
        Some((plan.charge(unit, target).ok()?, target))
    })
}

fn march(
    field: Field<'_>,
    plan: &mut Plan<'_>,
    unit: UnitId,
    goal: Spot,
    [lean, swerve]: [i32; 2],
) -> Option<Step> {
    let from = centre(field, unit);
    let (direct, limit) = (from.bearing_to(goal), from.distance(goal));
    if limit < LEAST_MOVE {
        return None;
    }
    let (forward, far) = (forward(field, unit), limit > ENGAGED);
    // Better a fair move off the direct line than a short one along it.
    let fair = (field.allowance(unit, Ground::Broken, 0) / 2)
        .min(limit - 20)
        .max(LEAST_MOVE);
    let lean = if far { lean } else { 0 };
    let tries = [
        (lean, fair),
        (swerve, fair),
        (-swerve, fair),
        (0, LEAST_MOVE),
    ];
    tries.into_iter().find_map(|(turn, least)| {
        let heading = direct.turned(turn);
        let off = forward.turn_to(heading);
        // Turn no more than it takes to keep the heading within an oblique of the front. A short way
        // to the rear is gone with the face to the enemy.
        let facing = match off.abs() {
            ..=90 => forward.turned(off - off.clamp(-OBLIQUE, OBLIQUE)),
            _ if far => heading,
            _ => forward,
        };
        plan.advance(unit, heading, facing, (least, limit)).ok()
    })
}

/// The nearest enemy regiment in range, if the unit's front does not bear on it, with the turn
/// that would face it.
fn outflanker(field: Field<'_>, unit: UnitId) -> Option<i32> {
    let place = field.state[unit].place;
    let range = (field.longest_range(unit) + place.reach()).min(3 * ENGAGED);
    let near = threats(field, unit, range).map(|enemy| centre(field, enemy));
    let nearest = near.min_by_key(|enemy| place.centre.distance(*enemy))?;
    let turn = place.facing.turn_to(place.centre.bearing_to(nearest));
    (!place.in_arc(nearest, OBLIQUE)).then_some(turn)
}

/// Whether a line has cover, and an enemy before it as well.
fn is_pinned(field: Field<'_>, unit: UnitId) -> bool {
    let place = field.state[unit].place;
    let mut near = threats(field, unit, ENGAGED);
    field.state[unit].formation.is_line()
        && near.any(|enemy| place.in_arc(centre(field, enemy), OBLIQUE))
        && field.aligned_behind(unit).is_some()
}

/// Turns to the threat. With none near, a defender at its post faces as it first did.
fn face(field: Field<'_>, plan: &mut Plan<'_>, unit: UnitId) -> Option<Step> {
    let (own, start) = (&field.state[unit], field.setup[unit].start);
    if own.formation.is_column() {
        return None;
    }
    match outflanker(field, unit) {
        Some(_) if is_pinned(field, unit) => None,
        Some(turn) => [turn - turn.clamp(-15, 15), turn / 2]
            .into_iter()
            .find_map(|turn| plan.turn(unit, own.place.facing.turned(turn)).ok()),
        None => {
            let astray = own.place.facing != start.facing && own.formation.is_line();
            let calm = || threats(field, unit, ENGAGED).next().is_none();
            (astray && calm()).then(|| plan.turn(unit, start.facing).ok())?
        }
    }
}

/// A line that cannot turn refuses its threatened flank, for as long as the threat lasts.
fn bend(field: Field<'_>, unit: UnitId) -> Option<Action> {
    let own = &field.state[unit];
    if field.setup.revision < 2 || !own.formation.is_line() || own.activity.maneuvered {
        return None;
    }
    let flanks = threats(field, unit, ENGAGED / 2).filter_map(|enemy| {
        let lie = own.place.offset_of(centre(field, enemy));
        let beside = lie.right.abs() - own.place.frontage / 2 > 2 * lie.ahead.abs();
        beside.then_some(if lie.right < 0 {
            Flank::Left
        } else {
            Flank::Right
        })
    });
    let flank = flanks.min();
    let may = flank != own.refused && field.check_refusal(unit, flank).is_ok();
    may.then(|| Action::Refuse(vec![unit], flank))
}

fn unlimber(field: Field<'_>, unit: UnitId) -> Option<Action> {
    let wanted = field.state[unit].formation == Formation::Limbered
        && match defends(field, unit) {
            true => defence::unlimbers(field, unit),
            false => attack::unlimbers(field, unit),
        };
    let may = wanted && (field.check_formation(unit, Formation::Unlimbered, &[])).is_ok();
    may.then(|| Action::Form(vec![unit], Formation::Unlimbered))
}
