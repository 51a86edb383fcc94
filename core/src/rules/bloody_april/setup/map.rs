//! The two map sheets as one grid: hexes, hexsides, roads and the places that the rules name.

use serde::Deserialize;

use crate::kit::hex::Shifted;
use crate::kit::hex_map::{Course, HexMap, map_of_hexes};
use crate::rules::bloody_april::prelude::*;
use crate::scenario::{DataError, MANIFEST};

/// A hexside, in the order of `Hex::STEPS`: anticlockwise from the east.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dir(u8);

fields_are_facts! { Dir(side) }

impl From<u8> for Dir {
    fn from(step: u8) -> Dir {
        Dir(step)
    }
}

impl Dir {
    pub const ALL: [Dir; 6] = [Dir(0), Dir(1), Dir(2), Dir(3), Dir(4), Dir(5)];
    const NAMES: [&str; 6] = ["E", "NE", "NW", "W", "SW", "SE"];

    pub fn named(word: &str) -> Option<Dir> {
        let found = |dir: &Dir| dir.name().eq_ignore_ascii_case(word);
        Dir::ALL.into_iter().find(found)
    }

    /// A hexside of the Scatter Diagram, which also numbers the set-up's facings (29.5). The diagram
    /// is lost but for 6, which is west; we take the rest to follow clockwise.
    pub fn numbered(number: u8) -> Dir {
        Dir((9 - number % 6) % 6)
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

terms! {
    Terrain {
        Clear = "clear",
        Field = "field",
        Orchard = "orchard",
        Woods = "woods",
        Swamp = "swamp",
        /// A bridge that fills a hex (5.36).
        Bridge = "bridge",
        River = "river",
    }
}

impl Terrain {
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

terms! {
    Camp {
        Infantry = "infantry",
        Cavalry = "cavalry",
        Artillery = "artillery",
    }
}

pub struct Ground {
    pub terrain: Terrain,
    /// 9.52: at the top of a slope, or beside a hexside ravine.
    pub bluff: bool,
    pub camp: Option<Camp>,
    pub beside_camp: bool,
    pub landmark: String,
    pub edges: [Edge; 6],
    pub ways: [Way; 6],
}

#[derive(Debug)]
pub struct OpenField {
    pub name: String,
    pub hexes: Vec<HexId>,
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

pub struct Map {
    pub hexes: HexMap<Ground, Dir>,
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

map_of_hexes!(Map: HexMap<Ground, Dir>);

impl Map {
    /// Whether a word has the shape of a hex's name, on the map or not.
    pub fn is_hex_name(word: &str) -> bool {
        matches!(word.as_bytes(), [b'A' | b'a' | b'B' | b'b', digits @ ..]
            if digits.len() == 4 && digits.iter().all(u8::is_ascii_digit))
    }

    fn locate(&self, word: &str) -> Option<Hex> {
        let digits = word.get(1..).filter(|_| Map::is_hex_name(word))?.bytes();
        let number = digits.fold(0, |number, digit| 10 * number + i16::from(digit - b'0'));
        let seam = self.seam.into();
        let on_a = word.starts_with(['A', 'a']);
        let line = number / 100 + if on_a { 0 } else { seam };
        (on_a == (line <= seam)).then(|| Hex::new(line, number % 100, Shifted::Even))
    }

    pub fn named(&self, word: &str) -> Option<HexId> {
        self.at(self.locate(word)?)
    }

    /// The hexside between two neighbours.
    pub fn edge(&self, from: HexId, to: HexId) -> Option<Edge> {
        Some(self[from].edges[self.way(from, to)?.index()])
    }

    /// The hexside through which a line to `to` leaves `from`, twice; or the two at whose corner it does.
    pub fn bearing(&self, from: HexId, to: HexId) -> [Dir; 2] {
        let [left, right] = self[from].hex.bearing(self[to].hex);
        [Dir::ALL[left], Dir::ALL[right]]
    }

    /// The hex that a file names.
    pub fn listed(&self, word: &str) -> Result<HexId, String> {
        let fault = || format!("`{word}` is not a hex of map.csv, such as A1312");
        self.named(word).ok_or_else(fault)
    }

    pub fn load(source: &Source, landmarks: &Landmarks) -> Loaded<Map> {
        let mut map = Map {
            hexes: HexMap::default(),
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

    fn read_hexes(&mut self, source: &Source) -> Loaded<()> {
        let columns = "hex terrain camp field name";

        for row in source.chart("map.csv", columns)?.rows() {
            let name = row.text("hex").to_uppercase();
            let Some(hex) = self.locate(&name) else {
                return Err(row.expected("hex", "a hex of sheet A or B, such as A1312"));
            };
            self.stand_in |= row.is_stand_in("terrain")?;
            let ground = Ground {
                terrain: row.one_of("terrain", Terrain::NAMED)?,
                bluff: false,
                camp: row.filled("camp", |camp| row.one_of(camp, Camp::NAMED))?,
                beside_camp: false,
                landmark: row.text("name").into(),
                edges: [Edge::Open; 6],
                ways: [Way::None; 6],
            };
            let id = self.hexes.add(row, hex, name, ground)?;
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
        self.hexes.join(|_| true);
        for id in self.ids() {
            let beside_camp = self.around(id).any(|(_, next)| self[next].camp.is_some());
            self.hexes[id].beside_camp = beside_camp;
        }
        Ok(())
    }

    fn read_roads(&mut self, source: &Source) -> Loaded<()> {
        let kinds = [
            ("road", (Way::Road, "road")),
            ("trail", (Way::Trail, "trail")),
            ("sunken road", (Way::Sunken, "trail")),
        ];
        let sheet = source.chart("roads.csv", "road kind hexes")?;
        for row in sheet.rows() {
            let (way, kind) = row.one_of("kind", &kinds)?;
            self.stand_in |= row.is_stand_in("hexes")?;
            row.check(self.listed(names::first_word(row.required("hexes")?).0))?;
            let links = self.chain(row, "hexes", |word| Ok(self[self.listed(word)?].hex))?;
            for (hex, step) in links.concat() {
                let side = &mut self.hexes[hex].ways[step];
                *side = way.max(*side);
            }
            self.roads
                .push(Course::new(row.required("road")?, kind, links));
        }
        Ok(())
    }

    /// A later row overrides an earlier one, so a bridge may be listed after its creek.
    fn read_hexsides(&mut self, source: &Source) -> Loaded<()> {
        let kinds = [
            ("stream", (Edge::Stream, "stream")),
            ("ravine", (Edge::Ravine, "ravine")),
            ("slope", (Edge::Down, "ridge")),
            ("creek", (Edge::Creek, "creek")),
            ("bridge", (Edge::Bridge, "bridge")),
            ("ford", (Edge::Bridge, "ford")),
            ("deep ford", (Edge::DeepFord, "ford")),
        ];
        let sheet = source.chart("hexsides.csv", "feature kind hexsides")?;
        for row in sheet.rows() {
            let (edge, kind) = row.one_of("kind", &kinds)?;
            self.stand_in |= row.is_stand_in("hexsides")?;
            let back = if edge == Edge::Down { Edge::Up } else { edge };
            let links = self.hexsides(row, "hexsides", |word| Ok(self[self.listed(word)?].hex))?;
            for [(from, out), (to, home)] in links.iter().copied() {
                (self.hexes[from].edges[out], self.hexes[to].edges[home]) = (edge, back);
            }
            self.hexsides
                .push(Course::new(row.required("feature")?, kind, links));
        }
        for id in self.ids() {
            let high = |edge: &Edge| matches!(edge, Edge::Down | Edge::Ravine);
            self.hexes[id].bluff = self[id].edges.iter().any(high);
        }
        Ok(())
    }
}
