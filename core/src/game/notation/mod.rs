//! A game as text that a player can read and type: only orders, dice and chits.
//!
//! Reading it gives a solo game with reported dice. It proves nothing; the `.adj` export does.

mod heading;
mod remarks;
mod what_if;

use std::borrow::Cow;
use std::fmt::Write;
use std::iter::Peekable;

use self::heading::{Heading, read_revision};
pub use self::remarks::Annotation;
use self::remarks::Remarks;
use super::script::protect;
pub use super::script::{check_script, script_lines};
use super::{Game, Reader};
use crate::kit::names::first_word;
use crate::play::{Pending, Refusal, SealId, Strictness};
use crate::record::{
    Cause, Correction, Defect, Event, Flaw, Hash, Message, Sealed, Terms, Variation,
};
use crate::registry::Registry;
use crate::scenario::Source;
use crate::{Seat, Stream};

/// The first line of a text that could not be read or played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {refusal}")]
pub struct NotationError {
    /// Counted from 1, with comments and blank lines.
    pub line: usize,
    /// What is wrong with that line.
    pub refusal: Refusal,
}

/// All that a text holds: a game, and the what-ifs that leave it.
#[non_exhaustive]
pub struct Branched {
    /// The main line.
    pub game: Game,
    /// In the order of the text. Each grows from the main line.
    pub what_ifs: Vec<Variation>,
    /// The text's remarks on any of these lines, each with the hash of its event.
    pub annotations: Vec<(Hash, Annotation)>,
    /// How many lines of remarks lay past the limits, and are not among them.
    pub remarks_left_out: usize,
}

/// A line that says something, and its number.
type Line<'a> = (usize, Cow<'a, str>);

fn escape(secret: Option<&str>) -> String {
    match secret {
        None => "?".into(),
        Some("?") => "\\?".into(),
        Some(secret) => secret
            .replace('\\', "\\\\")
            .replace('|', "\\/")
            .replace('\n', "\\n")
            .replace('\r', "\\r"),
    }
}

fn unescape(word: &str) -> Option<String> {
    let mut chars = Some(word.trim()).filter(|word| *word != "?")?.chars();
    let mut secret = String::new();
    while let Some(c) = chars.next() {
        secret.push(match (c, if c == '\\' { chars.next() } else { None }) {
            (_, Some('n')) => '\n',
            (_, Some('r')) => '\r',
            (_, Some('/')) => '|',
            (c, escaped) => escaped.unwrap_or(c),
        });
    }
    Some(secret)
}

fn comment(text: &mut String, words: &str) {
    for line in words.split(['\n', '\r']) {
        let _ = writeln!(text, "{}", format!("# {line}").trim_end());
    }
}

impl Game {
    /// `built_in` is the scenario of the same id that the program has; any other is written out.
    /// The reader should narrate from the start.
    pub fn to_notation(&self, built_in: Option<&Source>) -> Result<String, Flaw> {
        self.to_annotated_notation(built_in, &[])
    }

