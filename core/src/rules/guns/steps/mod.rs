//! The sequence of play as a stack of frames: what each waits for, and who handles its answer.

pub mod action;
pub mod attack;
pub mod claims;
pub mod march;
pub mod objectives;
pub mod reduction;
pub mod reinforcement;
pub mod ruling;
pub mod seals;
pub mod standing;
pub mod tokens;
pub mod turn;
pub mod victory;
pub mod withdrawal;

use super::prelude::*;
use crate::kit::context;
use crate::kit::fact::variants_are_facts;
use crate::play::Input;
use attack::{artillery, close_combat, support};
use tokens::Debt;

pub type Battle<'a> = context::Battle<'a, Setup, State>;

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

variants_are_facts!(Frame {
    Duration => (0, 0, 0),
    ActionPhase(seat) => (1, seat, 0),
    Arrival(hour) => (2, hour, 0),
    CountArrivals => (3, 0, 0),
    ObjectiveMoves => (4, 0, 0),
    EndOfTurn => (5, 0, 0),
    DrawTokens { seat, count } => (6, seat, count),
    TrimTray => (7, 0, 0),
    Flip(seat) => (8, seat, 0),
    Moves => (9, 0, 0),
    Return { debt, count } => (10, debt, count),
    Expend(token) => (11, token, 0),
    Support(seat) => (12, seat, 0),
    RevealTokens => (13, 0, 0),
    Aim(from) => (14, from, 0),
    Bombardment => (15, 0, 0),
    DefensiveFire => (16, 0, 0),
    FireHits(hits) => (17, hits, 0),
    FinalAdvance => (18, 0, 0),
    CloseCombat(number) => (19, number, 0),
    UsedTokens => (20, 0, 0),
    AttackerWithdrawal => (21, 0, 0),
    EndOfAttack => (22, 0, 0),
    RevealBlock(block) => (27, block, 0),
    RevealToken(seat, token) => (28, seat, token),
    Reduce(block) => (29, block, 0),
    Replace(block, command) => (30, block, command),
    Seal(pool) => pool,
});

/// Things that their owner shuffles and seals together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pool {
    Tokens(Seat),
    Blocks(CommandId),
    ReducedBlocks(CommandId),
    Stack(PositionId),
}

variants_are_facts!(Pool {
    Tokens(seat) => (23, seat, 0),
    Blocks(command) => (24, command, 0),
    ReducedBlocks(command) => (25, command, 0),
    Stack(at) => (26, at, 0),
});

impl Frame {
    /// `None` if the frame runs by itself.
    pub fn waits_for(self, field: Field<'_>) -> Option<Pending> {
        let active = field.state.action.seat;
        let decide = |seat, due: bool| due.then_some(Pending::Decide(seat));
        match self {
            Frame::Duration => decide(field.state.first.other(), true),
            Frame::Moves => decide(active, true),
            Frame::Return { count, .. } => decide(active, count > 0),
            Frame::Support(seat) => decide(seat, true),
            Frame::Aim(at) => decide(active, !artillery::targets(field, at).is_empty()),
            Frame::AttackerWithdrawal => {
                decide(active, field.state.beaten(active).next().is_some())
            }
            Frame::ObjectiveMoves => decide(UNION, field.state.objective_moves > 0),
            Frame::Arrival(hour) => {
                (!objectives::due(field, hour).is_empty()).then_some(Pending::Draw)
            }
            Frame::DrawTokens { seat, count } => {
                (count > 0 && !field.state.armies[seat].pool.is_empty()).then_some(Pending::Draw)
            }
            Frame::Replace(..) => Some(Pending::Draw),
            Frame::Seal(pool) => pool.pending(field),
            Frame::RevealBlock(id) => {
                let block = &field.state.blocks[id];
                let hidden = block.face.is_none() && block.stand().is_some();
                hidden.then_some(Pending::Open(block.seat, block.seal))
            }
            Frame::RevealToken(seat, id) => {
                let token = field
                    .state
                    .token(seat, id)
                    .filter(|token| token.kind.is_none());
                token.map(|token| Pending::Open(seat, token.seal))
            }
            _ => None,
        }
    }

    fn run(self, battle: &mut Battle<'_>) {
        match self {
            Frame::ActionPhase(seat) => action::begin(battle, seat),
            Frame::CountArrivals => objectives::count_arrivals(battle),
            Frame::EndOfTurn => turn::end(battle),
            Frame::DrawTokens { seat, count } => tokens::refill(battle, seat, count),
            Frame::TrimTray => tokens::trim(battle),
            Frame::Flip(seat) => reinforcement::flip(battle, seat),
            Frame::Expend(token) => tokens::expend(battle, battle.state.action.seat, token),
            Frame::RevealTokens => support::reveal(battle),
            Frame::Bombardment => artillery::bombard(battle),
            Frame::DefensiveFire => artillery::defensive_fire(battle),
            Frame::FireHits(hits) => artillery::take_hit(battle, hits),
            Frame::FinalAdvance => close_combat::advance(battle),
            Frame::CloseCombat(number) => close_combat::resolve(battle, number),
            Frame::UsedTokens => attack::sort_tokens(battle),
            Frame::EndOfAttack => battle.state.attack = attack::Attack::default(),
            Frame::Reduce(block) => reduction::reduce(battle, block),
            // The rest only wait, and here have nothing to wait for.
            _ => {}
        }
    }

