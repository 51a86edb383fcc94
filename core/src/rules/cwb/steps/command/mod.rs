//! 10.0 Command and control.

pub mod claims;
mod issue;
pub mod ledger;
mod organization;
pub mod rolls;
