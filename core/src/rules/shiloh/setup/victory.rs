//! What a scenario is fought for: `victory.csv`, and the manifest's points and conditions.

use serde::Deserialize;

use super::Map;
use super::manifest::{Manifest, Reader, Text};
use crate::kit::cells::halves;
use crate::rules::shiloh::prelude::*;
use crate::scenario::{DataError, MANIFEST, Origin};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prize {
    /// Scores for the side that controls it.
    Hex,
    Headquarters,
    /// Scores for the Union only.
    Camp,
    /// Scores for the Confederates only, if a unit of theirs stands in it.
    Field,
}

pub struct Objective {
    pub name: String,
    pub prize: Prize,
    /// One hex, or the clear hexes of a field.
    pub spots: Vec<HexId>,
    /// In half VP.
    pub worth: u8,
}

/// A victory on points. `margin` is in whole VP, and the rest in halves.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Points {
    pub margin: i16,
    #[serde(default)]
    pub margin_draws: bool,
    pub lost_unit: u8,
    pub lost_fragile_unit: u8,
    pub depleted_unit: u8,
    pub wrecked_brigade: u8,
    #[serde(rename = "origin")]
    _origin: Origin,
}

impl Points {
    /// "7", or "more than 1" where the margin itself is a draw.
    pub fn winning_lead(self) -> String {
        let more = if self.margin_draws { "more than " } else { "" };
        format!("{more}{}", self.margin)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum When {
    AtOnce,
    EndOfTurn,
    EndOfGame,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConditionTable {
    name: Text,
    when: When,
    before: Option<Text>,
    hex: Option<Text>,
    #[serde(default)]
    headquarters: u8,
    #[serde(default)]
    fewer_step_losses: bool,
    #[serde(default)]
    artillery_steps: u8,
    wallace_before: Option<Text>,
    #[serde(rename = "origin")]
    _origin: Origin,
}

/// A way for the Confederates to win outright. Every part of it must hold.
pub struct Condition {
    pub name: String,
    pub when: When,
    pub before: Time,
    pub hex: Option<HexId>,
    pub headquarters: u8,
    pub fewer_step_losses: bool,
    /// Steps of Union artillery lost since the start.
    pub artillery_steps: u8,
    pub wallace_before: Option<Time>,
}

pub struct Victory {
    pub objectives: Vec<Objective>,
    pub points: Option<Points>,
    pub conditions: Vec<Condition>,
}

fn objective(row: Row<'_>, map: &Map) -> Loaded<Objective> {
    let prizes = [
        ("hex", Prize::Hex),
        ("headquarters", Prize::Headquarters),
        ("camp", Prize::Camp),
        ("field", Prize::Field),
    ];
    let (name, prize) = (row.text("objective"), row.one_of("kind", &prizes)?);
    let spots: Vec<HexId> = if prize == Prize::Field {
        let clear = map
            .area()
            .filter(|(_, cell)| cell.terrain == Terrain::Clear);
        let field = clear.filter(|(_, cell)| names::same(&cell.field, name));
        field.map(|(spot, _)| spot).collect()
    } else {
        vec![map.read(row, "hex")?]
    };
    match spots.first().map(|spot| &map[*spot]) {
        None => Err(row.error(format!(
            "no clear hex in the area of play has the field `{name}`"
        ))),
        Some(cell) if prize == Prize::Camp && !cell.camp => {
            Err(row.error(format!("map.csv has no camp in {}", cell.name)))
        }
        Some(_) => Ok(Objective {
            name: name.into(),
            prize,
            spots,
            worth: halves(row.text("vp"))
                .ok_or_else(|| row.expected("vp", "from 0 to 99, in halves"))?,
        }),
    }
}

impl Victory {
    pub fn load(
        source: &Source,
        reader: Reader<'_>,
        manifest: &Manifest,
        map: &Map,
    ) -> Loaded<Victory> {
        let sheet = source.roster("victory.csv", "objective kind hex vp", MOST_IDS)?;
        let objectives = sheet.each(|row| objective(row, map))?;
        let headquarters = objectives.iter().filter(|o| o.prize == Prize::Headquarters);
        let headquarters = headquarters.count();
        let read = |table: &ConditionTable| {
            if usize::from(table.headquarters) > headquarters {
                let cause = format!("victory.csv has only {headquarters} headquarters");
                return Err(reader.error(&table.name, cause));
            }
            let (hex, wallace) = (table.hex.as_ref(), table.wallace_before.as_ref());
            Ok(Condition {
                name: table.name.get_ref().clone(),
                when: table.when,
                before: reader.limit(table.before.as_ref(), Time::NEVER)?,
                hex: hex.map(|hex| reader.hex(map, hex)).transpose()?,
                headquarters: table.headquarters,
                fewer_step_losses: table.fewer_step_losses,
                artillery_steps: table.artillery_steps,
                wallace_before: wallace.map(|time| reader.time(time)).transpose()?,
            })
        };
        let conditions: Vec<Condition> =
            manifest.victory.iter().map(read).collect::<Loaded<_>>()?;
        if conditions.is_empty() && manifest.points.is_none() {
            let cause = "the Confederates cannot win: add [points] or a [[victory]]";
            return Err(DataError::in_file(MANIFEST, cause));
        }
        Ok(Victory {
            objectives,
            points: manifest.points,
            conditions,
        })
    }
}
