//! The hexes in play, with their terrain, roads and hexsides.

use std::collections::BTreeMap;

use super::cells::Files;
use super::terms::{Facing, Spot};
use crate::kit::cells::Loaded;
use crate::kit::hex::{Hex, Shifted};
use crate::kit::{flood, names};
use crate::scenario::{DataError, Row};

/// Each half of a hex's name has two digits.
const NUMBERS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Road {
    Railroad,
    Secondary,
    Primary,
}

/// One way across a hexside.
#[derive(Clone, Copy, Debug, Default)]
pub struct Side {
    pub to: Option<Spot>,
    pub road: Option<Road>,
    pub river: bool,
    pub ford: bool,
    pub stream: bool,
    pub slope: bool,
    /// A sunken road or a trench, which shelters the hex on this side of it.
    pub cover: bool,
}

#[derive(Clone, Debug)]
pub struct Cell {
    pub hex: Hex,
    pub name: String,
    pub label: String,
    pub terrain: &'static str,
    pub forest: bool,
    /// 19.3b: forest, orchard or town.
    pub screens: bool,
    pub level: u8,
    pub bank: u8,
    pub sides: [Side; 6],
}

/// A named road, or a named run of hexsides, for drawing.
pub struct Feature {
    pub name: String,
    pub kind: &'static str,
    pub links: Vec<(Spot, Spot)>,
}

pub struct Map {
    pub cells: Vec<Cell>,
    pub roads: Vec<Feature>,
    pub hexsides: Vec<Feature>,
    pub banks: Vec<String>,
    pub stand_in: bool,
    shifted: Shifted,
    index: Vec<Option<Spot>>,
    /// Every hex of the sheet, in play or not.
    printed: Vec<bool>,
}

/// The two numbers of "43.10". A spreadsheet makes that "43.1" or "43,1", and "01.04" "1.04".
pub fn hex_numbers(text: &str) -> Option<(u8, u8)> {
    let text = text.trim().trim_start_matches('\'');
    let digits = |part: &str| part.len() <= 2 && part.bytes().all(|byte| byte.is_ascii_digit());
    let (line, place) = text.split_once(['.', ','])?;
    if !digits(line) || !digits(place) {
        return None;
    }
    let tens = if place.len() == 1 { 10 } else { 1 };
    Some((line.parse().ok()?, place.parse::<u8>().ok()? * tens))
}

fn slot((line, place): (u8, u8)) -> usize {
    usize::from(line) * NUMBERS + usize::from(place)
}

impl Map {
    pub fn load(
        files: Files<'_>,
        shifted: Shifted,
        in_play: impl Fn((u8, u8)) -> bool,
    ) -> Loaded<Map> {
        let mut map = Map {
            cells: Vec::new(),
            roads: Vec::new(),
            hexsides: Vec::new(),
            banks: Vec::new(),
            stand_in: false,
            shifted,
            index: vec![None; NUMBERS * NUMBERS],
            printed: vec![false; NUMBERS * NUMBERS],
        };
        let sheet = files.sheet("map.csv", "hex terrain level bank name")?;
        // Sorted, so that the order of the rows has no bearing on play.
        let mut rows = BTreeMap::new();
        for row in sheet.rows() {
            let numbers = hex_numbers(row.text("hex"));
            let numbers = numbers.ok_or_else(|| row.expected("hex", "a hex, such as 43.10"))?;
            if rows.insert(numbers, row).is_some() {
                return Err(row.error(format!("hex {} is listed twice", row.text("hex"))));
            }
        }
        for (numbers, row) in rows {
            map.printed[slot(numbers)] = true;
            let cell = map.cell(numbers, row)?;
            if in_play(numbers) {
                map.index[slot(numbers)] = Some(Spot(map.cells.len() as u16));
                map.cells.push(cell);
            }
        }
        if map.cells.is_empty() {
            return Err(sheet.error("no hex is in play"));
        }
        for at in 0..map.cells.len() {
            for (side, hex) in map.cells[at].hex.neighbours().into_iter().enumerate() {
                let to = map.spot(hex);
                let river = to.is_some_and(|to| map[to].bank != map.cells[at].bank);
                map.cells[at].sides[side] = Side {
                    to,
                    river,
                    ..Side::default()
                };
            }
        }
        map.lay_roads(files)?;
        map.lay_hexsides(files)?;
        Ok(map)
    }

