//! The kinds of cell and sheet that several of this game's files use.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::kit::{cells, names};
use crate::scenario::{DataError, Row, Sheet};

/// A span of dice such as "2..5" or "7"; "none" is a span that no roll falls in.
pub fn span(row: Row<'_>, column: &str, most: u8) -> Result<RangeInclusive<u8>, DataError> {
    let cell = row.text(column);
    if names::same(cell, "none") {
        return Ok(0..=0);
    }
    let fits = |dice: &RangeInclusive<u8>| 1 <= *dice.start() && *dice.end() <= most;
    let wanted = || format!("a span up to {most}, such as 2..5, or none");
    let dice = cells::span(cell).filter(fits);
    dice.ok_or_else(|| row.expected(column, wanted()))
}

/// The items of a cell such as "4 L; 2 HA".
pub fn list(cell: &str) -> impl Iterator<Item = &str> {
    let items = cell.split(';').map(str::trim);
    items.filter(|item| !item.is_empty())
}

/// The rows of a chart in the order of `keys`: each exactly once, and no other.
pub fn keyed<'a>(
    sheet: &'a Sheet,
    column: &str,
    keys: impl IntoIterator<Item = impl Display>,
) -> Result<Vec<Row<'a>>, DataError> {
    let keys: Vec<String> = keys.into_iter().map(|key| key.to_string()).collect();
    let mut found: Vec<Option<Row<'_>>> = vec![None; keys.len()];
    for row in sheet.rows() {
        let cell = match row.number(column, -99..=99) {
            Ok::<i64, _>(number) => number.to_string(),
            Err(_) => row.text(column).to_lowercase(),
        };
        let Some(at) = keys.iter().position(|key| *key == cell) else {
            return Err(row.expected(column, format!("one of: {}", keys.join(", "))));
        };
        if found[at].replace(row).is_some() {
            return Err(row.error(format!("{column} {cell} has a row already")));
        }
    }
    let missing = |key| sheet.error(format!("there is no row for {column} {key}"));
    let rows = found.into_iter().zip(&keys);
    rows.map(|(row, key)| row.ok_or_else(|| missing(key)))
        .collect()
}

/// Whether any figure of a chart is a stand-in.
pub fn has_stand_in(sheet: &Sheet) -> Result<bool, DataError> {
    let mut any = false;
    for row in sheet.rows() {
        for column in sheet.columns() {
            any |= row.is_stand_in(column)?;
        }
    }
    Ok(any)
}
