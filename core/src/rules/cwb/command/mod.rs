//! 10.0 Command and control.

pub mod claims;
pub mod guess;
mod issue;
pub mod ledger;
mod organization;
pub mod rolls;
