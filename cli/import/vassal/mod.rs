//! Reads VASSAL logs and saves, as the orders of one tabletop game, and modules as its scenario.

mod appended;
mod archive;
pub mod art;
mod board;
mod chat;
mod dice;
pub mod face;
mod format;
pub mod kept;
mod limits;
mod mask;
pub mod module;
mod piece;
mod players;
mod replay;
mod script;
mod sequence;
pub mod setup;
mod summary;
pub mod table;

use std::collections::HashSet;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use adjutant_core::Stream;
use adjutant_core::game::{Game, Opponent, Reader};
use adjutant_core::kit::names::loose;
use adjutant_core::limits::EVENTS;
use adjutant_core::play::Strictness;
use adjutant_core::record::DiceMode;
use adjutant_core::scenario::Scenario;
use appended::{Overlap, Steps};
use archive::Archive;
use dice::Pattern;
use limits::{BUTTONS, CHAT_BYTES, COMMAND_BYTES, COMMANDS, PIECES, PLAYERS, UNPACKED_BYTES};
use module::Module;
use replay::Replay;
use script::Script;
pub use summary::Summary;

/// No message quotes the file's commands, since any of them may hold a password.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("it cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("it is damaged, or is no VASSAL file ({0})")]
    Damaged(String),
    #[error("it is a VASSAL module or extension, which holds no game")]
    Module,
    #[error("it holds no saved game that VASSAL could have written")]
    NoGame,
    #[error(
        "it unpacks past the limit of {} MB and {COMMANDS} commands, or {} MB for one command",
        UNPACKED_BYTES >> 20,
        COMMAND_BYTES >> 20
    )]
    TooLarge,
    #[error(
        "the game is past the limit of {EVENTS} events, {PIECES} pieces or {} MB of chat",
        CHAT_BYTES >> 20
    )]
    TooLong,
    #[error("the game is past the limit of {PLAYERS} players")]
    TooManyPlayers,
    #[error("it was made with another module than the files before it")]
    OtherModule,
    #[error("it has none of the module's maps, so it is of another module")]
    NotOfModule,
    #[error("--dice-pattern cannot be used: {0}")]
    Pattern(String),
    #[error("the game cannot be recorded: {0}")]
    Refused(String),
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{} cannot be imported: {}", .0.display(), .1)]
    InFile(PathBuf, Fault),
    #[error(transparent)]
    Whole(#[from] Fault),
}

impl Error {
    pub fn hint(&self) -> &'static str {
        let (Error::InFile(_, fault) | Error::Whole(fault)) = self;
        match fault {
            Fault::Unreadable(_) => "check the file's name",
            Fault::Damaged(_) => "ask for the file again, as an attachment",
            Fault::Module => {
                "start a game from it with `adjutant new`, or give it to --module with a log"
            }
            Fault::NotOfModule => "give the module with which the game was played",
            Fault::NoGame => "give a log (.vlog) or a saved game (.vsav)",
            Fault::TooLarge | Fault::TooLong | Fault::TooManyPlayers | Fault::Refused(_) => {
                "import a shorter part of the game"
            }
            Fault::OtherModule => "import each game by itself",
            Fault::Pattern(_) => {
                "copy a line that reports a roll, and put blanks in it: \
                 '* {player} rolls {dice} for {purpose}'"
            }
        }
    }
}

/// How to read VASSAL files.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "VASSAL files")]
pub struct Options {
    /// How the module reports a roll, such as '* {player} rolls {d10} for {purpose}', or a regular
    /// expression with such groups; {symbols} stands for faces that are no numbers. May be repeated
    #[arg(long, value_name = "PATTERN", allow_hyphen_values = true)]
    dice_pattern: Vec<String>,
    /// Count one player's rolls as another's, for a changed name or a team. May be repeated
    #[arg(long, value_name = "NAME=OTHER", value_parser = alias)]
    alias: Vec<(String, String)>,
    /// Take the logs in the order given, rather than by the dates inside them
    #[arg(long)]
    keep_order: bool,
    /// The game's module, for its map, the names of its locations, flips and its dice reports
    #[arg(long, value_name = "FILE")]
    pub module: Option<PathBuf>,
}

fn alias(text: &str) -> Result<(String, String), &'static str> {
    let (name, other) = text.split_once('=').ok_or("write it as NAME=OTHER")?;
    Ok((chat::one_line(name), chat::one_line(other)))
}

pub fn has_vassal_ending(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    let known = ["vlog", "vsav", "vmod", "vmdx", "vext"];
    known.iter().any(|known| ending.eq_ignore_ascii_case(known))
}

