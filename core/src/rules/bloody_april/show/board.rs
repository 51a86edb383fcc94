//! The map as something to draw.

use crate::kit::drawing::Drawing;
use crate::play::{Board, Layout, Point};
use crate::rules::bloody_april::prelude::*;

pub fn board(map: &Map) -> Board {
    let northmost = map.ids().map(|id| map[id].hex.line()).max().unwrap_or(0);
    let origin = Point {
        x: 0,
        y: 87 * (northmost + 1),
    };
    let drawing = Drawing {
        map,
        origin,
        signs: (1, -1),
    };
    let place = |id: HexId| {
        let terrain = match map[id].terrain {
            Terrain::Field => "clear",
            Terrain::Swamp | Terrain::Bridge => "marsh",
            other => other.name(),
        };
        drawing.place(id, terrain, 1 + u8::from(map[id].bluff))
    };
    let landmarks = map.ids().map(|id| drawing.label(id, &map[id].landmark));
    let fields = map.fields.iter();
    let fields = fields.map(|it| drawing.label(it.hexes[it.hexes.len() / 2], &it.name));
    let hexsides = map.hexsides.iter().flat_map(|it| drawing.along(it));
    let roads = map.roads.iter().flat_map(|it| drawing.across(it));
    Board {
        layout: Layout::PointUpHexes,
        places: map.ids().map(place).collect(),
        lines: hexsides.chain(roads).collect(),
        labels: landmarks.chain(fields).flatten().collect(),
        credit: map.credit.clone(),
        ..Board::default()
    }
}