    /// As [`Game::to_notation`], with these annotations, which are in the order of their events.
    pub fn to_annotated_notation(
        &self,
        built_in: Option<&Source>,
        annotations: &[Annotation],
    ) -> Result<String, Flaw> {
        let (opening, later) =
            annotations.split_at(annotations.partition_point(|it| it.event == 0));
        let mut later = later.iter().peekable();
        let mut text = heading::write(self, self.at(0)?.scenario(), built_in, opening);
        let mut next_seal = 0;
        let mut turn = String::new();
        let mut secrets_of = |seals: &[Sealed]| {
            let first = next_seal;
            next_seal += seals.len() as u32;
            let secrets = (first..next_seal).map(|seal| escape(self.public().get(SealId(seal))));
            format!("sealed {}", secrets.collect::<Vec<_>>().join(" | "))
        };
        for (entry, event) in self.entries(0).zip(self.record.events()) {
            let line = match event {
                Event::Order {
                    cause: Cause::Forced,
                    ..
                }
                | Event::Open(_)
                | Event::Cards { .. } => None,
                Event::Order {
                    cause: Cause::Overriding,
                    text,
                    ..
                } => Some(format!("forcing {text}")),
                Event::Order { text, .. } => Some(text.clone()),
                Event::Roll { faces, .. } => {
                    Some(format!("rolled {}", super::narrative::faces(faces)))
                }
                Event::Draw { lot, .. } => Some(format!("drew {lot}")),
                Event::Seal { seals, .. } => Some(secrets_of(seals)),
                Event::Agreed { terms, .. } => self.terms_line(terms),
                Event::WhatIf { .. } => None,
                _ => continue,
            };
            if entry.turn != turn {
                turn.clone_from(&entry.turn);
                text.push('\n');
                comment(&mut text, &format!("==== {turn} ===="));
            }
            while let Some(annotation) = later.next_if(|it| it.event <= entry.n) {
                annotation.write(&mut text);
            }
            match &line {
                Some(line) => _ = writeln!(text, "{}", protect(line)),
                // A reader of the text has no such event, and so takes this for a note of the rules.
                None if matches!(event, Event::Cards { .. }) => {
                    comment(&mut text, &format!("  {}", entry.text));
                }
                None => comment(&mut text, &entry.text),
            }
            if let Event::Order { seals, .. } = event
                && !seals.is_empty()
            {
                let _ = writeln!(text, "{}", protect(&secrets_of(seals)));
            }
            for implied in self.fold.dealer.implied(entry.n) {
                let line = match implied {
                    Event::Seal { seals, .. } => secrets_of(seals),
                    Event::Draw { lot, .. } => format!("drew {lot}"),
                    _ => continue,
                };
                let _ = writeln!(text, "{}", protect(&line));
            }
            // The texts of revision 1 stay as release 0.1.0 wrote them.
            if let Some(caveat) = self.fold.caveats.get(&entry.n)
                && self.scenario().revision >= 2
            {
                comment(&mut text, &format!("  {caveat}"));
            }
            for note in &entry.notes {
                comment(&mut text, &format!("  {}", note.text));
            }
        }
        later.for_each(|annotation| annotation.write(&mut text));
        self.write_result_and_talk(&mut text);
        Ok(text)
    }

    fn write_result_and_talk(&self, text: &mut String) {
        if let Some(verdict) = self.verdict() {
            text.push('\n');
            comment(
                text,
                &format!("Result: {}", self.describe_verdict(&verdict)),
            );
        }
        let talk = self
            .letters
            .iter()
            .filter(|letter| matches!(letter.message, Message::Say(_)));
        for (at, letter) in talk.enumerate() {
            if at == 0 {
                text.push_str("\n# ==== Talk ====\n");
            }
            comment(text, &self.describe_letter(letter));
        }
    }

    fn terms_line(&self, terms: &Terms) -> Option<String> {
        Some(match terms {
            // Counted in inputs, since the protocol's own events are not written.
            Terms::TakeBack { to } => {
                let kept = (0..=*to as usize).flat_map(|at| self.with_implied(at));
                format!("take-back {}", kept.filter(|event| is_input(event)).count())
            }
            Terms::Ruling(edit) => format!("ruling {edit}"),
            Terms::Correction(correction) => format!("correct {correction}"),
            Terms::Result { winner } => {
                format!("agreed {}", winner.map_or("draw", |seat| self.side(seat)))
            }
            Terms::Revision(revision) => format!("revision {revision}"),
            Terms::Dice(_) => return None,
        })
    }

    /// `find` gives the built-in scenario with an id. `salt` is 32 fresh random bytes.
    pub fn from_notation(
        text: &str,
        find: impl Fn(&str) -> Result<Source, Refusal>,
        salt: [u8; 32],
        reader: Reader,
    ) -> Result<Game, NotationError> {
        let editions = |id: &str| Ok(vec![find(id)?]);
        let read = Branched::from_notation(Registry::BUILT_IN, text, editions, salt, reader)?;
        Ok(read.game)
    }
}

