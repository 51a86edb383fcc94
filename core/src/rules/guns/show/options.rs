//! The legal orders of each kind, for the menu and the bots.

use crate::rules::guns::prelude::*;
use crate::rules::guns::steps::action::{self, Step};
use crate::rules::guns::steps::attack::{artillery, declaration, support};
use crate::rules::guns::steps::{claims, march, reinforcement, turn, withdrawal};

pub struct Options<'a> {
    pub ground: Ground<'a>,
    pub known: Known<'a>,
}

/// Each way to pick a lead and up to two others.
fn groups(stack: &[BlockId]) -> Vec<Vec<BlockId>> {
    let mut groups = Vec::new();
    for &lead in stack {
        groups.push(vec![lead]);
        for &second in stack.iter().filter(|id| **id != lead) {
            groups.push(vec![lead, second]);
            let thirds = stack.iter().filter(|id| **id != lead && **id > second);
            groups.extend(thirds.map(|third| vec![lead, second, *third]));
        }
    }
    groups
}

impl<'a> Options<'a> {
    pub fn new(field: Field<'a>, known: Known<'a>) -> Self {
        let ground = Ground::new(field);
        Options { ground, known }
    }

    pub fn legal(&self, order: &Order) -> bool {
        let field @ Field { state, .. } = self.ground.field;
        let allowed = |frame: &Frame| frame.check(field, order, Strictness::Full).is_ok();
        state.frames.last().is_some_and(allowed) && claims::honest(field, self.known, order)
    }

    fn only_legal(&self, orders: impl IntoIterator<Item = Order>) -> Vec<Order> {
        orders
            .into_iter()
            .filter(|order| self.legal(order))
            .collect()
    }

    pub fn open(&self, step: Step) -> bool {
        action::check_step(self.ground.field.state, Some(step)).is_ok()
    }

    pub fn own_blocks(&self) -> Vec<BlockId> {
        let blocks = self.ground.field.state.blocks_of(self.ground.seat);
        blocks.map(|(id, _)| id).collect()
    }

    /// Every legal order, but for moves that differ only in their route, facing or company.
    pub fn all(&self) -> Vec<Order> {
        let field @ Field { state, .. } = self.ground.field;
        let seat = self.ground.seat;
        let each = |orders: fn(&Self, BlockId) -> Vec<Order>| -> Vec<Order> {
            self.own_blocks()
                .into_iter()
                .flat_map(|id| orders(self, id))
                .collect()
        };
        match state.frames.last().copied() {
            Some(Frame::Duration) => {
                let turn::Lengths { shortest, longest } = turn::lengths(field);
                (shortest..=longest).rev().map(Order::Hours).collect()
            }
            Some(Frame::Moves) => [
                self.endings(),
                each(Self::withdrawals),
                self.attacks(),
                each(Self::entries),
                self.in_place(),
                each(Self::marches),
            ]
            .concat(),
            Some(Frame::AttackerWithdrawal) => state
                .beaten(seat)
                .flat_map(|id| self.withdrawals(id))
                .collect(),
            Some(Frame::Return { .. }) => {
                let tray = state.armies[seat].tray.iter();
                tray.map(|token| Order::Return(vec![token.id])).collect()
            }
            Some(Frame::Support(seat)) => self.supports(seat),
            Some(Frame::Aim(from)) => {
                let targets = artillery::targets(field, from);
                targets.into_iter().map(Order::Bombard).collect()
            }
            Some(Frame::ObjectiveMoves) => self.shifts(),
            _ => Vec::new(),
        }
    }

    /// The orders that bring the phase nearer its end without moving anything.
    pub fn endings(&self) -> Vec<Order> {
        let declarations = GeneralOrders::ALL.map(Order::Declare).into_iter();
        self.only_legal(declarations.chain([Order::Forgo, Order::Attack(Vec::new())]))
    }

    pub fn withdrawals(&self, id: BlockId) -> Vec<Order> {
        let ground = &self.ground;
        let beaten = ground.field.state.blocks[id].is_beaten();
        let mut orders = Vec::new();
        if (beaten || self.open(Step::Withdrawal))
            && let Some(reach) = withdrawal::reach(ground, id)
        {
            let ends = reach.ends().filter(|(at, _)| ground.has_room(*at, 1));
            let paths = ends.filter_map(|(at, _)| reach.path(at));
            orders.extend(paths.map(|path| Order::Withdraw(ground.moving(&[id], path))));
        }
        orders.extend(beaten.then_some(Order::Surrender(id)));
        orders
    }

    /// The shortest attack move across each area of an enemy position, or into any other position.
    fn approaches(&self, reach: &Reach, from: PositionId, to: PositionId) -> Vec<Path> {
        let (ground, setup) = (&self.ground, self.ground.field.setup);
        if !ground.enemy_holds(to) {
            return reach.path(to).into_iter().collect();
        }
        let across = |stand: &Stand| declaration::way_across(ground, reach, from, *stand);
        setup.map.stands(to).iter().filter_map(across).collect()
    }

