//! Remarks beside the events of any line: making, listing and removing them, and their way into and
//! out of files.

use adjutant_core::game::Game;
use adjutant_core::game::notation::Annotation;
use adjutant_core::kit::names;
use adjutant_core::limits;
use adjutant_core::record::Hash;
use adjutant_store::LineId;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::files::Input;
use super::notebook::Pinned;
use super::session::{self, MAIN};
use super::{App, Session, branch, fit};
use crate::error::{CliError, Result};
use crate::hint::{Hint, Phrase, phrase};
use crate::wording::counted;

/// Arrows and marked places, in one annotation.
const MOST_DRAWN: usize = 100;
const TITLE_CHARS: usize = 120;
const APPENDIX_BYTES: usize = 16 << 20;
const BEGIN: &str = "-----BEGIN ADJUTANT ANNOTATIONS-----";
const END: &str = "-----END ADJUTANT ANNOTATIONS-----";

#[derive(Serialize)]
pub struct Listed {
    pub number: usize,
    /// The first line that has its event; `None` if that was undone, or its branch deleted.
    pub branch: Option<String>,
    /// The event in words.
    pub about: String,
    pub taken_back: bool,
    #[serde(flatten)]
    pub annotation: Annotation,
}

#[derive(Serialize)]
pub struct Annotations {
    pub annotations: Vec<Listed>,
}

/// Below the signed record in an export, where nobody's signature covers it.
#[derive(Serialize, Deserialize)]
struct Appendix {
    game: String,
    annotations: Vec<Pinned>,
}

/// A place as the board names it. A piece stands for where it is.
fn place(game: &Game, name: &str) -> Result<String> {
    let (board, name) = (game.position().board(), name.trim());
    let places = board.places.iter().map(|place| &place.name);
    let exact = places.clone().find(|known| *known == name);
    if let Some(known) = exact.or_else(|| places.clone().find(|known| names::same(known, name))) {
        return Ok(known.clone());
    }
    if fit::locate(&board, name).is_some() {
        return Ok(name.into());
    }
    let pieces = game.position().view(game.known()).pieces;
    let named = pieces.iter().find(|piece| names::same(&piece.id, name));
    let spot = named.and_then(
        |piece| match piece.centre.filter(|_| board.ruler.is_none()) {
            Some(centre) => Some(format!("{},{}", centre.x, centre.y)),
            None => piece.at.clone(),
        },
    );
    spot.ok_or_else(|| {
        let near = names::did_you_mean(name, places.chain(pieces.iter().map(|piece| &piece.id)));
        CliError::refused(format!("`{name}` is no place, and no piece on the map"))
            .hint(near.unwrap_or("name a place as an order does".into()))
    })
}

/// As it is to be kept, or why it cannot be.
fn tidy(mut wanted: Annotation, game: &Game) -> Result<Annotation> {
    wanted.event = game.record().len() - 1;
    let lines = wanted.text.trim().lines().flat_map(|line| line.split('\r'));
    wanted.text = Vec::from_iter(lines.map(str::trim_end)).join("\n");
    let words = wanted.chapter.iter().flat_map(|it| it.split_whitespace());
    wanted.chapter = Some(Vec::from_iter(words).join(" ")).filter(|it| !it.is_empty());
    let title = wanted.chapter.as_ref().map_or(0, |it| it.chars().count());
    let limits = [
        (
            wanted.text.chars().count(),
            limits::TEXT_CHARS,
            "characters",
        ),
        (title, TITLE_CHARS, "characters in its title"),
        (
            wanted.arrows.len() + wanted.places.len(),
            MOST_DRAWN,
            "arrows and marks",
        ),
    ];
    if let Some((_, most, what)) = limits.iter().find(|(size, most, _)| size > most) {
        let cause = format!("an annotation has {most} {what} at most");
        return Err(CliError::refused(cause).hint("make two of it"));
    }
    if wanted.is_empty() {
        return Err(CliError::refused("this annotation says nothing").hint("give its words"));
    }
    for name in wanted.arrows.iter_mut().flatten().chain(&mut wanted.places) {
        *name = place(game, name)?;
    }
    Ok(wanted)
}

fn standing(session: &Session, number: usize) -> Result<()> {
    match session.notebook()?.all().any(|(known, _)| known == number) {
        true => Ok(()),
        false => Err(
            CliError::refused(format!("there is no annotation {number}"))
                .hint(Hint::ListAnnotations),
        ),
    }
}

/// Makes one, in place of another if that has a number.
pub fn annotate(
    session: &mut Session,
    at: &str,
    wanted: Annotation,
    replaces: Option<usize>,
) -> Result<Annotations> {
    replaces.map_or(Ok(()), |number| standing(session, number))?;
    let point = branch::point(session, at)?;
    let (game, event) = (point.game()?, point.event);
    let pinned = Pinned {
        about: game.describe(event),
        ..Pinned::new(game.record().head(), tidy(wanted, &game)?)
    };
    let mut listed = Listed {
        number: 0,
        branch: Some(point.branch.clone()),
        about: pinned.about.clone(),
        taken_back: point.whole.taken_back()[event].is_some(),
        annotation: pinned.annotation.clone(),
    };
    replaces
        .into_iter()
        .for_each(|number| session.strike(number));
    listed.number = session.pin(vec![pinned])?;
    session.save()?;
    Ok(Annotations {
        annotations: vec![listed],
    })
}

