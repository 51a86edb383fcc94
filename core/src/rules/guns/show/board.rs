//! The board as something to draw.

use crate::play::{Area, Board, Layout, Line, Place};
use crate::rules::guns::prelude::*;
use crate::rules::guns::setup::Position;

const CREDIT: &str =
    "Stand-in board. Roads, streams and places © OpenStreetMap contributors (ODbL 1.0).";

pub fn board(setup: &Setup) -> Board {
    let map = &setup.map;
    let place = |position: &Position| {
        let [a, b] = position
            .fronts
            .each_ref()
            .map(|front| &map.areas[front.area]);
        Place {
            name: position.name.clone(),
            centre: position.centre,
            terrain: if a.obstructed && b.obstructed {
                a.terrain
            } else {
                "clear"
            }
            .into(),
            level: a.level.max(b.level),
        }
    };
    let areas = map.areas.iter().map(|area| Area {
        terrain: area.terrain.into(),
        level: area.level,
        outline: area.outline.clone(),
    });
    let edges = map.positions.iter().map(|position| Line {
        kind: "edge".into(),
        name: position.name.clone(),
        points: position.ends.to_vec(),
    });
    Board {
        layout: Layout::Free,
        places: map.positions.iter().map(place).collect(),
        areas: areas.collect(),
        lines: edges.chain(map.lines.iter().cloned()).collect(),
        labels: map.labels.clone(),
        credit: CREDIT.into(),
        ..Board::default()
    }
}
