//! Where a unit wants to be: which objective is its own, and what each hex in reach is worth.

use crate::kit::flood::Flood;
use crate::rules::shiloh::field::movement::ground_cost;
use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::setup::Objective;
use crate::rules::shiloh::steps::victory::holder;

/// In half MP: more than any march.
const FAR: u16 = 2000;
/// In half MP: what infantry covers in a turn.
const A_TURN: i32 = 15;

/// An objective as the bots see it.
#[derive(Clone, Copy)]
struct Goal<'a> {
    /// How much the margin changes with it, in half VP.
    worth: i32,
    /// From each hex, in half MP for infantry.
    cost: &'a Flood<HexId>,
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

impl<'a> Goal<'a> {
    fn new(field: Field<'_>, objective: &Objective, cost: &'a Flood<HexId>) -> Self {
        let setup = field.setup;
        let conditions = &setup.victory.conditions;
        let decisive = conditions
            .iter()
            .any(|way| way.hex.is_some_and(|hex| objective.spots == [hex]));
        let counted = objective.prize == Prize::Headquarters
            && conditions.iter().any(|way| way.headquarters > 0);
        let swing = if matches!(objective.prize, Prize::Camp | Prize::Field) {
            1
        } else {
            2
        };
        let worth =
            swing * i32::from(objective.worth) + 12 * i32::from(decisive) + 8 * i32::from(counted);
        Goal { worth, cost }
    }

    fn from(&self, spot: HexId) -> i32 {
        self.cost.cost(spot).min(FAR).into()
    }
}

/// One side's reading of the field, made once for each order.
pub struct Survey<'a> {
    field: Field<'a>,
    side: Seat,
    friends: Vec<(UnitId, HexId)>,
    /// Each goal that matters now, with its urgency and whether the enemy has it.
    goals: Vec<(Goal<'a>, &'a Objective, i32, bool)>,
    turns_left: i32,
}

impl<'a> Survey<'a> {
    pub fn new(field: Field<'a>, side: Seat) -> Self {
        let objectives = &field.setup.victory.objectives;
        let all = field
            .setup
            .marches
            .get_or_init(|| objectives.iter().map(|o| march(field, o)).collect());
        let infantry = |side| {
            field
                .positions(side)
                .filter(|(unit, _)| field.is_infantry(*unit))
                .collect::<Vec<_>>()
        };
        let enemies = infantry(side.other());
        let turns_left = i32::from(field.time().turns_until(field.setup.special.last)) + 1;
        let goals = all.iter().zip(objectives).map(|(cost, objective)| {
            let goal = Goal::new(field, objective, cost);
            let threat = enemies
                .iter()
                .map(|(_, at)| goal.from(*at))
                .min()
                .unwrap_or(FAR.into());
            let lost = holder(field, objective) != side;
            let urgency = match (side, lost, objective.prize) {
                (CONFEDERATE, true, _) | (CONFEDERATE, false, Prize::Field) => 16,
                (CONFEDERATE, false, _) if threat <= A_TURN => 8,
                (CONFEDERATE, false, _) => 0,
                (UNION, _, Prize::Field) => 1,
                (UNION, true, _) if threat == 0 => 2,
                (UNION, true, _) => 10,
                (UNION, false, _) => 1 + 16 * A_TURN / (A_TURN + threat / 2),
            };
            (goal, objective, goal.worth * urgency, lost)
        });
        Survey {
            field,
            side,
            friends: infantry(side),
            goals: goals.filter(|(_, _, urgency, _)| *urgency > 0).collect(),
            turns_left,
        }
    }

    pub fn is_last_turn(&self) -> bool {
        self.turns_left == 1
    }

