//! The bot's brigades: which Order to give, and then whom to shoot, where to go and what to assault.

use super::ground::Survey;
use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::steps::{Activation, ChooseLead, Command, fire};

/// Of 36 rolls, how many must force a test for a shot to be worth its dice.
pub const FAIR_SHOT: usize = 6;

fn best_shot(field: Field<'_>, activation: &Activation) -> Option<(usize, Action)> {
    let (able, manner) = (activation.firers(), activation.manner());
    fire::best(field, fire::shots(field, able, manner), able, manner)
        .filter(|(hits, _)| *hits >= FAIR_SHOT)
}

/// Roughly what a brigade would gain under an Order.
fn merit(
    survey: &Survey<'_>,
    field: Field<'_>,
    brigade: BrigadeId,
    posture: Posture,
    stream: &mut Stream,
) -> i32 {
    let activation = Activation::new(field, brigade, posture);
    let mut merit = 0;
    for unit in activation.movers(field).iter() {
        let gait = activation.gait(field, unit);
        let best = gait
            .and_then(|gait| survey.best_move(unit, gait, posture == Posture::FallBack, stream));
        merit += best.map_or(0, |(gain, _)| gain);
    }
    let engaged = activation.units.filter(|unit| field.is_engaged(unit)).len() as i32;
    let hits = |unit: UnitId| {
        if field.is_engaged(unit) {
            0
        } else {
            i32::from(field.state[unit].hits)
        }
    };
    let hits: i32 = activation.units.iter().map(hits).sum();
    let later = i32::from(!survey.is_last_turn());
    merit += match posture {
        Posture::Attack => 35 * engaged,
        Posture::Defend => 20 * engaged + 12 * hits * later,
        Posture::Limited => 20 * engaged,
        Posture::Regroup => 22 * hits * later + 30 * activation.rebuilds(field).len().min(2) as i32,
        _ => 0,
    };
    // Orders of about the same merit each get their turn.
    merit * (100 + stream.below(60) as i32) / 100 + stream.below(20) as i32
}

pub fn activate(field: Field<'_>, command: &Command, stream: &mut Stream) -> Option<Order> {
    // The brigade nearest the enemy tends to go first, and so clears the roads for the others.
    let enemy = command.side.other();
    let range = |brigade: BrigadeId| {
        let hexes = field
            .regiments(brigade)
            .iter()
            .filter_map(|unit| field.at(unit));
        hexes
            .map(|at| field.range_to(enemy, at))
            .min()
            .unwrap_or(20)
    };
    let ranged = command
        .brigades(field)
        .map(|brigade| (range(brigade), brigade));
    let (range, brigade) = ranged.min_by_key(|(range, _)| range + stream.below(5))?;
    let can_march = command.allows(field, brigade, Posture::Maneuver);
    let sensible = |posture: &Posture| match posture {
        Posture::Attack if can_march && range > 5 => false,
        _ => command.allows(field, brigade, *posture),
    };
    let survey = Survey::new(field, command.side);
    let postures = Posture::all().filter(sensible);
    let posture =
        postures.max_by_key(|posture| merit(&survey, field, brigade, *posture, stream))?;
    Some(Order::Activate(brigade, posture))
}

/// How good an assault is, where anything above 0 is worth making.
pub fn promise(field: Field<'_>, survey: &Survey<'_>, action: &Action) -> Option<i32> {
    let Action::Assault { at, units } = *action else {
        return None;
    };
    let hits = ChooseLead { at, units }.best(field)?.hits(field) as i32;
    Some(hits - 17 + 2 * survey.prize_in(at).min(5) + 4 * i32::from(survey.is_last_turn()))
}

/// Declares what it can before any dice are rolled, to save mail.
pub fn act(field: Field<'_>, activation: &Activation, stream: &mut Stream) -> Option<Order> {
    if let Some((_, shot)) = best_shot(field, activation) {
        return Some(Order::Declare(shot));
    }
    if let Some(rebuild) = stream.pick(&activation.rebuilds(field)) {
        return Some(Order::Declare(rebuild.clone()));
    }
    let survey = Survey::new(field, activation.side(field));
    if !activation.declared.is_empty() && !activation.is_assaulting() {
        return Some(if activation.posture == Posture::Attack {
            Order::Resolve(None)
        } else {
            Order::Done
        });
    }
    // Units go in the order of the set-up, so those before the last to move have chosen to stay.
    let must = activation.posture == Posture::FallBack;
    let last = activation.moved.iter().last().filter(|_| !must);
    for unit in activation
        .movers(field)
        .iter()
        .filter(|unit| Some(*unit) > last)
    {
        if let Some((_, route)) =
            survey.best_move(unit, activation.gait(field, unit)?, must, stream)
        {
            return Some(Order::Act(Action::Move(route)));
        }
    }
    let assaults = activation.possible_assaults(field).into_iter();
    let rated = assaults.filter_map(|action| Some((promise(field, &survey, &action)?, action)));
    let best = rated
        .max_by_key(|(promise, _)| *promise)
        .filter(|(promise, _)| *promise > 0);
    Some(best.map_or(Order::Done, |(_, action)| Order::Declare(action)))
}
