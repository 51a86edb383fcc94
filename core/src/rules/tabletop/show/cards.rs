//! A shared deck as one viewer may see it, and what the side with the pen can do with its cards.

use crate::PerSeat;
use crate::play::{self, Report};
use crate::rules::tabletop::field::deck::Lies;
use crate::rules::tabletop::orders::cards::{Act, Handling};
use crate::rules::tabletop::prelude::*;
use crate::rules::tabletop::steps::secrets::unheld;

pub const FORMS: [(&str, &str); 4] = [
    (
        "draw COUNT from CUP secret",
        "deal yourself a hidden hand from a shared deck",
    ),
    (
        "deal COUNT each from CUP",
        "deal hidden cards to both sides; `to SIDE` in place of `each` deals to one",
    ),
    (
        "look at top COUNT of CUP",
        "see the next cards of a shared deck, which the other side does not",
    ),
    (
        "add CUP to DECK",
        "shuffle one shared cup, such as a later era's cards, into another",
    ),
];

/// Orders about shared decks that may be legal now.
pub fn orders(state: &State) -> Vec<Order> {
    let mut acts = Vec::new();
    for (cup, deck) in state
        .cups
        .iter()
        .enumerate()
        .filter(|(_, cup)| cup.deck.is_some())
    {
        let counts = PerSeat::from_fn(|seat| usize::from(seat == state.pen));
        acts.extend([Act::Deal { cup, counts }, Act::Take { cup, count: 1 }]);
        for place in [
            Lies::InHand(state.pen),
            Lies::Chosen(state.pen),
            Lies::OnTop,
        ] {
            for card in deck.cards(place) {
                acts.extend(Handling::ALL.map(|handling| Act::With(handling, vec![card])));
            }
        }
        let face_up = deck
            .drawn
            .iter()
            .filter(|chit| chit.holder == Some(state.pen));
        acts.extend(face_up.map(|chit| {
            Act::GiveFaceUp(Chit {
                cup,
                kind: chit.kind,
            })
        }));
    }
    acts.into_iter().map(Order::from).collect()
}

/// What is inside a cup, or as many of `unseen` where the viewer cannot tell.
pub fn inside(cup: &Cup, known: Known<'_>, unseen: &str) -> Vec<String> {
    let inside = unheld(cup, known);
    match inside.len() == cup.inside() {
        true => inside,
        false => vec![unseen.into(); cup.inside()],
    }
}

pub fn face_up(cup: &Cup, holder: Option<Seat>) -> impl Iterator<Item = String> {
    let chits = cup.drawn.iter().filter(move |chit| chit.holder == holder);
    chits.map(|chit| cup.kinds[chit.kind].name.clone())
}

/// A hidden chit by its number, and by its name if the viewer knows that.
pub fn numbered(number: usize, name: Option<&str>) -> String {
    match name {
        Some(name) => format!("chit {number}: {name}"),
        None => format!("chit {number}"),
    }
}

/// The deck, and then each place in which some of its cards lie.
pub fn piles(field: Field<'_>, cup: &Cup, known: Known<'_>) -> Vec<play::Cup> {
    let hidden = |card: usize| numbered(card, field.state.card_name(card, known));
    let inside = inside(cup, known, "unseen card");
    let top = cup.deck.iter().flat_map(|deck| &deck.top).copied();
    let mut piles: Vec<(String, Vec<String>)> = vec![
        ("on top".into(), top.map(hidden).collect()),
        (
            "being turned up".into(),
            cup.cards(Lies::Turning).map(hidden).collect(),
        ),
        ("discards".into(), face_up(cup, None).collect()),
        (
            "discards face down".into(),
            cup.face_down().map(hidden).collect(),
        ),
    ];
    for seat in Seat::BOTH {
        let side = &field.setup.sides[seat];
        let hand = face_up(cup, Some(seat)).chain(cup.cards(Lies::InHand(seat)).map(hidden));
        piles.push((format!("held by {side}"), hand.collect()));
        piles.push((
            format!("chosen by {side}"),
            cup.cards(Lies::Chosen(seat)).map(hidden).collect(),
        ));
    }
    piles.retain(|(_, items)| !items.is_empty());
    let piles = piles
        .into_iter()
        .map(|(place, items)| (format!("{}, {place}", cup.name), items));
    let all = [(cup.name.clone(), inside)].into_iter().chain(piles);
    all.map(|(name, items)| play::Cup { name, items }).collect()
}

/// What is printed on the cards in the hands, as far as the viewer knows them.
pub fn report(field: Field<'_>, known: Known<'_>) -> Report {
    let mut rows = Vec::new();
    for seat in Seat::BOTH {
        for cup in &field.state.cups {
            let own = cup.hand.keys().copied().filter(|_| cup.owner == Some(seat));
            let hidden = own.chain(cup.cards(Lies::InHand(seat)));
            let hidden =
                hidden.filter_map(|card| cup.kind_named(field.state.card_name(card, known)?));
            let face_up = cup.drawn.iter().filter(|chit| chit.holder == Some(seat));
            for kind in face_up.map(|chit| chit.kind).chain(hidden) {
                let (kind, side) = (&cup.kinds[kind], &field.setup.sides[seat]);
                let (values, text) = (&kind.print.values, &kind.print.text);
                if !(values.is_empty() && text.is_empty()) {
                    rows.push([&kind.name, side, values, text].map(String::clone));
                }
            }
        }
    }
    Report::new("Cards in hand", ["card", "side", "values", "text"], rows)
}
