//! A secret in the record: a salted commitment for everyone, and a padded copy for its owner.

use bincode::{Decode, Encode};
use chacha20poly1305::aead::Aead;
use chacha20poly1305::{ChaCha20Poly1305, KeyInit};

use super::{Hash, PrivateKey};
use crate::Seat;
use crate::input::{SealId, Secret};

const SALT: usize = 16;
const LENGTH: usize = 4;
const TAG: usize = 16;

/// A seal as an event holds it.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Sealed {
    /// Between two players: fixed now, and shown only by an opening.
    Hidden {
        /// The hash that a later opening must give.
        commitment: Hash,
        /// The salt and the padded secret, encrypted for the owner alone.
        copy: Vec<u8>,
    },
    /// Where one player moves both sides. `None` was still shut in the game that this one copies.
    Plain(Option<Secret>),
}

/// What shows a seal's secret, and lets anyone hold it against the commitment.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Opening {
    /// Which one it opens.
    pub seal: SealId,
    /// Keeps a secret with few possible values from being found by trying each.
    pub salt: [u8; SALT],
    /// In the clear, without its padding.
    pub secret: Secret,
}

/// Each commitment has a key of its own, so the nonce may be constant.
fn cipher(owner: &PrivateKey, commitment: Hash) -> ChaCha20Poly1305 {
    ChaCha20Poly1305::new(&owner.derive("copy", commitment).into())
}

impl Opening {
    /// `anchor` is the parent of the sealing event, so no salt serves two lines of a fork.
    pub(crate) fn salted(owner: &PrivateKey, anchor: Hash, seal: SealId, secret: Secret) -> Self {
        let bytes = owner.derive("salt", (anchor, seal, &secret));
        let salt = std::array::from_fn(|at| bytes[at]);
        Opening { seal, salt, secret }
    }

    /// For a plain seal, which needs no salt.
    pub fn plain(seal: SealId, secret: Secret) -> Self {
        Opening {
            seal,
            salt: [0; SALT],
            secret,
        }
    }

    pub(super) fn commitment(&self, game: Hash, owner: Seat) -> Hash {
        Hash::of("seal", (game, owner, self))
    }

    /// The seal that this opens. Its size shows nothing of a secret that fits `width`.
    pub fn seal(&self, game: Hash, owner: Seat, key: &PrivateKey, width: usize) -> Sealed {
        let commitment = self.commitment(game, owner);
        let length = (self.secret.len() as u32).to_le_bytes();
        let mut padded = [&self.salt[..], &length, self.secret.as_bytes()].concat();
        padded.resize(padded.len().max(SALT + LENGTH + width), 0);
        let copy = cipher(key, commitment).encrypt(&Default::default(), padded.as_slice());
        let copy = copy.expect("a secret is far shorter than the cipher's limit");
        Sealed::Hidden { commitment, copy }
    }
}

impl Sealed {
    /// The opening, for the seal's owner or of a plain seal.
    pub fn read(&self, seal: SealId, owner: Option<&PrivateKey>) -> Option<Opening> {
        let (commitment, copy) = match self {
            Sealed::Plain(secret) => return Some(Opening::plain(seal, secret.clone()?)),
            Sealed::Hidden { commitment, copy } => (*commitment, copy.as_slice()),
        };
        let padded = cipher(owner?, commitment)
            .decrypt(&Default::default(), copy)
            .ok()?;
        let (salt, rest) = padded.split_first_chunk::<SALT>()?;
        let (length, rest) = rest.split_first_chunk::<LENGTH>()?;
        let secret = rest.get(..u32::from_le_bytes(*length) as usize)?;
        let secret = String::from_utf8(secret.to_vec()).ok()?;
        Some(Opening {
            seal,
            salt: *salt,
            secret,
        })
    }

    pub(crate) fn has_width(&self, width: usize) -> bool {
        match self {
            Sealed::Hidden { copy, .. } => copy.len() == SALT + LENGTH + width + TAG,
            Sealed::Plain(secret) => secret.as_ref().is_none_or(|secret| secret.len() <= width),
        }
    }
}
