//! The events of a game. Each is an input; effects are derived by the fold.
//!
//! A variant's tag is its place in its list, so variants are only ever added at the end.

use bincode::{Decode, Encode};
use miniz_oxide::{deflate, inflate};

use super::{
    CardStep, Consent, Hash, LinkProof, Malformed, Opening, PublicKey, Rival, Sealed, Signature,
    Terms, codec,
};
use crate::input::{Policy, SealId, Secret};
use crate::scenario::Source;
use crate::{PerSeat, Seat, limits};

/// One input to a game. `docs/record.md` gives the bytes, and who may write each.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
#[non_exhaustive]
pub enum Event {
    /// Event 0, and no other.
    Start(Box<Start>),
    /// Takes the seat that the creator left.
    Join(Box<Player>),
    /// A decision of one side.
    Order {
        /// The side that decides, which for a forced or standing order need not be the author.
        seat: Seat,
        /// Whether a player chose it.
        cause: Cause,
        /// In the rule set's one spelling, with no secret.
        text: String,
        /// The secrets that go with it, which take the next seal numbers.
        seals: Vec<Sealed>,
    },
    /// Dice that fell: proved or only reported, as the mode has it.
    Roll {
        /// Whose dice the rules say they are.
        seat: Seat,
        /// Of each die.
        sides: u8,
        /// One for each die, counted from 1.
        faces: Vec<u8>,
        /// Must be the rules' own words for the roll that is due.
        purpose: String,
    },
    /// One of `tickets` numbers from 0, which the rules deal out among the lots.
    Draw {
        /// The sum of the lots' weights.
        tickets: u32,
        /// The one drawn, below `tickets`.
        ticket: u32,
        /// The public label of the lot that holds that ticket.
        lot: String,
        /// Must be the rules' own words for the draw that is due.
        purpose: String,
    },
    /// A shuffled pool.
    Seal {
        /// The pool's owner, who alone knows its order.
        seat: Seat,
        /// They take the next seal numbers.
        seals: Vec<Sealed>,
    },
    /// A seal's owner shows its secret to all.
    Open(Opening),
    /// Fixes the move so far and asks the keeper for dice. The nonce keeps the keeper from working
    /// them out in advance.
    Request {
        /// The seat that asks.
        seat: Seat,
        /// That seat's count: from 0, and never used twice on a line.
        count: u32,
        /// From [`dice::nonce`](super::dice::nonce); nobody else can check it.
        nonce: [u8; 16],
    },
    /// Opens the keeper's link and commits to the next. A witness also signs.
    Answer {
        /// Must fit the commitment that the request took.
        link: [u8; 32],
        /// The commitment for the same seat's next request.
        next: Hash,
        /// `None` under mutual dice.
        witness: Option<Box<Signature>>,
    },
    /// Ends a run of events by one author.
    Sign(Box<Signed>),
    /// Replaces all of one side's standing orders.
    Standing {
        /// The side for which they will answer.
        seat: Seat,
        /// The whole new set; an empty one clears them.
        policy: Policy,
    },
    /// Only one player's game or what-if needs no consent.
    Agreed {
        /// What takes effect at this event.
        terms: Box<Terms>,
        /// `None` only where one player moves both sides.
        consent: Option<Box<Consent>>,
    },
    /// A witness's commitment to the link for this seat's next request.
    Enrol {
        /// The seat that will ask, and that writes this event.
        seat: Seat,
        /// As the witness's pledge gave it.
        commitment: Hash,
        /// The witness's signature of that pledge.
        witness: Box<Signature>,
    },
    /// Settles a fork.
    Stands(Box<Stands>),
    /// A fresh commitment from the seat whose key made the fork.
    Commit {
        /// The author, who keeps the other seat's links.
        seat: Seat,
        /// For the other seat's requests, in place of the one that the ruling voided.
        commitment: Hash,
    },
    /// From here on nothing is the real game: one player moves both sides, with dice from `seed`
    /// and these secrets in the seals that are still shut.
    WhatIf {
        /// The same seed gives the same dice for the same play.
        seed: u64,
        /// Known or guessed by whoever began the what-if, and in the clear.
        secrets: Vec<(SealId, Secret)>,
    },
    /// The opponent's answer in format 2: a link that serves this request alone.
    ProvedAnswer {
        /// The first 32 bytes of the proof's output.
        link: [u8; 32],
        /// Ties the link to the request's hash, under the keeper's committed key.
        proof: Box<LinkProof>,
    },
    /// A step with a shared deck, which needs a seat's key and no decision.
    Cards {
        /// The author.
        seat: Seat,
        /// With its proof.
        step: Box<CardStep>,
    },
}

