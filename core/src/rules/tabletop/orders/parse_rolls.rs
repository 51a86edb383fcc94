//! Reads a `roll` order from revision 2: its dice, its table and column, and its purpose.

use std::borrow::Cow;

use super::doubts::{two_ways, vet_for_table, vet_purpose};
use super::notation::{self, Notation};
use super::parse::{free_text, is_verb};
use super::parse_attack::{self, shifts};
use super::plain_dice::too_many_rolls;
use super::throw::{Die, Throw};
use super::words::{clauses, long_words, openings, quoted, unquote, unquote_text, words};
use crate::kit::names::first_word;
use crate::kit::words::usage;
use crate::rules::tabletop::prelude::*;
use crate::rules::tabletop::setup::limits::ROLLS_IN_AN_ORDER;
use crate::rules::tabletop::setup::table::Table;

/// The line without "then pass" at its end, and whether it had that.
fn hands_over(line: &str) -> (&str, bool) {
    let ends = [
        "; then pass",
        ", then pass",
        " then pass",
        " and pass",
        "; pass",
        ";pass",
    ];
    let without = |end: &&str| {
        let (head, tail) = line.split_at_checked(line.len().checked_sub(end.len())?)?;
        tail.eq_ignore_ascii_case(end).then_some(head)
    };
    ends.iter()
        .find_map(without)
        .map_or((line, false), |head| (head, true))
}

fn past_verb(clause: &str) -> &str {
    match first_word(clause) {
        (verb, rest) if verb.eq_ignore_ascii_case("roll") => rest,
        _ => clause,
    }
}

/// A roll that `rolls.csv` names, written out.
fn expanded<'a>(setup: &Setup, text: &'a str) -> Cow<'a, str> {
    // No name of a roll may change what the record's spelling means.
    if setup.rolls.is_empty() || is_spelt_out(text) {
        return text.into();
    }
    let named = openings(text).into_iter().find_map(|(name, rest)| {
        let roll = setup.roll_named(&unquote(name))?;
        Some(match rest {
            "" if long_words(&roll.dice).count() == 1 => {
                format!("{} {}", roll.dice, quoted(&roll.name))
            }
            _ => format!("{} {rest}", roll.dice).trim_end().into(),
        })
    });
    named.map_or(text.into(), Cow::Owned)
}

pub fn rolls(field: Field<'_>, line: &str) -> Ruled<Order> {
    let (line, then_pass) = hands_over(line.trim_end_matches([';', ' ']));
    if line.is_empty() {
        return Err(usage("roll 2d6 PURPOSE"));
    }
    // A semicolon starts another roll only where dice follow, so a purpose may hold one.
    let starts_roll = |next| {
        let next = past_verb(next);
        let named = || openings(next).into_iter();
        notation::starts(field, next)
            || named().any(|(name, _)| field.setup.roll_named(name).is_some())
            || is_verb(first_word(next).0)
    };
    let (mut rolls, mut count) = (Vec::new(), 0);
    for (at, clause) in clauses(line, starts_roll).into_iter().enumerate() {
        let text = expanded(field.setup, past_verb(clause));
        if at > 0 && !notation::starts(field, &text) {
            let hint = "give it as an order of its own, or put the purpose in quotation marks";
            let readings = [("another order", ""), ("part of the purpose", "")];
            return Err(two_ways(clause, readings[0], readings[1]).with_hint(hint));
        }
        let roll = roll(field, &text)?;
        count += usize::from(roll.times);
        if count > ROLLS_IN_AN_ORDER {
            return Err(too_many_rolls());
        }
        rolls.push(roll);
    }
    Ok(Order::Roll { rolls, then_pass })
}

/// Whether dice are written as the record writes them.
fn is_spelt_out(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = rest.trim_start_matches('x');
    let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let sides = rest.strip_prefix('d');
    sides.is_some_and(|sides| sides.starts_with(|c: char| c.is_ascii_digit() || c == '['))
}

/// A table that a text names, with the words before and after it.
fn table_in<'a>(setup: &Setup, text: &'a str) -> Ruled<Option<(&'a str, usize, &'a str)>> {
    if setup.tables.is_empty() {
        return Ok(None);
    }
    let named = |text: &'a str| {
        openings(text).into_iter().find_map(|(name, rest)| {
            let table = setup.find_table(&unquote(name));
            let table = table.or_else(|| setup.find_table(name.trim_end_matches([',', ':'])))?;
            let mut rest = words(rest);
            if setup.tables[table].find_column("table").is_none() {
                rest.eat("table");
            }
            Some((table, rest.rest()))
        })
    };
    for on in long_words(text).filter(|word| word.is(&["on"])) {
        let past_article = words(words(on.after).past("the")).past("table");
        match named(on.after).or_else(|| named(past_article)) {
            Some((table, rest)) => return Ok(Some((on.before, table, rest))),
            // So that a mistyped table is not taken for a purpose.
            None if on.before.is_empty() && !on.after.is_empty() => {
                setup.table_named(&unquote(words(on.after).word()))?;
            }
            None => {}
        }
    }
    // "roll d6 crt 2:1" can mean nothing else.
    let has_column = |(table, rest): &(usize, &str)| {
        let table = &setup.tables[*table];
        table.columns.len() > 1 && column(table, rest).is_ok()
    };
    let found = named(text).filter(has_column);
    Ok(found.map(|(table, rest)| ("", table, rest)))
}

