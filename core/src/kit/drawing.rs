//! Turning a hex map into the places, labels and lines of a board.

use super::hex::Hex;
use super::hex_map::{Course, HexId, HexMap, Link};
use crate::play::{Label, Line, Place, Point};

/// A map whose lines run across the page, so that its hexes point up.
pub struct Drawing<'a, Ground, Way> {
    pub map: &'a HexMap<Ground, Way>,
    /// Where line 0, place 0 lies.
    pub origin: Point,
    /// 1 where places count to the right or lines downward, and else -1.
    pub signs: (i32, i32),
}

impl<Ground, Way> Drawing<'_, Ground, Way> {
    fn point(&self, hex: Hex) -> Point {
        Point {
            x: self.origin.x + 50 * self.signs.0 * hex.halves(),
            y: self.origin.y + 87 * self.signs.1 * hex.line(),
        }
    }

    pub fn centre(&self, id: HexId) -> Point {
        self.point(self.map[id].hex)
    }

    pub fn place(&self, id: HexId, terrain: &str, level: u8) -> Place {
        Place {
            name: self.map[id].name.clone(),
            centre: self.centre(id),
            terrain: terrain.into(),
            level: level.into(),
        }
    }

    pub fn label(&self, id: HexId, text: &str) -> Option<Label> {
        let (text, at) = (String::from(text), self.centre(id));
        (!text.is_empty()).then_some(Label { text, at })
    }

    /// From centre to centre, as a road runs.
    pub fn across(&self, course: &Course) -> Vec<Line> {
        let ends = |link: &Link| link.map(|(id, _)| self.centre(id));
        lines(&course.name, course.kind, course.links.iter().map(ends))
    }

    /// Along the hexsides, as a stream runs.
    pub fn along(&self, course: &Course) -> Vec<Line> {
        let ends = |[(a, _), (b, _)]: &Link| {
            hexside(self.map[*a].hex, self.map[*b].hex, |hex| self.point(hex))
        };
        lines(&course.name, course.kind, course.links.iter().map(ends))
    }
}

/// The two ends of the hexside between neighbours. Each is the middle of three hexes.
fn hexside(a: Hex, b: Hex, centre: impl Fn(Hex) -> Point) -> [Point; 2] {
    let step = a.step_to(b).unwrap_or(0);
    [1, 5].map(|turn| {
        let three = [a, b, a.neighbours()[(step + turn) % 6]].map(&centre);
        Point {
            x: three.iter().map(|at| at.x).sum::<i32>() / 3,
            y: three.iter().map(|at| at.y).sum::<i32>() / 3,
        }
    })
}

/// Joins segments that meet into unbroken lines.
fn lines(name: &str, kind: &str, segments: impl IntoIterator<Item = [Point; 2]>) -> Vec<Line> {
    let mut segments: Vec<[Point; 2]> = segments.into_iter().collect();
    let mut lines = Vec::new();
    while let Some(first) = segments.pop() {
        let mut points = first.to_vec();
        for _ in 0..2 {
            points.reverse();
            while let Some(at) = segments
                .iter()
                .rposition(|ends| ends.contains(&points[points.len() - 1]))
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
