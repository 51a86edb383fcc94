//! A scenario in its owner's hands: as a folder, as a workbook, or kept in the home and edited there.

pub mod edit;
pub mod folder;
pub mod grid;
pub mod provenance;
pub mod saved;
pub mod workbook;
mod xlsx;

use std::collections::BTreeMap;
use std::path::Path;

use adjutant_core::registry;
use adjutant_core::scenario::{DataError, Header, Scenario, Source};

use crate::app::catalogue;
use crate::error::{CliError, Result};

/// A scenario's files, and how they were come by.
#[derive(Default)]
pub struct Files {
    pub source: Source,
    /// What was passed over.
    pub notices: Vec<String>,
    /// For each file that came from a workbook, words such as "mine.xlsx, sheet units".
    sheets: BTreeMap<String, String>,
}

impl From<Source> for Files {
    fn from(source: Source) -> Files {
        Files {
            source,
            ..Files::default()
        }
    }
}

impl Files {
    /// A folder, or else a workbook.
    pub fn read(path: &Path) -> Result<Files> {
        if path.is_file() || workbook::is_named(path) && !path.is_dir() {
            workbook::read(&workbook::input(path)?)
        } else {
            folder::read(path)
        }
    }

    fn is_tabletop(&self) -> bool {
        Header::read(&self.source).is_ok_and(|header| header.rules == "tabletop")
    }

    /// The tabletop reads any table, and other rules a known few. Whatever else an owner keeps
    /// among them is private, and must not reach the opponent with the scenario.
    fn has_use_for(&self, file: &str) -> bool {
        catalogue::has_file(file) || self.is_tabletop()
    }

    /// Whether the rules' own words for a fault would say all that there is to say.
    pub fn is_plain(&self) -> bool {
        self.sheets.is_empty() && self.notices.is_empty()
    }

    /// The scenario, if its rules take it.
    pub fn load(&self) -> Result<Scenario> {
        let scenario = Scenario::new(self.source.clone());
        let started = scenario.and_then(|scenario| registry::start(&scenario).map(|_| scenario));
        started.map_err(|error| self.explain(error))
    }

    fn explain(&self, error: DataError) -> CliError {
        let is_missing = !self.source.has(&error.file);
        let is_workbook =
            self.sheets.len() == self.source.files().count() && !self.sheets.is_empty();
        let mut explained = match self.sheets.get(&error.file) {
            Some(sheet) => CliError::refused(grid::fault(sheet, &self.source, &error))
                .hint("mend that, save the workbook, and try it again"),
            None if is_missing && is_workbook => {
                let name = workbook::sheet_name(&error.file);
                CliError::refused(format!(
                    "the workbook has no sheet `{name}`, or it is empty"
                ))
                .hint("copy that sheet from a workbook that Adjutant wrote")
            }
            None => error.into(),
        };
        if is_missing && !self.notices.is_empty() {
            explained.message += &format!(" ({})", self.notices.join("; "));
        }
        explained
    }
}
