//! Standing orders.

use adjutant_core::Seat;
use adjutant_core::game::narrative;
use adjutant_core::play::{Policy, Position, Standing, Topic};
use serde::Serialize;

use super::play;
use super::play::Progress;
use super::{Session, fresh_dice};
use crate::error::{CliError, Result};
use crate::hint::Hint;
use crate::wording::counted;

pub enum StandingChange {
    Default,
    Clear,
    Set {
        topic: String,
        answer: String,
        until: Option<u32>,
    },
}

#[derive(Serialize)]
pub struct StandingOrders {
    pub topics: Vec<Question>,
    pub sides: Vec<InForce>,
    /// The player's change, if it waits for the pen.
    pub waiting: Option<String>,
    pub waiting_sentences: Option<Vec<String>>,
}

#[derive(Serialize)]
pub struct Question {
    pub name: &'static str,
    pub answers: Vec<Answer>,
}

#[derive(Serialize)]
pub struct Answer {
    pub name: &'static str,
    pub help: &'static str,
    /// Whether `standing default` sets it.
    pub default: bool,
}

#[derive(Serialize)]
pub struct InForce {
    pub side: String,
    pub orders: String,
    /// The same, a sentence for each.
    pub sentences: Vec<String>,
}

fn sentence(topics: &[Topic], track: &[String], standing: &Standing) -> String {
    let topic = topics.iter().find(|topic| topic.name == standing.topic);
    let answer = topic.and_then(|topic| {
        topic
            .answers
            .iter()
            .find(|(name, _)| *name == standing.answer)
    });
    let until = standing.until.map_or(String::new(), |turn| {
        let label = (turn as usize).checked_sub(1).and_then(|at| track.get(at));
        format!(
            ", until {}",
            label.cloned().unwrap_or(format!("turn {turn}"))
        )
    });
    let help = answer.map_or(&*standing.answer, |(_, help)| help);
    format!("{}: {help}{until}", standing.topic.replace('-', " "))
}

/// The topics that `standing default` covers, each with its usual answer in words.
pub fn usual(position: &dyn Position) -> Vec<(String, String)> {
    let topics = position.topics();
    let usual = Policy::sensible(&topics).0.into_iter();
    usual
        .map(|standing| (standing.topic.clone(), sentence(&topics, &[], &standing)))
        .collect()
}

impl From<Topic> for Question {
    fn from(topic: Topic) -> Self {
        let answer = |(rank, (name, help))| Answer {
            name,
            help,
            default: rank == 0 && topic.by_default,
        };
        Question {
            name: topic.name,
            answers: topic
                .answers
                .iter()
                .copied()
                .enumerate()
                .map(answer)
                .collect(),
        }
    }
}

pub fn standing_orders(session: &Session) -> StandingOrders {
    let game = &session.game;
    let (topics, track) = (game.position().topics(), game.position().turn_track());
    let sentences = |policy: &Policy| {
        policy
            .0
            .iter()
            .map(|standing| sentence(&topics, &track, standing))
            .collect()
    };
    StandingOrders {
        topics: topics.iter().cloned().map(Into::into).collect(),
        waiting_sentences: session.settings.wish.as_ref().map(sentences),
        sides: Seat::BOTH
            .map(|seat| InForce {
                side: game.side(seat).into(),
                orders: narrative::policy(game.policy(seat)),
                sentences: sentences(game.policy(seat)),
            })
            .into(),
        waiting: session.settings.wish.as_ref().map(narrative::policy),
    }
}

fn changed(session: &Session, policy: &Policy, change: &StandingChange) -> Result<Policy> {
    let topics = session.game.position().topics();
    match change {
        StandingChange::Default => Ok(Policy::sensible(&topics)),
        StandingChange::Clear => Ok(Policy::default()),
        StandingChange::Set {
            topic,
            answer,
            until,
        } => {
            let turn = session.game.position().turn();
            if until.is_some_and(|until| until <= turn) {
                return Err(CliError::refused(format!("this is already turn {turn}"))
                    .hint("name a later turn"));
            }
            let turns = session.game.position().turn_track().len();
            if until.is_some_and(|until| turns > 0 && until as usize > turns) {
                return Err(
                    CliError::refused(format!("this game has {}", counted(turns, "turn")))
                        .hint("name one of them by its number, counted from 1"),
                );
            }
            let mut policy = policy.clone();
            policy
                .set(&topics, topic, answer, *until)
                .map_err(|refusal| CliError::from(refusal).or_hint(Hint::ListStanding))?;
            Ok(policy)
        }
    }
}

/// Where one player moves both sides, this changes the orders of both.
pub fn change_standing(session: &mut Session, change: &StandingChange) -> Result<Progress> {
    if session.game.is_over() {
        return Err(CliError::refused("the game is over"));
    }
    let mut dice = fresh_dice()?;
    play::change(session, |session| {
        if session.game.record().is_one_player() {
            for seat in Seat::BOTH {
                let policy = changed(session, session.game.policy(seat), change)?;
                session.game.set_policy(seat, policy)?;
                play::advance(session, &mut dice)?;
            }
            return Ok(());
        }
        let now = session
            .settings
            .wish
            .as_ref()
            .unwrap_or(session.game.policy(session.seat()?));
        session.settings.wish = Some(changed(session, now, change)?);
        play::advance(session, &mut dice)?;
        let when = if session.settings.wish.is_some() {
            "when the game next comes to you"
        } else {
            "with your next file"
        };
        session.notify(format!("your opponent can read standing orders; these are signed {when}, and can be changed until then"));
        Ok(())
    })
}
