//! The record: events in a hash chain, with their signatures, dice, seals and cards.
//!
//! Nothing here knows any rules, so a record can be shown intact without them. `docs/record.md`
//! specifies every byte.

pub mod armor;
pub(crate) mod cards;
mod chain;
mod checked;
mod codec;
pub mod dice;
mod event;
mod exhibit;
mod flaw;
mod fork;
mod hash;
mod keys;
mod letter;
mod link;
mod movefile;
mod seal;
pub mod witness;

pub use cards::{CardStep, Layer, Shuffle, TurnUp};
pub use chain::Chain;
pub(crate) use checked::Scrutiny;
pub use checked::{Asked, Record, Trust};
pub use codec::{Malformed, Wire};
pub use event::{Cause, DiceMode, Event, Player, Signed, Stands, Start};
pub use exhibit::Exhibit;
pub(crate) use exhibit::Placed;
pub use flaw::{Defect, Flaw};
pub use fork::Rival;
pub use hash::Hash;
pub use keys::{PrivateKey, PublicKey, Signature};
pub use letter::{Card, Consent, Correction, Letter, Message, Terms};
pub(crate) use link::LinkKey;
pub use link::LinkProof;
pub use movefile::{FORMAT, FileError, HashedFile, MoveFile, Variation};
pub use seal::{Opening, Sealed};
