//! The advance after close combat, into the hex that the defender has left.

use super::deed::travel;
use crate::rules::shiloh::field::movement;
use crate::rules::shiloh::prelude::*;

#[derive(Clone)]
pub struct Advance {
    pub at: HexId,
    units: UnitSet,
    pub most: u8,
    /// 15.0: under Confederate Surprise, somebody must take the hex.
    pub compelled: bool,
}

fields_are_facts! { Advance { at, units, most, compelled } }

impl Advance {
    pub fn after(field: Field<'_>, at: HexId, units: UnitSet) -> Advance {
        // 16.1: there is no pursuit of 71 OH beyond its hex.
        let routs = field
            .state
            .stack(at)
            .any(|unit| field.setup[unit].start.routs);
        Advance {
            at,
            units,
            most: if routs {
                1
            } else {
                field.setup[Fig::AdvanceHexes].value
            },
            compelled: field.surprise() && units.iter().any(|unit| field.side(unit) == CONFEDERATE),
        }
    }

    pub fn routes(&self, field: Field<'_>) -> Vec<Route> {
        let mut routes = Vec::new();
        for unit in self.units.iter() {
            if let Some(start) = field
                .at(unit)
                .filter(|start| movement::can_enter(field, unit, *start, self.at))
            {
                self.extend(field, start, Route::new(unit, vec![self.at]), &mut routes);
            }
        }
        routes
    }

    /// Each hex lies farther from the start, and a camp stops the Confederates before noon.
    fn extend(&self, field: Field<'_>, start: HexId, route: Route, routes: &mut Vec<Route>) {
        let (setup, unit, here) = (field.setup, route.unit, route.end().unwrap_or(start));
        if field.has_room(unit, here) {
            routes.push(route.clone());
        }
        if route.path.len() >= self.most.into() || movement::is_camp_to_loot(field, unit, here) {
            return;
        }
        for next in setup.around(here) {
            if setup.distance(start, next) > setup.distance(start, here)
                && movement::can_enter(field, unit, here, next)
            {
                let path = [&route.path[..], &[next]].concat();
                self.extend(field, start, Route::new(unit, path), routes);
            }
        }
    }
}

impl Step for Advance {
    fn rule(&self) -> &'static str {
        if self.compelled { "15.0" } else { "11.0" }
    }

    fn idle(&self, field: Field<'_>) -> bool {
        self.routes(field).is_empty()
    }

    fn pending(&self, field: Field<'_>) -> Pending {
        Pending::Decide(field.side_of(self.units))
    }

    fn options(&self, field: Field<'_>) -> Options {
        let options: Options = self.routes(field).into_iter().map(Order::Advance).collect();
        if self.compelled {
            options
        } else {
            options.or_done()
        }
    }

    fn matter(&self) -> Option<Matter> {
        Some(Matter::Advance)
    }

    fn standing(&self, field: Field<'_>, answer: &str) -> Option<Order> {
        let wanted = self.compelled || (answer == "take" && field.stack(self.at).is_empty());
        let rank = |route: &Route| {
            (
                route.path.len(),
                std::cmp::Reverse(field.strength(route.unit)),
            )
        };
        let best = self
            .routes(field)
            .into_iter()
            .min_by_key(rank)
            .filter(|_| wanted);
        Some(best.map_or(Order::Done, Order::Advance))
    }

    fn order(&self, battle: &mut Battle<'_>, order: &Order) {
        if let Order::Advance(route) = order {
            travel(battle, route, "advances", None);
            let units = self.units.without(UnitSet::of(route.unit));
            battle.push(Advance {
                units,
                compelled: false,
                ..*self
            });
        }
    }
}
