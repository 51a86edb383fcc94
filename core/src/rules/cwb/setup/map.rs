//! The hexes in play, with their terrain, roads and hexsides.

use super::cells::Files;
use super::tables::Costs;
use crate::kit::hex::{Hex, Shifted};
use crate::kit::hex_map::{Course, HexMap, map_of_hexes};
use crate::rules::cwb::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Road {
    Railroad,
    Secondary,
    Primary,
}

/// One way across a hexside.
#[derive(Clone, Copy, Debug, Default)]
pub struct Side {
    pub road: Option<Road>,
    pub river: bool,
    pub ford: bool,
    pub stream: bool,
    pub slope: bool,
    /// A sunken road or a trench, which shelters the hex on this side of it.
    pub cover: bool,
}

pub struct Ground {
    pub label: String,
    pub terrain: &'static str,
    pub forest: bool,
    /// 19.3b: forest, orchard or town.
    pub screens: bool,
    pub level: u8,
    pub bank: u8,
    pub sides: [Side; 6],
}

pub struct Map {
    pub hexes: HexMap<Ground, Facing>,
    pub roads: Vec<Course>,
    pub hexsides: Vec<Course>,
    pub banks: Vec<String>,
    pub stand_in: bool,
    shifted: Shifted,
    /// Every hex of the sheet, in play or not.
    printed: HexMap<()>,
}

map_of_hexes!(Map: HexMap<Ground, Facing>);

impl From<u8> for Facing {
    fn from(step: u8) -> Facing {
        Facing::NAMED[usize::from(step)].1
    }
}

/// The two numbers of "43.10". A spreadsheet makes that "43.1" or "43,1", and "01.04" "1.04".
pub fn hex_numbers(text: &str) -> Option<(u8, u8)> {
    if let [a, b, b'.', c, d] = *text.as_bytes()
        && [a, b, c, d].iter().all(u8::is_ascii_digit)
    {
        return Some(((a - b'0') * 10 + (b - b'0'), (c - b'0') * 10 + (d - b'0')));
    }
    let text = text.trim().trim_start_matches('\'');
    let digits = |part: &str| part.len() <= 2 && part.bytes().all(|byte| byte.is_ascii_digit());
    let (line, place) = text.split_once(['.', ','])?;
    if !digits(line) || !digits(place) {
        return None;
    }
    let tens = if place.len() == 1 { 10 } else { 1 };
    Some((line.parse().ok()?, place.parse::<u8>().ok()? * tens))
}

impl Map {
    pub fn load(
        files: Files<'_>,
        shifted: Shifted,
        in_play: impl Fn((u8, u8)) -> bool,
    ) -> Loaded<Map> {
        let mut map = Map {
            hexes: HexMap::default(),
            roads: Vec::new(),
            hexsides: Vec::new(),
            banks: Vec::new(),
            stand_in: false,
            shifted,
            printed: HexMap::default(),
        };
        let sheet = files.sheet("map.csv", "hex terrain level bank name")?;
        let mut rows = Vec::new();
        for row in sheet.rows() {
            let numbers = hex_numbers(row.text("hex"));
            rows.push((
                numbers.ok_or_else(|| row.expected("hex", "a hex, such as 43.10"))?,
                row,
            ));
        }
        // So that the order of the rows has no bearing on the ids of hexes or of banks.
        rows.sort_by_key(|(numbers, _)| *numbers);
        for (numbers @ (line, place), row) in rows {
            let hex = map.hex(numbers);
            let name = match row.text("hex") {
                spelt
                    if spelt.len() == 5
                        && spelt.as_bytes()[2] == b'.'
                        && spelt.starts_with(|c: char| c.is_ascii_digit()) =>
                {
                    spelt.into()
                }
                _ => format!("{line:02}.{place:02}"),
            };
            map.printed.add(row, hex, name.clone(), ())?;
            let ground = map.ground(row)?;
            if in_play(numbers) {
                map.hexes.add(row, hex, name, ground)?;
            }
        }
        if map.cells().is_empty() {
            return Err(sheet.error("no hex is in play"));
        }
        map.hexes.join(|_| true);
        for at in map.ids() {
            let is_across = |to: HexId| map[to].bank != map[at].bank;
            map.hexes[at].sides = map[at].next.map(|to| Side {
                river: to.is_some_and(is_across),
                ..Side::default()
            });
        }
        map.lay_roads(files)?;
        map.lay_hexsides(files)?;
        Ok(map)
    }

    fn hex(&self, (line, place): (u8, u8)) -> Hex {
        Hex::new(line.into(), place.into(), self.shifted)
    }

    /// A hex of the sheet, in play or not.
    fn locate(&self, name: &str) -> Result<Hex, String> {
        let hex = hex_numbers(name).map(|numbers| self.hex(numbers));
        let printed = hex.filter(|hex| self.printed.at(*hex).is_some());
        printed.ok_or_else(|| format!("the map has no hex `{name}`"))
    }

