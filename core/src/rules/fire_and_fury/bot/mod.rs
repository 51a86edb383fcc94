//! The bots. The one that plays to win charges for the key position, or holds it.

mod attack;
mod defence;
mod fire;
mod maneuver;
mod random;

use super::prelude::*;
use crate::Stream;
use crate::play::Bot;

/// No move shorter than this is worth an order.
const LEAST_MOVE: i32 = 100;
/// Troops this near are in each other's fight.
const ENGAGED: i32 = 1400;
/// How far behind the key position the attacker aims, and its holder gathers his reserves.
const RESERVE_LINE: i32 = 200;

/// What a unit would do with its move.
#[derive(Clone, Copy)]
enum Wish {
    /// Keep its ground, and face the threat.
    Stand,
    Go(Spot),
}

pub fn suggest(field: Field<'_>, bot: Bot, stream: &mut Stream) -> Order {
    let maneuver = field.state.phase == Phase::Maneuver;
    let action = match bot {
        Bot::Objectives if field.setup.umpired && maneuver => next_check(field),
        Bot::Objectives if maneuver => maneuver::next_command(field, stream),
        Bot::Objectives if !field.setup.umpired => {
            Some(Action::fire(fire::shots(field, stream), Timing::NowAndDone))
        }
        _ if stream.below(12) == 0 => None,
        _ => (0..12).find_map(|_| {
            let order = Order::from(random::action(field, stream)?);
            field.check(&order).is_ok().then_some(order.action)
        }),
    };
    action.unwrap_or(Action::Done).into()
}

fn next_check(field: Field<'_>) -> Option<Action> {
    let army = field.army(field.state.acting());
    let units: Vec<UnitId> = army
        .filter(|unit| !field.state[*unit].activity.checked)
        .collect();
    (!units.is_empty()).then(|| Action::Check(units, Conditions::default()))
}

fn centre(field: Field<'_>, unit: UnitId) -> Spot {
    field.state[unit].place.centre
}

fn is_spent(field: Field<'_>, unit: UnitId) -> bool {
    field.setup[unit].freshness(field.state[unit].stands) == Freshness::Spent
}

/// Whether the key position is about to be judged for the last time.
fn is_last_turn(field: Field<'_>) -> bool {
    field.state.turn >= field.setup.special.turns
}

/// The enemy regiments within `range` of a unit that are still fighting.
fn threats(field: Field<'_>, unit: UnitId, range: i32) -> impl Iterator<Item = UnitId> {
    let from = centre(field, unit);
    field
        .army(field.setup[unit].side.other())
        .filter(move |enemy| {
            from.within(range, centre(field, *enemy))
                && !field.setup[*enemy].is_battery
                && field.state[*enemy].cohesion != Cohesion::Broken
        })
}

fn is_threatened(field: Field<'_>, unit: UnitId, range: i32) -> bool {
    threats(field, unit, range).next().is_some()
}
