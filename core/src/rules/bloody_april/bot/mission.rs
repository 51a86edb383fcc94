//! What the bot has a brigade do in this turn: where it is needed, and whether it fights there.

use crate::rules::bloody_april::prelude::*;

/// Further from the enemy than this, infantry marches in column.
const DEPLOY_AT: u32 = 9;
/// A line that is formed goes back into column only with so many hexes more to go.
const REFORM_AT: u32 = 6;
/// So near, a brigade is in the fight, and has no choice of enemy.
const IN_ACTION: u32 = 3;
/// How much further than the nearest enemy a brigade will go to one who needs it more.
const DETOUR: u32 = 10;
/// With so many regiments more than the enemy, a line needs no other brigade.
const MEN_ENOUGH: i32 = 4;

/// Whether the phasing side is the one that presses on: the South on the first day, then the North.
pub fn attacks(field: Field<'_>) -> bool {
    (field.state.phasing == CONFEDERATE) == (field.turn().day == 1)
}

/// A regiment that can hold its place in a line.
pub fn is_steady(field: Field<'_>, id: UnitId) -> bool {
    let unit = &field.state[id];
    field.kind(id) == Kind::Infantry && !unit.is(Mark::Routed) && !unit.is_unalerted()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Attack,
    /// Goes up to the line, but lets the enemy come on.
    Defend,
    /// Waits behind a line that has men enough.
    Reserve,
    /// Forms where it is, as nobody needs it yet.
    Stand,
}

#[derive(Clone, Copy)]
pub struct Mission {
    pub task: Task,
    /// Where its leader stands.
    pub post: HexId,
    /// The enemy that it is to deal with.
    pub goal: HexId,
    /// From the post to the nearest enemy.
    range: u32,
}

impl Mission {
    pub fn new(
        field: Field<'_>,
        leader: Option<UnitId>,
        post: HexId,
        enemies: &[HexId],
    ) -> Mission {
        let (map, side, presses) = (field.map(), field.state.phasing, attacks(field));
        let ranges = enemies.iter().map(|enemy| map.distance(post, *enemy));
        let range = ranges.min().unwrap_or(99);
        let within = |hexes: &[HexId], of: HexId, most: u32| {
            let near = hexes.iter().filter(|hex| map.distance(**hex, of) <= most);
            near.count() as i32
        };
        let others = field.army(side).filter(|(id, _)| {
            field.kind(*id) == Kind::Infantry
                && field.state[*id].leader != leader
                && !field.state[*id].is(Mark::Routed)
        });
        let others: Vec<HexId> = others.map(|(_, hex)| hex).collect();
        // By how many regiments the other brigades outnumber the enemy about a hex.
        let surplus = |hex| within(&others, hex, 4) - within(enemies, hex, 3);
        let choice = if range <= IN_ACTION { 0 } else { DETOUR };
        let pull = i32::from(side == CONFEDERATE && presses);
        let cost = |enemy: &HexId| {
            3 * map.distance(post, *enemy) as i32
                + pull * map.distance(*enemy, map.dump) as i32
                + 3 * surplus(*enemy).max(-2)
        };
        let near = enemies.iter().copied();
        let near = near.filter(|enemy| map.distance(post, *enemy) <= range + choice);
        let goal = near.min_by_key(cost).unwrap_or(map.dump);
        let task = match presses {
            _ if range > IN_ACTION && surplus(goal) >= MEN_ENOUGH => Task::Reserve,
            true => Task::Attack,
            false if range <= IN_ACTION || within(&others, goal, 6) > 0 => Task::Defend,
            false => Task::Stand,
        };
        Mission {
            task,
            post,
            goal,
            range,
        }
    }

    /// Whether a regiment in this formation is to go in column.
    pub fn is_march(self, formation: Formation) -> bool {
        let formed = formation == Formation::Line;
        self.task != Task::Stand && self.range > DEPLOY_AT + REFORM_AT * u32::from(formed)
    }

    /// How far from the enemy its regiments are to halt.
    pub fn halting_range(self) -> i32 {
        match self.task {
            Task::Attack => 1,
            Task::Defend | Task::Stand => 2,
            Task::Reserve => 5,
        }
    }

    /// The hex about which its regiments are to end this move.
    pub fn anchor(self, map: &Map, marching: bool) -> HexId {
        let to_go = map.distance(self.post, self.goal) as i32 - self.halting_range() - 1;
        let pace = match self.task {
            Task::Stand => 0,
            _ if marching => 6,
            _ => 3,
        };
        let line = map[self.post].hex.between(map[self.goal].hex);
        let last = line.take(pace.min(to_go).max(0) as usize).last();
        last.and_then(|[hex, _]| map.at(hex)).unwrap_or(self.post)
    }
}
