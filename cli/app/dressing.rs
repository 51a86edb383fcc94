//! A module's pictures on a game that was not started from it. The rules and the record know
//! nothing of them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use adjutant_core::kit::names::{did_you_mean, loose};
use adjutant_core::play::{Board, Piece};
use adjutant_core::scenario::Scenario;
use adjutant_store::Name;
use serde::{Deserialize, Serialize};

use super::fit::{self, Mark, Matrix};
use super::outfit::Sheet;
use super::{App, Session, kept, module, modules};
use crate::error::{CliError, Result};
use crate::hint::Hint;
use crate::import::vassal::art::{Art, Look};
use crate::import::vassal::face::picture_key;
use crate::import::vassal::kept::Contents;
use crate::import::vassal::module::Identity;
use crate::import::vassal::module::grid::Point;
use crate::import::vassal::module::map::locations;

pub(super) const FOLDER: &str = "dressings";
/// The marks for which a counter is turned over.
const TURNED: [&str; 2] = ["depleted", "flipped"];

/// What the player has chosen. It serves every scenario of a rule set.
#[derive(Clone, Serialize, Deserialize)]
pub struct Dressing {
    pub module: Identity,
    /// The module's name for a piece's name or id. An empty one keeps our drawing.
    pieces: BTreeMap<String, String>,
    /// For some of our places, the pixel of the module's main map.
    places: BTreeMap<String, [f64; 2]>,
}

/// Changes to a dressing.
#[derive(Default, Deserialize)]
pub struct Settling {
    pub pieces: Vec<(String, String)>,
    /// Ours, and the module's location or a pixel as `X,Y`. They replace those settled before.
    pub places: Option<Vec<(String, String)>>,
    /// Whether to take marks that look wrong.
    pub insist: bool,
}

/// A dressing, worked out for one board.
pub struct Dress {
    dressing: Dressing,
    /// The module's names of pieces, by their `plain` form.
    names: HashMap<String, &'static str>,
    /// The key of the main map's picture.
    main: Option<String>,
    matched: usize,
}

/// How well a module fits the game.
#[derive(Serialize)]
pub struct Fitted {
    pub module: Identity,
    /// How many of our places lie where the module has them. With none, the map stays drawn.
    pub places_matched: usize,
    /// Each piece whose face the player sees, with the module's name for it.
    pub pieces: BTreeMap<String, Option<String>>,
    /// All that the module has.
    pub names: Vec<String>,
    pub main_picture: Option<String>,
    pub marks: BTreeMap<String, [f64; 2]>,
}

fn path(home: &Path, scenario: &Scenario) -> PathBuf {
    let header = &scenario.header;
    let name = match header.rules.as_str() {
        "tabletop" => &header.id,
        rules => rules,
    };
    home.join(FOLDER).join(format!("{}.json", Name::fit(name)))
}

/// "25th Missouri" is "25 Missouri", and "0412" is "412".
fn plain(name: &str) -> String {
    let word = |word: &str| {
        let word = loose(word);
        let figures = word.trim_end_matches(char::is_alphabetic);
        let is_ordinal = ["st", "nd", "rd", "th", "d"].contains(&&word[figures.len()..]);
        match is_ordinal && figures.parse::<u32>().is_ok() {
            true => figures.to_owned(),
            false => word,
        }
    };
    let whole: String = name.split([' ', '_', '-']).map(word).collect();
    whole.trim_start_matches('0').into()
}

fn centre(board: &Board, name: &str) -> Option<[f64; 2]> {
    let mut places = board.places.iter().map(|place| place.name.as_str());
    let known = places.find(|known| plain(known) == plain(name));
    fit::locate(board, known.unwrap_or(name.trim()))
}

/// A board of the module that has a picture.
struct Candidate {
    key: String,
    size: [f64; 2],
    /// By their `plain` names.
    locations: HashMap<String, [f64; 2]>,
    namesakes: Vec<Mark>,
}

