//! The table's terrain: `terrain.csv`, and what lies at a spot.

use super::MOST_ROWS;
use crate::kit::plane::{Bounds, Polygon};
use crate::kit::terms::term;
use crate::rules::fire_and_fury::prelude::*;
use crate::scenario::{Header, Row, Source};

const FILE: &str = "terrain.csv";
const MOST_POINTS: usize = 200;
const MOST_STRETCHES: usize = 5_000;
/// A unit pulls down the fence that it passes, in lengths of at most this.
const FENCE_PANEL: i32 = 400;

pub const COMPASS: [(&str, Bearing); 4] = [
    ("north", Bearing::new(0)),
    ("east", Bearing::new(90)),
    ("south", Bearing::new(180)),
    ("west", Bearing::new(270)),
];

/// Such as "north of Codori Farm".
#[derive(Clone, Copy, Debug)]
pub struct Beyond {
    landmark: Spot,
    bearing: Bearing,
}

impl Beyond {
    pub fn holds(self, spot: Spot) -> bool {
        self.landmark.offset_of(self.bearing, spot).ahead > 0
    }
}

#[derive(Debug)]
pub struct Zone {
    pub name: String,
    pub kind: Terrain,
    pub level: i32,
    pub outline: Polygon,
    /// The guns that can see into this swale at any range.
    pub open_to: Option<(Seat, Beyond)>,
}

impl Zone {
    /// Whether a line passes right through some part of it on which neither end stands.
    pub fn lies_across(&self, Segment(a, b): Segment) -> bool {
        // In one direction, so that rounding is the same from either end.
        let line = Segment(a.min(b), a.max(b));
        if !self.outline.bounds().may_meet(line) {
            return false;
        }
        let mut cuts: Vec<Spot> = self.outline.crossings(line).collect();
        cuts.sort_unstable();
        cuts.dedup();
        let ends_on_it = [a, b].into_iter().filter(|end| self.outline.contains(*end));
        !cuts.is_empty() && cuts.len() > ends_on_it.count()
    }
}

/// A road, stream, fence, wall or breastwork.
#[derive(Debug)]
pub struct Course {
    pub name: String,
    pub kind: Terrain,
    pub points: Vec<Spot>,
    pub bounds: Bounds,
    /// Each with a number that no other stretch on the table has.
    pub stretches: Vec<(u16, Segment)>,
}

/// What a unit stands on. It is kept with the unit, since every line of sight asks for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Footing {
    pub level: i32,
    /// An index into `Map::zones`.
    pub swale: Option<u16>,
    pub woods: bool,
    pub orchard: bool,
    pub rocks: bool,
}

fields_are_facts! { Footing { level, swale, woods, orchard, rocks } }

#[derive(Debug)]
pub struct Map {
    pub table: Bounds,
    pub zones: Vec<Zone>,
    pub courses: Vec<Course>,
    pub landmarks: Vec<(String, Spot)>,
    pub stand_in: bool,
}

fn points(row: Row<'_>, least: usize) -> Loaded<Vec<Spot>> {
    let point = |text: &str| match text.split_whitespace().collect::<Vec<_>>()[..] {
        [x, y] => Some(Spot::new(Length::read(x)?, Length::read(y)?)),
        _ => None,
    };
    let points: Option<Vec<Spot>> = row.text("points").split('/').map(point).collect();
    let points = points.filter(|points| (least..=MOST_POINTS).contains(&points.len()));
    points.ok_or_else(|| {
        let wanted = format!("{least} to {MOST_POINTS} points in inches, such as `3 4.5 / 10 12`");
        row.expected("points", wanted)
    })
}

fn stretches(kind: Terrain, points: &[Spot]) -> impl Iterator<Item = Segment> {
    points.windows(2).flat_map(move |ends| {
        let (from, to) = (ends[0], ends[1]);
        let panels = match kind {
            Terrain::Fence => (from.distance(to) - 1).max(0) / FENCE_PANEL + 1,
            _ => 1,
        };
        let post = move |panel| from.toward(to, panel, panels);
        (0..panels).map(move |panel| Segment(post(panel), post(panel + 1)))
    })
}

