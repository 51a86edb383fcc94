//! The narrative: the log, and what a command has just added to it.

use adjutant_core::game::narrative::Entry;
use serde::Serialize;

use super::{Render, Text, json_line};
use crate::app::look::LogLine;
use crate::app::play::{MOST_TOLD, Progress, is_step};
use crate::app::receive::Received;
use crate::app::send::Sent;

/// An event in one line.
pub(super) fn headline(text: &mut Text, entry: &Entry) {
    let side = entry
        .side
        .as_ref()
        .map_or(String::new(), |side| format!("{side}: "));
    let cancelled = entry
        .taken_back_by
        .map_or(String::new(), |by| format!(" [taken back at event {by}]"));
    text.line(format!("{:>5}  {side}{}{cancelled}", entry.n, entry.text));
}

pub(super) fn entry(text: &mut Text, entry: &Entry) {
    headline(text, entry);
    for note in &entry.notes {
        text.line(format!(
            "         {}{}",
            note.text,
            if note.stand_in { " [stand-in]" } else { "" }
        ));
    }
}

#[derive(Serialize)]
pub struct Log {
    pub lines: Vec<LogLine>,
    /// Also the protocol's own steps.
    pub all: bool,
}

impl Render for Log {
    fn render(&self, text: &mut Text) {
        let mut turn = "";
        for line in &self.lines {
            match line {
                LogLine::Event {
                    entry: event,
                    annotations,
                } if event.routine && !self.all && annotations.is_empty() => {}
                LogLine::Event {
                    entry: event,
                    annotations,
                } => {
                    if event.turn != turn {
                        turn = &event.turn;
                        text.gap();
                        text.line(format!("== {turn} =="));
                    }
                    annotations
                        .iter()
                        .for_each(|it| super::annotation::lines(text, it));
                    entry(text, event);
                }
                LogLine::Letter {
                    time, text: words, ..
                } => text.line(format!("    -  {words} ({time})")),
            }
        }
    }

    fn json(&self) -> Vec<String> {
        self.lines.iter().map(json_line).collect()
    }
}

impl Render for Progress {
    fn render(&self, text: &mut Text) {
        let told: Vec<&Entry> = self
            .happened
            .iter()
            .filter(|event| is_step(event.kind))
            .collect();
        let skipped = told.len().saturating_sub(MOST_TOLD);
        if let earlier @ 1.. = self.untold + skipped {
            text.line(format!("({earlier} earlier steps are in `adjutant log`)"));
        }
        told[skipped..].iter().for_each(|event| entry(text, event));
        self.letters
            .iter()
            .for_each(|letter| text.line(format!("    -  {letter}")));
        text.gap();
        if self.is_new {
            self.status.header(text);
        }
        text.notices(&self.notices);
        self.status.footer(text);
    }
}

impl Render for Received {
    fn render(&self, text: &mut Text) {
        for game in &self.games {
            text.gap();
            text.line(format!("Game: {}", game.status.game));
            game.render(text);
        }
        text.notices(&self.notices);
    }
}

impl Render for Sent {
    fn render(&self, text: &mut Text) {
        self.file.iter().for_each(|file| {
            let how = match file.to_lowercase().ends_with(".eml") {
                true => "Open it with your mail program, and send it.",
                false => "Send it to your opponent, as an attachment or pasted into a mail.",
            };
            text.line(format!("Wrote {file}. {how}"))
        });
        self.to
            .iter()
            .for_each(|to| text.line(format!("Mailed to {to}.")));
        text.notices(&self.notices);
        self.status.footer(text);
    }
}
