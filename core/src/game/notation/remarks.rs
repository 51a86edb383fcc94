//! Annotations in a text. Each stands above the line of its event, or at the end of that line:
//!
//! ```text
//! ## The first camp
//! # Shaver strikes Peabody's right.
//! # [arrow 2622 -> 2323]
//! # [mark 2323]
//! activate Shaver attack   # and the camp falls
//! ```
//!
//! An export's own narrative is in comments too, and is told from them by its form.

use std::fmt::Write;
use std::iter::Peekable;
use std::mem;

use serde::{Deserialize, Serialize};

use super::heading::FOR_READING;
use crate::game::Game;
use crate::game::script::{comment_start, is_blank};
use crate::limits;
use crate::record::Hash;

/// What begins each line of the rules' notes, after the `#`.
const NARRATIVE: &str = "   ";
/// One line of a text may bring the game through several turns in which nobody has a choice.
const RECENT_TURNS: usize = 100;
const ARROW: &str = " -> ";

/// A remark on one event. It is no part of the record, and nobody signs it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Annotation {
    /// The event's number.
    pub event: usize,
    /// The title of a chapter that begins with the event.
    pub chapter: Option<String>,
    /// Plain text, of any number of lines.
    pub text: String,
    /// Each from one place to another.
    pub arrows: Vec<[String; 2]>,
    /// Places to be ringed on the map.
    pub places: Vec<String>,
}

impl Annotation {
    /// Whether it neither says nor shows anything.
    pub fn is_empty(&self) -> bool {
        let Annotation {
            chapter,
            text,
            arrows,
            places,
            ..
        } = self;
        chapter.is_none() && text.trim().is_empty() && arrows.is_empty() && places.is_empty()
    }

    pub(super) fn write(&self, text: &mut String) {
        if !text.is_empty() && !text.ends_with("\n\n") {
            text.push('\n');
        }
        let one_line = |words: &str| words.replace(['\n', '\r'], " ");
        for title in self.chapter.iter() {
            let _ = writeln!(text, "## {}", one_line(title));
        }
        for line in self.text.lines().flat_map(|line| line.split('\r')) {
            let could_mislead = line.starts_with(['\\', '[', ' ', '\t'])
                || ruled(line).is_some()
                || is_narrative(line);
            let guard = if could_mislead { "\\" } else { "" };
            let _ = writeln!(text, "{}", format!("# {guard}{line}").trim_end());
        }
        for [from, to] in &self.arrows {
            let _ = writeln!(text, "# [arrow {}{ARROW}{}]", one_line(from), one_line(to));
        }
        for place in &self.places {
            let _ = writeln!(text, "# [mark {}]", one_line(place));
        }
    }

    fn read_line(&mut self, line: &str) {
        let drawn = |kind: &str| line.strip_prefix(kind)?.strip_suffix(']');
        if let Some((from, to)) = drawn("[arrow ").and_then(|ends| ends.split_once(ARROW)) {
            self.arrows.push([from.trim().into(), to.trim().into()]);
        } else if let Some(place) = drawn("[mark ") {
            self.places.push(place.trim().into());
        } else {
            self.text += line.strip_prefix('\\').unwrap_or(line);
            self.text.push('\n');
        }
    }
}

/// The words of a heading such as `==== 8 AM ====` or `---- Artillery Phase ----`.
fn ruled(line: &str) -> Option<&str> {
    let has_rules = |rule: &str| line.starts_with(rule) && line.ends_with(rule);
    (has_rules("===") || has_rules("---")).then(|| line.trim_matches(['=', '-', ' ']))
}

/// Every line's number and its comment, if it has one, and whether that has the line to itself.
fn comments(text: &str) -> impl Iterator<Item = (usize, &str, bool)> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines).map(|(number, line)| {
        let line = line.trim_matches(is_blank);
        let start = match line.starts_with('|') {
            true => line.len(),
            false => comment_start(line),
        };
        (number, &line[start..], start == 0)
    })
}

