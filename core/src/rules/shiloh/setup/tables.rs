//! The charts: figures, terrain, ranges, odds, and the combat and cohesion tables.

use std::ops::{Index, RangeInclusive};

use super::Terrain;
use super::cells::{self, Figure};
use crate::kit::cells::{Loaded, span};
use crate::rules::shiloh::ids::MOST_IDS;
use crate::rules::shiloh::order::Posture;
use crate::scenario::{Row, Source};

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

const MOST_RETREAT: u8 = 4;
const MOST_RESULTS: usize = 8;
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

pub struct Odds {
    pub percent: u16,
    pub shift: Figure,
}

/// From the mildest test up. Fire has no Close Fight: there a miss is a miss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    CloseFight,
    Routine,
    Tough,
    Severe,
}

impl Severity {
    pub fn name(self) -> &'static str {
        ["Close Fight", "Routine", "Tough", "Severe"][self as usize]
    }
}

/// One cell of the Combat Results Table: the modified CRs that each coloured box catches.
#[derive(Clone)]
pub struct Boxes {
    pub boxes: Vec<(Severity, RangeInclusive<u8>)>,
    pub stand_in: bool,
}

impl Boxes {
    pub fn test(&self, cohesion: u8) -> Option<Severity> {
        let caught = self.boxes.iter().find(|(_, crs)| crs.contains(&cohesion));
        caught.map(|(severity, _)| *severity)
    }

    fn read(row: Row<'_>, column: &str) -> Loaded<Boxes> {
        let fault = || {
            row.expected(
                column,
                "none, or boxes that run on from CR 0, like S0 T1..2 R3..5",
            )
        };
        let mut boxes: Vec<(Severity, RangeInclusive<u8>)> = Vec::new();
        let cell = row.required(column)?.to_uppercase();
        for word in cell.split_whitespace().filter(|_| cell != "NONE") {
            let (severity, crs) = match word.split_at_checked(1) {
                Some(("S", crs)) => (Severity::Severe, crs),
                Some(("T", crs)) => (Severity::Tough, crs),
                Some(("R", crs)) => (Severity::Routine, crs),
                _ => return Err(fault()),
            };
            let next = boxes.last().map_or(0, |(_, crs)| crs.end() + 1);
            let milder = boxes.last().is_none_or(|(last, _)| severity < *last);
            let fits = |crs: &RangeInclusive<u8>| milder && *crs.start() == next && *crs.end() < 20;
            boxes.push((severity, span(crs).filter(fits).ok_or_else(fault)?));
        }
        let stand_in = row.is_stand_in(column)?;
        Ok(Boxes { boxes, stand_in })
    }
}

pub struct Column {
    pub name: String,
    pub least: u8,
    /// For each of the 36 rolls.
    cells: Vec<Boxes>,
}

impl Column {
    pub fn cell(&self, red: u8, white: u8) -> &Boxes {
        &self.cells[face(red) * 6 + face(white)]
    }

    /// How many of the 36 rolls call for a test.
    pub fn hits(&self, cohesion: u8) -> usize {
        let cells = self.cells.iter();
        cells.filter(|cell| cell.test(cohesion).is_some()).count()
    }
}

/// The index of a die's face.
pub fn face(face: u8) -> usize {
    usize::from(face.clamp(1, 6) - 1)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    Deplete,
    MoraleHit,
    BreakTest,
    Retreat(u8),
}

#[derive(Clone, Copy, Debug)]
pub enum Effect {
    Lead(Harm),
    /// Every unit in the hex under attack.
    All(Harm),
    Attacker(Harm),
    AllAttackers(Harm),
    Panic(u8),
}

/// One cell of a cohesion table.
pub struct Results {
    pub text: String,
    pub effects: Vec<Effect>,
    pub stand_in: bool,
}

