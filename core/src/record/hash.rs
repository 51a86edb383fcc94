//! BLAKE3, as the record uses it.

use std::fmt;

use bincode::{Decode, Encode};

use super::codec;

/// A 32-byte digest or commitment. `Display` gives all of it, and `Debug` the short form.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Encode, Decode)]
pub struct Hash(pub [u8; 32]);

impl Hash {
    /// The parent of a game's first event.
    pub const ROOT: Hash = Hash([0; 32]);

    /// The hash of the event that follows this one.
    pub fn then(self, event: &[u8]) -> Hash {
        Hash(blake3::keyed_hash(&self.0, event).into())
    }

    /// The hashes of the events that follow this one.
    pub(super) fn links(
        self,
        events: impl IntoIterator<Item = impl AsRef<[u8]>>,
    ) -> impl Iterator<Item = Hash> {
        events.into_iter().scan(self, |head, event| {
            *head = head.then(event.as_ref());
            Some(*head)
        })
    }

    /// Hashes some fields for one purpose, so that the result is of no use for another.
    pub(super) fn of(purpose: &str, fields: impl Encode) -> Hash {
        Hash(blake3::hash(&codec::encode(&("adjutant 1", purpose, fields))).into())
    }

    /// Enough to tell events apart by eye.
    pub fn short(self) -> String {
        hex::encode(&self.0[..4])
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl fmt::Debug for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.short())
    }
}
