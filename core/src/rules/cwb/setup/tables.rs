//! The series' charts. Loading leaves no gap in them, so that a look-up cannot fail.

use super::cells::{Files, each};
use crate::rules::cwb::prelude::*;
use crate::scenario::DataError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FireResult {
    Nothing,
    /// A morale check, so many rows up.
    Check(i8),
    /// In halves.
    Losses(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoraleResult {
    pub mood: Option<Mood>,
    pub back: u8,
    pub stragglers: u8,
}

const fn result(mood: Option<Mood>, back: u8, stragglers: u8) -> MoraleResult {
    MoraleResult {
        mood,
        back,
        stragglers,
    }
}

pub const ROUT: MoraleResult = result(Some(Mood::Routed), 2, 3);

/// The headings of the Morale Table.
const MORALE_RESULTS: [(&str, MoraleResult); 7] = [
    ("blood_lust", result(Some(Mood::BloodLust), 0, 0)),
    ("no_effect", result(None, 0, 0)),
    ("shaken", result(Some(Mood::Shaken), 0, 0)),
    ("shaken_back_1", result(Some(Mood::Shaken), 1, 0)),
    (
        "disorganized_back_1",
        result(Some(Mood::Disorganized), 1, 0),
    ),
    (
        "disorganized_back_2",
        result(Some(Mood::Disorganized), 2, 1),
    ),
    ("routed", ROUT),
];
const MORALE_ROWS: usize = 15;

/// The least fire points of each column of the Fire Combat Table, and its heading.
pub const FIRE_COLUMNS: [(u32, &str); 11] = [
    (0, "<1"),
    (1, "1"),
    (2, "2"),
    (3, "3-4"),
    (5, "5-6"),
    (7, "7-8"),
    (9, "9-11"),
    (12, "12-14"),
    (15, "15-17"),
    (18, "18-20"),
    (21, "21+"),
];

/// The least range of each column of the artillery table. Range 0 is close combat.
const GUN_RANGES: [u32; 6] = [0, 1, 2, 4, 7, 9];

pub fn fire_column(points: u32) -> usize {
    let column = FIRE_COLUMNS.iter().rposition(|(least, _)| points >= *least);
    column.unwrap_or(0)
}

pub fn gun_column(range: u32) -> usize {
    let column = GUN_RANGES.iter().rposition(|least| range >= *least);
    column.unwrap_or(0)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Odds {
    Attacker,
    Defender,
    Reroll,
}

/// A row of the movement chart, in half movement points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Costs {
    pub allowance: u8,
    pub change: u8,
    /// `None` for a formation that cannot move.
    pub clear: Option<u8>,
    /// `None` for a formation that gains nothing from roads, and cannot use bridges.
    pub primary: Option<u8>,
    pub secondary: Option<u8>,
    pub forest: u8,
    pub stream: u8,
    pub uphill: u8,
    pub ford: u8,
}

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub command_points: u8,
    pub initiative: u8,
    pub stoppage: [u8; 4],
}

#[derive(Clone, Copy, Debug)]
pub struct OrderCost {
    pub points: u8,
    pub acceptance: i8,
}

macro_rules! modifiers {
    ($($name:ident),+ $(,)?) => {
        /// The shifts and die roll modifiers under the tables.
        pub struct Modifiers { $(pub $name: i8),+ }

        impl Modifiers {
            fn load(files: Files<'_>) -> Loaded<Modifiers> {
                let keys = [$(stringify!($name).replace('_', " ")),+];
                let read = |row: Row<'_>| row.number("value", -15..=15);
                let mut values = files.table("modifiers.csv", "modifier value", keys, read)?.into_iter();
                Ok(Modifiers { $($name: values.next().unwrap_or(0)),+ })
            }
        }
    };
}

modifiers! {
    fire_night, fire_low_ammunition, fire_exposed, fire_mounted, fire_slope, fire_cover,
    fire_flanked_defender, stragglers_disordered, stragglers_broken, recovery_night, morale_cover,
    morale_with_guns, morale_low_ammunition, morale_shaken, morale_disorganized, morale_routed,
    morale_night, morale_wrecked, morale_wrecked_division, morale_defender, morale_attacker,
    morale_exposed, odds_defender_wrecked, odds_defender_wrecked_division, odds_attacker_wrecked,
    stoppage_night,
}

pub struct Tables {
    pub modifiers: Modifiers,
    fire: Vec<[FireResult; 11]>,
    acceptance: Vec<[Reception; 7]>,
    gunnery: Vec<[u8; 6]>,
    musketry: Vec<[u8; 3]>,
    morale: Vec<Vec<MoraleResult>>,
    morale_rows: [usize; 5],
    stragglers: Vec<[u8; 5]>,
    recovery: Vec<[u8; 5]>,
    odds: Vec<[Odds; 5]>,
    gun_loss: Vec<u8>,
    stoppage: Vec<[u8; 7]>,
    ratings: Vec<Rating>,
    order_costs: Vec<OrderCost>,
    movement: Vec<Costs>,
}

fn fire_result(row: Row<'_>, column: &str) -> Loaded<FireResult> {
    match row.text(column).to_lowercase().as_str() {
        "none" => Ok(FireResult::Nothing),
        "m" => Ok(FireResult::Check(0)),
        "m1" => Ok(FireResult::Check(1)),
        "m2" => Ok(FireResult::Check(2)),
        _ => row
            .halves(column, 1..=60)
            .map(FireResult::Losses)
            .map_err(|_| row.expected(column, "none, m, m1, m2 or a loss such as 1.5")),
    }
}

/// The result of each of the 36 rolls, from spans such as `11..16`.
fn morale_row(row: Row<'_>) -> Loaded<Vec<MoraleResult>> {
    let place = |roll: &str| match roll.trim().as_bytes() {
        [tens @ b'1'..=b'6', ones @ b'1'..=b'6'] => {
            Some(usize::from((tens - b'1') * 6 + (ones - b'1')))
        }
        _ => None,
    };
    let mut results = Vec::new();
    for (column, result) in MORALE_RESULTS {
        let cell = row.text(column).replace('…', "..");
        let (low, high) = cell.split_once("..").unwrap_or((&cell, &cell));
        match place(low).zip(place(high)) {
            Some((low, high)) if low == results.len() && low <= high => {
                results.resize(high + 1, result)
            }
            _ if cell.is_empty() => {}
            _ => {
                return Err(row.expected(
                    column,
                    "the rolls that follow the last column's, such as 21..54",
                ));
            }
        }
    }
    match results.len() {
        36 => Ok(results),
        _ => Err(row.error("this row must cover every roll from 11 to 66")),
    }
}

fn movement_row(row: Row<'_>) -> Loaded<Costs> {
    let cost = |column: &str| row.filled(column, |column| row.halves(column, 1..=60));
    let extra = |column: &str| {
        Ok(row
            .filled(column, |column| row.halves(column, 0..=60))?
            .unwrap_or(0))
    };
    Ok(Costs {
        allowance: row.halves("allowance", 2..=60)?,
        change: extra("change")?,
        clear: cost("clear")?,
        primary: cost("primary")?,
        secondary: cost("secondary")?,
        forest: cost("forest")?.unwrap_or(2),
        stream: extra("stream")?,
        uphill: extra("uphill")?,
        ford: extra("ford")?,
    })
}

/// A table whose last `N` columns hold cells of one kind.
fn grid<T, const N: usize>(
    files: Files<'_>,
    (file, columns): (&str, &str),
    keys: impl IntoIterator<Item = impl ToString>,
    cell: impl Fn(Row<'_>, &str) -> Loaded<T>,
) -> Loaded<Vec<[T; N]>> {
    files.table(file, columns, keys, |row| {
        each(columns, |column| cell(row, column))
    })
}

impl Tables {
    pub fn load(files: Files<'_>) -> Loaded<Tables> {
        const FIRE: &str =
            "dice from_0 from_1 from_2 from_3 from_5 from_7 from_9 from_12 from_15 from_18 from_21";
        const ACCEPTANCE: &str = "dice lowest from_minus_2 from_0 from_2 from_4 from_6 from_8";
        const GUNNERY: &str = "gun_points close from_1 from_2 from_4 from_7 from_9";
        const ODDS: &str = "die one_to_two one_to_one two_to_one three_to_one four_to_one";
        const STOPPAGE: &str = "wrecked of_1 of_2 of_3 of_4 of_5 of_6 of_7";
        const RATINGS: &str =
            "rating command_points initiative stoppage_1 stoppage_2 stoppage_3 stoppage_4";
        const MOVEMENT: &str =
            "formation allowance change clear primary secondary forest stream uphill ford";
        let points = |row: Row<'_>, column: &str| row.halves(column, 0..=60);
        let small = |row: Row<'_>, column: &str| row.number(column, 0..=9);
        let winners = [
            ("attacker", Odds::Attacker),
            ("defender", Odds::Defender),
            ("reroll", Odds::Reroll),
        ];
        let columns = format!(
            "row morale {}",
            MORALE_RESULTS.map(|(name, _)| name).join(" ")
        );
        let morale = files.table("morale.csv", &columns, 1..=MORALE_ROWS, |row| {
            Ok((row.text("morale").to_owned(), morale_row(row)?))
        })?;
        let morale_rows = each("A B C D E", |grade| {
            let row = morale
                .iter()
                .position(|(letter, _)| names::same(letter, grade));
            let cause = format!("no row is marked as that of morale {grade}");
            row.ok_or_else(|| DataError::in_file("morale.csv", cause))
        })?;
        let straggler_rolls =
            ["low", "high"].map(|half| (1..=8).map(move |die| format!("{half} {die}")));
        let levels = ["A", "B", "C", "A plus", "B plus", "C plus"];
        let choices = ["oral", "written", "in person", "simple", "complex"];
        let formations = Formation::NAMED.iter().map(|(name, _)| name);
        Ok(Tables {
            modifiers: Modifiers::load(files)?,
            fire: grid(files, ("fire.csv", FIRE), 2..=12, fire_result)?,
            acceptance: grid(
                files,
                ("acceptance.csv", ACCEPTANCE),
                2..=12,
                |row, column| row.one_of(column, Reception::NAMED),
            )?,
            gunnery: grid(files, ("gunnery.csv", GUNNERY), 1..=5, points)?,
            musketry: grid(
                files,
                ("musketry.csv", "level close range_1 range_2"),
                levels,
                points,
            )?,
            morale: morale.into_iter().map(|(_, results)| results).collect(),
            morale_rows,
            stragglers: grid(
                files,
                ("stragglers.csv", "roll a b c d e"),
                straggler_rolls.into_iter().flatten(),
                small,
            )?,
            recovery: grid(files, ("recovery.csv", "die a b c d e"), 1..=6, small)?,
            odds: grid(files, ("odds.csv", ODDS), 1..=6, |row, column| {
                row.one_of(column, &winners)
            })?,
            gun_loss: files.table("gun_loss.csv", "die gun_points", 1..=6, |row| {
                small(row, "gun_points")
            })?,
            stoppage: grid(files, ("stoppage.csv", STOPPAGE), 0..=8, |row, column| {
                row.number(column, 1..=4)
            })?,
            ratings: files.table("ratings.csv", RATINGS, 0..=4, |row| {
                Ok(Rating {
                    command_points: row.number("command_points", 0..=40)?,
                    initiative: row.number("initiative", 3..=13)?,
                    stoppage: each(RATINGS, |column| row.number(column, 2..=13))?,
                })
            })?,
            order_costs: files.table(
                "order_costs.csv",
                "choice cost acceptance",
                choices,
                |row| {
                    Ok(OrderCost {
                        points: row.number("cost", 1..=20)?,
                        acceptance: row.number("acceptance", -9..=9)?,
                    })
                },
            )?,
            movement: files.table("movement.csv", MOVEMENT, formations, movement_row)?,
        })
    }

    pub fn fire(&self, column: u8, dice: u8) -> FireResult {
        clamped(&self.fire, i32::from(dice) - 2)[usize::from(column)]
    }

    /// 10.1f: one column to the left if the receiver has an order already.
    pub fn acceptance(&self, value: i8, has_orders: bool, dice: u8) -> Reception {
        let column = (i32::from(value).div_euclid(2) + 2).clamp(0, 6) - i32::from(has_orders);
        *clamped(&clamped(&self.acceptance, i32::from(dice) - 2)[..], column)
    }

    /// 26.3: half fire points of guns that share a column, read five at a time.
    pub fn gunnery(&self, guns: u32, column: usize) -> u32 {
        let read = |guns: u32| u32::from(self.gunnery[guns as usize - 1][column]);
        let rest = guns % 5;
        guns / 5 * read(5) + if rest > 0 { read(rest) } else { 0 }
    }

    /// 20.1: half fire points of up to an A of small arms.
    pub fn musketry(&self, level: u8, plus: bool, range: u32) -> u32 {
        let rows = &self.musketry[if plus { 3 } else { 0 }..];
        let parts = [level / 4, level % 4 / 2, level % 2].into_iter().zip(rows);
        parts
            .map(|(count, row)| u32::from(count * clamped(row, range as i32)))
            .sum()
    }

    /// The row, counted from 0, after moving `up` from a grade's own.
    pub fn morale_row(&self, grade: Grade, up: i32) -> usize {
        (self.morale_rows[grade as usize] as i32 - up).clamp(0, MORALE_ROWS as i32 - 1) as usize
    }

    pub fn morale(&self, row: usize, tens: u8, ones: u8) -> MoraleResult {
        *clamped(
            &self.morale[row],
            (i32::from(tens) - 1) * 6 + i32::from(ones) - 1,
        )
    }

    pub fn stragglers(&self, high: bool, grade: Grade, die: i32) -> u8 {
        clamped(&self.stragglers[if high { 8..16 } else { 0..8 }], die - 1)[grade as usize]
    }

    pub fn recovery(&self, grade: Grade, die: i32) -> u8 {
        clamped(&self.recovery, die - 1)[grade as usize]
    }

    /// `ratio` is the attacker's strength over the defender's, rounded down.
    pub fn odds(&self, ratio: u8, die: i32) -> Odds {
        *clamped(&clamped(&self.odds, die - 1)[..], ratio.into())
    }

    pub fn gun_loss(&self, die: u8) -> u8 {
        *clamped(&self.gun_loss, i32::from(die) - 1)
    }

    /// 10.3a: the least roll that passes.
    pub fn stoppage(&self, divisions: usize, wrecked: usize, rating: u8) -> u8 {
        let value = *clamped(
            &clamped(&self.stoppage, wrecked as i32)[..],
            divisions as i32 - 1,
        );
        self.rating(rating).stoppage[usize::from(value) - 1]
    }

    pub fn rating(&self, rating: u8) -> Rating {
        *clamped(&self.ratings, rating.into())
    }

    pub fn method(&self, method: Method) -> OrderCost {
        self.order_costs[method as usize]
    }

    pub fn mission(&self, mission: Mission) -> OrderCost {
        self.order_costs[if mission == Mission::Attack { 4 } else { 3 }]
    }

    pub fn costs(&self, formation: Formation) -> &Costs {
        &self.movement[formation as usize]
    }
}

/// Rolls and shifts beyond a table's end read its last line.
fn clamped<T>(items: &[T], at: i32) -> &T {
    &items[at.clamp(0, items.len() as i32 - 1) as usize]
}
