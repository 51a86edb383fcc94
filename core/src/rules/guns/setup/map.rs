//! The board: areas, the positions on their sides, and the steps between positions.

use std::collections::BTreeMap;

use crate::kit::flood::{ANY, Flood, Graph};
use crate::play::{Label, Line, Point};
use crate::rules::guns::prelude::*;

pub const COMPASS: [&str; 8] = [
    "north",
    "northeast",
    "east",
    "southeast",
    "south",
    "southwest",
    "west",
    "northwest",
];

#[derive(Default)]
pub struct Map {
    pub areas: Vec<Area>,
    pub positions: Vec<Position>,
    pub by_name: BTreeMap<String, PositionId>,
    pub roads: Vec<Road>,
    pub lines: Vec<Line>,
    pub labels: Vec<Label>,
}

pub struct Area {
    pub name: String,
    pub terrain: &'static str,
    pub obstructed: bool,
    pub level: i32,
    pub outline: Vec<Point>,
    pub centre: Point,
    pub sides: Vec<PositionId>,
}

/// The edge between two areas.
pub struct Position {
    pub name: String,
    /// Such as "Little Round Top"; mostly empty.
    pub landmark: String,
    pub ends: [Point; 2],
    pub centre: Point,
    pub fronts: [Front; 2],
    pub steps: Vec<Step>,
}

/// What a position is like for a block that faces one of its two areas.
pub struct Front {
    pub area: AreaId,
    /// The defensive ridge bonus.
    pub ridge: u8,
    /// An attack from this area comes up a slope.
    pub slope: bool,
    /// Clockwise from north.
    pub degrees: i32,
    /// The field of fire: `area`, and then the extended areas.
    pub field: Vec<AreaId>,
}

/// A move across one area, from one of its sides to another.
#[derive(Clone, Copy)]
pub struct Step {
    pub across: AreaId,
    pub to: PositionId,
    pub road: bool,
}

pub struct Road {
    pub name: String,
    /// From the entry point inward.
    pub positions: Vec<PositionId>,
}

/// A position, and which of its two areas is faced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stand {
    pub at: PositionId,
    pub facing: AreaId,
}

impl Map {
    pub fn name(&self, at: PositionId) -> &str {
        &self.positions[at].name
    }

    /// For the narrative: "207 (Cemetery Hill)".
    pub fn describe(&self, at: PositionId) -> String {
        let Position { name, landmark, .. } = &self.positions[at];
        match landmark.as_str() {
            "" => name.clone(),
            _ => format!("{name} ({landmark})"),
        }
    }

    pub fn names(&self, path: &[PositionId]) -> Vec<String> {
        path.iter().map(|at| self.name(*at).to_owned()).collect()
    }

    pub fn stands(&self, at: PositionId) -> [Stand; 2] {
        let fronts = self.positions[at].fronts.each_ref();
        fronts.map(|front| Stand {
            at,
            facing: front.area,
        })
    }

    pub fn front(&self, stand: Stand) -> &Front {
        let [first, second] = &self.positions[stand.at].fronts;
        if first.area == stand.facing {
            first
        } else {
            second
        }
    }

    pub fn reversed(&self, stand: Stand) -> Stand {
        let [first, second] = self.stands(stand.at);
        if first == stand { second } else { first }
    }

    pub fn compass(&self, stand: Stand) -> &'static str {
        COMPASS[((self.front(stand).degrees + 22) / 45 % 8) as usize]
    }

    /// The side of a position that looks toward a point of `COMPASS`, unless neither does.
    pub fn toward(&self, at: PositionId, point: usize) -> Option<Stand> {
        self.stands(at).into_iter().find(|stand| {
            let apart = (self.front(*stand).degrees - 45 * point as i32).rem_euclid(360);
            apart.min(360 - apart) < 80
        })
    }

    pub fn step(&self, from: PositionId, to: PositionId) -> Option<Step> {
        let mut steps = self.positions[from].steps.iter();
        steps.find(|step| step.to == to).copied()
    }

    pub fn borders(&self, at: PositionId, area: AreaId) -> bool {
        self.areas[area].sides.contains(&at)
    }

    /// Whether `target` lies on the field of fire of a block at `stand`.
    pub fn bears_on(&self, stand: Stand, target: PositionId) -> bool {
        let mut field = self.front(stand).field.iter();
        field.any(|area| self.borders(target, *area))
    }

    pub fn fully_obstructed(&self, at: PositionId) -> bool {
        let mut fronts = self.positions[at].fronts.iter();
        fronts.all(|front| self.areas[front.area].obstructed)
    }

    /// The steps from each position to the nearest of `sources`, over an empty board.
    pub fn distances(&self, sources: impl IntoIterator<Item = PositionId>) -> Distances {
        let sources = sources.into_iter().map(|source| (source, 0));
        Flood::spread(self, sources, (ANY, None), |_, (), _| Some(1))
    }
}

impl Graph for Map {
    type Place = PositionId;
    type Way = ();

    fn places(&self) -> usize {
        self.positions.len()
    }

    fn around(&self, at: PositionId) -> impl Iterator<Item = ((), PositionId)> {
        self.positions[at].steps.iter().map(|step| ((), step.to))
    }
}

pub type Distances = Flood<PositionId>;
