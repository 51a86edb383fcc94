//! What goes into an export. It is all `Public`, so no export can hold a secret.

use std::sync::Arc;

use adjutant_core::game::{Game, Public};
use adjutant_core::play::Refusal;
use adjutant_core::record::Chain;
use adjutant_store::LineId;
use rayon::prelude::*;
use serde::Deserialize;

use super::bot;
use super::branch;
use super::branch::Listed;
use super::diff;
use super::diff::Diff;
use super::moment::Paced;
use super::notebook::Notebook;
use super::outfit::Outfit;
use super::session::{self, Line, MAIN};
use super::variations;
use super::{App, Session, annotate};
use crate::error::{CliError, Result};
use crate::hint::{Hint, Phrase, phrase};
use crate::wording::counted;

/// The most lines of which a page compares every two.
const ALL_COMPARED: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// The signed record, which `verify` checks and `import` reads
    #[default]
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
    /// An after-action report in Markdown, with its maps in a folder beside it
    Md,
    /// The same report as one page to read
    Report,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Exporting {
    pub format: Format,
    /// For the formats that show one position.
    pub at: Option<String>,
    pub branches: bool,
    /// Whether a module's pictures go into it.
    pub pictures: bool,
    /// `None` for the usual: in, unless a game between two goes on or this is the signed record.
    pub annotations: Option<bool>,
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
    /// Empty unless the annotations go into it.
    pub notebook: Notebook,
    pub notices: Vec<Phrase>,
}

/// A refusal to write a branch.
fn kept_home(branch: &str, refusal: Refusal) -> CliError {
    CliError::refused(format!("{branch} cannot be exported: {refusal}")).hint(phrase!(
        "until it is, export the real game alone: ",
        Hint::ExportWithoutBranches
    ))
}

/// The real game as far as it is signed.
fn signed_record(session: &Session, notices: &mut Vec<Phrase>) -> Result<Public> {
    let (public, record) = (session.game.to_public().signed(), session.game.record());
    if record.signed() == 0 && !record.is_solo() {
        return Err(CliError::refused("nothing of this game is signed yet")
            .hint(phrase!("first ", Hint::SendInvitation)));
    }
    notices.extend(left_out(&session.game, &public));
    Ok(public)
}

fn record_file(
    session: &Session,
    branches: bool,
    notebook: &Notebook,
    notices: &mut Vec<Phrase>,
) -> Result<String> {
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
    let mut chains = Vec::new();
    for branch in session
        .home
        .branches(session.id())?
        .iter()
        .filter(|_| branches && notebook.all().next().is_some())
    {
        chains.push(session::read_line(&session.home, session.id(), branch.id)?);
    }
    let lines = Vec::from_iter(
        chains
            .iter()
            .map(Chain::hashes)
            .chain([public.record().hashes()]),
    );
    let carried = notebook
        .all()
        .filter(|(_, it)| lines.iter().any(|line| it.is_among(line)));
    let carried: Vec<_> = carried.map(|(_, pinned)| pinned.clone()).collect();
    let text = public.export_with(variations);
    let mut text = text.map_err(|refusal| kept_home("a branch", refusal))?;
    text.extend((!carried.is_empty()).then(|| annotate::appendix(public.record().id(), carried)));
    Ok(text)
}

fn is_live(game: &Game) -> bool {
    game.seat().is_some() && !game.is_over()
}

