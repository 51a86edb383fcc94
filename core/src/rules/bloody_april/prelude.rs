//! The names that most of this rule set's files use.

pub(super) use super::field::movement::Walker;
pub(super) use super::field::{Bar, Field, forbid};
pub(super) use super::orders::{Aim, Drill, Leg, Order, Step};
pub(super) use super::setup::{
    Arrival, Dir, Edge, Gait, Kind, Light, Map, Setup, Terrain, Trait, UnitId, Way,
};
pub(super) use super::state::{Alert, Formation, Mark, Phase, State, Status, Unit};
pub(super) use super::steps::check::Test;
pub(super) use super::steps::fire::{Occasion, Shot};
pub(super) use super::steps::retreat::{Reason, Retreat};
pub(super) use super::steps::{Battle, Frame};
pub(super) use crate::kit::cells::Loaded;
pub(super) use crate::kit::fact::{Numbers, fields_are_facts, numbers_are_facts};
pub(super) use crate::kit::hex::Hex;
pub(super) use crate::kit::hex_map::HexId;
pub(super) use crate::kit::names;
pub(super) use crate::kit::refusing::Ruled;
pub(super) use crate::kit::sides::{CONFEDERATE, UNION, side_name, worth};
pub(super) use crate::kit::terms::terms;
pub(super) use crate::kit::wording::counted;
pub(super) use crate::play::{Known, Note, Pending, Refusal, SealId, Strictness};
pub(super) use crate::scenario::Source;
pub(super) use crate::{Seat, Stream};
