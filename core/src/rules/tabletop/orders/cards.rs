//! The orders for the hidden cards of shared decks, and their spelling in the record.

use super::words::{push_name, push_quoted};
use crate::PerSeat;
use crate::rules::tabletop::prelude::*;

#[derive(Clone, Debug)]
pub struct CardOrder {
    pub act: Act,
    /// Hands over the pen once the cards have moved.
    pub passes: bool,
}

#[derive(Clone, Debug)]
pub enum Act {
    Deal {
        cup: usize,
        counts: PerSeat<usize>,
    },
    /// The mover alone sees the top cards, which stay where they are.
    Look {
        cup: usize,
        count: usize,
    },
    /// At random, from the other side's hand.
    Take {
        cup: usize,
        count: usize,
    },
    /// Hidden cards, by their numbers.
    With(Handling, Vec<usize>),
    /// Hands over a card that is held face up.
    GiveFaceUp(Chit),
    /// Shuffles all that is in one shared cup into another.
    Add {
        from: usize,
        to: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handling {
    Play,
    Discard,
    DiscardFaceDown,
    Show,
    Give,
    Choose,
    /// Into the hand, from the top of the deck or from a choice.
    Hold,
    Return,
    ReturnOnTop,
}

impl Handling {
    pub const ALL: [Handling; 9] = [
        Handling::Play,
        Handling::Choose,
        Handling::Discard,
        Handling::DiscardFaceDown,
        Handling::Show,
        Handling::Give,
        Handling::Hold,
        Handling::Return,
        Handling::ReturnOnTop,
    ];

    /// What comes before the cards, and after them.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Handling::Play => ("play", ""),
            Handling::Discard => ("discard", ""),
            Handling::DiscardFaceDown => ("discard", " face down"),
            Handling::Show => ("show", ""),
            Handling::Give => ("give", ""),
            Handling::Choose => ("choose", ""),
            Handling::Hold => ("hold", ""),
            Handling::Return => ("return", ""),
            Handling::ReturnOnTop => ("return", " on top"),
        }
    }
}

impl From<Act> for Order {
    fn from(act: Act) -> Order {
        Order::Cards(CardOrder { act, passes: false })
    }
}

/// With a space before it, and quoted if any of its words could pass for one of these orders'.
fn named(name: &str) -> String {
    let mut text = String::new();
    match name.contains(' ') {
        true => push_quoted(&mut text, name),
        false => push_name(&mut text, name),
    }
    text
}

fn numbers(cards: &[usize]) -> String {
    let cards: Vec<String> = cards.iter().map(|card| format!("chit {card}")).collect();
    cards.join(", ")
}

impl CardOrder {
    /// Whether the cards that it turns up say all that there is to say of it.
    pub fn is_told_later(&self) -> bool {
        matches!(self.act, Act::With(Handling::Play | Handling::Discard, _)) && !self.passes
    }

    pub fn print(&self, field: Field<'_>) -> String {
        let cup = |cup: usize| named(&field.state.cups[cup].name);
        let side = |seat: Seat| named(&field.setup.sides[seat]);
        let (pen, other) = (field.state.pen, field.state.pen.other());
        let text = match &self.act {
            Act::Deal { cup: from, counts } => match (counts[pen], counts[other], cup(*from)) {
                (own, 0, cup) => format!("draw {own} from{cup} secret"),
                (0, theirs, cup) => format!("deal {theirs} from{cup} to{}", side(other)),
                (own, theirs, cup) if own == theirs => format!("deal {own} each from{cup}"),
                (own, theirs, cup) => {
                    format!(
                        "deal {own} from{cup} to{} and {theirs} to{}",
                        side(pen),
                        side(other)
                    )
                }
            },
            Act::Look { cup: of, count } => format!("look at top {count} of{}", cup(*of)),
            Act::Take { cup: of, count } => format!("take {count} at random of{}", cup(*of)),
            Act::With(handling, cards) => {
                let (verb, manner) = handling.words();
                format!("{verb} {}{manner}", numbers(cards))
            }
            Act::GiveFaceUp(chit) => {
                let name = &field.state.cups[chit.cup].kinds[chit.kind].name;
                format!("give{} from{}", named(name), cup(chit.cup))
            }
            Act::Add { from, to } => format!("add{} to{}", cup(*from), cup(*to)),
        };
        text + if self.passes { " then pass" } else { "" }
    }
}
