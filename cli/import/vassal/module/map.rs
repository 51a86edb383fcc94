//! A module's maps, and one of them as it is laid out for a game.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::super::board::Choice;
use super::super::limits::BOARDS;
use super::grid::{Grid, Point, Size};
use super::limits::{MAPS, PIXELS};

/// The usual name of a module's first map.
pub const MAIN_MAP: &str = "Main Map";
/// VASSAL's name for wherever no grid gives one, even in the middle of a board.
pub const OFFBOARD: &str = "offboard";
/// Bounds the search for the names of a module's locations. Naming a point takes a step for each
/// region and each corner of a zone on its board, and `LEAST_STEPS` at least.
const STEPS: usize = 400_000_000;
const LEAST_STEPS: usize = 1_000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Map {
    pub name: String,
    pub margin: Point,
    /// Those from which a game chooses.
    pub boards: Vec<Board>,
    /// The map whose boards and margin it has in place of its own.
    pub borrows: Option<usize>,
    /// What a new game has, if the module says.
    pub usual: Vec<Choice>,
    /// For a hand or another private window, the sides that alone may look at it.
    pub private_to: Option<Vec<String>>,
    /// Each with its name.
    pub decks: Vec<(String, Anchor)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Board {
    pub name: String,
    pub picture: String,
    /// `None` if its picture is missing.
    pub size: Option<Size>,
    pub grid: Option<Grid>,
}

/// Where a deck or a starting stack lies.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Anchor {
    /// Empty for the map as a whole.
    pub board: String,
    pub point: Point,
    /// Overrides `point`, which may be stale.
    pub location: Option<String>,
}

/// A board in play.
pub struct Laid<'a> {
    pub board: &'a Board,
    pub corner: Point,
    pub size: Size,
    pub reversed: bool,
}

pub struct Layout<'a> {
    pub map: &'a Map,
    pub size: Size,
    pub boards: Vec<Laid<'a>>,
    /// Every name that its grids give, with the board and a point that has it.
    pub places: Vec<(String, usize, Point)>,
    by_name: HashMap<(String, Option<usize>), Point>,
    margin: Point,
    /// The name of each deck, by its position.
    pub decks: Vec<(&'a str, Point)>,
}

impl Laid<'_> {
    /// Between a point from its corner and one in its picture, either way.
    fn turned(&self, point: Point) -> Point {
        match self.reversed {
            true => self.size.corner().minus(point),
            false => point,
        }
    }
}

impl Board {
    /// A board whose picture is missing is made large enough for its grid and for `reach`.
    fn size(&self, reach: Point) -> Size {
        self.size.unwrap_or_else(|| {
            let points = self.grid.iter().flat_map(Grid::points);
            let far = points.fold(reach, Point::max);
            let length = |far: i32| far.saturating_add(100).clamp(500, PIXELS);
            Size {
                width: length(far.x),
                height: length(far.y),
            }
        })
    }
}

/// `frames` give each map's boards, and how far right and down its pieces lie.
pub fn layouts<'a, 'f>(
    maps: &'a [Map],
    frames: impl Iterator<Item = (&'f Vec<Choice>, Point)>,
) -> Vec<Layout<'a>> {
    let mut steps = STEPS;
    let lay = |(map, (choices, reach)): (&'a Map, (&Vec<Choice>, Point))| {
        let mut layout = Layout::new(maps, map, choices, reach);
        layout.list_places(&mut steps);
        let decks = map
            .decks
            .iter()
            .filter_map(|(name, anchor)| Some((name.as_str(), layout.find(anchor)?)));
        layout.decks = decks.collect();
        layout
    };
    maps.iter().zip(frames).map(lay).collect()
}

/// The picture of each board that any map offers, with the pixel of each of its locations.
pub fn locations(maps: &[Map]) -> impl Iterator<Item = (&str, Vec<(String, Point)>)> {
    let mut steps = STEPS;
    let boards = maps
        .iter()
        .flat_map(|map| map.boards.iter().map(move |it| (map, it)));
    boards.take(MAPS).map(move |(map, board)| {
        let alone = Choice::in_column((0, &board.name));
        let mut layout = Layout::new(maps, map, &[alone], Point::default());
        layout.list_places(&mut steps);
        let places = layout.places.into_iter();
        let pixels = places.map(|(name, _, at)| (name, at.minus(layout.margin)));
        (board.picture.as_str(), pixels.collect())
    })
}

