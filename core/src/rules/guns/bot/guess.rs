//! A guess at the hidden faces and tokens that is true to every claim.

use std::collections::{BTreeMap, BTreeSet};

use crate::play::Secret;
use crate::rules::guns::prelude::*;

/// Each try puts first the seal on which the last one stuck. A few nearly always do.
const MOST_TRIES: usize = 2000;

struct Unknown<'a> {
    seal: SealId,
    /// With a name once for each such piece.
    candidates: Vec<&'a str>,
    claims: Vec<&'a Claim<Test>>,
    is_block: bool,
}

/// The faces that each block's seal could hold, followed through every shuffle.
fn possible_faces<'a>(
    setup: &'a Setup,
    known: Known<'a>,
    claims: &[Claim<Test>],
) -> BTreeMap<SealId, BTreeSet<&'a str>> {
    let mut possible: BTreeMap<SealId, BTreeSet<&str>> = BTreeMap::new();
    for Claim { seals, test, .. } in claims {
        let (new, faces): (_, BTreeSet<&str>) = match test {
            Test::Among(faces) => (
                &seals[..],
                faces.iter().map(|id| &*setup.faces[*id].name).collect(),
            ),
            Test::Shuffled => {
                let (new, old) = seals.split_at(seals.len() / 2);
                (
                    new,
                    old.iter()
                        .filter_map(|seal| possible.get(seal))
                        .flatten()
                        .copied()
                        .collect(),
                )
            }
            _ => continue,
        };
        for seal in new {
            let could_be = possible.entry(*seal).or_insert_with(|| faces.clone());
            could_be.retain(|face| {
                faces.contains(face) && known.get(*seal).is_none_or(|seen| seen == *face)
            });
        }
    }
    possible
}

pub fn guess(
    field: Field<'_>,
    known: Known<'_>,
    claims: &[Claim<Test>],
    stream: &mut Stream,
) -> Vec<(SealId, Secret)> {
    let possible = possible_faces(field.setup, known, claims);
    let spares = field
        .state
        .received
        .iter()
        .flat_map(|arrival| arrival.spares.iter().copied());
    let blocks: Vec<SealId> = field
        .state
        .blocks
        .iter()
        .map(|b| b.seal)
        .chain(spares)
        .collect();
    let lost = field
        .state
        .lost
        .iter()
        .map(|face| &*field.setup.faces[*face].name);
    let seen: Vec<&str> = blocks
        .iter()
        .filter_map(|seal| known.get(*seal))
        .chain(lost)
        .collect();

    let mut unknowns = Vec::new();
    let mut add = |seal: SealId, candidates, is_block| {
        if known.get(seal).is_none() {
            let claims = claims
                .iter()
                .filter(|claim| claim.seals.contains(&seal))
                .collect();
            unknowns.push(Unknown {
                seal,
                candidates,
                claims,
                is_block,
            });
        }
    };
    for seal in blocks {
        let faces = possible.get(&seal).into_iter().flatten().copied();
        add(
            seal,
            faces.filter(|face| !seen.contains(face)).collect(),
            true,
        );
    }
    for seat in Seat::BOTH {
        let army = &field.state.armies[seat];
        let drawn = army.tray.iter().chain(&army.used).map(|token| token.seal);
        for seal in drawn.chain(army.pool.iter().copied()) {
            add(
                seal,
                field
                    .setup
                    .mix(seat)
                    .map(|kind| &*field.setup.kinds[kind].name)
                    .collect(),
                false,
            );
        }
    }

    let mut guessed = BTreeMap::new();
    for _ in 0..MOST_TRIES {
        guessed.clear();
        match deal(field.setup, known, &mut unknowns, &mut guessed, stream) {
            Some(stuck) => unknowns[..=stuck].rotate_right(1),
            None => break,
        }
    }
    // Only a liar's claims fit no guess. His seals still need something in them.
    let secret = |unknown: &Unknown<'_>| {
        let fallback = unknown.candidates.first();
        let secret = guessed.get(&unknown.seal).or(fallback).copied();
        (unknown.seal, secret.unwrap_or_default().to_owned())
    };
    unknowns.iter().map(secret).collect()
}

/// Gives each seal in turn a random secret that fits. Returns the first for which none does.
fn deal<'a>(
    setup: &Setup,
    known: Known<'a>,
    unknowns: &mut [Unknown<'a>],
    guessed: &mut BTreeMap<SealId, &'a str>,
    stream: &mut Stream,
) -> Option<usize> {
    let mut faces_dealt = Vec::new();
    for (nth, unknown) in unknowns.iter_mut().enumerate() {
        stream.shuffle(&mut unknown.candidates);
        let fits = |candidate: &&'a str| {
            let secret = |seal: &SealId| match *seal == unknown.seal {
                true => Some(*candidate),
                false => known.get(*seal).or_else(|| guessed.get(seal).copied()),
            };
            let holds = |claim: &&Claim<Test>| {
                claim
                    .test
                    .holds(setup, &claim.seals.iter().map(secret).collect::<Vec<_>>())
            };
            !(unknown.is_block && faces_dealt.contains(candidate))
                && unknown.claims.iter().all(holds)
        };
        let Some(secret) = unknown.candidates.iter().copied().find(fits) else {
            return Some(nth);
        };
        guessed.insert(unknown.seal, secret);
        faces_dealt.extend(unknown.is_block.then_some(secret));
    }
    None
}
