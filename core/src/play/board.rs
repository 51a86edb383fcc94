//! The map as something to draw. It stays the same through a game.

use serde::Serialize;

/// `x` grows to the right and `y` downward. A counter is about 60 units across.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Point {
    /// Board units to the right.
    pub x: i32,
    /// Board units downward.
    pub y: i32,
}

/// The shape that is drawn around the centre of each place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    /// Hexes with a point at the top: centres lie 100 apart in a row, and rows 87 apart.
    PointUpHexes,
    /// Hexes with a side at the top: centres lie 100 apart in a column, and columns 87 apart.
    FlatTopHexes,
    /// Squares 100 across.
    Squares,
    /// Places are mere spots, and `areas` draw the ground.
    #[default]
    Free,
}

/// All that a front end needs to draw the map, without the pieces.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Board {
    /// One shape serves every place.
    pub layout: Layout,
    /// Where pieces can stand.
    pub places: Vec<Place>,
    /// Ground that is drawn by its outline.
    pub areas: Vec<Area>,
    /// Roads, streams and the like.
    pub lines: Vec<Line>,
    /// Names to write on the map.
    pub labels: Vec<Label>,
    /// Who made the map's data, to be shown with it.
    pub credit: String,
    /// For a game whose orders give positions as numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ruler: Option<Ruler>,
}

/// Turns a point of the board into the `X Y` of an order, which grow to the right and upward:
/// `X = (x - origin.x) / step` and `Y = (origin.y - y) / step`, written to one decimal place.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Ruler {
    /// The point of the board that an order calls `0 0`.
    pub origin: Point,
    /// Board units to one `unit`.
    pub step: i32,
    /// Such as "in".
    pub unit: String,
}

/// Somewhere that a piece can stand.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Place {
    /// What orders and `Piece::at` call it.
    pub name: String,
    /// Where its shape and its pieces are drawn.
    pub centre: Point,
    /// "clear", "woods", "orchard", "marsh", "pond", "river", "town" or the like.
    pub terrain: String,
    /// The height of the ground, in the game's own steps.
    pub level: i32,
}

/// A stretch of one terrain, which need not follow the places.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Area {
    /// As in `Place`.
    pub terrain: String,
    /// The height of the ground, as in `Place`.
    pub level: i32,
    /// The corners of a polygon, in order.
    pub outline: Vec<Point>,
}

/// A feature that is drawn as a stroke.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Line {
    /// "road", "trail", "railroad", "creek", "ravine", "ridge", "edge" or the like.
    pub kind: String,
    /// What the map calls it, if anything.
    pub name: String,
    /// Its course, from one end to the other.
    pub points: Vec<Point>,
}

/// Words on the map, which no rule reads.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Label {
    /// As it is to be shown.
    pub text: String,
    /// Where it is written, in board units.
    pub at: Point,
}
