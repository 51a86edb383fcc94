//! Movement: a straight move with any wheel, its cost, and what forbids it.
//!
//! A move is as long as the farther front corner travels, and the slowest ground that the unit
//! touches sets the rate for its whole move. Both are stand-ins for the base rules.

use crate::kit::plane::Polygon;
use crate::rules::fire_and_fury::prelude::*;

/// Units this near are in contact.
pub const CONTACT: i32 = 25;
/// The share of a move, in per cent, that a change of formation or a passage of lines takes.
pub const HALF_MOVE: i32 = 50;
/// A unit may brush past another, or a fence, by this much.
const BRUSH: i32 = 15;
/// The widest angle from its facing at which a line moves at its full rate.
pub const OBLIQUE: i32 = 45;

pub const RESTRICTIONS: &str = "Movement and Formation Restrictions";
pub const ACTIVATION: &str = "Unit and Leader Activation";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub unit: UnitId,
    pub to: Spot,
    pub facing: Bearing,
}

struct Cost {
    length: i32,
    ground: Ground,
    /// What makes the ground broken, if this step does.
    terrain: &'static str,
    /// A friend through which it makes a passage of lines.
    passes: Option<UnitId>,
    swept: Polygon,
}

impl Field<'_> {
    pub fn end_of(self, step: Step) -> Rect {
        self.state[step.unit].place.at(step.to, step.facing)
    }

    pub fn ends_of(self, steps: impl IntoIterator<Item = Step>) -> Vec<(UnitId, Rect)> {
        let ends = steps.into_iter().map(|step| (step.unit, self.end_of(step)));
        ends.collect()
    }

    /// How much farther a unit could go on this ground.
    pub fn allowance(self, unit: UnitId, ground: Ground, less: i32) -> i32 {
        let unit = &self.state[unit];
        let ground = ground.max(unit.activity.ground);
        let rate = self.setup.tables.rate(Some(unit.formation), ground);
        rate * (unit.activity.pace - less) / 100 - unit.activity.travelled
    }

    /// Whether a unit of the acting side may maneuver at all.
    pub fn check_free_to_maneuver(self, id: UnitId) -> Ruled {
        self.check_unit(id, self.state.acting())?;
        let (unit, name) = (&self.state[id], self.id(id));
        if unit.activity.charging.is_some() {
            return refuse!("Charge", "{name} has charged, which ends its move");
        }
        if unit.cohesion == Cohesion::Broken {
            return refuse!(
                "Friendly Table Edge",
                "{name} is broken, and can only retreat until it rallies"
            );
        }
        Ok(())
    }

    fn length(self, step: Step) -> i32 {
        let unit = &self.state[step.unit];
        let (start, end) = (unit.place, self.end_of(step));
        let straight = start.centre.distance(end.centre);
        if !unit.formation.is_line() {
            return straight;
        }
        let about = start.facing.turn_to(end.facing).abs() > 90;
        let start = start.at(
            start.centre,
            start.facing.turned(if about { 180 } else { 0 }),
        );
        let (from, to) = (start.front(), end.front());
        let mut length = from.0.distance(to.0).max(from.1.distance(to.1));
        let heading = start.centre.bearing_to(end.centre);
        let aslant = |facing: Bearing| facing.turn_to(heading).abs() > OBLIQUE;
        if aslant(start.facing) && aslant(end.facing) {
            length += straight;
        }
        if about {
            length += self.setup.measure(Measure::AboutFace);
        }
        length
    }

    /// Passage of Lines: gaps are left in batteries, and in the units that the scenario names.
    fn passes_freely(self, unit: UnitId, other: UnitId) -> bool {
        let mut named = self.setup.special.passage.iter();
        self.setup[other].is_battery
            || !self.state[other].activated
                && named.any(|(mover, host)| {
                    self.setup.commands(*mover, unit) && self.setup.commands(*host, other)
                })
    }

    /// What a step costs. Units that move together, in `moving`, are not in each other's way.
    fn cost(self, step: Step, moving: &[(UnitId, Rect)]) -> Ruled<Cost> {
        let (id, unit, side) = (
            step.unit,
            &self.state[step.unit],
            self.setup[step.unit].side,
        );
        let (start, end) = (unit.place, self.end_of(step));
        let path = Segment(start.centre, end.centre);
        let swept = start.grown(-BRUSH).sweep(&end.grown(-BRUSH));
        let mut passes = None;
        for (other, place) in self.present().map(|(id, unit)| (id, &unit.place)) {
            if other == id
                || !swept.bounds().holds(place.centre, place.reach())
                || moving.iter().any(|(mover, _)| *mover == other)
                || !swept.overlaps(&Polygon::new(place.corners().into()))
            {
                continue;
            }
            if self.setup[other].side != side {
                return refuse!(
                    "Movement",
                    "{} cannot move through {}",
                    self.id(id),
                    self.id(other)
                );
            }
            if !self.passes_freely(id, other) {
                passes = Some(other);
            }
        }
        let (ground, terrain) = if unit.formation.is_column() && self.follows_road(path) {
            (Ground::Road, "")
        } else {
            self.ground(&swept)
        };
        Ok(Cost {
            length: self.length(step),
            ground,
            terrain,
            passes,
            swept,
        })
    }

    /// Bombardment: guns may pivot before they fire, and nothing else moves.
    fn check_pivot(self, step: Step) -> Ruled {
        let (unit, name) = (&self.state[step.unit], self.id(step.unit));
        let stays = step.to == unit.place.centre;
        if stays && (unit.activity.fired || self.has_aimed(step.unit)) {
            return refuse!("Bombardment", "{name} may only pivot before it fires");
        }
        if !stays || !self.setup[step.unit].is_battery {
            return refuse!(
                "Bombardment",
                "{name} cannot move during the bombardment: guns may only pivot"
            );
        }
        Ok(())
    }

    /// The special rules that tie a unit to its ground.
    fn check_tether(self, step: Step) -> Ruled {
        let (spec, unit, name) = (
            &self.setup[step.unit],
            &self.state[step.unit],
            self.id(step.unit),
        );
        let (from, start) = (unit.place.centre, spec.start.at);
        if self.state.phase == Phase::Bombardment {
            self.check_pivot(step)?;
        }
        // Only guns may pivot before they are activated. Revision 1 has no refused flanks, and lets
        // a line turn instead.
        let turns = ![unit.place.facing, spec.start.facing].contains(&step.facing);
        if self.setup.revision >= 2 && turns && !unit.activated && !spec.is_battery {
            let reason = format!("{name} is not activated, and cannot turn");
            let hint = format!("`refuse {name} left` or `right` bends its line");
            return Err(Refusal::by_rule(ACTIVATION, reason).with_hint(hint));
        }
        if step.to == from {
            return Ok(());
        }
        if self.is_off_table(step.unit) {
            return refuse!(
                "Off-table Artillery",
                "{name} must remain off the table, and may only pivot"
            );
        }
        if !unit.activated
            && step.to.distance(start) + from.distance(step.to) > from.distance(start) + CONTACT
        {
            return refuse!(
                ACTIVATION,
                "{name} is not activated: it may only go back to its place at {start}"
            );
        }
        let emplaced = spec.start.formation == Formation::Unlimbered
            && self.setup.special.restrictions.guns_stay_unlimbered;
        if emplaced
            && self.enforces(self.setup.map.stand_in)
            && self.height(step.to) < self.height(start)
        {
            return refuse!(
                RESTRICTIONS,
                "{name} cannot be hauled down the slope of its ridge"
            );
        }
        Ok(())
    }

    fn check_allowance(self, unit: UnitId, cost: &Cost) -> Ruled {
        let stand_ins = &self.setup.tables.stand_ins;
        let passage = cost.passes.map_or(0, |_| HALF_MOVE);
        let left = self.allowance(unit, cost.ground, passage).max(0);
        if cost.length <= left || !self.enforces(stand_ins.rates || stand_ins.maneuver) {
            return Ok(());
        }
        let (name, activity) = (self.id(unit), &self.state[unit].activity);
        if activity.pace == 0 && !activity.maneuvered {
            return refuse!(
                "Maneuver check",
                "{name} may not move: its maneuver check allows none"
            );
        }
        let ground = match (cost.ground.max(activity.ground), cost.terrain) {
            (Ground::Road, _) => "on the road".into(),
            (ground, "") => format!("in {ground} ground"),
            (ground, terrain) => format!("in {ground} ground ({terrain})"),
        };
        let (length, left) = (Inches(cost.length), Inches(left / 10 * 10));
        let reason = format!("{name} would move {length}, and has {left} left {ground}");
        let refusal = match cost.passes.map(|friend| self.id(friend)) {
            Some(friend) => {
                let reason = format!("{reason}, since passing through {friend} takes half a move");
                Refusal::by_rule("Passage of Lines", reason)
            }
            None => Refusal::by_rule("Movement", reason),
        };
        Err(refusal.with_hint(format!("`advance {name} toward X Y` goes as far as it may")))
    }

    /// Checks one step of an order, whose units all end as in `moving`.
    pub fn check_step(self, step: Step, charges: bool, moving: &[(UnitId, Rect)]) -> Ruled {
        let id = step.unit;
        self.check_free_to_maneuver(id)?;
        self.check_tether(step)?;
        let (start, end) = (self.state[id].place, self.end_of(step));
        if start == end && !charges {
            return Err(Refusal::new(format!("{} stands so already", self.id(id))));
        }
        self.check_room(id, &end, moving)?;
        let margin = self.setup.measure(Measure::StandOff);
        let too_near = |other: &Rect| {
            other
                .centre
                .within(other.reach() + end.reach() + margin, end.centre)
                && other.gap(&end) < margin.min(other.gap(&start))
        };
        let mut enemies = self.army(self.setup[id].side.other());
        if !charges
            && self.enforces_base_rules()
            && let Some(enemy) = enemies.find(|enemy| too_near(&self.state[*enemy].place))
        {
            let (name, enemy, margin) = (self.id(id), self.id(enemy), Inches(margin));
            let reason = format!("{name} may only come within {margin} of {enemy} by charging");
            let hint = format!("`charge {name} at {enemy}` moves it into contact");
            return Err(Refusal::by_rule("Movement", reason).with_hint(hint));
        }
        self.check_allowance(id, &self.cost(step, moving)?)
    }
}

