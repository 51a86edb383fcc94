//! The maneuver check, which settles both a unit's morale and how far it may move.
//!
//! One die serves all the units of one leader, each with its own modifiers. That is a stand-in,
//! which keeps a brigade together and a mail short.

use super::tally::Tally;
use crate::rules::fire_and_fury::prelude::*;
use crate::rules::fire_and_fury::setup::ManeuverResult;
use crate::rules::fire_and_fury::setup::terms::Quality;

#[derive(Clone, Debug)]
pub struct ManeuverCheck {
    units: Vec<UnitId>,
    /// What the umpire says of them all. Without him the program looks for itself.
    told: Conditions,
}

fields_are_facts! { ManeuverCheck { told, units } }

impl ManeuverCheck {
    pub fn purpose(&self, field: Field<'_>) -> String {
        match self.units[..] {
            [first, _, ..] => {
                let leader = &field.setup[field.setup[first].leader].id;
                format!("maneuver check for {leader}'s units")
            }
            _ => format!("maneuver check for {}", field.ids(self.units.clone())),
        }
    }

    pub fn resolve(self, battle: &mut Battle<'_>, die: i32) {
        let tables = &battle.setup.tables;
        // All are judged as they stood before any of them ran.
        let mut results = Vec::with_capacity(self.units.len());
        for unit in self.units {
            let field = Field::new(battle.setup, battle.state);
            let conditions = match field.setup.umpired {
                true => self.told,
                false => field.maneuver_conditions(unit),
            };
            let tally = field.maneuver_tally(unit, conditions);
            let in_command = field.is_off_table(unit) || !conditions.has(Condition::OutOfCommand);
            let result = tables.maneuver(field.state[unit].order(), in_command, tally.total(die));
            battle.notes.add(|| {
                let id = field.id(unit);
                let command = if in_command { "" } else { ", out of command" };
                let (sum, name) = (tally.sum(die), &result.name);
                let allowed = match result.pace {
                    0 => "no move".into(),
                    50 => "half move".into(),
                    100 => "full move".into(),
                    pace => format!("{pace}% of a full move"),
                };
                let text = format!("{id} checks: {sum}{command}: {name}, {allowed}");
                Note::new(text).piece(id).stand_in(tally.stand_in)
            });
            results.push((unit, result, conditions.has(Condition::Edge)));
        }
        for (unit, result, at_edge) in results {
            battle.obey(unit, result, at_edge);
        }
    }
}

impl<'a> Field<'a> {
    fn maneuver_conditions(self, unit: UnitId) -> Conditions {
        let mut conditions = Conditions::default();
        conditions.add_if(!self.is_in_command(unit), Condition::OutOfCommand);
        conditions.add_if(self.is_at_friendly_edge(unit), Condition::Edge);
        if let Some(cover) = self.aligned_behind(unit) {
            conditions.add(cover);
        }
        conditions
    }

    fn maneuver_tally(self, id: UnitId, conditions: Conditions) -> Tally<'a> {
        let (spec, unit, tables) = (&self.setup[id], &self.state[id], &self.setup.tables);
        let mut tally = Tally::new(tables, tables.stand_ins.maneuver || spec.stand_in);
        tally.add(match spec.experience {
            Experience::Green => Modifier::ManeuverGreen,
            Experience::Trained => Modifier::ManeuverTrained,
            Experience::Veteran => Modifier::ManeuverVeteran,
            Experience::Crack => Modifier::ManeuverCrack,
        });
        tally.add(match spec.freshness(unit.stands) {
            Freshness::Fresh => Modifier::ManeuverFresh,
            Freshness::Worn => Modifier::ManeuverWorn,
            Freshness::Spent => Modifier::ManeuverSpent,
        });
        tally.add_if(self.attached_to(id).is_some(), Modifier::AttachedLeader);
        if !conditions.has(Condition::OutOfCommand) {
            match self.commander(id).map(|leader| self.setup[leader].quality) {
                Some(Quality::Gallant) => tally.add(Modifier::GallantLeader),
                Some(Quality::Poor) => tally.add(Modifier::PoorLeader),
                Some(Quality::Able) | None => {}
            }
        }
        let covers = [
            (Condition::Breastwork, "behind a breastwork"),
            (Condition::Wall, "behind a wall"),
            (Condition::Fence, "behind a fence"),
        ];
        if let Some((_, why)) = covers.iter().find(|(cover, _)| conditions.has(*cover))
            && unit.formation.is_line()
            && unit.cohesion != Cohesion::Broken
        {
            tally.add_as(Modifier::BehindCover, why);
        }
        if (spec.command).is_some_and(|command| self.state.heavy_casualties[command]) {
            tally.add(match self.greater_losses() == Some(spec.side) {
                true => Modifier::GreaterLosses,
                false => Modifier::HeavyCasualties,
            });
        }
        let lost_key = self.state.key_lost_by == Some(spec.side);
        tally.add_if(lost_key, Modifier::KeyPosition);
        tally
    }
}

impl Battle<'_> {
    pub fn check_every_command(&mut self) {
        let units: Vec<UnitId> = self.field().army(self.state.player).collect();
        self.begin_checks(&units, Conditions::default());
    }

    pub fn begin_checks(&mut self, units: &[UnitId], told: Conditions) {
        let of = |leader: LeaderId| {
            let units = units.iter().copied();
            let units: Vec<UnitId> = units
                .filter(|id| self.setup[*id].leader == leader)
                .collect();
            (!units.is_empty()).then_some(Frame::ManeuverCheck(ManeuverCheck { units, told }))
        };
        let frames = self.setup.leaders().filter_map(of).collect();
        self.queue(frames);
    }

    fn obey(&mut self, id: UnitId, result: &ManeuverResult, at_edge: bool) {
        let was_broken = self.state[id].cohesion == Cohesion::Broken;
        let unit = &mut self.state[id];
        unit.activity.checked = true;
        unit.activity.pace = result.pace;
        if self.setup[id].is_battery {
            if result.becomes == Cohesion::GoodOrder {
                unit.sections
                    .iter_mut()
                    .for_each(|gun| gun.silenced = false);
            }
            return;
        }
        unit.cohesion = match result.becomes {
            Cohesion::Silenced => Cohesion::Disordered,
            cohesion => cohesion,
        };
        // Friendly Table Edge.
        if was_broken && at_edge && unit.cohesion == Cohesion::Broken {
            let stands = unit.stands;
            self.tell(id, |_| "fails to reform at the table edge".into());
            return self.lose_stands(id, stands);
        }
        self.lose_stands(id, result.stands);
        if self.state[id].is_present() && result.retreat > 0 {
            self.tell(id, |_| format!("retreats {}", Inches(result.retreat)));
            self.retreat(id, result.retreat);
        } else if was_broken && self.state[id].formation != Formation::Line {
            self.retreat(id, 0);
        }
    }
}
