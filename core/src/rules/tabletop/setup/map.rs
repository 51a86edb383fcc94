//! The board of a tabletop game, and which labels name a place on it.

use std::collections::{BTreeMap, BTreeSet};

use super::cell::{self, each_row};
use super::grid::Grid;
use super::key::Key;
use super::limits::{EXTENT, PLACES};
use super::ruler::{self, coordinates};
use crate::play::{Area, Board, Label, Layout, Line, Place};
use crate::rules::tabletop::orders::words;
use crate::rules::tabletop::prelude::*;
use crate::scenario::{DataError, MANIFEST};

pub const FILES: [&str; 4] = ["places.csv", "lines.csv", "areas.csv", "labels.csv"];

#[derive(Debug)]
pub struct Map {
    pub board: Board,
    by_key: BTreeMap<Key, usize>,
}

/// A spreadsheet drops the zeros before a hex's number.
fn place_key(name: &str) -> Key {
    key(name.trim_start_matches('0'))
}

pub fn centre(row: Row<'_>) -> Loaded<Point> {
    let (x, y) = (
        row.number("x", -EXTENT..=EXTENT)?,
        row.number("y", -EXTENT..=EXTENT)?,
    );
    Ok(Point { x, y })
}

fn level(row: Row<'_>) -> Loaded<i32> {
    Ok(row.optional("level", -EXTENT..=EXTENT)?.unwrap_or(0))
}

impl Map {
    pub fn load(source: &Source, grid: Grid, credit: String) -> Loaded<Map> {
        let board = Board {
            layout: grid.layout(),
            credit,
            ..Board::default()
        };
        let mut map = Map {
            board,
            by_key: BTreeMap::new(),
        };
        let is_later = grid.needs_revision_2();
        let in_manifest = |cause| DataError::in_file(MANIFEST, cause);
        for place in grid.places().map_err(in_manifest)? {
            words::given_name(&place.name, "a place")
                .map_err(|refusal| in_manifest(refusal.reason))?;
            if is_later && map.has(&place.name) {
                return Err(in_manifest(format!("two places are called {}", place.name)));
            }
            map.add(place);
        }
        let (gridded, mut listed) = (!map.board.places.is_empty(), BTreeSet::new());
        each_row(
            source,
            "places.csv",
            &["name"],
            "x y terrain level",
            |row| {
                let index = map.read_place(row, gridded)?;
                if !listed.insert(index) {
                    return Err(
                        row.error(format!("{} is listed twice", map.board.places[index].name))
                    );
                }
                Ok(())
            },
        )?;
        each_row(source, "lines.csv", &["kind", "points"], "name", |row| {
            let (kind, name) = (
                cell::text(row, "kind")?.to_lowercase(),
                cell::text(row, "name")?,
            );
            let points = map.points(row)?;
            map.board.lines.push(Line { kind, name, points });
            Ok(())
        })?;
        each_row(
            source,
            "areas.csv",
            &["terrain", "points"],
            "level",
            |row| {
                let (terrain, outline) =
                    (cell::text(row, "terrain")?.to_lowercase(), map.points(row)?);
                map.board.areas.push(Area {
                    terrain,
                    level: level(row)?,
                    outline,
                });
                Ok(())
            },
        )?;
        each_row(source, "labels.csv", &["text", "x", "y"], "", |row| {
            map.board.labels.push(Label {
                text: cell::text(row, "text")?,
                at: centre(row)?,
            });
            Ok(())
        })?;
        Ok(map)
    }

    fn add(&mut self, place: Place) -> usize {
        let index = self.board.places.len();
        self.by_key.insert(place_key(&place.name), index);
        self.board.places.push(place);
        index
    }

    /// A row gives the terrain of a place on the grid, or adds a place.
    fn read_place(&mut self, row: Row<'_>, gridded: bool) -> Loaded<usize> {
        let name = cell::required_name(row, "name")?;
        let located = !(row.text("x").is_empty() && row.text("y").is_empty());
        let count = self.board.places.len();
        let index = match self.find(&name) {
            Some(index) => index,
            None if gridded && !located => {
                let cause =
                    format!("`{name}` is not on the grid; give a place beside it an `x` and a `y`");
                return Err(row.error(cause));
            }
            None if count >= PLACES => {
                return Err(row.error(format!("a map has {PLACES} places at most")));
            }
            None => {
                // Places that have only names are laid out in rows of eight.
                let centre = Point {
                    x: 200 * (count % 8) as i32,
                    y: 200 * (count / 8) as i32,
                };
                self.add(Place {
                    name,
                    centre,
                    ..Place::default()
                })
            }
        };
        let place = &mut self.board.places[index];
        if located {
            place.centre = centre(row)?;
        }
        place.terrain = cell::name(row, "terrain")?.map_or("clear".into(), |word| {
            word.trim_end_matches('.').to_lowercase()
        });
        place.level = level(row)?;
        Ok(index)
    }

    /// Names of places, or `x,y`, with spaces between them.
    fn points(&self, row: Row<'_>) -> Loaded<Vec<Point>> {
        let text = cell::text(row, "points")?;
        let points = words::words(&text).map(|word| {
            let name = words::unquote(word.text.trim_end_matches(','));
            let place = self
                .find(&name)
                .map(|place| self.board.places[place].centre);
            let fault = || {
                row.error(format!(
                    "`{name}` is neither a place nor a point such as `120,300`"
                ))
            };
            place.or_else(|| coordinates(&name)).ok_or_else(fault)
        });
        points.collect()
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.by_key.get(&place_key(name)).copied()
    }

    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// Whether two labels name one place, be it on the map or not.
    pub fn is_same(&self, one: &str, other: &str) -> bool {
        place_key(one) == place_key(other)
    }

    /// Where a label such as "120,300" lies, on a board that has no grid.
    pub fn point(&self, label: &str) -> Option<Point> {
        if self.board.layout != Layout::Free || self.has(label) {
            return None;
        }
        match &self.board.ruler {
            Some(ruler) => ruler::measured(ruler, label),
            None => coordinates(label),
        }
    }

    /// The map's own spelling of a place. A game without places takes any label.
    pub fn resolve(&self, label: String) -> Ruled<String> {
        let places = &self.board.places;
        if places.is_empty() {
            return Ok(label);
        }
        match self.find(&label) {
            Some(place) => Ok(places[place].name.clone()),
            None if self.point(&label).is_some() => Ok(label),
            None => Err(Refusal::unknown(
                "place",
                &label,
                places.iter().map(|place| &place.name),
            )),
        }
    }

    /// The places that touch this one on a grid.
    pub fn neighbours(&self, name: &str) -> Vec<&str> {
        /// Beyond a square's diagonal, and short of the second ring of hexes.
        const REACH: i64 = 145;
        let Some(from) = self.find(name).map(|place| self.board.places[place].centre) else {
            return Vec::new();
        };
        let touches = |place: &&Place| {
            let (dx, dy) = (
                i64::from(place.centre.x - from.x),
                i64::from(place.centre.y - from.y),
            );
            (1..=REACH * REACH).contains(&(dx * dx + dy * dy))
        };
        self.board
            .places
            .iter()
            .filter(touches)
            .take(8)
            .map(|place| place.name.as_str())
            .collect()
    }
}
