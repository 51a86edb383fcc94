//! The line that guards a side's objectives, and which block takes each post in it.

use std::cmp::Reverse;

use super::might;
use crate::kit::flood::{ANY, Flood, Graph};
use crate::rules::guns::prelude::*;
use crate::rules::guns::setup::Distances;
use crate::rules::guns::steps::attack::declaration::LEAD_STRENGTH;

/// The line follows a crest for this many areas from an objective.
const LONGEST_WING: u8 = 3;
/// The Confederates need every block in front, so they guard only what the enemy is this near to.
const NEAR: u16 = 7;
/// Beyond this many steps, the enemy's distance makes no difference.
const FAR: u16 = 14;
/// The steps that it is taken to cost the enemy to cross an area of ours.
const DETOUR: u8 = 3;

// What a post is worth, before its ground and the enemy's distance.
const KEY_OBJECTIVE: i32 = 130;
const BEHIND_KEY: i32 = 90;
const OTHER_OBJECTIVE: i32 = 85;
const WING: i32 = 75;
const SCREEN: i32 = 70;
/// How much less a post's second block is worth than its first, and than a weak first.
const SECOND: i32 = 55;
const SECOND_TO_WEAK: i32 = 25;
/// How much better a post must be for a lone block to leave its own, and to do so under fire.
const TO_LEAVE: i32 = 8;
const TO_DISENGAGE: i32 = 30;

#[derive(Clone, Copy)]
pub struct Post {
    pub stand: Stand,
    pub worth: i32,
    /// The objective itself or the area behind it, which is held to the last.
    pub vital: bool,
}

/// What the ground gives blocks that stand so.
pub fn strength(map: &Map, stand: Stand) -> i32 {
    let front = map.front(stand);
    i32::from(front.ridge) + 2 * i32::from(front.slope)
}

/// The way that an objective's garrison faces: downhill, or else at the enemy.
fn outlook(ground: &Ground<'_>, at: PositionId) -> Stand {
    let map = &ground.field.setup.map;
    let wary = ground.toward_enemy(at);
    let about = map.reversed(wary);
    if strength(map, about) > strength(map, wary) {
        about
    } else {
        wary
    }
}

fn is_high(map: &Map, facing: AreaId) -> bool {
    map.areas[facing].sides.iter().any(|&at| {
        let inward = Stand { at, facing };
        strength(map, map.reversed(inward)) > strength(map, inward)
    })
}

/// The areas behind these objectives and the high ground that adjoins them, each with its distance.
fn high_ground(map: &Map, objectives: &[Stand]) -> Vec<(AreaId, u8)> {
    let behind = objectives.iter().map(|stand| map.reversed(*stand).facing);
    let mut areas: Vec<(AreaId, u8)> = behind.map(|area| (area, 0)).collect();
    let mut next = 0;
    while let Some(&(facing, away)) = areas.get(next).filter(|(_, away)| *away < LONGEST_WING) {
        for &at in &map.areas[facing].sides {
            let beyond = map.reversed(Stand { at, facing }).facing;
            if is_high(map, beyond)
                && areas.iter().all(|(area, _)| *area != beyond)
                && objectives.iter().all(|stand| stand.facing != beyond)
            {
                areas.push((beyond, away + 1));
            }
        }
        next += 1;
    }
    areas
}

/// The board, for a search that asks which area each step crosses.
struct Crossings<'a>(&'a Map);

impl Graph for Crossings<'_> {
    type Place = PositionId;
    type Way = AreaId;

    fn places(&self) -> usize {
        self.0.positions.len()
    }

    fn around(&self, at: PositionId) -> impl Iterator<Item = (AreaId, PositionId)> {
        let steps = self.0.positions[at].steps.iter();
        steps.map(|step| (step.across, step.to))
    }
}

/// How far the enemy is from each position, if he would rather go round our ground than through it.
fn pressure(ground: &Ground<'_>, ours: &[(AreaId, u8)]) -> Distances {
    let Field { setup, state, .. } = ground.field;
    let mut inside = vec![false; setup.map.areas.len()];
    for (area, _) in ours {
        inside[area.index()] = true;
    }
    let enemies = state.stands_of(ground.seat.other()).into_iter();
    let cost = |from, area: AreaId, _| match inside[area.index()] {
        true if !ground.enemy_holds(from) => Some(DETOUR),
        _ => Some(1),
    };
    let sources = enemies.map(|stand| (stand.at, 0));
    Flood::spread(&Crossings(&setup.map), sources, (ANY, None), cost)
}

