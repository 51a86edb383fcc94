//! The kinds of cell and sheet that the data of several games have in common.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::names;
use crate::scenario::{DataError, Row, Sheet};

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

impl Row<'_> {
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