impl<'a> Layout<'a> {
    fn new(maps: &'a [Map], map: &'a Map, choices: &[Choice], reach: Point) -> Layout<'a> {
        let lender = map.borrows.and_then(|index| maps.get(index)).unwrap_or(map);
        let known = |choice: &'_ Choice| {
            let board = lender
                .boards
                .iter()
                .find(|board| board.name == choice.board)?;
            let is_last = choices
                .iter()
                .all(|other| (other.column, other.row) <= (choice.column, choice.row));
            let size = board.size(if is_last { reach } else { Point::default() });
            Some((choice.clone(), board, size))
        };
        let chosen: Vec<_> = choices.iter().take(BOARDS).filter_map(known).collect();
        let lay = |(own, board, size): &(Choice, &'a Board, Size)| {
            let left = chosen
                .iter()
                .filter(|(it, ..)| it.row == own.row && it.column < own.column);
            let above = chosen
                .iter()
                .filter(|(it, ..)| it.column == own.column && it.row < own.row);
            let before = Point::new(
                left.map(|it| it.2.width).sum(),
                above.map(|it| it.2.height).sum(),
            );
            Laid {
                board,
                corner: lender.margin.plus(before),
                size: *size,
                reversed: own.reversed,
            }
        };
        let boards: Vec<Laid> = chosen.iter().map(lay).collect();
        let ends = boards
            .iter()
            .map(|laid| laid.corner.plus(laid.size.corner()));
        let far = ends.fold(lender.margin, Point::max).plus(lender.margin);
        Layout {
            map,
            size: Size {
                width: far.x,
                height: far.y,
            },
            boards,
            places: Vec::new(),
            by_name: HashMap::new(),
            margin: lender.margin,
            decks: Vec::new(),
        }
    }

    fn list_places(&mut self, steps: &mut usize) {
        for (index, laid) in self.boards.iter().enumerate() {
            let Some(grid) = laid.board.grid.as_ref().filter(|_| *steps >= LEAST_STEPS) else {
                continue;
            };
            let cost = grid.points().len().max(LEAST_STEPS);
            for point in grid
                .landmarks(Point::default(), laid.size.corner())
                .take(steps.div_ceil(cost))
            {
                *steps = steps.saturating_sub(cost);
                let name = laid.size.holds(point).then(|| grid.name(point, laid.size));
                let Some(name) = name.flatten() else { continue };
                let point = laid.corner.plus(laid.turned(point));
                self.by_name
                    .entry((name.clone(), Some(index)))
                    .or_insert_with(|| {
                        self.places.push((name.clone(), index, point));
                        point
                    });
                self.by_name.entry((name, None)).or_insert(point);
            }
        }
    }

    /// `None` if its board is not in play.
    pub fn find(&self, anchor: &Anchor) -> Option<Point> {
        let index = match anchor.board.as_str() {
            "" => None,
            name => Some(
                self.boards
                    .iter()
                    .position(|laid| laid.board.name == name)?,
            ),
        };
        let named = anchor.location.as_ref().and_then(|name| {
            let laid = self.boards.get(index.unwrap_or(0))?;
            let zone = laid.board.grid.as_ref().and_then(|grid| grid.zone(name));
            let middle = zone.map(|zone| laid.corner.plus(laid.turned(zone.middle())));
            self.by_name.get(&(name.clone(), index)).copied().or(middle)
        });
        let corner = index.map_or(self.margin, |index| self.boards[index].corner);
        Some(named.unwrap_or(corner.plus(anchor.point)))
    }

    /// The index of the board that holds a point.
    pub fn board_at(&self, point: Point) -> Option<usize> {
        self.boards
            .iter()
            .position(|laid| laid.size.holds(point.minus(laid.corner)))
    }

    pub fn name(&self, point: Point) -> String {
        if let Some((deck, _)) = self.decks.iter().find(|(_, at)| *at == point) {
            return (*deck).into();
        }
        let name = self.board_at(point).and_then(|index| {
            let laid = &self.boards[index];
            laid.board
                .grid
                .as_ref()?
                .name(laid.turned(point.minus(laid.corner)), laid.size)
        });
        name.unwrap_or_else(|| OFFBOARD.into())
    }

    /// Where a piece that is dropped at a point comes to lie.
    pub fn snap(&self, point: Point) -> Point {
        let snapped = self.board_at(point).and_then(|index| {
            let laid = &self.boards[index];
            let snapped = laid
                .board
                .grid
                .as_ref()?
                .snap(laid.turned(point.minus(laid.corner)));
            Some(laid.corner.plus(laid.turned(snapped)))
        });
        snapped.unwrap_or(point)
    }
}
