//! Names as people type them, matched as a scenario matches its own.

pub use crate::scenario::names::{did_you_mean, first_word, loose, same};
pub(crate) use crate::scenario::names::{no_such, position, trim};
