//! What the deciding side may do now.

use serde::Serialize;

use super::Point;

/// A decision as a front end offers it. It may show the deciding side's secrets.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Menu {
    /// What is wanted, in a sentence.
    pub prompt: String,
    /// Legal orders, ready to give. Enough to play a whole game by clicks alone.
    pub choices: Vec<Choice>,
    /// Orders that are too many to list.
    pub forms: Vec<Form>,
}

/// One complete order, with what a board needs to offer it by a click.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Choice {
    /// As a player would type it, with any secret. Its first word is the verb.
    pub order: String,
    /// The `Piece::id` that acts.
    pub piece: Option<String>,
    /// The `Place::name` that it goes to or aims at.
    pub place: Option<String>,
    /// Where there are no places: the spot at which a move ends, or the centre of the target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub point: Option<Point>,
    /// What helps to choose, such as "5 MP" or "column 4".
    pub detail: String,
    /// Whether it is a shot or an assault, for which odds are worth showing.
    pub attack: bool,
}

impl Choice {
    /// One that points at nothing on the board, and is no attack.
    pub fn new(order: impl Into<String>, detail: impl Into<String>) -> Self {
        Choice {
            order: order.into(),
            detail: detail.into(),
            ..Choice::default()
        }
    }
}

/// A pattern of orders, which the player completes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Form {
    /// Such as "roll DICE PURPOSE", with capitals for what the player fills in. `X Y` is filled in
    /// by a click on the board, through `Board::ruler`.
    pub syntax: String,
    /// What such an order does, for the player.
    pub help: String,
    /// The `Piece::id` that acts, if the form is for one piece.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piece: Option<String>,
}

impl Form {
    /// One that is tied to no piece.
    pub fn new(syntax: impl Into<String>, help: impl Into<String>) -> Self {
        Form {
            syntax: syntax.into(),
            help: help.into(),
            piece: None,
        }
    }
}