/// Every position that is worth a block, the best first.
pub fn posts(ground: &Ground<'_>) -> Vec<Post> {
    let Field { setup, state, .. } = ground.field;
    let map = &setup.map;
    let held = state.objectives.iter().filter(|o| o.holder == ground.seat);
    let held: Vec<Stand> = held.map(|o| outlook(ground, o.at)).collect();
    let Some(best) = held.iter().map(|stand| strength(map, *stand)).max() else {
        return Vec::new();
    };
    // The Union needs only one objective, so it makes its stand at those on the best ground.
    let is_key = |stand: &Stand| ground.seat == UNION && 2 * strength(map, *stand) >= best;
    let keys: Vec<Stand> = held.iter().copied().filter(is_key).collect();
    let ours = high_ground(map, &keys);
    let enemy = pressure(ground, &ours);
    // What he cannot reach in one march can wait.
    let march = 3 + 2 * i32::from(state.hours);
    let mut posts: Vec<Post> = Vec::new();
    let mut add = |stand: Stand, base: i32, vital| {
        let away = i32::from(enemy.cost(stand.at).min(FAR));
        let beyond = (away - march).max(0);
        let worth = base + 2 * strength(map, stand) - 5 * away - 8 * beyond;
        if !ground.enemy_holds(stand.at) && posts.iter().all(|post| post.stand.at != stand.at) {
            posts.push(Post {
                stand,
                worth,
                vital,
            });
        }
    };
    for stand in &held {
        if is_key(stand) {
            add(*stand, KEY_OBJECTIVE, true);
        } else if ground.seat == UNION || enemy.cost(stand.at) <= NEAR {
            add(*stand, OTHER_OBJECTIVE, false);
        }
    }
    for &(facing, away) in &ours {
        for &at in &map.areas[facing].sides {
            let outward = map.reversed(Stand { at, facing });
            let base = match away {
                0 => BEHIND_KEY,
                _ => WING - 3 * i32::from(away),
            };
            add(outward, base, away == 0);
        }
    }
    if ground.seat == UNION {
        // A weaker objective is screened by the ridge on either hand, for as long as that delays him.
        for stand in held.iter().filter(|stand| !is_key(stand)) {
            let ends = map.positions[stand.at].ends;
            for at in PositionId::all(&map.positions) {
                if map.positions[at].ends.iter().any(|end| ends.contains(end))
                    && map.positions[at].fronts[0].ridge > 0
                {
                    add(outlook(ground, at), SCREEN, false);
                }
            }
        }
    }
    posts.sort_by_key(|post| Reverse(post.worth));
    posts
}

fn apart(map: &Map, from: PositionId, to: PositionId) -> i32 {
    let [from, to] = [from, to].map(|at| map.positions[at].centre);
    ((to.x - from.x).pow(2) + (to.y - from.y).pow(2)).isqrt()
}

/// Gives each post in turn the nearest block that can be spared. A post that is pressed or weakly
/// held asks for a second. The last quarter of the army is kept out of fire, as a reserve.
pub fn assign(ground: &Ground<'_>, known: Known<'_>, posts: &[Post]) -> Vec<(BlockId, Post)> {
    let field @ Field { setup, state, .. } = ground.field;
    let mut wants = posts.to_vec();
    for post in posts.iter().filter(|_| ground.seat == UNION) {
        let lead = state.stack(post.stand.at).map(|id| might(field, known, id));
        let weak = lead.max().is_some_and(|lead| lead < LEAD_STRENGTH.into());
        let worth = post.worth - if weak { SECOND_TO_WEAK } else { SECOND };
        wants.push(Post { worth, ..*post });
    }
    wants.sort_by_key(|post| Reverse(post.worth));
    let worth_of = |at| {
        posts
            .iter()
            .find(|post| post.stand.at == at)
            .map(|post| post.worth)
    };
    // Each block, where it is, and the worth of the post that it holds alone.
    let mut free: Vec<(BlockId, PositionId, Option<i32>)> = state
        .blocks_of(ground.seat)
        .filter_map(|(id, block)| Some((id, block.stand()?.at)))
        .map(|(id, at)| (id, at, worth_of(at).filter(|_| ground.friends(at) == 1)))
        .collect();
    let reserve = free.len() / 4;
    let mut assigned = Vec::new();
    for post in wants {
        let to = post.stand.at;
        let in_reserve = free.len() <= reserve && ground.under_fire(to);
        let cost = |&(_, at, alone): &(BlockId, PositionId, Option<i32>)| {
            let reluctance = match alone {
                _ if at == to => 0,
                _ if in_reserve => return None,
                Some(own) if ground.under_fire(at) && own + TO_DISENGAGE > post.worth => {
                    return None;
                }
                Some(own) if own + TO_LEAVE > post.worth => return None,
                Some(_) => 3,
                None => 2,
            };
            Some(reluctance * (1 + i32::from(ground.under_fire(at))) * apart(&setup.map, at, to))
        };
        let costs = free
            .iter()
            .zip(0..)
            .filter_map(|(b, nth)| Some((cost(b)?, nth)));
        if let Some((_, nth)) = costs.min() {
            assigned.push((free.remove(nth).0, post));
        }
    }
    assigned
}
