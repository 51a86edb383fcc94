//! Terrain: what it does to movement, to sight and to a unit that stands behind it.

use crate::kit::plane::{Bounds, Polygon};
use crate::rules::fire_and_fury::prelude::*;
use crate::rules::fire_and_fury::setup::{Course, Zone};

/// How far from a road's centre line a column still counts as on it.
const ROAD_WIDTH: i32 = 100;
/// How many degrees a line may be askew and still be aligned behind a wall.
const ASKEW: i32 = 30;

#[derive(Clone, Copy, Debug)]
pub enum Sight<'a> {
    Clear,
    /// Hidden by this, but open to plunging fire.
    Concealed(&'a Zone),
    Blocked(&'a Zone),
}

impl<'a> Field<'a> {
    /// The stretches still standing of every line that comes into `near`.
    pub fn stretches(self, near: Bounds) -> impl Iterator<Item = (&'a Course, u16, Segment)> {
        let courses = self.setup.map.courses.iter();
        let courses = courses.filter(move |course| course.bounds.meets(&near));
        courses.flat_map(move |course| {
            let standing = (course.stretches.iter()).filter(move |(number, segment)| {
                near.may_meet(*segment) && !self.state.dismantled.contains(number)
            });
            standing.map(move |(number, segment)| (course, *number, *segment))
        })
    }

    /// Roads: whether a path keeps to one, tried at every inch.
    pub fn follows_road(self, path: Segment) -> bool {
        let steps = path.length() / ROAD_WIDTH + 1;
        (0..=steps).all(|step| {
            let spot = path.0.toward(path.1, step, steps);
            let courses = self.setup.map.courses.iter();
            let roads = courses.filter(|course| course.kind == Terrain::Road);
            let mut stretches = roads.flat_map(|road| &road.stretches);
            stretches.any(|(_, stretch)| stretch.distance(spot) <= ROAD_WIDTH)
        })
    }

    /// The ground of a move that covers `swept`, off the road, and what makes it broken.
    pub fn ground(self, swept: &Polygon) -> (Ground, &'static str) {
        let mut zones = self.setup.map.zones.iter().filter(|zone| {
            use Terrain::{Building, Orchard, Rocks, Woods};
            matches!(zone.kind, Woods | Orchard | Rocks | Building)
        });
        let zone = zones.find(|zone| swept.overlaps(&zone.outline));
        let kind = zone.map(|zone| zone.kind).or_else(|| {
            let mut stretches = self.stretches(*swept.bounds());
            let crossed = stretches
                .find(|(course, _, stretch)| course.kind != Terrain::Road && swept.meets(*stretch));
            crossed.map(|(course, ..)| course.kind)
        });
        kind.map_or((Ground::Open, ""), |kind| (Ground::Broken, kind.name()))
    }

    pub fn height(self, spot: Spot) -> i32 {
        (self.setup.map).height(spot, self.setup.measure(Measure::Slope))
    }

    /// The best of the fences, walls and breastworks that a unit in line is aligned behind.
    ///
    /// Breastwork favours any "defending unit" in a charge, so from revision 2 guns are behind one too.
    pub fn aligned_behind(self, unit: UnitId) -> Option<Condition> {
        let unit = &self.state[unit];
        let in_line = unit.formation.is_line();
        if !in_line && self.setup.revision < 2 {
            return None;
        }
        let Rect { centre, facing, .. } = unit.place;
        let reach = unit.place.depth / 2 + self.setup.measure(Measure::Aligned);
        let probe = Segment(centre, centre.step(facing, reach));
        let ahead = self.stretches(probe.bounds()).filter(|(_, _, stretch)| {
            let across = || facing.turn_to(stretch.0.bearing_to(stretch.1)).abs();
            probe.meets(*stretch) && (across() - 90).abs() <= ASKEW
        });
        let kinds = ahead.filter_map(|(course, ..)| match course.kind {
            Terrain::Fence | Terrain::StoutFence if in_line => Some(Condition::Fence),
            Terrain::Wall if in_line => Some(Condition::Wall),
            Terrain::Breastwork => Some(Condition::Breastwork),
            _ => None,
        });
        kinds.max()
    }

    /// Elevations: one that lies between two units blocks their sight, however high they stand.
    fn hides(self, ridge: &Zone, line: Segment, [own, theirs]: [i32; 2]) -> bool {
        if self.setup.revision >= 2 {
            return ridge.lies_across(line);
        }
        // Revision 1 lets two units see across a ridge that they overtop, or that either is on.
        let overtopped = own.min(theirs) >= ridge.level && own.max(theirs) > ridge.level;
        let outline = &ridge.outline;
        !(overtopped || outline.contains(line.0) || outline.contains(line.1)) && outline.meets(line)
    }

    /// Elevations, Swale, Woods and Plunging Fire: the view from one unit's centre to another's.
    ///
    /// Whether it is clear is the same both ways, but for guns that can see into a swale.
    pub fn sight(self, firer: UnitId, target: UnitId, range: i32) -> Sight<'a> {
        let (map, spec) = (&self.setup.map, &self.setup[firer]);
        let (from, to) = (&self.state[firer], &self.state[target]);
        let line = Segment(from.place.centre, to.place.centre);
        let (own, theirs) = (from.footing.level, to.footing.level);
        let mut concealed = None;
        if range > self.setup.measure(Measure::SwaleSight) {
            if let Some(swale) = from.footing.swale {
                return Sight::Blocked(&map.zones[usize::from(swale)]);
            }
            let swale = (to.footing.swale).map(|swale| &map.zones[usize::from(swale)]);
            concealed = swale.filter(|swale| {
                !swale.open_to.is_some_and(|(side, beyond)| {
                    spec.is_battery && spec.side == side && beyond.holds(line.0)
                })
            });
        }
        let mut behind_ridge = false;
        for ridge in map.zones_of(Terrain::Ridge) {
            if self.hides(ridge, line, [own, theirs]) {
                if own < ridge.level {
                    return Sight::Blocked(ridge);
                }
                (concealed, behind_ridge) = (Some(ridge), true);
            }
        }
        let mut depth = 0;
        for woods in map.zones_of(Terrain::Woods) {
            depth += woods.outline.length_inside(line);
            if depth > self.setup.measure(Measure::WoodsSight) {
                if !(behind_ridge || to.footing.woods && own >= theirs) {
                    return Sight::Blocked(woods);
                }
                return Sight::Concealed(concealed.unwrap_or(woods));
            }
        }
        concealed.map_or(Sight::Clear, Sight::Concealed)
    }

    /// Whether a unit's fire toward a spot passes through terrain of this kind.
    pub fn fires_through(self, firer: &Rect, to: Spot, kind: Terrain) -> bool {
        let line = Segment(firer.centre, to);
        // A unit that lines the edge fires out freely. Revision 1 allows that from any depth.
        let deep_in = |zone: &Zone| {
            let ahead = zone.outline.length_inside(Segment(firer.nearest(to), to));
            self.setup.revision >= 2 && ahead > self.setup.measure(Measure::Aligned)
        };
        let mut zones = self.setup.map.zones_of(kind);
        zones.any(|zone| {
            zone.outline.meets(line) && (!zone.outline.contains(line.0) || deep_in(zone))
        })
    }
}
