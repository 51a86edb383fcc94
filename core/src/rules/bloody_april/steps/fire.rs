//! Who may fire at what, and with what strength (8.2, 9.1 to 9.6).

use crate::rules::bloody_april::field::sight::{CLEARED_BY_ELEVATION, is_screened};
use crate::rules::bloody_april::prelude::*;
use crate::rules::bloody_april::setup::Weapon;

/// 18.3.
pub const RAPID_ROUNDS: u16 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Defensive,
    Offensive,
    Withdrawal,
    Retreat,
}

numbers_are_facts!(Occasion);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    pub unit: UnitId,
    pub from: HexId,
    pub target: HexId,
    /// Strength Points or guns.
    pub points: u8,
    /// In halves, after range and sight.
    pub strength: u16,
    pub elevated: bool,
    pub rapid: bool,
}

fields_are_facts! { Shot { unit, from, target, points, strength, elevated, rapid } }

impl<'a> Field<'a> {
    pub fn firing_side(self) -> Seat {
        match self.state.phase {
            Phase::DefensiveFire => self.state.phasing.other(),
            _ => self.state.phasing,
        }
    }

    pub fn occasion(self) -> Occasion {
        match self.state.phase {
            Phase::DefensiveFire => Occasion::Defensive,
            _ => Occasion::Offensive,
        }
    }

