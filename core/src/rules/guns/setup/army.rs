//! The order of battle: commands, the faces of their blocks, and battle tokens.

use super::ids::RoadId;
use super::{COMPASS, cells};
use crate::kit::sides::SIDES;
use crate::rules::guns::prelude::*;
use crate::scenario::Row;

/// The most blocks, and the most reduced blocks, that a command may have.
const MOST_BLOCKS: usize = 6;
const MOST_TOKENS: usize = 60;

/// A Union corps or a Confederate division.
pub struct Command {
    pub name: String,
    pub seat: Seat,
    pub corps: String,
    pub cavalry: bool,
    /// `None` for a command that starts on the board.
    pub road: Option<RoadId>,
    /// The day, from 0, and the hour before which it cannot arrive.
    pub earliest: (usize, u8),
    /// Where each of its blocks starts, if they start on the board.
    pub starts: Vec<Stand>,
}

/// What is printed on a block.
pub struct Face {
    pub name: String,
    pub command: CommandId,
    pub strength: u8,
    /// It comes into play only in place of a block that is reduced.
    pub reduced: bool,
    pub iron_brigade: bool,
}

/// What is printed on a battle token.
pub struct Kind {
    pub name: String,
    pub seat: Seat,
    pub role: Role,
    pub strength: u8,
    pub count: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Artillery(Scope),
    March,
    FieldWorks,
}

/// The blocks that an artillery token matches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scope {
    Any,
    Command(CommandId),
    Corps(String),
    /// All but the cavalry.
    Reserve,
}

pub fn commands(source: &Source, map: &Map, days: usize, stacking: u8) -> Loaded<Vec<Command>> {
    let columns = "command side corps cavalry road day hour starts facing";
    let sheet = cells::sheet(source, "commands.csv", columns, 2..=30)?;
    let mut commands = Vec::new();
    let mut placed: Vec<(Seat, Stand)> = Vec::new();
    for row in sheet.rows() {
        let seat = row.one_of("side", &SIDES)?;
        let starts = starts(row, map)?;
        for start in &starts {
            placed.push((seat, *start));
            let mut here = placed.iter().filter(|(_, stand)| stand.at == start.at);
            if here.clone().count() > stacking.into() || here.any(|other| *other != (seat, *start))
            {
                return Err(row.error(format!(
                    "{} holds {stacking} blocks at most, of one side and facing one way",
                    map.name(start.at)
                )));
            }
        }
        let (mut road, mut earliest) = (None, (0, 0));
        if starts.is_empty() {
            let named = RoadId::find(&map.roads, |road| names::same(&road.name, row.text("road")));
            let wanted = "a road of roads.csv, unless `starts` is filled in";
            road = Some(named.ok_or_else(|| row.expected("road", wanted))?);
            earliest = (
                row.number("day", 1..=days)? - 1,
                row.number("hour", 0..=23)?,
            );
        }
        commands.push(Command {
            name: row.text("command").into(),
            seat,
            corps: row.text("corps").into(),
            cavalry: row.yes("cavalry")?,
            road,
            earliest,
            starts,
        });
    }
    Ok(commands)
}

fn starts(row: Row<'_>, map: &Map) -> Loaded<Vec<Stand>> {
    let points: Vec<(&str, usize)> = COMPASS.into_iter().zip(0..).collect();
    let stand = |at| {
        map.toward(at, row.one_of("facing", &points)?)
            .ok_or_else(|| {
                let [a, b] = map.stands(at).map(|stand| map.compass(stand));
                row.expected("facing", format!("{a} or {b} for {}", map.name(at)))
            })
    };
    let positions = cells::positions(row, "starts", map)?;
    positions.into_iter().map(stand).collect()
}

fn command(row: Row<'_>, column: &str, commands: &[Command]) -> Loaded<CommandId> {
    CommandId::find(commands, |command| {
        names::same(&command.name, row.text(column))
    })
    .ok_or_else(|| row.expected(column, "a command of commands.csv"))
}

pub fn faces(source: &Source, commands: &[Command]) -> Loaded<Vec<Face>> {
    let columns = "block command strength reduced iron_brigade";
    let sheet = cells::sheet(source, "blocks.csv", columns, 2..=360)?;
    let face = |row: Row<'_>| {
        Ok(Face {
            name: row.text("block").into(),
            command: command(row, "command", commands)?,
            strength: row.number("strength", 0..=6)?,
            reduced: row.yes("reduced")?,
            iron_brigade: row.yes("iron_brigade")?,
        })
    };
    let faces: Vec<Face> = sheet.each(face)?;
    for (id, Command { name, starts, .. }) in CommandId::all(commands).zip(commands) {
        let own = faces.iter().filter(|face| face.command == id);
        let reduced = own.clone().filter(|face| face.reduced).count();
        let full = own.count() - reduced;
        if !(1..=MOST_BLOCKS).contains(&full) || reduced > MOST_BLOCKS {
            return Err(sheet.error(format!(
                "{name} needs 1 to {MOST_BLOCKS} blocks, and {MOST_BLOCKS} reduced ones at most"
            )));
        }
        if !starts.is_empty() && starts.len() != full {
            let starts = starts.len();
            let cause = format!("{name} has {full} blocks, but commands.csv starts {starts}");
            return Err(sheet.error(cause));
        }
    }
    Ok(faces)
}

pub fn kinds(source: &Source, commands: &[Command]) -> Loaded<Vec<Kind>> {
    let sheet = cells::sheet(
        source,
        "tokens.csv",
        "token side kind of strength count",
        2..=2 * MOST_TOKENS,
    )?;
    let mut kinds = Vec::new();
    for row in sheet.rows() {
        let seat = row.one_of("side", &SIDES)?;
        let role = role(row, seat, commands)?;
        kinds.push(Kind {
            name: row.text("token").into(),
            seat,
            strength: match role {
                Role::Artillery(_) => row.number("strength", 0..=3)?,
                Role::March | Role::FieldWorks => 0,
            },
            role,
            count: row.number("count", 1..=20)?,
        });
    }
    for (name, seat) in SIDES {
        let own = kinds.iter().filter(|kind| kind.seat == seat);
        if !(1..=MOST_TOKENS).contains(&own.map(|kind| usize::from(kind.count)).sum()) {
            let cause = format!("the {name} side needs from 1 to {MOST_TOKENS} tokens");
            return Err(sheet.error(cause));
        }
    }
    Ok(kinds)
}

fn role(row: Row<'_>, seat: Seat, commands: &[Command]) -> Loaded<Role> {
    let words = ["any", "command", "corps", "reserve", "march", "field works"];
    let mut own = commands.iter().filter(|command| command.seat == seat);
    let scope = match row.one_of("kind", &words.map(|word| (word, word)))? {
        "march" => return Ok(Role::March),
        "field works" => return Ok(Role::FieldWorks),
        "any" => Scope::Any,
        "reserve" => Scope::Reserve,
        "command" => match command(row, "of", commands)? {
            id if commands[id.index()].seat == seat => Scope::Command(id),
            _ => return Err(row.expected("of", "a command of the token's own side")),
        },
        _ => {
            let corps = row.text("of").to_owned();
            if corps.is_empty() || !own.any(|command| command.corps == corps) {
                return Err(row.expected("of", "a corps of the token's own side"));
            }
            Scope::Corps(corps)
        }
    };
    Ok(Role::Artillery(scope))
}