    fn ground(&mut self, row: Row<'_>) -> Loaded<Ground> {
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
        Ok(Ground {
            label: row.text("name").into(),
            terrain,
            forest: terrain == "woods",
            screens: terrain != "clear",
            level: row.number("level", 0..=30)?,
            bank: u8::try_from(bank).map_err(|_| row.error("there are too many banks"))?,
            sides: [Side::default(); 6],
        })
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
            let links = self.chain(row, "hexes", |name| self.locate(name))?;
            for (spot, step) in links.concat() {
                let side = &mut self.hexes[spot].sides[step];
                side.road = side.road.max(Some(road));
            }
            self.roads.push(Course::new(name, kind, links));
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
            let links = self.hexsides(row, "between", |name| self.locate(name))?;
            for link @ [(from, _), (to, _)] in links.iter().copied() {
                for (spot, step) in link {
                    let side = &mut self.hexes[spot].sides[step];
                    match kind {
                        "ford" if !side.river => {
                            let (from, to) = (self.name(from), self.name(to));
                            return Err(row.error(format!("no river runs along {from}/{to}")));
                        }
                        "ford" => side.ford = true,
                        "creek" => side.stream = true,
                        "ridge" => side.slope = true,
                        _ => side.cover |= spot == from,
                    }
                }
            }
            self.hexsides.push(Course::new(name, kind, links));
        }
        Ok(())
    }

    pub fn named(&self, name: &str) -> Result<HexId, String> {
        match hex_numbers(name) {
            Some(numbers) => self
                .at(self.hex(numbers))
                .ok_or_else(|| format!("hex {name} is not in play")),
            None => Err(format!("`{name}` is not a hex, such as 43.10")),
        }
    }

    /// The hexes that a cell lists.
    pub fn listed(&self, row: Row<'_>, text: &str) -> Loaded<Vec<HexId>> {
        row.check(
            text.split_whitespace()
                .map(|name| self.named(name))
                .collect(),
        )
    }

    pub fn road(&self, name: &str) -> Option<&Course> {
        self.roads.iter().find(|road| names::same(&road.name, name))
    }

    pub fn next(&self, from: HexId, way: Facing) -> Option<HexId> {
        self[from].next[way as usize]
    }

    pub fn side(&self, from: HexId, way: Facing) -> &Side {
        &self[from].sides[way as usize]
    }

    /// 16.2: what `Field::terrain_cost` gives, for a formation with these costs.
    pub fn cost(&self, costs: &Costs, from: HexId, way: Facing, roads: bool) -> Option<(u8, bool)> {
        let side = self.side(from, way);
        let (to, clear) = (&self[self.next(from, way)?], costs.clear?);
        let ford = if side.ford { costs.ford } else { 0 };
        let road = match side.road {
            Some(Road::Primary) => costs.primary,
            Some(_) => costs.secondary,
            None => None,
        };
        if let Some(rate) = road.filter(|_| roads) {
            return Some((rate + ford, true));
        }
        // 11.2: a bridge is no use to a formation that cannot use its road.
        if side.river && !side.ford && road.is_none() {
            return None;
        }
        let hex = if to.forest { costs.forest } else { clear };
        let stream = if side.stream { costs.stream } else { 0 };
        let climb = if to.level > self[from].level {
            costs.uphill
        } else {
            0
        };
        Some((hex + stream + climb + ford, false))
    }

    /// How far `to` lies ahead of a unit in `from`, on a scale of its own. Zero is straight to the
    /// left or right, on the seam between front and flank (13.2).
    pub fn ahead(&self, from: HexId, facing: Facing, to: HexId) -> i32 {
        self[from].hex.along(facing as usize, self[to].hex)
    }

    pub fn toward(&self, from: HexId, to: HexId) -> Facing {
        let best = Facing::all().max_by_key(|way| self.ahead(from, *way, to));
        best.unwrap_or(Facing::East)
    }

    /// The hex as far behind `pivot` as `spot` is before it.
    pub fn mirrored(&self, spot: Hex, pivot: Hex) -> Option<HexId> {
        let (line, halves) = (
            2 * pivot.line() - spot.line(),
            2 * pivot.halves() - spot.halves(),
        );
        self.at(Hex::new(
            line as i16,
            halves.div_euclid(2) as i16,
            self.shifted,
        ))
    }

    pub fn is_on_road(&self, spot: HexId) -> bool {
        self[spot]
            .sides
            .iter()
            .any(|side| side.road >= Some(Road::Secondary))
    }

    pub fn is_edge(&self, spot: HexId) -> bool {
        self[spot].next.contains(&None)
    }
}
