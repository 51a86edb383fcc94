//! The cells of an `.xlsx` file as text, within limits. It knows nothing of scenarios.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Cursor, Read};

use adjutant_core::limits;
use calamine::{DataRef, ExcelDateTime, Reader, SheetType, Xlsx};
use rust_xlsxwriter::{Format, IgnoreError, Workbook, XlsxError};

use super::grid::{Grid, address};
use crate::error::{CliError, Result};

pub const MOST_BYTES: usize = 8 << 20;
const MOST_UNPACKED: u64 = 24 << 20;
/// Of all sheets together, each from A1 to its last filled row and column.
const MOST_CELLS: usize = 300_000;
/// The memory that the formats of a workbook may take.
const MOST_STYLE_BYTES: usize = 32 << 20;
/// Excel's own limit.
pub const LONGEST_CELL: usize = 32_767;

const TYPE_IT_AGAIN: &str = "format the cell as Text, and type it again";

fn damaged(cause: impl Display) -> CliError {
    CliError::refused(format!("this cannot be read as a workbook ({cause:.200})"))
        .hint("save it as an Excel workbook (.xlsx) without a password")
}

fn too_large(what: impl Display) -> CliError {
    CliError::refused(what.to_string()).hint("delete whatever is no part of the scenario")
}

/// The reader copies a font's name and a number's format into each style that uses them.
fn style_bytes(xml: &[u8]) -> usize {
    let longest = |quote: u8| {
        let quotes = || memchr::memchr_iter(quote, xml);
        let gaps = quotes().zip(quotes().skip(1)).map(|(from, to)| to - from);
        gaps.max().unwrap_or(0)
    };
    let styles = memchr::memmem::find_iter(xml, b"xf").count();
    let copied = styles.saturating_mul(500 + 2 * longest(b'"').max(longest(b'\'')));
    copied.saturating_add(20 * xml.len())
}

/// Unpacks each part once without keeping it, since a zip may lie about its sizes.
fn weigh(bytes: &[u8]) -> Result<()> {
    let megabytes = MOST_UNPACKED >> 20;
    let too_much = || {
        too_large(format!(
            "it unpacks to more than the limit of {megabytes} MB"
        ))
    };
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if zip.decompressed_size() > Some(MOST_UNPACKED.into()) {
        return Err(too_much());
    }
    let mut left = MOST_UNPACKED;
    for at in 0..zip.len() {
        let part = zip.by_index(at).map_err(damaged)?;
        let is_styles = part
            .name_raw()
            .to_ascii_lowercase()
            .ends_with(b"styles.xml");
        let (mut part, mut styles) = (part.take(left + 1), Vec::new());
        let size = match is_styles {
            true => io::copy(&mut part, &mut styles),
            false => io::copy(&mut part, &mut io::sink()),
        };
        left = left
            .checked_sub(size.map_err(damaged)?)
            .ok_or_else(too_much)?;
        if style_bytes(&styles) > MOST_STYLE_BYTES {
            return Err(too_large("it has too many cell formats"));
        }
    }
    Ok(())
}

/// A time of day as "8:30". Of anything else, what was typed cannot be told.
fn time(value: &ExcelDateTime) -> std::result::Result<String, String> {
    let days = value.as_f64();
    if !(0.0..1.0).contains(&days) {
        let kind = if value.is_duration() {
            "length of time"
        } else {
            "date"
        };
        return Err(format!("the spreadsheet made a {kind} of what was typed"));
    }
    let seconds = (days * 86_400.0).round() as u32;
    let (hour, minute) = (seconds / 3600, seconds / 60 % 60);
    // Odds of 2:1 and the time 2:01 are the same to a spreadsheet.
    if !seconds.is_multiple_of(60) || (1..10).contains(&minute) {
        let cause = format!("the spreadsheet made the time {hour}:{minute:02} of what was typed");
        return Err(cause);
    }
    Ok(format!("{hour}:{minute:02}"))
}

