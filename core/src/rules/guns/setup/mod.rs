//! The scenario's files, read and checked: the board, the armies, the clock and the objectives.

mod army;
mod cells;
pub mod ids;
mod map;
mod map_files;

pub use army::{Command, Face, Kind, Role, Scope};
pub use map::{Area, COMPASS, Distances, Map, Position, Road, Stand, Step};

use super::prelude::*;
use super::steps::objectives;
use crate::kit::sides::SIDES;
use crate::scenario::{DataError, MANIFEST, Scenario};

/// The side as the scenario names it.
pub fn side_id(seat: Seat) -> &'static str {
    SIDES[seat as usize].0
}

pub struct Setup {
    pub revision: u32,
    pub map: Map,
    pub commands: Vec<Command>,
    pub faces: Vec<Face>,
    pub kinds: Vec<Kind>,
    pub days: Vec<Day>,
    pub objectives: Vec<ObjectiveSpec>,
    pub figures: Figures,
    pub advanced_obstruction: bool,
}

pub struct ObjectiveSpec {
    pub name: String,
    pub start: PositionId,
}

pub struct Day {
    pub name: String,
    pub dawn: u8,
    pub dusk: u8,
}

/// The numbers that the play aid leaves out. `figures.csv` says what each means.
pub struct Figures {
    pub stacking: u8,
    pub tray: u8,
    pub opening_tokens: u8,
    pub attack_steps: u8,
    pub obstructed_steps: u8,
    pub entry_positions: u8,
    pub night_hours: u8,
    pub arrival_weight: u8,
    pub no_arrival_weight: u8,
}

impl Setup {
    pub fn load(scenario: &Scenario) -> Loaded<Setup> {
        if scenario.header.sides != Seat::BOTH.map(side_id) {
            let cause = "`sides` must be union and confederate, in that order";
            return Err(DataError::in_file(MANIFEST, cause));
        }
        let source = &scenario.source;
        let figures = figures(source)?;
        let days = days(source)?;
        let map = map_files::load(source)?;
        let commands = army::commands(source, &map, days.len(), figures.stacking)?;
        Ok(Setup {
            revision: scenario.revision,
            faces: army::faces(source, &commands)?,
            kinds: army::kinds(source, &commands)?,
            objectives: objectives(source, &map)?,
            advanced_obstruction: scenario.option("obstruction") == Some("advanced"),
            map,
            commands,
            days,
            figures,
        })
    }

    /// The face that a block's seal holds.
    pub fn face(&self, secret: &str) -> Option<FaceId> {
        FaceId::find(&self.faces, |face| face.name == secret)
    }

    /// The kind that a token's seal holds.
    pub fn kind(&self, secret: &str) -> Option<KindId> {
        KindId::find(&self.kinds, |kind| kind.name == secret)
    }

    /// Every battle token of a side, each as often as the box has it.
    pub fn mix(&self, seat: Seat) -> impl Iterator<Item = KindId> {
        let own = KindId::all(&self.kinds).filter(move |kind| self.kinds[*kind].seat == seat);
        own.flat_map(|kind| std::iter::repeat_n(kind, self.kinds[kind].count.into()))
    }
}

fn figures(source: &Source) -> Loaded<Figures> {
    let sheet = cells::sheet(source, "figures.csv", "figure value", 1..=50)?;
    let figure = |name: &str, range| {
        let row = sheet.rows().find(|row| row.text("figure") == name);
        row.ok_or_else(|| sheet.error(format!("there is no row for `{name}`")))?
            .number("value", range)
    };
    let tray = figure("tray", 1..=20)?;
    Ok(Figures {
        stacking: figure("stacking", 1..=6)?,
        tray,
        opening_tokens: figure("opening_tokens", 0..=tray)?,
        attack_steps: figure("attack_steps", 1..=3)?,
        obstructed_steps: figure("obstructed_steps", 1..=2)?,
        entry_positions: figure("entry_positions", 1..=6)?,
        night_hours: figure("night_hours", 1..=12)?,
        arrival_weight: figure("arrival_weight", 1..=100)?,
        no_arrival_weight: figure("no_arrival_weight", 0..=100)?,
    })
}

fn days(source: &Source) -> Loaded<Vec<Day>> {
    let sheet = cells::sheet(source, "days.csv", "day name dawn dusk", 1..=9)?;
    let days = sheet.rows().zip(1..).map(|(row, number)| {
        row.number("day", number..=number)?;
        let dawn = row.number("dawn", 0..=22)?;
        Ok(Day {
            name: cells::name(row, "name")?,
            dawn,
            dusk: row.number("dusk", dawn + 1..=23)?,
        })
    });
    days.collect()
}

fn objectives(source: &Source, map: &Map) -> Loaded<Vec<ObjectiveSpec>> {
    let sheet = cells::sheet(source, "objectives.csv", "objective position", 1..=9)?;
    let (mut specs, mut places) = (Vec::new(), Vec::new());
    for row in sheet.rows() {
        let name = cells::word(row, "objective")?;
        let [start] = cells::positions(row, "position", map)?[..] else {
            return Err(row.expected("position", "one position"));
        };
        places.push(start);
        specs.push(ObjectiveSpec { name, start });
        if !objectives::spaced(map, &places) {
            return Err(row.expected("position", "more than 2 steps from the other objectives"));
        }
    }
    Ok(specs)
}

pub fn correctable(file: &str, column: &str) -> bool {
    matches!(
        (file, column),
        ("blocks.csv", "strength" | "iron_brigade")
            | ("tokens.csv", "strength")
            | (
                "positions.csv",
                "ridge_a" | "ridge_b" | "slope_a" | "slope_b" | "name"
            )
            | ("areas.csv", "terrain" | "level")
    )
}
