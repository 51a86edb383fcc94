//! Questions about a position: strength, cohesion, support, stacking and who may activate.

pub mod border;
pub mod movement;
pub mod reach;
pub mod sight;

use std::cmp::Reverse;
use std::fmt;

use super::prelude::*;
use super::setup::Face;
use super::state::State;
use crate::kit::context;
use crate::kit::wording::counted;

pub type Field<'a> = context::Field<'a, Setup, State>;

/// Refuses an order, unless a stand-in alone forbids it and stand-ins are being overridden.
pub fn forbid(
    stand_in: bool,
    strictness: Strictness,
    rule: &'static str,
    reason: impl FnOnce() -> String,
) -> Ruled {
    if stand_in && strictness == Strictness::PrintedOnly {
        return Ok(());
    }
    Err(Refusal::by_rule(rule, reason()))
}

/// "1 hex", "3 hexes".
pub fn hexes(count: impl Into<i64>) -> String {
    counted(count, "hex", "hexes")
}

/// A Cohesion Rating with its modifiers.
pub struct Cohesion {
    pub printed: Figure,
    modifiers: [(i8, &'static str); 4],
}

impl Cohesion {
    /// Added up first, and only then held at 0 (Example of Play, 7 AR).
    pub fn value(&self) -> u8 {
        let modifiers: i8 = self.modifiers.iter().map(|(by, _)| by).sum();
        self.printed.value.saturating_add_signed(modifiers)
    }
}

impl fmt::Display for Cohesion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "CR {} ({} on the counter",
            self.value(),
            self.printed.value
        )?;
        for (by, reason) in self.modifiers.iter().filter(|(by, _)| *by != 0) {
            write!(f, ", {by:+} {reason}")?;
        }
        f.write_str(")")
    }
}

impl<'a> Field<'a> {
    pub fn time(self) -> Time {
        self.setup.special.first.after_turns(self.state.turn)
    }

    /// 15.0 Confederate Surprise.
    pub fn surprise(self) -> bool {
        self.time() < self.setup.special.surprise_until
    }

    /// 10.13: camps and their Dot hexes slow the Confederates.
    pub fn camps_matter(self) -> bool {
        self.time() < self.setup.special.camps_until
    }

