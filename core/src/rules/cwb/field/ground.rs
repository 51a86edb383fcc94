//! The map as one side finds it: what each step costs, what bars the way, and how far things are.

use crate::kit::flood;
use crate::rules::cwb::prelude::*;
use crate::rules::cwb::setup::map::Road;

pub type Flood = flood::Flood<HexId>;

const ENEMY: u8 = 1;
const EZOC: u8 = 2;
const FRIEND: u8 = 4;
const ROUTED: u8 = 8;

/// Who stands in each hex, and whose zone of control covers it.
pub struct Ground(Vec<u8>);

impl Ground {
    pub fn has_enemy(&self, spot: HexId) -> bool {
        self.0[spot.index()] & ENEMY != 0
    }

    pub fn is_ezoc(&self, spot: HexId) -> bool {
        self.0[spot.index()] & EZOC != 0
    }

    pub fn has_friend(&self, spot: HexId) -> bool {
        self.0[spot.index()] & FRIEND != 0
    }

    pub fn has_routed_friend(&self, spot: HexId) -> bool {
        self.0[spot.index()] & ROUTED != 0
    }

    /// 14.1b: an EZOC that no friendly unit negates.
    pub fn is_open_ezoc(&self, spot: HexId) -> bool {
        self.is_ezoc(spot) && !self.has_friend(spot)
    }
}

impl Field<'_> {
    pub fn ground(self, side: Seat) -> Ground {
        let mut flags = vec![0; self.map().cells().len()];
        for piece in &self.state.pieces {
            let Some(at) = piece.at.filter(|_| piece.arm.fights()) else {
                continue;
            };
            if piece.side == side {
                flags[at.index()] |= FRIEND
                    | if piece.mood == Mood::Routed {
                        ROUTED
                    } else {
                        0
                    };
                continue;
            }
            flags[at.index()] |= ENEMY;
            if piece.is_ready() {
                let front = piece.facing.front().into_iter();
                front
                    .filter_map(|way| self.map().next(at, way))
                    .for_each(|to| flags[to.index()] |= EZOC);
            }
        }
        Ground(flags)
    }

    /// 16.2: the cost of a step in half points, and whether it is a road's. `None` if prohibited.
    pub fn terrain_cost(
        self,
        formation: Formation,
        from: HexId,
        way: Facing,
        roads: bool,
    ) -> Option<(u8, bool)> {
        let (map, costs) = (self.map(), self.setup.tables.costs(formation));
        let side = map.side(from, way);
        let (to, clear) = (&map[map.next(from, way)?], costs.clear?);
        let ford = if side.ford { costs.ford } else { 0 };
        let road = match side.road {
            Some(Road::Primary) => costs.primary,
            Some(_) => costs.secondary,
            None => None,
        };
        if let Some(rate) = road.filter(|_| roads) {
            return Some((rate + ford, true));
        }
        // 11.2: a bridge is no use to a formation that cannot use its road.
        if side.river && !side.ford && road.is_none() {
            return None;
        }
        let hex = if to.forest { costs.forest } else { clear };
        let stream = if side.stream { costs.stream } else { 0 };
        let climb = if to.level > map[from].level {
            costs.uphill
        } else {
            0
        };
        Some((hex + stream + climb + ford, false))
    }

    pub fn may_wade(self) -> bool {
        self.setup
            .special
            .wading_from
            .is_some_and(|turn| self.state.turn >= turn)
    }

    pub fn leader_cost(self, from: HexId, way: Facing) -> Option<u8> {
        Some(self.terrain_cost(Formation::Leader, from, way, true)?.0)
    }

    /// 10.5a: distances as a leader would ride them, round enemy units and open EZOCs.
    pub fn ride(self, ground: &Ground, from: HexId, bounds: (u16, Option<HexId>)) -> Flood {
        Flood::spread(&self.map().hexes, [(from, 0)], bounds, |here, way, to| {
            let barred = ground.has_enemy(to) || here != from && ground.is_open_ezoc(here);
            self.leader_cost(here, way).filter(|_| !barred)
        })
    }
}
