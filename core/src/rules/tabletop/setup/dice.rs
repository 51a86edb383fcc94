//! `dice.csv`, with dice whose faces have names, and `rolls.csv`, with rolls that have one.

use std::sync::Arc;

use super::cell::{self, each_row};
use super::limits::{MODIFIER, NAMED_DICE};
use crate::rules::tabletop::prelude::*;
use crate::scenario::DataError;

#[derive(Debug, PartialEq, Eq)]
pub struct NamedDie {
    pub name: String,
    /// 2 to 255, each as likely as the next.
    pub faces: Vec<NamedFace>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedFace {
    pub name: String,
    pub value: i32,
}

#[derive(Debug)]
pub struct NamedRoll {
    pub name: String,
    /// What `roll` and this name stand for.
    pub dice: String,
}

impl NamedDie {
    /// By its number in the record, from 1.
    pub fn face(&self, face: u8) -> Option<&NamedFace> {
        self.faces.get(usize::from(face).checked_sub(1)?)
    }
}

pub fn dice(source: &Source) -> Loaded<Vec<Arc<NamedDie>>> {
    let mut dice: Vec<NamedDie> = Vec::new();
    each_row(source, "dice.csv", &["die", "face"], "count value", |row| {
        let name = cell::required_name(row, "die")?;
        if name.contains(['[', ']', ';', '"']) {
            return Err(row.expected("die", "a name without `[`, `]`, `;` or `\"`"));
        }
        let face = cell::name(row, "face")?.unwrap_or("blank".into());
        let own = face
            .parse()
            .ok()
            .filter(|it: &i32| it.unsigned_abs() <= MODIFIER as u32);
        let value = row.optional("value", -MODIFIER..=MODIFIER)?;
        let face = NamedFace {
            value: value.or(own).unwrap_or(0),
            name: face,
        };
        let known = dice.iter().position(|die| key(&die.name) == key(&name));
        let index = known.unwrap_or_else(|| {
            let faces = Vec::new();
            dice.push(NamedDie { name, faces });
            dice.len() - 1
        });
        let faces = &mut dice[index].faces;
        faces.extend(vec![face; row.optional("count", 1..=255)?.unwrap_or(1)]);
        match faces.len() {
            256.. => Err(row.error("a die has 255 faces at most")),
            _ if index >= NAMED_DICE => {
                Err(row.error(format!("a game has {NAMED_DICE} named dice at most")))
            }
            _ => Ok(()),
        }
    })?;
    if let Some(die) = dice.iter().find(|die| die.faces.len() < 2) {
        let cause = format!("{} has one face; give each face a row", die.name);
        return Err(DataError::in_file("dice.csv", cause));
    }
    Ok(dice.into_iter().map(Arc::new).collect())
}

/// `vet` refuses dice that cannot be rolled.
pub fn rolls(source: &Source, vet: impl Fn(&str) -> Ruled) -> Loaded<Vec<NamedRoll>> {
    let mut rolls: Vec<NamedRoll> = Vec::new();
    each_row(source, "rolls.csv", &["name", "dice"], "", |row| {
        let (name, dice) = (cell::required_name(row, "name")?, cell::text(row, "dice")?);
        vet(&dice).map_err(|refusal| cell::refused(row, refusal))?;
        if rolls.iter().any(|roll| key(&roll.name) == key(&name)) {
            return Err(row.error(format!("two rolls are called `{name}`")));
        }
        if rolls.len() >= NAMED_DICE {
            return Err(row.error(format!("a game has {NAMED_DICE} named rolls at most")));
        }
        rolls.push(NamedRoll { name, dice });
        Ok(())
    })?;
    Ok(rolls)
}

impl Setup {
    pub fn die_named(&self, name: &str) -> Option<&Arc<NamedDie>> {
        let wanted = key(name);
        self.dice.iter().find(|die| key(&die.name) == wanted)
    }

    pub fn roll_named(&self, name: &str) -> Option<&NamedRoll> {
        let wanted = key(name);
        self.rolls.iter().find(|roll| key(&roll.name) == wanted)
    }
}
