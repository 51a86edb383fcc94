//! How the bot that plays to win moves its blocks and the objectives.

use super::fight::might;
use crate::rules::guns::prelude::*;
use crate::rules::guns::setup::Distances;
use crate::rules::guns::show::options::Options;
use crate::rules::guns::steps::action::Step;
use crate::rules::guns::steps::attack::declaration::LEAD_STRENGTH;
use crate::rules::guns::steps::march;

/// The objectives that a side does not hold.
pub fn wanted(state: &State, seat: Seat) -> impl Iterator<Item = PositionId> {
    let lost = state.objectives.iter().filter(move |o| o.holder != seat);
    lost.map(|objective| objective.at)
}

fn ridge(map: &Map, at: PositionId) -> i32 {
    let fronts = map.positions[at].fronts.iter();
    fronts
        .map(|front| i32::from(front.ridge))
        .max()
        .unwrap_or(0)
}

/// Where the blocks are needed.
struct Plan<'a> {
    options: &'a Options<'a>,
    /// From each objective.
    distances: Vec<Distances>,
    enemy: Distances,
    /// The Union needs only one objective. This is the safest that it holds, and the area behind
    /// it: blocks on every side of that area, facing out, cannot be taken in the rear.
    keep: Option<(usize, AreaId)>,
}

impl<'a> Plan<'a> {
    fn new(options: &'a Options<'a>) -> Self {
        let ground = &options.ground;
        let (map, objectives) = (&ground.field.setup.map, &ground.field.state.objectives);
        let enemy = ground.enemy_distances();
        let held = objectives
            .iter()
            .enumerate()
            .filter(|(_, o)| ground.seat == UNION && o.holder == UNION);
        let safest =
            held.max_by_key(|(_, o)| 3 * ground.friends(o.at) + usize::from(enemy.cost(o.at)));
        let keep = safest.map(|(number, objective)| {
            let [a, b] = &map.positions[objective.at].fronts;
            (number, if a.ridge < b.ridge { a.area } else { b.area })
        });
        Plan {
            options,
            distances: objectives.iter().map(|o| map.distances([o.at])).collect(),
            enemy,
            keep,
        }
    }

    /// Facing out, if the position is a side of the keep.
    fn wall(&self, at: PositionId) -> Option<Stand> {
        let (map, (_, facing)) = (&self.options.ground.field.setup.map, self.keep?);
        map.borders(at, facing)
            .then(|| map.reversed(Stand { at, facing }))
    }

    /// The worth of a position to a block that would share it with `others`.
    fn worth(&self, at: PositionId, others: usize) -> i32 {
        let ground = &self.options.ground;
        let for_objective = |(number, distances): (usize, &Distances)| {
            let objective = ground.field.state.objectives[number];
            let (away, ours) = (
                i32::from(distances.cost(at)),
                objective.holder == ground.seat,
            );
            let is_keep = self.keep.is_some_and(|(keep, _)| keep == number);
            match (ground.seat, ours, away, others) {
                (_, false, 0, _) => 100,
                (UNION, true, 0, 0) => 70 + 50 * i32::from(is_keep),
                (UNION, true, 0, 1) if is_keep => 40,
                (UNION, true, 1, 0) if is_keep && self.wall(at).is_some() => 35,
                (UNION, true, ..) if is_keep => 10 - 10 * away.max(1),
                (UNION, ..) => -10 - 10 * away,
                (_, true, 0, 0) if self.enemy.cost(at) <= 6 => 60,
                (_, true, ..) => -200 - away,
                (_, false, ..) => -10 * away,
            }
        };
        let best = self.distances.iter().enumerate().map(for_objective).max();
        let crowding = if ground.seat == UNION { 7 } else { 3 };
        best.unwrap_or(0) + 2 * ridge(&ground.field.setup.map, at) - crowding * others as i32
    }

    /// The enemy positions that could attack across the area in front; adjacent ones count double.
    fn threat(&self, stand: Stand) -> usize {
        let (ground, map) = (&self.options.ground, &self.options.ground.field.setup.map);
        let open = |side: &&PositionId| **side != stand.at && ground.friends(**side) == 0;
        let attackers = |side: &PositionId| {
            let beyond = map.positions[*side]
                .steps
                .iter()
                .filter(|step| step.across != stand.facing);
            match ground.enemy_holds(*side) {
                true => 2,
                false => beyond.filter(|step| ground.enemy_holds(step.to)).count(),
            }
        };
        map.areas[stand.facing]
            .sides
            .iter()
            .filter(open)
            .map(attackers)
            .sum()
    }

