//! A fault in a scenario's data, with its place.

use std::fmt;

/// Prints as "units.csv, line 4: " and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataError {
    /// Its name within the scenario.
    pub file: String,
    /// Counted from 1.
    pub line: Option<usize>,
    /// What is wrong, without the place.
    pub cause: String,
}

impl DataError {
    /// For a fault that has no one line.
    pub fn in_file(file: &str, cause: impl Into<String>) -> Self {
        DataError {
            file: file.into(),
            line: None,
            cause: cause.into(),
        }
    }

    /// `line` is counted from 1.
    pub fn at_line(file: &str, line: usize, cause: impl Into<String>) -> Self {
        DataError {
            line: Some(line),
            ..DataError::in_file(file, cause)
        }
    }
}

impl fmt::Display for DataError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}, line {line}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for DataError {}
