//! 27.0 and 28.0: ammunition for the guns and for small arms.

use crate::kit::flood::Next;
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
        // Only whether a road gets there matters, and not how far it is.
        let (mut is_served, mut ends) = (vec![false; map.cells().len()], vec![source]);
        is_served[source.index()] = true;
        while let Some(here) = ends.pop() {
            for (way, to) in map.around(here) {
                let is_road = map.side(here, way).road >= Some(Road::Secondary);
                if is_road && open(to) && !std::mem::replace(&mut is_served[to.index()], true) {
                    ends.push(to);
                }
            }
        }
        let mut fields = Flood::new(map.cells().len(), Next::CheapestThenLowest);
        fields.offer(None, from, 0);
        while let Some((here, hexes)) = fields.settle() {
            if is_served[here.index()] {
                return true;
            }
            for (way, to) in map.around(here).filter(|_| hexes <= HEXES_OFF_ROAD) {
                if !fields.reaches(to) && open(to) && self.leader_cost(here, way).is_some() {
                    fields.offer(None, to, hexes + 1);
                }
            }
        }
        false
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
        let troops = self.field().troops(side).map(|(id, _)| id);
        let needy: Vec<PieceId> = troops.filter(|id| self.state[*id].low_ammo).collect();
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
                        let still = needy.iter().filter(|id| field.state[**id].low_ammo);
                        still.filter_map(|id| Some((*id, field.state[*id].at?)))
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
                    self.note(|field| {
                        let text = format!(
                            "{} draws ammunition from {}",
                            field.unit(brigade).id,
                            field.id(cart)
                        );
                        field.about(&[brigade, cart], text)
                    });
                }
            }
        }
    }
}
