//! CSV as spreadsheets save it: any common separator, a title above the header, empty rows.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{Cursor, SeekFrom};
use std::ops::{Range, RangeInclusive};

use csv::{Position, ReaderBuilder, StringRecord};

use super::names::{self, trim};
use super::{DataError, Origin};

/// How far down a header may stand.
const TITLE_ROWS: usize = 20;

/// A CSV file whose header has been found, from [`Source::sheet`](super::Source::sheet).
#[derive(Clone, Debug)]
pub struct Sheet {
    file: String,
    columns: Vec<String>,
    titles: Vec<String>,
    /// Each row's line, and its part of `cells`.
    rows: Vec<(usize, Range<usize>)>,
    /// Every cell in one text, since a map has thousands of rows.
    text: String,
    /// Where each trimmed cell is in `text`, row by row.
    cells: Vec<Range<usize>>,
}

type CsvReader = csv::Reader<Cursor<Vec<u8>>>;

fn csv_reader(separator: u8) -> CsvReader {
    let mut builder = ReaderBuilder::new();
    builder
        .delimiter(separator)
        .has_headers(false)
        .flexible(true);
    builder.from_reader(Cursor::default())
}

thread_local! {
    /// Building a reader takes longer than reading most charts, so the usual one is used again.
    static COMMAS: RefCell<CsvReader> = RefCell::new(csv_reader(b','));
}

/// The rows of a text that are not empty.
struct Records<'a> {
    text: &'a str,
    reader: &'a mut CsvReader,
    record: StringRecord,
}

impl Records<'_> {
    fn with<T>(text: &str, separator: u8, read: impl FnOnce(&mut Records<'_>) -> T) -> T {
        let start = |reader: &mut CsvReader| {
            *reader.get_mut() = Cursor::new(text.into());
            let rewound = reader.seek_raw(SeekFrom::Start(0), Position::new());
            rewound.expect("a flexible reader of bytes in memory cannot fail");
            let record = StringRecord::new();
            read(&mut Records {
                text,
                reader,
                record,
            })
        };
        match separator {
            b',' => COMMAS.with_borrow_mut(start),
            _ => start(&mut csv_reader(separator)),
        }
    }

    /// The next row, and its line.
    fn next(&mut self) -> Option<(usize, &StringRecord)> {
        loop {
            match self.reader.read_record(&mut self.record) {
                Ok(false) => return None,
                Ok(true) if self.record.iter().any(|cell| !trim(cell).is_empty()) => break,
                _ => {}
            }
        }
        // The reader counts from before the blank lines that it skipped.
        let (line, byte) = (self.record.position()).map_or((1, 0), |at| (at.line(), at.byte()));
        let rest = self.text.bytes().skip(byte as usize);
        let blank = rest.take_while(|byte| *byte == b'\n').count();
        Some((line as usize + blank, &self.record))
    }
}

/// "Worn SP" and "worn-sp" both head the column `worn_sp`.
pub(super) fn heading(cell: &str) -> String {
    cell.trim()
        .to_lowercase()
        .replace([' ', '-', '\u{a0}'], "_")
}

impl Sheet {
    pub(super) fn read(file: &str, text: &str, wanted: &[&str]) -> Result<Sheet, DataError> {
        let mut best = None;
        let found = b",;\t|".iter().find_map(|separator| {
            Records::with(text, *separator, |records| {
                for _ in 0..TITLE_ROWS {
                    let (line, header) = records.next()?;
                    let sheet = Sheet::headed(file, header);
                    let absent = |name: &&&str| !sheet.columns.iter().any(|column| column == *name);
                    let lacks: Vec<&&str> = wanted.iter().filter(absent).collect();
                    let Some(first) = lacks.first() else {
                        return Some(sheet.filled(line, wanted, records));
                    };
                    if best.is_none_or(|(fewest, _, _)| lacks.len() < fewest) {
                        best = Some((lacks.len(), line, **first));
                    }
                }
                None
            })
        });
        found.unwrap_or_else(|| {
            let (_, line, name) = best.ok_or(DataError::in_file(file, "this file is empty"))?;
            let cause = format!(
                "the header has no column `{name}`; it needs: {}",
                wanted.join(", ")
            );
            Err(DataError::at_line(file, line, cause))
        })
    }

    fn headed(file: &str, header: &StringRecord) -> Sheet {
        Sheet {
            file: file.into(),
            columns: header.iter().map(heading).collect(),
            titles: header.iter().map(|cell| cell.trim().into()).collect(),
            rows: Vec::new(),
            text: String::new(),
            cells: Vec::new(),
        }
    }

    /// With the rows below a header that stands on line `top`.
    fn filled(
        mut self,
        top: usize,
        wanted: &[&str],
        records: &mut Records<'_>,
    ) -> Result<Sheet, DataError> {
        let twice = |name: &&&str| self.columns.iter().filter(|it| it == *name).count() > 1;
        if let Some(name) = wanted.iter().find(twice) {
            let cause = format!("two columns are headed `{name}`");
            return Err(DataError::at_line(&self.file, top, cause));
        }
        self.text.reserve(records.text.len());
        while let Some((line, record)) = records.next() {
            let (first, mut cells) = (self.cells.len(), record.iter().map(trim));
            for cell in cells.by_ref().take(self.columns.len()) {
                let start = self.text.len();
                self.text.push_str(cell);
                self.cells.push(start..self.text.len());
            }
            if cells.any(|cell| !cell.is_empty()) {
                let cause = "this row has more cells than the header; put quotation marks round a \
                             cell that holds the separator";
                return Err(DataError::at_line(&self.file, line, cause));
            }
            self.rows.push((line, first..self.cells.len()));
        }
        Ok(self)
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
            cells: &self.cells[cells.clone()],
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
    cells: &'a [Range<usize>],
}

impl<'a> Row<'a> {
    /// Empty where the row or the sheet lacks the column.
    pub fn text(self, column: &str) -> &'a str {
        // Byte by byte, which for such short names is quicker than a call to compare them.
        let is_it = |name: &String| name.len() == column.len() && name.bytes().eq(column.bytes());
        let at = self.sheet.columns.iter().position(is_it);
        let cell = at.and_then(|at| self.cells.get(at));
        cell.map_or("", |cell| &self.sheet.text[cell.clone()])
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
        let cell = self.text("origin");
        if let Some(origin) = Origin::spelt(cell) {
            return Ok(origin);
        }
        let fault = || self.expected("origin", "printed, derived or stand-in");
        let mut parts = cell.split([';', ',']);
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
