//! A scenario's figures one by one: counting them, correcting one, and finding those that differ.

use std::collections::BTreeMap;

use super::sheet::{heading, whole_number};
use super::{DataError, Origin, Row, Sheet, Source, names};

/// Cells agree whatever a spreadsheet did to their case, spacing, leading zeros or times.
fn cell_key(cell: &str) -> String {
    if let Some(number) = whole_number(cell) {
        return number.to_string();
    }
    let words: Vec<&str> = cell.split_whitespace().collect();
    words.join(" ").to_lowercase().replace(":00", "")
}

/// Rows by their first cell, and by their turn among those that share it.
fn keyed<'a>(sheet: &'a Sheet, key: &str) -> BTreeMap<(String, usize), Row<'a>> {
    let mut seen: BTreeMap<String, usize> = BTreeMap::new();
    let rows = sheet.rows().map(|row| {
        let name = cell_key(row.text(key));
        let turn = seen
            .entry(name.clone())
            .and_modify(|turn| *turn += 1)
            .or_default();
        ((name, *turn), row)
    });
    rows.collect()
}

fn flatten(path: &str, value: &toml::Value, flat: &mut BTreeMap<String, String>) {
    match value {
        toml::Value::Table(table) => {
            for (key, value) in table {
                flatten(format!("{path}.{key}").trim_start_matches('.'), value, flat);
            }
        }
        toml::Value::Array(items) if items.iter().any(toml::Value::is_table) => {
            for (at, item) in items.iter().enumerate() {
                flatten(&format!("{path}.{}", at + 1), item, flat);
            }
        }
        other => _ = flat.insert(path.into(), other.to_string()),
    }
}

fn shown(cell: &str) -> &str {
    if cell.is_empty() { "empty" } else { cell }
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

    /// Each figure that is not as in `base`, in words.
    pub fn differences(&self, base: &Source) -> Vec<String> {
        let mut found = Vec::new();
        for (file, text) in base
            .files()
            .filter(|(file, text)| self.text(file) != Ok(text))
        {
            let compared = match (self.has(file), file.ends_with(".csv")) {
                (false, _) => Ok(vec!["the file is left out".into()]),
                (true, true) => self.sheet_differences(base, file, text),
                (true, false) => self.toml_differences(base, file),
            };
            let lines =
                compared.unwrap_or_else(|_| vec!["the file is laid out differently".into()]);
            found.extend(lines.into_iter().map(|line| format!("{file}: {line}")));
        }
        let added = self.files().filter(|(file, _)| !base.has(file));
        found.extend(added.map(|(file, _)| format!("{file}: the file is new")));
        found
    }

    fn sheet_differences(
        &self,
        base: &Source,
        file: &str,
        text: &str,
    ) -> Result<Vec<String>, DataError> {
        let header = text.lines().next().unwrap_or_default();
        let columns: Vec<String> = header.split(',').map(heading).collect();
        let columns: Vec<&str> = columns.iter().map(String::as_str).collect();
        let (old, new) = (base.sheet(file, &columns)?, self.sheet(file, &columns)?);
        let key = columns[0];
        let (mut old_rows, new_rows) = (keyed(&old, key), keyed(&new, key));
        let mut found = Vec::new();
        for (name, row) in &new_rows {
            let Some(old_row) = old_rows.remove(name) else {
                let cells: Vec<&str> = columns.iter().map(|column| row.text(column)).collect();
                found.push(format!("a new row: {}", cells.join(", ")));
                continue;
            };
            for column in new.columns().iter().filter(|column| !column.is_empty()) {
                let (was, is) = (old_row.text(column), row.text(column));
                if cell_key(was) != cell_key(is) {
                    found.push(format!(
                        "{column} of {} is {}, not {}",
                        old_row.text(key),
                        shown(is),
                        shown(was)
                    ));
                }
            }
        }
        found.extend(
            old_rows
                .values()
                .map(|row| format!("{} is left out", row.text(key))),
        );
        Ok(found)
    }

    fn toml_differences(&self, base: &Source, file: &str) -> Result<Vec<String>, DataError> {
        let (mut old, mut new) = (BTreeMap::new(), BTreeMap::new());
        flatten("", &toml::Value::Table(base.toml(file)?), &mut old);
        flatten("", &toml::Value::Table(self.toml(file)?), &mut new);
        let mut found = Vec::new();
        for (key, is) in new {
            match old.remove(&key) {
                Some(was) if was == is => {}
                Some(was) => found.push(format!("{key} is {is}, not {was}")),
                None => found.push(format!("{key} is new: {is}")),
            }
        }
        found.extend(old.into_keys().map(|key| format!("{key} is left out")));
        Ok(found)
    }
}
