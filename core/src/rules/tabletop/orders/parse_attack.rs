//! Reads who attacks whom, adds up their factors, and finds the column.

use super::doubts::two_ways;
use super::words::{DASHES, items, number, split, unquote, words};
use crate::kit::words::{Words, last_word};
use crate::rules::tabletop::prelude::*;
use crate::rules::tabletop::setup::bands::Scale;
use crate::rules::tabletop::setup::limits::{FACTOR, PIECES_IN_AN_ORDER};
use crate::rules::tabletop::setup::table::Table;

pub const AGAINST: &[&str] = &["against", "vs", "vs."];
pub const SHIFT: &[&str] = &["shift", "shifts", "shifted"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attack {
    pub attackers: Vec<Force>,
    pub defenders: Vec<Force>,
    /// Before the shift.
    pub column: usize,
    /// Columns to the right.
    pub shift: i32,
}

/// A piece, or factors that the player gives as a number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Force {
    pub piece: Option<usize>,
    pub factor: i32,
    /// Such as 2 for a defender who is doubled.
    pub times: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Attacker,
    Defender,
}

pub fn total(forces: &[Force]) -> i64 {
    let each = forces.iter().map(|force| force.factor * force.times);
    each.map(i64::from).sum()
}

/// The attack with which a text starts, and the rest. `None` if it names no defenders.
pub fn read<'a>(
    field: Field<'_>,
    table: &Table,
    text: &'a str,
) -> Option<Ruled<(Attack, &'a str)>> {
    let (attackers, rest) = split(text, AGAINST)?;
    let end = words(rest).find(|it| it.is(SHIFT) || it.is(&["for"]) || it.text.ends_with(':'));
    let (defenders, rest) = match end {
        None => (rest, ""),
        Some(word) if word.text.ends_with(':') && !word.is(SHIFT) => {
            let head = rest[..rest.len() - word.after.len()].trim_end();
            (&head[..head.len() - 1], &rest[head.len() - 1..])
        }
        Some(word) => (word.before, rest[word.before.len()..].trim_start()),
    };
    let attack = || {
        let attackers = forces(field, words(attackers).past("with"), Role::Attacker, true)?;
        // On a table of fire, the defenders are only the target.
        let counts = table.scale() != Some(Scale::Strength);
        let defenders = forces(field, defenders, Role::Defender, counts)?;
        let (shift, rest) = match rest.strip_prefix(':') {
            Some(rest) => (0, rest.trim_start()),
            None => shifts(rest)?,
        };
        let attack = Attack {
            column: table.column_for(total(&attackers), total(&defenders))?,
            attackers,
            defenders,
            shift,
        };
        Ok((attack, rest))
    };
    Some(attack())
}

/// `counts` is whether their factors are needed.
fn forces(field: Field<'_>, list: &str, role: Role, counts: bool) -> Ruled<Vec<Force>> {
    let mut forces: Vec<Force> = Vec::new();
    for item in items(list) {
        let mut parts = vec![item];
        if field.state.piece_named(&unquote(item)).is_none() {
            while let Some((one, more)) = split(parts[parts.len() - 1], &["and", "+"]) {
                parts.pop();
                parts.extend([one, more]);
            }
        }
        for part in parts.into_iter().filter(|part| !part.is_empty()) {
            for force in force(field, part, role, counts)? {
                let is_twice = |piece: &usize| forces.iter().any(|it| it.piece == Some(*piece));
                if let Some(piece) = force.piece.filter(is_twice) {
                    let id = &field.state.pieces[piece].id;
                    return Err(Refusal::new(format!("{id} is named twice")));
                }
                forces.push(force);
            }
            if forces.len() > PIECES_IN_AN_ORDER {
                let most = PIECES_IN_AN_ORDER;
                return Err(Refusal::new(format!("a side has {most} pieces at most")));
            }
        }
    }
    if forces.is_empty() {
        return Err(Refusal::new("an attack needs attackers and defenders")
            .with_hint("write `roll DICE on TABLE PIECE, PIECE against PIECE`"));
    }
    Ok(forces)
}

/// The "2" of "x2" or "doubled".
pub fn multiplier(word: &str) -> Option<i32> {
    match word.to_lowercase().as_str() {
        "doubled" => Some(2),
        "tripled" => Some(3),
        word => number(word.strip_prefix(['x', '\u{d7}', '*'])?).filter(|it| (1..=9).contains(it)),
    }
}

