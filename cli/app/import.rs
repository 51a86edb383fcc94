//! Bringing in a whole game: a built-in replay, text notation, a signed record or VASSAL logs.

use std::path::{Path, PathBuf};

use adjutant_core::game::notation::{Annotation, Branched};
use adjutant_core::game::{Game, Reader};
use adjutant_core::kit::names;
use adjutant_core::record::{Hash, Variation};
use adjutant_core::registry::Registry;
use adjutant_store::Name;
use serde::Serialize;

use super::files::Input;
use super::module::{self, About};
use super::notebook::Pinned;
use super::play;
use super::play::Progress;
use super::receive::{self, Received, Receiving};
use super::session::free_name;
use super::variations::import_variations;
use super::{App, Session, annotate, catalogue, fresh_dice, keys, modules, shelf};
use crate::error::{CliError, Result, STAND_IN_ALONE};
use crate::hint::{Hint, Phrase, phrase};
use crate::import::{foreign, vassal};
use crate::system::random_bytes;
use crate::wording::counted;

/// A file or, if there is none of that name, a built-in replay.
pub fn read(path: &Path) -> Result<Input> {
    let label = path.display().to_string();
    match catalogue::replay(&label) {
        Some(text) if !path.is_file() => Ok(Input {
            label,
            bytes: text.into(),
        }),
        _ => Input::read(path).map_err(|error| {
            let near = names::did_you_mean(&label, catalogue::replays().map(|(id, _)| id));
            near.into_iter().fold(error, CliError::hint)
        }),
    }
}

/// Says what another program's file is, where it would otherwise be misread as text.
pub fn refuse_foreign(paths: &[PathBuf]) -> Result<()> {
    let known = |path| Some((path, foreign::kind_of(path)?));
    match paths.iter().map(PathBuf::as_path).find_map(known) {
        Some((path, kind)) => Err(CliError::refused(format!(
            "{} is {kind}, which Adjutant cannot read",
            path.display()
        ))
        .hint("keep the board in that program, roll the dice in a tabletop game, and carry the file in your move with the order `attach FILE`")),
        None => Ok(()),
    }
}

pub fn import(
    app: &App,
    inputs: &[Input],
    name: Option<Name>,
    approve: &dyn Fn(&str, &str) -> bool,
) -> Result<Received> {
    match inputs {
        [only] if only.is_plain_text() => {
            let (game, beside) = Beside::part(read_notation(only, random_bytes()?)?, only);
            let games = vec![keep_branched(app, game, beside, name, &only.label)?];
            Ok(Received {
                games,
                ..Received::default()
            })
        }
        _ => {
            let mut received = receive::receive(app, inputs, &Receiving::games(approve, name))?;
            received
                .notices
                .extend(annotate::take_appendices(app, inputs));
            Ok(received)
        }
    }
}

pub(super) fn read_notation(input: &Input, salt: [u8; 32]) -> Result<Branched> {
    let read = Branched::from_notation(
        Registry::BUILT_IN,
        &input.text(),
        catalogue::editions,
        salt,
        Reader::new(None),
    );
    read.map_err(|error| {
        if let Some(backup) = keys::mistaken_backup(input) {
            return backup;
        }
        let (line, forcible) = (error.line, error.refusal.forcible);
        let error = CliError::from(error.refusal).within(format!("{}, line {line}", input.label));
        match forcible {
            true => error.hint(phrase!(STAND_IN_ALONE, Hint::Forcing)),
            false => error,
        }
    })
}

/// What a text holds besides its game.
#[derive(Default)]
struct Beside {
    what_ifs: Vec<Variation>,
    annotations: Vec<Pinned>,
    left_out: usize,
}

impl Beside {
    fn part(read: Branched, input: &Input) -> (Game, Beside) {
        let is_ours = catalogue::replays().any(|(_, text)| text.as_bytes() == input.bytes);
        let pin = |(hash, mut annotation): (Hash, Annotation)| {
            // Our files keep their lines short, and a player's have the breaks that they meant.
            if is_ours {
                let paragraphs = annotation.text.split("\n\n");
                let lines = paragraphs.map(|it| Vec::from_iter(it.split_whitespace()).join(" "));
                annotation.text = Vec::from_iter(lines).join("\n\n");
            }
            Pinned::new(hash, annotation)
        };
        let beside = Beside {
            what_ifs: read.what_ifs,
            annotations: read.annotations.into_iter().map(pin).collect(),
            left_out: read.remarks_left_out,
        };
        (read.game, beside)
    }

