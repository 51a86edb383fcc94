//! Words what happened in VASSAL as tabletop orders, with every player id masked.

use std::collections::{HashMap, HashSet};

use adjutant_core::Seat;
use adjutant_core::kit::names::loose;
use adjutant_core::scenario::{DataError, MANIFEST, Source};

use super::Fault;
use super::board::{Kind, Spot};
use super::chat::one_line;
use super::dice::Sides;
use super::face::Pose;
use super::mask::Mask;
use super::module::Module;
use super::module::map::MAIN_MAP;
use super::players::Seating;
use super::replay::{Happening, Replay};
use super::summary::{Summary, UndoneRoll};
use super::table::replayed::{self, Replayed};
use super::table::{public_pose, quoted, shortened};

/// Within the tabletop's limit for an order.
const COMMENT_BYTES: usize = 1_900;

pub struct Script {
    replay: Replay,
    mask: Mask,
    seating: Seating,
    /// By the index of each piece that is ever on a map, in quotation marks.
    pieces: HashMap<usize, String>,
    /// What stands before a position on each map: nothing for the main or else the busiest one.
    maps: Vec<String>,
    /// With a module, its names take the place of those above.
    on_module: Option<Replayed>,
}

impl Script {
    pub fn new(
        replay: Replay,
        aliases: &[(String, String)],
        module: Option<&Module>,
    ) -> Result<Script, Fault> {
        let mask = replay.ids.mask()?;
        let seating = Seating::new(&replay, &mask, aliases)?;
        let mut visits = vec![0_usize; replay.board.maps.len()];
        let (mut pieces, mut taken, mut copies) = (HashMap::new(), HashSet::new(), HashMap::new());
        for happening in &replay.happenings {
            if let Happening::Shift {
                piece,
                to: Some(to),
                ..
            } = happening
                && let Kind::Piece { name, .. } = &replay.board.things[*piece].kind
            {
                let name = replay.board.things[*piece].title.as_ref().unwrap_or(name);
                visits[to.map] += 1;
                pieces.entry(*piece).or_insert_with(|| {
                    let base = shortened(&mask.over(if name.is_empty() { "piece" } else { name }));
                    let copy = copies.entry(loose(&base)).or_insert(1);
                    let mut name = base.clone();
                    while !taken.insert(loose(&name)) {
                        *copy += 1;
                        name = format!("{base} #{copy}");
                    }
                    quoted(&name)
                });
            }
        }
        let busiest = (0..visits.len())
            .rev()
            .max_by_key(|map| (replay.board.maps[*map] == MAIN_MAP, visits[*map]));
        let maps = replay
            .board
            .maps
            .iter()
            .enumerate()
            .map(|(map, name)| match busiest {
                Some(busiest) if busiest == map => String::new(),
                _ => shortened(&mask.over(&one_line(name))) + " ",
            });
        let maps = maps.collect();
        let on_module = module.map(|module| Replayed::new(module, &replay, &mask, &seating.sides));
        Ok(Script {
            on_module: on_module.transpose()?,
            replay,
            mask,
            seating,
            pieces,
            maps,
        })
    }

    /// The scenario of the imported game.
    pub fn source(&self) -> Result<Source, DataError> {
        match &self.on_module {
            Some(table) => Ok(table.source.clone()),
            None => Source::new([(MANIFEST.into(), self.manifest())]),
        }
    }

    fn manifest(&self) -> String {
        let module = self
            .replay
            .files
            .iter()
            .find_map(|file| file.module.as_ref());
        let title = module.map_or("A VASSAL game".into(), |module| {
            format!("{}, from VASSAL", shortened(&self.mask.over(module)))
        });
        // Without control characters, a JSON string is a TOML string too.
        let (title, sides) = (
            serde_json::json!(title),
            serde_json::json!(self.seating.sides),
        );
        format!("id = \"vassal\"\ntitle = {title}\nrules = \"tabletop\"\nsides = {sides}\n")
    }

    /// `None` is off the board.
    fn place(&self, spot: Option<Spot>) -> Option<String> {
        let spot @ Spot { map, x, y } = spot?;
        match &self.on_module {
            Some(table) => table.spots.get(&spot).cloned(),
            None => Some(quoted(&format!("{}{x},{y}", self.maps[map]))),
        }
    }

    fn shift(&self, piece: usize, from: Option<Spot>, to: Option<Spot>) -> Option<String> {
        let (piece, owner) = match &self.on_module {
            Some(table) => (&table.pieces.get(&piece)?.0, ""),
            None => (&self.pieces[&piece], " for nobody"),
        };
        match (self.place(from), self.place(to)) {
            (None, None) => None,
            (Some(_), None) => Some(format!("remove {piece}")),
            (None, Some(to)) => Some(format!("place {piece} at {to}{owner}")),
            (Some(_), Some(to)) => Some(format!("move {piece} to {to}")),
        }
    }

    fn file_name(&self, file: usize) -> String {
        self.mask
            .over(&one_line(&self.replay.files[file].file))
            .into()
    }

    fn values(&self, roll: usize) -> String {
        let report = &self.replay.rolls[roll].report;
        let symbols = report
            .symbols
            .iter()
            .map(|face| self.mask.over(face).into());
        let values = report.values.iter().map(i32::to_string).chain(symbols);
        values.collect::<Vec<_>>().join(",")
    }

    fn purpose(&self, roll: usize) -> String {
        // A semicolon could start a second roll.
        shortened(&self.mask.over(&self.replay.rolls[roll].report.purpose)).replace(';', ",")
    }

