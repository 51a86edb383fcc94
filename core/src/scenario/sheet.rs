//! CSV as spreadsheets save it: any common separator, a title above the header, empty rows.

use std::fmt::Display;
use std::ops::RangeInclusive;

use csv::{ReaderBuilder, StringRecord};

use super::{DataError, Origin, names};

/// How far down a header may stand.
const TITLE_ROWS: usize = 20;

/// A CSV file whose header has been found, from [`Source::sheet`](super::Source::sheet).
#[derive(Clone, Debug)]
pub struct Sheet {
    file: String,
    columns: Vec<String>,
    titles: Vec<String>,
    rows: Vec<(usize, StringRecord)>,
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let mut reader = ReaderBuilder::new();
    reader
        .delimiter(separator)
        .has_headers(false)
        .flexible(true);
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    records
        .filter(|record| record.iter().any(|cell| !cell.trim().is_empty()))
        .map(|record| {
            // The reader counts from before the blank lines that it skipped.
            let (line, byte) = record
                .position()
                .map_or((1, 0), |at| (at.line(), at.byte()));
            let rest = text.bytes().skip(byte as usize);
            (
                line as usize + rest.take_while(|byte| *byte == b'\n').count(),
                record,
            )
        })
}

/// "Worn SP" and "worn-sp" both head the column `worn_sp`.
pub(super) fn heading(cell: &str) -> String {
    cell.trim()
        .to_lowercase()
        .replace([' ', '-', '\u{a0}'], "_")
}

impl Sheet {
    pub(super) fn read(file: &str, text: &str, wanted: &[&str]) -> Result<Sheet, DataError> {
        let columns_of =
            |cells: &StringRecord| -> Vec<String> { cells.iter().map(heading).collect() };
        let missing = |columns: &[String]| -> Vec<&str> {
            let absent = |name: &&str| !columns.iter().any(|column| column == name);
            wanted.iter().copied().filter(absent).collect()
        };
        let mut best = None;
        // A reader is slow to build, so the one that finds a full header goes on to the rows.
        let found = b",;\t|".iter().find_map(|separator| {
            let mut rest = records(text, *separator);
            let header = rest.by_ref().take(TITLE_ROWS).find(|(line, cells)| {
                let lacks = missing(&columns_of(cells));
                if let Some(first) = lacks.first()
                    && best.is_none_or(|(fewest, _, _)| lacks.len() < fewest)
                {
                    best = Some((lacks.len(), *line, *first));
                }
                lacks.is_empty()
            })?;
            Some((header, rest))
        });
        let Some(((top, header), rows)) = found else {
            let (_, line, name) = best.ok_or(DataError::in_file(file, "this file is empty"))?;
            let cause = format!(
                "the header has no column `{name}`; it needs: {}",
                wanted.join(", ")
            );
            return Err(DataError::at_line(file, line, cause));
        };
        let columns = columns_of(&header);
        let twice = |name: &&&str| columns.iter().filter(|column| column == *name).count() > 1;
        if let Some(name) = wanted.iter().find(twice) {
            return Err(DataError::at_line(
                file,
                top,
                format!("two columns are headed `{name}`"),
            ));
        }
        let rows: Vec<_> = rows.collect();
        for (line, cells) in &rows {
            if cells
                .iter()
                .skip(columns.len())
                .any(|cell| !cell.trim().is_empty())
            {
                let cause = "this row has more cells than the header; put quotation marks round a \
                             cell that holds the separator";
                return Err(DataError::at_line(file, *line, cause));
            }
        }
        let titles = header.iter().map(|cell| cell.trim().to_owned()).collect();
        let file = file.to_owned();
        Ok(Sheet {
            file,
            columns,
            titles,
            rows,
        })
    }

    /// The headings in lower case, with `_` for spaces and dashes, as a [`Row`] takes them.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// The columns as the file spells them.
    pub fn titles(&self) -> &[String] {
        &self.titles
    }

