//! Finding paths, for orders that name only their end, for the menu and for the bots.

use std::collections::BTreeMap;

use crate::kit::flood::{Flood, Next};
use crate::rules::bloody_april::prelude::*;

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
