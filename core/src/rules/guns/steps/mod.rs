//! The sequence of play as a stack of frames: what each waits for, and who handles its answer.

pub mod action;
pub mod attack;
pub mod claims;
pub mod facts;
pub mod march;
pub mod objectives;
pub mod reduction;
pub mod reinforcement;
pub mod ruling;
pub mod seals;
pub mod standing;
pub mod tokens;
pub mod turn;
pub mod withdrawal;

use super::orders::Order;
use super::setup::ids::{BlockId, CommandId, PositionId};
use super::setup::{Setup, UNION, side};
use super::state::{Battle, TokenId};
use crate::Seat;
use crate::play::{Input, Lot, Notes, Pending, Refusal, Strictness};
use attack::{artillery, close_combat, support};
use tokens::Debt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    // The turn.
    Duration,
    ActionPhase(Seat),
    /// The arrival token for this hour of the turn, counted from 1.
    Arrival(u8),
    /// An hour's arrival is known: the Union may earn an objective move.
    CountArrivals,
    ObjectiveMoves,
    EndOfTurn,

    // An action phase.
    DrawTokens {
        seat: Seat,
        count: u8,
    },
    TrimTray,
    /// Flips the side's new arrival tokens.
    Flip(Seat),
    Moves,
    Return {
        debt: Debt,
        count: u8,
    },
    /// Puts a revealed march or field works token on the used stack.
    Expend(TokenId),

    // An attack, after its declaration.
    Support(Seat),
    RevealTokens,
    /// The guns of this position take a target.
    Aim(PositionId),
    Bombardment,
    DefensiveFire,
    /// Reductions from defensive fire that are still to be taken.
    FireHits(u8),
    FinalAdvance,
    CloseCombat(usize),
    UsedTokens,
    AttackerWithdrawal,
    EndOfAttack,

    // Whatever needs a secret.
    Seal(Pool),
    RevealBlock(BlockId),
    RevealToken(Seat, TokenId),
    /// Reduces a block that has been revealed.
    Reduce(BlockId),
    /// Draws the reduced block that takes its place.
    Replace(BlockId, CommandId),
}

/// Things that their owner shuffles and seals together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pool {
    Tokens(Seat),
    Blocks(CommandId),
    ReducedBlocks(CommandId),
    Stack(PositionId),
}

impl Frame {
    /// `None` if the frame runs by itself.
    pub fn waits_for(self, setup: &Setup, battle: &Battle) -> Option<Pending> {
        let active = battle.action.seat;
        let decide = |seat, due: bool| due.then_some(Pending::Decide(seat));
        match self {
            Frame::Duration => decide(battle.first.other(), true),
            Frame::Moves => decide(active, true),
            Frame::Return { count, .. } => decide(active, count > 0),
            Frame::Support(seat) => decide(seat, true),
            Frame::Aim(at) => decide(active, !artillery::targets(setup, battle, at).is_empty()),
            Frame::AttackerWithdrawal => decide(active, battle.beaten(active).next().is_some()),
            Frame::ObjectiveMoves => decide(UNION, battle.objective_moves > 0),
            Frame::Arrival(hour) => {
                (!objectives::due(setup, battle, hour).is_empty()).then_some(Pending::Draw)
            }
            Frame::DrawTokens { seat, count } => {
                (count > 0 && !battle.armies[seat].pool.is_empty()).then_some(Pending::Draw)
            }
            Frame::Replace(..) => Some(Pending::Draw),
            Frame::Seal(pool) => pool.pending(setup, battle),
            Frame::RevealBlock(id) => {
                let block = &battle.blocks[id];
                let hidden = block.face.is_none() && block.stand().is_some();
                hidden.then_some(Pending::Open(block.seat, block.seal))
            }
            Frame::RevealToken(seat, id) => {
                let token = battle.token(seat, id).filter(|token| token.kind.is_none());
                token.map(|token| Pending::Open(seat, token.seal))
            }
            _ => None,
        }
    }

    fn run(self, setup: &Setup, battle: &mut Battle, notes: &mut Notes) {
        match self {
            Frame::ActionPhase(seat) => action::begin(battle, seat),
            Frame::CountArrivals => objectives::count_arrivals(setup, battle, notes),
            Frame::EndOfTurn => turn::end(setup, battle, notes),
            Frame::DrawTokens { seat, count } => tokens::refill(battle, seat, count, notes),
            Frame::TrimTray => tokens::trim(setup, battle),
            Frame::Flip(seat) => reinforcement::flip(setup, battle, seat),
            Frame::Expend(token) => tokens::expend(battle, battle.action.seat, token),
            Frame::RevealTokens => support::reveal(battle),
            Frame::Bombardment => artillery::bombard(setup, battle, notes),
            Frame::DefensiveFire => artillery::defensive_fire(setup, battle, notes),
            Frame::FireHits(hits) => artillery::take_hit(setup, battle, hits),
            Frame::FinalAdvance => close_combat::advance(setup, battle, notes),
            Frame::CloseCombat(number) => close_combat::resolve(setup, battle, number, notes),
            Frame::UsedTokens => attack::sort_tokens(battle, notes),
            Frame::EndOfAttack => battle.attack = attack::Attack::default(),
            Frame::Reduce(block) => reduction::reduce(setup, battle, block, notes),
            // The rest only wait, and here have nothing to wait for.
            _ => {}
        }
    }

