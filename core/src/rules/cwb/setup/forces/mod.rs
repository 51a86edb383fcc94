//! The counters, the loss charts and the chain of command.

mod load;

use std::collections::BTreeMap;

use crate::kit::ids::indexed;
use crate::rules::cwb::prelude::*;

/// A game's rule that one unit keeps near another.
#[derive(Clone, Copy, Debug)]
pub struct Tether {
    pub to: UnitId,
    pub length: u8,
    /// Or else in a leader's movement points.
    pub in_hexes: bool,
}
fields_are_facts! { Tether { to, length, in_hexes } }

#[derive(Clone, Debug)]
pub struct Unit {
    pub id: String,
    pub name: String,
    pub side: Seat,
    pub arm: Arm,
    /// The lowest command that it belongs to, which may be one of its own.
    pub command: CommandId,
    pub grade: Grade,
    /// The fire level of each box of its loss chart.
    pub boxes: Vec<u8>,
    pub wrecked_at: u8,
    /// Gun points, or a wagon's supply points.
    pub points: u8,
    pub rating: u8,
    pub seniority: u8,
    pub plus: bool,
    pub independent: bool,
    /// Wrecked, it suffers as if its division were wrecked too.
    pub brittle: bool,
    pub tether: Option<Tether>,
    /// Its strength or its rating is a stand-in.
    pub stand_in: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Echelon {
    Army,
    Corps,
    Division,
    /// A brigade or battery that can be attached, or given a goal, by itself (10.5b).
    Single,
}

#[derive(Clone, Debug)]
pub struct Command {
    pub id: String,
    pub name: String,
    pub side: Seat,
    pub echelon: Echelon,
    pub parent: Option<CommandId>,
    /// For a single unit, that unit.
    pub leader: Option<UnitId>,
    pub replacement: Option<UnitId>,
    pub hq: Option<UnitId>,
    pub wrecked_at: Option<u8>,
    pub successors: Vec<UnitId>,
    /// 10.2e: what it takes off the initiative of every leader below it.
    pub anti_initiative: i8,
    /// It does not count against a corps' limit of attachments.
    pub attaches_freely: bool,
    /// A division's own brigades, wherever they are attached.
    pub brigades: Vec<UnitId>,
}

#[derive(Default)]
pub struct Forces {
    pub units: Vec<Unit>,
    pub commands: Vec<Command>,
    unit_names: BTreeMap<String, UnitId>,
    command_names: BTreeMap<String, CommandId>,
}

impl Forces {
    pub fn army(&self, side: Seat) -> Option<CommandId> {
        self.command_ids()
            .find(|id| self[*id].side == side && self[*id].echelon == Echelon::Army)
    }

    pub fn command_ids(&self) -> impl Iterator<Item = CommandId> + use<> {
        (0..self.commands.len() as u16).map(CommandId)
    }

    pub fn unit_ids(&self) -> impl Iterator<Item = UnitId> + use<> {
        (0..self.units.len() as u16).map(UnitId)
    }

    pub fn unit(&self, name: &str) -> Option<UnitId> {
        self.unit_names.get(&names::loose(name)).copied()
    }

    pub fn command(&self, name: &str) -> Option<CommandId> {
        self.command_names.get(&names::loose(name)).copied()
    }

    pub fn unit_named(&self, name: &str) -> Result<UnitId, String> {
        let ids = self.units.iter().map(|unit| &unit.id);
        self.unit(name)
            .ok_or_else(|| names::no_such("counter", name, ids))
    }

    pub fn command_named(&self, name: &str) -> Result<CommandId, String> {
        let ids = self.commands.iter().map(|command| &command.id);
        self.command(name)
            .ok_or_else(|| names::no_such("command", name, ids))
    }

    pub fn command_in(&self, row: Row<'_>, column: &str) -> Loaded<CommandId> {
        row.check(self.command_named(row.required(column)?))
    }

    /// A unit's commands as printed, from the lowest up.
    pub fn lineage(&self, unit: UnitId) -> impl Iterator<Item = CommandId> {
        std::iter::successors(Some(self[unit].command), |command| self[*command].parent)
    }

    /// The division on whose loss chart a brigade stands.
    pub fn division_of(&self, unit: UnitId) -> Option<CommandId> {
        self.lineage(unit)
            .find(|command| self[*command].echelon == Echelon::Division)
    }
}

indexed!(Forces {
    UnitId => units: Unit,
    CommandId => commands: Command,
});