/// The main map first: the one with most of our names, or else the largest.
fn candidates(contents: &Contents, board: &Board) -> Vec<Candidate> {
    let candidate = |(picture, named): (&str, Vec<(String, Point)>)| {
        let key = picture_key(picture);
        let (_, size) = contents.pictures.get(&key)?;
        let pixel = |(name, at): (String, Point)| (plain(&name), [at.x, at.y].map(f64::from));
        let locations: HashMap<_, _> = named.into_iter().map(pixel).collect();
        let namesakes = board.places.iter().filter_map(|place| {
            Some(Mark {
                name: place.name.clone(),
                picture: *locations.get(&plain(&place.name))?,
                board: [place.centre.x, place.centre.y].map(f64::from),
            })
        });
        Some(Candidate {
            key,
            size: [size.width, size.height].map(f64::from),
            namesakes: namesakes.collect(),
            locations,
        })
    };
    let mut all: Vec<Candidate> = locations(&contents.maps).filter_map(candidate).collect();
    let rank = |it: &Candidate| (it.namesakes.len(), (it.size[0] * it.size[1]) as u64);
    all.sort_by_key(|it| std::cmp::Reverse(rank(it)));
    all
}

impl Dressing {
    pub fn of(home: &Path, scenario: &Scenario) -> Option<Dressing> {
        kept::read(&path(home, scenario))
    }

    /// Those of the player's marks that lie on this board.
    fn marks(&self, board: &Board) -> Vec<Mark> {
        let mark = |(name, picture): (&String, &[f64; 2])| {
            Some(Mark {
                name: name.clone(),
                picture: *picture,
                board: centre(board, name)?,
            })
        };
        self.places.iter().filter_map(mark).collect()
    }

    fn settle_pieces(
        &mut self,
        pairs: &[(String, String)],
        ours: &[Piece],
        theirs: &Contents,
    ) -> Result<()> {
        let unknown = |whose: &str, name: &str, known: Vec<&String>| {
            CliError::refused(format!("{whose} has no piece `{name}`"))
                .hint(did_you_mean(name, known).unwrap_or("check its name".into()))
        };
        for (piece, face) in pairs {
            let shown = ours
                .iter()
                .filter_map(|it| Some([it.name.as_ref()?, &it.id]));
            let found = shown
                .clone()
                .find(|names| names.iter().any(|it| plain(it) == plain(piece)));
            let [own, _] =
                found.ok_or_else(|| unknown("this game", piece, shown.flatten().collect()))?;
            let names = theirs.named.keys();
            let exact = names.clone().find(|name| *name == face);
            let face = match exact.or_else(|| names.clone().find(|name| plain(name) == plain(face)))
            {
                _ if face.trim().is_empty() => String::new(),
                Some(name) => name.clone(),
                None => return Err(unknown("the module", face, names.collect())),
            };
            self.pieces.insert(own.clone(), face);
        }
        Ok(())
    }

    fn settle_places(
        &mut self,
        pairs: &[(String, String)],
        board: &Board,
        theirs: &Contents,
    ) -> Result<()> {
        let main = candidates(theirs, board).into_iter().next();
        self.places.clear();
        for (own, location) in pairs {
            if centre(board, own).is_none() {
                let near = did_you_mean(own, board.places.iter().map(|place| &place.name));
                return Err(
                    CliError::refused(format!("this scenario has no place `{own}`"))
                        .hint(near.unwrap_or("correct the name, or drop that mark".into())),
                );
            }
            let pixel = location
                .parse()
                .ok()
                .map(|Point { x, y }| [x, y].map(f64::from));
            let named = || main.as_ref()?.locations.get(&plain(location)).copied();
            let pixel = pixel.or_else(named).ok_or_else(|| {
                CliError::refused(format!("the module's map has no location `{location}`"))
                    .hint("give a pixel of its picture instead, such as 450,290")
            })?;
            self.places.insert(own.clone(), pixel);
        }
        Ok(())
    }
}

impl Dress {
    pub(super) fn fit(
        dressing: Dressing,
        contents: &'static Contents,
        board: &Board,
    ) -> (Dress, Vec<Sheet>) {
        let candidates = candidates(contents, board);
        let main = candidates.first().map(|it| it.key.clone());
        let (mut sheets, mut covered) = (Vec::new(), BTreeSet::new());
        let settled = dressing.marks(board);
        for (rank, candidate) in candidates.into_iter().enumerate() {
            let mut marks = candidate.namesakes;
            let by_hand = Matrix::of_all(&settled, true).ok().filter(|_| rank == 0);
            // A board whose places are mostly covered is the same map in another style.
            let is_new =
                marks.iter().filter(|it| covered.contains(&it.name)).count() * 2 < marks.len();
            let by_name = Matrix::of_most(&mut marks).filter(|_| is_new);
            if let Some(matrix) = by_hand.or(by_name) {
                let used = if by_name.is_some() { &marks } else { &settled };
                covered.extend(used.iter().map(|it| it.name.clone()));
                let (key, size) = (candidate.key, candidate.size);
                sheets.push(Sheet { key, size, matrix });
            }
        }
        let names = contents.named.keys().map(|it| (plain(it), it.as_str()));
        let dress = Dress {
            dressing,
            names: names.rev().collect(),
            main,
            matched: covered.len(),
        };
        (dress, sheets)
    }

