//! Reading the counters and the chain of command from their files.

use super::{Command, Tether, Unit};
use crate::rules::cwb::orders::KEYWORDS;
use crate::rules::cwb::prelude::*;
use crate::rules::cwb::setup::WAGON_LOAD;
use crate::rules::cwb::setup::cells::Files;
use crate::rules::cwb::setup::map::hex_numbers;

const MOST_BOXES: usize = 99;
const NAME_BYTES: usize = 30;

/// Orders carry it, so it is one word that cannot be taken for anything else.
fn plain_id(row: Row<'_>, name: &str) -> Loaded<String> {
    let plain = name.chars().all(|c| c.is_alphanumeric() || c == '-')
        && name.chars().any(char::is_alphabetic)
        && hex_numbers(name).is_none()
        && !KEYWORDS.iter().any(|word| names::same(word, name));
    if !plain || name.len() > NAME_BYTES {
        let cause = format!(
            "`{name}` must be up to {NAME_BYTES} letters, digits and dashes, and no word of an order"
        );
        return Err(row.error(cause));
    }
    Ok(name.into())
}

/// "AB2 A5 B3 C3": each fire level with its count of boxes.
fn boxes(row: Row<'_>) -> Loaded<Vec<u8>> {
    let wanted = || {
        row.expected(
            "boxes",
            "falling fire levels with their boxes, such as A5 B3 C3",
        )
    };
    let mut boxes: Vec<u8> = Vec::new();
    for group in row.required("boxes")?.split_whitespace() {
        let (letters, count) = group.split_at(
            group
                .find(|c: char| c.is_ascii_digit())
                .ok_or_else(wanted)?,
        );
        let (_, level) = FIRE_LEVELS
            .iter()
            .find(|(name, _)| names::same(name, letters))
            .ok_or_else(wanted)?;
        let count = count.parse::<u8>().map_err(|_| wanted())?;
        boxes.resize(boxes.len() + usize::from(count), *level);
    }
    let fits = (1..=MOST_BOXES).contains(&boxes.len()) && boxes.is_sorted_by(|a, b| a >= b);
    fits.then_some(boxes).ok_or_else(wanted)
}

impl Forces {
    pub fn load(files: Files<'_>, replacement_rating: u8) -> Loaded<Forces> {
        let mut forces = Forces::default();
        let columns =
            "command name side kind parent leader hq wrecked_at successors attaches_freely";
        let sheet = files.sheet("commands.csv", columns)?;
        let leaders = files.sheet("leaders.csv", "leader name side rating seniority")?;
        let leaders = files.rows(&leaders, "leader")?;
        let rows = files.rows(&sheet, "command")?;
        for (id, row) in &rows {
            forces.add_command(files, id, *row)?;
        }
        for (id, row) in leaders {
            let side = files.side(row, "side")?;
            let army = forces
                .army(side)
                .ok_or_else(|| row.error("commands.csv gives this side no army"))?;
            let unit = forces.add_unit(row, id, Arm::Leader, army)?;
            unit.name = row.required("name")?.into();
            unit.rating = row.number("rating", 0..=4)?;
            unit.seniority = row.number("seniority", 1..=250)?;
            unit.stand_in = row.is_stand_in("rating")?;
        }
        for (at, (_, row)) in rows.into_iter().enumerate() {
            forces.staff(CommandId(at as u16), row, replacement_rating)?;
        }
        forces.add_brigades(files)?;
        let sheet = files.sheet(
            "batteries.csv",
            "battery name command gun_points stays_with",
        )?;
        for (id, row) in files.rows(&sheet, "battery")? {
            let parent = forces.command_in(row, "command")?;
            let tether = row.filled("stays_with", |_| forces.tether(row))?;
            let command = forces.add_single(row, id, parent)?;
            let unit = forces.add_unit(row, id, Arm::Artillery, command)?;
            unit.name = row.required("name")?.into();
            unit.points = row.number("gun_points", 1..=5)?;
            unit.stand_in = row.is_stand_in("gun_points")?;
            unit.tether = tether;
        }
        let sheet = files.sheet("wagons.csv", "wagon command")?;
        for (id, row) in files.rows(&sheet, "wagon")? {
            let command = forces.command_in(row, "command")?;
            let arm = if forces[command].echelon == Echelon::Army {
                Arm::Train
            } else {
                Arm::Wagon
            };
            forces.add_unit(row, id, arm, command)?.points = WAGON_LOAD;
        }
        Ok(forces)
    }

