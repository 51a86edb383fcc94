//! Dice as the dice servers write them: `3x2d6+1`, `d6+d8`, `4d6kh3`, `5d6>=5`, `3@2`, `d0-9`.

use std::sync::Arc;

use super::doubts::two_ways;
use super::plain_dice::{
    bounded_modifier, cannot_roll, dice_count, digits, numbered_dice, shape, too_many_rolls,
};
use super::throw::{Die, Hits, Keep, Term, Throw};
use super::words::{DASHES, number, words};
use crate::rules::tabletop::prelude::*;
use crate::rules::tabletop::setup::limits::{KINDS_IN_A_ROLL, MODIFIER, NAME_BYTES};

const TIMES: [char; 3] = ['x', 'X', '\u{d7}'];

/// What is left of a text. A method that finds nothing leaves it as it was.
#[derive(Clone, Copy)]
struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = read(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    fn space(&mut self) -> &mut Self {
        self.0 = self.0.trim_start();
        self
    }

    fn sign(&mut self, signs: &[char]) -> Option<()> {
        self.0 = self.0.strip_prefix(signs)?;
        Some(())
    }

    /// The first of these, in any case.
    #[inline]
    fn letters(&mut self, choices: &[&'static str]) -> Option<&'static str> {
        let opens = |choice: &&&str| {
            let start = self.0.as_bytes().get(..choice.len());
            start.is_some_and(|start| start.eq_ignore_ascii_case(choice.as_bytes()))
        };
        let found = choices.iter().find(opens)?;
        self.0 = &self.0[found.len()..];
        Some(found)
    }

    fn at_word_end(self) -> Option<()> {
        (!self.0.starts_with(char::is_alphanumeric)).then_some(())
    }

    /// One of these as a whole word, after any space.
    fn word(&mut self, choices: &[&'static str]) -> Option<&'static str> {
        let start = Cursor(self.0.trim_start());
        choices.iter().find_map(|choice| {
            let mut ahead = start;
            let found = ahead.letters(&[choice])?;
            ahead.at_word_end()?;
            *self = ahead;
            Some(found)
        })
    }

    fn number(&mut self) -> Option<i32> {
        let (found, rest) = digits(self.0);
        let found = number(found)?;
        self.0 = rest;
        Some(found)
    }

    /// "2" or "two".
    fn amount(&mut self) -> Option<i32> {
        let spelt = ["one", "two", "three", "four", "five"];
        match self.word(&spelt) {
            Some(word) => (1..).zip(spelt).find(|it| it.1 == word).map(|it| it.0),
            None => self.attempt(|it| {
                let amount = it.space().number()?;
                it.at_word_end().map(|()| amount)
            }),
        }
    }
}

/// The dice with which a text starts.
pub struct Notation<'a> {
    pub times: u8,
    pub throw: Throw,
    /// All that follows them.
    pub rest: &'a str,
}

struct Scanner<'a> {
    field: Field<'a>,
    text: &'a str,
    at: Cursor<'a>,
}

/// Whether `text` starts with dice, even if they cannot be rolled.
pub fn starts(field: Field<'_>, text: &str) -> bool {
    let at = Cursor(text);
    let mut scanner = Scanner { field, text, at };
    !matches!(scanner.repeats_before(), Ok(None)) || scanner.term().is_some()
}

pub fn read<'a>(field: Field<'a>, text: &'a str) -> Ruled<Notation<'a>> {
    let at = Cursor(text);
    Scanner { field, text, at }.read()
}

impl<'a> Scanner<'a> {
    fn refuse(&self, why: &str) -> Refusal {
        cannot_roll(self.text, why)
    }

    /// The text up to a cursor.
    fn before(&self, at: Cursor<'_>) -> &'a str {
        self.text[..self.text.len() - at.0.len()].trim_end()
    }

    fn read(mut self) -> Ruled<Notation<'a>> {
        let mut times = self.repeats_before()?;
        let first = self.term().unwrap_or(Err("these are no dice".into()));
        let mut throw = Throw::new(first.map_err(|why| self.refuse(&why))?, 0);
        let mut sum = 0;
        loop {
            let last = throw.terms.last_mut().expect("a throw has a term");
            if self.keep(last)? || self.hits(last)? || sum == 0 && self.weight(last)? {
                continue;
            }
            if let Some(term) = self.further_term(last) {
                throw.terms.push(term.map_err(|why| self.refuse(&why))?);
            } else if let Some(amount) = self.modifier(&throw)? {
                sum += i64::from(amount);
            } else if times.is_none()
                && let Some(repeats) = self.repeats_after()?
            {
                times = Some(repeats);
            } else {
                break;
            }
            if throw.terms.len() > KINDS_IN_A_ROLL {
                return Err(self.refuse(&format!("a roll has {KINDS_IN_A_ROLL} terms at most")));
            }
        }
        throw.modifier = bounded_modifier(sum).map_err(|why| self.refuse(&why))?;
        self.at.sign(&[',', ':', '.']);
        let rest = self.at.0;
        if !rest.is_empty() && !rest.starts_with(' ') {
            let unread = rest.split(' ').next().unwrap_or_default();
            return Err(self
                .refuse(&format!("`{unread}` means nothing here"))
                .with_hint(
                    "write dice such as `2d6+1`, `d6+d8`, `3x2d6`, `4d6kh3`, `5d6>=5` or `d0-9`; \
                 a die that is rolled again takes another `roll`",
                ));
        }
        let times = match times.unwrap_or(1) {
            0 => return Err(self.refuse("a roll is made at least once")),
            times => u8::try_from(times).map_err(|_| too_many_rolls())?,
        };
        let rest = rest.trim_start();
        Ok(Notation { times, throw, rest })
    }

    /// "3x", "3#", "3 times" or the "4" of "4 2d6".
    fn repeats_before(&mut self) -> Ruled<Option<i32>> {
        let mut ahead = self.at;
        let Some(times) = ahead.number() else {
            return Ok(None);
        };
        let is_spaced = ahead.0.starts_with(' ');
        let is_marked = ahead.word(&["times"]).is_some()
            || ahead.space().sign(&TIMES).or(ahead.sign(&['#'])).is_some();
        let at = *ahead.space();
        let is_followed = Scanner { at, ..*self }.term().is_some();
        match shape(at.0) {
            Some(("", sides, _)) if is_spaced && !is_marked => Err(two_ways(
                &format!("{times} d{sides}"),
                ("dice that are added", &format!("{times}d{sides}")),
                ("separate rolls", &format!("{times}xd{sides}")),
            )),
            dice if is_followed && (is_marked || is_spaced && dice.is_some()) => {
                self.at = at;
                Ok(Some(times))
            }
            _ => Ok(None),
        }
    }

    /// "x4", "4 times" or "twice".
    fn repeats_after(&mut self) -> Ruled<Option<i32>> {
        let dice = self.before(self.at);
        let crossed = self.at.attempt(|it| {
            it.space().sign(&TIMES)?;
            it.amount()
        });
        match crossed {
            // Few people want ten rolls, and many tables want a roll in tens.
            Some(times) if times > 0 && times % 10 == 0 => Err(two_ways(
                self.before(self.at),
                ("separate rolls", &format!("{times}x{dice}")),
                ("one roll that is multiplied", &format!("{dice}*{times}")),
            )),
            Some(times) => Ok(Some(times)),
            None => Ok(self.at.word(&["twice"]).map(|_| 2).or_else(|| {
                self.at.attempt(|it| {
                    let times = it.amount()?;
                    it.word(&["times"]).map(|_| times)
                })
            })),
        }
    }

    fn term(&mut self) -> Option<Result<Term, String>> {
        let (count, rest) = digits(self.at.0);
        let mut ahead = Cursor(rest);
        let counted = |die| Ok(Term::new(dice_count(count)?, die));
        let from = |least: i32, most: i32| match u8::try_from(most.saturating_add(1 - least)) {
            Ok(sides @ 2..) if least == 0 => counted(Die::FromZero(sides)),
            Ok(sides @ 2..) => counted(Die::FromOne(sides)),
            _ => Err("a die has 2 to 255 sides".to_owned()),
        };
        let term = if let Some((least, most)) = ahead.attempt(range) {
            from(least, most)
        } else if let Some(sides) = ahead.attempt(zeroed) {
            from(0, sides - 1)
        } else if let Some((count, sides, rest)) = shape(self.at.0) {
            ahead = Cursor(rest);
            numbered_dice(count, sides)
        } else if !count.is_empty() && ahead.sign(&['@']).is_some() {
            let hits = Some(Hits::AtMost(
                ahead.number().filter(|it| (1..=6).contains(it))?,
            ));
            counted(Die::Usual(6)).map(|term| Term { hits, ..term })
        } else {
            counted(self.named_die(&mut ahead)?)
        };
        self.at = ahead;
        Some(term)
    }

    /// "d[Battle]", "dBattle" or "Battle", and then perhaps "dice".
    fn named_die(&self, ahead: &mut Cursor<'a>) -> Option<Die> {
        let setup = self.field.setup;
        let bracketed = ahead.attempt(|it| {
            it.letters(&["d["])?;
            let (name, rest) = it.0.split_once(']')?;
            it.0 = rest;
            setup.die_named(name)
        });
        let bare = |it: &mut Cursor<'a>| {
            let near = it.space().0.char_indices().take(NAME_BYTES + 1);
            let ends = near.filter(|(_, c)| !c.is_alphanumeric()).map(|(at, _)| at);
            let whole = Some(it.0.len()).filter(|length| *length <= NAME_BYTES);
            let found = ends.chain(whole).filter_map(|end| {
                let die = setup.die_named(&it.0[..end])?;
                Some((die, end))
            });
            let (die, end) = found.last()?;
            it.0 = &it.0[end..];
            it.word(&["dice", "die"]);
            Some(die)
        };
        if setup.dice.is_empty() {
            return None;
        }
        let die = bracketed
            .or_else(|| ahead.attempt(bare))
            .or_else(|| ahead.attempt(|it| it.letters(&["d"]).and_then(|_| bare(it))))?;
        Some(Die::Named(Arc::clone(die)))
    }

    fn plus_or_minus(&mut self) -> Option<i32> {
        self.at.attempt(|it| match it.word(&["plus", "minus"]) {
            Some(word) => Some(if word == "plus" { 1 } else { -1 }),
            None if it.space().sign(&['+', '\u{ff0b}']).is_some() => Some(1),
            None => it.sign(&DASHES).map(|()| -1),
        })
    }

    /// "+ d8", or the "1@4" of "3@2 1@4".
    fn further_term(&mut self, last: &Term) -> Option<Result<Term, String>> {
        let start = self.at;
        let sign = self.plus_or_minus().or_else(|| {
            self.at.sign(&[',']);
            let is_hits = digits(self.at.space().0).1.starts_with('@');
            (is_hits && last.hits.is_some()).then_some(1)
        });
        self.at.space();
        let term = sign.and_then(|weight| Some(self.term()?.map(|term| Term { weight, ..term })));
        if term.is_none() {
            self.at = start;
        }
        term
    }

    fn modifier(&mut self, throw: &Throw) -> Ruled<Option<i32>> {
        let start = self.at;
        let Some(sign) = self.plus_or_minus() else {
            return Ok(None);
        };
        // A dash between spaces is also how people set off a remark.
        let sets_off = sign < 0
            && self.at.0.starts_with(' ')
            && self.text[..self.text.len() - self.at.0.len()].ends_with(DASHES);
        let remark = self.at.space().0;
        let amount = self.at.amount().filter(|_| {
            let goes_on = self
                .at
                .attempt(|it| it.sign(&['.', ',', '/']).and(it.number()));
            goes_on.is_none()
        });
        let Some(amount) = amount else {
            self.at = start;
            return Ok(None);
        };
        let mut ahead = self.at;
        let joint = ahead.sign(&DASHES).or_else(|| ahead.sign(&[':']));
        let joint = joint.or_else(|| ahead.word(&["to"]).map(drop));
        let is_odds = joint.is_some() && ahead.amount().is_some();
        let most = |term: &Term| i32::from(term.count) * term.die.range().1;
        let is_large = amount > throw.terms.iter().map(most).sum();
        let names_piece = words(remark).take(4).any(|word| {
            let name = &remark[..remark.len() - word.after.len()];
            !word.before.is_empty() && self.field.state.piece_named(name.trim_end()).is_some()
        });
        if sets_off && (is_odds || is_large || names_piece) {
            let dice = self.before(start);
            return Err(two_ways(
                self.text,
                ("a modifier", &format!("{dice}-{remark}")),
                ("a purpose", &format!("{dice} \"{remark}\"")),
            ));
        }
        Ok(Some(sign * amount))
    }

    /// "kh3", "dl1", "drop lowest" or "keep the best two".
    fn keep(&mut self, term: &mut Term) -> Ruled<bool> {
        let Some((keeps, highest, amount)) = self.at.attempt(short_keep).or_else(|| {
            self.at.attempt(|it| {
                it.sign(&[',']);
                let verb = it.word(&["keep", "keeping", "take", "drop", "dropping", "discard"])?;
                it.word(&["the"]);
                let before = it.amount();
                let end = it.word(&["highest", "best", "high", "lowest", "worst", "low"])?;
                let amount = before.or_else(|| it.amount()).unwrap_or(1);
                it.word(&["dice", "die"]);
                let highest = matches!(end, "highest" | "best" | "high");
                Some((!verb.starts_with('d'), highest, amount))
            })
        }) else {
            return Ok(false);
        };
        let count = i32::from(term.count);
        if term.keep.is_some() || term.hits.is_some() || !(1..count).contains(&amount) {
            return Err(self.refuse("it must keep some of its dice, and drop some, once"));
        }
        let kept = if keeps { amount } else { count - amount } as u8;
        term.keep = Some(match keeps == highest {
            true => Keep::Highest(kept),
            false => Keep::Lowest(kept),
        });
        Ok(true)
    }

    /// ">=5", "=6" or "hits on 5+".
    fn hits(&mut self, term: &mut Term) -> Ruled<bool> {
        let (dice, (least, most)) = (self.before(self.at), term.die.range());
        let mut ahead = self.at;
        let signed = ahead.attempt(|it| {
            it.letters(&["cs"]);
            let signs = [
                ">=", "=>", "\u{2265}", "<=", "=<", "\u{2264}", ">", "<", "=",
            ];
            let sign = it.letters(&["t"]).or_else(|| it.space().letters(&signs))?;
            Some((sign, it.space().number()?))
        });
        let worded = || {
            let (sign, target) = ahead.attempt(|it| worded_hits(it, least, most))?;
            // "2d6 hits on 8+" speaks of the total.
            (term.count > 1 && (least..=most).contains(&target)).then_some((sign, target))
        };
        let Some((sign, target)) = signed.or_else(worded) else {
            return Ok(false);
        };
        let either = |one: (&str, i32), other: (&str, i32)| {
            let [one, other] = [one, other].map(|(sign, target)| {
                let end = if sign == ">=" { "more" } else { "less" };
                let meaning = format!("hits on {target} or {end}");
                (meaning, format!("{dice}{sign}{target}"))
            });
            let typed = self.before(ahead);
            Err(two_ways(typed, (&one.0, &one.1), (&other.0, &other.1)))
        };
        if term.hits.is_some() || term.weight.abs() > 1 || !(least..=most).contains(&target) {
            let why = format!("hits are counted die by die, and each shows {least} to {most}");
            return Err(self.refuse(&why));
        }
        term.hits = Some(match sign {
            // Some servers take ">5" to include the 5, and some do not.
            ">" => return either((">=", target), (">=", target + 1)),
            "<" => return either(("<=", target), ("<=", target - 1)),
            "on" if target != least && target != most => {
                return either((">=", target), ("<=", target));
            }
            "=" | "on" => Hits::Exactly(target),
            "<=" | "=<" | "\u{2264}" => Hits::AtMost(target),
            _ => Hits::AtLeast(target),
        });
        self.at = ahead;
        Ok(true)
    }

    /// "*10".
    fn weight(&mut self, term: &mut Term) -> Ruled<bool> {
        let Some(weight) = self.at.attempt(|it| {
            it.space().sign(&['*'])?;
            it.space().number()
        }) else {
            return Ok(false);
        };
        if term.weight.abs() > 1 || !(1..=MODIFIER).contains(&weight) {
            return Err(self.refuse(&format!("dice are multiplied once, by 1 to {MODIFIER}")));
        }
        term.weight *= weight;
        Ok(true)
    }
}

/// "d0-9", "d1-10", "d00-99" or "d[0..9]".
fn range(it: &mut Cursor<'_>) -> Option<(i32, i32)> {
    it.letters(&["d"])?;
    let opened = it.sign(&['[', '{', '(']);
    let least = it.number().filter(|least| *least <= 1)?;
    it.letters(&[".."]).map(drop).or_else(|| it.sign(&DASHES))?;
    let most = it.number()?;
    opened.map_or(Some(()), |()| it.sign(&[']', '}', ')']))?;
    Some((least, most))
}

/// The sides of "z10" or "d10z".
fn zeroed(it: &mut Cursor<'_>) -> Option<i32> {
    let mark = it.letters(&["dz", "z", "d"])?;
    let sides = it.number()?;
    (mark != "d" || it.letters(&["z"]).is_some()).then_some(sides)
}

/// Whether it keeps, whether it speaks of the highest, and of how many.
fn short_keep(it: &mut Cursor<'_>) -> Option<(bool, bool, i32)> {
    let attached = it.attempt(|it| it.letters(&["d"]).and_then(|_| it.number()));
    if let Some(amount) = attached {
        return Some((false, false, amount));
    }
    let mark = it.space().letters(&["kh", "kl", "dh", "dl", "k"])?;
    let amount = it.number();
    if amount.is_none() {
        it.at_word_end().filter(|()| mark != "k")?;
    }
    let highest = !mark.ends_with('l');
    Some((mark.starts_with('k'), highest, amount.unwrap_or(1)))
}

/// "hits on 5+", "hitting on 2 or less", "hit on 5-6". The sign is "on" where the words give none.
fn worded_hits(it: &mut Cursor<'_>, least: i32, most: i32) -> Option<(&'static str, i32)> {
    it.sign(&[',']);
    it.word(&[
        "hits", "hit", "hitting", "needing", "need", "counting", "count",
    ])?;
    it.word(&["on"]);
    it.word(&["a"]);
    let target = it.space().number()?;
    it.letters(&["'s", "s"]);
    if it.word(&["or more", "or higher", "or above"]).is_some() || it.sign(&['+']).is_some() {
        return Some((">=", target));
    }
    if it.word(&["or less", "or lower", "or under"]).is_some() {
        return Some(("<=", target));
    }
    let last = it.attempt(|it| {
        let joint = it.word(&["to", "or", "and"]);
        if joint.is_none() {
            it.sign(&DASHES)?;
        }
        let is_span = matches!(joint, None | Some("to"));
        it.amount().filter(|last| is_span || last - target == 1)
    });
    match last {
        Some(last) if last == most => Some((">=", target)),
        Some(last) if target == least => Some(("<=", last)),
        Some(_) => None,
        None if it.sign(&DASHES).is_some() => Some(("<=", target)),
        None => it.at_word_end().map(|()| ("on", target)),
    }
}
