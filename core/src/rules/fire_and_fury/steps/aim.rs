//! Declaring fire: who may fire at what, with how many points, and through what cover.

use crate::rules::fire_and_fury::field::ground::Sight;
use crate::rules::fire_and_fury::prelude::*;
use crate::rules::fire_and_fury::setup::{Band, WeaponId};

/// How far outward of its flanks a unit can fire, in degrees.
pub const ARC: i32 = 45;
const PLUNGING: &str = "Plunging Fire on Concealed Targets";

/// The range and the conditions, as an umpire gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Told {
    pub range: i32,
    pub conditions: Conditions,
}

/// One unit's part in the fire on a target.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub firer: UnitId,
    pub target: UnitId,
    pub range: i32,
    /// In hundredths.
    pub points: i32,
    pub conditions: Conditions,
    /// A battery beyond canister range.
    pub distant: bool,
}

// The range is a fact from revision 2: see `State::write_later_facts`.
fields_are_facts! {
    Shot { firer, target, points, conditions, distant, range: _ } =>
        (firer, target, points, conditions, distant)
}

impl Shot {
    pub fn is_plunging(&self) -> bool {
        self.conditions.has(Condition::Plunging)
    }
}

impl<'a> Field<'a> {
    pub fn has_aimed(self, unit: UnitId) -> bool {
        self.state.aimed.iter().any(|shot| shot.firer == unit)
    }

    /// Bombardment: the attacker's light howitzers sit it out. Revision 1 idles both sides'.
    pub fn is_idle(self, battery: UnitId, weapon: WeaponId) -> bool {
        let special = &self.setup.special;
        self.state.phase == Phase::Bombardment
            && special.short_ranged.contains(&weapon)
            && (self.setup.revision < 2 || self.setup[battery].side != special.key.holder)
    }

    /// Silent batteries: one that has yet to fire in the bombardment.
    pub fn keeps_silent(self, unit: UnitId) -> bool {
        self.setup[unit].silent
            && !self.state[unit].has_opened_fire
            && self.state.phase == Phase::Bombardment
    }

    /// For each stand that can fire: its weapon's ranges, and the share of its points in per cent.
    fn arms(self, firer: UnitId) -> impl Iterator<Item = (&'a [Band], i32)> {
        let (spec, unit, setup) = (&self.setup[firer], &self.state[firer], self.setup);
        let armed = spec.weapons.iter().zip(&unit.sections);
        armed.filter_map(move |(weapon, section)| {
            let bands = &setup.tables.weapons[*weapon].bands[..];
            if !spec.is_battery {
                let halved = unit.low_on_ammunition || unit.cohesion == Cohesion::Disordered;
                return Some((
                    bands,
                    i32::from(unit.stands) * if halved { 50 } else { 100 },
                ));
            }
            // Ammunition Supply: guns that are low "may only fire canister".
            let loaded = bands
                .iter()
                .take_while(|band| band.canister || !unit.low_on_ammunition);
            let bands = &bands[..loaded.count()];
            let idle = self.is_idle(firer, *weapon);
            let able = !(section.wrecked || section.silenced || idle || bands.is_empty());
            able.then_some((bands, if section.damaged { 50 } else { 100 }))
        })
    }

    pub fn longest_range(self, firer: UnitId) -> i32 {
        let longest = self.arms(firer).filter_map(|(bands, _)| bands.last());
        longest.map(|band| band.up_to).max().unwrap_or(0)
    }

    /// The rule and the reason that keep a unit from firing at all.
    pub fn cannot_fire(self, firer: UnitId) -> Option<(&'static str, &'static str)> {
        let unit = &self.state[firer];
        let bombardment = self.state.phase == Phase::Bombardment;
        Some(if bombardment && !self.setup[firer].is_battery {
            ("Bombardment", "only artillery may fire in the bombardment")
        } else if unit.activity.fired || self.has_aimed(firer) {
            ("Fire", "it has fired or aimed in this phase")
        } else if unit.cohesion == Cohesion::Broken {
            ("Fire", "it is broken")
        } else if unit.formation.is_column() {
            ("Fire", "it is limbered or in march column")
        } else if unit.activity.charging.is_some() && self.enforces_base_rules() {
            ("Fire", "it is charging")
        } else if self.arms(firer).next().is_some() {
            return None;
        } else if unit.count(|section| !section.silenced) == 0 {
            ("Bombardment", "silenced guns cannot fire")
        } else if unit.low_on_ammunition {
            (
                "Ammunition Supply",
                "it has only canister, and no gun to fire it",
            )
        } else {
            (
                "Bombardment",
                "light howitzers take no part in the bombardment",
            )
        })
    }

    /// The rule and the reason that protect a unit from all fire.
    pub fn cannot_be_fired_on(self, target: UnitId) -> Option<(&'static str, &'static str)> {
        let unit = &self.state[target];
        if self.keeps_silent(target) {
            Some((
                "Silent batteries",
                "it has not fired yet in the bombardment",
            ))
        } else if unit.activity.fired_on && self.enforces_base_rules() {
            Some((
                "Fire",
                "all fire at one target in a phase is rolled together",
            ))
        } else {
            None
        }
    }