    fn add_command(&mut self, files: Files<'_>, id: &str, row: Row<'_>) -> Loaded<()> {
        let kinds = [
            ("army", Echelon::Army),
            ("corps", Echelon::Corps),
            ("division", Echelon::Division),
        ];
        let (echelon, side) = (row.one_of("kind", &kinds)?, files.side(row, "side")?);
        let parent = row.filled("parent", |column| self.command_in(row, column))?;
        let fits = match parent {
            Some(parent) => self[parent].side == side && self[parent].echelon < echelon,
            None => echelon == Echelon::Army && self.army(side).is_none(),
        };
        if !fits {
            return Err(row.expected(
                "parent",
                "a higher command of this side, listed above; only its one army has none",
            ));
        }
        let command = self.push_command(row, id, side, echelon, parent)?;
        command.name = row.required("name")?.into();
        command.wrecked_at = row.optional("wrecked_at", 1..=20)?;
        let anti_initiative = row.optional("anti_initiative", -4..=0);
        command.anti_initiative = anti_initiative?.unwrap_or(0);
        command.attaches_freely = row.yes("attaches_freely")?;
        Ok(())
    }

    fn push_command(
        &mut self,
        row: Row<'_>,
        id: &str,
        side: Seat,
        echelon: Echelon,
        parent: Option<CommandId>,
    ) -> Loaded<&mut Command> {
        let at = self.commands.len();
        if self
            .command_names
            .insert(names::loose(id), CommandId(at as u16))
            .is_some()
        {
            return Err(row.error(format!("a command is called `{id}` already")));
        }
        self.commands.push(Command {
            id: plain_id(row, id)?,
            name: id.into(),
            side,
            echelon,
            parent,
            leader: None,
            replacement: None,
            hq: None,
            wrecked_at: None,
            successors: Vec::new(),
            anti_initiative: 0,
            attaches_freely: true,
            brigades: Vec::new(),
        });
        Ok(&mut self.commands[at])
    }

    /// The command of the unit that is added next.
    fn add_single(&mut self, row: Row<'_>, id: &str, parent: CommandId) -> Loaded<CommandId> {
        let (side, unit) = (self[parent].side, UnitId(self.units.len() as u16));
        self.push_command(row, id, side, Echelon::Single, Some(parent))?
            .leader = Some(unit);
        Ok(CommandId(self.commands.len() as u16 - 1))
    }

    fn add_unit(
        &mut self,
        row: Row<'_>,
        id: &str,
        arm: Arm,
        command: CommandId,
    ) -> Loaded<&mut Unit> {
        let at = self.units.len();
        if self
            .unit_names
            .insert(names::loose(id), UnitId(at as u16))
            .is_some()
        {
            return Err(row.error(format!("a counter is called `{id}` already")));
        }
        self.units.push(Unit {
            id: plain_id(row, id)?,
            name: id.into(),
            side: self[command].side,
            arm,
            command,
            // 24.2b
            grade: Grade::C,
            boxes: Vec::new(),
            wrecked_at: u8::MAX,
            points: 0,
            rating: 0,
            seniority: u8::MAX,
            plus: false,
            independent: false,
            brittle: false,
            tether: None,
            stand_in: false,
        });
        Ok(&mut self.units[at])
    }

