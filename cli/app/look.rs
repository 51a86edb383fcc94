//! Looking at a game: the position, the legal orders, and the log.

use adjutant_core::game::Game;
use adjutant_core::game::narrative::Entry;
use adjutant_core::game::notation::Annotation;
use adjutant_core::kit::names;
use adjutant_core::play::{Board, Choice, Eyes, Form, Lot, Menu, Pending, Piece, Report, View};
use adjutant_core::record::Message;
use serde::Serialize;

use super::branch;
use super::files::Input;
use super::held;
use super::session::Line;
use super::status;
use super::status::{Next, question};
use super::{App, Session, date, verify};
use crate::error::{CliError, Result};
use crate::hint::Phrase;

#[derive(Serialize)]
pub struct Shown {
    pub title: String,
    pub branch: String,
    /// The event just after which this is the position.
    pub event: usize,
    pub turn: String,
    pub result: Option<String>,
    #[serde(flatten)]
    pub view: View,
    #[serde(skip)]
    pub board: Board,
    #[serde(skip)]
    pub sides: [String; 2],
}

impl Shown {
    pub fn of(game: &Game, branch: String) -> Shown {
        Shown {
            title: game.scenario().header.title.clone(),
            branch,
            event: game.record().len() - 1,
            turn: game.position().turn_label(),
            result: status::result(game),
            view: game.position().view(game.known()),
            board: game.position().board(),
            sides: game.scenario().header.sides.clone(),
        }
    }

    /// The reports whose titles have these words in them.
    pub fn reports(self, title: &str) -> Result<Vec<Report>> {
        let titles: Vec<String> = self
            .view
            .reports
            .iter()
            .map(|report| report.title.clone())
            .collect();
        let mut reports = self.view.reports;
        reports.retain(|report| names::loose(&report.title).contains(&names::loose(title)));
        if reports.is_empty() {
            return Err(CliError::refused(format!("there is no report `{title}`"))
                .hint(format!("there are: {}", titles.join(", "))));
        }
        Ok(reports)
    }
}

/// A short tag for each piece on the board, such as "U7": its side's initial and a number.
pub fn tags(pieces: &[Piece], sides: &[String; 2]) -> Vec<String> {
    let initials = sides
        .each_ref()
        .map(|side| side.chars().next().unwrap_or('?').to_ascii_uppercase());
    let initials = if initials[0] == initials[1] {
        ['A', 'B']
    } else {
        initials
    };
    let mut counts = [0; 3];
    let tag = |piece: &Piece| {
        let seat = sides
            .iter()
            .position(|side| Some(side) == piece.side.as_ref());
        let count = &mut counts[seat.unwrap_or(2)];
        *count += 1;
        let initial = seat.map_or('#', |seat| initials[seat]);
        if piece.at.is_some() {
            format!("{initial}{count}")
        } else {
            String::new()
        }
    };
    pieces.iter().map(tag).collect()
}

#[derive(Serialize)]
pub struct Options {
    pub next: Next,
    pub prompt: Phrase,
    pub choices: Vec<Choice>,
    pub forms: Vec<Form>,
    /// Whether the player asked for some of them, and so wants each spelt out.
    #[serde(skip)]
    pub filtered: bool,
}

/// One line of the log: an event, or a note beside the chain.
#[derive(Serialize)]
#[serde(untagged)]
pub enum LogLine {
    Event {
        #[serde(flatten)]
        entry: Entry,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        annotations: Vec<Annotation>,
    },
    Letter {
        after: usize,
        kind: &'static str,
        time: String,
        text: String,
    },
}

pub fn show(session: &Session, at: Option<&str>) -> Result<Shown> {
    Ok(match at {
        Some(reference) => {
            let point = branch::point(session, reference)?;
            Shown::of(&*point.game()?, point.branch.clone())
        }
        None => Shown::of(&session.game, session.branch.clone()),
    })
}

/// Whether the player has no order to give.
pub fn is_waiting(session: &Session) -> bool {
    !session.game.is_readers_move() || held::hold(session).is_some() || session.is_replay()
}

/// The legal orders that have all of these words in them.
pub fn options(session: &Session, words: &str) -> Options {
    let game = &session.game;
    let is_waiting = is_waiting(session);
    let mut menu = match game.pending() {
        _ if is_waiting => Menu::default(),
        Pending::Decide(seat) => game.position().menu(game.seals().seen_by(Eyes::Seat(seat))),
        Pending::Draw => {
            let lots = game.position().lots();
            let name = |lot: &Lot| {
                lot.seal
                    .and_then(|seal| game.known().get(seal))
                    .unwrap_or(&lot.label)
                    .to_owned()
            };
            let mut names: Vec<String> = lots.iter().map(name).collect();
            names.sort();
            names.dedup();
            let choices = ["any".into()]
                .into_iter()
                .chain(names)
                .map(|name| Choice::new(format!("drew {name}"), ""));
            Menu {
                prompt: question(game),
                choices: choices.collect(),
                forms: Vec::new(),
            }
        }
        _ => Menu {
            prompt: question(game),
            choices: vec![Choice::new("rolled any", "Adjutant rolls")],
            forms: vec![Form::new(
                "rolled FACES",
                "the faces that you rolled, in order",
            )],
        },
    };
    let wanted = names::loose(words);
    menu.choices
        .retain(|choice| names::loose(&choice.order).contains(&wanted));
    Options {
        next: status::next(session),
        prompt: if is_waiting {
            status::status(session).prompt
        } else {
            menu.prompt.into()
        },
        choices: menu.choices,
        forms: menu.forms,
        filtered: !wanted.is_empty(),
    }
}

/// The log of the game in some files or, with none, of the current line in the home.
pub fn log(app: &App, files: &[Input], from: Option<&str>, talk: bool) -> Result<Vec<LogLine>> {
    match files {
        [] => {
            let session = Session::open(app, Line::Current, Some(0))?;
            let annotations = session.notebook()?.annotations(&session.game);
            lines(&session.game, annotations, from, talk)
        }
        _ => lines(&verify::game_in(app, files)?.0, Vec::new(), from, talk),
    }
}

/// The events from `from` on, with the notes beside them if `talk` is set.
fn lines(
    game: &Game,
    annotations: Vec<Annotation>,
    from: Option<&str>,
    talk: bool,
) -> Result<Vec<LogLine>> {
    let from = from
        .map(|reference| game.find(reference))
        .transpose()?
        .unwrap_or(0);
    let mut later = annotations
        .into_iter()
        .filter(|it| it.event >= from)
        .peekable();
    let line = |entry: Entry| {
        let annotations = std::iter::from_fn(|| later.next_if(|it| it.event == entry.n)).collect();
        (entry.n, LogLine::Event { entry, annotations })
    };
    let mut lines: Vec<(usize, LogLine)> = game.entries(from).map(line).collect();
    for letter in game.letters().iter().filter(|_| talk) {
        // Talk is written during a move, and stands at the end of the one that it travels with.
        let sent = game.record().signature_from(letter.at as usize);
        let after = match (&letter.message, sent) {
            (Message::Say(_), Some((at, seat))) if seat == letter.seat => at,
            _ => (letter.at as usize).saturating_sub(1),
        };
        let (time, text) = (date(letter.time), game.describe_letter(letter));
        lines.extend((after >= from).then_some((
            after,
            LogLine::Letter {
                after,
                kind: "note",
                time,
                text,
            },
        )));
    }
    lines.sort_by_key(|(at, _)| *at);
    Ok(lines.into_iter().map(|(_, line)| line).collect())
}
