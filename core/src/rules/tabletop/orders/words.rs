//! Names in an order: they may hold spaces, and are quoted where they could be taken for syntax.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::kit::words::{Word, Words};
use crate::rules::tabletop::prelude::*;
use crate::rules::tabletop::setup::limits::{NAME_BYTES, TEXT_BYTES};

/// The hyphen, and all that word processors and phones make of it.
pub const DASHES: [char; 8] = [
    '-', '\u{2010}', '\u{2011}', '\u{2012}', '\u{2013}', '\u{2014}', '\u{2212}', '\u{ff0d}',
];

/// The longest name, in quotation marks and with each of its own doubled.
pub const PHRASE_BYTES: usize = 2 * NAME_BYTES + 2;
/// Enough to see a verb, a count and a name.
const OPENING_BYTES: usize = PHRASE_BYTES + NAME_BYTES;

/// Words that mean something in an order. A name that holds one is printed in quotation marks.
fn is_keyword(word: &[u8]) -> bool {
    let mut lower = [0; 8];
    let Some(lower) = lower.get_mut(..word.len()) else {
        return false;
    };
    for (lower, byte) in lower.iter_mut().zip(word) {
        *lower = byte.to_ascii_lowercase();
    }
    matches!(
        &*lower,
        b"at"
            | b"to"
            | b"as"
            | b"via"
            | b"for"
            | b"from"
            | b"with"
            | b"hidden"
            | b"secret"
            | b"secretly"
            | b"chit"
            | b"note"
            | b"wins"
    )
}

/// Whether a name reads and prints as it stands: letters, digits and dashes, in words that mean
/// nothing in an order.
pub fn is_plain(name: &str) -> bool {
    let is_plain_word = |word: &[u8]| {
        let plain = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'-';
        !word.is_empty() && word.iter().all(plain) && !is_keyword(word)
    };
    name.len() <= NAME_BYTES
        && name
            .as_bytes()
            .split(|byte| *byte == b' ')
            .all(is_plain_word)
}

/// One line with single spaces, and nothing that could steer a terminal or reorder the text.
pub fn tidy(text: &str) -> Ruled<Cow<'_, str>> {
    if crate::kit::words::is_tidy(text) {
        return Ok(text.into());
    }
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let reorders = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    match line.chars().find(|c| c.is_control() || reorders(*c)) {
        Some(c) => Err(Refusal::new(format!(
            "this text holds the control character U+{:04X}",
            u32::from(c)
        ))),
        None => Ok(line.into()),
    }
}

/// Phones and mail programs curl quotation marks.
pub fn straighten(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let double = text.replace(['\u{201c}', '\u{201d}', '\u{201e}'], "\"");
    double.replace(['\u{2018}', '\u{2019}'], "'").into()
}

/// One spelling for texts that look the same: accents composed, no full-width letter, and nothing
/// that is invisible.
pub fn alike(text: &str) -> Cow<'_, str> {
    let is_invisible = |c: char| {
        matches!(
            c,
            '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}'
        )
    };
    // Only letters and digits, since a full-width comma parts no cells.
    let narrowed = |c: char| match c {
        '\u{ff10}'..='\u{ff19}' | '\u{ff21}'..='\u{ff3a}' | '\u{ff41}'..='\u{ff5a}' => {
            char::from((u32::from(c) - 0xfee0) as u8)
        }
        _ => c,
    };
    let is_odd = |c: char| is_invisible(c) || narrowed(c) != c;
    if text.is_ascii() || is_nfc(text) && !text.contains(is_odd) {
        return text.into();
    }
    let visible = text.chars().filter(|c| !is_invisible(*c));
    Cow::Owned(visible.map(narrowed).nfc().collect())
}

/// The length of the quotation with which `text` starts, if one of `ends` or nothing follows it. A
/// mark inside one is doubled.
fn quotation_of(text: &str, longest: usize, ends: &[u8]) -> Option<usize> {
    let bytes = text.as_bytes();
    let mark = *bytes.first().filter(|mark| matches!(mark, b'"' | b'\''))?;
    let mut at = 1;
    while at <= 2 * longest + 1 {
        if *bytes.get(at)? == mark {
            match bytes.get(at + 1) {
                Some(next) if *next == mark => at += 1,
                Some(next) if !ends.contains(next) => {}
                _ => return Some(at + 1),
            }
        }
        at += 1;
    }
    None
}

/// A quoted name.
fn quotation(text: &str) -> Option<usize> {
    quotation_of(text, NAME_BYTES, b" ,:")
}

/// A quoted name or purpose, in an order of several parts.
fn long_quotation(text: &str) -> Option<usize> {
    let longest = if text.starts_with('"') {
        TEXT_BYTES
    } else {
        NAME_BYTES
    };
    quotation_of(text, longest, b" ,:;")
}

/// As `words`, in a line that may hold a quoted purpose.
pub fn long_words(line: &str) -> Words<'_> {
    Words::quoting(line, long_quotation)
}

/// What a text says, if it is all in double quotation marks.
pub fn unquote_text(text: &str) -> Option<String> {
    let is_quoted = text.starts_with('"') && long_quotation(text) == Some(text.len());
    is_quoted.then(|| text[1..text.len() - 1].replace("\"\"", "\""))
}

