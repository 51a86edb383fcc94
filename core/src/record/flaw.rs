//! The ways in which a game can fail its checks.

use crate::input::Refusal;
use crate::scenario::DataError;

/// A defect, and the event at which it shows.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("event {event}: {defect}")]
pub struct Flaw {
    pub event: usize,
    pub defect: Defect,
}

/// Each states a fact. None guesses at intent: damage and old backups do what cheats do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Defect {
    #[error("its bytes are not in the record's format")]
    Malformed,
    #[error("it is past the limit of {0} {1}")]
    TooMany(usize, &'static str),
    #[error("{0}")]
    OutOfPlace(&'static str),
    #[error("the signature is not that seat's over this record")]
    BadSignature,
    #[error("it is one seat's to write, but stands among events that the other signs")]
    WrongAuthor,
    #[error("nobody has signed it")]
    Unsigned,
    #[error("the request has count {found}, but {due} is due: a count was skipped or repeated")]
    WrongCount { due: u32, found: u32 },
    #[error("it stands between the request at event {0} and its answer")]
    BeforeAnswer(usize),
    #[error("the answer's link is not the one that its keeper committed to")]
    WrongLink,
    #[error("the witness did not sign this")]
    NotWitnessed,
    #[error("no answered request stands behind this roll or draw")]
    NoSeed,
    #[error("this is not what the request and its answer give")]
    WrongChance,
    #[error("the opening of seal {0} does not match what was sealed")]
    WrongOpening(u32),
    #[error("it starts a what-if, which is not the real game")]
    WhatIf,
    #[error("the agreement does not hold: {0}")]
    NoConsent(&'static str),
    #[error("it settles a fork, but shows none")]
    NoFork,
    #[error("a signed note does not bear its writer's signature for this game")]
    BadLetter,
    #[error("a note exhibits something that this game's players did not sign")]
    BadExhibit,
    #[error(
        "it asks for dice from a link that has been opened for another request, so the roll could be known in advance"
    )]
    LinkOpened,

    #[error("the rules do not allow it: {0}")]
    Illegal(Refusal),
    #[error("the scenario does not load: {0}")]
    Scenario(DataError),
    #[error(
        "our rules disagree: the signer's program reached another position from the same events"
    )]
    RulesDisagree,
    #[error("the game needs {needed}, and this program has {have}")]
    TooNew { needed: String, have: String },
}

impl Defect {
    /// Whether the record itself is broken, as against the play in it.
    pub fn breaks_record(&self) -> bool {
        !matches!(
            self,
            Defect::Illegal(_)
                | Defect::Scenario(_)
                | Defect::RulesDisagree
                | Defect::TooNew { .. }
        )
    }
}

impl From<Refusal> for Defect {
    fn from(refusal: Refusal) -> Self {
        Defect::Illegal(refusal)
    }
}

impl From<Defect> for Refusal {
    fn from(defect: Defect) -> Self {
        match defect {
            Defect::Illegal(refusal) => refusal,
            Defect::Scenario(error) => Refusal::new(error.to_string()),
            other => Refusal::new(other.to_string()),
        }
    }
}
