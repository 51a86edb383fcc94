//! A whole game as one file. An export holds only what both players may see.

use std::borrow::Cow;
use std::collections::BTreeSet;

use adjutant_core::game::Game;
use adjutant_core::game::narrative::Entry;
use adjutant_core::play::{Report, View};
use adjutant_core::record::{Event, MoveFile};
use serde::Serialize;

use super::session::{Line, MAIN};
use super::status::Facts;
use super::{App, Session, catalogue};
use crate::error::{CliError, Result};
use crate::render::svg;
use crate::web::standalone;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// The signed record, which `verify` checks and `import` reads
    Adj,
    /// Orders, dice and chits as text, with the narrative in comments
    Txt,
    /// The log and the last position, for programs
    Json,
    /// The score, rosters and other tables, for a spreadsheet
    Csv,
    /// A picture of the map with its counters
    Svg,
    /// A page for any browser, with the board, the timeline and the audit
    Html,
}

pub struct Exporting {
    pub format: Format,
    /// For the formats that show one position.
    pub at: Option<String>,
    pub branches: bool,
}

pub struct Exported {
    pub bytes: Vec<u8>,
    pub notices: Vec<String>,
}

#[derive(Serialize)]
struct Document {
    #[serde(flatten)]
    facts: Facts,
    log: Vec<Entry>,
    talk: Vec<String>,
    #[serde(flatten)]
    position: View,
}

/// A spreadsheet runs a cell that starts like a formula.
fn inert(cell: &str) -> String {
    let is_formula =
        cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err();
    if is_formula {
        format!("'{cell}")
    } else {
        cell.into()
    }
}

fn spreadsheet(reports: &[Report]) -> Vec<u8> {
    // Without the mark, Excel reads UTF-8 in its own code page.
    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .from_writer("\u{feff}".as_bytes().to_vec());
    for report in reports {
        let title = vec![report.title.clone()];
        for row in [&title, &report.columns].into_iter().chain(&report.rows) {
            writer
                .write_record(row.iter().map(|cell| inert(cell)))
                .expect("writing into memory cannot fail");
        }
    }
    writer
        .into_inner()
        .expect("writing into memory cannot fail")
}

impl Session {
    fn record_file(&self, branches: bool, notices: &mut Vec<String>) -> Result<MoveFile> {
        let (game, record) = (&self.game, self.game.record());
        let mut file = game.export();
        if file.events.is_empty() {
            return Err(CliError::refused("nothing of this game is signed yet")
                .hint("`adjutant send` signs and writes the invitation"));
        }
        if let unsent @ 1.. = record.len() - file.events.len() {
            notices.push(format!(
                "{unsent} event(s) that you have not sent are left out"
            ));
        }
        if branches {
            file.variations = self.variations(file.events.len())?;
            let mut events = file.variations.iter().flat_map(|line| &line.events);
            let has_secrets = events
                .any(|event| matches!(event, Event::WhatIf { secrets, .. } if !secrets.is_empty()));
            if has_secrets && game.seat().is_some() && !game.is_over() {
                return Err(CliError::refused(
                    "the branches hold your secrets in the clear, and the game is not over",
                )
                .hint("export without --branches until it is"));
            }
        }
        Ok(file)
    }

    /// While a game between two goes on, its what-ifs are the player's plans, and stay at home
    /// unless they are asked for.
    fn page(&self, branches: bool, notices: &mut Vec<String>) -> Result<String> {
        let is_live = self.game.seat().is_some() && !self.game.is_over();
        let public = self.record_file(is_live && branches, notices)?.events.len();
        let mut main = Cow::Borrowed(&self.game);
        if public < self.game.record().len() {
            main = Cow::Owned(self.game.at(public - 1)?);
            main.to_mut()
                .read_letters(self.game.letters().iter().cloned());
        }
        let mut listed = self.branches()?.branches;
        if is_live && !branches && listed.len() > 1 {
            notices.push("the game is not over, so your branches are left out".into());
            listed.truncate(1);
        }
        listed.retain(|line| line.at.is_none_or(|at| at < public));
        let (mut games, mut diffs) = (vec![main], Vec::new());
        for line in listed.iter().skip(1) {
            games.push(self.point(&line.name)?.whole);
            // A comparison is made with the player's eyes.
            let others = BTreeSet::from([MAIN, line.parent.as_deref().unwrap_or(MAIN)]);
            for other in others.into_iter().filter(|_| !is_live) {
                diffs.push(self.diff(other, &line.name)?);
            }
        }
        let lines = listed.into_iter().zip(games.iter().map(|game| &**game));
        standalone::page(&games[0], lines.collect(), diffs)
    }
}

fn document(game: &Game) -> Document {
    Document {
        facts: Facts::of(game),
        log: game.entries(0).collect(),
        talk: game
            .letters()
            .iter()
            .map(|letter| game.describe_letter(letter))
            .collect(),
        position: game.position().view(game.public()),
    }
}

fn picture(game: &Game) -> String {
    let (header, position) = (&game.scenario().header, game.position());
    let view = position.view(game.public());
    let event = format!("after event {}", game.record().len() - 1);
    let mut moment = vec![position.turn_label(), view.phase.clone(), event];
    moment.extend(game.record().what_if().map(|_| "a what-if".into()));
    moment.retain(|part| !part.is_empty());
    let heading = [header.title.as_str(), &moment.join(" · ")];
    svg::picture(&position.board(), &view, &header.sides, heading)
}

/// The record and the page are of the real game; the other formats are of the current line.
pub fn export(app: &App, how: &Exporting) -> Result<Exported> {
    let mut notices = Vec::new();
    let session = match how.format {
        Format::Adj => app.open_main()?,
        Format::Html => Session::open(app, Line::Main, 0)?,
        _ => Session::open(app, Line::Current, 0)?,
    };
    let is_whole = matches!(how.format, Format::Adj | Format::Html);
    if is_whole && how.at.is_some() {
        return Err(
            CliError::usage("this format always holds the whole game").hint("leave --at out")
        );
    }
    if !is_whole && how.branches {
        return Err(CliError::usage("this format holds one line of the game")
            .hint("export the branches as .adj or .html"));
    }
    let point = session.point(how.at.as_deref().unwrap_or(&session.branch))?;
    let game = point.game()?;
    if game.record().what_if().is_some() && game.seat().is_some() {
        notices.push("a branch shows your own secrets: keep this file from your opponent until the game is over".into());
    }
    let bytes = match how.format {
        Format::Adj => game
            .armored(&session.record_file(how.branches, &mut notices)?)
            .into_bytes(),
        Format::Txt => {
            let built_in = catalogue::built_in(&game.scenario().header.id).ok();
            game.to_notation(built_in.as_ref())?.into_bytes()
        }
        Format::Json => {
            serde_json::to_vec_pretty(&document(&game)).expect("a document is plain data")
        }
        Format::Csv => spreadsheet(&game.position().view(game.public()).reports),
        Format::Html => session.page(how.branches, &mut notices)?.into_bytes(),
        Format::Svg => picture(&game).into_bytes(),
    };
    Ok(Exported { bytes, notices })
}
