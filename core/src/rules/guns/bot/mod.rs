//! The bots. Both know only what their own side may see.

mod fight;
pub mod guess;
mod manoeuvre;

use super::prelude::*;
use super::show::options::Options;
use super::steps::action::Step;
use super::steps::{turn, withdrawal};
use crate::play::Bot;

pub fn suggest(field: Field<'_>, known: Known<'_>, bot: Bot, stream: &mut Stream) -> Order {
    let options = Options::new(field, known);
    let order = match bot {
        Bot::Random => random(&options, stream),
        Bot::Objectives => to_win(&options, stream),
    };
    order
        .or_else(|| stream.pick(&options.all()).cloned())
        .unwrap_or(Order::Pass)
}

/// Picks a kind of move before listing any, since the marches alone are thousands.
fn random(options: &Options<'_>, stream: &mut Stream) -> Option<Order> {
    let (state, seat) = (options.ground.field.state, options.ground.seat);
    if state.frames.last() != Some(&Frame::Moves) {
        return None;
    }
    let blocks = options.own_blocks();
    for _ in 0..8 {
        let block = state
            .beaten(seat)
            .next()
            .or(stream.pick(&blocks).copied())?;
        let early = state.action.step <= Step::Attack;
        let orders = match stream.below(12) {
            0 | 1 => options.withdrawals(block),
            2..=7 if early => options.attacks(),
            2 => options.in_place(),
            8 => options.endings(),
            _ => [options.entries(block), options.marches(block)].concat(),
        };
        if let Some(order) = stream.pick(&orders) {
            return Some(order.clone());
        }
    }
    None
}

fn to_win(options: &Options<'_>, stream: &mut Stream) -> Option<Order> {
    let field @ Field { state, .. } = options.ground.field;
    let seat = options.ground.seat;
    if let Some(block) = state.beaten(seat).next()
        && matches!(
            state.frames.last(),
            Some(Frame::Moves | Frame::AttackerWithdrawal)
        )
    {
        return Some(withdrawal::fall_back(&options.ground, block));
    }
    match *state.frames.last()? {
        Frame::Duration => Some(Order::Hours(turn::lengths(field).1)),
        Frame::Moves => manoeuvre::relieve(options)
            .or_else(|| fight::attack(options, stream))
            .or_else(|| options.legal(&Order::Forgo).then_some(Order::Forgo))
            .or_else(|| manoeuvre::next_move(options, stream))
            .or_else(|| fight::declare(options, stream)),
        Frame::Return { count, .. } => Some(fight::discard(options, count)),
        Frame::Support(seat) => fight::support(options, seat),
        Frame::Aim(_) => options.all().into_iter().next(),
        Frame::ObjectiveMoves => manoeuvre::shift(options),
        _ => None,
    }
}
