//! The two map sheets as one grid: hexes, hexsides, roads and the places that the rules name.

use std::ops::Index;

use serde::Deserialize;

use crate::kit::fact::fields_are_facts;
use crate::kit::hex::{Hex, Shifted};
use crate::kit::ids::ids;
use crate::kit::names;
use crate::scenario::{DataError, MANIFEST, Row, Source};

/// Hexes are named by two pairs of digits.
const PLACES: usize = 100;

ids! {
    HexId(u16);
}

/// A hexside, in the order of `Hex::STEPS`: anticlockwise from the east.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dir(u8);

fields_are_facts! { Dir(side) }

impl Dir {
    pub const ALL: [Dir; 6] = [Dir(0), Dir(1), Dir(2), Dir(3), Dir(4), Dir(5)];
    const NAMES: [&str; 6] = ["E", "NE", "NW", "W", "SW", "SE"];

    pub fn named(word: &str) -> Option<Dir> {
        let found = |dir: &Dir| dir.name().eq_ignore_ascii_case(word);
        Dir::ALL.into_iter().find(found)
    }

    pub fn name(self) -> &'static str {
        Dir::NAMES[self.index()]
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn opposite(self) -> Dir {
        Dir((self.0 + 3) % 6)
    }

    /// How many hexsides a unit turns to face the other way: 0 to 3.
    pub fn turns_to(self, other: Dir) -> u8 {
        let turns = self.0.abs_diff(other.0);
        turns.min(6 - turns)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    Clear,
    Field,
    Orchard,
    Woods,
    Swamp,
    /// A bridge that fills a hex (5.36).
    Bridge,
    River,
}

impl Terrain {
    pub const NAMED: [(&str, Terrain); 7] = [
        ("clear", Terrain::Clear),
        ("field", Terrain::Field),
        ("orchard", Terrain::Orchard),
        ("woods", Terrain::Woods),
        ("swamp", Terrain::Swamp),
        ("bridge", Terrain::Bridge),
        ("river", Terrain::River),
    ];

