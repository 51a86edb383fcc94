//! The steps of play, one file each, and the frames of those that wait for a die.

mod aim;
mod at_will;
mod battle;
mod charge;
mod flank;
mod formation;
mod leaders;
mod losses;
mod maneuver_check;
mod movement;
mod retreat;
pub mod ruling;
mod sequence;
pub mod standing;
mod tally;
mod umpire;
mod victory;
mod volley;

pub use aim::{Shot, Told};
pub use movement::{CONTACT, OBLIQUE, Step};
pub use umpire::Sighting;

use super::prelude::*;
use super::state::State;
use crate::kit::context;
use crate::kit::fact::variants_are_facts;
use crate::play::{Dice, Input, Pending};

pub type Battle<'a> = context::Battle<'a, Setup, State, Strictness>;

#[derive(Clone, Debug)]
pub enum Frame {
    ManeuverCheck(maneuver_check::ManeuverCheck),
    Volley(volley::Volley),
    FallenLeader(LeaderId),
    Charge(charge::ChargeCombat),
    /// Waits for no die: the phase ends once the frames above it are done.
    EndOfPhase,
}

variants_are_facts!(Frame {
    ManeuverCheck(check) => (0, check),
    Volley(volley) => (1, volley),
    FallenLeader(leader) => (2, leader),
    Charge(combat) => (3, combat),
    EndOfPhase => 4,
});

impl Frame {
    /// The side whose die it is.
    fn roller(&self, field: Field<'_>) -> Seat {
        match self {
            Frame::FallenLeader(leader) => field.setup[*leader].side,
            Frame::Charge(combat) if combat.attacker_rolled.is_some() => field.state.player.other(),
            _ => field.state.acting(),
        }
    }

    pub fn purpose(&self, field: Field<'_>) -> String {
        match self {
            Frame::ManeuverCheck(check) => check.purpose(field),
            Frame::Volley(volley) => volley.purpose(field),
            Frame::FallenLeader(leader) => {
                format!("fallen leader check for {}", field.setup[*leader].id)
            }
            Frame::Charge(combat) => combat.purpose(field),
            Frame::EndOfPhase => String::new(),
        }
    }

    pub fn resolve(self, battle: &mut Battle<'_>, die: i32) {
        match self {
            Frame::ManeuverCheck(check) => check.resolve(battle, die),
            Frame::Volley(volley) => volley.resolve(battle, die),
            Frame::FallenLeader(leader) => battle.check_fallen_leader(leader, die),
            Frame::Charge(combat) => combat.resolve(battle, die),
            Frame::EndOfPhase => battle.end_phase(),
        }
    }
}

impl Battle<'_> {
    /// Goes on until a die or a player is needed.
    pub fn settle(&mut self) {
        while (self
            .state
            .frames
            .pop_if(|top| matches!(top, Frame::EndOfPhase)))
        .is_some()
        {
            self.end_phase();
        }
    }

    /// Stacks frames so that they are resolved in the order given.
    fn queue(&mut self, frames: Vec<Frame>) {
        self.state.frames.extend(frames.into_iter().rev());
    }
}

const D10: Dice = Dice {
    count: 1,
    sides: 10,
};

pub fn pending(field: Field<'_>) -> Pending {
    match field.state.frames.last() {
        Some(frame) => Pending::Roll(frame.roller(field), D10),
        None if field.state.phase == Phase::Over => Pending::Over(field.outcome()),
        None => Pending::Decide(field.state.acting()),
    }
}

pub fn apply(battle: &mut Battle<'_>, input: Input<'_, Order>) {
    match input {
        Input::Order(order, _) => battle.carry_out(order),
        Input::Roll(&[die]) => {
            if let Some(frame) = battle.state.frames.pop() {
                frame.resolve(battle, die.into());
            }
        }
        _ => {}
    }
    battle.settle();
}
