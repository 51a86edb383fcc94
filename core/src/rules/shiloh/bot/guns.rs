//! The bot's batteries and gunboats. It declares the whole phase at once, to save mail.

use super::brigade::FAIR_SHOT;
use super::ground::Survey;
use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::steps::{Artillery, fire};

/// Guns come no nearer to the enemy than this of their own accord.
const SAFE_RANGE: u32 = 3;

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

fn action(
    field: Field<'_>,
    artillery: &Artillery,
    survey: &Survey<'_>,
    unit: UnitId,
    stream: &mut Stream,
) -> Option<Action> {
    let side = artillery.side();
    let legal = |action: &Action| {
        artillery
            .check(field, &Order::Declare(action.clone()), Strictness::Full)
            .is_ok()
    };
    let mover = Mover {
        field,
        unit,
        gait: artillery.gait(field, unit)?,
    };
    let afloat = field.setup[unit].arm == Arm::Gunboat;
    if afloat
        && !artillery.placed.has(unit)
        && let Some(route) = anchorage(mover)
    {
        return Some(Action::Move(route)).filter(legal);
    }
    let shots = fire::shots(field, UnitSet::of(unit), Manner::Ordinary);
    match fire::best(field, shots, artillery.able(field, side), Manner::Ordinary) {
        Some((hits, shot)) if hits >= FAIR_SHOT || (afloat && hits > 0) => return Some(shot),
        _ if afloat => return None,
        _ if field.state[unit].hits > 0 => return Some(Action::Rally(unit)).filter(legal),
        _ => {}
    }
    if !artillery.may_move(field, unit) {
        return None;
    }
    let (_, route) = survey.best_move(unit, mover.gait, false, stream)?;
    let range = |spot| field.range_to(side.other(), spot);
    let safe = range(route.end()?) >= SAFE_RANGE.min(field.at(unit).map_or(0, range) + 1);
    let claimed =
        |other: &Action| matches!(other, Action::Move(other) if other.end() == route.end());
    let free = !artillery.plans[side]
        .iter()
        .any(|deed| claimed(&deed.action));
    (safe && free).then_some(Action::Move(route))
}

pub fn act(field: Field<'_>, artillery: &Artillery, stream: &mut Stream) -> Order {
    if let Some(forced) = artillery.forced(field) {
        return forced;
    }
    let side = artillery.side();
    let survey = Survey::new(field, side);
    // Batteries are taken in the order of the set-up, so those before the last have chosen to wait.
    let last = artillery.plans[side]
        .last()
        .and_then(|deed| deed.action.unit());
    let mut units = artillery
        .able(field, side)
        .iter()
        .filter(|unit| Some(*unit) > last);
    let action = units.find_map(|unit| action(field, artillery, &survey, unit, stream));
    action.map_or(Order::Done, Order::Declare)
}
