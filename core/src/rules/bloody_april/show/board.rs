//! The map as something to draw.

use crate::kit::drawing::{hexside, lines};
use crate::kit::hex::Hex;
use crate::play::{Board, Label, Layout, Line, Place, Point};
use crate::rules::bloody_april::setup::{Course, HexId, Map, Terrain};

fn course_lines(course: &Course, ends: impl Fn((HexId, HexId)) -> [Point; 2]) -> Vec<Line> {
    let kind = match course.kind {
        "slope" => "ridge",
        "deep ford" => "ford",
        kind => kind,
    };
    lines(&course.name, kind, course.steps.iter().copied().map(ends))
}

pub fn draw(map: &Map) -> Board {
    let northmost = map.ids().map(|id| map[id].hex.line()).max().unwrap_or(0);
    let point = |hex: Hex| Point {
        x: 50 * hex.halves(),
        y: 87 * (northmost - hex.line() + 1),
    };
    let centre = |id: HexId| point(map[id].hex);
    let place = |id: HexId| Place {
        name: map.name(id).into(),
        centre: centre(id),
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
        at: centre(hex),
    };
    let landmarks = map.ids().map(|id| (&map[id].landmark, id));
    let fields = map
        .fields
        .iter()
        .map(|it| (&it.name, it.hexes[it.hexes.len() / 2]));
    let hexsides = map
        .hexsides
        .iter()
        .flat_map(|it| course_lines(it, |(a, b)| hexside(map[a].hex, map[b].hex, point)));
    let roads = map
        .roads
        .iter()
        .flat_map(|it| course_lines(it, |(a, b)| [centre(a), centre(b)]));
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
