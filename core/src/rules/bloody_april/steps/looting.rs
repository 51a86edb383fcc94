//! The Union camps: how they draw Confederate infantry, and the ammunition in them (15.4, 11.5).

use crate::rules::bloody_april::prelude::*;
use crate::rules::bloody_april::setup::Camp;
use crate::rules::bloody_april::state::Looted;

impl Field<'_> {
    /// 11.53, 11.54.
    pub fn is_depleted(self, camp: HexId) -> bool {
        let turn = self.turn();
        let mut looted = self.state.looted.iter();
        turn.day > 1 && turn.time >= 500 || looted.any(|it| it.hex == camp && it.depleted)
    }

    /// 15.45: Union troops beside a camp, or covering it from three hexes, stop any looting.
    pub fn is_guarded(self, camp: HexId) -> bool {
        let map = self.map();
        self.army(UNION)
            .any(|(id, at)| match map.distance(at, camp) {
                0 | 1 => true,
                2 | 3 => {
                    let faces = map
                        .bearing(at, camp)
                        .into_iter()
                        .any(|dir| self.fronts(id, dir));
                    faces && self.sees(at, camp)
                }
                _ => false,
            })
    }

    /// 11.55: whether a unit stands in a camp that has its kind of ammunition.
    pub fn is_in_stocked_camp(self, id: UnitId) -> bool {
        let wanted = match self.kind(id) {
            Kind::Battery => Camp::Artillery,
            _ => Camp::Infantry,
        };
        let stocked = |hex| self.map()[hex].camp == Some(wanted) && !self.is_depleted(hex);
        self.state[id].at.is_some_and(stocked)
    }
}

impl Walker<'_> {
    fn is_tempted(&self) -> bool {
        (self.unit.side, self.kind) == (CONFEDERATE, Kind::Infantry)
    }

    /// 15.42, 15.47: the camps one of which must be its next hex. A camp draws a unit as it comes
    /// alongside, or else none could ever march away from one.
    pub fn lures(&self) -> impl Iterator<Item = HexId> {
        let (field, map) = (self.field, self.field.map());
        let beside = |at: &HexId| map[*at].beside_camp && map[*at].camp.is_none();
        let at = self.unit.at.filter(beside);
        let at = at.filter(|_| self.is_tempted() && field.turn().day == 1);
        let around = at
            .into_iter()
            .flat_map(move |at| map.around(at).map(move |(_, camp)| (at, camp)));
        around
            .filter(move |(at, camp)| {
                map[*camp].camp.is_some()
                    && self
                        .unit
                        .came_from
                        .is_some_and(|from| map.distance(from, *camp) > 1)
                    && !field.troops(*camp, CONFEDERATE).any(|id| id != self.id)
                    && !field.holds(*camp, UNION)
                    && !field.touches(*camp, UNION)
                    && self.cost(*at, *camp, self.gait()).is_ok()
            })
            .map(|(_, camp)| camp)
    }

    /// 15.41.
    pub fn loots(&self, hex: HexId) -> bool {
        let field = self.field;
        field.map()[hex].camp.is_some()
            && self.is_tempted()
            && !field.is_depleted(hex)
            && !field.is_guarded(hex)
    }
}

impl Battle<'_> {
    pub fn begin_looting(&mut self, id: UnitId, hex: HexId) {
        self.tell(id, "stops to loot the camp");
        if !self.state.looted.iter().any(|looted| looted.hex == hex) {
            self.state.looted.push(Looted {
                hex,
                turn: self.state.turn,
                depleted: false,
            });
        }
    }

    /// 15.42, 15.47: a camp is depleted in the turn after its looting, whoever has stayed.
    pub fn deplete_looted_camps(&mut self) {
        let turn = self.state.turn;
        for looted in &mut self.state.looted {
            looted.depleted |= looted.turn < turn;
        }
    }

    /// 11.53.
    pub fn gather_ammunition(&mut self, id: UnitId, die: u8) {
        let table = &self.setup.charts.camp_ammunition;
        let rounds = u16::from(table.rows[usize::from(die - 1)]).min(self.field().wants(id));
        self.state[id].ammunition += rounds;
        if let Some(hex) = self.state[id].at {
            self.state.looted.retain(|looted| looted.hex != hex);
            self.state.looted.push(Looted {
                hex,
                turn: self.state.turn,
                depleted: true,
            });
        }
        self.note(|field| {
            let text = format!("gathers {rounds} rounds, and the camp is depleted");
            field.note_on(id, text).stand_in(table.stand_in)
        });
    }
}
