//! The order of battle and its deployment.

use std::collections::BTreeMap;

use super::MOST_ROWS;
use super::tables::{Tables, WeaponId};
use super::terms::{Quality, Rank};
use crate::kit::ids::ids;
use crate::rules::fire_and_fury::orders::is_keyword;
use crate::rules::fire_and_fury::prelude::*;
use crate::scenario::{Header, Row, Scenario};

pub const MOST_SECTIONS: usize = 4;
const MOST_STANDS: u8 = 40;

ids! {
    UnitId(u16);
    LeaderId(u16);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    Unit(UnitId),
    Leader(LeaderId),
}

/// When a reinforcement enters, or an unactivated unit may move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Turn(u32),
    /// The turn after the scenario's line is crossed.
    Crossing,
}

#[derive(Clone, Copy, Debug)]
pub struct Deployment {
    pub at: Spot,
    pub facing: Bearing,
    pub formation: Formation,
    pub status: Status,
    pub cue: Cue,
}

/// A regiment or a battery.
#[derive(Debug)]
pub struct UnitSpec {
    pub id: String,
    pub name: String,
    pub side: Seat,
    pub leader: LeaderId,
    /// An index into `Forces::commands`, if its losses count toward heavy casualties.
    pub command: Option<usize>,
    pub experience: Experience,
    pub stands: u8,
    worn: u8,
    spent: u8,
    pub is_battery: bool,
    /// One for a regiment; one for each section of a battery.
    pub weapons: Vec<WeaponId>,
    /// Not to be fired on in the bombardment until it has fired.
    pub silent: bool,
    /// The only ridge on which it may unlimber, or empty.
    pub unlimbers_on: String,
    pub stand_in: bool,
    pub start: Deployment,
}

impl UnitSpec {
    pub fn freshness(&self, stands: u8) -> Freshness {
        if stands <= self.spent {
            Freshness::Spent
        } else if stands <= self.worn {
            Freshness::Worn
        } else {
            Freshness::Fresh
        }
    }

    /// Its column of the fire effects: none for a battery.
    pub fn class(&self) -> Option<Experience> {
        (!self.is_battery).then_some(self.experience)
    }

    /// Stands when fresh, worn and spent, as on a label.
    pub fn rating(&self) -> String {
        match self.worn {
            0 => format!("{}/-/{}", self.stands, self.spent),
            worn => format!("{}/{worn}/{}", self.stands, self.spent),
        }
    }
}

#[derive(Debug)]
pub struct LeaderSpec {
    pub id: String,
    pub side: Seat,
    pub rank: Rank,
    pub quality: Quality,
    /// Always an earlier leader, so that no chain of command is a loop.
    pub superior: Option<LeaderId>,
    pub start: Deployment,
}

/// A higher command, which has a threshold for heavy casualties.
#[derive(Debug)]
pub struct Command {
    pub name: String,
    pub side: Seat,
    pub threshold: u32,
    /// The threshold once its reinforcing regiments have arrived.
    pub reinforced: u32,
}

#[derive(Debug, Default)]
pub struct Forces {
    pub units: Vec<UnitSpec>,
    pub leaders: Vec<LeaderSpec>,
    pub commands: Vec<Command>,
    by_name: BTreeMap<String, Name>,
}

/// The rows of `setup.csv` that no piece has claimed yet.
type Deployments<'a> = BTreeMap<String, Row<'a>>;

fn deploy(
    piece: Row<'_>,
    rows: &mut Deployments<'_>,
    formations: &[Formation],
    statuses: &[Status],
) -> Loaded<Deployment> {
    let id = piece.text("id");
    let row = rows.remove(&names::loose(id));
    let row = row.ok_or_else(|| piece.error(format!("`{id}` has no row in setup.csv")))?;
    let statuses: Vec<_> = statuses.iter().map(|one| (one.name(), *one)).collect();
    let formations: Vec<_> = formations.iter().map(|one| (one.name(), *one)).collect();
    let status = row.one_of("status", &statuses)?;
    let cue = match status {
        Status::Reinforcement | Status::Unactivated => match row.number("when", 1..=999) {
            Ok(turn) => Cue::Turn(turn),
            Err(_) if names::same(row.text("when"), "crossing") => Cue::Crossing,
            Err(_) => return Err(row.expected("when", "a turn's number, or `crossing`")),
        },
        _ => Cue::Turn(1),
    };
    let coordinate = |column| row.hundredths(column, -FARTHEST..=FARTHEST);
    let (facing, formation) = match formations[..] {
        [] => (0, Formation::Line),
        _ => (
            row.number("facing", 0..=360)?,
            row.one_of("formation", &formations)?,
        ),
    };
    Ok(Deployment {
        at: Spot::new(coordinate("x")?, coordinate("y")?),
        facing: Bearing::new(facing),
        formation,
        status,
        cue,
    })
}

impl Forces {
    pub fn load(scenario: &Scenario, tables: &Tables) -> Loaded<Forces> {
        let header = &scenario.header;
        let sheet = |file, columns| scenario.source.roster(file, columns, MOST_ROWS);
        let setup = sheet("setup.csv", "id x y facing formation status when")?;
        let rows = setup.rows().map(|row| (names::loose(row.text("id")), row));
        let mut deployments: Deployments<'_> = rows.collect();
        let mut forces = Forces::default();
        for row in sheet("commands.csv", "command side threshold")?.rows() {
            let threshold = row.number("threshold", 1..=9_999)?;
            forces.commands.push(Command {
                name: row.text("command").into(),
                side: row.side("side", header)?,
                threshold,
                reinforced: match row.text("reinforced") {
                    "" => threshold,
                    _ => row.number("reinforced", threshold..=9_999)?,
                },
            });
        }
        for row in sheet("leaders.csv", "id side rank quality superior")?.rows() {
            forces.add_leader(row, header, &mut deployments)?;
        }
        let regiments = "id leader command experience stands worn spent weapon";
        for row in sheet("regiments.csv", regiments)?.rows() {
            forces.add_unit(row, false, tables, &mut deployments)?;
        }
        for row in sheet("batteries.csv", "id leader command experience sections")?.rows() {
            forces.add_unit(row, true, tables, &mut deployments)?;
        }
        match deployments.values().next() {
            Some(row) => Err(row.expected("id", "a regiment, a battery or a leader")),
            None => Ok(forces),
        }
    }

