//! The public state as a list of numbers, for its digest. Frozen with the revision.

use super::{Frame, Pool};
use crate::play::{Digest, SealId};
use crate::rules::guns::setup::Stand;
use crate::rules::guns::state::{Army, Block, Moved, Place, State, Token};

fn list<T>(digest: &mut Digest, items: &[T], write: impl Fn(&mut Digest, &T)) {
    digest.count(items.len());
    for item in items {
        write(digest, item);
    }
}

fn ids<T: Copy + Into<usize>>(digest: &mut Digest, ids: &[T]) {
    list(digest, ids, |digest, id| _ = digest.count((*id).into()));
}

fn seals(digest: &mut Digest, seals: &[SealId]) {
    list(digest, seals, |digest, seal| _ = digest.number(seal.0));
}

fn stand(digest: &mut Digest, stand: &Stand) {
    digest.number(stand.at.0).number(stand.facing.0);
}

fn token(digest: &mut Digest, token: &Token) {
    digest.number(token.id.0).number(token.seal.0);
    ids(digest, token.kind.as_slice());
}

fn army(digest: &mut Digest, army: &Army) {
    digest
        .text(army.orders.name())
        .number(army.attacked_or_withdrew);
    digest.number(army.tokens_drawn).number(army.reductions);
    seals(digest, &army.pool);
    list(digest, &army.tray, token);
    list(digest, &army.used, token);
}

fn block(digest: &mut Digest, block: &Block) {
    digest.number(block.arrived_with.0).number(block.seal.0);
    ids(digest, block.face.as_slice());
    digest.number(match block.place {
        Place::Waiting => 0,
        Place::Holding(_) => 1,
        Place::Storming(_) => 2,
        Place::Beaten(_) => 3,
        Place::Eliminated => 4,
    });
    list(digest, block.stand().as_slice(), stand);
    digest.number(match block.moved {
        Moved::Hours(hours) => hours.into(),
        Moved::Marched => -1,
        Moved::Attacked => -2,
    });
}

fn frame(digest: &mut Digest, frame: &Frame) {
    let (tag, first, second): (u8, u16, u16) = match *frame {
        Frame::Duration => (0, 0, 0),
        Frame::ActionPhase(seat) => (1, seat as u16, 0),
        Frame::Arrival(hour) => (2, hour.into(), 0),
        Frame::CountArrivals => (3, 0, 0),
        Frame::ObjectiveMoves => (4, 0, 0),
        Frame::EndOfTurn => (5, 0, 0),
        Frame::DrawTokens { seat, count } => (6, seat as u16, count.into()),
        Frame::TrimTray => (7, 0, 0),
        Frame::Flip(seat) => (8, seat as u16, 0),
        Frame::Moves => (9, 0, 0),
        Frame::Return { debt, count } => (10, debt as u16, count.into()),
        Frame::Expend(token) => (11, token.0, 0),
        Frame::Support(seat) => (12, seat as u16, 0),
        Frame::RevealTokens => (13, 0, 0),
        Frame::Aim(from) => (14, from.0, 0),
        Frame::Bombardment => (15, 0, 0),
        Frame::DefensiveFire => (16, 0, 0),
        Frame::FireHits(hits) => (17, hits.into(), 0),
        Frame::FinalAdvance => (18, 0, 0),
        Frame::CloseCombat(number) => (19, number as u16, 0),
        Frame::UsedTokens => (20, 0, 0),
        Frame::AttackerWithdrawal => (21, 0, 0),
        Frame::EndOfAttack => (22, 0, 0),
        Frame::Seal(Pool::Tokens(seat)) => (23, seat as u16, 0),
        Frame::Seal(Pool::Blocks(command)) => (24, command.0, 0),
        Frame::Seal(Pool::ReducedBlocks(command)) => (25, command.0, 0),
        Frame::Seal(Pool::Stack(at)) => (26, at.0, 0),
        Frame::RevealBlock(block) => (27, block.0, 0),
        Frame::RevealToken(seat, token) => (28, seat as u16, token.0),
        Frame::Reduce(block) => (29, block.0, 0),
        Frame::Replace(block, command) => (30, block.0, command.0),
    };
    digest.number(tag).number(first).number(second);
}

pub fn write(state: &State, digest: &mut Digest) {
    list(digest, &state.frames, frame);
    digest
        .number(state.turn)
        .count(state.day)
        .number(state.hour)
        .number(state.hours);
    digest
        .number(state.first as u8)
        .number(state.next_first as u8);
    digest
        .number(state.short_turn)
        .number(state.objective_moves);
    digest.number(state.winner.map_or(-1, |seat| seat as i8));
    list(digest, &state.armies.0, army);
    list(digest, &state.blocks, block);
    list(digest, &state.received, |digest, arrival| {
        digest.number(arrival.command.0).number(arrival.flipped);
        seals(digest, &arrival.spares);
    });
    ids(digest, &state.lost);
    list(digest, &state.field_works, stand);
    list(digest, &state.objectives, |digest, objective| {
        digest.number(objective.at.0).number(objective.holder as u8);
    });

    let action = &state.action;
    digest.number(action.seat as u8).text(action.step.name());
    digest
        .number(action.attacked)
        .number(action.withdrew)
        .number(action.mandatory_withdrawal);
    digest.number(action.off_road).number(action.hastened);
    ids(digest, &action.entries);
    ids(digest, &action.turned);
    ids(digest, &action.shuffled);

    let attack = &state.attack;
    list(digest, &attack.thrusts, |digest, thrust| {
        ids(digest, &thrust.blocks);
        ids(digest, &thrust.path.positions().collect::<Vec<_>>());
    });
    list(digest, &attack.crossings, |digest, areas| {
        ids(digest, areas)
    });
    list(digest, &attack.combats, |digest, combat| {
        digest
            .number(combat.at.0)
            .number(combat.defender.0)
            .number(combat.defender_chosen);
        digest
            .number(combat.bombarded)
            .number(combat.from_rear)
            .number(combat.won);
    });
    list(digest, &attack.guns, |digest, gun| {
        digest
            .number(gun.seat as u8)
            .number(gun.token.0)
            .number(gun.at.0)
            .number(gun.hit);
    });
    list(digest, &attack.aims, |digest, (from, target)| {
        ids(digest, &[*from, *target])
    });
}
