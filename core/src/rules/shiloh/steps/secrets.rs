//! What orders assert about sealed chits.

use super::held_seal;
use crate::play::{Claim, Envelopes, Input};
use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::setup::NAME_BYTES;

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

pub fn envelopes(order: &Order) -> Envelopes {
    match order {
        Order::Key | Order::Reserve => Envelopes {
            count: 1,
            width: NAME_BYTES,
        },
        _ => Envelopes::NONE,
    }
}