/// The parts of a line between those semicolons after which `opens` finds a new part. It is shown
/// only the opening of what follows, or a line of semicolons would take quadratic time.
pub fn clauses<'a>(line: &'a str, opens: impl Fn(&'a str) -> bool) -> Vec<&'a str> {
    let opening = |rest: &'a str| &rest[..rest.floor_char_boundary(OPENING_BYTES)];
    let mut clauses = Vec::new();
    let (mut start, mut at) = (0, 0);
    while let Some(byte) = line.as_bytes().get(at) {
        let opens_word = at == start || line.as_bytes()[at - 1] == b' ';
        if *byte == b';' && opens(opening(line[at + 1..].trim_start())) {
            clauses.push(&line[start..at]);
            start = at + 1;
        } else if opens_word && let Some(length) = long_quotation(&line[at..]) {
            at += length - 1;
        }
        at += 1;
    }
    clauses.push(&line[start..]);
    let trimmed = clauses.into_iter().map(|it| it.trim_matches([';', ' ']));
    trimmed.filter(|clause| !clause.is_empty()).collect()
}

/// The first few words of a text as phrases, the longest first, each with the rest of the text.
pub fn openings(text: &str) -> Vec<(&str, &str)> {
    let text = text.trim();
    let phrase = |word: Word<'_>| text.split_at(text.len() - word.after.len());
    let phrases = words(text).take(5).map(phrase);
    let mut phrases: Vec<_> = phrases
        .map(|(head, rest)| (head.trim_end(), rest))
        .collect();
    phrases.reverse();
    phrases
}

/// The words of a tidy line. A quotation is one word.
pub fn words(line: &str) -> Words<'_> {
    Words::quoting(line, quotation)
}

/// The text before and after the first of these keywords.
pub fn split<'a>(line: &'a str, keywords: &[&str]) -> Option<(&'a str, &'a str)> {
    let joint = words(line).find(|word| word.is(keywords))?;
    Some((joint.before, joint.after))
}

/// The line without one of these keywords at its start or end, and whether there was one.
pub fn flag<'a>(line: &'a str, keywords: &[&str]) -> (&'a str, bool) {
    let at_an_end = |word: &Word| word.before.is_empty() || word.after.is_empty();
    match words(line).find(|word| at_an_end(word) && word.is(keywords)) {
        Some(word) if word.before.is_empty() => (word.after, true),
        Some(word) => (word.before, true),
        None => (line, false),
    }
}

/// The items between commas. A comma in a quotation is part of its item.
pub fn items(line: &str) -> Vec<&str> {
    let mut items = Vec::new();
    let (mut start, mut at) = (0, 0);
    while let Some(byte) = line.as_bytes().get(at) {
        let opens_word = at == start || line.as_bytes()[at - 1] == b' ';
        if *byte == b',' {
            items.push(line[start..at].trim());
            start = at + 1;
        } else if opens_word && let Some(length) = quotation(&line[at..]) {
            at += length - 1;
        }
        at += 1;
    }
    items.push(line[start..].trim());
    items.retain(|item| !item.is_empty());
    items
}

pub fn unquote(phrase: &str) -> Cow<'_, str> {
    if quotation(phrase) != Some(phrase.len()) {
        return phrase.into();
    }
    let (mark, inner) = (&phrase[..1], phrase[1..phrase.len() - 1].trim());
    if inner.contains(mark) {
        inner.replace(&mark.repeat(2), mark).into()
    } else {
        inner.into()
    }
}

/// The name in a phrase. `what` says what is named, such as "the piece".
pub fn name(phrase: &str, what: &str) -> Ruled<String> {
    sized(unquote(phrase).into_owned(), what)
}

/// A name from a file or a ruling, in the form that an order would give it.
pub fn given_name(text: &str, what: &str) -> Ruled<String> {
    sized(straighten(&tidy(text)?).into_owned(), what)
}

fn sized(name: String, what: &str) -> Ruled<String> {
    match name.len() {
        0 => Err(Refusal::new(format!("{what} is not named"))),
        1..=NAME_BYTES => Ok(name),
        length => Err(Refusal::new(format!(
            "the name of {what} is {length} bytes long, and the most is {NAME_BYTES}"
        ))),
    }
}

/// Appends a space and a name, spelt so that `name` reads it back.
pub fn push_name(line: &mut String, name: &str) {
    let misleads = |word: &[u8]| matches!(word, [b'"' | b'\'', ..]) || is_keyword(word);
    let mut words = name.as_bytes().split(|byte| *byte == b' ');
    if name.ends_with([',', ':']) || words.any(misleads) {
        push_quoted(line, name);
    } else {
        line.push(' ');
        line.push_str(name);
    }
}

pub fn push_quoted(line: &mut String, name: &str) {
    line.push(' ');
    line.push_str(&quoted(name));
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// A whole number with no sign.
pub fn number<T: std::str::FromStr>(word: &str) -> Option<T> {
    let digits = word.bytes().all(|byte| byte.is_ascii_digit());
    word.parse().ok().filter(|_| digits)
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn each_semicolon_costs_a_look_at_a_bounded_part_of_the_line() {
        let (line, longest) = (";é".repeat(2_000) + ";roll", Cell::new(0));
        let opens = |next: &str| {
            longest.set(longest.get().max(next.len()));
            next == "roll"
        };
        assert_eq!(clauses(&line, opens)[1], "roll");
        assert!(longest.get() <= OPENING_BYTES);
    }
}
