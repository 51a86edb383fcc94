//! Retreats, which run straight for the Friendly Table Edge and so need no player's choice.

use crate::kit::plane::{Bounds, Offset};
use crate::rules::fire_and_fury::prelude::*;

/// The steps in which a unit looks for room.
const STRIDE: i32 = 50;
const MOST_STRIDES: i32 = 40;

impl Field<'_> {
    pub fn is_at_friendly_edge(self, unit: UnitId) -> bool {
        let (place, side) = (self.state[unit].place, self.setup[unit].side);
        let behind = place.centre.step(self.setup.special.homeward[side], STRIDE);
        !self.setup.is_on_table(&place.at(behind, place.facing))
    }

    fn pushed_onto_table(self, place: Rect) -> Rect {
        let (Bounds { low, high }, table) = (Bounds::of(&place.corners()), self.setup.map.table);
        let centre = Spot::new(
            place.centre.x + (table.low.x - low.x).max(0) + (table.high.x - high.x).min(0),
            place.centre.y + (table.low.y - low.y).max(0) + (table.high.y - high.y).min(0),
        );
        place.at(centre, place.facing)
    }

    /// The free place nearest to `wanted`, by choice toward the unit's own edge.
    pub fn nearest_room(self, unit: UnitId, wanted: Rect) -> Option<Rect> {
        if self.setup.umpired {
            return Some(wanted);
        }
        let homeward = self.setup.special.homeward[self.setup[unit].side];
        let wanted = self.pushed_onto_table(wanted);
        let ways = [(0, 2), (1, 1), (-1, 1), (1, 0), (-1, 0), (0, -1)];
        let shifts = (0..MOST_STRIDES).flat_map(|strides| {
            ways.map(|(right, ahead)| Offset {
                right: right * strides * STRIDE,
                ahead: ahead * strides * STRIDE,
            })
        });
        shifts
            .map(|shift| wanted.at(wanted.centre.shifted(homeward, shift), wanted.facing))
            .find(|place| {
                self.setup.is_on_table(place) && self.obstacle(unit, place, &[]).is_none()
            })
    }
}

impl Battle<'_> {
    /// Friends let it through. It loses a stand if an enemy bars the way, and all if it has no room.
    pub fn retreat(&mut self, id: UnitId, distance: i32) {
        let (setup, side) = (self.setup, self.setup[id].side);
        let unit = &mut self.state[id];
        (unit.activity.charging, unit.refused) = (None, None);
        // Broken units must form in line when they rally, so they keep a line's room.
        if unit.cohesion == Cohesion::Broken || distance == 0 {
            unit.formation = Formation::Line;
        }
        if setup.umpired {
            return;
        }
        let from = unit.place.centre;
        let shape = setup.footprint(unit.place, unit.formation, unit.stands);
        let goal = from.step(setup.special.homeward[side], distance);
        let (field, stands) = (self.field(), self.state[id].stands);
        let Some(place) = field.nearest_room(id, shape.at(goal, shape.facing)) else {
            self.tell(id, |_| "has no room to retreat, and surrenders".into());
            return self.lose_stands(id, stands);
        };
        let path = Segment(from, place.centre);
        let barred = field
            .army(side.other())
            .find(|enemy| field.state[*enemy].place.meets(path));
        self.displace(id, place);
        if let Some(enemy) = barred {
            self.tell(id, |field| format!("is cut off by {}", field.id(enemy)));
            self.lose_stands(id, 1);
        }
    }
}
