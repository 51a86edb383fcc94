//! What a game looks like in a module's pictures: those of the module that it was started from, or
//! of one that dresses it.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use adjutant_core::game::Game;
use adjutant_core::kit::names::first_word;
use adjutant_core::play::Piece;

use super::dressing::{Dress, Dressing};
use super::fit::Matrix;
use super::modules;
use crate::import::vassal::art::{Art, Look, Shows, Sprite};
use crate::import::vassal::kept::Kept;
use crate::import::vassal::module::grid::Point;
use crate::import::vassal::table::places::Places;
use crate::import::vassal::table::{Looks, Wanted, quoted};

/// Half a counter: a piece that is dropped so near to another joins it.
const ON_STACK: u32 = 30;
const MOST_REMEMBERED: usize = 4;

/// Naming a module's every location takes too long to do at each click.
static RECENT: Mutex<VecDeque<Arc<Outfit>>> = Mutex::new(VecDeque::new());

/// The picture of a map, and where it lies on the board.
pub struct Sheet {
    pub key: String,
    pub size: [f64; 2],
    pub matrix: Matrix,
}

enum Wear {
    Own(Box<Mutex<Places<'static>>>),
    Dress(Dress),
}

pub struct Outfit {
    /// Differs whenever the look of a game may.
    pub tag: String,
    pub kept: &'static Kept,
    pub art: Art,
    pub sheets: Vec<Sheet>,
    wear: Wear,
}

fn sheet(sprite: Sprite) -> Option<Sheet> {
    let Shows::Picture(key) = sprite.shows else {
        return None;
    };
    let way = if sprite.degrees == 0 { 1.0 } else { -1.0 };
    let (left, top) = (
        sprite.x - way * sprite.width / 2.0,
        sprite.y - way * sprite.height / 2.0,
    );
    Some(Sheet {
        key,
        size: [sprite.width, sprite.height],
        matrix: Matrix([way, 0.0, 0.0, way, left, top]),
    })
}

impl Outfit {
    /// `None` if the game has no module, or this home lacks it.
    pub fn of(home: &Path, game: &Game) -> Option<Arc<Outfit>> {
        let (scenario, wanted) = (game.scenario(), Wanted::of(&game.scenario().source));
        let dressing = Dressing::of(home, scenario).filter(|_| wanted.is_none());
        let module =
            (wanted.as_ref().map(|it| &it.module)).or(dressing.as_ref().map(|it| &it.module));
        let kept = modules::open(home, &module?.hash)?;
        let settled = serde_json::to_vec(&dressing).expect("a dressing is plain data");
        let tag = format!("{} {}", game.record().id(), blake3::hash(&settled));
        let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = recent.iter().find(|known| known.tag == tag) {
            return Some(known.clone());
        }
        let looks = match dressing {
            Some(_) => Looks::default(),
            None => Looks::of(&scenario.source)?,
        };
        let contents = &kept.contents;
        let art = Art { contents, looks };
        let (sheets, wear) = match dressing {
            Some(dressing) => {
                let (dress, sheets) = Dress::fit(dressing, contents, &game.position().board());
                (sheets, Wear::Dress(dress))
            }
            None => {
                let places = art.places();
                let sheets = art.boards(&places).into_iter().filter_map(sheet).collect();
                (sheets, Wear::Own(Box::new(places.into())))
            }
        };
        recent.truncate(MOST_REMEMBERED - 1);
        recent.push_front(Arc::new(Outfit {
            tag,
            kept,
            art,
            sheets,
            wear,
        }));
        recent.front().cloned()
    }

    /// `None` for the game's own module.
    pub fn dress(&self) -> Option<&Dress> {
        match &self.wear {
            Wear::Own(_) => None,
            Wear::Dress(dress) => Some(dress),
        }
    }

    /// Two opposite corners of the module's main map, beside which lie its hands and boxes.
    pub fn main_map(&self) -> Option<[[i32; 2]; 2]> {
        let Wear::Own(places) = &self.wear else {
            return None;
        };
        let places = places.lock().ok()?;
        let (_, near, far) = places.outlines().nth(self.art.looks.arrangement.main)?;
        Some([near, far].map(|Point { x, y }| [x, y]))
    }

    /// It goes by the view alone, so a hidden piece shows no face.
    pub fn piece(&self, piece: &Piece) -> Look {
        match self.dress() {
            None => self.art.piece(piece),
            Some(dress) => dress.piece(&self.art, piece),
        }
    }

    /// Where a piece that is dropped at a point comes to lie, as an order spells it.
    pub fn drop_at(&self, point: Point, others: &[Piece]) -> Option<String> {
        let Wear::Own(places) = &self.wear else {
            return None;
        };
        let near = |to: Point| {
            let centres = others.iter().filter_map(|piece| piece.centre);
            let away = |at: &Point| at.x.abs_diff(to.x).max(at.y.abs_diff(to.y));
            let nearest = centres
                .map(|at| Point { x: at.x, y: at.y })
                .min_by_key(away);
            nearest.filter(|at| away(at) <= ON_STACK)
        };
        Some(places.lock().ok()?.drop_at(point, near))
    }

    /// Puts the module's own location in place of each `@~X,Y`, by which the board writes a drop.
    pub fn snap(&self, order: &str, game: &Game) -> String {
        let mut parts = order.split("@~");
        let mut snapped = parts.next().unwrap_or_default().to_owned();
        if !matches!(first_word(order).0, "move" | "place") || snapped == order {
            return order.into();
        }
        let mut others = game.position().view(game.known()).pieces;
        // A small step must not fall back onto the stack that it leaves.
        let moves = |piece: &&Piece| {
            let spellings = [quoted(&piece.id), format!(" {}", piece.id)];
            spellings
                .into_iter()
                .any(|id| order.contains(&(id + " to")))
        };
        let left: Vec<_> = others.iter().filter(moves).map(|it| it.centre).collect();
        others.retain(|piece| !left.contains(&piece.centre));
        for part in parts {
            let (figures, rest) = part.split_at(part.find([' ', ';']).unwrap_or(part.len()));
            match figures
                .parse()
                .ok()
                .and_then(|at| self.drop_at(at, &others))
            {
                Some(spot) => snapped += &(spot + rest),
                None => snapped += &format!("@~{part}"),
            }
        }
        snapped
    }
}
