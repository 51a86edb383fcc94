//! What is told of a roll: how it was read, the sum of an attack, and how the dice fell.

use super::dice::Rolling;
use super::roll_purpose;
use crate::kit::wording::counted;
use crate::play::Note;
use crate::rules::tabletop::orders::parse_attack::{Attack, Force, total};
use crate::rules::tabletop::orders::throw::{Die, Hits, Keep, Term, Throw};
use crate::rules::tabletop::prelude::*;
use crate::rules::tabletop::setup::bands::Scale;
use crate::rules::tabletop::setup::table::Table;

fn term_in_words(term: &Term) -> String {
    let dice = counted(term.count, "die", "dice");
    let (least, most) = term.die.range();
    let mut text = match &term.die {
        Die::TensAndUnits => "2 dice of 1 to 6, as tens and units".into(),
        Die::Named(die) => format!("{dice} of the kind {}", die.name),
        _ => format!("{dice} of {least} to {most}"),
    };
    match term.keep {
        Some(Keep::Highest(kept)) => text += &format!(", keeping the highest {kept}"),
        Some(Keep::Lowest(kept)) => text += &format!(", keeping the lowest {kept}"),
        None => {}
    }
    match term.hits {
        Some(Hits::AtLeast(least)) => text += &format!(", with a hit for each {least} or more"),
        Some(Hits::AtMost(most)) => text += &format!(", with a hit for each {most} or less"),
        Some(Hits::Exactly(wanted)) => text += &format!(", with a hit for each {wanted}"),
        None => {}
    }
    match term.weight.abs() {
        1 => text,
        weight => format!("{text}, times {weight}"),
    }
}

/// How a `roll` order was read, in words that use no notation.
pub fn reading(field: Field<'_>, rolls: &[Roll], then_pass: bool) -> String {
    let one = |roll: &Roll| {
        let mut parts = Vec::new();
        for term in &roll.throw.terms {
            let joint = match term.weight {
                ..0 => "minus ",
                _ if parts.is_empty() => "",
                _ => "plus ",
            };
            parts.push(format!("{joint}{}", term_in_words(term)));
        }
        match roll.throw.modifier {
            0 => {}
            less @ ..0 => parts.push(format!("minus {}", -less)),
            more => parts.push(format!("plus {more}")),
        }
        if roll.times > 1 {
            parts.push(format!("rolled {} times", roll.times));
        }
        match roll.look_up {
            Some((table, column)) => {
                parts.push(format!("on {}", field.setup.tables[table].heading(column)));
            }
            None if field.setup.tables.is_empty() => {}
            None => parts.push("on no table".into()),
        }
        let sum = sum(field, roll).map_or(String::new(), |note| format!(" ({})", note.text));
        match roll.purpose.as_str() {
            "" => format!("{}{sum}", parts.join(", ")),
            purpose => format!("{}{sum}, with the purpose `{purpose}`", parts.join(", ")),
        }
    };
    let mut each: Vec<String> = rolls.iter().map(one).collect();
    if then_pass {
        let other = &field.setup.sides[field.state.pen.other()];
        each.push(format!("{other} has the pen"));
    }
    each.join("; then ")
}

