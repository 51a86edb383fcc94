//! The steps of the sequence of play, a file for each procedure.

mod activation;
mod advance;
mod artillery;
mod assault;
mod chits;
mod chore;
mod cohesion;
mod command;
mod cup;
mod deed;
mod event;
pub mod fire;
mod fog;
mod leader;
mod panic;
mod rally;
mod reaction;
mod retreat;
mod seeding;
mod turn;

pub use activation::{Activation, LongRoll};
pub use advance::Advance;
pub use artillery::Artillery;
pub use assault::{Assaults, ChooseLead, CloseCombat};
pub use chits::{DrawnChit, LastChits, Reveal, held_seal};
pub use chore::Chore;
pub use cohesion::{BreakTest, CohesionTest};
pub use command::{Cancel, Command, Confusion};
pub use cup::Draw;
pub use event::EventPlay;
pub use fire::Fire;
pub use fog::{Elephant, ElephantCheck, FogRoll, ObscuredFire};
pub use leader::{Initiative, LeaderRoll};
pub use panic::Panic;
pub use rally::Rebuild;
pub use reaction::{FriendlyFire, ReturnFire};
pub use retreat::Retreat;
pub use seeding::{Alert, Attach, KeyChit, Pool, Reserve, mix};

/// What every step's file needs.
mod prelude {
    pub use crate::Seat;
    pub(super) use crate::kit::fact::{Fact, facts};
    pub use crate::play::{Dice, Digest, Note, Pending, Strictness};
    pub use crate::rules::shiloh::battle::{Battle, worth};
    pub use crate::rules::shiloh::field::{Field, Verdict, forbid, hexes, refuse};
    pub use crate::rules::shiloh::frame::{Options, Step};
    pub use crate::rules::shiloh::ids::{
        BrigadeId, CONFEDERATE, ChitId, LeaderId, Spot, UNION, UnitId, UnitSet, side_name,
    };
    pub use crate::rules::shiloh::movement::{Gait, Mover, Pace};
    pub use crate::rules::shiloh::order::{Action, Order, Posture, Route};
    pub use crate::rules::shiloh::setup::{Arm, Fig, Figure, Harm, Severity, Status, Terrain};
    pub use crate::rules::shiloh::standing::Matter;
    pub use crate::rules::shiloh::state::Place;
    pub(super) use crate::rules::shiloh::{movement, setup};
}
