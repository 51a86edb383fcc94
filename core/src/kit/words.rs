//! The words of an order, and the manners that every game's parser has.
//!
//! A parser also reads the record, so nothing here may stop accepting what it once did, or give it
//! another meaning.

use std::borrow::Cow;

use super::names::{first_word, trim};
use super::refusing::Ruled;
use crate::play::Refusal;

/// The longest order that a player may type.
pub const ORDER_BYTES: usize = 20_000;

/// A word, with the text on either side of it.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub before: &'a str,
    pub text: &'a str,
    pub after: &'a str,
}

impl Word<'_> {
    pub fn is(&self, keywords: &[&str]) -> bool {
        is_any(self.text, keywords)
    }
}

#[inline]
pub fn is_any(word: &str, keywords: &[&str]) -> bool {
    keywords
        .iter()
        .any(|known| word.eq_ignore_ascii_case(known))
}

/// A cursor over the words of a line.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    line: &'a str,
    /// Where the last word read ends.
    read: usize,
    rest: &'a str,
    quotation: Option<fn(&str) -> Option<usize>>,
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    #[inline]
    fn next(&mut self) -> Option<Word<'a>> {
        let rest = Some(self.rest).filter(|rest| !rest.is_empty())?;
        let quoted = self.quotation.and_then(|length| length(rest)).unwrap_or(0);
        // A fold reads words by the thousand, and nearly all are ASCII with one space between.
        let plain = rest.as_bytes()[quoted..]
            .iter()
            .take_while(|byte| byte.is_ascii_graphic());
        let end = quoted + plain.count();
        let (text, after) = match rest.as_bytes()[end..] {
            [] => (rest, ""),
            [b' ', next, ..] if next.is_ascii_graphic() => (&rest[..end], &rest[end + 1..]),
            _ => {
                let end = rest[end..]
                    .find(char::is_whitespace)
                    .map_or(rest.len(), |more| end + more);
                (&rest[..end], rest[end..].trim_start())
            }
        };
        let before = &self.line[..self.read];
        (self.read, self.rest) = (self.line.len() - rest.len() + text.len(), after);
        Some(Word {
            before,
            text,
            after,
        })
    }
}

impl<'a> Words<'a> {
    /// Starts before the first word. Any white space parts words.
    pub fn new(line: &'a str) -> Self {
        let line = trim(line);
        Words {
            line,
            read: 0,
            rest: line,
            quotation: None,
        }
    }

    /// `quotation` gives the length of one with which a text starts. It counts as one word.
    pub fn quoting(line: &'a str, quotation: fn(&str) -> Option<usize>) -> Self {
        let quotation = Some(quotation);
        Words {
            quotation,
            ..Words::new(line)
        }
    }

    /// What has not been read.
    pub fn rest(self) -> &'a str {
        self.rest
    }

    /// The next word, or an empty one at the end.
    pub fn word(&mut self) -> &'a str {
        self.next().map_or("", |word| word.text)
    }

    /// Passes the next word if it is this one.
    pub fn eat(&mut self, keyword: &str) -> bool {
        let mut ahead = *self;
        let found = ahead.word().eq_ignore_ascii_case(keyword);
        if found {
            *self = ahead;
        }
        found
    }

    /// What has not been read, but for a joining word that may open it.
    pub fn past(mut self, joint: &str) -> &'a str {
        self.eat(joint);
        self.rest
    }

    /// A name of any number of words: all up to the first that `ends` it.
    pub fn until(&mut self, ends: impl Fn(&str) -> bool) -> &'a str {
        let (start, mut ahead) = (self.rest, *self);
        while ahead.next().is_some_and(|word| !ends(word.text)) {
            *self = ahead;
        }
        start[..start.len() - self.rest.len()].trim_end()
    }
}

/// The text before and after the first of some joining words.
pub fn split<'a>(text: &'a str, joints: &[&str]) -> Option<(&'a str, &'a str)> {
    let joint = Words::new(text).find(|word| word.is(joints))?;
    Some((joint.before, joint.after))
}

/// The text before `joint`, and what follows it if it is there.
pub fn optional<'a>(text: &'a str, joint: &str) -> (&'a str, Option<&'a str>) {
    split(text, &[joint]).map_or((text.trim(), None), |(head, tail)| (head, Some(tail)))
}

/// All but the last word, and the last.
pub fn last_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let parts = text.rsplit_once(char::is_whitespace);
    parts.map_or(("", text), |(head, last)| (head.trim_end(), last))
}

