//! Where a unit wants to be: what each hex in reach is worth to it, in about hundredths of a VP.
//!
//! A regiment marches on a goal that the enemy holds. Around one that its side holds, it takes a
//! place in a line that faces the threat, and the worn and the shaken sink to the rear of it.

use super::chances::{self, firepower, frailty};
use super::contact::{self, Fighter};
use super::goals::{Goal, Goals};
use crate::kit::hex::Hex;
use crate::rules::shiloh::field::sight::{self, Sight};
use crate::rules::shiloh::prelude::*;

/// How many of the nearest regiments of each side a unit takes notice of.
const NEIGHBOURS: usize = 10;
/// How many of those enemies a battery looks for a shot at.
const TARGETS: usize = 4;

/// One side's reading of the field, made once for each order.
pub struct Survey<'a> {
    pub field: Field<'a>,
    pub side: Seat,
    pub goals: Goals<'a>,
    friends: Vec<(UnitId, HexId)>,
    /// The friends that can be sent anywhere.
    active: Vec<(UnitId, HexId)>,
    enemies: Vec<(UnitId, HexId)>,
    /// Per cent of the usual fear. It differs from order to order, so that standing and giving
    /// ground are both suggested where the choice is close.
    caution: i32,
    seed: usize,
}

/// A regiment as a unit nearby sees it.
struct Neighbour {
    unit: UnitId,
    spot: HexId,
    hex: Hex,
    strength: i32,
}

/// One unit's task and surroundings.
pub struct Post<'a, 's> {
    survey: &'s Survey<'a>,
    unit: UnitId,
    /// With the number of regiments that are nearer to it.
    goal: Option<(Goal<'a>, i32)>,
    friends: Vec<Neighbour>,
    enemies: Vec<Neighbour>,
}

/// What a unit would best do with its move.
pub struct Plan {
    /// Over standing idle where it is.
    pub gain: i32,
    /// `None` to stay.
    pub route: Option<Route>,
}

impl<'a> Survey<'a> {
    pub fn new(field: Field<'a>, side: Seat, stream: &mut Stream) -> Self {
        let infantry = |side| -> Vec<(UnitId, HexId)> {
            let units = field.infantry(side).iter();
            units
                .filter_map(|unit| Some((unit, field.at(unit)?)))
                .collect()
        };
        let (friends, enemies) = (infantry(side), infantry(side.other()));
        let takes_orders = |(unit, _): &(UnitId, HexId)| {
            let status = field.state[*unit]
                .brigade
                .map(|brigade| field.state[brigade].status);
            matches!(status, Some(Status::Ready | Status::Independent))
        };
        Survey {
            field,
            side,
            goals: Goals::new(field, side, &enemies),
            active: friends.iter().copied().filter(takes_orders).collect(),
            friends,
            enemies,
            caution: 60 + stream.below(81) as i32,
            seed: stream.below(1 << 16) as usize,
        }
    }

    pub fn is_last_turn(&self) -> bool {
        self.goals.turns_left == 1
    }

    pub fn post(&self, unit: UnitId, at: HexId) -> Post<'a, '_> {
        let (field, here) = (self.field, self.field.setup[at].hex);
        let nearest = |units: &[(UnitId, HexId)]| {
            let others = units.iter().filter(|(other, _)| *other != unit);
            let mut ranged: Vec<(u32, UnitId, HexId)> = others
                .map(|&(other, spot)| (here.distance(field.setup[spot].hex), other, spot))
                .collect();
            if ranged.len() > NEIGHBOURS {
                ranged.select_nth_unstable(NEIGHBOURS);
                ranged.truncate(NEIGHBOURS);
            }
            ranged.sort_unstable();
            let neighbour = |(_, unit, spot): (u32, UnitId, HexId)| Neighbour {
                unit,
                spot,
                hex: field.setup[spot].hex,
                strength: field.strength(unit) as i32,
            };
            ranged.into_iter().map(neighbour).collect()
        };
        Post {
            survey: self,
            unit,
            goal: self.goals.of(unit, at, &self.active),
            friends: nearest(&self.friends),
            enemies: nearest(&self.enemies),
        }
    }

