//! Where a unit can get to, and by which path: for menus, bots and orders that name only a hex.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::movement::{Mover, NORTH_OR_EAST, Pace};
use crate::rules::shiloh::orders::Route;
use crate::rules::shiloh::setup::Terrain;
use crate::rules::shiloh::setup::ids::{Spot, UnitId};

#[derive(Clone, Copy)]
pub struct Node {
    pub spot: Spot,
    /// In half MP.
    pub cost: u16,
    from: Option<u16>,
}

pub struct Reach {
    unit: UnitId,
    pub nodes: Vec<Node>,
}

impl Reach {
    /// The nodes at which the move may end.
    pub fn ends(&self, mover: Mover<'_>) -> impl Iterator<Item = usize> {
        (0..self.nodes.len()).filter(move |node| mover.may_end(self.nodes[*node].spot))
    }

    /// The hexes on the way to a node, last first.
    pub fn back_from(&self, node: usize) -> impl Iterator<Item = Spot> {
        let before = |node: &&Node| node.from.map(|from| &self.nodes[usize::from(from)]);
        std::iter::successors(self.nodes.get(node), before).map(|node| node.spot)
    }

    pub fn route(&self, node: usize) -> Route {
        let mut path: Vec<Spot> = self.back_from(node).collect();
        path.reverse();
        Route::new(self.unit, path)
    }

    /// The cheapest way to the north edge, where a scenario lets units leave. It may be too dear.
    pub fn exit(&self, mover: Mover<'_>) -> Option<Route> {
        let off = |route| Route { off: true, ..route };
        if mover.may_leave_at_once() {
            return Some(off(Route::new(self.unit, Vec::new())));
        }
        let leaves = |node: &usize| {
            let spot = self.nodes[*node].spot;
            mover.may_leave_from(spot) && mover.halt(spot).is_none()
        };
        let nearest = (0..self.nodes.len())
            .filter(leaves)
            .min_by_key(|node| self.nodes[*node].cost);
        nearest.map(|node| off(self.route(node)))
    }
}

impl Mover<'_> {
    /// Every hex that the unit can get to by the rules, at the least cost.
    pub fn reach(self) -> Reach {
        self.search(true)
    }

    /// The cheapest way to a hex. Failing a legal one, a way that lets `check` say what is wrong.
    pub fn route_to(self, to: Option<Spot>) -> Option<Route> {
        let find = |reach: Reach| match to {
            Some(to) => reach
                .nodes
                .iter()
                .position(|node| node.spot == to)
                .map(|node| reach.route(node)),
            None => reach.exit(self),
        };
        find(self.search(true)).or_else(|| find(self.search(false)))
    }

    fn search(self, legal: bool) -> Reach {
        let Mover { field, unit, gait } = self;
        let (setup, start) = (field.setup, field.at(unit));
        let mut nodes: Vec<Node> = Vec::with_capacity(64);
        if self.is_afloat() {
            let river = setup
                .map
                .area()
                .filter(|(_, cell)| cell.terrain == Terrain::River);
            nodes.extend(river.map(|(spot, _)| Node {
                spot,
                cost: 0,
                from: None,
            }));
            return Reach { unit, nodes };
        }
        let limit = if legal {
            self.halves()
        } else {
            4 * self.halves() + 20
        };
        let enemy = field.side(unit).other();
        // For each hex, one more than its place in `nodes`.
        let mut found = vec![0u16; setup.map.cells.len()];
        let mut open = BinaryHeap::with_capacity(64);
        let mut visit = |nodes: &mut Vec<Node>,
                         open: &mut BinaryHeap<_>,
                         from: Option<u16>,
                         way,
                         spot: Spot| {
            let spent = from.map_or(0, |from| nodes[usize::from(from)].cost);
            let known = found[spot.index()].checked_sub(1);
            if known.is_some_and(|known| nodes[usize::from(known)].cost <= spent + 1)
                || Some(spot) == start
            {
                return;
            }
            let Some(cost) = self.cost(way, spot).map(|cost| cost + spent) else {
                return;
            };
            if (cost > limit && from.is_some())
                || field.holds(enemy, spot)
                || (legal && self.is_shy_of(spot))
            {
                return;
            }
            let node = Node { spot, cost, from };
            match known {
                Some(known) if nodes[usize::from(known)].cost <= cost => return,
                Some(known) => nodes[usize::from(known)] = node,
                None => {
                    nodes.push(node);
                    found[spot.index()] = nodes.len() as u16;
                }
            }
            open.push(Reverse((cost, found[spot.index()] - 1)));
        };
        let steps = |spot: Spot| {
            let cell = &setup[spot];
            let allowed = move |step: &usize| {
                !legal || gait.pace != Pace::FallBack || NORTH_OR_EAST.contains(step)
            };
            (0..6)
                .filter(allowed)
                .filter_map(move |step| Some((cell.ways[step], cell.next[step]?)))
        };
        match (start, self.entry()) {
            (Some(start), _) => {
                steps(start).for_each(|(way, to)| visit(&mut nodes, &mut open, None, way, to))
            }
            (None, Some(entry)) if !self.is_blocked(entry) => {
                visit(
                    &mut nodes,
                    &mut open,
                    None,
                    self.way(None, entry).flatten(),
                    entry,
                );
            }
            (None, _) => {
                for (spot, _) in setup
                    .map
                    .area()
                    .filter(|(spot, _)| self.may_enter_at(*spot))
                {
                    visit(
                        &mut nodes,
                        &mut open,
                        None,
                        self.way(None, spot).flatten(),
                        spot,
                    );
                }
            }
        }
        while let Some(Reverse((cost, index))) = open.pop() {
            let node = nodes[usize::from(index)];
            if cost >= limit {
                break;
            }
            if node.cost == cost && !(legal && self.halt(node.spot).is_some()) {
                steps(node.spot)
                    .for_each(|(way, to)| visit(&mut nodes, &mut open, Some(index), way, to));
            }
        }
        Reach { unit, nodes }
    }
}
