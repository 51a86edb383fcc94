//! What rule sets share: geometry, names and tables, but never combat.
#![deny(clippy::float_arithmetic)]

pub(crate) mod cells;
pub(crate) mod context;
pub(crate) mod drawing;
pub(crate) mod fact;
pub(crate) mod flood;
pub(crate) mod hex;
pub(crate) mod hex_map;
pub(crate) mod ids;
pub mod names;
pub(crate) mod plane;
pub(crate) mod refusing;
pub(crate) mod sides;
pub(crate) mod terms;
pub(crate) mod wording;
pub(crate) mod words;

pub use hex::{Hex, Shifted};
pub use words::{Words, list, unknown_order};
