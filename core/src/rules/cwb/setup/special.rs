//! The two TOML files: the turn track, the area in play and the scenario's special rules.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::cells::Files;
use super::map::hex_numbers;
use crate::kit::wording::clock;
use crate::rules::cwb::prelude::*;
use crate::scenario::{DataError, MANIFEST};

pub const GAME: &str = "game.toml";
const MOST_DAYS: usize = 10;

/// What holds for every scenario of one game.
#[derive(Deserialize)]
pub struct GameFile {
    pub map: MapNotes,
    daylight: Daylight,
    pub attachments: AttachmentLimit,
    pub replacements: Replacements,
}

#[derive(Deserialize)]
pub struct MapNotes {
    pub river: String,
    pub shifted: Lines,
    pub credit: String,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Lines {
    Odd,
    Even,
}

#[derive(Deserialize)]
struct Daylight {
    dawn: u8,
    dusk: u8,
}

#[derive(Deserialize)]
pub struct AttachmentLimit {
    pub limit: u8,
}

#[derive(Deserialize)]
pub struct Replacements {
    pub rating: u8,
}

#[derive(Deserialize)]
pub struct Manifest {
    turns: Turns,
    area: Option<Area>,
    #[serde(default)]
    ammunition: BTreeMap<String, toml::Value>,
    silent: Option<Silent>,
    surprise: Option<Surprise<String>>,
    wading: Option<Wading>,
    held_back: Option<HeldBack>,
    #[serde(default)]
    borrowed: Vec<Borrowed<String, String>>,
}

#[derive(Deserialize)]
struct Turns {
    days: Vec<String>,
    first_hour: u8,
    last_hour: u8,
    first_player: String,
    #[serde(default)]
    halts: Vec<u16>,
}

#[derive(Deserialize)]
struct Area {
    blocks: Vec<[String; 2]>,
}

#[derive(Deserialize)]
struct Silent {
    side: String,
    until: u16,
}

#[derive(Deserialize)]
pub struct Surprise<C> {
    pub commands: Vec<C>,
    pub turn: u16,
    pub allowance: u8,
}

#[derive(Deserialize)]
struct Wading {
    from: u16,
    option: Option<String>,
}

#[derive(Deserialize)]
struct HeldBack {
    command: String,
    bank: String,
}

/// Brigades that trace their radius to another division's leader for a time.
#[derive(Deserialize)]
pub struct Borrowed<U, C> {
    pub brigades: Vec<U>,
    pub division: C,
    pub until: Option<u16>,
    pub until_orders_to: Option<C>,
}

pub struct Turn {
    pub label: String,
    pub day: u8,
    pub night: bool,
    pub on_the_hour: bool,
}

pub struct Special {
    pub first_player: Seat,
    /// Turns after which the players may agree to stop.
    pub halts: Vec<u16>,
    /// `None` is unlimited.
    pub ammunition: PerSeat<Option<u16>>,
    /// The first turn on which the army commander may issue orders.
    pub orders_from: PerSeat<u16>,
    pub surprise: Option<Surprise<CommandId>>,
    pub wading_from: Option<u16>,
    /// A command that keeps off a bank while its order is in delay.
    pub held_back: Option<(CommandId, u8)>,
    pub borrowed: Vec<Borrowed<UnitId, CommandId>>,
}

fn fault(cause: impl Into<String>) -> DataError {
    DataError::in_file(MANIFEST, cause)
}

impl Manifest {
    /// 4.0: half-hour turns by day, and hourly ones by night.
    pub fn turns(&self, game: &GameFile) -> Loaded<Vec<Turn>> {
        let Turns {
            days,
            first_hour,
            last_hour,
            ..
        } = &self.turns;
        let Daylight { dawn, dusk } = game.daylight;
        if dawn > dusk || dusk > 23 {
            return Err(DataError::in_file(
                GAME,
                "`dawn` and `dusk` are hours from 0 to 23, dawn first",
            ));
        }
        let backwards = days.len() == 1 && last_hour < first_hour;
        if !(1..=MOST_DAYS).contains(&days.len()) || *first_hour.max(last_hour) > 23 || backwards {
            return Err(fault(format!(
                "[turns] needs 1 to {MOST_DAYS} `days`, and hours from 0 to 23 that run forward"
            )));
        }
        let light = 2 * usize::from(dawn)..=2 * usize::from(dusk);
        let span =
            2 * usize::from(*first_hour)..=48 * (days.len() - 1) + 2 * usize::from(*last_hour);
        let turns = span
            .filter(|half| half % 2 == 0 || light.contains(&(half % 48)))
            .map(|half| {
                let (day, time) = (half / 48, clock(30 * half as u32));
                Turn {
                    label: if days.len() > 1 {
                        format!("{} {time}", days[day])
                    } else {
                        time
                    },
                    day: day as u8,
                    night: !light.contains(&(half % 48)),
                    on_the_hour: half % 2 == 0,
                }
            });
        Ok(turns.collect())
    }

