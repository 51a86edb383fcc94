//! A scenario as one workbook: a sheet for each file.

use std::path::Path;

use adjutant_core::kit::names;
use adjutant_core::scenario::{Header, MANIFEST, Source};

use super::grid::{Grid, address, is_toml};
use super::{Files, folder, xlsx};
use crate::app::catalogue;
use crate::app::files::Input;
use crate::error::{CliError, Result};

pub fn is_named(path: &Path) -> bool {
    let ending = path.extension();
    ending.is_some_and(|ending| ending.eq_ignore_ascii_case("xlsx"))
}

pub(super) fn input(path: &Path) -> Result<Input> {
    Input::read_at_most(path, xlsx::MOST_BYTES)
}

/// "units" for `units.csv`. Excel keeps the name "History" for itself.
pub fn sheet_name(file: &str) -> &str {
    let stem = file.strip_suffix(".csv");
    stem.filter(|stem| *stem != "history" && !Source::is_data_file(stem))
        .unwrap_or(file)
}

pub(super) fn file_name(sheet: &str) -> String {
    let name = sheet.trim().to_lowercase();
    if Source::is_data_file(&name) {
        name
    } else {
        format!("{name}.csv")
    }
}

pub(super) fn sheets(input: &Input) -> Result<Vec<(String, Grid)>> {
    xlsx::read(&input.bytes).map_err(|error| {
        let joint = if error.message.starts_with("sheet ") {
            ","
        } else {
            ":"
        };
        CliError {
            message: format!("{}{joint} {}", input.label, error.message),
            ..error
        }
    })
}

/// A cell that the rules would pass over, and what to do about it.
fn unread_cell(file: &str, grid: &Grid) -> Option<(String, &'static str, &'static str)> {
    if is_toml(file) {
        let row = grid.0.iter().position(|cells| cells.len() > 1)?;
        let cell = address(row, grid.0[row].len() - 1);
        let cause = "this sheet is read down column A alone";
        return Some((cell, cause, "write each line whole in its first cell"));
    }
    let origin = grid.column("origin")?;
    let is_data = |row: &usize| {
        let first = grid.cell(*row, origin).split([';', ',']).next();
        let origins = ["printed", "derived", "stand-in"];
        first.is_some_and(|first| origins.iter().any(|name| names::same(name, first)))
    };
    let cell = address((0..grid.header()).find(is_data)?, 0);
    let cause = "this row stands above the headings, where it would be taken for a title";
    Some((cell, cause, "move the row of headings back to the top"))
}

impl Files {
    /// Takes a workbook's sheet as one of the scenario's files.
    pub(super) fn put_sheet(
        &mut self,
        file: &str,
        book: &str,
        name: &str,
        grid: &Grid,
    ) -> Result<()> {
        let sheet = format!("{book}, sheet {name:.40}");
        if let Some((cell, cause, hint)) = unread_cell(file, grid) {
            return Err(CliError::refused(format!("{sheet}, cell {cell}: {cause}")).hint(hint));
        }
        if let Some(other) = self.sheets.get(file) {
            let cause = format!("{sheet} and {other} both stand for {file}");
            return Err(CliError::refused(cause).hint("keep one of them"));
        }
        self.source.put(file, &grid.text(file)).map_err(|error| {
            CliError::refused(format!("{sheet}: {}", error.cause))
                .hint("rename the sheet, or delete it")
        })?;
        self.sheets.insert(file.into(), sheet);
        Ok(())
    }

    /// Gives a sheet that nobody has changed the very text of the built-in file, down to its
    /// quotation marks, by which a game in text notation names its scenario.
    pub(super) fn restore_texts(&mut self) -> Result<()> {
        let editions = Header::read(&self.source).map(|header| catalogue::editions(&header.id));
        let Ok(Ok(editions)) = editions else {
            return Ok(());
        };
        for file in self.sheets.keys() {
            let text = self.source.text(file)?;
            let texts = || editions.iter().rev().flat_map(|edition| edition.text(file));
            if texts().all(|known| known != text) {
                let grid = Grid::of(file, text);
                if let Some(known) = texts().find(|known| Grid::of(file, known) == grid) {
                    self.source.put(file, known)?;
                }
            }
        }
        Ok(())
    }
}

pub fn read(input: &Input) -> Result<Files> {
    let (mut sheets, mut files) = (sheets(input)?, Files::default());
    // It names the rules, which decide what other sheets are read.
    sheets.sort_by_key(|(name, _)| file_name(name) != MANIFEST);
    let has = |file: &str| sheets.iter().any(|(name, _)| file_name(name) == file);
    if !has(MANIFEST) {
        let cause = format!(
            "{} has no sheet `{MANIFEST}`, so it is no whole scenario",
            input.label
        );
        return Err(CliError::refused(cause).hint(
            "start from a workbook that Adjutant wrote; if this is one file of a folder, name the folder",
        ));
    }
    for (name, grid) in &sheets {
        let file = file_name(name);
        match folder::original(&file).filter(|original| has(original)) {
            Some(original) => files.notices.push(format!(
                "the sheet {name:.40} looks like a stray copy of {}, and is not read",
                sheet_name(&original)
            )),
            None if !files.has_use_for(&file) => files.notices.push(format!(
                "the sheet {name:.40} is not read, since these rules have no such table"
            )),
            None => files.put_sheet(&file, &input.label, name, grid)?,
        }
    }
    files.restore_texts()?;
    Ok(files)
}

pub fn bytes(source: &Source) -> Result<Vec<u8>> {
    let mut files: Vec<(&str, &str)> = source.files().collect();
    files.sort_by_key(|(file, _)| (*file != MANIFEST, !is_toml(file)));
    let sheets = files.into_iter();
    let sheets = sheets.map(|(file, text)| (sheet_name(file), Grid::of(file, text)));
    xlsx::write(&sheets.collect::<Vec<_>>())
}

pub fn write(source: &Source, path: &Path) -> Result<()> {
    if path.exists() {
        return Err(
            CliError::refused(format!("{} is there already", path.display()))
                .hint("name a new file, so that no edits are lost"),
        );
    }
    Ok(adjutant_store::write_durably(path, &bytes(source)?)?)
}