/// The column with which a text starts, by its heading or by a figure in its band.
fn column<'a>(table: &Table, text: &'a str) -> Ruled<(usize, &'a str)> {
    let find = |text: &'a str| {
        let phrases = openings(text);
        let by = |find: &dyn Fn(&str) -> Option<Ruled<usize>>| {
            phrases.iter().find_map(|(phrase, rest)| {
                let bare = phrase.trim_end_matches([',', ':']);
                let found = find(&unquote(phrase)).or_else(|| find(&unquote(bare)))?;
                Some(found.map(|column| (column, *rest)))
            })
        };
        by(&|name| table.find_column(name).map(Ok)).or_else(|| by(&|figure| table.band(figure)))
    };
    let mut past = words(text);
    let is_introduced = ["column", "col", "at"].iter().any(|word| past.eat(word));
    let found = find(text).or_else(|| find(past.rest()).filter(|_| is_introduced));
    found.unwrap_or_else(|| Err(table.no_column(&unquote(past.word()))))
}

/// Settles whether a `d10` or a `d100` starts at 0.
fn settle_zero(setup: &Setup, throw: &mut Throw, table: Option<&Table>) -> Ruled {
    let is_alone = throw.terms.len() == 1;
    for term in &mut throw.terms {
        let Die::Usual(sides @ (10 | 100)) = term.die else {
            continue;
        };
        let top = i32::from(term.count) * (i32::from(sides) - 1);
        let is_summed = is_alone && term.hits.is_none();
        let span = table.filter(|_| is_summed).map(Table::span);
        let from_zero = match (setup.d10_from_zero.filter(|_| sides == 10), span) {
            (Some(stated), _) => stated,
            (None, Some(span)) if span == (0, top) => true,
            (None, Some((..=0, _))) if term.count == 1 => {
                let [zero, one] = [Die::FromZero(sides), Die::FromOne(sides)];
                return Err(two_ways(
                    &format!("d{sides}"),
                    (&format!("a die of 0 to {top}"), &zero.to_string()),
                    (&format!("a die of 1 to {sides}"), &one.to_string()),
                ));
            }
            (None, _) => false,
        };
        if from_zero {
            term.die = Die::FromZero(sides);
        }
        let (least, most) = term.die.range();
        if term
            .hits
            .is_some_and(|hits| !(least..=most).contains(&hits.target()))
        {
            return Err(Refusal::new(format!(
                "{} shows {least} to {most}",
                term.die
            )));
        }
    }
    Ok(())
}

fn roll(field: Field<'_>, text: &str) -> Ruled<Roll> {
    let Notation { times, throw, rest } = notation::read(field, text)?;
    let mut roll = Roll {
        times,
        ..Roll::new(throw, String::new())
    };
    let mut remarks = [rest, ""];
    if let Some((before, index, mut after)) = table_in(field.setup, rest)? {
        let (table, mut found) = (&field.setup.tables[index], 0);
        if table.columns.len() > 1 {
            match (
                parse_attack::read(field, table, after),
                column(table, after),
            ) {
                (Some(Ok((attack, rest))), _) => {
                    (found, after) = (table.shifted(attack.column, attack.shift), rest);
                    roll.attack = Some(attack);
                }
                // In "2:1 against the mill", the words after the column are a purpose.
                (Some(Err(refusal)), plain) if plain.is_err() || starts_with_factor(after) => {
                    return Err(refusal);
                }
                (_, plain) => {
                    let (column, rest) = plain?;
                    let (shift, rest) = shifts(rest)?;
                    (found, after) = (table.shifted(column, shift), rest);
                }
            }
        }
        (roll.look_up, remarks) = (Some((index, found)), [before, after]);
    }
    let table = roll.look_up.map(|(table, _)| &field.setup.tables[table]);
    settle_zero(field.setup, &mut roll.throw, table)?;
    let mut purpose = Vec::new();
    for remark in remarks.into_iter().filter(|remark| !remark.is_empty()) {
        purpose.push(match unquote_text(remark) {
            Some(quoted) => quoted,
            None => {
                vet_purpose(remark, &roll.throw)?;
                if table.is_none() && !field.setup.tables.is_empty() {
                    vet_for_table(field.setup, remark, &roll.throw)?;
                }
                remark.into()
            }
        });
    }
    roll.purpose = free_text(purpose.join(" ").trim())?;
    Ok(roll)
}

/// "4, Foot against ..." is a list of attackers, though 4 is a column too.
fn starts_with_factor(text: &str) -> bool {
    let first = first_word(text).0.strip_suffix(',');
    first.is_some_and(|first| first.bytes().all(|byte| byte.is_ascii_digit()))
}
