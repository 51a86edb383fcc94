//! Where each roll, draw and card of a record came from. Needs no rules.

use std::collections::BTreeSet;

use crate::Seat;
use crate::record::{CardStep, DiceMode, Event, Record, Scrutiny};

/// The events that fixed a roll or draw before anyone could know it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proof {
    /// The seat that asked, which need not be the one that rolls.
    pub requester: Seat,
    /// The requester's count, as the request carries it.
    pub count: u32,
    /// The keeper's commitment to the link.
    pub promise: usize,
    /// The number of the event that asked.
    pub request: usize,
    /// The number of the event that gave the link.
    pub answer: usize,
    /// How many rolls and draws the same seed served before this one.
    pub earlier: usize,
}

/// One roll or draw, with what stands behind it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chance {
    /// Its number in the record.
    pub event: usize,
    /// The mode in force at that event.
    pub mode: DiceMode,
    /// `None` where the outcome is only reported.
    pub proof: Option<Proof>,
    /// An earlier request for this same step, which a change of keeper or a fork set aside.
    pub set_aside: Option<usize>,
}

/// Every roll and draw of the real game, including those that were taken back.
pub fn chances(record: &Record) -> Vec<Chance> {
    let events = record.events();
    let real = &events[..record.what_if().unwrap_or(events.len())];
    let mut line = record.rewound(0).expect("the record has passed this check");
    let (mut proof, mut set_aside, mut unanswered) = (None, None, None);
    let mut chances = Vec::new();
    for (at, event) in real.iter().enumerate().skip(1) {
        match (event, line.asked()) {
            (Event::Request { .. }, _) => set_aside = unanswered.replace(at).or(set_aside),
            (Event::Answer { .. } | Event::ProvedAnswer { .. }, Some(asked)) => {
                unanswered = None;
                let (requester, count, request) = (asked.seat, asked.count, asked.at);
                let promise = asked.promised_at();
                proof = Some(Proof {
                    requester,
                    count,
                    promise,
                    request,
                    answer: at,
                    earlier: 0,
                });
            }
            (Event::Roll { .. } | Event::Draw { .. }, _) => {
                let mode = line.dice().clone();
                chances.push(Chance {
                    event: at,
                    proof: proof.filter(|_| mode.is_proved()),
                    mode,
                    set_aside: set_aside.take().or_else(|| unanswered.take()),
                });
                proof = proof.map(|proof| Proof {
                    earlier: proof.earlier + 1,
                    ..proof
                });
            }
            _ => {}
        }
        line.step(&mut Scrutiny::Never)
            .expect("the record has passed this check");
    }
    chances
}

/// The steps behind the cards that one order deals, shows or turns up, from their first shuffle on.
/// `event` is that order or one of its steps. Empty if it has none.
pub fn card_steps(record: &Record, event: usize) -> BTreeSet<usize> {
    let events = record.events();
    let is_order = |at: &usize| matches!(events[*at], Event::Order { .. });
    let order = (0..=event.min(events.len() - 1)).rfind(is_order);
    let own =
        (order.map_or(events.len(), |at| at + 1)..events.len()).take_while(|at| !is_order(at));
    let own: BTreeSet<usize> = own.filter(|at| events[*at].card_step().is_some()).collect();
    if order != Some(event) && !own.contains(&event) {
        return BTreeSet::new();
    }
    let (mut steps, mut shuffles) = (own.clone(), BTreeSet::new());
    for (seat, step) in own.iter().filter_map(|at| events[*at].card_step()) {
        match step {
            CardStep::Shuffle(_) => {}
            CardStep::Deal(layers) => shuffles.extend(
                layers
                    .iter()
                    .filter_map(|layer| record.shuffled_at(layer.seal)),
            ),
            CardStep::TurnUp(card) => {
                shuffles.extend(record.shuffled_at(card.seal));
                steps.extend(record.dealt_at(card.seal, seat));
            }
        }
    }
    for second in shuffles {
        let first = (0..second)
            .rfind(|at| matches!(events[*at].card_step(), Some((_, CardStep::Shuffle(_)))));
        steps.extend(first.into_iter().chain([second]));
    }
    steps
}
