//! 16.7 Special Rule 9, the optional artillery sequence: once the fire is over, both sides move
//! their batteries at the same time.
//!
//! Each side declares its moves, Union first, and each is judged by the position before any is
//! made. Stand-in: where two batteries cannot both stop in a hex, the one declared later stays.

use super::artillery::{check_move_limit, count_move, move_limit};
use super::deed::{self, battery_gait};
use crate::rules::shiloh::prelude::*;

#[derive(Clone)]
pub struct BatteryMoves {
    /// Batteries that have neither acted nor been given a move.
    units: UnitSet,
    /// Nobody, once the moves are being made.
    pub declaring: Option<Seat>,
    /// Each move, with where its battery was when it was declared.
    pub moves: Vec<(Place, Route)>,
}

fields_are_facts! { BatteryMoves { units, declaring, moves } }

impl BatteryMoves {
    pub fn new(units: UnitSet) -> BatteryMoves {
        BatteryMoves {
            units,
            declaring: Some(UNION),
            moves: Vec::new(),
        }
    }

    pub fn movers(&self, field: Field<'_>) -> UnitSet {
        self.units.filter(|unit| {
            Some(field.side(unit)) == self.declaring
                && deed::is_present(field, unit)
                && move_limit(field, unit).is_none()
        })
    }

    fn make(battle: &mut Battle<'_>, from: Place, route: &Route) {
        let (field, unit) = (battle.field(), route.unit);
        let is_open =
            |end| !field.holds(field.side(unit).other(), end) && field.has_room(unit, end);
        if field.state[unit].place == from && route.end().is_none_or(is_open) {
            deed::start_move(battle, route, battery_gait(field));
        } else {
            battle.say(|field| {
                let order = route.brief(field.setup);
                format!("`move {order}` lapses: the battery or the hex is no longer free")
            });
        }
    }
}

impl Step for BatteryMoves {
    fn rule(&self) -> &'static str {
        "16.7 Special Rule 9"
    }

    fn idle(&self, field: Field<'_>) -> bool {
        self.movers(field).is_empty()
    }

    fn proceed(&self, battle: &mut Battle<'_>) {
        let mut next = self.clone();
        if let Some(side) = self.declaring {
            next.declaring = (side == UNION).then_some(CONFEDERATE);
            battle.push(next);
        } else if !next.moves.is_empty() {
            let (from, route) = next.moves.remove(0);
            battle.push(next);
            BatteryMoves::make(battle, from, &route);
        }
    }

    fn pending(&self, _: Field<'_>) -> Pending {
        Pending::Decide(self.declaring.unwrap_or(UNION))
    }

    fn options(&self, field: Field<'_>) -> Options {
        let (orders, movers) = (vec![Order::Done], self.movers(field));
        Options { orders, movers }
    }

    fn gait(&self, field: Field<'_>, _: UnitId) -> Option<Gait> {
        Some(battery_gait(field))
    }

    fn check(&self, field: Field<'_>, order: &Order, strictness: Strictness) -> Ruled {
        let (Order::Act(action) | Order::Declare(action)) = order else {
            return self.offers(field, order);
        };
        let Action::Move(Route { unit, .. }) = *action else {
            return refuse!(
                self.rule(),
                "the fire is over, so `move` a battery or be `done`"
            );
        };
        if !self.units.has(unit) || Some(field.side(unit)) != self.declaring {
            let id = field.id(unit);
            return refuse!("6.0", "{id} is not a battery of yours that has yet to act");
        }
        check_move_limit(field, unit, strictness)?;
        deed::check(field, action, Manner::Ordinary, strictness)
    }

    fn matter(&self) -> Option<Matter> {
        Some(Matter::Batteries)
    }

    fn standing(&self, _: Field<'_>, _: &str) -> Option<Order> {
        Some(Order::Done)
    }

    fn order(&self, battle: &mut Battle<'_>, order: &Order) {
        let (Order::Act(action) | Order::Declare(action)) = order else {
            return self.proceed(battle);
        };
        let mut next = self.clone();
        if let Action::Move(route) = action {
            next.units = next.units.without(UnitSet::of(route.unit));
            let from = battle.state[route.unit].place;
            next.moves.push((from, route.clone()));
            count_move(battle, action);
        }
        battle.push(next);
    }
}
