//! Signed notes beside the chain. They need no pen, so they may cross in the mail.

use std::fmt;

use bincode::{Decode, Encode};

use super::{DiceMode, Exhibit, Hash, Opening, PrivateKey, PublicKey, Signature};
use crate::Seat;
use crate::input::Edit;

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Letter {
    pub seat: Seat,
    /// How many letters its writer had sent before, so that saying a thing twice is two letters.
    pub number: u32,
    /// How many events its writer had, up to the last that is a signature, a roll or a draw.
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
    /// The writer has met this, and has not let it pass.
    Exhibit(Box<Exhibit>),
    /// The writer knows of this, and lets the game go on without it.
    Waiver(Box<Exhibit>),
    /// Lets a move be checked apart from its game. It is no part of the game, and is not kept.
    Card(Box<Card>),
    /// The writer has taken the line of this earlier exhibit after all. Names it by its `Letter::id`.
    Withdraw(Hash),
}

/// Who sends a move, by the sender's own word.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
#[non_exhaustive]
pub struct Card {
    pub key: PublicKey,
    /// Such as "Alice (union)".
    pub who: String,
}

impl Message {
    pub(crate) fn exhibit(&self) -> Option<&Exhibit> {
        match self {
            Message::Exhibit(exhibit) | Message::Waiver(exhibit) => Some(exhibit),
            _ => None,
        }
    }

    /// Whether a program that reads only format 1 would refuse it.
    pub(crate) fn needs_format_2(&self) -> bool {
        self.exhibit().is_some() || matches!(self, Message::Card(_) | Message::Withdraw(_))
    }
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
    /// Whether knowing one more roll could change a player's mind about them.
    pub(crate) fn hang_on_dice(&self) -> bool {
        matches!(self, Terms::TakeBack { .. } | Terms::Result { .. })
    }

    /// A player who keeps the link has seen the roll, so only a dead witness can be set aside.
    pub(crate) fn may_cancel_request(&self, dice: &DiceMode) -> bool {
        *dice != DiceMode::Mutual && matches!(self, Terms::Dice(_) | Terms::Result { .. })
    }
}
