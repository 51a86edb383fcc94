//! The bot's guns: in action wherever they have a target, and away before the enemy can take them.

use super::mission::{Task, attacks, is_steady};
use super::planner::Planner;
use crate::rules::bloody_april::prelude::*;
use crate::rules::bloody_april::steps::fire::RAPID_ROUNDS;

/// Beyond this, a gun's fire is not worth choosing a place for.
const USEFUL_RANGE: i32 = 8;
/// So near, a target is worth the rounds of rapid fire.
const CANISTER: u32 = 2;

/// Every unit's strongest shot, and rapid fire by guns that the enemy is close to.
pub fn volley(field: Field<'_>, ready: &[UnitId]) -> Order {
    let mut aims = field.fire_at_will(ready, u32::MAX);
    let earlier: Vec<Shot> = field.declared().copied().collect();
    for aim in &mut aims {
        let unit = &field.state[aim.unit];
        let range = unit.at.map(|at| field.map().distance(at, aim.target));
        let rapid = Aim {
            rapid: true,
            ..*aim
        };

        if range.is_some_and(|range| range <= CANISTER)
            && unit.ammunition > RAPID_ROUNDS
            && (field.shot(rapid, &earlier, field.occasion(), Strictness::Full)).is_ok()
        {
            *aim = rapid;
        }
    }
    match aims.is_empty() {
        true => Order::Done,
        false => Order::Fire { aims, done: true },
    }
}

impl Planner<'_> {
    /// Whether the enemy could come at guns in this hex, with too few of `regiments` in his way.
    fn is_exposed(&self, hex: HexId, regiments: &[HexId]) -> bool {
        // Guns on the defence are lost with the ground, so they leave sooner.
        let (reach, needed) = if attacks(self.field) { (2, 1) } else { (3, 3) };
        let mut threats = self.near.iter();
        threats.any(|enemy| {
            let range = self.distance(hex, *enemy);
            let screens = |at: &&HexId| {
                **at == hex || self.distance(**at, hex) <= 2 && self.distance(**at, *enemy) < range
            };

            range <= reach && regiments.iter().filter(screens).count() < needed
        })
    }

    fn has_target(&self, hex: HexId) -> bool {
        self.near.iter().any(|enemy| {
            self.distance(hex, *enemy) <= USEFUL_RANGE
                && self.field.sees(hex, *enemy)
                && self.field.sight(hex, *enemy, false).is_clear()
        })
    }

    /// Whether it could fire from here now, if only over the trees, or is about to be attacked.
    fn is_useful(&self, hex: HexId) -> bool {
        let lobs = self.field.barrels(self.id).any(|gun| gun.elevated);
        let near = match attacks(self.field) {
            true if lobs => 3,
            true => 0,
            false => 5,
        };
        self.range(hex) <= near || self.has_target(hex)
    }

    fn unlimber(&self, mut steps: Vec<Step>, mut walker: Walker<'_>) -> Vec<Step> {
        let (step, mut tried) = (Step::Form(Formation::Unlimbered), walker);
        if tried.take(step).is_ok() {
            walker = tried;
            steps.push(step);
        }
        self.facing(steps, &walker)
    }

    pub fn battery(&mut self) -> Vec<Step> {
        let (field, here, mission) = (self.field, self.here, self.mission);
        if !field.has_guns(self.id) {
            let guns = field.state.abandoned.iter().find(|(id, _)| *id == self.id);
            return match guns {
                Some((_, hex)) => self.toward(*hex, 2),
                None if self.range(here) <= 4 => self.fall_back(),
                None => Vec::new(),
            };
        }
        let regiments = field.army(self.unit.side);
        let regiments =
            regiments.filter(|(id, at)| self.distance(here, *at) <= 8 && is_steady(field, *id));
        let regiments: Vec<HexId> = regiments.map(|(_, at)| at).collect();
        let empty = self.unit.ammunition == 0;
        if self.is_exposed(here, &regiments) || empty && self.range(here) <= 3 {
            return self.fall_back();
        }
        if self.unit.at.is_some() && (empty || self.is_useful(here)) {
            return self.unlimber(Vec::new(), self.walker());
        }
        if let Some(hex) = self.prize(2).filter(|_| self.unit.side == CONFEDERATE) {
            return self.toward(hex, 0);
        }
        if mission.task == Task::Stand && self.unit.at.is_some() {
            return self.hold();
        }
        // Guns do not go ahead of the regiments of their command.
        let nearest = self.distance(mission.post, mission.goal) - 2;
        let cost = |it: &Self, hex: HexId| {
            8 * it.distance(hex, mission.goal).max(nearest)
                + 3 * (it.distance(hex, mission.post) - 3).max(0)
                + 60 * i32::from(it.is_exposed(hex, &regiments))
                - 30 * i32::from(it.has_target(hex))
        };
        let (steps, walker) = self.go(None, cost);
        match walker.unit.at.is_some_and(|hex| self.is_useful(hex)) {
            true => self.unlimber(steps, walker),
            false => self.facing(steps, &walker),
        }
    }
}