    /// Adds it to the next commit, and says so.
    fn stage(self, session: &mut Session) -> Result<Vec<Phrase>> {
        import_variations(session, &self.what_ifs)?;
        let counts = [
            (self.what_ifs.len(), "what-if", Hint::ListBranches),
            (self.annotations.len(), "annotation", Hint::ListAnnotations),
        ];
        session.pin(self.annotations)?;
        let found = counts.into_iter().filter(|(count, ..)| *count > 0);
        let told = found.map(|(count, noun, hint)| {
            phrase!(format!("it comes with {}; ", counted(count, noun)), hint)
        });
        let lost = format!(
            "its last remarks, {} of them, are past the limits and are left out",
            counted(self.left_out, "line")
        );
        Ok(told
            .chain((self.left_out > 0).then(|| lost.into()))
            .collect())
    }
}

/// Returns the name under which a built-in replay is kept, to be looked at and branched. It is the
/// same game each time, so its branches are still there.
pub fn open_replay(app: &App, id: &str) -> Result<Name> {
    let text = catalogue::replay(id)
        .ok_or_else(|| CliError::refused(format!("there is no replay `{id}`")))?;
    let input = Input {
        label: id.into(),
        bytes: text.into(),
    };
    let read = read_notation(&input, blake3::hash(&input.bytes).into())?;
    let (game, beside) = Beside::part(read, &input);
    let home = app.home()?;
    if let Some(name) = shelf::name_in(&home, game.record().id())? {
        return Ok(name);
    }
    let name = free_name(id, home.games()?.iter().map(|(_, name)| name));
    let mut session = Session::create(home, Some(name.clone()), game)?;
    session.settings.replay = true;
    beside.stage(&mut session)?;
    session.save()?;
    Ok(name)
}

#[derive(Serialize)]
pub struct FromVassal {
    #[serde(flatten)]
    pub received: Received,
    pub vassal: vassal::Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub module: Option<About>,
}

pub fn from_vassal(
    app: &App,
    paths: &[PathBuf],
    options: &vassal::Options,
    name: Option<Name>,
) -> Result<FromVassal> {
    let mut given = options.module.as_deref().map(module::read).transpose()?;
    let read = given.as_ref().map(|(module, _)| module);
    let (game, mut vassal) = vassal::import(paths, options, read, random_bytes()?)
        .map_err(|error| CliError::refused(error.to_string()).hint(error.hint()))?;
    let module = read.map(|module| About::of(module, std::mem::take(&mut vassal.notes)));
    if let Some((module, files)) = &mut given {
        modules::keep(app.home()?.dir(), module, files)?;
    }
    let first = vassal.files.first().map_or("", |first| &first.file);
    let games = vec![keep(app, game, name, first)?];
    let received = Received {
        games,
        ..Received::default()
    };
    Ok(FromVassal {
        received,
        vassal,
        module,
    })
}

/// Stores a solo game that was made from a file, and makes it the current one.
pub fn keep(app: &App, game: Game, name: Option<Name>, file: &str) -> Result<Progress> {
    keep_branched(app, game, Beside::default(), name, file)
}

fn keep_branched(
    app: &App,
    game: Game,
    beside: Beside,
    name: Option<Name>,
    file: &str,
) -> Result<Progress> {
    let home = app.home()?;
    let games = home.games()?;
    let file = Path::new(file)
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    // A replay's id may have a dot in it that starts no extension.
    let stem = file
        .rsplit_once('.')
        .filter(|(_, ending)| ending.chars().all(char::is_alphabetic))
        .map_or(&*file, |(stem, _)| stem);
    let name = name.unwrap_or_else(|| free_name(stem, games.iter().map(|(_, name)| name)));
    let mut session = Session::create(home, Some(name), game)?;
    play::advance(&mut session, &mut fresh_dice()?)?;
    let notices = beside.stage(&mut session)?;
    session.save()?;
    let events = session.game.record().len();
    session.notices.push(phrase!(
        format!("imported {events} events; "),
        Hint::LookAround
    ));
    session.notices.extend(notices);
    session.notices.push(super::finding::UNSIGNED.into());
    Ok(Progress {
        is_new: true,
        ..play::progress(&mut session, events, 0)
    })
}
