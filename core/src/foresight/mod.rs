//! Looking ahead by the real rules: exact odds, the luck of a roll, and a bot that searches.
//!
//! Everything here works on a `Sandbox`, so it knows only what its viewer does, and never touches
//! the dice of a real game.

mod luck;
mod odds;
mod search;
mod walk;

pub use luck::{Luck, luck};
pub use odds::{Fraction, Odds, odds};
pub use search::Automaton;