    fn describe(&self, roll: usize) -> String {
        let player = &self.seating.players[self.seating.rolls[roll].0].name;
        format!(
            "{player} rolled {} ({})",
            self.values(roll),
            self.purpose(roll)
        )
    }

    fn roll(&self, roll: usize, pen: &mut Seat) -> Vec<String> {
        let (player, sides) = self.seating.rolls[roll];
        let (report, undone) = (
            &self.replay.rolls[roll].report,
            self.replay.rolls[roll].undone,
        );
        if !report.symbols.is_empty() {
            return comments(&self.describe(roll));
        }
        let Some(sides) = sides else {
            return comments(&format!("{}; the faces are not known", self.describe(roll)));
        };
        let (count, purpose) = (report.values.len(), self.purpose(roll));
        // A purpose such as "+2" would look like a modifier.
        let joint = if purpose.starts_with(char::is_alphanumeric) {
            ""
        } else {
            "for "
        };
        let mut order = format!("{joint}{purpose}");
        let player_name = &self.seating.players[player].name;
        if *player_name != self.seating.players[player].side {
            order += &format!(", by {}", player_name.replace(';', ","));
        }
        if undone {
            order += " (undone afterwards)";
        }
        // A button may be called "2d6 +1", which is not to be read as dice.
        let order = format!("roll {count}d{sides} {}", quoted(&order));
        hand_over(pen, Seating::seat(player))
            .into_iter()
            .chain([order, format!("rolled {}", self.values(roll))])
            .collect()
    }

    /// Orders, and a `rolled` line after each roll, for a game that the first seat starts.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let (mut pen, mut poses) = (Seat::First, HashMap::new());
        self.replay
            .happenings
            .iter()
            .flat_map(move |happening| match happening {
                Happening::File(file) => {
                    let turn = (*file > 0).then(|| "turn".into());
                    let name = comments(&format!("VASSAL file {}", self.file_name(*file)));
                    turn.into_iter().chain(name).collect()
                }
                Happening::Shift { piece, from, to } => {
                    Vec::from_iter(self.shift(*piece, *from, *to))
                }
                Happening::Pose(piece, pose) => {
                    let known = self
                        .on_module
                        .as_ref()
                        .and_then(|table| table.pieces.get(piece));
                    known.map_or(Vec::new(), |(id, first)| {
                        let new = public_pose(Pose::clone(pose), &self.mask);
                        let old = poses.insert(*piece, new.clone());
                        replayed::changes(id, old.as_ref().unwrap_or(first), &new)
                    })
                }
                Happening::Mover(seat) => {
                    let seat = self.seating.movers[*seat];
                    Vec::from_iter(seat.and_then(|seat| hand_over(&mut pen, seat)))
                }
                Happening::Chat(line) => comments(&self.mask.over(line)),
                Happening::Roll(roll) => self.roll(*roll, &mut pen),
                Happening::Undo => comments("UNDO: a step is taken back"),
                Happening::RollUndone(roll) => {
                    comments(&format!("UNDONE ROLL: {}", self.describe(*roll)))
                }
            })
    }

    pub fn into_summary(mut self, repeated_files: Vec<String>) -> Summary {
        let notes = self
            .on_module
            .take()
            .map(|table| table.notes)
            .unwrap_or_default();
        let rolls = || self.replay.rolls.iter().zip(&self.seating.rolls);
        let undone = rolls().enumerate().filter(|(_, (roll, _))| roll.undone);
        let undone_rolls = undone.map(|(index, (roll, _))| UndoneRoll {
            file: self.file_name(roll.file),
            step: roll.step,
            roll: self.describe(index),
        });
        let assumed = rolls()
            .filter(|(roll, (_, die))| roll.report.sides == Sides::Unstated && die.is_some());
        let mut summary = Summary {
            pieces: self.pieces.len(),
            rolls: self.replay.rolls.len(),
            undone_rolls: undone_rolls.collect(),
            rolls_without_faces: rolls()
                .filter(|(roll, (_, die))| die.is_none() && roll.report.symbols.is_empty())
                .count(),
            rolls_taken_as_d6: assumed.count(),
            not_understood: self.replay.passed,
            repeated_files,
            notes,
            ..Summary::default()
        };
        let hide = |text: &mut String| *text = self.mask.over(&one_line(text)).into();
        summary.repeated_files.iter_mut().for_each(hide);
        for file in &mut self.replay.files {
            let texts = [
                Some(&mut file.file),
                file.module.as_mut(),
                file.vassal_version.as_mut(),
            ];
            texts.into_iter().flatten().for_each(hide);
            summary.steps += file.steps;
            summary.undo_steps += file.undo_steps;
            summary.chat_lines += file.chat_lines;
        }
        let players = self.seating.players;
        summary.d6_faces =
            std::array::from_fn(|face| players.iter().map(|p| p.d6_faces[face]).sum());
        Summary {
            players,
            files: self.replay.files,
            ..summary
        }
    }
}

fn hand_over(pen: &mut Seat, to: Seat) -> Option<String> {
    (std::mem::replace(pen, to) != to).then(|| "pass".into())
}

/// A long line takes several comments.
fn comments(mut text: &str) -> Vec<String> {
    let mut comments = Vec::new();
    while !text.is_empty() {
        let (part, rest) = text.split_at(text.floor_char_boundary(COMMENT_BYTES));
        comments.push(format!("comment {part}"));
        text = rest.trim_start();
    }
    comments
}
