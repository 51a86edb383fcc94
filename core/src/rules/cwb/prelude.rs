//! The names that most of this rule set's files use.

pub(super) use super::field::Field;
pub(super) use super::field::ground::{Flood, Ground};
pub(super) use super::orders::{Move, Order, Report, Step, Volley};
pub(super) use super::setup::Setup;
pub(super) use super::setup::forces::{Echelon, Forces};
pub(super) use super::setup::map::Map;
pub(super) use super::setup::terms::*;
pub(super) use super::state::{Piece, State};
pub(super) use super::steps::command::ledger::{Assertion, Entry, Status};
pub(super) use super::steps::{Battle, Frame, Retreat};
pub(super) use crate::kit::cells::Loaded;
pub(super) use crate::kit::fact::fields_are_facts;
pub(super) use crate::kit::flood::ANY;
pub(super) use crate::kit::hex_map::HexId;
pub(super) use crate::kit::names;
pub(super) use crate::kit::refusing::{Ruled, refuse, require};
pub(super) use crate::kit::wording::{Halves, counted};
pub(super) use crate::play::{Known, Notes, Refusal, SealId, Strictness};
pub(super) use crate::scenario::Row;
pub(super) use crate::{PerSeat, Seat, Stream};
