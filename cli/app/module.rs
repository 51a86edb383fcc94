//! Starting a game from a VASSAL module.

use std::collections::BTreeMap;
use std::path::Path;

use adjutant_core::kit::names::{did_you_mean, same};
use adjutant_core::play::Strictness;
use adjutant_core::scenario::Scenario;
use serde::{Deserialize, Serialize};

use super::play::{self, Progress};
use super::start::{self, NewGame};
use super::{App, Session, modules};
use crate::error::{CliError, Result};
use crate::import::vassal::Fault;
use crate::import::vassal::module::map::Map;
use crate::import::vassal::module::{Files, Identity, Module};
use crate::import::vassal::setup::Chosen;
use crate::import::vassal::table::start::Start;
use crate::import::vassal::table::tidy;

/// What a player chooses on starting from a module.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, clap::Args)]
#[command(next_help_heading = "VASSAL modules")]
pub struct Choices {
    /// One of the module's set-ups, or a save or a log to go on from
    #[arg(long, value_name = "NAME|FILE")]
    pub setup: Option<String>,
    /// The two sides that play, of a module that has more
    #[arg(long, value_name = "SIDE,SIDE", value_delimiter = ',')]
    pub sides: Vec<String>,
    /// The board to use, where the module offers several. May be repeated, for boards side by side
    #[arg(long = "board", value_name = "NAME")]
    pub boards: Vec<String>,
}

/// A module, and what of it a game lacks.
#[derive(Serialize)]
pub struct About {
    #[serde(flatten)]
    pub identity: Identity,
    pub setups: Vec<String>,
    pub sides: Vec<String>,
    /// For each map that offers several boards, their names.
    pub boards: BTreeMap<String, Vec<String>>,
    /// What only VASSAL can run, and what was guessed or left out.
    pub skipped: Vec<String>,
    pub missing_pictures: Vec<String>,
}

#[derive(Serialize)]
pub struct FromModule {
    #[serde(flatten)]
    pub progress: Progress,
    pub module: About,
}

impl About {
    pub fn of(module: &Module, notes: Vec<String>) -> About {
        let offers = module.maps.iter().filter(|map| map.boards.len() > 1);
        let names = |map: &Map| map.boards.iter().map(|it| it.name.clone()).collect();
        About {
            boards: offers.map(|map| (map.name.clone(), names(map))).collect(),
            identity: module.identity.clone(),
            setups: module.setup_names(),
            sides: module.armies(),
            skipped: [module.skipped.clone(), notes].concat(),
            missing_pictures: module.missing.clone(),
        }
    }
}

pub fn read(path: &Path) -> Result<(Module, Files)> {
    Module::read(path).map_err(|fault| {
        CliError::refused(format!("{} cannot be opened: {fault}", path.display()))
            .hint(fault.hint())
    })
}

/// A refusal that lists all there is to choose from.
fn choice_needed(module: &Module, cause: &str, hint: &str) -> CliError {
    let mut text = format!("{cause}\n\nThe set-ups of {}:", module.identity);
    for (number, name) in (1..).zip(module.setup_names()) {
        text += &format!("\n  {number:>3}  {name}");
    }
    match module.armies().join(", ") {
        sides if sides.is_empty() => text += "\nIt names no sides.",
        sides => text += &format!("\nIts sides: {sides}"),
    }
    CliError::refused(text).hint(hint)
}

pub(super) fn setup<'a>(module: &Module, wanted: Option<&'a str>) -> Result<Chosen<'a>> {
    let hint = "give --setup with a name or a number from this list, or with a save or a log";
    match wanted {
        None if module.setups.len() == 1 => Ok(Chosen::Own(0)),
        None => Err(choice_needed(
            module,
            "this module has several set-ups",
            hint,
        )),
        Some(wanted) => module.choose(wanted).map_err(|guess| {
            let cause = format!("`{wanted}` is no file, and does not name one set-up");
            choice_needed(module, &cause, guess.as_deref().unwrap_or(hint))
        }),
    }
}

