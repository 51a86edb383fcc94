//! How a scenario begins: set-up, arrivals, attachments and the orders already given.

use super::cells::Files;
use super::forces::Tether;
use crate::rules::cwb::prelude::*;

/// The middle of a set-up "within" so many hexes.
#[derive(Clone, Copy, Debug)]
pub enum Centre {
    Hex(HexId),
    /// Any other unit of this command.
    Command(CommandId),
}

#[derive(Clone, Debug)]
pub struct Placement {
    pub unit: UnitId,
    /// For a reinforcement, its entry hex.
    pub at: HexId,
    pub extends: Vec<HexId>,
    pub leeway: Option<(u8, Centre)>,
    pub formation: Formation,
    /// The scenario dictates the formation.
    pub fixed: bool,
    pub facing: Facing,
    pub points: u8,
    pub losses: u8,
    pub arrives: Option<u16>,
}

/// 10.1i: an order that the scenario prints.
pub struct PresetOrder {
    pub to: CommandId,
    pub mission: Mission,
    pub reception: Reception,
    pub text: String,
}

pub struct Attached {
    pub command: CommandId,
    pub to: CommandId,
    pub tether: Option<Tether>,
}

pub struct Deployment {
    /// The first pieces of the state, in their order.
    pub placements: Vec<Placement>,
    pub orders: Vec<PresetOrder>,
    pub attachments: Vec<Attached>,
}

struct Context<'a> {
    map: &'a Map,
    forces: &'a Forces,
    entries: Vec<(&'a str, Row<'a>)>,
    turns: u16,
}

impl Context<'_> {
    fn placement(&self, name: &str, row: Row<'_>) -> Loaded<Placement> {
        let Context { map, forces, .. } = self;
        let id = row.check(forces.unit_named(name))?;
        let unit = &forces[id];
        let entry = self
            .entries
            .iter()
            .find(|(entry, _)| names::same(entry, row.text("hex")));
        let named_in = entry.map_or(row, |(_, entry)| *entry);
        let at = named_in.check(map.named(named_in.text("hex")))?;
        let allowed = unit.arm.formations();
        let formation = row
            .filled("formation", |column| row.one_of(column, Formation::NAMED))?
            .unwrap_or(allowed[0]);
        if !allowed.contains(&formation) {
            return Err(row.expected("formation", "one that this kind of unit can take"));
        }
        let arrives = row.optional("arrives", 1..=self.turns)?;
        if arrives.is_some() && (!map.is_edge(at) || formation == Formation::Unlimbered) {
            return Err(
                row.error("a reinforcement enters on the map's edge, and guns enter limbered")
            );
        }
        if unit.arm == Arm::Train && !map.is_on_road(at) {
            return Err(row.expected("hex", "on a road, which a supply train never leaves"));
        }
        let losses = row.optional("losses", 0..=(unit.boxes.len() as u8).saturating_sub(1))?;
        let losses = losses.unwrap_or(0);
        let extends = map.listed(row, row.text("extends"))?;
        let level = unit
            .boxes
            .get(usize::from(losses))
            .map_or(0, |level| usize::from(*level));
        let can_extend =
            formation == Formation::Line && arrives.is_none() && extends.len() < level.min(3);
        let apart = extends.first() != extends.get(1)
            && extends.iter().all(|to| map.distance(at, *to) == 1);
        if !(extends.is_empty() || can_extend && apart) {
            return Err(row.expected(
                "extends",
                "one or two hexes next to a line that is strong enough to fill them",
            ));
        }
        let leeway = row.filled("within", |column| {
            let centre = match forces.command(row.text("of")) {
                Some(command) => Centre::Command(command),
                None => Centre::Hex(row.check(map.named(row.required("of")?))?),
            };
            Ok((row.number(column, 0..=30)?, centre))
        })?;
        Ok(Placement {
            unit: id,
            at,
            extends,
            leeway,
            formation,
            fixed: row.yes("fixed")?,
            facing: row
                .filled("facing", |column| row.one_of(column, Facing::NAMED))?
                .unwrap_or(Facing::East),
            points: row.optional("gun_points", 1..=5)?.unwrap_or(unit.points),
            losses,
            arrives,
        })
    }
}

impl Deployment {
    pub fn load(files: Files<'_>, map: &Map, forces: &Forces, turns: u16) -> Loaded<Deployment> {
        let entries = files.sheet("entries.csv", "entry hex")?;
        let entries = files.rows(&entries, "entry")?;
        let context = Context {
            map,
            forces,
            entries,
            turns,
        };
        let columns =
            "piece hex extends within of formation fixed facing gun_points losses arrives";
        let sheet = files.sheet("setup.csv", columns)?;
        let mut placements: Vec<Placement> = Vec::new();
        // A variant leaves a piece out by giving it no hex.
        for (name, row) in files
            .rows(&sheet, "piece")?
            .into_iter()
            .filter(|(_, row)| !row.text("hex").is_empty())
        {
            let new = context.placement(name, row)?;
            let hexes = |placed: &Placement| [&[placed.at], &placed.extends[..]].concat();
            let clashes = |old: &&Placement| {
                forces[old.unit].side != forces[new.unit].side
                    && old.arrives.or(new.arrives).is_none()
                    && map.distance(old.at, new.at) <= 2
                    && hexes(old).iter().any(|hex| hexes(&new).contains(hex))
            };
            if let Some(old) = placements.iter().find(clashes) {
                return Err(row.error(format!(
                    "{name} shares a hex with the enemy's {}",
                    forces[old.unit].id
                )));
            }
            placements.push(new);
        }

        let sheet = files.sheet("orders.csv", "order command kind status text")?;
        let statuses = [
            ("accepted", Reception::Accepted),
            ("D1", Reception::Delay1),
            ("D2", Reception::Delay2),
        ];
        let orders = files.rows(&sheet, "order")?.into_iter().map(|(_, row)| {
            Ok(PresetOrder {
                to: forces.command_in(row, "command")?,
                mission: row.one_of("kind", Mission::NAMED)?,
                reception: row.one_of("status", &statuses)?,
                text: row.required("text")?.into(),
            })
        });
        let orders = orders.collect::<Loaded<_>>()?;

        let sheet = files.sheet("attachments.csv", "command attached_to stays_with")?;
        let attachments = files
            .rows(&sheet, "command")?
            .into_iter()
            .map(|(name, row)| {
                let command = row.check(forces.command_named(name))?;
                let to = forces.command_in(row, "attached_to")?;
                let (low, high) = (&forces[command], &forces[to]);
                if low.side != high.side || low.echelon <= high.echelon.max(Echelon::Corps) {
                    return Err(row.expected("attached_to", "a higher command of the same side"));
                }
                let tether = row.filled("stays_with", |_| forces.tether(row))?;
                Ok(Attached {
                    command,
                    to,
                    tether,
                })
            });
        let attachments = attachments.collect::<Loaded<_>>()?;
        Ok(Deployment {
            placements,
            orders,
            attachments,
        })
    }
}
