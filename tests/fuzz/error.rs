//! As much of the program's error as the reader of workbooks needs. The real one brings in the whole program.

use std::fmt::Display;

pub type Result<T> = std::result::Result<T, CliError>;

#[derive(Debug)]
pub struct CliError;

impl CliError {
    pub fn refused(_: impl Display) -> Self {
        CliError
    }

    pub fn hint(self, _: impl Display) -> Self {
        self
    }

    pub fn within(self, _: impl Display) -> Self {
        self
    }
}