/// Every line against every other or, if they are many, against its parent and the real game.
fn comparisons(listed: &[Listed], games: &[Public]) -> Result<Vec<Diff>> {
    let mut pairs = Vec::new();
    for (b, line) in listed.iter().enumerate() {
        let is_near = |a: &usize| *a == 0 || line.parent.as_ref() == Some(&listed[*a].name);
        pairs.extend(
            (0..b)
                .filter(|a| listed.len() <= ALL_COMPARED || is_near(a))
                .map(|a| [a, b]),
        );
    }
    let first = listed.iter().filter_map(|line| line.at).min();
    let pace = |game| {
        Paced::from(
            game,
            first.unwrap_or(usize::MAX).min(games[0].record().len()),
        )
    };
    let paced = games
        .par_iter()
        .map(|game| pace(game))
        .collect::<Result<Vec<_>>>()?;
    let compare = |pair: [usize; 2]| {
        diff::of_lines(
            pair.map(|at| listed[at].name.as_str()),
            pair.map(|at| &paced[at]),
        )
    };
    pairs.into_par_iter().map(compare).collect()
}

/// The annotations that go into an export.
fn carried(session: &Session, how: &Exporting, notices: &mut Vec<Phrase>) -> Result<Notebook> {
    let notebook = session.notebook()?;
    let count = notebook.all().count();
    if count == 0 || matches!(how.format, Format::Csv | Format::Svg) {
        return Ok(Notebook::default());
    }
    let is_private = is_live(&branch::point(session, MAIN)?.whole);
    let is_usual = !is_private && (how.format != Format::Adj || how.branches);
    if how.annotations.unwrap_or(is_usual) {
        return Ok(notebook);
    }
    let why = if is_private {
        "the game is not over, so "
    } else {
        ""
    };
    let notice = phrase!(
        format!("{why}your annotations are left out; "),
        Hint::ExportAnnotations
    );
    notices.extend(how.annotations.is_none().then_some(notice));
    Ok(Notebook::default())
}

/// While a game between two goes on, its what-ifs are the player's plans, and stay at home
/// unless they are asked for.
fn page(session: &Session, branches: bool, notices: &mut Vec<Phrase>) -> Result<Content> {
    let main = signed_record(session, notices)?;
    let mut listed = branch::branches(session)?.branches;
    if is_live(&session.game) && !branches && listed.len() > 1 {
        notices.push("the game is not over, so your branches are left out".into());
        listed.truncate(1);
    }
    listed.retain(|line| line.at.is_none_or(|at| at < main.record().len()));
    let mut games = vec![main.clone()];
    for line in listed.iter().skip(1) {
        let branch = main.line(&branch::point(session, &line.name)?.whole);
        games.push(branch.map_err(|refusal| kept_home(&format!("`{}`", line.name), refusal))?);
    }
    let diffs = comparisons(&listed, &games)?;
    Ok(Content::Page(
        listed.into_iter().zip(games).collect(),
        diffs,
    ))
}

/// One line of the game, as far as a REF.
fn public_line(session: &Session, at: Option<&str>, notices: &mut Vec<Phrase>) -> Result<Public> {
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

fn left_out(game: &Game, public: &Public) -> Option<Phrase> {
    let unsent = game.record().len() - public.record().len();
    (unsent > 0).then(|| {
        format!(
            "left out: {} that you have not sent",
            counted(unsent, "event")
        )
        .into()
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
    if how.pictures
        && !matches!(
            how.format,
            Format::Html | Format::Svg | Format::Md | Format::Report
        )
    {
        return Err(CliError::usage("this format holds no pictures")
            .hint("export it as .html, .svg or .md"));
    }
    let outfit = how.pictures.then(|| {
        session.outfit().ok_or_else(|| {
            let none = CliError::refused("this home has no module's pictures for this game");
            none.hint(session.lacks_module().unwrap_or(Hint::Dress.into()))
        })
    });
    let outfit = outfit.transpose()?;
    let notebook = carried(&session, how, &mut notices)?;
    let content = match how.format {
        Format::Adj => Content::Record(record_file(
            &session,
            how.branches,
            &notebook,
            &mut notices,
        )?),
        Format::Html => page(&session, how.branches, &mut notices)?,
        format => Content::Line(
            format,
            Box::new(public_line(&session, how.at.as_deref(), &mut notices)?),
        ),
    };
    Ok(Exported {
        content,
        outfit,
        notebook,
        notices,
    })
}
