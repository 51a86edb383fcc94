//! The lines above a game's first order: which scenario it is, and under which rules.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::{Annotation, NotationError, comment, refusal};
use crate::Seat;
use crate::game::script::is_blank;
use crate::game::{Game, Opponent, Reader};
use crate::kit::names::first_word;
use crate::play::Refusal;
use crate::record::{Defect, DiceMode};
use crate::registry::Registry;
use crate::scenario::{DataError, Scenario, Source};

pub(super) const FOR_READING: &str =
    "This text is for reading. Only the .adj export proves who did and rolled what.";

/// A scenario's files as a game quotes them. Blanks that reading would drop are left out, so that
/// the files read back to the same text.
fn quoted(source: &Source) -> String {
    let files = source.files().map(|(name, content)| (name.trim(), content));
    let mut text = String::new();
    for (name, content) in files.collect::<BTreeMap<_, _>>() {
        let _ = writeln!(text, "file {name}");
        for line in content.lines() {
            let _ = writeln!(text, "|{}", line.trim_end_matches(is_blank));
        }
    }
    text
}

/// Part of the format: games that were written with it must find their scenario for ever.
fn hash(source: &Source) -> blake3::Hash {
    blake3::hash(quoted(source).as_bytes())
}

pub(super) fn write(
    game: &Game,
    scenario: &Scenario,
    built_in: Option<&Source>,
    opening: &[Annotation],
) -> String {
    let mut text = String::new();
    comment(&mut text, &scenario.header.title);
    if !game.record.is_solo() {
        let [first, second] = Seat::BOTH.map(|seat| game.who(seat));
        let dice = &game.record.start().dice;
        comment(
            &mut text,
            &format!("{first} against {second}, with {dice} dice."),
        );
        comment(&mut text, FOR_READING);
    }
    opening.iter().for_each(|it| it.write(&mut text));
    let id = scenario.header.id.replace(['\n', '\r'], " ");
    let _ = writeln!(text, "scenario {id}");
    let _ = writeln!(text, "hash {}", hash(&scenario.source));
    let _ = writeln!(text, "revision {}", scenario.revision);
    if built_in != Some(&scenario.source) {
        text += &quoted(&scenario.source);
    }
    for (name, value) in &scenario.options {
        let _ = writeln!(text, "option {name} {value}");
    }
    if scenario.creator != Seat::First {
        let _ = writeln!(text, "creator {}", game.side(scenario.creator));
    }
    text + "dice table\n"
}

pub(super) fn read_revision(text: &str) -> Result<u32, Refusal> {
    text.parse()
        .ok()
        .filter(|number| *number > 0)
        .ok_or_else(|| {
            Refusal::new("a revision is a whole number from 1 up")
                .with_hint("write it as `revision 1`")
        })
}

fn read_hash(text: &str) -> Result<blake3::Hash, Refusal> {
    text.parse().map_err(|_| {
        Refusal::new("a scenario's hash is 64 hexadecimal digits")
            .with_hint("copy the line again from the export, or delete it")
    })
}

/// A value, and the line to blame for it.
struct Stated<T> {
    line: usize,
    value: T,
}

#[derive(Default)]
pub(super) struct Heading {
    id: Option<String>,
    hash: Option<Stated<blake3::Hash>>,
    revision: Option<Stated<u32>>,
    files: Vec<(String, String)>,
    options: Vec<(String, String)>,
    creator: Option<String>,
    dice: Option<DiceMode>,
}

impl Heading {
    pub fn is_complete(&self) -> bool {
        self.dice.is_some()
    }

