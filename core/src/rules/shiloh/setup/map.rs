//! `map.csv` and `lines.csv`: the two map sheets, cut down to a scenario's area of play.

use toml::Spanned;

use super::ids::{MOST_IDS, Spot};
use super::manifest::{Area, Reader, Text};
use crate::kit::cells::Loaded;
use crate::kit::hex::{Hex, Shifted};
use crate::scenario::{Row, Source};

/// Sheet B's column 10 follows sheet A's column 39, so its lines are numbered on from there.
const SHEET_B: i16 = 30;
const LINES: usize = 130;
const ROWS: usize = 100;

/// The rows of `terrain.csv`: what fills a hex, then what runs through one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    Clear,
    Woods,
    Orchard,
    Marsh,
    Pond,
    River,
    Road,
    Trail,
    Creek,
    Ravine,
}

impl Terrain {
    pub const ALL: [(&str, Terrain); 10] = [
        ("clear", Terrain::Clear),
        ("woods", Terrain::Woods),
        ("orchard", Terrain::Orchard),
        ("marsh", Terrain::Marsh),
        ("pond", Terrain::Pond),
        ("river", Terrain::River),
        ("road", Terrain::Road),
        ("trail", Terrain::Trail),
        ("creek", Terrain::Creek),
        ("ravine", Terrain::Ravine),
    ];
    const FILLING: usize = 6;

    pub fn name(self) -> &'static str {
        Terrain::ALL[self as usize].0
    }
}

pub struct Cell {
    pub hex: Hex,
    pub name: String,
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
    /// The neighbours that are in play, in the order of `Hex::STEPS`.
    pub next: [Option<Spot>; 6],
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
    pub spots: Vec<Spot>,
    pub stand_in: bool,
}

pub struct Map {
    pub cells: Vec<Cell>,
    pub courses: Vec<Course>,
    grid: Vec<Option<Spot>>,
}

/// "2618", "B2618" or "A2903". Spreadsheets drop a leading zero, and may add ".0".
pub fn read_hex(text: &str) -> Option<Hex> {
    let text = text.trim().trim_start_matches('\'');
    let (sheet, digits) = match text.strip_prefix(['A', 'a']) {
        Some(digits) => (0, digits),
        None => (SHEET_B, text.strip_prefix(['B', 'b']).unwrap_or(text)),
    };
    let digits = digits.strip_suffix(".0").unwrap_or(digits);
    let plain = (3..=4).contains(&digits.len()) && digits.bytes().all(|b| b.is_ascii_digit());
    let number: i16 = digits.parse().ok().filter(|_| plain)?;
    Some(Hex::new(number / 100 + sheet, number % 100, Shifted::Odd))
}

fn slot(hex: Hex) -> Option<usize> {
    let line = usize::try_from(hex.line()).ok()?;
    let row = usize::try_from(hex.place()).ok()?;
    (line < LINES && row < ROWS).then_some(line * ROWS + row)
}

