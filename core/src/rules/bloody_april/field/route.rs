//! Finding paths, for orders that name only their end, for the menu and for the bots.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::kit::flood::{Flood, Next};
use crate::rules::bloody_april::prelude::*;
use crate::rules::bloody_april::steps::march::rehearse;

pub struct Stop<'a> {
    pub hex: HexId,
    pub walker: Walker<'a>,
}

/// Every hex that a counter can enter, each by its cheapest path.
pub struct Reach<'a> {
    stops: Vec<Stop<'a>>,
    flood: Flood<HexId>,
}

impl<'a> Reach<'a> {
    /// The hexes in which the move may end, by index, from the cheapest.
    pub fn stops(&self) -> impl Iterator<Item = (usize, &Stop<'a>)> {
        self.all()
            .filter(|(_, stop)| stop.walker.may_halt().is_ok())
    }

    pub fn all(&self) -> impl Iterator<Item = (usize, &Stop<'a>)> {
        self.stops.iter().enumerate()
    }

    pub fn path(&self, last: usize) -> Vec<Step> {
        let hexes = self.flood.path(self.stops[last].hex);
        hexes.into_iter().map(Step::Enter).collect()
    }
}

impl<'a> Walker<'a> {
    /// The change of formation without which it cannot leave its hex.
    pub fn preparation(&self) -> Option<Step> {
        Some(Step::Form(match (self.kind, self.unit.formation) {
            (Kind::Battery, Formation::None | Formation::Unlimbered) => Formation::Limbered,
            (Kind::Infantry, Formation::None) => Formation::Line,
            _ => return None,
        }))
    }

    pub fn reach(self) -> Reach<'a> {
        self.search(|_| true, None)
    }

    /// Searches the hexes that `wanted` allows, and stops on finding `goal`.
    pub fn search(self, wanted: impl Fn(HexId) -> bool, goal: Option<HexId>) -> Reach<'a> {
        let map = self.field.map();
        let mut flood = Flood::new(map.cells().len(), Next::CheapestThenFirstOffered);
        // A step's cost and effect depend on those before it, so each hex keeps its walker.
        let (mut stops, mut arriving) = (Vec::new(), BTreeMap::new());
        let (mut from, mut before) = (self, None);
        loop {
            let entrances = match from.unit.at {
                Some(_) => Vec::new(),
                None => self.field.entrances(self.id),
            };
            let next = from.unit.at.map_or([None; 6], |at| map[at].next);
            for hex in next.into_iter().flatten().chain(entrances) {
                if flood.cost(hex) <= from.unit.spent.into()
                    || Some(hex) == self.unit.at
                    || !wanted(hex)
                {
                    continue;
                }
                let mut walker = from;
                if walker.take(Step::Enter(hex)).is_ok()
                    && walker.unit.spent < u8::MAX
                    && flood.offer(before, hex, walker.unit.spent.into())
                {
                    arriving.insert(hex, walker);
                }
            }
            loop {
                let Some((hex, walker)) = flood
                    .settle()
                    .and_then(|(hex, _)| arriving.remove_entry(&hex))
                else {
                    return Reach { stops, flood };
                };
                stops.push(Stop { hex, walker });
                (from, before) = (walker, Some(hex));
                if from.unit.at == goal {
                    return Reach { stops, flood };
                }
                if from.unit.spent < from.allowance().0 || goal.is_some() {
                    break;
                }
            }
        }
    }

    /// The cheapest legal path to a hex, or else what stands in the way.
    pub fn path_to(self, goal: HexId) -> Result<Vec<Step>, Bar> {
        let find = |walker: Walker<'a>| {
            let reach = walker.search(|_| true, Some(goal));
            let last = reach.all().last().filter(|(_, stop)| stop.hex == goal);
            last.map(|(at, _)| reach.path(at))
        };
        self.may_go_on()?;
        // An illegal path is still given, so that the check can name the case that it breaks.
        let path = find(self).or_else(|| find(self.lenient()));
        path.ok_or_else(|| {
            let reach = self.reach();
            let walkers = reach.all().map(|(_, stop)| stop.walker);
            let bars = [self].into_iter().chain(walkers);
            let mut bars = bars.filter_map(|mut walker| walker.take(Step::Enter(goal)).err());
            let last_step = bars.find(|bar| bar.0 != "5.16");
            last_step.unwrap_or(Bar("5.15", "it has no path to that hex"))
        })
    }
}

/// How far a brigade is to shift, in lines and half hexes.
pub type Shift = (i32, i32);

impl Field<'_> {
    /// How far `hex` lies from where a counter at `from` would stand after a shift.
    pub fn miss(self, from: HexId, (lines, halves): Shift, hex: HexId) -> i32 {
        let (from, hex): (Hex, Hex) = (self.map()[from].hex, self.map()[hex].hex);
        let north = from.line() + lines - hex.line();
        let east = from.halves() + halves - hex.halves();
        3 * north * north + east * east
    }

    /// The troops of a brigade, then its officer.
    pub fn brigade(self, officer: UnitId) -> Vec<UnitId> {
        let ids = self.setup.forces.ids();
        let follows = |id: &UnitId| self.state[*id].leader == Some(officer);
        let troops = ids.filter(|id| follows(id) && self.kind(*id) != Kind::Picket);
        troops.chain([officer]).collect()
    }

    /// Moves each counter of a brigade as near as it can to its place in the shifted line.
    /// Reinforcements make for `goal`.
    pub fn shift_brigade(self, officer: UnitId, shift: Shift, goal: Option<HexId>) -> Vec<Leg> {
        let mut members = self.brigade(officer);
        // Those in front go first and make room.
        let ahead = |hex: HexId| {
            let hex = self.map()[hex].hex;
            3 * hex.line() * shift.0 + hex.halves() * shift.1
        };
        members.sort_by_key(|id| (*id == officer, Reverse(self.state[*id].at.map(ahead))));
        let mut state = self.state.clone();
        let mut legs = Vec::new();
        for unit in members {
            let field = Field {
                state: &state,
                ..self
            };
            let mut walker = field.walker(unit, Strictness::Full);
            // Guns in action stay where they are.
            let prepared = walker
                .preparation()
                .filter(|_| walker.kind != Kind::Battery);
            if field.may_order(unit).is_err() || prepared.is_some_and(|s| walker.take(s).is_err()) {
                continue;
            }
            let miss = |hex| match (self.state[unit].at, goal) {
                (Some(from), _) => self.miss(from, shift, hex),
                (None, Some(goal)) => self.miss(goal, (0, 0), hex),
                (None, None) => -ahead(hex),
            };
            let with_his_men = |hex| {
                let mut troops = field.troops(hex, walker.unit.side);
                unit != officer || troops.any(|id| state[id].leader == Some(officer))
            };
            let reach = walker.reach();
            let stops = reach.stops().filter(|(_, stop)| with_his_men(stop.hex));
            let best = stops.min_by_key(|(_, stop)| miss(stop.hex));
            let gains = |hex| walker.unit.at.is_none_or(|at| miss(hex) < miss(at));
            if let Some((at, _)) = best.filter(|(_, stop)| gains(stop.hex)) {
                let steps = prepared.into_iter().chain(reach.path(at)).collect();
                let leg = Leg { unit, steps };
                rehearse(self.setup, &mut state, &leg);
                legs.push(leg);
            }
        }
        legs
    }
}
