//! Signed notes beside the chain. They need no pen, so they may cross in the mail.

use std::fmt;

use bincode::{Decode, Encode};

use super::{DiceMode, Exhibit, Hash, Opening, PrivateKey, PublicKey, Signature};
use crate::Seat;
use crate::input::Edit;

/// A signed note. [`Record::check_letter`](super::Record::check_letter) tests one.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Letter {
    /// Its writer.
    pub seat: Seat,
    /// How many letters its writer had sent before, so that saying a thing twice is two letters.
    pub number: u32,
    /// How many events its writer had, up to the last that is a signature, a roll, a draw or a deal.
    pub at: u32,
    /// A claim, like the time in a signature.
    pub time: i64,
    /// What the writer says or does by it.
    pub message: Message,
    /// Of [`Letter::id`], by the writer's key.
    pub signature: Signature,
}

/// What a letter says. A variant's place is its tag, so new ones go at the end.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
#[non_exhaustive]
pub enum Message {
    /// Talk, of at most [`TEXT_CHARS`](crate::limits::TEXT_CHARS) characters.
    Say(String),
    /// Gives the game up, whoever has the pen.
    Resign,
    /// Ends a game that the other side has left, with no winner.
    Close,
    /// Offers terms, which do nothing until they are accepted and enter the chain.
    Propose(Terms),
    /// Names the proposal by its `Letter::id`.
    Accept(Hash),
    /// Turns down the proposal with this `Letter::id`.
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
    /// After the result: the secret half of the writer's key for cards. With both, all can read every card.
    CardKey([u8; 32]),
}

/// Who sends a move, by the sender's own word.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
#[non_exhaustive]
pub struct Card {
    /// Signs the card, and should be the one that signs the move.
    pub(crate) key: PublicKey,
    /// Such as "Alice (union)".
    pub(crate) who: String,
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
        self.exhibit().is_some()
            || matches!(
                self,
                Message::Card(_) | Message::Withdraw(_) | Message::CardKey(_)
            )
    }
}

/// What two players can agree on.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
#[non_exhaustive]
pub enum Terms {
    /// Play resumes just after this event. Counts of requests and seals run on.
    TakeBack {
        /// The last event that stands. A decision must be pending after it.
        to: u32,
    },
    /// Changes a piece outside the rules, while no combat or move is under way.
    Ruling(Edit),
    /// Changes the scenario's data, in a column where the rules allow that.
    Correction(Correction),
    /// Ends the game at once.
    Result {
        /// `None` for a draw.
        winner: Option<Seat>,
    },
    /// Another source for all later rolls and draws.
    Dice(DiceMode),
    /// Goes on under this revision of the rules, which must be a later one.
    Revision(u32),
}

/// A new figure for one cell of the scenario.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Correction {
    /// One of the scenario's CSV files.
    pub file: String,
    /// Named by its first cell.
    pub row: String,
    /// Named by its heading; never the first.
    pub column: String,
    /// The cell's new text.
    pub value: String,
}

/// The two letters by which terms enter the chain.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Consent {
    /// Proposes exactly the terms that are agreed.
    pub proposal: Letter,
    /// The other seat's, naming the proposal's id.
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

    /// Replaces the signature with this key's, which holds for this game alone.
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
