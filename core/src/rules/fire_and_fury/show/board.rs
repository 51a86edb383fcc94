//! The table as something to draw.

use super::{STEP, point};
use crate::play::{Area, Board, Label, Layout, Line, Ruler};
use crate::rules::fire_and_fury::prelude::*;
use crate::rules::fire_and_fury::setup::Zone;

fn drawn_as(kind: Terrain) -> &'static str {
    match kind {
        Terrain::Ridge => "clear",
        Terrain::Rocks => "rough",
        Terrain::Stream => "creek",
        Terrain::StoutFence => "fence",
        kind => kind.name(),
    }
}

pub fn board(setup: &Setup) -> Board {
    let (map, key) = (&setup.map, &setup.special.key);
    let points = |spots: &[Spot]| spots.iter().map(|spot| point(setup, *spot)).collect();
    let (low, high) = (map.table.low, map.table.high);
    let edge = [
        low,
        Spot::new(high.x, low.y),
        high,
        Spot::new(low.x, high.y),
        low,
    ];
    let table = Area {
        terrain: "clear".into(),
        level: 0,
        outline: points(&edge[..4]),
    };
    // Lower ground first, and what grows or stands on it last.
    let mut zones: Vec<&Zone> = map.zones.iter().collect();
    zones.sort_by_key(|zone| (zone.kind, zone.level));
    let areas = zones.iter().map(|zone| Area {
        terrain: drawn_as(zone.kind).into(),
        level: match zone.kind {
            Terrain::Ridge => zone.level,
            _ => Spot::mean(zone.outline.corners().to_vec()).map_or(0, |at| map.footing(at).level),
        },
        outline: points(zone.outline.corners()),
    });
    let line = |kind: &str, name: &str, spots: &[Spot]| Line {
        kind: kind.into(),
        name: name.into(),
        points: points(spots),
    };
    let Segment(from, to) = key.line;
    let courses = map.courses.iter();
    let lines = courses.map(|course| line(drawn_as(course.kind), &course.name, &course.points));
    let marked = [
        line("objective", &key.name, &[from, to]),
        line("edge", "", &edge),
    ];
    let labels = map.landmarks.iter().map(|(name, at)| Label {
        text: name.clone(),
        at: point(setup, *at),
    });
    Board {
        layout: Layout::Free,
        areas: [table].into_iter().chain(areas).collect(),
        lines: lines.chain(marked).collect(),
        labels: labels.collect(),
        credit: setup.special.credit.clone(),
        ruler: Some(Ruler {
            origin: point(setup, low),
            step: STEP,
            unit: "in".into(),
        }),
        ..Board::default()
    }
}
