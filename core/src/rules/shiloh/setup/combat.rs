//! The Combat Results Table and the two cohesion tables.

use std::ops::RangeInclusive;

use super::tables::FACES;
use crate::kit::cells::span;
use crate::rules::shiloh::prelude::*;

pub const MOST_RETREAT: u8 = 4;
const MOST_RESULTS: usize = 8;

terms! {
    /// From the mildest test up. Fire has no Close Fight: there a miss is a miss.
    Severity { CloseFight = "Close Fight", Routine = "Routine", Tough = "Tough", Severe = "Severe" }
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

variants_are_facts!(Harm {
    Deplete => ("deplete", 0),
    MoraleHit => ("morale hit", 0),
    BreakTest => ("break test", 0),
    Retreat(hexes) => ("retreat", hexes),
});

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

pub fn columns(source: &Source) -> Loaded<Vec<Column>> {
    let sheet = source.chart("combat.csv", "roll c")?;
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

pub fn cohesion(source: &Source) -> Loaded<Vec<[Results; 2]>> {
    let sheet = source.chart("cohesion.csv", "test depletion skedaddle")?;
    let keys = TESTS.map(|test| FACES.map(|face| format!("{test} {face}")));
    let keys = keys.as_flattened();
    let rows = sheet.rows_for("test", keys)?.into_iter();
    let read = |(row, key): (Row<'_>, &String)| {
        let read = |column| Results::read(row, column, key.starts_with("close"));
        Ok([read("depletion")?, read("skedaddle")?])
    };
    rows.zip(keys).map(read).collect()
}