/// Reads the names of a list, which has commas or "and" between them. A name that holds "and" is
/// read whole if it can be. An empty list is read as one empty name, for `read` to refuse.
pub fn list<T>(text: &str, mut read: impl FnMut(&str) -> Ruled<T>) -> Ruled<Vec<T>> {
    let mut items = Vec::new();
    for item in text
        .split(',')
        .map(str::trim)
        .filter(|item| !item.is_empty())
    {
        let joined = || Words::new(item).any(|word| word.is(&["and"]));
        match read(item) {
            Err(_) if joined() => {
                let mut words = Words::new(item);
                while !words.rest().is_empty() {
                    let name = words.until(|word| is_any(word, &["and"]));
                    items.extend((!name.is_empty()).then(|| read(name)).transpose()?);
                    words.next();
                }
            }
            whole => items.push(whole?),
        }
    }
    if items.is_empty() {
        items.push(read("")?);
    }
    Ok(items)
}

/// Whether a text is printable ASCII with single spaces between its words, as the record's are.
pub fn is_tidy(text: &str) -> bool {
    // With no early exit, these two scans take many bytes at a time.
    let bytes = text.as_bytes();
    let printable = bytes
        .iter()
        .fold(true, |all, byte| all & (b' '..=b'~').contains(byte));
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    let doubled = pairs.fold(false, |any, (a, b)| any | ((*a == b' ') & (*b == b' ')));
    printable && !doubled && !text.starts_with(' ') && !text.ends_with(' ')
}

/// In lower case. The record's are so already, and are spared a copy.
pub fn lower(word: &str) -> Cow<'_, str> {
    match word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        true => word.into(),
        false => word.to_lowercase().into(),
    }
}

/// The word with which a form such as "move UNIT to HEX" begins.
pub fn verb(form: &str) -> &str {
    first_word(form).0
}

pub fn form_of<'a>(verb: &str, forms: &[&'a str]) -> Option<&'a str> {
    let opens = |form: &&str| {
        matches!(form.as_bytes().get(verb.len()), None | Some(b' ')) && form.starts_with(verb)
    };
    forms.iter().copied().find(opens)
}

/// Suggests the nearest verb of some forms or, if none is near, lists them.
pub fn unknown_order<'a>(typed: &str, forms: impl IntoIterator<Item = &'a str>) -> Refusal {
    let verbs: Vec<&str> = forms.into_iter().map(verb).collect();
    let refusal = match typed {
        "" => Refusal::new("the order is empty"),
        _ => Refusal::unknown("order", typed, &verbs),
    };
    refusal.or_hint(format!("the orders are: {}", verbs.join(", ")))
}

/// Says what is wrong with an order, and how to write it.
pub fn malformed(cause: impl Into<String>, form: &str) -> Refusal {
    Refusal::new(cause).with_hint(format!("write `{form}`"))
}

pub fn usage(form: &str) -> Refusal {
    malformed("this order is incomplete, or has words left over", form)
}

/// An order that is its verb alone.
pub fn bare<Order>(order: Order, verb: &str, rest: &str) -> Ruled<Order> {
    rest.is_empty().then_some(order).ok_or_else(|| usage(verb))
}

pub fn check_length(text: &str, most: usize) -> Ruled {
    let too_long = || Refusal::new(format!("an order is {most} bytes long at most"));
    (text.len() <= most).then_some(()).ok_or_else(too_long)
}

/// `check_length`, for a game whose revision 1 set no bound on the record: a longer order passes if
/// it is in the record's own spelling.
pub fn bounded<T>(text: &str, read: Ruled<T>, print: impl FnOnce(&T) -> String) -> Ruled<T> {
    match check_length(text, ORDER_BYTES) {
        Err(too_long) if !read.as_ref().is_ok_and(|order| print(order) == text) => Err(too_long),
        _ => read,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_holds_and_is_read_whole_before_it_is_parted() {
        let known = ["Smith", "Jones", "Smith and Jones"];
        let read = |name: &str| {
            let found = known.iter().position(|known| *known == name);
            found.ok_or_else(|| Refusal::new(format!("no `{name}`")))
        };
        assert_eq!(list("Smith and Jones", read), Ok(vec![2]));
        assert_eq!(list("Jones AND Smith", read), Ok(vec![1, 0]));
        assert_eq!(list("Smith, and Jones,", read), Ok(vec![0, 1]));
        assert_eq!(
            list("Smith and Brown", read).unwrap_err().reason,
            "no `Brown`"
        );
        assert_eq!(list(" , and", read).unwrap_err().reason, "no ``");
    }

    #[test]
    fn the_cursor_takes_any_spacing_and_stops_before_the_word_that_ends_a_name() {
        let mut words = Words::new(" 6\u{a0}AR \t AT  é ");
        assert_eq!(words.until(|word| is_any(word, &["at"])), "6\u{a0}AR");
        assert!(!words.eat("to") && words.eat("at"));
        assert_eq!([words.word(), words.word()], ["é", ""]);
    }

    #[test]
    fn only_the_records_spelling_may_pass_the_limit() {
        let long = "x".repeat(ORDER_BYTES + 1);
        assert_eq!(bounded(&long, Ok(()), |()| long.clone()), Ok(()));
        assert!(bounded(&long, Ok(()), |()| "x".into()).is_err());
        assert_eq!(bounded(&long[1..], Ok(()), |()| "x".into()), Ok(()));
    }
}
