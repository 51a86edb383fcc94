//! 19.0 Line of sight.

use crate::rules::cwb::prelude::*;

/// One hex, or one hexside, along a line of sight.
#[derive(Clone, Copy)]
struct Rise {
    bare: u8,
    /// With trees, houses or troops (19.3b, 19.3d).
    top: u8,
}

impl Field<'_> {
    /// `ground` is the firer's.
    pub fn sees(self, ground: &Ground, firer: HexId, target: HexId) -> bool {
        let map = self.map();
        let (high, low) = if map[firer].level >= map[target].level {
            (firer, target)
        } else {
            (target, firer)
        };
        let (a, b) = (map[high].level, map[low].level);
        let rise = |spot: HexId| {
            let raised = map[spot].screens || ground.has_enemy(spot) || ground.has_friend(spot);
            Rise {
                bare: map[spot].level,
                top: map[spot].level + u8::from(raised),
            }
        };
        // These two serve only a view down a slope.
        let (mut between, mut behind) = (Vec::new(), Vec::new());
        for pair in map[high].hex.between(map[low].hex) {
            if a != b {
                let mirrored = map.mirrored(pair[0], map[high].hex);
                behind.extend(mirrored.map(|spot| map[spot].level));
            }
            let Some(one) = map.at(pair[0]).or(map.at(pair[1])) else {
                continue;
            };
            let other = map.at(pair[1]).unwrap_or(one);
            let over_heads = |spot| ground.has_friend(spot) && map.distance(spot, target) == 1;
            // 19.3f: a hexside is as open as its more open hex, unless an enemy or a wood holds it.
            let along_enemy = one != other && (ground.has_enemy(one) || ground.has_enemy(other));
            if along_enemy || over_heads(one) && over_heads(other) {
                return false;
            }
            let sides = [one, other].map(rise);
            let wood = [one, other]
                .into_iter()
                .filter(|spot| map[*spot].forest)
                .map(|spot| rise(spot).top)
                .max();
            let top = sides[0].top.min(sides[1].top).max(wood.unwrap_or(0));
            // Step 1 of 19.2c.
            if top > a {
                return false;
            }
            if a != b {
                let bare = sides[0].bare.min(sides[1].bare);
                between.push(Rise { bare, top });
            }
        }
        a == b || clears_slope(a, b, &between, &behind)
    }
}

/// Steps 3 to 6 of 19.2c, looking down from level `a` to level `b`.
fn clears_slope(a: u8, b: u8, between: &[Rise], behind: &[u8]) -> bool {
    let dip_before = |at: usize, level: u8| between[..at].iter().any(|rise| rise.bare < level);
    if let Some(last) = between.iter().rposition(|rise| rise.top == a) {
        if dip_before(last, a) {
            return false;
        }
        // A unit nearer the back of its hill than the front is behind the crest.
        let to_brow = between.iter().take_while(|rise| rise.bare == a).count();
        let to_back = behind.iter().position(|level| *level != a);
        if to_back.is_some_and(|at| behind[at] < a && at < to_brow) {
            return false;
        }
    }
    let masks = |(at, rise): (usize, &Rise)| {
        b < rise.bare
            && rise.bare < a
            && 2 * (at + 1) > between.len() + 1
            && dip_before(at, rise.bare)
    };
    !between.iter().enumerate().any(masks)
}
