//! How the bot that plays to win moves its blocks and the objectives.

use std::cell::OnceCell;

use super::assault::Prospects;
use super::guns::Tray;
use super::line::{self, Post};
use super::{can_lead, danger};
use crate::kit::flood::{ANY, Flood};
use crate::rules::guns::prelude::*;
use crate::rules::guns::setup::Distances;
use crate::rules::guns::show::options::Options;
use crate::rules::guns::steps::action::Step;
use crate::rules::guns::steps::march;

/// What a step of marching costs, in the units of an attack's gain.
const STEP: u8 = 4;
/// No jump-off gains more.
const MOST_GAIN: i32 = 200;
/// What it gains to walk into an objective that nobody guards.
const UNGUARDED: i32 = 45;
/// What it costs to join a block, and again if the newcomer is too weak to lead an attack.
const CROWDING: i32 = 8;
/// What it costs to stand where either facing leaves the rear open.
const OUTFLANKED: i32 = 24;
/// What a block with no post must gain to break contact.
const TO_BREAK_OFF: i32 = 6;
/// Only so many of the best posts are worth field works.
const FORTIFIED: usize = 5;

/// Where each block is needed.
pub struct Plan<'a> {
    options: &'a Options<'a>,
    posts: Vec<Post>,
    assigned: Vec<(BlockId, Post)>,
    front: OnceCell<Front>,
}

/// Where the blocks that have no post are going.
struct Front {
    /// Each goal, and how much it falls short of the best imaginable.
    goals: Vec<(PositionId, i32)>,
    route: Distances,
}

impl<'a> Plan<'a> {
    pub fn new(options: &'a Options<'a>) -> Self {
        let posts = line::posts(&options.ground);
        let assigned = line::assign(&options.ground, options.known, &posts);
        Plan {
            options,
            posts,
            assigned,
            front: OnceCell::new(),
        }
    }

    fn post_of(&self, id: BlockId) -> Option<Post> {
        let own = self.assigned.iter().find(|(block, _)| *block == id);
        own.map(|(_, post)| *post)
    }

    fn post_at(&self, at: PositionId) -> Option<&Post> {
        self.posts.iter().find(|post| post.stand.at == at)
    }

    /// The cost of reaching the best of some goals, round the enemy and his fields of fire.
    fn route(&self, goals: impl IntoIterator<Item = (PositionId, i32)>) -> Distances {
        let ground = &self.options.ground;
        let cost = |_, (), to| match to {
            _ if ground.enemy_holds(to) => Some(8 * STEP),
            _ if ground.under_fire(to) => Some(4 * STEP),
            _ => Some(STEP),
        };
        let goals = goals.into_iter().map(|(at, cost)| (at, cost.max(0) as u16));
        Flood::spread(&ground.field.setup.map, goals, (ANY, None), cost)
    }

    /// The jump-offs and the objectives still to be won, each with its gain.
    fn openings(&self) -> Vec<(PositionId, i32)> {
        let ground = &self.options.ground;
        let Field { setup, state, .. } = ground.field;
        let mut goals = Prospects::new(self.options).jump_offs();
        let wanted = state.objectives.iter().filter(|o| o.holder != ground.seat);
        goals.extend(wanted.map(|o| match ground.enemy_holds(o.at) {
            true => (o.at, -MOST_GAIN / 4),
            false => (o.at, UNGUARDED),
        }));
        // An army that keeps its roads and its gains behind it stays in one line.
        let own = setup.commands.iter().filter(|c| c.seat == ground.seat);
        let roads = own.filter_map(|command| Some(setup.map.roads[command.road?].positions[0]));
        let held = state.objectives.iter().filter(|o| o.holder == ground.seat);
        let base = self.route(roads.chain(held.map(|o| o.at)).map(|at| (at, 0)));
        for (at, gain) in &mut goals {
            // Most jump-offs are under fire, and are no worse for that.
            let fire = i32::from(ground.under_fire(*at)) * 3 * i32::from(STEP);
            *gain -= i32::from(base.cost(*at).min(400)) - fire;
        }
        goals
    }

    /// The Union's spare blocks wait behind its line. The Confederates' go where they can attack.
    fn front(&self) -> &Front {
        self.front.get_or_init(|| {
            let ground = &self.options.ground;
            let mut goals = if ground.seat == CONFEDERATE || self.posts.is_empty() {
                self.openings()
            } else {
                let sheltered = self
                    .posts
                    .iter()
                    .filter(|post| !ground.under_fire(post.stand.at));
                sheltered
                    .map(|post| (post.stand.at, post.worth / 4))
                    .collect()
            };
            goals
                .iter_mut()
                .for_each(|(_, gain)| *gain = MOST_GAIN - *gain);
            let crowded = goals
                .iter()
                .map(|&(at, cost)| (at, cost + CROWDING * ground.friends(at) as i32));
            Front {
                route: self.route(crowded),
                goals,
            }
        })
    }

