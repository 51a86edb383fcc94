//! Readers of other programs' files.

pub mod vassal;
