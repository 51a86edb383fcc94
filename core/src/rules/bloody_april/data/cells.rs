//! The kinds of cell and sheet that several of this game's files use.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::kit::names;
use crate::scenario::{DataError, Row, Sheet};

/// "2", "0.5" or "1,5" as a number of halves.
pub fn halves(word: &str) -> Option<u8> {
    let (whole, half) = match word.split_once(['.', ',']) {
        None => (word, 0),
        Some((whole, "5" | "50")) => (whole, 1),
        Some((whole, "0" | "00")) => (whole, 0),
        Some(_) => return None,
    };
    let whole: u8 = whole.parse().ok().filter(|whole| *whole <= 50)?;
    Some(2 * whole + half)
}

/// A span of dice such as "2..5" or "7"; "none" is a span that no roll falls in.
pub fn span(row: Row<'_>, column: &str, most: u8) -> Result<RangeInclusive<u8>, DataError> {
    let cell = row.text(column);
    if names::same(cell, "none") {
        return Ok(0..=0);
    }
    let (low, high) = cell.split_once("..").unwrap_or((cell, cell));
    match (low.trim().parse(), high.trim().parse()) {
        (Ok(low), Ok(high)) if 1 <= low && low <= high && high <= most => Ok(low..=high),
        _ => Err(row.expected(
            column,
            format!("a span up to {most}, such as 2..5, or none"),
        )),
    }
}

/// A number that an empty cell leaves out.
pub fn optional<T>(
    row: Row<'_>,
    column: &str,
    range: RangeInclusive<T>,
) -> Result<Option<T>, DataError>
where
    T: TryFrom<i64> + PartialOrd + Display,
{
    match row.text(column) {
        "" => Ok(None),
        _ => row.number(column, range).map(Some),
    }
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
            any |= row.origin(column)?.is_stand_in();
        }
    }
    Ok(any)
}