    fn cell(&mut self, (line, place): (u8, u8), row: Row<'_>) -> Loaded<Cell> {
        let kinds = [
            ("clear", "clear"),
            ("forest", "woods"),
            ("orchard", "orchard"),
            ("town", "town"),
        ];
        let terrain = row.one_of("terrain", &kinds)?;
        let bank = row.text("bank");
        let known = self
            .banks
            .iter()
            .position(|known| known.eq_ignore_ascii_case(bank));
        let bank = known.unwrap_or_else(|| {
            self.banks.push(bank.into());
            self.banks.len() - 1
        });
        self.stand_in |= row.is_stand_in("terrain")?;
        Ok(Cell {
            hex: Hex::new(line.into(), place.into(), self.shifted),
            name: format!("{line:02}.{place:02}"),
            label: row.text("name").into(),
            terrain,
            forest: terrain == "woods",
            screens: terrain != "clear",
            level: row.number("level", 0..=30)?,
            bank: u8::try_from(bank).map_err(|_| row.error("there are too many banks"))?,
            sides: [Side::default(); 6],
        })
    }

    /// The side between two hexes of the sheet, unless one of them is out of play.
    fn link(&self, row: Row<'_>, a: &str, b: &str) -> Loaded<Option<(Spot, Facing, Spot)>> {
        let hex = |name: &str| {
            let numbers = hex_numbers(name).filter(|numbers| self.printed[slot(*numbers)]);
            let (line, place) =
                numbers.ok_or_else(|| row.error(format!("the map has no hex `{name}`")))?;
            Ok::<_, DataError>(Hex::new(line.into(), place.into(), self.shifted))
        };
        let (from, to) = (hex(a)?, hex(b)?);
        let step = from
            .step_to(to)
            .ok_or_else(|| row.error(format!("{a} and {b} do not touch")))?;
        let ends = self.spot(from).zip(self.spot(to));
        Ok(ends.map(|(from, to)| (from, Facing::East.turned(step), to)))
    }

    fn lay_roads(&mut self, files: Files<'_>) -> Loaded<()> {
        let sheet = files.sheet("roads.csv", "road kind hexes")?;
        let kinds = [
            ("primary", (Road::Primary, "road")),
            ("secondary", (Road::Secondary, "trail")),
            ("railroad", (Road::Railroad, "railroad")),
        ];
        for (name, row) in files.rows(&sheet, "road")? {
            let (road, kind) = row.one_of("kind", &kinds)?;
            let hexes: Vec<&str> = row.required("hexes")?.split_whitespace().collect();
            let mut links = Vec::new();
            for pair in hexes.windows(2) {
                let Some((from, way, to)) = self.link(row, pair[0], pair[1])? else {
                    continue;
                };
                for (spot, way) in [(from, way), (to, way.turned(3))] {
                    let side = &mut self.cells[spot.index()].sides[way as usize];
                    side.road = side.road.max(Some(road));
                }
                links.push((from, to));
            }
            self.roads.push(Feature {
                name: name.into(),
                kind,
                links,
            });
        }
        Ok(())
    }

    fn lay_hexsides(&mut self, files: Files<'_>) -> Loaded<()> {
        let sheet = files.sheet("hexsides.csv", "name kind between")?;
        let kinds = [
            ("ford", "ford"),
            ("stream", "creek"),
            ("slope", "ridge"),
            ("cover", "works"),
        ];
        for (name, row) in files.rows(&sheet, "name")? {
            let kind = row.one_of("kind", &kinds)?;
            let mut links = Vec::new();
            for pair in row.required("between")?.split_whitespace() {
                let wanted = || row.expected("between", "pairs of hexes, such as 11.22/11.23");
                let (a, b) = pair.split_once('/').ok_or_else(wanted)?;
                let Some((from, way, to)) = self.link(row, a, b)? else {
                    continue;
                };
                for (spot, way) in [(from, way), (to, way.turned(3))] {
                    let side = &mut self.cells[spot.index()].sides[way as usize];
                    match kind {
                        "ford" if !side.river => {
                            return Err(row.error(format!("no river runs along {pair}")));
                        }
                        "ford" => side.ford = true,
                        "creek" => side.stream = true,
                        "ridge" => side.slope = true,
                        _ => side.cover |= spot == from,
                    }
                }
                links.push((from, to));
            }
            self.hexsides.push(Feature {
                name: name.into(),
                kind,
                links,
            });
        }
        Ok(())
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        (0..self.cells.len() as u16).map(Spot)
    }

