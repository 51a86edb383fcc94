//! Standing orders: the routine answers that a side may leave in advance.

use super::attack::{artillery, support};
use super::{turn, withdrawal};
use crate::play::{Policy, Topic};
use crate::rules::guns::prelude::*;

const DURATION: &str = "duration";
const BOMBARDMENT: &str = "bombardment";
const REPULSE: &str = "repulse";
const DEFENCE: &str = "defending-support";
const OBJECTIVES: &str = "objective-moves";

pub fn topics() -> Vec<Topic> {
    let topic = |name, answer, by_default| Topic {
        name,
        answers: vec![answer],
        by_default,
    };
    let fall_back =
        "failed attackers take the shortest way out of contact, or surrender if trapped";
    vec![
        topic(
            DURATION,
            ("longest", "as second player, choose the longest turn"),
            true,
        ),
        topic(
            BOMBARDMENT,
            ("first", "bombard the first attacked position in range"),
            true,
        ),
        topic(REPULSE, ("fall-back", fall_back), true),
        topic(
            DEFENCE,
            ("none", "place no tokens, and lead with the lowest number"),
            false,
        ),
        topic(OBJECTIVES, ("stay", "never move an objective"), false),
    ]
}

pub fn order(field: Field<'_>, policy: &Policy) -> Option<Order> {
    let active = field.state.action.seat;
    // Each topic has a single answer.
    let left = |topic| policy.answer(topic).is_some();
    Some(match *field.state.frames.last()? {
        Frame::Duration if left(DURATION) => Order::Hours(turn::lengths(field).longest),
        Frame::Aim(from) if left(BOMBARDMENT) => {
            Order::Bombard(*artillery::targets(field, from).first()?)
        }
        Frame::AttackerWithdrawal if left(REPULSE) => {
            withdrawal::fall_back(&Ground::new(field), field.state.beaten(active).next()?)
        }
        Frame::Support(seat) if seat != active && left(DEFENCE) => Order::Ready,
        Frame::ObjectiveMoves if left(OBJECTIVES) => Order::Pass,
        _ => return None,
    })
}

/// The only legal order, judged by public facts alone.
pub fn forced(field: Field<'_>) -> Option<Order> {
    match *field.state.frames.last()? {
        Frame::Duration => {
            let turn::Lengths { shortest, longest } = turn::lengths(field);
            (shortest == longest).then_some(Order::Hours(longest))
        }
        Frame::Return { count, .. } => {
            let tray = &field.state.armies[field.state.action.seat].tray;
            let all = || Order::Return(tray.iter().map(|token| token.id).collect());
            (tray.len() == count.into()).then(all)
        }
        Frame::Support(seat) => (!support::has_choice(field, seat)).then_some(Order::Ready),
        Frame::Aim(from) => match artillery::targets(field, from)[..] {
            [only] => Some(Order::Bombard(only)),
            _ => None,
        },
        _ => None,
    }
}
