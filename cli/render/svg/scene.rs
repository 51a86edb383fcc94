//! Where each counter and marker of a position stands: stacks, and trays for what has no place.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use adjutant_core::play::{Board, Layout, Piece, View};

use super::markup::{Lettering, escape};
use super::outline::{self, Bounds, Corner, corner};
use super::palette::{self, INK};
use super::pictures::{Face, Pictures};
use super::{counter, ground};

const MARGIN: i64 = 40;
/// The space of one counter in a tray, and of the tray's name.
const SLOT: i64 = 84;
const TRAY_NAME: i64 = 170;
/// With more pieces than this in trays, each gets a cell of its own, so that one move shifts no other.
const MOST_IN_TRAYS: usize = 200;
/// Any more pieces of a stack lie exactly on the last of these.
const MOST_FANNED: usize = 12;

/// Something drawn over the terrain. Counters lie on markers, and on counters farther up the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sprite {
    /// SVG about the origin.
    pub art: String,
    pub x: i64,
    pub y: i64,
}

impl Sprite {
    pub(super) fn placed(&self) -> String {
        let Sprite { art, x, y, .. } = self;
        format!("<g transform=\"translate({x} {y})\">{art}</g>\n")
    }
}

#[derive(Clone, Default, PartialEq)]
enum Stand {
    #[default]
    Off,
    /// On ground of its own, so it is never stacked.
    Alone(Corner),
    /// A module's piece that joins no stack, and its area.
    Loose(Corner, i64),
    Stacked(Corner),
    Tray,
}

/// A piece as it was last set out.
#[derive(Default)]
struct Laid {
    side: Option<String>,
    group: String,
    stand: Stand,
    /// In a module's pictures, which also say whether it stacks.
    pictured: Option<Face>,
    face: Option<String>,
    spot: Option<Corner>,
}

/// The pieces that look different, and those that stand elsewhere, by their numbers.
#[derive(Default)]
pub struct Shifts {
    pub faces: Vec<usize>,
    pub spots: BTreeSet<usize>,
    pub has_other_trays: bool,
}