impl Branched {
    /// As [`Game::from_notation`], and keeps the text's what-ifs and remarks. `editions` gives every
    /// form that a scenario has had, oldest first. The text's hash chooses among them, and a text
    /// without one means the oldest.
    pub fn from_notation(
        registry: Registry,
        text: &str,
        editions: impl Fn(&str) -> Result<Vec<Source>, Refusal>,
        salt: [u8; 32],
        reader: Reader,
    ) -> Result<Branched, NotationError> {
        check_script(text)?;
        let mut lines = script_lines(text).peekable();
        let mut header = Heading::default();
        let mut number = lines.peek().map_or(1, |(number, _)| *number);
        let first = number;
        let fault = |line| move |refusal| NotationError { line, refusal };
        while !header.is_complete() {
            let Some((at, line)) = lines.next() else {
                return Err(fault(number)(Refusal::new(
                    "a game begins with `scenario ID` and then `dice table`",
                )));
            };
            number = at;
            header.read(at, &line).map_err(fault(at))?;
        }
        let mut game = header.start(registry, first, editions, salt, reader)?;
        let (mut what_ifs, mut remarks) = (Vec::new(), Remarks::of(text));
        remarks.follow(&game, 1, number);
        while let Some((at, line)) = lines.next() {
            number = at;
            let before = game.record.len();
            if what_if::opens(&line) {
                let (lines, earlier) = (&mut lines, what_ifs.len());
                let what_if = game.read_what_if((at, &line), lines, earlier, &mut remarks)?;
                what_ifs.push(what_if);
            } else if what_if::closes(&line) {
                return Err(fault(at)(what_if::none_open()));
            } else {
                game.read_step(&line, &mut lines).map_err(fault(at))?;
                remarks.follow(&game, before, at);
            }
        }
        let before = game.record.len();
        let game = game.finish_reading().map_err(fault(number))?;
        remarks.follow(&game, before, usize::MAX);
        Ok(Branched {
            game,
            what_ifs,
            annotations: remarks.read,
            remarks_left_out: remarks.left_out,
        })
    }
}

