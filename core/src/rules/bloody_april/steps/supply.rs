//! Ammunition resupply in the Final Command Phase (11.2 to 11.5). It is done for the player.

use crate::rules::bloody_april::prelude::*;
use crate::rules::bloody_april::setup::Going;

/// 11.26.
const ISSUE: u16 = 5;

impl Field<'_> {
    /// 11.15: how many more rounds a unit can carry.
    pub fn wants(self, id: UnitId) -> u16 {
        let most = match self.kind(id) {
            Kind::Infantry | Kind::Battery => 10,
            Kind::Cavalry => 5,
            Kind::Wagon => self.counter(id).ammunition,
            _ => 0,
        };
        most.saturating_sub(self.state[id].ammunition)
    }

    /// 11.26, 11.87, 11.24.
    fn can_issue(self, wagon: UnitId) -> bool {
        let unit = &self.state[wagon];
        let hindered = [Mark::Moved, Mark::Reacted, Mark::Pinned];
        self.kind(wagon) == Kind::Wagon
            && unit.ammunition > 0
            && !unit.is_unalerted()
            && !unit.is_any(&hindered)
    }

    /// 11.26: whether a wagon lies within a unit's Movement Allowance, at its best rate.
    fn is_in_supply_range(self, id: UnitId, from: HexId, wagon: HexId) -> bool {
        let (map, side) = (self.map(), self.state[id].side);
        let gait = match self.kind(id) {
            Kind::Battery => Gait::Wheels,
            Kind::Cavalry => Gait::Mounted,
            _ => Gait::Column,
        };
        let charts = &self.setup.charts;
        let allowance = charts.cost(Going::Allowance as usize, gait);
        let allowance = allowance.unwrap_or(0);
        if map.distance(from, wagon) > allowance.into() {
            return false;
        }
        let walker = self.walker(id, Strictness::Full);
        // Each hex with the most points left on reaching it.
        let (mut seen, mut open) = (Vec::with_capacity(64), Vec::with_capacity(32));
        seen.push((from, allowance));
        open.push((map.distance(from, wagon), from, allowance));
        while let Some(at) = (0..open.len()).min_by_key(|at| open[*at].0) {
            let (_, hex, left) = open.swap_remove(at);
            if hex == wagon {
                return true;
            }
            for (_, next) in map.around(hex) {
                let to_go = map.distance(next, wagon);
                if to_go >= left.into() {
                    continue;
                }
                let cost = walker.cost(hex, next, gait).ok();
                let left = cost.and_then(|cost| left.checked_sub(cost.max(1)));
                let Some(left) = left.filter(|left| to_go <= (*left).into()) else {
                    continue;
                };
                let beaten = |(known, had): &(HexId, u8)| *known == next && *had >= left;
                if !seen.iter().any(beaten) && (next == wagon || self.is_open_to(next, side)) {
                    seen.push((next, left));
                    open.push((to_go, next, left));
                }
            }
        }
        false
    }
}

impl Battle<'_> {
    fn issue(&mut self, id: UnitId, rounds: u16, source: impl FnOnce(Field<'_>) -> String) -> u16 {
        let rounds = rounds.min(self.field().wants(id));
        if rounds > 0 {
            self.state[id].ammunition += rounds;
            self.note(|field| {
                field.note_on(id, format!("draws {rounds} rounds from {}", source(field)))
            });
        }
        rounds
    }

    /// Returns the rolls for captured camps.
    pub fn resupply(&mut self) -> Vec<Frame> {
        let (side, map) = (self.state.phasing, &self.setup.map);
        let field = self.field();
        let mut wagons: Vec<_> = field
            .present(side)
            .filter(|(id, _)| field.can_issue(*id))
            .collect();
        let still = |id: &UnitId| {
            let unit = &field.state[*id];
            let kept_busy = [Mark::Moved, Mark::Landed, Mark::Routed, Mark::Assaulting];
            unit.side == side
                && field.wants(*id) > 0
                && !unit.is_unalerted()
                && !unit.is_any(&kept_busy)
        };
        let mut needy: Vec<UnitId> = self.setup.forces.ids().filter(still).collect();
        needy.sort_by_key(|id| self.state[*id].ammunition);
        let mut rolls: Vec<Frame> = Vec::new();
        let mut searched = Vec::new();
        for id in needy {
            let (unit, is_wagon) = (self.state[id], self.kind(id) == Kind::Wagon);
            if unit.status == Status::Away {
                self.issue(id, 75, |_| "Corinth".into());
            }
            let field = self.field();
            let Some(hex) = unit.at.filter(|hex| !field.is_engaged(*hex)) else {
                continue;
            };
            // 29.9: a stray that came without cartridges gets none until it reports.
            if unit.is(Mark::Stray) && field.counter(id).ammunition == 0 {
                continue;
            }
            if hex == map.dump {
                self.issue(id, if is_wagon { 50 } else { 10 }, |_| {
                    "the supply dump".into()
                });
            } else if !is_wagon && !unit.is(Mark::Fired) && field.is_in_stocked_camp(id) {
                if side == UNION {
                    self.issue(id, 2, |_| "its camp".into());
                } else if !field.is_guarded(hex) && !searched.contains(&hex) {
                    searched.push(hex);
                    rolls.push(field.check(Test::CampAmmunition, id));
                    continue;
                }
            }
            // A wagon's load is not spent on topping up: it waits until a unit is half empty.
            let field = self.field();
            if is_wagon || field.wants(id) < field.state[id].ammunition.max(1) {
                continue;
            }
            wagons.sort_by_key(|(wagon, at)| (map.distance(hex, *at), *wagon));
            let in_range = |(wagon, at): &&(UnitId, HexId)| {
                field.state[*wagon].ammunition > 0 && field.is_in_supply_range(id, hex, *at)
            };
            if let Some(&(wagon, _)) = wagons.iter().find(in_range) {
                let rounds = ISSUE.min(self.state[wagon].ammunition);
                let issued = self.issue(id, rounds, |field| field.name(wagon).into());
                self.state[wagon].ammunition -= issued;
            }
        }
        if side == CONFEDERATE {
            self.deplete_looted_camps();
        }
        rolls
    }
}
