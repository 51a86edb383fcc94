//! Cells that several of the files have in common.

use std::ops::RangeInclusive;

use crate::Seat;
use crate::kit::plane::Length;
use crate::scenario::{DataError, Header, Row, Sheet, Source};

/// No file of this rule set needs more, and several checks compare every pair of rows.
const MOST_ROWS: usize = 500;

/// A file with these columns and `origin`, in which no two rows begin alike.
pub fn sheet(source: &Source, file: &str, columns: &[&str]) -> Result<Sheet, DataError> {
    let sheet = source.sheet(file, &[columns, &["origin"]].concat())?;
    sheet.keyed(columns[0], MOST_ROWS)?;
    Ok(sheet)
}

/// Whether any of these figures in any row is a stand-in.
pub fn has_stand_in(sheet: &Sheet, columns: &[&str]) -> bool {
    sheet.rows().any(|row| is_stand_in(row, columns))
}

pub fn is_stand_in(row: Row<'_>, columns: &[&str]) -> bool {
    let mut origins = columns.iter().map(|column| row.origin(column));
    origins.any(|origin| origin.is_ok_and(|origin| origin.is_stand_in()))
}

/// A number with up to two decimal places, in hundredths.
pub fn hundredths(
    row: Row<'_>,
    column: &str,
    range: RangeInclusive<i32>,
) -> Result<i32, DataError> {
    let number = Length::read(row.text(column)).filter(|number| range.contains(number));
    number.ok_or_else(|| {
        let (least, most) = (Length(*range.start()), Length(*range.end()));
        row.expected(column, format!("a number from {least} to {most}"))
    })
}

pub fn side(row: Row<'_>, header: &Header) -> Result<Seat, DataError> {
    let seat = header.seat(row.text("side"));
    seat.ok_or_else(|| row.expected("side", header.sides.join(" or ")))
}

/// The row of each term, in the terms' order. Every term has a row, and every row a term.
pub fn rows_of<'a, T>(
    sheet: &'a Sheet,
    column: &str,
    terms: &[(&str, T)],
) -> Result<Vec<Row<'a>>, DataError> {
    let names: Vec<&str> = terms.iter().map(|(name, _)| *name).collect();
    sheet.rows_for(column, &names)
}
