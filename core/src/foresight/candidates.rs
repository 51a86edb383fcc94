//! The few orders that a search has time to try: the default bot's ideas, and some from the menu.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::playout::Decision;
use crate::Stream;
use crate::play::{Bot, Draft, Refusal, Strictness};

/// How many orders are asked of the rule set's own bot.
const SUGGESTIONS: usize = 12;

pub struct Candidate {
    pub draft: Draft,
    /// Whether the default bot thought of it.
    pub suggested: bool,
}

/// The default bot's orders, the one that it gives most often first.
fn suggestions(decision: Decision<'_>, stream: &mut Stream) -> Result<Vec<Draft>, Refusal> {
    let mut counted: Vec<(Draft, usize)> = Vec::new();
    for _ in 0..SUGGESTIONS {
        let draft = (decision.position).suggest(decision.known, Bot::Objectives, stream)?;
        match counted.iter_mut().find(|(other, _)| *other == draft) {
            Some((_, count)) => *count += 1,
            None => counted.push((draft, 1)),
        }
    }
    counted.sort_by_key(|(_, count)| Reverse(*count));
    Ok(counted.into_iter().map(|(draft, _)| draft).collect())
}

/// The menu's orders. Those most like `usual`, such as other moves of the same piece, take turns
/// with one of each kind, so that a thousand moves do not crowd out an attack or a pass.
fn from_menu(decision: Decision<'_>, usual: &str, stream: &mut Stream) -> Vec<String> {
    let choices = decision.position.menu(decision.known).choices.into_iter();
    let mut orders: Vec<String> = choices.map(|choice| choice.order).collect();
    stream.shuffle(&mut orders);
    let likeness = |order: &str| {
        let words = order.split(' ').zip(usual.split(' '));
        words.take_while(|(one, other)| one == other).count()
    };
    orders.sort_by_cached_key(|order| Reverse(likeness(order)));
    let mut of_verb = BTreeMap::<&str, usize>::new();
    let mut turns = Vec::new();
    for order in &orders {
        let earlier = of_verb
            .entry(order.split(' ').next().unwrap_or(""))
            .or_default();
        let pace = if likeness(order) > 0 { 1 } else { 3 };
        turns.push((*earlier * pace, order.clone()));
        *earlier += 1;
    }
    turns.sort_by_key(|(turn, _)| *turn);
    turns.into_iter().map(|(_, order)| order).collect()
}

/// The default bot's usual order, and at most `most` others.
pub fn candidates(
    decision: Decision<'_>,
    most: usize,
    stream: &mut Stream,
) -> Result<(Draft, Vec<Candidate>), Refusal> {
    let mut drafts = suggestions(decision, stream)?;
    drafts.truncate(1 + most.div_ceil(3));
    let suggested = drafts.len();
    for order in from_menu(decision, &drafts[0].text, stream) {
        if drafts.len() > most {
            break;
        }
        let draft = (decision.position).draft(&order, decision.known, Strictness::Full);
        let new = draft.ok().filter(|draft| !drafts.contains(draft));
        drafts.extend(new);
    }
    let usual = drafts.remove(0);
    let candidate = |(draft, place)| Candidate {
        draft,
        suggested: place < suggested,
    };
    Ok((usual, drafts.into_iter().zip(1..).map(candidate).collect()))
}
