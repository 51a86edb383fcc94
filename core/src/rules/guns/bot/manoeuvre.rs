//! How the bot that plays to win moves its blocks and the objectives.

use super::fight::might;
use crate::rules::guns::action::Step;
use crate::rules::guns::attack::declaration::LEAD_STRENGTH;
use crate::rules::guns::battle::{Battle, Moved};
use crate::rules::guns::data::{CONFEDERATE, Distances, UNION};
use crate::rules::guns::ground::Ground;
use crate::rules::guns::ids::{BlockId, PositionId};
use crate::rules::guns::march;
use crate::rules::guns::options::Options;
use crate::rules::guns::order::Order;
use crate::{Seat, Stream};

/// The objectives that a side does not hold.
pub fn wanted(battle: &Battle, seat: Seat) -> impl Iterator<Item = PositionId> {
    let lost = battle.objectives.iter().filter(move |o| o.holder != seat);
    lost.map(|objective| objective.at)
}

/// Where the blocks are needed.
struct Plan<'a> {
    options: &'a Options<'a>,
    /// From each objective.
    distances: Vec<Distances>,
    enemy: Distances,
}

impl<'a> Plan<'a> {
    fn new(options: &'a Options<'a>) -> Self {
        let Ground { setup, battle, .. } = options.ground;
        let distances = battle
            .objectives
            .iter()
            .map(|o| setup.map.distances([o.at]));
        Plan {
            options,
            distances: distances.collect(),
            enemy: options.ground.enemy_distances(),
        }
    }

    /// The worth of a position to a block that would share it with `others`.
    fn worth(&self, at: PositionId, others: usize) -> i32 {
        let ground = &self.options.ground;
        let for_objective = |(number, distances): (usize, &Distances)| {
            let objective = ground.battle.objectives[number];
            let (away, ours) = (i32::from(distances.to(at)), objective.holder == ground.seat);
            let threatened = self.enemy.to(objective.at) <= 6;
            match (ground.seat, ours, away, others) {
                (_, false, 0, _) => 100,
                (_, true, 0, 0) if threatened || ground.seat == UNION => 60,
                (UNION, true, 0, 1) => 10,
                (UNION, true, ..) => -10 * away.max(1),
                (UNION, false, ..) => -15 - 10 * away,
                (_, true, ..) => -200 - away,
                (_, false, ..) => -10 * away,
            }
        };
        let best = self.distances.iter().enumerate().map(for_objective).max();
        let fronts = ground.setup.map.positions[at].fronts.iter();
        let ridge = fronts
            .map(|front| i32::from(front.ridge))
            .max()
            .unwrap_or(0);
        let crowding = if ground.seat == UNION { 7 } else { 3 };
        best.unwrap_or(0) + 2 * ridge - crowding * others as i32
    }

    fn march(&self, id: BlockId, stream: &mut Stream) -> Option<Order> {
        let ground = &self.options.ground;
        let from = ground.battle.blocks[id].holding()?.at;
        if ground.under_fire(from) {
            return None;
        }
        let (reach, ends) = march::reach(ground, &[id])?;
        // A block too weak to lead an attack would only be in the way at the front.
        let shy = ground.seat == CONFEDERATE && might(self.options, id) < LEAD_STRENGTH.into();
        let worth =
            |at| self.worth(at, ground.friends(at)) - 25 * i32::from(shy && ground.under_fire(at));
        let scored = ends
            .into_iter()
            .map(|(at, _)| (worth(at) + stream.below(3) as i32, at));
        let (best, to) = scored.max()?;
        let staying = self.worth(from, ground.friends(from) - 1) + 2;
        let path = reach.path(to).filter(|_| best > staying)?;
        Some(Order::March(ground.moving(&[id], path)))
    }
}

/// Pulls a Confederate block that cannot lead out of a position that holds no objective, and frees
/// any that is pinned far from where it is needed.
pub fn relieve(options: &Options<'_>) -> Option<Order> {
    let ground = &options.ground;
    let battle = ground.battle;
    if !options.open(Step::Withdrawal) || battle.hours < 2 {
        return None;
    }
    let plan = Plan::new(options);
    options.own_blocks().into_iter().find_map(|id| {
        let at = battle.blocks[id]
            .holding()
            .filter(|stand| ground.under_fire(stand.at))?
            .at;
        let weak = ground.seat == CONFEDERATE && might(options, id) < LEAD_STRENGTH.into();
        let worth = plan.worth(at, ground.friends(at) - 1);
        if worth > 0 || !weak && worth > -40 {
            return None;
        }
        let safe = |order: Order| match &order {
            Order::Withdraw(go)
                if !ground.under_fire(go.end.at) && !ground.enemy_adjacent(go.end.at) =>
            {
                Some((plan.worth(go.end.at, ground.friends(go.end.at)), order))
            }
            _ => None,
        };
        let ways = options.withdrawals(id).into_iter().filter_map(safe);
        ways.max_by_key(|(worth, _)| *worth).map(|(_, order)| order)
    })
}

/// The next entry, march or turn, until there is none worth making.
pub fn next_move(options: &Options<'_>, stream: &mut Stream) -> Option<Order> {
    let ground = &options.ground;
    let (battle, plan, blocks) = (ground.battle, Plan::new(options), options.own_blocks());
    if options.open(Step::Reinforcement) {
        let worth = |order: &Order| match order {
            Order::Enter(entry) => (!entry.off_road, plan.worth(entry.end.at, 0)),
            _ => (false, 0),
        };
        let best = |id: &BlockId| options.entries(*id).into_iter().max_by_key(worth);
        if let Some(entry) = blocks.iter().find_map(best) {
            return Some(entry);
        }
    }
    if !options.open(Step::March) {
        return None;
    }
    // Blocks march in order, so those before the last to march have already chosen to stay.
    let last = blocks
        .iter()
        .rposition(|id| battle.blocks[*id].moved == Moved::Marched);
    let rest = &blocks[last.map_or(0, |last| last + 1)..];
    let march = rest.iter().find_map(|id| plan.march(*id, stream));
    march.or_else(|| {
        options
            .in_place()
            .into_iter()
            .find(|order| useful(ground, order))
    })
}

fn useful(ground: &Ground<'_>, order: &Order) -> bool {
    let battle = ground.battle;
    match order {
        Order::Face(stand) => {
            *stand == ground.toward_enemy(stand.at) && ground.enemy_adjacent(stand.at)
        }
        Order::Entrench(at, _) => {
            ground.under_fire(*at) && battle.objectives.iter().any(|o| o.at == *at)
        }
        // Only a block that has been seen has anything to hide.
        Order::Shuffle(at) => battle.stack(*at).any(|id| battle.blocks[id].face.is_some()),
        _ => false,
    }
}

/// Moves an objective away from the enemy, or onto a ridge.
pub fn shift(options: &Options<'_>) -> Option<Order> {
    let Ground { setup, battle, .. } = options.ground;
    let enemy = setup
        .map
        .distances(battle.stands_of(CONFEDERATE).iter().map(|stand| stand.at));
    let safety = |at: PositionId| {
        let fronts = setup.map.positions[at].fronts.iter();
        let ridge = fronts
            .map(|front| i32::from(front.ridge))
            .max()
            .unwrap_or(0);
        i32::from(enemy.to(at).min(12)) + 2 * ridge
    };
    let gain = |order: &Order| match order {
        Order::Shift(shifts) => {
            let (number, path) = &shifts[0];
            2 * (safety(path.to) - safety(battle.objectives[*number].at)) - 1
        }
        _ => 0,
    };
    options.all().into_iter().max_by_key(gain)
}
