//! A shared deck, by the mental poker of Barnett and Smart: each card is an ElGamal ciphertext under
//! both seats' keys, in the group ristretto255. `docs/record.md` specifies it.
//!
//! Both seats shuffle. One lets the other read a card by giving its layer, and whoever can read a
//! card can turn it up for all. Each of these steps has a proof.

mod commit;
mod key;
mod product;
mod relation;
mod shuffle;
#[cfg(test)]
mod tests;
mod transcript;

use std::ops::Add;

use bincode::{Decode, Encode};
use curve25519_dalek::constants::RISTRETTO_BASEPOINT_POINT as G;
use curve25519_dalek::traits::Identity;
use curve25519_dalek::{RistrettoPoint as Point, Scalar};

use super::Hash;
use crate::input::{SealId, Unshuffled};
use crate::{PerSeat, Seat};
pub(crate) use key::{CardKey, is_secret_of, read_with_both};
use relation::Equation;
pub(crate) use transcript::Word;
use transcript::{Verifier, point, word};

/// What one seat's machine does to a shared deck.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
#[non_exhaustive]
pub enum CardStep {
    /// The first or the second of the two shuffles that make a deck.
    Shuffle(Shuffle),
    /// Lets the other seat, and nobody else, read these cards.
    Deal(Vec<Layer>),
    /// Shows everybody a card that this seat can read.
    TurnUp(TurnUp),
}

/// Cards in a new order, with the proof that they are the same cards.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
#[non_exhaustive]
pub struct Shuffle {
    /// What the first shuffle takes. The second takes the cards of the first.
    pub from: Option<Vec<Unshuffled>>,
    /// The seat's key for cards, with its first shuffle of the game.
    pub(crate) key: Option<[u8; 32]>,
    /// Those of the second shuffle take the next seal numbers.
    pub cards: Vec<[[u8; 32]; 2]>,
    /// Bayer and Groth's.
    pub(crate) proof: Vec<[u8; 32]>,
}

/// One seat's layer on a card, encrypted for the other seat.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
#[non_exhaustive]
pub struct Layer {
    /// The card.
    pub seal: SealId,
    /// The two points of a ciphertext.
    pub layer: [[u8; 32]; 2],
    /// That it is this seat's layer on this card.
    pub(crate) proof: Vec<[u8; 32]>,
}

/// A card and its face.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
#[non_exhaustive]
pub struct TurnUp {
    /// The card.
    pub seal: SealId,
    /// Its place in the deck's list of faces.
    pub face: u32,
    /// That the card has this face.
    pub(crate) proof: Vec<[u8; 32]>,
}

/// A card, or a sum of cards: `body` is its face plus each of its keys' secrets times `mask`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Masked {
    mask: Point,
    body: Point,
}

impl Add for Masked {
    type Output = Masked;

    fn add(self, other: Masked) -> Masked {
        Masked {
            mask: self.mask + other.mask,
            body: self.body + other.body,
        }
    }
}

impl Masked {
    /// This multiple of the generator, in the clear.
    fn of(multiple: Scalar) -> Masked {
        Masked {
            mask: Point::identity(),
            body: Point::mul_base(&multiple),
        }
    }

    /// Counted from 1, so that no face is the blank with which a proof fills up its rows.
    fn face(face: u32) -> Masked {
        Masked::of(Scalar::from(u64::from(face) + 1))
    }

    fn masked(self, key: Point, by: Scalar) -> Masked {
        Masked {
            mask: self.mask + Point::mul_base(&by),
            body: self.body + by * key,
        }
    }

    fn read([mask, body]: &[Word; 2]) -> Option<Masked> {
        let (mask, body) = (point(mask)?, point(body)?);
        Some(Masked { mask, body })
    }

    fn words(self) -> [Word; 2] {
        [self.mask, self.body].map(word)
    }
}

/// A card as the record holds it. Nothing is decoded until a proof or a reader needs it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stored {
    Face(u32),
    Masked([Word; 2]),
}

