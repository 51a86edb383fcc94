//! Routine answers: those that are forced, and those that a standing order gives.

use super::Reform;
use super::fire::{ARTILLERY_RANGE, SMALL_ARMS_RANGE};
use crate::kit::hex_map::ByLine;
use crate::play::{Policy, Topic};
use crate::rules::cwb::prelude::*;

/// Beyond this, guns do little for their ammunition.
const USEFUL_RANGE: u32 = 6;

pub fn topics() -> Vec<Topic> {
    let fire = || {
        vec![
            (
                "all",
                "every unit fires at its nearest target; guns within 6 hexes",
            ),
            (
                "close",
                "the same, but guns save their ammunition beyond 3 hexes",
            ),
            ("hold", "nobody fires"),
        ]
    };
    let topic = |name, by_default, answers| Topic {
        name,
        answers,
        by_default,
    };
    vec![
        topic("defensive-fire", true, fire()),
        topic(
            "retreat",
            true,
            vec![
                (
                    "stand",
                    "ignore \"back 1\" where that is allowed; else take the safest hex",
                ),
                ("fall-back", "always retreat, by the safest hex"),
            ],
        ),
        topic(
            "reform",
            true,
            vec![
                (
                    "line",
                    "a column under fire goes into line, and a stack turns to meet a charge",
                ),
                ("stay", "formation and facing stay as they are"),
            ],
        ),
        topic("offensive-fire", false, fire()),
        topic(
            "set-up",
            false,
            vec![("as-given", "keep the scenario's own hexes and facings")],
        ),
    ]
}