    pub fn id(self, unit: UnitId) -> &'a str {
        &self.setup[unit].id
    }

    pub fn hex_name(self, spot: HexId) -> &'a str {
        &self.setup[spot].name
    }

    pub fn side(self, unit: UnitId) -> Seat {
        self.setup[unit].side
    }

    /// The side of some units that act together.
    pub fn side_of(self, units: UnitSet) -> Seat {
        let first = units.iter().next();
        first.map_or(CONFEDERATE, |unit| self.side(unit))
    }

    pub fn is_infantry(self, unit: UnitId) -> bool {
        self.setup[unit].arm == Arm::Infantry
    }

    /// Where a unit stands on dry land.
    pub fn at(self, unit: UnitId) -> Option<HexId> {
        match self.state[unit].place {
            Place::Map(spot) => Some(spot),
            _ => None,
        }
    }

    /// As `at`, or where a gunboat lies.
    pub fn seen_at(self, unit: UnitId) -> Option<HexId> {
        match self.state[unit].place {
            Place::Map(spot) | Place::Afloat(spot) => Some(spot),
            _ => None,
        }
    }

    pub fn on_map(self, units: UnitSet) -> UnitSet {
        units.filter(|unit| self.at(unit).is_some())
    }

    pub fn army(self, side: Seat) -> UnitSet {
        self.setup.forces.armies[side]
    }

    pub fn infantry(self, side: Seat) -> UnitSet {
        self.setup.forces.infantry[side]
    }

    /// Every unit of a side that is on the map, with its hex.
    pub fn positions(self, side: Seat) -> impl Iterator<Item = (UnitId, HexId)> + Clone {
        let units = self.army(side).iter();
        units.filter_map(move |unit| Some((unit, self.at(unit)?)))
    }

    /// Each hex that a side occupies, once.
    pub fn hexes_held(self, side: Seat) -> impl Iterator<Item = HexId> + Clone {
        let on_top =
            move |(unit, spot): &(UnitId, HexId)| self.state.stack(*spot).next() == Some(*unit);
        self.positions(side).filter(on_top).map(|(_, spot)| spot)
    }

    pub fn stack(self, spot: HexId) -> UnitSet {
        self.state.stack(spot).collect()
    }

    /// A unit and the others in its hex. Nobody, if it is not on dry land.
    pub fn stack_of(self, unit: UnitId) -> impl Iterator<Item = UnitId> {
        let spot = self.at(unit).into_iter();
        spot.flat_map(move |spot| self.state.stack(spot))
    }

    pub fn holds(self, side: Seat, spot: HexId) -> bool {
        let mut stack = self.state.stack(spot);
        stack.next().is_some_and(|unit| self.side(unit) == side)
    }

    pub fn controller(self, spot: HexId) -> Seat {
        Seat::BOTH[usize::from(self.state.confederates_control(spot))]
    }

    pub fn is_engaged(self, unit: UnitId) -> bool {
        let enemy = self.side(unit).other();
        self.at(unit)
            .is_some_and(|spot| self.state.is_next_to(spot, enemy))
    }

    /// Those of some units that stand next to a hex.
    pub fn next_to(self, units: UnitSet, spot: HexId) -> UnitSet {
        let around = self
            .setup
            .around(spot)
            .flat_map(|next| self.state.stack(next));
        around.filter(|unit| units.has(*unit)).collect()
    }

    /// The nearest hex that a side occupies, and its range.
    pub fn nearest(self, side: Seat, to: HexId) -> Option<(u32, HexId)> {
        let ranged = |(_, spot)| (self.setup.distance(to, spot), spot);
        self.positions(side).map(ranged).min()
    }

    /// Whether a side has a unit at less than this range.
    pub fn has_nearer(self, side: Seat, from: HexId, range: u32) -> bool {
        self.positions(side)
            .any(|(_, spot)| self.setup.distance(from, spot) < range)
    }

    pub fn range_to(self, side: Seat, from: HexId) -> u32 {
        self.nearest(side, from).map_or(99, |(range, _)| range)
    }

    /// How near a brigade's foremost regiment is to the enemy, if it has one on the map.
    pub fn range_to_enemy(self, brigade: BrigadeId) -> Option<u32> {
        let enemy = self.setup[brigade].side.other();
        let regiments = self.regiments(brigade).iter();
        let hexes = regiments.filter_map(|unit| self.at(unit));
        hexes.map(|at| self.range_to(enemy, at)).min()
    }

    pub fn face(self, unit: UnitId) -> Face {
        let counter = &self.setup[unit];
        let worn = counter.worn.filter(|_| self.state[unit].worn);
        worn.unwrap_or(counter.fresh)
    }

    /// Battleworn or Fragile: it has no step left to lose.
    pub fn is_spent(self, unit: UnitId) -> bool {
        self.state[unit].worn || self.setup[unit].worn.is_none()
    }

    /// Each Morale Hit costs an SP (Example of Play, 7 AR).
    pub fn strength(self, unit: UnitId) -> u32 {
        let printed = self.face(unit).sp.value;
        printed.saturating_sub(self.state[unit].hits).into()
    }

    pub fn total_strength(self, units: UnitSet) -> u32 {
        units.iter().map(|unit| self.strength(unit)).sum()
    }

    pub fn strength_is_stand_in(self, units: UnitSet) -> bool {
        units.iter().any(|unit| self.face(unit).sp.stand_in)
    }

    /// Stand-in: the unit that takes a test for others is their largest, infantry before guns.
    pub fn lead(self, units: UnitSet) -> Option<UnitId> {
        let rank = |unit: &UnitId| {
            (
                self.is_infantry(*unit),
                self.face(*unit).sp.value,
                Reverse(*unit),
            )
        };
        units.iter().max_by_key(rank)
    }

    /// Nobody is supported in woods (Example of Play, 52 TN). Elsewhere, a stand-in: by unshaken
    /// infantry in or next to the hex, which for infantry must be of its own brigade.
    fn is_supported(self, unit: UnitId, spot: HexId) -> bool {
        let brigade = self.state[unit].brigade;
        let supports = |other: UnitId| {
            let comrade = !self.is_infantry(unit)
                || (brigade.is_some() && self.state[other].brigade == brigade);
            other != unit
                && comrade
                && self.infantry(self.side(unit)).has(other)
                && self.state[other].hits == 0
        };
        let mut near = self.setup.around(spot).chain([spot]);
        self.setup[spot].terrain != Terrain::Woods
            && near.any(|hex| self.state.stack(hex).any(supports))
    }

    pub fn cohesion(self, unit: UnitId) -> Cohesion {
        let hits = self.state[unit].hits;
        let support = match self.at(unit) {
            Some(spot) if self.setup[spot].terrain == Terrain::Woods => {
                (-1, "unsupported in woods")
            }
            Some(spot) if !self.is_supported(unit, spot) => (-1, "unsupported"),
            _ => (0, ""),
        };
        let surprise = match self.side(unit) {
            _ if !self.surprise() => 0,
            CONFEDERATE => 1,
            _ => -1,
        };
        let charge = self
            .state
            .charging
            .filter(|(charging, _)| *charging == unit);
        let cry = if self.side(unit) == CONFEDERATE {
            "Rebel Yell!"
        } else {
            "Charge!"
        };
        Cohesion {
            printed: self.face(unit).cr,
            modifiers: [
                support,
                (
                    -(hits as i8),
                    if hits == 1 { "Shaken" } else { "Disrupted" },
                ),
                (surprise, "Confederate Surprise"),
                (charge.map_or(0, |(_, cr)| cr as i8), cry),
            ],
        }
    }

    /// 3.0: whether a unit could stop in a hex. A lone unit always can.
    pub fn has_room(self, unit: UnitId, spot: HexId) -> bool {
        let load = |unit: UnitId| {
            let percent = if self.is_infantry(unit) {
                100
            } else {
                self.setup[Fig::BatteryStacking].value
            };
            u32::from(self.face(unit).sp.value) * u32::from(percent)
        };
        let others: u32 = self
            .state
            .stack(spot)
            .filter(|other| *other != unit)
            .map(load)
            .sum();
        others == 0 || others + load(unit) <= 100 * u32::from(self.setup[Fig::Stacking].value)
    }

    /// With its batteries and attached regiments.
    pub fn members(self, brigade: BrigadeId) -> UnitSet {
        let army = self.army(self.setup[brigade].side);
        army.filter(|unit| self.state[unit].brigade == Some(brigade))
    }

    pub fn regiments(self, brigade: BrigadeId) -> UnitSet {
        self.members(brigade).filter(|unit| self.is_infantry(unit))
    }

    /// Whether a unit's brigade is still waiting to be released or alerted.
    pub fn is_dormant(self, unit: UnitId) -> bool {
        let brigade = self.state[unit].brigade;
        brigade.is_some_and(|brigade| self.state[brigade].status.is_dormant())
    }

    /// Whether a brigade has a regiment that an order could do something with.
    pub fn has_troops(self, brigade: BrigadeId) -> bool {
        let mut infantry = self.infantry(self.setup[brigade].side).iter();
        infantry.any(|unit| {
            let unit = &self.state[unit];
            unit.brigade == Some(brigade)
                && matches!(
                    unit.place,
                    Place::Map(_) | Place::Waiting | Place::Available
                )
        })
    }

    pub fn can_activate(self, brigade: BrigadeId) -> bool {
        matches!(
            self.state[brigade].status,
            Status::Ready | Status::Independent
        ) && self.has_troops(brigade)
    }

    /// The brigades that a leader has yet to activate this turn.
    pub fn awaiting(self, leader: LeaderId) -> impl Iterator<Item = BrigadeId> {
        let fresh = move |brigade: &BrigadeId| {
            !self.state[*brigade].activated && self.can_activate(*brigade)
        };
        self.setup.brigades_of(leader).filter(fresh)
    }

    pub fn rating(self, leader: LeaderId) -> Figure {
        self.state[leader]
            .rating
            .unwrap_or(self.setup[leader].rating)
    }
}
