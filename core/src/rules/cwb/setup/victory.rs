//! What scores, and which conditions make each level of victory.

use super::cells::Files;
use crate::rules::cwb::prelude::*;

pub struct Objective {
    pub name: String,
    /// Indexes into `Victory::hexes`. A side needs them all.
    pub hexes: std::ops::Range<usize>,
    pub worth: PerSeat<i32>,
}

/// A line of the casualty chart: what the enemy scores once a side has lost so many.
pub struct CasualtyStep {
    pub points: i32,
    pub from: PerSeat<i32>,
}

pub struct WreckAward {
    pub name: String,
    pub brigades: Vec<UnitId>,
    pub needed: i32,
    pub points: i32,
    pub each: bool,
}

pub enum Measure {
    /// The side's points less the enemy's.
    Score,
    /// Casualties taken in play.
    Losses,
    WreckedDivisions,
    WreckedInfantry,
    /// Units within so many hexes of any of these.
    UnitsNear(Vec<HexId>, u32),
    /// 1 if units and their zones of control join one of the first hexes to one of the second.
    Line(Vec<HexId>, Vec<HexId>),
}

pub struct Condition {
    pub name: String,
    pub measure: Measure,
    pub side: Seat,
    pub range: std::ops::RangeInclusive<i32>,
}

/// A condition by its index, and whether it must hold or fail.
pub type Term = (usize, bool);

pub struct Level {
    pub name: String,
    pub winner: Seat,
    pub needs: Vec<Term>,
    pub some_of: Vec<Term>,
    pub how_many: usize,
}

#[derive(Default)]
pub struct Victory {
    pub objectives: Vec<Objective>,
    /// Each hex of an objective, and who holds it at the start.
    pub hexes: Vec<(HexId, Option<Seat>)>,
    pub casualties: Vec<CasualtyStep>,
    pub wrecks: Vec<WreckAward>,
    /// The price of each variant in play, and who is paid it.
    pub variants: Vec<(String, Seat, i32)>,
    pub conditions: Vec<Condition>,
    /// Each side's from best to worst.
    pub levels: Vec<Level>,
}

fn measure(row: Row<'_>, map: &Map) -> Loaded<Measure> {
    let kinds = [
        "score",
        "losses",
        "wrecked divisions",
        "wrecked infantry",
        "units near",
        "line",
    ];
    Ok(
        match row.one_of("measure", &kinds.map(|kind| (kind, kind)))? {
            "score" => Measure::Score,
            "losses" => Measure::Losses,
            "wrecked divisions" => Measure::WreckedDivisions,
            "wrecked infantry" => Measure::WreckedInfantry,
            "units near" => Measure::UnitsNear(
                map.listed(row, row.required("of")?)?,
                row.number("figure", 0..=99)?,
            ),
            _ => {
                let end = |text: &str| match map.road(text) {
                    Some(road) => Ok(road
                        .links
                        .iter()
                        .flat_map(|link| link.map(|(spot, _)| spot))
                        .collect()),
                    None => map.listed(row, text),
                };
                let wanted = || {
                    row.expected(
                        "of",
                        "two ends, each a road or some hexes, with `to` between",
                    )
                };
                let (from, to) = row.text("of").split_once(" to ").ok_or_else(wanted)?;
                Measure::Line(end(from)?, end(to)?)
            }
        },
    )
}

