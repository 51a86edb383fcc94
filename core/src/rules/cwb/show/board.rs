//! The map, for drawing.

use crate::kit::hex::Hex;
use crate::play::{Board, Label, Layout, Line, Place, Point};
use crate::rules::cwb::setup::Setup;
use crate::rules::cwb::setup::map::Map;
use crate::rules::cwb::terms::Spot;

fn centre(hex: Hex) -> Point {
    Point {
        x: 50 * hex.halves(),
        y: 87 * hex.line(),
    }
}

/// The two ends of the hexside between neighbours. Each is the middle of three hexes.
fn hexside(map: &Map, (a, b): (Spot, Spot)) -> [Point; 2] {
    let (a, b) = (map[a].hex, map[b].hex);
    let step = a.step_to(b).unwrap_or(0);
    [1, 5].map(|turn| {
        let three = [a, b, a.neighbours()[(step + turn) % 6]].map(centre);
        Point {
            x: three.iter().map(|at| at.x).sum::<i32>() / 3,
            y: three.iter().map(|at| at.y).sum::<i32>() / 3,
        }
    })
}

/// Joins segments that meet into as few lines as it can.
fn lines(name: &str, kind: &str, mut segments: Vec<[Point; 2]>) -> Vec<Line> {
    let mut lines = Vec::new();
    while let Some(first) = segments.pop() {
        let mut points = first.to_vec();
        for _ in 0..2 {
            points.reverse();
            while let Some(at) = segments
                .iter()
                .position(|ends| ends.contains(&points[points.len() - 1]))
            {
                let [a, b] = segments.remove(at);
                points.push(if points.last() == Some(&a) { b } else { a });
            }
        }
        lines.push(Line {
            kind: kind.into(),
            name: name.into(),
            points,
        });
    }
    lines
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
    let mut drawn = lines(
        &setup.game.map.river,
        "river",
        banks.map(|pair| hexside(map, pair)).collect(),
    );
    for feature in &map.hexsides {
        drawn.extend(match feature.kind {
            // A ford is drawn as a track across the water.
            "ford" => lines(
                &feature.name,
                "trail",
                feature
                    .links
                    .iter()
                    .map(|(a, b)| [*a, *b].map(|spot| centre(map[spot].hex)))
                    .collect(),
            ),
            kind => lines(
                &feature.name,
                kind,
                feature
                    .links
                    .iter()
                    .map(|pair| hexside(map, *pair))
                    .collect(),
            ),
        });
    }
    for road in &map.roads {
        drawn.extend(lines(
            &road.name,
            road.kind,
            road.links
                .iter()
                .map(|(a, b)| [*a, *b].map(|spot| centre(map[spot].hex)))
                .collect(),
        ));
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
