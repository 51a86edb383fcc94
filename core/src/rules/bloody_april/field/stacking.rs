//! Stacking (8.1), and where a move may end.

use crate::rules::bloody_april::prelude::*;

/// 8.12.
const WAGON_POINTS: u16 = 4;

impl Walker<'_> {
    /// 8.1: the limits that hold at all times.
    pub fn has_room(&self, hex: HexId) -> Result<(), Bar> {
        let field = self.field;
        let others = field.own(hex, self.unit.side).filter(|id| *id != self.id);
        if self.kind == Kind::Gunboat {
            return forbid(others.count() > 0, "21.17", "a hex holds one boat");
        }
        // 20.18: a picket may always rejoin its regiment.
        let rejoins = self.kind == Kind::Picket && others.clone().any(|id| id == self.unit.source);
        let counts = self.kind.fights() || self.kind == Kind::Wagon;
        if !counts || rejoins || !self.binds(field.setup.charts.stacking.stand_in) {
            return Ok(());
        }
        let (mut units, mut points, mut largest_battery) = (0_u16, 0, 0);
        for id in others.chain([self.id]) {
            let size = match field.kind(id) {
                Kind::Wagon => WAGON_POINTS,
                Kind::Battery => field.state[id].gun_count().into(),
                kind if kind.fights() => field.state[id].strength.into(),
                _ => continue,
            };
            if field.kind(id) == Kind::Battery {
                largest_battery = largest_battery.max(size);
            }
            (units, points) = (units + 1, points + size);
        }
        // 8.17: one battery stacks free of the limit on points.
        let limit = field.setup.charts.stacking(field.map()[hex].terrain);
        let crowded = units > limit.units.into() || points - largest_battery > limit.points;
        forbid(units > 1 && crowded, "8.18", "the hex would be overstacked")
    }

    /// Whether the move may end here.
    pub fn may_halt(&self) -> Result<(), Bar> {
        let (field, Some(hex)) = (self.field, self.unit.at) else {
            return Ok(());
        };
        let (side, mine) = (self.unit.side, self.unit.formation);
        if self.kind.leads() && !field.holds(hex, side) {
            let exposed = field.is_within(hex, 4, side.other());
            return forbid(
                exposed,
                "16.32",
                "so near the enemy a leader stays with a combat unit",
            );
        }
        for other in field.troops(hex, side).filter(|_| self.kind.fights()) {
            let pickets = self.kind == Kind::Picket && field.kind(other) == Kind::Picket;
            if other == self.id || pickets || other == self.unit.source {
                continue;
            }
            let theirs = field.state[other].formation;
            let is_file = |kind, form| kind != Kind::Battery && form == Formation::Column;
            let column = is_file(self.kind, mine) || is_file(field.kind(other), theirs);
            forbid(column, "8.14", "infantry in column may not stack")?;
            let mixed = (mine == Formation::Mounted) != (theirs == Formation::Mounted);
            forbid(
                mixed,
                "8.15",
                "mounted cavalry stacks only with mounted cavalry",
            )?;
        }
        Ok(())
    }
}
