//! What orders assert about sealed chits, and guesses at the enemy's that keep to those assertions.

use super::frame::Frame;
use super::{Reserve, held_seal, mix};
use crate::play::{Claim, Input, Known, SealId, Secret};
use crate::rules::shiloh::field::Field;
use crate::rules::shiloh::orders::Order;
use crate::rules::shiloh::setup::Setup;
use crate::rules::shiloh::setup::ids::{CONFEDERATE, ChitId, side_name};
use crate::{Seat, Stream};

#[derive(Clone)]
pub enum Assertion {
    /// The seals hold these chits or some of them, each copy once at most.
    Among(Vec<ChitId>),
    Is(ChitId),
    MayBeHeld {
        surprise: bool,
    },
    /// A Confederate division leader, or nobody.
    Reserve,
}

pub fn claims(field: Field<'_>, input: &Input<'_, Order>) -> Option<Claim<Assertion>> {
    let (setup, frame) = (field.setup, field.state.frames.last()?);
    let seat = frame.step().pending(field).seat()?;
    let (seals, test, rule, text) = match (input, frame) {
        (Input::Order(Order::Key, new) | Input::Sealed(new), _) => {
            let seals = [&field.state.hands[seat].sealed, *new].concat();
            let text = format!(
                "the {} chits under seal are those available, each once",
                side_name(seat)
            );
            (
                seals,
                Assertion::Among(mix(field, seat).collect()),
                "5.0",
                text,
            )
        }
        (Input::Order(Order::Reserve, new), _) => {
            let text = "a Confederate division leader, or none, is held back".into();
            (
                new.to_vec(),
                Assertion::Reserve,
                "16.5 Confederate Initiative",
                text,
            )
        }
        (Input::Order(Order::Hold, _), Frame::DrawnChit(drawn)) => {
            let surprise = field.surprise();
            let rule = if surprise { "15.0" } else { "7.0" };
            (
                vec![drawn.seal],
                Assertion::MayBeHeld { surprise },
                rule,
                "the chit may be held".into(),
            )
        }
        (Input::Order(Order::Play { chit, held }, _), _) => {
            let seal = match frame {
                Frame::DrawnChit(drawn) => drawn.seal,
                _ => held_seal(field, seat, (*held)?)?,
            };
            (
                vec![seal],
                Assertion::Is(*chit),
                "7.0",
                format!("the chit is {}", setup[*chit].name),
            )
        }
        _ => return None,
    };
    Some(Claim {
        seat,
        seals,
        test,
        text,
        rule,
    })
}

pub fn holds(setup: &Setup, assertion: &Assertion, secrets: &[Option<&str>]) -> bool {
    let mut known = secrets.iter().flatten().copied();
    match assertion {
        Assertion::Among(chits) => {
            let mut left = chits.clone();
            secrets.len() <= chits.len()
                && known.all(|secret| {
                    let at = left.iter().position(|chit| setup[*chit].name == secret);
                    at.map(|at| left.swap_remove(at)).is_some()
                })
        }
        Assertion::Is(chit) => known.all(|secret| setup[*chit].name == secret),
        Assertion::MayBeHeld { surprise } => known.all(|secret| {
            setup
                .chit(secret)
                .is_some_and(|chit| setup[chit].may_be_held(*surprise))
        }),
        Assertion::Reserve => {
            known.all(|secret| Reserve::candidates(setup).any(|name| name == secret))
        }
    }
}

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
