//! What an import found, and what it had to pass over.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

/// The text lists no more files or undone rolls than this.
const LISTED: usize = 20;

#[derive(Debug, Default, Serialize)]
pub struct Summary {
    pub steps: usize,
    pub undo_steps: usize,
    pub chat_lines: usize,
    pub pieces: usize,
    /// Every report of dice, also one that was undone or shows no faces.
    pub rolls: usize,
    /// How often six-sided dice showed 1 to 6.
    pub d6_faces: [usize; 6],
    pub players: Vec<Player>,
    pub undone_rolls: Vec<UndoneRoll>,
    /// Reports that give a total, or values that fit no die. They are kept as comments.
    pub rolls_without_faces: usize,
    /// Reports that do not name their dice, and that never show more than 6.
    pub rolls_taken_as_d6: usize,
    pub not_understood: Passed,
    pub files: Vec<FileSummary>,
    /// Files that were given twice, and read once.
    pub repeated_files: Vec<String>,
    /// What did not fit the module, if one was given.
    #[serde(skip)]
    pub notes: Vec<String>,
}

#[derive(Debug, Default, Serialize)]
pub struct FileSummary {
    pub file: String,
    pub module: Option<String>,
    pub vassal_version: Option<String>,
    /// Those that are new.
    pub steps: usize,
    /// Those at its start that the file before it has too.
    pub repeated_steps: usize,
    pub undo_steps: usize,
    pub chat_lines: usize,
    pub rolls: usize,
    /// Pieces that the file starts with somewhere else than the one before left them.
    pub pieces_out_of_place: usize,
}

#[derive(Debug, Default, Serialize)]
pub struct Player {
    pub name: String,
    /// Under which `audit` counts these rolls.
    pub side: String,
    pub rolls: usize,
    pub d6_faces: [usize; 6],
    /// How often each face that is no number came up.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub symbols: BTreeMap<String, usize>,
}

#[derive(Debug, Serialize)]
pub struct UndoneRoll {
    pub file: String,
    pub step: usize,
    pub roll: String,
}

/// Commands are counted and never quoted, since any of them may hold a password.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Passed {
    /// Flips, layers and labels, whose meaning is in the module.
    pub piece_changes: usize,
    pub settings: usize,
    pub unknown: usize,
    pub malformed: usize,
    /// Commands for a piece that is not there, which VASSAL skips too.
    pub missing_pieces: usize,
}

fn faces(counts: [usize; 6]) -> String {
    counts.map(|count| count.to_string()).join(",")
}

fn list<T>(f: &mut fmt::Formatter<'_>, items: &[T], line: impl Fn(&T) -> String) -> fmt::Result {
    for item in items.iter().take(LISTED) {
        writeln!(f, "  {}", line(item))?;
    }
    match items.len().saturating_sub(LISTED) {
        0 => Ok(()),
        more => writeln!(f, "  and {more} more, which --json lists"),
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Summary {
            steps,
            undo_steps,
            chat_lines,
            pieces,
            rolls,
            ..
        } = self;
        writeln!(
            f,
            "Read {steps} steps ({undo_steps} of them undo), {chat_lines} chat lines and {pieces} pieces:"
        )?;
        list(f, &self.files, |file| {
            let new = format!("{}: {} steps, {} rolls", file.file, file.steps, file.rolls);
            match file.repeated_steps {
                0 => new,
                old => format!("{new}, after the {old} that it repeats from the log before it"),
            }
        })?;
        for file in self
            .files
            .iter()
            .filter(|file| file.pieces_out_of_place > 0)
        {
            let FileSummary {
                file,
                pieces_out_of_place,
                ..
            } = file;
            writeln!(
                f,
                "{file} does not start where the file before it ends: pieces out of place: {pieces_out_of_place}. A log may be missing."
            )?;
        }
        for file in &self.repeated_files {
            writeln!(f, "{file} repeats another file, and was read once.")?;
        }
        if *rolls == 0 {
            writeln!(
                f,
                "No rolls were found. If the module words them its own way, give --dice-pattern."
            )?;
        } else {
            let all = faces(self.d6_faces);
            writeln!(
                f,
                "{rolls} rolls, all reported: a log proves none. The d6 faces 1 to 6 came {all} times."
            )?;
        }
        list(f, &self.players, Player::to_string)?;
        if !self.undone_rolls.is_empty() {
            writeln!(
                f,
                "Rolls that were undone, and are still counted: {}",
                self.undone_rolls.len()
            )?;
            list(f, &self.undone_rolls, |undone| {
                format!("{}, step {}: {}", undone.file, undone.step, undone.roll)
            })?;
        }
        let notes = [
            (
                self.rolls_taken_as_d6,
                "Rolls that do not name their dice, and were taken as d6",
            ),
            (
                self.rolls_without_faces,
                "Rolls that show a total or no known die, which `audit` leaves out",
            ),
        ];
        for (count, what) in notes.into_iter().filter(|(count, _)| *count > 0) {
            writeln!(f, "{what}: {count}.")?;
        }
        self.not_understood.fmt(f)
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.name)?;
        if self.side != self.name {
            write!(f, " (side {})", self.side)?;
        }
        write!(f, ": {} rolls, faces {}", self.rolls, faces(self.d6_faces))?;
        let mut symbols = self.symbols.iter().take(LISTED);
        symbols.try_for_each(|(face, count)| write!(f, "; {face} {count}"))
    }
}

impl fmt::Display for Passed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kinds = [
            (self.piece_changes, "changes to a piece's traits"),
            (self.settings, "settings and notes"),
            (self.unknown, "commands of the module's own"),
            (self.malformed, "malformed commands"),
            (
                self.missing_pieces,
                "commands for a piece that is not there",
            ),
        ];
        let found = kinds.iter().filter(|(count, _)| *count > 0);
        let found: Vec<String> = found
            .map(|(count, what)| format!("{what} ({count})"))
            .collect();
        match found.is_empty() {
            true => writeln!(f, "Every command was understood."),
            false => writeln!(f, "Not understood: {}.", found.join(", ")),
        }
    }
}
