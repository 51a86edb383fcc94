//! What goes into an export. It is all `Public`, so no export can hold a secret.

use std::collections::BTreeSet;
use std::sync::Arc;

use adjutant_core::game::{Game, Public};
use adjutant_core::play::Refusal;
use adjutant_store::LineId;
use serde::Deserialize;

use super::bot;
use super::branch;
use super::branch::Listed;
use super::diff;
use super::diff::Diff;
use super::outfit::Outfit;
use super::session::{Line, MAIN};
use super::variations;
use super::{App, Session};
use crate::error::{CliError, Result};
use crate::hint::{Hint, phrase};
use crate::wording::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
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

#[derive(Deserialize)]
pub struct Exporting {
    pub format: Format,
    /// For the formats that show one position.
    pub at: Option<String>,
    pub branches: bool,
    /// Whether a module's pictures go into it.
    pub pictures: bool,
}

pub enum Content {
    /// The signed record, as text.
    Record(String),
    /// The real game and then its branches, with comparisons of them.
    Page(Vec<(Listed, Public)>, Vec<Diff>),
    Line(Format, Box<Public>),
}

pub struct Exported {
    pub content: Content,
    pub outfit: Option<Arc<Outfit>>,
    pub notices: Vec<String>,
}

/// A refusal to write a branch.
fn kept_home(branch: &str, refusal: Refusal) -> CliError {
    CliError::refused(format!("{branch} cannot be exported: {refusal}")).hint(phrase!(
        "until it is, export the real game alone: ",
        Hint::ExportWithoutBranches
    ))
}

/// The real game as far as it is signed.
fn signed_record(session: &Session, notices: &mut Vec<String>) -> Result<Public> {
    let (public, record) = (session.game.to_public().signed(), session.game.record());
    if record.signed() == 0 && !record.is_solo() {
        return Err(CliError::refused("nothing of this game is signed yet")
            .hint(phrase!("first ", Hint::SendInvitation)));
    }
    notices.extend(left_out(&session.game, &public));
    Ok(public)
}

fn record_file(session: &Session, branches: bool, notices: &mut Vec<String>) -> Result<String> {
    let is_a_branch = |it: &bot::Match| session.settings.bot(LineId::MAIN) != Some(*it);
    if bot::viewer(&session.game).is_some()
        || branches && session.settings.bots.iter().any(is_a_branch)
    {
        return Err(CliError::refused(
            "the record would hold the bot's secrets in the clear, and you are still playing it",
        )
        .hint(phrase!("choose another format, or ", Hint::StopBot)));
    }
    let public = signed_record(session, notices)?;
    let variations = match branches {
        true => variations::variations(session, public.record().len())?,
        false => Vec::new(),
    };
    let text = public.export_with(variations);
    text.map_err(|refusal| kept_home("a branch", refusal))
}

/// While a game between two goes on, its what-ifs are the player's plans, and stay at home
/// unless they are asked for.
fn page(session: &Session, branches: bool, notices: &mut Vec<String>) -> Result<Content> {
    let is_live = session.game.seat().is_some() && !session.game.is_over();
    let main = signed_record(session, notices)?;
    let mut listed = branch::branches(session)?.branches;
    if is_live && !branches && listed.len() > 1 {
        notices.push("the game is not over, so your branches are left out".into());
        listed.truncate(1);
    }
    listed.retain(|line| line.at.is_none_or(|at| at < main.record().len()));
    let (mut games, mut diffs) = (vec![main.clone()], Vec::new());
    for line in listed.iter().skip(1) {
        let branch = main.line(&branch::point(session, &line.name)?.whole);
        games.push(branch.map_err(|refusal| kept_home(&format!("`{}`", line.name), refusal))?);
        // A comparison is made with the player's eyes.
        let others = BTreeSet::from([MAIN, line.parent.as_deref().unwrap_or(MAIN)]);
        for other in others.into_iter().filter(|_| !is_live) {
            diffs.push(diff::diff(session, other, &line.name)?);
        }
    }
    Ok(Content::Page(
        listed.into_iter().zip(games).collect(),
        diffs,
    ))
}

/// One line of the game, as far as a REF.
fn public_line(session: &Session, at: Option<&str>, notices: &mut Vec<String>) -> Result<Public> {
    let real = branch::point(session, MAIN)?.whole;
    let (public, point) = (
        real.to_public(),
        branch::point(session, at.unwrap_or(&session.branch))?,
    );
    if point.line == LineId::MAIN && point.event + 1 >= public.record().len() {
        notices.extend(left_out(&*point.game()?, &public));
        return Ok(public);
    }
    let line = public.line(&*point.game()?);
    line.map_err(|refusal| kept_home(&format!("`{}`", point.branch), refusal))
}

fn left_out(game: &Game, public: &Public) -> Option<String> {
    let unsent = game.record().len() - public.record().len();
    (unsent > 0).then(|| {
        format!(
            "left out: {} that you have not sent",
            counted(unsent, "event")
        )
    })
}

/// The record and the page are of the real game; the other formats are of the current line.
pub fn export(app: &App, how: &Exporting) -> Result<Exported> {
    let mut notices = Vec::new();
    let session = match how.format {
        Format::Adj => app.open_main()?,
        Format::Html => Session::open(app, Line::Main, Some(0))?,
        _ => Session::open(app, Line::Current, Some(0))?,
    };
    let is_whole = matches!(how.format, Format::Adj | Format::Html);
    if is_whole && how.at.is_some() {
        return Err(
            CliError::usage("this format always holds the whole game").hint(Hint::ExportWhole)
        );
    }
    if !is_whole && how.branches {
        return Err(CliError::usage("this format holds one line of the game")
            .hint("export the branches as .adj or .html"));
    }
    if how.pictures && !matches!(how.format, Format::Html | Format::Svg) {
        return Err(
            CliError::usage("this format holds no pictures").hint("export it as .html or .svg")
        );
    }
    let outfit = how.pictures.then(|| {
        session.outfit().ok_or_else(|| {
            let none = CliError::refused("this home has no module's pictures for this game");
            none.hint(session.lacks_module().unwrap_or(Hint::Dress.into()))
        })
    });
    let outfit = outfit.transpose()?;
    let content = match how.format {
        Format::Adj => Content::Record(record_file(&session, how.branches, &mut notices)?),
        Format::Html => page(&session, how.branches, &mut notices)?,
        format => Content::Line(
            format,
            Box::new(public_line(&session, how.at.as_deref(), &mut notices)?),
        ),
    };
    Ok(Exported {
        content,
        outfit,
        notices,
    })
}
