//! The Game-Turn Record Track.

use crate::rules::bloody_april::prelude::*;

const MOST_TURNS: usize = 200;

terms! {
    Light {
        Day = "day",
        Night = "night",
        /// It only rains by night (23.3).
        Rain = "rain",
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub day: u8,
    /// As the track writes it: 540 is 5:40 in the morning.
    pub time: u16,
    pub light: Light,
}

impl Turn {
    pub fn is_dark(self) -> bool {
        self.light != Light::Day
    }

    /// Whether this turn comes before a time on the first day.
    pub fn is_before(self, time: u16) -> bool {
        self.day == 1 && self.time < time
    }

    pub fn label(self) -> String {
        match self.day {
            1 => format!("{:04}", self.time),
            day => format!("{:04} day {day}", self.time),
        }
    }
}

pub fn load(source: &Source) -> Loaded<Vec<Turn>> {
    let sheet = source.chart("turns.csv", "turn day time light")?;

    let mut turns: Vec<Turn> = Vec::new();
    for row in sheet.rows() {
        if row.number("turn", 1..=MOST_TURNS)? != turns.len() + 1 {
            return Err(row.expected("turn", turns.len() + 1));
        }
        row.origin("time")?;
        let turn = Turn {
            day: row.number("day", 1..=2)?,
            time: row.number("time", 0..=2400)?,
            light: row.one_of("light", Light::NAMED)?,
        };
        let later = |last: &Turn| (last.day, last.time) < (turn.day, turn.time);
        if !turns.last().is_none_or(later) {
            return Err(row.expected("time", "later than the turn before"));
        }
        turns.push(turn);
    }
    if turns.is_empty() {
        return Err(sheet.error("there are no turns"));
    }
    Ok(turns)
}
