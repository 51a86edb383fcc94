//! The charts: figures, terrain, ranges, odds and Command Confusion, and look-ups in all of them.

use std::ops::{Index, RangeInclusive};

use super::combat::{Column, MOST_RETREAT, Results, Severity, cohesion, columns, face};
use crate::rules::shiloh::prelude::*;

macro_rules! figures {
    ($($figure:ident $name:literal $range:expr;)+) => {
        /// The rows of `figures.csv`.
        #[derive(Clone, Copy)]
        pub enum Fig { $($figure),+ }
        const FIGURES: &[(&str, RangeInclusive<u8>)] = &[$(($name, $range)),+];
    };
}

figures! {
    Stacking "stacking" 1..=99;
    BatteryStacking "battery-stacking" 1..=200;
    AttackMp "attack-mp" 1..=20;
    DefendMp "defend-mp" 1..=20;
    ManeuverMp "maneuver-mp" 1..=20;
    BatteryMp "battery-mp" 1..=20;
    DotMp "dot-mp" 0..=9;
    FallBackHexes "fall-back-hexes" 1..=4;
    WoodsBatterySp "woods-battery-sp" 1..=99;
    OpportunityFire "opportunity-fire" 1..=100;
    LowAmmoFire "low-ammo-fire" 1..=100;
    LimitedRange "limited-range" 1..=30;
    OverUnitShift "over-unit-shift" 0..=9;
    ObscuredShift "obscured-shift" 0..=9;
    CohesionShift "cohesion-shift" 0..=9;
    SmoothboreShift "smoothbore-shift" 0..=9;
    FlankShift "flank-shift" 0..=9;
    UphillShift "uphill-shift" 0..=9;
    LoneBatteryShift "lone-battery-shift" 0..=9;
    PanicCr "panic-cr" 0..=9;
    PanicHexes "panic-hexes" 1..=MOST_RETREAT;
    AdvanceHexes "advance-hexes" 1..=3;
    AlarmRange "alarm-range" 0..=20;
    RebuildRange "rebuild-range" 1..=20;
    Rebuilds "rebuilds" 0..=20;
    LongRoll "long-roll" 0..=6;
}

pub const FACES: [&str; 6] = ["1", "2", "3", "4", "5", "6"];

pub struct Going {
    /// `None` where it cannot enter. A creek or ravine adds its cost to that of the hex.
    pub infantry: Option<u8>,
    pub artillery: Option<u8>,
    pub fire_shift: i8,
    pub assault_shift: i8,
    pub cost_stand_in: bool,
    pub shift_stand_in: bool,
}

pub struct Weapon {
    /// Such as "infantry RS".
    pub name: String,
    /// Where each of `Weapon::BANDS` ends.
    pub ranges: [Option<u8>; 4],
    pub stand_in: bool,
}

impl Weapon {
    const BANDS: [(&str, u32); 4] = [
        ("canister", 150),
        ("effective", 100),
        ("long", 50),
        ("extreme", 25),
    ];

    /// The name of the band at a range, and the per cent of strength that fires there.
    pub fn band(&self, range: u32) -> Option<(&'static str, u32)> {
        let within = |end: &Option<u8>| end.is_some_and(|end| range <= end.into());
        Some(Weapon::BANDS[self.ranges.iter().position(within)?])
    }

    /// The per cent of strength that fires at a range: none, beyond its reach.
    pub fn percent(&self, range: u32) -> u32 {
        self.band(range).map_or(0, |(_, percent)| percent)
    }

    pub fn reach(&self) -> u32 {
        self.ranges
            .iter()
            .flatten()
            .last()
            .map_or(0, |end| (*end).into())
    }

    pub fn letters(&self) -> &str {
        self.name.rsplit(' ').next().unwrap_or_default()
    }
}

struct Odds {
    percent: u16,
    shift: Figure,
}

pub struct Tables {
    figures: Vec<Figure>,
    going: Vec<Going>,
    pub weapons: Vec<Weapon>,
    /// From the lowest odds up.
    odds: Vec<Odds>,
    /// From the C column up.
    pub columns: Vec<Column>,
    cohesion: Vec<[Results; 2]>,
    /// The order that Command Confusion gives on each face, and whether it is a stand-in.
    pub confusion: Vec<(Posture, bool)>,
}

impl Index<Fig> for Tables {
    type Output = Figure;

    fn index(&self, figure: Fig) -> &Figure {
        &self.figures[figure as usize]
    }
}

impl Index<Terrain> for Tables {
    type Output = Going;