    fn useful(&self, order: &Order) -> bool {
        let ground = &self.options.ground;
        let state = ground.field.state;
        match order {
            Order::Face(stand) => {
                let merit = |stand: Stand| (self.threat(stand), self.wall(stand.at) == Some(stand));
                merit(*stand) > merit(ground.field.setup.map.reversed(*stand))
            }
            Order::Entrench(at, _) => self.wall(*at).is_some() && self.enemy.cost(*at) <= 3,
            // Only a block that has been seen has anything to hide.
            Order::Shuffle(at) => state.stack(*at).any(|id| state.blocks[id].face.is_some()),
            _ => false,
        }
    }

    /// The way to the keep, for the nearest block that is free to go. It never stands empty for long.
    fn way_to_keep(&self, id: BlockId) -> Option<&Distances> {
        let (ground, keep) = (&self.options.ground, &self.distances[self.keep?.0]);
        let free = ground
            .field
            .state
            .blocks_of(ground.seat)
            .filter_map(|(id, block)| {
                let away = keep.cost(block.holding()?.at);
                (away == 0 || !ground.under_fire(block.holding()?.at)).then_some((away, id))
            });
        (free.min()?.1 == id).then_some(keep)
    }

    fn march(&self, id: BlockId, stream: &mut Stream) -> Option<Order> {
        let ground = &self.options.ground;
        let from = ground.field.state.blocks[id].holding()?.at;
        if ground.under_fire(from) {
            return None;
        }
        let (reach, ends) = march::reach(ground, &[id])?;
        // A block too weak to lead an attack would only be in the way at the front.
        let shy = ground.seat == CONFEDERATE && might(self.options, id) < LEAD_STRENGTH.into();
        let way_to_keep = self.way_to_keep(id);
        let appeal = |at, others| match way_to_keep {
            Some(keep) => -10 * i32::from(keep.cost(at)),
            None => self.worth(at, others),
        };
        let worth =
            |at| appeal(at, ground.friends(at)) - 25 * i32::from(shy && ground.under_fire(at));
        let scored = ends
            .into_iter()
            .map(|(at, _)| (worth(at) + stream.below(3) as i32, at));
        let (best, to) = scored.max()?;
        let staying = appeal(from, ground.friends(from) - 1) + 2;
        let path = reach.path(to).filter(|_| best > staying)?;
        let mut go = ground.moving(&[id], path);
        go.end = self
            .wall(to)
            .filter(|_| ground.friends(to) == 0)
            .unwrap_or(go.end);
        Some(Order::March(go))
    }
}

/// Frees a block that is pinned far from where it is needed, or is too weak to lead an attack.
pub fn relieve(options: &Options<'_>) -> Option<Order> {
    let ground = &options.ground;
    let state = ground.field.state;
    if !options.open(Step::Withdrawal) || state.hours < 2 {
        return None;
    }
    let plan = Plan::new(options);
    options.own_blocks().into_iter().find_map(|id| {
        let at = state.blocks[id]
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
    let (state, plan, blocks) = (ground.field.state, Plan::new(options), options.own_blocks());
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
        .rposition(|id| state.blocks[*id].moved == Moved::Marched);
    let rest = &blocks[last.map_or(0, |last| last + 1)..];
    let march = rest.iter().find_map(|id| plan.march(*id, stream));
    march.or_else(|| {
        options
            .in_place()
            .into_iter()
            .find(|order| plan.useful(order))
    })
}

/// Moves an objective away from the enemy, or onto a ridge.
pub fn shift(options: &Options<'_>) -> Option<Order> {
    let Field { setup, state, .. } = options.ground.field;
    let enemy = setup
        .map
        .distances(state.stands_of(CONFEDERATE).iter().map(|stand| stand.at));
    let safety = |at| i32::from(enemy.cost(at).min(12)) + 2 * ridge(&setup.map, at);
    let gain = |order: &Order| match order {
        Order::Shift(shifts) => {
            let (number, path) = &shifts[0];
            2 * (safety(path.to) - safety(state.objectives[*number].at)) - 1
        }
        _ => 0,
    };
    options.all().into_iter().max_by_key(gain)
}