    /// The module's name for a piece whose face is known.
    fn name(&self, piece: &Piece) -> Option<&str> {
        let name = piece.name.as_ref()?;
        if let Some(settled) = self.dressing.pieces.get(name) {
            return Some(settled.as_str()).filter(|it| !it.is_empty());
        }
        let alike = |own: &String| self.names.get(&plain(own)).copied();
        alike(name).or_else(|| alike(&piece.id))
    }

    pub(super) fn piece(&self, art: &Art, piece: &Piece) -> Look {
        let flipped = piece.marks.iter().any(|it| TURNED.contains(&it.as_str()));
        Look {
            sprites: (self.name(piece)).map_or(Vec::new(), |name| art.named(name, flipped)),
            marks: piece.marks.clone(),
            ..Look::default()
        }
    }
}

/// `None` unless the game is dressed.
pub fn fitted(session: &Session) -> Option<Fitted> {
    let (game, outfit) = (&session.game, session.outfit()?);
    let dress = outfit.dress()?;
    let pieces = game.position().view(game.known()).pieces;
    let pair = |piece: &Piece| Some((piece.name.clone()?, dress.name(piece).map(String::from)));
    Some(Fitted {
        module: outfit.kept.identity.clone(),
        places_matched: dress.matched,
        pieces: pieces.iter().filter_map(pair).collect(),
        names: outfit.kept.contents.named.keys().cloned().collect(),
        main_picture: dress.main.clone(),
        marks: dress.dressing.places.clone(),
    })
}

/// Dresses the game in a module or, with no `file`, changes how it is dressed.
pub fn dress(app: &App, file: Option<&Path>, settling: &Settling) -> Result<Fitted> {
    let mut given = file.map(module::read).transpose()?;
    let session = app.open()?;
    let (home, game) = (session.home.dir(), &session.game);
    if session.has_module() {
        return Err(CliError::refused("this game has a module of its own").hint(Hint::GiveModule));
    }
    let mut dressing = Dressing::of(home, game.scenario());
    if let Some((module, files)) = &mut given {
        modules::keep(home, module, files)?;
        // What was settled for one version of a module mostly holds for the next.
        let before = dressing.filter(|it| it.module.name == module.identity.name);
        let (pieces, places) = before.map(|it| (it.pieces, it.places)).unwrap_or_default();
        dressing = Some(Dressing {
            module: module.identity.clone(),
            pieces,
            places,
        });
    }
    let undressed = || CliError::refused("no module dresses this game").hint(Hint::Dress);
    let mut dressing = dressing.ok_or_else(undressed)?;
    let contents = &modules::open(home, &dressing.module.hash)
        .ok_or_else(undressed)?
        .contents;
    let (board, view) = (game.position().board(), game.position().view(game.known()));
    dressing.settle_pieces(&settling.pieces, &view.pieces, contents)?;
    if let Some(places) = &settling.places {
        dressing.settle_places(places, &board, contents)?;
        if !places.is_empty() {
            Matrix::of_all(&dressing.marks(&board), settling.insist)?;
        }
    }
    let folder = home.join(FOLDER);
    fs::create_dir_all(&folder).map_err(|cause| CliError::unwritable(&folder, &cause))?;
    kept::write(&path(home, game.scenario()), &dressing)?;
    fitted(&session).ok_or_else(undressed)
}

/// Removes the pictures of the game's module from the home, and what was settled about them.
pub fn forget(app: &App) -> Result<Identity> {
    let session = app.open()?;
    let home = session.home.dir();
    let outfit = session.outfit().ok_or_else(|| {
        CliError::refused("this game shows no module's pictures").hint("there is nothing to remove")
    })?;
    let dressing = outfit.dress().map(|_| path(home, session.game.scenario()));
    let pictures = modules::path(home, &outfit.kept.identity.hash);
    for path in dressing.into_iter().chain([pictures]) {
        fs::remove_file(&path).map_err(|cause| CliError::unwritable(&path, &cause))?;
    }
    Ok(outfit.kept.identity.clone())
}
