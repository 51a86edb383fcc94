//! The part of `scenario.toml` that is the same for every rule set.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{DataError, MANIFEST, Source, names};
use crate::Seat;

#[derive(Clone, Debug, Deserialize)]
pub struct Header {
    pub id: String,
    pub title: String,
    pub rules: String,
    #[serde(default = "union_and_confederate")]
    pub sides: [String; 2],
    #[serde(default)]
    pub summary: String,
    #[serde(default)]
    pub options: BTreeMap<String, OptionSpec>,
}

/// A choice that is made when a game starts.
#[derive(Clone, Debug, Deserialize)]
pub struct OptionSpec {
    /// The first is the default.
    pub values: Vec<String>,
    pub help: String,
}

fn union_and_confederate() -> [String; 2] {
    ["union".into(), "confederate".into()]
}

impl Header {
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

    pub fn side(&self, seat: Seat) -> &str {
        &self.sides[seat as usize]
    }

    pub fn seat(&self, side: &str) -> Option<Seat> {
        Seat::BOTH
            .into_iter()
            .find(|seat| names::same(self.side(*seat), side))
    }
}
