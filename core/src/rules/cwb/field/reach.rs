//! Where a piece can go: reinforcements' entry (16.6), and paths for those who name only a goal.

use crate::rules::cwb::prelude::*;
use crate::rules::cwb::steps::movement::Stride;

/// 16.6: how far along the edge a blocked reinforcement may come on.
const ENTRY_ZONE: u32 = 10;

pub struct Reach {
    pub piece: PieceId,
    pub flood: Flood,
    /// 16.1e: neighbours that cost more than it has.
    pub dear: Vec<HexId>,
    start: Option<HexId>,
}

impl Reach {
    /// Every hex but its own, the cheapest first.
    pub fn spots(&self) -> impl Iterator<Item = HexId> {
        self.flood
            .reached
            .iter()
            .chain(&self.dear)
            .copied()
            .filter(|spot| Some(*spot) != self.start)
    }

    /// The hexes that it enters on the way.
    pub fn path(&self, to: HexId) -> Vec<HexId> {
        let mut path = self.flood.path(to);
        path.retain(|spot| Some(*spot) != self.start);
        path
    }

    pub fn move_to(&self, to: HexId) -> Move {
        let steps = self.path(to).into_iter().map(Step::To);
        Move::alone(self.piece, steps.collect())
    }
}

impl Field<'_> {
    /// A reinforcement whose hour has come.
    pub fn has_arrived(self, piece: PieceId) -> bool {
        let arrives = self
            .setup
            .placement(piece)
            .and_then(|placed| placed.arrives);
        self.state[piece].expected && arrives.is_some_and(|turn| turn <= self.state.turn)
    }

    pub fn is_due(self, piece: PieceId) -> bool {
        self.state.phase == Phase::Movement
            && self.has_arrived(piece)
            && !self.state[self.acting(piece)].held
    }

    /// The hexes in which a reinforcement may come on, with the price of its place in the column.
    pub fn entries(self, ground: &Ground, piece: PieceId) -> Vec<(HexId, Stride)> {
        let (map, own) = (self.map(), &self.state[piece]);
        let Some(entry) = self.setup.placement(piece).map(|placed| placed.at) else {
            return Vec::new();
        };
        let costs = self.setup.tables.costs(own.formation);
        let clear = costs.clear.unwrap_or(2);
        let blocked = |spot: HexId| ground.has_enemy(spot) || ground.is_ezoc(spot);
        if !blocked(entry) {
            let road = costs.primary.filter(|_| map.is_on_road(entry));
            let ahead = self
                .state
                .tally
                .entered
                .iter()
                .filter(|spot| **spot == entry && own.arm.fights())
                .count();
            let cost = road
                .unwrap_or(clear)
                .saturating_mul(ahead.min(200) as u8 + 1);
            return vec![(
                entry,
                Stride {
                    cost,
                    by_road: road.is_some(),
                },
            )];
        }
        let zone = map
            .ids()
            .filter(|spot| map.is_edge(*spot) && map.distance(entry, *spot) <= ENTRY_ZONE);
        let open =
            zone.filter(|spot| !blocked(*spot) && (own.arm != Arm::Train || map.is_on_road(*spot)));
        open.map(|spot| {
            (
                spot,
                Stride {
                    cost: if map[spot].forest {
                        costs.forest
                    } else {
                        clear
                    },
                    by_road: false,
                },
            )
        })
        .collect()
    }

    pub fn entry_stride(self, ground: &Ground, piece: PieceId, to: HexId) -> Ruled<Stride> {
        let entries = self.entries(ground, piece);
        require!(
            self.is_due(piece) && !entries.is_empty(),
            "16.6",
            "{} cannot enter now",
            self.id(piece)
        );
        let elsewhere = || {
            Refusal::by_rule(
                "16.6",
                format!("{} enters at {}", self.id(piece), self.hex(entries[0].0)),
            )
        };
        entries
            .iter()
            .find(|(spot, _)| *spot == to)
            .map(|(_, stride)| *stride)
            .ok_or_else(elsewhere)
    }

    fn paths(
        self,
        ground: &Ground,
        piece: PieceId,
        alone: bool,
        bounds: (u16, Option<HexId>),
    ) -> Flood {
        let own = &self.state[piece];
        let sources = match own.at {
            Some(at) => vec![(at, 0)],
            None => self
                .entries(ground, piece)
                .into_iter()
                .map(|(spot, stride)| (spot, stride.cost.into()))
                .collect(),
        };
        let sources = sources.into_iter().filter(|(_, cost)| *cost <= bounds.0);
        Flood::spread(&self.map().hexes, sources, bounds, |from, way, to| {
            let halted = if Some(from) == own.at {
                own.march.halted
            } else {
                self.is_checked(ground, piece, from)
            };
            if halted || own.arm.fights() && ground.has_routed_friend(to) {
                return None;
            }
            Some(self.stride(ground, piece, (from, way), alone).ok()?.cost)
        })
    }

    /// Where a piece can go by itself, with the points that it has left.
    pub fn reach(self, ground: &Ground, piece: PieceId) -> Reach {
        let own = &self.state[piece];
        let flood = self.paths(ground, piece, true, (self.points_left(piece).into(), None));
        let fresh = own
            .at
            .filter(|_| own.march.spent == 0 && !own.march.halted && own.mood != Mood::Routed);
        let beside = fresh
            .into_iter()
            .flat_map(|at| self.map().around(at).map(move |(way, to)| (at, way, to)));
        let open = |(at, way, to): &(HexId, Facing, HexId)| {
            !flood.reaches(*to)
                && !ground.has_routed_friend(*to)
                && self.stride(ground, piece, (*at, *way), true).is_ok()
        };
        let dear = beside.filter(open).map(|(.., to)| to).collect();
        Reach {
            piece,
            flood,
            dear,
            start: own.at,
        }
    }

    /// The piece whose points and formation set a party's path.
    pub fn slowest(self, party: &[PieceId]) -> Option<PieceId> {
        let pace = |piece: &PieceId| (!self.state[*piece].arm.fights(), self.points_left(*piece));
        party.iter().copied().min_by_key(pace)
    }

    /// The cheapest way for a party to a hex, however long. It may be more than the party can pay.
    pub fn path(self, party: &[PieceId], to: HexId) -> Option<Vec<HexId>> {
        let lead = self.slowest(party)?;
        let ground = self.ground(self.state[lead].side);
        let flood = self.paths(
            &ground,
            lead,
            self.fighters(party).count() <= 1,
            (ANY, Some(to)),
        );
        let mut path = flood.path(to);
        path.retain(|spot| Some(*spot) != self.state[lead].at);
        flood.reaches(to).then_some(path)
    }

    /// Whether a piece can end a move in a hex and break no rule of stacking.
    pub fn can_stop(self, ground: &Ground, piece: PieceId, spot: HexId) -> bool {
        let own = &self.state[piece];
        if own.is_extension()
            && self
                .parent_at(own.unit)
                .is_some_and(|at| self.map().distance(at, spot) > 1)
        {
            return false;
        }
        if !own.arm.fights() || !ground.has_friend(spot) {
            return true;
        }
        let others = self
            .troops(own.side)
            .filter(|(id, at)| *at == spot && *id != piece)
            .map(|(id, _)| id);
        !self.crowds_road(piece, spot) && !self.overstacks(others.chain([piece]))
    }

    /// The way to face in a hex: as the units there do, or toward a near enemy, or as it marched.
    pub fn natural_facing(
        self,
        party: &[PieceId],
        from: Option<HexId>,
        spot: HexId,
    ) -> Option<Facing> {
        let own = &self.state[*party
            .iter()
            .find(|piece| self.state[**piece].arm.fights())?];
        let settled = self
            .troops(own.side)
            .find(|(id, at)| *at == spot && !party.contains(id));
        let enemy = self
            .nearest_enemy(own.side, spot)
            .filter(|(distance, _)| *distance <= 10);
        Some(match (settled, enemy, from) {
            (Some((id, _)), ..) => self.state[id].facing,
            (_, Some((_, enemy)), _) => self.map().toward(spot, enemy),
            (.., Some(from)) => self.map().toward(from, spot),
            _ => own.facing,
        })
    }
}
