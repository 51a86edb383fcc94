//! Game Length: the rounds of the bombardment, then player turns of maneuver, fire and charge.
//! Also what comes with the clock: reinforcements, and Unit and Leader Activation.

use crate::rules::fire_and_fury::prelude::*;
use crate::rules::fire_and_fury::setup::Cue;
use crate::rules::fire_and_fury::state::Activity;

impl Field<'_> {
    pub fn phase_name(self) -> String {
        let name = match self.state.phase {
            Phase::Bombardment => "Bombardment",
            Phase::Maneuver => "Maneuver Phase",
            Phase::DefensiveFire => "Defensive Fire",
            Phase::OffensiveFire => "Offensive Fire",
            Phase::Charge => "Charge Phase",
            Phase::Over => return "Game over".into(),
        };
        format!("{} {name}", self.setup.army(self.state.acting()))
    }

    fn is_due(self, cue: Cue) -> bool {
        match cue {
            Cue::Turn(turn) => self.state.turn >= turn,
            // The text gives both "the turn" of the crossing and, twice, "the turn after".
            Cue::Crossing => self
                .state
                .crossed
                .is_some_and(|turn| self.state.turn > turn),
        }
    }
}

impl Battle<'_> {
    /// The player's `done`: whatever fire is declared is rolled, and the next phase follows.
    pub fn finish_phase(&mut self) {
        self.state.frames.push(Frame::EndOfPhase);
        self.open_fire();
    }

    pub fn end_phase(&mut self) {
        match self.state.phase {
            Phase::Maneuver => {
                self.leaders_follow();
                self.state.phase = Phase::DefensiveFire;
            }
            Phase::DefensiveFire => self.state.phase = Phase::OffensiveFire,
            Phase::OffensiveFire => {
                self.state.phase = Phase::Charge;
                self.state.frames.push(Frame::EndOfPhase);
                self.begin_charges(None);
            }
            Phase::Charge => {
                self.survey_key_position();
                self.end_player_turn();
            }
            Phase::Bombardment => self.end_player_turn(),
            Phase::Over => {}
        }
    }

    fn end_player_turn(&mut self) {
        let next = self.state.player.other();
        if next == self.setup.special.first {
            if self.state.turn >= self.setup.special.turns {
                self.state.phase = Phase::Over;
                return self.note(|field| Note::new(field.outcome().text));
            }
            self.state.turn += 1;
        }
        self.state.player = next;
        self.begin_player_turn();
    }

    pub fn begin_player_turn(&mut self) {
        for unit in &mut self.state.units {
            unit.activity = Activity::NONE;
        }
        for leader in &mut self.state.leaders {
            leader.has_ridden = false;
        }
        let bombardment = self.setup.special.is_bombardment(self.state.turn);
        self.state.phase = match bombardment {
            true => Phase::Bombardment,
            false => Phase::Maneuver,
        };
        self.note(|field| {
            let (turn, phase) = (field.state.turn, field.phase_name());
            let clock = field.setup.special.clock(turn);
            Note::new(format!("Turn {turn}, {clock}: {phase}"))
        });
        if !bombardment {
            self.bring_on();
            if !self.setup.umpired {
                self.check_every_command();
            }
        }
    }

    fn bring_on(&mut self) {
        let (setup, side) = (self.setup, self.state.player);
        for unit in setup.units().filter(|unit| setup[*unit].side == side) {
            if !self.field().is_due(setup[unit].start.cue) {
                continue;
            }
            if self.state[unit].presence != Presence::Waiting {
                self.activate(unit);
                continue;
            }
            // With no room at its entry it waits for the next turn.
            if let Some(place) = self.field().nearest_room(unit, self.state[unit].place) {
                self.put(unit, place);
                self.state[unit].presence = Presence::Present;
                self.tell(unit, |_| match setup.umpired {
                    true => "enters".into(),
                    false => format!("enters at {}", place.centre),
                });
            }
        }
        for leader in setup.leaders().filter(|leader| setup[*leader].side == side) {
            let start = setup[leader].start;
            let waits = self.state[leader].presence == Presence::Waiting;
            if waits && start.status == Status::Reinforcement && self.field().is_due(start.cue) {
                self.state[leader].presence = Presence::Present;
            }
        }
    }

    pub fn activate(&mut self, unit: UnitId) {
        if self.state[unit].is_present() && !self.state[unit].activated {
            self.state[unit].activated = true;
            self.tell(unit, |_| "is activated".into());
        }
    }

    /// What a unit sets off by going along `path`.
    pub fn note_passage(&mut self, unit: UnitId, path: Segment) {
        let (setup, side) = (self.setup, self.setup[unit].side);
        if let Some(crossing) = &setup.special.crossing
            && crossing.side == side
        {
            let stretches = setup.map.courses[crossing.course].stretches.iter();
            let mut spots = stretches.filter_map(|(_, stretch)| path.crossing(*stretch));
            if spots.any(|spot| crossing.part.holds(spot)) {
                self.cross_the_line();
            }
        }
        self.rouse_enemies(unit, path);
    }

    /// Activates those that a unit has come within close range of, at any inch of its path.
    /// Revision 1 looks only at where it stops.
    pub fn rouse_enemies(&mut self, unit: UnitId, path: Segment) {
        let (setup, place) = (self.setup, self.state[unit].place);
        let close = setup.measure(Measure::CloseRange);
        let inches = if setup.revision >= 2 {
            path.length() / 100 + 1
        } else {
            0
        };
        let passed =
            (0..=inches).map(|back| place.at(path.1.toward(path.0, back, inches), place.facing));
        for other in setup.units() {
            let sleeper = &self.state[other].place;
            let asleep = !self.state[other].activated && setup[other].side != setup[unit].side;
            if asleep && passed.clone().any(|place| sleeper.is_within(close, &place)) {
                self.activate(other);
            }
        }
    }

    pub fn cross_the_line(&mut self) {
        if let Some(crossing) = &self.setup.special.crossing
            && self.state.crossed.is_none()
        {
            self.state.crossed = Some(self.state.turn);
            self.note(|field| {
                let (army, line) = (field.setup.army(crossing.side), &crossing.text);
                Note::new(format!(
                    "A {army} unit has crossed the {line}: reserves come into play next turn"
                ))
            });
        }
    }
}