    fn front_bears_on(self, firer: UnitId, target: UnitId) -> bool {
        let (from, to) = (&self.state[firer].place, &self.state[target].place);
        from.in_arc(to.centre, ARC) || from.in_arc(to.nearest(from.front_centre()), ARC)
    }

    /// The firer's refused wing, if that and not its front bears on the target.
    fn wing_on(self, firer: UnitId, target: UnitId) -> Option<Rect> {
        let wing = self.wing_toward(firer, self.state[target].place.centre);
        wing.filter(|_| !self.front_bears_on(firer, target))
    }

    pub fn bears_on(self, firer: UnitId, target: UnitId) -> bool {
        self.front_bears_on(firer, target) || self.wing_on(firer, target).is_some()
    }

    /// A unit that stands in the line of fire. Guns fire over lower ground, and at long range over
    /// all but what is close before them or friends close to the target.
    fn masked_by(self, firer: UnitId, target: UnitId, distant: bool) -> Option<UnitId> {
        let (from, to) = (&self.state[firer], &self.state[target]);
        let (spec, close) = (&self.setup[firer], self.setup.measure(Measure::CloseRange));
        let masks = |line: Segment| {
            let bounds = line.bounds();
            let mut between = self.present().filter(|(id, other)| {
                bounds.holds(other.place.centre, other.place.reach())
                    && ![firer, target].contains(id)
            });
            let mask = between.find(|(id, other)| {
                let lower = spec.is_battery && other.footing.level < from.footing.level;
                let near = |end| other.place.centre.within(close, end);
                let endangered = self.setup[*id].side == spec.side && near(line.1);
                // Off-table Artillery fires "between and over" the batteries to its front.
                let overshot = self.is_off_table(firer)
                    && self.setup[*id].is_battery
                    && self.setup[*id].side == spec.side;
                (endangered || !lower && (!distant || near(line.0)))
                    && !overshot
                    && other.place.meets(line)
            });
            mask.map(|(id, _)| id)
        };
        let face = self.wing_on(firer, target).unwrap_or(from.place);
        let muzzle = face.front().nearest(to.place.centre);
        masks(Segment(muzzle, to.place.nearest(muzzle)))?;
        masks(Segment(face.front_centre(), to.place.centre))
    }

    /// Looks along the line of fire, as an umpire would.
    fn survey(self, firer: UnitId, target: UnitId, shot: &Shot) -> Ruled<Conditions> {
        let refuse = |rule, why: String| Err(self.no_shot(firer, target, (rule, &why)));
        let (from, to) = (&self.state[firer], &self.state[target]);
        if !self.bears_on(firer, target) && self.enforces_base_rules() {
            return refuse("Fire", format!("it lies outside the {ARC}° arc"));
        }
        let mut conditions = Conditions::default();
        match self.sight(firer, target, shot.range) {
            Sight::Clear => {}
            Sight::Concealed(_) if self.setup[firer].is_battery => {
                conditions.add(Condition::Plunging)
            }
            Sight::Concealed(zone) | Sight::Blocked(zone) => {
                let rule = match zone.kind {
                    Terrain::Ridge => "Elevations",
                    Terrain::Swale => "Swale",
                    _ => "Woods",
                };
                if self.enforces(self.setup.map.stand_in) {
                    return refuse(rule, format!("{} blocks the line of sight", zone.name));
                }
            }
        }
        // In revision 1 not even troops mask an off-table battery.
        let overhead = conditions.has(Condition::Plunging)
            || self.setup.revision < 2 && self.is_off_table(firer);
        if !overhead
            && self.enforces_base_rules()
            && let Some(mask) = self.masked_by(firer, target, shot.distant)
        {
            return refuse("Fire", format!("{} is in the line of fire", self.id(mask)));
        }
        let line = Segment(from.place.centre, to.place.centre);
        let through = |kind| self.fires_through(&from.place, line.1, kind);
        let wooded = to.footing.woods || through(Terrain::Woods);
        conditions.add_if(wooded, Condition::Woods);
        conditions.add_if(through(Terrain::Building), Condition::Building);
        conditions.add_if(to.footing.orchard, Condition::Orchard);
        conditions.add_if(to.footing.rocks, Condition::Rocks);
        let lie = to.place.offset_of(line.0);
        if lie.ahead > to.place.depth / 2
            && let Some(cover) = self.aligned_behind(target)
        {
            conditions.add(cover);
        }
        let down_the_line = lie.right.abs() - to.place.frontage / 2 > 2 * lie.ahead.abs();
        conditions.add_if(
            down_the_line
                && !to.formation.is_column()
                && self.wing_toward(target, line.0).is_none(),
            Condition::Enfilade,
        );
        Ok(conditions)
    }

