//! An attack, from its declaration to the sorting of its tokens.

pub mod artillery;
pub mod close_combat;
pub mod declaration;
pub mod support;

use super::tokens;
use crate::kit::fact::{Each, Numbers, fields_are_facts};
use crate::rules::guns::field::ground;
use crate::rules::guns::prelude::*;

/// Empty between attacks. The attacker is the side whose action phase it is.
#[derive(Clone, Default)]
pub struct Attack {
    pub thrusts: Vec<Thrust>,
    /// For each thrust, the areas that it crosses. Empty until the attack is launched.
    pub crossings: Vec<Vec<AreaId>>,
    /// In the order in which they were declared.
    pub combats: Vec<Combat>,
    pub guns: Vec<Gun>,
    /// Each offensive position and its target.
    pub aims: Vec<(PositionId, PositionId)>,
}

/// The fight for one enemy position.
#[derive(Clone)]
pub struct Combat {
    pub at: PositionId,
    /// The area across which the lead comes.
    pub across: AreaId,
    /// The lead is first.
    pub attackers: Vec<BlockId>,
    pub defender: BlockId,
    pub defender_chosen: bool,
    /// Bombardment hits on the blocks here.
    pub bombarded: u8,
    pub from_rear: bool,
    pub won: bool,
}

/// A token placed in support. It stays in its tray until the attack ends.
#[derive(Clone, Copy)]
pub struct Gun {
    pub seat: Seat,
    pub token: TokenId,
    pub at: PositionId,
    pub hit: bool,
}

impl Attack {
    pub fn guns_of(&self, seat: Seat) -> impl Iterator<Item = &Gun> + Clone {
        self.guns.iter().filter(move |gun| gun.seat == seat)
    }

    /// The positions in which a side has tokens, each once.
    pub fn batteries(&self, seat: Seat) -> Vec<PositionId> {
        distinct(self.guns_of(seat).map(|gun| gun.at))
    }

    pub fn crosses(&self, area: AreaId) -> bool {
        self.crossings
            .iter()
            .flatten()
            .any(|crossed| *crossed == area)
    }

    /// Whether it crosses the field of fire of blocks that stand so.
    pub fn crosses_field_of(&self, map: &Map, stand: Stand) -> bool {
        let mut areas = map.front(stand).field.iter();
        areas.any(|area| self.crosses(*area))
    }
}

fn distinct(positions: impl Iterator<Item = PositionId>) -> Vec<PositionId> {
    let mut positions: Vec<PositionId> = positions.collect();
    positions.sort();
    positions.dedup();
    positions
}

fn start(state: &State, thrust: &Thrust) -> Option<PositionId> {
    Some(state.blocks[*thrust.blocks.first()?].holding()?.at)
}

/// The areas that a thrust will cross.
pub fn crossing(map: &Map, state: &State, thrust: &Thrust) -> Vec<AreaId> {
    let walk = |from| ground::walk(map, declaration::RULE, from, &thrust.path).ok();
    let steps = start(state, thrust).and_then(walk).unwrap_or_default();
    steps.iter().map(|step| step.across).collect()
}

/// Used tokens: the attacker expends all, the defender those that were hit, and each side draws one
/// for every two.
pub fn sort_tokens(battle: &mut Battle<'_>) {
    let attacker = battle.state.action.seat;
    let draws = [attacker, attacker.other()].map(|seat| {
        let guns = battle.state.attack.guns_of(seat);
        let spent = guns.filter(|gun| seat == attacker || gun.hit);
        let spent: Vec<TokenId> = spent.map(|gun| gun.token).collect();
        spent
            .iter()
            .for_each(|id| tokens::expend(battle, seat, *id));
        let count = spent.len() as u8 / 2;
        if !spent.is_empty() {
            let (side, spent) = (side_name(seat), tokens::in_words(spent.len()));
            battle.say(|_| format!("The {side} player expends {spent}, and draws {count}"));
        }
        Frame::DrawTokens { seat, count }
    });
    battle.state.attack.guns.clear();
    battle.state.then(draws);
}

// `State::facts` adds a combat's area and attackers.
fields_are_facts! {
    Attack { thrusts, crossings, combats, guns, aims } =>
        (thrusts, crossings, combats, guns, aims.len(), Each(aims.iter().map(Numbers))),
    Thrust { blocks, path } => (blocks, path),
    Path { via, to } => Numbers((Each(via), to)),
    Combat { at, defender, defender_chosen, bombarded, from_rear, won, across: _, attackers: _ } =>
        (at, defender, defender_chosen, bombarded, from_rear, won),
    Gun { seat, token, at, hit },
}
