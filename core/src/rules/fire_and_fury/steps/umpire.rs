//! The umpire's record: what he reports from a real table, where the program sees no stands.

use crate::rules::fire_and_fury::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sighting {
    /// The scenario's line has been crossed.
    Crossing,
    /// An attacker is on or behind the key position, or none is any longer.
    Key { taken: bool },
    /// An enemy has come within close range of an unactivated unit.
    Threat(UnitId),
}

impl Field<'_> {
    /// Without an umpire every unit is checked as its Maneuver Phase begins.
    pub fn check_has_checked(self, unit: UnitId) -> Ruled {
        if self.state[unit].activity.checked || !self.setup.umpired {
            return Ok(());
        }
        let id = self.id(unit);
        let reason = format!("{id} has not taken its maneuver check");
        Err(Refusal::by_rule("Maneuver check", reason)
            .with_hint(format!("give `check {id}` first")))
    }

    pub fn check_unchecked(self, unit: UnitId) -> Ruled {
        self.check_unit(unit, self.state.acting())?;
        if !self.state[unit].activity.checked {
            return Ok(());
        }
        refuse!(
            "Maneuver check",
            "{} has taken its check in this phase",
            self.id(unit)
        )
    }

    pub fn check_sighting(self, sighting: Sighting) -> Ruled {
        let special = &self.setup.special;
        if special.is_bombardment(self.state.turn) {
            return refuse!("Bombardment", "no unit moves during the bombardment");
        }
        let news = match sighting {
            Sighting::Crossing => special.crossing.is_some() && self.state.crossed.is_none(),
            Sighting::Key { taken } => taken == (self.key_holder() == special.key.holder),
            Sighting::Threat(unit) => self.state[unit].is_present() && !self.state[unit].activated,
        };
        match news {
            true => Ok(()),
            false => Err(Refusal::new("that would change nothing in the record")),
        }
    }

    pub fn check_skip(self, turn: u32) -> Ruled {
        let (now, last) = (self.state.turn, self.setup.special.turns);
        if !self.state.aimed.is_empty() {
            let refusal = Refusal::new("some fire is declared and not rolled");
            return Err(refusal.with_hint("`done` rolls it"));
        }
        if turn <= now || turn > last {
            return refuse!(
                "Game Length",
                "this is turn {now} of {last}, so turn {turn} does not lie ahead"
            );
        }
        Ok(())
    }
}

impl Battle<'_> {
    pub fn record(&mut self, sighting: Sighting) {
        match sighting {
            Sighting::Crossing => self.cross_the_line(),
            Sighting::Key { taken } => self.set_key_position(taken),
            Sighting::Threat(unit) => self.activate(unit),
        }
    }

    /// Passes over turns in which nothing is recorded.
    pub fn skip_to(&mut self, turn: u32) {
        (self.state.turn, self.state.player) = (turn, self.setup.special.first);
        self.begin_player_turn();
    }
}
