//! Reads the orders that concern cups and their chits.

use super::parse::{Parsed, Reader, SECRETLY};
use super::words::{flag, items, name, number, split, unquote, words};
use crate::kit::names::first_word;
use crate::kit::words::usage;
use crate::rules::tabletop::prelude::*;
use crate::rules::tabletop::setup::limits::CHITS_IN_A_CUP;

/// "3x Ambush" or "3 x Ambush".
pub fn counted(item: &str) -> Option<(usize, &str)> {
    let (count, chit) = item.split_once(['x', 'X', '\u{d7}'])?;
    Some((number(count.trim_end())?, chit.strip_prefix(' ')?))
}

impl Reader<'_> {
    /// An empty phrase will do for a game's only cup.
    pub fn cup(self, phrase: &str) -> Ruled<usize> {
        let cups = &self.field.state.cups;
        if phrase.is_empty() && cups.len() == 1 {
            return Ok(0);
        }
        let name = name(phrase, "the cup")?;
        self.field.state.cup_named(&name).ok_or_else(|| {
            Refusal::unknown("cup", &name, cups.iter().map(|cup| &cup.name))
                .or_hint("`cup NAME with CHIT, CHIT, ...` makes one")
        })
    }

    pub fn chit(self, phrase: &str, cup: usize) -> Ruled<Chit> {
        let (name, from) = (name(phrase, "the chit")?, &self.field.state.cups[cup]);
        let names = from.kinds.iter().map(|kind| &kind.name);
        let kind = from.kind_named(&name);
        Ok(Chit {
            cup,
            kind: kind.ok_or_else(|| Refusal::unknown("chit", &name, names))?,
        })
    }

    /// The face-up chit that a phrase names, whichever its cup. An empty one means the last drawn.
    fn face_up(self, phrase: &str) -> Ruled<Option<Chit>> {
        let state = self.field.state;
        if phrase.is_empty() {
            let last = |cup: usize| {
                Some(Chit {
                    cup,
                    kind: state.cups[cup].drawn.last()?.kind,
                })
            };
            return Ok(state.last_cup.and_then(last));
        }
        let name = unquote(phrase);
        let mut found = state.cups.iter().enumerate().filter_map(|(index, cup)| {
            let kind = cup.kind_named(&name)?;
            cup.within_reach(kind, state.pen)
                .map(|_| Chit { cup: index, kind })
        });
        match (found.next(), found.next()) {
            (Some(_), Some(_)) => Err(Refusal::new(format!("`{name}` is out of several cups"))
                .with_hint("add `from CUP`, or `to CUP` to return it")),
            (only, _) => Ok(only),
        }
    }

    fn not_drawn(phrase: &str) -> Refusal {
        match phrase {
            "" => Refusal::new("no chit has been drawn face up"),
            _ => Refusal::new(format!(
                "no chit `{phrase}` lies face up or is in your hand"
            )),
        }
    }

    pub fn fill(self, line: &str) -> Ruled<Order> {
        let form = || usage("cup NAME with CHIT, 3x CHIT, ...");
        let colon = words(line).find(|word| word.text.ends_with(':'));
        let colon = colon.map(|word| {
            let head = line[..line.len() - word.after.len()].trim_end();
            (&head[..head.len() - 1], word.after)
        });
        let (head, list) = split(line, &["with"]).or(colon).ok_or_else(form)?;
        let (cup, secret) = match flag(head.trim_end(), SECRETLY) {
            ("", _) => (head.trim_end(), false),
            named => named,
        };
        let items = items(list);
        if items.len() > CHITS_IN_A_CUP {
            return Err(Refusal::new(format!(
                "a cup holds {CHITS_IN_A_CUP} chits at most"
            )));
        }
        let mut chits = Vec::new();
        for item in items {
            let (count, chit) = counted(item).unwrap_or((1, item));
            if count > 0 {
                chits.push((name(chit, "a chit")?, count));
            }
        }
        if chits.is_empty() {
            return Err(form());
        }
        let cup = name(cup, "the cup")?;
        let (cup, secret) = match self
            .field
            .state
            .cup_named(&cup)
            .map(|cup| &self.field.state.cups[cup])
        {
            Some(old) => (old.name.clone(), secret || old.owner.is_some()),
            None => (cup, secret),
        };
        Ok(Order::Fill { cup, secret, chits })
    }

    pub fn draw(self, line: &str) -> Ruled<Order> {
        let is_cup = |phrase: &str| self.field.state.cup_named(&unquote(phrase)).is_some();
        let (line, unseen) = if is_cup(line) {
            (line, false)
        } else {
            flag(line, SECRETLY)
        };
        let (count, cup) = match (split(line, &["from"]), first_word(line)) {
            (Some(("", cup)), _) => (1, cup),
            (Some((count, cup)), _) if let Some(count) = number(count) => (count, cup),
            (_, (count, cup))
                if !is_cup(line)
                    && let Some(count) = number(count) =>
            {
                (count, cup)
            }
            _ => (1, line),
        };
        let cup = self.cup(cup)?;
        if unseen {
            self.refuse_if_shared(cup)?;
        }
        Ok(Order::Draw { cup, count })
    }

    fn refuse_if_shared(self, cup: usize) -> Ruled {
        let cup = &self.field.state.cups[cup];
        if cup.owner.is_some() {
            return Ok(());
        }
        let (why, hint) = match self.field.setup.revision {
            1 => (
                "revision 1 of the tabletop deals no hidden hand from it",
                "draw face up, or move the game on: `adjutant propose revision 2`",
            ),
            _ => (
                "nobody may search it unseen",
                "`draw 1 from CUP secret` deals you a hidden card",
            ),
        };
        let reason = format!("{} is shared, and {why}", cup.name);
        Err(Refusal::by_rule("secrets", reason).with_hint(hint))
    }

    pub fn hold(self, line: &str) -> Parsed {
        if let Some((phrase, cup)) = split(line, &["from"]) {
            let cup = self.cup(cup)?;
            let order = Order::Choose { cup };
            if phrase.is_empty() {
                self.refuse_if_shared(cup)?;
                return Ok(order.into());
            }
            let (chit, from) = (self.chit(phrase, cup)?, &self.field.state.cups[cup]);
            let secrets = vec![from.kinds[chit.kind].name.clone()];
            return Ok(match from.owner {
                Some(_) => Typed { order, secrets },
                None => Order::Hold(chit).into(),
            });
        }
        if let Some(chit) = self.face_up(line)? {
            return Ok(Order::Hold(chit).into());
        }
        let cup = self.field.state.cup_named(&unquote(line));
        let cup = cup.ok_or_else(|| {
            Self::not_drawn(line).with_hint(
                "`hold CHIT from CUP` takes one out of a cup, and `note TEXT` seals any choice",
            )
        })?;
        self.refuse_if_shared(cup)?;
        Ok(Order::Draw { cup, count: 1 }.into())
    }

    pub fn discard(self, line: &str) -> Ruled<Order> {
        let chit = match split(line, &["from"]) {
            Some((chit, cup)) => Some(self.chit(chit, self.cup(cup)?)?),
            None => self.face_up(line)?,
        };
        let hint = "a chit that is held unseen is played with `reveal`";
        chit.map(Order::Discard)
            .ok_or_else(|| Self::not_drawn(line).with_hint(hint))
    }

    pub fn put_back(self, line: &str) -> Ruled<Order> {
        let (phrase, cup) = match split(line, &["to"]) {
            Some((phrase, cup)) => (phrase, Some(self.cup(cup)?)),
            None => (line, None),
        };
        if let Some(Hidden::Chit(number)) = Self::numbered(phrase) {
            return Ok(Order::ReturnSecret(number));
        }
        let state = self.field.state;
        let in_reach = |chit: &Chit| {
            state.cups[chit.cup]
                .within_reach(chit.kind, state.pen)
                .is_some()
        };
        let face_up = match cup {
            Some(cup) => Some(self.chit(phrase, cup)?).filter(in_reach),
            None => self.face_up(phrase)?,
        };
        let fits = |number: &usize| cup.is_none_or(|cup| state.cups[cup].hand.contains_key(number));
        let unseen = || {
            let numbers = self
                .secrets_saying(phrase)
                .filter_map(|hidden| match hidden {
                    Hidden::Chit(number) => Some(number),
                    Hidden::Piece(_) | Hidden::Note(_) => None,
                });
            { numbers }.find(fits).map(Order::ReturnSecret)
        };
        face_up
            .map(Order::Return)
            .or_else(unseen)
            .ok_or_else(|| Self::not_drawn(phrase))
    }
}