    /// With `must`, the unit moves if it can, whatever that costs.
    pub fn plan(&self, unit: UnitId, gaits: impl Iterator<Item = Gait>, must: bool) -> Plan {
        let plans = gaits.filter_map(|gait| self.plan_at(unit, gait, must));
        let (gain, route) = (0, None);
        plans
            .max_by_key(|plan| plan.gain)
            .unwrap_or(Plan { gain, route })
    }

    fn plan_at(&self, unit: UnitId, gait: Gait, must: bool) -> Option<Plan> {
        let field = self.field;
        let mover = Mover { field, unit, gait };
        let (reach, start) = (mover.reach(), field.at(unit));
        let post = self.post(unit, start.or(reach.spots().first().copied())?);
        let assaults = matches!(gait.pace, Pace::Engaging | Pace::Charge);
        let rate = |node: usize| {
            let taken = post.prizes(reach.back_from(node));
            (post.value(reach.spots()[node], assaults) + taken, node)
        };
        let best = reach.ends(mover).map(rate).max();
        let Some(start) = start else {
            let route = Some(reach.route(best?.1));
            return Some(Plan { gain: 100, route });
        };
        let idle = post.value(start, false);
        let (mut stay, mut toll) = (idle, 0);
        if field.is_engaged(unit) {
            toll = contact::parting_shot(field, unit, start);
            stay = post.value(start, assaults);
        }
        Some(match best {
            // A move must be worth its order.
            Some((value, node)) if must || value - toll > stay + 6 => Plan {
                gain: (value - toll - idle).min(400),
                route: Some(reach.route(node)),
            },
            _ => Plan {
                gain: stay - idle,
                route: None,
            },
        })
    }
}

impl Post<'_, '_> {
    /// For the objectives that a path takes from the enemy.
    pub fn prizes(&self, path: impl Iterator<Item = HexId>) -> i32 {
        let Survey { field, goals, .. } = self.survey;
        match field.is_infantry(self.unit) {
            true => 30 * path.map(|spot| goals.prize_in(*field, spot)).sum::<i32>(),
            false => 0,
        }
    }

    /// `assaults` says whether the unit could then assault.
    pub fn value(&self, spot: HexId, assaults: bool) -> i32 {
        let Survey {
            field, side, seed, ..
        } = *self.survey;
        let hex = field.setup[spot].hex;
        let noise = ((spot.index() + 1) * (2 * seed + 1) / 64 % 6) as i32;
        let footing = match field.is_infantry(self.unit) {
            true => self.line(spot, hex),
            false => self.gun_position(spot, hex),
        };
        let contact = match field.state.is_next_to(spot, side.other()) {
            true => Fighter::new(field, self.unit, spot).prospect(self.survey, assaults),
            false => 0,
        };
        self.duty(spot, hex) + footing + contact - self.danger(hex) + noise
    }

    fn is_defending(&self) -> bool {
        self.goal.is_none_or(|(goal, _)| !goal.is_wanted)
    }

    /// How well a hex serves the unit's goal.
    fn duty(&self, spot: HexId, hex: Hex) -> i32 {
        let Some((goal, nearer)) = self.goal else {
            return 0;
        };
        let (field, march) = (self.survey.field, goal.from(spot));
        let can_hold = field.is_infantry(self.unit) || goal.objective.prize == Prize::Field;
        let is_garrison = |friend: &Neighbour| friend.spot == spot;
        let arrival = match march {
            0 if can_hold && goal.is_wanted => 12 * goal.worth.min(16),
            0 if can_hold && !self.friends.iter().any(is_garrison) => 16 * goal.worth.min(16),
            _ => 0,
        };
        if goal.is_wanted {
            let pull = match self.survey.is_last_turn() {
                true => 1,
                false if field.is_spent(self.unit) => 2,
                false if goal.is_vital && self.survey.side == CONFEDERATE => 7,
                false => 3,
            };
            return arrival - pull * march;
        }
        // The nearest regiment is the garrison, and the more there are the wider their ring.
        let centre = field.setup[goal.objective.spots[0]].hex;
        let (out, ring) = (hex.distance(centre) as i32, (22 * nearer / 10).isqrt());
        let leash = match out - ring {
            beyond @ 1.. => 5 * beyond + 2 * (march - 3 * ring).max(0),
            within => -2 * within,
        };
        // Nothing on the straight way from an enemy to the goal, and most behind the goal.
        let detours = self
            .enemies
            .iter()
            .map(|enemy| enemy.hex.distance(hex) as i32 + out - enemy.hex.distance(centre) as i32);
        let screening = if goal.is_vital { 18 } else { 3 };
        arrival - leash - screening * detours.min().unwrap_or(0)
    }