    /// This phase's shots.
    pub fn declared(self) -> impl Iterator<Item = &'a Shot> + Clone {
        let side = self.firing_side();
        let shots = self.state.shots.iter();
        shots.filter(move |shot| self.state[shot.unit].side == side)
    }

    pub fn has_guns(self, id: UnitId) -> bool {
        let mut abandoned = self.state.abandoned.iter();
        self.state[id].gun_count() > 0 && !abandoned.any(|(battery, _)| *battery == id)
    }

    /// A weapon for each point that a unit can fire.
    pub fn barrels(self, id: UnitId) -> impl Iterator<Item = &'a Weapon> + Clone {
        let arms = self.arms(id);
        arms.flat_map(|(arm, count)| std::iter::repeat_n(arm, count.into()))
    }

    /// Each kind of weapon that a unit can fire, and how many points of it.
    fn arms(self, id: UnitId) -> impl Iterator<Item = (&'a Weapon, u8)> + Clone {
        let unit = &self.state[id];
        let counts = match (self.kind(id), unit.formation) {
            (Kind::Battery | Kind::Gunboat, _) => unit.guns,
            // 6.11, 17.5.
            (_, Formation::Column) => [1, 0, 0],
            (_, Formation::Dismounted) if unit.strength >= 3 => [unit.strength - 1, 0, 0],
            _ => [unit.strength, 0, 0],
        };
        // 20.11: a picket carries its regiment's arms.
        let arms = self.counter(unit.source).arms.iter().zip(counts);
        let weapons = &self.setup.charts.weapons;
        let exchanged = self.exchanged_arm(id);
        let manned = arms.filter(|(_, count)| *count > 0);
        manned.map(move |((arm, _), count)| (&weapons[exchanged.unwrap_or(*arm)], count))
    }

    fn points(self, id: UnitId) -> usize {
        self.arms(id).map(|(_, count)| usize::from(count)).sum()
    }

    /// 9.23, 23.2.
    pub fn longest_range(self, id: UnitId) -> u32 {
        let by_day = self.arms(id).map(|(arm, _)| arm.effects.len()).max();
        let by_day = by_day.unwrap_or(0) as u32;
        match self.kind(id) {
            _ if !self.turn().is_dark() => by_day,
            Kind::Gunboat => by_day,
            Kind::Battery => by_day.min(2),
            _ => by_day.min(1),
        }
    }

    /// 11.12, 11.13, 20.12.
    pub fn uses_ammunition(self, id: UnitId) -> bool {
        !matches!(self.kind(id), Kind::Picket | Kind::Gunboat)
    }

    /// Whether a unit may fire at all, and from where.
    pub fn may_fire(self, id: UnitId, occasion: Occasion) -> Result<HexId, Bar> {
        let (unit, kind) = (&self.state[id], self.kind(id));
        forbid(
            !kind.fights() && kind != Kind::Gunboat,
            "9.21",
            "it has no weapon",
        )?;
        let from = unit.at.ok_or(Bar("22.0", "it is not on the map"))?;
        forbid(unit.is_unalerted(), "20.3", "it has not been alerted")?;
        forbid(unit.is(Mark::Routed), "13.42", "it is routed")?;
        forbid(unit.is(Mark::Landed), "22.11", "it has only just landed")?;
        let empty = unit.ammunition == 0 && self.uses_ammunition(id);
        forbid(empty, "11.16", "it is out of ammunition")?;
        let pinned = unit.is(Mark::Pinned) && occasion != Occasion::Defensive;
        forbid(pinned, "9.85", "a pinned unit fires only in defensive fire")?;
        if kind == Kind::Battery {
            forbid(
                unit.formation != Formation::Unlimbered,
                "6.32",
                "it is not unlimbered",
            )?;
            forbid(
                self.turn().light == Light::Rain,
                "23.3",
                "guns do not fire in the rain",
            )?;
            let moved = unit.is(Mark::Moved) && occasion == Occasion::Offensive;
            forbid(moved, "18.22", "guns move or fire, but not both")?;
        }
        if unit.formation == Formation::Mounted {
            let able = self.barrels(id).any(|arm| arm.fires_mounted);
            forbid(!able, "6.34", "only pistols and shotguns are fired mounted")?;
        }
        if self.is_fatigued(id) {
            let able = occasion == Occasion::Defensive
                || occasion == Occasion::Withdrawal && !unit.is(Mark::FiredWearily);
            forbid(!able, "19.3", "it is fatigued")?;
        }
        let marching = unit.is(Mark::Stray) && occasion == Occasion::Offensive;
        forbid(
            marching && kind == Kind::Infantry,
            "16.15",
            "it has not reached its officer",
        )?;
        forbid(self.is_engaged(from), "12.95", "it is engaged in a melee")?;
        Ok(from)
    }

    /// Whether a hex holds something that this unit's fire can hurt.
    fn may_target(self, id: UnitId, target: HexId) -> Result<(), Bar> {
        let (side, guns) = (self.state[id].side, self.kind(id).has_guns());
        let hurt = |enemy| match self.kind(enemy) {
            Kind::Wagon => guns,
            Kind::Gunboat => guns && !self.turn().is_dark(),
            kind => kind.fights(),
        };
        let worth_it = self.own(target, side.other()).any(hurt);
        forbid(!worth_it, "9.0", "there is nothing there for it to fire at")?;
        forbid(
            self.holds(target, side),
            "12.95",
            "a melee may not be fired into",
        )
    }

    /// 8.21, 8.41: how many points a unit may still fire toward a hex.
    fn points_left(
        self,
        id: UnitId,
        from: HexId,
        target: HexId,
        earlier: &[Shot],
        occasion: Occasion,
    ) -> (u8, u8) {
        let fired = |id: UnitId| -> u8 {
            let own = earlier.iter().filter(|shot| shot.unit == id);
            own.fold(0, |sum, shot| sum.saturating_add(shot.points))
        };
        let unused = |id| (self.points(id) as u8).saturating_sub(fired(id));
        if self.kind(id).has_guns() {
            return (unused(id), u8::MAX);
        }
        let map = self.map();
        let side = map.bearing(from, target)[0];
        let mut room = self.setup.charts.stacking(map[from].terrain).fire;
        for shot in earlier.iter().filter(|shot| shot.from == from) {
            if !self.kind(shot.unit).has_guns() && map.bearing(from, shot.target)[0] == side {
                room = room.saturating_sub(shot.points);
            }
        }
        for above in self
            .troops(from, self.state[id].side)
            .take_while(|it| *it != id)
        {
            if !self.kind(above).has_guns()
                && fired(above) == 0
                && self.may_fire(above, occasion).is_ok()
            {
                room = room.saturating_sub(unused(above));
            }
        }
        (unused(id), room)
    }

    /// Whether a line of fire is elevated, and whether it is halved.
    fn line_of_fire(self, id: UnitId, from: HexId, target: HexId) -> Result<(bool, bool), Bar> {
        let (kind, dark) = (self.kind(id), self.turn().is_dark());
        let screened = !kind.has_guns() && is_screened(self.map(), from, target);
        forbid(
            screened,
            "9.58",
            "small arms do not fire through the woods next to them",
        )?;
        let lobs = kind == Kind::Battery && !dark && self.arms(id).any(|(gun, _)| gun.elevated);
        let over = lobs || kind == Kind::Battery && self.map()[from].bluff;
        let sight = self.sight(from, target, over);
        if kind == Kind::Gunboat {
            // 9.63, 21.34, 25.17.
            let indirect = dark || !sight.is_clear() || self.is_behind_fire(from, target);
            return Ok((indirect, indirect));
        }
        if sight.is_clear() {
            return Ok((false, false));
        }
        forbid(kind != Kind::Battery, "9.5", "it has no line of sight")?;
        if sight.from_above {
            return Ok((false, true));
        }
        forbid(
            !lobs || sight.towering || sight.obstacles > CLEARED_BY_ELEVATION,
            "9.5",
            "it has no line of sight",
        )?;
        Ok((true, true))
    }

    /// 7.21: whether a unit may fire along a bearing.
    fn faces(self, id: UnitId, sides: [Dir; 2]) -> bool {
        self.kind(id) == Kind::Gunboat || sides.iter().any(|side| self.fronts(id, *side))
    }

    /// The tests that most targets in range fail, which spare a search the whole of `shot`.
    pub fn may_bear(self, id: UnitId, from: HexId, target: HexId) -> bool {
        self.faces(id, self.map().bearing(from, target))
            && self.line_of_fire(id, from, target).is_ok()
    }

    /// The shot that an aim makes, after `earlier` ones of the same phase.
    pub fn shot(
        self,
        aim: Aim,
        earlier: &[Shot],
        occasion: Occasion,
        strictness: Strictness,
    ) -> Result<Shot, Bar> {
        let Aim {
            unit: id,
            target,
            rapid,
            ..
        } = aim;
        let (map, unit, kind) = (self.map(), &self.state[id], self.kind(id));
        let binds = |stand_in: bool| strictness == Strictness::Full || !stand_in;
        let from = self.may_fire(id, occasion)?;
        self.may_target(id, target)?;
        let (range, sides) = (map.distance(from, target).max(1), map.bearing(from, target));
        forbid(
            !self.faces(id, sides),
            "7.21",
            "it fires only through its frontal hexsides",
        )?;
        if range > self.longest_range(id) {
            forbid(
                self.turn().is_dark(),
                "23.2",
                "at night the target is out of range",
            )?;
            let guessed = self.barrels(id).any(|arm| arm.stand_in);
            forbid(binds(guessed), "9.23", "the target is out of range")?;
        }
        if unit.is(Mark::Prone) && !self.barrels(id).any(|arm| arm.fires_prone) {
            let rises = occasion == Occasion::Defensive && range == 1 && !unit.is(Mark::Pinned);
            forbid(!rises, "7.44", "it is prone")?;
        }
        if occasion == Occasion::Offensive && unit.is(Mark::OutOfCommand) {
            // 16.12, as the addenda add to it.
            let answers = |shot: &Shot| shot.target == from && shot.from == target;
            let silent = !self.state.shots.iter().any(answers) && binds(self.setup.forces.stand_in);
            forbid(
                silent,
                "16.12",
                "out of command it only answers those who fired on it",
            )?;
        }
        let sunken = map[from].ways.contains(&Way::Sunken)
            && !sides
                .iter()
                .any(|side| map[from].ways[side.index()] == Way::Sunken);
        forbid(
            kind == Kind::Battery && sunken && binds(map.stand_in),
            "9.45",
            "guns do not fire out of the sunken road",
        )?;
        forbid(
            kind != Kind::Gunboat && self.is_behind_fire(from, target),
            "25.17",
            "a forest fire is in the way",
        )?;
        let (elevated, halved) = match self.line_of_fire(id, from, target) {
            Err(_) if !binds(map.stand_in) => (false, false),
            line => line?,
        };
        let (unused, room) = self.points_left(id, from, target, earlier, occasion);
        let room = if binds(self.setup.charts.stacking.stand_in) {
            room
        } else {
            u8::MAX
        };
        let points = aim.points.unwrap_or(unused.min(room));
        forbid(
            unused == 0 || points > unused,
            "9.33",
            "it has not so many points left to fire",
        )?;
        forbid(
            points == 0 || points > room,
            "8.21",
            "no more points may fire through that hexside",
        )?;
        let first = !earlier.iter().any(|shot| shot.unit == id);
        if rapid {
            self.may_fire_rapidly(id, first && points == unused, elevated)?;
        }
        let mut shot = Shot {
            unit: id,
            from,
            target,
            points,
            strength: 0,
            elevated,
            rapid,
        };
        shot.strength = self.strength_of(shot, unused, halved);
        let split = !first || points < unused.min(room);
        forbid(
            split && shot.strength < 2,
            "9.36",
            "split fire needs a strength of 1 at each target",
        )?;
        Ok(shot)
    }

    /// 18.3, 9.68. `whole` says that the shot is all of the unit's fire.
    fn may_fire_rapidly(self, id: UnitId, whole: bool, elevated: bool) -> Result<(), Bar> {
        let unit = &self.state[id];
        let able = self.kind(id) == Kind::Battery && !self.counter(id).is(Trait::Heavy);
        forbid(
            !able || !whole,
            "18.3",
            "only a whole field battery fires rapidly",
        )?;
        forbid(elevated, "9.68", "elevated fire is never rapid")?;
        let winded = unit.is_any(&[Mark::FiredRapidly, Mark::FiredRapidlyBefore]);
        forbid(winded, "18.3", "it fired rapidly in this turn or the last")?;
        let short = unit.ammunition < RAPID_ROUNDS;
        forbid(short, "18.3", "it has too little ammunition")
    }

    /// In halves, for a shot made with the first of a unit's `unused` points.
    fn strength_of(self, shot: Shot, unused: u8, halved: bool) -> u16 {
        let (id, unit) = (shot.unit, &self.state[shot.unit]);
        let range = self.map().distance(shot.from, shot.target).max(1);
        let left = self.barrels(id).skip(self.points(id) - usize::from(unused));
        let mut firing = left.take(shot.points.into());
        let effect = |arm: &Weapon| match arm.effects.get(range as usize - 1) {
            _ if shot.elevated && !arm.elevated => 0,
            Some(effect) => u16::from(*effect),
            None => u16::from(range > self.longest_range(id)),
        };
        let mut strength = firing.clone().map(effect).sum::<u16>() << u8::from(shot.rapid);
        // 9.57, 9.66; 9.85; 11.6.
        let pinned = self.kind(id) == Kind::Battery && unit.is(Mark::Pinned);
        let starved =
            self.uses_ammunition(id) && firing.any(|arm| u16::from(arm.rounds) > unit.ammunition);
        for halve in [halved, pinned, starved] {
            if halve {
                strength = strength / 4 * 2;
            }
        }
        strength
    }

    /// 25.32: a regiment's fire into the next hex, whoever is there.
    pub fn blind_shot(self, id: UnitId, target: HexId) -> Option<Shot> {
        let from = self.state[id]
            .at
            .filter(|from| self.map().distance(*from, target) == 1)?;
        let most = self.setup.charts.stacking(self.map()[from].terrain).fire;
        let firing = self.barrels(id).take(most.into());
        Some(Shot {
            unit: id,
            from,
            target,
            points: firing.clone().count() as u8,
            strength: firing.map(|arm| u16::from(arm.effects[0])).sum(),
            elevated: false,
            rapid: false,
        })
    }
}