    /// How far each position would leave a block from where it is needed.
    fn remoteness(&self, id: BlockId) -> impl Fn(PositionId) -> i32 {
        let ground = &self.options.ground;
        let here = ground.field.state.blocks[id]
            .holding()
            .map(|stand| stand.at);
        let post = self
            .post_of(id)
            .map(|post| self.route([(post.stand.at, 0)]));
        // A block too weak to lead an attack gives way to those that can.
        let shyness = CROWDING * i32::from(!can_lead(ground.field, self.options.known, id));
        move |at| {
            let exposed = OUTFLANKED * i32::from(danger::outflanked(ground, at));
            if let Some(route) = &post {
                let cost = i32::from(route.cost(at));
                return cost + if cost > 0 { exposed } else { 0 };
            }
            let Front { goals, route } = self.front();
            let others = ground.friends(at) as i32 - i32::from(here == Some(at));
            let own = goals
                .iter()
                .filter(|(goal, _)| *goal == at)
                .map(|(_, cost)| *cost)
                .min();
            let staying = own.map(|cost| cost + (CROWDING + shyness) * others);
            let going_on = i32::from(route.cost(at))
                + if own.is_some() { i32::from(STEP) } else { 0 }
                + shyness * others;
            let cost = match ground.under_fire(at) {
                true => staying.unwrap_or(going_on + 2 * i32::from(STEP)) + shyness,
                false => staying.map_or(going_on, |staying| staying.min(going_on)),
            };
            cost + exposed
        }
    }

    /// The way that blocks here should face: as the line does, unless that turns their back on an attack.
    fn facing(&self, at: PositionId) -> Stand {
        let ground = &self.options.ground;
        let post = self.post_at(at).map(|post| post.stand);
        danger::facing(ground, post.unwrap_or_else(|| ground.toward_enemy(at)))
    }

    fn arriving(&self, at: PositionId) -> Stand {
        match self.options.ground.friends(at) {
            0 => self.facing(at),
            _ => self.options.ground.stand_at(at),
        }
    }

    /// A block's best withdrawal, and how much nearer that takes it to where it is needed.
    fn withdrawal(&self, id: BlockId) -> Option<(Order, i32)> {
        let ground = &self.options.ground;
        let block = &ground.field.state.blocks[id];
        let moves = self
            .options
            .withdrawals(id)
            .into_iter()
            .filter_map(|order| match order {
                Order::Withdraw(go) if block.is_beaten() || !ground.enemy_adjacent(go.end.at) => {
                    Some(go)
                }
                _ => None,
            });
        let mut moves = moves.peekable();
        moves.peek()?;
        let remoteness = self.remoteness(id);
        let mut go =
            moves.min_by_key(|go| (ground.enemy_adjacent(go.end.at), remoteness(go.end.at)))?;
        go.end = self.arriving(go.end.at);
        let gain = remoteness(block.stand()?.at) - remoteness(go.end.at);
        Some((Order::Withdraw(go), gain))
    }

    pub fn fall_back(&self, id: BlockId) -> Order {
        self.withdrawal(id)
            .map_or(Order::Surrender(id), |(order, _)| order)
    }

    /// Frees a block that is outflanked, or is pinned far from where it is needed.
    pub fn relieve(&self) -> Option<Order> {
        let ground = &self.options.ground;
        let state = ground.field.state;
        let attacking = state.armies[ground.seat].orders == GeneralOrders::Attack;
        self.options.own_blocks().into_iter().find_map(|id| {
            let block = &state.blocks[id];
            let at = block.holding().filter(|_| block.moved == Moved::NOT)?.at;
            let least = match self.post_of(id) {
                Some(post) if post.stand.at == at => {
                    let may_yield = ground.seat == UNION && !post.vital;
                    (may_yield && danger::outflanked(ground, at)).then_some(i32::MIN)?
                }
                _ if !ground.under_fire(at) => return None,
                None if attacking => return None,
                None => TO_BREAK_OFF,
                Some(_) => 1,
            };
            let (order, gain) = self.withdrawal(id)?;
            (gain >= least).then_some(order)
        })
    }

