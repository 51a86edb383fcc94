//! Where each counter and marker of a position stands: stacks, and trays for what has no place.

use std::collections::BTreeMap;
use std::rc::Rc;

use adjutant_core::play::{Board, Layout, Piece, View};

use super::markup::{Lettering, escape};
use super::outline::{self, Bounds, Corner, corner};
use super::palette::{self, INK};
use super::{counter, ground};

const MARGIN: i64 = 40;
/// The space of one counter in a tray, and of the tray's name.
const SLOT: i64 = 84;
const TRAY_NAME: i64 = 170;

/// Something drawn over the terrain. Counters lie on markers, and on counters farther up the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sprite {
    /// Its number among the view's pieces, if it is one.
    pub piece: Option<usize>,
    /// SVG about the origin.
    pub art: Rc<str>,
    pub x: i64,
    pub y: i64,
}

impl Sprite {
    pub(super) fn placed(&self) -> String {
        let Sprite { art, x, y, .. } = self;
        format!("<g transform=\"translate({x} {y})\">{art}</g>\n")
    }
}

/// A board, ready for any number of positions to be set out on it.
pub struct Stage<'a> {
    board: &'a Board,
    sides: &'a [String; 2],
    centres: BTreeMap<&'a str, Corner>,
    pub(super) bounds: Bounds,
    /// The top left corner of the trays.
    trays: Corner,
    /// Each piece as it was last drawn, since an event changes few of them.
    faces: BTreeMap<usize, (Piece, &'static str, Rc<str>)>,
}

fn tooltip(piece: &Piece) -> String {
    let name = piece.name.as_ref().unwrap_or(&piece.id);
    let parts = [name, &piece.values, &piece.group]
        .into_iter()
        .chain(&piece.marks);
    let parts: Vec<&str> = parts
        .map(String::as_str)
        .filter(|part| !part.is_empty())
        .collect();
    format!("<title>{}</title>", escape(&parts.join(", ")))
}

/// From the middle of a stack to one of its pieces. Each leaves the name of the one below in sight.
fn offset(piece: &Piece, rank: usize, height: usize) -> Corner {
    let from_middle = rank as f64 - (height - 1) as f64 / 2.0;
    let (x, y) = match counter::footprint(piece) {
        Some(size) => {
            let (sin, cos) = f64::from(piece.facing.unwrap_or(0)).to_radians().sin_cos();
            let back = from_middle * (f64::from(size.depth) + 2.0);
            (-sin * back, cos * back)
        }
        None => {
            let step = (44.0 / height as f64).min(18.0);
            (from_middle * step * 0.4, from_middle * step)
        }
    };
    (x.round() as i64, y.round() as i64)
}

