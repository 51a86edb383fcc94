//! Reads the board, and works out its steps, bearings and fields of fire.

use std::collections::BTreeMap;

use super::cells::{self, FARTHEST};
use super::map::{Area, Front, Map, Position, Road, Step};
use crate::play::{Label, Line, Point};
use crate::rules::guns::prelude::*;
use crate::scenario::Row;

/// Each terrain, and whether it is obstructed.
const TERRAIN: [(&str, bool); 4] = [
    ("clear", false),
    ("orchard", false),
    ("woods", true),
    ("town", true),
];
const LINES: [&str; 5] = ["road", "trail", "railroad", "creek", "ridge"];
const MOST_SIDES: usize = 16;

pub fn load(source: &Source) -> Loaded<Map> {
    let mut map = Map::default();
    let areas = cells::sheet(source, "areas.csv", "area terrain level outline", 2..=500)?;
    map.areas = areas.each(area)?;
    let names = areas.rows().map(|row| row.text("area"));
    let areas: BTreeMap<&str, AreaId> = names.zip(AreaId::all(&map.areas)).collect();

    let columns = "position area_a area_b ridge_a ridge_b slope_a slope_b name";
    let positions = cells::sheet(source, "positions.csv", columns, 1..=1500)?;
    for row in positions.rows() {
        let position = position(row, &map, &areas)?;
        let id = PositionId(map.positions.len() as u16);
        for front in &position.fronts {
            map.areas[front.area].sides.push(id);
        }
        map.by_name.insert(position.name.clone(), id);
        map.positions.push(position);
    }
    for at in PositionId::all(&map.positions) {
        connect(&mut map, at);
    }
    let distances = map.distances([PositionId(0)]);
    let mut rows = positions.rows().zip(PositionId::all(&map.positions));
    if let Some((row, _)) = rows.find(|(_, at)| !distances.reaches(*at)) {
        return Err(row.error("no steps lead from the first position to this one"));
    }

    for row in cells::sheet(source, "roads.csv", "road positions", 0..=50)?.rows() {
        lay_road(row, &mut map)?;
    }
    for row in cells::sheet(source, "lines.csv", "line kind points", 0..=500)?.rows() {
        map.lines.push(Line {
            kind: row.one_of("kind", &LINES.map(|kind| (kind, kind)))?.into(),
            name: row.text("line").into(),
            points: cells::points(row, "points", 2..=usize::MAX)?,
        });
    }
    for row in cells::sheet(source, "labels.csv", "label x y", 0..=500)?.rows() {
        let (x, y) = (
            row.number("x", 0..=FARTHEST)?,
            row.number("y", 0..=FARTHEST)?,
        );
        map.labels.push(Label {
            text: row.text("label").into(),
            at: Point { x, y },
        });
    }
    Ok(map)
}

fn area(row: Row<'_>) -> Loaded<Area> {
    let (terrain, obstructed) = row.one_of("terrain", &TERRAIN.map(|kind| (kind.0, kind)))?;
    let outline = cells::points(row, "outline", 3..=MOST_SIDES)?;
    Ok(Area {
        name: row.text("area").into(),
        terrain,
        obstructed,
        level: row.number("level", 0..=9)?,
        centre: middle(&outline),
        outline,
        sides: Vec::new(),
    })
}

fn middle(points: &[Point]) -> Point {
    let mean = |of: fn(&Point) -> i32| points.iter().map(of).sum::<i32>() / points.len() as i32;
    Point {
        x: mean(|point| point.x),
        y: mean(|point| point.y),
    }
}

