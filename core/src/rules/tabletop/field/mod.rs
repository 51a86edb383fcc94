//! Questions about a position.

pub mod cup;

use super::prelude::*;
use crate::kit::context;

pub type Field<'a> = context::Field<'a, Setup, State>;
