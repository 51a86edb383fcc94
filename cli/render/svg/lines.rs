//! Roads, streams, walls and the other lines of a map, and their names.

use std::collections::BTreeSet;

use adjutant_core::play::{Board, Layout, Line};

use super::markup::Lettering;
use super::outline::{Corner, Smoothing, corner, spot};
use super::palette::{CONTOUR, INK, SHORE, WATER};

/// A colour, a width, an opacity and a pattern of dashes.
type Stroke = (&'static str, f64, f64, &'static str);

struct Pen {
    /// Lower layers are drawn first.
    layer: u8,
    curved: bool,
    strokes: &'static [Stroke],
}

fn pen(kind: &str) -> Pen {
    let has = |words: &[&str]| words.iter().any(|word| kind.contains(word));
    let (layer, curved, strokes): (u8, bool, &[Stroke]) = match kind {
        _ if has(&["ravine", "gully"]) => (
            0,
            true,
            &[(CONTOUR, 26.0, 0.2, "none"), (CONTOUR, 9.0, 0.3, "none")],
        ),
        _ if has(&["ridge", "crest", "slope"]) => (
            0,
            true,
            &[(CONTOUR, 30.0, 0.2, "none"), (CONTOUR, 7.0, 0.55, "1 13")],
        ),
        _ if has(&["river"]) => (
            2,
            true,
            &[(SHORE, 24.0, 1.0, "none"), (WATER, 19.0, 1.0, "none")],
        ),
        _ if has(&["creek", "stream", "run", "brook"]) => (
            1,
            true,
            &[(SHORE, 8.0, 1.0, "none"), (WATER, 4.0, 1.0, "none")],
        ),
        "edge" => (3, false, &[(INK, 2.0, 0.4, "none")]),
        _ if has(&["trail", "track", "path", "lane"]) => {
            (4, true, &[("#74502a", 3.5, 0.85, "11 9")])
        }
        _ if has(&["rail"]) => (
            7,
            true,
            &[(INK, 7.0, 0.9, "none"), ("#fff", 3.0, 1.0, "14 20")],
        ),
        _ if has(&["pike"]) => (
            6,
            true,
            &[
                ("#5d4023", 13.0, 1.0, "none"),
                ("#e3a868", 8.5, 1.0, "none"),
            ],
        ),
        _ if has(&["sunken"]) => (
            5,
            true,
            &[
                ("#5d4023", 15.0, 0.8, "none"),
                ("#cdb07c", 6.0, 1.0, "none"),
            ],
        ),
        _ if has(&["road"]) => (
            5,
            true,
            &[
                ("#74502a", 11.0, 1.0, "none"),
                ("#f3dfae", 7.0, 1.0, "none"),
            ],
        ),
        _ if has(&["ford", "bridge"]) => (
            8,
            false,
            &[(INK, 16.0, 0.9, "none"), ("#f3dfae", 11.0, 1.0, "6 9")],
        ),
        _ if has(&["wall", "works"]) => (
            8,
            false,
            &[("#55504a", 8.0, 1.0, "none"), ("#cfc9bd", 4.5, 1.0, "1 8")],
        ),
        _ if has(&["fence"]) => (
            8,
            false,
            &[
                ("#6b4f2e", 1.6, 0.9, "none"),
                ("#6b4f2e", 5.0, 0.9, "0.1 15"),
            ],
        ),
        "objective" => (9, false, &[("#a3261c", 5.0, 0.8, "16 12")]),
        _ => (8, false, &[(INK, 3.0, 0.6, "6 8")]),
    };
    Pen {
        layer,
        curved,
        strokes,
    }
}

fn corners(line: &Line) -> Vec<Corner> {
    line.points.iter().copied().map(corner).collect()
}

pub fn strokes(board: &Board) -> String {
    let curve = Smoothing {
        radius: 60.0,
        ironing: if board.layout == Layout::Free {
            0.0
        } else {
            0.35
        },
    };
    // A line keeps to the point at which another ends, or the two would not meet.
    let ends = board.lines.iter().filter(|line| pen(&line.kind).curved);
    let ends = ends.flat_map(|line| [line.points.first(), line.points.last()]);
    let junctions: BTreeSet<Corner> = ends.flatten().copied().map(corner).collect();
    let kinds = board
        .lines
        .iter()
        .map(|line| (pen(&line.kind).layer, &line.kind));
    let mut drawn = String::new();
    for (_, kind) in kinds.collect::<BTreeSet<_>>() {
        let pen = pen(kind);
        let smoothing = if pen.curved { curve } else { Smoothing::NONE };
        let lines = board.lines.iter().filter(|line| line.kind == *kind);
        let d: String = lines
            .map(|line| smoothing.line(&corners(line), &junctions))
            .collect();
        drawn.extend(pen.strokes.iter().map(|(colour, width, opacity, dashes)| {
            format!(
                r#"<path d="{d}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-opacity="{opacity}" stroke-dasharray="{dashes}"/>"#
            )
        }));
    }
    drawn
}

/// The names of roads and waters, each beside the straightest stretch that has room for it.
pub fn names(board: &Board) -> String {
    // A label of the board's own may shorten the name, as in "Hanover Rd".
    let stem = |name: &str| {
        name.trim_end_matches(" Road")
            .trim_end_matches(" Rd")
            .to_owned()
    };
    let mut named: BTreeSet<String> = board.labels.iter().map(|label| stem(&label.text)).collect();
    let name = |line: &'_ Line| {
        let colour = match pen(&line.kind).layer {
            1 | 2 => "#245a73",
            5..=7 => "#5d4023",
            _ => return None,
        };
        let lettering = Lettering::new(18.0, colour);
        let (from, to) = straightest(&corners(line), lettering.width(&line.name))?;
        if line.name.is_empty() || !named.insert(stem(&line.name)) {
            return None;
        }
        let (left, right) = (spot(from.min(to)), spot(from.max(to)));
        let degrees = (right.1 - left.1).atan2(right.0 - left.0).to_degrees();
        let (x, y) = ((left.0 + right.0) / 2.0, (left.1 + right.1) / 2.0);
        let text = lettering.at(0.0, -14.0, &line.name);
        Some(format!(
            r#"<g transform="translate({x:.0} {y:.0}) rotate({degrees:.0})">{text}</g>"#
        ))
    };
    board.lines.iter().filter_map(name).collect()
}

/// The ends of the stretch of at least this length that bends least; of equals, the most central.
fn straightest(points: &[Corner], length: f64) -> Option<(Corner, Corner)> {
    const MOST_POINTS: usize = 40;
    let apart = |a: Corner, b: Corner| ((a.0 - b.0) as f64).hypot((a.1 - b.1) as f64);
    let stretches = (0..points.len()).filter_map(|from| {
        let mut onward = (from + 1..points.len()).take(MOST_POINTS);
        let to = onward.find(|to| apart(points[from], points[*to]) >= length)?;
        let walked: f64 = points[from..=to]
            .windows(2)
            .map(|step| apart(step[0], step[1]))
            .sum();
        let bend = (walked / apart(points[from], points[to]) * 50.0) as u32;
        Some((
            bend,
            (from + to).abs_diff(points.len()),
            points[from],
            points[to],
        ))
    });
    stretches.min().map(|(_, _, from, to)| (from, to))
}
