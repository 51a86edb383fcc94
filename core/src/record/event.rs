//! The events of a game. Each is an input; effects are derived by the fold.
//!
//! A variant's tag is its place in its list, so variants are only ever added at the end.

use bincode::{Decode, Encode};
use miniz_oxide::{deflate, inflate};

use super::{
    Consent, Hash, LinkProof, Malformed, Opening, PublicKey, Rival, Sealed, Signature, Terms, codec,
};
use crate::input::{Policy, SealId, Secret};
use crate::scenario::Source;
use crate::{PerSeat, Seat, limits};

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
#[non_exhaustive]
pub enum Event {
    Start(Box<Start>),
    /// Takes the seat that the creator left.
    Join(Box<Player>),
    Order {
        seat: Seat,
        cause: Cause,
        text: String,
        seals: Vec<Sealed>,
    },
    Roll {
        seat: Seat,
        sides: u8,
        faces: Vec<u8>,
        purpose: String,
    },
    /// One of `tickets` numbers from 0, which the rules deal out among the lots.
    Draw {
        tickets: u32,
        ticket: u32,
        lot: String,
        purpose: String,
    },
    /// A shuffled pool.
    Seal {
        seat: Seat,
        seals: Vec<Sealed>,
    },
    Open(Opening),
    /// Fixes the move so far and asks the keeper for dice. The nonce keeps the keeper from working
    /// them out in advance.
    Request {
        seat: Seat,
        count: u32,
        nonce: [u8; 16],
    },
    /// Opens the keeper's link and commits to the next. A witness also signs.
    Answer {
        link: [u8; 32],
        next: Hash,
        witness: Option<Box<Signature>>,
    },
    /// Ends a run of events by one author.
    Sign(Box<Signed>),
    Standing {
        seat: Seat,
        policy: Policy,
    },
    /// Only one player's game or what-if needs no consent.
    Agreed {
        terms: Box<Terms>,
        consent: Option<Box<Consent>>,
    },
    /// A witness's commitment to the link for this seat's next request.
    Enrol {
        seat: Seat,
        commitment: Hash,
        witness: Box<Signature>,
    },
    /// Settles a fork.
    Stands(Box<Stands>),
    /// A fresh commitment from the seat whose key made the fork.
    Commit {
        seat: Seat,
        commitment: Hash,
    },
    /// From here on nothing is the real game: one player moves both sides, with dice from `seed`
    /// and these secrets in the seals that are still shut.
    WhatIf {
        seed: u64,
        secrets: Vec<(SealId, Secret)>,
    },
    /// The opponent's answer in format 2: a link that serves this request alone.
    ProvedAnswer {
        link: [u8; 32],
        proof: Box<LinkProof>,
    },
}

/// Who or what gave an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Cause {
    Chosen,
    /// Chosen against a refusal that rests on a stand-in alone.
    Overriding,
    /// The only legal answer.
    Forced,
    Standing,
}

