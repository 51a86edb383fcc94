//! Line of sight (9.5).

use crate::rules::bloody_april::prelude::*;

/// 9.62: elevated fire clears this many.
pub const CLEARED_BY_ELEVATION: u8 = 3;
/// The rules set no limit to spotting. Ours is longer than any clearing.
const FURTHEST_SEEN: u32 = 10;

#[derive(Clone, Copy, Debug, Default)]
pub struct Sight {
    /// Counted up to one more than elevated fire can clear.
    pub obstacles: u8,
    /// One of them stands higher than the viewer.
    pub towering: bool,
    /// 9.57: the line runs from a bluff over low ground only.
    pub from_above: bool,
}

impl Sight {
    pub fn is_clear(self) -> bool {
        self.obstacles == 0
    }
}

/// `manned` tells the hexes in which a combat unit stands in the way. Obstacles are counted until
/// there are more than `tolerated`.
fn trace(
    map: &Map,
    from: HexId,
    to: HexId,
    tolerated: u8,
    manned: impl Fn(HexId) -> bool,
) -> Sight {
    let (near, far) = (&map[from], &map[to]);
    let range = near.hex.distance(far.hex);
    let mut sight = Sight {
        from_above: near.bluff && !far.bluff,
        ..Sight::default()
    };
    for (step, pair) in (1..).zip(near.hex.between(far.hex)) {
        let mut blocked = false;
        // 9.55: along a hexside, either hex blocks.
        let hexes = &pair[usize::from(pair[0] == pair[1])..];
        for hex in hexes.iter().filter_map(|hex| map.at(*hex)) {
            let cell = &map[hex];
            let covered = cell.terrain.is_thick() || manned(hex);
            let blocks = match (near.bluff, far.bluff) {
                (false, false) => covered || cell.bluff,
                _ if cell.bluff => covered,
                (true, true) => false,
                // 9.56: low cover hides only from halfway to the lower end.
                (true, false) => covered && 2 * step >= range,
                (false, true) => covered && 2 * step <= range,
            };
            blocked |= blocks;
            sight.towering |= blocks && cell.bluff && !near.bluff;
            sight.from_above &= !cell.bluff;
        }
        sight.obstacles += u8::from(blocked && sight.obstacles <= tolerated);
        if sight.obstacles > tolerated && (tolerated == 0 || !sight.from_above) {
            break;
        }
    }
    sight
}

/// 9.58: whether the line starts through woods or swamp. Most do, and this spares tracing them.
pub fn is_screened(map: &Map, from: HexId, to: HexId) -> bool {
    let screens = |side: Dir| {
        map[from].next[side.index()].is_some_and(|hex| hex != to && map[hex].terrain.is_thick())
    };
    let [left, right] = map.bearing(from, to);
    screens(left) || screens(right)
}

/// Whether men on the ground can see so far, whoever stands between.
pub fn is_visible(map: &Map, from: HexId, to: HexId) -> bool {
    map.distance(from, to) <= FURTHEST_SEEN
        && !is_screened(map, from, to)
        && trace(map, from, to, 0, |_| false).is_clear()
}

impl Field<'_> {
    pub fn sees(self, from: HexId, to: HexId) -> bool {
        is_visible(self.map(), from, to) && !self.is_behind_fire(from, to)
    }

    /// A line of fire. Unless it may pass `over` obstacles, it ends at the first.
    pub fn sight(self, from: HexId, to: HexId, over: bool) -> Sight {
        let manned = |hex| self.state.stack(hex).any(|id| self.kind(id).fights());
        let tolerated = if over { CLEARED_BY_ELEVATION } else { 0 };
        trace(self.map(), from, to, tolerated, manned)
    }
}