    /// Gives a command its leader, his successors and its headquarters.
    fn staff(&mut self, id: CommandId, row: Row<'_>, replacement_rating: u8) -> Loaded<()> {
        let officer = |name: &str| {
            let unit = row.check(self.unit_named(name))?;
            let fits = self[unit].arm == Arm::Leader && self[unit].side == self[id].side;
            fits.then_some(unit)
                .ok_or_else(|| row.error(format!("{name} is no leader of this side")))
        };
        let leader = officer(row.required("leader")?)?;
        let successors = row
            .text("successors")
            .split_whitespace()
            .map(officer)
            .collect::<Loaded<_>>()?;
        if self
            .commands
            .iter()
            .any(|other| other.leader == Some(leader))
        {
            return Err(row.expected("leader", "a leader who has no other command"));
        }
        self.units[leader.index()].command = id;
        let next = Some(UnitId(self.units.len() as u16));
        if self[id].echelon == Echelon::Division {
            let unit = self.add_unit(row, &format!("Repl-{}", self[id].id), Arm::Leader, id)?;
            (unit.rating, unit.stand_in) = (replacement_rating, true);
            self.commands[id.index()].replacement = next;
        } else {
            self.add_unit(row, row.required("hq")?, Arm::Headquarters, id)?;
            self.commands[id.index()].hq = next;
        }
        let command = &mut self.commands[id.index()];
        (command.leader, command.successors) = (Some(leader), successors);
        Ok(())
    }

    fn add_brigades(&mut self, files: Files<'_>) -> Loaded<()> {
        const TRAITS: [&str; 4] = ["plus", "independent", "brittle", "separate"];
        let sheet = files.sheet(
            "brigades.csv",
            "brigade name command kind morale boxes wrecked_at traits",
        )?;
        for (id, row) in files.rows(&sheet, "brigade")? {
            let arm = row.one_of(
                "kind",
                &[("infantry", Arm::Infantry), ("cavalry", Arm::Cavalry)],
            )?;
            let traits = row.text("traits").to_lowercase();
            if !traits.split_whitespace().all(|word| TRAITS.contains(&word)) {
                return Err(row.expected("traits", format!("any of: {}", TRAITS.join(" "))));
            }
            let [plus, independent, brittle, separate] = TRAITS.map(|word| traits.contains(word));
            let parent = self.command_in(row, "command")?;
            let alone = arm == Arm::Cavalry || independent || separate;
            let command = if alone {
                self.add_single(row, id, parent)?
            } else {
                parent
            };
            let brigade = UnitId(self.units.len() as u16);
            self.commands[parent.index()].brigades.push(brigade);
            let unit = self.add_unit(row, id, arm, command)?;
            unit.name = format!("{id} {}", row.text("name")).trim_end().into();
            unit.grade = row.one_of("morale", Grade::NAMED)?;
            unit.boxes = boxes(row)?;
            unit.wrecked_at = row.number("wrecked_at", 1..=unit.boxes.len() as u8)?;
            unit.stand_in = row.is_stand_in("boxes")?;
            (unit.plus, unit.independent, unit.brittle) = (plus, independent, brittle);
        }
        Ok(())
    }

    /// Reads `stays_with`: "Pioneers 4 MP" or "Forrest 2 hexes".
    pub fn tether(&self, row: Row<'_>) -> Loaded<Tether> {
        let wanted = || {
            row.expected(
                "stays_with",
                "a brigade and a distance, such as `Forrest 2 hexes` or `Pioneers 4 MP`",
            )
        };
        let words: Vec<&str> = row.text("stays_with").split_whitespace().collect();
        let [name, length, measure] = words[..] else {
            return Err(wanted());
        };
        let to = row.check(self.unit_named(name))?;
        let in_hexes = names::same(measure, "hexes");
        let length = length.parse().ok().filter(|length| *length <= 30);
        let sound = self[to].arm.is_brigade() && (in_hexes || names::same(measure, "MP"));
        let length = length.filter(|_| sound).ok_or_else(wanted)?;
        Ok(Tether {
            to,
            length,
            in_hexes,
        })
    }
}
