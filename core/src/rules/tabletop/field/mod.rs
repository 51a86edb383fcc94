//! Questions about a position.

pub mod cup;
