//! The bot's brigades: which Order to give, and then whom to shoot, where to go and what to assault.

use super::contact::promise;
use super::ground::Survey;
use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::steps::{Activation, Command, fire};

/// Of 36 rolls, how many must force a test for a shot to be worth its dice.
pub const FAIR_SHOT: usize = 6;
/// How far from the enemy a brigade counts as, with no regiment on the map.
const OFF_THE_MAP: u32 = 20;

/// Each roll in 36 that forces a test costs the enemy about a hundredth of a VP, so the count
/// serves as the shot's worth.
fn best_shot(field: Field<'_>, activation: &Activation, units: UnitSet) -> Option<(usize, Action)> {
    let (able, manner) = (activation.firers(), activation.manner());
    fire::best(field, fire::shots(field, units, manner), able, manner)
        .filter(|(hits, _)| *hits >= FAIR_SHOT)
}

/// What a try at rebuilding a unit is worth.
pub fn rebuilding(field: Field<'_>, unit: UnitId) -> i32 {
    let regained = worth::STEP + field.at(unit).map_or(worth::ROUT, |_| 0);
    regained * i32::from(field.face(unit).cr.value.min(6)) / 6
}

/// What a brigade would regain by its rallying and rebuilding.
fn recovery(survey: &Survey<'_>, activation: &Activation) -> i32 {
    let field = survey.field;
    let rally = |unit: UnitId| {
        let state = field.state[unit];
        match activation.posture {
            _ if survey.is_last_turn() || field.is_engaged(unit) => 0,
            Posture::Defend => i32::from(state.hits.min(1)),
            Posture::Regroup => i32::from(state.hits) + 2 * i32::from(state.low_ammo),
            _ => 0,
        }
    };
    let tries: UnitSet = activation
        .rebuilds(field)
        .iter()
        .filter_map(Action::unit)
        .collect();
    let tries = tries.iter().take(field.setup[Fig::Rebuilds].value.into());
    let rallied: i32 = activation.units.iter().map(rally).sum();
    let rebuilt: i32 = tries.map(|unit| rebuilding(field, unit)).sum();
    25 * rallied + rebuilt * 13 / 10
}

/// Roughly what a brigade would gain under an Order.
fn merit(survey: &Survey<'_>, brigade: BrigadeId, posture: Posture) -> i32 {
    let field = survey.field;
    let activation = Activation::new(field, brigade, posture);
    let must = posture == Posture::FallBack;
    let moves = activation.movers(field).iter();
    let moves = moves.map(|unit| survey.plan(unit, activation.gaits(field, unit), must).gain);
    let shots = activation.firers().iter();
    let shots = shots.filter_map(|unit| best_shot(field, &activation, UnitSet::of(unit)));
    let fire: usize = shots.map(|(hits, _)| hits).sum();
    // The chance to Fall Back! may not come again, once the camps are lost.
    let timeliness = if must { 40 } else { 0 };
    timeliness + moves.sum::<i32>() + fire as i32 + recovery(survey, &activation)
}

fn range(field: Field<'_>, brigade: BrigadeId) -> u32 {
    field.range_to_enemy(brigade).unwrap_or(OFF_THE_MAP)
}

pub fn activate(field: Field<'_>, command: &Command, stream: &mut Stream) -> Option<Order> {
    // The brigade nearest the enemy tends to go first, and so clears the roads for the others.
    let ranged = command
        .brigades(field)
        .map(|brigade| (range(field, brigade), brigade));
    let (range, brigade) = ranged.min_by_key(|(range, _)| range + stream.below(5))?;
    let is_far = range > 5 && command.allows(field, brigade, Posture::Maneuver);
    let sensible = |posture: &Posture| match posture {
        Posture::Attack | Posture::Defend | Posture::FallBack if is_far => false,
        _ => command.allows(field, brigade, *posture),
    };
    let survey = Survey::new(field, command.side, stream);
    // Orders of about the same merit each get their turn.
    let rate = |posture: &Posture| {
        merit(&survey, brigade, *posture) * (100 + stream.below(40) as i32) / 100
            + stream.below(25) as i32
    };
    let posture = Posture::all().filter(sensible).max_by_key(rate)?;
    Some(Order::Activate(brigade, posture))
}

/// The division whose sleeping brigades are nearest to the enemy tends to be alerted first.
pub fn alert(field: Field<'_>, orders: Vec<Order>, stream: &mut Stream) -> Option<Order> {
    orders.into_iter().min_by_key(|order| {
        let Order::Alert(leader) = *order else {
            return u32::MAX;
        };
        let asleep = field
            .setup
            .brigades_of(leader)
            .filter(|brigade| field.state[*brigade].status.is_dormant());
        let nearest = asleep.map(|brigade| range(field, brigade)).min();
        nearest.unwrap_or(0) + stream.below(10)
    })
}

/// Declares what it can before any dice are rolled, to save mail.
pub fn act(field: Field<'_>, activation: &Activation, stream: &mut Stream) -> Option<Order> {
    if let Some((_, shot)) = best_shot(field, activation, activation.firers()) {
        return Some(Order::Declare(shot));
    }
    let rebuilds = activation.rebuilds(field).into_iter();
    let worth = |action: &Action| action.unit().map_or(0, |unit| rebuilding(field, unit));
    if let Some(rebuild) = rebuilds.max_by_key(|action| worth(action) + stream.below(8) as i32) {
        return Some(Order::Declare(rebuild));
    }
    if !activation.declared.is_empty() && !activation.is_assaulting() {
        return Some(match activation.posture {
            Posture::Attack | Posture::Defend => Order::Resolve(None),
            _ => Order::Done,
        });
    }
    let survey = Survey::new(field, activation.side(field), stream);
    // Units go in the order of the set-up, so those before the last to move have chosen to stay.
    let must = activation.posture == Posture::FallBack;
    let last = activation.moved.iter().last().filter(|_| !must);
    let mut movers = activation
        .movers(field)
        .iter()
        .filter(|unit| Some(*unit) > last);
    let plan = |unit| survey.plan(unit, activation.gaits(field, unit), must).route;
    if let Some(route) = movers.find_map(plan) {
        return Some(Order::Act(Action::Move(route)));
    }
    let assaults = activation.possible_assaults(field).into_iter();
    let rated = assaults.filter_map(|action| {
        Some((
            promise(&survey, &action)? + stream.below(17) as i32 - 8,
            action,
        ))
    });
    let best = rated
        .max_by_key(|(promise, _)| *promise)
        .filter(|(promise, _)| *promise > 0);
    Some(best.map_or(Order::Done, |(_, action)| Order::Declare(action)))
}
