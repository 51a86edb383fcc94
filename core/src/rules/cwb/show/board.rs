//! The map, for drawing.

use crate::kit::drawing::Drawing;
use crate::kit::hex_map::Course;
use crate::play::{Board, Layout, Point};
use crate::rules::cwb::prelude::*;

pub fn board(setup: &Setup) -> Board {
    let map = &setup.map;
    let drawing = Drawing {
        map,
        origin: Point::default(),
        signs: (1, 1),
    };
    let banks = map.ids().flat_map(|spot| {
        let wet = move |(way, to): &(Facing, HexId)| spot < *to && map.side(spot, *way).river;
        let link =
            move |(way, to): (Facing, _)| [(spot, way as usize), (to, way.turned(3) as usize)];
        map.around(spot).filter(wet).map(link)
    });
    let mut lines = drawing.along(&Course::new(
        &setup.game.map.river,
        "river",
        banks.collect(),
    ));
    for course in &map.hexsides {
        lines.extend(match course.kind {
            "ford" => drawing.across(course),
            _ => drawing.along(course),
        });
    }
    lines.extend(map.roads.iter().flat_map(|road| drawing.across(road)));
    let place = |id: HexId| drawing.place(id, map[id].terrain, map[id].level);
    let label = |id: HexId| drawing.label(id, &map[id].label);
    Board {
        layout: Layout::PointUpHexes,
        places: map.ids().map(place).collect(),
        lines,
        labels: map.ids().filter_map(label).collect(),
        credit: setup.game.map.credit.clone(),
        ..Board::default()
    }
}
