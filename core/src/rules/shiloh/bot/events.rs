//! The bot's event chits: which to choose, when to play them, and on whom.

use super::contact::promise;
use super::ground::{Plan, Survey};
use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::setup::Event;
use crate::rules::shiloh::steps::{EventPlay, Fire};

/// How many units are weighed for a chit's one move.
const CANDIDATES: usize = 6;

pub fn key(
    field: Field<'_>,
    mut keys: Vec<Typed<Order>>,
    stream: &mut Stream,
) -> Option<Typed<Order>> {
    let liking = |key: &Typed<Order>| {
        let chit = key.secrets.first().and_then(|name| field.setup.chit(name));
        match chit.map(|chit| field.setup[chit].event) {
            Some(Event::March | Event::CloseUp | Event::Charge) => 4,
            Some(Event::Confusion | Event::Firefight | Event::Rally) => 2,
            _ => 0,
        }
    };
    let best = (0..keys.len()).max_by_key(|at| liking(&keys[*at]) + stream.below(6))?;
    Some(keys.swap_remove(best))
}

fn has_use(field: Field<'_>, chit: ChitId) -> bool {
    matches!(field.setup[chit].event, Event::Confusion | Event::Inspire)
        || !EventPlay {
            chit,
            charger: None,
        }
        .idle(field)
}

/// The first held chit that has something to act on.
pub fn held(field: Field<'_>, options: Vec<Typed<Order>>) -> Option<Order> {
    let mut orders = options.into_iter().map(|typed| typed.order);
    orders.find(|order| matches!(order, Order::Play { chit, .. } if has_use(field, *chit)))
}

pub fn drawn(field: Field<'_>, options: Vec<Typed<Order>>) -> Order {
    let may_hold = options.iter().any(|typed| typed.order == Order::Hold);
    held(field, options).unwrap_or(if may_hold {
        Order::Hold
    } else {
        Order::Discard
    })
}

pub fn play(field: Field<'_>, event: &EventPlay, stream: &mut Stream) -> Option<Order> {
    let Options { orders, movers } = event.options(field);
    let survey = Survey::new(field, field.setup[event.chit].side, stream);
    let able = event.able(field);
    let rate = |order: &Order| match *order {
        Order::Act(Action::Fire { unit, at }) => {
            Fire::aimed(field, able, unit, at, Manner::Ordinary)
                .map_or(0, |fire| 2 * fire.hits(field) as i32)
        }
        Order::Act(Action::Rally(unit)) => field
            .stack_of(unit)
            .map(|unit| i32::from(field.state[unit].hits) * (1 + field.strength(unit) as i32))
            .sum(),
        Order::Act(ref assault) => promise(&survey, assault).unwrap_or(0),
        Order::Target(unit) => {
            40 + field.strength(unit) as i32 - 4 * i32::from(field.cohesion(unit).value())
        }
        _ => 0,
    };
    let mut rated: Vec<(i32, Order)> = orders
        .into_iter()
        .map(|order| (rate(&order), order))
        .collect();
    let mut movers: Vec<_> = movers.iter().collect();
    stream.shuffle(&mut movers);
    for unit in movers.into_iter().take(CANDIDATES) {
        let Plan { gain, route } = survey.plan(unit, event.gaits(field, unit), false);
        rated.extend(route.map(|route| (gain, Order::Act(Action::Move(route)))));
    }
    rated
        .into_iter()
        .max_by_key(|(rating, _)| *rating)
        .map(|(_, order)| order)
}