    /// The goal that is worth most for its distance, and has the fewest friends nearer to it.
    fn goal_of(&self, unit: UnitId, at: HexId) -> Option<Goal<'a>> {
        let appeal = |(goal, _, urgency, _): &&(Goal, _, i32, _)| {
            let distance = goal.from(at);
            let nearer = self
                .friends
                .iter()
                .filter(|(other, spot)| (goal.from(*spot), *other) < (distance, unit));
            let too_far = if distance > self.turns_left * A_TURN {
                8
            } else {
                1
            };
            urgency * 4096 / ((distance + 16) * (1 + nearer.count() as i32) * too_far)
        };
        self.goals.iter().max_by_key(appeal).map(|(goal, ..)| *goal)
    }

    /// What taking a hex from the enemy gains, in half VP.
    pub fn prize_in(&self, spot: HexId) -> i32 {
        if !self.field.setup[spot].contested {
            return 0;
        }
        let here = self
            .goals
            .iter()
            .filter(|(goal, _, _, lost)| *lost && goal.from(spot) == 0);
        here.map(|(goal, ..)| goal.worth).sum()
    }

    /// What it is worth to end a move next to the enemy, for a unit that may then assault.
    fn prospect(&self, unit: UnitId, spot: HexId) -> i32 {
        let field = self.field;
        let against = |at: HexId| {
            let defenders = field.stack(at);
            let helpers = field.next_to(field.infantry(self.side), at).with(unit);
            let edge = field.total_strength(helpers).min(20) as i32
                - field.total_strength(defenders) as i32;
            let steadiness = field
                .lead(defenders)
                .map_or(0, |lead| i32::from(field.cohesion(lead).value()));
            (30 + 3 * edge - 6 * steadiness).clamp(-20, 60) + 10 * self.prize_in(at).min(8)
        };
        let enemies = field
            .setup
            .around(spot)
            .filter(|at| field.holds(self.side.other(), *at));
        let frailty = 12 * i32::from(field.state[unit].hits) + 12 * i32::from(field.is_spent(unit));
        enemies.map(against).max().unwrap_or(0) - frailty
    }

    fn value(&self, unit: UnitId, goal: Option<Goal<'a>>, spot: HexId, assaults: bool) -> i32 {
        let field = self.field;
        let distance = goal.map_or(0, |goal| goal.from(spot));
        let arrival = goal
            .filter(|_| distance == 0)
            .map_or(0, |goal| 8 * goal.worth.min(12));
        let cover =
            3 * i32::from(self.side == UNION && field.setup[spot].terrain == Terrain::Woods);
        let contact = match field.state.is_next_to(spot, self.side.other()) {
            true if assaults => self.prospect(unit, spot),
            true if field.is_spent(unit) || !field.is_infantry(unit) => -30,
            true => -8,
            false => 0,
        };
        let late = self.is_last_turn() && distance > 0;
        arrival + cover + contact - distance * if late { 1 } else { 3 }
    }

    /// The unit's best move and what it gains, unless it does better to stay.
    pub fn best_move(
        &self,
        unit: UnitId,
        gait: Gait,
        must: bool,
        stream: &mut Stream,
    ) -> Option<(i32, Route)> {
        let field = self.field;
        let mover = Mover { field, unit, gait };
        let reach = mover.reach();
        let start = field.at(unit);
        let goal = self.goal_of(unit, start.or(reach.spots().first().copied())?);
        let assaults = matches!(gait.pace, Pace::Engaging | Pace::Charge);
        // Leaving the enemy's side draws his fire, and a reinforcement has nowhere to stay.
        let stay = start.map_or(-10_000, |at| {
            self.value(unit, goal, at, assaults) + 4 + 12 * i32::from(field.is_engaged(unit))
        });
        let seed = stream.below(1 << 16) as usize;
        let rate = |node: usize| {
            let spot = reach.spots()[node];
            let taken: i32 = match field.is_infantry(unit) {
                true => reach.back_from(node).map(|spot| self.prize_in(spot)).sum(),
                false => 0,
            };
            let noise = ((spot.index() + 1) * (2 * seed + 1) / 64 % 5) as i32;
            (
                self.value(unit, goal, spot, assaults) + 30 * taken + noise,
                node,
            )
        };
        let (value, node) = reach.ends(mover).map(rate).max()?;
        (must || value > stay).then(|| ((value - stay).min(400), reach.route(node)))
    }
}
