//! Standing orders: the routine answers that a side may leave in advance.

use super::attack::artillery;
use super::{Frame, turn, withdrawal};
use crate::play::{Policy, Topic};
use crate::rules::guns::field::ground::Ground;
use crate::rules::guns::orders::Order;
use crate::rules::guns::setup::Setup;
use crate::rules::guns::state::Battle;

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

pub fn order(setup: &Setup, battle: &Battle, policy: &Policy) -> Option<Order> {
    let active = battle.action.seat;
    // Each topic has a single answer.
    let left = |topic| policy.answer(topic).is_some();
    Some(match *battle.frames.last()? {
        Frame::Duration if left(DURATION) => Order::Hours(turn::lengths(setup, battle).1),
        Frame::Aim(from) if left(BOMBARDMENT) => {
            Order::Bombard(*artillery::targets(setup, battle, from).first()?)
        }
        Frame::AttackerWithdrawal if left(REPULSE) => {
            withdrawal::fall_back(&Ground::new(setup, battle), battle.beaten(active).next()?)
        }
        Frame::Support(seat) if seat != active && left(DEFENCE) => Order::Ready,
        Frame::ObjectiveMoves if left(OBJECTIVES) => Order::Pass,
        _ => return None,
    })
}
