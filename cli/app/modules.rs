//! The VASSAL modules that are kept in the home, each under its hash, and a game's use of one.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use adjutant_core::play::{Piece, View};
use adjutant_core::record::Event;
use adjutant_core::scenario::Source;
use serde::Serialize;

use super::dressing::{self, Fitted};
use super::module::{self, About};
use super::outfit::Outfit;
use super::play::Progress;
use super::{App, Session};
use crate::error::{CliError, Result};
use crate::hint::{Hint, Phrase, phrase};
use crate::import::vassal::art::{Art, Sprite};
use crate::import::vassal::kept::{self, Kept};
use crate::import::vassal::module::grid::Point;
use crate::import::vassal::module::{Files, Identity, Module};
use crate::import::vassal::setup::Chosen;
use crate::import::vassal::table::start::Start;
use crate::import::vassal::table::{Looks, Wanted};

const FOLDER: &str = "modules";

/// Nothing changes under a hash, so each module is read once and then stays in memory.
static OPENED: Mutex<BTreeMap<PathBuf, &Kept>> = Mutex::new(BTreeMap::new());

/// The hash may be another player's word, so nothing but its hex digits gets into the name.
pub(super) fn path(home: &Path, hash: &str) -> PathBuf {
    let digits = hash.chars().filter(char::is_ascii_hexdigit).take(64);
    home.join(FOLDER).join(String::from_iter(digits) + ".zip")
}

pub fn open(home: &Path, hash: &str) -> Option<&'static Kept> {
    let path = Some(path(home, hash)).filter(|path| path.is_file())?;
    let mut opened = OPENED.lock().unwrap_or_else(PoisonError::into_inner);
    if !opened.contains_key(&path) {
        opened.insert(path.clone(), Box::leak(Kept::open(&path)?.into()));
    }
    opened.get(&path).copied()
}

impl Session {
    /// The pictures in which this home shows the game.
    pub fn outfit(&self) -> Option<Arc<Outfit>> {
        Outfit::of(self.home.dir(), &self.game)
    }

    /// Whether the game was started from a module.
    pub fn has_module(&self) -> bool {
        Wanted::of(&self.game.scenario().source).is_some()
    }

    /// What to tell a player who lacks the game's module.
    pub fn lacks_module(&self) -> Option<Phrase> {
        lacking(self.home.dir(), &self.game.scenario().source)
    }
}

/// In one step, so that a kept module is whole or absent.
pub fn keep(home: &Path, module: &Module, files: &mut Files) -> Result<()> {
    let (folder, path) = (home.join(FOLDER), path(home, &module.identity.hash));
    if kept::identity(&path).is_some() {
        return Ok(());
    }
    let mut write = || -> std::result::Result<(), Box<dyn std::error::Error>> {
        fs::create_dir_all(&folder)?;
        adjutant_store::write_streamed(&path, |file| {
            kept::write(module, files, BufWriter::new(file)).map_err(std::io::Error::other)
        })?;
        Ok(())
    };
    write().map_err(|cause| {
        CliError::failed(format!(
            "cannot keep the module's pictures in {}: {cause}",
            folder.display()
        ))
        .hint("check the folder and the free space on its disk")
    })
}

fn differs(own: &Identity, wanted: &Identity) -> String {
    let how = match own.name == wanted.name && own.version == wanted.version {
        true => {
            format!("your copy of {own} differs from this game's, though its version is the same")
        }
        false => format!("your module differs: it is {own}, and this game's is {wanted}"),
    };
    format!("{how}. Ask your opponent for their file; until then the counters are drawn")
}

fn lacking(home: &Path, source: &Source) -> Option<Phrase> {
    let wanted = Wanted::of(source)?.module;
    if open(home, &wanted.hash).is_some() {
        return None;
    }
    let kept = fs::read_dir(home.join(FOLDER))
        .into_iter()
        .flatten()
        .flatten();
    let namesake = kept
        .filter_map(|entry| kept::identity(&entry.path()))
        .find(|own| own.name == wanted.name);
    Some(match namesake {
        Some(own) => differs(&own, &wanted).into(),
        None => phrase!(
            format!("this game uses the VASSAL module {wanted}. Get it, and "),
            Hint::GiveModule,
            "; until then the counters are drawn"
        ),
    })
}

/// How things stand with the current game's module.
#[derive(Default, Serialize)]
pub struct Standing {
    /// `None` if there is no game, or it has no module.
    pub wanted: Option<Identity>,
    pub is_here: bool,
    /// The module that was just given.
    pub given: Option<About>,
    pub sealed: Option<Progress>,
    /// For a game that a module dresses.
    pub dress: Option<Fitted>,
    pub notices: Vec<Phrase>,
    pub pictures: Option<Pictures>,
    /// Where a piece that is dropped at the asked point comes to lie, as an order spells it.
    pub spot: Option<String>,
}

/// Only what this player may see.
#[derive(Serialize)]
pub struct Pictures {
    pub boards: Vec<Sprite>,
    /// Those on the board, from the bottom up.
    pub pieces: Vec<Counter>,
    /// Those that a deck or a hand shows, by name.
    pub cards: BTreeMap<String, Vec<Sprite>>,
}

#[derive(Serialize)]
pub struct Counter {
    pub id: String,
    pub centre: Point,
    pub sprites: Vec<Sprite>,
}

