//! An action phase: its steps in their order, and the General Orders that end it.

use super::attack::declaration;
use super::tokens::{self, Debt, HOLD_AGAIN};
use super::{march, reinforcement, turn, withdrawal};
use crate::kit::fact::fields_are_facts;
use crate::kit::terms::terms;
use crate::rules::guns::prelude::*;
use crate::rules::guns::setup::ids::RoadId;

pub const RULE: &str = "Action Phase";
pub const ATTACK_MOVES: &str = "Action Phase 3, Attack Moves";
pub const GENERAL_ORDERS: &str = "Action Phase 6, Declare General Orders";

/// What the active side has done in this phase.
#[derive(Clone)]
pub struct Action {
    pub seat: Seat,
    /// An order of a later step closes the earlier ones.
    pub step: Step,
    pub attacked: bool,
    pub withdrew: bool,
    pub mandatory_withdrawal: bool,
    /// The road of each block that has entered.
    pub entries: Vec<RoadId>,
    pub off_road: bool,
    /// How many more blocks get a step from a march token.
    pub hastened: u8,
    pub turned: Vec<PositionId>,
    pub shuffled: Vec<PositionId>,
}

fields_are_facts! {
    Action {
        seat, step, attacked, withdrew, mandatory_withdrawal, off_road, hastened, entries, turned,
        shuffled,
    } => (
        (seat, step.name(), attacked, withdrew, mandatory_withdrawal, off_road, hastened),
        (entries, turned, shuffled),
    )
}

terms! {
    Step {
        Withdrawal = "Withdrawal",
        Attack = "Attack",
        Reinforcement = "Reinforcement",
        March = "March",
    }
}

impl Step {
    /// `None` for a shuffle, which fits any step.
    fn of(order: &Order) -> Ruled<Option<Step>> {
        Ok(Some(match order {
            Order::Shuffle(_) => return Ok(None),
            Order::Withdraw(_) | Order::Surrender(_) => Step::Withdrawal,
            Order::Attack(_) | Order::Prepare(_) | Order::Forgo => Step::Attack,
            Order::Enter(_) => Step::Reinforcement,
            Order::March(_) | Order::Face(_) | Order::Hasten(_) => Step::March,
            Order::Entrench(..) | Order::Declare(_) => Step::March,
            _ => {
                let refusal =
                    Refusal::by_rule(RULE, "this order has no place among a side's moves");
                return Err(refusal.with_hint("`declare hold` ends the phase"));
            }
        }))
    }
}

impl Action {
    pub fn new(seat: Seat) -> Action {
        Action {
            seat,
            step: Step::Withdrawal,
            attacked: false,
            withdrew: false,
            mandatory_withdrawal: false,
            entries: Vec::new(),
            off_road: false,
            hastened: 0,
            turned: Vec::new(),
            shuffled: Vec::new(),
        }
    }
}

/// Step 1: a token for each hour, but none for a side that is attacking.
pub fn begin(battle: &mut Battle<'_>, seat: Seat) {
    battle.state.action = Action::new(seat);
    let attacking = battle.state.armies[seat].orders == GeneralOrders::Attack;
    let count = if attacking { 0 } else { battle.state.hours };
    let draw = Frame::DrawTokens { seat, count };
    battle
        .state
        .then([draw, Frame::Flip(seat), Frame::TrimTray, Frame::Moves]);
}

/// Whether the side is under Attack orders, and owes tokens if it goes on without attacking.
pub fn must_attack(state: &State) -> bool {
    let Action { seat, step, .. } = state.action;
    let army = &state.armies[seat];
    army.orders == GeneralOrders::Attack
        && step <= Step::Attack
        && !state.action.attacked
        && !army.tray.is_empty()
        && !state.armies[seat.other()].attacked_or_withdrew
}

/// Whether the phase's sequence allows an order of this step now.
pub fn check_step(state: &State, step: Option<Step>) -> Ruled {
    let action = &state.action;
    if let Some(block) = state.beaten(action.seat).next()
        && step != Some(Step::Withdrawal)
    {
        let name = state.blocks[block].name();
        return refuse!(
            withdrawal::RULE,
            "{name} lost its position, and must withdraw first"
        );
    }
    if !state.attack.thrusts.is_empty() && step != Some(Step::Attack) {
        let refusal = Refusal::by_rule(declaration::RULE, "an attack is half declared");
        return Err(refusal.with_hint("`attack` launches it"));
    }
    let Some(step) = step else { return Ok(()) };
    if step < action.step {
        let (late, now) = (step.name(), action.step.name());
        return refuse!(
            RULE,
            "{late} Moves are over: this phase has reached {now} Moves"
        );
    }
    if step > Step::Attack && must_attack(state) {
        let reason = "a side under Attack orders must attack, or return half its tokens";
        return Err(Refusal::by_rule(ATTACK_MOVES, reason).with_hint("`forgo` returns them"));
    }
    Ok(())
}

