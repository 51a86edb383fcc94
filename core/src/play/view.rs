//! A position as one viewer may see it, in terms that fit any game.

use serde::Serialize;

use super::Point;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct View {
    /// Such as "Artillery Phase".
    pub phase: String,
    /// In the same order at every point of a game; new pieces come last.
    pub pieces: Vec<Piece>,
    pub markers: Vec<Marker>,
    pub cups: Vec<Cup>,
    /// The score first, then any tracks and rosters.
    pub reports: Vec<Report>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Piece {
    /// What orders call it: unique, short and public.
    pub id: String,
    /// As printed; `None` while hidden.
    pub name: Option<String>,
    pub side: Option<String>,
    /// A `Place::name`; `None` off the board.
    pub at: Option<String>,
    /// Lower-case words, such as "shaken". Off the board they say why: "broken", "eliminated".
    pub marks: Vec<String>,
    /// For the symbol: "infantry", "artillery", "cavalry", "leader", "boat", "block" or "".
    pub kind: String,
    /// The formation that it belongs to.
    pub group: String,
    /// The figures on its face, such as "7-3 S".
    pub values: String,
    /// Degrees clockwise from the top of the board, in a game that has facing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub facing: Option<i32>,
    /// Its centre, in a game where pieces do not stand on places.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub centre: Option<Point>,
    /// The ground that it covers, in a game where pieces differ in size.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<Size>,
}

/// A rectangle about `Piece::centre`, in board units. Its front is the side that `facing` points to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Size {
    pub frontage: i32,
    pub depth: i32,
}

/// Something on the board that is no piece, such as an objective or a camp, and who holds it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Marker {
    /// A lower-case word, such as "camp" or "objective".
    pub kind: String,
    pub at: String,
    pub side: Option<String>,
    pub text: String,
}

/// A cup, deck, tray or hand.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Cup {
    pub name: String,
    /// Each by its secret where the viewer knows it, or else by a public label.
    pub items: Vec<String>,
}

/// A table whose first column names the row.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Report {
    pub title: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Report {
    pub fn new(
        title: impl Into<String>,
        columns: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = impl Into<Vec<String>>>,
    ) -> Self {
        Report {
            title: title.into(),
            columns: columns.into_iter().map(Into::into).collect(),
            rows: rows.into_iter().map(Into::into).collect(),
        }
    }
}
