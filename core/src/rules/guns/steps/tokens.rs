//! Battle tokens: drawing them, returning them and expending them.

use super::action::{ATTACK_MOVES, GENERAL_ORDERS};
use crate::kit::fact::numbers_are_facts;
use crate::rules::guns::prelude::*;

const RULE: &str = "Action Phase 1, Draw Battle Tokens";
/// The price of Hold orders again, after a mandatory withdrawal.
pub const HOLD_AGAIN: u8 = 2;

/// Why tokens must leave a tray.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Debt {
    NoAttack,
    Withdrawal,
    HoldAgain,
    /// Stand-in.
    FullTray,
}

numbers_are_facts!(Debt);

impl Debt {
    pub fn rule(self) -> &'static str {
        match self {
            Debt::NoAttack => ATTACK_MOVES,
            Debt::Withdrawal | Debt::HoldAgain => GENERAL_ORDERS,
            Debt::FullTray => RULE,
        }
    }

    pub fn reason(self) -> &'static str {
        match self {
            Debt::NoAttack => "for making no attack",
            Debt::Withdrawal => "for declaring Withdrawal",
            Debt::HoldAgain => "for holding again after a mandatory withdrawal",
            Debt::FullTray => "that the tray cannot hold",
        }
    }

    /// What an order costs the active side. "At least half" rounds up.
    pub fn count(self, state: &State) -> u8 {
        let held = state.armies[state.action.seat].tray.len() as u8;
        match self {
            Debt::HoldAgain => held.min(HOLD_AGAIN),
            _ => held.div_ceil(2),
        }
    }
}

/// "1 token", "2 tokens".
pub fn in_words(count: impl Into<usize>) -> String {
    counted(count.into() as i64, "token", "tokens")
}

pub fn charge(battle: &mut Battle<'_>, debt: Debt) {
    let count = debt.count(battle.state);
    battle.state.then([Frame::Return { debt, count }]);
}

pub fn trim(battle: &mut Battle<'_>) {
    let held = battle.state.armies[battle.state.action.seat].tray.len() as u8;
    let (debt, count) = (
        Debt::FullTray,
        held.saturating_sub(battle.setup.figures.tray),
    );
    battle.state.then([Frame::Return { debt, count }]);
}

pub fn draw(battle: &mut Battle<'_>, seat: Seat, count: u8, lot: usize) {
    let army = &mut battle.state.armies[seat];
    let seal = army.pool.remove(lot.min(army.pool.len() - 1));
    army.tokens_drawn += 1;
    let (id, kind) = (TokenId(army.tokens_drawn), None);
    army.tray.push(Token { id, seal, kind });
    battle.say(|_| format!("The {} player draws {id}", side_name(seat)));
    let count = count - 1;
    battle.state.then([Frame::DrawTokens { seat, count }]);
}

/// Stand-in: when the pool is empty, the used tokens make a new one.
pub fn refill(battle: &mut Battle<'_>, seat: Seat, count: u8) {
    let used = &mut battle.state.armies[seat].used;
    if count > 0 && !used.is_empty() {
        used.clear();
        let text = || format!("The used {} tokens go back into the pool", side_name(seat));
        battle.note(|_| Note::new(text()).stand_in(true));
        battle.state.then([
            Frame::Seal(Pool::Tokens(seat)),
            Frame::DrawTokens { seat, count },
        ]);
    }
}

/// Each token must be in the tray, and named once.
pub fn check_held(state: &State, seat: Seat, ids: &[TokenId]) -> Ruled {
    for (earlier, id) in ids.iter().enumerate() {
        if state.token(seat, *id).is_none() {
            return Err(Refusal::new(format!("{id} is not in your tray")));
        }
        if ids[..earlier].contains(id) {
            return Err(Refusal::new(format!("{id} cannot be used twice")));
        }
    }
    Ok(())
}

pub fn check_return(field: Field<'_>, debt: Debt, owed: u8, ids: &[TokenId]) -> Ruled {
    check_held(field.state, field.state.action.seat, ids)?;
    // The aid's other prices are "at least", and this one is not.
    if field.setup.revision >= 2 && debt == Debt::HoldAgain && ids.len() > owed.into() {
        return refuse!(
            debt.rule(),
            "holding again costs just {HOLD_AGAIN} tokens, so `return` {owed} now"
        );
    }
    Ok(())
}

/// Tokens that pay for an order go back into the pool, which is then sealed anew so that nobody can
/// follow them. Those that overflow the tray go face down on the used stack.
pub fn give_back(battle: &mut Battle<'_>, debt: Debt, owed: u8, ids: &[TokenId]) {
    let seat = battle.state.action.seat;
    let count = owed.saturating_sub(ids.len() as u8);
    battle.note(|_| {
        let (side, count, why) = (side_name(seat), in_words(ids.len()), debt.reason());
        Note::new(format!("The {side} player returns {count} {why}"))
            .stand_in(debt == Debt::FullTray)
    });
    if debt == Debt::FullTray {
        ids.iter().for_each(|id| expend(battle, seat, *id));
    } else {
        battle.state.armies[seat]
            .tray
            .retain(|token| !ids.contains(&token.id));
        if count == 0 {
            battle.state.armies[seat].pool.clear();
            battle.state.then([Frame::Seal(Pool::Tokens(seat))]);
        }
    }
    battle.state.then([Frame::Return { debt, count }]);
}

/// Reveals the active side's march or field works token, and then expends it.
pub fn play(battle: &mut Battle<'_>, id: TokenId) {
    let reveal = Frame::RevealToken(battle.state.action.seat, id);
    battle.state.then([reveal, Frame::Expend(id)]);
}

pub fn expend(battle: &mut Battle<'_>, seat: Seat, id: TokenId) {
    let army = &mut battle.state.armies[seat];
    army.used
        .extend(army.tray.extract_if(.., |token| token.id == id));
}