/// Who or what gave an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Cause {
    /// A player or a bot decided on it.
    Chosen,
    /// Chosen against a refusal that rests on a stand-in alone.
    Overriding,
    /// The only legal answer.
    Forced,
    /// The side's standing orders gave it, unasked.
    Standing,
}

impl Cause {
    /// A real choice, which dice that are already known must not outlive.
    pub fn is_choice(self) -> bool {
        matches!(self, Cause::Chosen | Cause::Overriding)
    }
}

/// All that fixes a game at its beginning. Its event's hash is the game's id.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Start {
    /// The rule set's name, which must be the one that the scenario gives.
    pub rules: String,
    /// Of the rules, until the players agree on a later one.
    pub revision: u32,
    /// The scenario's files, deflated.
    pub source: Vec<u8>,
    /// The scenario's options by name, and the record's format if that is not 1.
    pub options: Vec<(String, String)>,
    /// The mode until the players agree on another.
    pub dice: DiceMode,
    /// Makes the game's id unique.
    pub salt: [u8; 32],
    /// The seat of whoever started the game, which has the pen first.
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

/// Whoever takes a seat in a game between two.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Player {
    /// Checks all that this seat signs.
    pub key: PublicKey,
    /// The player's own choice, which proves nothing.
    pub name: String,
    /// To the link for the other seat's first request. In format 2, the key of all such links.
    pub commitment: Hash,
}

/// Where rolls and draws come from. `docs/fair-play.md` says what each mode protects.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub enum DiceMode {
    /// The opponent's machine answers each request, so dice wait for a mail.
    Mutual,
    /// A third party answers each request, and is trusted not to side with a player.
    Witness {
        /// Where it is asked.
        url: String,
        /// Checks its pledges and replies.
        key: PublicKey,
    },
    /// The machine of the seat with the pen rolls, and nothing proves the faces.
    Trust,
    /// Players roll real dice and type the faces, which nothing proves.
    Table,
}

impl DiceMode {
    /// Whether faces follow from a request and its answer, and are not merely reported.
    pub fn is_proved(&self) -> bool {
        matches!(self, DiceMode::Mutual | DiceMode::Witness { .. })
    }

    /// One lower-case word, without the witness's address that `Display` adds.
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

/// A seat's signature over the whole chain before it.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Signed {
    /// The signer, who is the author of the events since the last signature.
    pub seat: Seat,
    /// Seconds since 1970 by the signer's clock: a claim, no more.
    pub time: i64,
    /// The digest of the public state by the signer's rules.
    pub state: Hash,
    /// Of [`Signed::statement`], by that seat's key.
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
    /// The seat that rules, not the one whose key forked.
    pub seat: Seat,
    /// The proof of the fork, which serves once.
    pub rival: Rival,
    /// Each seat's next request count: past every count that either line used.
    pub counts: PerSeat<u32>,
    /// A fresh one from the ruling seat, for the other's requests.
    pub commitment: Hash,
}

impl Event {
    /// Its lower-case name in the log. Both forms of answer are "answer".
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
            Event::Cards { step, .. } => match **step {
                CardStep::Shuffle(_) => "shuffle",
                CardStep::Deal(_) => "deal",
                CardStep::TurnUp(_) => "turn-up",
            },
        }
    }

    /// `None` for anything but a signature, whoever wrote it.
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

    /// A step with a shared deck, and the seat that takes it.
    pub fn card_step(&self) -> Option<(Seat, &CardStep)> {
        match self {
            Event::Cards { seat, step } => Some((*seat, step)),
            _ => None,
        }
    }

    /// Whether somebody learns by it what chance has given.
    pub(crate) fn is_chance(&self) -> bool {
        matches!(self, Event::Roll { .. } | Event::Draw { .. }) || self.is_deal()
    }

    pub(super) fn is_deal(&self) -> bool {
        matches!(self.card_step(), Some((_, CardStep::Deal(_))))
    }

    /// Whether it gives away something that its author could keep hidden until now.
    pub(crate) fn opens_secret(&self) -> bool {
        let step = self.card_step().map(|(_, step)| step);
        matches!(self, Event::Open(_))
            || matches!(step, Some(CardStep::Deal(_) | CardStep::TurnUp(_)))
    }

    /// The event just after which a take-back resumes.
    pub fn takes_back_to(&self) -> Option<usize> {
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
