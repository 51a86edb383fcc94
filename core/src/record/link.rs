//! Format 2's links: each is the keeper's verifiable random function (RFC 9381) of one request.
//!
//! A keeper has exactly one link for a request, and it says nothing of any other request's. So a
//! home that has forgotten what it answered, as after a backup, gives nothing away by answering.

use bincode::{Decode, Encode};
use vrf_rfc9381::ec::edwards25519::EdVrfProof;
use vrf_rfc9381::ec::edwards25519::tai::{
    EdVrfEdwards25519TaiPublicKey as VrfPublicKey, EdVrfEdwards25519TaiSecretKey as VrfSecretKey,
};
use vrf_rfc9381::{Ciphersuite, Proof, Prover, Verifier};
use zeroize::Zeroizing;

use super::{Hash, PrivateKey};

/// Shows that a link is the one that a keeper's link key gives for a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct LinkProof([u8; 80]);

/// A keeper's key for the links of one game. It is not the signing key, so that neither can be
/// made to do the other's work.
pub(crate) struct LinkKey(Zeroizing<[u8; 32]>);

impl LinkKey {
    /// `salt` is that of the game's first event.
    pub fn of(keeper: &PrivateKey, salt: &[u8; 32]) -> LinkKey {
        LinkKey(Zeroizing::new(keeper.derive("link key", salt)))
    }

    /// The public half, which stands in the record where format 1 has a commitment.
    pub fn commitment(&self) -> Hash {
        Hash(PrivateKey::from_bytes(&self.0).public().0)
    }

    /// The link for a request, which is named by its hash.
    pub fn answer(&self, request: &[u8]) -> ([u8; 32], LinkProof) {
        let prove = || {
            let proof = VrfSecretKey::from_slice(&*self.0)
                .ok()?
                .prove(request)
                .ok()?;
            let output = proof.proof_to_hash(Ciphersuite::ECVRF_EDWARDS25519_SHA512_TAI);
            let link = *output.ok()?.first_chunk()?;
            Some((link, LinkProof(proof.encode_to_pi().try_into().ok()?)))
        };
        prove().expect("one of 256 hashes is a point of the curve")
    }
}

impl LinkProof {
    /// The link that this proves for a request, under the key that a keeper committed to.
    pub(super) fn link(&self, commitment: Hash, request: &[u8]) -> Option<[u8; 32]> {
        let proof = EdVrfProof::decode_pi(&self.0).ok()?;
        // The library reduces what is too large; a hash must stand for one spelling only.
        let proof = (proof.encode_to_pi() == self.0).then_some(proof)?;
        let key = VrfPublicKey::from_slice(&commitment.0).ok()?;
        key.verify(request, proof).ok()?.first_chunk().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// RFC 9381, appendix B.3, example 17.
    #[test]
    fn links_are_those_of_the_rfc() {
        let secret = "4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb";
        let key = LinkKey(Zeroizing::new(
            hex::decode(secret).unwrap().try_into().unwrap(),
        ));
        let (link, proof) = key.answer(&[0x72]);
        assert_eq!(
            key.commitment().to_string(),
            "3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c"
        );
        assert_eq!(
            hex::encode(proof.0),
            "f3141cd382dc42909d19ec5110469e4feae18300e94f304590abdced48aed5933bf0864a62558b3ed7f2fea4\
             5c92a465301b3bbf5e3e54ddf2d935be3b67926da3ef39226bbc355bdc9850112c8f4b02"
        );
        assert_eq!(
            hex::encode(link),
            "eb4440665d3891d668e7e0fcaf587f1b4bd7fbfe99d0eb2211ccec90496310eb"
        );
        assert_eq!(proof.link(key.commitment(), &[0x72]), Some(link));
        assert_eq!(proof.link(key.commitment(), &[0x73]), None);
    }
}
