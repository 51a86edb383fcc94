//! What rule sets share: geometry, names and tables, but never combat.
#![deny(clippy::float_arithmetic)]

pub(crate) mod fact;
pub mod hex;
pub mod names;
pub mod plane;
