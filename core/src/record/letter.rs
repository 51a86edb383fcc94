//! Signed notes beside the chain. They need no pen, so they may cross in the mail.

use std::fmt;

use bincode::{Decode, Encode};

use super::{DiceMode, Hash, Opening, PrivateKey, Signature};
use crate::Seat;
use crate::play::Edit;

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Letter {
    pub seat: Seat,
    /// How many letters its writer had sent before, so that saying a thing twice is two letters.
    pub number: u32,
    /// How many signed events its writer had.
    pub at: u32,
    /// A claim, like the time in a signature.
    pub time: i64,
    pub message: Message,
    pub signature: Signature,
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
#[non_exhaustive]
pub enum Message {
    Say(String),
    Resign,
    /// Ends a game that the other side has left, with no winner.
    Close,
    Propose(Terms),
    /// Names the proposal by its `Letter::id`.
    Accept(Hash),
    Decline(Hash),
    /// After the result: the writer's seals that were still shut.
    Openings(Vec<Opening>),
}

/// What two players can agree on.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
#[non_exhaustive]
pub enum Terms {
    /// Play resumes just after this event. Counts of requests and seals run on.
    TakeBack {
        to: u32,
    },
    Ruling(Edit),
    Correction(Correction),
    Result {
        winner: Option<Seat>,
    },
    Dice(DiceMode),
    Revision(u32),
}

/// A new figure for one cell of the scenario.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Correction {
    pub file: String,
    pub row: String,
    pub column: String,
    pub value: String,
}

/// The two letters by which terms enter the chain.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Consent {
    pub proposal: Letter,
    pub acceptance: Letter,
}

impl Letter {
    /// What the signature is over.
    pub fn id(&self, game: Hash) -> Hash {
        Hash::of(
            "letter",
            (
                game,
                self.seat,
                self.number,
                self.at,
                self.time,
                &self.message,
            ),
        )
    }

    pub fn signed(self, game: Hash, key: &PrivateKey) -> Letter {
        Letter {
            signature: key.sign(self.id(game)),
            ..self
        }
    }
}

impl fmt::Display for Correction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Correction {
            file,
            row,
            column,
            value,
        } = self;
        write!(f, "{file} | {row} | {column} | {value}")
    }
}

impl Terms {
    /// A player who keeps the link has seen the roll, so only a dead witness can be set aside.
    pub(crate) fn may_cancel_request(&self, dice: &DiceMode) -> bool {
        *dice != DiceMode::Mutual && matches!(self, Terms::Dice(_) | Terms::Result { .. })
    }
}