impl Cause {
    /// A real choice, which dice that are already known must not outlive.
    pub fn is_choice(self) -> bool {
        matches!(self, Cause::Chosen | Cause::Overriding)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Start {
    pub rules: String,
    pub revision: u32,
    /// The scenario's files, deflated.
    pub source: Vec<u8>,
    pub options: Vec<(String, String)>,
    pub dice: DiceMode,
    /// Makes the game's id unique.
    pub salt: [u8; 32],
    pub creator: Seat,
    /// `None` in a solo game, which nobody signs.
    pub player: Option<Player>,
}

impl Start {
    /// The option by which a game names a format later than the first. It is not the scenario's.
    pub(crate) const FORMAT_OPTION: &str = "record format";

    /// The record's format, which a game keeps to its end. `None` if it is not a number from 2 up.
    pub(crate) fn format(&self) -> Option<u8> {
        let mut options = self.options.iter();
        match options.find(|(name, _)| name == Start::FORMAT_OPTION) {
            Some((_, value)) => {
                let is_later = |format: &u8| *format > 1 && format.to_string() == *value;
                value.parse().ok().filter(is_later)
            }
            None => Some(1),
        }
    }

    pub(crate) fn pack(source: &Source) -> Vec<u8> {
        let files: Vec<(&str, &str)> = source.files().collect();
        deflate::compress_to_vec(&codec::encode(&files), 9)
    }

    pub(crate) fn unpack(&self) -> Result<Vec<(String, String)>, Malformed> {
        let most = 2 * limits::SCENARIO_BYTES;
        let bytes = inflate::decompress_to_vec_with_limit(&self.source, most);
        codec::take(&mut bytes.map_err(|_| Malformed)?.as_slice())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Player {
    pub key: PublicKey,
    pub name: String,
    /// To the link for the other seat's first request. In format 2, the key of all such links.
    pub commitment: Hash,
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub enum DiceMode {
    Mutual,
    Witness { url: String, key: PublicKey },
    Trust,
    Table,
}

impl DiceMode {
    /// Whether faces follow from a request and its answer, and are not merely reported.
    pub fn is_proved(&self) -> bool {
        matches!(self, DiceMode::Mutual | DiceMode::Witness { .. })
    }

    pub fn name(&self) -> &'static str {
        match self {
            DiceMode::Mutual => "mutual",
            DiceMode::Witness { .. } => "witness",
            DiceMode::Trust => "trust",
            DiceMode::Table => "table",
        }
    }
}

impl std::fmt::Display for DiceMode {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            DiceMode::Witness { url, .. } => write!(f, "witness={url}"),
            other => f.write_str(other.name()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Signed {
    pub seat: Seat,
    /// Seconds since 1970 by the signer's clock: a claim, no more.
    pub time: i64,
    /// The digest of the public state by the signer's rules.
    pub state: Hash,
    pub signature: Signature,
}

impl Signed {
    /// What the signature is over, for event number `at`.
    pub fn statement(&self, game: Hash, at: usize, parent: Hash) -> Hash {
        Hash::of("sign", (game, self.seat, at, parent, self.time, self.state))
    }
}

/// One seat's word that this line is the game, after the other's key signed a rival one.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Stands {
    pub seat: Seat,
    pub rival: Rival,
    /// Each seat's next request count: past every count that either line used.
    pub counts: PerSeat<u32>,
    pub commitment: Hash,
}

impl Event {
    pub fn kind(&self) -> &'static str {
        match self {
            Event::Start(_) => "start",
            Event::Join(_) => "join",
            Event::Order { .. } => "order",
            Event::Roll { .. } => "roll",
            Event::Draw { .. } => "draw",
            Event::Seal { .. } => "seal",
            Event::Open(_) => "open",
            Event::Request { .. } => "request",
            Event::Answer { .. } | Event::ProvedAnswer { .. } => "answer",
            Event::Sign(_) => "sign",
            Event::Standing { .. } => "standing",
            Event::Agreed { .. } => "agreed",
            Event::Enrol { .. } => "enrol",
            Event::Stands(_) => "stands",
            Event::Commit { .. } => "commit",
            Event::WhatIf { .. } => "what-if",
        }
    }

    pub fn signer(&self) -> Option<Seat> {
        match self {
            Event::Sign(signed) => Some(signed.seat),
            _ => None,
        }
    }

    /// The link that an answer opens.
    pub fn link(&self) -> Option<&[u8; 32]> {
        match self {
            Event::Answer { link, .. } | Event::ProvedAnswer { link, .. } => Some(link),
            _ => None,
        }
    }

    pub(crate) fn is_chance(&self) -> bool {
        matches!(self, Event::Roll { .. } | Event::Draw { .. })
    }

    /// The event just after which a take-back resumes.
    pub(crate) fn takes_back_to(&self) -> Option<usize> {
        match self {
            Event::Agreed { terms, .. } => match **terms {
                Terms::TakeBack { to } => Some(to as usize),
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether the seed of the last answer serves on after this event.
    pub(crate) fn keeps_seed(&self) -> bool {
        match self {
            Event::Roll { .. } | Event::Draw { .. } => true,
            Event::Order { cause, .. } => !cause.is_choice(),
            _ => false,
        }
    }
}
