//! 6.0 The Artillery Phase: the sides take turns, Union first, to fire or move one hex of guns.
//!
//! A side may declare all its actions at once. They are still carried out turn about, but then need
//! no further word from it.

use super::deed::{self, Deed, battery_gait};
use super::{BatteryMoves, fire, rally};
use crate::rules::shiloh::prelude::*;

#[derive(Clone, Default)]
pub struct Artillery {
    confederates_next: bool,
    acted: UnitSet,
    /// Gunboats that have been placed, and may still fire.
    pub placed: UnitSet,
    pub plans: PerSeat<Vec<Deed>>,
    /// The side will do no more than it has declared.
    closed: PerSeat<bool>,
}

fields_are_facts! { Artillery { confederates_next, acted, placed, plans, closed } }

/// 8.7: whether the Union has moved all the batteries that it may, and if so whether by a stand-in.
pub fn move_limit(field: Field<'_>, unit: UnitId) -> Option<bool> {
    let limit = field.setup.special.union_batteries.as_ref()?;
    let limited = field.side(unit) == UNION
        && field.setup[unit].arm == Arm::Artillery
        && field.time() < limit.until;
    (limited && field.state.batteries_moved >= limit.moves).then_some(limit.stand_in)
}

pub fn check_move_limit(field: Field<'_>, unit: UnitId, strictness: Strictness) -> Ruled {
    move_limit(field, unit).map_or(Ok(()), |stand_in| {
        forbid(stand_in, strictness, "8.7", || {
            format!(
                "{} cannot move: no more Union batteries may this turn",
                field.id(unit)
            )
        })
    })
}

/// 16.6 Special Rule 2: batteries that may never move activate only to fire. Revision 1 let them
/// rally too.
fn only_fires(field: Field<'_>, unit: UnitId) -> bool {
    let limit = field.setup.special.union_batteries.as_ref();
    field.setup.revision >= 2
        && field.side(unit) == UNION
        && limit.is_some_and(|limit| limit.moves == 0 && limit.until == Time::NEVER)
}

/// 16.7 Special Rule 9: its move waits until all the fire is over.
fn moves_later(field: Field<'_>, unit: UnitId) -> bool {
    field.setup.special.simultaneous_artillery && field.setup[unit].arm == Arm::Artillery
}

pub fn count_move(battle: &mut Battle<'_>, action: &Action) {
    if let Action::Move(Route { unit, .. }) = *action
        && battle.setup[unit].side == UNION
        && battle.setup[unit].arm == Arm::Artillery
    {
        battle.state.batteries_moved = battle.state.batteries_moved.saturating_add(1);
    }
}

impl Artillery {
    pub fn side(&self) -> Seat {
        if self.confederates_next {
            CONFEDERATE
        } else {
            UNION
        }
    }

    /// 16.6 Special Rule 1: the batteries that have the first phase to themselves.
    fn openers(field: Field<'_>) -> UnitSet {
        match field.state.turn {
            0 => field
                .setup
                .units()
                .filter(|unit| field.setup[unit].start.opens_fire),
            _ => UnitSet::default(),
        }
    }

    /// The batteries and gunboats of a side that may still act.
    pub fn able(&self, field: Field<'_>, side: Seat) -> UnitSet {
        let openers = Artillery::openers(field);
        let guns = field
            .army(side)
            .without(field.infantry(side))
            .without(self.acted);
        guns.filter(|unit| {
            // A broken battery does not come back once its brigade has been withdrawn.
            let withdrawn = |brigade: BrigadeId| field.state[brigade].status == Status::Inactive;
            let state = field.state[unit];
            let in_play = deed::is_present(field, unit)
                || (state.place == Place::Available && !state.brigade.is_some_and(withdrawn));
            in_play && !field.is_dormant(unit) && (openers.is_empty() || openers.has(unit))
        })
    }

    pub fn may_move(&self, field: Field<'_>, unit: UnitId) -> bool {
        deed::is_present(field, unit)
            && move_limit(field, unit).is_none()
            && !self.placed.has(unit)
            && !moves_later(field, unit)
    }

    fn is_finished(&self, field: Field<'_>, side: Seat) -> bool {
        self.plans[side].is_empty() && (self.closed[side] || self.able(field, side).is_empty())
    }

    fn check_action(&self, field: Field<'_>, action: &Action, strictness: Strictness) -> Ruled {
        let Some(unit) = action.unit().filter(|unit| !field.is_infantry(*unit)) else {
            return refuse!(
                "6.0",
                "only batteries and gunboats act in the Artillery Phase"
            );
        };
        let id = field.id(unit);
        if field.side(unit) != self.side() {
            return refuse!("6.0", "{id} is not a {} unit", side_name(self.side()));
        } else if self.acted.has(unit) {
            return refuse!("6.0", "{id} has already acted in this Artillery Phase");
        } else if field.is_dormant(unit) {
            return refuse!("8.7", "{id} cannot act until its brigade may activate");
        } else if !self.able(field, self.side()).has(unit) {
            deed::check_present(field, unit)?;
            let openers = field.setup.list(Artillery::openers(field));
            return refuse!(
                "16.6 Special Rule 1",
                "only {openers} may act in the first Artillery Phase"
            );
        }
        match action {
            Action::Move(_) if self.placed.has(unit) => {
                refuse!("6.5", "{id} has been placed already")?
            }
            Action::Move(_) if moves_later(field, unit) => refuse!(
                "16.7 Special Rule 9",
                "batteries move once both sides are `done` with their fire"
            )?,
            Action::Rally(_) if only_fires(field, unit) => {
                refuse!("16.6 Special Rule 2", "{id} activates only to fire")?
            }
            Action::Move(_) => check_move_limit(field, unit, strictness)?,
            Action::Assault { .. } => refuse!("11.0", "guns do not assault")?,
            _ => {}
        }
        deed::check(field, action, Manner::Ordinary, strictness)
    }

