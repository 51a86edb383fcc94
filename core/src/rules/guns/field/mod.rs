//! Questions about a position.

pub mod ground;

use super::setup::Setup;
use super::state::State;
use crate::kit::context;

pub type Field<'a> = context::Field<'a, Setup, State>;