    fn index(&self, terrain: Terrain) -> &Going {
        &self.going[terrain as usize]
    }
}

impl Tables {
    pub fn load(source: &Source) -> Loaded<Tables> {
        Ok(Tables {
            figures: figures(source)?,
            going: going(source)?,
            weapons: weapons(source)?,
            odds: odds(source)?,
            columns: columns(source)?,
            cohesion: cohesion(source)?,
            confusion: confusion(source)?,
        })
    }

    /// Less than one whole SP fires on the C column.
    pub fn column_for(&self, strength: u32) -> usize {
        let reached = |column: &Column| u32::from(column.least) <= strength;
        self.columns.iter().rposition(reached).unwrap_or(0)
    }

    /// The columns that the odds between two strengths are worth to the greater.
    pub fn odds_shift(&self, ours: u32, theirs: u32) -> Option<Figure> {
        let (more, less) = (ours.max(theirs), ours.min(theirs));
        let reached = |odds: &&Odds| 100 * more >= u32::from(odds.percent) * less;
        self.odds.iter().rfind(reached).map(|odds| odds.shift)
    }

    /// 12.1 and 12.2: the red die reads Depletion, the white die Skedaddle.
    pub fn cohesion(&self, close: bool, severity: Severity, red: u8, white: u8) -> [&Results; 2] {
        let test = severity as usize + if close { 0 } else { 3 };
        let row = |die: u8| &self.cohesion[test * 6 + face(die)];
        [&row(red)[0], &row(white)[1]]
    }
}

fn figures(source: &Source) -> Loaded<Vec<Figure>> {
    let sheet = source.chart("figures.csv", "figure value")?;
    let names: Vec<&str> = FIGURES.iter().map(|(name, _)| *name).collect();
    let rows = sheet.rows_for("figure", &names)?.into_iter();
    rows.zip(FIGURES)
        .map(|(row, (_, range))| row.figure("value", range.clone()))
        .collect()
}

fn going(source: &Source) -> Loaded<Vec<Going>> {
    let columns = "terrain infantry_mp artillery_mp fire_shift assault_shift";
    let sheet = source.chart("terrain.csv", columns)?;
    sheet.by_term("terrain", Terrain::NAMED, |row, terrain| {
        let least = u8::from(!matches!(terrain, Terrain::Creek | Terrain::Ravine));
        Ok(Going {
            infantry: row.optional("infantry_mp", least..=20)?,
            artillery: row.optional("artillery_mp", least..=20)?,
            fire_shift: row.number("fire_shift", -9..=9)?,
            assault_shift: row.number("assault_shift", -9..=9)?,
            cost_stand_in: row.is_stand_in("infantry_mp")? || row.is_stand_in("artillery_mp")?,
            shift_stand_in: row.is_stand_in("fire_shift")?,
        })
    })
}

fn weapons(source: &Source) -> Loaded<Vec<Weapon>> {
    let columns = "weapon canister effective long extreme";
    let sheet = source.roster("ranges.csv", columns, MOST_IDS)?;
    let read = |row: Row<'_>| {
        let mut ranges = [None; 4];
        for (end, (band, _)) in ranges.iter_mut().zip(Weapon::BANDS) {
            *end = row.optional(band, 1..=30)?;
        }
        if ranges[1].is_none() || !ranges.iter().flatten().is_sorted_by(|a, b| a < b) {
            return Err(row.error(
                "a weapon needs an effective range, and each range is longer than the last",
            ));
        }
        Ok(Weapon {
            name: row.text("weapon").to_uppercase(),
            ranges,
            stand_in: row.is_stand_in("effective")?,
        })
    };
    sheet.each(read)
}

fn odds(source: &Source) -> Loaded<Vec<Odds>> {
    let sheet = source.roster("odds.csv", "odds percent shift", MOST_IDS)?;
    let read = |row: Row<'_>| {
        Ok(Odds {
            percent: row.number("percent", 101..=2000)?,
            shift: row.figure("shift", 0..=9)?,
        })
    };
    let mut odds: Vec<Odds> = sheet.each(read)?;
    odds.sort_by_key(|odds| odds.percent);
    Ok(odds)
}

fn confusion(source: &Source) -> Loaded<Vec<(Posture, bool)>> {
    let sheet = source.chart("confusion.csv", "face order")?;
    let orders = Posture::FULL.map(|posture| (posture.name(), posture));
    let rows = sheet.rows_for("face", &FACES)?.into_iter();
    rows.map(|row| Ok((row.one_of("order", &orders)?, row.is_stand_in("order")?)))
        .collect()
}
