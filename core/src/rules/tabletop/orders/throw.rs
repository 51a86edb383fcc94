//! Dice as people write them: `2d6`, `d10`, `d66`, `3d6+2`, `d100`.

use std::fmt;

use super::words::number;
use crate::play::Dice;
use crate::rules::tabletop::prelude::*;
use crate::rules::tabletop::setup::limits::{DICE_IN_A_ROLL, MODIFIER};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Throw {
    pub dice: Dice,
    /// `d66`: the first die is the tens and the second the units.
    pub tens_and_units: bool,
    pub modifier: i32,
}

fn digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// The count, the sides and the rest of a text that starts as dice do.
fn shape(text: &str) -> Option<(&str, &str, &str)> {
    let (count, rest) = digits(text);
    let rest = rest.strip_prefix(['d', 'D'])?;
    let (sides, rest) = rest.strip_prefix('%').map_or(digits(rest), |r| ("100", r));
    (!sides.is_empty()).then_some((count, sides, rest))
}

/// A leading "+2" or " - 1", and the rest.
fn modifier(text: &str) -> Option<(i64, &str)> {
    let text = text.trim_start();
    let (sign, rest) = match text.strip_prefix('+') {
        Some(rest) => (1, rest),
        None => (-1, text.strip_prefix(['-', '\u{2212}'])?),
    };
    let (amount, rest) = digits(rest.trim_start());
    let ends = rest.is_empty() || rest.starts_with([' ', '+', '-']);
    let amount: u32 = number(amount).filter(|_| ends)?;
    Some((sign * i64::from(amount), rest))
}

impl Throw {
    pub fn starts(text: &str) -> bool {
        shape(text).is_some()
    }

    /// The dice with which `text` starts, and the rest of it.
    pub fn read(text: &str) -> Ruled<(Throw, &str)> {
        let refuse = |why: &str| {
            let word = text.split(' ').next().unwrap_or_default();
            Refusal::new(format!("`{word}` cannot be rolled: {why}"))
                .with_hint("write dice such as `2d6`, `d10`, `d66`, `3d6+2` or `d100`")
        };
        let (count, sides, mut rest) = shape(text).ok_or_else(|| refuse("these are no dice"))?;
        let count = if count.is_empty() {
            Some(1)
        } else {
            number(count)
        };
        let count = count
            .filter(|count| (1..=DICE_IN_A_ROLL).contains(count))
            .ok_or_else(|| refuse(&format!("a roll has 1 to {DICE_IN_A_ROLL} dice")))?;
        let sides = number::<u8>(sides)
            .filter(|sides| *sides >= 2)
            .ok_or_else(|| refuse("a die has 2 to 255 sides"))?;
        let tens_and_units = sides == 66;
        if tens_and_units && count > 1 {
            return Err(refuse("each d66 is a roll of its own, as in `d66; d66`"));
        }
        let mut sum = 0;
        while let Some((amount, after)) = modifier(rest) {
            (sum, rest) = (sum + amount, after);
        }
        if !rest.is_empty() && !rest.starts_with(' ') {
            return Err(refuse("only a whole number can be added or taken away"));
        }
        let modifier = i32::try_from(sum)
            .ok()
            .filter(|sum| (-MODIFIER..=MODIFIER).contains(sum))
            .ok_or_else(|| refuse(&format!("a modifier is {MODIFIER} at most")))?;
        let dice = if tens_and_units {
            Dice::d6(2)
        } else {
            Dice { count, sides }
        };
        Ok((
            Throw {
                dice,
                tens_and_units,
                modifier,
            },
            rest.trim_start(),
        ))
    }

    pub fn total(self, faces: &[u8]) -> i32 {
        let shown = match faces {
            [tens, units] if self.tens_and_units => 10 * i32::from(*tens) + i32::from(*units),
            _ => faces.iter().copied().map(i32::from).sum(),
        };
        shown + self.modifier
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.dice {
            _ if self.tens_and_units => f.write_str("d66")?,
            Dice { count: 1, sides } => write!(f, "d{sides}")?,
            dice => dice.fmt(f)?,
        }
        match self.modifier {
            0 => Ok(()),
            modifier => write!(f, "{modifier:+}"),
        }
    }
}
