//! How the bot that plays to win attacks, defends and spends its tokens.

use std::cmp::Reverse;

use super::manoeuvre::wanted;
use crate::rules::guns::prelude::*;
use crate::rules::guns::show::options::Options;
use crate::rules::guns::steps::action::Action;
use crate::rules::guns::steps::attack::artillery::FULL_POINTS;
use crate::rules::guns::steps::attack::{self, close_combat, declaration};
use crate::rules::guns::steps::claims;

/// What a block brings to a close combat as lead. A hidden one is taken to be whole.
pub fn might(options: &Options<'_>, id: BlockId) -> i32 {
    let Field { setup, state, .. } = options.ground.field;
    let face = state.blocks[id].seen(setup, options.known);
    face.map_or(declaration::LEAD_STRENGTH.into(), |face| {
        let face = &setup.faces[face];
        i32::from(face.strength) + 2 * i32::from(face.iron_brigade)
    })
}

/// The strength of a token, if it matches one of these blocks.
fn serves(
    options: &Options<'_>,
    token: &Token,
    mut blocks: impl Iterator<Item = BlockId>,
) -> Option<u8> {
    let Field { setup, state, .. } = options.ground.field;
    let kind = token.seen(setup, options.known)?;
    let matches = |id: BlockId| {
        let face = state.blocks[id].seen(setup, options.known);
        face.is_some_and(|face| claims::matches(setup, kind, face))
    };
    blocks.any(matches).then_some(setup.kinds[kind].strength)
}

/// The likely close combat result, in halves.
fn prospect(options: &Options<'_>, thrust: &Thrust) -> Option<i32> {
    let field @ Field { setup, state, .. } = options.ground.field;
    let seat = options.ground.seat;
    let (map, at) = (&setup.map, thrust.path.to);
    let across = attack::crossing(map, state, thrust).pop()?;
    let (from, (_, theirs)) = (state.blocks[thrust.blocks[0]].holding()?, state.holder(at)?);
    let frontal = theirs.facing == across;
    let defence = state
        .stack(at)
        .map(|id| might(options, id))
        .max()
        .filter(|_| frontal);
    let situation = close_combat::situation(field, at, across, &thrust.blocks);
    let ground: i32 = situation.iter().map(|(_, value)| value).sum();
    let tray = state.armies[seat].tray.iter();
    let guns: u8 = tray
        .filter_map(|token| serves(options, token, state.stack(from.at)))
        .sum();
    let bombards = map.bears_on(from, at) && guns >= FULL_POINTS;
    let answered = frontal && state.armies[seat.other()].tray.len() > 2;
    let lead = i32::from(declaration::LEAD_STRENGTH);
    Some(2 * (lead - defence.unwrap_or(0) + ground) + i32::from(bombards) - i32::from(answered))
}

/// The best attack that is worth making.
pub fn attack(options: &Options<'_>, stream: &mut Stream) -> Option<Order> {
    let Field { setup, state, .. } = options.ground.field;
    let seat = options.ground.seat;
    let thrusts = options.thrusts();
    if thrusts.is_empty() {
        return None;
    }
    let distances = setup.map.distances(wanted(state, seat));
    let guards = |thrust: &Thrust| {
        let from = state.blocks[thrust.blocks[0]]
            .holding()
            .map(|stand| stand.at);
        let emptied = |at: PositionId| state.stack(at).count() == thrust.blocks.len();
        state
            .objectives
            .iter()
            .any(|o| Some(o.at) == from && emptied(o.at))
    };
    let mut scored: Vec<(i32, Thrust)> = Vec::new();
    for thrust in thrusts.into_iter().filter(|thrust| !guards(thrust)) {
        let away = i32::from(distances.cost(thrust.path.to).min(6));
        // Time is the Union's friend, so the Confederates trade blows for ground that matters.
        let least = match (seat == CONFEDERATE, away) {
            (true, 0) => -3,
            (true, 1..=3) | (false, 0) => -1,
            (true, _) => 1,
            (false, _) => 3,
        };
        if let Some(prospect) = prospect(options, &thrust).filter(|halves| *halves >= least) {
            let size = if away == 0 { 1 } else { -1 } * thrust.blocks.len() as i32;
            let score = 3 * prospect.min(4) - 4 * away + size + stream.below(3) as i32;
            scored.push((score, thrust));
        }
    }
    scored.sort_by_key(|(score, _)| Reverse(*score));
    let mut attacks = scored
        .into_iter()
        .map(|(_, thrust)| Order::Attack(vec![thrust]));
    attacks.find(|order| options.legal(order))
}

