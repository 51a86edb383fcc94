//! Runs VASSAL's commands, and keeps what happened: moves, chat, rolls and undo steps.

use std::borrow::Cow;
use std::collections::HashMap;

use adjutant_core::limits::EVENTS;

use super::Fault;
use super::archive::Archive;
use super::board::{Board, Kind, Spot};
use super::chat::{self, Pattern, Report};
use super::limits::CHAT_BYTES;
use super::mask::PlayerIds;
use super::sequence::{each_command, fields, traits, unquote};
use super::summary::{FileSummary, Passed};

const STEP: &str = "LOG\t";
const UNDONE: &str = "* UNDO: ";

/// Commands that hold the module's settings, boards and notes, none of which has a place here.
const SETTINGS: [&str; 7] = [
    "CHECK\t",
    "MutableProperty\t",
    "GlobalProperty\t",
    "SETUP_STACK\t",
    "NOTES\t",
    "PNOTES\t",
    "TURN",
];

pub enum Happening {
    /// The start of a file, by its index.
    File(usize),
    Shift {
        piece: usize,
        from: Option<Spot>,
        to: Option<Spot>,
    },
    Chat(String),
    /// An index into `rolls`.
    Roll(usize),
    Undo,
    RollUndone(usize),
}

pub struct Roll {
    pub report: Report,
    pub file: usize,
    pub step: usize,
    pub undone: bool,
}

#[derive(Default)]
pub struct Replay {
    patterns: Vec<Pattern>,
    pub board: Board,
    pub happenings: Vec<Happening>,
    pub rolls: Vec<Roll>,
    /// The rolls that an undo could still take back, by the line that reported them.
    standing: HashMap<String, Vec<usize>>,
    /// The first few names that sit down or speak, for a game in which nobody rolls.
    pub names: Vec<String>,
    pub ids: PlayerIds,
    pub files: Vec<FileSummary>,
    pub passed: Passed,
    chat_bytes: usize,
    file: FileSummary,
    /// Whether the position with which the file starts is still being read.
    opening: bool,
    in_step: bool,
    undoing: bool,
    understood: bool,
}

impl Replay {
    pub fn new(patterns: Vec<Pattern>) -> Replay {
        Replay {
            patterns,
            ..Replay::default()
        }
    }

    pub fn read(&mut self, name: String, mut archive: Archive) -> Result<(), Fault> {
        let (module, vassal_version) = (archive.module.take(), archive.version.take());
        self.file = FileSummary {
            file: name,
            module,
            vassal_version,
            ..FileSummary::default()
        };
        self.happenings.push(Happening::File(self.files.len()));
        (self.opening, self.understood) = (true, false);
        archive.each_field(|field| self.field(field))?;
        self.settle()?;
        if !self.understood {
            return Err(Fault::NoGame);
        }
        self.files.push(std::mem::take(&mut self.file));
        Ok(())
    }

    fn field(&mut self, field: &str) -> Result<(), Fault> {
        (self.in_step, self.undoing) = (unquote(field).starts_with(STEP), false);
        if self.in_step {
            self.settle()?;
            self.file.steps += 1;
        }
        each_command(field, |command| {
            self.command(command.trim_start_matches(STEP))
        })
    }

    /// Ends the opening position or a step: pieces have moved to wherever they are by now.
    fn settle(&mut self) -> Result<(), Fault> {
        let before = self.happenings.len();
        let shifts = self
            .board
            .changes()
            .map(|(piece, from, to)| Happening::Shift { piece, from, to });
        self.happenings.extend(shifts);
        if std::mem::take(&mut self.opening) && !self.files.is_empty() {
            self.file.pieces_out_of_place = self.happenings.len() - before;
        }
        // A roll may come to three events: handing over, the order and the faces.
        if self.happenings.len() + 2 * self.rolls.len() >= EVENTS {
            return Err(Fault::TooLong);
        }
        Ok(())
    }

    fn command(&mut self, command: &str) -> Result<(), Fault> {
        let (word, rest) = command.split_once('\t').unwrap_or((command, ""));
        let mut parts = fields(rest, b'\t');
        match word {
            _ if let Some(line) = command.strip_prefix("CHAT") => self.chat(line)?,
            _ if let Some(id) = command.strip_prefix("-/") => match self.board.find(id) {
                Some(thing) => self.board.remove(thing),
                None => self.passed.missing_pieces += 1,
            },
            _ if let Some((verb @ ("+" | "D" | "M"), rest)) = command.split_at_checked(1)
                && let Some(rest) = rest.strip_prefix('/') =>
            {
                if !self.piece_command(verb, rest)? {
                    self.passed.malformed += 1;
                }
            }
            "" if rest.is_empty() => return Ok(()),
            "begin_save" => self.board.clear(),
            "end_save" => self.settle()?,
            "UNDO" if rest == "true" => {
                self.file.undo_steps += usize::from(self.in_step);
                self.begin_undo();
            }
            "UNDO" => {}
            "PLAYER" => {
                self.ids.note(&parts.next().unwrap_or_default())?;
                self.meet(&chat::one_line(&parts.next().unwrap_or_default()));
            }
            "UNMASK" => parts.try_for_each(|id| self.ids.note(&id))?,
            "PNOTE" => {
                self.ids.note(&parts.next().unwrap_or_default())?;
                self.passed.settings += 1;
            }
            _ if word.ends_with("BoardPicker")
                || SETTINGS.iter().any(|s| command.starts_with(s)) =>
            {
                self.passed.settings += 1;
            }
            _ => {
                self.passed.unknown += 1;
                return Ok(());
            }
        }
        self.understood = true;
        Ok(())
    }

