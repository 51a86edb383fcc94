//! 27.0 and 28.0: ammunition for the guns and for small arms.

use crate::rules::cwb::prelude::*;
use crate::rules::cwb::setup::WAGON_LOAD;
use crate::rules::cwb::setup::map::Road;

/// 27.1: how far a battery's path to the train may run off the roads.
const HEXES_OFF_ROAD: u16 = 5;
/// 28.2b, 28.4
const RESUPPLY_RANGE: u32 = 2;

impl Field<'_> {
    /// 27.1: whether a battery has ammunition, and a path to the train. A scenario that gives a
    /// side no train asks for no path.
    pub fn is_supplied(self, ground: &Ground, battery: PieceId) -> bool {
        let (map, piece) = (self.map(), &self.state[battery]);
        if self.state.armies[piece.side].ammunition == Some(0) {
            return false;
        }
        let Some((id, train)) = self
            .pieces()
            .find(|(_, other)| other.arm == Arm::Train && other.side == piece.side)
        else {
            return true;
        };
        let entry = || {
            self.setup
                .placement(id)
                .filter(|_| train.expected)
                .map(|placed| placed.at)
        };
        let (Some(from), Some(source)) = (piece.at, train.at.or_else(entry)) else {
            return false;
        };
        let open = |to: HexId| !ground.has_enemy(to) && !ground.is_open_ezoc(to);
        let roads = Flood::spread(&map.hexes, [(source, 0)], (ANY, None), |here, way, to| {
            (map.side(here, way).road >= Some(Road::Secondary) && open(to)).then_some(1)
        });
        let fields = || {
            Flood::spread(
                &map.hexes,
                [(from, 0)],
                (HEXES_OFF_ROAD + 1, None),
                |here, way, to| self.leader_cost(here, way).filter(|_| open(to)).map(|_| 1),
            )
        };
        roads.reaches(from) || fields().reached.iter().any(|spot| roads.reaches(*spot))
    }
}

impl Battle<'_> {
    /// 28.4: brigades draw on the train, on their own wagon, or on one that its own corps can spare.
    pub fn resupply(&mut self) {
        let side = self.state.phasing;
        let carts = self
            .field()
            .present(side)
            .filter(|(id, _)| self.state[*id].arm.carries_supply());
        let mut carts: Vec<(PieceId, HexId)> = carts.collect();
        carts.sort_by_key(|(id, _)| self.state[*id].arm != Arm::Train);
        let near = |a: HexId, b: HexId| self.setup.map.distance(a, b) <= RESUPPLY_RANGE;
        for strangers in [false, true] {
            for &(cart, at) in &carts {
                let is_train = self.state[cart].arm == Arm::Train;
                if carts
                    .iter()
                    .any(|(train, from)| self.state[*train].arm == Arm::Train && near(*from, at))
                {
                    self.state[cart].points = WAGON_LOAD;
                }
                loop {
                    let field = self.field();
                    let corps = field.unit(cart).command;
                    let own = |id: PieceId| {
                        field
                            .chain(field.command_of(id))
                            .chain(field.setup.forces.lineage(field.state[id].unit))
                            .any(|link| link == corps)
                    };
                    let low = || {
                        field
                            .troops(side)
                            .filter(|(id, _)| field.state[*id].low_ammo)
                    };
                    let spare = strangers && !low().any(|(id, _)| own(id));
                    let next =
                        low().find(|(id, spot)| near(*spot, at) && (is_train || spare || own(*id)));
                    let Some((brigade, _)) = next.filter(|_| field.state[cart].points > 0) else {
                        break;
                    };
                    let unit = self.state[brigade].unit;
                    self.state
                        .pieces
                        .iter_mut()
                        .filter(|part| part.unit == unit)
                        .for_each(|part| part.low_ammo = false);
                    self.state[cart].points -= u8::from(!is_train);
                    self.note(|b| {
                        b.about(
                            &[brigade, cart],
                            format!(
                                "{} draws ammunition from {}",
                                b.unit(brigade).id,
                                b.id(cart)
                            ),
                        )
                    });
                }
            }
        }
    }
}
