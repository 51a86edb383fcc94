//! Forks that show in moves which cannot be fitted to their game, because earlier files are missing.

use std::collections::BTreeMap;

use super::{Game, Incident};
use crate::Seat;
use crate::record::{Card, Event, Hash, Message, MoveFile, PublicKey, Signed};

/// The first signature of a move from some event on, with what it is over.
#[derive(Clone, Copy)]
struct Signing<'a> {
    signed: &'a Signed,
    statement: Hash,
    card: Option<&'a Card>,
}

impl Signing<'_> {
    /// Whose it is: by the game if there is one, and otherwise by the word of the move's sender.
    fn signer(&self, game: Option<&Game>) -> Option<(Seat, PublicKey, String)> {
        let seat = self.signed.seat;
        let seated = game.and_then(|game| Some((game.record.player(seat)?.key, game.who(seat))));
        let introduced = |card: &Card| (card.key, format!("a player who signs as {}", card.who));
        let (key, who) = seated.or(self.card.map(introduced))?;
        key.signed(self.statement, &self.signed.signature)
            .then_some((seat, key, who))
    }
}

fn card(file: &MoveFile) -> Option<&Card> {
    let (letter, card) = file
        .letters
        .iter()
        .find_map(|letter| match &letter.message {
            Message::Card(card) => Some((letter, &**card)),
            _ => None,
        })?;
    card.key
        .signed(letter.id(file.game), &letter.signature)
        .then_some(card)
}

/// Each place at which two of these moves of one game part.
pub fn partings(files: &[&MoveFile], game: Option<&Game>) -> Vec<Incident> {
    let mut after: BTreeMap<(usize, Hash), BTreeMap<Hash, Signing<'_>>> = BTreeMap::new();
    for file in files {
        let hashes: Vec<Hash> = [file.parent].into_iter().chain(file.hashes()).collect();
        let (card, mut next) = (card(file), None);
        for (index, event) in file.events.iter().enumerate().rev() {
            let (at, parent) = (file.from + index, hashes[index]);
            if let Event::Sign(signed) = event {
                let statement = signed.statement(file.game, at, parent);
                next = Some(Signing {
                    signed,
                    statement,
                    card,
                });
            }
            if let Some(signing) = next {
                let ways = after.entry((at, parent)).or_default();
                ways.entry(hashes[index + 1]).or_insert(signing);
            }
        }
    }
    let parting = |(at, ways): (usize, Vec<Signing<'_>>)| {
        let mut signers: Vec<_> = ways.iter().filter_map(|way| way.signer(game)).collect();
        signers.sort();
        let mut runs = signers.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1));
        let forker = runs.find(|run| run.len() > 1).map(|run| &run[0]);
        let (kind, text) = match forker {
            Some((_, _, who)) => (
                "fork",
                format!(
                    "a fork: the key of {who} signed two different continuations from event {at}. The files cannot show whether it has been settled"
                ),
            ),
            None => (
                "other-line",
                format!(
                    "two moves part at event {at}. If one key signed both, that is a fork; the invitation and its answer would show whose keys count"
                ),
            ),
        };
        Incident {
            kind,
            event: at,
            side: forker
                .zip(game)
                .map(|((seat, ..), game)| game.side(*seat).into()),
            key: forker.map(|(_, key, _)| key.fingerprint()),
            text,
            unsettled: true,
            touches_dice: false,
        }
    };
    let ways = after.into_iter().filter(|(_, ways)| ways.len() > 1);
    ways.map(|((at, _), ways)| parting((at, ways.into_values().collect())))
        .collect()
}
