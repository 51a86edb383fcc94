//! Adjutant's record, dice, secrets and rules.
//!
//! Nothing here reads a file, a clock or ambient randomness, so a game folds to the same state on
//! every machine.

pub mod foresight;
pub mod game;
mod input;
pub mod kit;
pub mod limits;
pub mod play;
pub mod record;
pub mod registry;
mod rules;
pub mod scenario;
mod seat;
mod stream;

pub use seat::{PerSeat, Seat};
pub use stream::Stream;
