//! The bot's Movement Phase: a brigade to an order.

use super::manoeuvre::Planner;
use crate::Stream;
use crate::play::Strictness;
use crate::rules::bloody_april::field::Look;
use crate::rules::bloody_april::orders::{Drill, Leg, Order};
use crate::rules::bloody_april::setup::{HexId, Kind, UnitId};
use crate::rules::bloody_april::state::{Mark, Phase};
use crate::rules::bloody_april::steps::march::rehearse;

/// The bot takes its counters in this order, so the last one that has moved shows where it left off.
fn place_in_turn(look: Look<'_>, id: UnitId) -> (Option<UnitId>, bool, UnitId) {
    let last = Some(UnitId(u16::MAX));
    match look.kind(id) {
        Kind::Commander | Kind::Wagon => (last, false, id),
        Kind::Officer => (Some(id), true, id),
        _ => (look.state[id].leader, false, id),
    }
}

pub fn next_order(look: Look<'_>, stream: &mut Stream) -> Order {
    let side = look.state.phasing;
    let ours = look
        .setup
        .forces
        .ids()
        .filter(|id| look.state[*id].side == side);
    if let Some(prone) = ours
        .clone()
        .find(|id| look.state[*id].is(Mark::Prone) && look.may_drill(Drill::Rise, *id).is_ok())
    {
        return Order::Drill(Drill::Rise, vec![prone]);
    }
    let patrols = |id: &UnitId| matches!(look.kind(*id), Kind::Picket | Kind::Aide);
    let patrolling = look.state.phase == Phase::Patrol;
    let mut queue: Vec<UnitId> = ours.filter(|id| patrols(id) == patrolling).collect();
    queue.sort_by_cached_key(|id| place_in_turn(look, *id));
    let ordered =
        |id: &UnitId| look.state[*id].spent > 0 || look.state[*id].is(Mark::Stopped) && !patrolling;
    let first = queue.iter().rposition(ordered).map_or(0, |last| last + 1);
    let enemies = look
        .army(side.other())
        .filter(|(id, _)| look.kind(*id) != Kind::Picket);
    let enemies: Vec<HexId> = enemies.map(|(_, hex)| hex).collect();
    let (setup, mut state) = (look.setup, look.state.clone());
    let mut legs: Vec<Leg> = Vec::new();
    for &unit in &queue[first..] {
        if legs
            .first()
            .is_some_and(|leg| place_in_turn(look, leg.unit).0 != place_in_turn(look, unit).0)
        {
            break;
        }
        let look = Look {
            state: &state,
            ..look
        };
        if look.may_order(unit).is_err() {
            continue;
        }
        let mut planner = Planner {
            look,
            id: unit,
            unit: state[unit],
            enemies: &enemies,
            stream,
        };
        let leg = Leg {
            unit,
            steps: planner.steps(),
        };
        if !leg.steps.is_empty()
            && look
                .check_move(std::slice::from_ref(&leg), Strictness::Full)
                .is_ok()
        {
            rehearse(setup, &mut state, &leg);
            legs.push(leg);
        }
    }
    if legs.is_empty() {
        Order::Done
    } else {
        Order::Move(legs)
    }
}
