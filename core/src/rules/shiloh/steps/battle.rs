//! Changes to a position that many procedures make, each with its line of the narrative.

use super::victory;
use crate::kit::sides;
use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::setup::When;

/// What results are worth to `odds`, in hundredths of a VP.
pub mod worth {
    pub const STEP: i32 = 50;
    pub const MORALE_HIT: i32 = 15;
    pub const HEX: i32 = 8;
    /// Besides its steps, for a unit that is driven from the field: as much as the worst Morale
    /// Hits and retreat that it is spared, or breaking would look like luck.
    pub const ROUT: i32 = 2 * MORALE_HIT + 3 * HEX;

    /// Of a unit with these Morale Hits, which has one step left if it is `spent`.
    pub fn of_losing(spent: bool, hits: i32) -> i32 {
        (if spent { STEP } else { 2 * STEP }) + ROUT - hits * MORALE_HIT
    }
}

impl Battle<'_> {
    /// Notes a result of combat, which costs the unit's side `cost`.
    pub fn result(&mut self, unit: UnitId, cost: i32, what: impl FnOnce() -> String) {
        self.note(|field| {
            let worth = sides::worth(field.side(unit), -cost);
            let id = field.id(unit);
            Note::new(format!("{id} {}", what()))
                .piece(id)
                .effect(worth)
        });
    }

    pub fn push(&mut self, frame: impl Into<Frame>) {
        self.state.frames.push(frame.into());
    }

    /// Takes every step that needs no input. Each one ends, or leaves a step that does.
    pub fn proceed(&mut self) {
        loop {
            victory::test(self, When::AtOnce);
            let field = self.field();
            if !field
                .state
                .frames
                .last()
                .is_some_and(|top| top.step().idle(field))
            {
                return;
            }
            if let Some(top) = self.state.frames.pop() {
                top.step().proceed(self);
            }
        }
    }

    pub fn put(&mut self, unit: UnitId, place: Place) {
        self.state.put(self.setup, unit, place);
    }

    /// Takes a unit along a path, whatever made it go.
    pub fn walk(&mut self, unit: UnitId, path: &[HexId]) {
        let side = self.setup[unit].side;
        for spot in path {
            let field = self.field();
            if self.setup[*spot].contested
                && field.is_infantry(unit)
                && field.controller(*spot) != side
            {
                self.state.set_control(*spot, side == CONFEDERATE);
                self.note(|field| {
                    let camp = if field.setup[*spot].camp {
                        "the camp in "
                    } else {
                        ""
                    };
                    let (side, hex) = (side_name(side), field.hex_name(*spot));
                    Note::new(format!("The {side} side now controls {camp}{hex}"))
                        .places([hex.into()])
                });
            }
        }
        if let Some(end) = path.last() {
            self.put(unit, Place::Map(*end));
        }
        self.raise_alarm(unit, path);
    }

    /// 16.1 and 8.7: an enemy that comes close, even in passing, rouses a dormant brigade.
    fn raise_alarm(&mut self, unit: UnitId, path: &[HexId]) {
        let (setup, field) = (self.setup, self.field());
        if !setup
            .brigades()
            .any(|brigade| field.state[brigade].status.is_dormant())
        {
            return;
        }
        let range = setup[Fig::AlarmRange].value.into();
        let near = |at: HexId| path.iter().any(|spot| setup.distance(*spot, at) <= range);
        let enemy = field.army(field.side(unit).other());
        let alarmed =
            enemy.filter(|other| field.is_dormant(other) && field.at(other).is_some_and(near));
        alarmed.iter().for_each(|other| self.rouse(other));
    }

    pub fn rouse(&mut self, unit: UnitId) {
        let Some(brigade) = self.state[unit].brigade else {
            return;
        };
        if self.state[brigade].status.is_dormant() && !self.state[brigade].roused {
            self.state[brigade].roused = true;
            self.say(|field| {
                format!(
                    "{}'s brigade is roused, and may activate next turn",
                    field.setup[brigade].name
                )
            });
        }
    }

    /// Takes a unit off the map for a box of the Broken Track. Stand-in: it goes there Battleworn,
    /// and a Fragile unit is eliminated.
    pub fn break_unit(&mut self, unit: UnitId, number: u8) {
        if self.setup[unit].worn.is_none() {
            return self.eliminate(unit, "breaks, and is eliminated");
        }
        self.result(unit, self.cost_of_losing(unit), || {
            format!("breaks, and goes to box {number} of the Broken Track")
        });
        self.take_off(unit, Place::Broken(number));
    }

    /// 16.4: any unit, even a Fragile one.
    pub fn leave_area(&mut self, unit: UnitId) {
        self.result(unit, self.cost_of_losing(unit), || {
            "has left the area of play, and goes to box 1 of the Broken Track".into()
        });
        self.take_off(unit, Place::Broken(1));
    }

    pub fn eliminate(&mut self, unit: UnitId, how: &str) {
        self.result(unit, self.cost_of_losing(unit), || how.into());
        self.take_off(unit, Place::Eliminated);
    }

    pub fn take_off(&mut self, unit: UnitId, place: Place) {
        self.put(unit, place);
        let two_sided = self.setup[unit].worn.is_some();
        let unit = &mut self.state[unit];
        (unit.worn, unit.hits, unit.low_ammo) = (two_sided, 0, false);
    }

    fn cost_of_losing(&self, unit: UnitId) -> i32 {
        worth::of_losing(self.field().is_spent(unit), self.state[unit].hits.into())
    }
}
