//! Questions about a position: who is in play, and where there is room.

pub mod ground;

use std::fmt;

use super::prelude::*;
use super::state::{State, Unit};
use crate::kit::context;

pub type Field<'a> = context::Field<'a, Setup, State, Strictness>;

/// What one stand is worth, where a victory condition is worth 100.
pub const STAND_WORTH: i32 = 2;

/// A length to a tenth of an inch, rounded up so that "too far" never reads as "just enough".
pub struct Inches(pub i32);

impl fmt::Display for Inches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\"", Length((self.0 + 9) / 10 * 10))
    }
}

impl<'a> Field<'a> {
    /// Whether a check applies, given whether it rests on a stand-in.
    pub fn enforces(self, stand_in: bool) -> bool {
        !stand_in || self.strictness == Strictness::Full
    }

    /// Whether the checks that are our own reading of the missing base rules apply.
    pub fn enforces_base_rules(self) -> bool {
        self.enforces(true)
    }

    pub fn id(self, unit: UnitId) -> &'a str {
        &self.setup[unit].id
    }

    pub fn ids(self, units: impl IntoIterator<Item = UnitId>) -> String {
        let ids: Vec<&str> = units.into_iter().map(|unit| self.id(unit)).collect();
        ids.join(", ")
    }

    /// Every unit in play, the off-table batteries included.
    pub fn present(self) -> impl Iterator<Item = (UnitId, &'a Unit)> + Clone {
        let units = self.state.units.iter().enumerate();
        units.filter_map(|(id, unit)| unit.is_present().then_some((UnitId(id as _), unit)))
    }

    pub fn army(self, side: Seat) -> impl Iterator<Item = UnitId> + Clone + 'a {
        let units = self.present().map(|(id, _)| id);
        units.filter(move |id| self.setup[*id].side == side)
    }

    pub fn is_off_table(self, unit: UnitId) -> bool {
        self.setup[unit].start.status == Status::OffTable
    }

    /// The unit that `unit` would overlap at `place`, once those in `moving` have gone to theirs.
    pub fn obstacle(self, unit: UnitId, place: &Rect, moving: &[(UnitId, Rect)]) -> Option<UnitId> {
        let stays = |other: UnitId| moving.iter().all(|(mover, _)| *mover != other);
        let mut standing = self.present().map(|(id, other)| (id, &other.place));
        let mut arriving = moving.iter().map(|(id, place)| (*id, place));
        let hit = standing.find(|(id, other)| *id != unit && other.overlaps(place) && stays(*id));
        let hit = hit.or_else(|| arriving.find(|(id, other)| *id != unit && other.overlaps(place)));
        hit.map(|(id, _)| id)
    }

    /// Refuses a place that is off the table or taken.
    pub fn check_room(self, unit: UnitId, place: &Rect, moving: &[(UnitId, Rect)]) -> Ruled {
        let id = self.id(unit);
        if !self.is_off_table(unit) && !self.setup.is_on_table(place) {
            let corner = self.setup.map.table.high;
            return refuse!(
                "Movement",
                "{id} would stand off the table, which ends at {corner}"
            );
        }
        match self.obstacle(unit, place, moving) {
            Some(other) => {
                refuse!("Movement", "{id} would overlap {}", self.id(other))
            }
            None => Ok(()),
        }
    }

    /// Refuses a unit that is not in play, or is not `side`'s.
    pub fn check_unit(self, unit: UnitId, side: Seat) -> Ruled {
        let id = self.id(unit);
        let reason = if self.setup[unit].side != side {
            format!("{id} is not a {} unit", self.setup.army(side))
        } else if !self.state[unit].is_present() {
            format!("{id} is not in play")
        } else {
            return Ok(());
        };
        Err(Refusal::by_rule("Order of Battle", reason))
    }
}
