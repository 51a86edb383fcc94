//! The map as one side finds it: what each step costs, what bars the way, and how far things are.

use crate::kit::flood;
use crate::rules::cwb::prelude::*;

pub type Flood = flood::Flood<HexId>;

/// What a planned march allows for wading, in half points.
const WADING: u8 = 12;

const ENEMY: u8 = 1;
const EZOC: u8 = 2;
const FRIEND: u8 = 4;
const ROUTED: u8 = 8;
/// An enemy leader, headquarters or wagon.
const PRIZE: u8 = 16;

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

    /// Whether anything of the enemy's is there, if only a leader.
    pub fn has_any_enemy(&self, spot: HexId) -> bool {
        self.0[spot.index()] & (ENEMY | PRIZE) != 0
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
            let Some(at) = piece.at else {
                continue;
            };
            if !piece.arm.fights() {
                flags[at.index()] |= if piece.side == side { 0 } else { PRIZE };
                continue;
            }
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
                let next = &self.map()[at].next;
                for way in piece.facing.front() {
                    if let Some(to) = next[way as usize] {
                        flags[to.index()] |= EZOC;
                    }
                }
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
        let costs = self.setup.tables.costs(formation);
        self.map().cost(costs, from, way, roads)
    }

    pub fn may_wade(self) -> bool {
        self.setup
            .special
            .wading_from
            .is_some_and(|turn| self.state.turn >= turn)
    }

    pub fn leader_cost(self, from: HexId, way: Facing) -> Option<u8> {
        self.setup.rides[from.index()][way as usize]
    }

    /// What a step toward a goal counts for when a march is planned. Roads count as open ground, or
    /// lines would crowd onto them.
    pub fn line_cost(self, from: HexId, way: Facing) -> Option<u8> {
        let cost = self.leader_cost(from, way).map(|cost| cost.max(2));
        cost.or(self.may_wade().then_some(WADING))
    }

    /// Hexes to the nearest unit of the phasing side's enemy, as far as `limit`.
    pub fn danger(self, limit: u16) -> Flood {
        let enemies = self.troops(self.state.phasing.other());
        let enemies = enemies.map(|(_, at)| (at, 0));
        Flood::spread(&self.map().hexes, enemies, (limit, None), |_, _, _| Some(1))
    }

    /// 10.5a: a step of a leader who rides from `start`, round enemy units and open EZOCs.
    #[inline]
    fn ride_step(
        self,
        ground: &Ground,
        start: HexId,
        (from, way, to): (HexId, Facing, HexId),
    ) -> Option<u8> {
        if ground.has_enemy(to) || from != start && ground.is_open_ezoc(from) {
            return None;
        }
        self.leader_cost(from, way)
    }

    /// Distances as a leader would ride them.
    pub fn ride(self, ground: &Ground, from: HexId, bounds: (u16, Option<HexId>)) -> Flood {
        Flood::spread(&self.map().hexes, [(from, 0)], bounds, |here, way, to| {
            self.ride_step(ground, from, (here, way, to))
        })
    }

    /// What `ride` gives for one hex, if that is within `limit`. No step costs under half a point,
    /// so the hexes still to go are counted in from the start, and steer the search (A*).
    pub fn ride_to(self, ground: &Ground, from: HexId, goal: HexId, limit: u16) -> Option<u16> {
        let to_go = |spot| self.map().distance(spot, goal) as u16;
        let start = Some((from, to_go(from))).filter(|(_, least)| *least <= limit)?;
        let step = |here, way, to| {
            let cost = self.ride_step(ground, from, (here, way, to))?;
            Some(cost + (1 + to_go(to) - to_go(here)) as u8 - 1)
        };
        let flood = Flood::spread(&self.map().hexes, [start], (limit, Some(goal)), step);
        flood.reaches(goal).then(|| flood.cost(goal))
    }

    /// Whether a leader can ride to a hex for `limit`. Mostly he can by heading straight for it.
    pub fn can_ride(self, ground: &Ground, from: HexId, goal: HexId, limit: u16) -> bool {
        let map = self.map();
        let (mut here, mut spent) = (from, 0);
        while here != goal && spent < limit {
            let to_go = map.distance(here, goal);
            let nearer = (map.around(here)).filter(|(_, to)| map.distance(*to, goal) < to_go);
            let priced = |(way, to)| Some((self.ride_step(ground, from, (here, way, to))?, to));
            let Some((cost, to)) = nearer.filter_map(priced).min() else {
                break;
            };
            (here, spent) = (to, spent + u16::from(cost));
        }
        here == goal && spent <= limit || self.ride_to(ground, from, goal, limit).is_some()
    }
}
