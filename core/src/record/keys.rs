//! A player's or a witness's Ed25519 key, and the private values that derive from it.

use bincode::{Decode, Encode};
use ed25519_dalek::{Signer, SigningKey, VerifyingKey};

use super::{Hash, codec};

/// An Ed25519 key, not validated until a signature is checked with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Encode, Decode)]
pub struct PublicKey(pub [u8; 32]);

/// An Ed25519 signature, always of the 32 bytes of a hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Signature(pub [u8; 64]);

/// Wiped from memory when dropped.
#[derive(Clone)]
pub struct PrivateKey(SigningKey);

impl PublicKey {
    /// Whether this key signed the statement, by the strict check. False for an invalid key.
    pub fn signed(&self, statement: Hash, signature: &Signature) -> bool {
        let signature = ed25519_dalek::Signature::from_bytes(&signature.0);
        VerifyingKey::from_bytes(&self.0)
            .is_ok_and(|key| key.verify_strict(&statement.0, &signature).is_ok())
    }

    /// For two players to compare by telephone.
    pub fn fingerprint(&self) -> String {
        let hash = Hash::of("fingerprint", self);
        let groups: Vec<String> = hash.0[..10].chunks(2).map(hex::encode).collect();
        groups.join("-")
    }
}

impl PrivateKey {
    /// Any 32 bytes will do, so long as they are random and secret.
    pub fn from_bytes(bytes: &[u8; 32]) -> Self {
        PrivateKey(SigningKey::from_bytes(bytes))
    }

    /// The half that others may know.
    pub fn public(&self) -> PublicKey {
        PublicKey(self.0.verifying_key().to_bytes())
    }

    /// The same statement always gives the same signature.
    pub fn sign(&self, statement: Hash) -> Signature {
        Signature(self.0.sign(&statement.0).to_bytes())
    }

    /// A value that nobody else can work out, and that the key alone brings back after a loss.
    pub(crate) fn derive(&self, purpose: &str, fields: impl Encode) -> [u8; 32] {
        let key =
            zeroize::Zeroizing::new(blake3::derive_key("adjutant 1 private", self.0.as_bytes()));
        blake3::keyed_hash(&key, &codec::encode(&(purpose, fields))).into()
    }
}
