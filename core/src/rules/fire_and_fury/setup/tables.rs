//! The charts of the base rules, checked for gaps so that no look-up can fail.

use super::MOST_ROWS;
use super::terms::Effect;
use crate::kit::terms::term_names;
use crate::rules::fire_and_fury::prelude::*;
use crate::scenario::{Row, Sheet, Source};

/// An index into `Tables::weapons`.
pub type WeaponId = usize;

#[derive(Debug)]
pub struct Weapon {
    pub code: String,
    /// By rising range; never empty.
    pub bands: Vec<Band>,
}

#[derive(Clone, Copy, Debug)]
pub struct Band {
    pub up_to: i32,
    /// Hundredths of a fire point for each stand.
    pub points: i32,
    pub canister: bool,
}

/// What the skill of gunners adds to the die.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gunnery {
    pub canister: i32,
    /// Beyond canister range.
    pub shell: i32,
    pub stand_in: bool,
}

#[derive(Debug)]
pub struct FireEffect {
    pub effect: Effect,
    /// The least total against troops of each experience, and then against guns.
    pub from: [i32; 5],
    pub stands: u8,
}

#[derive(Debug)]
pub struct ManeuverResult {
    pub name: String,
    pub applies_to: Cohesion,
    /// The least total for a unit in command, and for one out of command.
    pub from: [i32; 2],
    pub becomes: Cohesion,
    /// Per cent of a full move.
    pub pace: i32,
    pub retreat: i32,
    pub stands: u8,
}

#[derive(Debug)]
pub struct ChargeResult {
    pub name: String,
    pub margin: i32,
    pub stands: u8,
    pub retreat: i32,
    pub breaks: bool,
}

/// Which charts hold a stand-in.
#[derive(Debug)]
pub struct StandIns {
    pub weapons: bool,
    pub fire: bool,
    pub maneuver: bool,
    pub charge: bool,
    pub rates: bool,
}

#[derive(Debug)]
pub struct Tables {
    pub weapons: Vec<Weapon>,
    /// The least fire points for each die modifier, rising.
    fire_points: Vec<(i32, i32)>,
    effects: Vec<FireEffect>,
    /// By experience.
    gunnery: Vec<Gunnery>,
    maneuver: Vec<ManeuverResult>,
    charge: Vec<ChargeResult>,
    /// By formation and then for leaders; by ground.
    rates: Vec<[i32; 3]>,
    modifiers: Vec<(i32, bool)>,
    measures: Vec<i32>,
    pub stand_ins: StandIns,
}

const TOTALS: std::ops::RangeInclusive<i32> = -50..=50;
const TARGETS: [&str; 5] = ["green", "trained", "veteran", "crack", "guns"];
const COMMAND: [&str; 2] = ["in_command", "out_of_command"];

impl Tables {
    pub fn load(source: &Source, revision: u32) -> Loaded<Tables> {
        let sheet = |file, columns| source.roster(file, columns, MOST_ROWS);
        let weapons = sheet("weapons.csv", "band weapon up_to points canister")?;
        let points = sheet("fire-points.csv", "column points modifier")?.having(1..=MOST_ROWS)?;
        let columns = "effect stands green trained veteran crack guns";
        let effects = sheet("fire-effects.csv", columns)?;
        let columns = "result unit_is in_command out_of_command becomes move retreat stands";
        let maneuver = sheet("maneuver.csv", columns)?;
        let charge =
            sheet("charge.csv", "result margin stands retreat breaks")?.having(1..=MOST_ROWS)?;
        let rates = sheet("movement.csv", "formation road open broken")?;
        let modifiers = sheet("modifiers.csv", "modifier value")?;
        let measures = sheet("measures.csv", "measure inches")?;
        let modifier =
            |row: Row<'_>, _| Ok((row.number("value", -20..=20)?, row.is_stand_in("value")?));
        let measure = |row: Row<'_>, _| row.hundredths("inches", 25..=10_000);
        Ok(Tables {
            weapons: read_weapons(&weapons)?,
            fire_points: read_fire_points(&points)?,
            effects: read_effects(&effects)?,
            gunnery: read_gunnery(source, revision)?,
            maneuver: read_maneuver(&maneuver)?,
            charge: read_charge(&charge)?,
            rates: read_rates(&rates)?,
            modifiers: modifiers.by_term("modifier", Modifier::NAMED, modifier)?,
            measures: measures.by_term("measure", Measure::NAMED, measure)?,
            stand_ins: StandIns {
                weapons: weapons.has_stand_in(&["up_to", "points"])?,
                fire: points.has_stand_in(&["modifier"])? || effects.has_stand_in(&TARGETS)?,
                maneuver: maneuver.has_stand_in(&COMMAND)?,
                charge: charge.has_stand_in(&["margin"])?,
                rates: rates.has_stand_in(&["road", "open", "broken"])?,
            },
        })
    }

