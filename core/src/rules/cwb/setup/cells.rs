//! Reading the scenario's files, with the rows that its variants add or replace.

use std::collections::BTreeMap;

use crate::rules::cwb::prelude::*;
use crate::scenario::{Scenario, Sheet};

/// Far more than any game of the series has of one kind of counter.
const MOST_ROWS: usize = 400;

#[derive(Clone, Copy)]
pub struct Files<'a>(pub &'a Scenario);

impl Files<'_> {
    pub fn sheet(self, file: &str, columns: &str) -> Loaded<Sheet> {
        self.0.source.chart(file, columns)
    }

    pub fn chosen(self, variant: &str) -> bool {
        let mut options = self.0.options.iter();
        options.any(|(name, value)| names::same(name, variant) && value == "yes")
    }

    /// The rows in force, by name. A row called "Bragg (2.8c)" counts only under that variant, and
    /// then takes the place of the row "Bragg", if there is one.
    pub fn rows<'s>(self, sheet: &'s Sheet, key: &str) -> Loaded<Vec<(&'s str, Row<'s>)>> {
        sheet.keyed(key, MOST_ROWS)?;
        let mut rows: Vec<(&str, Row<'_>)> = Vec::new();
        let mut places = BTreeMap::new();
        for row in sheet.rows() {
            let cell = row.text(key);
            let varied = cell.strip_suffix(')').and_then(|cell| cell.split_once('('));
            if varied.is_some_and(|(_, variant)| !self.chosen(variant)) {
                continue;
            }
            let name = varied.map_or(cell, |(name, _)| name.trim());
            let place = *places.entry(names::loose(name)).or_insert(rows.len());
            match rows.get_mut(place) {
                None => rows.push((name, row)),
                Some(old) if varied.is_some() => *old = (name, row),
                Some(_) => {}
            }
        }
        Ok(rows)
    }

    /// Reads the one row for each of `keys`, in their order.
    pub fn table<T>(
        self,
        file: &str,
        columns: &str,
        keys: impl IntoIterator<Item = impl ToString>,
        mut read: impl FnMut(Row<'_>) -> Loaded<T>,
    ) -> Loaded<Vec<T>> {
        let sheet = self.sheet(file, columns)?;
        let column = names::first_word(columns).0;
        let mut rows = self.rows(&sheet, column)?;
        let mut table = Vec::new();
        for key in keys.into_iter().map(|key| key.to_string()) {
            let found = rows.iter().position(|(name, _)| names::same(name, &key));
            let missing = || sheet.error(format!("there is no row for {column} `{key}`"));
            table.push(read(rows.remove(found.ok_or_else(missing)?).1)?);
        }
        match rows.first() {
            Some((name, row)) => Err(row.error(format!("the table has no {column} `{name}`"))),
            None => Ok(table),
        }
    }

    pub fn seat(self, side: &str) -> Result<Seat, String> {
        let header = &self.0.header;
        let unknown = || format!("`{side}` is no side; write {}", header.sides.join(" or "));
        header.seat(side).ok_or_else(unknown)
    }

    pub fn side(self, row: Row<'_>, column: &str) -> Loaded<Seat> {
        row.side(column, &self.0.header)
    }
}

/// Reads several columns alike.
pub fn each<T, const N: usize>(
    columns: &str,
    mut read: impl FnMut(&str) -> Loaded<T>,
) -> Loaded<[T; N]> {
    let all = columns.split(' ').rev().take(N).collect::<Vec<_>>();
    let cells: Vec<T> = all
        .into_iter()
        .rev()
        .map(&mut read)
        .collect::<Loaded<_>>()?;
    Ok(cells
        .try_into()
        .ok()
        .expect("a table's layout names enough columns"))
}