impl Stored {
    fn read(&self) -> Option<Masked> {
        match self {
            Stored::Face(face) => Some(Masked::face(*face)),
            Stored::Masked(words) => Masked::read(words),
        }
    }
}

/// A card, and one seat's layer on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dealt {
    pub card: [Word; 2],
    pub layer: [Word; 2],
}

impl Dealt {
    /// The card under the other seat's key alone.
    fn read(&self) -> Option<Masked> {
        let (card, layer) = (Masked::read(&self.card)?, Masked::read(&self.layer)?);
        Some(Masked {
            mask: card.mask - layer.mask,
            body: card.body - layer.body,
        })
    }
}

/// Where in a game a step is taken. Its proof holds there and nowhere else.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Context {
    /// The hash of the event before it.
    pub parent: Hash,
    pub seat: Seat,
    /// As they stood before it.
    pub keys: PerSeat<Option<Word>>,
}

impl Context {
    fn key(&self, seat: Seat) -> Option<Point> {
        point(&self.keys[seat]?)
    }

    fn statement(&self, purpose: &str, fields: impl Encode) -> Hash {
        Hash::of(purpose, (self.parent, self.seat, fields))
    }
}

impl Shuffle {
    fn statement(&self, context: &Context) -> Hash {
        context.statement("shuffle", (&self.from, self.key, &self.cards))
    }

    /// With no new cards yet.
    fn claim(&self, context: &Context, old: &[Stored]) -> Option<shuffle::Claim> {
        let own = point(&self.key.or(context.keys[context.seat])?)?;
        let other = context.key(context.seat.other()).unwrap_or_default();
        Some(shuffle::Claim {
            key: own + other,
            new_key: self.key.map(|_| own),
            old: old.iter().map(Stored::read).collect::<Option<_>>()?,
            new: Vec::new(),
        })
    }

    /// `old` has as many cards as the shuffle.
    pub(crate) fn verify(&self, context: &Context, old: &[Stored]) -> Option<()> {
        let mut claim = self.claim(context, old)?;
        claim.new = self.cards.iter().map(Masked::read).collect::<Option<_>>()?;
        let mut verifier = Verifier::new(self.statement(context), &self.proof);
        shuffle::verify(&mut verifier, &claim)?;
        verifier.finish()
    }
}

impl Layer {
    fn statement(&self, context: &Context) -> Hash {
        context.statement("layer", (self.seal, self.layer))
    }

    /// In the seat's secret key, and the scalar that masks the layer.
    fn equations(&self, context: &Context, card: &[Word; 2]) -> Option<[Equation<2>; 3]> {
        let (own, other) = (
            context.key(context.seat)?,
            context.key(context.seat.other())?,
        );
        let (layer, nothing) = (Masked::read(&self.layer)?, Point::identity());
        let equations = [
            (own, [G, nothing]),
            (layer.mask, [nothing, G]),
            (layer.body, [point(&card[0])?, other]),
        ];
        Some(equations.map(|(sum, bases)| Equation { sum, bases }))
    }

    pub(crate) fn verify(&self, context: &Context, card: &[Word; 2]) -> Option<()> {
        let mut verifier = Verifier::new(self.statement(context), &self.proof);
        relation::verify(&mut verifier, &self.equations(context, card)?)?;
        verifier.finish()
    }
}

impl TurnUp {
    fn statement(&self, context: &Context) -> Hash {
        context.statement("turn up", (self.seal, self.face))
    }

    /// In the seat's secret key.
    fn equations(&self, context: &Context, dealt: &Dealt) -> Option<[Equation<1>; 2]> {
        let card = dealt.read()?;
        let layer = card.body - Masked::face(self.face).body;
        let equations = [(context.key(context.seat)?, G), (layer, card.mask)];
        Some(equations.map(|(sum, base)| Equation { sum, bases: [base] }))
    }

    pub(crate) fn verify(&self, context: &Context, dealt: &Dealt) -> Option<()> {
        let mut verifier = Verifier::new(self.statement(context), &self.proof);
        relation::verify(&mut verifier, &self.equations(context, dealt)?)?;
        verifier.finish()
    }
}