impl Results {
    fn read(row: Row<'_>, column: &str, close: bool) -> Loaded<Results> {
        let text = row.required(column)?.to_uppercase();
        let effect = |word: &str| {
            let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
            let count = word[letters.len()..].parse().ok();
            let count = count.filter(|count| (1..=MOST_RETREAT).contains(count));
            Some(match word {
                "D" => Effect::Lead(Harm::Deplete),
                "DA" => Effect::All(Harm::Deplete),
                "M" => Effect::Lead(Harm::MoraleHit),
                "MA" => Effect::All(Harm::MoraleHit),
                "BT" => Effect::Lead(Harm::BreakTest),
                "AD" if close => Effect::Attacker(Harm::Deplete),
                "AM" if close => Effect::Attacker(Harm::MoraleHit),
                _ => match letters {
                    "R" => Effect::Lead(Harm::Retreat(count?)),
                    "RA" => Effect::All(Harm::Retreat(count?)),
                    "AR" if close => Effect::AllAttackers(Harm::Retreat(count?)),
                    "P" => Effect::Panic(count?),
                    _ => return None,
                },
            })
        };
        let words = text.split_whitespace().filter(|_| text != "NONE");
        let effects: Option<Vec<Effect>> = words.map(effect).collect();
        let effects = effects.filter(|effects| effects.len() <= MOST_RESULTS);
        let wanted =
            "none, or some of D DA M MA BT R1 RA1 P1 (1 to 4), and in close combat AD AM AR1";
        Ok(Results {
            effects: effects.ok_or_else(|| row.expected(column, wanted))?,
            text: text.replace("NONE", "no effect"),
            stand_in: row.is_stand_in(column)?,
        })
    }
}

/// The Close Combat table's four tests, then the Fire Combat table's three.
const TESTS: [&str; 7] = [
    "close fight",
    "close routine",
    "close tough",
    "close severe",
    "fire routine",
    "fire tough",
    "fire severe",
];

pub struct Tables {
    figures: Vec<Figure>,
    going: Vec<Going>,
    pub weapons: Vec<Weapon>,
    /// From the lowest odds up.
    pub odds: Vec<Odds>,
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

    /// 12.1 and 12.2: the red die reads Depletion, the white die Skedaddle.
    pub fn cohesion(&self, close: bool, severity: Severity, red: u8, white: u8) -> [&Results; 2] {
        let test = severity as usize + if close { 0 } else { 3 };
        let row = |die: u8| &self.cohesion[test * 6 + face(die)];
        [&row(red)[0], &row(white)[1]]
    }
}

fn figures(source: &Source) -> Loaded<Vec<Figure>> {
    let sheet = source.sheet("figures.csv", &["figure", "value", "origin"])?;
    let names: Vec<&str> = FIGURES.iter().map(|(name, _)| *name).collect();
    let rows = sheet.rows_for("figure", &names)?.into_iter();
    rows.zip(FIGURES)
        .map(|(row, (_, range))| cells::figure(row, "value", range.clone()))
        .collect()
}

fn going(source: &Source) -> Loaded<Vec<Going>> {
    let columns = [
        "terrain",
        "infantry_mp",
        "artillery_mp",
        "fire_shift",
        "assault_shift",
        "origin",
    ];
    let sheet = source.sheet("terrain.csv", &columns)?;
    let rows = sheet.rows_for("terrain", &Terrain::ALL.map(|(name, _)| name))?;
    let read = |(row, (_, terrain)): (Row<'_>, (&str, Terrain))| {
        let least = u8::from(!matches!(terrain, Terrain::Creek | Terrain::Ravine));
        Ok(Going {
            infantry: row.optional("infantry_mp", least..=20)?,
            artillery: row.optional("artillery_mp", least..=20)?,
            fire_shift: row.number("fire_shift", -9..=9)?,
            assault_shift: row.number("assault_shift", -9..=9)?,
            cost_stand_in: row.is_stand_in("infantry_mp")? || row.is_stand_in("artillery_mp")?,
            shift_stand_in: row.is_stand_in("fire_shift")?,
        })
    };
    rows.into_iter().zip(Terrain::ALL).map(read).collect()
}

fn weapons(source: &Source) -> Loaded<Vec<Weapon>> {
    let columns = [
        "weapon",
        "canister",
        "effective",
        "long",
        "extreme",
        "origin",
    ];
    let sheet = source.sheet("ranges.csv", &columns)?;
    sheet.keyed("weapon", MOST_IDS)?;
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
    sheet.rows().map(read).collect()
}

