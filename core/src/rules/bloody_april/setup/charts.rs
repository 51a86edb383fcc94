//! The charts and tables. Movement Points and range multipliers are counted in halves.

use std::ops::RangeInclusive;

use crate::kit::cells::halves;
use crate::kit::terms::term_names;
use crate::rules::bloody_april::prelude::*;
use crate::scenario::{DataError, Row, Sheet};

const DIE: [&str; 6] = ["die_1", "die_2", "die_3", "die_4", "die_5", "die_6"];
const LONGEST_RANGE: usize = 40;
/// Of a chart whose length is up to its author.
const MOST_ROWS: usize = 50;

/// A chart, and whether any of its figures is ours.
#[derive(Debug)]
pub struct Chart<T> {
    pub rows: Vec<T>,
    pub stand_in: bool,
}

#[derive(Debug)]
pub struct Weapon {
    pub code: String,
    pub is_gun: bool,
    pub elevated: bool,
    pub fires_mounted: bool,
    pub fires_prone: bool,
    pub rounds: u8,
    /// From a range of one hex up. Never empty.
    pub effects: Vec<u8>,
    pub stand_in: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FireResult {
    NoEffect,
    PinOrRout,
    Losses { points: u8, starred: bool },
}

#[derive(Debug)]
pub struct FireColumn {
    pub from: u16,
    pub results: Vec<FireResult>,
}

/// What a melee does to one side (12.9). Nothing to either side is "engaged".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Loss {
    pub killed: u8,
    pub captured: u8,
    pub retreat: u8,
}

#[derive(Debug)]
pub struct Morale {
    pub routs: RangeInclusive<u8>,
    pub stragglers_a: RangeInclusive<u8>,
    pub stragglers_b: RangeInclusive<u8>,
    pub green: RangeInclusive<u8>,
}

/// A column of the Terrain Effects Chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Line,
    Column,
    Mounted,
    Wheels,
    Leader,
}

/// The rows of the Terrain Effects Chart that follow those of `Terrain`.
#[derive(Clone, Copy, Debug)]
pub enum Going {
    Road = 7,
    Trail,
    Stream,
    Ravine,
    Slope,
    DeepFord,
    Allowance,
}

#[derive(Debug)]
pub struct Stacking {
    pub units: u8,
    pub points: u16,
    pub fire: u8,
    pub melee: u16,
}

#[derive(Debug)]
pub struct Fatigue {
    /// The turn on the first day and on the second.
    pub times: [u16; 2],
    pub usual: RangeInclusive<u8>,
    pub union_first_day: RangeInclusive<u8>,
}

terms! {
    Fate {
        Unhurt = "unhurt",
        Wounded = "wounded",
        Killed = "killed",
        Captured = "captured",
    }
}

#[derive(Debug)]
pub struct Rank {
    pub name: String,
    pub fallen: u16,
    pub captured: u16,
}

#[derive(Debug)]
pub struct Charts {
    pub weapons: Vec<Weapon>,
    /// Rising, from the "less than 1" column.
    pub fire: Chart<FireColumn>,
    /// By differential from -4 to +7, then die: the attacker's loss and the defender's.
    pub melee: Chart<Vec<[Loss; 2]>>,
    /// From morale 1 to 5.
    pub morale: Chart<Morale>,
    pub movement: Chart<Vec<Option<u8>>>,
    /// By `Terrain`.
    pub stacking: Chart<Stacking>,
    /// From so many points in a hex, this shift.
    pub density: Chart<(u16, i8)>,
    /// By die: hexes against cavalry and against infantry, 0 for "May Not Move".
    pub reaction: Chart<[u8; 2]>,
    pub fatigue: Chart<Fatigue>,
    /// By two dice, from 2.
    pub fates: Chart<Fate>,
    /// By die.
    pub camp_ammunition: Chart<u8>,
    /// From the lowest.
    pub ranks: Chart<Rank>,
}

/// As `Sheet::rows_for`, but for keys that may be numbers with a sign.
fn keyed<'a>(sheet: &'a Sheet, column: &str, keys: &[String]) -> Loaded<Vec<Row<'a>>> {
    let mut found: Vec<Option<Row<'_>>> = vec![None; keys.len()];
    for row in sheet.rows() {
        let cell = match row.number(column, -99..=99) {
            Ok::<i64, _>(number) => number.to_string(),
            Err(_) => row.text(column).to_lowercase(),
        };
        let Some(at) = keys.iter().position(|key| *key == cell) else {
            return Err(row.expected(column, format!("one of: {}", keys.join(", "))));
        };
        if found[at].replace(row).is_some() {
            return Err(row.error(format!("{column} {cell} has a row already")));
        }
    }
    let missing = |key| sheet.error(format!("there is no row for {column} {key}"));
    let rows = found.into_iter().zip(keys);
    rows.map(|(row, key)| row.ok_or_else(|| missing(key)))
        .collect()
}