pub fn check(field: Field<'_>, order: &Order, strictness: Strictness) -> Ruled {
    check_step(field.state, Step::of(order)?)?;
    match order {
        Order::Withdraw(_) | Order::Surrender(_) => withdrawal::check(field, order, strictness),
        Order::Attack(thrusts) | Order::Prepare(thrusts) => {
            declaration::check(field, thrusts, strictness)
        }
        Order::Forgo if !field.state.attack.thrusts.is_empty() => check_step(field.state, None),
        Order::Forgo if !must_attack(field.state) => {
            refuse!(ATTACK_MOVES, "no attack is owed, so there is none to forgo")
        }
        Order::Forgo => Ok(()),
        Order::Enter(entry) => reinforcement::check(field, *entry, strictness),
        Order::Declare(orders) => check_orders(field, *orders),
        _ => march::check(field, order, strictness),
    }
}

fn check_orders(field: Field<'_>, orders: GeneralOrders) -> Ruled {
    let bound = field.state.short_turn && field.state.action.seat != field.state.first;
    let held = field.state.armies[field.state.action.seat].tray.len();
    // Revision 1 lets a side that cannot pay the printed price give what it has.
    let too_dear = field.setup.revision >= 2
        && price(field.state, orders) == Some(Debt::HoldAgain)
        && held < HOLD_AGAIN.into();
    match orders {
        GeneralOrders::Hold if bound => refuse!(
            turn::RULE,
            "having chosen less than the longest turn, you must declare Attack or Withdrawal"
        ),
        GeneralOrders::Hold if too_dear => refuse!(
            GENERAL_ORDERS,
            "holding again after a mandatory withdrawal costs {HOLD_AGAIN} tokens, and you have \
             {held}, so declare other orders"
        ),
        // Stand-in.
        GeneralOrders::Attack if turn::ends_at_dusk(field) => refuse!(
            GENERAL_ORDERS,
            "night falls after this turn, and nobody attacks by night"
        ),
        _ => Ok(()),
    }
}

pub fn apply(battle: &mut Battle<'_>, order: &Order) {
    if let Order::Declare(orders) = order {
        return declare(battle, *orders);
    }
    battle.state.then([Frame::Moves]);
    if let Ok(Some(step)) = Step::of(order) {
        battle.state.action.step = step;
    }
    match order {
        Order::Withdraw(_) | Order::Surrender(_) => {
            let seat = battle.state.action.seat;
            battle.state.action.withdrew = true;
            let mandatory = battle.state.beaten(seat).next().is_some();
            battle.state.action.mandatory_withdrawal |= mandatory;
            withdrawal::apply(battle, order);
        }
        Order::Prepare(thrusts) => battle.state.attack.thrusts.extend_from_slice(thrusts),
        Order::Attack(thrusts) => declaration::launch(battle, thrusts),
        Order::Forgo => {
            battle.state.action.step = Step::Reinforcement;
            tokens::charge(battle, Debt::NoAttack);
        }
        Order::Enter(entry) => reinforcement::enter(battle, *entry),
        _ => march::apply(battle, order),
    }
}

/// What declaring these orders costs.
pub fn price(state: &State, orders: GeneralOrders) -> Option<Debt> {
    let held = state.armies[state.action.seat].orders == GeneralOrders::Hold;
    match orders {
        GeneralOrders::Withdrawal => Some(Debt::Withdrawal),
        GeneralOrders::Hold if held && state.action.mandatory_withdrawal => Some(Debt::HoldAgain),
        _ => None,
    }
}

fn declare(battle: &mut Battle<'_>, orders: GeneralOrders) {
    let seat = battle.state.action.seat;
    battle.say(|_| {
        format!(
            "{} orders for next turn: {}",
            side_name(seat),
            orders.name()
        )
    });
    if let Some(debt) = price(battle.state, orders) {
        tokens::charge(battle, debt);
    }
    if orders == GeneralOrders::Withdrawal {
        battle.state.next_first = seat;
    }
    let army = &mut battle.state.armies[seat];
    army.orders = orders;
    army.attacked_or_withdrew = battle.state.action.attacked || battle.state.action.withdrew;
    for block in &mut battle.state.blocks {
        block.moved = Moved::NOT;
    }
}
