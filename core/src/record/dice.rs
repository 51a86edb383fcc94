//! Dice that neither player controls: a request from one, and a link that was committed before it.

use super::{Hash, PrivateKey};
use crate::Seat;

/// A keeper's promise of the link for one request. `salt` is that of the first event: the game's id
/// cannot serve, since the first commitment is part of it.
pub fn commitment(salt: &[u8; 32], requester: Seat, count: u32, link: &[u8; 32]) -> Hash {
    Hash::of("link", (salt, requester, count, link))
}

/// Starts the stream from which the faces are taken.
pub fn seed(game: Hash, requester: Seat, count: u32, link: &[u8; 32], request: Hash) -> Hash {
    Hash::of("seed", (game, requester, count, link, request))
}

/// A player's link. `anchor` is the parent of the event that commits to it, so the two lines of a
/// fork never go on with the same links.
pub fn link(keeper: &PrivateKey, anchor: Hash) -> [u8; 32] {
    keeper.derive("link", anchor)
}

/// Makes a request's hash one that the keeper cannot foresee. `parent` is the event before it.
pub fn nonce(requester: &PrivateKey, parent: Hash) -> [u8; 16] {
    let bytes = requester.derive("nonce", parent);
    std::array::from_fn(|at| bytes[at])
}