    pub fn read(&mut self, line: usize, text: &str) -> Result<(), Refusal> {
        if let (Some(content), Some((_, file))) = (text.strip_prefix('|'), self.files.last_mut()) {
            file.push_str(content);
            file.push('\n');
            return Ok(());
        }
        let (word, rest) = first_word(text);
        match (word.to_lowercase().as_str(), &self.id) {
            ("scenario", None) => self.id = Some(rest.into()),
            (_, None) => return Err(Refusal::new("a game begins with `scenario ID`")),
            ("hash", _) if self.hash.is_none() => {
                self.hash = Some(Stated {
                    line,
                    value: read_hash(rest)?,
                });
            }
            ("revision", _) if self.revision.is_none() => {
                self.revision = Some(Stated {
                    line,
                    value: read_revision(rest)?,
                });
            }
            (word @ ("hash" | "revision"), _) => {
                let twice = Refusal::new(format!("the game has named its {word} already"));
                return Err(twice.with_hint("delete one of the two lines"));
            }
            ("file", _) => self.files.push((rest.into(), String::new())),
            ("option", _) => {
                let (name, value) = first_word(rest);
                self.options.push((name.into(), value.into()));
            }
            ("creator", _) => self.creator = Some(rest.into()),
            ("dice", _) if rest.eq_ignore_ascii_case("table") => self.dice = Some(DiceMode::Table),
            ("dice", _) if rest.eq_ignore_ascii_case("trust") => self.dice = Some(DiceMode::Trust),
            _ => {
                return Err(Refusal::new(
                    "the line `dice table` must come before the first order",
                ));
            }
        }
        Ok(())
    }

    /// A fault that has no line of its own is blamed on `first`.
    pub fn start(
        mut self,
        registry: Registry,
        first: usize,
        editions: impl Fn(&str) -> Result<Vec<Source>, Refusal>,
        salt: [u8; 32],
        reader: Reader,
    ) -> Result<Game, NotationError> {
        let fault = |line| move |refusal| NotationError { line, refusal };
        let id = self.id.take().unwrap_or_default();
        let is_built_in = self.files.is_empty();
        let sources = match is_built_in {
            true => editions(&id),
            false => Source::new(self.files.drain(..))
                .map(|own| vec![own])
                .map_err(bad_data),
        };
        let is_named = |source: &Source| {
            self.hash
                .as_ref()
                .is_none_or(|named| named.value == hash(source))
        };
        let Some(source) = sources.map_err(fault(first))?.into_iter().find(is_named) else {
            let line = self.hash.map_or(first, |hash| hash.line);
            return Err(fault(line)(other_scenario(&id, is_built_in)));
        };
        let scenario = self.scenario(source).map_err(fault(first))?;
        let dice = self.dice.unwrap_or(DiceMode::Table);
        Game::create_under(registry, &scenario, Opponent::Nobody, dice, salt, reader).map_err(
            |flaw| {
                let line = match (&flaw.defect, self.revision) {
                    (Defect::TooNew { .. }, Some(revision)) => revision.line,
                    _ => first,
                };
                fault(line)(refusal(flaw))
            },
        )
    }

    fn scenario(&self, source: Source) -> Result<Scenario, Refusal> {
        let mut scenario = Scenario::new(source).map_err(bad_data)?;
        // Release 0.1.0 wrote no revision, and had only the first.
        scenario.revision = self.revision.as_ref().map_or(1, |revision| revision.value);
        for (name, value) in &self.options {
            scenario.set_option(name, value).map_err(bad_data)?;
        }
        if let Some(side) = &self.creator {
            let seat = scenario.header.seat(side);
            scenario.creator =
                seat.ok_or_else(|| Refusal::unknown("side", side, &scenario.header.sides))?;
        }
        Ok(scenario)
    }
}

fn bad_data(error: DataError) -> Refusal {
    Refusal::new(error.to_string())
}

fn other_scenario(id: &str, is_built_in: bool) -> Refusal {
    if is_built_in {
        Refusal::new(format!("this program has no scenario `{id}` with this hash")).with_hint(
            "install a newer Adjutant, or import the game's .adj export, which carries its scenario",
        )
    } else {
        Refusal::new("the scenario's files below do not have this hash, so they have been changed")
            .with_hint("export the game again or, if you meant to change them, delete this line")
    }
}
