//! The rule sets, one folder each. None imports another, and only `registry` names them.
#![deny(clippy::float_arithmetic)]

pub mod bloody_april;
pub mod cwb;
pub mod fire_and_fury;
pub mod guns;
pub mod shiloh;
pub mod tabletop;
