//! A scenario's files, read and checked.

mod forces;
mod map;
mod special;
mod tables;
pub mod terms;

use std::iter;

pub use forces::{Cue, Forces, LeaderId, LeaderSpec, MOST_SECTIONS, Name, UnitId, UnitSpec};
pub use map::{COMPASS, Course, Footing, Map, Zone};
pub use special::Special;
pub use tables::{Band, ChargeResult, ManeuverResult, Tables, WeaponId};

use super::prelude::*;
use crate::PerSeat;
use crate::kit::ids::indexed;
use crate::scenario::{MANIFEST, Scenario};

/// No file of this rule set needs more, and several checks compare every pair of rows.
const MOST_ROWS: usize = 500;

#[derive(Debug)]
pub struct Setup {
    pub revision: u32,
    pub tables: Tables,
    pub map: Map,
    pub forces: Forces,
    pub special: Special,
    pub sides: PerSeat<String>,
    /// The stands are on a real table, and the umpire tells what he measures there.
    pub umpired: bool,
}

impl Setup {
    pub fn load(scenario: &Scenario) -> Loaded<Setup> {
        let Scenario { source, header, .. } = scenario;
        let manifest: special::Manifest = source.toml(MANIFEST)?;
        let tables = Tables::load(source, scenario.revision)?;
        let map = Map::load(source, header, manifest.table_size()?)?;
        let forces = Forces::load(scenario, &tables)?;
        let setup = Setup {
            revision: scenario.revision,
            special: manifest.resolve(header, &map, &forces, &tables)?,
            tables,
            map,
            forces,
            sides: PerSeat(header.sides.clone()),
            umpired: scenario.option("record") == Some("umpire"),
        };
        setup.check_deployment(scenario)?;
        Ok(setup)
    }

    fn check_deployment(&self, scenario: &Scenario) -> Loaded<()> {
        let fault = |file: &str, id: &str, cause: String| {
            let sheet = scenario.source.sheet(file, &["id"])?;
            let row = sheet.rows().find(|row| names::same(row.text("id"), id));
            Err(row.map_or_else(|| sheet.error(&cause), |row| row.error(&cause)))
        };
        let mut placed: Vec<(&str, Rect)> = Vec::new();
        for unit in self.units() {
            let (UnitSpec { id, start, .. }, place) = (&self[unit], self.starting_place(unit));
            if self.is_on_table(&place) == (start.status == Status::OffTable) {
                let cause = format!("{id} must stand wholly on the table unless it is off-table");
                return fault("setup.csv", id, cause);
            }
            if start.status != Status::Reinforcement {
                if let Some((other, _)) = placed.iter().find(|(_, other)| other.overlaps(&place)) {
                    return fault("setup.csv", id, format!("{id} overlaps {other}"));
                }
                placed.push((id, place));
            }
            let ridge = &self[unit].unlimbers_on;
            let mut ridges = self.map.zones_of(Terrain::Ridge);
            if !ridge.is_empty() && !ridges.any(|zone| names::same(&zone.name, ridge)) {
                let cause = format!("`{ridge}` is no ridge in terrain.csv");
                return fault("batteries.csv", id, cause);
            }
        }
        Ok(())
    }

    pub fn units(&self) -> impl Iterator<Item = UnitId> + Clone + use<> {
        UnitId::below(self.forces.units.len())
    }

    pub fn leaders(&self) -> impl Iterator<Item = LeaderId> + Clone + use<> {
        LeaderId::below(self.forces.leaders.len())
    }

    /// A unit's leader, his superior, and so on.
    pub fn chain(&self, unit: UnitId) -> impl Iterator<Item = LeaderId> {
        self.chain_from(self[unit].leader)
    }

    pub fn chain_from(&self, leader: LeaderId) -> impl Iterator<Item = LeaderId> {
        iter::successors(Some(leader), |leader| self[*leader].superior)
    }

    pub fn commands(&self, leader: LeaderId, unit: UnitId) -> bool {
        self.chain(unit).any(|above| above == leader)
    }

    pub fn named(&self, name: &str) -> Ruled<Name> {
        self.forces.named(name).ok_or_else(|| {
            let units = self.forces.units.iter().map(|unit| &unit.id);
            let leaders = self.forces.leaders.iter().map(|leader| &leader.id);
            Refusal::unknown("unit or leader", name, units.chain(leaders))
        })
    }

    /// A side's name with a capital.
    pub fn army(&self, seat: Seat) -> String {
        let mut letters = self.sides[seat].chars();
        let capital = letters.next().into_iter().flat_map(char::to_uppercase);
        capital.chain(letters).collect()
    }

    pub fn measure(&self, measure: Measure) -> i32 {
        self.tables.measure(measure)
    }

    /// `place`, with the size of so many stands in this formation.
    pub fn footprint(&self, place: Rect, formation: Formation, stands: u8) -> Rect {
        let stands = i32::from(stands.max(1));
        let troops = (Measure::StandFrontage, Measure::StandDepth);
        let ((wide, deep), files, ranks) = match formation {
            Formation::Line => (troops, (stands + 1) / 2, stands.min(2)),
            Formation::ExtendedLine => (troops, stands, 1),
            Formation::MarchColumn => (troops, 1, stands),
            Formation::Unlimbered => ((Measure::GunFrontage, Measure::GunDepth), stands, 1),
            Formation::Limbered => ((Measure::GunFrontage, Measure::LimberDepth), stands, 1),
        };
        Rect {
            frontage: files * self.measure(wide),
            depth: ranks * self.measure(deep),
            ..place
        }
    }

    pub fn starting_place(&self, unit: UnitId) -> Rect {
        let UnitSpec { start, stands, .. } = self[unit];
        let place = Rect::default().at(start.at, start.facing);
        self.footprint(place, start.formation, stands)
    }

    pub fn is_on_table(&self, place: &Rect) -> bool {
        let table = &self.map.table;
        table.holds(place.centre, -place.reach())
            || place.corners().iter().all(|corner| table.holds(*corner, 1))
    }
}

/// Not the figures that give a unit its size or its place, which the state has built on.
pub fn correctable(file: &str, column: &str) -> bool {
    match file {
        "weapons.csv" => matches!(column, "up_to" | "points" | "canister"),
        "fire-points.csv" | "fire-effects.csv" | "maneuver.csv" | "charge.csv" | "movement.csv"
        | "modifiers.csv" => true,
        "gunnery.csv" => matches!(column, "canister" | "shell"),
        "regiments.csv" => matches!(column, "experience" | "worn" | "spent" | "weapon"),
        "batteries.csv" => column == "experience",
        "leaders.csv" => column == "quality",
        "commands.csv" => matches!(column, "threshold" | "reinforced"),
        _ => false,
    }
}

indexed!(Setup {
    UnitId => forces.units: UnitSpec,
    LeaderId => forces.leaders: LeaderSpec,
});
