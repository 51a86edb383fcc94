//! A module's maps side by side on one board, and the tabletop's name for each location on them.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::super::board::Choice;
use super::super::module::grid::{Point, Size};
use super::super::module::map::{Layout, Map, OFFBOARD, layouts};
use super::names::{Names, quoted, tidy};

/// The tabletop's limit.
const PLACES: usize = 40_000;
/// Of those, the ones that are listed before any piece needs them.
const LISTED: usize = 36_000;
/// Between two maps, in pixels.
const GAP: i32 = 150;
pub(super) const MOST_ZOOM: i32 = 4;

/// How a game has laid out the module's maps.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Arrangement {
    pub(super) zoom: i32,
    /// The map that lies at the origin, and whose names need nothing to set them apart.
    pub main: usize,
    pub maps: Vec<Frame>,
}

impl Arrangement {
    /// Board units to a pixel. The figure may be the other player's.
    pub fn zoom(&self) -> i32 {
        self.zoom.clamp(1, MOST_ZOOM)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Frame {
    pub boards: Vec<Choice>,
    /// How far right and down its pieces lie.
    pub reach: Point,
}

pub struct Places<'a> {
    zoom: i32,
    pub layouts: Vec<Layout<'a>>,
    /// Of each map, in pixels.
    corners: Vec<Point>,
    sizes: Vec<Size>,
    names: Names,
    /// By map, board and VASSAL's name.
    known: HashMap<(usize, Option<usize>, String), usize>,
    /// Each with its point in board units.
    pub listed: Vec<(String, Point)>,
    pub left_out: usize,
}

impl<'a> Places<'a> {
    pub fn new(maps: &'a [Map], arrangement: &Arrangement) -> Places<'a> {
        let frames = arrangement.maps.iter();
        let layouts = layouts(maps, frames.map(|frame| (&frame.boards, frame.reach)));
        let size = |(layout, frame): (&Layout, &Frame)| {
            let far = layout
                .size
                .corner()
                .max(frame.reach)
                .max(Point::new(GAP, GAP));
            let far = Point::new(far.x, far.y);
            Size {
                width: far.x,
                height: far.y,
            }
        };
        let sizes: Vec<Size> = layouts.iter().zip(&arrangement.maps).map(size).collect();
        let mut order: Vec<usize> = (0..layouts.len()).collect();
        order.sort_by_key(|map| *map != arrangement.main);
        let mut places = Places {
            zoom: arrangement.zoom(),
            corners: corners(&sizes, &order),
            sizes,
            layouts,
            names: Names::default(),
            known: HashMap::new(),
            listed: Vec::new(),
            left_out: 0,
        };
        order.into_iter().for_each(|map| places.list(map));
        places
    }

    fn list(&mut self, map: usize) {
        let layout = &self.layouts[map];
        let decks = layout
            .decks
            .iter()
            .map(|(name, at)| (name.to_string(), layout.board_at(*at), *at));
        let cells = layout
            .places
            .iter()
            .map(|(name, board, at)| (name.clone(), Some(*board), *at));
        let all: Vec<_> = decks.chain(cells).collect();
        let Size { width, height } = self.sizes[map];
        let aside = if all.is_empty() {
            Point::new(width / 2, height / 2)
        } else {
            Point::new(width + GAP / 2, GAP / 2)
        };
        self.place(map, None, OFFBOARD.into(), aside);
        for (name, board, at) in all {
            match self.listed.len() < LISTED {
                true => _ = self.place(map, board, name, at),
                false => self.left_out += 1,
            }
        }
    }

    fn place(
        &mut self,
        map: usize,
        board: Option<usize>,
        name: String,
        at: Point,
    ) -> Option<usize> {
        let name = tidy(&name, OFFBOARD);
        let key = (map, board.filter(|_| name != OFFBOARD), name);
        if !self.known.contains_key(&key) && self.listed.len() < PLACES {
            let layout = &self.layouts[map];
            let board = key
                .1
                .filter(|_| layout.boards.len() > 1)
                .map_or("", |it| &layout.boards[it].board.name);
            let label = self.names.take(&key.2, &[board, &layout.map.name]);
            self.known.insert(key.clone(), self.listed.len());
            self.listed.push((label, self.units(map, at)));
        }
        self.known.get(&key).copied()
    }

    /// A pixel of a map as a point of the board.
    pub fn units(&self, map: usize, at: Point) -> Point {
        let at = self.corners[map].plus(at);
        let at = Point::new(at.x, at.y);
        Point {
            x: at.x * self.zoom,
            y: at.y * self.zoom,
        }
    }

    /// The place of a pixel, and its point. There is no place only past the tabletop's limit.
    pub fn spot(&mut self, map: usize, at: Point) -> (Option<String>, Point) {
        let layout = &self.layouts[map];
        let place = self.place(map, layout.board_at(at), layout.name(at), at);
        (
            place.map(|place| self.listed[place].0.clone()),
            self.units(map, at),
        )
    }

    /// Where a piece that is dropped at a point of the board comes to lie, as an order spells it.
    /// Where no grid takes it, it joins the stack that `near` finds.
    pub fn drop_at(&mut self, point: Point, near: impl Fn(Point) -> Option<Point>) -> String {
        let snap = |point: Point| {
            let pixel = Point::new(point.x / self.zoom, point.y / self.zoom);
            let within = |map: usize| pixel.minus(self.corners[map]);
            let map = (0..self.sizes.len()).find(|map| self.sizes[*map].holds(within(*map)))?;
            Some((map, self.layouts[map].snap(within(map)), within(map)))
        };
        let is_free = snap(point).is_none_or(|(_, snapped, pixel)| snapped == pixel);
        let point = near(point).filter(|_| is_free).unwrap_or(point);
        match snap(point).map_or((None, point), |(map, at, _)| self.spot(map, at)) {
            (Some(place), Point { x, y }) => format!("{} @{x},{y}", quoted(&place)),
            (None, Point { x, y }) => format!("@{x},{y}"),
        }
    }

    /// The name of each map, with its top left corner and its opposite one in board units.
    pub fn outlines(&self) -> impl Iterator<Item = (&str, Point, Point)> {
        self.layouts.iter().enumerate().map(|(map, layout)| {
            (
                layout.map.name.as_str(),
                self.units(map, Point::default()),
                self.units(map, self.sizes[map].corner()),
            )
        })
    }
}

/// The first lies at the origin, and the others in rows below it.
fn corners(sizes: &[Size], order: &[usize]) -> Vec<Point> {
    let width = sizes.iter().map(|size| size.width).max().unwrap_or(0);
    let mut corners = vec![Point::default(); sizes.len()];
    let (mut next, mut bottom) = (Point::default(), 0);
    for (count, &map) in order.iter().enumerate() {
        if count == 1 || next.x + sizes[map].width > width {
            next = Point::new(0, bottom + GAP);
        }
        corners[map] = next;
        bottom = bottom.max(next.y + sizes[map].height);
        next.x += sizes[map].width + GAP;
    }
    corners
}
