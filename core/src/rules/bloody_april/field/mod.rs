//! Questions about a position: who stands where, and Zones of Control.

pub mod brigade;
pub mod movement;
pub mod route;
pub mod sight;
pub mod stacking;

use super::prelude::*;
use super::setup::{Counter, Turn};
use crate::kit::context;

pub type Field<'a> = context::Field<'a, Setup, State>;

/// A case of the rules and what it forbids. Searches meet these by the thousand, so the words are
/// only put together for a refusal.
#[derive(Clone, Copy, Debug)]
pub struct Bar(pub &'static str, pub &'static str);

impl Bar {
    /// `what` is such as "6 MS cannot fire".
    pub fn refuse(self, what: String) -> Refusal {
        Refusal::by_rule(self.0, format!("{what}: {}", self.1))
    }
}

pub fn forbid(forbidden: bool, case: &'static str, why: &'static str) -> Result<(), Bar> {
    if forbidden {
        Err(Bar(case, why))
    } else {
        Ok(())
    }
}

impl<'a> Field<'a> {
    pub fn map(self) -> &'a Map {
        &self.setup.map
    }

    pub fn counter(self, id: UnitId) -> &'a Counter {
        &self.setup.forces[id]
    }

    pub fn kind(self, id: UnitId) -> Kind {
        self.setup.forces[id].kind
    }

    pub fn name(self, id: UnitId) -> &'a str {
        &self.setup.forces[id].id
    }

    pub fn names(self, ids: impl IntoIterator<Item = UnitId>) -> String {
        let names: Vec<&str> = ids.into_iter().map(|id| self.name(id)).collect();
        names.join(", ")
    }

    pub fn note_on(self, id: UnitId, what: impl AsRef<str>) -> Note {
        let place = self.state[id].at.map(|hex| self.map().name(hex).to_owned());
        let note = Note::new(format!("{} {}", self.name(id), what.as_ref()));
        note.piece(self.name(id)).places(place)
    }

    pub fn turn(self) -> Turn {
        self.setup.turns[self.state.turn.min(self.setup.turns.len() - 1)]
    }

    /// A side's counters on the map.
    pub fn present(self, side: Seat) -> impl Iterator<Item = (UnitId, HexId)> + Clone + 'a {
        let units = self.state.units.iter().enumerate();
        units.filter_map(move |(id, unit)| match unit.at {
            Some(hex) if unit.side == side => Some((UnitId(id as u16), hex)),
            _ => None,
        })
    }

    /// A side's combat units on the map.
    pub fn army(self, side: Seat) -> impl Iterator<Item = (UnitId, HexId)> + Clone + 'a {
        self.present(side)
            .filter(move |(id, _)| self.kind(*id).fights())
    }

    /// A side's counters in a hex, from the top down.
    pub fn own(self, hex: HexId, side: Seat) -> impl Iterator<Item = UnitId> + Clone + 'a {
        let stack = self.state.stack(hex);
        stack.filter(move |id| self.state[*id].side == side)
    }

    /// A side's combat units in a hex, from the top down.
    pub fn troops(self, hex: HexId, side: Seat) -> impl Iterator<Item = UnitId> + Clone + 'a {
        self.own(hex, side)
            .filter(move |id| self.kind(*id).fights())
    }

    pub fn holds(self, hex: HexId, side: Seat) -> bool {
        !self.state.is_empty(hex) && self.troops(hex, side).next().is_some()
    }

    /// 12.95: both sides have troops in it.
    pub fn is_engaged(self, hex: HexId) -> bool {
        self.holds(hex, UNION) && self.holds(hex, CONFEDERATE)
    }

    pub fn touches(self, hex: HexId, side: Seat) -> bool {
        let mut around = self.map().around(hex);
        around.any(|(_, next)| self.holds(next, side))
    }

    pub fn is_within(self, hex: HexId, hexes: u32, side: Seat) -> bool {
        let mut army = self.army(side);
        army.any(|(_, at)| self.map().distance(hex, at) <= hexes)
    }

    /// 16.2. An unalerted leader does not count (20.3), nor any for cavalry (17.4).
    pub fn is_led(self, id: UnitId) -> bool {
        let Unit { at, side, .. } = self.state[id];
        let leads = |other| self.kind(other).leads() && !self.state[other].is_unalerted();
        self.kind(id) != Kind::Cavalry && at.is_some_and(|hex| self.own(hex, side).any(leads))
    }

    /// 7.0.
    pub fn fronts(self, id: UnitId, side: Dir) -> bool {
        self.state[id].facing.turns_to(side) <= u8::from(!self.is_narrow(id))
    }

    /// 6.41: under the original alert rules, encamped cavalry counts as infantry in column.
    pub fn is_narrow(self, id: UnitId) -> bool {
        match self.state[id].formation {
            Formation::None => self.setup.options.original_alert && self.kind(id) == Kind::Cavalry,
            formation => formation.is_narrow(),
        }
    }

    /// 10.0: whether a unit's Zone of Control reaches through one of its hexsides.
    fn controls(self, id: UnitId, from: HexId, side: Dir) -> bool {
        let unit = &self.state[id];
        let reaches = match unit.formation {
            Formation::None | Formation::Limbered => false,
            Formation::Mounted => true,
            _ => self.fronts(id, side),
        };
        reaches
            && !(unit.is(Mark::Pinned) || unit.is(Mark::Routed) || unit.is(Mark::Prone))
            && self.kind(id) != Kind::Picket
            && self.map()[from].edges[side.index()] != Edge::Creek
            && !self.is_engaged(from)
    }

    /// The units of `side` in whose Zones of Control a hex lies.
    pub fn controllers(self, hex: HexId, side: Seat) -> impl Iterator<Item = UnitId> + 'a {
        let around = self.map().around(hex);
        let manned = around.filter(move |(_, next)| !self.state.is_empty(*next));
        manned.flat_map(move |(dir, next)| {
            self.troops(next, side)
                .filter(move |id| self.controls(*id, next, dir.opposite()))
        })
    }

    pub fn is_controlled(self, hex: HexId, side: Seat) -> bool {
        // `controllers` again, since searches ask this of every hex and mostly find nobody.
        self.map().around(hex).any(|(dir, next)| {
            let mut troops = self.troops(next, side);
            troops.any(|id| self.controls(id, next, dir.opposite()))
        })
    }

    /// 10.4, 10.6: whether a side may trace command or supply into a hex.
    pub fn is_open_to(self, hex: HexId, side: Seat) -> bool {
        let enemy = side.other();
        self.holds(hex, side) || !(self.holds(hex, enemy) || self.is_controlled(hex, enemy))
    }
}
