//! What every rule set has in common: the `Rules` trait, and the types through which the terminal,
//! the board and the bots see any game.

mod attachment;
mod board;
mod digest;
mod edit;
mod folded;
mod menu;
mod notes;
mod pending;
mod policy;
mod position;
mod refusal;
mod sandbox;
mod secret;
mod system;
mod view;

pub use attachment::Attachment;
pub use board::{Area, Board, Label, Layout, Line, Place, Point, Ruler};
pub use digest::Digest;
pub use edit::Edit;
pub use menu::{Choice, Form, Menu};
pub use notes::{Note, Notes};
pub use pending::{Dice, Envelopes, Lot, Outcome, Pending};
pub use policy::{Policy, Standing, Topic};
pub use position::{Draft, Fault, Position, RuleSet};
pub use refusal::{Refusal, Strictness};
pub use sandbox::Sandbox;
pub use secret::{Breach, Claim, Eyes, Known, SealId, Seals, Secret};
pub use system::{Bot, Input, Rules, Typed};
pub use view::{Cup, Marker, Piece, Report, Size, View};
