//! A whole game as one file. Each is written from a `Public`, so none can hold a secret.

use std::collections::BTreeSet;

use adjutant_core::game::narrative::Entry;
use adjutant_core::game::{Game, Public};
use adjutant_core::play::{Refusal, View};
use adjutant_store::LineId;
use serde::Serialize;

use super::session::{Line, MAIN};
use super::status::Facts;
use super::{App, Session, catalogue};
use crate::error::{CliError, Result};
use crate::render::{self, svg};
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

fn spreadsheet(game: &Public) -> String {
    // Without the mark, Excel reads UTF-8 in its own code page.
    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .from_writer("\u{feff}".as_bytes().to_vec());
    for report in &game.position().view(game.public()).reports {
        let title = vec![report.title.clone()];
        for row in [&title, &report.columns].into_iter().chain(&report.rows) {
            writer
                .write_record(row.iter().map(|cell| inert(cell)))
                .expect("writing into memory cannot fail");
        }
    }
    let bytes = writer.into_inner();
    render::inert(&String::from_utf8_lossy(
        &bytes.expect("writing into memory cannot fail"),
    ))
}

/// A refusal to write a branch.
fn kept_home(branch: &str, refusal: Refusal) -> CliError {
    CliError::refused(format!("{branch} cannot be exported: {refusal}"))
        .hint("until it is, export the real game alone: `adjutant switch main`, and no --branches")
}

impl Session {
    /// The real game as far as it is signed.
    fn signed_record(&self, notices: &mut Vec<String>) -> Result<Public> {
        let (public, record) = (self.game.to_public().signed(), self.game.record());
        if record.signed() == 0 && !record.is_solo() {
            return Err(CliError::refused("nothing of this game is signed yet")
                .hint("`adjutant send` signs and writes the invitation"));
        }
        notices.extend(left_out(&self.game, &public));
        Ok(public)
    }

    fn record_file(&self, branches: bool, notices: &mut Vec<String>) -> Result<String> {
        let public = self.signed_record(notices)?;
        let variations = match branches {
            true => self.variations(public.record().len())?,
            false => Vec::new(),
        };
        let text = public.export_with(variations);
        text.map_err(|refusal| kept_home("a branch", refusal))
    }

    /// While a game between two goes on, its what-ifs are the player's plans, and stay at home
    /// unless they are asked for.
    fn page(&self, branches: bool, notices: &mut Vec<String>) -> Result<String> {
        let is_live = self.game.seat().is_some() && !self.game.is_over();
        let main = self.signed_record(notices)?;
        let mut listed = self.branches()?.branches;
        if is_live && !branches && listed.len() > 1 {
            notices.push("the game is not over, so your branches are left out".into());
            listed.truncate(1);
        }
        listed.retain(|line| line.at.is_none_or(|at| at < main.record().len()));
        let (mut games, mut diffs) = (vec![main.clone()], Vec::new());
        for line in listed.iter().skip(1) {
            let branch = main.line(&self.point(&line.name)?.whole);
            games.push(branch.map_err(|refusal| kept_home(&format!("`{}`", line.name), refusal))?);
            // A comparison is made with the player's eyes.
            let others = BTreeSet::from([MAIN, line.parent.as_deref().unwrap_or(MAIN)]);
            for other in others.into_iter().filter(|_| !is_live) {
                diffs.push(self.diff(other, &line.name)?);
            }
        }
        standalone::page(&main, listed.into_iter().zip(&games).collect(), diffs)
    }

    /// One line of the game, as far as a REF.
    fn public_line(&self, at: Option<&str>, notices: &mut Vec<String>) -> Result<Public> {
        let real = self.point(MAIN)?.whole;
        let (public, point) = (real.to_public(), self.point(at.unwrap_or(&self.branch))?);
        if point.line == LineId::MAIN && point.event + 1 >= public.record().len() {
            notices.extend(left_out(&*point.game()?, &public));
            return Ok(public);
        }
        let line = public.line(&*point.game()?);
        line.map_err(|refusal| kept_home(&format!("`{}`", point.branch), refusal))
    }
}

fn left_out(game: &Game, public: &Public) -> Option<String> {
    let unsent = game.record().len() - public.record().len();
    (unsent > 0).then(|| format!("{unsent} event(s) that you have not sent are left out"))
}

fn document(game: &Public) -> Document {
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

fn picture(game: &Public) -> String {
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
    let mut line = || session.public_line(how.at.as_deref(), &mut notices);
    let text = match how.format {
        Format::Txt => {
            let game = line()?;
            let built_in = catalogue::built_in(&game.scenario().header.id).ok();
            render::inert(&game.to_notation(built_in.as_ref())?)
        }
        Format::Json => {
            let json = serde_json::to_string_pretty(&document(&line()?));
            render::inert_json(json.expect("a document is plain data"))
        }
        Format::Csv => spreadsheet(&line()?),
        Format::Svg => picture(&line()?),
        Format::Adj => session.record_file(how.branches, &mut notices)?,
        Format::Html => session.page(how.branches, &mut notices)?,
    };
    let bytes = text.into_bytes();
    Ok(Exported { bytes, notices })
}
