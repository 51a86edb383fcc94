//! The names that most of this rule set's files use.

pub(super) use super::field::{Field, Inches};
pub(super) use super::orders::{Action, Order, Timing};
pub(super) use super::setup::terms::{
    Cohesion, Condition, Conditions, Experience, Flank, Formation, Freshness, Ground, Measure,
    Modifier, Status, Terrain,
};
pub(super) use super::setup::{LeaderId, Setup, UnitId};
pub(super) use super::state::{Phase, Presence};
pub(super) use super::steps::{Battle, Frame, Shot, Sighting, Step};
pub(super) use crate::Seat;
pub(super) use crate::kit::cells::Loaded;
pub(super) use crate::kit::fact::fields_are_facts;
pub(super) use crate::kit::names;
pub(super) use crate::kit::plane::{Bearing, FARTHEST, Length, Rect, Segment, Spot};
pub(super) use crate::kit::refusing::{Ruled, refuse};
pub(super) use crate::play::{Note, Refusal, Strictness};