fn text(value: DataRef<'_>) -> std::result::Result<String, String> {
    Ok(match value {
        DataRef::Empty => String::new(),
        DataRef::String(text) => text,
        DataRef::SharedString(text) => text.into(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => {
            // A spreadsheet shows 15 digits, and a fill may leave crumbs in the 17th.
            let shown = format!("{number:.14e}").parse().unwrap_or(number);
            f64::to_string(&shown)
        }
        DataRef::Bool(true) => "TRUE".into(),
        DataRef::Bool(false) => "FALSE".into(),
        DataRef::DateTime(value) => time(&value)?,
        DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => {
            return Err("the spreadsheet made a date or time of what was typed".into());
        }
        DataRef::Error(error) => {
            return Err(format!("it holds the error {:.20}", error.to_string()));
        }
    })
}

struct Book<'a> {
    xlsx: Xlsx<Cursor<&'a [u8]>>,
    cells_left: usize,
    bytes_left: usize,
}

impl Book<'_> {
    fn sheet(&mut self, name: &str) -> Result<Grid> {
        let at = |(row, column): (u32, u32), error: CliError| {
            let cell = address(row as usize, column as usize);
            error.within(format!("sheet {name:.40}, cell {cell}"))
        };
        let mistyped = |cell, cause: String| at(cell, CliError::refused(cause).hint(TYPE_IT_AGAIN));
        let unreadable = |cause| damaged(cause).within(format!("sheet {name:.40}"));
        let (mut grid, mut numbers) = (Grid::default(), BTreeSet::new());
        let (mut height, mut width) = (0, 0);
        let mut cells = self.xlsx.worksheet_cells_reader(name).map_err(unreadable)?;
        while let Some(cell) = cells
            .next_cell_with_formula_metadata()
            .map_err(unreadable)?
        {
            // A formula counts as the value that the spreadsheet showed, as it does in a CSV file.
            if cell.formula.is_some() && cell.value == DataRef::Empty {
                let cause = "this is a formula whose value was not saved";
                let hint = "type the value, or save the workbook from a spreadsheet";
                return Err(at(cell.pos, CliError::refused(cause).hint(hint)));
            }
            let is_number = matches!(cell.value, DataRef::Float(_));
            let text = text(cell.value).map_err(|cause| mistyped(cell.pos, cause))?;
            if text.is_empty() {
                continue;
            }
            let (row, column) = (cell.pos.0 as usize, cell.pos.1 as usize);
            (height, width) = (height.max(row + 1), width.max(column + 1));
            if height.saturating_mul(width) > self.cells_left {
                let cause = format!("this takes the workbook past the limit of {MOST_CELLS} cells");
                return Err(at(cell.pos, too_large(cause)));
            }
            self.bytes_left = self.bytes_left.checked_sub(text.len()).ok_or_else(|| {
                let megabytes = limits::SCENARIO_BYTES >> 20;
                let cause = format!("this takes the text past the limit of {megabytes} MB");
                at(cell.pos, too_large(cause))
            })?;
            if !grid.cell(row, column).is_empty() {
                return Err(at(cell.pos, damaged("it gives this cell twice")));
            }
            grid.set(row, column, text);
            numbers.extend(is_number.then_some(cell.pos));
        }
        self.cells_left -= height * width;
        drop(cells);
        if numbers.is_empty() {
            return Ok(grid);
        }
        // Only its format tells that a 2 was typed as 200%, or a 20 as 2E1.
        let mut cells = self.xlsx.worksheet_cells_reader(name).map_err(unreadable)?;
        while let Some((row, column, style)) = cells.next_style_id().map_err(unreadable)? {
            let format = cells.styles()[style].number_format.as_ref();
            let is_scaled = |code: &str| code.contains('%') || code.contains("E+");
            if numbers.contains(&(row, column))
                && format.is_some_and(|it| is_scaled(&it.format_code))
            {
                let cause = "the spreadsheet made a percentage or a power of ten of what was typed";
                return Err(mistyped((row, column), cause.into()));
            }
        }
        Ok(grid)
    }
}

