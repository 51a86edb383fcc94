//! The dice of one roll, and their faces as people type them.

use std::fmt;

use bincode::{Decode, Encode};

use super::Refusal;

/// Several dice of one kind, rolled together. Prints as "2d6".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Dice {
    /// How many are rolled.
    pub count: u8,
    /// Each die shows 1 up to this.
    pub sides: u8,
}

impl Dice {
    /// So many six-sided dice.
    pub const fn d6(count: u8) -> Dice {
        Dice { count, sides: 6 }
    }

    pub(crate) fn can_show(self, faces: &[u8]) -> bool {
        faces.len() == usize::from(self.count)
            && faces.iter().all(|face| (1..=self.sides).contains(face))
    }

    /// Faces as people type them: "4 4", "4,4" or, for small dice, "44".
    pub fn read(self, text: &str) -> Result<Vec<u8>, Refusal> {
        let words = text
            .split(|c: char| c.is_whitespace() || matches!(c, ',' | '/' | '-' | '+'))
            .filter(|word| !word.is_empty());
        let faces: Option<Vec<u8>> = if self.sides <= 9 {
            let digit = |c: char| c.to_digit(10).map(|digit| digit as u8);
            words.flat_map(str::chars).map(digit).collect()
        } else {
            // Ten-sided dice are marked 0 to 9, and the 0 counts as 10.
            let ten = |face: u8| {
                if face == 0 && self.sides == 10 {
                    10
                } else {
                    face
                }
            };
            words.map(|word| word.parse().ok().map(ten)).collect()
        };
        faces.filter(|faces| self.can_show(faces)).ok_or_else(|| {
            Refusal::new(format!("`{text}` is not a roll of {self}")).with_hint(format!(
                "give one number from 1 to {} for each die, such as `{}`",
                self.sides,
                vec!["1"; self.count.into()].join(" ")
            ))
        })
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)
    }
}
