//! The names that most of this rule set's files use.

pub(super) use super::field::movement::{Gait, Mover, Pace};
pub(super) use super::field::{Field, forbid, hexes};
pub(super) use super::orders::{Action, Exit, Order, Posture, Route};
pub(super) use super::setup::ids::{BrigadeId, ChitId, LeaderId, MOST_IDS, UnitId, UnitSet};
pub(super) use super::setup::{
    Arm, Arrival, FOG, Fig, Harm, Prize, Role, Setup, Status, Terrain, Time,
};
pub(super) use super::state::Place;
pub(super) use super::steps::battle::worth;
pub(super) use super::steps::fire::Manner;
pub(super) use super::steps::frame::{Frame, Options, Step};
pub(super) use super::steps::standing::Matter;
pub(super) use super::steps::{Battle, Chore, Reserve, mix};
pub(super) use crate::kit::cells::{Figure, Loaded};
pub(super) use crate::kit::fact::{fields_are_facts, variants_are_facts};
pub(super) use crate::kit::hex_map::HexId;
pub(super) use crate::kit::names;
pub(super) use crate::kit::refusing::{Ruled, refuse};
pub(super) use crate::kit::sides::{CONFEDERATE, UNION, side_name};
pub(super) use crate::kit::terms::terms;
pub(super) use crate::kit::wording::Halves;
pub(super) use crate::play::{Dice, Known, Note, Pending, Refusal, SealId, Strictness, Typed};
pub(super) use crate::scenario::{Row, Source};
pub(super) use crate::{PerSeat, Seat, Stream};