pub fn remove(session: &mut Session, number: usize) -> Result<()> {
    standing(session, number)?;
    session.strike(number);
    session.save()
}

/// Those of the line that is open, in the order of their events, and then all others.
pub fn list(session: &Session) -> Result<Vec<Listed>> {
    let (notebook, game) = (session.notebook()?, &session.game);
    let listed = |(number, pinned): (usize, &Pinned), branch: Option<&str>| Listed {
        number,
        branch: branch.map(String::from),
        about: pinned.about.clone(),
        taken_back: false,
        annotation: pinned.annotation.clone(),
    };
    let (here, mut all) = (notebook.on(game), Vec::new());
    let cancelled = if here.is_empty() {
        Vec::new()
    } else {
        game.taken_back()
    };
    all.extend(here.into_iter().map(|found| Listed {
        about: game.describe(found.1.annotation.event),
        taken_back: cancelled[found.1.annotation.event].is_some(),
        ..listed(found, Some(&session.branch))
    }));
    let mut rest: Vec<_> = notebook.all().collect();
    rest.retain(|(_, pinned)| !pinned.is_among(game.record().hashes()));
    let branches = if rest.is_empty() {
        Vec::new()
    } else {
        session.home.branches(session.id())?
    };
    let branches = branches
        .iter()
        .map(|branch| (branch.id, branch.name.as_str()));
    for (line, name) in [(LineId::MAIN, MAIN)].into_iter().chain(branches) {
        if !rest.is_empty() && line != session.line {
            let chain = session::read_line(&session.home, session.id(), line)?;
            let there = rest.extract_if(.., |(_, pinned)| pinned.is_among(chain.hashes()));
            all.extend(there.map(|found| listed(found, Some(name))));
        }
    }
    all.extend(rest.into_iter().map(|found| listed(found, None)));
    Ok(all)
}

/// What to say of so many annotations whose events have just left play.
pub(super) fn left_behind(count: usize) -> Option<Phrase> {
    let words = format!(
        "that takes the events of {} out of play; what you wrote is kept, and ",
        counted(count, "annotation")
    );
    (count > 0).then(|| phrase!(words, Hint::ListAnnotations))
}

/// The same for a line that is about to be stored, and whose events from `first` on were undone or taken back.
pub(super) fn bereft(session: &Session, first: usize) -> Result<Option<Phrase>> {
    let notebook = session.notebook()?;
    let mut later = notebook
        .all()
        .filter(|(_, it)| it.annotation.event >= first)
        .peekable();
    if later.peek().is_none() {
        return Ok(None);
    }
    let stored = session::read_line(&session.home, session.id(), session.line)?;
    Ok(left_behind(
        later.filter(|(_, it)| it.is_among(stored.hashes())).count(),
    ))
}

/// What follows the record in an `.adj` export.
pub fn appendix(game: Hash, annotations: Vec<Pinned>) -> String {
    // What an event was called here may name a card that only this player knows.
    let public = |pinned| Pinned {
        about: String::new(),
        ..pinned
    };
    let appendix = Appendix {
        game: game.to_string(),
        annotations: annotations.into_iter().map(public).collect(),
    };
    let json = serde_json::to_vec(&appendix).expect("annotations are plain data");
    let armored = BASE64_STANDARD.encode(json);
    let lines = armored.as_bytes().chunks(64).map(String::from_utf8_lossy);
    format!("{BEGIN}\n{}\n{END}\n", Vec::from_iter(lines).join("\n"))
}

/// Keeps the annotations of these exports, whose games are here by now. Returns what to say of it.
pub fn take_appendices(app: &App, inputs: &[Input]) -> Vec<String> {
    let take = |armored: &str| -> Result<usize> {
        let is_armor = |c: &char| c.is_ascii_alphanumeric() || matches!(c, '+' | '/' | '=');
        let (armored, _) = armored.split_once(END).unwrap_or_default();
        if armored.len() > APPENDIX_BYTES {
            return Err(CliError::refused(format!(
                "they are past the limit of {} MB",
                APPENDIX_BYTES >> 20
            )));
        }
        let bytes = BASE64_STANDARD.decode(String::from_iter(armored.chars().filter(is_armor)));
        let read = bytes
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let read = read.and_then(|it: Appendix| Some((hex::FromHex::from_hex(&it.game).ok()?, it)));
        let (id, appendix) =
            read.ok_or_else(|| CliError::refused("they are cut short or changed"))?;
        let mut session = app.open_unattended(Hash(id))?;
        let count = session.pin_new(appendix.annotations)?;
        session.save().map(|()| count)
    };
    let tell = |input: &Input| match take(input.text().split_once(BEGIN)?.1) {
        Ok(0) => None,
        Ok(count) => Some(format!(
            "it comes with {}, which nobody has signed",
            counted(count, "annotation")
        )),
        Err(error) => Some(format!(
            "the annotations of {} are left out: {}",
            input.label, error.message
        )),
    };
    inputs.iter().filter_map(tell).collect()
}
