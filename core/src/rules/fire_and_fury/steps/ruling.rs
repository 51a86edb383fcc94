//! Rulings: changes to the position on which the players agree.

use crate::kit::terms::term;
use crate::kit::words::optional;
use crate::play::Edit;
use crate::rules::fire_and_fury::orders::bearing;
use crate::rules::fire_and_fury::prelude::*;
use crate::rules::fire_and_fury::setup::Name;
use crate::rules::fire_and_fury::state::{Activity, Section};

const MARKS: &str = "a unit's marks are: N stands, disordered, broken, silenced, damaged, \
                     low on ammunition, unactivated, and the formations";

impl Battle<'_> {
    pub fn rule(&mut self, edit: &Edit) -> Ruled {
        let (Edit::Move { piece, .. }
        | Edit::Mark { piece, .. }
        | Edit::Unmark { piece, .. }
        | Edit::Remove { piece }) = edit;
        self.note(|_| Note::new(format!("Ruling: {edit}")));
        let unit = match self.setup.named(piece)? {
            Name::Unit(unit) => unit,
            Name::Leader(leader) => return self.rule_on_leader(leader, edit),
        };
        // What was declared by it or against it no longer fits the table.
        (self.state.aimed).retain(|shot| shot.firer != unit && shot.target != unit);
        match edit {
            Edit::Move { to, .. } => self.place(unit, to),
            _ if !self.state[unit].is_present() => {
                let refusal = Refusal::new(format!("{} is not in play", self.setup[unit].id));
                Err(refusal.with_hint("a ruling that moves it brings it into play"))
            }
            Edit::Mark { mark, .. } => self.mark(unit, mark, true),
            Edit::Unmark { mark, .. } => self.mark(unit, mark, false),
            Edit::Remove { .. } => self.set_strength(unit, 0),
        }
    }

    fn rule_on_leader(&mut self, leader: LeaderId, edit: &Edit) -> Ruled {
        self.detach(leader);
        self.state[leader].presence = match edit {
            Edit::Move { to, .. } => {
                if !self.setup.umpired {
                    self.state[leader].at = self.field().spot(to)?;
                }
                Presence::Present
            }
            Edit::Remove { .. } => Presence::Gone,
            _ => {
                return Err(Refusal::new(
                    "a leader can be moved or removed, but has no marks",
                ));
            }
        };
        Ok(())
    }

    fn place(&mut self, id: UnitId, text: &str) -> Ruled {
        if self.state[id].presence == Presence::Gone {
            self.set_strength_unplaced(id, 1);
        }
        self.state[id].presence = Presence::Present;
        if self.setup.umpired {
            return Ok(());
        }
        for unit in &mut self.state.units {
            let Activity { charging, .. } = &mut unit.activity;
            charging.take_if(|(target, _)| *target == id);
        }
        self.state[id].activity.charging = None;
        let (to, facing) = optional(text, "facing");
        let place = self.state[id].place;
        let facing = facing.map_or(Ok(place.facing), bearing)?;
        self.fit(id, place.at(self.field().spot(to)?, facing))
    }

    fn fit(&mut self, id: UnitId, place: Rect) -> Ruled {
        if !self.setup.umpired {
            self.field().check_room(id, &place, &[])?;
        }
        self.put(id, place);
        Ok(())
    }

    fn set_strength_unplaced(&mut self, id: UnitId, stands: u8) {
        if self.setup[id].is_battery {
            for (section, number) in self.state[id].sections.iter_mut().zip(1..) {
                section.wrecked = number > stands;
            }
        }
        let restored = stands > self.state[id].stands;
        self.set_stands(id, stands);
        if let Some(command) = self.setup[id].command.filter(|_| restored) {
            let field = self.field();
            let reached = field.command_losses(command) >= field.threshold(command);
            self.state.heavy_casualties[command] &= reached;
        }
        self.count_casualties(id);
    }

    fn set_strength(&mut self, id: UnitId, stands: u8) -> Ruled {
        let (name, full) = (&self.setup[id].id, self.setup[id].stands);
        if stands > full {
            return Err(Refusal::new(format!("{name} has {full} stands at most")));
        }
        self.set_strength_unplaced(id, stands);
        match stands {
            0 => Ok(()),
            _ => self.fit(id, self.state[id].place),
        }
    }

    /// Marks or clears one more section.
    fn mark_section(&mut self, id: UnitId, on: bool, mark: fn(&mut Section) -> &mut bool) -> bool {
        let section = self.section_to_hit(id, |section| *mark(&mut { *section }) != on);
        section.map(|section| *mark(section) = on).is_some()
    }

    fn mark(&mut self, id: UnitId, mark: &str, on: bool) -> Ruled {
        let (is_battery, word) = (self.setup[id].is_battery, names::loose(mark));
        let stands = word.strip_suffix("stands").or(word.strip_suffix("stand"));
        if let Some(stands) = stands.and_then(|stands| stands.parse().ok()).filter(|_| on) {
            return self.set_strength(id, stands);
        }
        if let Some(formation) = term(Formation::NAMED, mark)
            && on
            && formation.is_for_guns() == is_battery
        {
            self.fit(id, self.field().place_in(id, formation))?;
            self.state[id].formation = formation;
            return Ok(());
        }
        let unit = &mut self.state[id];
        let fits = match word.as_str() {
            "lowonammunition" => std::mem::replace(&mut unit.low_on_ammunition, on) != on,
            "unactivated" => std::mem::replace(&mut unit.activated, !on) == on,
            "disordered" | "broken" if !is_battery => {
                let cohesion = match (on, word.as_str()) {
                    (false, _) => Cohesion::GoodOrder,
                    (true, "broken") => Cohesion::Broken,
                    (true, _) => Cohesion::Disordered,
                };
                std::mem::replace(&mut unit.cohesion, cohesion) != cohesion
            }
            "silenced" => self.mark_section(id, on, |section| &mut section.silenced),
            "damaged" => self.mark_section(id, on, |section| &mut section.damaged),
            _ => false,
        };
        let verb = if on { "be marked" } else { "be cleared of" };
        let refusal = || Refusal::new(format!("{} cannot {verb} `{mark}`", self.setup[id].id));
        fits.then_some(()).ok_or_else(|| refusal().with_hint(MARKS))
    }
}
