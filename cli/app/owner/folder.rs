//! A scenario as a folder of files, among which a person leaves copies and other forms of them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use adjutant_core::limits;
use adjutant_core::scenario::{MANIFEST, Source};

use super::grid::{guarded, rewritten, unguarded};
use super::{Files, workbook};
use crate::app::files::Input;
use crate::error::{CliError, Result};

/// The endings of tables that we do not read.
const OTHER_TABLES: [&str; 7] = ["txt", "tsv", "xls", "xlsm", "xlsb", "ods", "numbers"];

/// The file of which this would be a copy, as browsers, file managers and spreadsheets name them.
pub(super) fn original(file: &str) -> Option<String> {
    let (stem, ending) = file.rsplit_once('.')?;
    let numbered = stem
        .strip_suffix(')')
        .and_then(|stem| stem.rsplit_once('('));
    let bare = numbered.map_or(stem, |(bare, _)| bare.trim_end());
    let copied = [" - copy", " copy"]
        .iter()
        .find_map(|mark| bare.strip_suffix(mark));
    let original = copied.or(bare.strip_prefix("copy of ")).unwrap_or(bare);
    (original != stem).then(|| format!("{original}.{ending}"))
}

/// The scenario's file that a name stands for: `units.csv` for "Units.xlsx".
fn stands_for(name: &str) -> Option<String> {
    let name = name.to_lowercase();
    match name.strip_suffix(".xlsx") {
        Some(stem) => Some(workbook::file_name(stem)),
        None => Source::is_data_file(&name).then_some(name),
    }
}

/// What to say of a name such as `units.csv.txt` or `units.ods`.
fn near_miss(name: &str) -> Option<String> {
    let (stem, ending) = name.rsplit_once('.')?;
    let is_table = OTHER_TABLES.contains(&ending.to_lowercase().as_str());
    match Source::is_data_file(stem) {
        true if is_table => Some(format!("{name} is not read; to use it, rename it {stem}")),
        false if is_table => Some(format!(
            "{name} is not read; to use it, save it as {stem}.csv or {stem}.xlsx"
        )),
        _ => None,
    }
}

impl Files {
    /// The tabletop's rules take the apostrophes off for themselves.
    fn unguard(&mut self) -> Result<()> {
        if self.is_tabletop() {
            return Ok(());
        }
        let written = self.source.clone();
        for (file, text) in written.files().filter(|(_, text)| text.contains('\'')) {
            if let Some(text) = rewritten(file, text, unguarded) {
                self.source.put(file, &text)?;
            }
        }
        Ok(())
    }

    /// Takes a workbook of one sheet in place of a CSV file.
    fn put_workbook(&mut self, file: &str, name: &str, path: &Path) -> Result<()> {
        if self.source.has(file) && !self.sheets.contains_key(file) {
            let notice =
                format!("{name} is not read while {file} is there; take that away to use it");
            self.notices.push(notice);
            return Ok(());
        }
        if !self.has_use_for(file) {
            let notice = format!("{name} is not read, since these rules have no {file}");
            self.notices.push(notice);
            return Ok(());
        }
        let input = Input {
            label: name.into(),
            ..workbook::input(path)?
        };
        let sheets = workbook::sheets(&input)?;
        let called = |file: &str| {
            sheets
                .iter()
                .find(|(sheet, _)| workbook::file_name(sheet) == file)
        };
        if file != MANIFEST && called(MANIFEST).is_some() {
            let notice = format!("{name} is a whole scenario, and is not read with the folder");
            self.notices.push(notice);
            return Ok(());
        }
        let only = sheets.first().filter(|_| sheets.len() == 1);
        let Some((sheet, grid)) = called(file).or(only) else {
            let (count, wanted) = (sheets.len(), workbook::sheet_name(file));
            return Err(CliError::refused(format!(
                "{name} has {count} sheets with anything in them"
            ))
            .hint(format!("call the one that is meant `{wanted}`")));
        };
        let others = sheets.iter().filter(|(other, _)| other != sheet);
        let unread =
            others.map(|(other, _)| format!("the sheet {other:.40} of {name} is not read"));
        self.notices.extend(unread);
        self.put_sheet(file, name, sheet, grid)
    }
}

pub fn read(folder: &Path) -> Result<Files> {
    let unreadable = |cause| CliError::unreadable(folder, &cause);
    let mut paths: BTreeMap<String, PathBuf> = BTreeMap::new();
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        paths.insert(entry.file_name().to_string_lossy().into(), entry.path());
    }
    // Spreadsheets and the Finder leave such files beside the real ones.
    paths.retain(|name, _| !name.starts_with(['.', '~']));
    let present: Vec<String> = paths.keys().filter_map(|name| stands_for(name)).collect();
    let (mut files, mut workbooks) = (Files::default(), Vec::new());
    for (name, path) in &paths {
        let Some(file) = stands_for(name) else {
            files.notices.extend(near_miss(name));
            continue;
        };
        if let Some(original) = original(&file).filter(|original| present.contains(original)) {
            let notice = format!("{name} looks like a stray copy of {original}, and is not read");
            files.notices.push(notice);
        } else if workbook::is_named(path) {
            workbooks.push((file, name, path));
        } else {
            if let Some(meant) = file
                .strip_suffix(".csv")
                .filter(|it| Source::is_data_file(it))
            {
                files
                    .notices
                    .push(format!("{name} may be meant as {meant}; if so, rename it"));
            }
            // UTF-16 takes twice the room.
            let input = Input::read_at_most(path, 2 * limits::SCENARIO_BYTES)?;
            files.source.put(name, &input.text())?;
        }
    }
    files.unguard()?;
    for (file, name, path) in workbooks {
        files.put_workbook(&file, name, path)?;
    }
    if !files.sheets.is_empty() {
        files.restore_texts()?;
    }
    Ok(files)
}

/// Writes a scenario's files into a folder that has none of them yet, and returns their names.
pub fn write(source: &Source, folder: &Path) -> Result<Vec<String>> {
    if let Some((name, _)) = source.files().find(|(name, _)| folder.join(name).exists()) {
        return Err(
            CliError::refused(format!("{} already has a file {name}", folder.display()))
                .hint("name a new folder, so that no edits are lost"),
        );
    }
    fs::create_dir_all(folder).map_err(|cause| {
        CliError::refused(format!("cannot create {}: {cause}", folder.display()))
    })?;
    for (name, text) in source.files() {
        let text = rewritten(name, text, guarded).unwrap_or_else(|| text.into());
        // Without the mark, Excel reads UTF-8 in its own code page.
        let mark = if name.ends_with(".csv") && !text.is_ascii() {
            "\u{feff}"
        } else {
            ""
        };
        adjutant_store::write_durably(&folder.join(name), format!("{mark}{text}").as_bytes())?;
    }
    Ok(source.files().map(|(name, _)| name.into()).collect())
}