    pub fn spot(&self, hex: Hex) -> Option<Spot> {
        self.numbered(hex.line(), hex.place())
    }

    fn numbered(&self, line: i32, place: i32) -> Option<Spot> {
        let number = |n: i32| u8::try_from(n).ok().filter(|n| usize::from(*n) < NUMBERS);
        self.index[slot((number(line)?, number(place)?))]
    }

    pub fn named(&self, name: &str) -> Result<Spot, String> {
        match hex_numbers(name) {
            Some(numbers) => {
                self.index[slot(numbers)].ok_or_else(|| format!("hex {name} is not in play"))
            }
            None => Err(format!("`{name}` is not a hex, such as 43.10")),
        }
    }

    /// The hexes that a cell lists.
    pub fn listed(&self, row: Row<'_>, text: &str) -> Loaded<Vec<Spot>> {
        let spots = text.split_whitespace().map(|name| self.named(name));
        spots
            .collect::<Result<_, _>>()
            .map_err(|cause| row.error(cause))
    }

    pub fn road(&self, name: &str) -> Option<&Feature> {
        self.roads.iter().find(|road| names::same(&road.name, name))
    }

    pub fn side(&self, from: Spot, way: Facing) -> &Side {
        &self[from].sides[way as usize]
    }

    pub fn around(&self, spot: Spot) -> impl Iterator<Item = (Facing, Spot)> {
        let sides = Facing::all().zip(&self[spot].sides);
        sides.filter_map(|(way, side)| Some((way, side.to?)))
    }

    pub fn way(&self, from: Spot, to: Spot) -> Option<Facing> {
        Some(Facing::East.turned(self[from].hex.step_to(self[to].hex)?))
    }

    pub fn distance(&self, a: Spot, b: Spot) -> u32 {
        self[a].hex.distance(self[b].hex)
    }

    /// How far `to` lies ahead of a unit in `from`, on a scale of its own. Zero is straight to the
    /// left or right, on the seam between front and flank (13.2).
    pub fn ahead(&self, from: Spot, facing: Facing, to: Spot) -> i32 {
        let (lines, halves) = Hex::STEPS[facing as usize];
        let (from, to) = (self[from].hex, self[to].hex);
        // Lines are √3 half hexes apart.
        3 * lines * (to.line() - from.line()) + halves * (to.halves() - from.halves())
    }

    pub fn toward(&self, from: Spot, to: Spot) -> Facing {
        let best = Facing::all().max_by_key(|way| self.ahead(from, *way, to));
        best.unwrap_or(Facing::East)
    }

    /// The hex as far behind `pivot` as `spot` is before it.
    pub fn mirrored(&self, spot: Hex, pivot: Hex) -> Option<Spot> {
        let halves = 2 * pivot.halves() - spot.halves();
        self.numbered(2 * pivot.line() - spot.line(), halves.div_euclid(2))
    }

    pub fn is_on_road(&self, spot: Spot) -> bool {
        self[spot]
            .sides
            .iter()
            .any(|side| side.road >= Some(Road::Secondary))
    }

    pub fn is_edge(&self, spot: Spot) -> bool {
        self[spot].sides.iter().any(|side| side.to.is_none())
    }
}

impl std::ops::Index<Spot> for Map {
    type Output = Cell;

    fn index(&self, spot: Spot) -> &Cell {
        &self.cells[spot.index()]
    }
}

impl flood::Graph for Map {
    type Place = Spot;
    type Way = Facing;

    fn places(&self) -> usize {
        self.cells.len()
    }

    fn around(&self, spot: Spot) -> impl Iterator<Item = (Facing, Spot)> {
        Map::around(self, spot)
    }
}