/// Whether a file is meant for this reader, by its name or else by its first bytes.
pub fn is_vassal(path: &Path) -> bool {
    let starts_so = || {
        let mut start = Vec::new();
        let read = File::open(path).and_then(|file| file.take(32).read_to_end(&mut start));
        read.is_ok() && (start.starts_with(b"PK\x03\x04") || archive::is_bare(&start))
    };
    // Looking into a pipe would eat its first bytes.
    has_vassal_ending(path) || (path.is_file() && starts_so())
}

/// One solo game with reported dice. `salt` is 32 fresh random bytes.
pub fn import(
    paths: &[PathBuf],
    options: &Options,
    module: Option<&Module>,
    salt: [u8; 32],
) -> Result<(Game, Summary), Error> {
    let patterns = options.dice_pattern.iter().map(|text| Pattern::new(text));
    let mut patterns: Vec<_> = patterns.collect::<Result<_, _>>()?;
    let mut replay = match module {
        Some(module) => {
            patterns.extend(
                module
                    .buttons
                    .iter()
                    .take(BUTTONS)
                    .filter_map(Pattern::of_button),
            );
            Replay::with_looks(patterns)
        }
        None => Replay::new(patterns),
    };
    let repeated = read_series(&mut replay, paths, options.keep_order)?;
    let script = Script::new(replay, &options.alias, module)?;
    let (game, mut summary) = (record(&script, salt)?, script.into_summary(repeated));
    let named = summary.files.iter().find_map(|file| file.module.as_ref());
    if let Some((named, module)) = named
        .zip(module)
        .filter(|(named, module)| !loose(&module.identity.name).contains(&loose(named)))
    {
        let note = format!(
            "The logs were made with another module, {named}, so {} may misname their locations",
            module.identity
        );
        summary.notes.push(note);
    }
    Ok((game, summary))
}

/// Returns the names of the files that had nothing new.
fn read_series(
    replay: &mut Replay,
    paths: &[PathBuf],
    keep_order: bool,
) -> Result<Vec<String>, Error> {
    let (series, mut repeated) = series(paths, keep_order)?;
    let mut earlier = Steps::default();
    for path in &series {
        let mut read = || {
            let mut archive = Archive::open(path)?;
            let steps = match series.len() {
                1 => Steps::default(),
                _ => Steps::of(&mut archive)?,
            };
            match steps.overlap(&earlier) {
                Overlap::Whole => repeated.push(file_name(path)),
                Overlap::Start(shared) => {
                    replay.read(file_name(path), archive, shared)?;
                    if !steps.is_empty() {
                        earlier = steps;
                    }
                }
            }
            Ok(())
        };
        read().map_err(|fault| Error::InFile(path.to_path_buf(), fault))?;
    }
    Ok(repeated)
}

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

/// The files in the order of play, and the names of any second copies. Dates decide, since a shell
/// lists turn10 before turn2, and all of one player's logs before the other's.
fn series(paths: &[PathBuf], keep_order: bool) -> Result<(Vec<&PathBuf>, Vec<String>), Error> {
    let (mut dated, mut repeated) = (Vec::new(), Vec::new());
    let (mut seen, mut module) = (HashSet::new(), None);
    for path in paths {
        let archive = Archive::open(path).map_err(|fault| Error::InFile(path.clone(), fault))?;
        if let Some(own) = archive.module
            && *module.get_or_insert_with(|| own.clone()) != own
        {
            return Err(Error::InFile(path.clone(), Fault::OtherModule));
        }
        if seen.insert(archive.fingerprint) {
            dated.push((archive.saved, path));
        } else {
            repeated.push(file_name(path));
        }
    }
    if !keep_order && dated.iter().all(|(saved, _)| saved.is_some()) {
        dated.sort_by_key(|(saved, _)| *saved);
    }
    Ok((dated.into_iter().map(|(_, path)| path).collect(), repeated))
}

fn record(script: &Script, salt: [u8; 32]) -> Result<Game, Fault> {
    let refused = |cause: &dyn Display| Fault::Refused(cause.to_string());
    let scenario = script
        .source()
        .and_then(Scenario::new)
        .map_err(|error| refused(&error))?;
    let game = Game::create(
        &scenario,
        Opponent::Nobody,
        DiceMode::Table,
        salt,
        Reader::new(None),
    );
    let mut game = game.map_err(|flaw| refused(&flaw))?;
    // Every face is given, so nothing is taken from this stream.
    let mut unused = Stream::what_if(0, 0);
    for line in script.lines() {
        game.give(&line, Strictness::Full, &mut unused)
            .map_err(|refusal| refused(&refusal))?;
    }
    Ok(game)
}

#[cfg(test)]
mod tests;
