//! What comes in the box: the map, the charts, the counters and the turn track, read from a
//! scenario's files and checked so that no later look-up can fail.

mod charts;
mod clock;
mod counters;
mod map;

use std::sync::OnceLock;

use serde::Deserialize;

pub use charts::{Charts, Fate, FireResult, Gait, Going, Loss, Weapon};
pub use clock::{Light, Turn};
pub use counters::{Arrival, Counter, Forces, Kind, Person, Trait, UnitId};
pub use map::{Camp, Dir, Edge, Map, OpenField, Terrain, Way};

use super::prelude::*;
use crate::kit::flood::Flood;
use crate::scenario::{DataError, MANIFEST, Scenario};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FatigueRule {
    /// 19.1: 24 points for each regiment.
    Points,
    /// 19.6: dice for each brigade.
    Simple,
    Off,
}

/// The weapons of 25.22, as indexes into their chart.
#[derive(Clone, Copy, Debug)]
pub struct ExchangedArms {
    pub musket: usize,
    pub rifle: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub fatigue: FatigueRule,
    pub alert_ratings: bool,
    pub breakdown: bool,
    pub catastrophic_rout: bool,
    pub cavalry_leash: bool,
    pub coordination: bool,
    pub mistaken_fire: bool,
    /// 20.0: without the addenda's changes to alert, pickets and stragglers.
    pub original_alert: bool,
    pub forest_fires: bool,
    pub weapons_exchange: Option<ExchangedArms>,
}

pub struct Setup {
    pub revision: u32,
    pub map: Map,
    pub charts: Charts,
    pub forces: Forces,
    /// As far as the chosen length goes.
    pub turns: Vec<Turn>,
    /// 30.2 in place of 30.1.
    pub won_by_fields: bool,
    pub options: Options,
    pub sides: [String; 2],
    /// 30.14(1): the ground between the river and the creeks, found when it is first wanted.
    pub inside: OnceLock<Flood<HexId>>,
}

#[derive(Deserialize)]
struct Manifest {
    map: map::Landmarks,
    lengths: std::collections::BTreeMap<String, Length>,
}

#[derive(Deserialize)]
struct Length {
    last_turn: usize,
    #[serde(default)]
    won_by_fields: bool,
}

impl Setup {
    pub fn load(scenario: &Scenario) -> Loaded<Setup> {
        let source = &scenario.source;
        let fault = |cause: String| DataError::in_file(MANIFEST, cause);
        let manifest: Manifest = source.toml(MANIFEST)?;
        let map = Map::load(source, &manifest.map)?;
        let charts = Charts::load(source)?;
        let mut turns = clock::load(source)?;
        let forces = Forces::load(source, &map, &charts, &turns)?;

        let name = scenario.option("length").unwrap_or("short");
        let length = manifest.lengths.get(name);
        let length = length.ok_or_else(|| fault(format!("[lengths.{name}] is missing")))?;
        if !(1..=turns.len()).contains(&length.last_turn) {
            let most = turns.len();
            return Err(fault(format!(
                "`last_turn` of [lengths.{name}] should be from 1 to {most}"
            )));
        }
        turns.truncate(length.last_turn);

        let on = |name| scenario.option(name) == Some("on");
        let fatigue = match scenario.option("fatigue") {
            None | Some("points") => FatigueRule::Points,
            Some("simple") => FatigueRule::Simple,
            Some("off") => FatigueRule::Off,
            Some(other) => {
                return Err(fault(format!(
                    "option fatigue is points, simple or off, not `{other}`"
                )));
            }
        };
        // Revision 1 knew nothing of the last three options.
        let revision = scenario.revision;
        let weapons_exchange = revision >= 2 && on("weapons-exchange");
        let weapons_exchange = weapons_exchange
            .then(|| exchanged_arms(&charts))
            .transpose()?;
        Ok(Setup {
            inside: OnceLock::new(),
            revision,
            map,
            charts,
            forces,
            turns,
            won_by_fields: length.won_by_fields,
            options: Options {
                fatigue,
                alert_ratings: on("alert-ratings"),
                breakdown: on("breakdown"),
                catastrophic_rout: on("catastrophic-rout"),
                cavalry_leash: on("cavalry-leash"),
                coordination: on("coordination"),
                mistaken_fire: on("mistaken-fire"),
                original_alert: revision >= 2 && scenario.option("alert-rules") == Some("original"),
                forest_fires: revision >= 2 && on("forest-fires"),
                weapons_exchange,
            },
            sides: scenario.header.sides.clone(),
        })
    }
}

fn exchanged_arms(charts: &Charts) -> Loaded<ExchangedArms> {
    let find = |code: &str| {
        let mut weapons = charts.weapons.iter();
        let found = weapons.position(|weapon| !weapon.is_gun && weapon.code == code);
        let cause = format!("option weapons-exchange needs a row for the small arm {code} (25.22)");
        found.ok_or_else(|| DataError::in_file("weapons.csv", cause))
    };
    Ok(ExchangedArms {
        musket: find("M")?,
        rifle: find("R")?,
    })
}

/// The map is not among these, as the claims about sealed plots rest on it.
pub fn correctable(file: &str, column: &str) -> bool {
    match file {
        "map.csv" | "roads.csv" | "hexsides.csv" | "turns.csv" | "scenario.toml" => false,
        "units.csv" => matches!(column, "name" | "morale" | "origin"),
        "leaders.csv" => {
            let ratings = ["radius", "rally", "command", "alert", "name", "origin"];
            ratings.contains(&column.trim_start_matches("replacement_"))
        }
        _ => true,
    }
}
