//! Victory Determination: points, step losses and the ways to win outright.

use crate::play::Outcome;
use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::setup::{Condition, Objective, When};
use crate::rules::shiloh::state::Ending;

/// In half VP.
#[derive(Clone, Copy, Default)]
pub struct Score {
    pub ground: i32,
    pub losses: i32,
    pub wrecked: i32,
}

impl Score {
    pub fn total(self) -> i32 {
        self.ground + self.losses + self.wrecked
    }
}

/// Eliminated or on the Broken Track, of which we take the Available box to be a part.
fn is_lost(field: Field<'_>, unit: UnitId) -> bool {
    matches!(
        field.state[unit].place,
        Place::Broken(_) | Place::Available | Place::Eliminated
    )
}

/// Depleted and on the map, or Depleted when it left the map (16.3 Special Rule 5).
fn is_depleted(field: Field<'_>, unit: UnitId) -> bool {
    field.state[unit].worn && matches!(field.state[unit].place, Place::Map(_) | Place::Left)
}

fn steps_lost(field: Field<'_>, unit: UnitId) -> i32 {
    match is_lost(field, unit) {
        true => 1 + i32::from(field.setup[unit].worn.is_some()),
        false => is_depleted(field, unit).into(),
    }
}

pub fn step_losses(field: Field<'_>, side: Seat) -> i32 {
    field
        .army(side)
        .iter()
        .map(|unit| steps_lost(field, unit))
        .sum()
}

/// 16.6: a battery that starts Depleted has only one step to give.
pub fn union_artillery_steps(field: Field<'_>) -> i32 {
    let guns = field
        .army(UNION)
        .filter(|unit| field.setup[unit].arm == Arm::Artillery);
    let since_the_start =
        |unit| (steps_lost(field, unit) - i32::from(field.setup[unit].start.worn)).max(0);
    guns.iter().map(since_the_start).sum()
}

/// The side for which an objective stands now, whether or not that side scores for it.
pub fn holder(field: Field<'_>, objective: &Objective) -> Seat {
    let taken = |spot: &_| match objective.prize {
        Prize::Field => field.holds(CONFEDERATE, *spot),
        _ => field.state.confederates_control(*spot),
    };
    if objective.spots.iter().any(taken) {
        CONFEDERATE
    } else {
        UNION
    }
}

fn headquarters_taken(field: Field<'_>) -> usize {
    let objectives = field.setup.victory.objectives.iter();
    objectives
        .filter(|o| o.prize == Prize::Headquarters && holder(field, o) == CONFEDERATE)
        .count()
}

/// What the enemy scores for a unit, in half VP.
fn points_for(field: Field<'_>, unit: UnitId) -> i32 {
    let counter = &field.setup[unit];
    let points = field.setup.victory.points.filter(|_| !counter.start.routs);
    points.map_or(0, |points| {
        i32::from(match counter.worn {
            Some(_) if is_lost(field, unit) => points.lost_unit,
            None if is_lost(field, unit) => points.lost_fragile_unit,
            _ if is_depleted(field, unit) => points.depleted_unit,
            _ => 0,
        })
    })
}

pub fn scores(field: Field<'_>) -> PerSeat<Score> {
    let setup = field.setup;
    let mut scores = PerSeat::<Score>::default();
    for objective in &setup.victory.objectives {
        match (objective.prize, holder(field, objective)) {
            (Prize::Camp, CONFEDERATE) | (Prize::Field, UNION) => {}
            (_, side) => scores[side].ground += i32::from(objective.worth),
        }
    }
    let Some(points) = setup.victory.points else {
        return scores;
    };
    for unit in setup.units().iter() {
        scores[field.side(unit).other()].losses += points_for(field, unit);
    }
    for brigade in setup
        .brigades()
        .filter(|brigade| field.state[*brigade].status == Status::Wrecked)
    {
        scores[setup[brigade].side.other()].wrecked += i32::from(points.wrecked_brigade);
    }
    scores
}

