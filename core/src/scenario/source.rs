//! The text of a scenario's files.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;

use super::{DataError, Sheet};
use crate::limits;

/// The one file that every scenario has, which holds its header.
pub const MANIFEST: &str = "scenario.toml";

/// Files by their lower-case names, with LF line ends.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Source(BTreeMap<String, String>);

impl Source {
    /// From names and texts. Fails on a repeated or unfit name, or past a scenario's limits.
    pub fn new(files: impl IntoIterator<Item = (String, String)>) -> Result<Source, DataError> {
        let mut source = Source::default();
        for (name, text) in files {
            if source.0.contains_key(&name.to_lowercase()) {
                return Err(DataError::in_file(&name, "two files have this name"));
            }
            source.put(&name, &text)?;
        }
        Ok(source)
    }

    /// The scenarios in a tree of files, by path. Each is a folder with a `scenario.toml`, and
    /// shares the files of the folders above it.
    pub fn catalogue(tree: &[(&str, &str)]) -> Result<Vec<Source>, DataError> {
        let mut files: Vec<(&str, &str, &str)> = tree
            .iter()
            .map(|(path, text)| {
                let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
                (folder, name, *text)
            })
            .filter(|(_, name, _)| Source::is_data_file(name))
            .collect();
        files.sort_unstable();
        let folders = files.iter().filter(|(_, name, _)| *name == MANIFEST);
        folders
            .map(|(own, _, _)| {
                let mut source = Source::default();
                // Outer folders sort first, so a scenario's own file replaces a shared one.
                for (_, name, text) in files.iter().filter(|(folder, ..)| own.starts_with(folder)) {
                    source.put(name, text)?;
                }
                Ok(source)
            })
            .collect()
    }

    /// Whether a name ends in `.csv` or `.toml`, in any case.
    pub fn is_data_file(name: &str) -> bool {
        let name = name.to_lowercase();
        name.ends_with(".csv") || name.ends_with(".toml")
    }

    /// Adds or replaces a file.
    pub fn put(&mut self, name: &str, text: &str) -> Result<(), DataError> {
        let plain = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_' | '.' | ' ');
        let name = name.to_lowercase();
        if !Source::is_data_file(&name) || name.len() > 80 || !name.chars().all(plain) {
            let cause = "a scenario's files end in .csv or .toml, and have short, plain names";
            return Err(DataError::in_file(&name, cause));
        }
        let others = || self.files().filter(|(other, _)| *other != name);
        let bytes = text.len() + others().map(|(_, text)| text.len()).sum::<usize>();
        if bytes > limits::SCENARIO_BYTES || others().count() >= limits::SCENARIO_FILES {
            let (files, megabytes) = (limits::SCENARIO_FILES, limits::SCENARIO_BYTES >> 20);
            let cause = format!("a scenario may have {files} files and {megabytes} MB at most");
            return Err(DataError::in_file(&name, cause));
        }
        let text = text.trim_start_matches('\u{feff}');
        let text = match text.contains('\r') {
            true => text.replace("\r\n", "\n").replace('\r', "\n"),
            false => text.into(),
        };
        self.0.insert(name, text);
        Ok(())
    }

    /// Each name with its text, in the order of the names.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0
            .iter()
            .map(|(name, text)| (name.as_str(), text.as_str()))
    }

    /// `file` must be in lower case.
    pub fn has(&self, file: &str) -> bool {
        self.0.contains_key(file)
    }

    /// Fails if no file has this lower-case name.
    pub fn text(&self, file: &str) -> Result<&str, DataError> {
        let text = self.0.get(file).map(String::as_str);
        text.ok_or_else(|| DataError::in_file(file, "this file is missing"))
    }

    /// Parses a whole file. The error gives the line, where that is known.
    pub fn toml<T: DeserializeOwned>(&self, file: &str) -> Result<T, DataError> {
        let text = self.text(file)?;
        toml::from_str(text).map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start));
            DataError {
                file: file.into(),
                line: before.map(|before| before.matches('\n').count() + 1),
                cause: error.message().into(),
            }
        })
    }

    /// A CSV file that has at least these columns.
    pub fn sheet(&self, file: &str, columns: &[&str]) -> Result<Sheet, DataError> {
        Sheet::read(file, self.text(file)?, columns)
    }
}