    pub fn purpose(self, setup: &Setup, battle: &Battle) -> String {
        match self {
            Frame::Arrival(hour) => {
                format!("arrival token for hour {hour} of {}", battle.hours)
            }
            Frame::DrawTokens { seat, .. } => format!("{} battle token", side(seat)),
            Frame::Replace(id, _) => format!("reduced block for {}", battle.blocks[id].name()),
            Frame::Seal(pool) => pool.name(setup),
            Frame::RevealBlock(id) => format!("the face of {}", battle.blocks[id].name()),
            Frame::RevealToken(seat, id) => format!("{} token {id}", side(seat)),
            _ => String::new(),
        }
    }

    pub fn lots(self, setup: &Setup, battle: &Battle) -> Vec<Lot> {
        match self {
            Frame::Arrival(hour) => objectives::lots(setup, battle, hour),
            Frame::DrawTokens { seat, .. } => seals::lots(&battle.armies[seat].pool),
            Frame::Replace(_, command) => seals::lots(reduction::spares(battle, command)),
            _ => Vec::new(),
        }
    }

    pub fn check(
        self,
        setup: &Setup,
        battle: &Battle,
        order: &Order,
        strictness: Strictness,
    ) -> Result<(), Refusal> {
        let wanted = |rule, what: &str| Err(Refusal::by_rule(rule, format!("first {what}")));
        match (self, order) {
            (Frame::Duration, Order::Hours(hours)) => turn::check_hours(setup, battle, *hours),
            (Frame::Duration, _) => wanted(turn::RULE, "choose the turn's length with `hours`"),
            (Frame::Moves, _) => action::check(setup, battle, order, strictness),
            (Frame::Return { .. }, Order::Return(ids)) => tokens::check_return(battle, ids),
            (Frame::Return { debt, count }, _) => {
                wanted(debt.rule(), &format!("`return` {count} token(s)"))
            }
            (Frame::Support(seat), _) => support::check(setup, battle, seat, order, strictness),
            (Frame::Aim(from), Order::Bombard(target)) => {
                artillery::check_target(setup, battle, from, *target)
            }
            (Frame::Aim(_), _) => wanted(artillery::BOMBARDMENT, "choose a target with `bombard`"),
            (Frame::AttackerWithdrawal, _) => {
                withdrawal::check_repulsed(setup, battle, order, strictness)
            }
            (Frame::ObjectiveMoves, _) => objectives::check(setup, battle, order),
            _ => Err(Refusal::new("the game is not waiting for an order")),
        }
    }

    /// Takes the answer. A frame that wants more answers puts itself back.
    fn answer(
        self,
        setup: &Setup,
        battle: &mut Battle,
        input: Input<'_, Order>,
        notes: &mut Notes,
    ) {
        match (self, input) {
            (Frame::Duration, Input::Order(Order::Hours(hours), _)) => {
                turn::begin(setup, battle, *hours, notes);
            }
            (Frame::Moves, Input::Order(order, _)) => action::apply(setup, battle, order, notes),
            (Frame::Return { debt, count }, Input::Order(Order::Return(ids), _)) => {
                tokens::give_back(battle, debt, count, ids, notes);
            }
            (Frame::Support(seat), Input::Order(order, _)) => {
                support::apply(setup, battle, seat, order, notes);
            }
            (Frame::Aim(from), Input::Order(Order::Bombard(target), _)) => {
                battle.attack.aims.push((from, *target));
            }
            (Frame::AttackerWithdrawal, Input::Order(order, _)) => {
                battle.then([self]);
                withdrawal::apply(setup, battle, order, notes);
            }
            (Frame::ObjectiveMoves, Input::Order(order, _)) => {
                objectives::apply(setup, battle, order, notes);
            }
            (Frame::Arrival(hour), Input::Draw(lot)) => {
                objectives::receive(setup, battle, hour, lot, notes);
            }
            (Frame::DrawTokens { seat, count }, Input::Draw(lot)) => {
                tokens::draw(battle, seat, count, lot, notes);
            }
            (Frame::Replace(block, command), Input::Draw(lot)) => {
                reduction::replace(battle, block, command, lot);
            }
            (Frame::Seal(pool), Input::Sealed(seals)) => pool.take(setup, battle, seals, notes),
            (Frame::RevealBlock(block), Input::Opened(secret)) => {
                seals::reveal_block(setup, battle, block, secret, notes);
            }
            (Frame::RevealToken(seat, token), Input::Opened(secret)) => {
                seals::reveal_token(setup, battle, seat, token, secret, notes);
            }
            _ => battle.then([self]),
        }
    }
}

pub fn apply(setup: &Setup, battle: &mut Battle, input: Input<'_, Order>, notes: &mut Notes) {
    if let Some(frame) = battle.frames.pop() {
        frame.answer(setup, battle, input, notes);
    }
    run_on(setup, battle, notes);
}

/// Runs frames until one waits. Every turn waits for its duration, so this ends.
pub fn run_on(setup: &Setup, battle: &mut Battle, notes: &mut Notes) {
    objectives::change_hands(setup, battle, notes);
    while let Some(&frame) = battle.frames.last()
        && frame.waits_for(setup, battle).is_none()
    {
        battle.frames.pop();
        frame.run(setup, battle, notes);
        objectives::change_hands(setup, battle, notes);
    }
}
