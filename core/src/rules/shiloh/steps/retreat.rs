//! A retreat, by its owner's path.
//!
//! Stand-in, which fits the four retreats of the Example of Play: each hex lies farther from the
//! attacker than the last, and a unit goes on past a hex that has no room for it.

use super::deed::travel;
use crate::rules::shiloh::field::{border, movement};
use crate::rules::shiloh::prelude::*;

/// How far a unit may go on in search of room.
const OVERRUN: usize = 3;

#[derive(Clone)]
pub struct Retreat {
    pub unit: UnitId,
    pub count: u8,
    pub by: HexId,
}

fields_are_facts! { Retreat { unit, count, by } }

impl Retreat {
    fn is_away(&self, field: Field<'_>, from: HexId, to: HexId) -> bool {
        field.setup.distance(self.by, to) > field.setup.distance(self.by, from)
    }

    fn may_stop(&self, field: Field<'_>, path: &[HexId]) -> bool {
        path.len() >= self.count.into()
            && path
                .last()
                .is_some_and(|end| field.has_room(self.unit, *end))
    }

    fn may_leave(&self, field: Field<'_>, from: HexId, exit: Exit) -> bool {
        let (setup, by) = (field.setup, field.setup[self.by].hex);
        border::has_exit(setup, from, exit, |_, beyond| {
            by.distance(beyond) > by.distance(setup[from].hex)
        })
    }

    /// The first `most` legal routes.
    fn routes(&self, field: Field<'_>, most: usize) -> Vec<Route> {
        let mut routes = Vec::new();
        if let Some(start) = field.at(self.unit) {
            self.extend(field, start, &mut Vec::new(), &mut routes, most);
        }
        routes
    }

    fn extend(
        &self,
        field: Field<'_>,
        here: HexId,
        path: &mut Vec<HexId>,
        routes: &mut Vec<Route>,
        most: usize,
    ) {
        let unit = self.unit;
        if routes.len() >= most {
            return;
        } else if self.may_stop(field, path) {
            return routes.push(Route::new(unit, path.clone()));
        } else if path.len() >= usize::from(self.count) + OVERRUN {
            return;
        }
        for exit in Exit::BOTH {
            if self.may_leave(field, here, exit) {
                routes.push(Route::new(unit, path.clone()).leaving(exit));
            }
        }
        for next in field.setup.around(here) {
            if self.is_away(field, here, next) && movement::can_enter(field, unit, here, next) {
                path.push(next);
                self.extend(field, next, path, routes, most);
                path.pop();
            }
        }
    }

    fn check_route(&self, field: Field<'_>, route: &Route, strictness: Strictness) -> Ruled {
        let (id, length) = (field.id(self.unit), hexes(self.count));
        let mut here = field.at(self.unit).unwrap_or(self.by);
        let steps = route.steps();
        let overshot = (1..steps).any(|done| self.may_stop(field, &route.path[..done]));
        if overshot
            || steps > usize::from(self.count) + OVERRUN
            || (route.exit.is_none() && steps < self.count.into())
        {
            return refuse!(
                "12.0",
                "{id} must retreat exactly {length}, unless it finds no room there"
            );
        }
        for next in route.path.iter().copied() {
            let hex = field.hex_name(next);
            if !movement::can_enter(field, self.unit, here, next) {
                return refuse!(
                    "12.0",
                    "{id} cannot retreat from {} into {hex}",
                    field.hex_name(here)
                );
            } else if !self.is_away(field, here, next) {
                let by = field.hex_name(self.by);
                forbid(true, strictness, "12.0", || {
                    format!("{id} must retreat away from {by}, and {hex} is no farther")
                })?;
            }
            here = next;
        }
        match route.exit {
            Some(exit) if self.may_leave(field, here, exit) => Ok(()),
            Some(_) => border::refuse_exit(field, self.unit),
            None => movement::check_room(field, self.unit, here, strictness),
        }
    }
}

impl Step for Retreat {
    fn rule(&self) -> &'static str {
        "12.0"
    }

    fn idle(&self, field: Field<'_>) -> bool {
        self.routes(field, 1).is_empty()
    }

    /// Stand-in: a unit with nowhere to go fares as one that 16.4 drives out of the area of play.
    fn proceed(&self, battle: &mut Battle<'_>) {
        battle.note(|field| {
            Note::new(format!("{} has no way to retreat", field.id(self.unit))).stand_in(true)
        });
        battle.break_unit(self.unit, 1);
    }

    fn pending(&self, field: Field<'_>) -> Pending {
        Pending::Decide(field.side(self.unit))
    }

    fn options(&self, field: Field<'_>) -> Options {
        let mut routes = self.routes(field, usize::MAX);
        routes.sort_by_key(|route| (route.end(), route.exit, route.path.len()));
        routes.dedup_by_key(|route| (route.end(), route.exit));
        routes.into_iter().map(Order::Retreat).collect()
    }

    fn check(&self, field: Field<'_>, order: &Order, strictness: Strictness) -> Ruled {
        match order {
            Order::Retreat(route) if route.unit == self.unit => {
                self.check_route(field, route, strictness)
            }
            _ => self.not_now(field, order),
        }
    }

    fn forced(&self, field: Field<'_>) -> Option<Order> {
        let mut routes = self.routes(field, 2);
        routes
            .pop()
            .filter(|_| routes.is_empty())
            .map(Order::Retreat)
    }

    fn matter(&self) -> Option<Matter> {
        Some(Matter::Retreat)
    }

    /// The Union's rear is north and then east, the Confederates' south and then west.
    fn standing(&self, field: Field<'_>, _: &str) -> Option<Order> {
        let side = field.side(self.unit);
        let rank = |route: &Route| {
            let Some(end) = route.end() else {
                return (true, route.exit == Some(Exit::Out), 0, 0);
            };
            let hex = field.setup[end].hex;
            let forward = 3 * hex.line() + hex.halves();
            let forward = if side == UNION { forward } else { -forward };
            (
                false,
                field.state.is_next_to(end, side.other()),
                route.path.len(),
                forward,
            )
        };
        self.routes(field, usize::MAX)
            .into_iter()
            .min_by_key(rank)
            .map(Order::Retreat)
    }

    fn order(&self, battle: &mut Battle<'_>, order: &Order) {
        if let Order::Retreat(route) = order {
            travel(battle, route, "retreats", None);
        }
    }
}
