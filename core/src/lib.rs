//! Adjutant's record, dice, secrets and rules.
//!
//! Nothing here reads a file, a clock or ambient randomness, so a game folds to the same state on
//! every machine.
//!
//! # Where to begin
//!
//! - To check a game, find its file in a text with [`record::armor::find`], and open it as a
//!   [`game::Game`] for a [`game::Reader`]. `docs/examples/verify.rs` does so.
//! - To play, call [`game::Game::create`], and then `give`, `advance` and `sign`. A
//!   [`game::Public`] writes the mail, and a [`game::Intake`] takes the other side's.
//! - To add a rule set, implement [`play::Rules`] with the help of [`scenario`] and [`kit`], and
//!   put it in a [`registry::Registry`]. `docs/examples/turnpike.rs` has two bots play one by mail.
//! - For odds, luck and bots, see [`foresight`], which works on a [`play::Sandbox`].
//! - For events, signatures and dice without any rules, see [`record`] and `docs/record.md`.

#![warn(missing_docs)]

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
