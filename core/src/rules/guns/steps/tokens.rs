//! Battle tokens: drawing them, returning them and expending them.

use super::action::{ATTACK_MOVES, GENERAL_ORDERS};
use super::{Frame, Pool};
use crate::Seat;
use crate::play::{Note, Notes, Refusal};
use crate::rules::guns::setup::{Setup, side};
use crate::rules::guns::state::{Battle, Token, TokenId};

const RULE: &str = "Action Phase 1, Draw Battle Tokens";

/// Why tokens must leave a tray.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Debt {
    NoAttack,
    Withdrawal,
    HoldAgain,
    /// Stand-in.
    FullTray,
}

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
    pub fn count(self, battle: &Battle) -> u8 {
        let held = battle.armies[battle.action.seat].tray.len() as u8;
        match self {
            Debt::HoldAgain => held.min(2),
            _ => held.div_ceil(2),
        }
    }
}

pub fn charge(battle: &mut Battle, debt: Debt) {
    let count = debt.count(battle);
    battle.then([Frame::Return { debt, count }]);
}

pub fn trim(setup: &Setup, battle: &mut Battle) {
    let held = battle.armies[battle.action.seat].tray.len() as u8;
    let (debt, count) = (Debt::FullTray, held.saturating_sub(setup.figures.tray));
    battle.then([Frame::Return { debt, count }]);
}

pub fn draw(battle: &mut Battle, seat: Seat, count: u8, lot: usize, notes: &mut Notes) {
    let army = &mut battle.armies[seat];
    let seal = army.pool.remove(lot.min(army.pool.len() - 1));
    army.tokens_drawn += 1;
    let (id, kind) = (TokenId(army.tokens_drawn), None);
    army.tray.push(Token { id, seal, kind });
    notes.add(|| Note::new(format!("The {} player draws {id}", side(seat))));
    let count = count - 1;
    battle.then([Frame::DrawTokens { seat, count }]);
}

/// Stand-in: when the pool is empty, the used tokens make a new one.
pub fn refill(battle: &mut Battle, seat: Seat, count: u8, notes: &mut Notes) {
    let used = &mut battle.armies[seat].used;
    if count > 0 && !used.is_empty() {
        used.clear();
        let text = || format!("The used {} tokens go back into the pool", side(seat));
        notes.add(|| Note::new(text()).stand_in(true));
        battle.then([
            Frame::Seal(Pool::Tokens(seat)),
            Frame::DrawTokens { seat, count },
        ]);
    }
}

/// Each token must be in the tray, and named once.
pub fn check_held(battle: &Battle, seat: Seat, ids: &[TokenId]) -> Result<(), Refusal> {
    for (earlier, id) in ids.iter().enumerate() {
        if battle.token(seat, *id).is_none() {
            return Err(Refusal::new(format!("{id} is not in your tray")));
        }
        if ids[..earlier].contains(id) {
            return Err(Refusal::new(format!("{id} cannot be used twice")));
        }
    }
    Ok(())
}

pub fn check_return(battle: &Battle, ids: &[TokenId]) -> Result<(), Refusal> {
    check_held(battle, battle.action.seat, ids)
}

/// Tokens that pay for an order go back into the pool, which is then sealed anew so that nobody can
/// follow them. Those that overflow the tray go face down on the used stack.
pub fn give_back(battle: &mut Battle, debt: Debt, owed: u8, ids: &[TokenId], notes: &mut Notes) {
    let seat = battle.action.seat;
    let count = owed.saturating_sub(ids.len() as u8);
    notes.add(|| {
        let (side, count, why) = (side(seat), ids.len(), debt.reason());
        Note::new(format!("The {side} player returns {count} token(s) {why}"))
            .stand_in(debt == Debt::FullTray)
    });
    if debt == Debt::FullTray {
        ids.iter().for_each(|id| expend(battle, seat, *id));
    } else {
        battle.armies[seat]
            .tray
            .retain(|token| !ids.contains(&token.id));
        if count == 0 {
            battle.armies[seat].pool.clear();
            battle.then([Frame::Seal(Pool::Tokens(seat))]);
        }
    }
    battle.then([Frame::Return { debt, count }]);
}

pub fn expend(battle: &mut Battle, seat: Seat, id: TokenId) {
    let army = &mut battle.armies[seat];
    army.used
        .extend(army.tray.extract_if(.., |token| token.id == id));
}
