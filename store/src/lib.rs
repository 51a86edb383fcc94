//! The home of Adjutant: games and branches in sled, the key, the journal and the mail archive.
//!
//! Events are opaque bytes here. A commit counts once it is in its game's journal; the database
//! is the same history arranged for reading, and [`Home::repair`] can always build it again.

#![warn(missing_docs)]

mod archive;
mod change;
mod database;
mod disk;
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
pub use disk::sync_file;
pub use error::StoreError;
pub use files::{create_private_dir, write_durably, write_new, write_privately, write_streamed};
pub use home::Home;
pub use line::{Branch, LineId, StoredLine};
pub use name::{Name, NameError};
pub use repair::{Outcome, Repaired};

/// The hash of a game's first event.
pub type GameId = [u8; 32];
