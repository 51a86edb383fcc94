//! A position as one viewer may see it, in terms that fit any game.

use serde::Serialize;

use super::Point;

/// All that changes in play, to be drawn over the `Board`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct View {
    /// Such as "Artillery Phase".
    pub phase: String,
    /// In the same order at every point of a game; new pieces come last.
    pub pieces: Vec<Piece>,
    /// Objectives and the like, with who holds them now.
    pub markers: Vec<Marker>,
    /// Cups, decks and hands, as far as this viewer knows them.
    pub cups: Vec<Cup>,
    /// The score first, then any tracks and rosters.
    pub reports: Vec<Report>,
}

/// A counter, block or stand, on the board or off it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Piece {
    /// What orders call it: unique, short and public.
    pub id: String,
    /// As printed; `None` while hidden.
    pub name: Option<String>,
    /// Its owner, by the scenario's name for the side; `None` if it is nobody's.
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
    /// The length of its front.
    pub frontage: i32,
    /// From its front to its back.
    pub depth: i32,
}

/// Something on the board that is no piece, such as an objective or a camp, and who holds it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Marker {
    /// A lower-case word, such as "camp" or "objective".
    pub kind: String,
    /// A `Place::name`.
    pub at: String,
    /// The side that holds it; `None` if neither does.
    pub side: Option<String>,
    /// What a player is told of it.
    pub text: String,
}

/// A cup, deck, tray or hand.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Cup {
    /// Its heading for the player.
    pub name: String,
    /// Each by its secret where the viewer knows it, or else by a public label.
    pub items: Vec<String>,
}

/// A table whose first column names the row.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Report {
    /// Shown above the table.
    pub title: String,
    /// The headings, from left to right.
    pub columns: Vec<String>,
    /// Each has a cell for every column.
    pub rows: Vec<Vec<String>>,
}

impl Report {
    /// Does not check that the rows are as wide as the headings.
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