fn position(row: Row<'_>, map: &Map, areas: &BTreeMap<&str, AreaId>) -> Loaded<Position> {
    let area = |column| {
        let found = areas.get(row.text(column)).copied();
        found.ok_or_else(|| row.expected(column, "an area of areas.csv"))
    };
    let (a, b) = (area("area_a")?, area("area_b")?);
    let corners = map.areas[a].outline.iter().copied();
    let shared: Vec<Point> = corners
        .filter(|corner| map.areas[b].outline.contains(corner))
        .collect();
    let ends = match shared[..] {
        [from, to] if from != to => [from, to],
        _ => return Err(row.error("the outlines of its two areas must share exactly two corners")),
    };
    if map.areas[a].sides.iter().any(|at| map.borders(*at, b)) {
        return Err(row.error("there is already a position between these two areas"));
    }
    if [a, b]
        .iter()
        .any(|area| map.areas[*area].sides.len() == MOST_SIDES)
    {
        return Err(row.error(format!("an area may have {MOST_SIDES} positions at most")));
    }
    let centre = middle(&ends);
    let (across_x, across_y) = (ends[1].y - ends[0].y, ends[0].x - ends[1].x);
    let inside = map.areas[a].centre;
    let toward_a = across_x * (inside.x - centre.x) + across_y * (inside.y - centre.y) > 0;
    let degrees = bearing(across_x, across_y) + if toward_a { 0 } else { 180 };
    let front = |area, ridge, slope, degrees: i32| {
        Ok(Front {
            area,
            ridge: row.number(ridge, 0..=6)?,
            slope: row.yes(slope)?,
            degrees: degrees % 360,
            field: vec![area],
        })
    };
    Ok(Position {
        name: cells::word(row, "position")?,
        landmark: match row.text("name") {
            "" => String::new(),
            _ => cells::name(row, "name")?,
        },
        ends,
        centre,
        fronts: [
            front(a, "ridge_a", "slope_a", degrees)?,
            front(b, "ridge_b", "slope_b", degrees + 180)?,
        ],
        steps: Vec::new(),
    })
}

/// Degrees clockwise from the top of the board, to within one, of a vector that is not zero.
fn bearing(x: i32, y: i32) -> i32 {
    let (right, up) = (x.abs(), y.abs());
    // On 0..=1, atan(r) in degrees is close to 45r + 15.6r(1 - r). Here r is in thousandths.
    let r = 1000 * right.min(up) / right.max(up);
    let octant = (45 * r + 156 * r * (1000 - r) / 10_000 + 500) / 1000;
    let quadrant = if right <= up { octant } else { 90 - octant };
    match (x >= 0, y <= 0) {
        (true, true) => quadrant,
        (true, false) => 180 - quadrant,
        (false, false) => 180 + quadrant,
        (false, true) => 360 - quadrant,
    }
}

/// Fills in a position's steps and extended areas.
///
/// Stand-in: fire extends over those sides of an open front area that do not touch the position and
/// are no ridge, into the open areas beyond.
fn connect(map: &mut Map, at: PositionId) {
    for (side, stand) in map.stands(at).into_iter().enumerate() {
        let across = stand.facing;
        for to in map.areas[across].sides.clone() {
            if to == at {
                continue;
            }
            let far = &map.positions[to];
            let touches = far
                .ends
                .iter()
                .any(|end| map.positions[at].ends.contains(end));
            let open = |front: &Front| front.ridge == 0 && !map.areas[front.area].obstructed;
            let beyond = far.fronts.iter().map(|front| front.area);
            let extended = beyond
                .filter(|_| !touches && far.fronts.iter().all(open))
                .find(|area| *area != across);
            let position = &mut map.positions[at];
            position.fronts[side].field.extend(extended);
            let road = false;
            position.steps.push(Step { across, to, road });
        }
    }
}

fn lay_road(row: Row<'_>, map: &mut Map) -> Loaded<()> {
    let positions = cells::positions(row, "positions", map)?;
    if !(1..=100).contains(&positions.len()) {
        return Err(row.expected("positions", "from 1 to 100 positions"));
    }
    for pair in positions.windows(2) {
        for (from, to) in [(pair[0], pair[1]), (pair[1], pair[0])] {
            let mut steps = map.positions[from].steps.iter_mut();
            let Some(step) = steps.find(|step| step.to == to) else {
                let (from, to) = (map.name(from), map.name(to));
                return Err(row.error(format!("{from} and {to} are not sides of one area")));
            };
            step.road = true;
        }
    }
    let name = row.text("road").into();
    map.roads.push(Road { name, positions });
    Ok(())
}
