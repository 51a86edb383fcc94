//! A Fire Phase: every shot is declared before any die is rolled.

use super::fire::RAPID_ROUNDS;
use crate::kit::hex_map::ByLine;
use crate::rules::bloody_april::prelude::*;

impl<'a> Field<'a> {
    /// The hexes that hold anything of a side, for `targets`.
    pub fn positions(self, side: Seat) -> Vec<HexId> {
        let tops = self
            .present(side)
            .filter(|(id, hex)| self.own(*hex, side).next() == Some(*id));
        tops.map(|(_, hex)| hex).collect()
    }

    /// Every shot that a unit could add to this phase with all that it has left.
    pub fn targets(
        self,
        id: UnitId,
        enemies: &'a [HexId],
        earlier: &'a [Shot],
    ) -> impl Iterator<Item = Shot> + 'a {
        let from = self.may_fire(id, self.occasion()).ok();
        let range = from.map_or(0, |_| self.longest_range(id));
        let enemies = if from.is_some() { enemies } else { &[] };
        enemies.iter().filter_map(move |target| {
            let from = from.filter(|from| self.map().distance(*from, *target) <= range)?;
            self.full_shot(id, (from, *target), earlier)
        })
    }

    fn full_shot(
        self,
        unit: UnitId,
        (from, target): (HexId, HexId),
        earlier: &[Shot],
    ) -> Option<Shot> {
        let aim = Aim::plain(unit, target);
        let shot = || self.shot(aim, earlier, self.occasion(), Strictness::Full);
        self.may_bear(unit, from, target).then(shot)?.ok()
    }

    /// The strongest shot of each unit that has not fired. Guns spare shots that are worth nothing.
    pub fn fire_at_will(self, ready: &[UnitId], longest: u32) -> Vec<Aim> {
        let enemies = self.positions(self.firing_side().other());
        let mut shots: Vec<Shot> = self.declared().copied().collect();
        let mut aims = Vec::new();
        for &unit in ready {
            let Some(from) = self.state[unit]
                .at
                .filter(|_| !shots.iter().any(|shot| shot.unit == unit))
            else {
                continue;
            };
            let range = |shot: &Shot| self.map().distance(from, shot.target);
            let least = if self.kind(unit).has_guns() { 4 } else { 2 };
            // Elevated fire may scatter onto friends.
            let safe =
                |shot: &Shot| !shot.elevated || !self.touches(shot.target, self.state[unit].side);
            let worthwhile =
                |shot: &Shot| shot.strength >= least && range(shot) <= longest && safe(shot);
            let options = self.targets(unit, &enemies, &shots).filter(worthwhile);
            let best = options
                .min_by_key(|shot| (shot.elevated, std::cmp::Reverse(shot.strength), range(shot)));
            if let Some(shot) = best {
                shots.push(shot);
                aims.push(Aim::plain(unit, shot.target));
            }
        }
        aims
    }

    /// The shots that some aims make, one after another.
    pub fn shots(
        self,
        aims: &[Aim],
        side: Seat,
        occasion: Occasion,
        strictness: Strictness,
    ) -> Ruled<Vec<Shot>> {
        let in_phase = matches!(occasion, Occasion::Defensive | Occasion::Offensive);
        let mut shots: Vec<Shot> = self.declared().copied().filter(|_| in_phase).collect();
        let before = shots.len();
        for aim in aims {
            let ours = forbid(
                self.state[aim.unit].side != side,
                "9.0",
                "it is the enemy's",
            );
            let shot = ours.and_then(|()| self.shot(*aim, &shots, occasion, strictness));
            shots.push(shot.map_err(|bar| {
                let (unit, target) = (self.name(aim.unit), self.map().name(aim.target));
                bar.refuse(format!("{unit} cannot fire at {target}"))
            })?);
        }
        Ok(shots.split_off(before))
    }

    /// As `shots`, for aims that passed the check, perhaps only by force.
    pub fn checked_shots(self, aims: &[Aim], side: Seat, occasion: Occasion) -> Vec<Shot> {
        let shots = self.shots(aims, side, occasion, Strictness::Full);
        let shots = shots.or_else(|_| self.shots(aims, side, occasion, Strictness::PrintedOnly));
        shots.unwrap_or_default()
    }

    /// The units that have a shot left in this phase, each stack from its top.
    fn ready(self) -> Vec<UnitId> {
        let side = self.firing_side();
        let map = self.map();
        let enemies = self.positions(side.other()).into_iter();
        let enemies: ByLine<HexId> = enemies.map(|hex| (map[hex].hex, hex)).collect();
        let declared: Vec<Shot> = self.declared().copied().collect();
        let mut ready = Vec::new();
        for hex in self.positions(side) {
            // A unit that the one above crowds out may fire once that one has aimed elsewhere.
            let mut covered = false;
            for id in self.own(hex, side) {
                let has_shot = || {
                    let mut near = enemies.within(self.longest_range(id), map[hex].hex);
                    near.any(|target| self.full_shot(id, (hex, target), &declared).is_some())
                };
                if self.may_fire(id, self.occasion()).is_ok() && (covered || has_shot()) {
                    ready.push(id);
                    covered |= !declared.iter().any(|shot| shot.unit == id);
                }
            }
        }
        ready
    }
}

impl Battle<'_> {
    pub fn fire_phase(&mut self) {
        let ready = self.field().ready();
        if !ready.is_empty() {
            self.push(Frame::Fire(ready));
        }
    }

    pub fn declare_fire(&mut self, aims: &[Aim], done: bool) {
        let field = self.field();
        let shots = field.checked_shots(aims, field.firing_side(), field.occasion());
        self.state.shots.extend(shots);
        let ready = if done {
            Vec::new()
        } else {
            self.field().ready()
        };
        self.state.frames.pop();
        self.push(if ready.is_empty() {
            Frame::Discharge
        } else {
            Frame::Fire(ready)
        });
    }

    /// 11.12: one round for a unit's fire, however it is split.
    pub fn spend_ammunition(&mut self, shots: &[Shot]) {
        for (at, shot) in shots.iter().enumerate() {
            let (field, id) = (self.field(), shot.unit);
            if shots[..at].iter().any(|earlier| earlier.unit == id) {
                continue;
            }
            let rounds = match field.barrels(id).next() {
                _ if !field.uses_ammunition(id) => 0,
                _ if shot.rapid => RAPID_ROUNDS,
                arm => arm.map_or(1, |arm| arm.rounds.into()),
            };
            let stays_down = field.barrels(id).any(|arm| arm.fires_prone);
            let own_turn = self.state[id].side == self.state.phasing;
            self.exert(id);
            let unit = &mut self.state[id];
            unit.ammunition = unit.ammunition.saturating_sub(rounds);
            unit.set(Mark::Fired, own_turn);
            unit.set(Mark::Prone, unit.is(Mark::Prone) && stays_down);
            unit.set(
                Mark::FiredRapidly,
                shot.rapid || unit.is(Mark::FiredRapidly),
            );
        }
    }
}
