//! Orders: their one spelling in the record, whether they are legal, and what they set going.
//!
//! A typed order may name a leader for all his units, or leave the program to find a place or a
//! target. The record spells out every unit and every place, so that checking never searches.

mod naming;
mod parse;
mod plan;
mod print;

pub use naming::{bearing, is_keyword};
pub use parse::{OF_A_CHECK, OF_FIRE, parse};
pub use plan::Plan;
pub use print::print;

use super::prelude::*;
use super::state::State;
use super::steps::Told;
use crate::play::Notes;

#[derive(Clone, Debug)]
pub struct Order {
    /// The commander in whose name a team's captain gives it.
    pub by: Option<LeaderId>,
    pub action: Action,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aim {
    pub firer: UnitId,
    pub target: UnitId,
    pub told: Option<Told>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// Only declare, so that one request for dice can serve the whole phase.
    Later,
    Now,
    NowAndDone,
}

#[derive(Clone, Debug)]
pub enum Action {
    Move(Vec<Step>),
    Charge(Vec<(Step, UnitId)>),
    Form(Vec<UnitId>, Formation),
    /// With no flank, they straighten their lines.
    Refuse(Vec<UnitId>, Option<Flank>),
    Ride(LeaderId, Spot),
    Attach(LeaderId, UnitId),
    Detach(LeaderId),
    Fire(Vec<Aim>, Timing),
    /// The charge on this defender, ahead of the others.
    Fight(UnitId),
    Done,
    // The umpire's.
    Check(Vec<UnitId>, Conditions),
    ToldCharge(Vec<UnitId>, UnitId, Conditions),
    Report(Sighting),
    Skip(u32),
}

impl From<Action> for Order {
    fn from(action: Action) -> Order {
        Order { by: None, action }
    }
}

impl Action {
    /// These shots, grouped by target. With none, only the end of the phase is left.
    pub fn fire(mut shots: Vec<Shot>, timing: Timing) -> Action {
        if shots.is_empty() && timing == Timing::NowAndDone {
            return Action::Done;
        }
        shots.sort_by_key(|shot| shot.target);
        let aims = shots.iter().map(|shot| Aim {
            firer: shot.firer,
            target: shot.target,
            told: None,
        });
        Action::Fire(aims.collect(), timing)
    }

    /// The units that act.
    fn units(&self) -> Vec<UnitId> {
        match self {
            Action::Move(steps) => steps.iter().map(|step| step.unit).collect(),
            Action::Charge(charges) => charges.iter().map(|(step, _)| step.unit).collect(),
            Action::Fire(aims, _) => aims.iter().map(|aim| aim.firer).collect(),
            Action::Form(units, _)
            | Action::Refuse(units, _)
            | Action::Check(units, _)
            | Action::ToldCharge(units, ..) => units.clone(),
            _ => Vec::new(),
        }
    }
}

impl Field<'_> {
    pub fn check_maneuver_phase(self) -> Ruled {
        match self.state.phase {
            Phase::Maneuver => Ok(()),
            Phase::Bombardment => refuse!(
                "Bombardment",
                "no unit checks or moves during the bombardment: guns may only pivot and fire"
            ),
            _ => Err(self.wrong_phase("units move in their Maneuver Phase")),
        }
    }

    pub fn check_fire_phase(self) -> Ruled {
        match self.state.phase {
            Phase::Maneuver => Err(self.wrong_phase("fire comes after movement")),
            _ => Ok(()),
        }
    }

    fn wrong_phase(self, rule: &str) -> Refusal {
        let reason = format!("{rule}, and this is the {}", self.phase_name());
        Refusal::by_rule("Sequence of play", reason).with_hint("`done` ends a phase")
    }

    /// A commander orders his own units and subordinates. His player goes on after he falls.
    fn check_authority(self, by: LeaderId, action: &Action, units: &[UnitId]) -> Ruled {
        let (setup, name) = (self.setup, &self.setup[by].id);
        if setup[by].side != self.state.acting() {
            return self.check_leader(by);
        }
        let stranger = match action {
            Action::Ride(leader, _) | Action::Attach(leader, _) | Action::Detach(leader) => {
                (setup.chain_from(*leader).all(|above| above != by)).then_some(&setup[*leader].id)
            }
            _ => {
                (units.iter().find(|unit| !setup.commands(by, **unit))).map(|unit| &setup[*unit].id)
            }
        };
        stranger.map_or(Ok(()), |id| {
            refuse!("Order of Battle", "{id} is not of {name}'s command")
        })
    }

    fn shots(self, aims: &[Aim]) -> Ruled<Vec<Shot>> {
        let mut shots = Vec::with_capacity(aims.len());
        for aim in aims {
            shots.push(self.shot(aim.firer, aim.target, aim.told, &shots)?);
        }
        Ok(shots)
    }

