//! The bots. Both know only what their own side may see.

mod assault;
mod danger;
pub mod guess;
mod guns;
mod line;
mod manoeuvre;
mod tempo;

use super::prelude::*;
use super::show::options::Options;
use super::steps::action::Step;
use super::steps::attack::close_combat::IRON_BRIGADE;
use super::steps::attack::declaration::LEAD_STRENGTH;
use crate::play::Bot;
use manoeuvre::Plan;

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
    match *state.frames.last()? {
        Frame::Duration => Some(tempo::hours(field, options.known)),
        Frame::Moves | Frame::AttackerWithdrawal => {
            let plan = Plan::new(options);
            let beaten = state.beaten(seat).next().map(|id| plan.fall_back(id));
            beaten
                .or_else(|| options.open(Step::Withdrawal).then(|| plan.relieve())?)
                .or_else(|| assault::attack(options, stream))
                .or_else(|| options.legal(&Order::Forgo).then_some(Order::Forgo))
                .or_else(|| plan.next_move(stream))
                .or_else(|| tempo::declare(options, stream))
        }
        Frame::Return { count, .. } => Some(guns::discard(options, count)),
        Frame::Support(side) if side == seat => guns::bombard(options),
        Frame::Support(side) => Some(guns::defend(options, side)),
        Frame::Aim(_) => options.all().into_iter().next(),
        Frame::ObjectiveMoves => manoeuvre::shift(options),
        _ => None,
    }
}

fn can_lead(field: Field<'_>, known: Known<'_>, id: BlockId) -> bool {
    might(field, known, id) >= LEAD_STRENGTH.into()
}

/// What a block brings to a close combat as lead. A hidden one is taken to be as strong as any of
/// the command with which it arrived.
fn might(field: Field<'_>, known: Known<'_>, id: BlockId) -> i32 {
    let (block, faces) = (&field.state.blocks[id], &field.setup.faces);
    match block.seen(field.setup, known) {
        Some(face) => {
            i32::from(faces[face].strength) + IRON_BRIGADE * i32::from(faces[face].iron_brigade)
        }
        None => {
            let own = faces
                .iter()
                .filter(|face| face.command == block.arrived_with);
            own.map(|face| face.strength.into()).max().unwrap_or(0)
        }
    }
}
