//! The way to a column of the Combat Results Table, which fire and close combat share.

use std::fmt::Write;

use crate::rules::shiloh::prelude::*;
use crate::rules::shiloh::setup::{Column, Severity};

/// More than fire or close combat has reasons for.
const MOST_SHIFTS: usize = 8;

/// A strength, and the shifts from its column with their reasons.
pub struct Reckoning {
    strength: u32,
    shifts: [(i8, &'static str); MOST_SHIFTS],
    count: usize,
    /// A stand-in figure went into it.
    pub stand_in: bool,
}

impl Reckoning {
    pub fn new(strength: u32, stand_in: bool) -> Reckoning {
        Reckoning {
            strength,
            shifts: [(0, ""); MOST_SHIFTS],
            count: 0,
            stand_in,
        }
    }

    /// To the right, if `by` is positive.
    pub fn shift(&mut self, by: i8, reason: &'static str, stand_in: bool) {
        if by != 0 {
            self.shifts[self.count] = (by, reason);
            self.count += 1;
            self.stand_in |= stand_in;
        }
    }

    pub fn left(&mut self, by: Figure, reason: &'static str) {
        self.shift(-(by.value as i8), reason, by.stand_in);
    }

    pub fn right(&mut self, by: Figure, reason: &'static str) {
        self.shift(by.value as i8, reason, by.stand_in);
    }

    /// Stand-in: shifts stop at the ends of the table.
    pub fn index(&self, setup: &Setup) -> usize {
        let shift: isize = self.shifts.iter().map(|(by, _)| isize::from(*by)).sum();
        let shifted = setup
            .tables
            .column_for(self.strength)
            .saturating_add_signed(shift);
        shifted.min(setup.tables.columns.len() - 1)
    }

    pub fn column<'a>(&self, setup: &'a Setup) -> &'a Column {
        &setup.tables.columns[self.index(setup)]
    }

    /// "6 SP on column 6-7, 2 left for woods, so column 4".
    pub fn explain(&self, setup: &Setup) -> String {
        let first = &setup.tables.columns[setup.tables.column_for(self.strength)];
        let mut text = format!("{} SP on column {}", self.strength, first.name);
        for (by, reason) in &self.shifts[..self.count] {
            let way = if *by < 0 { "left" } else { "right" };
            _ = write!(text, ", {} {way} for {reason}", by.abs());
        }
        if self.count > 0 {
            _ = write!(text, ", so column {}", self.column(setup).name);
        }
        text
    }

    /// Reads the roll against the target's modified CR, and gives the test that it calls for.
    pub fn consult(
        &self,
        battle: &mut Battle<'_>,
        target: UnitId,
        red: u8,
        white: u8,
    ) -> Option<Severity> {
        let column = self.column(battle.setup);
        let (cell, cohesion) = (column.cell(red, white), battle.field().cohesion(target));
        let test = cell.test(cohesion.value());
        battle.note(|field| {
            let id = field.id(target);
            Note::new(format!("{id} has {cohesion}"))
                .piece(id)
                .stand_in(cohesion.printed.stand_in)
        });
        battle.note(|_| {
            let boxes = cell
                .boxes
                .iter()
                .map(|(severity, crs)| match (crs.start(), crs.end()) {
                    (low, high) if low == high => format!("{} {low}", severity.name()),
                    (low, high) => format!("{} {low}-{high}", severity.name()),
                });
            let boxes = boxes.reduce(|all, next| all + ", " + &next);
            let boxes = boxes.unwrap_or_else(|| "no box".into());
            let verdict = test.map_or("a miss".into(), |test| format!("a {} test", test.name()));
            Note::new(format!(
                "{red}{white} on column {} shows {boxes}: {verdict}",
                column.name
            ))
            .stand_in(cell.stand_in)
        });
        test
    }
}
