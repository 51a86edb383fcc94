//! `pieces.csv`: the pieces that come with a game.

use std::collections::{BTreeMap, BTreeSet};

use super::cell::{self, each_row};
use super::limits::{ALL_COPIES, COPIES, EXTENT, MARKS_ON_A_PIECE};
use crate::play::Size;
use crate::rules::tabletop::orders::words;
use crate::rules::tabletop::prelude::*;
use crate::rules::tabletop::state::{Face, Piece};
use crate::scenario::{DataError, MANIFEST};

#[derive(Clone, Debug)]
pub struct Counter {
    pub start: Piece,
    pub kind: String,
    pub group: String,
    pub front: String,
    pub back: String,
    pub size: Option<Size>,
    /// Shown until the piece is first placed.
    pub arrives: String,
    /// It is no piece itself, but the pattern for any number of them.
    pub is_supply: bool,
}

/// The places of the attack and the defence in words such as "attack-defence-move".
pub fn factors(text: &str) -> Loaded<[usize; 2]> {
    let text = text.to_lowercase();
    let names = text.split(|c: char| !c.is_alphabetic());
    let names: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
    let place = |wanted: &[&str]| names.iter().position(|name| wanted.contains(name));
    let both = place(&["strength", "combat"]);
    let found = (place(&["attack"]).or(both)).zip(place(&["defence", "defense"]).or(both));
    found.map(Into::into).ok_or_else(|| {
        let cause = "`factors` names the figures on a counter, such as \"attack-defence-move\" or \
                     \"strength-move\"";
        DataError::in_file(MANIFEST, cause)
    })
}

fn marks(row: Row<'_>) -> Loaded<Vec<String>> {
    let mut marks = Vec::new();
    for mark in cell::text(row, "marks")?.to_lowercase().split([',', ';']) {
        if marks.len() >= MARKS_ON_A_PIECE {
            return Err(row.error(format!("a piece has {MARKS_ON_A_PIECE} marks at most")));
        }
        if !mark.trim().is_empty() {
            let mark =
                words::given_name(mark, "a mark").map_err(|refusal| row.error(refusal.reason))?;
            marks.retain(|other| *other != mark);
            marks.push(mark);
        }
    }
    Ok(marks)
}

impl Setup {
    /// The counter of which there is no end, if one has this name.
    pub fn supply(&self, name: &str) -> Option<usize> {
        self.supplies.get(&key(name)).copied()
    }

    pub fn supplies(&self) -> impl Iterator<Item = &Counter> {
        self.counters.iter().filter(|counter| counter.is_supply)
    }

    pub(super) fn read_pieces(&mut self, source: &Source) -> Loaded<()> {
        let (mut keys, mut numbers, mut copies) = (BTreeSet::new(), BTreeMap::new(), 0);
        let mut optional =
            "id side at kind group front back marks arrives frontage depth".to_owned();
        if self.revision >= 2 {
            optional += " count x y facing flipped";
        }
        each_row(source, "pieces.csv", &["name"], &optional, |row| {
            let counter = self.counter(row)?;
            let count = match counter.is_supply {
                true => None,
                false => row.optional("count", 1..=COPIES)?,
            };
            let stem = counter.start.id.clone();
            let used = numbers.entry(key(&stem)).or_insert(0);
            let mut counters = vec![counter; count.unwrap_or(1)];
            // One of a kind needs no number, unless an earlier row had others.
            if count.is_some_and(|count| count > 1 || *used > 0 || keys.contains(&key(&stem))) {
                for Counter { start, .. } in &mut counters {
                    *used = (*used).max(keys.contains(&key(&stem)).into()) + 1;
                    start.id = words::given_name(&format!("{stem} {used}"), "the piece")
                        .map_err(|refusal| row.error(refusal.reason))?;
                    if matches!(start.face, Face::Plain) {
                        start.face = Face::Named(stem.clone());
                    }
                }
                copies += counters.len();
            }
            if copies > ALL_COPIES {
                return Err(row.error(format!("a game has {ALL_COPIES} like counters at most")));
            }
            for counter in counters {
                let id = &counter.start.id;
                if !keys.insert(key(id)) {
                    return Err(row.error(format!(
                        "two pieces are called `{id}`; give each its own `name` or `id`{}",
                        if self.revision >= 2 {
                            ", or a `count`"
                        } else {
                            ""
                        }
                    )));
                }
                if counter.is_supply {
                    self.supplies.insert(key(id), self.counters.len());
                }
                self.counters.push(counter);
            }
            Ok(())
        })
    }

    fn counter(&self, row: Row<'_>) -> Loaded<Counter> {
        let name = cell::required_name(row, "name")?;
        let (id, face) = match cell::name(row, "id")? {
            Some(id) if id != name => (id, Face::Named(name)),
            _ => (name, Face::Plain),
        };
        let point = match (row.text("x"), row.text("y")) {
            ("", "") => None,
            _ => Some(super::map::centre(row)?),
        };
        // A piece that has a point needs no place to be drawn, so any label will do.
        let at = match point {
            Some(point) => (self.place_in(row).or_else(|_| cell::name(row, "at"))?)
                .or(Some(Spot::label(point))),
            None => self.place_in(row)?,
        };
        let count = row.text("count").to_lowercase();
        let is_supply = ["any", "unlimited", "supply"].contains(&count.as_str());
        if is_supply && at.is_some() {
            return Err(row.error("a supply is off the board, so its `at`, `x` and `y` stay empty"));
        }
        let facing = row.optional::<i32>("facing", -360..=360)?;
        let flipped = match row.text("flipped").to_lowercase().as_str() {
            "" | "no" | "false" => false,
            "yes" | "true" | "x" => true,
            _ => return Err(row.expected("flipped", "yes, no or empty")),
        };
        let (marks, side) = (marks(row)?, self.side_in(row, "side")?);
        let size = match (row.text("frontage"), row.text("depth")) {
            ("", "") => None,
            _ => Some(Size {
                frontage: row.number("frontage", 0..=EXTENT)?,
                depth: row.number("depth", 0..=EXTENT)?,
            }),
        };
        Ok(Counter {
            size,
            is_supply,
            start: Piece {
                id,
                face,
                side,
                at,
                point,
                facing: facing.map(|degrees| degrees.rem_euclid(360) as u16),
                flipped,
                marks,
                ..Piece::default()
            },
            kind: cell::text(row, "kind")?.to_lowercase(),
            group: cell::text(row, "group")?,
            front: cell::text(row, "front")?,
            back: cell::text(row, "back")?,
            arrives: cell::text(row, "arrives")?.to_lowercase(),
        })
    }
}