impl Game {
    /// Plays one line, with the next if that holds its secrets.
    fn read_step<'a>(
        &mut self,
        line: &str,
        lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    ) -> Result<(), Refusal> {
        let sealed = |line: &str| first_word(line).0.eq_ignore_ascii_case("sealed");
        let is_pool = sealed(line);
        self.run_on(is_pool)?;
        let wants_secrets = !is_pool && self.pending().seat().is_some() && self.seals_with(line);
        let secrets = lines.next_if(|(_, next)| wants_secrets && sealed(next));
        self.read_line(line, secrets.as_ref().map(|(_, line)| &**line))
    }

    /// Leaves the game ready to be played on.
    fn finish_reading(mut self) -> Result<Game, Refusal> {
        self.run_on(false)?;
        let is_shut = |seal| self.known().get(seal).is_none();
        if self.seals().ids().any(is_shut) {
            // The text is of a game under way, so playing on means guessing what is still shut.
            return self.what_if(self.record.len(), 0).map_err(refusal);
        }
        Ok(self)
    }

    /// Whether this is an order in the record's spelling, whose secrets follow on the next line.
    fn seals_with(&self, line: &str) -> bool {
        let line = line.strip_prefix("forcing ").unwrap_or(line);
        matches!(self.pending(), Pending::Decide(_)) && self.position().envelopes(line).count > 0
    }

    /// Takes the steps that the text leaves out.
    fn run_on(&mut self, stop_at_pool: bool) -> Result<(), Refusal> {
        while !(stop_at_pool && matches!(self.pending(), Pending::Seal(..)))
            && let Some(event) = self.compulsory().or_else(|| self.secret_step())
        {
            self.add(event).map_err(refusal)?;
        }
        Ok(())
    }

    fn read_line(&mut self, line: &str, secrets: Option<&str>) -> Result<(), Refusal> {
        let seals = |line: &str| {
            first_word(line)
                .1
                .split('|')
                .map(unescape)
                .map(Sealed::Plain)
                .collect()
        };
        let (word, rest) = first_word(line);
        let (forcing, order) = if word.eq_ignore_ascii_case("forcing") {
            (true, rest)
        } else {
            (false, line)
        };
        let agreed = |terms| Event::Agreed {
            terms: Box::new(terms),
            consent: None,
        };
        let event = match (word.to_lowercase().as_str(), self.pending(), secrets) {
            ("sealed", ..) if let Pending::Seal(seat, _) = self.pending_for_pool() => Event::Seal {
                seat,
                seals: seals(line),
            },
            ("sealed", ..) => return Err(Refusal::new("nothing is to be sealed here")),
            ("ruling", ..) => agreed(Terms::Ruling(rest.parse()?)),
            ("correct", ..) => agreed(Terms::Correction(read_correction(rest)?)),
            ("revision", ..) => agreed(Terms::Revision(read_revision(rest)?)),
            ("agreed", ..) => agreed(self.read_result(rest)?),
            ("take-back", ..) => agreed(self.read_take_back(rest)?),
            (_, Pending::Decide(seat), Some(secrets)) => {
                let cause = if forcing {
                    Cause::Overriding
                } else {
                    Cause::Chosen
                };
                Event::Order {
                    seat,
                    cause,
                    text: order.into(),
                    seals: seals(secrets),
                }
            }
            _ => {
                let mut dice = Stream::what_if(0, self.record.len() as u64);
                self.read_input(order, Strictness::overriding(forcing), &mut dice)?
            }
        };
        self.add(event).map_err(refusal)
    }

    /// A side's name, or "draw".
    pub fn read_result(&self, text: &str) -> Result<Terms, Refusal> {
        let winner = self.scenario().header.seat(text);
        if winner.is_none() && !text.eq_ignore_ascii_case("draw") {
            let [first, second] = Seat::BOTH.map(|seat| self.side(seat));
            let hint = format!("name the winner, {first} or {second}, or write `draw`");
            return Err(Refusal::new(format!("`{text}` is not a result")).with_hint(hint));
        }
        Ok(Terms::Result { winner })
    }

    fn read_take_back(&self, text: &str) -> Result<Terms, Refusal> {
        let events = self.record.events().iter().enumerate();
        let mut inputs = events
            .filter(|(_, event)| is_input(event))
            .map(|(at, _)| at as u32);
        let first_cancelled = text.parse().ok().and_then(|kept| inputs.nth(kept));
        let first_cancelled = first_cancelled
            .ok_or_else(|| Refusal::new(format!("there are not {text} inputs to keep")))?;
        Ok(Terms::TakeBack {
            to: first_cancelled - 1,
        })
    }
}

fn is_input(event: &Event) -> bool {
    match event {
        Event::Agreed { terms, .. } => !matches!(**terms, Terms::Dice(_)),
        _ => matches!(
            event,
            Event::Order { .. }
                | Event::Roll { .. }
                | Event::Draw { .. }
                | Event::Seal { .. }
                | Event::Open(_)
        ),
    }
}

fn refusal(flaw: Flaw) -> Refusal {
    match flaw.defect {
        defect @ Defect::TooNew { .. } => {
            Refusal::from(defect).with_hint("install a newer Adjutant")
        }
        defect => defect.into(),
    }
}

fn read_correction(text: &str) -> Result<Correction, Refusal> {
    let parts: Vec<String> = text.splitn(4, '|').map(|part| part.trim().into()).collect();
    match <[String; 4]>::try_from(parts) {
        Ok([file, row, column, value]) => Ok(Correction {
            file,
            row,
            column,
            value,
        }),
        Err(_) => Err(Refusal::new(
            "a correction is `FILE | ROW | COLUMN | VALUE`",
        )),
    }
}
