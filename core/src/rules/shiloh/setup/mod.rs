//! A scenario's files, read and checked once, so that no look-up can fail in play.

mod cells;
mod chits;
mod combat;
mod forces;
pub mod ids;
mod manifest;
mod map;
mod tables;
mod time;
mod victory;

use std::ops::Index;
use std::sync::OnceLock;

pub use cells::NAME_BYTES;
pub use chits::{Change, Chit, Event, FOG, FORTUNES, Fog, Token};
pub use combat::{Column, Effect, Harm, Severity, face};
pub use forces::{Arm, Arrival, Brigade, Counter, Face, Forces, Leader, Role, Status};
pub use manifest::{Opening, Special};
pub use map::{Cell, Map, Terrain, read_hex};
pub use tables::{Fig, Tables, Weapon};
pub use time::Time;
pub use victory::{Condition, Objective, Prize, Victory, When};

use super::prelude::*;
use crate::kit::flood::Flood;
use crate::kit::ids::indexed;
use crate::scenario::{DataError, MANIFEST, Scenario};

pub struct Setup {
    pub revision: u32,
    pub map: Map,
    pub tables: Tables,
    pub forces: Forces,
    pub chits: Vec<Chit>,
    pub schedule: Vec<(Time, Change)>,
    pub fog: Vec<(Fog, bool)>,
    pub special: Special,
    pub victory: Victory,
    /// For each objective, the march to it from each hex. Worked out when a bot first asks.
    pub marches: OnceLock<Vec<Flood<HexId>>>,
    /// For each column and CR, what fire and close combat do on average. Likewise for a bot.
    pub averages: OnceLock<Vec<[[i32; 2]; 2]>>,
}

impl Setup {
    pub fn load(scenario: &Scenario) -> Loaded<Setup> {
        let seats = ["union", "confederate"].map(|side| scenario.header.seat(side));
        if seats != [Some(UNION), Some(CONFEDERATE)] {
            let cause = "Shiloh's `sides` are union and confederate, in that order";
            return Err(DataError::in_file(MANIFEST, cause));
        }
        let source = &scenario.source;
        let manifest: manifest::Manifest = source.toml(MANIFEST)?;
        let text = source.text(MANIFEST)?;
        let reader = manifest::Reader { text };
        let (first, last) = manifest.turns(reader)?;
        let mut map = Map::load(source, reader, &manifest.area)?;
        let tables = Tables::load(source)?;
        let lew_wallace = manifest.plays_lew_wallace(scenario);
        let forces = Forces::load(source, &map, &tables, &(first..=last), lew_wallace)?;
        let chits = chits::chits(source, &forces)?;
        let victory = Victory::load(source, reader, &manifest, &map)?;
        let held = victory
            .objectives
            .iter()
            .filter(|o| o.prize != Prize::Field);
        let decisive = victory.conditions.iter().flat_map(|way| &way.hex);
        for spot in held.flat_map(|o| &o.spots).chain(decisive) {
            map.hexes[*spot].contested = true;
        }
        Ok(Setup {
            revision: scenario.revision,
            schedule: chits::schedule(source, &forces, &chits, &(first..=last))?,
            fog: chits::fog(source, &forces)?,
            special: manifest.special(reader, scenario, &map, &forces)?,
            victory,
            marches: OnceLock::new(),
            averages: OnceLock::new(),
            map,
            tables,
            forces,
            chits,
        })
    }

    pub fn units(&self) -> UnitSet {
        self.forces.armies[UNION].and(self.forces.armies[CONFEDERATE])
    }

    pub fn brigades(&self) -> impl Iterator<Item = BrigadeId> + Clone + use<> {
        BrigadeId::below(self.forces.brigades.len())
    }

    pub fn brigades_of(&self, leader: LeaderId) -> impl Iterator<Item = BrigadeId> + Clone {
        let brigades = self.brigades();
        brigades.filter(move |brigade| self[*brigade].leader == leader)
    }

    pub fn leaders(&self) -> impl Iterator<Item = LeaderId> + Clone + use<> {
        LeaderId::below(self.forces.leaders.len())
    }

    pub fn chits(&self) -> impl Iterator<Item = ChitId> + Clone + use<> {
        ChitId::below(self.chits.len())
    }

    /// The chit that a secret names.
    pub fn chit(&self, secret: &str) -> Option<ChitId> {
        self.chits().find(|chit| self[*chit].name == secret)
    }

    pub fn distance(&self, from: HexId, to: HexId) -> u32 {
        self[from].hex.distance(self[to].hex)
    }

    pub fn around(&self, spot: HexId) -> impl Iterator<Item = HexId> + use<> {
        self[spot].next.into_iter().flatten()
    }

    pub fn weapon(&self, unit: UnitId) -> &Weapon {
        &self.tables.weapons[usize::from(self[unit].weapon.value)]
    }

    /// "6 AR, 3 CS".
    pub fn list(&self, units: UnitSet) -> String {
        let ids: Vec<&str> = units.iter().map(|unit| self[unit].id.as_str()).collect();
        ids.join(", ")
    }
}

indexed!(Setup {
        UnitId => forces.counters: Counter,
    BrigadeId => forces.brigades: Brigade,
    LeaderId => forces.leaders: Leader,
    ChitId => chits: Chit,
});

impl Index<HexId> for Setup {
    type Output = Cell;

    fn index(&self, id: HexId) -> &Cell {
        &self.map[id]
    }
}

impl Index<Fig> for Setup {
    type Output = Figure;

    fn index(&self, figure: Fig) -> &Figure {
        &self.tables[figure]
    }
}

/// The state holds no figure of these, and no index that they could shift.
pub fn correctable(file: &str, column: &str) -> bool {
    let columns: &[&str] = match file {
        "combat.csv" => return column != "roll",
        "units.csv" => &[
            "name", "weapon", "sp", "cr", "worn_sp", "worn_cr", "retreats",
        ],
        "cohesion.csv" => &["depletion", "skedaddle"],
        "map.csv" => &["terrain", "level"],
        "terrain.csv" => &["infantry_mp", "artillery_mp", "fire_shift", "assault_shift"],
        "ranges.csv" => &["canister", "effective", "long", "extreme"],
        "figures.csv" => &["value"],
        "odds.csv" => &["percent", "shift"],
        "leaders.csv" => &["rating", "replacement", "casualty"],
        "victory.csv" => &["vp"],
        _ => return false,
    };
    column == "origin" || columns.contains(&column)
}
