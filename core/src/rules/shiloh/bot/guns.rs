//! The bot's batteries and gunboats. It declares the whole phase at once, to save mail.

use super::brigade::{FAIR_SHOT, rebuilding};
use super::ground::Survey;
use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::steps::{Artillery, BatteryMoves, fire, rebuilds};

/// The river hex nearest to the enemy, if the boat is not there already.
fn anchorage(mover: Mover<'_>) -> Option<Route> {
    let Mover { field, unit, .. } = mover;
    let reach = mover.reach();
    let enemy = field.side(unit).other();
    let best = reach
        .ends(mover)
        .min_by_key(|node| field.range_to(enemy, reach.spots()[*node]))?;
    Some(reach.route(best)).filter(|route| route.end() != field.seen_at(unit))
}

/// A battery's move and what it gains, unless another is already bound for that hex.
fn shift<'r>(
    survey: &Survey<'_>,
    step: &dyn Step,
    unit: UnitId,
    mut declared: impl Iterator<Item = &'r Route>,
) -> Option<(i32, Action)> {
    let plan = survey.plan(unit, step.gaits(survey.field, unit), false);
    let route = plan.route?;
    let is_free = declared.all(|other| other.end() != route.end());
    is_free.then_some((plan.gain, Action::Move(route)))
}

fn action(
    survey: &Survey<'_>,
    artillery: &Artillery,
    unit: UnitId,
    stream: &mut Stream,
) -> Option<Action> {
    let (field, side) = (survey.field, survey.side);
    let afloat = field.setup[unit].arm == Arm::Gunboat;
    let gait = artillery.gait(field, unit)?;
    if afloat
        && artillery.may_move(field, unit)
        && let Some(route) = anchorage(Mover { field, unit, gait })
    {
        return Some(Action::Move(route));
    }
    let mut rated: Vec<(i32, Action)> = Vec::new();
    let shots = fire::shots(field, UnitSet::of(unit), Manner::Ordinary);
    let shot = fire::best(field, shots, artillery.able(field, side), Manner::Ordinary);
    // A better position pays only later, and only if the enemy stays.
    let shot = shot.filter(|(hits, _)| *hits >= if afloat { 1 } else { FAIR_SHOT });
    rated.extend(shot.map(|(hits, shot)| (2 * hits as i32, shot)));
    let state = field.state[unit];
    let marks = i32::from(state.hits) + i32::from(state.low_ammo);
    if marks > 0 && !survey.is_last_turn() {
        rated.push((marks * worth::MORALE_HIT, Action::Rally(unit)));
    }
    let rebuild = stream.pick(&rebuilds(field, UnitSet::of(unit))).cloned();
    rated.extend(rebuild.map(|rebuild| (rebuilding(field, unit), rebuild)));
    if !afloat && artillery.may_move(field, unit) {
        let declared = artillery.plans[side]
            .iter()
            .filter_map(|deed| match &deed.action {
                Action::Move(route) => Some(route),
                _ => None,
            });
        rated.extend(shift(survey, artillery, unit, declared));
    }
    rated.sort_by_key(|(worth, _)| -worth);
    rated.into_iter().map(|(_, action)| action).find(|action| {
        let order = Order::Declare(action.clone());
        artillery.check(field, &order, Strictness::Full).is_ok()
    })
}

pub fn act(field: Field<'_>, artillery: &Artillery, stream: &mut Stream) -> Order {
    if let Some(forced) = artillery.forced(field) {
        return forced;
    }
    let side = artillery.side();
    let survey = Survey::new(field, side, stream);
    // Batteries are taken in the order of the set-up, so those before the last have chosen to wait.
    let last = artillery.plans[side]
        .last()
        .and_then(|deed| deed.action.unit());
    let mut units = artillery
        .able(field, side)
        .iter()
        .filter(|unit| Some(*unit) > last);
    let action = units.find_map(|unit| action(&survey, artillery, unit, stream));
    action.map_or(Order::Done, Order::Declare)
}

pub fn move_together(field: Field<'_>, step: &BatteryMoves, stream: &mut Stream) -> Option<Order> {
    let side = step.declaring?;
    let survey = Survey::new(field, side, stream);
    let routes = || step.moves.iter().map(|(_, route)| route);
    let last = routes()
        .map(|route| route.unit)
        .rfind(|unit| field.side(*unit) == side);
    let mut units = step.movers(field).iter().filter(|unit| Some(*unit) > last);
    let shift = units.find_map(|unit| shift(&survey, step, unit, routes()));
    Some(shift.map_or(Order::Done, |(_, action)| Order::Declare(action)))
}
