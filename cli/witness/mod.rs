//! The dice witness: a keeper of links that is neither player. `docs/record.md` gives its routes.

pub mod client;
mod ledger;
mod limiter;
pub mod server;

/// No message to or from a witness comes near this.
const MOST_BYTES: usize = 1024;
