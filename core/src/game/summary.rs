//! The readable lines on top of a move file.
//!
//! The reader's program writes them again from the events and compares, so their words are part of
//! the file's format. They keep to plain ASCII, which no mail program or forum rewrites.

use std::fmt::Write;

use super::Game;
use crate::kit::wording::counted;
use crate::play::Attachment;
use crate::record::{CardStep, Event, Hash, Message, MoveFile, armor};

const MOST_LINES: usize = 12;
const MOST_CHARS: usize = 56;

/// Lower case for "adjutant", so that nobody's words can pass for a line of the armor.
fn plain(text: &str) -> String {
    let safe = |c: char| {
        if c.is_ascii_alphanumeric() || " ,.!?'-".contains(c) {
            c
        } else {
            ' '
        }
    };
    let mut text: String = text.chars().take(MOST_CHARS).map(safe).collect();
    let letters: String = text.chars().filter(char::is_ascii_alphanumeric).collect();
    if letters.contains("ADJUTANT") {
        text.make_ascii_lowercase();
    }
    text.trim().to_owned()
}

impl Game {
    /// The file as text, ready to send.
    pub fn armored(&self, file: &MoveFile) -> String {
        let head = self.head_of(file).unwrap_or_else(|| file.head());
        armor::wrap_under(&self.summary(file), file, head)
    }

    /// The head of a file that is a part of this line, whose events are hashed already.
    fn head_of(&self, file: &MoveFile) -> Option<Hash> {
        let before = |event: usize| match event.checked_sub(1) {
            Some(parent) => self.record.hash(parent),
            None => Some(Hash::ROOT),
        };
        let from_there = self.record.events().get(file.from..)?;
        let is_part = before(file.from)? == file.parent && from_there.starts_with(&file.events);
        before(file.from + file.events.len()).filter(|_| is_part)
    }

    /// Whether these are the words that belong above this file.
    pub fn is_summary(&self, words: &str, file: &MoveFile) -> bool {
        armor::same_summary(words, &self.summary(file))
    }

    fn summary(&self, file: &MoveFile) -> String {
        let title = plain(&self.scenario().header.title).replace("  ", " - ");
        let mut text = format!("{title} (game {})\n", file.game.short());
        let sender = file
            .sender
            .and_then(|seat| Some((seat, self.record.player(seat)?)));
        let _ = match sender {
            Some((seat, player)) => writeln!(
                text,
                "From {} ({}):",
                plain(&player.name),
                plain(self.side(seat))
            ),
            None => writeln!(text, "The whole game, in {} events:", file.events.len()),
        };
        let mut events = file.events.iter();
        let mut letters = (file.letters.iter()).filter_map(|letter| letter_line(&letter.message));
        let lines = events.by_ref().filter_map(|event| self.summary_line(event));
        let lines = lines.chain(letters.by_ref().map(String::from));
        for line in lines.take(MOST_LINES) {
            let _ = writeln!(text, "  {line}");
        }
        if let more @ 1.. = events.filter(|event| self.has_line(event)).count() + letters.count() {
            let _ = writeln!(text, "  and {more} more");
        }
        text + "To read this, save it and run: adjutant receive FILE\n"
    }

    /// Spares the wording of the events that a long game is made of.
    fn has_line(&self, event: &Event) -> bool {
        match event {
            Event::Order { cause, .. } => cause.is_choice(),
            Event::Roll { .. } | Event::Draw { .. } => true,
            _ => self.summary_line(event).is_some(),
        }
    }

    fn summary_line(&self, event: &Event) -> Option<String> {
        Some(match event {
            Event::Start(start) if start.player.is_some() => {
                format!("an invitation, with {} dice", start.dice.name())
            }
            Event::Join(player) => format!("{} joins", plain(&player.name)),
            Event::Order {
                seat, cause, text, ..
            } if cause.is_choice() => format!(
                "{}: {}",
                plain(self.side(*seat)),
                plain(Attachment::abridge(text))
            ),
            Event::Roll { faces, purpose, .. } => {
                let faces: Vec<String> = faces.iter().take(8).map(u8::to_string).collect();
                format!("rolled {}: {}", faces.join(" "), plain(purpose))
            }
            Event::Draw { lot, .. } => format!("drew {}", plain(lot)),
            Event::Cards { step, .. } => match &**step {
                CardStep::Shuffle(_) => "a shuffle".into(),
                CardStep::Deal(layers) => {
                    format!("deals {}", counted(layers.len() as u32, "card", "cards"))
                }
                CardStep::TurnUp(card) => {
                    format!("turns up {}", plain(self.public().get(card.seal)?))
                }
            },
            Event::Request { .. } => "a request for dice".into(),
            Event::Agreed { .. } => "an agreement".into(),
            Event::Stands(_) => "a ruling on a fork".into(),
            _ => return None,
        })
    }
}

fn letter_line(message: &Message) -> Option<&'static str> {
    Some(match message {
        Message::Say(_) => "a message",
        Message::Resign => "a resignation",
        Message::Close => "the game is closed",
        Message::Propose(_) => "a proposal",
        Message::Accept(_) => "a proposal is accepted",
        Message::Decline(_) => "a proposal is declined",
        Message::Openings(_)
        | Message::Exhibit(_)
        | Message::Waiver(_)
        | Message::Card(_)
        | Message::CardKey(_)
        | Message::Withdraw(_) => {
            return None;
        }
    })
}
