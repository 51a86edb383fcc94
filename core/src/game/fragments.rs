//! Forks that show in moves which cannot be fitted to their game, because earlier files are missing.

use std::collections::BTreeMap;

use super::{Game, Incident};
use crate::Seat;
use crate::record::{Event, Hash, Message, MoveFile, PublicKey, Signed};

/// The first signature of a move from some event on, with what it is over.
#[derive(Clone, Copy)]
struct Signing<'a> {
    signed: &'a Signed,
    statement: Hash,
}

/// Who each seat is: by the game if there is one, and otherwise by the word of the moves' senders.
fn signers(files: &[&MoveFile], game: Option<&Game>) -> Vec<(Seat, PublicKey, String)> {
    let seated = game.into_iter().flat_map(|game| {
        let signer = |seat| Some((seat, game.record.player(seat)?.key, game.who(seat)));
        Seat::BOTH.into_iter().filter_map(signer)
    });
    let letters = files.iter().flat_map(|file| {
        let letters = file.letters.iter();
        letters.map(|letter| (file.game, letter))
    });
    let introduced = letters.filter_map(|(id, letter)| match &letter.message {
        Message::Card(card) if card.key.signed(letter.id(id), &letter.signature) => {
            let who = format!("a player who signs as {}", card.who);
            Some((letter.seat, card.key, who))
        }
        _ => None,
    });
    let mut signers: Vec<_> = seated.collect();
    let known = signers.clone();
    signers.extend(introduced.filter(|(seat, ..)| known.iter().all(|other| other.0 != *seat)));
    signers.sort();
    signers.dedup();
    signers
}

/// Each place at which two of these moves of one game part.
pub fn partings(files: &[&MoveFile], game: Option<&Game>) -> Vec<Incident> {
    let mut after: BTreeMap<(usize, Hash), BTreeMap<Hash, Signing<'_>>> = BTreeMap::new();
    for file in files {
        let hashes: Vec<Hash> = [file.parent].into_iter().chain(file.hashes()).collect();
        let mut next = None;
        for (index, event) in file.events.iter().enumerate().rev() {
            let (at, parent) = (file.from + index, hashes[index]);
            if let Event::Sign(signed) = event {
                let statement = signed.statement(file.game, at, parent);
                next = Some(Signing { signed, statement });
            }
            if let Some(signing) = next {
                let ways = after.entry((at, parent)).or_default();
                ways.entry(hashes[index + 1]).or_insert(signing);
            }
        }
    }
    let signers = signers(files, game);
    let parting = |(at, ways): (usize, Vec<Signing<'_>>)| {
        let forker = signers.iter().find(|(seat, key, _)| {
            let is_by = |way: &&Signing<'_>| {
                way.signed.seat == *seat && key.signed(way.statement, &way.signed.signature)
            };
            ways.iter().filter(is_by).count() > 1
        });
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
