//! Stacking (8.1), and where a move may end.

use crate::rules::bloody_april::prelude::*;

/// 8.12.
const WAGON_POINTS: u16 = 4;
/// 16.32.
const ESCORT_RANGE: u32 = 4;

impl Field<'_> {
    /// 16.32: whether a leader in this hex would be alone, and too near the enemy.
    pub fn endangers_leader(self, hex: HexId, side: Seat) -> bool {
        !self.holds(hex, side) && self.is_within(hex, ESCORT_RANGE, side.other())
    }
}

impl Walker<'_> {
    /// 7.47: prone troops can always be passed. Revision 1 held a passer-by to the stacking limit.
    pub fn steps_over(&self, hex: HexId) -> bool {
        let field = self.field;
        let mut troops = field.troops(hex, self.unit.side);
        field.setup.revision >= 2 && troops.any(|id| field.state[id].is(Mark::Prone))
    }

    /// 20.15, as the addenda change it: two pickets may stack if one has news for the other.
    /// Revision 1 let any two do so.
    fn meets(&self, other: UnitId) -> bool {
        let field = self.field;
        let news = self.unit.is(Mark::Informed) != field.state[other].is(Mark::Informed);
        (self.kind, field.kind(other)) == (Kind::Picket, Kind::Picket)
            && (field.setup.revision < 2 || news && !field.setup.options.original_alert)
    }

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
        let meets = field.setup.revision >= 2 && others.clone().any(|id| self.meets(id));
        if !counts || rejoins || meets || !self.binds(field.setup.charts.stacking.stand_in) {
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
        let exposed = self.kind.leads() && field.endangers_leader(hex, side);
        forbid(
            exposed,
            "16.32",
            "so near the enemy a leader stays with a combat unit",
        )?;
        if field.state[self.id].at != Some(hex) && self.steps_over(hex) {
            self.has_room(hex)?;
        }
        for other in field.troops(hex, side).filter(|_| self.kind.fights()) {
            // A column in camp must be stacked with to be alerted (20.15).
            let asleep = field.setup.options.original_alert && field.state[other].is_unalerted();
            if other == self.id || self.meets(other) || other == self.unit.source || asleep {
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