    /// Whether this is the commander and the phase for an order, whatever it says.
    fn check_giving(self, Order { by, action }: &Order) -> Ruled {
        let mut units = action.units();
        if let Some(by) = by {
            self.check_authority(*by, action, &units)?;
        }
        units.sort_unstable();
        if let Some(pair) = units.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Refusal::new(format!(
                "this order names {} twice",
                self.id(pair[0])
            )));
        }
        match action {
            Action::Fire(..) => self.check_fire_phase(),
            Action::Done | Action::Fight(_) | Action::Report(_) | Action::Skip(_) => Ok(()),
            Action::Move(_) if self.state.phase == Phase::Bombardment => Ok(()),
            _ => self.check_maneuver_phase(),
        }
    }

    /// The state after a legal order to fire, with each line of fire surveyed once.
    pub fn after_fire(self, order: &Order) -> Option<State> {
        let Action::Fire(aims, timing) = &order.action else {
            return None;
        };
        let shots = self.check_giving(order).and_then(|()| self.shots(aims));
        let (mut state, notes) = (self.state.clone(), &mut Notes::dropped());
        let mut battle = Battle::applying(self.setup, &mut state, notes);
        battle.fire(shots.ok()?, timing);
        battle.settle();
        Some(state)
    }

    pub fn check(self, order: &Order) -> Ruled {
        self.check_giving(order)?;
        match &order.action {
            Action::Move(steps) => {
                let ends = self.ends_of(steps.iter().copied());
                (steps.iter()).try_for_each(|step| self.check_step(*step, false, &ends))
            }
            Action::Charge(charges) => {
                let ends = self.ends_of(charges.iter().map(|(step, _)| *step));
                (charges.iter())
                    .try_for_each(|(step, target)| self.check_charge(*step, *target, &ends))
            }
            Action::Form(units, formation) => {
                let ends = units
                    .iter()
                    .map(|unit| (*unit, self.place_in(*unit, *formation)));
                let ends: Vec<_> = ends.collect();
                (units.iter()).try_for_each(|unit| self.check_formation(*unit, *formation, &ends))
            }
            Action::Refuse(units, flank) => {
                (units.iter()).try_for_each(|unit| self.check_refusal(*unit, *flank))
            }
            Action::Ride(leader, to) => self.check_ride(*leader, *to),
            Action::Attach(leader, unit) => self.check_attach(*leader, *unit),
            Action::Detach(leader) => {
                self.check_leader(*leader)?;
                let alone = || Refusal::new(format!("{} is not attached", self.setup[*leader].id));
                self.state[*leader].attached.map(drop).ok_or_else(alone)
            }
            Action::Fire(aims, _) => self.shots(aims).map(drop),
            Action::Fight(defender) => self.check_fight(*defender),
            Action::Done => Ok(()),
            Action::Check(units, _) => units
                .iter()
                .try_for_each(|unit| self.check_unchecked(*unit)),
            Action::ToldCharge(units, target, _) => {
                (units.iter()).try_for_each(|unit| self.check_may_charge(*unit, *target))
            }
            Action::Report(sighting) => self.check_sighting(*sighting),
            Action::Skip(turn) => self.check_skip(*turn),
        }
    }
}

impl Battle<'_> {
    fn fire(&mut self, shots: Vec<Shot>, timing: &Timing) {
        shots.into_iter().for_each(|shot| self.aim(shot));
        match timing {
            Timing::Later => {}
            Timing::Now => self.open_fire(),
            Timing::NowAndDone => self.finish_phase(),
        }
    }

    pub fn carry_out(&mut self, Order { by, action }: &Order) {
        if let Some(by) = by {
            self.note(|field| Note::new(format!("By order of {}", field.setup[*by].id)));
        }
        match action {
            Action::Move(steps) => self.march(steps),
            Action::Charge(charges) => {
                let conditions = |(step, target): &(Step, UnitId)| {
                    self.field().charge_conditions(step.unit, *target)
                };
                let conditions: Vec<Conditions> = charges.iter().map(conditions).collect();
                self.march(&charges.iter().map(|(step, _)| *step).collect::<Vec<_>>());
                for ((step, target), conditions) in charges.iter().zip(conditions) {
                    self.declare_charge(step.unit, *target, conditions);
                }
            }
            Action::Form(units, formation) => {
                (units.iter()).for_each(|unit| self.change_formation(*unit, *formation));
            }
            Action::Refuse(units, flank) => {
                (units.iter()).for_each(|unit| self.refuse_flank(*unit, *flank));
            }
            Action::Ride(leader, to) => self.ride(*leader, *to),
            Action::Attach(leader, unit) => self.attach(*leader, *unit),
            Action::Detach(leader) => {
                self.detach(*leader);
                self.tell_of(*leader, |_| "detaches".into());
            }
            Action::Fire(aims, timing) => {
                self.fire(self.field().shots(aims).unwrap_or_default(), timing);
            }
            Action::Fight(defender) => self.begin_charges(Some(*defender)),
            Action::Done => self.finish_phase(),
            Action::Check(units, told) => self.begin_checks(units, *told),
            Action::ToldCharge(units, target, told) => {
                (units.iter()).for_each(|unit| self.declare_charge(*unit, *target, *told));
            }
            Action::Report(sighting) => self.record(*sighting),
            Action::Skip(turn) => self.skip_to(*turn),
        }
    }
}
