//! The bot's regiments: a line, shoulder to shoulder, about the place that their mission gives.

use super::mission::{Task, is_steady};
use super::planner::Planner;
use crate::rules::bloody_april::prelude::*;

/// So near the end, a regiment that is not in the fight goes to take a field.
const LAST_TURNS: i32 = 6;

impl Planner<'_> {
    /// What is wrong with a hex as a place in the line.
    fn weakness(&self, hex: HexId) -> i32 {
        let (field, side) = (self.field, self.unit.side);
        let others = |hex| field.troops(hex, side).filter(|id| *id != self.id);
        let (mut friends, mut enemies) = (0, 0);
        for (_, next) in field.map().around(hex) {
            friends += i32::from(others(next).any(|id| is_steady(field, id)));
            enemies += i32::from(field.holds(next, side.other()));
        }
        // A stack is a better target, and fires no more than one regiment.
        let crowd = others(hex).filter(|id| field.kind(*id) != Kind::Battery);
        let in_the_open = !field.map()[hex].terrain.is_thick() && self.range(hex) <= 4;
        4 * crowd.count() as i32 + 8 * (enemies - 1).max(0) + 5 * i32::from(in_the_open)
            - 8 * friends.min(2)
    }

    /// Whether the enemy next to a hex is already busy with a friend.
    fn joins_fight(&self, hex: HexId) -> bool {
        let (field, side) = (self.field, self.unit.side);
        let mut around = field.map().around(hex).map(|(_, next)| next);
        around.any(|next| field.holds(next, side.other()) && field.touches(next, side))
    }

    fn take_place_in_line(&mut self) -> Vec<Step> {
        let mission = self.mission;
        let marching = mission.is_march(self.unit.formation);
        let anchor = mission.anchor(self.field.map(), marching);
        let halt = if marching { 6 } else { mission.halting_range() };
        let (onward, closer) = match mission.task {
            Task::Attack => (5, 6),
            Task::Defend => (2, 3),
            Task::Reserve => (2, 0),
            Task::Stand => (0, 0),
        };
        let cost = |it: &Self, hex: HexId| {
            let range = it.range(hex);
            let helps = mission.task == Task::Defend && range == 1 && it.joins_fight(hex);
            let spacing = match range < halt {
                true if helps => -6,
                true => 20 * (halt - range),
                false => closer * (range - halt),
            };
            onward * it.distance(hex, mission.goal)
                + spacing
                + 14 * (it.distance(hex, anchor) - 2).max(0)
                + if marching { 0 } else { it.weakness(hex) }
        };
        let formation = match marching {
            true => Formation::Column,
            false => Formation::Line,
        };
        let (steps, walker) = self.go(Some(formation), cost);
        self.facing(steps, &walker)
    }

    pub fn regiment(&mut self) -> Vec<Step> {
        let (field, unit, post) = (self.field, self.unit, self.mission.post);
        let (range, dark) = (self.range(self.here), field.turn().is_dark());
        if unit.is(Mark::Routed) {
            return match range > 1 && self.distance(self.here, post) > 2 {
                true => self.toward(post, 2),
                false => self.hold(),
            };
        }
        // To leave the enemy's front is to be shot in the back.
        if range == 1 && unit.ammunition > 0 && unit.formation == Formation::Line {
            return self.hold();
        }
        let turns_left = self.turns_left();
        let prize = match unit.side {
            CONFEDERATE if turns_left <= LAST_TURNS && range > 3 => self.prize(3 * turns_left),
            CONFEDERATE if turns_left == 1 => self.prize(4),
            UNION if turns_left == 1 => self.prize(4),
            _ => None,
        };
        if let Some(hex) = prize {
            return self.toward(hex, 0);
        }
        if unit.is(Mark::Stray) {
            return self.toward(post, 3);
        }
        if unit.is(Mark::OutOfCommand) && unit.formation != Formation::None {
            return self.toward(post, 0);
        }
        let camps = dark && self.distance(self.here, self.mission.goal) < 12;
        if unit.ammunition == 0 || field.is_fatigued(self.id) || camps {
            // It waits for a wagon or for rest, out of the enemy's reach.
            return match range <= 2 && !dark {
                true => self.toward(post, 3),
                false => self.hold(),
            };
        }
        self.take_place_in_line()
    }
}