    /// Carries out the first declared action, and gives the turn to the other side.
    fn go_on(mut self, battle: &mut Battle<'_>) {
        let side = self.side();
        let next = (!self.plans[side].is_empty()).then(|| self.plans[side].remove(0));
        self.confederates_next ^= true;
        battle.push(self);
        if let Some(deed) = next {
            deed.carry_out_if_possible(battle);
        }
    }
}

impl Step for Artillery {
    fn rule(&self) -> &'static str {
        "6.0"
    }

    fn idle(&self, field: Field<'_>) -> bool {
        self.is_finished(field, self.side())
    }

    fn proceed(&self, battle: &mut Battle<'_>) {
        let field = battle.field();
        if !self.is_finished(field, self.side().other()) {
            self.clone().go_on(battle);
        } else if field.setup.special.simultaneous_artillery {
            let idle = self.able(field, UNION).and(self.able(field, CONFEDERATE));
            let batteries = idle.filter(|unit| moves_later(field, unit));
            battle.push(BatteryMoves::new(batteries));
        }
    }

    fn pending(&self, _: Field<'_>) -> Pending {
        Pending::Decide(self.side())
    }

    fn options(&self, field: Field<'_>) -> Options {
        if self.closed[self.side()] {
            return [Order::Resolve(None)].into_iter().collect();
        }
        let able = self.able(field, self.side());
        let mut options = Options::default();
        options.act(fire::shots(field, able, Manner::Ordinary));
        options.act(
            able.iter()
                .filter(|unit| rally::can_rally(field, *unit) && !only_fires(field, *unit))
                .map(Action::Rally),
        );
        options.act(rally::rebuilds(field, able));
        if !self.plans[self.side()].is_empty() {
            for order in &mut options.orders {
                if let Order::Act(action) = order {
                    *order = Order::Declare(action.clone());
                }
            }
        }
        options.movers = able.filter(|unit| self.may_move(field, unit));
        options.or_done()
    }

    fn gait(&self, field: Field<'_>, _: UnitId) -> Option<Gait> {
        Some(battery_gait(field))
    }

    fn check(&self, field: Field<'_>, order: &Order, strictness: Strictness) -> Ruled {
        let (closed, planning) = (
            self.closed[self.side()],
            !self.plans[self.side()].is_empty(),
        );
        match order {
            Order::Resolve(None) if closed => Ok(()),
            Order::Done if !closed => Ok(()),
            Order::Act(action) if !closed && planning => {
                let order = action.print(field.setup);
                refuse!(
                    "6.0",
                    "declared actions come first: give this one as `declare {order}`"
                )
            }
            Order::Act(action) | Order::Declare(action) if !closed => {
                self.check_action(field, action, strictness)
            }
            _ => self.not_now(field, order),
        }
    }

    fn forced(&self, field: Field<'_>) -> Option<Order> {
        if self.closed[self.side()] {
            return Some(Order::Resolve(None));
        }
        let able = self.able(field, self.side());
        let stuck = !able.iter().any(|unit| self.may_move(field, unit))
            && self.options(field).orders.len() == 1;
        stuck.then_some(Order::Done)
    }

    fn matter(&self) -> Option<Matter> {
        Some(Matter::Batteries)
    }

    fn standing(&self, _: Field<'_>, _: &str) -> Option<Order> {
        (!self.closed[self.side()]).then_some(Order::Done)
    }

    fn order(&self, battle: &mut Battle<'_>, order: &Order) {
        let (mut next, side) = (self.clone(), self.side());
        let (Order::Act(action) | Order::Declare(action)) = order else {
            next.closed[side] = true;
            return next.go_on(battle);
        };
        let field = battle.field();
        let able = self.able(field, side);
        let deed = Deed::new(field, action, able, Manner::Ordinary);
        match *action {
            // A gunboat is placed and fires in one activation (16.5, 16.6).
            Action::Move(Route { unit, .. }) if field.setup[unit].arm == Arm::Gunboat => {
                next.placed = next.placed.with(unit);
                battle.push(next);
                return deed.carry_out(battle);
            }
            // A hex fires once, or the limit on guns in woods would mean nothing.
            Action::Fire { unit, .. } => {
                next.acted = next
                    .acted
                    .and(able.filter(|other| field.seen_at(other) == field.seen_at(unit)));
            }
            _ => next.acted = next.acted.and(deed.units),
        }
        count_move(battle, action);
        next.plans[side].push(deed);
        match order {
            Order::Declare(_) => battle.push(next),
            _ => next.go_on(battle),
        }
    }
}
