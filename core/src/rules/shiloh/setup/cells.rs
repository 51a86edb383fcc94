//! Reading the kinds of cell that several of Shiloh's files share.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::Seat;
use crate::kit::names;
use crate::rules::shiloh::ids::{CONFEDERATE, MOST_IDS, UNION};
use crate::scenario::{DataError, Row, Sheet};

pub type Loaded<T> = Result<T, DataError>;

pub const SIDES: [(&str, Seat); 2] = [("union", UNION), ("confederate", CONFEDERATE)];

/// The longest name in bytes, and so the width of every seal.
pub const NAME_BYTES: usize = 40;

/// Words that orders put between names.
const JOINTS: [&str; 8] = ["at", "to", "via", "with", "and", "off", "held", "on"];

/// A number, and whether it is one of ours.
#[derive(Clone, Copy, Debug, Default)]
pub struct Figure {
    pub value: u8,
    pub stand_in: bool,
}

pub fn stand_in(row: Row<'_>, column: &str) -> Loaded<bool> {
    Ok(row.origin(column)?.is_stand_in())
}

pub fn figure(row: Row<'_>, column: &str, range: RangeInclusive<u8>) -> Loaded<Figure> {
    Ok(Figure {
        value: row.number(column, range)?,
        stand_in: stand_in(row, column)?,
    })
}

pub fn optional(row: Row<'_>, column: &str, range: RangeInclusive<u8>) -> Loaded<Option<u8>> {
    let filled = !row.text(column).is_empty();
    filled.then(|| row.number(column, range)).transpose()
}

/// "3" or "1..3". Spreadsheets may turn the dots into an ellipsis.
pub fn span(text: &str) -> Option<RangeInclusive<u8>> {
    let text = text.replace('…', "..");
    let (low, high) = text.split_once("..").unwrap_or((&text, &text));
    let (low, high) = (low.trim().parse().ok()?, high.trim().parse().ok()?);
    (low <= high).then_some(low..=high)
}

/// The words of a cell, each of which must be one of `known`.
pub fn words(row: Row<'_>, column: &str, known: &[&'static str]) -> Loaded<Vec<&'static str>> {
    let found = |word: &str| known.iter().copied().find(|name| names::same(name, word));
    let cell = row.text(column).split([' ', ',', ';']);
    cell.filter(|word| !word.is_empty())
        .map(|word| {
            found(word).ok_or_else(|| row.expected(column, format!("any of: {}", known.join(" "))))
        })
        .collect()
}

/// A name that orders will carry, so it must be short and easy to tell from the words around it.
pub fn name(row: Row<'_>, column: &str) -> Loaded<String> {
    let words: Vec<&str> = row.required(column)?.split_whitespace().collect();
    let name = words.join(" ");
    let joint = |word: &&str| JOINTS.iter().any(|joint| word.eq_ignore_ascii_case(joint));
    let plain = name.chars().any(char::is_alphabetic)
        && !name.chars().any(|c| c == ',' || c.is_control())
        && (column == "chit" || !words.iter().any(joint));
    if name.len() > NAME_BYTES || !plain {
        let joints = JOINTS.join(" ");
        let wanted =
            format!("a name of {NAME_BYTES} letters at most, with no comma and none of: {joints}");
        return Err(row.expected(column, wanted));
    }
    Ok(name)
}

/// Checks that a column is a key, and that its rows can be numbered in a byte.
pub fn keyed(sheet: &Sheet, column: &str) -> Loaded<()> {
    let mut seen = BTreeSet::new();
    for row in sheet.rows() {
        let key = row.required(column)?;
        if !seen.insert(names::loose(key)) {
            return Err(row.error(format!("`{key}` is listed twice")));
        }
        if seen.len() > MOST_IDS {
            return Err(row.error(format!("this file may have {MOST_IDS} rows at most")));
        }
        row.origin(column)?;
    }
    Ok(())
}

/// The one row for each of `keys`, in their order.
pub fn rows_for<'a>(
    sheet: &'a Sheet,
    column: &str,
    keys: &[impl AsRef<str>],
) -> Loaded<Vec<Row<'a>>> {
    keyed(sheet, column)?;
    let mut found = vec![None; keys.len()];
    for row in sheet.rows() {
        found[look_up(row, column, keys)?] = Some(row);
    }
    let missing = |key: &str| sheet.error(format!("there is no row for {column} `{key}`"));
    let rows = found.into_iter().zip(keys);
    rows.map(|(row, key)| row.ok_or_else(|| missing(key.as_ref())))
        .collect()
}

pub fn position<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<usize> {
    let mut known = known.into_iter();
    known.position(|known| names::same(known.as_ref(), name))
}

pub fn unknown<S: AsRef<str>>(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = S>,
) -> String {
    let hint = names::did_you_mean(name, known).map(|hint| format!("; {hint}"));
    format!("there is no {kind} `{name}`{}", hint.unwrap_or_default())
}

/// Which of `known` a cell names.
pub fn look_up<S: AsRef<str>>(
    row: Row<'_>,
    column: &str,
    known: impl IntoIterator<Item = S> + Clone,
) -> Loaded<usize> {
    let name = row.required(column)?;
    position(name, known.clone()).ok_or_else(|| row.error(unknown(column, name, known)))
}