    /// Tells whether the hex with these numbers is in play.
    pub fn area(&self) -> Loaded<impl Fn((u8, u8)) -> bool + use<>> {
        let corner = |name: &String| {
            hex_numbers(name).ok_or_else(|| fault(format!("[area]: `{name}` is not a hex")))
        };
        let mut blocks = Vec::new();
        for [a, b] in self.area.iter().flat_map(|area| &area.blocks).take(100) {
            let (a, b) = (corner(a)?, corner(b)?);
            blocks.push((a.0.min(b.0)..=a.0.max(b.0), a.1.min(b.1)..=a.1.max(b.1)));
        }
        Ok(move |(line, place)| {
            blocks.is_empty()
                || blocks
                    .iter()
                    .any(|(lines, places)| lines.contains(&line) && places.contains(&place))
        })
    }

    pub fn special(self, files: Files<'_>, map: &Map, forces: &Forces) -> Loaded<Special> {
        let command = |name: &String| forces.command_named(name).map_err(fault);
        let mut special = Special {
            first_player: files.seat(&self.turns.first_player).map_err(fault)?,
            halts: self.turns.halts,
            ammunition: PerSeat::default(),
            orders_from: PerSeat::default(),
            surprise: None,
            wading_from: None,
            held_back: None,
            borrowed: Vec::new(),
        };
        for (side, points) in self.ammunition.iter().filter(|(key, _)| *key != "origin") {
            let points = points
                .as_integer()
                .and_then(|points| points.try_into().ok());
            let points =
                points.ok_or_else(|| fault("[ammunition] gives each side 0 to 65535 points"))?;
            special.ammunition[files.seat(side).map_err(fault)?] = Some(points);
        }
        if let Some(Silent { side, until }) = self.silent {
            special.orders_from[files.seat(&side).map_err(fault)?] = until;
        }
        if let Some(Surprise {
            commands,
            turn,
            allowance,
        }) = self.surprise
        {
            if !(1..=30).contains(&allowance) {
                return Err(fault("[surprise]: `allowance` is from 1 to 30"));
            }
            let commands = commands.iter().map(command).collect::<Loaded<_>>()?;
            special.surprise = Some(Surprise {
                commands,
                turn,
                allowance,
            });
        }
        let wading = self
            .wading
            .filter(|rule| rule.option.as_ref().is_none_or(|name| files.chosen(name)));
        special.wading_from = wading.map(|rule| rule.from);
        if let Some(rule) = self.held_back {
            let bank = map
                .banks
                .iter()
                .position(|bank| names::same(bank, &rule.bank));
            let bank = bank.ok_or_else(|| fault(names::no_such("bank", &rule.bank, &map.banks)))?;
            special.held_back = Some((command(&rule.command)?, bank as u8));
        }
        for rule in self.borrowed {
            let brigades = rule
                .brigades
                .iter()
                .map(|name| forces.unit_named(name).map_err(fault));
            let division = command(&rule.division)?;
            if forces[division].echelon != Echelon::Division {
                return Err(fault(format!(
                    "[[borrowed]]: {} is not a division",
                    rule.division
                )));
            }
            special.borrowed.push(Borrowed {
                brigades: brigades.collect::<Loaded<_>>()?,
                division,
                until: rule.until,
                until_orders_to: rule.until_orders_to.as_ref().map(command).transpose()?,
            });
        }
        Ok(special)
    }
}