fn is_met(field: Field<'_>, condition: &Condition) -> bool {
    let wallace = field.state.wallace.entered;
    field.time() < condition.before
        && condition
            .hex
            .is_none_or(|hex| field.state.confederates_control(hex))
        && condition
            .wallace_before
            .is_none_or(|limit| wallace.is_some_and(|(time, _)| time < limit))
        && (condition.headquarters == 0
            || headquarters_taken(field) >= condition.headquarters.into())
        && (!condition.fewer_step_losses
            || step_losses(field, CONFEDERATE) < step_losses(field, UNION))
        && (condition.artillery_steps == 0
            || union_artillery_steps(field) >= condition.artillery_steps.into())
}

/// Ends the game if it is won, or over, at this moment.
pub fn test(battle: &mut Battle<'_>, moment: When) {
    let field = battle.field();
    if field.state.ending.is_some() {
        return;
    }
    let mut conditions = field.setup.victory.conditions.iter();
    let met = conditions.position(|condition| condition.when <= moment && is_met(field, condition));
    let last_turn = (moment == When::EndOfGame).then_some(Ending::LastTurn);
    if let Some(ending) = met.map(Ending::Condition).or(last_turn) {
        battle.state.ending = Some(ending);
        battle.state.frames.clear();
        battle.say(|field| outcome(field).text);
    }
}

/// How far the Confederate lead is above what they need, in half VP.
fn surplus(field: Field<'_>) -> Option<i32> {
    let (points, scores) = (field.setup.victory.points?, scores(field));
    Some(scores[CONFEDERATE].total() - scores[UNION].total() - 2 * i32::from(points.margin))
}

fn winner(field: Field<'_>) -> Option<Seat> {
    let draws = field
        .setup
        .victory
        .points
        .is_some_and(|points| points.margin_draws);
    match (field.state.ending, surplus(field)) {
        (Some(Ending::Condition(_)), _) => Some(CONFEDERATE),
        (_, Some(0)) if draws => None,
        (_, Some(0..)) => Some(CONFEDERATE),
        _ => Some(UNION),
    }
}

pub fn outcome(field: Field<'_>) -> Outcome {
    let (victory, winner) = (&field.setup.victory, winner(field));
    let verdict = winner.map_or("Draw".into(), |side| format!("{} victory", side_name(side)));
    let text = match (field.state.ending, victory.points) {
        (Some(Ending::Condition(index)), _) => {
            format!("{} at {}", victory.conditions[index].name, field.time())
        }
        (_, Some(points)) => {
            let [union, confederate] = scores(field).0.map(|score| Halves(score.total()));
            let margin = points.winning_lead();
            format!(
                "{verdict}: Confederates {confederate} VP, Union {union} VP; the Confederates needed a lead of {margin}"
            )
        }
        (_, None) => {
            let [union, confederate] = Seat::BOTH.map(|side| step_losses(field, side));
            format!("{verdict}: the Union lost {union} steps, the Confederates {confederate}")
        }
    };
    Outcome { winner, text }
}

/// What a unit's state costs its side beyond the VP that it gives. Where a scenario scores little
/// or nothing for a loss, it is still a loss.
fn wear(field: Field<'_>, unit: UnitId) -> i32 {
    let state = field.state[unit];
    let marks = match is_lost(field, unit) {
        true => worth::ROUT,
        false => (i32::from(state.hits) + i32::from(state.low_ammo)) * worth::MORALE_HIT,
    };
    (steps_lost(field, unit) - points_for(field, unit)).max(0) * worth::STEP + marks
}

/// How well the Confederates stand, in hundredths of a VP. A scenario without points is reckoned
/// in steps and headquarters.
pub fn confederate_advantage(field: Field<'_>) -> i32 {
    const HEADQUARTERS: i32 = 300;
    let surplus = surplus(field);
    let scored = surplus.map_or_else(
        || headquarters_taken(field) as i32 * HEADQUARTERS,
        |surplus| surplus * worth::STEP,
    );
    let wear = |side| -> i32 { field.army(side).iter().map(|unit| wear(field, unit)).sum() };
    let standing = || scored + wear(UNION) - wear(CONFEDERATE);
    // On points the margin itself tells a search more than who won, and with less noise.
    let (standing, win) = match field.state.ending {
        None => return standing(),
        Some(Ending::LastTurn) if surplus.is_some() => (scored, 300),
        Some(_) => (standing(), 2000),
    };
    match winner(field) {
        Some(CONFEDERATE) => standing.max(0) + win,
        Some(_) => standing.min(0) - win,
        None => 0,
    }
}
