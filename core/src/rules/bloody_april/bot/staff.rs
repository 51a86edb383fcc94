//! The bot's leaders, wagons and messengers.

use super::planner::Planner;
use crate::kit::flood::{ANY, Flood};
use crate::rules::bloody_april::prelude::*;

impl Planner<'_> {
    /// An officer joins the regiment from which he commands and rallies best; a commander stays
    /// further back.
    pub fn leader(&mut self) -> Vec<Step> {
        let field = self.field;
        let men = field.army(self.unit.side).filter(|(id, _)| {
            field.kind(*id) == Kind::Infantry
                && field.commands(self.id, *id)
                && !field.state[*id].is(Mark::Stray)
        });
        let men: Vec<(HexId, bool)> = men
            .map(|(id, hex)| (hex, field.state[id].is(Mark::Routed)))
            .collect();
        let radius = i32::from(field.radius(self.id).min(3));
        let caution = match field.kind(self.id) {
            Kind::Officer => 4,
            _ => 20,
        };
        let spread = |hex: &HexId| {
            let costs = men.iter().map(|(at, routed)| {
                let distance = self.distance(*hex, *at);
                distance * if *routed { 14 } else { 10 } + 25 * i32::from(distance > radius)
            });
            costs.sum::<i32>() / men.len() as i32 + caution * (3 - self.range(*hex)).max(0)
        };
        let best = men.iter().map(|(hex, _)| *hex).min_by_key(spread);
        let Some(best) = best.filter(|best| self.unit.at != Some(*best)) else {
            return Vec::new();
        };
        let cost = |it: &Self, hex: HexId| {
            10 * it.distance(hex, best) + 15 * i32::from(!field.holds(hex, it.unit.side))
        };
        self.go(None, cost).0
    }

    /// A wagon stands still while anybody near it needs cartridges, and else follows the need.
    pub fn wagon(&mut self) -> Vec<Step> {
        let (field, here) = (self.field, self.here);
        if self.unit.ammunition == 0 {
            let depot = match self.unit.side {
                UNION => field.map().dump,
                CONFEDERATE => field.map().corinth[0],
            };
            return match self.unit.at {
                Some(at) if at == depot && self.unit.side == CONFEDERATE => vec![Step::Exit],
                Some(_) => self.toward(depot, 3),
                None => Vec::new(),
            };
        }
        let needy = field.army(self.unit.side).filter(|(id, _)| {
            let unit = &field.state[*id];
            field.wants(*id) >= 5 && !unit.is(Mark::Stray) && !unit.is_unalerted()
        });
        let need = needy.min_by_key(|(id, hex)| {
            self.distance(here, *hex) + i32::from(field.state[*id].ammunition)
        });
        let safe = self.unit.at.is_some() && self.range(here) > 2;
        match need.map(|(_, hex)| (hex, self.distance(here, hex))) {
            Some((_, ..=2)) if safe => Vec::new(),
            Some((hex, far)) if far <= 12 || self.unit.leader.is_none() => self.toward(hex, 3),
            _ => self.toward(self.mission.post, 5),
        }
    }

    /// The leader whom it should warn: a near one, and for choice one who has a division.
    fn sleeper(&self) -> Option<HexId> {
        let field = self.field;
        let asleep = field.present(UNION).filter(|(id, hex)| {
            let mut there = field.own(*hex, UNION);
            field.kind(*id).leads()
                && field.state[*id].is_unalerted()
                && field.warns(self.id, *id)
                && !there.any(|other| other != self.id && field.warns(other, *id))
                && self.walker().has_room(*hex).is_ok()
        });
        let nearest = asleep.min_by_key(|(id, hex)| match field.kind(*id) {
            _ if *hex == self.here => -1,
            Kind::Commander => self.distance(self.here, *hex),
            _ => self.distance(self.here, *hex) + 4,
        });
        nearest.map(|(_, hex)| hex)
    }

    /// A picket or an aide takes the news by the quickest way; then a picket goes home.
    pub fn messenger(&mut self) -> Vec<Step> {
        let (field, walker) = (self.field, self.walker());
        let goal = self.sleeper().or(field.state[self.unit.source].at);
        let Some(goal) = goal.filter(|goal| *goal != self.here) else {
            return Vec::new();
        };
        let (gait, march, arrive) = match walker.kind {
            Kind::Picket => (Gait::Column, Some(Formation::Column), Some(Formation::Line)),
            _ => (Gait::Leader, None, None),
        };
        // A column cannot stack, so the last stretch is made in line.
        let (steps, arrived) = self.go(arrive, |it, hex| 10 * it.distance(hex, goal));
        if arrived.unit.at == Some(goal) {
            return steps;
        }
        let limits = (ANY, Some(self.here));
        let ways = Flood::spread(&field.map().hexes, [(goal, 0)], limits, |to, _, from| {
            walker.cost(from, to, gait).ok()
        });
        let cost = |it: &Self, hex| 5 * i32::from(ways.cost(hex)) + 10 * (3 - it.range(hex)).max(0);
        self.go(march, cost).0
    }
}
