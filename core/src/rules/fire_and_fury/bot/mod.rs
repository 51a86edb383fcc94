//! The bots. The one that plays to win charges for the key position, or holds it.

use super::orders::{Aim, Plan};
use super::prelude::*;
use super::steps::Told;
use crate::Stream;
use crate::play::Bot;

/// No move shorter than this is worth an order.
const LEAST_MOVE: i32 = 100;
/// How far behind the key position its holder gathers his reserves.
const RESERVE_LINE: i32 = 200;
/// Attacking guns unlimber, and skirmishers give way, when the enemy is this near.
const ENGAGED: i32 = 1400;

pub fn suggest(field: Field<'_>, bot: Bot, stream: &mut Stream) -> Order {
    let maneuver = field.state.phase == Phase::Maneuver;
    let action = match bot {
        Bot::Objectives if field.setup.umpired && maneuver => next_check(field),
        Bot::Objectives if maneuver => next_command(field, stream),
        Bot::Objectives if !field.setup.umpired => Some(Action::fire(
            field.fire_at_will(field.willing()),
            Timing::NowAndDone,
        )),
        _ if stream.below(12) == 0 => None,
        _ => (0..12).find_map(|_| {
            let order = Order::from(random_action(field, stream)?);
            field.check(&order).is_ok().then_some(order.action)
        }),
    };
    action.unwrap_or(Action::Done).into()
}

fn next_check(field: Field<'_>) -> Option<Action> {
    let army = field.army(field.state.acting());
    let units: Vec<UnitId> = army
        .filter(|unit| !field.state[*unit].activity.checked)
        .collect();
    (!units.is_empty()).then(|| Action::Check(units, Conditions::default()))
}

/// Commands act in the order of battle's order, so the last that has stirred shows whose turn it is.
fn next_command(field: Field<'_>, stream: &mut Stream) -> Option<Action> {
    let army = field.army(field.state.acting());
    let stirred = army
        .clone()
        .filter(|unit| field.state[*unit].activity.maneuvered);
    let last = stirred.map(|unit| field.setup[unit].leader).max();
    let mut leaders = field.setup.leaders().filter(|leader| Some(*leader) >= last);
    leaders.find_map(|leader| {
        let own = army
            .clone()
            .filter(|unit| field.setup[*unit].leader == leader);
        orders_for(field, leader, own.collect(), stream)
    })
}

/// First a command's charges, then its moves, then its guns unlimber.
fn orders_for(
    field: Field<'_>,
    leader: LeaderId,
    mut units: Vec<UnitId>,
    stream: &mut Stream,
) -> Option<Action> {
    let activity = |unit: &UnitId| field.state[*unit].activity;
    let begun = units.iter().any(|unit| activity(unit).maneuvered);
    let marched =
        (units.iter().map(activity)).any(|done| done.maneuvered && done.charging.is_none());
    units.retain(|unit| {
        let free = field.state[*unit].activated && field.check_free_to_maneuver(*unit).is_ok();
        free && activity(unit).pace > 0 && field.state[*unit].formation != Formation::Unlimbered
    });
    let forward = forward(field, leader);
    let depth = |unit: &UnitId| {
        Spot::default()
            .offset_of(forward, field.state[*unit].place.centre)
            .ahead
    };
    units.sort_by_key(|unit| -depth(unit));
    if !begun {
        let mut plan = Plan::new(field);
        let charges = units
            .iter()
            .filter_map(|unit| charge(field, &mut plan, *unit, stream));
        let charges: Vec<_> = charges.collect();
        if !charges.is_empty() {
            return Some(Action::Charge(charges));
        }
    }
    if !marched {
        let middle = Spot::mean(units.iter().map(|unit| field.state[*unit].place.centre));
        let mut plan = Plan::new(field);
        let steps = units
            .iter()
            .filter_map(|unit| march(field, &mut plan, *unit, middle?, stream));
        let steps: Vec<Step> = steps.collect();
        if !steps.is_empty() {
            return Some(Action::Move(steps));
        }
    }
    let unlimbers = |unit: &&UnitId| {
        is_in_position(field, **unit)
            && field
                .check_formation(**unit, Formation::Unlimbered, &[])
                .is_ok()
    };
    let battery = units.iter().find(unlimbers)?;
    Some(Action::Form(vec![*battery], Formation::Unlimbered))
}

fn forward(field: Field<'_>, leader: LeaderId) -> Bearing {
    field.setup.special.homeward[field.setup[leader].side].turned(180)
}

fn defends(field: Field<'_>, unit: UnitId) -> bool {
    field.setup[unit].side == field.setup.special.key.holder
}

fn nearest_enemy(field: Field<'_>, unit: UnitId) -> Option<(i32, Spot)> {
    let from = field.state[unit].place.centre;
    let enemies = field.army(field.setup[unit].side.other());
    let centres = enemies.map(|enemy| field.state[enemy].place.centre);
    centres.map(|centre| (from.distance(centre), centre)).min()
}

fn charge(
    field: Field<'_>,
    plan: &mut Plan<'_>,
    unit: UnitId,
    stream: &mut Stream,
) -> Option<(Step, UnitId)> {
    let (spec, own) = (&field.setup[unit], &field.state[unit]);
    let spent = spec.freshness(own.stands) == Freshness::Spent;
    if own.formation != Formation::Line || spent && stream.below(2) == 0 {
        return None;
    }
    // The defender leaves his cover only to throw out those who are through the line.
    let wanted =
        |target: &UnitId| !defends(field, unit) || field.is_on_or_behind_key_position(*target);
    let targets = plan.within_charge(unit).into_iter().filter(wanted);
    let mut targets = targets.take(3);
    targets.find_map(|target| Some((plan.charge(unit, target).ok()?, target)))
}