    pub fn is_thick(self) -> bool {
        matches!(self, Terrain::Woods | Terrain::Swamp)
    }
}

/// A hexside, as a unit that leaves the hex meets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Open,
    Stream,
    Ravine,
    Up,
    Down,
    Creek,
    /// Also a plain ford, which 5.5 treats as a bridge.
    Bridge,
    /// 5.5: for mounted cavalry and infantry in column only.
    DeepFord,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Way {
    None,
    Trail,
    Sunken,
    Road,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Camp {
    Infantry,
    Cavalry,
    Artillery,
}

#[derive(Debug)]
pub struct Cell {
    pub name: String,
    pub hex: Hex,
    pub terrain: Terrain,
    /// 9.52: at the top of a slope, or beside a hexside ravine.
    pub bluff: bool,
    pub camp: Option<Camp>,
    pub beside_camp: bool,
    pub landmark: String,
    pub next: [Option<HexId>; 6],
    pub edges: [Edge; 6],
    pub ways: [Way; 6],
}

#[derive(Debug)]
pub struct OpenField {
    pub name: String,
    pub hexes: Vec<HexId>,
}

/// A road or a run of hexsides, as its file gives it.
#[derive(Debug)]
pub struct Course {
    pub name: String,
    pub kind: &'static str,
    pub steps: Vec<(HexId, HexId)>,
}

#[derive(Deserialize)]
pub struct Landmarks {
    last_column_of_a: u8,
    landings: Vec<String>,
    dump: String,
    corinth: Vec<String>,
    #[serde(default)]
    credit: String,
}

#[derive(Debug)]
pub struct Map {
    cells: Vec<Cell>,
    grid: Vec<Option<HexId>>,
    seam: u8,
    pub fields: Vec<OpenField>,
    pub roads: Vec<Course>,
    pub hexsides: Vec<Course>,
    /// Never empty.
    pub landings: Vec<HexId>,
    /// 11.42: the Union supply dump.
    pub dump: HexId,
    /// 11.32: where the road to Corinth leaves the map. Never empty.
    pub corinth: Vec<HexId>,
    pub credit: String,
    pub stand_in: bool,
}

impl Index<HexId> for Map {
    type Output = Cell;

    fn index(&self, id: HexId) -> &Cell {
        &self.cells[id.0 as usize]
    }
}

impl Map {
    /// Whether a word has the shape of a hex's name, on the map or not.
    pub fn is_hex_name(word: &str) -> bool {
        matches!(word.as_bytes(), [b'A' | b'a' | b'B' | b'b', digits @ ..]
            if digits.len() == 4 && digits.iter().all(u8::is_ascii_digit))
    }

    fn locate(&self, word: &str) -> Option<(usize, usize)> {
        if !Map::is_hex_name(word) {
            return None;
        }
        let number: usize = word[1..].parse().ok()?;
        let (column, seam) = (number / PLACES, usize::from(self.seam));
        let on_a = word.starts_with(['A', 'a']);
        let line = if on_a { column } else { seam + column };
        (on_a == (line <= seam)).then_some((line, number % PLACES))
    }

    pub fn named(&self, word: &str) -> Option<HexId> {
        let (line, place) = self.locate(word)?;
        *self.grid.get(line * PLACES + place)?
    }

    pub fn at(&self, hex: Hex) -> Option<HexId> {
        let line = usize::try_from(hex.line()).ok()?;
        let place = usize::try_from(hex.place()).ok().filter(|p| *p < PLACES)?;
        *self.grid.get(line * PLACES + place)?
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = HexId> + use<> {
        (0..self.cells.len() as u16).map(HexId)
    }

    pub fn name(&self, id: HexId) -> &str {
        &self[id].name
    }

    pub fn distance(&self, a: HexId, b: HexId) -> u32 {
        self[a].hex.distance(self[b].hex)
    }

    pub fn around(&self, id: HexId) -> impl Iterator<Item = (Dir, HexId)> + '_ {
        let next = &self[id].next;
        (0..6).filter_map(move |side| Some((Dir(side), next[side as usize]?)))
    }

    pub fn direction(&self, from: HexId, to: HexId) -> Option<Dir> {
        let side = self[from].next.iter().position(|next| *next == Some(to))?;
        Some(Dir(side as u8))
    }

    /// The hexside between two neighbours.
    pub fn edge(&self, from: HexId, to: HexId) -> Option<Edge> {
        Some(self[from].edges[self.direction(from, to)?.index()])
    }

    /// The hexside through which a line to `to` leaves `from`, twice; or the two at whose corner it does.
    pub fn bearing(&self, from: HexId, to: HexId) -> [Dir; 2] {
        let (from, to) = (self[from].hex, self[to].hex);
        let (north, east) = (to.line() - from.line(), to.halves() - from.halves());
        let (mut most, mut sides) = (i32::MIN, [Dir(0); 2]);
        for dir in Dir::ALL {
            let (lines, halves) = Hex::STEPS[dir.index()];
            // A line is √3 half hexes from the next.
            let along = 3 * north * lines + east * halves;
            if along > most {
                (most, sides) = (along, [dir; 2]);
            } else if along == most {
                sides[1] = dir;
            }
        }
        sides
    }

    pub fn hex_in(&self, row: Row<'_>, word: &str) -> Result<HexId, DataError> {
        let fault = || row.error(format!("`{word}` is not a hex of map.csv, such as A1312"));
        self.named(word).ok_or_else(fault)
    }

    pub fn load(source: &Source, landmarks: &Landmarks) -> Result<Map, DataError> {
        let mut map = Map {
            cells: Vec::new(),
            grid: vec![None; 2 * PLACES * PLACES],
            seam: landmarks.last_column_of_a.min(99),
            fields: Vec::new(),
            roads: Vec::new(),
            hexsides: Vec::new(),
            landings: Vec::new(),
            dump: HexId(0),
            corinth: Vec::new(),
            credit: landmarks.credit.clone(),
            stand_in: false,
        };
        map.read_hexes(source)?;
        map.read_roads(source)?;
        map.read_hexsides(source)?;
        let land = |key: &str, words: &[String]| {
            let dry = |word: &String| {
                map.named(word)
                    .filter(|hex| map[*hex].terrain != Terrain::River)
            };
            let hexes: Option<Vec<HexId>> = words.iter().map(dry).collect();
            hexes.filter(|hexes| !hexes.is_empty()).ok_or_else(|| {
                let cause = format!("`{key}` of [map] should name land hexes of map.csv");
                DataError::in_file(MANIFEST, cause)
            })
        };
        (map.landings, map.corinth, map.dump) = (
            land("landings", &landmarks.landings)?,
            land("corinth", &landmarks.corinth)?,
            land("dump", std::slice::from_ref(&landmarks.dump))?[0],
        );
        Ok(map)
    }

    fn read_hexes(&mut self, source: &Source) -> Result<(), DataError> {
        let columns = ["hex", "terrain", "camp", "field", "name", "origin"];
        let camps = [
            ("infantry", Camp::Infantry),
            ("cavalry", Camp::Cavalry),
            ("artillery", Camp::Artillery),
        ];
        for row in source.sheet("map.csv", &columns)?.rows() {
            let name = row.text("hex").to_uppercase();
            let Some((line, place)) = self.locate(&name) else {
                return Err(row.expected("hex", "a hex of sheet A or B, such as A1312"));
            };
            let id = HexId(self.cells.len() as u16);
            if self.grid[line * PLACES + place].replace(id).is_some() {
                return Err(row.error(format!("{name} has a row already")));
            }
            self.stand_in |= row.is_stand_in("terrain")?;
            let camp = match row.text("camp") {
                "" => None,
                _ => Some(row.one_of("camp", &camps)?),
            };
            self.cells.push(Cell {
                name,
                hex: Hex::new(line as i16, place as i16, Shifted::Even),
                terrain: row.one_of("terrain", &Terrain::NAMED)?,
                bluff: false,
                camp,
                beside_camp: false,
                landmark: row.text("name").into(),
                next: [None; 6],
                edges: [Edge::Open; 6],
                ways: [Way::None; 6],
            });
            let name = row.text("field");
            if !name.is_empty() {
                let mut fields = self.fields.iter_mut();
                match fields.find(|field| names::same(&field.name, name)) {
                    Some(field) => field.hexes.push(id),
                    None => self.fields.push(OpenField {
                        name: name.into(),
                        hexes: vec![id],
                    }),
                }
            }
        }
        for id in self.ids() {
            let next = self[id].hex.neighbours().map(|hex| self.at(hex));
            let beside_camp = next.iter().flatten().any(|hex| self[*hex].camp.is_some());
            let cell = &mut self.cells[id.0 as usize];
            (cell.next, cell.beside_camp) = (next, beside_camp);
        }
        Ok(())
    }

    fn side_in(&self, row: Row<'_>, from: HexId, to: HexId) -> Result<Dir, DataError> {
        self.direction(from, to).ok_or_else(|| {
            let (from, to) = (self.name(from), self.name(to));
            row.error(format!("{from} and {to} are not neighbours"))
        })
    }

    fn read_roads(&mut self, source: &Source) -> Result<(), DataError> {
        let kinds = [
            ("road", (Way::Road, "road")),
            ("trail", (Way::Trail, "trail")),
            ("sunken road", (Way::Sunken, "trail")),
        ];
        let sheet = source.sheet("roads.csv", &["road", "kind", "hexes", "origin"])?;
        for row in sheet.rows() {
            let (way, kind) = row.one_of("kind", &kinds)?;
            self.stand_in |= row.is_stand_in("hexes")?;
            let words = row.required("hexes")?.split_whitespace();
            let hexes = words.map(|word| self.hex_in(row, word));
            let hexes: Vec<HexId> = hexes.collect::<Result<_, _>>()?;
            let steps: Vec<_> = hexes.windows(2).map(|pair| (pair[0], pair[1])).collect();
            for &(from, to) in &steps {
                let dir = self.side_in(row, from, to)?;
                for (hex, dir) in [(from, dir), (to, dir.opposite())] {
                    let side = &mut self.cells[hex.0 as usize].ways[dir.index()];
                    *side = way.max(*side);
                }
            }
            let name = row.required("road")?.into();
            self.roads.push(Course { name, kind, steps });
        }
        Ok(())
    }

    /// A later row overrides an earlier one, so a bridge may be listed after its creek.
    fn read_hexsides(&mut self, source: &Source) -> Result<(), DataError> {
        let kinds = [
            ("stream", Edge::Stream),
            ("ravine", Edge::Ravine),
            ("slope", Edge::Down),
            ("creek", Edge::Creek),
            ("bridge", Edge::Bridge),
            ("ford", Edge::Bridge),
            ("deep ford", Edge::DeepFord),
        ]
        .map(|(name, edge)| (name, (name, edge)));
        let sheet = source.sheet("hexsides.csv", &["feature", "kind", "hexsides", "origin"])?;
        for row in sheet.rows() {
            let (kind, edge) = row.one_of("kind", &kinds)?;
            self.stand_in |= row.is_stand_in("hexsides")?;
            let back = if edge == Edge::Down { Edge::Up } else { edge };
            let mut steps = Vec::new();
            for word in row.required("hexsides")?.split_whitespace() {
                let Some((from, to)) = word.split_once('/') else {
                    let cause = format!("`{word}` should be two hexes, such as A2847/A2947");
                    return Err(row.error(cause));
                };
                let (from, to) = (self.hex_in(row, from)?, self.hex_in(row, to)?);
                let dir = self.side_in(row, from, to)?;
                self.cells[from.0 as usize].edges[dir.index()] = edge;
                self.cells[to.0 as usize].edges[dir.opposite().index()] = back;
                steps.push((from, to));
            }
            let name = row.required("feature")?.into();
            self.hexsides.push(Course { name, kind, steps });
        }
        for cell in &mut self.cells {
            let high = |edge: &Edge| matches!(edge, Edge::Down | Edge::Ravine);
            cell.bluff = cell.edges.iter().any(high);
        }
        Ok(())
    }
}
