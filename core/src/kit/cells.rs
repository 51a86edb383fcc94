//! Reading a game's charts: the files, their rows, and each kind of cell.
//!
//! What these accept decides which scenarios load, so it is frozen with the rules that use it.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::names;
use super::plane::Length;
use super::terms::term_names;
use crate::Seat;
use crate::scenario::{DataError, Header, Row, Sheet, Source};

pub type Loaded<T> = Result<T, DataError>;

/// "2", "0.5", "1,5" or "1½", in halves.
pub fn halves(text: &str) -> Option<u8> {
    let text = text.replace(',', ".").replace('½', ".5");
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    let half = match fraction.trim_end_matches('0') {
        "" => 0,
        "5" => 1,
        _ => return None,
    };
    let whole: u8 = if whole.is_empty() && half == 1 {
        0
    } else {
        whole.parse().ok()?
    };
    (whole <= 99).then(|| whole * 2 + half)
}

/// "3" or "1..3". Spreadsheets may turn the dots into an ellipsis.
pub fn span(text: &str) -> Option<RangeInclusive<u8>> {
    let text = text.replace('…', "..");
    let (low, high) = text.split_once("..").unwrap_or((&text, &text));
    let (low, high) = (low.trim().parse().ok()?, high.trim().parse().ok()?);
    (low <= high).then_some(low..=high)
}

/// A number, and whether it is one of ours.
#[derive(Clone, Copy, Debug, Default)]
pub struct Figure {
    pub value: u8,
    pub stand_in: bool,
}

impl Source {
    /// A file with an `origin` column and these others, which have spaces between them.
    pub(crate) fn chart(&self, file: &str, columns: &str) -> Loaded<Sheet> {
        let columns: Vec<&str> = columns.split_whitespace().chain(["origin"]).collect();
        self.sheet(file, &columns)
    }

    /// A chart of at most so many rows, whose first column tells them apart.
    pub(crate) fn roster(&self, file: &str, columns: &str, most: usize) -> Loaded<Sheet> {
        let sheet = self.chart(file, columns)?;
        sheet.keyed(names::first_word(columns).0, most)?;
        Ok(sheet)
    }
}

impl<'a> Row<'a> {
    pub(crate) fn is_stand_in(self, column: &str) -> Loaded<bool> {
        Ok(self.origin(column)?.is_stand_in())
    }

    /// Reads a cell that may be empty.
    pub(crate) fn filled<T>(
        self,
        column: &str,
        read: impl FnOnce(&str) -> Loaded<T>,
    ) -> Loaded<Option<T>> {
        let wanted = !self.text(column).is_empty();
        wanted.then(|| read(column)).transpose()
    }

    /// A number that an empty cell leaves out.
    pub(crate) fn optional<T>(self, column: &str, range: RangeInclusive<T>) -> Loaded<Option<T>>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        self.filled(column, |column| self.number(column, range))
    }

    /// Which of `known` a cell names.
    pub(crate) fn look_up<S: AsRef<str>>(
        self,
        column: &str,
        known: impl IntoIterator<Item = S> + Clone,
    ) -> Loaded<usize> {
        let name = self.required(column)?;
        let found = names::position(name, known.clone());
        found.ok_or_else(|| self.error(names::no_such(column, name, known)))
    }

    /// Blames this row for a fault.
    pub(crate) fn check<T>(self, read: Result<T, String>) -> Loaded<T> {
        read.map_err(|cause| self.error(cause))
    }

    pub(crate) fn figure(self, column: &str, range: RangeInclusive<u8>) -> Loaded<Figure> {
        let (value, stand_in) = (self.number(column, range)?, self.is_stand_in(column)?);
        Ok(Figure { value, stand_in })
    }

    /// A number in steps of a half, such as "1.5", as a count of halves.
    pub(crate) fn halves(self, column: &str, range: RangeInclusive<u8>) -> Loaded<u8> {
        let count = halves(self.text(column)).filter(|count| range.contains(count));
        let most = range.end() / 2;
        count.ok_or_else(|| self.expected(column, format!("a number up to {most} in steps of 0.5")))
    }

    /// A number with up to two decimal places, in hundredths.
    pub(crate) fn hundredths(self, column: &str, range: RangeInclusive<i32>) -> Loaded<i32> {
        let number = Length::read(self.text(column)).filter(|number| range.contains(number));
        let (least, most) = (Length(*range.start()), Length(*range.end()));
        number.ok_or_else(|| self.expected(column, format!("a number from {least} to {most}")))
    }

    /// A span of dice such as "2..5" or "7"; "none" is a span that no roll falls in.
    pub(crate) fn dice(self, column: &str, most: u8) -> Loaded<RangeInclusive<u8>> {
        if names::same(self.text(column), "none") {
            return Ok(0..=0);
        }
        let dice = span(self.text(column)).filter(|dice| 1 <= *dice.start() && *dice.end() <= most);
        let wanted = || format!("a span up to {most}, such as 2..5, or none");
        dice.ok_or_else(|| self.expected(column, wanted()))
    }

    pub(crate) fn side(self, column: &str, header: &Header) -> Loaded<Seat> {
        let seat = header.seat(self.text(column));
        seat.ok_or_else(|| self.expected(column, header.sides.join(" or ")))
    }

    /// The items of a cell such as "4 L; 2 HA".
    pub(crate) fn items(self, column: &str, separators: &[char]) -> impl Iterator<Item = &'a str> {
        let items = self.text(column).split(separators).map(str::trim);
        items.filter(|item| !item.is_empty())
    }
}