    /// The attack moves that the map allows, legal or not.
    pub fn thrusts(&self) -> Vec<Thrust> {
        let ground = &self.ground;
        let state = ground.field.state;
        let begun = !state.attack.thrusts.is_empty();
        let mut thrusts = Vec::new();
        if state.armies[ground.seat].orders != GeneralOrders::Attack || !self.open(Step::Attack) {
            return thrusts;
        }
        for Stand { at, .. } in state.stands_of(ground.seat) {
            let fresh = state
                .stack(at)
                .filter(|id| state.blocks[*id].moved == Moved::NOT);
            let groups = groups(&fresh.collect::<Vec<_>>());
            let reach = declaration::reach(ground, at);
            let ends = reach
                .ends()
                .filter(|(to, _)| begun || ground.enemy_holds(*to));
            for path in ends.flat_map(|(to, _)| self.approaches(&reach, at, to)) {
                let fit = |blocks: &&Vec<BlockId>| blocks.len() == 1 || ground.enemy_holds(path.to);
                thrusts.extend(groups.iter().filter(fit).map(|blocks| Thrust {
                    blocks: blocks.clone(),
                    path: path.clone(),
                }));
            }
        }
        thrusts
    }

    pub fn attacks(&self) -> Vec<Order> {
        let prepared = self.ground.field.state.attack.thrusts.iter();
        let prepared: usize = prepared.map(|thrust| thrust.blocks.len()).sum();
        let mut orders = Vec::new();
        for thrust in self.thrusts() {
            let room = prepared + thrust.blocks.len() < declaration::MOST_BLOCKS;
            let attack = Order::Attack(vec![thrust.clone()]);
            if self.legal(&attack) {
                orders.push(attack);
                orders.extend(room.then(|| Order::Prepare(vec![thrust])));
            }
        }
        orders
    }

    pub fn entries(&self, block: BlockId) -> Vec<Order> {
        let ground = &self.ground;
        let Some(road) = reinforcement::road(ground.field.setup, &ground.field.state.blocks[block])
        else {
            return Vec::new();
        };
        self.only_legal([false, true].into_iter().flat_map(|off_road| {
            let ends = reinforcement::ends(ground, road, off_road).into_iter();
            ends.map(move |at| {
                let end = ground.stand_at(at);
                Order::Enter(Entry {
                    block,
                    off_road,
                    end,
                })
            })
        }))
    }

    pub fn marches(&self, id: BlockId) -> Vec<Order> {
        let reach = self
            .open(Step::March)
            .then(|| march::reach(&self.ground, &[id]));
        let Some((reach, ends)) = reach.flatten() else {
            return Vec::new();
        };
        let paths = ends.into_iter().filter_map(|(at, _)| reach.path(at));
        paths
            .map(|path| Order::March(self.ground.moving(&[id], path)))
            .collect()
    }

    /// Turning, shuffling, and playing march and field works tokens.
    pub fn in_place(&self) -> Vec<Order> {
        let Field { setup, state, .. } = self.ground.field;
        let seat = self.ground.seat;
        let tray = || state.armies[seat].tray.iter();
        let role = |token: &Token| Some(&setup.kinds[token.seen(setup, self.known)?].role);
        let works = tray().filter(|token| role(token) == Some(&Role::FieldWorks));
        let works: Vec<_> = works.map(|token| token.id).collect();
        let mut orders: Vec<Order> = tray().map(|token| Order::Hasten(token.id)).collect();
        for stand in state.stands_of(seat) {
            orders.extend([
                Order::Face(setup.map.reversed(stand)),
                Order::Shuffle(stand.at),
            ]);
            orders.extend(works.iter().map(|token| Order::Entrench(stand.at, *token)));
        }
        self.only_legal(orders)
    }

    fn supports(&self, seat: Seat) -> Vec<Order> {
        let field @ Field { state, .. } = self.ground.field;
        let mut orders = vec![Order::Ready];
        orders.extend(
            support::possible_leads(state, seat)
                .into_iter()
                .map(Order::Lead),
        );
        for at in support::positions(field, seat) {
            orders.extend(support::unplaced(state, seat).map(|id| Order::Support(vec![(id, at)])));
        }
        self.only_legal(orders)
    }

    fn shifts(&self) -> Vec<Order> {
        let Field { setup, state, .. } = self.ground.field;
        let mut orders = vec![Order::Pass];
        for (number, objective) in state.objectives.iter().enumerate() {
            let reach = Reach::anywhere(&setup.map, objective.at, state.objective_moves.into());
            let paths = reach.ends().filter_map(|(at, _)| reach.path(at));
            orders.extend(paths.map(|path| Order::Shift(vec![(number, path)])));
        }
        self.only_legal(orders)
    }
}
