//! The bot's Movement Phase: a brigade to an order.

use super::mission::Mission;
use super::planner::{Planner, place_of};
use crate::rules::bloody_april::prelude::*;
use crate::rules::bloody_april::steps::march::rehearse;

/// The bot takes its counters in this order, so the last one that has moved shows where it left off.
fn place_in_turn(field: Field<'_>, id: UnitId) -> (Option<UnitId>, bool, UnitId) {
    let last = Some(UnitId(u16::MAX));
    match field.kind(id) {
        Kind::Commander | Kind::Wagon => (last, false, id),
        Kind::Officer => (Some(id), true, id),
        _ => (field.state[id].leader, false, id),
    }
}

pub fn next_order(field: Field<'_>, stream: &mut Stream) -> Order {
    let side = field.state.phasing;
    let ours = field
        .setup
        .forces
        .ids()
        .filter(|id| field.state[*id].side == side);
    if let Some(prone) = ours
        .clone()
        .find(|id| field.state[*id].is(Mark::Prone) && field.may_drill(Drill::Rise, *id).is_ok())
    {
        return Order::Drill(Drill::Rise, vec![prone]);
    }
    let patrols = |id: &UnitId| field.kind(*id).patrols();
    let patrolling = field.state.phase == Phase::Patrol;
    let mut queue: Vec<UnitId> = ours.filter(|id| patrols(id) == patrolling).collect();
    queue.sort_by_cached_key(|id| place_in_turn(field, *id));
    let ordered = |id: &UnitId| {
        field.state[*id].spent > 0 || field.state[*id].is(Mark::Stopped) && !patrolling
    };
    let first = queue.iter().rposition(ordered).map_or(0, |last| last + 1);
    let enemies = field
        .army(side.other())
        .filter(|(id, _)| field.kind(*id) != Kind::Picket);
    let enemies: Vec<HexId> = enemies.map(|(_, hex)| hex).collect();
    let (setup, mut state) = (field.setup, field.state.clone());
    let mut legs: Vec<Leg> = Vec::new();
    let mut last: Option<(Option<UnitId>, Mission)> = None;
    for &unit in &queue[first..] {
        if legs
            .first()
            .is_some_and(|leg| place_in_turn(field, leg.unit).0 != place_in_turn(field, unit).0)
        {
            break;
        }
        let field = Field {
            state: &state,
            ..field
        };
        if field.may_order(unit).is_err() {
            continue;
        }
        // A brigade's mission is settled before the first of it moves.
        let leader = state[unit].leader.filter(|id| state[*id].at.is_some());
        let mission = match last.filter(|(whose, _)| leader.is_some() && *whose == leader) {
            Some((_, mission)) => mission,
            None => {
                let post = place_of(field, leader.unwrap_or(unit));
                Mission::new(field, state[unit].leader, post, &enemies)
            }
        };
        last = Some((leader, mission));
        let steps = Planner::new(field, unit, mission, &enemies, stream).steps();
        let leg = Leg { unit, steps };
        if !leg.steps.is_empty()
            && field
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