/// Reads a text's comments in step with its orders.
pub(super) struct Remarks<'a> {
    comments: Peekable<Box<dyn Iterator<Item = (usize, &'a str, bool)> + 'a>>,
    /// Whether the text has had a turn's heading as an export writes it.
    is_export: bool,
    /// Those that wait for their event. The last may be open to more lines.
    waiting: Vec<Annotation>,
    is_open: bool,
    room: usize,
    pub read: Vec<(Hash, Annotation)>,
    /// Lines of comment past the limits.
    pub left_out: usize,
}

impl<'a> Remarks<'a> {
    pub fn of(text: &'a str) -> Remarks<'a> {
        let all: Box<dyn Iterator<Item = _>> = Box::new(comments(text));
        Remarks {
            comments: all.peekable(),
            is_export: false,
            waiting: Vec::new(),
            is_open: false,
            room: limits::ANNOTATION_BYTES,
            read: Vec::new(),
            left_out: 0,
        }
    }

    fn attach(&mut self, game: &Game, event: usize) {
        self.is_open = false;
        for mut annotation in mem::take(&mut self.waiting) {
            annotation.text = annotation.text.trim_matches('\n').into();
            annotation.event = event;
            if !annotation.is_empty() {
                self.read.push((game.record.hashes()[event], annotation));
            }
        }
    }

    fn add(&mut self, chapter: Option<&str>, line: &str) {
        let size = chapter.map_or(0, str::len) + line.len() + 1;
        if size > self.room || self.read.len() + self.waiting.len() >= limits::ANNOTATIONS {
            self.left_out += 1;
            return;
        }
        self.room -= size;
        if !self.is_open || chapter.is_some() {
            self.waiting.push(Annotation {
                chapter: chapter.map(String::from),
                ..Annotation::default()
            });
        }
        self.is_open = true;
        if let Some(open) = self.waiting.last_mut().filter(|_| chapter.is_none()) {
            open.read_line(line);
        }
    }

    /// Takes the comments as far as line `last`, which has brought the events from `first` on.
    pub fn follow(&mut self, game: &Game, mut first: usize, last: usize) {
        let newest = game.record.len() - 1;
        while let Some((_, comment, is_alone)) = self.comments.next_if(|(at, ..)| *at <= last) {
            let Some(words) = comment.strip_prefix('#') else {
                self.is_open = false;
                continue;
            };
            self.is_open &= is_alone;
            let line = words.strip_prefix(' ').unwrap_or(words);
            let title = words
                .starts_with('#')
                .then(|| words.trim_matches(['#', ' ', '\t']));
            let heading = ruled(line);
            let mut recent = game.turns().iter().rev().take(RECENT_TURNS);
            if heading.is_some_and(|label| recent.any(|(_, turn)| turn == label)) {
                (self.is_export, self.is_open) = (true, false);
            } else if self.is_export && is_alone && words.starts_with(NARRATIVE) {
                self.is_open = false;
            } else if self.is_export && is_narrative(line) {
                self.is_open = false;
                if let Some(told) = (first..=newest).find(|at| game.describe(*at) == line) {
                    self.attach(game, told);
                    first = told + 1;
                }
            } else if newest == 0 && self.waiting.is_empty() && is_title(game, line) {
                self.is_open = false;
            } else {
                match title.or(heading) {
                    Some("") => self.is_open = false,
                    Some(title) => self.add(Some(title), ""),
                    None => self.add(None, line),
                }
            }
        }
        self.attach(game, newest);
    }
}

/// Whether an export could have written this, of its result or of an event that has no line.
fn is_narrative(line: &str) -> bool {
    let starts = ["Result: ", "opened seal ", "what if: from here on"];
    let ends = !line.starts_with('\\') && line.ends_with(" (the only legal answer)");
    ends || starts.iter().any(|start| line.starts_with(start))
}

/// Whether it is one of the lines with which an export begins.
fn is_title(game: &Game, line: &str) -> bool {
    let is_seating = line.contains(") against ") && line.ends_with(" dice.");
    is_seating || [game.scenario().header.title.as_str(), FOR_READING].contains(&line)
}