/// A board with a position on it. Setting out the next costs no more than what has changed.
pub struct Stage<'a> {
    pub(super) board: &'a Board,
    sides: &'a [String; 2],
    pub(super) pictures: Option<&'a Pictures>,
    centres: BTreeMap<&'a str, Corner>,
    pub(super) bounds: Bounds,
    /// The top left corner of the trays.
    trays: Corner,
    laid: Vec<Laid>,
    /// Each side's formations, by their order of first appearance.
    formations: BTreeMap<Option<String>, BTreeMap<String, usize>>,
    stacks: BTreeMap<Corner, BTreeSet<usize>>,
    in_trays: BTreeSet<usize>,
    tray_names: Vec<Sprite>,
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
    pub fn new(
        board: &'a Board,
        sides: &'a [String; 2],
        pictures: Option<&'a Pictures>,
    ) -> Stage<'a> {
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
            .chain(pictures.and_then(Pictures::bounds))
            .reduce(Bounds::with);
        let bare_table = Bounds::around(0, 0, 0).with(Bounds::around(1000, 600, 0));
        let trays = map.map_or((0, 0), |map| {
            let [left, top, _, height] = map.view_box().map(i64::from);
            (left, top + height)
        });
        Stage {
            board,
            sides,
            pictures,
            centres,
            bounds: map.unwrap_or(bare_table),
            trays,
            laid: Vec::new(),
            formations: BTreeMap::new(),
            stacks: BTreeMap::new(),
            in_trays: BTreeSet::new(),
            tray_names: Vec::new(),
        }
    }

    pub fn terrain(&self) -> String {
        match self.pictures {
            Some(pictures) => pictures.terrain(self.board),
            None => ground::terrain(self.board),
        }
    }

    /// Left, top, width and height.
    pub fn view_box(&self) -> [i32; 4] {
        self.bounds.view_box()
    }

    /// The corners of a place about its centre; none if it is a mere spot.
    pub fn cell(&self) -> Vec<(i64, i64)> {
        outline::cell(self.board.layout)
    }

    /// A piece's SVG about the origin, if it is on the board.
    pub fn face(&self, number: usize) -> Option<&str> {
        self.laid.get(number)?.face.as_deref()
    }

    pub fn spot(&self, number: usize) -> Option<Corner> {
        self.laid.get(number)?.spot
    }

    pub fn tray_names(&self) -> &[Sprite] {
        &self.tray_names
    }

    /// A whole position, from the bottom up.
    pub fn sprites(mut self, view: &View) -> Vec<Sprite> {
        self.set_out(&view.pieces, (0..view.pieces.len()).collect());
        let mut sprites = self.markers(view);
        sprites.append(&mut self.tray_names);
        let depth = |laid: &Laid| match laid.stand {
            Stand::Stacked(_) => (1, laid.spot.map_or(0, |(_, y)| y)),
            Stand::Loose(_, area) => (0, -area),
            _ => (0, 0),
        };
        self.laid.sort_by_key(depth);
        sprites.extend(self.laid.into_iter().filter_map(|laid| {
            let (art, (x, y)) = laid.face.zip(laid.spot)?;
            Some(Sprite { art, x, y })
        }));
        sprites
    }

    /// Follows a change in the pieces with these numbers, which are in order.
    pub fn set_out(&mut self, pieces: &[Piece], mut changed: Vec<usize>) -> Shifts {
        let all = 0..pieces.len().max(self.laid.len());
        let regroups = |number: &usize| {
            let now = pieces.get(*number).map(|piece| (&piece.side, &piece.group));
            let was = self.laid.get(*number);
            was.is_some_and(|was| now != Some((&was.side, &was.group)))
        };
        if changed.iter().any(regroups) {
            self.formations.clear();
            changed = all.clone().collect();
        }
        self.laid.resize_with(all.end, Laid::default);
        let (was_crowded, mut shifts) = (self.is_crowded(), Shifts::default());
        let mut left = Vec::new();
        for &number in &changed {
            left.push(self.take_stand(number, pieces.get(number)));
        }
        if self.is_crowded() != was_crowded {
            changed.extend(&self.in_trays);
        }
        let stands = changed
            .iter()
            .map(|number| self.laid[*number].stand.clone());
        let (mut stacks, mut touches_trays) = (BTreeSet::new(), false);
        for stand in stands.chain(left) {
            match stand {
                Stand::Stacked(centre) => _ = stacks.insert(centre),
                Stand::Tray => touches_trays = true,
                _ => {}
            }
        }
        // A piece that was deep in a stack may now be the last to be fanned out.
        let fanned = stacks.iter().filter_map(|centre| self.stacks.get(centre));
        let fanned = fanned.flat_map(|stack| stack.iter().take(MOST_FANNED + changed.len()));
        let moved: BTreeSet<usize> = fanned.chain(&changed).copied().collect();
        let mut spots: BTreeMap<_, _> = moved
            .into_iter()
            .map(|number| (number, self.find_spot(number, pieces)))
            .collect();
        if touches_trays {
            let names = self.fill_trays(pieces, &mut spots);
            shifts.has_other_trays = names != self.tray_names;
            self.tray_names = names;
        }
        for (number, spot) in spots {
            if mem::replace(&mut self.laid[number].spot, spot) != spot {
                shifts.spots.insert(number);
            }
        }
        for number in changed {
            let face = pieces
                .get(number)
                .and_then(|piece| self.draw(number, piece));
            if face != self.laid[number].face {
                self.laid[number].face = face;
                shifts.faces.push(number);
            }
        }
        self.laid.truncate(pieces.len());
        shifts
    }

    fn is_crowded(&self) -> bool {
        self.in_trays.len() > MOST_IN_TRAYS
    }

    /// Notes where a piece belongs, and returns where it was.
    fn take_stand(&mut self, number: usize, piece: Option<&Piece>) -> Stand {
        let at = piece.and_then(|piece| Some((piece, piece.at.as_deref()?)));
        let pictured = at.and_then(|(piece, _)| self.pictures?.piece(piece));
        let stand = at.map_or(Stand::Off, |(piece, at)| {
            let centre = piece.centre.map(corner);
            match centre.or_else(|| self.centres.get(at).copied()) {
                Some(centre) if piece.size.is_some() => Stand::Alone(centre),
                Some(centre) => match pictured.as_ref().and_then(|face| face.loose) {
                    Some(area) => Stand::Loose(centre, area),
                    None => Stand::Stacked(centre),
                },
                None => Stand::Tray,
            }
        });
        let laid = &mut self.laid[number];
        laid.pictured = pictured;
        if let Some(piece) = piece {
            laid.side.clone_from(&piece.side);
            laid.group.clone_from(&piece.group);
            let known = self.formations.entry(piece.side.clone()).or_default();
            let next = known.len();
            known.entry(piece.group.clone()).or_insert(next);
        }
        let was = mem::replace(&mut laid.stand, stand.clone());
        match was {
            Stand::Stacked(centre) => _ = self.stacks.entry(centre).or_default().remove(&number),
            Stand::Tray => _ = self.in_trays.remove(&number),
            _ => {}
        }
        match stand {
            Stand::Stacked(centre) => _ = self.stacks.entry(centre).or_default().insert(number),
            Stand::Tray => _ = self.in_trays.insert(number),
            _ => {}
        }
        was
    }

    /// For a piece in a tray, the cell that it has when they are crowded.
    fn find_spot(&self, number: usize, pieces: &[Piece]) -> Option<Corner> {
        match self.laid[number].stand {
            Stand::Off => None,
            Stand::Alone(centre) | Stand::Loose(centre, _) => Some(centre),
            Stand::Stacked(centre) => {
                let stack = &self.stacks[&centre];
                let rank = stack.range(..number).take(MOST_FANNED - 1).count();
                let (dx, dy) = offset(&pieces[number], rank, stack.len().min(MOST_FANNED));
                Some((centre.0 + dx, centre.1 + dy))
            }
            Stand::Tray => {
                let ((left, top), cell) = (self.trays, number as i64);
                let across = (i64::from(self.view_box()[2]) / SLOT).max(4);
                let (x, y) = (cell % across * SLOT, cell / across * (SLOT + 20));
                Some((left + SLOT / 2 + x, top + SLOT * 2 / 3 + y))
            }
        }
    }

    fn draw(&self, number: usize, piece: &Piece) -> Option<String> {
        let (at, livery) = (
            piece.at.as_ref()?,
            palette::livery(self.sides, piece.side.as_deref()),
        );
        let formation = match piece.name {
            Some(_) => palette::formation(self.formations[&piece.side][&piece.group]),
            None => livery.cloth,
        };
        let mut art = tooltip(piece);
        art += &match &self.laid[number].pictured {
            Some(Face { art, loose: None }) => art.clone(),
            Some(Face {
                art,
                loose: Some(area),
            }) => format!(r#"<g data-loose="{area}">{art}</g>"#),
            None => counter::piece(piece, livery, formation),
        };
        if self.is_crowded() && self.laid[number].stand == Stand::Tray {
            art += &Lettering::new(16.0, INK)
                .within(SLOT as f64 - 6.0)
                .at(0.0, 52.0, at);
        }
        Some(art)
    }

    /// Markers stand around the rim of their place, where counters leave them in sight.
    pub fn markers(&self, view: &View) -> Vec<Sprite> {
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
                art: format!("<title>{title}</title>{}", counter::marker(marker, livery)),
                x: x + dx * reach / 2,
                y: y + dy * reach / 2,
            })
        });
        sprites.collect()
    }

    /// A row under the map for each place that the map does not have. Returns their names.
    fn fill_trays(
        &self,
        pieces: &[Piece],
        spots: &mut BTreeMap<usize, Option<Corner>>,
    ) -> Vec<Sprite> {
        if self.is_crowded() {
            return Vec::new();
        }
        let mut trays: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for &number in &self.in_trays {
            let name = pieces[number].at.as_deref().unwrap_or_default();
            trays.entry(name).or_default().push(number);
        }
        let (left, mut top) = self.trays;
        let across = ((i64::from(self.view_box()[2]) - TRAY_NAME) / SLOT).max(4);
        let mut names = Vec::new();
        for (name, numbers) in trays {
            let lettering = Lettering::new(22.0, INK).within(TRAY_NAME as f64 - 20.0);
            names.push(Sprite {
                art: lettering.at(0.0, 8.0, name),
                x: left + TRAY_NAME / 2,
                y: top + SLOT * 2 / 3,
            });
            let rows = (numbers.len() as i64 - 1) / across + 1;
            spots.extend(numbers.into_iter().zip(0..).map(|(number, slot)| {
                let x = left + TRAY_NAME + SLOT / 2 + slot % across * SLOT;
                (number, Some((x, top + SLOT * 2 / 3 + slot / across * SLOT)))
            }));
            top += rows * SLOT + 10;
        }
        names
    }
}
