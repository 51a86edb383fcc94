//! A ruling: a change to the position on which both players agree.

use std::fmt;
use std::str::FromStr;

use bincode::{Decode, Encode};

use super::Refusal;
use crate::scenario::names::first_word;

/// Pieces, places and marks are named as in `View`, though perhaps loosely spelt.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Edit {
    /// Also brings back a piece that is off the board.
    Move {
        /// Which piece, by its `Piece::id`.
        piece: String,
        /// Where it is put, as the rule set names places.
        to: String,
    },
    /// Gives a piece a state, such as "shaken".
    Mark {
        /// Which piece, by its `Piece::id`.
        piece: String,
        /// A word of `Piece::marks`, which the piece gains.
        mark: String,
    },
    /// Clears a state that a piece has.
    Unmark {
        /// Which piece, by its `Piece::id`.
        piece: String,
        /// A word of `Piece::marks`, which the piece loses.
        mark: String,
    },
    /// Takes a piece off the board.
    Remove {
        /// Which piece, by its `Piece::id`.
        piece: String,
    },
}

impl FromStr for Edit {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let (verb, rest) = first_word(text);
        let split = |joint: &str| {
            let at = rest.to_ascii_lowercase().rfind(joint);
            let parts = at.map(|at| (&rest[..at], &rest[at + joint.len()..]));
            let (piece, last) = parts.or_else(|| rest.rsplit_once(char::is_whitespace))?;
            Some((piece.trim().to_owned(), last.trim().to_owned()))
        };
        match verb.to_lowercase().as_str() {
            "move" => split(" to ").map(|(piece, to)| Edit::Move { piece, to }),
            "mark" => split(" as ").map(|(piece, mark)| Edit::Mark { piece, mark }),
            "unmark" => split(" as ").map(|(piece, mark)| Edit::Unmark { piece, mark }),
            "remove" if !rest.is_empty() => Some(Edit::Remove { piece: rest.into() }),
            _ => None,
        }
        .ok_or_else(|| {
            Refusal::new(format!("`{text}` is not a ruling")).with_hint(
                "write `move PIECE to PLACE`, `mark PIECE as MARK`, `unmark PIECE as MARK` or \
                 `remove PIECE`",
            )
        })
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Edit::Move { piece, to } => write!(f, "move {piece} to {to}"),
            Edit::Mark { piece, mark } => write!(f, "mark {piece} as {mark}"),
            Edit::Unmark { piece, mark } => write!(f, "unmark {piece} as {mark}"),
            Edit::Remove { piece } => write!(f, "remove {piece}"),
        }
    }
}
