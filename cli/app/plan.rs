//! A teammate's plan: orders that were tried on a branch, for the captain to give in the real game.

use adjutant_core::game::Game;
use adjutant_core::game::notation::script_lines;
use adjutant_core::kit::names::first_word;
use adjutant_core::play::Strictness;
use adjutant_core::record::Event;
use serde::{Deserialize, Serialize};

use super::files::Input;
use super::play::{self, Progress};
use super::{Session, fresh_dice, import};
use crate::error::{CliError, Result};
use crate::hint::Hint;
use crate::wording::counted;

/// Stands for a step that the captain cannot give: chance, or an order with a secret in it.
const NOT_AN_ORDER: &str = "...";
/// The captain's home keeps a mailed plan among the game's settings.
pub(super) const MAILED_BYTES: usize = 200_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The teammate's address, or a file's name.
    pub from: String,
    /// The hash of the event that it follows.
    pub after: String,
    pub orders: Vec<String>,
}

/// A plan that fits the game as it stands.
#[derive(Debug, Deserialize, Serialize)]
pub struct Offered {
    pub from: String,
    pub orders: Vec<String>,
}

/// What two lines must agree in, to be one game: orders and chance, without the protocol.
fn steps(events: &[Event]) -> impl Iterator<Item = String> {
    events.iter().filter_map(|event| match event {
        Event::Order { text, seals, .. } if seals.is_empty() => Some(text.clone()),
        Event::Order { text, .. } => Some(format!("{NOT_AN_ORDER} {text}")),
        Event::Roll { faces, .. } => Some(format!("{NOT_AN_ORDER} {faces:?}")),
        Event::Draw { lot, .. } => Some(format!("{NOT_AN_ORDER} {lot}")),
        _ => None,
    })
}

/// Whether a text is a whole line of a game, and not a list of orders.
pub fn is_export(input: &Input) -> bool {
    let text = input.text();
    let first = script_lines(&text).next().unwrap_or_default().1;
    first_word(&first).0.eq_ignore_ascii_case("scenario")
}

impl Plan {
    /// The orders with which `line` goes on from the end of `real`, up to its first dice.
    pub(super) fn of(line: &Game, real: &Game, from: String) -> Result<Plan> {
        let mut planned = steps(line.record().events());
        if !steps(real.record().events()).all(|step| planned.next() == Some(step)) {
            return Err(CliError::refused(format!(
                "{from} does not go on from the game as it stands here"
            ))
            .hint("plan again, on a branch from the game's last event"));
        }
        let orders: Vec<String> = planned
            .take_while(|step| !step.starts_with(NOT_AN_ORDER))
            .collect();
        if orders.is_empty() {
            return Err(
                CliError::refused(format!("{from} has no order to give now"))
                    .hint("a plan ends at its first dice, and at an order with a secret in it"),
            );
        }
        let after = real.record().head().to_string();
        Ok(Plan {
            from,
            after,
            orders,
        })
    }

    /// A plan is never cut short, since part of an order could be another order.
    pub(super) fn check_mailed_size(&self) -> Result<()> {
        if self.orders.iter().map(String::len).sum::<usize>() <= MAILED_BYTES {
            return Ok(());
        }
        let cause = format!("a plan that goes by mail has {MAILED_BYTES} bytes of orders at most");
        Err(CliError::refused(cause).hint("export the branch as a .txt file, and hand that over"))
    }

    pub fn in_export(session: &Session, export: &Input) -> Result<Plan> {
        let line = import::read_notation(export, [0; 32])?.game;
        Plan::of(&line, &session.game, export.label.clone())
    }

    /// What is left of it, unless the game has gone another way.
    pub(super) fn rest(&self, game: &Game) -> Option<&[String]> {
        let record = game.record();
        let after = record
            .hashes()
            .iter()
            .rposition(|hash| hash.to_string() == self.after)?;
        let done: Vec<String> = steps(&record.events()[after + 1..]).collect();
        self.orders
            .strip_prefix(&done[..])
            .filter(|rest| !rest.is_empty())
    }
}

/// Oldest first.
pub(super) fn offered(session: &Session) -> Vec<Offered> {
    let offer = |plan: &Plan| {
        let orders = plan
            .rest(&session.game)
            .filter(|_| session.game.is_readers_move())?
            .to_vec();
        let from = plan.from.clone();
        Some(Offered { from, orders })
    };
    session
        .settings
        .post
        .plans
        .iter()
        .filter_map(offer)
        .collect()
}

/// The plan that came by mail from this address or, if none is given, the only one.
pub fn waiting(session: &Session, from: Option<&str>) -> Result<Plan> {
    let mut plans = session.settings.post.plans.clone();
    plans.retain(|plan| {
        plan.rest(&session.game).is_some()
            && from.is_none_or(|from| plan.from.eq_ignore_ascii_case(from))
    });
    match &plans[..] {
        [only] => Ok(only.clone()),
        [] => Err(CliError::refused("no such plan fits the game as it stands").hint(Hint::Sync)),
        several => {
            let senders: Vec<&str> = several.iter().map(|plan| &*plan.from).collect();
            Err(CliError::refused("several plans wait")
                .hint(format!("name its sender: {}", senders.join(", "))))
        }
    }
}

/// Gives its orders for as long as the move is the player's. If one is refused, none is kept.
pub fn give(session: &mut Session, plan: &Plan, strictness: Strictness) -> Result<Progress> {
    let mut dice = fresh_dice()?;
    play::change(session, |session| {
        play::not_your_move(session)?;
        while let Some(rest) = plan.rest(&session.game) {
            if !session.game.is_readers_move() {
                session.notify(format!(
                    "the plan has {} more, but the move is no longer yours",
                    counted(rest.len(), "order")
                ));
                break;
            }
            let given = session.game.give(&rest[0], strictness, &mut dice);
            given.map_err(|refusal| {
                play::explain(session, &rest[0], refusal)
                    .within(format!("the plan's `{}`", rest[0]))
            })?;
            play::advance(session, &mut dice)?;
        }
        Ok(())
    })
}