/// A piece, a stack or a number.
fn force(field: Field<'_>, item: &str, role: Role, counts: bool) -> Ruled<Vec<Force>> {
    let named = |phrase| field.state.piece_named(&unquote(phrase));
    let (item, times) = match last_word(item) {
        (head, last)
            if named(item).is_none()
                && let Some(times) = multiplier(last) =>
        {
            (head, times)
        }
        _ => (item, 1),
    };
    let figure = item.strip_suffix(" factors").unwrap_or(item);
    // A longer number is a hex.
    if let Some(factor) = number::<i32>(figure).filter(|it| *it <= FACTOR && figure.len() <= 3) {
        if figure == item && named(item).is_some() {
            let piece = ("the piece of that name", &*format!("\"{item}\""));
            return Err(two_ways(
                item,
                piece,
                ("a number", &format!("{item} factors")),
            ));
        }
        let piece = None;
        return Ok(vec![Force {
            piece,
            factor,
            times,
        }]);
    }
    let pieces = match named(item) {
        Some(piece) => vec![piece],
        None => {
            let place = unquote(words(words(item).past("stack")).past("at"));
            let side = match role {
                Role::Attacker => field.state.pen,
                Role::Defender => field.state.pen.other(),
            };
            let mut stack = field.pieces_at(&place);
            stack.retain(|piece| field.state.pieces[*piece].side == Some(side));
            if stack.is_empty() {
                let ids = field.state.pieces.iter().map(|piece| &piece.id);
                let refusal = Refusal::unknown("piece", &unquote(item), ids);
                let hint = "name pieces, places or numbers; a purpose follows `for`";
                return Err(refusal.or_hint(hint));
            }
            stack
        }
    };
    let force = |piece| {
        let factor = if counts {
            field.factor(piece, role)?
        } else {
            0
        };
        Ok(Force {
            piece: Some(piece),
            factor,
            times,
        })
    };
    pieces.into_iter().map(force).collect()
}

/// "2 left", "right 1", "1L" or "-1", as columns to the right.
fn one_shift(words: &mut Words<'_>) -> Option<Ruled<i32>> {
    let mut ahead = *words;
    let mut next = || ahead.word().trim_end_matches([',', ':']).to_lowercase();
    let way = |word: &str| match word {
        "left" | "l" => Some(-1),
        "right" | "r" => Some(1),
        _ => None,
    };
    let amount = |word: &str| match word {
        "one" => Some(1),
        "two" => Some(2),
        "three" => Some(3),
        _ => number::<u8>(word).map(i32::from),
    };
    let (first, second, third) = (next(), next(), next());
    let (figure, letter) = first.split_at(first.trim_end_matches(['l', 'r']).len());
    let (shift, taken) = match (way(&first), amount(&first)) {
        (Some(way), _) => amount(&second).map_or((way, 1), |amount| (way * amount, 2)),
        (_, Some(amount)) if let Some(way) = way(&second) => (way * amount, 2),
        (_, Some(amount))
            if second.starts_with("col")
                && let Some(way) = way(&third) =>
        {
            (way * amount, 3)
        }
        (_, Some(amount)) => {
            return Some(Err(two_ways(
                &format!("shift {amount}"),
                ("a shift to the left", &format!("shift {amount} left")),
                ("one to the right", &format!("shift {amount} right")),
            )));
        }
        _ if let Some(rest) = first.strip_prefix('+') => (amount(rest)?, 1),
        _ if let Some(rest) = first.strip_prefix(DASHES) => (-amount(rest)?, 1),
        _ => (amount(figure)? * way(letter)?, 1),
    };
    words.nth(taken - 1);
    Some(Ok(shift))
}

/// The sum of the shifts with which a text starts, and the rest.
pub fn shifts(text: &str) -> Ruled<(i32, &str)> {
    let (mut rest, mut sum) = (words(text), 0_i32);
    loop {
        let mut ahead = rest;
        let is_introduced = SHIFT.iter().any(|word| ahead.eat(word));
        match one_shift(&mut ahead) {
            Some(shift) if is_introduced => (rest, sum) = (ahead, sum + shift?),
            None if is_introduced => {
                return Err(Refusal::new("this shift has no size or direction")
                    .with_hint("write `shift 1 left` or `shift 2 right`"));
            }
            // Without the word, "1 left" is a shift too, but "-1" may be a modifier.
            Some(Ok(shift)) if rest.rest().starts_with(|c: char| c.is_ascii_digit()) => {
                (rest, sum) = (ahead, sum + shift);
            }
            _ => return Ok((sum.clamp(-255, 255), rest.rest())),
        }
    }
}
