//! Where a unit can get to, and by which path: for menus, bots and orders that name only a hex.

use super::movement::NORTH_OR_EAST;
use crate::kit::flood::{Flood, Next};
use crate::rules::shiloh::prelude::*;

/// Its nodes are the hexes reached, numbered as they were found. Costs are in half MP.
pub struct Reach {
    unit: UnitId,
    flood: Flood<HexId>,
}

impl Reach {
    pub fn spots(&self) -> &[HexId] {
        &self.flood.reached
    }

    /// The nodes at which the move may end.
    pub fn ends(&self, mover: Mover<'_>) -> impl Iterator<Item = usize> {
        (0..self.spots().len()).filter(move |node| mover.may_end(self.spots()[*node]))
    }

    /// The hexes on the way to a node, last first.
    pub fn back_from(&self, node: usize) -> impl Iterator<Item = HexId> {
        self.flood.back_from(self.spots()[node])
    }

    pub fn route(&self, node: usize) -> Route {
        Route::new(self.unit, self.flood.path(self.spots()[node]))
    }

    /// The cheapest way off the map, where a scenario lets units leave. It may be too dear.
    pub fn exit(&self, mover: Mover<'_>, exit: Exit) -> Option<Route> {
        if mover.may_leave_at_once(exit) {
            return Some(Route::new(self.unit, Vec::new()).leaving(exit));
        }
        let leaves = |node: &usize| {
            let spot = self.spots()[*node];
            mover.may_leave_from(spot, exit) && mover.halt(spot).is_none()
        };
        let nearest = (0..self.spots().len())
            .filter(leaves)
            .min_by_key(|node| self.flood.cost(self.spots()[*node]));
        nearest.map(|node| self.route(node).leaving(exit))
    }
}

impl Mover<'_> {
    /// Every hex that the unit can get to by the rules, at the least cost.
    pub fn reach(self) -> Reach {
        self.search(true)
    }

    /// The cheapest way to the hex or the exit that a route names, unless that is one plain step.
    /// Failing a legal way, one that lets `check` say what is wrong.
    pub fn complete(self, route: &Route) -> Option<Route> {
        let is_plain = match route.exit {
            Some(exit) => self.may_leave_at_once(exit),
            None => self.is_one_step_to(route.end()?),
        };
        if is_plain {
            return None;
        }
        let find = |reach: Reach| match route.exit {
            Some(exit) => reach.exit(self, exit),
            None => {
                let mut spots = reach.spots().iter();
                let node = spots.position(|spot| Some(*spot) == route.end());
                node.map(|node| reach.route(node))
            }
        };
        find(self.search(true)).or_else(|| find(self.search(false)))
    }

    fn search(self, legal: bool) -> Reach {
        let Mover { field, unit, gait } = self;
        let (map, start) = (&field.setup.map, field.at(unit));
        let mut flood = Flood::new(map.cells().len(), Next::CheapestThenFirstFound);
        if self.is_afloat() {
            for (spot, _) in map
                .area()
                .filter(|(_, cell)| cell.terrain == Terrain::River)
            {
                flood.offer(None, spot, 0);
            }
            return Reach { unit, flood };
        }
        let limit = if legal {
            self.halves()
        } else {
            4 * self.halves() + 20
        };
        let enemy = field.side(unit).other();
        let visit = |flood: &mut Flood<HexId>, from: Option<HexId>, way, spot| {
            let spent = from.map_or(0, |from| flood.cost(from));
            if flood.cost(spot) > spent + 1
                && Some(spot) != start
                && let Some(cost) = self.cost(way, spot).map(|cost| cost + spent)
                && (cost <= limit || from.is_none())
                && !(field.holds(enemy, spot) || (legal && self.is_shy_of(spot)))
            {
                flood.offer(from, spot, cost);
            }
        };
        let steps = |spot| {
            let allowed =
                |step| !legal || gait.pace != Pace::FallBack || NORTH_OR_EAST.contains(&step);
            let steps = map.around(spot).filter(move |(step, _)| allowed(*step));
            steps.map(move |(step, to)| (map[spot].ways[step], to))
        };
        let mut enter = |spot| visit(&mut flood, None, self.way(None, spot).flatten(), spot);
        match (start, self.entry()) {
            (Some(start), _) => steps(start).for_each(|(way, to)| visit(&mut flood, None, way, to)),
            (None, Some(entry)) if !self.is_blocked(entry) => enter(entry),
            (None, _) => {
                let spots = map.area().map(|(spot, _)| spot);
                spots
                    .filter(|spot| self.may_enter_at(*spot))
                    .for_each(enter);
            }
        }
        while let Some((spot, cost)) = flood.settle()
            && cost < limit
        {
            if !(legal && self.halt(spot).is_some()) {
                steps(spot).for_each(|(way, to)| visit(&mut flood, Some(spot), way, to));
            }
        }
        Reach { unit, flood }
    }
}