    pub fn weapon_named(&self, code: &str) -> Option<WeaponId> {
        let mut weapons = self.weapons.iter();
        weapons.position(|weapon| names::same(&weapon.code, code))
    }

    pub fn modifier(&self, modifier: Modifier) -> i32 {
        self.modifiers[modifier as usize].0
    }

    pub fn modifier_is_stand_in(&self, modifier: Modifier) -> bool {
        self.modifiers[modifier as usize].1
    }

    pub fn measure(&self, measure: Measure) -> i32 {
        self.measures[measure as usize]
    }

    /// A full move. No formation means a leader.
    pub fn rate(&self, formation: Option<Formation>, ground: Ground) -> i32 {
        let row = formation.map_or(Formation::NAMED.len(), |formation| formation as usize);
        self.rates[row][ground as usize]
    }

    pub fn fire_modifier(&self, points: i32) -> i32 {
        let reached = self.fire_points.iter().rfind(|(from, _)| *from <= points);
        reached.unwrap_or(&self.fire_points[0]).1
    }

    pub fn gunnery(&self, crews: Experience) -> Gunnery {
        self.gunnery[crews as usize]
    }

    /// No experience means that the target is a battery.
    pub fn fire_effect(&self, total: i32, target: Option<Experience>) -> Option<&FireEffect> {
        let column = target.map_or(4, |experience| experience as usize);
        self.effects.iter().rfind(|row| row.from[column] <= total)
    }

    /// The last row for each state takes every lower total too.
    pub fn maneuver(&self, state: Cohesion, in_command: bool, total: i32) -> &ManeuverResult {
        let mut rows = self.maneuver.iter().filter(|row| row.applies_to == state);
        let reached = (rows.clone()).find(|row| row.from[usize::from(!in_command)] <= total);
        reached
            .or_else(|| rows.next_back())
            .expect("loading found a row for every state")
    }

    pub fn charge(&self, margin: i32) -> &ChargeResult {
        let reached = self.charge.iter().rfind(|row| row.margin <= margin);
        reached.unwrap_or(&self.charge[0])
    }
}

fn read_weapons(sheet: &Sheet) -> Loaded<Vec<Weapon>> {
    let mut weapons: Vec<Weapon> = Vec::new();
    for row in sheet.rows() {
        let code = row.required("weapon")?;
        let band = Band {
            up_to: row.hundredths("up_to", 25..=50_000)?,
            points: row.hundredths("points", 25..=5_000)?,
            canister: row.yes("canister")?,
        };
        match (weapons.iter_mut()).find(|weapon| names::same(&weapon.code, code)) {
            Some(weapon) if weapon.bands.iter().any(|last| last.up_to >= band.up_to) => {
                return Err(row.expected("up_to", "longer than this weapon's earlier ranges"));
            }
            Some(weapon) => weapon.bands.push(band),
            None => weapons.push(Weapon {
                code: code.into(),
                bands: vec![band],
            }),
        }
    }
    Ok(weapons)
}

fn read_fire_points(sheet: &Sheet) -> Loaded<Vec<(i32, i32)>> {
    let mut columns: Vec<(i32, i32)> = Vec::new();
    for row in sheet.rows() {
        let points = row.hundredths("points", 0..=50_000)?;
        if columns.last().is_some_and(|(last, _)| *last >= points) {
            return Err(row.expected("points", "more than in the row above"));
        }
        columns.push((points, row.number("modifier", -20..=20)?));
    }
    Ok(columns)
}

