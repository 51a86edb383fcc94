//! A guess at the pickets' sealed plots that keeps to what the Union has reported.

use crate::play::{Claim, Secret};
use crate::rules::bloody_april::prelude::*;
use crate::rules::bloody_april::steps::picket::{Assertion, PLOTTED_HEXES, Plot, can_walk};

/// A plot that agrees with everything claimed about a seal.
fn plot(map: &Map, claims: &[&Assertion], stream: &mut Stream) -> Option<Plot> {
    let posts = claims.iter().find_map(|claim| match claim {
        Assertion::Starts(posts) => Some(posts),
        Assertion::Finds(..) => None,
    })?;
    let mut facings = Dir::ALL;
    stream.shuffle(&mut facings);
    facings.into_iter().find_map(|facing| {
        let mut paths: Vec<Vec<HexId>> = posts.iter().map(|post| vec![*post]).collect();
        for step in 0..PLOTTED_HEXES {
            if step > 0 {
                let onward = |path: Vec<HexId>| {
                    let last = path[step - 1];
                    let next = map.around(last).map(|(_, hex)| hex).chain([last]);
                    let next = next.filter(move |hex| can_walk(map, last, *hex));
                    next.map(move |hex| [&path[..], &[hex]].concat())
                };
                paths = paths.into_iter().flat_map(onward).collect();
            }
            // One path to each hex is enough, as claims are about single steps.
            stream.shuffle(&mut paths);
            paths.sort_by_key(|path| path[step]);
            paths.dedup_by_key(|path| path[step]);
            paths.retain(|path| {
                claims
                    .iter()
                    .all(|it| it.allows(map, step, path[step], facing))
            });
        }
        let (hexes, column) = (stream.pick(&paths)?.clone(), false);
        Some(Plot {
            hexes,
            facing,
            column,
        })
    })
}

pub fn guess(
    field: Field<'_>,
    known: Known<'_>,
    claims: &[Claim<Assertion>],
    stream: &mut Stream,
) -> Vec<(SealId, Secret)> {
    let seals = field.state.plots.iter().map(|(_, seal)| *seal);
    let guess = |seal: SealId| {
        let about = claims.iter().filter(|claim| claim.seals.contains(&seal));
        let about: Vec<&Assertion> = about.map(|claim| &claim.test).collect();
        Some((seal, plot(field.map(), &about, stream)?.write(field.map())))
    };
    seals
        .filter(|seal| known.get(*seal).is_none())
        .filter_map(guess)
        .collect()
}
