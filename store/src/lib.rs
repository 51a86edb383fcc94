//! The home of Adjutant: games and branches in sled, the key, the journal and the mail archive.
//!
//! Events are opaque bytes here. A commit counts once it is in its game's journal; the database
//! is the same history arranged for reading, and [`Home::repair`] can always build it again.

#![warn(missing_docs)]

mod archive;
mod change;
mod database;
mod error;
mod files;
#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod fuzzing;
mod game;
mod home;
mod journal;
mod key;
mod line;
mod lock;
mod name;
mod repair;
mod run;
mod tables;

pub use change::Change;
pub use error::StoreError;
pub use files::{write_durably, write_privately};
pub use home::Home;
pub use line::{Branch, LineId, StoredLine};
pub use name::{Name, NameError};
pub use repair::{Outcome, Repaired};

/// The hash of a game's first event.
pub type GameId = [u8; 32];