fn is_in_position(field: Field<'_>, battery: UnitId) -> bool {
    let (centre, ridge) = (
        field.state[battery].place.centre,
        &field.setup[battery].unlimbers_on,
    );
    let engaged = nearest_enemy(field, battery).is_some_and(|(range, _)| range <= 2 * ENGAGED);
    if !defends(field, battery) {
        return engaged;
    }
    let mut ridges = field.setup.map.zones_of(Terrain::Ridge);
    let allowed = ridge.is_empty()
        || ridges.any(|zone| names::same(&zone.name, ridge) && zone.outline.contains(centre));
    allowed && field.setup.special.key.line.distance(centre) <= 2 * RESERVE_LINE
}

/// Where a unit wants to be, if not where it is.
fn goal(field: Field<'_>, unit: UnitId, from: Spot) -> Option<Spot> {
    let (spec, own, special) = (&field.setup[unit], &field.state[unit], &field.setup.special);
    let (line, rear) = (special.key.line, special.homeward[special.key.holder]);
    if spec.is_battery && is_in_position(field, unit) {
        return None;
    }
    // Well inside the ends of the line, so that the whole of a regiment fits behind it.
    let abreast = line.nearest(from).toward(line.0.toward(line.1, 1, 2), 1, 5);
    if !defends(field, unit) {
        return (!field.is_behind_key_position(from)).then(|| abreast.step(rear, RESERVE_LINE));
    }
    let threatened = || nearest_enemy(field, unit).is_some_and(|(range, _)| range <= ENGAGED / 2);
    if own.formation == Formation::ExtendedLine {
        return threatened().then(|| from.step(rear, ENGAGED));
    }
    let post = match spec.start.status {
        Status::Reinforcement => abreast.step(rear, RESERVE_LINE),
        _ => spec.start.at,
    };
    (own.cohesion != Cohesion::Broken && from.distance(post) > LEAST_MOVE).then_some(post)
}

/// `middle` is that of the unit's command.
fn march(
    field: Field<'_>,
    plan: &mut Plan<'_>,
    unit: UnitId,
    middle: Spot,
    stream: &mut Stream,
) -> Option<Step> {
    let own = field.state[unit].place.centre;
    // An attacking brigade keeps its line until it is near, by steering as one.
    let far = !defends(field, unit) && field.setup.special.key.line.distance(own) > ENGAGED;
    let from = if far { middle } else { own };
    let goal = goal(field, unit, from)?;
    let (direct, limit) = (from.bearing_to(goal), from.distance(goal));
    let forward = forward(field, field.setup[unit].leader);
    let swerve = if stream.below(2) == 0 { 25 } else { -25 };
    // Better a fair move off the direct line than a short one along it.
    let fair = (field.allowance(unit, Ground::Broken, 0) / 2)
        .min(limit - 20)
        .max(LEAST_MOVE);
    let tries = [(0, fair), (swerve, fair), (-swerve, fair), (0, LEAST_MOVE)];
    tries.into_iter().find_map(|(turn, least)| {
        let heading = direct.turned(turn);
        let off = forward.turn_to(heading);
        // Turn no more than it takes to keep the heading within an oblique of the front.
        let facing = match off.abs() {
            ..=90 => forward.turned(off - off.clamp(-40, 40)),
            _ => forward,
        };
        plan.advance(unit, heading, facing, (least, limit)).ok()
    })
}

/// Any order at all, which may well be illegal.
fn random_action(field: Field<'_>, stream: &mut Stream) -> Option<Action> {
    let side = field.state.acting();
    let army: Vec<UnitId> = field.army(side).collect();
    let unit = *stream.pick(&army)?;
    let (leader, place) = (field.setup[unit].leader, field.state[unit].place);
    let timing = *stream.pick(&[Timing::Later, Timing::Now])?;
    let maneuver = field.state.phase == Phase::Maneuver;
    let kind = stream.below(12);
    Some(match (maneuver, kind) {
        (true, 0) => Action::Form(vec![unit], stream.pick(Formation::NAMED)?.1),
        (true, 1) => Action::Attach(leader, unit),
        _ if field.setup.umpired => {
            let target = *stream.pick(&field.army(side.other()).collect::<Vec<_>>())?;
            let (range, conditions) = (stream.below(40) as i32 * 100, Conditions::default());
            let (firer, told) = (unit, Some(Told { range, conditions }));
            match (maneuver, field.state[unit].activity.checked) {
                (true, true) => Action::ToldCharge(vec![unit], target, conditions),
                (true, false) => Action::Check(vec![unit], conditions),
                (false, _) => Action::Fire(
                    vec![Aim {
                        firer,
                        target,
                        told,
                    }],
                    timing,
                ),
            }
        }
        (true, 2) => Action::Ride(leader, place.centre),
        (true, 3..=5) => Action::Charge(vec![Plan::new(field).charge_nearest(unit).ok()?]),
        (true, _) => {
            let spread = if kind == 6 { 180 } else { 40 };
            let turn = stream.below(2 * spread + 1) as i32 - spread as i32;
            let (heading, facing) = (place.facing.turned(turn), place.facing.turned(turn / 2));
            let mut plan = Plan::new(field);
            let own = army
                .iter()
                .filter(|other| field.setup[**other].leader == leader);
            let reach = (LEAST_MOVE, FARTHEST);
            let steps = own.filter_map(|unit| plan.advance(*unit, heading, facing, reach).ok());
            Some(steps.collect::<Vec<_>>())
                .filter(|steps| !steps.is_empty())
                .map(Action::Move)?
        }
        (false, _) => {
            let shots: Vec<_> = field.shots_of(unit, &[]).take(3).collect();
            Action::fire(vec![*stream.pick(&shots)?], timing)
        }
    })
}
