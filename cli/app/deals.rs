//! The cards of shared decks: how many steps a game has proved, and what stands behind one deal.

use adjutant_core::Seat;
use adjutant_core::game::narrative::Entry;
use adjutant_core::game::{Game, Incident, audit};
use adjutant_core::record::{CardStep, Event};
use serde::Serialize;

use super::audit::cancelled;
use super::status::name_of;

#[derive(Default, Serialize)]
pub struct CardCounts {
    /// Each by both sides.
    pub shuffles: usize,
    pub dealt: usize,
    pub turned_up: usize,
}

impl CardCounts {
    /// `None` if these events have no step with cards.
    pub fn of(events: &[Event]) -> Option<CardCounts> {
        let mut counts: Option<CardCounts> = None;
        for (_, step) in events.iter().filter_map(Event::card_step) {
            let counts = counts.get_or_insert_default();
            match step {
                CardStep::Shuffle(shuffle) => {
                    counts.shuffles += usize::from(shuffle.from.is_none())
                }
                CardStep::Deal(layers) => counts.dealt += layers.len(),
                _ => counts.turned_up += 1,
            }
        }
        counts
    }
}

#[derive(Serialize)]
pub struct OneDeal {
    /// Whether it is honest, in the players' names.
    pub answer: String,
    /// What casts doubt on it, or has cancelled it.
    pub cautions: Vec<String>,
    pub order: Entry,
    /// The shuffles, deals and turnings up behind its cards, each of which has a proof.
    pub steps: Vec<Entry>,
}

/// `None` unless the event is an order that moved hidden cards, or one of its steps.
pub fn explain(game: &Game, incidents: &[Incident], event: usize) -> Option<OneDeal> {
    let record = game.record();
    let steps = audit::card_steps(record, event);
    let (first, last) = (*steps.first()?, *steps.last()?);
    let entry = |n: usize| game.entries(n).next().expect("an event of this game");
    let order = entry((0..last).rfind(|at| record.events()[*at].kind() == "order")?);
    let doubts = incidents
        .iter()
        .filter(|incident| incident.bears_on(last, Some(first.min(order.n) - 1)));
    let mut cautions: Vec<String> = doubts.map(|incident| incident.text.clone()).collect();
    let [one, other] = Seat::BOTH.map(|seat| name_of(game, seat));
    let verdict = match cautions.is_empty() {
        true => "These cards are honest.",
        false => {
            "These cards were fairly dealt, but some of this deck may have been seen in play that no longer counts."
        }
    };
    let answer = match steps
        .iter()
        .all(|at| record.events()[*at].kind() == "shuffle")
    {
        true => "No card of this deal has been dealt yet.".into(),
        false => format!(
            "{verdict} {one} and {other} each shuffled the deck in secret, so neither knew its order or could choose it. \
             Each proved that no card was added, dropped or changed."
        ),
    };
    cautions.extend(cancelled(&order));
    Some(OneDeal {
        answer,
        cautions,
        order,
        steps: steps.into_iter().map(entry).collect(),
    })
}
