//! A scenario's figures one by one: counting them, and correcting one.
//!
//! An agreed correction is folded, so the way in which it finds its row is frozen.

use std::collections::BTreeMap;

use super::sheet::whole_number;
use super::{DataError, Origin, Row, Source, names};

/// Cells agree whatever a spreadsheet did to their case, spacing, leading zeros or times.
fn cell_key(cell: &str) -> String {
    if let Some(number) = whole_number(cell) {
        return number.to_string();
    }
    let words: Vec<&str> = cell.split_whitespace().collect();
    words.join(" ").to_lowercase().replace(":00", "")
}

impl Source {
    /// How many filled cells are of each origin, over all files that give origins.
    pub fn origins(&self) -> BTreeMap<Origin, usize> {
        let mut counts = BTreeMap::new();
        let csv_files = self.files().filter(|(file, _)| file.ends_with(".csv"));
        for sheet in csv_files.filter_map(|(file, _)| self.sheet(file, &["origin"]).ok()) {
            let figures = || {
                sheet
                    .columns()
                    .iter()
                    .skip(1)
                    .filter(|column| *column != "origin")
            };
            for row in sheet.rows() {
                let filled = figures().filter(|column| !row.text(column).is_empty());
                for origin in filled.filter_map(|column| row.origin(column).ok()) {
                    *counts.entry(origin).or_default() += 1;
                }
            }
        }
        counts
    }

    /// Gives one cell a new value. `row` is what stands in the first column.
    pub fn correct(
        &mut self,
        file: &str,
        row: &str,
        column: &str,
        value: &str,
    ) -> Result<(), DataError> {
        let sheet = self.sheet(file, &[column])?;
        let columns: Vec<&String> = sheet
            .columns()
            .iter()
            .filter(|name| !name.is_empty())
            .collect();
        let key = columns.first().map_or("", |name| name.as_str());
        let is_it = |other: &Row<'_>| {
            cell_key(other.text(key)) == cell_key(row) || names::same(other.text(key), row)
        };
        match sheet.rows().filter(is_it).count() {
            1 if column != key => {}
            1 => return Err(sheet.error(format!("`{key}` names the rows, and cannot change"))),
            0 => {
                let near = names::did_you_mean(row, sheet.rows().map(|row| row.text(key)));
                let near = near.map_or(String::new(), |near| format!("; {near}"));
                return Err(sheet.error(format!("there is no row `{row}`{near}")));
            }
            _ => return Err(sheet.error(format!("more than one row is called `{row}`"))),
        }
        let mut writer = csv::Writer::from_writer(Vec::new());
        let written = writer.write_record(&columns).and_then(|()| {
            sheet.rows().try_for_each(|old| {
                let cell = |name: &&String| {
                    if *name == column && is_it(&old) {
                        value
                    } else {
                        old.text(name)
                    }
                };
                writer.write_record(columns.iter().map(cell))
            })
        });
        let bytes = written.ok().and_then(|()| writer.into_inner().ok());
        self.put(
            file,
            &String::from_utf8_lossy(&bytes.expect("rows of one length, into memory")),
        )
    }
}
