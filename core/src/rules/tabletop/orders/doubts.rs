//! Words that could be read two ways, which are refused with both readings.

use super::plain_dice::{digits, shape};
use super::throw::Throw;
use super::words::{DASHES, quoted};
use crate::kit::words::is_any;
use crate::rules::tabletop::prelude::*;
use crate::rules::tabletop::setup::table::Table;

/// Each reading is what it means, and how to write it so that it can mean nothing else.
pub fn two_ways(typed: &str, one: (&str, &str), other: (&str, &str)) -> Refusal {
    Refusal::new(format!(
        "`{typed:.200}` could be read two ways: as {}, or as {}",
        one.0, other.0
    ))
    .with_hint(format!(
        "write `{:.200}` for the first, or `{:.200}` for the second",
        one.1, other.1
    ))
}

/// The "+1" of "+1", "(+1)" or "drm+1", but nothing of "3-1" or "-1st".
fn signed(word: &str) -> Option<i64> {
    let word = word
        .trim_start_matches("drm")
        .trim_start_matches(['=', ':']);
    let (sign, rest) = match word.strip_prefix(['+', '\u{ff0b}']) {
        Some(rest) => (1, rest),
        None => (-1, word.strip_prefix(DASHES)?),
    };
    let (amount, rest) = digits(rest);
    let is_ordinal = ["st", "nd", "rd", "th"].contains(&rest);
    Some(sign * i64::from(amount.parse::<i32>().ok().filter(|_| !is_ordinal)?))
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && digits(word).1.is_empty()
}

/// What a word of a purpose may have been meant as, and an example of how that is written.
fn meant_as(before: &[&str], word: &str, next: &str, throw: &Throw) -> Option<[String; 2]> {
    let opens = before.is_empty();
    let is_joined = before
        .last()
        .is_none_or(|last| is_any(last, &["and", "&", "+", "then", "plus", "with"]));
    // Elsewhere, "d4" may well be a hex.
    if shape(word).is_some_and(|(count, ..)| is_joined || !count.is_empty()) {
        return Some(["more dice".into(), format!("{throw}; {word}")]);
    }
    let crosses = ['x', '\u{d7}'];
    let times = word.strip_prefix(crosses).or(word.strip_suffix(crosses));
    let times = times.or((next == "times").then_some(word));
    if let Some(times) = times.filter(|times| is_number(times)) {
        return Some(["several rolls".into(), format!("{times}x{throw}")]);
    }
    let is_several = throw.terms.iter().any(|term| term.count > 1);
    let picks = is_any(word, &["highest", "lowest"])
        || before.len() < 2 && is_any(word, &["advantage", "disadvantage"])
        || opens && is_any(word, &["drop", "keep", "best", "worst"]) && is_number(next)
        || opens && is_any(word, &["high", "low", "best", "worst"]) && matches!(next, "" | "of");
    if picks && is_several {
        return Some(["a choice among the dice".into(), "4d6kh3".into()]);
    }
    let compares = word.starts_with(['<', '>', '=', '@', '\u{2264}', '\u{2265}']);
    // "hits on 8+" after 2d6 speaks of the total, since no one die shows 8.
    let is_face = |face: i32| throw.terms.iter().any(|term| face <= term.die.range().1);
    let target = word
        .strip_suffix(['+', 's'])
        .and_then(|face| face.parse().ok());
    let is_target = target.is_some_and(is_face) || is_any(word, &["sixes"]);
    if opens && compares || is_target && is_several && !throw.counts_hits() {
        return Some(["a count of hits".into(), "5d6>=5".into()]);
    }
    if word == "percentile" && is_several {
        return Some(["tens and units".into(), "d100".into()]);
    }
    let scales = word.starts_with(['*', '/', '!']) || is_any(word, &["doubled", "halved", "times"]);
    let again = ["reroll", "re-roll", "rerolling", "exploding", "explode"];
    (opens && (scales || is_any(word, &again)))
        .then(|| ["a change to the dice".into(), "2d6*3".into()])
}

/// Refuses a purpose, typed without quotation marks, that may have been meant as part of the dice.
pub fn vet_purpose(purpose: &str, throw: &Throw) -> Ruled {
    let lower = purpose.to_lowercase();
    let bare = lower.split(' ');
    let words: Vec<&str> = bare
        .map(|word| word.trim_matches(['(', ')', '[', ']', ',', ';', '.']))
        .collect();
    let doubt = |meaning: &str, spelling: &str| {
        let quoted = format!("{throw} {}", quoted(purpose));
        let as_text = (&*format!("{throw} alone, with a purpose"), &*quoted);
        let typed = format!("{throw} {purpose}");
        Err(two_ways(&typed, (meaning, spelling), as_text))
    };
    let mut modifiers = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let next = words.get(at + 1).copied().unwrap_or_default();
        if let Some([meaning, spelling]) = meant_as(&words[..at], word, next, throw) {
            return doubt(&meaning, &spelling);
        }
        modifiers.extend(match *word {
            "+" | "plus" | "drm" | "add" if is_number(next) => signed(&format!("+{next}")),
            "minus" | "less" | "subtract" if is_number(next) => signed(&format!("-{next}")),
            _ => signed(word),
        });
    }
    // Figures that add up to the modifier only explain it.
    let sum: i64 = modifiers.iter().sum();
    if modifiers.is_empty() || sum == i64::from(throw.modifier) {
        return Ok(());
    }
    let mut modified = throw.clone();
    modified.modifier = i32::try_from(sum + i64::from(throw.modifier)).unwrap_or(i32::MAX);
    doubt(&format!("a modifier of {sum:+}"), &modified.to_string())
}

/// Refuses a purpose that has a column beside a table's name, or after "on" and a mistyped one.
pub fn vet_for_table(setup: &Setup, purpose: &str, throw: &Throw) -> Ruled {
    let words: Vec<&str> = purpose
        .split(' ')
        .map(|it| it.trim_matches([',', '(', ')']))
        .collect();
    let has = |table: &Table, word: &str| {
        table.columns.len() > 1 && (table.find_column(word).is_some() || table.band(word).is_some())
    };
    let meant = |at: usize| {
        let named = &setup.tables[setup.find_table(words[at])?];
        let beside = [words.get(at + 1), at.checked_sub(1).map(|at| &words[at])];
        Some((
            named,
            *beside.into_iter().flatten().find(|word| has(named, word))?,
        ))
    };
    let mistyped = |at: usize| match words[at..] {
        [on, _, odds, ..] if on.eq_ignore_ascii_case("on") && odds.contains(':') => {
            Some((setup.tables.iter().find(|table| has(table, odds))?, odds))
        }
        _ => None,
    };
    let Some((table, column)) = (0..words.len()).find_map(|at| meant(at).or_else(|| mistyped(at)))
    else {
        return Ok(());
    };
    let looked_up = format!("{throw} on {} {column}", table.name);
    let quoted = format!("{throw} {}", quoted(purpose));
    let readings = [
        ("a roll on a table", &*looked_up),
        ("one on none", &*quoted),
    ];
    Err(two_ways(purpose, readings[0], readings[1]))
}
