//! What a player and a dice witness say to each other.

use bincode::{Decode, Encode};

use super::{Hash, PrivateKey, PublicKey, Signature, dice};
use crate::Seat;

/// One request of one player in one game. A witness answers each slot once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Slot {
    /// The game's id.
    pub game: Hash,
    /// The salt of the game's first event.
    pub salt: [u8; 32],
    /// The seat that asks.
    pub seat: Seat,
    /// That seat's key, which must sign the petition.
    pub key: PublicKey,
    /// The seat's count, as its request carries it.
    pub count: u32,
}

/// A player's signed request.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Petition {
    /// Whose request it is, and which.
    pub slot: Slot,
    /// The hash of the request event.
    pub request: Hash,
    /// How many events were signed before it. The requester's next signature must cover it.
    pub signed: u32,
    /// Of the other three fields, by the slot's key.
    pub signature: Signature,
}

/// A witness's commitment for one slot, given before the request.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Pledge {
    /// To the link with which it will answer that slot.
    pub commitment: Hash,
    /// The witness's: see [`Pledge::is_by`].
    pub signature: Signature,
}

/// A witness's answer to a petition, which goes into an `Event::Answer`.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Reply {
    /// With the request's hash, it fixes the dice.
    pub link: [u8; 32],
    /// The commitment for the same seat's next count.
    pub next: Hash,
    /// The witness's, of the petition's slot, request and `signed`, and of `next`.
    pub signature: Signature,
}

impl Slot {
    fn link(&self, witness: &PrivateKey) -> [u8; 32] {
        witness.derive("witness link", self)
    }

    fn commitment(&self, witness: &PrivateKey) -> Hash {
        dice::commitment(&self.salt, self.seat, self.count, &self.link(witness))
    }

    pub(super) fn pledge_statement(&self, commitment: Hash) -> Hash {
        Hash::of("pledge", (self, commitment))
    }

    pub(super) fn reply_statement(&self, request: Hash, signed: u32, next: Hash) -> Hash {
        Hash::of("reply", (self, request, signed, next))
    }

    /// The witness's commitment for this slot. Anyone may have it, at any time.
    pub fn pledge(&self, witness: &PrivateKey) -> Pledge {
        let commitment = self.commitment(witness);
        let signature = witness.sign(self.pledge_statement(commitment));
        Pledge {
            commitment,
            signature,
        }
    }
}

impl Petition {
    /// Signs it. `requester` must be the slot's key, or it will not be authentic.
    pub fn new(slot: Slot, request: Hash, signed: u32, requester: &PrivateKey) -> Self {
        let signature = requester.sign(Petition::statement(&slot, request, signed));
        Petition {
            slot,
            request,
            signed,
            signature,
        }
    }

    fn statement(slot: &Slot, request: Hash, signed: u32) -> Hash {
        Hash::of("petition", (slot, request, signed))
    }

    /// Whether the slot's own key signed it; not whether that key plays in the game.
    pub fn is_authentic(&self) -> bool {
        let statement = Petition::statement(&self.slot, self.request, self.signed);
        self.slot.key.signed(statement, &self.signature)
    }

    /// The witness's answer. It must have stored this petition, as the slot's only one, by now.
    pub fn reply(&self, witness: &PrivateKey) -> Reply {
        let count = self.slot.count.wrapping_add(1);
        let next = Slot { count, ..self.slot }.commitment(witness);
        let statement = self.slot.reply_statement(self.request, self.signed, next);
        Reply {
            link: self.slot.link(witness),
            next,
            signature: witness.sign(statement),
        }
    }
}

/// A question to a witness: which requests has this player made, from this slot on?
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[non_exhaustive]
pub struct Inquiry {
    /// The player and game asked about, with the lowest count of interest.
    pub from: Slot,
    /// Fresh random bytes, so that no earlier testimony can pass for the answer.
    challenge: [u8; 32],
}

/// A witness's signed answer to an inquiry.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Testimony {
    petitions: Vec<Petition>,
    signature: Signature,
}

impl Inquiry {
    /// Keep it until the testimony comes, for [`Inquiry::hear`].
    pub fn new(from: Slot, challenge: [u8; 32]) -> Inquiry {
        Inquiry { from, challenge }
    }

    fn statement(&self, petitions: &[Petition]) -> Hash {
        Hash::of("asked", (self, petitions))
    }

    /// The witness's word that these are the first and the last such requests.
    pub fn testify(&self, petitions: Vec<Petition>, witness: &PrivateKey) -> Testimony {
        Testimony {
            signature: witness.sign(self.statement(&petitions)),
            petitions,
        }
    }

    /// The requests, if this witness signed them for this inquiry.
    pub fn hear(&self, testimony: Testimony, witness: &PublicKey) -> Option<Vec<Petition>> {
        let statement = self.statement(&testimony.petitions);
        let is_signed = witness.signed(statement, &testimony.signature);
        is_signed.then_some(testimony.petitions)
    }
}

impl Pledge {
    /// Whether this witness signed it for this slot.
    pub fn is_by(&self, witness: &PublicKey, slot: &Slot) -> bool {
        witness.signed(slot.pledge_statement(self.commitment), &self.signature)
    }
}