impl Field<'_> {
    fn can_still_fire(self, firer: PieceId, at: HexId) -> bool {
        let own = &self.state[firer];
        own.is_ready() && !own.fired && self.share(&self.stack(own.side, at), firer) > 0
    }

    /// The mover's units that have not fired, and can fire at a hex or at its guns.
    pub fn free_firers(self, target: HexId, guns: bool) -> Vec<PieceId> {
        let mut firers = self.bearing_on(self.mover(), target, ARTILLERY_RANGE);
        let mixed = guns && self.arms_in(self.mover().other(), target).1;
        firers.retain(|firer| {
            let own = &self.state[*firer];
            (!mixed || own.arm == Arm::Artillery)
                && own.at.is_some_and(|at| self.can_still_fire(*firer, at))
        });
        firers
    }

    /// Each unit that can still fire with the targets open to it, the likeliest first.
    pub fn shots(self, gun_range: u32) -> impl Iterator<Item = Volley> {
        let (side, map) = (self.mover(), self.map());
        let ground = self.ground(side);
        let enemies: ByLine<(PieceId, HexId)> = self
            .present(side.other())
            .filter(|(id, _)| self.state[*id].arm != Arm::Headquarters)
            .map(|(id, spot)| (map[spot].hex, (id, spot)))
            .collect();
        let ready = self
            .troops(side)
            .filter(move |(id, _)| self.state[*id].is_ready() && !self.state[*id].fired);
        ready.flat_map(move |(firer, at)| {
            let guns = self.state[firer].arm == Arm::Artillery;
            let range = if guns { gun_range } else { SMALL_ARMS_RANGE };
            let mut near = Vec::new();
            for (id, spot) in enemies.within(range, map[at].hex) {
                near.extend(self.bearing(&ground, firer, spot).map(|()| (id, spot)));
            }
            if !near.is_empty() && !self.can_still_fire(firer, at) {
                near.clear();
            }
            near.sort_by_key(|(id, spot)| {
                (
                    !self.state[*id].arm.fights(),
                    map.distance(at, *spot),
                    map.ahead(*spot, self.state[*id].facing, at) > 0,
                    self.state[*id].arm,
                    *id,
                )
            });
            near.into_iter().filter_map(move |(id, target)| {
                let (has_guns, has_brigades) = self.arms_in(side.other(), target);
                let at_guns = self.state[id].arm == Arm::Artillery || has_guns && !has_brigades;
                let open = (guns || !at_guns || !has_brigades) && !self.is_spent(target, at_guns);
                open.then(|| Volley {
                    firers: vec![firer],
                    target,
                    guns: at_guns && has_brigades,
                })
            })
        })
    }

    /// Every unit at its likeliest target.
    pub fn best_volleys(self, gun_range: u32) -> Vec<Volley> {
        let (mut volleys, mut last): (Vec<Volley>, _) = (Vec::new(), None);
        for shot in self.shots(gun_range) {
            if last.replace(shot.firers[0]) == Some(shot.firers[0]) {
                continue;
            }
            match volleys
                .iter_mut()
                .find(|old| (old.target, old.guns) == (shot.target, shot.guns))
            {
                Some(old) => old.firers.extend(shot.firers),
                None => volleys.push(shot),
            }
        }
        volleys
    }

    pub fn routine_fire(self, answer: &str) -> Order {
        let volleys = match answer {
            "hold" => Vec::new(),
            "close" => self.best_volleys(3),
            _ => self.best_volleys(USEFUL_RANGE),
        };
        if volleys.is_empty() {
            Order::End
        } else {
            Order::Fire(volleys)
        }
    }

    /// Out of enemy zones of control, clear of friends, and as far from the enemy as can be.
    pub fn routine_retreat(self, retreat: &Retreat, stand: bool) -> Order {
        let Some((top, at)) = self
            .top(&retreat.party)
            .filter(|_| !(stand && retreat.may_stand))
        else {
            return Order::Stand;
        };
        let side = self.state[top].side;
        let ground = self.ground(side);
        let danger = |to: &HexId| {
            let dead_end = retreat.hexes > 1 && retreat.options(self, *to, false).is_empty();
            (
                dead_end,
                ground.is_ezoc(*to),
                ground.has_friend(*to),
                u32::MAX - self.enemy_distance(side, *to),
            )
        };
        let path = retreat
            .options(self, at, true)
            .into_iter()
            .min_by_key(danger)
            .into_iter()
            .collect();
        Order::Retreat {
            path,
            facing: retreat.facing,
            join: false,
        }
    }

    pub fn routine_reform(self, reform: &Reform) -> Order {
        Order::Reform {
            line: !reform.columns(self).is_empty(),
            facing: reform.turn(self),
        }
    }

    pub fn forced(self) -> Option<Order> {
        match (self.state.frames.last(), self.state.phase) {
            (Some(Frame::Retreat(retreat)), _) if !retreat.may_stand => {
                let (top, at) = self.top(&retreat.party)?;
                let path = retreat.options(self, at, true);
                let clear = path.len() == 1
                    && self
                        .top(&self.stack(self.state[top].side, path[0]))
                        .is_none();
                clear.then_some(Order::Retreat {
                    path,
                    facing: retreat.facing,
                    join: false,
                })
            }
            (Some(Frame::Appoint(army)), _) => match self.candidates(*army)[..] {
                [only] => Some(Order::Appoint(only)),
                _ => None,
            },
            (None, Phase::DefensiveFire | Phase::OffensiveFire) => self
                .shots(ARTILLERY_RANGE)
                .next()
                .is_none()
                .then_some(Order::End),
            _ => None,
        }
    }

    pub fn standing(self, policy: &Policy) -> Option<Order> {
        Some(match (self.state.frames.last(), self.state.phase) {
            (Some(Frame::Retreat(retreat)), _) => {
                self.routine_retreat(retreat, policy.answer("retreat")? == "stand")
            }
            (Some(Frame::Reform(reform)), _) if policy.answer("reform")? == "line" => {
                self.routine_reform(reform)
            }
            (Some(Frame::Reform(_)), _) => Order::Stand,
            (None, Phase::DefensiveFire) => self.routine_fire(policy.answer("defensive-fire")?),
            (None, Phase::OffensiveFire) => self.routine_fire(policy.answer("offensive-fire")?),
            (None, Phase::SetUp) => policy.answer("set-up").map(|_| Order::End)?,
            _ => return None,
        })
    }
}