/// A chart with a row for each of `keys` in its first column, or with any rows if there are none.
fn chart<T>(
    source: &Source,
    file: &str,
    columns: &str,
    keys: &[String],
    read: impl FnMut(Row<'_>) -> Loaded<T>,
) -> Loaded<Chart<T>> {
    let sheet = source.chart(file, columns)?.having(1..=MOST_ROWS)?;
    let rows = match keys {
        [] => sheet.rows().collect(),
        _ => keyed(&sheet, names::first_word(columns).0, keys)?,
    };
    Ok(Chart {
        rows: rows.into_iter().map(read).collect::<Result<_, _>>()?,
        stand_in: sheet.has_stand_in(sheet.columns())?,
    })
}

fn numbers(range: RangeInclusive<i32>) -> Vec<String> {
    range.map(|number| number.to_string()).collect()
}

/// Reads a column that starts at `first`, if that is fixed, and rises from row to row.
fn rising(column: &'static str, first: Option<u16>) -> impl FnMut(Row<'_>) -> Loaded<u16> {
    let mut last = None;
    move |row| {
        let range = match (last, first) {
            (Some(last), _) => last + 1..=2400,
            (None, Some(first)) => first..=first,
            (None, None) => 0..=2400,
        };
        Ok(*last.insert(row.number(column, range)?))
    }
}

fn weapon(row: Row<'_>) -> Loaded<Weapon> {
    let effects = row.text("effects").split_whitespace().map(halves);
    let effects: Option<Vec<u8>> = effects.collect();
    let effects = effects.filter(|effects| (1..=LONGEST_RANGE).contains(&effects.len()));
    let fault = || row.expected("effects", "a multiplier for each range, such as 2 1 0.5");
    Ok(Weapon {
        code: row.required("weapon")?.to_uppercase(),
        is_gun: row.yes("gun")?,
        elevated: row.yes("elevated")?,
        fires_mounted: row.yes("mounted")?,
        fires_prone: row.yes("prone")?,
        rounds: row.number("rounds", 1..=3)?,
        effects: effects.ok_or_else(fault)?,
        stand_in: row.is_stand_in("effects")?,
    })
}

fn fire_result(row: Row<'_>, column: &str) -> Loaded<FireResult> {
    let cell = row.text(column);
    let starred = cell.ends_with('*');
    match cell.trim_end_matches('*').parse() {
        Ok(points @ 1..=9) => Ok(FireResult::Losses { points, starred }),
        _ if names::same(cell, "none") => Ok(FireResult::NoEffect),
        _ if names::same(cell, "P/R") => Ok(FireResult::PinOrRout),
        _ => Err(row.expected(column, "none, P/R, or losses such as 1 or 1*")),
    }
}

fn melee_result(row: Row<'_>, column: &str) -> Loaded<[Loss; 2]> {
    let fault = || row.expected(column, "engaged, or results such as AK DC1 DR2");
    let mut losses = [Loss::default(); 2];
    for word in row.required(column)?.to_uppercase().split_whitespace() {
        let (loss, result) = match word.as_bytes() {
            b"ENGAGED" => continue,
            [b'A', result @ ..] => (&mut losses[0], result),
            [b'D', result @ ..] => (&mut losses[1], result),
            _ => return Err(fault()),
        };
        match result {
            b"K" => loss.killed = 1,
            [b'C', digit @ b'1'..=b'9'] => loss.captured = digit - b'0',
            [b'R', digit @ b'1'..=b'4'] => loss.retreat = digit - b'0',
            _ => return Err(fault()),
        }
    }
    Ok(losses)
}

fn cost(row: Row<'_>, column: &str) -> Loaded<Option<u8>> {
    let fault = || row.expected(column, "Movement Points such as 2 or 0.5, or no");
    match row.text(column) {
        cell if names::same(cell, "no") => Ok(None),
        cell => halves(cell)
            .filter(|halves| *halves <= 100)
            .map(Some)
            .ok_or_else(fault),
    }
}

fn reaction(row: Row<'_>, column: &str) -> Loaded<u8> {
    if names::same(row.text(column), "MNM") {
        return Ok(0);
    }
    let hexes = row.number(column, 1..=4);
    hexes.map_err(|_| row.expected(column, "1 to 4 hexes, or MNM"))
}

impl Charts {
    pub fn load(source: &Source) -> Loaded<Charts> {
        let with_dice = |key| format!("{key} {}", DIE.join(" "));
        let gaits = ["line", "column", "mounted", "wheels", "leader"];
        let terrains = term_names(Terrain::NAMED)
            .into_iter()
            .map(String::from)
            .collect::<Vec<_>>();
        let goings = "road,trail,stream,ravine,slope,deep ford,allowance".split(',');
        let goings: Vec<String> = (terrains.iter().cloned())
            .chain(goings.map(String::from))
            .collect();

        let arms = "weapon gun elevated mounted prone rounds effects";
        let morale = "morale routs stragglers_a stragglers_b green";
        let stacking = "terrain units points fire melee";
        let fatigue = "first_day second_day usual union_first_day";
        let mut strength = rising("strength", Some(0));
        let mut points = rising("points", Some(0));
        let mut first_day = rising("first_day", None);
        let mut second_day = rising("second_day", None);

        let charts = Charts {
            weapons: chart(source, "weapons.csv", arms, &[], weapon)?.rows,
            fire: chart(source, "fire.csv", &with_dice("strength"), &[], |row| {
                let results = DIE.iter().map(|die| fire_result(row, die));
                Ok(FireColumn {
                    from: strength(row)?,
                    results: results.collect::<Result<_, _>>()?,
                })
            })?,
            melee: chart(
                source,
                "melee.csv",
                &with_dice("differential"),
                &numbers(-4..=7),
                |row| DIE.iter().map(|die| melee_result(row, die)).collect(),
            )?,
            morale: chart(source, "morale.csv", morale, &numbers(1..=5), |row| {
                Ok(Morale {
                    routs: row.dice("routs", 6)?,
                    stragglers_a: row.dice("stragglers_a", 13)?,
                    stragglers_b: row.dice("stragglers_b", 13)?,
                    green: row.dice("green", 12)?,
                })
            })?,
            movement: chart(
                source,
                "movement.csv",
                &format!("terrain {}", gaits.join(" ")),
                &goings,
                |row| gaits.iter().map(|gait| cost(row, gait)).collect(),
            )?,
            stacking: chart(source, "stacking.csv", stacking, &terrains, |row| {
                Ok(Stacking {
                    units: row.number("units", 1..=12)?,
                    points: row.number("points", 1..=99)?,
                    fire: row.number("fire", 1..=99)?,
                    melee: row.number("melee", 1..=99)?,
                })
            })?,
            density: chart(source, "density.csv", "points shift", &[], |row| {
                Ok((points(row)?, row.number("shift", -3..=3)?))
            })?,
            reaction: chart(
                source,
                "wagon-reaction.csv",
                "die cavalry infantry",
                &numbers(1..=6),
                |row| Ok([reaction(row, "cavalry")?, reaction(row, "infantry")?]),
            )?,
            fatigue: chart(source, "fatigue.csv", fatigue, &[], |row| {
                Ok(Fatigue {
                    times: [first_day(row)?, second_day(row)?],
                    usual: row.dice("usual", 12)?,
                    union_first_day: row.dice("union_first_day", 12)?,
                })
            })?,
            fates: chart(
                source,
                "leader-casualty.csv",
                "dice fate",
                &numbers(2..=12),
                |row| row.one_of("fate", Fate::NAMED),
            )?,
            camp_ammunition: chart(
                source,
                "camp-ammunition.csv",
                "die rounds",
                &numbers(1..=6),
                |row| row.number("rounds", 0..=10),
            )?,
            ranks: chart(source, "ranks.csv", "rank fallen captured", &[], |row| {
                Ok(Rank {
                    name: row.required("rank")?.into(),
                    fallen: row.optional("fallen", 0..=99)?.unwrap_or(0),
                    captured: row.optional("captured", 0..=99)?.unwrap_or(0),
                })
            })?,
        };
        for dice in 2..=12 {
            let rows = charts.morale.rows.iter();
            if rows.filter(|row| row.green.contains(&dice)).count() != 1 {
                let cause = format!("exactly one row's `green` should hold a roll of {dice}");
                return Err(DataError::in_file("morale.csv", cause));
            }
        }
        Ok(charts)
    }

    /// `None` where the gait may not go.
    pub fn cost(&self, row: usize, gait: Gait) -> Option<u8> {
        self.movement.rows[row][gait as usize]
    }

    pub fn stacking(&self, terrain: Terrain) -> &Stacking {
        &self.stacking.rows[terrain as usize]
    }

    pub fn morale(&self, rating: u8) -> &Morale {
        &self.morale.rows[usize::from(rating.clamp(1, 5)) - 1]
    }
}
