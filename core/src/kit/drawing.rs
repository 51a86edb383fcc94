//! Turning a hex map's roads and hexsides into the lines of a board.

use super::hex::Hex;
use crate::play::{Line, Point};

/// The two ends of the hexside between neighbours. Each is the middle of three hexes.
pub fn hexside(a: Hex, b: Hex, centre: impl Fn(Hex) -> Point) -> [Point; 2] {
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
pub fn lines(name: &str, kind: &str, segments: impl IntoIterator<Item = [Point; 2]>) -> Vec<Line> {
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