impl Cell {
    fn read(row: Row<'_>, (terrain_stand_in, level_stand_in): (bool, bool)) -> Loaded<Cell> {
        let text = row.text("hex");
        let hex = read_hex(text).ok_or_else(|| row.expected("hex", "like 2618 or A2903"))?;
        let name = if text.contains(['A', 'a']) {
            format!("A{:04}", hex.line() * 100 + hex.place())
        } else {
            format!(
                "{:04}",
                (hex.line() - i32::from(SHEET_B)) * 100 + hex.place()
            )
        };
        let filling = &Terrain::ALL[..Terrain::FILLING];
        // The map is long, and nearly every cell is spelt exactly.
        let exact = filling
            .iter()
            .find(|(name, _)| *name == row.text("terrain"));
        Ok(Cell {
            hex,
            name,
            terrain: exact.map_or_else(|| row.one_of("terrain", filling), |found| Ok(found.1))?,
            level: row.number("level", 0..=20)?,
            camp: row.yes("camp")?,
            dot: false,
            creek: false,
            ravine: false,
            in_play: false,
            contested: false,
            north_edge: false,
            next: [None; 6],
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
        let columns = ["hex", "terrain", "level", "camp", "field", "name", "origin"];
        let sheet = source.sheet("map.csv", &columns)?;
        let (east, west) = (border(reader, &area.east)?, border(reader, &area.west)?);
        let mut map = Map {
            cells: Vec::with_capacity(sheet.rows().len()),
            courses: Vec::new(),
            grid: vec![None; LINES * ROWS],
        };
        let mut origin = None;
        for row in sheet.rows() {
            let stand_ins = match origin {
                Some((text, stand_ins)) if text == row.text("origin") => stand_ins,
                _ => (row.is_stand_in("terrain")?, row.is_stand_in("level")?),
            };
            origin = Some((row.text("origin"), stand_ins));
            let mut cell = Cell::read(row, stand_ins)?;
            let Some(slot) = slot(cell.hex).filter(|slot| map.grid[*slot].is_none()) else {
                return Err(row.error(format!("hex {} is listed twice", cell.name)));
            };
            let (line, place) = (cell.hex.line() as usize, cell.hex.place());
            let borders = east[line].zip(west[line]);
            cell.in_play = borders.is_some_and(|(east, west)| (east..=west).contains(&place));
            map.grid[slot] = Some(Spot(map.cells.len() as u16));
            map.cells.push(cell);
        }
        // Ids follow the ground and not the file, so that sorting its rows changes nothing.
        map.cells.sort_by_key(|cell| cell.hex);
        for (slot, spot) in map
            .grid
            .iter_mut()
            .flatten()
            .zip(Spot::below(map.cells.len()))
        {
            *slot = spot;
        }
        map.join();
        if let Some(gap) = map.gap() {
            let cause = format!("the hex west of {} is missing", gap.name);
            return Err(sheet.error(cause));
        }
        map.read_courses(source)?;
        Ok(map)
    }

    fn join(&mut self) {
        let north = self.cells.iter().find(|cell| cell.in_play);
        let north = north.map(|cell| cell.hex.line());
        for at in 0..self.cells.len() {
            let around = self.cells[at].hex.neighbours().map(|hex| self.spot(hex));
            let cell = |spot: &Spot| &self.cells[spot.index()];
            let by_a_camp = around.iter().flatten().any(|spot| cell(spot).camp);
            let next = around.map(|spot| spot.filter(|spot| cell(spot).in_play));
            let cell = &mut self.cells[at];
            cell.dot = cell.camp || by_a_camp;
            cell.contested = cell.camp;
            cell.north_edge = Some(cell.hex.line()) == north;
            cell.next = next;
        }
    }

    fn gap(&self) -> Option<&Cell> {
        let apart = |pair: &&[Cell]| {
            let (one, next) = (pair[0].hex, pair[1].hex);
            one.line() == next.line() && one.distance(next) > 1
        };
        self.cells.windows(2).find(apart).map(|pair| &pair[0])
    }

    fn read_courses(&mut self, source: &Source) -> Loaded<()> {
        let sheet = source.sheet("lines.csv", &["line", "kind", "hexes", "origin"])?;
        sheet.keyed("line", MOST_IDS)?;
        for row in sheet.rows() {
            let kind = row.one_of("kind", &Terrain::ALL[Terrain::FILLING..])?;
            let hexes = row.required("hexes")?.split_whitespace();
            let spots: Result<Vec<Spot>, String> = hexes.map(|hex| self.named(hex)).collect();
            let spots = spots.map_err(|cause| row.error(cause))?;
            for pair in spots.windows(2) {
                let [from, to] = [pair[0], pair[1]].map(Spot::index);
                let Some(step) = self.cells[from].hex.step_to(self.cells[to].hex) else {
                    let (from, to) = (&self.cells[from].name, &self.cells[to].name);
                    return Err(row.error(format!("the chain breaks: {from} is not next to {to}")));
                };
                for (at, step) in [(from, step), (to, (step + 3) % 6)] {
                    let cell = &mut self.cells[at];
                    match kind {
                        Terrain::Creek => cell.creek = true,
                        Terrain::Ravine => cell.ravine = true,
                        _ if cell.ways[step] == Some(Terrain::Road) => {}
                        way => cell.ways[step] = Some(way),
                    }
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

    pub fn spot(&self, hex: Hex) -> Option<Spot> {
        self.grid[slot(hex)?]
    }

    fn named(&self, text: &str) -> Result<Spot, String> {
        let hex =
            read_hex(text).ok_or_else(|| format!("`{text}` is not a hex like 2618 or A2903"))?;
        self.spot(hex)
            .ok_or_else(|| format!("the map has no hex {text}"))
    }

    /// A hex of the area of play by its name, or why there is none.
    pub fn in_play(&self, text: &str) -> Result<Spot, String> {
        let spot = self.named(text)?;
        if !self.cells[spot.index()].in_play {
            return Err(format!("{text} lies outside the area of play"));
        }
        Ok(spot)
    }

    pub fn read(&self, row: Row<'_>, column: &str) -> Loaded<Spot> {
        let spot = self.in_play(row.required(column)?);
        spot.map_err(|cause| row.error(cause))
    }

    pub fn area(&self) -> impl Iterator<Item = (Spot, &Cell)> {
        let cells = Spot::below(self.cells.len()).zip(&self.cells);
        cells.filter(|(_, cell)| cell.in_play)
    }
}