/// A module that names too few sides leaves their names to the players.
fn sides(module: &Module, wanted: &[String], own: Option<&str>) -> Result<[String; 2]> {
    let armies = module.armies();
    let hint = "choose two, as in --sides Red,Blue";
    let known = |side: &String| {
        let mut roster = module.sides.iter();
        let found = roster
            .find(|known| same(known, side))
            .or((armies.len() < 2).then_some(side));
        let refusal = || choice_needed(module, &format!("there is no side `{side}`"), hint);
        found.map(|side| tidy(side, "")).ok_or_else(refusal)
    };
    let numbered = |number: usize| format!("Player {number}");
    match (wanted, &armies[..]) {
        ([first, second], _) if !same(first, second) => Ok([known(first)?, known(second)?]),
        ([_, ..], _) => Err(choice_needed(
            module,
            "a game has two different sides",
            hint,
        )),
        ([], [first, second]) => Ok([first.clone(), second.clone()]),
        ([], [_, _, ..]) => Err(choice_needed(
            module,
            "this module has more than two sides",
            hint,
        )),
        ([], few) => {
            let own = own.filter(|own| !(1..=2).any(|number| same(own, &numbered(number))));
            let names = few.iter().cloned().chain(own.map(|own| tidy(own, "")));
            let mut names: Vec<String> = names.collect();
            names.dedup_by(|a, b| same(a, b));
            Ok([0, 1].map(|seat| {
                names
                    .get(seat)
                    .cloned()
                    .unwrap_or_else(|| numbered(seat + 1))
            }))
        }
    }
}

fn boards(module: &Module, wanted: &[String]) -> Result<Vec<String>> {
    let all = || {
        module
            .maps
            .iter()
            .flat_map(|map| &map.boards)
            .map(|board| &board.name)
    };
    let known = |name: &String| {
        let found = all()
            .find(|known| *known == name)
            .or_else(|| all().find(|known| same(known, name)));
        found.cloned().ok_or_else(|| {
            let guess = did_you_mean(name, all().map(|name| tidy(name, "")));
            CliError::refused(format!("the module has no board `{name}`"))
                .hint(guess.unwrap_or("start without --board to see the boards".into()))
        })
    };
    wanted.iter().map(known).collect()
}

pub(super) fn unusable(fault: Fault) -> CliError {
    CliError::refused(format!("this set-up cannot be used: {fault}"))
        .hint("choose another with --setup")
}

pub(super) fn seal(session: &mut Session, orders: Vec<String>) -> Result<Progress> {
    play::give(session, &orders, Strictness::Full)
}

/// `wanted.scenario` is the module's path.
pub fn new_game(app: &App, mut wanted: NewGame, choices: &Choices) -> Result<FromModule> {
    let (module, mut files) = read(Path::new(&wanted.scenario))?;
    let chosen = setup(&module, choices.setup.as_deref())?;
    let own = wanted.player.as_ref().map(|(_, side)| side.as_str());
    let sides = sides(&module, &choices.sides, own)?;
    let seat = own.and_then(|own| sides.iter().position(|side| same(side, own)));
    let started = module.start(&mut files, &chosen, &boards(&module, &choices.boards)?);
    let (name, position) = started.map_err(unusable)?;
    let start = Start {
        sides,
        creator: wanted
            .player
            .as_ref()
            .map(|(name, _)| name.trim().to_owned())
            .zip(seat),
        name,
        number: match chosen {
            Chosen::Own(index) => Some(index),
            Chosen::File(_) => None,
        },
    };
    let mut started = start.table(&module, &position).map_err(unusable)?;
    if wanted.name.is_none() {
        let games = app
            .home_if_any()?
            .map(|home| home.games())
            .transpose()?
            .unwrap_or_default();
        wanted.name = Some(super::session::free_name(
            &module.identity.name,
            games.iter().map(|(_, name)| name),
        ));
    }
    let mut session = start::begin(app, wanted, Scenario::new(started.source)?)?;
    modules::keep(session.home.dir(), &module, &mut files)?;
    if let Some(other) = seat
        .map(|seat| 1 - seat)
        .filter(|other| !started.seals[*other].is_empty())
    {
        let files = match start.number {
            Some(_) => "the module",
            None => "the module and this save",
        };
        let side = &start.sides[other];
        let notice = format!(
            "the hidden pieces of {side} have no faces until your opponent seals them, by giving their Adjutant {files}"
        );
        session.notices.push(notice.into());
    }
    let seals = seat
        .map(|seat| std::mem::take(&mut started.seals[seat]))
        .unwrap_or_default();
    let notices = seal(&mut session, seals)?.notices;
    let progress = Progress {
        notices,
        ..play::progress(&mut session, 0, 0)
    };
    Ok(FromModule {
        progress,
        module: About::of(&module, started.notes),
    })
}