    pub fn purpose(self, field: Field<'_>) -> String {
        match self {
            Frame::Arrival(hour) => {
                format!("arrival token for hour {hour} of {}", field.state.hours)
            }
            Frame::DrawTokens { seat, .. } => format!("{} battle token", side_name(seat)),
            Frame::Replace(id, _) => format!("reduced block for {}", field.state.blocks[id].name()),
            Frame::Seal(pool) => pool.name(field.setup),
            Frame::RevealBlock(id) => format!("the face of {}", field.state.blocks[id].name()),
            Frame::RevealToken(seat, id) => format!("{} token {id}", side_name(seat)),
            _ => String::new(),
        }
    }

    pub fn lots(self, field: Field<'_>) -> Vec<Lot> {
        match self {
            Frame::Arrival(hour) => objectives::lots(field, hour),
            Frame::DrawTokens { seat, .. } => seals::lots(&field.state.armies[seat].pool),
            Frame::Replace(_, command) => seals::lots(reduction::spares(field.state, command)),
            _ => Vec::new(),
        }
    }

    pub fn check(self, field: Field<'_>, order: &Order, strictness: Strictness) -> Ruled {
        let wanted = |rule, what: &str| refuse!(rule, "first {what}");
        match (self, order) {
            (Frame::Duration, Order::Hours(hours)) => turn::check_hours(field, *hours),
            (Frame::Duration, _) => wanted(turn::RULE, "choose the turn's length with `hours`"),
            (Frame::Moves, _) => action::check(field, order, strictness),
            (Frame::Return { debt, count }, Order::Return(ids)) => {
                tokens::check_return(field, debt, count, ids)
            }
            (Frame::Return { debt, count }, _) => wanted(
                debt.rule(),
                &format!("`return` {}", tokens::in_words(count)),
            ),
            (Frame::Support(seat), _) => support::check(field, seat, order, strictness),
            (Frame::Aim(from), Order::Bombard(target)) => {
                artillery::check_target(field, from, *target)
            }
            (Frame::Aim(_), _) => wanted(artillery::BOMBARDMENT, "choose a target with `bombard`"),
            (Frame::AttackerWithdrawal, _) => withdrawal::check_repulsed(field, order, strictness),
            (Frame::ObjectiveMoves, _) => objectives::check(field, order),
            _ => Err(Refusal::new("the game is not waiting for an order")),
        }
    }

    /// Takes the answer. A frame that wants more answers puts itself back.
    fn answer(self, battle: &mut Battle<'_>, input: Input<'_, Order>) {
        match (self, input) {
            (Frame::Duration, Input::Order(Order::Hours(hours), _)) => {
                turn::begin(battle, *hours);
            }
            (Frame::Moves, Input::Order(order, _)) => action::apply(battle, order),
            (Frame::Return { debt, count }, Input::Order(Order::Return(ids), _)) => {
                tokens::give_back(battle, debt, count, ids);
            }
            (Frame::Support(seat), Input::Order(order, _)) => {
                support::apply(battle, seat, order);
            }
            (Frame::Aim(from), Input::Order(Order::Bombard(target), _)) => {
                battle.state.attack.aims.push((from, *target));
            }
            (Frame::AttackerWithdrawal, Input::Order(order, _)) => {
                battle.state.then([self]);
                withdrawal::apply(battle, order);
            }
            (Frame::ObjectiveMoves, Input::Order(order, _)) => {
                objectives::apply(battle, order);
            }
            (Frame::Arrival(hour), Input::Draw(lot)) => {
                objectives::receive(battle, hour, lot);
            }
            (Frame::DrawTokens { seat, count }, Input::Draw(lot)) => {
                tokens::draw(battle, seat, count, lot);
            }
            (Frame::Replace(block, command), Input::Draw(lot)) => {
                reduction::replace(battle, block, command, lot);
            }
            (Frame::Seal(pool), Input::Sealed(seals)) => pool.take(battle, seals),
            (Frame::RevealBlock(block), Input::Opened(secret)) => {
                seals::reveal_block(battle, block, secret);
            }
            (Frame::RevealToken(seat, token), Input::Opened(secret)) => {
                seals::reveal_token(battle, seat, token, secret);
            }
            _ => battle.state.then([self]),
        }
    }
}

pub fn apply(battle: &mut Battle<'_>, input: Input<'_, Order>) {
    if let Some(frame) = battle.state.frames.pop() {
        frame.answer(battle, input);
    }
    run_on(battle);
}

/// Runs frames until one waits. Every turn waits for its duration, so this ends.
pub fn run_on(battle: &mut Battle<'_>) {
    objectives::change_hands(battle);
    while let Some(&frame) = battle.state.frames.last()
        && frame.waits_for(battle.field()).is_none()
    {
        battle.state.frames.pop();
        frame.run(battle);
        objectives::change_hands(battle);
    }
}

pub fn is_settled(state: &State) -> bool {
    let reducing = |frame: &Frame| matches!(frame, Frame::Reduce(_) | Frame::Replace(..));
    state.attack.thrusts.is_empty() && !state.frames.iter().any(reducing)
}