    fn meet(&mut self, name: &str) {
        if self.names.len() < 8 && !name.is_empty() && !self.names.iter().any(|met| met == name) {
            self.names.push(name.into());
        }
    }

    fn begin_undo(&mut self) {
        if !std::mem::replace(&mut self.undoing, true) {
            self.happenings.push(Happening::Undo);
        }
    }

    fn chat(&mut self, raw: &str) -> Result<(), Fault> {
        self.file.chat_lines += usize::from(self.in_step);
        let line = chat::plain(raw);
        self.chat_bytes += line.len();
        if self.chat_bytes > CHAT_BYTES {
            return Err(Fault::TooLong);
        }
        // Before VASSAL 3.6.7 only the chat shows an undo. Later, its wording may be translated.
        let undone = line.strip_prefix(UNDONE);
        let undone = undone.or_else(|| Some(line.split_once(": ").filter(|_| self.undoing)?.1));
        if undone.is_some() && !self.undoing {
            self.file.undo_steps += usize::from(self.in_step);
            self.begin_undo();
        }
        if !self.opening {
            self.settle()?;
        }
        if let Some(roll) = undone.and_then(|line| self.standing.get_mut(line)?.pop()) {
            self.rolls[roll].undone = true;
            self.happenings.push(Happening::RollUndone(roll));
        } else if undone.is_none()
            && let Some(report) = chat::report(&line, &self.patterns)
        {
            let (file, step) = (self.files.len(), self.file.steps);
            self.standing
                .entry(line)
                .or_default()
                .push(self.rolls.len());
            self.happenings.push(Happening::Roll(self.rolls.len()));
            self.rolls.push(Roll {
                report,
                file,
                step,
                undone: false,
            });
            self.file.rolls += 1;
        } else if !line.is_empty() {
            self.meet(chat::speaker(&line).unwrap_or_default());
            self.happenings.push(Happening::Chat(line));
        }
        Ok(())
    }

    /// Returns whether the command was well formed.
    fn piece_command(&mut self, verb: &str, rest: &str) -> Result<bool, Fault> {
        let wanted = match verb {
            "+" => 3,
            "D" => 2,
            _ => 10,
        };
        let parts: Vec<Cow<str>> = fields(rest, b'/').take(wanted).collect();
        let parts: Vec<&str> = parts.iter().map(AsRef::as_ref).collect();
        if let Some(player) = parts.get(9) {
            self.ids.note(player)?;
        }
        match (verb, parts.as_slice()) {
            ("+", [id, kind, state]) => {
                let Some(kind) = self.kind(kind)? else {
                    return Ok(false);
                };
                let thing = self.board.add(id, kind)?;
                Ok(self.set_state(thing, state)?.is_some())
            }
            ("D" | "M", [id, _, ..]) if self.board.find(id).is_none() => {
                self.passed.missing_pieces += 1;
                Ok(true)
            }
            ("D", [id, state]) if let Some(thing) = self.board.find(id) => {
                let moved = self.set_state(thing, state)?;
                self.passed.piece_changes += usize::from(moved == Some(false));
                Ok(moved.is_some())
            }
            ("M", [id, map, x, y, under, ..])
                if let (Some(thing), Some(spot)) =
                    (self.board.find(id), self.board.spot(map, x, y)) =>
            {
                self.board.shift(thing, spot, self.board.find(under))?;
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    fn kind(&mut self, text: &str) -> Result<Option<Kind>, Fault> {
        let (mut stacks, mut owned) = (true, Vec::new());
        for (index, text) in traits(text).into_iter().enumerate() {
            let mut parts = fields(text, b';');
            match parts.next().as_deref() {
                Some("stack") => return Ok(Some(Kind::Stack)),
                Some("deck") => return Ok(Some(Kind::Deck)),
                Some("piece") => {
                    let image = parts.nth(2).unwrap_or_default();
                    let name = parts.next().filter(|name| !name.trim().is_empty());
                    let name = chat::one_line(&name.unwrap_or(image));
                    return Ok(Some(Kind::Piece {
                        name,
                        stacks,
                        owned,
                    }));
                }
                Some("immob") => stacks = false,
                // A piece that is hidden for a side holds the side's name, which is no secret.
                Some("obs" | "hide") if text.contains(";side:") || text.contains(";sides:") => {}
                Some("obs" | "hide" | "restrict") => owned.push(index),
                Some("concealment") => self.ids.note(&parts.next().unwrap_or_default())?,
                _ => {}
            }
        }
        Ok(None)
    }

    /// Whether the state moves or restacks anything; `None` if it holds no position.
    fn set_state(&mut self, thing: usize, state: &str) -> Result<Option<bool>, Fault> {
        let traits = traits(state);
        let mut parts = fields(traits.last().unwrap_or(&""), b';');
        let [map, x, y] = [(); 3].map(|()| parts.next().unwrap_or_default());
        let spot = self.board.spot(&map, &x, &y);
        let find = |id: Cow<str>| self.board.find(&id);
        let members: Vec<usize> = match &self.board.things[thing].kind {
            Kind::Piece { owned, .. } => {
                for state in owned.iter().map_while(|index| traits.get(*index)) {
                    self.ids
                        .note(&fields(state, b';').next().unwrap_or_default())?;
                }
                return Ok(spot.map(|spot| self.board.set_piece(thing, spot)));
            }
            Kind::Stack => parts.filter_map(find).collect(),
            Kind::Deck => fields(&parts.nth(1).unwrap_or_default(), b',')
                .filter_map(find)
                .collect(),
        };
        let moved = spot.map(|spot| self.board.set_pile(thing, spot, &members));
        Ok(moved.transpose()?.map(|()| true))
    }
}
