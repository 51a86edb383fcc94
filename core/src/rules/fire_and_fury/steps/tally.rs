//! The modifiers to one die, each with its reason.

use std::fmt;

use crate::rules::fire_and_fury::prelude::*;
use crate::rules::fire_and_fury::setup::Tables;

pub struct Tally<'a> {
    tables: &'a Tables,
    items: Vec<(i32, &'static str)>,
    pub stand_in: bool,
}

impl<'a> Tally<'a> {
    /// `stand_in` tells whether the chart that the total is read on is one.
    pub fn new(tables: &'a Tables, stand_in: bool) -> Self {
        Tally {
            tables,
            items: Vec::new(),
            stand_in,
        }
    }

    pub fn add(&mut self, modifier: Modifier) {
        let name = modifier.name();
        self.add_as(modifier, name.split_once(": ").map_or(name, |(_, why)| why));
    }

    pub fn add_if(&mut self, applies: bool, modifier: Modifier) {
        if applies {
            self.add(modifier);
        }
    }

    pub fn add_as(&mut self, modifier: Modifier, why: &'static str) {
        self.stand_in |= self.tables.modifier_is_stand_in(modifier);
        self.add_value(self.tables.modifier(modifier), why);
    }

    pub fn add_value(&mut self, value: i32, why: &'static str) {
        if value != 0 {
            self.items.push((value, why));
        }
    }

    pub fn total(&self, die: i32) -> i32 {
        die + self.items.iter().map(|(value, _)| value).sum::<i32>()
    }

    /// Such as "die 7, +1 veteran, -2 spent = 6".
    pub fn sum(&self, die: i32) -> String {
        format!("die {die}{self} = {}", self.total(die))
    }
}

/// Each with a comma before it.
impl fmt::Display for Tally<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.items.iter()).try_for_each(|(value, why)| write!(f, ", {value:+} {why}"))
    }
}