impl<'a> Stage<'a> {
    pub fn new(board: &'a Board, sides: &'a [String; 2]) -> Stage<'a> {
        let places = board.places.iter();
        let centres: BTreeMap<_, _> = places
            .map(|place| (place.name.as_str(), corner(place.centre)))
            .collect();
        let patches = ground::patches(board);
        let corners = patches.into_iter().flat_map(|patch| patch.outline);
        let lines = board.lines.iter().flat_map(|line| &line.points);
        let corners = corners.chain(lines.copied().map(corner));
        let map = corners
            .map(|(x, y)| Bounds::around(x, y, MARGIN))
            .chain(
                centres
                    .values()
                    .map(|(x, y)| Bounds::around(*x, *y, 2 * MARGIN)),
            )
            .reduce(Bounds::with);
        let bare_table = Bounds::around(0, 0, 0).with(Bounds::around(1000, 600, 0));
        let trays = map.map_or((0, 0), |map| {
            let [left, top, _, height] = map.view_box().map(i64::from);
            (left, top + height)
        });
        Stage {
            board,
            sides,
            centres,
            bounds: map.unwrap_or(bare_table),
            trays,
            faces: BTreeMap::new(),
        }
    }

    pub fn terrain(&self) -> String {
        ground::terrain(self.board)
    }

    /// Left, top, width and height.
    pub fn view_box(&self) -> [i32; 4] {
        self.bounds.view_box()
    }

    /// The corners of a place about its centre; none if it is a mere spot.
    pub fn cell(&self) -> Vec<(i64, i64)> {
        outline::cell(self.board.layout)
    }

    fn face(&mut self, number: usize, piece: &Piece, formation: &'static str) -> Rc<str> {
        match self.faces.get(&number) {
            Some((drawn, colour, art)) if drawn == piece && *colour == formation => Rc::clone(art),
            _ => {
                let livery = palette::livery(self.sides, piece.side.as_deref());
                let art = Rc::from(tooltip(piece) + &counter::piece(piece, livery, formation));
                self.faces
                    .insert(number, (piece.clone(), formation, Rc::clone(&art)));
                art
            }
        }
    }

    pub fn sprites(&mut self, view: &View) -> Vec<Sprite> {
        let mut sprites = self.markers(view);
        let mut formations: BTreeMap<Option<&str>, Vec<&str>> = BTreeMap::new();
        let mut stacks: BTreeMap<(i64, i64), Vec<Sprite>> = BTreeMap::new();
        let mut trays: BTreeMap<&str, Vec<Sprite>> = BTreeMap::new();
        for (number, piece) in view.pieces.iter().enumerate() {
            let side = piece.side.as_deref();
            let known = formations.entry(side).or_default();
            let rank = known.iter().position(|group| *group == piece.group);
            let rank = rank.unwrap_or_else(|| {
                known.push(&piece.group);
                known.len() - 1
            });
            let Some(at) = piece.at.as_deref() else {
                continue;
            };
            let livery = palette::livery(self.sides, side);
            let formation = match piece.name {
                Some(_) => palette::formation(rank),
                None => livery.cloth,
            };
            let centre = piece
                .centre
                .map(corner)
                .or_else(|| self.centres.get(at).copied());
            let (x, y) = centre.unwrap_or_default();
            let sprite = Sprite {
                piece: Some(number),
                art: self.face(number, piece, formation),
                x,
                y,
            };
            match centre {
                Some(_) if piece.size.is_some() => sprites.push(sprite),
                Some(_) => stacks.entry((y, x)).or_default().push(sprite),
                None => trays.entry(at).or_default().push(sprite),
            }
        }
        for stack in stacks.into_values() {
            let height = stack.len();
            for (rank, mut sprite) in stack.into_iter().enumerate() {
                let piece = sprite.piece.map(|number| &view.pieces[number]);
                let (dx, dy) = piece.map_or((0, 0), |piece| offset(piece, rank, height));
                (sprite.x, sprite.y) = (sprite.x + dx, sprite.y + dy);
                sprites.push(sprite);
            }
        }
        sprites.extend(self.fill_trays(trays));
        sprites
    }

    /// Markers stand around the rim of their place, where counters leave them in sight.
    fn markers(&self, view: &View) -> Vec<Sprite> {
        const AROUND: [Corner; 4] = [(-40, -10), (-38, 24), (40, 26), (40, -26)];
        let reach = if self.board.layout == Layout::Free {
            3
        } else {
            2
        };
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        let sprites = view.markers.iter().filter_map(|marker| {
            let (x, y) = self.centres.get(marker.at.as_str())?;
            let count = counts.entry(&marker.at).or_default();
            let (dx, dy) = AROUND[*count % AROUND.len()];
            *count += 1;
            let livery = palette::livery(self.sides, marker.side.as_deref());
            let held = marker
                .side
                .as_ref()
                .map_or(String::new(), |side| format!(" ({side})"));
            let title = escape(&format!("{}{held}", marker.text));
            Some(Sprite {
                piece: None,
                art: format!("<title>{title}</title>{}", counter::marker(marker, livery)).into(),
                x: x + dx * reach / 2,
                y: y + dy * reach / 2,
            })
        });
        sprites.collect()
    }

    /// A row under the map for each place that the map does not have.
    fn fill_trays(&self, trays: BTreeMap<&str, Vec<Sprite>>) -> Vec<Sprite> {
        let (left, mut top) = self.trays;
        let across = ((i64::from(self.view_box()[2]) - TRAY_NAME) / SLOT).max(4);
        let mut sprites = Vec::new();
        for (name, pieces) in trays {
            let lettering = Lettering::new(22.0, INK).within(TRAY_NAME as f64 - 20.0);
            sprites.push(Sprite {
                piece: None,
                art: lettering.at(0.0, 8.0, name).into(),
                x: left + TRAY_NAME / 2,
                y: top + SLOT * 2 / 3,
            });
            let rows = (pieces.len() as i64 - 1) / across + 1;
            sprites.extend(pieces.into_iter().zip(0..).map(|(sprite, slot)| Sprite {
                x: left + TRAY_NAME + SLOT / 2 + slot % across * SLOT,
                y: top + SLOT * 2 / 3 + slot / across * SLOT,
                ..sprite
            }));
            top += rows * SLOT + 10;
        }
        sprites
    }
}
