//! Offers that came to nothing without being declined, and why.

use std::collections::{BTreeMap, BTreeSet};

use super::{Answered, Game};
use crate::record::{Hash, Letter, Message};

impl Game {
    /// A sentence for each proposal or acceptance that has lapsed, by the id of its note. Both
    /// players find the same ones, once they have the same files.
    pub fn lapses(&self) -> Vec<(Hash, String)> {
        let (record, game) = (&self.record, self.record.id());
        let mut acceptances = BTreeMap::new();
        let mut declined = BTreeSet::new();
        for letter in &self.letters {
            match letter.message {
                Message::Accept(id) => _ = acceptances.insert(id, letter),
                Message::Decline(id) => _ = declined.insert(id),
                _ => {}
            }
        }
        let standing = self.proposals().into_iter();
        let standing: BTreeMap<Hash, Answered> = standing
            .map(|proposal| (proposal.letter.id(game), proposal.answered))
            .collect();
        let lapse = |proposal: &Letter| {
            let Message::Propose(terms) = &proposal.message else {
                return None;
            };
            let id = proposal.id(game);
            let acceptance = acceptances.get(&id);
            if record.is_spent(id) || (declined.contains(&id) && acceptance.is_none()) {
                return None;
            }
            let [writer, reader] =
                [proposal.seat, proposal.seat.other()].map(|seat| self.who(seat));
            let what = self.describe_terms(terms);
            let met_dice = record.is_overtaken(proposal) || record.has_rolled_since(proposal);
            let (id, why) = match (standing.get(&id), acceptance) {
                (Some(Answered::NotYet), Some(_)) if terms.hang_on_dice() => (
                    id,
                    format!("{writer} asked for dice before the acceptance came"),
                ),
                (Some(Answered::NotYet), Some(late)) => {
                    let text = format!(
                        "the acceptance by {reader} has lapsed ({what}): {writer} asked for dice before it came. It can be given again"
                    );
                    return Some((late.id(game), text));
                }
                (Some(_), _) => return None,
                (None, _)
                    if record.is_passed_over(proposal) && !(terms.hang_on_dice() && met_dice) =>
                {
                    (id, "both sides moved on before it was agreed".into())
                }
                (None, _) => (
                    id,
                    "dice were asked for or fell before it was agreed".into(),
                ),
            };
            let text = format!(
                "the proposal of {writer} has lapsed ({what}): {why}. It can be made again"
            );
            Some((id, text))
        };
        self.letters.iter().filter_map(lapse).collect()
    }
}
