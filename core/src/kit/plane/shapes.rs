//! Shapes with an inside: the ground that a unit covers, and the outline of a wood or a hill.

use super::{Bearing, Bounds, ONE, Offset, Segment, Spot, side, squares};

/// Rectangles that share no more than this are only touching: rounding must not make them collide.
const TOUCH: i64 = 2;
/// More than rounding can put any length on a table out by.
const ROUNDING: i32 = 50;

/// A rectangle with a front.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub centre: Spot,
    pub facing: Bearing,
    pub frontage: i32,
    pub depth: i32,
}

impl Rect {
    pub fn at(self, centre: Spot, facing: Bearing) -> Rect {
        Rect {
            centre,
            facing,
            ..self
        }
    }

    /// Larger by `margin` on every side, or smaller if it is negative.
    pub fn grown(self, margin: i32) -> Rect {
        Rect {
            frontage: (self.frontage + 2 * margin).max(0),
            depth: (self.depth + 2 * margin).max(0),
            ..self
        }
    }

    /// No part of it is farther than this from its centre.
    #[inline]
    pub fn reach(&self) -> i32 {
        self.frontage.midpoint(self.depth) + 1
    }

    pub fn spot(&self, right: i32, ahead: i32) -> Spot {
        self.centre.shifted(self.facing, Offset { right, ahead })
    }

    pub fn offset_of(&self, spot: Spot) -> Offset {
        self.centre.offset_of(self.facing, spot)
    }

    /// Front left, front right, rear right, rear left.
    pub fn corners(&self) -> [Spot; 4] {
        let (right, ahead) = (self.frontage / 2, self.depth / 2);
        let (left, right) = (self.spot(-right, ahead), self.spot(right, ahead));
        // Rounding is the same either way from the centre.
        let Spot { x, y } = self.centre;
        let opposite = |corner: Spot| Spot::new(2 * x - corner.x, 2 * y - corner.y);
        [left, right, opposite(left), opposite(right)]
    }

    pub fn front(&self) -> Segment {
        let (right, ahead) = (self.frontage / 2, self.depth / 2);
        Segment(self.spot(-right, ahead), self.spot(right, ahead))
    }

    pub fn front_centre(&self) -> Spot {
        self.spot(0, self.depth / 2)
    }

    pub fn nearest(&self, spot: Spot) -> Spot {
        let Offset { right, ahead } = self.offset_of(spot);
        let (wide, deep) = (self.frontage / 2, self.depth / 2);
        self.spot(right.clamp(-wide, wide), ahead.clamp(-deep, deep))
    }

    /// 0 for a spot inside.
    pub fn distance(&self, spot: Spot) -> i32 {
        self.square_distance(spot).isqrt() as i32
    }

    fn square_distance(&self, spot: Spot) -> i64 {
        let Offset { right, ahead } = self.offset_of(spot);
        squares(
            (right.abs() - self.frontage / 2).max(0),
            (ahead.abs() - self.depth / 2).max(0),
        )
    }

    #[inline]
    pub fn overlaps(&self, other: &Rect) -> bool {
        let reach = self.reach() + other.reach();
        self.centre.within(reach, other.centre) && self.overlaps_near(other)
    }

    fn overlaps_near(&self, other: &Rect) -> bool {
        let (sine, cosine) = Bearing::new(self.facing.turn_to(other.facing)).sine_cosine();
        let (sine, cosine) = (sine.abs(), cosine.abs());
        // Two rectangles are apart exactly when a side of one of them parts them.
        let parts = |a: &Rect, b: &Rect| {
            let Offset { right, ahead } = a.offset_of(b.centre);
            let (frontage, depth) = (i64::from(b.frontage), i64::from(b.depth));
            let clear = |offset: i32, own: i32, theirs: i64| {
                2 * (i64::from(offset.abs()) + TOUCH) * ONE >= i64::from(own) * ONE + theirs
            };
            clear(right, a.frontage, frontage * cosine + depth * sine)
                || clear(ahead, a.depth, frontage * sine + depth * cosine)
        };
        !parts(self, other) && !parts(other, self)
    }

    /// The distance between their nearest points, the same from either.
    pub fn gap(&self, other: &Rect) -> i32 {
        if self.overlaps(other) {
            return 0;
        }
        let one_way = |a: &Rect, b: &Rect| {
            let squares = a.corners().into_iter().map(|it| b.square_distance(it));
            squares.fold(i64::MAX, i64::min)
        };
        one_way(self, other).min(one_way(other, self)).isqrt() as i32
    }

