//! Which objectives matter to a side now, and which of them each unit makes its own.

use crate::kit::flood::Flood;
use crate::rules::shiloh::field::movement::ground_cost;
use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::setup::{Condition, Objective};
use crate::rules::shiloh::steps::victory::holder;

/// In half MP: more than any march.
const FAR: u16 = 2000;
/// In half MP: what infantry covers in a turn.
const A_TURN: i32 = 15;
/// In half MP: an enemy this far from an objective makes it half as urgent as one beside it.
const THREATENING: i32 = 20;

/// An objective as one side sees it.
#[derive(Clone, Copy)]
pub struct Goal<'a> {
    pub objective: &'a Objective,
    /// How much hangs on it, in half VP.
    pub worth: i32,
    /// The enemy has it, or a unit must stand in it for it to count.
    pub is_wanted: bool,
    /// It may decide the battle outright.
    pub is_vital: bool,
    /// The march of the nearest enemy regiment to it.
    threat: i32,
    urgency: i32,
    /// From each hex, in half MP for infantry.
    cost: &'a Flood<HexId>,
}

impl Goal<'_> {
    pub fn from(&self, spot: HexId) -> i32 {
        self.cost.cost(spot).min(FAR).into()
    }
}

fn march(field: Field<'_>, objective: &Objective) -> Flood<HexId> {
    let (map, goals) = (
        &field.setup.map.hexes,
        objective.spots.iter().map(|spot| (*spot, 0)),
    );
    Flood::spread(map, goals, (FAR - 1, None), |spot, step, _| {
        ground_cost(field, true, map[spot].ways[step], spot).map(|cost| cost as u8)
    })
}

/// The ways to win outright that are still open.
fn conditions<'a>(field: Field<'a>) -> impl Iterator<Item = &'a Condition> {
    let wallace = field.state.wallace.entered;
    field.setup.victory.conditions.iter().filter(move |way| {
        let in_time = |limit| wallace.is_some_and(|(time, _)| time < limit);
        field.time() < way.before && way.wallace_before.is_none_or(in_time)
    })
}

fn is_won_by(way: &Condition, objective: &Objective) -> bool {
    way.artillery_steps == 0 && way.hex.is_some_and(|hex| objective.spots == [hex])
}

fn worth(field: Field<'_>, side: Seat, objective: &Objective) -> i32 {
    let decisive = |way: &Condition| match way.hex {
        _ if side == UNION && is_won_by(way, objective) => 30,
        Some(hex) if objective.spots != [hex] => 0,
        Some(_) => 12,
        None if objective.prize == Prize::Headquarters && way.headquarters > 0 => 8,
        None => 0,
    };
    let swing = match objective.prize {
        Prize::Camp | Prize::Field => 1,
        Prize::Hex | Prize::Headquarters => 2,
    };
    swing * i32::from(objective.worth) + conditions(field).map(decisive).max().unwrap_or(0)
}

/// Where some number of headquarters would lose the battle, the Union cannot hold them all. It
/// delays at those that the enemy will reach first, and makes its stand at the one that would
/// complete the number.
fn choose_a_stand(field: Field<'_>, goals: &mut [Goal<'_>]) {
    let needed = conditions(field).map(|way| usize::from(way.headquarters));
    let Some(needed) = needed.filter(|needed| *needed > 0).min() else {
        return;
    };
    let mut headquarters: Vec<&mut Goal<'_>> = (goals.iter_mut())
        .filter(|goal| goal.objective.prize == Prize::Headquarters)
        .collect();
    headquarters.sort_by_key(|goal| (!goal.is_wanted, goal.threat));
    if let Some(stand) = headquarters.get_mut(needed - 1) {
        stand.worth += 80;
        stand.is_vital = true;
    }
}

pub struct Goals<'a> {
    goals: Vec<Goal<'a>>,
    pub turns_left: i32,
}

impl<'a> Goals<'a> {
    pub fn new(field: Field<'a>, side: Seat, enemies: &[(UnitId, HexId)]) -> Self {
        let (setup, objectives) = (field.setup, &field.setup.victory.objectives);
        let marches =
            (setup.marches).get_or_init(|| objectives.iter().map(|o| march(field, o)).collect());
        let turns_left = i32::from(field.time().turns_until(setup.special.last)) + 1;
        let goal = |(cost, objective): (&'a Flood<HexId>, &'a Objective)| {
            let threat = enemies.iter().map(|(_, at)| cost.cost(*at));
            Goal {
                objective,
                worth: worth(field, side, objective),
                is_wanted: holder(field, objective) != side
                    || (side == CONFEDERATE && objective.prize == Prize::Field),
                is_vital: conditions(field).any(|way| {
                    let counts = way.headquarters > 0 && objective.prize == Prize::Headquarters;
                    is_won_by(way, objective) || (side == CONFEDERATE && counts)
                }),
                threat: threat.fold(FAR, u16::min).into(),
                urgency: 0,
                cost,
            }
        };
        let mut goals: Vec<Goal<'a>> = marches.iter().zip(objectives).map(goal).collect();
        if side == UNION {
            choose_a_stand(field, &mut goals);
        }
        for goal in &mut goals {
            let (threat, near) = (goal.threat, THREATENING.pow(2));
            let weight = match (side, goal.is_wanted, goal.objective.prize) {
                (CONFEDERATE, true, _) => 16,
                (CONFEDERATE, false, _) if threat <= A_TURN => 8,
                (CONFEDERATE, false, _) => 0,
                (UNION, true, _) => 6,
                (UNION, false, _) if threat > (turns_left + 1) * A_TURN => 0,
                (UNION, false, Prize::Field) => 2,
                (UNION, false, _) => 1 + 32 * near / (near + threat * threat),
            };
            // A defender who cannot hold everything does best to gather at the chief objectives.
            let rank = match side {
                UNION => 1 + 2 * goal.worth.min(12),
                CONFEDERATE => 1,
            };
            goal.urgency = goal.worth * weight * rank;
        }
        goals.retain(|goal| goal.urgency > 0);
        Goals { goals, turns_left }
    }

    /// The goal that is worth most for its distance and has the fewest regiments nearer to it,
    /// and how many those are.
    pub fn of(
        &self,
        unit: UnitId,
        at: HexId,
        friends: &[(UnitId, HexId)],
    ) -> Option<(Goal<'a>, i32)> {
        let mut best: Option<(i32, Goal<'a>, i32)> = None;
        for goal in &self.goals {
            let distance = goal.from(at);
            let too_far = if distance > self.turns_left * A_TURN {
                8
            } else {
                1
            };
            let alone = goal.urgency.saturating_mul(4096) / ((distance + 16) * too_far);
            if best.is_some_and(|(appeal, ..)| appeal >= alone) {
                continue;
            }
            let is_nearer =
                |(other, spot): &&(UnitId, HexId)| (goal.from(*spot), *other) < (distance, unit);
            let nearer = friends.iter().filter(is_nearer).count() as i32;
            if best.is_none_or(|(appeal, ..)| appeal < alone / (1 + nearer)) {
                best = Some((alone / (1 + nearer), *goal, nearer));
            }
        }
        best.map(|(_, goal, nearer)| (goal, nearer))
    }

    /// What taking a hex from the enemy gains, in half VP.
    pub fn prize_in(&self, field: Field<'_>, spot: HexId) -> i32 {
        if !field.setup[spot].contested {
            return 0;
        }
        let here = |goal: &&Goal<'_>| goal.is_wanted && goal.from(spot) == 0;
        self.goals.iter().filter(here).map(|goal| goal.worth).sum()
    }
}