impl Sheet {
    /// Checks that a column tells the rows apart, that each has an origin, and their number.
    pub(crate) fn keyed(&self, column: &str, most: usize) -> Loaded<()> {
        let mut seen = BTreeSet::new();
        for row in self.rows() {
            let key = row.required(column)?;
            if !seen.insert(names::loose(key)) {
                return Err(row.error(format!("`{key}` is listed twice")));
            }
            if seen.len() > most {
                return Err(row.error(format!("this file may have {most} rows at most")));
            }
            row.origin(column)?;
        }
        Ok(())
    }

    /// The one row for each of `keys`, in their order. There may be no other.
    pub(crate) fn rows_for(&self, column: &str, keys: &[impl AsRef<str>]) -> Loaded<Vec<Row<'_>>> {
        self.keyed(column, usize::MAX)?;
        let mut found = vec![None; keys.len()];
        for row in self.rows() {
            found[row.look_up(column, keys)?] = Some(row);
        }
        let missing = |key: &str| self.error(format!("there is no row for {column} `{key}`"));
        let rows = found.into_iter().zip(keys);
        rows.map(|(row, key)| row.ok_or_else(|| missing(key.as_ref())))
            .collect()
    }

    pub(crate) fn having(self, rows: RangeInclusive<usize>) -> Loaded<Sheet> {
        if rows.contains(&self.rows().len()) {
            return Ok(self);
        }
        let (least, most) = rows.into_inner();
        Err(self.error(format!("this file needs from {least} to {most} rows")))
    }

    pub(crate) fn each<'a, T>(&'a self, read: impl FnMut(Row<'a>) -> Loaded<T>) -> Loaded<Vec<T>> {
        self.rows().map(read).collect()
    }

    /// Reads the one row for each of some terms, in their order.
    pub(crate) fn by_term<Term: Copy, T>(
        &self,
        column: &str,
        terms: &[(&'static str, Term)],
        mut read: impl FnMut(Row<'_>, Term) -> Loaded<T>,
    ) -> Loaded<Vec<T>> {
        let rows = self.rows_for(column, &term_names(terms))?.into_iter();
        rows.zip(terms)
            .map(|(row, (_, term))| read(row, *term))
            .collect()
    }

    /// Whether any row has a stand-in in one of these columns.
    pub(crate) fn has_stand_in(&self, columns: &[impl AsRef<str>]) -> Loaded<bool> {
        let mut any = false;
        for row in self.rows() {
            for column in columns {
                any |= row.is_stand_in(column.as_ref())?;
            }
        }
        Ok(any)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_are_read_however_a_spreadsheet_writes_them() {
        for three in ["1.5", "1,5", "1.50", "1½"] {
            assert_eq!(halves(three), Some(3), "{three}");
        }
        assert_eq!(["½", "2.00", "99.5"].map(halves), [1, 4, 199].map(Some));
        assert_eq!(["", "1.25", "-1", "100", "1.5.5"].map(halves), [None; 5]);
    }

    #[test]
    fn a_span_runs_upward() {
        assert_eq!(["2..5", "2 … 5"].map(span), [Some(2..=5), Some(2..=5)]);
        assert_eq!(["7", "5..2", "2.."].map(span), [Some(7..=7), None, None]);
    }
}
