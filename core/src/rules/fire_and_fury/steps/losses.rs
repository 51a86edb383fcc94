//! What befalls units: disorder, lost stands, and guns silenced, damaged or wrecked.

use crate::kit::wording::counted;
use crate::rules::fire_and_fury::field::STAND_WORTH;
use crate::rules::fire_and_fury::prelude::*;
use crate::rules::fire_and_fury::state::Section;

impl Battle<'_> {
    pub fn disorder(&mut self, unit: UnitId) {
        if self.state[unit].is_present() && self.state[unit].cohesion == Cohesion::GoodOrder {
            self.state[unit].cohesion = Cohesion::Disordered;
            self.tell_harm(unit, STAND_WORTH / 2, || "is disordered".into());
        }
    }

    /// Takes troop stands, or wrecks guns.
    pub fn lose_stands(&mut self, id: UnitId, stands: u8) {
        let (spec, before) = (&self.setup[id], self.state[id].stands);
        let lost = stands.min(before);
        if lost == 0 {
            return;
        }
        for _ in 0..lost {
            if let Some(section) = self.section_to_hit(id, |_| true) {
                section.wrecked = true;
            }
        }
        self.tell_harm(id, STAND_WORTH * i32::from(lost), || {
            match spec.is_battery {
                true => format!("has {} wrecked", counted(lost, "section", "sections")),
                false => format!("loses {}", counted(lost, "stand", "stands")),
            }
        });
        self.set_stands(id, before - lost);
        let freshness = spec.freshness(before - lost);
        if lost == before {
            self.tell_harm(id, 0, || "is destroyed".into());
        } else if freshness != spec.freshness(before) {
            self.tell(id, |_| format!("is now {freshness}"));
        }
        self.count_casualties(id);
    }

    /// A unit shrinks about its centre, so that it cannot come to overlap another.
    pub fn set_stands(&mut self, id: UnitId, stands: u8) {
        if stands == 0
            && let Some(leader) = self.field().attached_to(id)
        {
            self.detach(leader);
        }
        let unit = &mut self.state[id];
        unit.stands = stands;
        unit.place = self.setup.footprint(unit.place, unit.formation, stands);
        unit.refused.take_if(|_| stands < 2);
        if stands == 0 {
            unit.presence = Presence::Gone;
        }
    }

    /// The section that its owner would give up: one that cannot fire anyway, then a damaged one.
    /// In the bombardment, light howitzers "may only be used to absorb damage".
    pub fn section_to_hit(
        &mut self,
        id: UnitId,
        eligible: impl Fn(&Section) -> bool,
    ) -> Option<&mut Section> {
        let field = self.field();
        let armed = field.state[id]
            .sections
            .iter()
            .zip(&field.setup[id].weapons);
        let left = (armed.enumerate()).filter(|(_, (gun, _))| !gun.wrecked && eligible(gun));
        let (cheapest, _) = left.max_by_key(|(_, (gun, weapon))| {
            (field.is_idle(id, **weapon), gun.damaged, gun.silenced)
        })?;
        Some(&mut self.state[id].sections[cheapest])
    }

    /// Returns whether there was a section left to silence.
    pub fn silence_section(&mut self, id: UnitId) -> bool {
        let Some(section) = self.section_to_hit(id, |section| !section.silenced) else {
            return false;
        };
        section.silenced = true;
        self.tell_harm(id, STAND_WORTH / 2, || "has a section silenced".into());
        true
    }

    /// A second damage wrecks a section.
    pub fn damage_section(&mut self, id: UnitId) {
        match self.section_to_hit(id, |_| true) {
            Some(section) if !section.damaged => {
                (section.damaged, section.silenced) = (true, true);
                let text = || "has a section damaged and silenced".into();
                self.tell_harm(id, STAND_WORTH / 2, text);
            }
            _ => self.lose_stands(id, 1),
        }
    }
}
