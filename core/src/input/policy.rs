//! Standing orders: public answers to routine questions, which spare a mail each time they apply.

use std::fmt;

use bincode::{Decode, Encode};
use serde::Serialize;

use super::Refusal;
use crate::scenario::names;

/// A kind of decision that a standing order can take.
#[derive(Clone, Debug, Serialize)]
pub struct Topic {
    /// One word, such as "defensive-fire".
    pub name: &'static str,
    /// Each answer's one-word name and what it does. `standing default` takes the first.
    pub answers: Vec<(&'static str, &'static str)>,
    /// Whether `standing default` covers this topic.
    pub by_default: bool,
}

/// One side's answer to a topic, given in advance.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Standing {
    /// A [`Topic::name`], spelt exactly.
    pub topic: String,
    /// The name of one of that topic's answers.
    pub answer: String,
    /// The game turn at whose start it lapses.
    pub until: Option<u32>,
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.topic, self.answer)?;
        match self.until {
            Some(turn) => write!(f, " until turn {turn}"),
            None => Ok(()),
        }
    }
}

/// One side's standing orders. On any other topic the player is asked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub struct Policy(pub Vec<Standing>);

impl Policy {
    /// What `standing default` sets: the first answer of each topic that it covers.
    pub fn sensible(topics: &[Topic]) -> Policy {
        let first = |topic: &Topic| {
            Some(Standing {
                topic: topic.name.into(),
                answer: topic.answers.first()?.0.into(),
                until: None,
            })
        };
        let covered = topics.iter().filter(|topic| topic.by_default);
        Policy(covered.filter_map(first).collect())
    }

    /// `None` where the player is to be asked. `topic` must be spelt exactly.
    pub fn answer(&self, topic: &str) -> Option<&str> {
        let standing = self.0.iter().find(|standing| standing.topic == topic)?;
        Some(&standing.answer)
    }

    /// Sets a topic's answer as a player typed it. The answer "ask" clears the topic.
    pub fn set(
        &mut self,
        topics: &[Topic],
        topic: &str,
        answer: &str,
        until: Option<u32>,
    ) -> Result<(), Refusal> {
        let found = topics.iter().find(|known| names::same(known.name, topic));
        let topic = found.ok_or_else(|| {
            Refusal::unknown("standing order", topic, topics.iter().map(|t| t.name))
        })?;
        let answers: Vec<&str> = topic.answers.iter().map(|(name, _)| *name).collect();
        let chosen = answers.iter().find(|known| names::same(known, answer));
        if chosen.is_none() && !names::same(answer, "ask") {
            return Err(
                Refusal::new(format!("`{answer}` is no answer to {}", topic.name))
                    .with_hint(format!("choose from: {}, ask", answers.join(", "))),
            );
        }
        self.0.retain(|standing| standing.topic != topic.name);
        self.0.extend(chosen.map(|answer| Standing {
            topic: topic.name.into(),
            answer: (*answer).into(),
            until,
        }));
        Ok(())
    }

    /// Whether every entry is one that `set` could have made.
    pub fn fits(&self, topics: &[Topic]) -> bool {
        let mut rebuilt = Policy::default();
        let mut entries = self.0.iter();
        entries.all(|s| rebuilt.set(topics, &s.topic, &s.answer, s.until).is_ok())
            && rebuilt == *self
    }

    /// Drops the orders whose `until` is this turn or an earlier one.
    pub fn lapse(&mut self, turn: u32) {
        self.0
            .retain(|standing| standing.until.is_none_or(|until| turn < until));
    }
}