/// The factors of an attack, and the column that they give.
pub fn sum(field: Field<'_>, roll: &Roll) -> Option<Note> {
    let (attack, (table, column)): (&Attack, _) = (roll.attack.as_ref()?, roll.look_up?);
    let (table, pieces) = (&field.setup.tables[table], &field.state.pieces);
    let listed = |forces: &[Force], counts: bool| {
        let each = forces.iter().map(|force| {
            let figure = match force.times {
                1 => force.factor.to_string(),
                times => format!("{} x{times}", force.factor),
            };
            match force.piece {
                Some(piece) if counts => format!("{} ({figure})", pieces[piece].id),
                Some(piece) => pieces[piece].id.clone(),
                None => figure,
            }
        });
        let each: Vec<String> = each.collect();
        each.join(if counts { " + " } else { ", " })
    };
    let (attacking, defending) = (total(&attack.attackers), total(&attack.defenders));
    let figure = match table.scale()? {
        Scale::Odds => format!("{attacking} to {defending}"),
        Scale::Difference => format!("{attacking} - {defending} = {:+}", attacking - defending),
        Scale::Strength => attacking.to_string(),
    };
    let mut text = format!(
        "{} against {}: {figure}, column {}",
        listed(&attack.attackers, true),
        listed(&attack.defenders, table.scale() != Some(Scale::Strength)),
        table.columns[attack.column]
    );
    if attack.shift != 0 {
        let way = if attack.shift < 0 { "left" } else { "right" };
        let (columns, to) = (attack.shift.abs(), &table.columns[column]);
        text += &format!(", shifted {columns} {way} to {to}");
    }
    let forces = attack.attackers.iter().chain(&attack.defenders);
    let involved = forces.filter_map(|force| Some(&pieces[force.piece?]));
    let places = involved.clone().filter_map(|piece| piece.at.clone());
    let note = involved.fold(Note::new(text), |note, piece| note.piece(&piece.id));
    Some(note.places(places))
}

/// Whether its faces are only names, so that it has no total.
fn is_symbolic(throw: &Throw) -> bool {
    let is_blank = |term: &Term| matches!(term.die, Die::Named(_)) && term.die.range() == (0, 0);
    throw.modifier == 0 && throw.terms.iter().all(is_blank)
}

fn labels(rolling: &Rolling) -> Vec<String> {
    let terms = rolling.roll.throw.terms.iter().zip(&rolling.fallen);
    let each = terms.flat_map(|(term, faces)| faces.iter().map(|face| term.die.label(*face)));
    each.collect()
}

/// "8", "2 hits" or "flag, sword".
fn result(rolling: &Rolling) -> String {
    let throw = &rolling.roll.throw;
    match throw.total(&rolling.fallen) {
        _ if is_symbolic(throw) => labels(rolling).join(", "),
        hits if throw.counts_hits() => counted(hits, "hit", "hits"),
        total => total.to_string(),
    }
}

fn cell<'a>(table: &'a Table, column: usize, rolling: &Rolling) -> (&'a str, &'a str, bool) {
    let row = table.row(rolling.roll.throw.total(&rolling.fallen));
    let cell = Some(row.cells[column].as_str()).filter(|cell| !cell.is_empty());
    (&row.label, cell.unwrap_or("no result"), row.stand_in)
}

pub fn rolled(field: Field<'_>, rolling: &Rolling) -> Note {
    let (side, roll) = (&field.setup.sides[field.state.pen], &rolling.roll);
    let throw = &roll.throw;
    // The record's line has the faces, but only by their places on a die.
    let is_named = |term: &Term| matches!(term.die, Die::Named(_));
    let faces = match throw.terms.iter().any(is_named) && !is_symbolic(throw) {
        true => format!(" ({})", labels(rolling).join(", ")),
        false => String::new(),
    };
    let (result, purpose) = (result(rolling), roll_purpose(field.setup, roll));
    let text = format!("{side} rolls {result}{faces} on {throw}: {purpose}");
    let Some((table, column)) = roll.look_up else {
        return Note::new(text);
    };
    let (row, cell, stand_in) = cell(&field.setup.tables[table], column, rolling);
    Note::new(format!("{text}; row {row} gives {cell}")).stand_in(stand_in)
}

/// What a roll came to, in words that are the same however the dice gave it.
pub fn outcome(setup: &Setup, rolling: &Rolling) -> Note {
    let (text, stand_in) = match rolling.roll.look_up {
        Some((table, column)) => {
            let (_, cell, stand_in) = cell(&setup.tables[table], column, rolling);
            (cell.to_owned(), stand_in)
        }
        None if is_symbolic(&rolling.roll.throw) => {
            let mut labels = labels(rolling);
            labels.sort();
            (labels.join(", "), false)
        }
        None => (result(rolling), false),
    };
    let text = match rolling.number {
        Some(number) => format!("roll {number}: {text}"),
        None => text,
    };
    Note::new(text).stand_in(stand_in).effect(0)
}
