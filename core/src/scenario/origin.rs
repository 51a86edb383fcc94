//! Where a figure comes from.

use serde::{Deserialize, Serialize};

use super::names;

/// How far a figure rests on the published game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    /// Stated in the game's own text, or on its components.
    Printed,
    /// Worked out from a printed example.
    Derived,
    /// Ours, in place of a figure that we lack.
    StandIn,
}

impl Origin {
    /// Whether the figure is ours, so that a refusal which rests on it can be overridden.
    pub fn is_stand_in(self) -> bool {
        self == Origin::StandIn
    }

    const NAMED: [(&str, Origin); 3] = [
        ("printed", Origin::Printed),
        ("derived", Origin::Derived),
        ("stand-in", Origin::StandIn),
    ];

    pub(super) fn named(word: &str) -> Option<Origin> {
        let mut all = Origin::NAMED.into_iter();
        all.find_map(|(name, origin)| names::same(name, word).then_some(origin))
    }

    /// As `named`, for the exact spelling that nearly every row has.
    pub(super) fn spelt(word: &str) -> Option<Origin> {
        let mut all = Origin::NAMED.into_iter();
        all.find_map(|(name, origin)| (name == word).then_some(origin))
    }
}
