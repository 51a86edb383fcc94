//! A scenario's file as the cells that a spreadsheet shows, and the place of a fault among them.

use adjutant_core::kit::names;
use adjutant_core::scenario::{DataError, Source};
use csv::{ReaderBuilder, StringRecord};
use rust_xlsxwriter::utility::row_col_to_cell;
use serde::Serialize;

/// Rows of cells, without the empty ones at the end of either. A TOML file is a line to a row.
#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Grid(pub Vec<Vec<String>>);

fn records(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let mut reader = ReaderBuilder::new();
    reader
        .delimiter(separator)
        .has_headers(false)
        .flexible(true);
    reader.from_reader(text.as_bytes()).into_records().flatten()
}

/// A game keeps its files as their owner's spreadsheet saved them, with any of these between cells.
fn separator(text: &str) -> u8 {
    let rows = |separator: u8| records(text, separator).take(40);
    let split = |separator: &u8| rows(*separator).filter(|row| row.len() > 1).count();
    let likeliest = b"|\t;,".iter().copied().max_by_key(split);
    let splits_most = |separator: &u8| 2 * split(separator) > rows(*separator).count();
    likeliest.filter(splits_most).unwrap_or(b',')
}

pub fn is_toml(file: &str) -> bool {
    file.ends_with(".toml")
}

/// Whether a spreadsheet would run this cell of a CSV file.
pub fn is_formula(cell: &str) -> bool {
    cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err()
}

/// An opponent may have written the cell, so a spreadsheet must not run it. `None` if it is harmless.
pub fn guarded(cell: &str) -> Option<String> {
    is_formula(cell).then(|| format!("'{cell}"))
}

pub fn unguarded(cell: &str) -> Option<String> {
    let bare = cell.strip_prefix('\'')?;
    is_formula(bare).then(|| bare.into())
}

/// A CSV file with each cell for which `change` has another text replaced; `None` if it has none.
pub fn rewritten(file: &str, text: &str, change: fn(&str) -> Option<String>) -> Option<String> {
    let (mut grid, mut is_changed) = (Grid::of(file, text), false);
    for cell in grid.0.iter_mut().flatten() {
        if let Some(new) = change(cell) {
            (*cell, is_changed) = (new, true);
        }
    }
    (is_changed && !is_toml(file)).then(|| grid.text(file))
}

/// "F12", from a row and a column that count from 0.
pub fn address(row: usize, column: usize) -> String {
    row_col_to_cell(row as u32, column.min(16_383) as u16)
}

impl Grid {
    pub fn of(file: &str, text: &str) -> Grid {
        let mut rows: Vec<Vec<String>> = if is_toml(file) {
            text.lines().map(|line| vec![line.into()]).collect()
        } else {
            let cells = |row: StringRecord| row.iter().map(String::from).collect();
            records(text, separator(text)).map(cells).collect()
        };
        for row in &mut rows {
            while row.pop_if(|cell| cell.is_empty()).is_some() {}
        }
        while rows.pop_if(|row| row.is_empty()).is_some() {}
        Grid(rows)
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub fn cell(&self, row: usize, column: usize) -> &str {
        let cell = self.0.get(row).and_then(|cells| cells.get(column));
        cell.map_or("", String::as_str)
    }

    pub fn set(&mut self, row: usize, column: usize, text: String) {
        if self.0.len() <= row {
            self.0.resize(row + 1, Vec::new());
        }
        let cells = &mut self.0[row];
        if cells.len() <= column {
            cells.resize(column + 1, String::new());
        }
        cells[column] = text;
    }

    /// Empty rows are kept, so that a line of the file leads back to its row.
    pub fn text(&self, file: &str) -> String {
        let rows = 0..self.0.len();
        if is_toml(file) {
            return rows.map(|row| format!("{}\n", self.cell(row, 0))).collect();
        }
        let (mut writer, width) = (csv::Writer::from_writer(Vec::new()), self.width());
        for row in rows {
            let cells = (0..width).map(|column| self.cell(row, column));
            writer.write_record(cells).expect("rows of one length");
        }
        let bytes = writer.into_inner().expect("written into memory");
        String::from_utf8(bytes).expect("made of text")
    }

    /// The row of the headings, which may have a title above it.
    pub fn header(&self) -> usize {
        let has_origin = |row: &Vec<String>| row.iter().any(|cell| names::same(cell, "origin"));
        let is_wide = |row: &Vec<String>| row.iter().filter(|cell| !cell.is_empty()).count() > 1;
        let found = self.0.iter().position(has_origin);
        found
            .or_else(|| self.0.iter().position(is_wide))
            .unwrap_or(0)
    }

    pub fn column(&self, heading: &str) -> Option<usize> {
        let headings = self.0.get(self.header())?;
        headings.iter().position(|cell| names::same(cell, heading))
    }

    /// The column of a row that a fault speaks of. The rules quote a heading or what the cell holds.
    fn blamed(&self, row: usize, cause: &str) -> Option<usize> {
        let cells = self.0.get(row)?;
        let holding = |words: &str| {
            let has_word = |cell: &String| cell.split([' ', ';', '/']).any(|word| word == words);
            let whole = cells.iter().position(|cell| cell.trim() == words);
            whole.or_else(|| cells.iter().position(has_word))
        };
        let quoted = cause.split('`').skip(1).step_by(2);
        let mut quoted = quoted.filter(|words| !words.is_empty()).peekable();
        // A heading comes first in its sentence, and a cell's text may look like one.
        let first = quoted.peek().filter(|_| cause.starts_with('`'));
        let headed = first.and_then(|heading| self.column(heading));
        let mut hexes = cause.split([' ', '/', ',']);
        let is_hex = |word: &&str| word.len() > 2 && word.contains(|c: char| c.is_ascii_digit());
        headed
            .or_else(|| quoted.find_map(|words| holding(words).or_else(|| self.column(words))))
            .or_else(|| hexes.find_map(|word| Some(word).filter(is_hex).and_then(holding)))
    }
}

/// Where in its sheet a fault lies: "cell F12", or "cells A12:K12" if it is the row's as a whole.
pub fn place(source: &Source, error: &DataError) -> Option<String> {
    let (line, text) = (error.line?, source.text(&error.file).ok()?);
    if is_toml(&error.file) {
        return Some(format!("cell {}", address(line.saturating_sub(1), 0)));
    }
    let is_reached = |row: &StringRecord| row.position().is_some_and(|at| at.line() <= line as u64);
    let rows = records(text, separator(text)).take_while(is_reached);
    let (row, grid) = (rows.count().checked_sub(1)?, Grid::of(&error.file, text));
    Some(match grid.blamed(row, &error.cause) {
        Some(column) => format!("cell {}", address(row, column)),
        None => {
            let last = address(row, grid.width().saturating_sub(1));
            format!("cells {}:{last}", address(row, 0))
        }
    })
}

/// A fault as "sheet units, cell F12: " and its cause. `sheet` is the first part of that.
pub fn fault(sheet: &str, source: &Source, error: &DataError) -> String {
    match place(source, error) {
        Some(place) => format!("{sheet}, {place}: {}", error.cause),
        None => format!("{sheet}: {}", error.cause),
    }
}