    pub fn named(&self, name: &str) -> Option<Name> {
        self.by_name.get(&names::loose(name)).copied()
    }

    pub fn leader_named(&self, name: &str) -> Option<LeaderId> {
        match self.named(name) {
            Some(Name::Leader(leader)) => Some(leader),
            _ => None,
        }
    }

    fn enrol(&mut self, row: Row<'_>, name: Name) -> Loaded<String> {
        let id = row.text("id");
        let plain = |c: char| c.is_alphanumeric() || " &.-'/".contains(c);
        let words: Vec<&str> = id.split_whitespace().collect();
        let clashes = words.iter().any(|word| is_keyword(word));
        if id.len() > 40 || !id.chars().all(plain) || !id.contains(char::is_alphabetic) || clashes {
            let wanted = "a short name with a letter in it, no comma, and no word of an order";
            return Err(row.expected("id", wanted));
        }
        if self.by_name.insert(names::loose(id), name).is_some() {
            return Err(row.error(format!("another piece is also called `{id}`")));
        }
        Ok(words.join(" "))
    }

    fn add_leader(
        &mut self,
        row: Row<'_>,
        header: &Header,
        deployments: &mut Deployments<'_>,
    ) -> Loaded<()> {
        let side = row.side("side", header)?;
        let superior = self.leader_named(row.text("superior"));
        let superior = superior.filter(|id| self.leaders[id.index()].side == side);
        if superior.is_none() && !row.text("superior").is_empty() {
            return Err(row.expected("superior", "a leader of this side in an earlier row"));
        }
        let statuses = [Status::Deployed, Status::Reinforcement, Status::Fixed];
        let leader = LeaderSpec {
            id: self.enrol(row, Name::Leader(LeaderId(self.leaders.len() as u16)))?,
            side,
            rank: row.one_of("rank", Rank::NAMED)?,
            quality: row.one_of("quality", Quality::NAMED)?,
            superior,
            start: deploy(row, deployments, &[], &statuses)?,
        };
        self.leaders.push(leader);
        Ok(())
    }

    fn add_unit(
        &mut self,
        row: Row<'_>,
        is_battery: bool,
        tables: &Tables,
        deployments: &mut Deployments<'_>,
    ) -> Loaded<()> {
        let leader = self.leader_named(row.text("leader"));
        let leader = leader.ok_or_else(|| row.expected("leader", "an id from leaders.csv"))?;
        let LeaderSpec { side, rank, .. } = self.leaders[leader.index()];
        if rank == Rank::Artillery && !is_battery {
            return Err(row.expected("leader", "a leader of troops, not of artillery"));
        }
        let is_its =
            |one: &Command| one.side == side && names::same(&one.name, row.text("command"));
        let command = self.commands.iter().position(is_its);
        if command.is_none() && !row.text("command").is_empty() {
            return Err(row.expected("command", "one of this side's in commands.csv, or empty"));
        }
        let (column, most) = match is_battery {
            true => ("sections", MOST_SECTIONS),
            false => ("weapon", 1),
        };
        let codes = row.text(column).split_whitespace();
        let weapons: Option<Vec<WeaponId>> = codes.map(|code| tables.weapon_named(code)).collect();
        let weapons = weapons.filter(|weapons| (1..=most).contains(&weapons.len()));
        let wanted = || {
            row.expected(
                column,
                format!("up to {most} of the weapons in weapons.csv"),
            )
        };
        let weapons = weapons.ok_or_else(wanted)?;
        let (stands, worn, spent) = match is_battery {
            true => (weapons.len() as u8, 0, 0),
            false => strength(row)?,
        };
        let mut statuses = vec![Status::Deployed, Status::Unactivated, Status::Reinforcement];
        statuses.extend(is_battery.then_some(Status::OffTable));
        let formations: Vec<_> = Formation::all()
            .filter(|f| f.is_for_guns() == is_battery)
            .collect();
        let id = self.enrol(row, Name::Unit(UnitId(self.units.len() as u16)))?;
        self.units.push(UnitSpec {
            name: match row.text("name") {
                "" => id.clone(),
                name => name.into(),
            },
            id,
            side,
            leader,
            command,
            experience: row.one_of("experience", Experience::NAMED)?,
            stands,
            worn,
            spent,
            is_battery,
            weapons,
            silent: row.yes("silent")?,
            unlimbers_on: row.text("unlimbers_on").into(),
            stand_in: row.is_stand_in("experience")?
                || row.is_stand_in("stands")?
                || row.is_stand_in(column)?,
            start: deploy(row, deployments, &formations, &statuses)?,
        });
        Ok(())
    }
}

/// An empty `worn` is for a regiment that goes straight from fresh to spent.
fn strength(row: Row<'_>) -> Loaded<(u8, u8, u8)> {
    let stands = row.number("stands", 2..=MOST_STANDS)?;
    let spent = row.number("spent", 1..=stands - 1)?;
    let worn = match row.text("worn") {
        "" | "-" => 0,
        _ => row.number("worn", spent..=stands - 1)?,
    };
    Ok((stands, worn, spent))
}
