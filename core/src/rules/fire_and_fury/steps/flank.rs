//! Refusing a flank, from revision 2.
//!
//! Unit and Leader Activation names this maneuver and no more, so its cost and its effects are
//! stand-ins. A third of the line faces outward, within the ground that the unit already covers.

use super::aim::ARC;
use super::movement::HALF_MOVE;
use crate::rules::fire_and_fury::prelude::*;

const RULE: &str = "Refusing a flank";

impl Field<'_> {
    /// A unit's ground as its refused wing faces, if that wing looks toward `spot`.
    pub fn wing_toward(self, unit: UnitId, spot: Spot) -> Option<Rect> {
        let place = self.state[unit].place;
        let turn = match self.state[unit].refused? {
            Flank::Left => -90,
            Flank::Right => 90,
        };
        let wing = Rect {
            facing: place.facing.turned(turn),
            frontage: place.depth,
            depth: place.frontage,
            ..place
        };
        wing.in_arc(spot, ARC).then_some(wing)
    }

    /// The stands that face outward.
    pub fn wing_stands(self, unit: UnitId) -> u8 {
        let unit = &self.state[unit];
        unit.refused.map_or(0, |_| unit.stands.div_ceil(3))
    }

    /// No flank means that the line is to be straightened, which costs nothing.
    pub fn check_refusal(self, id: UnitId, flank: Option<Flank>) -> Ruled {
        self.check_free_to_maneuver(id)?;
        let (unit, name) = (&self.state[id], self.id(id));
        match flank {
            None if unit.refused.is_none() => refuse!(RULE, "{name} has refused no flank"),
            None => Ok(()),
            Some(flank) if unit.refused == Some(flank) => {
                refuse!(RULE, "{name} has refused its {flank} flank already")
            }
            Some(_) if !unit.formation.is_line() || unit.stands < 2 => refuse!(
                RULE,
                "only a line of two stands or more can refuse a flank, and {name} is none"
            ),
            Some(_) if !self.has_half_a_move(id) && self.enforces_base_rules() => {
                refuse!(RULE, "{name} needs half a move to refuse a flank")
            }
            Some(_) => Ok(()),
        }
    }
}

impl Battle<'_> {
    pub fn refuse_flank(&mut self, id: UnitId, flank: Option<Flank>) {
        let unit = &mut self.state[id];
        unit.refused = flank;
        if flank.is_some() {
            unit.activity.pace = (unit.activity.pace - HALF_MOVE).max(0);
            unit.activity.maneuvered = true;
        }
        self.tell(id, |_| match flank {
            Some(flank) => format!("refuses its {flank} flank"),
            None => "straightens its line".into(),
        });
    }
}
