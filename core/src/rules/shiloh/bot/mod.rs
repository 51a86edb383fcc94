//! Two bots: one that gives any legal order, and one that fights for the objectives.
//!
//! Neither remembers anything between orders, and neither is part of the rules' revision.

mod brigade;
mod chances;
mod contact;
mod events;
mod goals;
mod ground;
pub mod guess;
mod guns;
pub mod looming;

use super::prelude::*;
use super::show::menu::moves_are_declared;
use crate::play::Bot;
use ground::Survey;

fn random(field: Field<'_>, frame: &Frame, known: Known<'_>, stream: &mut Stream) -> Typed<Order> {
    let step = frame.step();
    let Options { orders, movers } = step.options(field);
    let mut orders: Vec<Typed<Order>> = orders.into_iter().map(Typed::from).collect();
    orders.extend(step.secret_options(field, known));
    let mut movers: Vec<UnitId> = movers.iter().collect();
    while !movers.is_empty() {
        let lot = stream.below((movers.len() + orders.len()) as u32) as usize;
        if lot >= movers.len() {
            break;
        }
        let unit = movers.swap_remove(lot);
        let Some(gait) = step.gait(field, unit) else {
            continue;
        };
        let mover = Mover { field, unit, gait };
        let reach = mover.reach();
        if let Some(end) = stream.pick(&reach.ends(mover).collect::<Vec<_>>()) {
            let action = Action::Move(reach.route(*end));
            return if moves_are_declared(frame) {
                Order::Declare(action)
            } else {
                Order::Act(action)
            }
            .into();
        }
    }
    let order = stream.pick(&orders).cloned().unwrap_or(Order::Done.into());
    match (order.order, frame) {
        (Order::Act(action), Frame::Artillery(_) | Frame::Activation(_))
            if stream.below(3) == 0 =>
        {
            Order::Declare(action).into()
        }
        (plain, _) => Typed {
            order: plain,
            secrets: order.secrets,
        },
    }
}

fn purposeful(
    field: Field<'_>,
    frame: &Frame,
    known: Known<'_>,
    stream: &mut Stream,
) -> Option<Typed<Order>> {
    let step = frame.step();
    let order = match frame {
        Frame::KeyChit(_) => return events::key(field, step.secret_options(field, known), stream),
        Frame::Reserve(_) => {
            let mut leaders = step.secret_options(field, known);
            // The last choice is to hold nobody back.
            leaders.pop();
            return stream.pick(&leaders).cloned();
        }
        Frame::DrawnChit(_) => events::drawn(field, step.secret_options(field, known)),
        Frame::LastChits(_) => {
            events::held(field, step.secret_options(field, known)).unwrap_or(Order::Done)
        }
        Frame::EventPlay(event) => events::play(field, event, stream)?,
        Frame::Artillery(artillery) => guns::act(field, artillery, stream),
        Frame::BatteryMoves(moves) => guns::move_together(field, moves, stream)?,
        Frame::Alert(_) => brigade::alert(field, step.options(field).orders, stream)?,
        Frame::Retreat(_) | Frame::Advance(_) => {
            let survey = Survey::new(field, step.pending(field).seat()?, stream);
            contact::best_route(&survey, step.options(field).orders)?
        }
        Frame::Command(command) => brigade::activate(field, command, stream)?,
        Frame::Activation(activation) => {
            let held = events::held(field, step.secret_options(field, known));
            held.or_else(|| brigade::act(field, activation, stream))?
        }
        _ => step.standing(field, step.matter()?.usual_answer())?,
    };
    Some(order.into())
}

pub fn suggest(field: Field<'_>, known: Known<'_>, bot: Bot, stream: &mut Stream) -> Typed<Order> {
    let Some(frame) = field.state.frames.last() else {
        return Order::Done.into();
    };
    let chosen = match bot {
        Bot::Objectives => purposeful(field, frame, known, stream),
        Bot::Random => None,
    };
    chosen.unwrap_or_else(|| random(field, frame, known, stream))
}
