//! The map as something to draw. It stays the same through a game.

use serde::Serialize;

/// `x` grows to the right and `y` downward. A counter is about 60 units across.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Board {
    pub layout: Layout,
    pub places: Vec<Place>,
    pub areas: Vec<Area>,
    pub lines: Vec<Line>,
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
    pub origin: Point,
    /// Board units to one `unit`.
    pub step: i32,
    /// Such as "in".
    pub unit: String,
}

/// Somewhere that a piece can stand.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Place {
    pub name: String,
    pub centre: Point,
    /// "clear", "woods", "orchard", "marsh", "pond", "river", "town" or the like.
    pub terrain: String,
    pub level: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Area {
    /// As in `Place`.
    pub terrain: String,
    pub level: i32,
    pub outline: Vec<Point>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Line {
    /// "road", "trail", "railroad", "creek", "ravine", "ridge", "edge" or the like.
    pub kind: String,
    pub name: String,
    pub points: Vec<Point>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Label {
    pub text: String,
    pub at: Point,
}
