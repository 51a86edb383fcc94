//! The area of play as something to draw, with north at the top.

use std::collections::BTreeMap;

use crate::kit::drawing::Drawing;
use crate::play::{Board, Label, Layout, Line, Point};
use crate::rules::shiloh::prelude::*;

const CREDIT: &str = "A stand-in map, not the published one. Roads: US Census Bureau. Streams: US Geological \
                      Survey. Landmarks: © OpenStreetMap contributors (ODbL).";

pub fn board(setup: &Setup) -> Board {
    let area = || setup.map.area();
    // Columns run from north to south, and rows from east to west.
    let north = area().map(|(_, cell)| cell.hex.line()).min().unwrap_or(0);
    let west = area().map(|(_, cell)| cell.hex.halves()).max().unwrap_or(0);
    let drawing = Drawing {
        map: &setup.map,
        origin: Point {
            x: 50 + 50 * west,
            y: 58 - 87 * north,
        },
        signs: (-1, 1),
    };
    let centre = |spot| drawing.centre(spot);
    let places = area().map(|(spot, cell)| drawing.place(spot, cell.terrain.name(), cell.level));
    let mut lines = Vec::new();
    for course in &setup.map.courses {
        let runs = course.spots.split(|spot| !setup[*spot].in_play);
        lines.extend(runs.filter(|run| run.len() > 1).map(|run| Line {
            kind: course.kind.name().into(),
            name: course.name.clone(),
            points: run.iter().copied().map(centre).collect(),
        }));
    }
    let mut named: BTreeMap<&str, Vec<Point>> = BTreeMap::new();
    for (spot, cell) in area() {
        for name in [&cell.field, &cell.landmark]
            .into_iter()
            .filter(|name| !name.is_empty())
        {
            named.entry(name).or_default().push(centre(spot));
        }
    }
    let labels = named.into_iter().map(|(name, points)| {
        let mean =
            |part: fn(&Point) -> i32| points.iter().map(part).sum::<i32>() / points.len() as i32;
        let at = Point {
            x: mean(|point| point.x),
            y: mean(|point| point.y),
        };
        Label {
            text: name.into(),
            at,
        }
    });
    let ours = area().any(|(_, cell)| cell.terrain_stand_in)
        || setup.map.courses.iter().any(|course| course.stand_in);
    Board {
        layout: Layout::PointUpHexes,
        places: places.collect(),
        lines,
        labels: labels.collect(),
        credit: if ours { CREDIT.into() } else { String::new() },
        ..Board::default()
    }
}