impl Battle<'_> {
    pub fn march(&mut self, steps: &[Step]) {
        let field = self.field();
        let moving = field.ends_of(steps.iter().copied());
        let costs = steps.iter().filter_map(|step| {
            let cost = field.cost(*step, &moving).ok()?;
            Some((*step, cost))
        });
        for (step, cost) in costs.collect::<Vec<_>>() {
            self.take_step(step, &cost);
        }
    }

    fn take_step(&mut self, step: Step, cost: &Cost) {
        let Step { unit, to, facing } = step;
        let from = self.state[unit].place.centre;
        self.put(unit, self.field().end_of(step));
        let activity = &mut self.state[unit].activity;
        activity.maneuvered = true;
        activity.travelled = activity.travelled.saturating_add(cost.length).min(1 << 20);
        if cost.length > 0 {
            activity.ground = activity.ground.max(cost.ground);
        }
        activity.pace = (activity.pace - cost.passes.map_or(0, |_| HALF_MOVE)).max(0);
        self.note(|field| {
            let (id, degrees) = (field.id(unit), facing.degrees());
            let mut text = match from == to {
                true => format!("{id} turns to face {degrees}°"),
                false => format!(
                    "{id} moves {} to {to}, facing {degrees}°",
                    Inches(cost.length)
                ),
            };
            if !cost.terrain.is_empty() && from != to {
                text += &format!(", in broken ground ({})", cost.terrain);
            }
            if let Some(friend) = cost.passes {
                text += &format!(", passing through {}", field.id(friend));
            }
            Note::new(text).piece(id)
        });
        if from != to && cost.ground != Ground::Road {
            self.dismantle_fences(unit, &cost.swept);
        }
        self.note_passage(unit, Segment(from, to));
    }

    /// Puts a unit where a retreat, or an advance after a charge, takes it. From revision 2 that
    /// is a move like any other to the fences and the unactivated enemies on its way.
    pub fn displace(&mut self, unit: UnitId, end: Rect) {
        let start = self.state[unit].place;
        self.put(unit, end);
        if self.setup.revision >= 2 && start.centre != end.centre {
            self.dismantle_fences(unit, &start.grown(-BRUSH).sweep(&end.grown(-BRUSH)));
            self.rouse_enemies(unit, Segment(start.centre, end.centre));
        }
    }

    /// Fences and Stone Walls: a wood fence is down once a unit has passed through it.
    fn dismantle_fences(&mut self, unit: UnitId, swept: &Polygon) {
        let near = self.field().stretches(*swept.bounds());
        let fences =
            near.filter(|(course, _, panel)| course.kind == Terrain::Fence && swept.meets(*panel));
        let panels: Vec<u16> = fences.map(|(_, number, _)| number).collect();
        if !panels.is_empty() {
            self.state.dismantled.extend(panels);
            self.tell(unit, |_| "dismantles a fence".into());
        }
    }
}