    fn no_shot(self, firer: UnitId, target: UnitId, (rule, why): (&'static str, &str)) -> Refusal {
        let (firer, target) = (self.id(firer), self.id(target));
        Refusal::by_rule(rule, format!("{firer} cannot fire at {target}: {why}"))
    }

    fn check_range(self, firer: UnitId, target: UnitId, range: i32) -> Ruled {
        let longest = self.longest_range(firer);
        if range <= longest || !self.enforces(self.setup.tables.stand_ins.weapons) {
            return Ok(());
        }
        let canister = self.setup[firer].is_battery && self.state[firer].low_on_ammunition;
        let (rule, what) = match canister {
            true => ("Ammunition Supply", "it has only canister, which reaches"),
            false => ("Fire", "it reaches"),
        };
        let why = format!(
            "the range is {}, and {what} {}\"",
            Inches(range),
            Length(longest)
        );
        Err(self.no_shot(firer, target, (rule, &why)))
    }

    /// Whether a shot may join the `earlier` ones at its target.
    fn check_massing(self, shot: &Shot, earlier: &[Shot]) -> Ruled {
        let all = self.state.aimed.iter().chain(earlier);
        for other in all.filter(|other| other.target == shot.target) {
            let refuse =
                |rule, why: String| Err(self.no_shot(shot.firer, shot.target, (rule, &why)));
            if shot.is_plunging() && other.is_plunging() {
                let other = self.id(other.firer);
                let why =
                    format!("only one battery may fire at a concealed target, and {other} does");
                return refuse(PLUNGING, why);
            }
            let alone =
                |unit: &UnitId| !self.is_off_table(*unit) && self.commander(*unit).is_none();
            if shot.distant
                && other.distant
                && self.enforces_base_rules()
                && let Some(stray) = [shot.firer, other.firer].into_iter().find(alone)
            {
                let stray = self.id(stray);
                let why = format!(
                    "batteries mass their fire under an artillery leader, and {stray} has none near"
                );
                return refuse("Massed Artillery Fire", why);
            }
        }
        Ok(())
    }

    /// The shot that a unit would take, after the `earlier` ones of the same order.
    pub fn shot(
        self,
        firer: UnitId,
        target: UnitId,
        told: Option<Told>,
        earlier: &[Shot],
    ) -> Ruled<Shot> {
        let side = self.state.acting();
        self.check_unit(firer, side)?;
        self.check_unit(target, side.other())?;
        let twice = earlier.iter().any(|shot| shot.firer == firer);
        let twice = twice.then_some(("Fire", "a unit fires once in a phase"));
        if let Some(bar) = (self.cannot_fire(firer).or(twice)).or(self.cannot_be_fired_on(target)) {
            return Err(self.no_shot(firer, target, bar));
        }
        let (from, to) = (&self.state[firer], &self.state[target]);
        let range = told.map_or_else(|| from.place.gap(&to.place), |told| told.range);
        self.check_range(firer, target, range)?;
        // A forced shot from beyond every range counts as at the longest.
        let reach = range.min(self.longest_range(firer));
        let (mut points, mut canister) = (0, false);
        for (bands, share) in self.arms(firer) {
            if let Some(band) = bands.iter().find(|band| reach <= band.up_to) {
                points += band.points * share / 100;
                canister |= band.canister;
            }
        }
        if from.refused.is_some() {
            let firing = match self.wing_on(firer, target) {
                Some(_) => self.wing_stands(firer),
                None => from.stands - self.wing_stands(firer),
            };
            points = points * i32::from(firing) / i32::from(from.stands.max(1));
        }
        let of_guns = from.formation == Formation::Unlimbered;
        let mut shot = Shot {
            firer,
            target,
            range,
            points,
            conditions: Conditions::default(),
            distant: of_guns && !canister,
        };
        shot.conditions = match told {
            Some(told) => told.conditions,
            None => self.survey(firer, target, &shot)?,
        };
        // Bombardment: these guns have no clear line of sight to any enemy troops.
        let hidden = self.state.phase == Phase::Bombardment
            && self.setup.special.concealed_troops == Some(side.other())
            && !self.setup[target].is_battery;
        shot.conditions.add_if(hidden, Condition::Plunging);
        if shot.is_plunging() && !of_guns {
            return Err(self.no_shot(firer, target, (PLUNGING, "only guns have plunging fire")));
        }
        self.check_massing(&shot, earlier)?;
        Ok(shot)
    }
}

impl Battle<'_> {
    pub fn aim(&mut self, shot: Shot) {
        self.state.aimed.push(shot);
        self.tell(shot.firer, |field| {
            let (target, range) = (field.id(shot.target), Inches(shot.range));
            let manner = if shot.is_plunging() { ", plunging" } else { "" };
            let points = Length(shot.points);
            format!("aims at {target}: range {range}{manner}, fire points {points}")
        });
    }
}
