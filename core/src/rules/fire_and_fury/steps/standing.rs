//! Routine answers: those that are forced, and those that a standing order gives.

use crate::play::{Policy, Topic};
use crate::rules::fire_and_fury::prelude::*;

/// The phases that a standing order can take, and whether `standing default` does.
const FIRE_TOPICS: [(Phase, &str, bool); 3] = [
    (Phase::DefensiveFire, "defensive-fire", true),
    (Phase::OffensiveFire, "offensive-fire", true),
    (Phase::Bombardment, "bombardment", false),
];

/// A fire phase in which nobody can fire. Guns may still wish to pivot in the bombardment.
pub fn forced(field: Field<'_>) -> Option<Order> {
    let fire = matches!(
        field.state.phase,
        Phase::DefensiveFire | Phase::OffensiveFire
    );
    let idle = fire && !field.setup.umpired && !field.can_anyone_fire();
    idle.then(|| Action::Done.into())
}

pub fn topics(setup: &Setup) -> Vec<Topic> {
    let topic = |(_, name, by_default)| Topic {
        name,
        answers: vec![
            (
                "at-will",
                "every unit that can fires, mostly at the nearest enemy",
            ),
            ("hold", "no unit fires"),
        ],
        by_default,
    };
    let topics = FIRE_TOPICS.into_iter().filter(|_| !setup.umpired);
    topics.map(topic).collect()
}

pub fn order(field: Field<'_>, policy: &Policy) -> Option<Order> {
    let (_, topic, _) = FIRE_TOPICS
        .iter()
        .find(|(phase, ..)| *phase == field.state.phase)?;
    let shots = match policy.answer(topic).filter(|_| !field.setup.umpired)? {
        "at-will" => field.fire_at_will(field.willing()),
        _ => Vec::new(),
    };
    Some(Action::fire(shots, Timing::NowAndDone).into())
}
