//! Changes that many steps make, and their lines of the narrative.

use crate::kit::sides::worth;
use crate::play::Notes;
use crate::rules::fire_and_fury::prelude::*;
use crate::rules::fire_and_fury::state::State;

impl<'a> Battle<'a> {
    /// Orders have been checked before they are applied, and some were forced.
    pub fn applying(setup: &'a Setup, state: &'a mut State, notes: &'a mut Notes) -> Self {
        Battle::new(setup, state, notes).under(Strictness::PrintedOnly)
    }

    /// Says what a unit does, in a sentence that begins with its name.
    pub fn tell(&mut self, unit: UnitId, write: impl FnOnce(Field<'_>) -> String) {
        self.note(|field| {
            let id = field.id(unit);
            Note::new(format!("{id} {}", write(field))).piece(id)
        });
    }

    /// Tells a result of combat, and how much it harms the unit's side.
    pub fn tell_harm(&mut self, unit: UnitId, harm: i32, write: impl FnOnce() -> String) {
        self.note(|field| {
            let id = field.id(unit);
            let worth = worth(field.setup[unit].side, -harm);
            Note::new(format!("{id} {}", write()))
                .piece(id)
                .effect(worth)
        });
    }

    /// A line that leaves its place is straight again.
    pub fn put(&mut self, unit: UnitId, place: Rect) {
        if place != self.state[unit].place {
            self.state[unit].refused = None;
        }
        self.state[unit].place = place;
        self.state[unit].footing = self.setup.map.footing(place.centre);
    }
}