impl Victory {
    pub fn load(files: Files<'_>, map: &Map, forces: &Forces) -> Loaded<Victory> {
        let mut victory = Victory::default();
        victory.load_points(files, map, forces)?;
        let sheet = files.sheet(
            "conditions.csv",
            "condition measure side of figure least most",
        )?;
        for (name, row) in files.rows(&sheet, "condition")? {
            let bound = |column| row.optional(column, -9999..=9999);
            victory.conditions.push(Condition {
                name: name.into(),
                measure: measure(row, map)?,
                side: files.side(row, "side")?,
                range: bound("least")?.unwrap_or(i32::MIN)..=bound("most")?.unwrap_or(i32::MAX),
            });
        }
        let sheet = files.sheet("levels.csv", "level winner needs some_of how_many")?;
        for (name, row) in files.rows(&sheet, "level")? {
            let some_of = victory.terms(row, "some_of")?;
            let how_many = row.filled("some_of", |_| row.number("how_many", 1..=some_of.len()))?;
            victory.levels.push(Level {
                name: name.into(),
                winner: files.side(row, "winner")?,
                needs: victory.terms(row, "needs")?,
                some_of,
                how_many: how_many.unwrap_or(0),
            });
        }
        Ok(victory)
    }

    fn terms(&self, row: Row<'_>, column: &str) -> Loaded<Vec<Term>> {
        let known = || self.conditions.iter().map(|condition| &condition.name);
        row.items(column, &[';'])
            .map(|term| {
                let negated = term.strip_prefix("not ");
                let name = negated.unwrap_or(term);
                let at = known().position(|known| names::same(known, name));
                let at = at.ok_or_else(|| row.error(names::no_such("condition", name, known())))?;
                Ok((at, negated.is_none()))
            })
            .collect()
    }

    fn load_points(&mut self, files: Files<'_>, map: &Map, forces: &Forces) -> Loaded<()> {
        let sides = files
            .0
            .header
            .sides
            .each_ref()
            .map(|side| names::loose(side));
        let by_side = |row: Row<'_>| {
            Ok(PerSeat([
                row.number(&sides[0], 0..=999)?,
                row.number(&sides[1], 0..=999)?,
            ]))
        };
        let sheet = files.sheet(
            "objectives.csv",
            &format!("objective hexes held {}", sides.join(" ")),
        )?;
        for (name, row) in files.rows(&sheet, "objective")? {
            let held = row.filled("held", |column| files.side(row, column))?;
            let first = self.hexes.len();
            self.hexes.extend(
                map.listed(row, row.required("hexes")?)?
                    .into_iter()
                    .map(|spot| (spot, held)),
            );
            self.objectives.push(Objective {
                name: name.into(),
                hexes: first..self.hexes.len(),
                worth: by_side(row)?,
            });
        }
        let sheet = files.sheet(
            "casualties.csv",
            &format!("step points {}", sides.join(" ")),
        )?;
        for (_, row) in files.rows(&sheet, "step")? {
            let points = row.number("points", 0..=999)?;
            self.casualties.push(CasualtyStep {
                points,
                from: by_side(row)?,
            });
        }
        let sheet = files.sheet("wrecks.csv", "formation brigades_of wrecked points each")?;
        for (name, row) in files.rows(&sheet, "formation")? {
            let commands = row
                .required("brigades_of")?
                .split_whitespace()
                .map(|name| forces.command_named(name));
            let commands: Vec<_> = row.check(commands.collect())?;
            let counts = |unit: &UnitId| {
                forces[*unit].arm.is_brigade()
                    && forces
                        .lineage(*unit)
                        .any(|command| commands.contains(&command))
            };
            self.wrecks.push(WreckAward {
                name: name.into(),
                brigades: forces.unit_ids().filter(counts).collect(),
                needed: row.number("wrecked", 1..=99)?,
                points: row.number("points", 0..=99)?,
                each: row.yes("each")?,
            });
        }
        let sheet = files.sheet("variants.csv", "variant points scores_for")?;
        for (name, row) in files.rows(&sheet, "variant")? {
            let price = (
                name.into(),
                files.side(row, "scores_for")?,
                row.number("points", 0..=99)?,
            );
            self.variants.extend(files.chosen(name).then_some(price));
        }
        Ok(())
    }

    pub fn is_by_points(&self) -> bool {
        self.conditions
            .iter()
            .any(|condition| matches!(condition.measure, Measure::Score))
    }
}
