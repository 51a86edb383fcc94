//! Victory Conditions: Heavy Casualties, Greater Losses and the Key Position.

use std::cmp::Ordering;

use crate::kit::wording::counted;
use crate::play::Outcome;
use crate::rules::fire_and_fury::field::STAND_WORTH;
use crate::rules::fire_and_fury::prelude::*;
use crate::rules::fire_and_fury::setup::UnitSpec;

impl Field<'_> {
    fn stands_lost(self, counts: impl Fn(&UnitSpec) -> bool) -> u32 {
        let units = self.setup.forces.units.iter().zip(&self.state.units);
        let units = units.filter(|(spec, _)| counts(spec));
        units
            .map(|(spec, unit)| u32::from(spec.stands.saturating_sub(unit.stands)))
            .sum()
    }

    pub fn army_losses(self, side: Seat) -> u32 {
        self.stands_lost(|spec| spec.side == side)
    }

    pub fn command_losses(self, command: usize) -> u32 {
        self.stands_lost(|spec| spec.command == Some(command))
    }

    /// It rises with the command's reinforcing regiments, not with the batteries that precede them.
    pub fn threshold(self, command: usize) -> u32 {
        let mut units = self.setup.forces.units.iter().zip(&self.state.units);
        let reinforced = units.any(|(spec, unit)| {
            spec.command == Some(command)
                && !spec.is_battery
                && spec.start.status == Status::Reinforcement
                && unit.presence != Presence::Waiting
        });
        let command = &self.setup.forces.commands[command];
        match reinforced {
            true => command.reinforced,
            false => command.threshold,
        }
    }

    /// The army that has lost more stands than the other.
    pub fn greater_losses(self) -> Option<Seat> {
        greater(Seat::BOTH.map(|side| self.army_losses(side)))
    }

    pub fn is_behind_key_position(self, spot: Spot) -> bool {
        let key = &self.setup.special.key;
        let forward = self.setup.special.homeward[key.holder].turned(180);
        key.line.meets(Segment(spot, spot.step(forward, FARTHEST)))
    }

    pub fn is_on_or_behind_key_position(self, unit: UnitId) -> bool {
        let place = &self.state[unit].place;
        place.meets(self.setup.special.key.line) || self.is_behind_key_position(place.centre)
    }

    /// Who held the key position when the last player turn ended.
    pub fn key_holder(self) -> Seat {
        let lost_by = self.state.key_lost_by;
        lost_by.map_or(self.setup.special.key.holder, Seat::other)
    }

    /// The victory conditions that a side has achieved so far.
    pub fn conditions(self, side: Seat) -> Vec<String> {
        let commands = self.setup.forces.commands.iter();
        let heavy = commands.zip(&self.state.heavy_casualties);
        let heavy = heavy.filter(|(command, heavy)| **heavy && command.side != side);
        let mut achieved: Vec<String> = heavy
            .map(|(command, _)| format!("heavy casualties in {}", command.name))
            .collect();
        if self.greater_losses() == Some(side.other()) {
            achieved.push("greater losses inflicted".into());
        }
        if self.key_holder() == side {
            achieved.push(format!("key position {}", self.setup.special.key.name));
        }
        achieved
    }

    pub fn outcome(self) -> Outcome {
        let scores = Seat::BOTH.map(|side| self.conditions(side).len());
        let winner = greater(scores);
        let verdict = winner.map_or("Draw".into(), |side| {
            format!("{} victory", self.setup.army(side))
        });
        let (most, least) = (scores[0].max(scores[1]), scores[0].min(scores[1]));
        let [first, second] =
            Seat::BOTH.map(|side| format!("{} {}", self.setup.army(side), self.army_losses(side)));
        let most = counted(most as i64, "condition", "conditions");
        let text = format!("{verdict}, {most} to {least} (stands lost: {first}, {second})");
        Outcome { winner, text }
    }

    pub fn advantage(self, side: Seat) -> i32 {
        let score = |side: Seat| {
            100 * self.conditions(side).len() as i32 - STAND_WORTH * self.army_losses(side) as i32
        };
        score(side) - score(side.other())
    }
}

fn greater<T: Ord>([first, second]: [T; 2]) -> Option<Seat> {
    match first.cmp(&second) {
        Ordering::Greater => Some(Seat::First),
        Ordering::Less => Some(Seat::Second),
        Ordering::Equal => None,
    }
}

impl Battle<'_> {
    /// A threshold once reached stays reached, even if reinforcements then raise it.
    pub fn count_casualties(&mut self, unit: UnitId) {
        let Some(command) = self.setup[unit].command else {
            return;
        };
        let (lost, threshold) = (
            self.field().command_losses(command),
            self.field().threshold(command),
        );
        if lost >= threshold && !self.state.heavy_casualties[command] {
            self.state.heavy_casualties[command] = true;
            self.note(|field| {
                let name = &field.setup.forces.commands[command].name;
                Note::new(format!(
                    "{name} has heavy casualties: {lost} stands lost, at a threshold of {threshold}"
                ))
            });
        }
    }

    pub fn survey_key_position(&mut self) {
        if !self.setup.umpired {
            let field = self.field();
            let attacker = self.setup.special.key.holder.other();
            let taken = field
                .army(attacker)
                .any(|unit| field.is_on_or_behind_key_position(unit));
            self.set_key_position(taken);
        }
    }

    pub fn set_key_position(&mut self, taken: bool) {
        let key = &self.setup.special.key;
        let holder = if taken {
            key.holder.other()
        } else {
            key.holder
        };
        if holder != self.field().key_holder() {
            self.state.key_lost_by = Some(holder.other());
            self.note(|field| {
                let army = field.setup.army(holder.other());
                Note::new(format!(
                    "The {army} side loses the key position {}",
                    key.name
                ))
            });
        }
    }
}
