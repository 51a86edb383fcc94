//! Changes of formation, and the scenario's Movement and Formation Restrictions on them.

use super::movement::{ACTIVATION, HALF_MOVE, RESTRICTIONS};
use crate::rules::fire_and_fury::prelude::*;

impl Field<'_> {
    /// A unit forms on the centre of its front.
    pub fn place_in(self, unit: UnitId, formation: Formation) -> Rect {
        let unit = &self.state[unit];
        let shape = self.setup.footprint(unit.place, formation, unit.stands);
        let centre = unit.place.spot(0, (unit.place.depth - shape.depth) / 2);
        shape.at(centre, shape.facing)
    }

    fn restriction(self, unit: UnitId, formation: Formation) -> Option<String> {
        let (spec, restrictions) = (&self.setup[unit], self.setup.special.restrictions);
        let (name, start) = (&spec.id, spec.start.formation);
        let held_in_line =
            restrictions.troops_stay_in_line && spec.start.status != Status::Reinforcement;
        let ridge = &spec.unlimbers_on;
        let off_ridge = || {
            let mut ridges = self.setup.map.zones_of(Terrain::Ridge);
            let centre = self.state[unit].place.centre;
            !ridges.any(|zone| names::same(&zone.name, ridge) && zone.outline.contains(centre))
        };
        match start {
            Formation::Unlimbered
                if restrictions.guns_stay_unlimbered || self.is_off_table(unit) =>
            {
                Some(format!("{name} began unlimbered, and must remain so"))
            }
            Formation::Line if held_in_line => {
                Some(format!("{name} began in line, and cannot change formation"))
            }
            Formation::ExtendedLine if held_in_line && formation != Formation::Line => Some(
                format!("{name} began in extended line, and may only change into line"),
            ),
            _ if formation == Formation::Unlimbered
                && !ridge.is_empty()
                && !self.setup.umpired
                && self.enforces(self.setup.map.stand_in)
                && off_ridge() =>
            {
                Some(format!("{name} may only unlimber on {ridge}"))
            }
            _ => None,
        }
    }

    pub fn has_half_a_move(self, unit: UnitId) -> bool {
        self.state[unit].activity.pace >= HALF_MOVE
            && self.allowance(unit, Ground::Road, HALF_MOVE) >= 0
    }

    /// Checks one unit of an order, whose units all end as in `forming`.
    pub fn check_formation(
        self,
        unit: UnitId,
        formation: Formation,
        forming: &[(UnitId, Rect)],
    ) -> Ruled {
        self.check_free_to_maneuver(unit)?;
        let name = self.id(unit);
        if formation.is_for_guns() != self.setup[unit].is_battery {
            return Err(Refusal::new(format!(
                "`{formation}` is no formation for {name}"
            )));
        }
        if self.state[unit].formation == formation {
            return Err(Refusal::new(format!("{name} is in that formation already")));
        }
        if let Some(reason) = self.restriction(unit, formation) {
            return Err(Refusal::by_rule(RESTRICTIONS, reason));
        }
        if !self.state[unit].activated {
            return refuse!(
                ACTIVATION,
                "{name} is not activated, and cannot change formation"
            );
        }
        self.check_has_checked(unit)?;
        if !self.has_half_a_move(unit) && self.enforces_base_rules() {
            return refuse!("Movement", "{name} needs half a move to change formation");
        }
        if self.setup.umpired {
            return Ok(());
        }
        self.check_room(unit, &self.place_in(unit, formation), forming)
    }
}

impl Battle<'_> {
    pub fn change_formation(&mut self, id: UnitId, formation: Formation) {
        self.put(id, self.field().place_in(id, formation));
        let tables = &self.setup.tables;
        let unit = &mut self.state[id];
        // What it has moved already keeps its share of the move, whatever the new rate.
        let rate = tables.rate(Some(unit.formation), unit.activity.ground);
        let used = unit.activity.travelled * 100 / rate.max(1);
        unit.activity.pace = (unit.activity.pace - HALF_MOVE - used).max(0);
        unit.activity.travelled = 0;
        unit.activity.maneuvered = true;
        unit.formation = formation;
        self.tell(id, |_| match formation {
            Formation::Limbered => "limbers".into(),
            Formation::Unlimbered => "unlimbers".into(),
            _ => format!("forms {formation}"),
        });
    }
}
