//! Questions about a position.

pub mod ground;