fn read_effects(sheet: &Sheet) -> Loaded<Vec<FireEffect>> {
    let mut effects: Vec<FireEffect> = Vec::new();
    let rows = sheet.rows_for("effect", &term_names(Effect::NAMED))?;
    for (row, (_, effect)) in rows.into_iter().zip(Effect::NAMED) {
        let mut from = [0; 5];
        for (at, column) in TARGETS.iter().enumerate() {
            from[at] = row.number(column, TOTALS)?;
            if effects.last().is_some_and(|last| last.from[at] >= from[at]) {
                return Err(row.expected(column, "more than the lesser effect needs"));
            }
        }
        effects.push(FireEffect {
            effect: *effect,
            from,
            stands: row.number("stands", 0..=10)?,
        });
    }
    Ok(effects)
}

/// The chart came with revision 2. Without it all gunners are alike.
fn read_gunnery(source: &Source, revision: u32) -> Loaded<Vec<Gunnery>> {
    if revision < 2 || !source.has("gunnery.csv") {
        return Ok(vec![Gunnery::default(); Experience::NAMED.len()]);
    }
    let sheet = source.roster("gunnery.csv", "crews canister shell", MOST_ROWS)?;
    sheet.by_term("crews", Experience::NAMED, |row, _| {
        Ok(Gunnery {
            canister: row.number("canister", -20..=20)?,
            shell: row.number("shell", -20..=20)?,
            stand_in: row.is_stand_in("canister")? || row.is_stand_in("shell")?,
        })
    })
}

fn read_maneuver(sheet: &Sheet) -> Loaded<Vec<ManeuverResult>> {
    let mut results: Vec<ManeuverResult> = Vec::new();
    for row in sheet.rows() {
        let applies_to = row.one_of("unit_is", Cohesion::NAMED)?;
        let above = results.iter().rfind(|above| above.applies_to == applies_to);
        let mut from = [0; 2];
        for (at, column) in COMMAND.iter().enumerate() {
            from[at] = row.number(column, TOTALS)?;
            if above.is_some_and(|above| above.from[at] <= from[at]) {
                return Err(row.expected(column, "less than in the row above"));
            }
        }
        results.push(ManeuverResult {
            name: row.text("result").into(),
            applies_to,
            from,
            becomes: row.one_of("becomes", Cohesion::NAMED)?,
            pace: row.number("move", 0..=300)?,
            retreat: row.hundredths("retreat", 0..=10_000)?,
            stands: row.number("stands", 0..=10)?,
        });
    }
    let lacks = |state: Cohesion| results.iter().all(|row| row.applies_to != state);
    match Cohesion::NAMED.iter().find(|(_, state)| lacks(*state)) {
        Some((name, _)) => Err(sheet.error(format!("there is no row whose `unit_is` is {name}"))),
        None => Ok(results),
    }
}

fn read_charge(sheet: &Sheet) -> Loaded<Vec<ChargeResult>> {
    let mut results: Vec<ChargeResult> = Vec::new();
    for row in sheet.rows() {
        let margin = row.number("margin", 1..=50)?;
        if results.last().is_some_and(|last| last.margin >= margin) {
            return Err(row.expected("margin", "more than in the row above"));
        }
        results.push(ChargeResult {
            name: row.text("result").into(),
            margin,
            stands: row.number("stands", 0..=10)?,
            retreat: row.hundredths("retreat", 100..=10_000)?,
            breaks: row.yes("breaks")?,
        });
    }
    Ok(results)
}

fn read_rates(sheet: &Sheet) -> Loaded<Vec<[i32; 3]>> {
    let movers = [term_names(Formation::NAMED), vec!["leader"]].concat();
    let rates = |row: Row<'_>| {
        let mut rates = [0; 3];
        for (column, ground) in Ground::NAMED {
            rates[*ground as usize] = row.hundredths(column, 0..=10_000)?;
        }
        Ok(rates)
    };
    let rows = sheet.rows_for("formation", &movers)?;
    rows.into_iter().map(rates).collect()
}
