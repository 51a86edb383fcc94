//! The bots. A command goes for the objectives that its printed order names. Otherwise, one whose
//! order lets it move goes to take or to cover an objective, and any other fights where it stands.

mod exchange;
pub mod guess;
mod line;
mod staff;

use super::prelude::*;
use super::show::menu::{self, initiative_report, report_owed};
use crate::play::{Bot, Typed};

/// A phase ends after so many orders, whatever is left to do.
const MOST_ORDERS: u8 = 30;

pub fn suggest(field: Field<'_>, known: Known<'_>, bot: Bot, stream: &mut Stream) -> Typed<Order> {
    let idle = field.state.frames.is_empty();
    if bot == Bot::Random && !(idle && stream.below(5) == 0) {
        let own: Vec<PieceId> = field.present(field.mover()).map(|(id, _)| id).collect();
        let choices = menu::menu(field, known, stream.pick(&own).copied()).choices;
        if let Some(typed) = stream
            .pick(&choices)
            .and_then(|choice| field.parse(known, &choice.order).ok())
        {
            return typed;
        }
    }
    let thinking = bot == Bot::Objectives && field.state.tally.orders < MOST_ORDERS;
    let order = match (field.state.frames.last(), field.state.phase) {
        (Some(Frame::Retreat(retreat)), _) => field.routine_retreat(retreat, true),
        (Some(Frame::Reform(reform)), _) => field.routine_reform(reform),
        (Some(Frame::Announce(command)), _) => {
            Order::Report(*command, initiative_report(field, *command, known))
        }
        (Some(Frame::Dictate(_)), _) => Order::Dictate(menu::DICTATES[0].into()),
        (Some(Frame::Appoint(army)), _) => {
            let candidates = field.candidates(*army).into_iter();
            let best = candidates.max_by_key(|leader| field.unit(*leader).rating);
            best.map_or(Order::End, Order::Appoint)
        }
        (Some(_), _) => Order::Halt(false),
        (None, Phase::Command) if thinking => {
            return staff::write_order(field, known, stream).unwrap_or(Order::End.into());
        }
        (None, Phase::Movement) => {
            let next = thinking.then(|| manoeuvre(field, known, stream)).flatten();
            next.or_else(|| report_owed(field, known))
                .unwrap_or(Order::End)
        }
        (None, Phase::DefensiveFire | Phase::OffensiveFire) if thinking => {
            let plenty = field.state.armies[field.mover()]
                .ammunition
                .is_none_or(|points| points > 80);
            field.routine_fire(if plenty { "all" } else { "close" })
        }
        _ => Order::End,
    };
    order.into()
}

fn manoeuvre(field: Field<'_>, known: Known<'_>, stream: &mut Stream) -> Option<Order> {
    let side = field.state.phasing;
    let is_ready = |command: &CommandId| {
        field.state[*command].may_be_delayed
            && field.could_assert(*command, Assertion::Ready, known)
    };
    if let Some(command) = field.commands(side).find(is_ready) {
        return Some(Order::Report(command, Report::Ready));
    }
    let has_goal = |command: &CommandId| {
        let status = || field.status(*command, known);
        !field.acts_alone(*command) && status().is_some_and(|status| status.has_orders())
    };
    if let Some(command) = field.commands(side).find(has_goal) {
        return Some(Order::Goal(command));
    }
    match line::moves(field, known, stream) {
        moves if moves.is_empty() => charge(field, stream),
        moves => Some(Order::Move(moves)),
    }
}

/// A charge at a neighbour that is flanked, wrecked, in disorder or out of formation.
fn charge(field: Field<'_>, stream: &mut Stream) -> Option<Order> {
    let (side, map) = (field.state.phasing, field.map());
    let ground = field.ground(side);
    let able = |(id, _): &(PieceId, HexId)| {
        field.state[*id].formation == Formation::Line
            && !field.state[field.acting(*id)].conduct.stopped
            && field.points_left(*id) >= 4
    };
    for (piece, at) in field.troops(side).filter(able) {
        for (_, target) in map.around(at).filter(|(_, to)| ground.has_enemy(*to)) {
            let (top, _) = field.top(&field.stack(side.other(), target))?;
            let enemy = &field.state[top];
            let weak = map.ahead(target, enemy.facing, at) <= 0
                || enemy.mood > Mood::Shaken
                || !enemy.is_ready()
                || field.is_wrecked(enemy.unit);
            let order = Order::Move(vec![Move::alone(piece, vec![Step::Charge(target)])]);
            if weak && stream.below(4) > 0 && field.check(&order, Strictness::Full).is_ok() {
                return Some(order);
            }
        }
    }
    None
}
