//! Move orders as people type them. This is where a path is found, or a brigade's moves are planned.

use super::parse::{formation, is, is_joint, parts, usage};
use crate::kit::names::first_word;
use crate::kit::words::Words;
use crate::rules::bloody_april::prelude::*;
use crate::rules::bloody_april::steps::march::rehearse;

/// How far a brigade goes in a direction when no distance is given: further than it can.
pub const FULL_MOVE: i32 = 12;

impl Field<'_> {
    fn steps(self, text: &str) -> Ruled<Vec<Step>> {
        let form = "move UNIT [line|column|limber|unlimber|mount|dismount] HEX... [face NE]";
        let mut words = Words::new(text).map(|word| word.text);
        let mut steps = Vec::with_capacity(8);
        while let Some(word) = words.next() {
            steps.push(if Map::is_hex_name(word) {
                Step::Enter(self.hex_named(word)?)
            } else if let Some(formation) = formation(word) {
                Step::Form(formation)
            } else if is(word, "face") {
                let dir = words.next().and_then(Dir::named);
                Step::Face(dir.ok_or_else(|| usage(text, "face E, NE, NW, W, SW or SE"))?)
            } else if is(word, "exit") {
                Step::Exit
            } else if is(word, "to") {
                continue;
            } else {
                return Err(usage(word, form));
            });
        }
        if steps.is_empty() {
            Err(usage(text, form))
        } else {
            Ok(steps)
        }
    }

    /// Whether a leg gives every hex and formation itself, as those in the record do.
    fn is_spelt_out(self, leg: &Leg) -> bool {
        let mut at = self.state[leg.unit].at;
        let unready = || {
            self.walker(leg.unit, Strictness::Full)
                .preparation()
                .is_some()
        };
        !(matches!(leg.steps.first(), Some(Step::Enter(_))) && unready())
            && leg.steps.iter().all(|step| match (*step, at) {
                (Step::Enter(hex), Some(from)) => {
                    at = Some(hex);
                    self.map().way(from, hex).is_some()
                }
                (Step::Enter(hex), None) => self.entrances(leg.unit).contains(at.insert(hex)),
                _ => true,
            })
    }

    /// Fills in the hexes between those that a leg names, and the formation that it needs to start.
    fn spell_out(self, leg: Leg) -> Ruled<Leg> {
        if self.is_spelt_out(&leg) || self.may_order(leg.unit).is_err() {
            return Ok(leg);
        }
        let mut walker = self.walker(leg.unit, Strictness::Full);
        let starts_bare = matches!(leg.steps.first(), Some(Step::Enter(_)));
        let preparation = walker.preparation().filter(|_| starts_bare);
        let mut steps = Vec::new();
        for step in preparation.into_iter().chain(leg.steps) {
            let refuse = |bar: Bar| bar.refuse(format!("{} cannot move", self.name(leg.unit)));
            let path = match (step, walker.unit.at) {
                (Step::Enter(hex), Some(at)) if self.map().distance(at, hex) <= 1 => vec![step],
                (Step::Enter(hex), _) => walker.path_to(hex).map_err(refuse)?,
                _ => vec![step],
            };
            for step in path {
                if walker.take(step).is_err() {
                    walker = walker.lenient();
                    walker.take(step).map_err(refuse)?;
                }
                steps.push(step);
            }
        }
        Ok(Leg { steps, ..leg })
    }

    /// "NE", "NE 2" or "to A1510", which is where the officer is to stand.
    fn brigade_move(self, officer: UnitId, text: &str) -> Ruled<Vec<Leg>> {
        let form = "move NAME's Brigade NE [HEXES]` or `move NAME's Brigade to HEX";
        let (word, rest) = first_word(Words::new(text).past("to"));
        let (shift, goal) = match Dir::named(word) {
            Some(dir) => {
                let hexes = if rest.is_empty() {
                    Ok(FULL_MOVE)
                } else {
                    rest.parse()
                };
                let hexes = hexes.ok().filter(|hexes| (1..=FULL_MOVE).contains(hexes));
                let hexes = hexes.ok_or_else(|| usage(rest, form))?;
                let (lines, halves) = Hex::STEPS[dir.index()];
                ((lines * hexes, halves * hexes), None)
            }
            None if Map::is_hex_name(word) && rest.is_empty() => {
                let goal = self.hex_named(word)?;
                let from = self.map()[self.state[officer].at.unwrap_or(goal)].hex;
                let to = self.map()[goal].hex;
                (
                    (to.line() - from.line(), to.halves() - from.halves()),
                    Some(goal),
                )
            }
            None => return Err(usage(text, form)),
        };
        let legs = self.shift_brigade(officer, shift, goal);
        if legs.is_empty() {
            let what = format!("{}'s Brigade cannot move", self.name(officer));
            let bar = self.may_order(officer).err();
            let stuck = match self.present_post(officer) {
                Some(_) => Bar(
                    "5.15",
                    "no unit of it can go that way and stay in command; move each by itself",
                ),
                None => Bar("5.15", "no unit of it can go that way"),
            };
            return Err(bar.unwrap_or(stuck).refuse(what));
        }
        Ok(legs)
    }

    pub fn moves(self, text: &str) -> Ruled<Order> {
        let (parts, done) = parts(text)?;
        if done {
            return Err(usage("done", "done` on a line of its own, after `move"));
        }
        let mut legs: Vec<Leg> = Vec::new();
        // Only a path that has to be found needs to know where the earlier legs end.
        let mut rehearsed = None;
        for part in parts {
            let brigade = self.brigade_named(part)?;
            let mut leg = None;
            if brigade.is_none() {
                let mut words = Words::new(part);
                let unit = self.unit_named(words.until(is_joint))?;
                let steps = self.steps(words.rest())?;
                let typed = Leg { unit, steps };
                if self.is_spelt_out(&typed) {
                    legs.push(typed);
                    continue;
                }
                leg = Some(typed);
            }
            let (state, done) = rehearsed.get_or_insert_with(|| (self.state.clone(), 0));
            for leg in &legs[*done..] {
                rehearse(self.setup, state, leg);
            }
            *done = legs.len();
            let field = Field { state, ..self };
            if let Some((officer, rest)) = brigade {
                legs.extend(field.brigade_move(officer, rest)?);
            }
            legs.extend(leg.map(|leg| field.spell_out(leg)).transpose()?);
        }
        Ok(Order::Move(legs))
    }

    /// One step for each of some units.
    pub fn each(self, names: &str, step: Step) -> Ruled<Order> {
        let leg = |unit| Leg::single(unit, step);
        let able = |unit| self.check_move(&[leg(unit)], Strictness::Full).is_ok();
        Ok(Order::Move(
            self.units_named(names, able)?
                .into_iter()
                .map(leg)
                .collect(),
        ))
    }
}
