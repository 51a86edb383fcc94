//! Fire at will: every unit picks its own target. Standing orders use this, so it is frozen with
//! the rules.

use crate::rules::fire_and_fury::prelude::*;

/// How many likely targets a battery looks at for one in plain view, before it fires blind.
const PATIENCE: usize = 6;
/// Fire points beyond these add little, so later firers look elsewhere.
const PLENTY: i32 = 800;

impl Field<'_> {
    /// The enemies that a unit might reach, the most tempting first. Their appeal is their distance,
    /// lengthened by each reason to prefer another.
    fn likely_targets(self, firer: UnitId, earlier: &[Shot]) -> Vec<UnitId> {
        if self.cannot_fire(firer).is_some() {
            return Vec::new();
        }
        let (from, longest) = (&self.state[firer].place, self.longest_range(firer));
        let (side, reach) = (self.setup[firer].side, longest + from.reach());
        let mut likely: Vec<(i32, UnitId)> = Vec::new();
        for (target, unit) in self.present() {
            if self.setup[target].side == side
                || !from
                    .centre
                    .within(reach + unit.place.reach(), unit.place.centre)
                || self.cannot_be_fired_on(target).is_some()
            {
                continue;
            }
            let mut appeal = from.centre.distance(unit.place.centre);
            let is_battery = self.setup[target].is_battery;
            let bombardment = self.state.phase == Phase::Bombardment;
            let harmless = is_battery && unit.count(|section| !section.silenced) == 0;
            // The bombardment is a duel of guns; in the assault troops matter more.
            if is_battery != bombardment {
                appeal += if bombardment { appeal } else { appeal / 4 };
            }
            if harmless || unit.cohesion == Cohesion::Broken {
                appeal += appeal / 2;
            }
            if unit.activity.charging.is_some() {
                appeal /= 2;
            }
            let shots = self.state.aimed.iter().chain(earlier);
            let points = shots.filter(|shot| shot.target == target);
            if points.map(|shot| shot.points).sum::<i32>() >= PLENTY {
                appeal += appeal / 2;
            }
            likely.push((appeal, target));
        }
        likely.sort_unstable();
        likely.into_iter().map(|(_, target)| target).collect()
    }

    /// A unit's legal shots, the most tempting first.
    pub fn shots_of(self, firer: UnitId, earlier: &[Shot]) -> impl Iterator<Item = Shot> {
        let likely = self.likely_targets(firer, earlier).into_iter();
        let ahead = likely.filter(move |target| self.bears_on(firer, *target));
        ahead.filter_map(move |target| self.shot(firer, target, None, earlier).ok())
    }

    /// The shots that these units choose.
    pub fn fire_at_will(self, firers: impl Iterator<Item = UnitId>) -> Vec<Shot> {
        let mut shots = Vec::new();
        for firer in firers {
            let mut legal = self.shots_of(firer, &shots).take(PATIENCE);
            let choice = match legal.next() {
                Some(blind) if blind.is_plunging() => {
                    legal.find(|shot| !shot.is_plunging()).or(Some(blind))
                }
                first => first,
            };
            drop(legal);
            shots.extend(choice);
        }
        shots
    }

    /// The units that fire when the whole army fires at will. Silent batteries wait to be named.
    pub fn willing(self) -> impl Iterator<Item = UnitId> {
        let army = self.army(self.state.acting());
        army.filter(move |unit| !self.keeps_silent(*unit))
    }

    pub fn can_anyone_fire(self) -> bool {
        let mut army = self.army(self.state.acting());
        army.any(|firer| self.shots_of(firer, &[]).next().is_some())
    }
}
