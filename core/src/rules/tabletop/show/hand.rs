//! Cards on a board: each with what can be done with it, and the forms that deal them.

use super::typed::{PANEL, one_of};
use crate::play::{Blank, Choice, Item, KnownCard, Offer, Takes, TypedForm};
use crate::rules::tabletop::field::cup::Kind;
use crate::rules::tabletop::field::deck::Lies;
use crate::rules::tabletop::orders::cards::{Act, Handling};
use crate::rules::tabletop::orders::words::quoted;
use crate::rules::tabletop::prelude::*;
use crate::rules::tabletop::steps::check::check;

fn label(handling: Handling, other: &str) -> String {
    match handling {
        Handling::Play => "Play this card".into(),
        Handling::Choose => "Choose in secret".into(),
        Handling::Discard => "Discard".into(),
        Handling::DiscardFaceDown => "Discard face down".into(),
        Handling::Show => format!("Show to {other}"),
        Handling::Give => format!("Give to {other}"),
        Handling::Hold => "Take into your hand".into(),
        Handling::Return => "Shuffle back in".into(),
        Handling::ReturnOnTop => "Put back on top".into(),
    }
}

pub fn hand(field: Field<'_>, known: Known<'_>, seat: Seat) -> Vec<KnownCard> {
    let (state, other) = (field.state, &field.setup.sides[seat.other()]);
    let card = |place: &str, kind: &Kind, orders: Vec<(Order, Handling)>| {
        let legal = orders
            .into_iter()
            .filter(|(order, _)| seat == state.pen && check(field, order).is_ok());
        let offer = |(order, handling): (Order, Handling)| Offer {
            label: Some(label(handling, other)),
            ..Choice::new(order.print(field), "").into()
        };
        KnownCard {
            place: place.into(),
            name: kind.name.clone(),
            values: kind.print.values.clone(),
            text: kind.print.text.clone(),
            offers: legal.map(offer).collect(),
        }
    };
    let mut cards = Vec::new();
    let theirs = format!("In the hand of {other}");
    for (place, lies) in [
        ("Your hand", Lies::InHand(seat)),
        ("Your secret choice", Lies::Chosen(seat)),
        ("On top of the deck", Lies::OnTop),
        (&theirs, Lies::InHand(seat.other())),
    ] {
        for cup in &state.cups {
            let numbers: Vec<usize> = match &cup.deck {
                Some(deck) if lies == Lies::OnTop => deck.top.iter().copied().collect(),
                None if cup.owner.map(Lies::InHand) == Some(lies) => {
                    cup.hand.keys().copied().collect()
                }
                _ => cup.cards(lies).collect(),
            };
            for number in numbers {
                let orders = match cup.deck {
                    Some(_) => Handling::ALL
                        .map(|it| (Act::With(it, vec![number]).into(), it))
                        .into(),
                    None => vec![
                        (Order::Reveal(Hidden::Chit(number)), Handling::Play),
                        (Order::ReturnSecret(number), Handling::Return),
                    ],
                };
                let kind = state
                    .card_name(number, known)
                    .and_then(|name| cup.kind_named(name));
                cards.extend(kind.map(|kind| card(place, &cup.kinds[kind], orders)));
            }
        }
    }
    for (index, cup) in state.cups.iter().enumerate() {
        for held in cup.drawn.iter().filter(|chit| chit.holder == Some(seat)) {
            let chit = Chit {
                cup: index,
                kind: held.kind,
            };
            let mut orders = vec![
                (Order::Discard(chit), Handling::Play),
                (Order::Return(chit), Handling::Return),
            ];
            orders.extend(
                (field.setup.revision >= 2).then(|| (Act::GiveFaceUp(chit).into(), Handling::Give)),
            );
            cards.push(card("Yours, face up", &cup.kinds[held.kind], orders));
        }
    }
    cards
}

/// For each shared cup. Once it has been dealt from, the hand's panel offers them.
pub fn forms(field: Field<'_>) -> Vec<TypedForm> {
    let (state, sides) = (field.state, &field.setup.sides);
    let shared = || state.cups.iter().filter(|cup| cup.owner.is_none());
    let mut forms = Vec::new();
    for cup in shared().filter(|_| field.setup.revision >= 2) {
        let is_deck = cup.deck.is_some()
            || cup
                .kinds
                .iter()
                .any(|kind| kind.print != Default::default());
        let mut form = |id, label: &str, pattern, most: usize, more: Option<Blank>| {
            let count = Blank::new("count", "How many", Takes::whole(1, most as i32));
            let form = TypedForm::new(id, label.replace("{}", &cup.name), pattern)
                .blank(one_of("cup", "Deck", Item::plain([&cup.name])))
                .group(if is_deck { PANEL } else { "more orders" });
            let blanks = pattern
                .contains("{count}")
                .then(|| count.preset("1"))
                .into_iter()
                .chain(more);
            forms.extend((most > 0).then(|| blanks.fold(form, TypedForm::blank)));
        };
        let to = |seat: Seat| format!("to {}", quoted(&sides[seat]));
        let whom = vec![
            Item::new("each", "both sides"),
            Item::new(to(state.pen), "you"),
            Item::new(to(state.pen.other()), &sides[state.pen.other()]),
        ];
        let whom = || Some(Blank::new("whom", "To", Takes::OneOf(whom.clone())).preset("each"));
        form(
            "deal",
            "Deal from {}",
            "deal {count} {whom} from {cup}",
            cup.left(),
            whom(),
        );
        if !is_deck {
            continue;
        }
        let theirs = cup.cards(Lies::InHand(state.pen.other())).count();
        form(
            "fill-hands",
            "Fill hands from {}",
            "deal up to {count} {whom} from {cup}",
            cup.left() + cup.hand.len(),
            whom(),
        );
        form(
            "look",
            "Look at the top of {}",
            "look at top {count} of {cup}",
            cup.left(),
            None,
        );
        form(
            "take",
            "Take a card of {} at random",
            "take {count} at random of {cup}",
            theirs,
            None,
        );
        let eras = shared().filter(|era| era.is_open() && era.inside() > 0 && era.key != cup.key);
        let eras = Item::plain(eras.map(|era| &era.name));
        form(
            "add",
            "Add cards to {}",
            "add {era} to {cup}",
            eras.len(),
            Some(one_of("era", "All of", eras)),
        );
    }
    forms
}