    fn entry(&self) -> Option<Order> {
        let ground = &self.options.ground;
        let mut entries = self
            .options
            .own_blocks()
            .into_iter()
            .map(|id| self.options.entries(id));
        let entries = entries.find(|entries| !entries.is_empty())?;
        let route = match self.posts.first().filter(|_| ground.seat == UNION) {
            Some(post) => &self.route([(post.stand.at, 0)]),
            None => &self.front().route,
        };
        entries.into_iter().min_by_key(|order| match order {
            Order::Enter(entry) => Some((entry.off_road, route.cost(entry.end.at))),
            _ => None,
        })
    }

    fn march(&self, id: BlockId, stream: &mut Stream) -> Option<Order> {
        let ground = &self.options.ground;
        let state = ground.field.state;
        let from = state.blocks[id].holding()?.at;
        let post = self.post_of(id).map(|post| post.stand.at);
        if ground.under_fire(from) || post == Some(from) {
            return None;
        }
        let (reach, ends) = march::reach(ground, &[id])?;
        let remoteness = self.remoteness(id);
        let unguarded = |at| {
            state
                .objectives
                .iter()
                .any(|o| o.at == at && o.holder != ground.seat)
        };
        let cost = |at| match unguarded(at) {
            true => i32::MIN,
            false => remoteness(at) + stream.below(STEP.into()) as i32,
        };
        let costs = ends.iter().map(|(at, _)| *at).map(cost);
        let (best, &(to, _)) = costs.zip(&ends).min()?;
        let path = reach.path(to).filter(|_| best < remoteness(from))?;
        let tray = Tray::new(ground.field, self.options.known, ground.seat);
        let far = post.map_or(path.len() > 2, |post| post != to);
        if let Some(token) = tray
            .with_role(&Role::March)
            .filter(|_| far && state.action.hastened == 0)
        {
            return Some(Order::Hasten(token));
        }
        let (blocks, via, end) = (vec![id], path.via, self.arriving(to));
        Some(Order::March(Move { blocks, via, end }))
    }

    /// Turning to face the threat, digging in where it is greatest, and hiding what has been seen.
    fn in_place(&self) -> Option<Order> {
        let ground = &self.options.ground;
        let state = ground.field.state;
        let stands = state.stands_of(ground.seat);
        let turns = stands.iter().filter_map(|stand| {
            Some(self.facing(stand.at))
                .filter(|way| way != stand)
                .map(Order::Face)
        });
        let tray = Tray::new(ground.field, self.options.known, ground.seat);
        let works = tray
            .with_role(&Role::FieldWorks)
            .into_iter()
            .flat_map(|token| {
                let best = self.posts.iter().take(FORTIFIED);
                let manned = best.filter(|post| stands.contains(&post.stand));
                manned.map(move |post| Order::Entrench(post.stand.at, token))
            });
        let seen = |stand: &&Stand| {
            ground.friends(stand.at) > 1
                && state
                    .stack(stand.at)
                    .any(|id| state.blocks[id].face.is_some())
        };
        let shuffles = stands
            .iter()
            .filter(seen)
            .map(|stand| Order::Shuffle(stand.at));
        turns
            .chain(works)
            .chain(shuffles)
            .find(|order| self.options.legal(order))
    }

    /// The next entry, march or turn, until there is none worth making.
    pub fn next_move(&self, stream: &mut Stream) -> Option<Order> {
        let (state, blocks) = (self.options.ground.field.state, self.options.own_blocks());
        if self.options.open(Step::Reinforcement)
            && let Some(entry) = self.entry()
        {
            return Some(entry);
        }
        if !self.options.open(Step::March) {
            return None;
        }
        // Blocks march in order, so those before the last to march have already chosen to stay.
        let last = blocks
            .iter()
            .rposition(|id| state.blocks[*id].moved == Moved::Marched);
        let rest = &blocks[last.map_or(0, |last| last + 1)..];
        let march = rest.iter().find_map(|id| self.march(*id, stream));
        march.or_else(|| self.in_place())
    }
}

/// Moves an objective onto better ground, or else away from the enemy.
pub fn shift(options: &Options<'_>) -> Option<Order> {
    let Field { setup, state, .. } = options.ground.field;
    let map = &setup.map;
    let enemy = map.distances(state.stands_of(CONFEDERATE).iter().map(|stand| stand.at));
    let ground = |at| {
        map.stands(at)
            .map(|stand| line::strength(map, stand))
            .into_iter()
            .max()
    };
    let safety = |at| i32::from(enemy.cost(at).min(12)) + 2 * ground(at).unwrap_or(0);
    let gain = |order: &Order| match order {
        Order::Shift(shifts) => {
            let (number, path) = &shifts[0];
            2 * (safety(path.to) - safety(state.objectives[*number].at)) - 1
        }
        _ => 0,
    };
    options.all().into_iter().max_by_key(gain)
}