/// Each sheet that has anything in it, by name. Hidden sheets and rows count as any other.
pub fn read(bytes: &[u8]) -> Result<Vec<(String, Grid)>> {
    if bytes.len() > MOST_BYTES {
        let megabytes = MOST_BYTES >> 20;
        return Err(too_large(format!(
            "it is larger than the limit of {megabytes} MB"
        )));
    }
    weigh(bytes)?;
    let mut book = Book {
        xlsx: Xlsx::new(Cursor::new(bytes)).map_err(|cause| damaged(cause.to_string()))?,
        cells_left: MOST_CELLS,
        bytes_left: limits::SCENARIO_BYTES,
    };
    let sheets = book.xlsx.sheets_metadata().iter();
    let sheets = sheets.filter(|sheet| sheet.typ != SheetType::ChartSheet);
    let names: Vec<String> = sheets.map(|sheet| sheet.name.clone()).collect();
    if names.len() > limits::SCENARIO_FILES {
        let most = limits::SCENARIO_FILES;
        return Err(too_large(format!(
            "it has more than the limit of {most} sheets"
        )));
    }
    let mut sheets = Vec::new();
    for name in names {
        let grid = book.sheet(&name)?;
        sheets.extend((!grid.0.is_empty()).then_some((name, grid)));
    }
    Ok(sheets)
}

/// Columns beyond the last are text too, so that whatever is typed there stays as it is.
const SPARE_COLUMNS: u16 = 8;

fn write_sheet(book: &mut Workbook, name: &str, grid: &Grid) -> std::result::Result<(), XlsxError> {
    let sheet = book.add_worksheet().set_name(name)?;
    let text = Format::new().set_num_format("@");
    let heading = text.clone().set_bold();
    let width = u16::try_from(grid.width().max(1)).map_err(|_| XlsxError::RowColumnLimitError)?;
    let header = (width > 1).then(|| grid.header());
    sheet.set_column_range_format(0, width.saturating_add(SPARE_COLUMNS), &text)?;
    for column in 0..width {
        let mut longest = 0;
        for row in 0..grid.0.len() {
            let cell = grid.cell(row, column.into());
            let format = if header == Some(row) { &heading } else { &text };
            if !cell.is_empty() {
                sheet.write_string_with_format(row as u32, column, cell, format)?;
            }
            longest = longest.max(cell.chars().count());
        }
        let widest = if width == 1 { 120 } else { 45 };
        sheet.set_column_width(column, (longest + 2).clamp(6, widest) as u32)?;
    }
    if let Some(header) = header.filter(|header| *header < 5) {
        sheet.set_freeze_panes(header as u32 + 1, 1)?;
    }
    let last = grid.0.len() as u32;
    sheet.ignore_error_range(0, 0, last, width, IgnoreError::NumberStoredAsText)?;
    Ok(())
}

/// Every cell is text, in a column that is formatted as text.
pub fn write(sheets: &[(&str, Grid)]) -> Result<Vec<u8>> {
    let unfit = |cause: String| {
        CliError::refused(format!("this scenario does not fit a workbook: {cause}"))
            .hint("export it to a folder")
    };
    let cells = sheets.iter().map(|(_, grid)| grid.0.len() * grid.width());
    if cells.sum::<usize>() > MOST_CELLS {
        return Err(unfit(format!("it has more than {MOST_CELLS} cells")));
    }
    let mut book = Workbook::new();
    for (name, grid) in sheets {
        write_sheet(&mut book, name, grid)
            .map_err(|cause| unfit(format!("sheet {name}: {cause}")))?;
    }
    book.save_to_buffer()
        .map_err(|cause| unfit(cause.to_string()))
}
