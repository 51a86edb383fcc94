//! A regular grid of hexes or squares, as `[grid]` in `scenario.toml` describes it.

use serde::Deserialize;

use super::limits::PLACES;
use crate::play::{Layout, Place};
use crate::rules::tabletop::prelude::*;

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    #[serde(alias = "hexes", alias = "hex")]
    FlatTopHexes,
    PointUpHexes,
    #[serde(alias = "square")]
    Squares,
    #[default]
    Free,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
enum Numbering {
    /// Column, then row.
    #[default]
    #[serde(rename = "0101")]
    Digits,
    #[serde(rename = "1.01")]
    Dotted,
    #[serde(rename = "A1", alias = "a1")]
    Letters,
}

/// Which columns lie half a hex lower or, with points up, which rows lie half a hex to the right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Shifted {
    #[default]
    Even,
    Odd,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grid {
    shape: Shape,
    #[serde(default)]
    columns: u16,
    #[serde(default)]
    rows: u16,
    #[serde(default)]
    numbering: Numbering,
    #[serde(default)]
    shifted: Shifted,
}

impl Grid {
    pub fn layout(self) -> Layout {
        match self.shape {
            Shape::FlatTopHexes => Layout::FlatTopHexes,
            Shape::PointUpHexes => Layout::PointUpHexes,
            Shape::Squares => Layout::Squares,
            Shape::Free => Layout::Free,
        }
    }

    pub fn places(self) -> Result<Vec<Place>, String> {
        if (self.columns == 0) != (self.rows == 0) {
            return Err("a grid needs both `columns` and `rows`".into());
        }
        if usize::from(self.columns) * usize::from(self.rows) > PLACES {
            return Err(format!("a grid has {PLACES} places at most"));
        }
        let rows = |column: u16| (1..=self.rows).map(move |row| (column, row));
        let places = (1..=self.columns)
            .flat_map(rows)
            .map(|(column, row)| Place {
                name: self.name(column, row),
                centre: self.centre(column.into(), row.into()),
                terrain: "clear".into(),
                level: 0,
            });
        Ok(places.collect())
    }

    fn name(self, column: u16, row: u16) -> String {
        let width = self.rows.to_string().len().max(2);
        match self.numbering {
            Numbering::Digits => format!("{column:02}{row:0width$}"),
            Numbering::Dotted => format!("{column}.{row:0width$}"),
            // After Z, wargame maps go on with AA, BB and CC.
            Numbering::Letters => {
                let letter = char::from(b'A' + ((column - 1) % 26) as u8).to_string();
                format!("{}{row}", letter.repeat(usize::from((column - 1) / 26 + 1)))
            }
        }
    }

    fn centre(self, column: i32, row: i32) -> Point {
        let shift = |line: i32| 50 * i32::from((line % 2 == 0) == (self.shifted == Shifted::Even));
        let (x, y) = match self.shape {
            Shape::FlatTopHexes => (87 * column, 100 * row + shift(column)),
            Shape::PointUpHexes => (100 * column + shift(row), 87 * row),
            Shape::Squares | Shape::Free => (100 * column, 100 * row),
        };
        Point { x, y }
    }
}
