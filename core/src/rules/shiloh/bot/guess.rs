//! A guess at the enemy's sealed chits that keeps to what he has asserted.

use crate::play::{Claim, Secret};
use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::steps::secrets::{Assertion, holds};

/// Only this turn's seals still matter.
pub fn guess(
    field: Field<'_>,
    known: Known<'_>,
    claims: &[Claim<Assertion>],
    stream: &mut Stream,
) -> Vec<(SealId, Secret)> {
    let setup = field.setup;
    let mut guesses = Vec::new();
    for side in Seat::BOTH {
        let mut left: Vec<ChitId> = mix(field, side).collect();
        stream.shuffle(&mut left);
        // Each seal with what it must satisfy, the most tightly bound first.
        let mut seals: Vec<(SealId, Vec<&Assertion>)> = Vec::new();
        for seal in &field.state.hands[side].sealed {
            let about = claims.iter().filter(|claim| claim.seals == [*seal]);
            seals.push((*seal, about.map(|claim| &claim.test).collect()));
        }
        seals.sort_by_key(|(seal, tests)| {
            let named = tests.iter().any(|test| matches!(test, Assertion::Is(_)));
            let held = tests
                .iter()
                .any(|test| matches!(test, Assertion::MayBeHeld { .. }));
            (known.get(*seal).is_none(), !named, !held)
        });
        for (seal, tests) in seals {
            let fits = |chit: &ChitId| {
                let name = setup[*chit].name.as_str();
                known.get(seal).is_none_or(|secret| secret == name)
                    && tests.iter().all(|test| holds(setup, test, &[Some(name)]))
            };
            if let Some(at) = left.iter().position(fits) {
                let chit = left.remove(at);
                // What a choosy seal passed over would otherwise go first to the next.
                stream.shuffle(&mut left);
                guesses.extend(
                    known
                        .get(seal)
                        .is_none()
                        .then(|| (seal, setup[chit].name.clone())),
                );
            }
        }
        if let Some(seal) = field
            .state
            .held_back
            .filter(|seal| side == CONFEDERATE && known.get(*seal).is_none())
        {
            let leaders: Vec<&str> = Reserve::candidates(setup).collect();
            guesses.extend(
                stream
                    .pick(&leaders)
                    .map(|leader| (seal, (*leader).to_owned())),
            );
        }
    }
    guesses
}
