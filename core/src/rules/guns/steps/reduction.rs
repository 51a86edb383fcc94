//! What a reduction does, which the aid does not say.
//!
//! Stand-in: the block is revealed, and one of its command's reduced blocks, drawn blind, takes its
//! place. A block that is already reduced, or has none to draw, is eliminated.

use crate::kit::sides::worth;
use crate::rules::guns::prelude::*;

/// In the units of `Rules::advantage`.
pub const WORTH: i32 = 25;

pub fn frames(block: BlockId) -> [Frame; 2] {
    [Frame::RevealBlock(block), Frame::Reduce(block)]
}

pub fn spares(state: &State, command: CommandId) -> &[SealId] {
    let arrival = state.arrival(command);
    arrival.map_or(&[], |arrival| &arrival.spares)
}

pub fn reduce(battle: &mut Battle<'_>, id: BlockId) {
    let block = battle.state.blocks[id];
    let (Some(face), Some(_)) = (block.face, block.stand()) else {
        return;
    };
    let face = &battle.setup.faces[face];
    if face.reduced || spares(battle.state, face.command).is_empty() {
        return eliminate(battle, id, "is eliminated");
    }
    count_loss(battle, id, "is reduced");
    battle.state.then([Frame::Replace(id, face.command)]);
}

pub fn eliminate(battle: &mut Battle<'_>, id: BlockId, how: &str) {
    battle.state.blocks[id].place = Place::Eliminated;
    count_loss(battle, id, how);
}

fn count_loss(battle: &mut Battle<'_>, id: BlockId, how: &str) {
    let block = battle.state.blocks[id];
    let reductions = &mut battle.state.armies[block.seat].reductions;
    *reductions = reductions.saturating_add(1);
    battle.note(|_| {
        let note = Note::new(format!("{} {how}", block.name())).piece(block.name());
        note.stand_in(true).effect(worth(block.seat, -WORTH))
    });
}

pub fn replace(battle: &mut Battle<'_>, id: BlockId, command: CommandId, lot: usize) {
    let Some(arrival) = battle.state.arrival_mut(command) else {
        return;
    };
    let seal = arrival.spares.remove(lot.min(arrival.spares.len() - 1));
    let block = &mut battle.state.blocks[id];
    block.seal = seal;
    battle.state.lost.extend(block.face.take());
}
