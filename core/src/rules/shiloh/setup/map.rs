//! `map.csv` and `lines.csv`: the two map sheets, cut down to a scenario's area of play.

use toml::Spanned;

use super::manifest::{Area, Reader, Text};
use crate::kit::hex::{Hex, Shifted};
use crate::kit::hex_map::{self, HexMap, map_of_hexes};
use crate::rules::shiloh::prelude::*;

/// Sheet B's column 10 follows sheet A's column 39, so its lines are numbered on from there.
const SHEET_B: i16 = 30;
const LINES: usize = 130;

terms! {
    /// The rows of `terrain.csv`: what fills a hex, then what runs through one.
    Terrain {
        Clear = "clear",
        Woods = "woods",
        Orchard = "orchard",
        Marsh = "marsh",
        Pond = "pond",
        River = "river",
        Road = "road",
        Trail = "trail",
        Creek = "creek",
        Ravine = "ravine",
    }
}

/// How many kinds of terrain fill a hex.
const FILLING: usize = 6;

pub type Cell = hex_map::Cell<Ground>;

pub struct Ground {
    pub terrain: Terrain,
    pub level: u8,
    pub camp: bool,
    /// In or next to a camp (10.13).
    pub dot: bool,
    pub creek: bool,
    pub ravine: bool,
    pub in_play: bool,
    /// A camp or an objective: it matters who controls it.
    pub contested: bool,
    pub north_edge: bool,

    /// The road or trail that leads to each neighbour.
    pub ways: [Option<Terrain>; 6],
    pub field: String,
    pub landmark: String,
    pub terrain_stand_in: bool,
    pub level_stand_in: bool,
}

pub struct Course {
    pub name: String,
    pub kind: Terrain,
    pub spots: Vec<HexId>,
    pub stand_in: bool,
}

pub struct Map {
    pub hexes: HexMap<Ground>,
    pub courses: Vec<Course>,
}

map_of_hexes!(Map: HexMap<Ground>);

