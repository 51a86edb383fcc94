//! Plane geometry for drawing: cells, the outline of many cells together, and smooth curves.

use std::collections::{BTreeMap, BTreeSet};

use adjutant_core::play::{Layout, Point};

/// Wide enough that no sum or product of a map's figures overflows.
pub type Corner = (i64, i64);
pub type Spot = (f64, f64);

pub fn corner(point: Point) -> Corner {
    (point.x.into(), point.y.into())
}

pub fn spot((x, y): Corner) -> Spot {
    (x as f64, y as f64)
}

#[derive(Clone, Copy)]
pub struct Bounds {
    low: Corner,
    high: Corner,
}

impl Bounds {
    pub fn around(x: i64, y: i64, margin: i64) -> Bounds {
        Bounds {
            low: (x - margin, y - margin),
            high: (x + margin, y + margin),
        }
    }

    pub fn with(self, other: Bounds) -> Bounds {
        Bounds {
            low: (self.low.0.min(other.low.0), self.low.1.min(other.low.1)),
            high: (self.high.0.max(other.high.0), self.high.1.max(other.high.1)),
        }
    }

    pub fn holds(self, point: Point) -> bool {
        let (x, y) = corner(point);
        (self.low.0..=self.high.0).contains(&x) && (self.low.1..=self.high.1).contains(&y)
    }

    /// Left, top, width and height.
    pub fn view_box(self) -> [i32; 4] {
        let (low, high) = (self.low, self.high);
        [low.0, low.1, high.0 - low.0, high.1 - low.1]
            .map(|figure| figure.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }
}

/// A cell's corners about its centre, which neighbours share exactly. A mere spot has none.
pub fn cell(layout: Layout) -> Vec<Corner> {
    let hex = [
        (0, -58),
        (50, -29),
        (50, 29),
        (0, 58),
        (-50, 29),
        (-50, -29),
    ];
    match layout {
        Layout::PointUpHexes => hex.into(),
        Layout::FlatTopHexes => hex.map(|(x, y)| (-y, x)).into(),
        Layout::Squares => vec![(-50, -50), (50, -50), (50, 50), (-50, 50)],
        Layout::Free => Vec::new(),
    }
}

pub fn sides(polygon: &[Corner]) -> impl Iterator<Item = (Corner, Corner)> {
    let next = polygon.iter().cycle().skip(1);
    polygon.iter().copied().zip(next.copied())
}

pub fn clockwise(mut polygon: Vec<Corner>) -> Vec<Corner> {
    let spots = sides(&polygon).map(|(a, b)| (spot(a), spot(b)));
    if spots.map(|(a, b)| a.0 * b.1 - b.0 * a.1).sum::<f64>() < 0.0 {
        polygon.reverse();
    }
    polygon
}

/// The loops that bound some clockwise polygons, once the sides that two of them share are gone.
pub fn union<'a>(polygons: impl Iterator<Item = &'a [Corner]>) -> Vec<Vec<Corner>> {
    let mut unshared = BTreeSet::new();
    for (from, to) in polygons.flat_map(sides) {
        if !unshared.remove(&(to, from)) {
            unshared.insert((from, to));
        }
    }
    let mut onward: BTreeMap<Corner, Vec<Corner>> = BTreeMap::new();
    for (from, to) in &unshared {
        onward.entry(*from).or_default().push(*to);
    }
    let mut loops = Vec::new();
    for (start, _) in unshared {
        let (mut at, mut ring) = (start, Vec::new());
        while let Some(next) = onward.get_mut(&at).and_then(Vec::pop) {
            ring.push(at);
            at = next;
            if at == start {
                break;
            }
        }
        loops.extend((ring.len() > 2).then_some(ring));
    }
    loops
}

/// How far a drawn line may stray from the points that it is given.
#[derive(Clone, Copy)]
pub struct Smoothing {
    /// How far from a corner its curve begins.
    pub radius: f64,
    /// How much of the way each point moves towards its neighbours, to iron out a grid's zigzag.
    pub ironing: f64,
}

impl Smoothing {
    pub const NONE: Smoothing = Smoothing {
        radius: 0.0,
        ironing: 0.0,
    };

    /// Path data through some points, of which the `pinned` stay sharp and in place.
    fn path(self, points: &[Corner], pinned: impl Fn(usize) -> bool) -> String {
        let count = points.len();
        let beside = |at: usize| [(at + count - 1) % count, (at + 1) % count];
        let ironed = |at: usize| {
            let [a, b] = beside(at).map(|other| spot(points[other]));
            let share = if pinned(at) { 0.0 } else { self.ironing };
            between(spot(points[at]), between(a, b, 0.5), share)
        };
        let spots: Vec<Spot> = (0..count).map(ironed).collect();
        let steps = spots.iter().enumerate().map(|(at, &(x, y))| {
            let pen = if at == 0 { 'M' } else { 'L' };
            if pinned(at) || self.radius == 0.0 {
                return format!("{pen}{x:.0} {y:.0}");
            }
            let [a, b] = beside(at).map(|other| {
                let far = spots[other];
                let length = (far.0 - x).hypot(far.1 - y);
                between((x, y), far, (self.radius / length).min(0.5))
            });
            format!(
                "{pen}{:.0} {:.0}Q{x:.0} {y:.0} {:.0} {:.0}",
                a.0, a.1, b.0, b.1
            )
        });
        steps.collect()
    }

    pub fn line(self, points: &[Corner], pinned: &BTreeSet<Corner>) -> String {
        self.path(points, |at| {
            at == 0 || at + 1 == points.len() || pinned.contains(&points[at])
        })
    }

    pub fn loops(self, loops: &[Vec<Corner>], pinned: &BTreeSet<Corner>) -> String {
        let closed = |ring: &Vec<Corner>| self.path(ring, |at| pinned.contains(&ring[at])) + "Z";
        loops.iter().map(closed).collect()
    }
}

fn between(from: Spot, to: Spot, share: f64) -> Spot {
    (
        from.0 + (to.0 - from.0) * share,
        from.1 + (to.1 - from.1) * share,
    )
}