/// Attack, if an attack would be worth making from here.
pub fn declare(options: &Options<'_>, stream: &mut Stream) -> Option<Order> {
    let Field { setup, state, .. } = options.ground.field;
    let seat = options.ground.seat;
    let mut next_turn = state.clone();
    next_turn.action = Action::new(seat);
    next_turn.armies[seat].orders = GeneralOrders::Attack;
    next_turn
        .blocks
        .iter_mut()
        .for_each(|block| block.moved = Moved::NOT);
    let supplied = state.armies[seat].tray.len() >= 3;
    let eager = supplied
        && attack(
            &Options::new(Field::new(setup, &next_turn), options.known),
            stream,
        )
        .is_some();
    let first = if eager {
        GeneralOrders::Attack
    } else {
        GeneralOrders::Hold
    };
    let choices = [first].into_iter().chain(GeneralOrders::ALL);
    choices
        .map(Order::Declare)
        .find(|order| options.legal(order))
}

/// Gives up the tokens that are of least use to the blocks on the board.
pub fn discard(options: &Options<'_>, count: u8) -> Order {
    let Field { setup, state, .. } = options.ground.field;
    let seat = options.ground.seat;
    let mut tray = state.armies[seat].tray.clone();
    let in_play = state
        .blocks_of(seat)
        .filter_map(|(id, block)| block.holding().map(|s| (id, s)));
    let engaged = in_play
        .clone()
        .filter(|(_, stand)| options.ground.under_fire(stand.at));
    tray.sort_by_cached_key(|token| {
        let role = token
            .seen(setup, options.known)
            .map(|kind| &setup.kinds[kind].role);
        (
            serves(options, token, engaged.clone().map(|(id, _)| id)),
            serves(options, token, in_play.clone().map(|(id, _)| id)),
            role == Some(&Role::FieldWorks),
        )
    });
    Order::Return(
        tray.iter()
            .take(count.into())
            .map(|token| token.id)
            .collect(),
    )
}

/// Leads with the best block, and brings each useful position up to full strength.
pub fn support(options: &Options<'_>, seat: Seat) -> Option<Order> {
    let Field { setup, state, .. } = options.ground.field;
    let attacking = seat == state.action.seat;
    let strength = |id: TokenId| {
        let kind = state
            .token(seat, id)
            .and_then(|token| token.seen(setup, options.known));
        kind.map_or(0, |kind| setup.kinds[kind].strength)
    };
    let placed = |at: PositionId| -> u8 {
        let here = state.attack.guns_of(seat).filter(|gun| gun.at == at);
        here.map(|gun| strength(gun.token)).sum()
    };
    let in_range = |at: PositionId| {
        let mut targets = state.attack.combats.iter();
        state
            .holder(at)
            .is_some_and(|(_, stand)| targets.any(|c| setup.map.bears_on(stand, c.at)))
    };
    let orders = options.all();
    let may_end = orders.contains(&Order::Ready);
    let score = |order: &Order| match order {
        Order::Lead(block) => 100 + might(options, *block),
        Order::Support(guns) => {
            let (token, at) = guns[0];
            let useful = !attacking || in_range(at) && state.attack.guns_of(seat).count() < 3;
            let missing = FULL_POINTS.saturating_sub(placed(at));
            match strength(token).min(missing) {
                adds @ 1.. if useful => {
                    10 * i32::from(adds + placed(at)) - i32::from(strength(token))
                }
                _ if may_end => -1,
                _ => 1,
            }
        }
        _ => 0,
    };
    orders.iter().max_by_key(|order| score(order)).cloned()
}
