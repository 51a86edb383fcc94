//! The steps of the sequence of play, a file for each procedure.

mod activation;
mod advance;
mod artillery;
mod assault;
mod battery_moves;
pub mod battle;
mod chits;
mod chore;
mod cohesion;
mod column;
mod command;
mod cup;
mod deed;
mod event;
pub mod fire;
mod fog;
pub mod frame;
mod leader;
mod long_roll;
mod panic;
mod rally;
mod reaction;
mod retreat;
pub mod ruling;
pub mod secrets;
mod seeding;
pub mod standing;
mod turn;
pub mod victory;

pub use activation::Activation;
pub use advance::Advance;
pub use artillery::Artillery;
pub use assault::{Assaults, ChooseLead, CloseCombat};
pub use battery_moves::BatteryMoves;
pub use chits::{DrawnChit, LastChits, Reveal, held_seal};
pub use chore::Chore;
pub use cohesion::{BreakTest, CohesionTest, Consequence};
pub use command::{Cancel, Command, Confusion, Grade};
pub use cup::Draw;
pub use event::EventPlay;
pub use fire::Fire;
pub use fog::{Elephant, ElephantCheck, FogRoll, ObscuredFire};
pub use leader::{Initiative, LeaderRoll};
pub use long_roll::LongRoll;
pub use panic::Panic;
pub use rally::{Rebuild, rebuilds};
pub use reaction::{FriendlyFire, ReturnFire};
pub use retreat::Retreat;
pub use seeding::{Alert, Attach, KeyChit, Pool, Reserve, mix};
pub use turn::track;

use super::prelude::*;
use super::state::State;
use crate::kit::context;

pub type Battle<'a> = context::Battle<'a, Setup, State>;
