//! The standing orders that a side may leave. Each step gives the answers for its own matter.

use crate::play::Topic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matter {
    DefensiveFire,
    OpportunityFire,
    Retreat,
    Panic,
    Advance,
    Lead,
    AssaultOrder,
    Fortunes,
    Fog,
    FriendlyFire,
    LastChits,
    EventChits,
    Batteries,
}

type Answers = &'static [(&'static str, &'static str)];

const FIRE: Answers = &[
    ("fire", "take the shot that is likeliest to force a test"),
    ("hold", "do not fire"),
];

/// In the order of `Matter`: the topic, whether `standing default` covers it, and its answers.
const TOPICS: [(&str, bool, Answers); 13] = [
    ("defensive-fire", true, FIRE),
    ("opportunity-fire", true, FIRE),
    (
        "retreat",
        true,
        &[(
            "rearward",
            "stay on the map, clear of the enemy, and go toward the rear",
        )],
    ),
    (
        "panic",
        true,
        &[("strongest", "the strongest enemy units panic")],
    ),
    (
        "advance",
        true,
        &[
            ("take", "the strongest attacker takes the hex"),
            ("stay", "advance only when the rules compel it"),
        ],
    ),
    (
        "lead",
        true,
        &[("best", "lead with the unit that gives the best column")],
    ),
    (
        "assault-order",
        true,
        &[(
            "as-declared",
            "resolve assaults in the order of their declaration",
        )],
    ),
    (
        "fortunes-of-war",
        true,
        &[(
            "farthest",
            "give up the brigade that is farthest from the enemy",
        )],
    ),
    (
        "fog-of-war",
        true,
        &[(
            "best",
            "take the best Obscured Fire, and test the shakiest enemy",
        )],
    ),
    (
        "friendly-fire",
        true,
        &[
            ("assault", "cancel the enemy's first close combat"),
            ("first", "cancel the enemy's first fire or close combat"),
            ("never", "leave the marker unused"),
        ],
    ),
    (
        "last-chits",
        true,
        &[(
            "discard",
            "let chits that are still held at the end of a turn lapse",
        )],
    ),
    (
        "event-chits",
        false,
        &[(
            "hold",
            "hold each chit unseen; one that may not be held is lost",
        )],
    ),
    (
        "batteries",
        false,
        &[("idle", "do nothing in the Artillery Phase")],
    ),
];

impl Matter {
    pub fn topic(self) -> &'static str {
        let (topic, ..) = TOPICS[self as usize];
        topic
    }

    /// The answer that `standing default` gives.
    pub fn usual_answer(self) -> &'static str {
        let (.., answers) = TOPICS[self as usize];
        answers[0].0
    }
}

pub fn topics() -> Vec<Topic> {
    let topic = |(name, by_default, answers): (_, _, Answers)| Topic {
        name,
        answers: answers.to_vec(),
        by_default,
    };
    TOPICS.map(topic).into()
}