fn odds(source: &Source) -> Loaded<Vec<Odds>> {
    let sheet = source.sheet("odds.csv", &["odds", "percent", "shift", "origin"])?;
    sheet.keyed("odds", MOST_IDS)?;
    let read = |row: Row<'_>| {
        Ok(Odds {
            percent: row.number("percent", 101..=2000)?,
            shift: cells::figure(row, "shift", 0..=9)?,
        })
    };
    let mut odds: Vec<Odds> = sheet.rows().map(read).collect::<Loaded<_>>()?;
    odds.sort_by_key(|odds| odds.percent);
    Ok(odds)
}

/// Every roll of two dice, read as tens and ones, within a span such as "44..46".
pub fn rolls(text: &str) -> Option<impl Iterator<Item = usize> + use<>> {
    let index = |roll: u8| {
        let dice = [roll / 10, roll % 10];
        let shown = dice.iter().all(|die| (1..=6).contains(die));
        shown.then(|| face(dice[0]) * 6 + face(dice[1]))
    };
    let span = span(text)?;
    Some(index(*span.start())?..=index(*span.end())?)
}

fn columns(source: &Source) -> Loaded<Vec<Column>> {
    let sheet = source.sheet("combat.csv", &["roll", "c", "origin"])?;
    let mut by_roll: [Option<Row<'_>>; 36] = [None; 36];
    for row in sheet.rows() {
        let rolls = rolls(row.text("roll")).ok_or_else(|| row.expected("roll", "like 44..46"))?;
        for roll in rolls {
            if by_roll[roll].replace(row).is_some() {
                return Err(row.error("this row repeats a roll of an earlier one"));
            }
        }
    }
    if let Some(gap) = by_roll.iter().position(Option::is_none) {
        let (red, white) = (gap / 6 + 1, gap % 6 + 1);
        return Err(sheet.error(format!("no row has the roll {red}{white}")));
    }
    let mut columns = Vec::new();
    let mut next = 0;
    for heading in sheet.columns() {
        if matches!(heading.as_str(), "roll" | "origin" | "") {
            continue;
        }
        let span = if heading == "c" {
            Some(0..=0)
        } else {
            span(heading)
        };
        let Some(span) = span.filter(|span| *span.start() == next && *span.end() < 100) else {
            let cause = format!(
                "column `{heading}` should start at {next}: the columns run C, 1, 2 and on, like 6..7"
            );
            return Err(sheet.error(cause));
        };
        next = span.end() + 1;
        let rows = by_roll.iter().flatten();
        columns.push(Column {
            name: heading
                .to_uppercase()
                .replace("..99", "+")
                .replace("..", "-"),
            least: *span.start(),
            cells: rows
                .map(|row| Boxes::read(*row, heading))
                .collect::<Loaded<_>>()?,
        });
    }
    Ok(columns)
}

fn cohesion(source: &Source) -> Loaded<Vec<[Results; 2]>> {
    let sheet = source.sheet(
        "cohesion.csv",
        &["test", "depletion", "skedaddle", "origin"],
    )?;
    let keys = TESTS.map(|test| FACES.map(|face| format!("{test} {face}")));
    let keys = keys.as_flattened();
    let rows = sheet.rows_for("test", keys)?.into_iter();
    let read = |(row, key): (Row<'_>, &String)| {
        let read = |column| Results::read(row, column, key.starts_with("close"));
        Ok([read("depletion")?, read("skedaddle")?])
    };
    rows.zip(keys).map(read).collect()
}

fn confusion(source: &Source) -> Loaded<Vec<(Posture, bool)>> {
    let sheet = source.sheet("confusion.csv", &["face", "order", "origin"])?;
    let orders = Posture::FULL.map(|posture| (posture.word(), posture));
    let rows = sheet.rows_for("face", &FACES)?.into_iter();
    rows.map(|row| Ok((row.one_of("order", &orders)?, row.is_stand_in("order")?)))
        .collect()
}
