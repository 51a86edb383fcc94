//! The names that most of this rule set's files use.

pub(super) use super::field::Field;
pub(super) use super::field::ground::{Ground, Reach};
pub(super) use super::orders::{Entry, Move, Order, Path, Thrust};
pub(super) use super::setup::ids::{AreaId, BlockId, CommandId, FaceId, KindId, PositionId};
pub(super) use super::setup::{Map, Role, Setup, Stand, Step};
pub(super) use super::state::{GeneralOrders, Moved, Place, State, Token, TokenId};
pub(super) use super::steps::claims::Test;
pub(super) use super::steps::{Battle, Frame, Pool};
pub(super) use crate::kit::cells::Loaded;
pub(super) use crate::kit::names;
pub(super) use crate::kit::refusing::{Ruled, refuse};
pub(super) use crate::kit::sides::{CONFEDERATE, UNION, side_name};
pub(super) use crate::kit::wording::counted;
pub(super) use crate::play::{Claim, Known, Lot, Note, Pending, Refusal, SealId, Strictness};
pub(super) use crate::scenario::Source;
pub(super) use crate::{Seat, Stream};