    /// The weight of the enemy who could soon be upon a hex, against that of the friends about it.
    fn danger(&self, hex: Hex) -> i32 {
        let Survey {
            field,
            side,
            caution,
            ..
        } = *self.survey;
        let weigh = |units: &[Neighbour], reach: i32| -> i32 {
            let weight = |unit: &Neighbour| (reach - unit.hex.distance(hex).max(1) as i32).max(0);
            units.iter().map(|unit| unit.strength * weight(unit)).sum()
        };
        let pressure = weigh(&self.enemies, 5);
        let backing = 4 * field.strength(self.unit) as i32 + weigh(&self.friends, 4) + 8;
        let fear = match (side, self.goal.is_some_and(|(goal, _)| goal.is_vital)) {
            (CONFEDERATE, true) => 5,
            (CONFEDERATE, false) | (UNION, true) => 8,
            (UNION, false) if field.surprise() => 80,
            (UNION, false) => 20,
        };
        let frailty = 2 * frailty(field, self.unit) - 100;
        (fear * pressure / backing).min(4 * fear) * frailty / 100 * caution / 100
    }

    /// Regiments stand side by side, in cover and with the guns, but not two in a hex, where one
    /// result hits both.
    fn line(&self, spot: HexId, hex: Hex) -> i32 {
        let field = self.survey.field;
        let at_range = |range| {
            let friends = self.friends.iter();
            friends
                .filter(|friend| friend.hex.distance(hex) == range)
                .count() as i32
        };
        let (stacked, beside) = (at_range(0), at_range(1).min(2));
        if !self.is_defending() {
            return 2 * beside - 3 * stacked;
        }
        let cover = -i32::from(field.setup.tables[field.setup[spot].terrain].fire_shift);
        let guns = field.state.stack(spot).any(|unit| !field.is_infantry(unit));
        // Panic spreads from a beaten neighbour to the shaky.
        let is_shaky = field.cohesion(self.unit).value() <= field.setup[Fig::PanicCr].value;
        let company = if is_shaky { -4 } else { 2 };
        company * beside - 5 * stacked
            + 4 * cover
            + 14 * i32::from(guns)
            + self.field_of_fire(spot, hex)
    }

    /// For the hexes from which the nearest enemy would assault: open ones, and those below.
    fn field_of_fire(&self, spot: HexId, hex: Hex) -> i32 {
        let (setup, Some(enemy)) = (self.survey.field.setup, self.enemies.first()) else {
            return 0;
        };
        let range = enemy.hex.distance(hex);
        let front = setup.around(spot).map(|next| &setup[next]);
        let front = front.filter(|cell| range <= 8 && enemy.hex.distance(cell.hex) < range);
        let worth = front.map(|cell| {
            12 * i32::from(setup.tables[cell.terrain].fire_shift == 0)
                + 8 * i32::from(cell.level < setup[spot].level)
        });
        worth.min().unwrap_or(0)
    }

    /// Guns want open ground, something to fire at, and infantry beside them.
    fn gun_position(&self, spot: HexId, hex: Hex) -> i32 {
        let field = self.survey.field;
        let shot = |enemy: &Neighbour| {
            let strength = firepower(field, self.unit, spot, enemy.hex.distance(hex));
            let rating = i32::from(field.face(enemy.unit).cr.value) - 1;
            match strength > 0 && sight::trace(field, spot, enemy.spot) <= Sight::OverUnit {
                true => chances::volley(field.setup, strength, enemy.spot, rating).loss,
                false => 0,
            }
        };
        let best = self.enemies.iter().take(TARGETS).map(shot).max();
        let range = |units: &[Neighbour]| {
            let ranges = units.iter().map(|unit| unit.hex.distance(hex) as i32);
            ranges.min().unwrap_or(20)
        };
        let exposure = (5 - range(&self.enemies)).max(0) * range(&self.friends).min(3);
        let open = field.setup[spot].terrain != Terrain::Woods;
        3 * best.unwrap_or(0) + 8 * i32::from(open) - 25 * exposure
    }
}
