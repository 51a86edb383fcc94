//! The map, for drawing.

use crate::kit::drawing::{hexside, lines};
use crate::kit::hex::Hex;
use crate::play::{Board, Label, Layout, Place, Point};
use crate::rules::cwb::setup::Setup;
use crate::rules::cwb::setup::terms::Spot;

fn centre(hex: Hex) -> Point {
    Point {
        x: 50 * hex.halves(),
        y: 87 * hex.line(),
    }
}

pub fn board(setup: &Setup) -> Board {
    let map = &setup.map;
    let places = map.cells.iter().map(|cell| Place {
        name: cell.name.clone(),
        centre: centre(cell.hex),
        terrain: cell.terrain.into(),
        level: cell.level.into(),
    });
    let named = map.cells.iter().filter(|cell| !cell.label.is_empty());
    let banks = map.spots().flat_map(|spot| {
        map.around(spot)
            .filter(move |(way, to)| spot < *to && map.side(spot, *way).river)
            .map(move |(_, to)| (spot, to))
    });
    let between = |(a, b): (Spot, Spot)| hexside(map[a].hex, map[b].hex, centre);
    let across = |(a, b): (Spot, Spot)| [a, b].map(|spot| centre(map[spot].hex));
    let mut drawn = lines(&setup.game.map.river, "river", banks.map(between));
    for feature in &map.hexsides {
        let links = feature.links.iter().copied();
        drawn.extend(match feature.kind {
            "ford" => lines(&feature.name, "ford", links.map(across)),
            kind => lines(&feature.name, kind, links.map(between)),
        });
    }
    for road in &map.roads {
        let links = road.links.iter().copied();
        drawn.extend(lines(&road.name, road.kind, links.map(across)));
    }
    Board {
        layout: Layout::PointUpHexes,
        places: places.collect(),
        lines: drawn,
        labels: named
            .map(|cell| Label {
                text: cell.label.clone(),
                at: centre(cell.hex),
            })
            .collect(),
        credit: setup.game.map.credit.clone(),
        ..Board::default()
    }
}