fn is_four_digits(text: &str) -> bool {
    text.len() == 4 && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// "2618", "B2618" or "A2903". Spreadsheets drop a leading zero, and may add ".0".
pub fn read_hex(text: &str) -> Option<Hex> {
    if is_four_digits(text) {
        let number = text
            .bytes()
            .fold(0, |number, digit| 10 * number + i16::from(digit - b'0'));
        return Some(Hex::new(number / 100 + SHEET_B, number % 100, Shifted::Odd));
    }
    let text = names::trim(text).trim_start_matches('\'');
    let (sheet, digits) = match text.strip_prefix(['A', 'a']) {
        Some(digits) => (0, digits),
        None => (SHEET_B, text.strip_prefix(['B', 'b']).unwrap_or(text)),
    };
    let digits = digits.strip_suffix(".0").unwrap_or(digits);
    let plain = (3..=4).contains(&digits.len()) && digits.bytes().all(|b| b.is_ascii_digit());
    let number: i16 = digits.parse().ok().filter(|_| plain)?;
    Some(Hex::new(number / 100 + sheet, number % 100, Shifted::Odd))
}

/// The one spelling of a hex that `map.csv` gives as `text`.
fn hex_name(text: &str, hex: Hex) -> String {
    let number = |sheet: i16| (hex.line() - i32::from(sheet)) * 100 + hex.place();
    if is_four_digits(text) {
        text.into()
    } else if text.contains(['A', 'a']) {
        format!("A{:04}", number(0))
    } else {
        format!("{:04}", number(SHEET_B))
    }
}

impl Ground {
    fn read(row: Row<'_>, (terrain_stand_in, level_stand_in): (bool, bool)) -> Loaded<Ground> {
        let filling = &Terrain::NAMED[..FILLING];
        // The map is long, and nearly every cell is spelt exactly.
        let exact = filling
            .iter()
            .find(|(name, _)| *name == row.text("terrain"));
        Ok(Ground {
            terrain: exact.map_or_else(|| row.one_of("terrain", filling), |found| Ok(found.1))?,
            level: row.number("level", 0..=20)?,
            camp: row.yes("camp")?,
            dot: false,
            creek: false,
            ravine: false,
            in_play: false,
            contested: false,
            north_edge: false,
            ways: [None; 6],
            field: row.text("field").into(),
            landmark: row.text("name").into(),
            terrain_stand_in,
            level_stand_in,
        })
    }
}

/// The row at which a border crosses each line. Between two corners it follows a row or runs straight.
fn border(reader: Reader<'_>, corners: &Spanned<Vec<Text>>) -> Loaded<Vec<Option<i32>>> {
    let mut rows = vec![None; LINES];
    let mut last: Option<Hex> = None;
    for text in corners.get_ref() {
        let corner = read_hex(text.get_ref())
            .filter(|corner| last.is_none_or(|last| last.line() < corner.line()))
            .ok_or_else(|| reader.error(text, "a corner is a hex south of the one before it"))?;
        if let Some(last) = last {
            for line in last.line()..=corner.line() {
                let run = (corner.halves() - last.halves()) * (line - last.line());
                let halves = last.halves() + run / (corner.line() - last.line());
                let straight = (halves - line % 2).div_euclid(2);
                let along_a_row = last.place() == corner.place();
                rows[line as usize] = Some(if along_a_row { last.place() } else { straight });
            }
        }
        last = Some(corner);
    }
    if rows.iter().all(Option::is_none) {
        return Err(reader.error(corners, "a border needs two corners or more"));
    }
    Ok(rows)
}

impl Map {
    pub fn load(source: &Source, reader: Reader<'_>, area: &Area) -> Loaded<Map> {
        let sheet = source.chart("map.csv", "hex terrain level camp field name")?;
        let (east, west) = (border(reader, &area.east)?, border(reader, &area.west)?);
        let mut hexes = HexMap::default();
        let mut origin = None;
        for row in sheet.rows() {
            let stand_ins = match origin {
                Some((text, stand_ins)) if text == row.text("origin") => stand_ins,
                _ => (row.is_stand_in("terrain")?, row.is_stand_in("level")?),
            };
            origin = Some((row.text("origin"), stand_ins));
            let text = row.text("hex");
            let hex = read_hex(text).ok_or_else(|| row.expected("hex", "like 2618 or A2903"))?;
            let mut ground = Ground::read(row, stand_ins)?;
            let borders = east[hex.line() as usize].zip(west[hex.line() as usize]);
            ground.in_play =
                borders.is_some_and(|(east, west)| (east..=west).contains(&hex.place()));
            hexes.add(row, hex, hex_name(text, hex), ground)?;
        }
        hexes.sort();
        hexes.join(|ground| ground.in_play);
        let north = hexes.cells().iter().find(|cell| cell.in_play);
        let north = north.map(|cell| cell.hex.line());
        for id in hexes.ids() {
            let around = hexes[id].hex.neighbours().map(|hex| hexes.at(hex));
            let by_a_camp = around.iter().flatten().any(|next| hexes[*next].camp);
            let cell = &mut hexes[id];
            cell.dot = cell.camp || by_a_camp;
            cell.contested = cell.camp;
            cell.north_edge = Some(cell.hex.line()) == north;
        }
        for [one, next] in hexes.cells().array_windows() {
            if one.hex.line() == next.hex.line() && one.hex.distance(next.hex) > 1 {
                return Err(sheet.error(format!("the hex west of {} is missing", one.name)));
            }
        }
        let courses = Vec::new();
        let mut map = Map { hexes, courses };
        map.read_courses(source)?;
        Ok(map)
    }

    fn read_courses(&mut self, source: &Source) -> Loaded<()> {
        let sheet = source.roster("lines.csv", "line kind hexes", MOST_IDS)?;
        for row in sheet.rows() {
            let kind = row.one_of("kind", &Terrain::NAMED[FILLING..])?;
            let hexes = row.required("hexes")?.split_whitespace();
            let spots: Result<Vec<HexId>, String> = hexes.map(|hex| self.named(hex)).collect();
            let spots = row.check(spots)?;
            let links = self.chain(row, "hexes", |name| Ok(self[self.named(name)?].hex))?;
            for (at, step) in links.concat() {
                let cell = &mut self.hexes[at];
                match kind {
                    Terrain::Creek => cell.creek = true,
                    Terrain::Ravine => cell.ravine = true,
                    _ if cell.ways[step] == Some(Terrain::Road) => {}
                    way => cell.ways[step] = Some(way),
                }
            }
            self.courses.push(Course {
                name: row.text("line").into(),
                kind,
                spots,
                stand_in: row.is_stand_in("hexes")?,
            });
        }
        Ok(())
    }

    fn named(&self, text: &str) -> Result<HexId, String> {
        let hex =
            read_hex(text).ok_or_else(|| format!("`{text}` is not a hex like 2618 or A2903"))?;
        self.at(hex)
            .ok_or_else(|| format!("the map has no hex {text}"))
    }

    /// A hex of the area of play by its name, or why there is none.
    pub fn in_play(&self, text: &str) -> Result<HexId, String> {
        let spot = self.named(text)?;
        if !self[spot].in_play {
            return Err(format!("{text} lies outside the area of play"));
        }
        Ok(spot)
    }

    pub fn read(&self, row: Row<'_>, column: &str) -> Loaded<HexId> {
        row.check(self.in_play(row.required(column)?))
    }

    pub fn area(&self) -> impl Iterator<Item = (HexId, &Cell)> {
        let cells = self.ids().zip(self.cells());
        cells.filter(|(_, cell)| cell.in_play)
    }
}
