//! The map as something to draw.

use super::data::{Course, HexId, Map, Terrain};
use crate::play::{Board, Label, Layout, Line, Place, Point};

struct Plan<'a> {
    map: &'a Map,
    northmost: i32,
}

impl Plan<'_> {
    fn centre(&self, hex: HexId) -> Point {
        let hex = self.map[hex].hex;
        Point {
            x: 50 * hex.halves(),
            y: 87 * (self.northmost - hex.line() + 1),
        }
    }

    /// The corners at the ends of a hexside. Each is the middle of the three hexes that meet there.
    fn corners(&self, (from, to): (HexId, HexId)) -> [Point; 2] {
        let (a, b) = (self.map[from].hex, self.map[to].hex);
        let side = a.step_to(b).unwrap_or(0);
        [side + 1, side + 5].map(|side| {
            let c = a.neighbours()[side % 6];
            Point {
                x: 50 * (a.halves() + b.halves() + c.halves()) / 3,
                y: 29 * (3 * self.northmost + 3 - a.line() - b.line() - c.line()),
            }
        })
    }

    /// A course as few unbroken lines as its order allows.
    fn lines(&self, course: &Course, ends: impl Fn((HexId, HexId)) -> [Point; 2]) -> Vec<Line> {
        let mut runs: Vec<Vec<Point>> = Vec::new();
        for [a, b] in course.steps.iter().copied().map(ends) {
            if let Some(run) = runs
                .last_mut()
                .filter(|run| run.len() == 2 && [a, b].contains(&run[0]))
            {
                run.reverse();
            }
            match runs.last_mut() {
                Some(run) if run.last() == Some(&a) => run.push(b),
                Some(run) if run.last() == Some(&b) => run.push(a),
                _ => runs.push(vec![a, b]),
            }
        }
        let kind = match course.kind {
            "slope" => "ridge",
            "deep ford" => "ford",
            kind => kind,
        };
        let line = |points| Line {
            kind: kind.into(),
            name: course.name.clone(),
            points,
        };
        runs.into_iter().map(line).collect()
    }
}

pub fn draw(map: &Map) -> Board {
    let northmost = map.ids().map(|id| map[id].hex.line()).max().unwrap_or(0);
    let plan = Plan { map, northmost };
    let place = |id: HexId| Place {
        name: map.name(id).into(),
        centre: plan.centre(id),
        terrain: match map[id].terrain {
            Terrain::Clear | Terrain::Field => "clear",
            Terrain::Orchard => "orchard",
            Terrain::Woods => "woods",
            Terrain::Swamp | Terrain::Bridge => "marsh",
            Terrain::River => "river",
        }
        .into(),
        level: 1 + i32::from(map[id].bluff),
    };
    let label = |(text, hex): (&String, HexId)| Label {
        text: text.clone(),
        at: plan.centre(hex),
    };
    let landmarks = map.ids().map(|id| (&map[id].landmark, id));
    let fields = map
        .fields
        .iter()
        .map(|it| (&it.name, it.hexes[it.hexes.len() / 2]));
    let hexsides = map
        .hexsides
        .iter()
        .flat_map(|it| plan.lines(it, |side| plan.corners(side)));
    let roads = map
        .roads
        .iter()
        .flat_map(|it| plan.lines(it, |(a, b)| [plan.centre(a), plan.centre(b)]));
    Board {
        layout: Layout::PointUpHexes,
        places: map.ids().map(place).collect(),
        lines: hexsides.chain(roads).collect(),
        labels: landmarks
            .filter(|(text, _)| !text.is_empty())
            .chain(fields)
            .map(label)
            .collect(),
        credit: map.credit.clone(),
        ..Board::default()
    }
}