impl Map {
    pub fn load(source: &Source, header: &Header, size: Spot) -> Loaded<Map> {
        let sheet = source.roster(FILE, "name kind level points", MOST_ROWS)?;
        let mut map = Map {
            table: Bounds::of(&[Spot::default(), size]),
            zones: Vec::new(),
            courses: Vec::new(),
            landmarks: Vec::new(),
            stand_in: sheet.has_stand_in(&["points"])?,
        };
        let mut numbered = 0;
        let mut openings = Vec::new();
        for row in sheet.rows() {
            let name = row.text("name").to_owned();
            match row.one_of("kind", Terrain::NAMED)? {
                Terrain::Landmark => map.landmarks.push((name, points(row, 1)?[0])),
                kind @ (Terrain::Road
                | Terrain::Stream
                | Terrain::Fence
                | Terrain::StoutFence
                | Terrain::Wall
                | Terrain::Breastwork) => {
                    let points = points(row, 2)?;
                    let numbers = numbered as u16..=MOST_STRETCHES as u16;
                    let stretches: Vec<_> = numbers.zip(stretches(kind, &points)).collect();
                    numbered += stretches.len();
                    if numbered > MOST_STRETCHES {
                        let cause = format!("a table may have {MOST_STRETCHES} stretches of line");
                        return Err(row.error(cause));
                    }
                    map.courses.push(Course {
                        name,
                        kind,
                        bounds: Bounds::of(&points),
                        points,
                        stretches,
                    });
                }
                kind => {
                    if !row.text("open_to").is_empty() {
                        openings.push((map.zones.len(), row));
                    }
                    map.zones.push(Zone {
                        name,
                        kind,
                        level: match kind {
                            Terrain::Ridge => row.number("level", 1..=9)?,
                            _ => 0,
                        },
                        outline: Polygon::new(points(row, 3)?),
                        open_to: None,
                    });
                }
            }
        }
        for (zone, row) in openings {
            let (side, place) = names::first_word(row.text("open_to"));
            let opening = header.seat(side).zip(map.beyond(place));
            let wanted = "a side and a landmark of this file, such as `union north of Mill`";
            map.zones[zone].open_to = Some(opening.ok_or_else(|| row.expected("open_to", wanted))?);
        }
        Ok(map)
    }

    pub fn landmark(&self, name: &str) -> Option<Spot> {
        let found = (self.landmarks.iter()).find(|(known, _)| names::same(known, name));
        found.map(|(_, spot)| *spot)
    }

    pub fn beyond(&self, text: &str) -> Option<Beyond> {
        let (point, name) = text.split_once(" of ")?;
        Some(Beyond {
            landmark: self.landmark(name)?,
            bearing: term(&COMPASS, point)?,
        })
    }

    pub fn zones_of(&self, kind: Terrain) -> impl Iterator<Item = &Zone> {
        self.zones.iter().filter(move |zone| zone.kind == kind)
    }

    pub fn footing(&self, spot: Spot) -> Footing {
        let mut footing = Footing::default();
        for (zone, index) in self.zones.iter().zip(0..) {
            if !zone.outline.contains(spot) {
                continue;
            }
            match zone.kind {
                Terrain::Ridge => footing.level = footing.level.max(zone.level),
                Terrain::Swale => footing.swale = Some(index),
                Terrain::Woods => footing.woods = true,
                Terrain::Orchard => footing.orchard = true,
                Terrain::Rocks => footing.rocks = true,
                _ => {}
            }
        }
        footing
    }

    /// Elevations: the ground climbs through the first `slope` of each level, and is flat beyond.
    pub fn height(&self, spot: Spot, slope: i32) -> i32 {
        let under = self.zones_of(Terrain::Ridge);
        let under = under.filter(|ridge| ridge.outline.contains(spot));
        let heights =
            under.map(|ridge| (ridge.level - 1) * slope + ridge.outline.inset(spot).min(slope));
        heights.max().unwrap_or(0)
    }
}
