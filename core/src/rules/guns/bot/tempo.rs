//! The length of the turn and the General Orders: when to strike, and when to rest and draw tokens.

use super::assault::{self, Prospects};
use super::can_lead;
use crate::rules::guns::prelude::*;
use crate::rules::guns::show::options::Options;
use crate::rules::guns::steps::action::{Action, Step};
use crate::rules::guns::steps::{march, turn};

/// So many blocks that can reach a jump-off of this gain are worth a short turn.
const ENOUGH_BLOCKS: usize = 3;
const ENOUGH_GAIN: i32 = 12;
/// The hours that it takes to deploy for an attack.
const DEPLOYMENT: u8 = 2;

/// The position as it would be at the start of a side's phase under these orders.
fn afresh(state: &State, seat: Seat, orders: GeneralOrders) -> State {
    let mut next = state.clone();
    next.frames = vec![Frame::Moves];
    next.action = Action::new(seat);
    next.armies[seat].orders = orders;
    for block in &mut next.blocks {
        block.moved = Moved::NOT;
    }
    next
}

/// The longest turn, unless the Confederates can deploy for an attack at once. Then they rest only
/// until the tray is full.
pub fn hours(field: Field<'_>, known: Known<'_>) -> Order {
    let Field { setup, state, .. } = field;
    let turn::Lengths { shortest, longest } = turn::lengths(field);
    if shortest == longest || state.first == CONFEDERATE || state.is_night(setup) {
        return Order::Hours(longest);
    }
    let mut next = afresh(state, CONFEDERATE, GeneralOrders::Hold);
    next.hours = 1;
    let options = Options::new(Field::new(setup, &next), known);
    let mut good = Prospects::new(&options).jump_offs();
    good.retain(|(_, gain)| *gain >= ENOUGH_GAIN);
    let is_good = |at: PositionId| good.iter().any(|(start, _)| *start == at);
    let ready = options.own_blocks().into_iter().filter(|id| {
        let within_reach = || {
            march::reach(&options.ground, &[*id])
                .is_some_and(|(_, ends)| ends.iter().any(|(at, _)| is_good(*at)))
        };
        can_lead(field, known, *id)
            && next.blocks[*id]
                .holding()
                .is_some_and(|stand| is_good(stand.at) || within_reach())
    });
    if ready.take(ENOUGH_BLOCKS).count() < ENOUGH_BLOCKS {
        return Order::Hours(longest);
    }
    let held = state.armies[CONFEDERATE].tray.len() as u8;
    let missing = setup.figures.tray.saturating_sub(held);
    Order::Hours(missing.max(DEPLOYMENT).clamp(shortest, longest))
}

/// Attack, if an attack would be worth making from here and the tray is at least half full.
pub fn declare(options: &Options<'_>, stream: &mut Stream) -> Option<Order> {
    let Field { setup, state, .. } = options.ground.field;
    let seat = options.ground.seat;
    let mut next = afresh(state, seat, GeneralOrders::Attack);
    // No attack is owed yet, so none is made merely to save the tokens.
    next.action.attacked = true;
    next.action.step = Step::Attack;
    let supplied = 2 * state.armies[seat].tray.len() >= setup.figures.tray.into();
    let next = Options::new(Field::new(setup, &next), options.known);
    let first = match supplied && assault::attack(&next, stream).is_some() {
        true => GeneralOrders::Attack,
        false => GeneralOrders::Hold,
    };
    let choices = [first].into_iter().chain(GeneralOrders::ALL);
    choices
        .map(Order::Declare)
        .find(|order| options.legal(order))
}
