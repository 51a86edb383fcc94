//! What a unit would give and take in a hex, in hundredths of a casualty for each fire phase.

use crate::rules::cwb::prelude::*;
use crate::rules::cwb::setup::tables::{FIRE_COLUMNS, FireResult, fire_column, gun_column};

/// Beyond this range, fire counts for little.
pub const TELLING: u32 = 3;
/// How much an enemy at each distance weighs in the choice of a facing.
const THREAT: [i32; 9] = [0, 36, 16, 8, 5, 4, 3, 2, 1];
/// What the worse morale check of a flanked unit is worth.
const FLANK: i32 = 45;

/// A unit where it stands.
#[derive(Clone, Copy)]
pub struct Post {
    pub piece: PieceId,
    pub at: HexId,
    pub facing: Facing,
    pub guns: bool,
    /// It is fired on as if from the flank, whatever the direction.
    exposed: bool,
    /// Half fire points at each range.
    power: [u32; TELLING as usize + 1],
}

impl Post {
    /// A unit as it would be once deployed.
    pub fn deployed(field: Field<'_>, piece: PieceId, at: HexId) -> Post {
        let (own, tables) = (&field.state[piece], &field.setup.tables);
        let guns = own.arm == Arm::Artillery;
        let level = if guns { 0 } else { field.level(piece) };
        let power = |range: u32| {
            let full = match range {
                _ if guns => tables.gunnery(own.points.min(5).into(), gun_column(range)),
                1 | 2 if range == 1 || !own.low_ammo => {
                    tables.musketry(level.min(LEVEL_A), field.unit(piece).plus, range)
                }
                _ => 0,
            };
            full >> u32::from(own.mood == Mood::Disorganized)
        };
        Post {
            piece,
            at,
            facing: own.facing,
            guns,
            exposed: own.mood > Mood::Shaken,
            power: [0, power(1), power(2), power(3)],
        }
    }

    pub fn new(field: Field<'_>, piece: PieceId, at: HexId) -> Post {
        let mut post = Post::deployed(field, piece, at);
        if !field.state[piece].is_ready() {
            (post.exposed, post.power) = (true, Default::default());
        }
        post
    }

    fn bears_on(&self, map: &Map, spot: HexId) -> bool {
        map.ahead(self.at, self.facing, spot) > 0
    }

    fn power_at(&self, range: u32) -> u32 {
        self.power.get(range as usize).copied().unwrap_or(0)
    }
}

/// The mean result of each column of the Fire Combat Table.
pub struct Harm([i32; FIRE_COLUMNS.len()]);

impl Harm {
    pub fn new(setup: &Setup) -> Harm {
        Harm(std::array::from_fn(|column| {
            let result = |total: u8| match setup.tables.fire(column as u8, total) {
                FireResult::Nothing => 0,
                FireResult::Check(_) => 10,
                FireResult::Losses(halves) => 25 + 50 * i32::from(halves),
            };
            let ways = |total: u8| 6 - i32::from(total.abs_diff(7));
            let sum: i32 = (2..=12).map(|total| ways(total) * result(total)).sum();
            sum / 36
        }))
    }

    fn of(&self, halves: u32, flanked: bool) -> i32 {
        match (halves, fire_column(halves / 2)) {
            (0, _) => 0,
            (_, column) if flanked => self.0[(column + 2).min(self.0.len() - 1)] + FLANK,
            (_, column) => self.0[column],
        }
    }
}

/// An enemy unit, and the fight that it is in already.
struct Foe {
    post: Post,
    /// The half points that bear on it.
    under: u32,
    flanked: bool,
    /// The range to its nearest target.
    busy_at: u32,
}

#[derive(Default)]
pub struct Prospect {
    pub gives: i32,
    pub takes: i32,
}

/// The fight around one unit, as it would be without that unit.
pub struct Exchange<'a> {
    field: Field<'a>,
    harm: &'a Harm,
    unit: Post,
    foes: Vec<Foe>,
}

impl<'a> Exchange<'a> {
    pub fn new(
        field: Field<'a>,
        harm: &'a Harm,
        unit: Post,
        friends: &[Post],
        enemies: &[Post],
    ) -> Self {
        let map = field.map();
        let reach = u32::from(field.points_left(unit.piece)) / 2 + 2 * TELLING;
        let is_near = |post: &&Post| map.distance(post.at, unit.at) <= reach;
        let foe = |post: &Post| Foe {
            post: *post,
            under: 0,
            flanked: post.exposed,
            busy_at: u32::MAX,
        };
        let mut foes: Vec<Foe> = enemies.iter().filter(is_near).map(foe).collect();
        for friend in friends.iter().filter(is_near) {
            let mut target: Option<(u32, &mut Foe)> = None;
            for foe in &mut foes {
                let range = map.distance(friend.at, foe.post.at);
                if range > TELLING || friend.piece == unit.piece {
                    continue;
                }
                if foe.post.power_at(range) > 0 && foe.post.bears_on(map, friend.at) {
                    foe.busy_at = foe.busy_at.min(range);
                }
                let is_nearer = target.as_ref().is_none_or(|(best, _)| range < *best);
                if is_nearer && friend.power_at(range) > 0 && friend.bears_on(map, foe.post.at) {
                    target = Some((range, foe));
                }
            }
            if let Some((range, foe)) = target {
                foe.under += friend.power_at(range);
                foe.flanked |= !foe.post.bears_on(map, friend.at);
            }
        }
        Exchange {
            field,
            harm,
            unit,
            foes,
        }
    }

    /// The facing that has most of the danger before it.
    pub fn facing(&self, spot: HexId) -> Option<Facing> {
        let (map, mut weights) = (self.field.map(), [0; 6]);
        for foe in &self.foes {
            let range = map.distance(spot, foe.post.at) as usize;
            let Some(threat) = THREAT.get(range) else {
                continue;
            };
            let straight = map.toward(spot, foe.post.at);
            for way in straight.front() {
                let covers = map.ahead(spot, way, foe.post.at) > 0;
                weights[way as usize] +=
                    threat * (4 * i32::from(covers) + i32::from(way == straight));
            }
        }
        let best =
            Facing::all().max_by_key(|way| (weights[*way as usize], *way == self.unit.facing));
        best.filter(|way| weights[*way as usize] > 0)
    }

    pub fn at(&self, ground: &Ground, spot: HexId) -> Prospect {
        let (map, mut prospect) = (self.field.map(), Prospect::default());
        let facing = self.facing(spot).unwrap_or(self.unit.facing);
        let (mut quarters, mut flanked) = (0, self.unit.exposed);
        for foe in &self.foes {
            let range = map.distance(spot, foe.post.at);
            let (mine, his) = (self.unit.power_at(range), foe.post.power_at(range));
            if mine + his == 0 || range > 1 && !self.field.sees(ground, spot, foe.post.at) {
                continue;
            }
            let in_front = map.ahead(spot, facing, foe.post.at) > 0;
            let faces_us = foe.post.bears_on(map, spot);
            if in_front && mine > 0 {
                let with = self.harm.of(foe.under + mine, foe.flanked || !faces_us);
                let gain = with - self.harm.of(foe.under, foe.flanked);
                prospect.gives = prospect.gives.max(gain);
            }
            // One that looks elsewhere can turn, and one that has a target may keep to it.
            quarters += his
                * match (faces_us, range < foe.busy_at) {
                    (true, true) => 4,
                    (true, false) | (false, true) => 2,
                    (false, false) => 1,
                };
            flanked |= his > 0 && !in_front;
        }
        prospect.takes = self.harm.of(quarters.div_ceil(4), flanked);
        prospect
    }
}
