//! The part of `scenario.toml` that is the same for every rule set.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{DataError, MANIFEST, Source, names};
use crate::Seat;

/// What can be known of a scenario without its rule set.
#[derive(Clone, Debug, Deserialize)]
pub struct Header {
    /// The short name by which a player asks for it.
    pub id: String,
    /// Its full name, for people.
    pub title: String,
    /// The name of the rule set that plays it.
    pub rules: String,
    /// Their names, the first seat's first; "union" and "confederate" if not given.
    #[serde(default = "union_and_confederate")]
    pub sides: [String; 2],
    /// A description for players; empty if not given.
    #[serde(default)]
    pub summary: String,
    /// What may be chosen at the start, by name.
    #[serde(default)]
    pub options: BTreeMap<String, OptionSpec>,
}

/// A choice that is made when a game starts.
#[derive(Clone, Debug, Deserialize)]
pub struct OptionSpec {
    /// The first is the default.
    pub values: Vec<String>,
    /// What the choice changes, for the player.
    pub help: String,
}

fn union_and_confederate() -> [String; 2] {
    ["union".into(), "confederate".into()]
}

impl Header {
    /// Fails if `scenario.toml` is missing or bad, as with two like sides or an empty option.
    pub fn read(source: &Source) -> Result<Header, DataError> {
        let header: Header = source.toml(MANIFEST)?;
        let fault = |cause: String| Err(DataError::in_file(MANIFEST, cause));
        let [first, second] = header.sides.each_ref().map(|side| names::loose(side));
        if first == second || first.is_empty() || second.is_empty() {
            return fault("`sides` must be two different names".into());
        }
        if first == "all" || second == "all" {
            return fault("a side cannot be called `all`: the audit uses that word".into());
        }
        if let Some((name, _)) = header
            .options
            .iter()
            .find(|(_, spec)| spec.values.is_empty())
        {
            return fault(format!("option {name} has no values"));
        }
        Ok(header)
    }

    /// The name of the side that a seat plays.
    pub fn side(&self, seat: Seat) -> &str {
        &self.sides[seat as usize]
    }

    /// By a side's name, whatever its case and punctuation; `None` if neither has it.
    pub fn seat(&self, side: &str) -> Option<Seat> {
        Seat::BOTH
            .into_iter()
            .find(|seat| names::same(self.side(*seat), side))
    }
}