fn pictures(session: &Session, art: &Art) -> Pictures {
    let View { pieces, cups, .. } = session.game.position().view(session.game.known());
    let places = art.places();
    let centres: BTreeMap<&str, Point> = places
        .listed
        .iter()
        .map(|(name, at)| (name.as_str(), *at))
        .collect();
    let counter = |piece: &Piece| {
        let own = piece.centre.map(|at| Point { x: at.x, y: at.y });
        let centre = own.or_else(|| centres.get(piece.at.as_deref()?).copied())?;
        Some(Counter {
            id: piece.id.clone(),
            centre,
            sprites: art.piece(piece).sprites,
        })
    };
    // A card in a hand stands after its number.
    let items = cups.iter().flat_map(|cup| &cup.items);
    let names = items
        .flat_map(|item| [Some(item.as_str()), item.split_once(": ").map(|it| it.1)])
        .flatten();
    let cards = names.map(|name| (name.to_owned(), art.named(name, false)));
    Pictures {
        boards: art.boards(&places),
        pieces: pieces.iter().filter_map(counter).collect(),
        cards: cards.filter(|(_, sprites)| !sprites.is_empty()).collect(),
    }
}

impl From<Fitted> for Standing {
    fn from(dress: Fitted) -> Standing {
        let is_whole = dress.places_matched > 0 && dress.pieces.values().all(Option::is_some);
        let advice = phrase!("what is not matched stays drawn; ", Hint::SettleDress);
        Standing {
            notices: Vec::from_iter((!is_whole).then_some(advice)),
            dress: Some(dress),
            ..Standing::default()
        }
    }
}

pub fn standing(app: &App, dropped: Option<Point>) -> Result<Standing> {
    let session = app.open()?;
    let Some(wanted) = Wanted::of(&session.game.scenario().source) else {
        return dressing::fitted(&session)
            .map(Standing::from)
            .ok_or_else(|| {
                CliError::refused("this game was not started from a VASSAL module")
                    .hint(Hint::Dress)
            });
    };
    let outfit = session.outfit();
    let spot = dropped.and_then(|point| outfit.as_ref()?.drop_at(point, &[]));
    Ok(Standing {
        wanted: Some(wanted.module),
        is_here: outfit.is_some(),
        notices: session.lacks_module().into_iter().collect(),
        pictures: outfit.map(|outfit| pictures(&session, &outfit.art)),
        spot,
        ..Standing::default()
    })
}

/// Keeps a module, and holds it against the current game's. `save` is the one from which that began.
pub fn add(app: &App, file: &Path, save: Option<&str>) -> Result<Standing> {
    let (module, mut files) = module::read(file)?;
    let home = app.home()?;
    keep(home.dir(), &module, &mut files)?;
    let has_games = !home.games()?.is_empty();
    drop(home);
    let mut standing = Standing {
        given: Some(About::of(&module, Vec::new())),
        ..Standing::default()
    };
    // With several games and none chosen there is nothing to compare, which is no fault.
    let session = match app.game {
        Some(_) => Some(app.open_main()?),
        None => has_games.then(|| app.open_main().ok()).flatten(),
    };
    let Some(mut session) = session else {
        return Ok(standing);
    };
    let Some(wanted) = Wanted::of(&session.game.scenario().source) else {
        standing.notices.push(Hint::Dress.into());
        return Ok(standing);
    };
    standing.is_here = wanted.module.hash == module.identity.hash;
    let chosen = match save {
        Some(_) => Some(module::setup(&module, save)?),
        None => wanted.setup.map(Chosen::Own),
    };
    if !standing.is_here {
        standing
            .notices
            .push(differs(&module.identity, &wanted.module).into());
    } else if let Some(chosen) = chosen {
        seal_own(&mut session, &module, &mut files, &chosen, &mut standing)?;
    }
    standing.wanted = Some(wanted.module);
    Ok(standing)
}

/// Only a piece's owner can seal its face, so the invited player's are left for this.
fn seal_own(
    session: &mut Session,
    module: &Module,
    files: &mut Files,
    chosen: &Chosen<'_>,
    standing: &mut Standing,
) -> Result<()> {
    let (game, scenario) = (&session.game, session.game.scenario());
    let (Some(own), Some(creator)) = (game.seat(), game.record().player(scenario.creator)) else {
        return Ok(());
    };
    let has_sealed = game.record().events().iter().any(|event| {
        matches!(event, Event::Order { seat, text, .. } if *seat == own && (text.starts_with("hide ") || text.starts_with("note")))
    });
    if own == scenario.creator || has_sealed {
        return Ok(());
    }
    let frames = Looks::of(&scenario.source)
        .unwrap_or_default()
        .arrangement
        .maps;
    let chosen_boards: Vec<_> = frames.into_iter().map(|frame| frame.boards).collect();
    let mut seen = BTreeSet::new();
    let boards = chosen_boards.iter().flatten().map(|it| it.board.clone());
    let boards: Vec<String> = boards.filter(|name| seen.insert(name.clone())).collect();
    let started = module.start(files, chosen, &boards);
    let (name, mut position) = started.map_err(module::unusable)?;
    if chosen_boards.len() == position.boards.len() {
        position.boards = chosen_boards;
    }
    let start = Start {
        sides: scenario.header.sides.clone(),
        creator: Some((creator.name.clone(), scenario.creator as usize)),
        name,
        number: Wanted::of(&scenario.source).and_then(|wanted| wanted.setup),
    };
    let mut started = start.table(module, &position).map_err(module::unusable)?;
    let orders = std::mem::take(&mut started.seals[own as usize]);
    if started.source.text("pieces.csv").ok() != scenario.source.text("pieces.csv").ok() {
        standing.notices.push(
            "this game's pieces are not those of the set-up, so no hidden face was sealed".into(),
        );
    } else if !orders.is_empty() && !game.is_readers_move() {
        standing.notices.push(
            "give the module again when it is your move, to seal the faces of your hidden pieces"
                .into(),
        );
    } else if !orders.is_empty() {
        standing.sealed = Some(module::seal(session, orders)?);
    }
    Ok(())
}
