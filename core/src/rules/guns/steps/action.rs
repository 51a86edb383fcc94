//! An action phase: its steps in their order, and the General Orders that end it.

use super::attack::declaration;
use super::tokens::{self, Debt};
use super::{Frame, march, reinforcement, turn, withdrawal};
use crate::Seat;
use crate::play::{Note, Notes, Refusal, Strictness};
use crate::rules::guns::orders::Order;
use crate::rules::guns::setup::ids::{PositionId, RoadId};
use crate::rules::guns::setup::{Setup, side};
use crate::rules::guns::state::{Battle, GeneralOrders, Moved};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    Withdrawal,
    Attack,
    Reinforcement,
    March,
}

impl Step {
    pub fn name(self) -> &'static str {
        ["Withdrawal", "Attack", "Reinforcement", "March"][self as usize]
    }

    /// `None` for a shuffle, which fits any step.
    fn of(order: &Order) -> Result<Option<Step>, Refusal> {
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
pub fn begin(battle: &mut Battle, seat: Seat) {
    battle.action = Action::new(seat);
    let attacking = battle.armies[seat].orders == GeneralOrders::Attack;
    let count = if attacking { 0 } else { battle.hours };
    let draw = Frame::DrawTokens { seat, count };
    battle.then([draw, Frame::Flip(seat), Frame::TrimTray, Frame::Moves]);
}

/// Whether the side is under Attack orders, and owes tokens if it goes on without attacking.
pub fn must_attack(battle: &Battle) -> bool {
    let Action { seat, step, .. } = battle.action;
    let army = &battle.armies[seat];
    army.orders == GeneralOrders::Attack
        && step <= Step::Attack
        && !battle.action.attacked
        && !army.tray.is_empty()
        && !battle.armies[seat.other()].attacked_or_withdrew
}

/// Whether the phase's sequence allows an order of this step now.
pub fn check_step(battle: &Battle, step: Option<Step>) -> Result<(), Refusal> {
    let action = &battle.action;
    if let Some(block) = battle.beaten(action.seat).next()
        && step != Some(Step::Withdrawal)
    {
        let name = battle.blocks[block].name();
        let reason = format!("{name} lost its position, and must withdraw first");
        return Err(Refusal::by_rule(withdrawal::RULE, reason));
    }
    if !battle.attack.thrusts.is_empty() && step != Some(Step::Attack) {
        let refusal = Refusal::by_rule(declaration::RULE, "an attack is half declared");
        return Err(refusal.with_hint("`attack` launches it"));
    }
    let Some(step) = step else { return Ok(()) };
    if step < action.step {
        let (late, now) = (step.name(), action.step.name());
        let reason = format!("{late} Moves are over: this phase has reached {now} Moves");
        return Err(Refusal::by_rule(RULE, reason));
    }
    if step > Step::Attack && must_attack(battle) {
        let reason = "a side under Attack orders must attack, or return half its tokens";
        return Err(Refusal::by_rule(ATTACK_MOVES, reason).with_hint("`forgo` returns them"));
    }
    Ok(())
}

pub fn check(
    setup: &Setup,
    battle: &Battle,
    order: &Order,
    strictness: Strictness,
) -> Result<(), Refusal> {
    check_step(battle, Step::of(order)?)?;
    match order {
        Order::Withdraw(_) | Order::Surrender(_) => {
            withdrawal::check(setup, battle, order, strictness)
        }
        Order::Attack(thrusts) | Order::Prepare(thrusts) => {
            declaration::check(setup, battle, thrusts, strictness)
        }
        Order::Forgo if !battle.attack.thrusts.is_empty() => check_step(battle, None),
        Order::Forgo if !must_attack(battle) => Err(Refusal::by_rule(
            ATTACK_MOVES,
            "no attack is owed, so there is none to forgo",
        )),
        Order::Forgo => Ok(()),
        Order::Enter(entry) => reinforcement::check(setup, battle, *entry, strictness),
        Order::Declare(orders) => check_orders(setup, battle, *orders),
        _ => march::check(setup, battle, order, strictness),
    }
}

fn check_orders(setup: &Setup, battle: &Battle, orders: GeneralOrders) -> Result<(), Refusal> {
    let bound = battle.short_turn && battle.action.seat != battle.first;
    match orders {
        GeneralOrders::Hold if bound => Err(Refusal::by_rule(
            turn::RULE,
            "having chosen less than the longest turn, you must declare Attack or Withdrawal",
        )),
        // Stand-in.
        GeneralOrders::Attack if turn::ends_at_dusk(setup, battle) => Err(Refusal::by_rule(
            GENERAL_ORDERS,
            "night falls after this turn, and nobody attacks by night",
        )),
        _ => Ok(()),
    }
}

pub fn apply(setup: &Setup, battle: &mut Battle, order: &Order, notes: &mut Notes) {
    if let Order::Declare(orders) = order {
        return declare(battle, *orders, notes);
    }
    battle.then([Frame::Moves]);
    if let Ok(Some(step)) = Step::of(order) {
        battle.action.step = step;
    }
    match order {
        Order::Withdraw(_) | Order::Surrender(_) => {
            let seat = battle.action.seat;
            battle.action.withdrew = true;
            let mandatory = battle.beaten(seat).next().is_some();
            battle.action.mandatory_withdrawal |= mandatory;
            withdrawal::apply(setup, battle, order, notes);
        }
        Order::Prepare(thrusts) => battle.attack.thrusts.extend_from_slice(thrusts),
        Order::Attack(thrusts) => declaration::launch(setup, battle, thrusts, notes),
        Order::Forgo => {
            battle.action.step = Step::Reinforcement;
            tokens::charge(battle, Debt::NoAttack);
        }
        Order::Enter(entry) => reinforcement::enter(setup, battle, *entry, notes),
        _ => march::apply(setup, battle, order, notes),
    }
}

/// What declaring these orders costs.
pub fn price(battle: &Battle, orders: GeneralOrders) -> Option<Debt> {
    let held = battle.armies[battle.action.seat].orders == GeneralOrders::Hold;
    match orders {
        GeneralOrders::Withdrawal => Some(Debt::Withdrawal),
        GeneralOrders::Hold if held && battle.action.mandatory_withdrawal => Some(Debt::HoldAgain),
        _ => None,
    }
}

fn declare(battle: &mut Battle, orders: GeneralOrders, notes: &mut Notes) {
    let seat = battle.action.seat;
    notes.add(|| {
        Note::new(format!(
            "{} orders for next turn: {}",
            side(seat),
            orders.name()
        ))
    });
    if let Some(debt) = price(battle, orders) {
        tokens::charge(battle, debt);
    }
    if orders == GeneralOrders::Withdrawal {
        battle.next_first = seat;
    }
    let army = &mut battle.armies[seat];
    army.orders = orders;
    army.attacked_or_withdrew = battle.action.attacked || battle.action.withdrew;
    for block in &mut battle.blocks {
        block.moved = Moved::NOT;
    }
}
