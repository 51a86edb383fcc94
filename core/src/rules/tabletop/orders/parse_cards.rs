//! Reads the orders for the hidden cards of shared decks. Where one shares its verb with an order for
//! open chits or seals, that order wins if it is legal, since it needs no secret to be understood.

use super::cards::{Act, CardOrder, Handling};
use super::parse::{Parsed, Reader, SECRETLY, free_of_joints};
use super::words::{self, flag, items, number, split, unquote, words};
use crate::PerSeat;
use crate::kit::names::first_word;
use crate::kit::words::{Word, check_length, is_any, lower, usage};
use crate::rules::tabletop::field::deck::Lies;
use crate::rules::tabletop::prelude::*;
use crate::rules::tabletop::setup::limits::ORDER_BYTES;
use crate::rules::tabletop::steps::check::check;

const VERBS: [&str; 8] = [
    "deal", "play", "show", "give", "take", "look", "choose", "add",
];
const SHARED_VERBS: [&str; 5] = ["draw", "discard", "return", "hold", "reveal"];
const CARDS: [&str; 2] = ["card", "cards"];
const DEAL: &str = "deal 8 each from DECK` or `deal 3 from DECK to SIDE";

/// The line without these words at its end, and whether it had them.
fn ending<'a>(line: &'a str, endings: &[&str]) -> (&'a str, bool) {
    let starts = |word: &Word| {
        let rest = &line[word.before.len()..];
        is_any(rest.trim_start(), endings)
    };
    match words(line).find(starts) {
        Some(word) => (word.before.trim_end_matches(','), true),
        None => (line, false),
    }
}

/// The line without any of these words at its start.
fn skip<'a>(mut line: &'a str, fillers: &[&str]) -> &'a str {
    while let (word, rest) = first_word(line)
        && is_any(word, fillers)
    {
        line = rest;
    }
    line
}

/// "3 cards", "a card" or "3", and the rest of the line.
fn count(line: &str) -> Option<(usize, &str)> {
    let (word, rest) = first_word(line);
    let count = number(word).or(is_any(word, &["a", "one"]).then_some(1))?;
    Some((count, skip(rest, &CARDS)))
}