    /// Those below the header, without the empty ones.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        self.rows.iter().map(|(line, cells)| Row {
            sheet: self,
            line: *line,
            cells,
        })
    }

    /// A fault of this file as a whole.
    pub fn error(&self, cause: impl Into<String>) -> DataError {
        DataError::in_file(&self.file, cause)
    }
}

/// One row of a sheet, whose errors name its file and line.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    sheet: &'a Sheet,
    line: usize,
    cells: &'a StringRecord,
}

impl<'a> Row<'a> {
    /// Empty where the row or the sheet lacks the column.
    pub fn text(self, column: &str) -> &'a str {
        let at = self.sheet.columns.iter().position(|name| name == column);
        at.and_then(|at| self.cells.get(at)).unwrap_or("").trim()
    }

    /// A fault at this row's line.
    pub fn error(self, cause: impl Into<String>) -> DataError {
        DataError::at_line(&self.sheet.file, self.line, cause)
    }

    /// Says that a cell is not what it should be.
    pub fn expected(self, column: &str, what: impl Display) -> DataError {
        match self.text(column) {
            "" => self.error(format!("`{column}` is empty, and should be {what}")),
            cell => self.error(format!("`{column}` is `{cell}`, and should be {what}")),
        }
    }

    /// The trimmed cell. Fails if it is empty, or there is no such column.
    pub fn required(self, column: &str) -> Result<&'a str, DataError> {
        match self.text(column) {
            "" => Err(self.expected(column, "filled in")),
            cell => Ok(cell),
        }
    }

    /// A whole number, also as "7.00", "7,0" or with a typographic minus.
    pub fn number<T>(self, column: &str, range: RangeInclusive<T>) -> Result<T, DataError>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let number = whole_number(self.text(column)).and_then(|number| T::try_from(number).ok());
        number
            .filter(|number| range.contains(number))
            .ok_or_else(|| {
                let (least, most) = (range.start(), range.end());
                self.expected(column, format!("a whole number from {least} to {most}"))
            })
    }

    /// An empty cell is "no".
    pub fn yes(self, column: &str) -> Result<bool, DataError> {
        match self.text(column).to_lowercase().as_str() {
            "yes" | "y" | "true" | "x" | "1" => Ok(true),
            "" | "no" | "n" | "false" | "0" => Ok(false),
            _ => Err(self.expected(column, "yes or no")),
        }
    }

    /// The value whose name the cell has, loosely spelt. The error lists the names.
    pub fn one_of<T: Copy>(self, column: &str, choices: &[(&str, T)]) -> Result<T, DataError> {
        let cell = self.text(column);
        let chosen = choices.iter().find(|(name, _)| names::same(name, cell));
        chosen.map(|(_, value)| *value).ok_or_else(|| {
            let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
            self.expected(column, format!("one of: {}", names.join(", ")))
        })
    }

    /// Reads the `origin` cell, which gives the row's origin and then any exceptions:
    /// "stand-in; sp printed; cr derived".
    pub fn origin(self, column: &str) -> Result<Origin, DataError> {
        let fault = || self.expected("origin", "printed, derived or stand-in");
        let mut parts = self.text("origin").split([';', ',']);
        let mut origin = parts.next().and_then(Origin::named).ok_or_else(fault)?;
        for part in parts.filter(|part| !part.trim().is_empty()) {
            let (excepted, word) = names::first_word(part);
            let exception = Origin::named(word).ok_or_else(fault)?;
            if names::same(excepted, column) {
                origin = exception;
            }
        }
        Ok(origin)
    }
}

pub(super) fn whole_number(cell: &str) -> Option<i64> {
    if let Ok(number) = cell.parse() {
        return Some(number);
    }
    let cell = cell
        .trim_start_matches('\'')
        .replace(['\u{2212}', '\u{2013}'], "-");
    match cell.split_once(['.', ',']) {
        // Three zeros could be thousands.
        Some((whole, "0" | "00")) => whole.parse().ok(),
        Some(_) => None,
        None => cell.parse().ok(),
    }
}