    /// As `gap(other) <= limit`, and quick for those that are far apart.
    pub fn is_within(&self, limit: i32, other: &Rect) -> bool {
        let farthest = limit + self.reach() + other.reach() + ROUNDING;
        self.centre.within(farthest, other.centre) && self.gap(other) <= limit
    }

    pub fn meets(&self, segment: Segment) -> bool {
        if !segment.bounds().holds(self.centre, self.reach() + ROUNDING) {
            return false;
        }
        let [a, b, c, d] = self.corners();
        // A segment that enters crosses a diagonal, or ends inside.
        segment.meets(Segment(a, c))
            || segment.meets(Segment(b, d))
            || self.square_distance(segment.0) == 0
            || self.square_distance(segment.1) == 0
    }

    /// Whether a spot lies before the front, within `degrees` (under 90) outward of either end.
    pub fn in_arc(&self, spot: Spot, degrees: i32) -> bool {
        let Offset { right, ahead } = self.offset_of(spot);
        let (sine, cosine) = Bearing::new(degrees).sine_cosine();
        let ahead = i64::from(ahead - self.depth / 2) + TOUCH;
        ahead >= 0 && i64::from(right.abs() - self.frontage / 2) * cosine <= ahead * sine
    }

    /// The ground covered in going straight from here to `end`.
    pub fn sweep(&self, end: &Rect) -> Polygon {
        let mut spots = [self.corners(), end.corners()].concat();
        spots.sort_unstable();
        // Andrew's monotone chain: the lower hull, then the upper.
        let mut hull: Vec<Spot> = Vec::with_capacity(spots.len() + 1);
        for _ in 0..2 {
            let floor = hull.len();
            for &spot in &spots {
                while let [.., a, b] = hull[floor..]
                    && side(a, b, spot) <= 0
                {
                    hull.pop();
                }
                hull.push(spot);
            }
            hull.pop();
            spots.reverse();
        }
        Polygon::new(hull)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Polygon {
    corners: Vec<Spot>,
    edges: Vec<Segment>,
    bounds: Bounds,
}

impl Polygon {
    pub fn new(corners: Vec<Spot>) -> Polygon {
        let next = corners.iter().cycle().skip(1);
        let edges = corners.iter().zip(next).map(|(a, b)| Segment(*a, *b));
        Polygon {
            edges: edges.collect(),
            bounds: Bounds::of(&corners),
            corners,
        }
    }

    pub fn corners(&self) -> &[Spot] {
        &self.corners
    }

    pub fn bounds(&self) -> &Bounds {
        &self.bounds
    }

    pub fn contains(&self, spot: Spot) -> bool {
        if !self.bounds.holds(spot, 0) {
            return false;
        }
        let mut inside = false;
        for &Segment(a, b) in &self.edges {
            if (a.y > spot.y) != (b.y > spot.y) && (side(a, b, spot) > 0) == (b.y > a.y) {
                inside = !inside;
            }
        }
        inside
    }

    /// How far a spot is from the outline.
    pub fn inset(&self, spot: Spot) -> i32 {
        let distances = self.edges.iter().map(|edge| edge.distance(spot));
        distances.min().unwrap_or(0)
    }

    pub fn meets(&self, segment: Segment) -> bool {
        self.bounds.may_meet(segment)
            && (self.edges.iter().any(|edge| segment.meets(*edge)) || self.contains(segment.0))
    }

    pub fn overlaps(&self, other: &Polygon) -> bool {
        self.bounds.meets(&other.bounds)
            && (other.edges.iter().any(|edge| self.meets(*edge))
                || self.corners.first().is_some_and(|at| other.contains(*at)))
    }

    /// Where a segment crosses the outline, once for each edge.
    pub fn crossings(&self, segment: Segment) -> impl Iterator<Item = Spot> {
        let bounds = segment.bounds();
        let near = self
            .edges
            .iter()
            .filter(move |edge| bounds.may_meet(**edge));
        near.filter_map(move |edge| segment.crossing(*edge))
    }

    /// How much of a segment lies inside, the same from either end.
    pub fn length_inside(&self, segment: Segment) -> i32 {
        if !self.bounds.may_meet(segment) {
            return 0;
        }
        let Segment(a, b) = segment;
        let segment = Segment(a.min(b), a.max(b));
        let mut cuts: Vec<Spot> = self.crossings(segment).chain([a, b]).collect();
        cuts.sort_by_key(|cut| (segment.0.distance(*cut), *cut));
        let parts = cuts.windows(2).map(|ends| Segment(ends[0], ends[1]));
        parts
            .filter(|part| self.contains(part.0.toward(part.1, 1, 2)))
            .map(Segment::length)
            .sum()
    }
}