impl Reader<'_> {
    /// Any order of the tabletop.
    pub fn read_with_cards(self, text: &str) -> Parsed {
        let verb = first_word(text).0;
        let is_shared = is_any(verb, &SHARED_VERBS);
        if self.field.setup.revision < 2 || !(is_shared || is_any(verb, &VERBS)) {
            return self.read(text);
        }
        let other = is_shared.then(|| self.read(text));
        if let Some(Ok(typed)) = &other
            && check(self.field, &typed.order).is_ok()
        {
            return Ok(typed.clone());
        }
        check_length(text, ORDER_BYTES)?;
        let line = words::tidy(text)?;
        let line = self.alike("", &line);
        let line = words::straighten(&line);
        free_of_joints("", &line)?;
        let (line, passes) = ending(&line, &["then pass", "and pass"]);
        let (verb, rest) = first_word(line);
        match (self.act(&lower(verb), rest)?, other) {
            (Some(act), _) => Ok(Order::Cards(CardOrder { act, passes }).into()),
            (None, Some(other)) => other,
            (None, None) => self.play_no_hidden_card(verb, rest, passes),
        }
    }

    /// `play` serves for a face-up card and for a chit of a secret cup as well.
    fn play_no_hidden_card(self, verb: &str, phrase: &str, passes: bool) -> Parsed {
        let legal = |verb: &str| {
            let typed = self.read(&format!("{verb} {phrase}")).ok()?;
            let is_chit = matches!(
                typed.order,
                Order::Discard(_) | Order::Reveal(Hidden::Chit(_))
            );
            (is_chit && check(self.field, &typed.order).is_ok()).then_some(typed)
        };
        let is_play = is_any(verb, &["play"]) && !phrase.is_empty();
        match ["discard", "reveal"]
            .into_iter()
            .filter(|_| is_play)
            .find_map(legal)
        {
            Some(_) if passes => Err(Refusal::new(
                "only an order for hidden cards takes `then pass`",
            )
            .with_hint("give `pass` as the next order")),
            Some(typed) => Ok(typed),
            None if phrase.is_empty() => Err(usage(&format!("{} CARD", lower(verb)))),
            None => Err(self.not_held(phrase)),
        }
    }

    /// `None` if the line names no hidden card, and may mean something else.
    fn act(self, verb: &str, line: &str) -> Ruled<Option<Act>> {
        let (line, handling) = match verb {
            "draw" => return self.draw_unseen(line),
            "deal" => return self.deal(line).map(Some),
            "look" => return self.look(line).map(Some),
            "take" => return self.take(line).map(Some),
            "add" => return self.add(line).map(Some),
            "give" if let Some(chit) = self.held_face_up(line) => {
                return Ok(Some(Act::GiveFaceUp(chit)));
            }
            "give" => (line, Handling::Give),
            "show" => (line, Handling::Show),
            "choose" => (flag(line, SECRETLY).0, Handling::Choose),
            "hold" => (line, Handling::Hold),
            "discard" => match ending(
                line,
                &[
                    "face down",
                    "face-down",
                    "facedown",
                    "unseen",
                    "secret",
                    "secretly",
                    "hidden",
                ],
            ) {
                (line, true) => (line, Handling::DiscardFaceDown),
                _ => (ending(line, &["face up", "face-up"]).0, Handling::Discard),
            },
            "return" => match ending(line, &["on top", "to the top", "to top"]) {
                (line, true) => (line, Handling::ReturnOnTop),
                _ => (line, Handling::Return),
            },
            _ => (line, Handling::Play),
        };
        let cards = self.hidden_cards(line, handling)?;
        Ok(cards.map(|cards| Act::With(handling, cards)))
    }

    /// A phrase without the `from DECK` or `to SIDE` that a player may add, and that deck.
    fn without_address(self, line: &str) -> (&str, Option<usize>) {
        let Some(joint) = words(line).filter(|word| word.is(&["from", "to"])).last() else {
            return (line, None);
        };
        let cup = self.field.state.cup_named(&unquote(joint.after));
        let to_other = self.side(joint.after) == Some(self.field.state.pen.other());
        match cup.is_some() || (to_other && joint.is(&["to"])) {
            true => (joint.before, cup),
            false => (line, None),
        }
    }

    fn held_face_up(self, line: &str) -> Option<Chit> {
        let (phrase, only) = self.without_address(line);
        let (name, state) = (unquote(phrase), self.field.state);
        let mut cups = (0..state.cups.len()).filter(|cup| only.is_none_or(|only| only == *cup));
        cups.find_map(|cup| {
            let kind = state.cups[cup].kind_named(&name)?;
            state.cups[cup]
                .lying(kind, Some(state.pen))
                .map(|_| Chit { cup, kind })
        })
    }

    fn hidden_cards(self, line: &str, handling: Handling) -> Ruled<Option<Vec<usize>>> {
        let state = self.field.state;
        let (phrase, only) = self.without_address(line);
        let at = |place: Lies| {
            let fits =
                move |card: &usize| only.is_none_or(|cup| state.cups[cup].hand.contains_key(card));
            state.cards(place).filter(fits)
        };
        // A card in the wrong place is found all the same, so that the refusal can say where it is.
        let mut places = [Lies::InHand, Lies::Chosen, |_| Lies::OnTop, Lies::Discarded];
        places.rotate_left(usize::from(handling == Handling::Hold));
        let find = |phrase: &str, taken: &[usize]| {
            if let Some(Hidden::Chit(number)) = Self::numbered(phrase) {
                return state.card(number).map(|_| number);
            }
            let wanted = key(&unquote(phrase));
            let is_it = |card: &usize| {
                let name = state.card_name(*card, self.known);
                !taken.contains(card) && name.is_some_and(|name| key(name) == wanted)
            };
            places
                .iter()
                .flat_map(|place| at(place(state.pen)))
                .find(is_it)
        };
        if let Some(card) = find(line, &[]).or_else(|| find(phrase, &[])) {
            return Ok(Some(vec![card]));
        }
        if is_any(phrase, &["hand", "my hand", "all"]) {
            let hand: Vec<usize> = at(Lies::InHand(state.pen)).collect();
            return Ok(Some(hand).filter(|hand| !hand.is_empty()));
        }
        let is_card = |item: &str| {
            let mut decks = state.cups.iter().filter(|cup| cup.deck.is_some());
            decks.any(|deck| deck.kind_named(&unquote(item)).is_some())
        };
        let mut cards = Vec::new();
        for item in items(phrase) {
            match find(item, &cards) {
                Some(card) => cards.push(card),
                None if cards.is_empty()
                    && (self.held_face_up(item).is_some() || !is_card(item)) =>
                {
                    return Ok(None);
                }
                None => return Err(self.not_held(item)),
            }
        }
        Ok(Some(cards).filter(|cards| !cards.is_empty()))
    }

    fn not_held(self, phrase: &str) -> Refusal {
        let state = self.field.state;
        let hand = state.cards(Lies::InHand(state.pen));
        let hand: Vec<&str> = hand
            .filter_map(|card| state.card_name(card, self.known))
            .collect();
        let hint = match hand.as_slice() {
            [] => "you hold no hidden card; `draw 1 from DECK secret` deals you one".into(),
            hand => format!("you hold: {}", hand.join(", ")),
        };
        Refusal::by_rule(
            "cards",
            format!("`{}` is not in your hidden hand", unquote(phrase)),
        )
        .with_hint(hint)
    }

    /// An empty phrase will do where it can mean only one shared cup.
    fn deck(self, phrase: &str) -> Ruled<usize> {
        let cups = &self.field.state.cups;
        let decks: Vec<usize> = (0..cups.len())
            .filter(|cup| cups[*cup].deck.is_some())
            .collect();
        match decks[..] {
            [only] if phrase.is_empty() => Ok(only),
            _ => self.cup(phrase),
        }
    }

    fn side(self, phrase: &str) -> Option<Seat> {
        let pen = self.field.state.pen;
        let by_name = self.field.setup.owner(&unquote(phrase)).flatten();
        by_name
            .or(is_any(phrase, &["me", "myself"]).then_some(pen))
            .or(is_any(phrase, &["opponent", "my opponent", "the opponent"]).then_some(pen.other()))
    }

    fn draw_unseen(self, line: &str) -> Ruled<Option<Act>> {
        let (line, true) = flag(line, SECRETLY) else {
            return Ok(None);
        };
        let (count, phrase) = match count(line) {
            Some(counted) if self.field.state.cup_named(&unquote(line)).is_none() => counted,
            _ => (1, line),
        };
        let cup = self.deck(skip(phrase, &["from"]))?;
        let mut counts = PerSeat::default();
        counts[self.field.state.pen] = count;
        let is_shared = self.field.state.cups[cup].owner.is_none();
        Ok(is_shared.then_some(Act::Deal { cup, counts }))
    }

    fn deal(self, line: &str) -> Ruled<Act> {
        let line = flag(line, SECRETLY).0;
        let (line, fills) = match split(line, &["to"]) {
            Some((up, rest)) if is_any(up, &["up"]) => (rest, true),
            _ => (line, false),
        };
        let (before, from) = split(line, &["from"]).unwrap_or((line, ""));
        let (cup, shares) = match split(from, &["to"]) {
            Some((cup, after)) => (cup, format!("{before} to {after}")),
            None => match ending(from, &["each"]) {
                (cup, true) if !cup.is_empty() => (cup, format!("{before} each")),
                _ => (from, before.to_owned()),
            },
        };
        let cup = self.deck(cup)?;
        let second = words(&shares).find(|word| word.is(&["and"]) && count(word.after).is_some());
        let shares = second.map_or(vec![&shares[..]], |and| vec![and.before, and.after]);
        let mut counts: PerSeat<Option<usize>> = PerSeat::default();
        for share in shares {
            let (count, whom) = count(share).ok_or_else(|| usage(DEAL))?;
            let whom = split(whom, &["to"])
                .filter(|(before, _)| before.is_empty())
                .map(|(_, side)| side)
                .ok_or(whom);
            let both = [
                "each",
                "both",
                "each side",
                "both sides",
                "each player",
                "both players",
            ];
            let seats = match whom {
                Ok(side) if let Some(seat) = self.side(side) => vec![seat],
                Ok(whom) | Err(whom) if is_any(whom, &both) => Seat::BOTH.into(),
                Ok(side) => return Err(Refusal::unknown("side", side, &self.field.setup.sides.0)),
                Err(_) => return Err(usage(DEAL)),
            };
            for seat in seats {
                let held = self.field.state.cups[cup].cards(Lies::InHand(seat)).count();
                let count = count.saturating_sub(if fills { held } else { 0 });
                if counts[seat].replace(count).is_some() {
                    return Err(usage("deal 3 from DECK to SIDE and 5 to THE OTHER SIDE"));
                }
            }
        }
        let counts = PerSeat::from_fn(|seat| counts[seat].unwrap_or(0));
        Ok(Act::Deal { cup, counts })
    }

    fn look(self, line: &str) -> Ruled<Act> {
        let line = skip(line, &["at", "the", "top"]);
        let (count, rest) = count(line).unwrap_or((1, skip(line, &CARDS)));
        let cup = self.deck(
            split(rest, &["of", "from"])
                .filter(|(before, _)| before.is_empty())
                .map_or(rest, |(_, cup)| cup),
        )?;
        Ok(Act::Look { cup, count })
    }

    fn take(self, line: &str) -> Ruled<Act> {
        let (count, rest) = count(line).unwrap_or((1, line));
        let form = || usage("take 1 at random` or, with several decks, `take 1 at random of DECK");
        let (before, rest) = split(rest, &["random"]).ok_or_else(form)?;
        if !skip(before, &["at", "card"]).is_empty() {
            return Err(form());
        }
        let (joint, phrase) = first_word(skip(rest, &CARDS));
        let is_from_hand =
            self.side(phrase) == Some(self.field.state.pen.other()) || ending(phrase, &["hand"]).1;
        let cup = match &*lower(joint) {
            "" => self.deck("")?,
            "of" => self.deck(phrase)?,
            "from" if is_from_hand => self.deck("")?,
            _ => return Err(form()),
        };
        Ok(Act::Take { cup, count })
    }

    fn add(self, line: &str) -> Ruled<Act> {
        let (from, to) = split(line, &["to"])
            .or_else(|| split(line, &["into"]))
            .ok_or_else(|| usage("add CUP to DECK"))?;
        let (from, to) = (self.cup(from)?, self.cup(to)?);
        Ok(Act::Add { from, to })
    }
}
