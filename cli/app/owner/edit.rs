//! Changing cells of one of the player's own scenarios: all of them, or none.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use adjutant_core::kit::names;
use adjutant_core::registry;
use adjutant_core::scenario::{DataError, Scenario, Source};
use serde::{Deserialize, Serialize};

use super::grid::{self, Grid, address};
use super::saved::{self, Saved};
use super::workbook::sheet_name;
use super::xlsx::LONGEST_CELL;
use crate::app::App;
use crate::error::{CliError, Result};

#[derive(Deserialize, Serialize)]
pub struct Change {
    file: String,
    /// In the file's [`Grid`], from 0.
    row: usize,
    column: usize,
    /// The row's first cell, as whoever asks last saw it.
    key: String,
    value: String,
    /// The row's `origin` to put back. Without it, the figure becomes `printed`.
    origin: Option<String>,
}

/// An `origin` cell in which one column is `printed`, and the others are as they were.
fn with_printed(origin: &str, heading: &str) -> String {
    let mut parts: Vec<&str> = origin.split([';', ',']).map(str::trim).collect();
    let usual = parts.remove(0);
    parts.retain(|part| !part.is_empty() && !names::same(names::first_word(part).0, heading));
    let exception = format!(
        "{} printed",
        heading.trim().to_lowercase().replace(' ', "_")
    );
    // A row of a tabletop may have no origin, and then has no exceptions either.
    if !usual.is_empty() && !names::same(usual, "printed") {
        parts.push(&exception);
    }
    parts.insert(0, usual);
    parts.join("; ")
}

/// A file that is being changed.
struct Sheet {
    grid: Grid,
    header: usize,
    origins: Option<usize>,
}

impl Sheet {
    fn of(source: &Source, file: &str) -> Result<Sheet> {
        let grid = Grid::of(file, source.text(file)?);
        Ok(Sheet {
            header: grid.header(),
            origins: grid.column("origin"),
            grid,
        })
    }

    /// Returns the change that undoes it.
    fn change(&mut self, change: &Change) -> Result<Change> {
        let (grid, &Change { row, column, .. }) = (&mut self.grid, change);
        let heading = grid.cell(self.header, column).to_owned();
        let is_there = (self.header + 1..grid.0.len()).contains(&row) && !heading.is_empty();
        if !is_there || grid.cell(row, 0) != change.key {
            return Err(CliError::refused("the sheet has no such cell now").hint("reload the page"));
        }
        let is_undoing = change.origin.is_some();
        let value = if is_undoing {
            &change.value
        } else {
            change.value.trim()
        };
        if value.chars().count() > LONGEST_CELL || !is_undoing && value.contains(char::is_control) {
            let cause = format!("a cell is one line of {LONGEST_CELL} characters at most");
            return Err(CliError::refused(cause).hint("type it again"));
        }
        let was = grid.cell(row, column).to_owned();
        let origin = self.origins.map_or("", |at| grid.cell(row, at)).to_owned();
        if let Some(at) = self.origins {
            let printed = || with_printed(&origin, &heading);
            grid.set(row, at, change.origin.clone().unwrap_or_else(printed));
        }
        grid.set(row, column, value.into());
        Ok(Change {
            file: change.file.clone(),
            row,
            column,
            key: grid.cell(row, 0).into(),
            value: was,
            origin: Some(origin),
        })
    }
}

impl Change {
    fn place(&self) -> String {
        let cell = address(self.row.min(1 << 20), self.column);
        format!("sheet {}, cell {cell}", sheet_name(&self.file))
    }
}

/// Names a cell that was changed, and any other at which the rules stopped because of it.
fn refusal(changes: &[Change], source: &Source, error: &DataError) -> CliError {
    let fault = grid::fault(&format!("sheet {}", sheet_name(&error.file)), source, error);
    let is_named = |change: &Change| fault.starts_with(&format!("{}:", change.place()));
    let message = match changes {
        [first, rest @ ..] if !changes.iter().any(is_named) => {
            let more = match rest.len() {
                0 => String::new(),
                more => format!(" and {more} more"),
            };
            format!(
                "{}{more}: the scenario would not load ({fault})",
                first.place()
            )
        }
        _ => fault,
    };
    CliError::refused(message).hint("nothing was changed; try another value")
}

/// Stores the changes if the scenario still loads. Returns it, and the changes that undo them.
pub fn apply(app: &App, name: &str, changes: &[Change]) -> Result<(Saved, Vec<Change>)> {
    let _lock = app.home()?;
    let mut saved = saved::open(app, name)?;
    let (mut sheets, mut undo) = (BTreeMap::new(), Vec::new());
    for change in changes {
        let sheet = match sheets.entry(&change.file) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Sheet::of(&saved.source, &change.file)?),
        };
        undo.push(
            sheet
                .change(change)
                .map_err(|error| error.within(change.place()))?,
        );
    }
    undo.reverse();
    for (file, sheet) in sheets {
        saved.source.put(file, &sheet.grid.text(file))?;
    }
    Scenario::new(saved.source.clone())
        .and_then(|scenario| registry::start(&scenario))
        .map_err(|error| refusal(changes, &saved.source, &error))?;
    saved.write(app)?;
    Ok((saved, undo))
}
